//! Sets of states, such as the active ones and the remembered ones: a bit for each saved id.

use crate::snapshot::{Malformed, Reader, Writer};
use crate::{StateId, Tree};

#[derive(Clone, Copy, Debug)]
pub struct Set<'a>(&'a [u8]);

impl<'a> Set<'a> {
    /// Appends the set of the states for which `contains` holds.
    #[inline]
    pub fn write(writer: &mut Writer<'_>, tree: Tree<'_>, contains: impl Fn(StateId) -> bool) {
        let count = u16::try_from(tree.id_count()).unwrap_or(u16::MAX);
        for first in (0..count).step_by(8) {
            let bits = (first..count.min(first + 8))
                .map(|id| u8::from(contains(StateId::new(id))) << (id % 8));
            writer.byte(bits.sum());
        }
    }

    /// Takes a set of a tree with `count` ids.
    pub fn read(reader: &mut Reader<'a>, count: usize) -> Result<Self, Malformed> {
        let set = Self(reader.bytes(count.div_ceil(8))?);
        Malformed::unless((count..8 * set.0.len()).all(|saved| !set.contains(saved))).map(|()| set)
    }

    #[inline]
    pub fn contains(self, saved: usize) -> bool {
        self.0.get(saved / 8).is_some_and(|byte| byte >> (saved % 8) & 1 == 1)
    }

    pub fn iter(self) -> impl Iterator<Item = usize> + use<'a> {
        (0..8 * self.0.len()).filter(move |&saved| self.contains(saved))
    }
}
