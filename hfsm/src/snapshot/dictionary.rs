//! The names of fields and variants, which a snapshot holds once. Each use is one of CBOR's simple values.

/// CBOR gives these simple values a meaning of its own.
const TAKEN: core::ops::Range<u8> = 20..32;

/// How many names a world's has. Any further one is written out at each use.
#[cfg(feature = "alloc")]
pub const MOST_NAMES: usize = 256 - (TAKEN.end - TAKEN.start) as usize;

/// The same for a lone machine, whose dictionary may lie on the stack of a microcontroller.
pub const MACHINE_NAMES: usize = 64;

/// Names, in the order of their first use.
#[derive(Debug)]
pub struct Dictionary<'s, 'a> {
    names: &'s mut [&'a str],
    count: usize,
    /// The place after that of the last name used, since fields come in the same order each time.
    next: usize,
}

impl<'s, 'a> Dictionary<'s, 'a> {
    /// An empty one, in this `room`.
    pub(crate) fn new(room: &'s mut [&'a str]) -> Self {
        Self { names: room, count: 0, next: 0 }
    }

    #[inline]
    pub(crate) fn names(&self) -> &[&'a str] {
        &self.names[..self.count]
    }

    /// The simple value that stands for `name`; `None` if there is no room for it.
    #[inline]
    pub(crate) fn code(&mut self, name: &'a str) -> Option<u8> {
        let is_next = self.names().get(self.next).is_some_and(|&next| core::ptr::eq(next, name));
        let place = if is_next { self.next } else { self.find_or_add(name)? };
        self.next = place + 1;
        let code = u8::try_from(place).ok()?;
        Some(if code < TAKEN.start { code } else { code + (TAKEN.end - TAKEN.start) })
    }

    fn find_or_add(&mut self, name: &'a str) -> Option<usize> {
        let same = self.names().iter().position(|&known| core::ptr::eq(known, name));
        same.or_else(|| self.names().iter().position(|&known| known == name)).or_else(|| {
            *self.names.get_mut(self.count)? = name;
            self.count += 1;
            Some(self.count - 1)
        })
    }
}

/// The place in a dictionary that a simple value stands for.
#[inline]
pub fn place(code: u8) -> usize {
    usize::from(if code < TAKEN.start { code } else { code - (TAKEN.end - TAKEN.start) })
}
