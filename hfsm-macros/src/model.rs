//! A declaration as plain data.

use proc_macro2::Span;
use syn::Type;

use crate::options::Options;
use crate::parse::Header;

pub struct Machine {
    pub header: Header,
    pub options: Options,
    /// In declaration order; an index here is a state's id.
    pub nodes: Vec<Node>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Leaf,
    Composite,
    Orthogonal,
}

pub struct Node {
    pub kind: Kind,
    /// `None` for a region with no head.
    pub state: Option<State>,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    /// The id after the last one below this node.
    pub end: usize,
    /// The region's keyword, if this is a region.
    pub keyword: Option<Keyword>,
}

pub struct State {
    pub ty: Type,
    /// The type as people write it.
    pub name: String,
}

#[derive(Clone, Copy)]
pub struct Keyword {
    pub name: &'static str,
    pub kind: Kind,
    /// A `*Root` has no head.
    pub is_root: bool,
    pub span: Span,
}

impl Machine {
    /// Each state with its id.
    pub fn states(&self) -> impl Iterator<Item = (usize, &State)> {
        self.nodes.iter().enumerate().filter_map(|(id, node)| Some((id, node.state.as_ref()?)))
    }

    /// The id of the state that `ty` spells.
    pub fn find(&self, ty: &Type) -> Option<usize> {
        let name = crate::types::spell(ty);
        self.states().find(|(_, state)| state.name == name).map(|(id, _)| id)
    }

    /// The ids above `id`, nearest first.
    pub fn ancestors(&self, id: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.nodes[id].parent, |&above| self.nodes[above].parent)
    }
}
