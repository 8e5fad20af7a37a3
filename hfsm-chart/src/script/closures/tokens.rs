//! Splits a script into tokens, and pairs its brackets. It is for text that the engine accepts, and
//! only has to come to an end on any other.

use std::ops::{Index, Range};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Also a keyword, or a `#private` name.
    Name,
    Literal,
    /// A regular expression that keeps its place between matches.
    Cursor,
    Sign,
    /// A template is a pair of brackets, with a pair for each `${}` in it.
    Open,
    Close,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub text: &'a str,
    pub kind: Kind,
    pub start: usize,
    pub starts_line: bool,
    /// The bracket that it is in.
    pub parent: usize,
    /// The other bracket of its pair, or itself.
    pub mate: usize,
}

/// The first and the last are braces around the whole script.
pub(super) struct Tokens<'a>(Vec<Token<'a>>);

/// The longer ones come first.
const SIGNS: &str = ">>>= ... === !== **= <<= >>= >>> &&= ||= ??= => == != <= >= && || ?? ?. ++ -- \
    += -= *= /= %= &= |= ^= ** << >>";
/// The keywords that an operand or a statement follows.
const LEADING: &str = "await case const delete do else extends in instanceof let new of return \
    throw typeof var void yield";
pub(super) const HEADS: &str = "for if switch while with";

pub(super) fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|it| it == word)
}

fn is_in_name(letter: char) -> bool {
    letter == '$' || letter == '\\' || unicode_ident::is_xid_continue(letter)
}

fn length_while(text: &str, holds: impl Fn(char) -> bool) -> usize {
    text.find(|letter| !holds(letter)).unwrap_or(text.len())
}

/// Where `is_end` first holds for the rest of the text, outside escapes.
fn unescaped(text: &str, mut is_end: impl FnMut(&str) -> bool) -> usize {
    let mut places = text.char_indices();
    while let Some((at, letter)) = places.next() {
        if letter == '\\' {
            places.next();
        } else if is_end(&text[at..]) {
            return at;
        }
    }
    text.len()
}

fn regular_expression(text: &str) -> Option<(Kind, usize)> {
    let mut is_in_class = false;
    let end = 1 + unescaped(&text[1..], |rest| {
        is_in_class = rest.starts_with('[') || is_in_class && !rest.starts_with(']');
        rest.starts_with('\n') || rest.starts_with('/') && !is_in_class
    });
    let rest = text[end..].strip_prefix('/')?;
    let flags = &rest[..length_while(rest, is_in_name)];
    let kind = if flags.contains(['g', 'y']) { Kind::Cursor } else { Kind::Literal };
    Some((kind, end + 1 + flags.len()))
}

fn without_space(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|it: char| it.is_whitespace() || it == '\u{feff}');
        text = if text.starts_with("//") {
            &text[length_while(text, |letter| letter != '\n' && letter != '\r')..]
        } else if let Some(comment) = text.strip_prefix("/*") {
            comment.split_once("*/").map_or("", |parts| parts.1)
        } else {
            return text;
        };
    }
}

impl<'a> Tokens<'a> {
    pub fn of(source: &'a str) -> Self {
        let first =
            Token { text: "{", kind: Kind::Open, start: 0, starts_line: true, parent: 0, mate: 0 };
        let (mut tokens, mut open, mut end) = (Self(vec![first]), 0, 0);
        loop {
            let (rest, is_in_template) = (&source[end..], tokens[open].text == "`");
            let rest = if is_in_template {
                &rest[unescaped(rest, |it| it.starts_with('`') || it.starts_with("${"))..]
            } else {
                without_space(rest)
            };
            let (kind, length) = match rest.chars().next() {
                None => break,
                Some('`') if is_in_template => (Kind::Close, 1),
                Some(_) if is_in_template => (Kind::Open, 2),
                Some(letter) => tokens.next(letter, rest),
            };
            let (at, start) = (tokens.len(), source.len() - rest.len());
            let starts_line = source[end..start].contains('\n');
            let text = &rest[..length];
            let mut token = Token { text, kind, start, starts_line, parent: open, mate: at };
            if kind == Kind::Open {
                open = at;
            } else if kind == Kind::Close && open > 0 {
                tokens.0[open].mate = at;
                (token.mate, token.parent) = (open, tokens[open].parent);
                open = token.parent;
            }
            tokens.0.push(token);
            end = start + length;
        }
        tokens.0[0].mate = tokens.len();
        tokens.0.push(Token { text: "}", kind: Kind::Close, start: source.len(), ..first });
        tokens
    }

