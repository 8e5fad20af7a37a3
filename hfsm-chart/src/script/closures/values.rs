//! What a script's text shows of the values of its variables.

use std::collections::HashMap;
use std::ops::Range;

use super::scopes::First;
use super::tokens::{Kind, Tokens};

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Known {
    /// Plain data, in which this many steps surely lead to a primitive.
    Data(usize),
    /// A function or class, with its tokens.
    Function(Range<usize>),
    Nothing,
}

pub(super) const PRIMITIVE: Known = Known::Data(0);

/// The operators that give a primitive, and keep nothing of their operands.
pub(super) const OPERATORS: &str =
    "+ - * / % ** < > <= >= == != === !== & | ^ << >> >>> ! ~ in instanceof typeof void";
/// The functions that do the same with their arguments.
pub(super) const CONVERSIONS: &str = "Boolean Number String isFinite isNaN parseFloat parseInt";

/// Data that is nested deeper is not looked into.
const DEPTH: usize = 16;

impl Known {
    /// What is known of a value that may be either.
    pub fn or(self, other: &Self) -> Self {
        match (self, other) {
            (Self::Data(one), Self::Data(other)) => Self::Data(one.max(*other)),
            _ => Self::Nothing,
        }
    }

    fn deeper(self, by: isize) -> Self {
        let Self::Data(depth) = self else { return Self::Nothing };
        Self::Data(depth.saturating_add_signed(by))
    }

    pub fn of(tokens: &Tokens<'_>, expression: Range<usize>) -> Self {
        Self::within(tokens, expression, DEPTH)
    }

    fn within(tokens: &Tokens<'_>, range: Range<usize>, room: usize) -> Self {
        if room == 0 || range.is_empty() {
            return Self::Nothing;
        }
        let inner = |range| Self::within(tokens, range, room - 1);
        let parts: Vec<_> = tokens.outermost(range.clone()).collect();
        let texts: Vec<_> = parts.iter().map(|&at| tokens[at].text).collect();
        let (first, last) = (range.start, parts[parts.len() - 1]);
        let content = || inner(last + 1..tokens[last].mate);
        let has = |words| parts.iter().any(|&at| tokens.is(at, words));
        match texts.strip_prefix(&["async"]).unwrap_or(&texts) {
            ["function" | "class", .., "{"] | [_, "=>", ..] => Self::Function(range),
            ["true" | "false" | "null" | "undefined" | "NaN" | "Infinity" | "`"]
            | ["Math", ".", _]
            | ["Math", ".", _, "("]
            | ["Symbol", "("]
            | [.., ".", "length"]
                if !has("? && || ?? = ,") =>
            {
                PRIMITIVE
            }
            [_] if tokens[first].kind == Kind::Literal => PRIMITIVE,
            ["new", "Map" | "Set", "("] if tokens[last].mate == last + 1 => Self::Data(1),
            ["("] | ["Object", ".", "freeze", "("] | ["new", "Map" | "Set", "("] => content(),
            ["["] => {
                let items = tokens.items(first).into_iter().map(inner);
                items.fold(PRIMITIVE, |all, item| all.or(&item)).deeper(1)
            }
            ["{"] => {
                let fields = tokens.items(first).into_iter().map(|field| {
                    let colon = tokens.after(field.start);
                    if tokens.is(colon, ":") { inner(colon + 1..field.end) } else { Self::Nothing }
                });
                fields.fold(PRIMITIVE, |all, field| all.or(&field)).deeper(1)
            }
            [_, "("] if tokens.is(first, CONVERSIONS) => PRIMITIVE,
            _ if has(OPERATORS) && !has("? && || ?? = &&= ||= ??= , => function yield") => {
                PRIMITIVE
            }
            _ => Self::Nothing,
        }
    }

    pub fn at_first(tokens: &Tokens<'_>, first: &First<'_>, mentions: &Mentions<'_>) -> Self {
        match first {
            First::Expression(range) => Self::of(tokens, range.clone()),
            First::ItemOf(range) => Self::of(tokens, range.clone()).deeper(-1),
            First::Argument(callee, place) if mentions.are_primitive(callee, *place) => PRIMITIVE,
            First::Primitive => PRIMITIVE,
            First::Argument(..) | First::Unknown => Self::Nothing,
        }
    }
}

/// Where each name occurs in any script of the chart, but for its declarations.
pub(super) struct Mentions<'a>(HashMap<&'a str, Vec<(&'a Tokens<'a>, usize)>>);

impl<'a> Mentions<'a> {
    pub fn of(scripts: &'a [Tokens<'a>]) -> Self {
        let mut all = HashMap::<_, Vec<_>>::new();
        for tokens in scripts {
            for at in (1..tokens.len()).filter(|&at| tokens[at].kind == Kind::Name) {
                if !tokens.is(at - 1, "function var let const") {
                    all.entry(tokens[at].text).or_default().push((tokens, at));
                }
            }
        }
        Self(all)
    }

    /// Whether the function is only ever called, and with a primitive at this place.
    fn are_primitive(&self, callee: &str, place: usize) -> bool {
        self.0.get(callee).into_iter().flatten().all(|&(tokens, at)| {
            tokens.is(at + 1, "(") && {
                let arguments = tokens.items(at + 1);
                !arguments.iter().any(|it| tokens.is(it.start, "..."))
                    && arguments
                        .get(place)
                        .is_none_or(|it| Known::of(tokens, it.clone()) == PRIMITIVE)
            }
        })
    }
}
