//! A first machine.

/// The context is whether the power is on. Each row is tried in every `update`.
#[hfsm::machine(context = bool, transitions {
    On { if !*cx => Off } // A head's row holds in all its sub-states.
    Red { => Green }
    Green { => Red }
})]
pub type Light = CompositeRoot<Composite<On, Red, Green>, Off>; // The head comes first.

#[hfsm::states(Light)]
mod states {
    use super::Light;
    pub struct On;
    pub struct Red;
    pub struct Green;
    pub struct Off;
}
use states::{Green, Off, On, Red};

fn main() {
    let mut light = Light::default();
    light.update(&mut true);
    assert!(light.is_active::<Green>());
    println!("{light}");
}
