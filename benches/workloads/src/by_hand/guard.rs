//! `guard`, with the guard as a condition where the move is made.

use crate::contexts::Counters;

#[derive(Clone, Copy, Default)]
pub enum Machine {
    #[default]
    Home,
    Guarded,
    Detour,
}

#[inline(never)]
pub fn step(m: &mut Machine, c: &mut Counters) {
    use Machine::*;
    macro_rules! go {
        ($from:ident => $to:ident) => {{
            c.leave($from as usize);
            c.enter($to as usize);
            *m = $to;
        }};
    }
    match *m {
        Home if c.input & 1 == 1 => go!(Home => Detour),
        Home => go!(Home => Guarded),
        Guarded => go!(Guarded => Home),
        Detour => go!(Detour => Home),
    }
}
