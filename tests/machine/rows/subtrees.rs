//! Rows, scoped states and names that come with a sub-tree.

use crate::support::*;

#[derive(Default)]
pub struct Idle<const SIDE: u8>;
impl<M: Machine, C, const SIDE: u8> State<M, C> for Idle<SIDE> {}

pub struct Firing<const SIDE: u8>(pub u16);
impl<M: Machine, C, const SIDE: u8> State<M, C> for Firing<SIDE> {}

#[hfsm::subtree(
    scoped(crate::rows::subtrees::Firing<SIDE>),
    names(crate::rows::subtrees::Idle<SIDE> = "Idle{SIDE}", crate::rows::subtrees::Firing<SIDE> = "Firing{SIDE}"),
    transitions {
        crate::rows::subtrees::Idle<SIDE> {
            (side, rounds) if *side == SIDE => crate::rows::subtrees::Firing<SIDE>(*rounds) then cx.say(SIDE),
        }
        crate::rows::subtrees::Firing<SIDE> { after(state.0) => Done }
    },
)]
type Gun<const SIDE: u8, Done> =
    Composite<_, crate::rows::subtrees::Idle<SIDE>, crate::rows::subtrees::Firing<SIDE>>;

#[hfsm::machine(context = Script<Tank>, event = (u8, u16), names(Idle<1> = "Spare"), transitions {
    Idle<0> { (_, 0) => A }
})]
type Tank = CompositeRoot<Orthogonal<_, Gun!(0, Idle<0>), Gun!(1, A)>, A>;

#[test]
fn each_use_has_its_own_rows_and_names() {
    let (mut tank, mut script) = start!(Tank);
    assert_eq!(active(&tank), "Idle0 Spare");
    assert_eq!(send(&mut tank, &mut script, [(0, 5), (1, 9)]), "/0 /1");
    assert_eq!(active(&tank), "Firing0 Firing1");
    tank.update(script.at(5));
    assert_eq!(active(&tank), "Idle0 Firing1");
    assert_eq!(tick(&mut tank, &mut script, 9), "+A");
}

#[test]
fn the_machines_own_rows_come_first() {
    let (mut tank, mut script) = start!(Tank);
    assert_eq!(send(&mut tank, &mut script, [(0, 0)]), "+A");
}
