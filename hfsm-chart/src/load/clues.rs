//! What a state with no `id` can be known by after an edit. Snapshots hold these, so they may not change.

use std::collections::HashMap;

use super::loader::Loader;
use super::xml::{self, Element, attribute};
use crate::digest::Digest;
use crate::tables::ROOT;

/// How many of the named states inside one are clues to it.
const RELATIVES: usize = 8;

impl Loader<'_> {
    /// A clue that two states share, or that one lacks, is 0.
    pub(super) fn add_clues(&mut self) {
        let tables = &self.tables;
        let is_named = |node: usize| node == ROOT || attribute(self.elements[node], "id").is_some();
        let (mut all, mut twins, mut counts) = (HashMap::new(), HashMap::new(), HashMap::new());
        for node in tables.all().filter(|&node| !is_named(node)) {
            let tag = Digest::of(xml::name(self.elements[node]));
            let steps = |from, to| tables.chain(from).take_while(|&it| it != to).count() as u64;
            let above = tables.chain(node).find(|&it| is_named(it)).unwrap_or(ROOT);
            let home = tag.and(tables.id(above)).and_number(steps(node, above));

            let content = content(home.and("content"), self.elements[node]);
            let twin = twins.entry(content.0).and_modify(|earlier| *earlier += 1).or_insert(0);
            let mut clues = vec![content.and_number(*twin).0];
            let inside = tables.below(node).filter(|&it| is_named(it)).take(RELATIVES);
            clues.extend(
                inside.map(|it| tag.and("holds").and(tables.id(it)).and_number(steps(it, node)).0),
            );
            clues.resize(1 + RELATIVES, 0);
            let transitions = &tables.transitions[tables.nodes[node].transitions.clone()];
            let mut targets = transitions.iter().flat_map(|it| &it.targets).peekable();
            let has_targets = targets.peek().is_some();
            let ways = targets.fold(home.and("leads to"), |digest, &it| digest.and(tables.id(it)));
            clues.extend([if has_targets { ways.0 } else { 0 }, home.and("alone").0]);

            for &clue in &clues {
                *counts.entry(clue).or_insert(0) += 1;
            }
            all.insert(node, clues);
        }
        all.values_mut().flatten().filter(|clue| counts[clue] > 1).for_each(|clue| *clue = 0);
        self.tables.clues = all;
    }
}

/// Adds all that an element says, whatever its layout.
pub(super) fn content(digest: Digest, element: Element<'_>) -> Digest {
    let mut attributes: Vec<_> =
        element.attributes().filter(|it| it.namespace().is_none()).collect();
    attributes.sort_by_key(roxmltree::Attribute::name);
    let own = digest
        .and(xml::name(element))
        .and(&xml::own_text(element).split_whitespace().collect::<String>());
    let own = attributes.iter().fold(own, |digest, it| digest.and(it.name()).and(it.value()));
    let children = element.children().filter(|&child| child.is_element() && !xml::is_layout(child));
    children.fold(own, content).and("end")
}
