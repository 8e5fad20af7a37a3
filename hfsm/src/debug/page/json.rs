//! JSON that is safe inside a `<script>` element.

use std::fmt::{self, Write};

/// Displays as a JSON string.
pub struct Text<'a>(pub &'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for character in self.0.chars() {
            match character {
                // With no `<`, nothing can end the element or start a comment.
                '\0'..' ' | '"' | '\\' | '<' => write!(f, "\\u{:04x}", u32::from(character)),
                _ => f.write_char(character),
            }?;
        }
        f.write_char('"')
    }
}

/// Writes `prefix`, and then an array with each of `items`.
pub fn list<T>(
    f: &mut fmt::Formatter<'_>,
    prefix: &str,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut fmt::Formatter<'_>, T) -> fmt::Result,
) -> fmt::Result {
    write!(f, "{prefix}[")?;
    for (place, item) in items.into_iter().enumerate() {
        if place > 0 {
            f.write_char(',')?;
        }
        write(f, item)?;
    }
    f.write_char(']')
}
