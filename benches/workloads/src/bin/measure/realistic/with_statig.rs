//! Writes a device with statig. It has no orthogonal regions or history, which a character needs.

use super::model::{Id, Machine, Move};
use super::program::{Version, act, each, event, refuses};

/// The lane's head is left out: it does nothing, and as a superstate it would cost a call.
pub fn write(machine: &Machine) -> Version {
    let states =
        each(machine.ids().filter(|id| !machine.lanes.contains(id)), |id| state(machine, id));
    let (initial, event) = (machine.initial_leaf(machine.lanes[0]), event());
    let machine = format!(
        "use statig::prelude::*;
pub struct Chart;
pub type Fsm = statig::blocking::InitializedStateMachine<Chart>;
#[state_machine(initial = \"State::s{initial}()\")]
impl Chart {{
{states}}}
pub fn start(context: &mut Context) -> Fsm {{
    Chart.uninitialized_state_machine().init_with_context(context)
}}
pub fn step(machine: &mut Fsm, context: &mut Context) {{
    machine.handle_with_context(&({event}), context);
}}
"
    );
    Version { machine, owner: String::new() }
}

fn state(machine: &Machine, id: Id) -> String {
    let state = &machine.states[id];
    let above = state.parent.filter(|parent| !machine.lanes.contains(parent));
    let mut options = Vec::from_iter(above.map(|above| format!("superstate = \"s{above}\"")));
    let actions = [("entry", state.enter), ("exit", state.leave)];
    let actions = each(actions.iter().filter(|(_, effect)| effect.is_some()), |&(when, effect)| {
        options.push(format!("{when}_action = \"{when}_{id}\""));
        format!("    #[action]\n    fn {when}_{id}(context: &mut Context) {{ {}}}\n", act(effect))
    });
    let (kind, options) =
        (if machine.is_leaf(id) { "state" } else { "superstate" }, options.join(", "));
    let arms = each(&state.moves, |to| {
        format!("{} => {{ {}{} }} ", to.key, act(to.effect), outcome(machine, id, to))
    });
    format!(
        "{actions}    #[{kind}({options})]
    fn s{id}(context: &mut Context, event: &u32) -> Outcome<State> {{
        match *event {{ {arms}_ => Super }}
    }}
"
    )
}

/// A state cannot refuse to be entered, so each move tests the guards on its way.
fn outcome(machine: &Machine, source: Id, to: &Move) -> String {
    let transition = format!("Transition(State::s{}())", machine.initial_leaf(to.target));
    match refuses(machine.guards(source, to)) {
        Some(refused) => format!("if {refused} {{ Handled }} else {{ {transition} }}"),
        None => transition,
    }
}
