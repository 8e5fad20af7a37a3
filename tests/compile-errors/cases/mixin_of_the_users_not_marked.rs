use hfsm::prelude::*;

struct Cooldown;
impl<M: Machine> Mixin<M, u32> for Cooldown {}

#[derive(Mixins)]
struct Casting(Cooldown);

fn main() {}
