//! Gives each child of a region a row and an `x`, and each leg a way through the rows between its ends.

use std::collections::{BTreeSet, HashMap};
use std::prelude::rust_2024::*;
use std::{format, vec};

use dagre::graph::{Graph, GraphOptions};
use dagre::layout::types::LabelPos;
use dagre::{EdgeLabel, LayoutOptions, NodeLabel};

use super::geometry::Rect;
use super::plan::{Leg, Node, Plan};

/// Between two boxes, and between two legs or labels.
pub const BOX_GAP: f64 = 24.0;
pub const LANE_GAP: f64 = 12.0;

/// Where a box stands, or a leg crosses a row.
#[derive(Clone, Copy)]
pub struct Spot {
    pub row: usize,
    /// Of its middle.
    pub x: f64,
    pub is_label: bool,
}

#[derive(Default)]
pub struct Grid {
    pub boxes: Vec<(usize, Spot)>,
    /// For each leg of the region, from the top down. None is empty.
    pub ways: Vec<Vec<Spot>>,
}

/// The size of the label that a leg carries. One that turns needs the room even with no text.
pub fn label_size(plan: &Plan, leg: &Leg) -> (f64, f64) {
    let text = &plan.links[leg.link].label;
    ((text.width() + 12.0).max(26.0), text.height() + 4.0)
}

/// The branches of an orthogonal region in one row, with the labels above and below it.
pub fn side_by_side(plan: &Plan, region: &Node, rects: &[Rect]) -> Grid {
    let (mut grid, mut middles, mut left) = (Grid::default(), HashMap::new(), 0.0);
    for &child in &region.children {
        let x = left + rects[child].width / 2.0;
        left += rects[child].width + LANE_GAP;
        middles.insert(child, x);
        grid.boxes.push((child, Spot { row: 1, x, is_label: false }));
    }
    for leg in region.legs.iter().map(|&leg| &plan.legs[leg]) {
        let x = leg.upper.or(leg.lower).map_or(0.0, |end| middles[&end.child]);
        let row = if leg.upper.is_some() { 2 } else { 0 };
        grid.ways.push(vec![Spot { row, x, is_label: leg.has_label }]);
    }
    grid
}

/// The children that have legs, in layers. The others are left out.
pub fn layered(plan: &Plan, region: &Node, rects: &[Rect]) -> Grid {
    let legs: Vec<_> = region.legs.iter().map(|&leg| &plan.legs[leg]).collect();
    let ends = legs.iter().flat_map(|leg| leg.upper.iter().chain(&leg.lower));
    let joined: BTreeSet<_> = ends.map(|end| end.child).collect();
    if joined.is_empty() {
        return Grid::default();
    }
    let children: Vec<_> =
        region.children.iter().copied().filter(|it| joined.contains(it)).collect();

    let mut graph =
        Layers::with_options(GraphOptions { directed: true, multigraph: true, compound: false });
    for &child in &children {
        add_node(&mut graph, &child.to_string(), rects[child].width);
    }
    let edges: Vec<_> = legs.iter().enumerate().map(|(at, leg)| edge_of(at, leg)).collect();
    for (leg, edge) in legs.iter().zip(&edges) {
        add_edge(&mut graph, edge, 1, if leg.has_label { label_size(plan, leg).0 } else { 0.0 });
    }
    clear_the_borders(&mut graph);
    let options = LayoutOptions {
        nodesep: BOX_GAP,
        edgesep: LANE_GAP,
        tie_keep_first: true,
        ..LayoutOptions::default()
    };
    dagre::layout(&mut graph, Some(options));
    read(&graph, &children, &edges)
}

type Layers = Graph<NodeLabel, EdgeLabel>;

/// The names of an edge's two nodes, and its own.
type Edge = [String; 3];

const TOP: &str = "top";
const BOTTOM: &str = "bottom";

/// A leg that turns leads to a node of its own, which is not drawn.
fn edge_of(place: usize, leg: &Leg) -> Edge {
    let upper = leg.upper.map_or(TOP.to_owned(), |end| end.child.to_string());
    let lower = match leg.lower {
        _ if leg.turns => format!("turn {place}"),
        Some(end) => end.child.to_string(),
        None => BOTTOM.to_owned(),
    };
    [upper, lower, place.to_string()]
}

/// Heights are left to `route`, which knows how much room the legs need between the rows.
fn add_node(graph: &mut Layers, name: &str, width: f64) {
    graph.set_node(name.to_owned(), Some(NodeLabel { width, height: 1.0, ..NodeLabel::default() }));
}

fn add_edge(graph: &mut Layers, [upper, lower, name]: &Edge, weight: i32, width: f64) {
    for end in [upper, lower] {
        if !graph.has_node(end) {
            add_node(graph, end, 1.0);
        }
    }
    let (height, labelpos) = (width.min(1.0), LabelPos::Center);
    let label = EdgeLabel { weight, width, height, labelpos, ..EdgeLabel::default() };
    graph.set_edge(upper.clone(), lower.clone(), Some(label), Some(name));
}

/// Keeps every node below the top border and above the bottom one, so that the legs to those cross no box.
fn clear_the_borders(graph: &mut Layers) {
    for (border, outermost) in [(TOP, graph.sources()), (BOTTOM, graph.sinks())] {
        if !graph.has_node(border) {
            continue;
        }
        for node in outermost.into_iter().filter(|node| node != border) {
            let [upper, lower] =
                if border == TOP { [TOP.into(), node] } else { [node, BOTTOM.into()] };
            add_edge(graph, &[upper, lower, "border".to_owned()], 0, 0.0);
        }
    }
}

/// All that stands in one layer has the same `y`.
fn read(graph: &Layers, children: &[usize], edges: &[Edge]) -> Grid {
    let spot = |x: Option<f64>, y: Option<f64>, is_label| {
        #[expect(
            clippy::cast_possible_truncation,
            clippy::cast_sign_loss,
            reason = "it only sorts"
        )]
        let row = y.unwrap_or_default() as usize;
        Spot { row, x: x.unwrap_or_default(), is_label }
    };
    let boxes = children.iter().filter_map(|&child| {
        let node = graph.node(&child.to_string())?;
        Some((child, spot(node.x, node.y, false)))
    });
    let ways = edges.iter().map(|[upper, lower, name]| {
        let edge = graph.edge(upper, lower, Some(name)).expect("a layout keeps its edges");
        // The first and the last point lie on the nodes.
        let points = &edge.points[1..edge.points.len() - 1];
        let is_label = |y: f64| edge.width > 0.0 && edge.y.is_some_and(|at| (at - y).abs() < 0.5);
        points.iter().map(|it| spot(Some(it.x), Some(it.y), is_label(it.y))).collect()
    });
    Grid { boxes: boxes.collect(), ways: ways.collect() }
}
