//! Mermaid text. States go by number, so that no name can be taken for a keyword.

use std::fmt::{self, Write};
use std::prelude::rust_2024::*;

use super::arrows::Arrow;
use super::diagram::{Diagram, is_branch, printable};
use crate::{Kind, StateInfo};

pub struct Mermaid<'d, 'a>(pub &'d Diagram<'a>);

impl fmt::Display for Mermaid<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (root, arrows) = (self.0.tree.root(), self.0.arrows().all);
        let is_bare = self.0.has_bare_root(&arrows);
        writeln!(f, "stateDiagram-v2")?;
        if is_bare { self.contents(f, root, 1) } else { self.state(f, root, 1) }?;

        for Arrow { from, to, label, .. } in &arrows {
            write!(f, "  s{} --> s{}", from.id().index(), to.id().index())?;
            if !label.is_empty() {
                write!(f, ": {}", escape(label))?;
            }
            writeln!(f)?;
        }

        writeln!(
            f,
            "  classDef active fill:#bbf7d0,stroke:#15803d,stroke-width:2px,color:#052e16"
        )?;
        writeln!(f, "  classDef activeRegion fill:#f0fdf4,stroke:#15803d,color:#052e16")?;
        // Mermaid's own divider, `--`, crashes the layout of version 11 for some machines.
        writeln!(f, "  classDef branch stroke-dasharray:6 4")?;
        for state in self.0.tree.iter().filter(|&state| is_branch(state)) {
            writeln!(f, "  class s{} branch", state.id().index())?;
        }
        let drawn = self.0.tree.iter().skip(usize::from(is_bare));
        for state in drawn.filter(|state| self.0.active.contains(&state.id())) {
            let class = if state.kind() == Kind::Leaf { "active" } else { "activeRegion" };
            writeln!(f, "  class s{} {class}", state.id().index())?;
        }
        Ok(())
    }
}

impl<'a> Mermaid<'_, 'a> {
    fn state(&self, f: &mut fmt::Formatter<'_>, state: StateInfo<'a>, depth: usize) -> fmt::Result {
        let (id, pad) = (state.id().index(), "  ".repeat(depth));
        let lines: Vec<_> = self.0.lines(state).map(|line| escape(&line)).collect();
        write!(f, r#"{pad}state "{}" as s{id}"#, lines.join("<br>"))?;
        if state.children().next().is_some() {
            writeln!(f, " {{")?;
            self.contents(f, state, depth + 1)?;
            write!(f, "{pad}}}")?;
        }
        if self.0.finals.contains(&state.id()) {
            write!(f, "\n{pad}s{id} --> [*]")?;
        }
        writeln!(f)
    }

    fn contents(
        &self,
        f: &mut fmt::Formatter<'_>,
        region: StateInfo<'a>,
        depth: usize,
    ) -> fmt::Result {
        let pad = "  ".repeat(depth);
        // Mermaid puts a state in the last region that mentions it, so these come first.
        for state in self.0.initials(region) {
            writeln!(f, "{pad}[*] --> s{}", state.id().index())?;
        }
        region.children().try_for_each(|child| self.state(f, child, depth))
    }
}

/// Mermaid reads a label as its own syntax, then Markdown, then HTML. Its entities pass all three.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    let mut characters = printable(text).peekable();
    while let Some(character) = characters.next() {
        let is_plain = match character {
            // `direction LR` is a statement wherever it stands in a line.
            ' ' => {
                escaped.ends_with(|last: char| last != ' ' && last != '>')
                    && !escaped.to_ascii_lowercase().ends_with("direction")
            }
            // Inside a word these mean nothing, and many names have them.
            '_' | '.' | '-' => {
                escaped.ends_with(char::is_alphanumeric)
                    && characters.peek().is_some_and(char::is_ascii_alphanumeric)
            }
            // Mermaid marks entities with this letter while it works.
            'ﬂ' => false,
            '×' | '…' | ',' => true,
            _ => character.is_alphanumeric(),
        };
        match character {
            '\n' => escaped.push_str("<br>"),
            _ if is_plain => escaped.push(character),
            _ => _ = write!(escaped, "#{};", u32::from(character)),
        }
    }
    escaped
}
