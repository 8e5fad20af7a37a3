//! The scale workload: a tree of states numbered from 1, with ten sub-states to a region.
//!
//! When the input is an active state's number, it adds that to `sum` and moves to a far state.

use std::ops::RangeInclusive;

pub const STEPS: u32 = 1_000_000;

/// The workload, by its number of states. The root is 0.
#[derive(Clone, Copy)]
pub struct Scale(pub u32);

impl Scale {
    fn states(self) -> RangeInclusive<u32> {
        1..=self.0
    }

    fn children(self, state: u32) -> RangeInclusive<u32> {
        10 * state + 1..=self.0.min(10 * state + 10)
    }

    fn target(self, state: u32) -> u32 {
        (37 * state + 11) % self.0 + 1
    }

    fn initial_leaf(self, state: u32) -> u32 {
        self.children(state).next().map_or(state, |first| self.initial_leaf(first))
    }

    /// The final `sum`, worked out with no state machine.
    pub fn sum(self) -> u32 {
        let (mut leaf, mut sum, mut random) = (self.initial_leaf(0), 0_u32, 0x9E37_79B9_u32);
        for _ in 0..STEPS {
            random ^= random << 13;
            random ^= random >> 17;
            random ^= random << 5;
            let input = random % self.0 + 1;
            if std::iter::successors(Some(leaf), |&at| parent(at)).any(|active| active == input) {
                sum = sum.wrapping_add(input);
                leaf = self.initial_leaf(self.target(input));
            }
        }
        sum
    }

    pub fn with_hfsm(self) -> String {
        let states = self.each_state(|state| {
            let target = self.target(state);
            format!(
                "#[derive(Default)]
struct S{state};
impl State<Fsm> for S{state} {{
    fn transition(&mut self, control: &mut Control<Fsm>, context: &mut Context) {{
        if context.hit({state}) {{ control.change_to::<S{target}>(); }}
    }}
}}
"
            )
        });
        let tree = self.sub_states(0);
        let driver = self.driver("Fsm::default(); machine.enter(&mut context)", "update(context)");
        format!(
            "use hfsm::prelude::*;
#[hfsm::machine(context = Context)]
type Fsm = CompositeRoot<{tree}>;
{states}{driver}"
        )
    }

    pub fn with_statig(self) -> String {
        let states = self.each_state(|state| {
            let kind = if self.children(state).is_empty() { "state" } else { "superstate" };
            let above = parent(state).map(|above| format!("(superstate = \"s{above}\")"));
            let (above, target) =
                (above.unwrap_or_default(), self.initial_leaf(self.target(state)));
            format!(
                "    #[{kind}{above}]
    fn s{state}(context: &mut Context) -> Outcome<State> {{
        if context.hit({state}) {{ Transition(State::s{target}()) }} else {{ Super }}
    }}
"
            )
        });
        let initial = self.initial_leaf(0);
        let driver = self.driver(
            "Chart.uninitialized_state_machine().init_with_context(&mut context)",
            "handle_with_context(&(), context)",
        );
        format!(
            "use statig::prelude::*;
struct Chart;
type Fsm = statig::blocking::InitializedStateMachine<Chart>;
#[state_machine(initial = \"State::s{initial}()\")]
impl Chart {{
{states}}}
{driver}"
        )
    }

    fn each_state(self, source: impl Fn(u32) -> String) -> String {
        self.states().map(source).collect()
    }

    fn sub_states(self, state: u32) -> String {
        let spell = |child| {
            if self.children(child).is_empty() {
                format!("S{child}")
            } else {
                format!("Composite<S{child}, {}>", self.sub_states(child))
            }
        };
        self.children(state).map(spell).collect::<Vec<_>>().join(", ")
    }

    fn driver(self, start: &str, call: &str) -> String {
        let states = self.0;
        format!(
            "pub struct Context {{ input: u32, sum: u32 }}
impl Context {{
    #[inline(always)]
    fn hit(&mut self, state: u32) -> bool {{
        if self.input == state {{ self.sum = self.sum.wrapping_add(state); }}
        self.input == state
    }}
}}
#[inline(never)]
fn step(machine: &mut Fsm, context: &mut Context) {{
    machine.{call};
}}
fn main() {{
    let mut context = Context {{ input: 0, sum: 0 }};
    let mut machine = {start};
    let step: fn(&mut Fsm, &mut Context) = std::hint::black_box(step);
    let mut random = 0x9E37_79B9_u32;
    for _ in 0..{STEPS} {{
        random ^= random << 13;
        random ^= random >> 17;
        random ^= random << 5;
        context.input = random % {states} + 1;
        step(&mut machine, &mut context);
    }}
    println!(\"{{}}\", context.sum);
}}
"
        )
    }
}

/// `None` for a sub-state of the root.
fn parent(state: u32) -> Option<u32> {
    Some((state - 1) / 10).filter(|&parent| parent != 0)
}

#[cfg(test)]
mod tests {
    use super::Scale;

    #[test]
    fn the_sums_are_the_known_ones() {
        assert_eq!([Scale(100).sum(), Scale(1000).sum()], [653_956, 560_964]);
    }
}
