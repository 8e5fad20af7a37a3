//! Splits text into tokens. It takes any text, so that the engine's expressions can be searched too.

use std::iter;
use std::ops::Range;
use std::str::Chars;

use super::operators::{is_space, parse_number};

#[derive(Clone, PartialEq)]
pub(super) enum Token<'a> {
    Number(f64),
    Text(String),
    /// A name or a keyword.
    Word(&'a str),
    Symbol(&'static str),
    /// Anything else, which ECMAScript may know.
    Other(&'a str),
    /// Text that lacks this closing quote.
    Unclosed(char),
    End,
}

/// Longer symbols come before their prefixes.
const SYMBOLS: [&str; 29] = [
    "===", "!==", "==", "!=", "<=", ">=", "&&", "||", "++", "--", "<", ">", "+", "-", "*", "/",
    "%", "!", "?", ":", ".", ",", ";", "(", ")", "[", "]", "{", "}",
];

/// These would otherwise be read as two symbols.
const OTHER_SYMBOLS: [&str; 9] = ["...", "<!--", "**", "<<", ">>", "??", "=>", "//", "/*"];

fn is_word_part(letter: char) -> bool {
    unicode_ident::is_xid_continue(letter) || letter == '$'
}

/// Everything in `text` that could be a name, even in its comments and quotes.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter| !is_word_part(letter)).filter(|word| !word.is_empty())
}

/// Each token, and where it lies.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = (Token<'_>, Range<usize>)> {
    let mut rest = text;
    iter::from_fn(move || {
        let start = text.len() - rest.trim_start_matches(is_space).len();
        let (token, after) = next(rest);
        rest = after;
        (token != Token::End).then_some((token, start..text.len() - rest.len()))
    })
}

/// Splits the first token from `text`.
pub(super) fn next(text: &str) -> (Token<'_>, &str) {
    let text = text.trim_start_matches(is_space);
    let Some(first) = text.chars().next() else { return (Token::End, text) };
    if text.strip_prefix('.').unwrap_or(text).starts_with(|digit: char| digit.is_ascii_digit()) {
        return number(text);
    }
    if unicode_ident::is_xid_start(first) || matches!(first, '_' | '$') {
        let (word, rest) = text.split_at(text.find(|c| !is_word_part(c)).unwrap_or(text.len()));
        return (Token::Word(word), rest);
    }
    if matches!(first, '\'' | '"') {
        return quoted(first, text);
    }
    let starts = |symbol: &&&str| text.starts_with(**symbol);
    match (OTHER_SYMBOLS.iter().find(starts), SYMBOLS.iter().find(starts)) {
        (None, Some(symbol)) => (Token::Symbol(symbol), &text[symbol.len()..]),
        (other, _) => {
            let (other, rest) = text.split_at(other.map_or(first.len_utf8(), |other| other.len()));
            (Token::Other(other), rest)
        }
    }
}

fn number(text: &str) -> (Token<'_>, &str) {
    let is_hex = text.starts_with("0x") || text.starts_with("0X");
    let mut previous = ' ';
    let end = text.find(|letter: char| {
        let is_exponent_sign = !is_hex && matches!((previous, letter), ('e' | 'E', '+' | '-'));
        previous = letter;
        !(is_word_part(letter) || letter == '.' || is_exponent_sign)
    });
    let (digits, rest) = text.split_at(end.unwrap_or(text.len()));
    let is_octal = matches!(digits.as_bytes(), [b'0', b'0'..=b'9', ..]);
    let number = parse_number(digits).filter(|_| !is_octal);
    (number.map_or(Token::Other(digits), Token::Number), rest)
}

fn quoted(quote: char, source: &str) -> (Token<'_>, &str) {
    let (mut letters, mut text) = (source[1..].chars(), Some(String::new()));
    loop {
        let letter = match letters.next() {
            None | Some('\n' | '\r') => return (Token::Unclosed(quote), letters.as_str()),
            Some(letter) if letter == quote => break,
            Some('\\') => escape(&mut letters),
            letter => letter,
        };
        match (&mut text, letter) {
            (Some(text), Some(letter)) => text.push(letter),
            _ => text = None,
        }
    }
    let rest = letters.as_str();
    (text.map_or(Token::Other(&source[..source.len() - rest.len()]), Token::Text), rest)
}

/// `None` for the rarer escapes.
fn escape(letters: &mut Chars<'_>) -> Option<char> {
    Some(match letters.next()? {
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'b' => '\u{8}',
        'f' => '\u{c}',
        'v' => '\u{b}',
        '0' if !letters.as_str().starts_with(|digit: char| digit.is_ascii_digit()) => '\0',
        '0'..='9' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => return None,
        'x' => char::from_u32(hex_digits(letters, 2)?.into())?,
        'u' => {
            let first = hex_digits(letters, 4)?;
            if let Some(letter) = char::from_u32(first.into()) {
                return Some(letter);
            }
            *letters = letters.as_str().strip_prefix("\\u")?.chars();
            char::decode_utf16([first, hex_digits(letters, 4)?]).next()?.ok()?
        }
        other => other,
    })
}

fn hex_digits(letters: &mut Chars<'_>, count: usize) -> Option<u16> {
    let (digits, rest) = letters.as_str().split_at_checked(count)?;
    let number = u16::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))?;
    *letters = rest.chars();
    Some(number)
}
