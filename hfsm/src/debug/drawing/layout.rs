//! Sizes each box round what it holds, and then makes all places absolute.

use std::collections::BTreeSet;
use std::prelude::rust_2024::*;
use std::vec;

use super::geometry::{Places, Point, Rect, real};
use super::grid::{self, BOX_GAP, Grid, LANE_GAP};
use super::plan::{Link, Node, Plan, Shape, Side};
use super::route::route;
use crate::debug::Diagram;
use crate::debug::arrows::Arrow;

/// Inside a box, round its text and its contents.
pub const PADDING: f64 = 12.0;
/// For the marker before a name.
const MARKER_WIDTH: f64 = 24.0;
const DOT: f64 = 12.0;

pub struct Drawing {
    pub(super) plan: Plan,
    pub(super) places: Places,
}

impl Node {
    /// How far from the left of its box its text starts.
    pub fn indent(&self) -> f64 {
        let is_plain = matches!(self.shape, Shape::State(kind) if kind.is_state());
        PADDING + if is_plain { 0.0 } else { MARKER_WIDTH }
    }

    pub fn header_height(&self) -> f64 {
        self.text.height() + if self.children.is_empty() { 16.0 } else { 10.0 }
    }
}

impl Drawing {
    pub fn of(diagram: &Diagram<'_>, arrows: &[Arrow<'_>]) -> Self {
        let plan = Plan::of(diagram, arrows);
        let places = Places {
            nodes: vec![Rect::default(); plan.nodes.len()],
            legs: vec![Vec::new(); plan.legs.len()],
            labels: vec![None; plan.links.len()],
        };
        let mut meetings = vec![[0; 2]; plan.nodes.len()];
        for link in &plan.links {
            for (end, side) in link.ends.into_iter().zip(link.sides) {
                meetings[end][usize::from(side == Side::Bottom)] += 1;
            }
        }
        let (canvas, count) = (plan.canvas, plan.nodes.len());
        let mut drawing = Self { plan, places };
        // A child comes after its parent, but for the root.
        for node in (0..count).rev().filter(|&node| node != canvas).chain([canvas]) {
            drawing.size(node, meetings[node][0].max(meetings[node][1]));
        }
        for node in [canvas].into_iter().chain(0..canvas) {
            let Rect { x, y, .. } = drawing.places.nodes[node];
            drawing.move_contents(node, Point { x, y });
        }
        drawing
    }

    /// Lays out the contents of a box, one side of which has to take so many `arrows`.
    fn size(&mut self, index: usize, arrows: usize) {
        let node = &self.plan.nodes[index];
        let title = node.indent() + node.text.width() + PADDING;
        let least = title.max(LANE_GAP * real(arrows + 1)).max(56.0);
        let (mut width, mut height) = (least, node.header_height());
        if node.shape == Shape::Initial {
            (width, height) = (DOT, DOT);
        } else if !node.children.is_empty() {
            self.arrange(index);
            let (inside, first_port) = (self.bounds(index), self.first_port(index));
            // An arrow that comes in from above has to pass the name.
            let clear = first_port.map_or(0.0, |port| title - (port - inside.x));
            let left = ((least - inside.width) / 2.0).round().max(PADDING).max(clear);
            let top = if index == self.plan.canvas { 0.0 } else { height } + PADDING;
            self.move_contents(index, Point { x: left - inside.x, y: top - inside.y });
            (width, height) =
                (least.max(left + inside.width + PADDING), top + inside.height + PADDING);
        }
        self.places.nodes[index] =
            Rect { x: 0.0, y: 0.0, width: (width / 2.0).ceil() * 2.0, height };
    }

    fn arrange(&mut self, index: usize) {
        let (plan, region) = (&self.plan, &self.plan.nodes[index]);
        let arrange = if region.is_orthogonal() { grid::side_by_side } else { grid::layered };
        let grid = arrange(plan, region, &self.places.nodes);
        let loose = loose_children(region, &grid);
        let placed: Vec<_> = grid.boxes.iter().map(|&(child, _)| child).collect();
        route(plan, region, grid, &mut self.places);
        let beside = self.bounds_of(region, &placed).map_or(0.0, |it| it.right() + BOX_GAP);
        pack(&loose, beside, &mut self.places.nodes);
    }

    fn bounds(&self, index: usize) -> Rect {
        let region = &self.plan.nodes[index];
        self.bounds_of(region, &region.children).unwrap_or_default()
    }

    /// Round these `children` of a region, and its legs and labels.
    fn bounds_of(&self, region: &Node, children: &[usize]) -> Option<Rect> {
        let points = region.legs.iter().flat_map(|&leg| &self.places.legs[leg]);
        let points = points.map(|&Point { x, y }| Rect { x, y, ..Rect::default() });
        let labels = labelled(&self.plan, region).filter_map(|link| self.places.labels[link]);
        let boxes = children.iter().map(|&child| self.places.nodes[child]);
        boxes.chain(points).chain(labels).reduce(|a, b| {
            let (x, y) = (a.x.min(b.x), a.y.min(b.y));
            Rect {
                x,
                y,
                width: a.right().max(b.right()) - x,
                height: a.bottom().max(b.bottom()) - y,
            }
        })
    }

    /// The `x` of the leftmost leg that passes through a region's header.
    fn first_port(&self, index: usize) -> Option<f64> {
        let passes = |&&leg: &&usize| {
            let leg = &self.plan.legs[leg];
            leg.upper.is_none() && self.plan.links[leg.link].ends[0] != index
        };
        let legs = self.plan.nodes[index].legs.iter().filter(passes);
        legs.map(|&leg| self.places.legs[leg][0].x).reduce(f64::min)
    }

    fn move_contents(&mut self, index: usize, by: Point) {
        let (region, places) = (&self.plan.nodes[index], &mut self.places);
        for &child in &region.children {
            places.nodes[child] = places.nodes[child].moved(by);
        }
        for &leg in &region.legs {
            for point in &mut places.legs[leg] {
                *point = Point { x: point.x + by.x, y: point.y + by.y };
            }
        }
        for link in labelled(&self.plan, region) {
            places.labels[link] = places.labels[link].map(|label| label.moved(by));
        }
    }

    /// The ends and the corners of a link, from its source to its target.
    pub(super) fn corners(&self, link: &Link) -> Vec<Point> {
        let mut points = Vec::new();
        for &(leg, is_backwards) in &link.legs {
            let start = points.len();
            points.extend(&self.places.legs[leg]);
            if is_backwards {
                points[start..].reverse();
            }
        }
        let end = |half: usize, Point { x, .. }| {
            let (node, rect) =
                (&self.plan.nodes[link.ends[half]], self.places.nodes[link.ends[half]]);
            let y = match link.sides[half] {
                Side::Top => rect.y,
                Side::Bottom => rect.bottom(),
                Side::Header => rect.y + node.header_height(),
            };
            Point { x, y }
        };
        let (mut corners, last) = (vec![end(0, points[0])], end(1, points[points.len() - 1]));
        for point in points.into_iter().chain([last]) {
            if let [.., before, corner] = corners[..]
                && lies_between(before, corner, point)
            {
                corners.pop();
            }
            if corners.last() != Some(&point) {
                corners.push(point);
            }
        }
        corners
    }
}

