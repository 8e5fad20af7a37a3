use std::str::Chars;

#[derive(Clone, PartialEq)]
pub(super) enum Token<'a> {
    Number(f64),
    Text(String),
    /// A name or a keyword.
    Word(&'a str),
    Symbol(&'static str),
    End,
}

/// Longer symbols come before their prefixes.
const SYMBOLS: [&str; 29] = [
    "===", "!==", "==", "!=", "<=", ">=", "&&", "||", "++", "--", "<", ">", "+", "-", "*", "/",
    "%", "!", "?", ":", ".", ",", ";", "(", ")", "[", "]", "{", "}",
];

pub(super) fn is_word_part(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '$')
}

/// Splits the first token from `text`.
pub(super) fn next(text: &str) -> Result<(Token<'_>, &str), String> {
    let text = text.trim_start();
    let Some(first) = text.chars().next() else { return Ok((Token::End, text)) };
    if text.strip_prefix('.').unwrap_or(text).starts_with(|digit: char| digit.is_ascii_digit()) {
        return number(text);
    }
    if is_word_part(first) {
        let (word, rest) = text.split_at(text.find(|c| !is_word_part(c)).unwrap_or(text.len()));
        return Ok((Token::Word(word), rest));
    }
    if matches!(first, '\'' | '"') {
        return quoted(first, text[1..].chars());
    }
    match SYMBOLS.iter().find(|symbol| text.starts_with(**symbol)) {
        Some(symbol) => Ok((Token::Symbol(symbol), &text[symbol.len()..])),
        None if first == '=' => Err("unexpected `=`; compare with `==`".to_owned()),
        None => Err(format!("unexpected `{first}`")),
    }
}

fn number(text: &str) -> Result<(Token<'_>, &str), String> {
    let hex = text.starts_with("0x");
    let mut previous = ' ';
    let end = text.find(|letter: char| {
        let is_exponent_sign = !hex && matches!((previous, letter), ('e' | 'E', '+' | '-'));
        previous = letter;
        !(is_word_part(letter) || letter == '.' || is_exponent_sign)
    });
    let (digits, rest) = text.split_at(end.unwrap_or(text.len()));
    let number = if hex {
        u32::from_str_radix(&digits[2..], 16).ok().map(f64::from)
    } else {
        digits.parse().ok()
    };
    Ok((Token::Number(number.ok_or_else(|| format!("`{digits}` is not a number"))?), rest))
}

fn quoted(quote: char, mut letters: Chars<'_>) -> Result<(Token<'_>, &str), String> {
    let mut text = String::new();
    loop {
        match letters.next() {
            None => return Err(format!("the text lacks its closing {quote}")),
            Some(letter) if letter == quote => return Ok((Token::Text(text), letters.as_str())),
            Some('\\') => text.push(escape(&mut letters).ok_or("a `\\` escape is not valid")?),
            Some(letter) => text.push(letter),
        }
    }
}

fn escape(letters: &mut Chars<'_>) -> Option<char> {
    Some(match letters.next()? {
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'b' => '\u{8}',
        'f' => '\u{c}',
        'v' => '\u{b}',
        '0' => '\0',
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
    *letters = rest.chars();
    u16::from_str_radix(digits, 16).ok()
}