    fn next(&self, letter: char, rest: &str) -> (Kind, usize) {
        let is_digit = |it: char| it.is_ascii_digit();
        let last = self.len() - 1;
        match letter {
            '(' | '[' | '{' | '`' => (Kind::Open, 1),
            ')' | ']' | '}' => (Kind::Close, 1),
            '"' | '\'' => {
                let length = unescaped(&rest[1..], |it| it.starts_with(letter)) + 2;
                (Kind::Literal, length.min(rest.len()))
            }
            _ if is_digit(letter) || letter == '.' && rest[1..].starts_with(is_digit) => {
                (Kind::Literal, length_while(rest, |it| it == '.' || is_in_name(it)))
            }
            '#' => (Kind::Name, 1 + length_while(&rest[1..], is_in_name)),
            _ if is_in_name(letter) => (Kind::Name, length_while(rest, is_in_name)),
            '/' if self[last].text == "}" || !self.ends_operand(last) => {
                regular_expression(rest).unwrap_or((Kind::Sign, 1))
            }
            '?' if rest.starts_with("?.") && rest[2..].starts_with(is_digit) => (Kind::Sign, 1),
            _ => {
                let sign = SIGNS.split(' ').find(|sign| rest.starts_with(sign));
                (Kind::Sign, sign.map_or(letter.len_utf8(), str::len))
            }
        }
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Where the tokens are in the source.
    pub fn bytes(&self, tokens: &Range<usize>) -> Range<usize> {
        let last = self[tokens.end - 1];
        self[tokens.start].start..last.start + last.text.len()
    }

    /// Whether it is one of the signs or keywords, and no member of that name.
    pub fn is(&self, at: usize, words: &str) -> bool {
        is_among(self[at].text, words) && !self.is_member(at)
    }

    pub fn is_member(&self, at: usize) -> bool {
        self[at].kind == Kind::Name && matches!(self[at - 1].text, "." | "?.")
    }

    /// Whether the bracket holds the head of an `if`, a loop or their like.
    pub fn is_head(&self, open: usize) -> bool {
        self[open].text == "("
            && (self.is(open - 1, HEADS) || self.is(open - 1, "await") && self.is(open - 2, "for"))
    }

    pub fn ends_operand(&self, at: usize) -> bool {
        match self[at].kind {
            Kind::Name => !self.is(at, LEADING),
            Kind::Literal | Kind::Cursor => true,
            Kind::Close => !self.is_head(self[at].mate),
            Kind::Sign => {
                self.is(at, "++ --")
                    && !self[at].starts_line
                    && self[at - 1].kind != Kind::Sign
                    && self.ends_operand(at - 1)
            }
            Kind::Open => false,
        }
    }

    /// The next token that is not inside this one.
    pub fn after(&self, at: usize) -> usize {
        self[at].mate.max(at) + 1
    }

    /// The tokens of the range that are in no bracket within it.
    pub fn outermost(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(range.start), |&at| Some(self.after(at)))
            .take_while(move |&at| at < range.end)
    }

    /// The token after the expression that starts at `from`.
    pub fn expression_end(&self, from: usize) -> usize {
        let (mut at, mut conditions) = (from, 0);
        loop {
            let token = self[at];
            let is_new_statement = at > from
                && token.starts_line
                && self.ends_operand(at - 1)
                && (matches!(token.kind, Kind::Name | Kind::Literal) || self.is(at, "++ -- !"))
                && !self.is(at, "in instanceof");
            match token.text {
                _ if token.kind == Kind::Close || is_new_statement => return at,
                "," | ";" => return at,
                ":" if conditions == 0 => return at,
                ":" => conditions -= 1,
                "?" => conditions += 1,
                _ => {}
            }
            at = self.after(at);
        }
    }

    /// What is between the commas in a bracket.
    pub fn items(&self, open: usize) -> Vec<Range<usize>> {
        let (mut items, mut start, close) = (Vec::new(), open + 1, self[open].mate);
        for end in self.outermost(start..close).filter(|&at| self.is(at, ",")).chain([close]) {
            items.extend((start < end).then_some(start..end));
            start = end + 1;
        }
        items
    }
}

impl<'a> Index<usize> for Tokens<'a> {
    type Output = Token<'a>;

    /// Past the end there is the last brace again.
    fn index(&self, at: usize) -> &Token<'a> {
        &self.0[at.min(self.len() - 1)]
    }
}
