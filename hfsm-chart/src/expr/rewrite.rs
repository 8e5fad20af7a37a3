//! Finds, among an expression's tokens, what people write and ECMAScript does not mean.

use std::borrow::Cow;

use super::lex::{Token, tokens};
use super::standard::is_keyword;

/// The operators that may be written as words.
const WORDS: [(&str, &str); 9] = [
    ("not", "!"),
    ("and", "&&"),
    ("or", "||"),
    ("gt", ">"),
    ("ge", ">="),
    ("lt", "<"),
    ("le", "<="),
    ("eq", "=="),
    ("ne", "!="),
];

/// The symbol that a word stands for as an operator.
pub(super) fn symbol_of(word: &str) -> Option<&'static str> {
    WORDS.iter().find(|row| row.0 == word).map(|row| row.1)
}

/// The first word operator in `text`, and the text with symbols for all of them.
pub(crate) fn with_symbols(text: &str) -> Option<(&str, String)> {
    let (mut first, mut result, mut copied) = (None, String::new(), 0);
    let (mut tokens, mut previous) = (tokens(text).peekable(), Token::End);
    while let Some((mut token, span)) = tokens.next() {
        let is_after_operand = match previous {
            Token::Word(word) => !is_keyword(word) || matches!(word, "true" | "false" | "null"),
            Token::Symbol(symbol) => matches!(symbol, ")" | "]" | "}" | "++" | "--"),
            Token::Number(_) | Token::Text(_) => true,
            _ => false,
        };
        let is_before_operand = tokens.peek().is_some_and(|(next, _)| {
            !matches!(next, Token::Other(_) | Token::Symbol(":" | "." | "," | ")" | "]" | "}"))
        });
        if let Token::Word(word) = token
            && let Some(symbol) = symbol_of(word)
            && previous != Token::Symbol(".")
            && is_after_operand == (word != "not")
            && is_before_operand
        {
            first.get_or_insert(word);
            result.extend([&text[copied..span.start], symbol]);
            (copied, token) = (span.end, Token::Symbol(symbol));
        }
        previous = token;
    }
    Some((first?, result + &text[copied..]))
}

/// Some editors write `In(door-open)`. This adds the quotes where `is_state` says so.
pub(crate) fn with_quoted_states(text: &str, is_state: impl Fn(&str) -> bool) -> Cow<'_, str> {
    let (mut result, mut copied) = (String::new(), 0);
    let mut previous = Token::End;
    for (token, span) in tokens(if text.contains("In") { text } else { "" }) {
        if (&previous, &token) == (&Token::Word("In"), &Token::Symbol("("))
            && span.end > copied
            && let Some(length) = text[span.end..].find(['(', ')'])
            && let name = text[span.end..][..length].trim()
            && is_state(name)
        {
            result.extend([&text[copied..span.end], &serde_json::Value::from(name).to_string()]);
            copied = span.end + length;
        }
        previous = token;
    }
    if copied == 0 { text.into() } else { (result + &text[copied..]).into() }
}

/// Whether it has a lone `=` outside any brackets, which in a condition is most likely a slip.
pub(crate) fn has_assignment(text: &str) -> bool {
    let mut depth = 0;
    tokens(text).any(|(token, _)| {
        match token {
            Token::Symbol("(" | "[" | "{") => depth += 1,
            Token::Symbol(")" | "]" | "}") => depth -= 1,
            _ => {}
        }
        depth == 0 && token == Token::Other("=")
    })
}
