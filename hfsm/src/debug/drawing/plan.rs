//! What each region has to lay out. Nothing has a place yet.

use std::collections::HashMap;
use std::prelude::rust_2024::*;
use std::{format, iter, vec};

use super::text::{Font, Text};
use crate::debug::arrows::Arrow;
use crate::debug::diagram::{Diagram, caption, is_branch};
use crate::{Kind, StateInfo};

/// Each unit is about one node of the layout library. docs/debugging.md states both limits.
const MOST_WORK: usize = 30_000;
/// In one region. The library recurses along a chain of them.
const MOST_LEGS: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    State(Kind),
    Final,
    /// The dot from which an initial arrow starts.
    Initial,
}

/// A state has the index of its id. After those come the canvas, which holds the root, and the dots.
pub struct Node {
    pub shape: Shape,
    pub text: Text,
    pub is_branch: bool,
    pub is_active: bool,
    pub parent: Option<usize>,
    /// Every leg runs from an earlier child to a later one.
    pub children: Vec<usize>,
    pub legs: Vec<usize>,
}

/// An arrow, or the line from a dot.
pub struct Link {
    pub ends: [usize; 2],
    /// Where it meets each of those.
    pub sides: [Side; 2],
    pub label: Text,
    pub arrow: Option<usize>,
    /// From the source to the target, each with whether it is walked backwards.
    pub legs: Vec<(usize, bool)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    Top,
    Bottom,
    /// The line under a region's name.
    Header,
}

/// The part of a link that lies directly in one region. It runs downwards.
pub struct Leg {
    pub link: usize,
    /// `None` is the region's own border.
    pub upper: Option<End>,
    pub lower: Option<End>,
    /// It turns back at its label, so it meets `lower` from below as well.
    pub turns: bool,
    pub has_label: bool,
}

#[derive(Clone, Copy)]
pub struct End {
    pub child: usize,
    /// The leg inside the child with which the link goes on.
    pub inner: Option<usize>,
}

pub struct Plan {
    pub nodes: Vec<Node>,
    pub canvas: usize,
    pub links: Vec<Link>,
    pub legs: Vec<Leg>,
}

impl Node {
    fn new(shape: Shape, parent: Option<usize>) -> Self {
        let (text, children, legs) = (Text::default(), Vec::new(), Vec::new());
        Self { shape, text, is_branch: false, is_active: false, parent, children, legs }
    }

    pub fn is_orthogonal(&self) -> bool {
        self.shape == Shape::State(Kind::Orthogonal)
    }
}

