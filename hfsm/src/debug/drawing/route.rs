//! Turns a grid into places. A leg runs straight down through each row, and sideways only in the gaps
//! between rows, where it has a track to itself. So it crosses no box and no label but its own.

#![expect(clippy::float_cmp, reason = "each `x` is a whole number")]

use std::collections::{BTreeMap, BTreeSet};
use std::prelude::rust_2024::*;
use std::{iter, mem, vec};

use super::align::align;
use super::geometry::{Places, Point, Rect, real};
use super::grid::{Grid, Spot, label_size};
use super::plan::{Leg, Node, Plan};

/// Between a row and the nearest track, which leaves room for an arrow's head, and between two tracks.
const MARGIN: f64 = 13.0;
const TRACK_GAP: f64 = 7.0;

/// A leg's move from the `x` that it has in one row to that in the next.
struct Jog {
    leg: usize,
    /// The row above it.
    row: usize,
    upper: f64,
    lower: f64,
    track: usize,
}

/// Places the boxes of `grid`, and the region's legs and labels.
pub fn route(plan: &Plan, region: &Node, mut grid: Grid, places: &mut Places) {
    let legs: Vec<_> = region.legs.iter().map(|&leg| &plan.legs[leg]).collect();
    let rows = number_rows(&mut grid);
    let ends = align(plan, &legs, &mut grid, places);
    let mut jogs = jogs(plan, &legs, &grid, &ends);
    let mut gaps: Vec<_> = iter::repeat_with(Vec::new).take(rows).collect();
    for jog in jogs.iter_mut().filter(|jog| jog.upper != jog.lower) {
        gaps[jog.row].push(jog);
    }
    let tracks: Vec<_> = gaps.into_iter().map(assign_tracks).collect();

    let mut heights = vec![0.0_f64; rows];
    for &(child, spot) in &grid.boxes {
        heights[spot.row] = heights[spot.row].max(places.nodes[child].height);
    }
    for (leg, spot) in labels(&legs, &grid) {
        heights[spot.row] = heights[spot.row].max(label_size(plan, leg).1);
    }
    let mut tops = vec![0.0];
    for (height, tracks) in heights.iter().zip(tracks) {
        let gap = if tracks == 0 { MARGIN } else { 2.0 * MARGIN + real(tracks - 1) * TRACK_GAP };
        tops.push(tops[tops.len() - 1] + height + gap);
    }

    for &(child, spot) in &grid.boxes {
        let rect = &mut places.nodes[child];
        rect.y = tops[spot.row];
        if region.is_orthogonal() && !plan.nodes[child].children.is_empty() {
            rect.height = heights[spot.row];
        }
    }
    for (leg, Spot { row, x, .. }) in labels(&legs, &grid) {
        let (width, height) = label_size(plan, leg);
        let (x, y) = ((x - width / 2.0).round(), tops[row] + (heights[row] - height) / 2.0);
        places.labels[leg.link] = Some(Rect { x, y, width, height });
    }
    for (at, &Jog { leg, row, upper, lower, track }) in jogs.iter().enumerate() {
        let y = tops[row]
            + heights[row]
            + if upper == lower { 0.0 } else { MARGIN + real(track) * TRACK_GAP };
        let points = &mut places.legs[region.legs[leg]];
        let comes_back = legs[leg].turns && at > 0 && jogs[at - 1].leg == leg;
        let [first, second] = if comes_back { [lower, upper] } else { [upper, lower] };
        // A leg changes sides under its label.
        if let (Some(last), Some(label)) = (points.last(), places.labels[legs[leg].link])
            && (comes_back || last.x != first)
        {
            let y = label.y + label.height / 2.0;
            points.extend([Point { x: last.x, y }, Point { x: first, y }]);
        }
        points.extend([Point { x: first, y }, Point { x: second, y }]);
    }
}

/// Numbers the rows that are in use from 0, and counts them.
fn number_rows(grid: &mut Grid) -> usize {
    let boxes = grid.boxes.iter_mut().map(|(_, spot)| spot);
    let spots: Vec<_> = boxes.chain(grid.ways.iter_mut().flatten()).collect();
    let rows: BTreeSet<_> = spots.iter().map(|spot| spot.row).collect();
    let numbers: BTreeMap<_, _> = rows.into_iter().zip(0..).collect();
    for spot in spots {
        spot.row = numbers[&spot.row];
    }
    numbers.len()
}

