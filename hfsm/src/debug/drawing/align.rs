//! Settles each `x` of a grid. The layers aim at the middle of a box, while a leg comes out of it where
//! its inner leg does, or else shares the side with others.

use std::collections::BTreeMap;
use std::prelude::rust_2024::*;

use super::geometry::{Bead, Places, real, spread};
use super::grid::{Grid, LANE_GAP, Spot, label_size};
use super::plan::{End, Leg, Plan, Shape, Side};

/// A leg moves this far aside to spare itself a bend. Two that both do still do not touch.
const SLACK: f64 = 4.0;

/// Places the boxes from left to right. Gives the `x` at which each leg meets its upper and its lower child.
pub fn align(
    plan: &Plan,
    legs: &[&Leg],
    grid: &mut Grid,
    places: &mut Places,
) -> Vec<[Option<f64>; 2]> {
    for &(child, spot) in &grid.boxes {
        places.nodes[child].x = (spot.x - places.nodes[child].width / 2.0).round();
    }
    let ports: Vec<_> = legs.iter().map(|leg| ends_of(leg).map(|end| port(places, end?))).collect();
    face_ports(plan, legs, grid, &ports, places);
    let mut ends = attach(plan, legs, grid, &ports, places);
    for (((leg, way), ends), ports) in legs.iter().zip(&mut grid.ways).zip(&mut ends).zip(&ports) {
        if !leg.turns {
            straighten(way, ends, ports[1].is_none());
        }
    }
    ends
}

/// The upper and the lower end, each with the side of its child that it meets.
fn ends_of(leg: &Leg) -> [Option<(End, Side)>; 2] {
    let lower_side = if leg.turns { Side::Bottom } else { Side::Top };
    [leg.upper.map(|end| (end, Side::Bottom)), leg.lower.map(|end| (end, lower_side))]
}

/// Where the inner leg of an end crosses the side of its child.
fn port(places: &Places, (end, side): (End, Side)) -> Option<f64> {
    let points = &places.legs[end.inner?];
    Some(
        places.nodes[end.child].x
            + if side == Side::Top { points.first() } else { points.last() }?.x,
    )
}

/// In each row with no boxes, moves the legs towards their ports. An initial dot with a row to itself follows.
fn face_ports(
    plan: &Plan,
    legs: &[&Leg],
    grid: &mut Grid,
    ports: &[[Option<f64>; 2]],
    places: &mut Places,
) {
    let mut rows = BTreeMap::<usize, (Vec<&mut Spot>, Vec<Bead>)>::new();
    for ((leg, way), &[upper, lower]) in legs.iter().zip(&mut grid.ways).zip(ports) {
        let home = leg.upper.filter(|_| leg.turns).map(|end| places.nodes[end.child].middle());
        let last = way.len() - 1;
        for (at, spot) in way.iter_mut().enumerate() {
            let port = upper.filter(|_| at == 0).or(lower.filter(|_| at == last));
            let width = LANE_GAP + if spot.is_label { label_size(plan, leg).0 } else { 0.0 };
            // A label can move some way before its leg has to bend, and a loop gives way to all.
            let weight = if leg.turns {
                0.2
            } else if spot.is_label {
                1.0
            } else {
                100.0
            };
            let (spots, beads) = rows.entry(spot.row).or_default();
            beads.push(Bead { x: port.or(home).unwrap_or(spot.x), width, weight });
            spot.x = spot.x.round();
            spots.push(spot);
        }
    }
    let is_first_row_shared =
        rows.contains_key(&0) || grid.boxes.iter().filter(|it| it.1.row == 0).count() > 1;
    for (_, spot) in &grid.boxes {
        rows.remove(&spot.row);
    }
    for (spots, mut beads) in rows.into_values() {
        spread(&mut beads);
        spots.into_iter().zip(beads).for_each(|(spot, bead)| spot.x = bead.x.round());
    }
    for (leg, way) in
        legs.iter().zip(&grid.ways).filter(|it| !is_first_row_shared && it.1[0].row == 1)
    {
        if let Some(dot) = leg.upper.filter(|end| plan.nodes[end.child].shape == Shape::Initial) {
            places.nodes[dot.child].x = way[0].x - places.nodes[dot.child].width / 2.0;
        }
    }
}

/// Spreads the ends that have no port along the sides of their boxes.
fn attach(
    plan: &Plan,
    legs: &[&Leg],
    grid: &Grid,
    ports: &[[Option<f64>; 2]],
    places: &Places,
) -> Vec<[Option<f64>; 2]> {
    let mut ends = ports.to_vec();
    let mut sides = BTreeMap::<(usize, bool), (Vec<f64>, Vec<(usize, usize, f64)>)>::new();
    for (at, (leg, way)) in legs.iter().zip(&grid.ways).enumerate() {
        for (half, end) in ends_of(leg).into_iter().enumerate() {
            let Some((end, side)) = end else { continue };
            let (fixed, free) = sides.entry((end.child, side == Side::Top)).or_default();
            match ports[at][half] {
                Some(port) => fixed.push(port),
                None => free.push((at, half, way[half * (way.len() - 1)].x)),
            }
        }
    }
    for ((child, _), (mut taken, mut free)) in sides {
        free.sort_by(|a, b| a.2.total_cmp(&b.2));
        let (rect, has_ports) = (places.nodes[child], !taken.is_empty());
        let room = if plan.nodes[child].shape == Shape::Initial {
            0.0
        } else {
            rect.width - 2.0 * LANE_GAP
        };
        let (left, right) = (rect.middle() - room / 2.0, rect.middle() + room / 2.0);
        let bead =
            |&(.., x): &(_, _, f64)| Bead { x: x.clamp(left, right), width: LANE_GAP, weight: 1.0 };
        let mut beads: Vec<_> = free.iter().map(bead).collect();
        spread(&mut beads);
        for (place, (&(at, half, _), bead)) in free.iter().zip(beads).enumerate() {
            let [before, after] =
                [place, free.len() - 1 - place].map(|count| real(count) * LANE_GAP);
            let wanted = bead.x.max(left + before).min(right - after).round();
            let tries = (0..if has_ports { 64 } else { 0 }).flat_map(|step| [step, -step]);
            let is_clear = |x: &f64| {
                (left..=right).contains(x) && taken.iter().all(|it| (it - x).abs() >= 10.0)
            };
            let x = tries.map(|step| wanted + f64::from(2 * step)).find(is_clear).unwrap_or(wanted);
            taken.push(x);
            ends[at][half] = Some(x);
        }
    }
    ends
}

/// Takes out the bends that are too small to look meant.
fn straighten(way: &mut [Spot], [upper, lower]: &mut [Option<f64>; 2], is_lower_free: bool) {
    let mut above = upper.or(*lower);
    for spot in way {
        if let Some(x) = above.filter(|x| (x - spot.x).abs() <= SLACK && !spot.is_label) {
            spot.x = x;
        }
        above = Some(spot.x);
    }
    if let Some((end, x)) = lower.as_mut().zip(above)
        && is_lower_free
        && (x - *end).abs() <= SLACK
    {
        *end = x;
    }
}
