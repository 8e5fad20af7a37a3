//! The smallest useful program: a traffic light that can be switched off.

use hfsm::prelude::*;

// In a `Composite` the head comes first: `On` is the parent of the three colours.
// A `CompositeRoot` has no head. The first sub-state of each region is its initial one.
#[hfsm::machine(context = Crossing)]
type Light = CompositeRoot<Composite<On, Red, Green, Yellow>, Off>;

struct Crossing {
    powered: bool,
}

#[derive(Default)]
struct On;
#[derive(Default)]
struct Red;
#[derive(Default)]
struct Green;
#[derive(Default)]
struct Yellow;
#[derive(Default)]
struct Off;

// Written once, this holds in every colour.
impl State<Light> for On {
    fn transition(&mut self, control: &mut Control<Light>, crossing: &mut Crossing) {
        if !crossing.powered {
            control.change_to::<Off>();
        }
    }
}

impl State<Light> for Red {
    fn transition(&mut self, control: &mut Control<Light>, _: &mut Crossing) {
        control.change_to::<Green>();
    }
}

impl State<Light> for Green {
    fn transition(&mut self, control: &mut Control<Light>, _: &mut Crossing) {
        control.change_to::<Yellow>();
    }
}

impl State<Light> for Yellow {
    fn transition(&mut self, control: &mut Control<Light>, _: &mut Crossing) {
        control.change_to::<Red>();
    }
}

impl State<Light> for Off {}

fn main() {
    let mut light = Light::default();
    light.update(&mut Crossing { powered: true });
    assert!(light.is_active::<Green>());
    println!("{light}\n");

    light.update(&mut Crossing { powered: false });
    assert!(light.is_active::<Off>());
    println!("{light}");
}