impl Plan {
    pub fn of(diagram: &Diagram<'_>, arrows: &[Arrow<'_>]) -> Self {
        Self::of_states(diagram).with_links(diagram, arrows).unwrap_or_else(|| {
            let mut plan = Self::of_states(diagram);
            let notice = format!("Too large to lay out: its {} arrows are left out.", arrows.len());
            plan.nodes[0].text.add(&notice, Font::Label);
            plan
        })
    }

    fn of_states(diagram: &Diagram<'_>) -> Self {
        let canvas = diagram.tree.id_count();
        let node = |state: StateInfo<'_>| {
            let is_final = diagram.finals.contains(&state.id());
            let shape = if is_final { Shape::Final } else { Shape::State(state.kind()) };
            // A history has a marker in place of the one in its caption.
            let name = if state.kind().is_state() { caption(state) } else { state.name().into() };
            let mut text = Text::new(&name, Font::Name);
            diagram.lines(state).skip(1).for_each(|row| text.add(&row, Font::Label));
            Node {
                text,
                is_branch: is_branch(state),
                is_active: diagram.active.contains(&state.id()),
                children: state.children().map(|child| child.id().index()).collect(),
                ..Node::new(shape, Some(state.parent().map_or(canvas, |it| it.id().index())))
            }
        };
        let mut nodes: Vec<_> = diagram.tree.iter().map(node).collect();
        nodes.push(Node { children: vec![0], ..Node::new(Shape::State(Kind::Composite), None) });
        Self { nodes, canvas, links: Vec::new(), legs: Vec::new() }
    }

    /// `None` if that is past a limit.
    fn with_links(mut self, diagram: &Diagram<'_>, arrows: &[Arrow<'_>]) -> Option<Self> {
        let link = |ends, label, arrow| {
            let label = Text::new(label, Font::Label);
            Link { ends, sides: [Side::Bottom; 2], label, arrow, legs: Vec::new() }
        };
        for region in diagram.tree.iter().filter(|state| state.kind() == Kind::Composite) {
            for state in diagram.initials(region).filter(|it| it.id() != region.id()) {
                let (dot, region) = (self.nodes.len(), region.id().index());
                self.nodes.push(Node::new(Shape::Initial, Some(region)));
                self.nodes[region].children.insert(0, dot);
                self.links.push(link([dot, state.id().index()], "", None));
            }
        }
        (self.links.len() + arrows.len() <= MOST_WORK).then_some(())?;
        for (place, Arrow { from, to, label, .. }) in arrows.iter().enumerate() {
            self.links.push(link([from.id().index(), to.id().index()], label, Some(place)));
        }
        let places = self.sort_children();
        for link in 0..self.links.len() {
            self.add_legs(link, &places);
            (self.legs.len() <= MOST_WORK).then_some(())?;
        }
        let work: Option<usize> = self.nodes.iter().map(|node| self.work(node)).sum();
        (work? <= MOST_WORK).then_some(self)
    }

    /// The innermost region that has room for the link, and the way down from there to each end. That
    /// is empty for an end which is the region itself.
    fn meeting(&self, link: &Link) -> (usize, [Vec<usize>; 2]) {
        let [mut from, mut to] = link.ends.map(|end| {
            iter::successors(Some(end), |&it| self.nodes[it].parent).collect::<Vec<_>>()
        });
        let (mut region, least) = (self.canvas, usize::from(link.ends[0] == link.ends[1]));
        while from.len() > least && from.last() == to.last() {
            region = from.pop().and(to.pop()).unwrap_or(region);
        }
        (region, [from, to])
    }

    /// Puts each composite's children in the order in which the machine flows through them, which is the
    /// reverse postorder of a search from the first. Gives each node's place among its siblings.
    fn sort_children(&mut self) -> Vec<usize> {
        let mut successors = vec![Vec::new(); self.nodes.len()];
        for link in &self.links {
            let (_, [from, to]) = self.meeting(link);
            if let (Some(&from), Some(&to)) = (from.last(), to.last()) {
                successors[from].push(to);
            }
        }
        let (mut is_seen, mut places) = (vec![false; self.nodes.len()], vec![0; self.nodes.len()]);
        for node in self.nodes.iter_mut().filter(|node| !node.is_orthogonal()) {
            let mut sorted = Vec::new();
            for &start in &node.children {
                let (known, mut path) = (sorted.len(), vec![start]);
                if std::mem::replace(&mut is_seen[start], true) {
                    continue;
                }
                while let Some(&at) = path.last() {
                    match successors[at].pop() {
                        Some(next) if !std::mem::replace(&mut is_seen[next], true) => {
                            path.push(next);
                        }
                        Some(_) => {}
                        None => sorted.extend(path.pop()),
                    }
                }
                sorted[known..].reverse();
            }
            sorted.iter().enumerate().for_each(|(place, &child)| places[child] = place);
            node.children = sorted;
        }
        places
    }

    fn add_legs(&mut self, link: usize, places: &[usize]) {
        let (region, [from, to]) = self.meeting(&self.links[link]);
        let (turns, rises) = match (from.last(), to.last()) {
            (Some(&from), Some(&to)) => {
                let turns = from == to || self.nodes[region].is_orthogonal();
                (turns, !turns && places[from] > places[to])
            }
            _ => (false, false),
        };
        let sides = match (turns, rises) {
            (true, _) => [Side::Bottom; 2],
            (_, true) => [Side::Top, Side::Bottom],
            _ if from.is_empty() => [Side::Header, Side::Top],
            _ if to.is_empty() => [Side::Bottom; 2],
            _ => [Side::Bottom, Side::Top],
        };
        let (source, out) = self.lead_out(link, &from, sides[0]);
        let (target, into) = self.lead_out(link, &to, sides[1]);
        let (upper, lower) = if rises { (target, source) } else { (source, target) };
        let has_label = turns || !self.links[link].label.lines.is_empty();
        let middle = self.add_leg(region, Leg { link, upper, lower, turns, has_label });

        let out = out.into_iter().map(|leg| (leg, sides[0] == Side::Top));
        let into = into.into_iter().rev().map(|leg| (leg, sides[1] == Side::Bottom));
        self.links[link].legs = out.chain([(middle, rises)]).chain(into).collect();
        self.links[link].sides = sides;
    }

    /// Adds the legs from the first of `way` out to the `side` of its last. Gives that end, and the legs.
    fn lead_out(&mut self, link: usize, way: &[usize], side: Side) -> (Option<End>, Vec<usize>) {
        let mut legs = Vec::new();
        for pair in way.windows(2) {
            let end = Some(End { child: pair[0], inner: legs.last().copied() });
            let (upper, lower) = if side == Side::Top { (None, end) } else { (end, None) };
            legs.push(
                self.add_leg(pair[1], Leg { link, upper, lower, turns: false, has_label: false }),
            );
        }
        (way.last().map(|&child| End { child, inner: legs.last().copied() }), legs)
    }

    fn add_leg(&mut self, region: usize, leg: Leg) -> usize {
        self.nodes[region].legs.push(self.legs.len());
        self.legs.push(leg);
        self.legs.len() - 1
    }

    /// Counts the rows that the legs of a region would cross, were each child as high as it can be.
    /// The time also grows with the square of the legs that meet.
    fn work(&self, region: &Node) -> Option<usize> {
        (region.legs.len() <= MOST_LEGS).then_some(())?;
        let legs = || region.legs.iter().map(|&leg| &self.legs[leg]);
        let mut above = HashMap::<usize, Vec<usize>>::new();
        for leg in legs() {
            for end in leg.upper.iter().chain(&leg.lower) {
                above.entry(end.child).or_default();
            }
            if let (Some(upper), Some(lower), false) = (leg.upper, leg.lower, leg.turns) {
                above.entry(lower.child).or_default().push(upper.child);
            }
        }
        let mut ranks = HashMap::new();
        for (child, uppers) in region.children.iter().filter_map(|it| above.get_key_value(it)) {
            ranks.insert(*child, 1 + uppers.iter().map(|upper| ranks[upper]).max().unwrap_or(0));
        }
        let last = 1 + ranks.values().max().unwrap_or(&0);
        let rank = |end: Option<End>, border| end.map_or(border, |end| ranks[&end.child]);
        let span =
            |leg: &Leg| if leg.turns { 1 } else { rank(leg.lower, last) - rank(leg.upper, 0) };
        Some(legs().map(|leg| 2 * span(leg)).sum::<usize>() + region.legs.len().pow(2) / 200)
    }
}
