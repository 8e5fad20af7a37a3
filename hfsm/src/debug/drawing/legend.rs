//! The markers, and what each means.

use std::prelude::rust_2024::*;

use super::plan::{Node, Plan, Shape};
use crate::Kind;

/// A picture round the origin, at most 24 wide and 18 high, and its meaning.
pub type Symbol = (&'static str, &'static str);

const ARROW: Symbol = (
    r#"<g class="arrow"><path d="M-12 0H6"/><path class="head" d="M12 0l-8-4v8z"/></g>"#,
    "event [condition]",
);
const ACTIVE: Symbol = (
    r#"<g class="state leaf active"><rect x="-11" y="-7" width="22" height="14" rx="4"/></g>"#,
    "active",
);
const BRANCH: Symbol = (
    r#"<g class="state branch"><rect x="-11" y="-7" width="22" height="14" rx="4"/></g>"#,
    "runs in parallel",
);

pub fn marker(shape: Shape) -> Option<Symbol> {
    Some(match shape {
        Shape::Initial => (r#"<circle class="solid" r="6"/>"#, "initial"),
        Shape::Final => (r#"<circle class="ring" r="8"/><circle class="solid" r="4.5"/>"#, "final"),
        Shape::State(Kind::Pseudo) => {
            (r#"<path class="ring" d="M-8 0L0-8 8 0 0 8z"/>"#, "junction")
        }
        Shape::State(Kind::ShallowHistory) => (
            r#"<circle class="ring" r="9"/><path class="letter" d="M-3-4v8M3-4v8M-3 0h6"/>"#,
            "history",
        ),
        Shape::State(Kind::DeepHistory) => (
            r#"<circle class="ring" r="9"/><path class="letter" d="M-5-4v8M0-4v8M-5 0h5M4-4.5v5M2-3.2l4 2.4M6-3.2L2-.8"/>"#,
            "deep history",
        ),
        Shape::State(_) => return None,
    })
}

/// The symbols that a drawing uses.
pub fn symbols(plan: &Plan) -> Vec<Symbol> {
    let of = |node: &Node| {
        [node.is_active.then_some(ACTIVE), node.is_branch.then_some(BRANCH), marker(node.shape)]
    };
    let arrow = plan.links.iter().any(|link| link.arrow.is_some()).then_some(ARROW);
    let mut symbols: Vec<_> = plan.nodes.iter().flat_map(of).chain([arrow]).flatten().collect();
    symbols.sort_unstable_by_key(|&(_, meaning)| meaning);
    symbols.dedup();
    symbols
}
