//! A declaration as plain data.

use proc_macro2::Span;
use syn::{GenericArgument, PathArguments, Type};

use crate::header::Header;
use crate::options::Options;
use crate::table::Row;
use crate::types::spell;

pub struct Machine {
    pub header: Header,
    pub options: Options,
    /// In declaration order; an index here is a state's id.
    pub nodes: Vec<Node>,
    pub rows: Vec<PlacedRow>,
}

/// A row, with the ids of its ends.
pub struct PlacedRow {
    pub source: usize,
    pub target: Option<(usize, Relation)>,
    pub row: Row,
}

/// Where a row's target lies, as seen from its source.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    Same,
    Above,
    /// Below it, other than as a `Child`.
    Below,
    /// A sub-state of its composite, which the row starts afresh while the source stays.
    Child,
    /// In another branch of an orthogonal.
    Beside,
    /// The two are never active together.
    Apart,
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
    /// What it is called at run time.
    pub label: String,
    pub is_scoped: bool,
}

#[derive(Clone, Copy)]
pub struct Keyword {
    /// The keyword without any `Root`.
    pub stem: &'static str,
    /// A `*Root` has no head.
    pub is_root: bool,
    pub span: Span,
}

impl Keyword {
    pub fn kind(self) -> Kind {
        if self.stem == "Orthogonal" { Kind::Orthogonal } else { Kind::Composite }
    }

    /// The variant of the library's `Strategy`.
    pub fn strategy(self) -> &'static str {
        match self.stem {
            "Composite" => "Initial",
            "Orthogonal" => "Branch",
            chooser => chooser,
        }
    }
}

impl Node {
    pub fn is(&self, stem: &str) -> bool {
        self.keyword.is_some_and(|keyword| keyword.stem == stem)
    }
}

impl Machine {
    /// Where the machine first asks for random choice, if it does.
    pub fn rolls(&self) -> Option<Span> {
        let region = || self.nodes.iter().find(|node| node.is("Random"))?.keyword;
        self.options.randomize.or_else(|| region().map(|keyword| keyword.span))
    }

    pub fn scores(&self) -> bool {
        self.options.utilize.is_some()
            || self.rolls().is_some()
            || self.nodes.iter().any(|node| node.is("Utilitarian"))
    }

    pub fn chooses(&self) -> bool {
        self.scores() || self.nodes.iter().any(|node| node.is("Resumable") || node.is("Selectable"))
    }

    pub fn completes(&self) -> bool {
        self.options.completion.is_some() || !self.options.plans().is_empty()
    }

    pub fn forces(&self) -> bool {
        self.options.force.is_some()
            || self
                .rows
                .iter()
                .any(|placed| placed.row.as_move().is_some_and(|to| to.force.is_some()))
    }

    pub fn is_scoped(&self, id: usize) -> bool {
        self.nodes[id].state.as_ref().is_some_and(|state| state.is_scoped)
    }

    pub fn takes_payload(&self, id: usize) -> bool {
        self.options.payloads().iter().any(|payload| self.find(&payload.target) == Some(id))
    }

    /// Whether `id` is `above` or lies below it.
    pub fn contains(&self, above: usize, id: usize) -> bool {
        (above..self.nodes[above].end).contains(&id)
    }

    /// The nearest id above `one` that holds `other` too.
    pub fn common_head(&self, one: usize, other: usize) -> usize {
        self.ancestors(one).find(|&head| self.contains(head, other)).unwrap_or(0)
    }

    /// Whether it is declared as `hfsm-bevy` asks: it derives `Component`, and has the context `Me<'_, Itself>`.
    pub fn is_component(&self) -> bool {
        let Some(Type::Path(context)) = &self.options.context else { return false };
        let me = context.path.segments.last().filter(|last| last.ident == "Me");
        let Some(PathArguments::AngleBracketed(list)) = me.map(|me| &me.arguments) else {
            return false;
        };
        let Some(GenericArgument::Type(entity)) = list.args.last() else { return false };
        self.header.name == spell(entity) && self.header.has_derive("Component")
    }

    /// Whether anybody hears of each request, and of its line.
    pub fn tells_requests(&self) -> bool {
        self.options.observer.is_some() || self.is_component()
    }

    /// Whether `ty` spells the observer's type.
    pub fn is_observer(&self, ty: &Type) -> bool {
        self.options.observer.as_ref().is_some_and(|observer| spell(observer) == spell(ty))
    }

    /// Each state with its id.
    pub fn states(&self) -> impl Iterator<Item = (usize, &State)> {
        self.nodes.iter().enumerate().filter_map(|(id, node)| Some((id, node.state.as_ref()?)))
    }

    /// The id of the state that `ty` spells. Another crate cannot repeat the `crate::` path of a
    /// sub-tree, so any path finds such a state, if no other ends alike.
    pub fn find(&self, ty: &Type) -> Option<usize> {
        let name = spell(ty);
        let exact = self.states().find(|(_, state)| state.name == name);
        let below_crate = || {
            let (_, path) = name.split_once("::")?;
            self.states().find(|(_, state)| state.name.strip_prefix("crate::") == Some(path))
        };
        let by_ending = || {
            let mut alike = self.states().filter(|(_, state)| ending(&state.name) == ending(&name));
            alike
                .next()
                .filter(|(_, state)| state.name.contains("crate::") && alike.next().is_none())
        };
        exact.or_else(below_crate).or_else(by_ending).map(|(id, _)| id)
    }

    /// The ids above `id`, nearest first.
    pub fn ancestors(&self, id: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.nodes[id].parent, |&above| self.nodes[above].parent)
    }
}

/// A type's spelling without the modules in its paths.
fn ending(name: &str) -> String {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let (modules, last) = name.rsplit_once("::").unwrap_or(("", name));
    modules.split("::").map(|part| part.trim_end_matches(is_word)).chain([last]).collect()
}
