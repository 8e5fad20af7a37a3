//! How the messages in flight become bytes.

use core::any::type_name;
use std::vec::Vec;

use super::kinds::short_name;
use crate::crowd::id::{EntityId, narrow};
use crate::crowd::letter::{Addressed, Letter};
use crate::crowd::post::Post;
use crate::snapshot::format::crowd::{Crowd, SavedLetter};
use crate::snapshot::input::Input;
use crate::snapshot::machine::access::read_stopped_timer;
use crate::snapshot::value::Data;
use crate::snapshot::{Malformed, Writer};
use crate::{ChangeKind, SnapshotError, StateNames};

pub fn write<M: Data>(
    post: &Post<M>,
    order: &mut Vec<u32>,
    body: &mut Writer<'_>,
) -> Result<(), SnapshotError> {
    body.count(post.waking.len());
    for id in &post.waking {
        body.number(id.to_bits());
    }
    let letters = &post.pending;
    order.clear();
    order.reserve(letters.capacity());
    order.extend(0..narrow(letters.len()));
    order.sort_unstable_by_key(|&letter| letters[letter as usize].order());
    body.count(letters.len());
    for letter @ Letter { author, item, .. } in
        order.iter().map(|&letter| &letters[letter as usize])
    {
        let notice = if letter.is_notice() { SavedLetter::NOTICE } else { 0 };
        body.number(author.map_or(0, EntityId::to_bits) | notice);
        body.number(item.to.to_bits());
        let written = body.value(&item.message, &mut read_stopped_timer);
        written.map_err(|error| error.of(&short_name(type_name::<M>())))?;
    }
    Ok(())
}

pub fn read<M: Data>(
    crowd: &mut Crowd<'_>,
    input: &mut Input<'_>,
    post: &mut Post<M>,
    indices: usize,
) -> Result<(), SnapshotError> {
    let known = |bits| EntityId::from_bits(bits).ok_or(Malformed);
    for _ in 0..crowd.count()? {
        let id = known(crowd.number()?)?;
        Malformed::unless(id.index() < indices)?;
        post.waking.push(id);
    }
    let name = &|| StateNames::of(&short_name(type_name::<M>()));
    for _ in 0..crowd.count()? {
        let (letter, position) = (crowd.letter()?, post.pending.len());
        let (author, to) =
            ((letter.author != 0).then(|| known(letter.author)).transpose()?, known(letter.to)?);
        let message = match input.decode(letter.message, name) {
            Ok(message) => message,
            Err(error) => {
                input.mend(ChangeKind::Message, error)?;
                continue;
            }
        };
        // The owner's come first, and its next message must be numbered after them.
        if author.is_none() {
            Malformed::unless(post.from_owner == position)?;
            post.from_owner += 1;
        }
        post.pending.push(Letter {
            author,
            number: narrow(position) | if letter.is_notice { Letter::<M>::NOTICE } else { 0 },
            item: Addressed { to, message },
        });
    }
    Ok(())
}
