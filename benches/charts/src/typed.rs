//! `sentry.xml` as a typed machine.

use hfsm::prelude::*;

#[hfsm::machine(context = Senses)]
#[derive(Clone)]
pub type Sentry = CompositeRoot<
    Composite<
        Duty,
        Composite<
            Field,
            Orthogonal<
                Patrol,
                Composite<Legs, Stand, March, Run>,
                Composite<Eyes, Ahead, Aside, Behind>,
                Composite<Hands, Empty, Torch, Spear>,
            >,
            Composite<Fight, Aim, Strike, Parry>,
        >,
        Post,
    >,
    Composite<Leave, Walk, Eat, Drink, Wash, Sleep>,
>;

macro_rules! inputs {
    ($($name:ident)+) => {
        #[derive(Clone, Copy)]
        enum Input { $($name),+ }
        /// The events, then the properties, in the order of their bits.
        pub const INPUTS: &[&str] = &[$(stringify!($name)),+];
    };
}

inputs!(Bell Horn Order Rain Dawn Shot Restless Tired Armed Brave Cold Hungry Wary Bored Relieved Excused Calm);
const EVENTS: u32 = 0b11_1111;

/// The chart's events and properties, and its rule that the first and widest move wins.
#[derive(Clone, Default)]
pub struct Senses {
    pub bits: u32,
    /// A move has been made that no later one may replace.
    decided: bool,
}

impl Senses {
    fn decides(&mut self) {
        self.decided = true;
    }

    fn has<const N: usize>(&self, inputs: [Input; N]) -> bool {
        let mask = inputs.iter().fold(0, |mask, &input| mask | 1 << input as u32);
        self.bits & mask == mask
    }
}

/// Makes one step, and drops the events.
#[inline]
pub fn step(sentry: &mut Sentry, senses: &mut Senses) -> bool {
    senses.decided = false;
    let changed = sentry.update(senses).changed();
    senses.bits &= !EVENTS;
    changed
}

/// `Report` stands for `Duty`, entered through its pseudo-states.
macro_rules! go {
    ($control:ident, $senses:ident, Report) => {{
        if $senses.has([Input::Bell, Input::Tired, Input::Excused]) {
            $control.change_to::<Leave>();
        } else {
            $control.change_to::<Field>();
        }
    }};
    ($control:ident, $senses:ident, $target:ident) => {
        $control.change_to::<$target>()
    };
}

/// `decides` marks a move that hides or beats all later ones.
macro_rules! states {
    ($($state:ident { $([$($input:ident)*] => $target:ident $($decides:ident)?,)* })+) => {$(
        #[derive(Clone, Default)]
        pub struct $state;

        impl State<Sentry> for $state {
            #[inline]
            #[allow(unused_variables, clippy::needless_return, reason = "some have no transitions")]
            fn transition(&mut self, control: &mut Control<Sentry>, senses: &mut Senses) {
                $(if !senses.decided && senses.has([$(Input::$input),*]) {
                    go!(control, senses, $target);
                    $(senses.$decides();)?
                    return;
                })*
            }
        }
    )+};
}

states! {
    Duty { [Relieved] => Walk decides, }
    Field { [Horn] => Eat decides, [Order] => Post decides, }
    Patrol { [Shot Armed] => Aim decides, [Shot Brave] => Fight decides, }
    Legs {}
    Stand { [Restless] => March, [Brave] => Run, }
    March { [Bell Cold] => Run, [Horn Tired] => Stand, }
    Run { [Rain Relieved] => Stand, [Order Brave] => Wash decides, }
    Eyes { [Rain] => Post, }
    Ahead { [Dawn Restless] => Behind, [Order Restless] => Aside, }
    Aside { [Bell Restless] => Ahead, [Horn Wary] => Behind, }
    Behind { [Excused] => Ahead, [Hungry] => Aside, }
    Hands { [Bell] => Walk decides, }
    Empty { [Calm] => Torch, [Horn Brave] => Spear, }
    Torch { [Brave] => Spear, [Restless] => Empty, }
    Spear { [Order Armed] => Torch, [Tired] => Empty, }
    Fight { [Armed] => Aim, [Calm] => Patrol, [Wary] => Parry, [Hungry] => Strike, }
    Aim {}
    Strike {}
    Parry {}
    Post { [Dawn] => Report, }
    Leave { [Order] => Sleep decides, }
    Walk { [Brave] => Wash, [Restless] => Report, }
    Eat { [Bored] => Walk, [Brave] => Drink, }
    Drink { [Calm] => Eat, [Bored] => Wash, }
    Wash { [Calm] => Walk, }
    Sleep { [Dawn] => Leave, }
}
