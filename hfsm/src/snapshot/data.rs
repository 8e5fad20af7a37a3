//! Users' data through serde, and how generated code leads to it.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::names::Link;
use super::{Malformed, Reader, Writer};
use crate::engine::Dispatch;
use crate::mixin::MixinsOf;
use crate::{Has, HasPayload, Machine, StateId};

/// `Serialize` and `Deserialize`, with one error message for both.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be saved in a snapshot",
    label = "the option `snapshot` saves this",
    note = "derive `serde::Serialize` and `serde::Deserialize`, and mark fields to leave out `#[serde(skip)]`"
)]
pub trait Data: Sized {
    /// Appends the value in postcard's format. Tells whether it could.
    fn encode(&self, writer: &mut Writer<'_>) -> bool;

    /// The value that `bytes` hold, with none left over.
    fn decode(bytes: &[u8]) -> Option<Self>;
}

#[diagnostic::do_not_recommend]
impl<T: Serialize + DeserializeOwned> Data for T {
    fn encode(&self, writer: &mut Writer<'_>) -> bool {
        postcard::serialize_with_flavor(self, Sink(writer)).is_ok()
    }

    fn decode(bytes: &[u8]) -> Option<Self> {
        let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
        rest.is_empty().then_some(value)
    }
}

struct Sink<'a, 'b>(&'a mut Writer<'b>);

impl postcard::ser_flavors::Flavor for Sink<'_, '_> {
    type Output = ();

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    #[inline]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        self.0.bytes(bytes);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}

impl Writer<'_> {
    /// Appends `value` as a block. Tells whether it could be serialised.
    #[must_use]
    pub fn data(&mut self, value: &impl Data) -> bool {
        self.block(|block| value.encode(block))
    }
}

impl Reader<'_> {
    /// Takes a block that holds a `T`.
    ///
    /// # Errors
    /// If it holds anything else.
    pub fn data<T: Data>(&mut self) -> Result<T, Malformed> {
        T::decode(self.block()?.rest()).ok_or(Malformed)
    }
}

/// What the option `snapshot` generates. Each state and payload is named in just one place, so a
/// missing derive gives one error.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no full snapshots",
    note = "add the option: `#[hfsm::machine(snapshot)]`"
)]
pub trait SavedData<C: ?Sized>: Dispatch<C> {
    /// An `Option` of each state, where decoded data waits until all is known to be good.
    type Staged;
    /// A [`Link`] for each id.
    type Links: AsMut<[Link]>;
    /// A `bool` for each id.
    type Marks: AsMut<[bool]>;

    /// Empty storage.
    const STAGED: Self::Staged;
    /// Empty storage.
    const LINKS: Self::Links;
    /// Empty storage.
    const MARKS: Self::Marks;

    /// Runs `errand` for the state `id` and gives its answer; true for a region with no head.
    fn for_state(id: StateId, errand: impl StateErrand<Self, C>) -> bool;

    /// Runs `errand` for the payload of `target` and gives its answer; `None` if it takes none.
    fn for_payload(target: StateId, errand: impl PayloadErrand<Self>) -> Option<bool>;
}

/// Something to do with one state.
pub trait StateErrand<M: SavedData<C>, C: ?Sized> {
    /// Tells whether it went well. `mixins` is only a marker, and `slot` finds the staged state.
    fn run<S: Data, X: MixinsOf<S, M, C>>(
        self,
        mixins: X,
        slot: fn(&mut M::Staged) -> &mut Option<S>,
    ) -> bool
    where
        M: Has<S>;
}

/// Something to do with the payload of one state.
pub trait PayloadErrand<M: Machine> {
    /// Tells whether it went well.
    fn run<S, V: Data>(self) -> bool
    where
        M: HasPayload<S, Value = V>;
}
