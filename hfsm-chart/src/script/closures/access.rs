//! What one mention of a variable does with it. Whatever is not known to leave it as it is may change it.

use super::scopes::{Braces, Scopes};
use super::tokens::{Kind, Tokens, is_among};
use super::values::{CONVERSIONS, Known, OPERATORS, PRIMITIVE};

const ARITHMETIC: &str = "+= -= *= /= %= **= &= |= ^= <<= >>= >>>=";
/// The methods that change nothing, and give nothing of their object but primitives.
const ASKING: &str = "charAt charCodeAt endsWith has hasOwnProperty includes indexOf join \
    lastIndexOf padEnd padStart repeat split startsWith substring toFixed toLowerCase toString \
    toUpperCase trim";
/// Those that change nothing, and give items.
const READING: &str = "at concat entries every filter find findIndex findLast flatMap forEach get \
    keys map reduce slice some toReversed toSorted values";

pub(super) struct Access<'a> {
    /// How many members lead from the variable to what is used.
    pub steps: usize,
    pub action: Action<'a>,
}

pub(super) enum Action<'a> {
    /// With what is known of the new value.
    Write(Known),
    /// Of the last member, if that has a name. True if all the arguments are primitives.
    Call(&'a str, bool),
    /// It is an operand, and nothing of it is kept.
    Inspect,
    /// Its items are passed on.
    Spread,
    /// It is passed on, and may be changed under another name.
    Share,
}

impl<'a> Access<'a> {
    pub fn at(scopes: &Scopes<'_, 'a>, at: usize) -> Self {
        let tokens = scopes.tokens;
        let (mut start, mut end, mut steps, mut member) = (at, at + 1, 0, "");
        while tokens.is_member(start) {
            start = tokens[start - 2].mate.max(1);
        }
        loop {
            if tokens.is(end, ". ?.") && tokens[end + 1].kind == Kind::Name {
                (member, end, steps) = (tokens[end + 1].text, end + 2, steps + 1);
            } else if tokens.is(end, "?.") {
                end += 1;
            } else if tokens.is(end, "[") {
                (member, end, steps) = ("", tokens.after(end), steps + 1);
            } else if is_enclosed(tokens, start, end, "(") && is_grouping(tokens, start - 1) {
                (start, end) = (start - 1, end + 1);
            } else {
                break;
            }
        }
        Self { steps, action: action(scopes, start, end, member) }
    }

    /// Whether the variable, and all that it holds, surely stay as they are.
    pub fn is_harmless(&self, known: &Known) -> bool {
        match (&self.action, known) {
            (Action::Inspect, _) => true,
            (Action::Call(method, _), _) if is_among(method, ASKING) => true,
            (Action::Call(method, _), Known::Data(depth)) => {
                self.steps > *depth || self.steps == *depth && is_among(method, READING)
            }
            (Action::Spread, Known::Data(depth)) => self.steps + 1 >= *depth,
            (Action::Share, Known::Data(depth)) => self.steps >= *depth,
            (Action::Call(method, _), Known::Function(_)) => {
                self.steps == 0 || self.steps == 1 && is_among(method, "apply bind call")
            }
            (Action::Share, Known::Function(_)) => self.steps == 0,
            _ => false,
        }
    }

    /// What is still known of the variable, given that this may have happened.
    pub fn leaves(&self, known: Known) -> Known {
        match (&self.action, &known) {
            (Action::Write(new), _) if self.steps == 0 => known.or(new),
            (Action::Write(new), Known::Data(_)) if *new == PRIMITIVE => known,
            (Action::Call("add" | "push" | "set", true), _) | (_, Known::Function(_)) => known,
            _ if self.is_harmless(&known) => known,
            _ => Known::Nothing,
        }
    }
}

fn action<'a>(scopes: &Scopes<'_, 'a>, start: usize, end: usize, member: &'a str) -> Action<'a> {
    let tokens = scopes.tokens;
    let (before, parent) = (start - 1, tokens[start].parent);
    let is_incremented = tokens.is(end, "++ --") && !tokens[end].starts_line;
    if tokens.is(end, "= &&= ||= ??=") {
        let value = Known::of(tokens, end + 1..tokens.expression_end(end + 1));
        Action::Write(if is_in_pattern(scopes, start, end) { Known::Nothing } else { value })
    } else if is_incremented || tokens.is(end, ARITHMETIC) || tokens.is(before, "++ -- delete") {
        Action::Write(PRIMITIVE)
    } else if is_loop_target(tokens, start, end) || is_in_pattern(scopes, start, end) {
        Action::Write(Known::Nothing)
    } else if tokens.is(end, "(") {
        let is_primitive = |argument| Known::of(tokens, argument) == PRIMITIVE;
        Action::Call(member, tokens.items(end).into_iter().all(is_primitive))
    } else if tokens[end].text == "`" && tokens[end].kind == Kind::Open {
        Action::Call(member, false)
    } else if tokens.is(before, "new") {
        Action::Call(member, true)
    } else if tokens.is(before, "... of")
        || tokens.is(before, "*") && tokens.is(before - 1, "yield")
    {
        Action::Spread
    } else if is_among(member, "length size")
        || tokens.is(end, OPERATORS)
        || tokens.is(end, "? &&")
        || tokens.is(before, OPERATORS)
        || tokens.is(before, ARITHMETIC)
        || tokens.is(before, "case")
        || is_enclosed(tokens, start, end, "${")
        || is_enclosed(tokens, start, end, "[") && tokens.ends_operand(before - 1)
        || is_enclosed(tokens, start, end, "(") && tokens.is_head(before)
        || tokens.is(before, "( ,") && tokens.is(end, ", )") && only_inspects(tokens, parent)
    {
        Action::Inspect
    } else {
        Action::Share
    }
}

fn is_enclosed(tokens: &Tokens<'_>, start: usize, end: usize, bracket: &str) -> bool {
    tokens[start - 1].text == bracket && tokens[start - 1].mate == end
}

fn is_grouping(tokens: &Tokens<'_>, open: usize) -> bool {
    !tokens.ends_operand(open - 1) && !tokens.is(open - 1, "?.")
}

/// Whether the bracket holds the arguments of a built-in function that keeps none of them.
fn only_inspects(tokens: &Tokens<'_>, open: usize) -> bool {
    tokens[open].text == "("
        && (tokens.is(open - 1, CONVERSIONS)
            || tokens.is_member(open - 1)
                && (is_among(tokens[open - 1].text, "hasOwn isArray keys stringify")
                    || is_among(tokens[open - 1].text, ASKING)
                    || tokens.is(open.saturating_sub(3), "Math Number console")))
}

fn is_loop_target(tokens: &Tokens<'_>, start: usize, end: usize) -> bool {
    tokens.is(end, "in of") && tokens.is_head(start - 1) && tokens.is(start - 2, "for await")
}

/// Whether it is a target of a destructuring assignment.
fn is_in_pattern(scopes: &Scopes<'_, '_>, mut start: usize, mut end: usize) -> bool {
    let tokens = scopes.tokens;
    while tokens.is(start - 1, "[ { , : ...") && tokens.is(end, "] } , =") {
        let open = tokens[start].parent;
        // After a brace it may be an index too, and a write is the safer guess.
        let is_list = tokens[open].text == "["
            && (!tokens.ends_operand(open - 1) || tokens.is(open - 1, "}"));
        if !is_list && scopes.braces_of(open) != Some(Braces::Object) {
            break;
        }
        (start, end) = (open, tokens.after(open));
        if tokens.is(end, "=") || is_loop_target(tokens, start, end) {
            return true;
        }
    }
    false
}
