//! `deep`, with one enum for the leaves of each branch.

use super::hooks;
use crate::contexts::Counters;

#[derive(Clone, Copy, Default)]
pub enum A {
    #[default]
    D16,
    D17,
    D18,
    D19,
    D20,
    D21,
    D22,
    D23,
}
#[derive(Clone, Copy, Default)]
pub enum X {
    #[default]
    D24,
    D25,
    D26,
    D27,
}
#[derive(Clone, Copy, Default)]
pub enum Y {
    #[default]
    D28,
    D29,
    D30,
    D31,
}

/// The leaves of the inactive side are its history.
#[derive(Clone, Copy, Default)]
pub struct Machine {
    in_b: bool,
    a: A,
    x: X,
    y: Y,
}

#[inline(never)]
#[allow(clippy::if_not_else, clippy::match_same_arms, reason = "in the order of the workload")]
pub fn step(m: &mut Machine, c: &mut Counters) {
    use {A::*, X::*, Y::*};
    if !m.in_b {
        c.work(2);
        match m.a {
            D16 => hooks!(c.leave: 16 8 4),
            D17 => hooks!(c.leave: 17 8 4),
            D18 => hooks!(c.leave: 18 9 4),
            D19 => hooks!(c.leave: 19 9 4),
            D20 => hooks!(c.leave: 20 10 5),
            D21 => hooks!(c.leave: 21 10 5),
            D22 => hooks!(c.leave: 22 11 5),
            D23 => hooks!(c.leave: 23 11 5),
        }
        c.leave(2);
        (m.x, m.y) = match c.input {
            0 => (D24, D28),
            1 => (D25, D28),
            2 => (D26, D28),
            3 => (D27, D28),
            4 => (D24, D28),
            5 => (D24, D29),
            6 => (D24, D30),
            7 => (D24, D31),
            _ => (m.x, m.y),
        };
        hooks!(c.enter: 3 6);
        match m.x {
            D24 => hooks!(c.enter: 12 24),
            D25 => hooks!(c.enter: 12 25),
            D26 => hooks!(c.enter: 13 26),
            D27 => hooks!(c.enter: 13 27),
        }
        c.enter(7);
        match m.y {
            D28 => hooks!(c.enter: 14 28),
            D29 => hooks!(c.enter: 14 29),
            D30 => hooks!(c.enter: 15 30),
            D31 => hooks!(c.enter: 15 31),
        }
        m.in_b = true;
    } else {
        c.work(3);
        match m.x {
            D24 => hooks!(c.leave: 24 12),
            D25 => hooks!(c.leave: 25 12),
            D26 => hooks!(c.leave: 26 13),
            D27 => hooks!(c.leave: 27 13),
        }
        c.leave(6);
        match m.y {
            D28 => hooks!(c.leave: 28 14),
            D29 => hooks!(c.leave: 29 14),
            D30 => hooks!(c.leave: 30 15),
            D31 => hooks!(c.leave: 31 15),
        }
        hooks!(c.leave: 7 3);
        m.a = match c.input {
            0 => D16,
            1 => D17,
            2 => D18,
            3 => D19,
            4 => D20,
            5 => D21,
            6 => D22,
            7 => D23,
            _ => m.a,
        };
        c.enter(2);
        match m.a {
            D16 => hooks!(c.enter: 4 8 16),
            D17 => hooks!(c.enter: 4 8 17),
            D18 => hooks!(c.enter: 4 9 18),
            D19 => hooks!(c.enter: 4 9 19),
            D20 => hooks!(c.enter: 5 10 20),
            D21 => hooks!(c.enter: 5 10 21),
            D22 => hooks!(c.enter: 5 11 22),
            D23 => hooks!(c.enter: 5 11 23),
        }
        m.in_b = false;
    }
}