/// Whether a line goes straight on at `middle`.
fn lies_between(before: Point, middle: Point, after: Point) -> bool {
    let distance = |a: Point, b: Point| (a.x - b.x).abs() + (a.y - b.y).abs();
    let straight = (before.x - after.x).abs().max((before.y - after.y).abs());
    distance(before, middle) + distance(middle, after) < straight + 0.5
}

/// The links whose labels lie directly in a region.
fn labelled<'a>(plan: &'a Plan, region: &'a Node) -> impl Iterator<Item = usize> {
    region.legs.iter().map(|&leg| &plan.legs[leg]).filter(|leg| leg.has_label).map(|leg| leg.link)
}

/// The children that have no place in the grid, in the order of their ids.
fn loose_children(region: &Node, grid: &Grid) -> Vec<usize> {
    let mut loose: BTreeSet<_> = region.children.iter().copied().collect();
    for (child, _) in &grid.boxes {
        loose.remove(child);
    }
    loose.into_iter().collect()
}

/// Sets boxes in rows from `left` on, as a block that is somewhat wider than high.
fn pack(boxes: &[usize], left: f64, rects: &mut [Rect]) {
    let area = |&child: &usize| (rects[child].width + LANE_GAP) * (rects[child].height + LANE_GAP);
    let right = left + (2.0 * boxes.iter().map(area).sum::<f64>()).sqrt();
    let (mut x, mut y, mut bottom) = (left, 0.0, 0.0_f64);
    for &child in boxes {
        if x > left && x + rects[child].width / 2.0 > right {
            (x, y) = (left, bottom + LANE_GAP);
        }
        rects[child] = Rect { x, y, ..rects[child] };
        (x, bottom) = (rects[child].right() + LANE_GAP, bottom.max(rects[child].bottom()));
    }
}
