use hfsm::prelude::*;

type Fuse = Timeout<u32, Armed>;

#[derive(Mixins)]
struct Armed {
    fuse: Option<Fuse>,
    laps: std::cell::Cell<[Timed<u32>; 2]>,
}

fn main() {}
