//! Hand-written `enum` + `match` baseline for the workloads in `workloads.md`. std only.
//!
//! Use it as a module (`#[path = "handwritten.rs"] mod hw;`), or check it on its own with
//! `rustc --edition 2021 -O --test handwritten.rs && ./handwritten`.
//!
//! Every state's hooks are spelled out behind a `match`. Nothing indexes counters by a run-time
//! state number, because real states have different code and could not do that either.
#![allow(dead_code)]

// ---------------------------------------------------------------- inputs, contexts, checksum

pub const SEED: u32 = 0x9E37_79B9;
pub const STEPS: usize = 1 << 20;

pub struct XorShift32(pub u32);

impl XorShift32 {
    pub fn draw(&mut self) -> u32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0
    }
}

fn generate(mut f: impl FnMut(usize, u32) -> u32) -> Vec<u32> {
    let mut rng = XorShift32(SEED);
    (0..STEPS).map(|i| f(i, rng.draw())).collect()
}

pub const CHECKSUM_START: u64 = 0xcbf2_9ce4_8422_2325;

pub fn mix(h: u64, words: &[u32]) -> u64 {
    words.iter().fold(h, |h, &w| (h ^ u64::from(w)).wrapping_mul(0x100_0000_01b3))
}

#[inline(always)]
fn add(counter: &mut u32, n: u32) {
    *counter = counter.wrapping_add(n);
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Row {
    pub enters: u32,
    pub leaves: u32,
    pub work: u32,
}

/// The context of `tick`, `cd` and `deep`.
#[derive(Clone, Default)]
#[repr(C)]
pub struct Counters {
    pub input: u32,
    pub rows: [Row; 32],
}

impl Counters {
    #[inline(always)]
    pub fn enter(&mut self, id: usize) {
        add(&mut self.rows[id].enters, 1);
    }
    #[inline(always)]
    pub fn leave(&mut self, id: usize) {
        add(&mut self.rows[id].leaves, 1);
    }
    #[inline(always)]
    pub fn work(&mut self, id: usize) {
        add(&mut self.rows[id].work, 1);
    }
    pub fn checksum(&self) -> u64 {
        self.rows.iter().fold(CHECKSUM_START, |h, r| mix(h, &[r.enters, r.leaves, r.work]))
    }
    /// The checksum of `tick_armed`: `work` counts as zero.
    pub fn checksum_without_work(&self) -> u64 {
        self.rows.iter().fold(CHECKSUM_START, |h, r| mix(h, &[r.enters, r.leaves, 0]))
    }
}

/// Runs the `enter` or `leave` hooks of the listed states, in order.
macro_rules! hooks {
    ($c:ident.$hook:ident: $($id:literal)*) => {{ $($c.$hook($id);)* }};
}

// ---------------------------------------------------------------- tick

pub mod tick {
    use super::*;

    pub const TRIGGER: u32 = 0x1_0000;

    pub fn inputs() -> Vec<u32> {
        generate(|_, r| r & 0xFFFF)
    }

    /// Not timed: shows that the transitions which `inputs` never takes do exist.
    pub fn armed_inputs() -> Vec<u32> {
        generate(|_, r| TRIGGER + r % 10)
    }

    /// The active leaf.
    #[derive(Clone, Copy, Default)]
    pub enum Machine {
        #[default]
        T8,
        T9,
        T7,
        T5,
        T3,
        T1,
    }

    #[inline(always)]
    fn update(c: &mut Counters, id: usize) -> bool {
        c.work(id);
        c.input == TRIGGER + id as u32
    }

    #[inline(never)]
    pub fn step(m: &mut Machine, c: &mut Counters) {
        use Machine::*;
        // `|`, not `||`: every active state is updated.
        let requested = match *m {
            T8 => update(c, 0) | update(c, 2) | update(c, 4) | update(c, 6) | update(c, 8),
            T9 => update(c, 0) | update(c, 2) | update(c, 4) | update(c, 6) | update(c, 9),
            T7 => update(c, 0) | update(c, 2) | update(c, 4) | update(c, 7),
            T5 => update(c, 0) | update(c, 2) | update(c, 5),
            T3 => update(c, 0) | update(c, 3),
            T1 => update(c, 1),
        };
        if requested {
            change(m, c);
        }
    }

    #[cold]
    fn change(m: &mut Machine, c: &mut Counters) {
        use Machine::*;
        let source = (c.input - TRIGGER) as usize;
        let chain: &[usize] = match *m {
            T8 => &[8, 6, 4, 2, 0],
            T9 => &[9, 6, 4, 2, 0],
            T7 => &[7, 4, 2, 0],
            T5 => &[5, 2, 0],
            T3 => &[3, 0],
            T1 => &[1],
        };
        for &id in chain {
            c.leave(id);
            if id == source {
                break;
            }
        }
        *m = match source ^ 1 {
            0 => {
                hooks!(c.enter: 0 2 4 6 8);
                T8
            }
            2 => {
                hooks!(c.enter: 2 4 6 8);
                T8
            }
            4 => {
                hooks!(c.enter: 4 6 8);
                T8
            }
            6 => {
                hooks!(c.enter: 6 8);
                T8
            }
            8 => {
                hooks!(c.enter: 8);
                T8
            }
            1 => {
                hooks!(c.enter: 1);
                T1
            }
            3 => {
                hooks!(c.enter: 3);
                T3
            }
            5 => {
                hooks!(c.enter: 5);
                T5
            }
            7 => {
                hooks!(c.enter: 7);
                T7
            }
            _ => {
                hooks!(c.enter: 9);
                T9
            }
        };
    }
}

// ---------------------------------------------------------------- player

pub mod player {
    use super::*;

    pub const FIRE: u32 = 1;
    pub const RELOAD: u32 = 2;
    pub const SPRINT: u32 = 4;
    pub const PERK: u32 = 8;
    pub const CAPACITY: u32 = 8;
    pub const FIRE_TICKS: u32 = 6;
    pub const RELOAD_TICKS: u32 = 20;

    pub fn inputs() -> Vec<u32> {
        let mut rng = XorShift32(SEED);
        let mut out = Vec::with_capacity(STEPS + 35);
        while out.len() < STEPS {
            let r = rng.draw();
            let keys = FIRE * (r & 1)
                | RELOAD * u32::from((r >> 1) & 7 == 0)
                | SPRINT * u32::from((r >> 4) & 3 == 0)
                | PERK * ((r >> 6) & 1);
            out.resize(out.len() + 4 + ((r >> 8) & 31) as usize, keys);
        }
        out.truncate(STEPS);
        out
    }

    /// Inputs for many instances: in frame `f`, instance `i` reads `[f * lanes + i % lanes]`,
    /// where `lanes = STEPS / frames`.
    pub fn crowd_inputs(frames: usize) -> Vec<u32> {
        let (keys, lanes) = (inputs(), STEPS / frames);
        (0..STEPS).map(|k| keys[k % lanes * frames + k / lanes]).collect()
    }

    #[derive(Clone, Default)]
    #[repr(C)]
    pub struct Context {
        pub input: u32,
        pub ammo: u32,
        pub spare: u32,
        pub timer: u32,
        pub distance: u32,
        pub shots: u32,
        pub enters: u32,
        pub leaves: u32,
    }

    impl Context {
        pub fn new(instance: usize) -> Self {
            Self { ammo: CAPACITY - (instance % 9) as u32, spare: 1_000_000, ..Self::default() }
        }
        pub fn mix_into(&self, h: u64) -> u64 {
            let Self { ammo, spare, timer, distance, shots, enters, leaves, .. } = *self;
            mix(h, &[ammo, spare, timer, distance, shots, enters, leaves])
        }
        #[inline(always)]
        pub fn held(&self, key: u32) -> bool {
            self.input & key != 0
        }
        #[inline(always)]
        pub fn wants_fire(&self) -> bool {
            self.ammo > 0 && self.held(FIRE)
        }
        #[inline(always)]
        pub fn wants_reload(&self) -> bool {
            self.ammo < CAPACITY && self.spare > 0 && (self.held(RELOAD) || self.ammo == 0)
        }
        #[inline(always)]
        pub fn firing_done(&self) -> bool {
            !self.held(FIRE) || self.timer >= FIRE_TICKS
        }
        #[inline(always)]
        pub fn reloading_done(&self) -> bool {
            self.timer >= RELOAD_TICKS
        }
        /// The `enter` hook of a state; `id` is always a constant.
        #[inline(always)]
        pub fn enter(&mut self, id: u32) {
            add(&mut self.enters, id);
            if id == 3 {
                self.ammo -= 1;
                add(&mut self.shots, 1);
            }
            if matches!(id, 3 | 4 | 7) {
                self.timer = 0;
            }
        }
        /// The `leave` hook of a state; `id` is always a constant.
        #[inline(always)]
        pub fn leave(&mut self, id: u32) {
            add(&mut self.leaves, id);
            if matches!(id, 4 | 7) {
                let n = self.spare.min(CAPACITY - self.ammo);
                self.spare -= n;
                self.ammo += n;
            }
        }
    }

    #[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
    pub enum Machine {
        #[default]
        WalkIdle,
        WalkFiring,
        WalkReloading,
        SprintIdle,
        SprintReloading,
    }

    /// Parent first, then child: conditional branches rather than one five-way jump table.
    #[inline(never)]
    pub fn step(m: &mut Machine, c: &mut Context) {
        use Machine::*;
        macro_rules! go {
            ($($out:literal)* => $($into:literal)*, $to:ident) => {{
                hooks!(c.leave: $($out)*);
                hooks!(c.enter: $($into)*);
                *m = $to;
            }};
        }
        if *m < SprintIdle {
            c.distance += 1;
            match *m {
                WalkIdle => {
                    if c.held(SPRINT) {
                        go!(2 1 => 5 6, SprintIdle)
                    } else if c.wants_fire() {
                        go!(2 => 3, WalkFiring)
                    } else if c.wants_reload() {
                        go!(2 => 4, WalkReloading)
                    }
                }
                WalkFiring => {
                    c.timer += 1;
                    if c.held(SPRINT) {
                        go!(3 1 => 5 6, SprintIdle)
                    } else if c.firing_done() {
                        go!(3 => 2, WalkIdle)
                    }
                }
                _ => {
                    c.timer += 1;
                    if c.held(SPRINT) {
                        go!(4 1 => 5 6, SprintIdle)
                    } else if c.reloading_done() {
                        go!(4 => 2, WalkIdle)
                    }
                }
            }
        } else {
            c.distance += 3;
            match *m {
                SprintIdle => {
                    if !c.held(SPRINT) {
                        go!(6 5 => 1 2, WalkIdle)
                    } else if c.held(PERK) && c.wants_reload() {
                        go!(6 => 7, SprintReloading)
                    }
                }
                _ => {
                    c.timer += 1;
                    if !c.held(SPRINT) {
                        go!(7 5 => 1 2, WalkIdle)
                    } else if c.reloading_done() {
                        go!(7 => 6, SprintIdle)
                    }
                }
            }
        }
    }
}

// ---------------------------------------------------------------- cd

pub mod cd {
    use super::*;

    pub const OPEN_CLOSE: u32 = 0;
    pub const CD_DETECTED: u32 = 1;
    pub const PLAY: u32 = 2;
    pub const PAUSE: u32 = 3;
    pub const END_PAUSE: u32 = 4;
    pub const STOP: u32 = 5;

    /// A random walk over the events that are valid in each state.
    pub fn inputs() -> Vec<u32> {
        const CHOICES: [&[(u32, usize)]; 5] = [
            &[(OPEN_CLOSE, 1), (CD_DETECTED, 2)],
            &[(OPEN_CLOSE, 0)],
            &[(OPEN_CLOSE, 1), (PLAY, 3)],
            &[(OPEN_CLOSE, 1), (PAUSE, 4), (STOP, 2)],
            &[(OPEN_CLOSE, 1), (END_PAUSE, 3), (STOP, 2)],
        ];
        let mut state = 0;
        generate(|_, r| {
            let (event, next) = CHOICES[state][r as usize % CHOICES[state].len()];
            state = next;
            event
        })
    }

    /// The classic fixed sequence, less its one self-transition.
    pub fn cycle_inputs() -> Vec<u32> {
        generate(|i, _| [0, 0, 1, 2, 3, 4, 3, 5, 0, 0][i % 10])
    }

    #[derive(Clone, Copy, Default)]
    pub enum Machine {
        #[default]
        Empty,
        Open,
        Stopped,
        Playing,
        Paused,
    }

    #[inline(never)]
    pub fn step(m: &mut Machine, c: &mut Counters) {
        use Machine::*;
        macro_rules! go {
            ($from:ident, $action:literal, $to:ident) => {{
                c.leave($from as usize);
                c.work($action);
                c.enter($to as usize);
                *m = $to;
            }};
        }
        match (*m, c.input) {
            (Empty, OPEN_CLOSE) => go!(Empty, 0, Open),
            (Empty, CD_DETECTED) => go!(Empty, 1, Stopped),
            (Open, OPEN_CLOSE) => go!(Open, 2, Empty),
            (Stopped, OPEN_CLOSE) => go!(Stopped, 0, Open),
            (Stopped, PLAY) => go!(Stopped, 3, Playing),
            (Playing, OPEN_CLOSE) => go!(Playing, 4, Open),
            (Playing, PAUSE) => go!(Playing, 5, Paused),
            (Playing, STOP) => go!(Playing, 6, Stopped),
            (Paused, OPEN_CLOSE) => go!(Paused, 4, Open),
            (Paused, END_PAUSE) => go!(Paused, 7, Playing),
            (Paused, STOP) => go!(Paused, 6, Stopped),
            _ => {}
        }
    }
}

// ---------------------------------------------------------------- deep

pub mod deep {
    use super::*;

    pub const RESUME: u32 = 8;

    pub fn inputs() -> Vec<u32> {
        generate(|_, r| if r & 8 != 0 { RESUME } else { r & 7 })
    }

    /// Always resume B, always restart A.
    pub fn fixed_inputs() -> Vec<u32> {
        generate(|i, _| if i % 2 == 0 { RESUME } else { 0 })
    }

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
}