fn labels<'a>(legs: &'a [&Leg], grid: &'a Grid) -> impl Iterator<Item = (&'a Leg, Spot)> {
    let label =
        |(&leg, way): (&&'a Leg, &Vec<Spot>)| Some((leg, *way.iter().find(|it| it.is_label)?));
    legs.iter().zip(&grid.ways).filter_map(label)
}

/// In the order of the legs and, within one, from its upper end to its lower.
fn jogs(plan: &Plan, legs: &[&Leg], grid: &Grid, ends: &[[Option<f64>; 2]]) -> Vec<Jog> {
    let mut jogs = Vec::new();
    for (at, ((leg, way), &[upper, lower])) in legs.iter().zip(&grid.ways).zip(ends).enumerate() {
        let reach = (label_size(plan, leg).0 / 2.0 - 4.0).floor();
        let end = |x, row| Spot { row, x, is_label: false };
        // A leg that has to bend anyway meets its label `off` the middle.
        let mut add = |above: &Spot, below: &Spot, off: f64| {
            let meet = |spot: &Spot, other: f64| match spot.is_label {
                true if (other - spot.x).abs() <= reach => other,
                true => spot.x + off,
                false => spot.x,
            };
            let (upper, lower) = (meet(above, below.x), meet(below, above.x));
            jogs.push(Jog { leg: at, row: above.row, upper, lower, track: 0 });
        };
        let (first, last) = (way[0], way[way.len() - 1]);
        if let (true, Some(out), Some(back)) = (leg.turns, upper, lower) {
            let is_straight = |x: f64| (x - first.x).abs() <= reach;
            for (x, other) in [(out, back), (back, out)] {
                let side = if x < other { -1.0 } else { 1.0 };
                let off = side * if is_straight(other) { reach } else { 5.0 };
                add(&end(x, first.row - 1), &first, off);
            }
            continue;
        }
        let (start, finish) =
            (upper.map(|x| end(x, first.row - 1)), lower.map(|x| end(x, last.row + 1)));
        let spots: Vec<_> = start.into_iter().chain(way.iter().copied()).chain(finish).collect();
        spots.windows(2).for_each(|pair| add(&pair[0], &pair[1], 0.0));
    }
    jogs
}

/// Gives the jogs in one gap different tracks where they overlap, and counts the tracks.
fn assign_tracks(mut gap: Vec<&mut Jog>) -> usize {
    // In this order, those that run alike do not cross.
    let lead = |jog: &Jog| jog.upper * (jog.upper - jog.lower).signum();
    let is_rightward = |jog: &Jog| jog.upper < jog.lower;
    gap.sort_by(|a, b| is_rightward(a).cmp(&is_rightward(b)).then(lead(a).total_cmp(&lead(b))));
    let (mut tracks, mut is_seen) = (Vec::<Vec<(f64, f64)>>::new(), vec![false; gap.len()]);
    let mut waiting: Vec<_> = (0..gap.len()).rev().map(|at| (at, false)).collect();
    while let Some((at, is_ready)) = waiting.pop() {
        let Jog { upper, lower, .. } = *gap[at];
        if is_ready {
            let (left, right) = (upper.min(lower), upper.max(lower) + TRACK_GAP);
            let overlaps =
                |track: &Vec<(f64, f64)>| track.iter().any(|it| it.0 < right && left < it.1);
            gap[at].track = tracks.iter().rposition(overlaps).map_or(0, |track| track + 1);
            tracks.resize_with(tracks.len().max(gap[at].track + 1), Vec::new);
            tracks[gap[at].track].push((left, right));
        } else if !mem::replace(&mut is_seen[at], true) {
            // One that comes down where this goes on has to be out of the way first.
            let in_the_way = (0..gap.len()).filter(|&other| (gap[other].upper - lower).abs() < 5.0);
            waiting.extend(iter::once((at, true)).chain(in_the_way.map(|other| (other, false))));
        }
    }
    tracks.len()
}
