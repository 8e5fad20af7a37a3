//! Names in an error, with no allocator.

use core::fmt;

/// The bytes of text. With more, every `Result` that holds an error would be slow to pass.
const ROOM: usize = 96;

/// The states that a [`SnapshotError`](crate::SnapshotError) or a [`Change`](crate::Change) is about.
///
/// It holds 96 bytes of names without allocating, and counts those that do not fit. A first name
/// that is longer is cut short. Two are equal if their states are, whatever their [`fields`](Self::fields).
#[derive(Clone, Copy)]
pub struct StateNames {
    /// The names of the states and then of the fields. Each is followed by a zero.
    text: [u8; ROOM],
    states_end: u8,
    end: u8,
    omitted: u16,
}

impl StateNames {
    pub(crate) const NONE: Self = Self { text: [0; ROOM], states_end: 0, end: 0, omitted: 0 };

    /// One name, for an error of your own making. Collect an iterator for several.
    #[must_use]
    pub fn of(name: &str) -> Self {
        Self::from_iter([name])
    }

    pub(crate) fn push(&mut self, name: &str) {
        if !self.append(name) {
            self.omitted = self.omitted.saturating_add(1);
        }
        self.states_end = self.end;
    }

    #[cfg(feature = "serde")]
    pub(crate) fn with_fields<'a>(mut self, fields: impl IntoIterator<Item = &'a str>) -> Self {
        fields.into_iter().for_each(|field| _ = self.append(field));
        self
    }

    /// Tells whether there was room.
    fn append(&mut self, name: &str) -> bool {
        let start = usize::from(self.end);
        if start > 0 && start + name.len() >= ROOM {
            return false;
        }
        let length = (0..ROOM).rfind(|&end| name.is_char_boundary(end)).unwrap_or(0);
        self.text[start..start + length].copy_from_slice(&name.as_bytes()[..length]);
        self.end = u8::try_from(start + length + 1).unwrap_or(u8::MAX);
        true
    }

    fn between(&self, start: u8, end: u8) -> impl Iterator<Item = &str> {
        core::str::from_utf8(&self.text[start.into()..end.into()])
            .unwrap_or("")
            .split_terminator('\0')
    }

    /// The names that fit.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.between(0, self.states_end)
    }

    /// How many more there are.
    #[must_use]
    pub fn omitted(&self) -> usize {
        self.omitted.into()
    }

    /// The fields of the state's data that are concerned, as far as they are known and fit.
    pub fn fields(&self) -> impl Iterator<Item = &str> {
        self.between(self.states_end, self.end)
    }
}

impl Eq for StateNames {}

impl PartialEq for StateNames {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter()) && self.omitted == other.omitted
    }
}

impl<'a> FromIterator<&'a str> for StateNames {
    fn from_iter<I: IntoIterator<Item = &'a str>>(all: I) -> Self {
        let mut names = Self::NONE;
        all.into_iter().for_each(|name| names.push(name));
        names
    }
}

/// As in "`Walk`, `Run`", or with fields "`Walk` (`speed`)".
impl fmt::Display for StateNames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        list(f, self.iter())?;
        if self.omitted > 0 {
            write!(f, " and {} more", self.omitted)?;
        }
        if self.end > self.states_end {
            f.write_str(" (")?;
            list(f, self.fields())?;
            f.write_str(")")?;
        }
        Ok(())
    }
}

fn list<'a>(f: &mut fmt::Formatter<'_>, names: impl Iterator<Item = &'a str>) -> fmt::Result {
    // The names come from a file, and may hold control characters.
    names.enumerate().try_for_each(|(index, name)| {
        write!(f, "{}`{}`", if index == 0 { "" } else { ", " }, name.escape_debug())
    })
}

impl fmt::Debug for StateNames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
