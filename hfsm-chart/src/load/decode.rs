//! Turns a file's bytes into text.

use std::borrow::Cow;

/// What Windows-1252, which files labelled Latin-1 really use, has from 0x80 to 0x9F.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8d}', 'Ž', '\u{8f}',
    '\u{90}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9d}', 'ž', 'Ÿ',
];

pub(super) struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// Where a file that should be UTF-8 first is not, if it was read as Latin-1 for that reason.
    pub guessed_at: Option<usize>,
}

pub(super) fn decode(bytes: &[u8]) -> Result<Decoded<'_>, String> {
    let text = match bytes {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, ..] => return Err(unsupported("UTF-32")),
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        [_, 0, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0, ..] => utf16(bytes, u16::from_be_bytes)?,
        _ => return eight_bit(bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes)),
    };
    Ok(Decoded { text: text.into(), guessed_at: None })
}

fn unsupported(encoding: &str) -> String {
    format!("the encoding {encoding} is not supported; save the file as UTF-8")
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    text.ok().filter(|_| odd_byte.is_empty()).ok_or("the file is not valid UTF-16".to_owned())
}

/// Valid UTF-8 is taken as such whatever is declared: editors convert files and keep the label.
fn eight_bit(bytes: &[u8]) -> Result<Decoded<'_>, String> {
    let valid = match str::from_utf8(bytes) {
        Ok(text) => return Ok(Decoded { text: text.into(), guessed_at: None }),
        Err(error) => error.valid_up_to(),
    };
    let declared = declared_encoding(&bytes[..valid]).unwrap_or("UTF-8");
    let is_guess = match declared.to_ascii_lowercase().replace(['-', '_'], "").as_str() {
        "iso88591" | "latin1" | "windows1252" | "cp1252" => false,
        "utf8" | "utf16" | "usascii" | "ascii" => true,
        _ => return Err(unsupported(declared)),
    };
    let letter = |&byte: &u8| match byte {
        0x80..0xA0 => WINDOWS_1252[usize::from(byte - 0x80)],
        _ => char::from(byte),
    };
    let text: String = bytes.iter().map(letter).collect();
    let guessed_at = text.char_indices().nth(valid).map(|(at, _)| at).filter(|_| is_guess);
    Ok(Decoded { text: text.into(), guessed_at })
}

fn declared_encoding(start: &[u8]) -> Option<&str> {
    let (declaration, _) = str::from_utf8(start).ok()?.strip_prefix("<?")?.split_once("?>")?;
    declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1)
}
