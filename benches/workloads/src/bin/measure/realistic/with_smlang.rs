//! Writes a device with smlang. That has no hierarchy, so each leaf has a row for every move that it or a
//! head makes, with an action that makes all the calls on the way.

use super::model::{Id, Machine, Move};
use super::program::{Version, act, each, event, refuses};

pub fn write(machine: &Machine) -> Version {
    let initial = machine.initial_leaf(machine.lanes[0]);
    let (mut rows, mut hooks, mut keys) = (String::new(), String::new(), Vec::new());
    for leaf in machine.ids().filter(|&id| machine.is_leaf(id)) {
        for (at, (source, to)) in moves(machine, leaf).into_iter().enumerate() {
            let (name, star) =
                (format!("{leaf}_{}", to.key), if leaf == initial && at == 0 { "*" } else { "" });
            let (guard, target) =
                (guard(machine, source, to, &name), machine.initial_leaf(to.target));
            let test = if guard.is_empty() { "" } else { &format!("[may_{name}] ") };
            rows += &[
                "        ",
                &format!("{star}S{leaf} + E{} {test}/ go_{name} = S{target},\n", to.key),
            ]
            .concat();
            hooks += &(guard + &action(machine, [leaf, source], to, &name));
            keys.push(to.key);
        }
    }
    keys.sort_unstable();
    keys.dedup();
    let events = each(keys, |key| format!("{key} => Events::E{key}, "));
    let (entries, event) =
        (each(machine.initial_path(machine.lanes[0]), |id| act(machine.states[id].enter)), event());
    let machine = format!(
        "smlang::statemachine! {{
    temporary_context: &mut Context,
    transitions: {{
{rows}    }}
}}
pub struct Hooks;
pub type Fsm = StateMachine<Hooks>;
impl StateMachineContext for Hooks {{
{hooks}}}
pub fn start(context: &mut Context) -> Fsm {{
    {entries}StateMachine::new(Hooks)
}}
pub fn step(machine: &mut Fsm, context: &mut Context) {{
    let event = match {event} {{ {events}_ => return }};
    let _ = machine.process_event(context, event);
}}
"
    );
    Version { machine, owner: String::new() }
}

/// For each key, the innermost state that has a move for it.
fn moves(machine: &Machine, leaf: Id) -> Vec<(Id, &Move)> {
    let all = machine
        .upwards(leaf)
        .flat_map(|id| machine.states[id].moves.iter().map(move |to| (id, to)));
    let mut all: Vec<_> = all.collect();
    all.sort_by_key(|(_, to)| to.key);
    all.dedup_by_key(|(_, to)| to.key);
    all
}

/// A move's effect is made even if a guard cancels.
fn guard(machine: &Machine, source: Id, to: &Move, name: &str) -> String {
    each(refuses(machine.guards(source, to)), |refused| {
        let signature = format!("fn may_{name}(&self, context: &mut Context) -> Result<bool, ()>");
        format!(
            "    {signature} {{ if {refused} {{ {}Ok(false) }} else {{ Ok(true) }} }}\n",
            act(to.effect)
        )
    })
}

fn action(machine: &Machine, [leaf, source]: [Id; 2], to: &Move, name: &str) -> String {
    let leaves = each(machine.leaving(leaf, to), |id| act(machine.states[id].leave));
    let enters = each(machine.entering(source, to), |id| act(machine.states[id].enter));
    let signature = format!("fn go_{name}(&mut self, context: &mut Context) -> Result<(), ()>");
    format!("    {signature} {{ {}{leaves}{enters}Ok(()) }}\n", act(to.effect))
}
