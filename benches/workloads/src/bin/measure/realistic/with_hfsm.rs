//! Writes a machine with hfsm, as a user would: no callback has an attribute.

use super::model::{Id, Kind, Machine, Move};
use super::program::{Version, act, each, event, refuses, senses};

/// The compiler makes a codegen unit of each module, and inlines less between units.
const STATES_IN_A_MODULE: usize = 10;

/// With `is_split`, the states are in several modules and the owner knows only `Runs`. With `has_rows`, a
/// device's moves are in a table.
pub fn write(machine: &Machine, is_split: bool, has_rows: bool) -> Version {
    let (options, tree) = match machine.kind {
        Kind::Character => ("", format!("OrthogonalRoot<{}>", list(machine, &machine.lanes))),
        Kind::Device => (", event = u32", list(machine, &machine.lanes)),
    };
    let table = if has_rows { &format!(", transitions {{\n{}}}", rows(machine)) } else { "" };
    let mut states: Vec<_> = machine.ids().map(|id| state(machine, id, has_rows)).collect();
    if is_split {
        states = states.chunks(STATES_IN_A_MODULE).enumerate().map(module).collect();
    }
    let declaration = format!(
        "use hfsm::prelude::*;
#[hfsm::machine(context = Context{options}{table})]
pub type Fsm = {tree};
"
    );
    Version { machine: declaration + &states.concat(), owner: owner(machine.kind, is_split) }
}

fn owner(kind: Kind, is_split: bool) -> String {
    let (method, parameter, forwarded, argument) = match kind {
        Kind::Character => ("update", "", "", ""),
        Kind::Device => {
            ("react", "event: &M::Event<'_>, ", "event, ", &*format!("&({}), ", event()))
        }
    };
    let (generic, call) = if is_split {
        let generic = format!(
            "fn step_any<M: hfsm::Runs<C>, C>(machine: &mut M, {parameter}context: &mut C) {{
    machine.{method}({forwarded}context);
}}
"
        );
        (generic, format!("step_any(machine, {argument}context)"))
    } else {
        (String::new(), format!("machine.{method}({argument}context)"))
    };
    format!(
        "{generic}fn start(context: &mut Context) -> Fsm {{
    let mut machine = Fsm::default();
    machine.enter(context);
    machine
}}
fn step(machine: &mut Fsm, context: &mut Context) {{ {call}; }}
"
    )
}

fn module((index, states): (usize, &[String])) -> String {
    format!("pub use part{index}::*;\nmod part{index} {{\nuse super::*;\n{}}}\n", states.concat())
}

fn list(machine: &Machine, ids: &[Id]) -> String {
    let spell = |&id: &Id| match &machine.states[id].children[..] {
        [] => format!("S{id}"),
        children => format!("Composite<S{id}, {}>", list(machine, children)),
    };
    ids.iter().map(spell).collect::<Vec<_>>().join(", ")
}

/// A move's effect is made even if a guard cancels, so it is a condition and not an action.
fn rows(machine: &Machine) -> String {
    let row = |to: &Move| {
        let effect = to.effect.map(|argument| format!("if {{ cx.act({argument}); true }} "));
        format!("{} {}=> S{}, ", to.key, effect.unwrap_or_default(), to.target)
    };
    each(machine.ids(), |id| format!("    S{id} {{ {}}}\n", each(&machine.states[id].moves, row)))
}

fn state(machine: &Machine, id: Id, has_rows: bool) -> String {
    let state = &machine.states[id];
    let guard = refuses(state.guard).map(|refused| format!("if {refused} {{ guard.cancel(); }} "));
    let callbacks = [
        callback("substitute", "guard: &mut Guard<Fsm>", &guard.unwrap_or_default()),
        callback("enter", "_: &mut Scope<Fsm>", &act(state.enter)),
        callback("update", "_: &mut Scope<Fsm>", &act(state.update)),
        if has_rows { String::new() } else { moves(machine, id) },
        callback("leave", "_: &mut Scope<Fsm>", &act(state.leave)),
    ]
    .concat();
    format!("#[derive(Default)]\npub struct S{id};\nimpl State<Fsm> for S{id} {{\n{callbacks}}}\n")
}

fn moves(machine: &Machine, id: Id) -> String {
    let moves = &machine.states[id].moves;
    match machine.kind {
        _ if moves.is_empty() => String::new(),
        Kind::Character => {
            let test = |to| format!("if {} {} ", senses(machine, id, to), request(to));
            let tests: Vec<_> = moves.iter().map(test).collect();
            callback("transition", "control: &mut Control<Fsm>", &tests.join("else "))
        }
        Kind::Device => {
            let arms = each(moves, |to| format!("{} => {} ", to.key, request(to)));
            let body = format!("match *event {{ {arms}_ => {{}} }} ");
            callback("react", "event: &u32, control: &mut Control<Fsm>", &body)
        }
    }
}

fn request(to: &Move) -> String {
    let method = if to.resumes { "resume" } else { "change_to" };
    format!("{{ {}control.{method}::<S{}>(); }}", act(to.effect), to.target)
}

/// A callback with nothing to do is left to the trait's default.
fn callback(name: &str, parameters: &str, body: &str) -> String {
    if body.is_empty() {
        return String::new();
    }
    format!("    fn {name}(&mut self, {parameters}, context: &mut Context) {{ {body}}}\n")
}
