use hfsm::prelude::*;

#[derive(Mixins)]
struct Waiting(Timeout<u32, Done>);

struct Done;

fn main() {}
