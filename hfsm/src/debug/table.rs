//! The table of states by events, as Markdown.

use std::collections::BTreeSet;
use std::prelude::rust_2024::*;
use std::{fmt, format};

use super::diagram::printable;
use crate::{Arrow, StateId, StateInfo};

pub struct Table<'a> {
    pub states: Vec<StateInfo<'static>>,
    pub arrows: &'a [Arrow],
    pub opaque: BTreeSet<StateId>,
}

/// One arrow's part in one column. That of the arrows with no event is `None`.
struct Entry {
    state: StateInfo<'static>,
    column: Option<&'static str>,
    text: String,
}

impl fmt::Display for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (entries, mut seen) =
            (self.arrows.iter().flat_map(entries).collect::<Vec<_>>(), BTreeSet::new());
        let events = entries.iter().filter_map(|entry| entry.column).filter(|&it| seen.insert(it));
        let columns: Vec<_> = events.map(Some).chain([None]).collect();
        f.write_str("| State |")?;
        for column in &columns {
            write!(f, " {} |", column.map_or("No event".to_owned(), code))?;
        }
        writeln!(f, "\n|{}", "---|".repeat(columns.len() + 1))?;
        for &state in &self.states {
            let mark = if self.opaque.contains(&state.id()) { " ?" } else { "" };
            write!(f, "| {}{mark} |", code(state.name()))?;
            let near: Vec<_> =
                entries.iter().filter(|entry| entry.state.contains(state.id())).collect();
            for &column in &columns {
                let cell = || near.iter().filter(move |entry| entry.column == column);
                let own: Vec<_> =
                    cell().filter(|it| it.state == state).map(|it| code(&it.text)).collect();
                let is_inherited = own.is_empty() && column.is_some() && cell().next().is_some();
                write!(f, " {} |", if is_inherited { "↑".to_owned() } else { own.join("<br>") })?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

/// An event's column is its pattern's name, so what the pattern says of its fields goes in the cell.
fn entries(arrow: &Arrow) -> Vec<Entry> {
    let goal = match arrow.to {
        Some(to) => format!("→ {to}"),
        None if arrow.action.is_empty() => "stays".to_owned(),
        None => arrow.action.to_owned(),
    };
    let entry = |column, trigger| {
        let before = Arrow { trigger, action: "", kind: "", ..*arrow }.to_string();
        let after = Arrow { trigger: "", condition: "", action: "", ..*arrow }.to_string();
        Entry {
            state: arrow.from,
            column,
            text: format!("{before} {goal} {after}").trim().to_owned(),
        }
    };
    if !arrow.is_event {
        return Vec::from([entry(None, arrow.trigger)]);
    }
    let split = |pattern: &'static str| {
        let end = pattern.find(['(', '{']).filter(|_| pattern.starts_with(char::is_alphabetic));
        let (name, fields) = pattern.split_at(end.unwrap_or(pattern.len()));
        entry(
            Some(name.trim()),
            if ["(_)", "(..)", "{ .. }"].contains(&fields) { "" } else { fields },
        )
    };
    alternatives(arrow.trigger).map(split).collect()
}

/// The parts of a pattern between its outermost bars.
fn alternatives(pattern: &'static str) -> impl Iterator<Item = &'static str> {
    let (mut depth, mut quote, mut is_escaped) = (0, None, false);
    let is_bar = move |character| {
        match (quote, character) {
            (Some(open), _) if character == open && !is_escaped => quote = None,
            (None, '"' | '\'') => quote = Some(character),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth -= 1,
            _ => {}
        }
        is_escaped = character == '\\' && !is_escaped;
        character == '|' && depth == 0 && quote.is_none()
    };
    pattern.split(is_bar).map(str::trim).filter(|part| !part.is_empty())
}

/// A code span, in which nothing is markup. Its fence is longer than any run of backticks inside.
fn code(text: &str) -> String {
    let text = printable(text).collect::<String>().replace('\n', " ").replace('|', "\\|");
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let (fence, pad) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    format!("{fence}{pad}{text}{pad}{fence}")
}

#[cfg(test)]
mod tests {
    use super::{alternatives, code};

    #[test]
    fn only_the_outermost_bars_divide_a_pattern() {
        let pattern = r#"| Key('|' | '\'') | "a\"|" | Hit { .. }"#;
        assert!(alternatives(pattern).eq([r"Key('|' | '\'')", r#""a\"|""#, "Hit { .. }"]));
    }

    #[test]
    fn text_stays_text() {
        assert_eq!(code("a || `<b>`\n"), r"`` a \|\| `<b>`  ``");
    }
}
