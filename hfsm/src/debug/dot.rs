//! Graphviz text. A region is a cluster, which holds a node for its arrows to aim at.

use std::collections::BTreeSet;
use std::fmt::{self, Write};
use std::prelude::rust_2024::*;
use std::slice;

use super::arrows::Arrow;
use super::diagram::{Diagram, is_branch, printable};
use crate::{StateId, StateInfo};

const PREAMBLE: &str = r##"  graph [compound=true, newrank=true, fontname="Helvetica", labeljust=l, nodesep=0.4];
  node [shape=box, fontname="Helvetica", color="#667085", fillcolor="#ffffff"];
  edge [fontname="Helvetica", fontsize=11, color="#475467", arrowsize=0.8];"##;

pub struct Dot<'d, 'a>(pub &'d Diagram<'a>);

impl fmt::Display for Dot<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (root, arrows) = (self.0.tree.root(), self.0.arrows().all);
        // Graphviz cannot end an arrow at a cluster's border from inside, so those need a visible node.
        let ends = arrows.iter().flat_map(|arrow| [(arrow.from, arrow.to), (arrow.to, arrow.from)]);
        let named = ends.filter(|(end, other)| end.contains(other.id())).map(|(end, _)| end.id());
        let named = named.collect();

        writeln!(f, "digraph machine {{\n{PREAMBLE}")?;
        if self.0.has_bare_root(&arrows) {
            self.contents(f, root, 1, &named)?;
        } else {
            self.state(f, root, 1, &named)?;
        }
        arrows.iter().try_for_each(|arrow| transition(f, arrow))?;
        writeln!(f, "}}")
    }
}

impl<'a> Dot<'_, 'a> {
    fn state(
        &self,
        f: &mut fmt::Formatter<'_>,
        state: StateInfo<'a>,
        depth: usize,
        named: &BTreeSet<StateId>,
    ) -> fmt::Result {
        let (id, pad) = (state.id().index(), "  ".repeat(depth));
        let lines: Vec<_> = self.0.lines(state).collect();
        let (label, is_active) = (Quoted(&lines), self.0.active.contains(&state.id()));
        let style = if is_branch(state) { "rounded,filled,dashed" } else { "rounded,filled" };

        if !is_cluster(state) {
            write!(f, r#"{pad}s{id} [label={label}, style="{style}""#)?;
            if !state.kind().is_state() {
                write!(f, ", shape=ellipse, fontsize=11")?;
            }
            if self.0.finals.contains(&state.id()) {
                write!(f, ", peripheries=2")?;
            }
            if is_active {
                write!(f, r##", color="#15803d", fillcolor="#bbf7d0", penwidth=2"##)?;
            }
            return writeln!(f, "];");
        }

        let (color, fill, pen) =
            if is_active { ("#15803d", "#f0fdf4", 2) } else { ("#667085", "#f9fafb", 1) };
        writeln!(f, "{pad}subgraph cluster_{id} {{")?;
        write!(f, r#"{pad}  graph [label={label}, style="{style}", "#)?;
        writeln!(f, r#"color="{color}", fillcolor="{fill}", penwidth={pen}, margin=14];"#)?;
        if named.contains(&state.id()) {
            let name = Quoted(&lines[..1]);
            writeln!(f, "{pad}  s{id} [label={name}, shape=underline, height=0.3];")?;
        } else {
            writeln!(f, r#"{pad}  s{id} [label="", shape=point, style=invis];"#)?;
        }
        self.contents(f, state, depth + 1, named)?;
        writeln!(f, "{pad}}}")
    }

    fn contents(
        &self,
        f: &mut fmt::Formatter<'_>,
        region: StateInfo<'a>,
        depth: usize,
        named: &BTreeSet<StateId>,
    ) -> fmt::Result {
        region.children().try_for_each(|child| self.state(f, child, depth, named))?;
        let (id, pad) = (region.id().index(), "  ".repeat(depth));
        for state in self.0.initials(region) {
            let to = state.id().index();
            writeln!(f, r#"{pad}i{id} [label="", shape=point, width=0.12, fillcolor=black];"#)?;
            write!(f, "{pad}i{id} -> s{to}")?;
            if is_cluster(state) {
                write!(f, " [lhead=cluster_{to}, minlen=2]")?;
            }
            writeln!(f, ";")?;
        }
        Ok(())
    }
}

fn is_cluster(state: StateInfo<'_>) -> bool {
    state.children().next().is_some()
}

fn transition(
    f: &mut fmt::Formatter<'_>,
    Arrow { from, to, label, .. }: &Arrow<'_>,
) -> fmt::Result {
    write!(f, "  s{} -> s{} [", from.id().index(), to.id().index())?;
    let mut is_clipped = false;
    for (attribute, end, other) in [("ltail", from, to), ("lhead", to, from)] {
        if is_cluster(*end) && !end.contains(other.id()) {
            write!(f, "{attribute}=cluster_{}, ", end.id().index())?;
            is_clipped = true;
        }
    }
    // A plain label is placed before the arrow is clipped, and may be left far from it.
    let key = if is_clipped { "minlen=2, xlabel" } else { "label" };
    writeln!(f, "{key}={}];", Quoted(slice::from_ref(label)))
}

/// Lines, as one label.
struct Quoted<'a>(&'a [String]);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        let characters = self.0.iter().flat_map(|line| ['\n'].into_iter().chain(printable(line)));
        for character in characters.skip(1) {
            match character {
                '"' | '\\' => write!(f, "\\{character}"),
                '\n' => f.write_str("\\n"),
                // Graphviz reads entities even in plain labels.
                '&' => f.write_str("&amp;"),
                _ => f.write_char(character),
            }?;
        }
        f.write_char('"')
    }
}
