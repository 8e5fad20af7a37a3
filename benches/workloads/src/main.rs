#![allow(warnings)]
mod by_hand;
mod typed;
use by_hand::*;
use std::hint::black_box;
macro_rules! run {
    ($m:ident, $i:expr) => {{
        let mut m = typed::$m::Machine::default();
        let mut c = Counters::default();
        m.enter(&mut c);
        c = Counters::default();
        let s: fn(&mut typed::$m::Machine, &mut Counters) = black_box(typed::$m::step);
        for i in $i {
            c.input = i;
            s(&mut m, &mut c);
        }
        println!("{} {:016x} {}", stringify!($m), c.checksum(), size_of_val(&m));
    }};
}
fn main() {
    run!(tick, tick::inputs());
    run!(cd, cd::inputs());
    run!(deep, deep::inputs());
    run!(ortho, tick::inputs());
    run!(guard, vec![1; STEPS]);
    run!(owner, tick::inputs());
    let mut m = typed::player::Machine::default();
    let mut c = player::Context::new(0);
    m.enter(&mut c);
    c = player::Context::new(0);
    let s: fn(&mut typed::player::Machine, &mut player::Context) = black_box(typed::player::step);
    for i in player::inputs() {
        c.input = i;
        s(&mut m, &mut c);
    }
    println!("player {:016x} {}", c.mix_into(CHECKSUM_START), size_of_val(&m));
}
