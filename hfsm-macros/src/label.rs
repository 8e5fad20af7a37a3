//! The user's patterns and expressions, as text for the graph and as a place to look for names.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::ToTokens;

/// Operators that have a space on both sides, unless they stand before their only operand.
const BINARY: [&str; 26] = [
    "+", "-", "*", "/", "%", "^", "&", "|", "&&", "||", "<<", ">>", "=", "==", "!=", "<", ">",
    "<=", ">=", "+=", "-=", "*=", "/=", "|=", "&=", "=>",
];

/// The tokens as people write them, the same with every compiler.
pub fn of(tokens: &impl ToTokens) -> String {
    let mut text = String::new();
    write(tokens.to_token_stream(), &mut text);
    text.trim_end().to_owned()
}

fn write(tokens: TokenStream, text: &mut String) {
    let (mut tokens, mut brackets) = (tokens.into_iter().peekable(), 0_usize);
    while let Some(token) = tokens.next() {
        let follows_operand =
            text.ends_with(|last: char| last.is_alphanumeric() || "_)]}\"'?".contains(last));
        match token {
            TokenTree::Group(group) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::Parenthesis => ("(", ")"),
                    Delimiter::Bracket => ("[", "]"),
                    Delimiter::Brace => (if follows_operand { " { " } else { "{ " }, " }"),
                    Delimiter::None => ("", ""),
                };
                text.push_str(open);
                write(group.stream(), text);
                text.truncate(text.trim_end().len());
                text.push_str(close);
            }
            TokenTree::Punct(mut last) => {
                let mut operator = last.to_string();
                while last.spacing() == proc_macro2::Spacing::Joint {
                    let Some(TokenTree::Punct(next)) =
                        tokens.next_if(|next| joins(&operator, next))
                    else {
                        break;
                    };
                    operator.push(next.as_char());
                    last = next;
                }
                let opens = operator == "<" && (text.ends_with("::") || brackets > 0);
                let closes = operator.starts_with('>') && brackets > 0;
                brackets = if closes {
                    brackets.saturating_sub(operator.len())
                } else {
                    brackets + usize::from(opens)
                };
                let is_binary = (follows_operand || text.ends_with('>'))
                    && !opens
                    && !closes
                    && BINARY.contains(&&*operator);
                let ends = is_binary || matches!(&*operator, "," | ";" | ":");
                text.extend([
                    if is_binary { " " } else { "" },
                    &operator,
                    if ends { " " } else { "" },
                ]);
            }
            word => {
                text.push_str(if follows_operand && !text.ends_with('\'') { " " } else { "" });
                text.push_str(word.to_string().trim_start_matches('$'));
            }
        }
    }
}

/// Whether `next` makes one operator with those before it. In `a*-b` it does not.
fn joins(operator: &str, next: &TokenTree) -> bool {
    let joined = format!("{operator}{next}");
    matches!(next, TokenTree::Punct(_))
        && (BINARY.contains(&&*joined) || ["::", "..", "..=", "->"].contains(&&*joined))
}

/// The first use of the variable `name` in `tokens`. A binding with its span is in scope there, even if a
/// sub-tree's macro has carried the tokens.
pub fn mention(tokens: TokenStream, name: &str) -> Option<Ident> {
    let mut is_field = false;
    tokens.into_iter().find_map(|token| {
        let follows_dot = std::mem::replace(
            &mut is_field,
            matches!(&token, TokenTree::Punct(dot) if dot.as_char() == '.'),
        );
        is_field &= !follows_dot;
        match token {
            TokenTree::Ident(word) => (word == name && !follows_dot).then_some(word),
            TokenTree::Group(group) => mention(group.stream(), name),
            TokenTree::Literal(text) => text
                .to_string()
                .contains(&format!("{{{name}"))
                .then(|| Ident::new(name, text.span())),
            TokenTree::Punct(_) => None,
        }
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn expressions_read_as_they_are_written() {
        for text in [
            "Ev::Publish(_) | Ev::Subscribe(_)",
            "cx.credit > 0 && !cx.is_busy()",
            "cx.credit -= -*id as u32",
            "scope.is_active::<Idle<0>>() || x < 2",
            "Hit { damage: 1..=9, .. }",
            "f(&mut a, [1; 2], \"a  b\")",
        ] {
            assert_eq!(super::of(&text.parse::<proc_macro2::TokenStream>().unwrap()), text);
        }
    }
}
