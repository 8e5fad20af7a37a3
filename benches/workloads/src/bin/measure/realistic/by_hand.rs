//! Writes a machine with no library: a byte for each region, a `match` on it, and every move spelt
//! out. A region's byte outlasts its leaving, and so is its history too.

use super::model::{Id, Kind, Machine, Move, State};
use super::program::{Version, act, each, event, refuses, senses};

const PARAMETERS: &str = "machine: &mut Fsm, context: &mut Context";

/// A pass over the chosen states below a head, which makes one kind of effect.
#[derive(Clone, Copy)]
enum Walk {
    Enter,
    Update,
    Leave,
}

impl Walk {
    fn name(self) -> &'static str {
        match self {
            Self::Enter => "enter",
            Self::Update => "update",
            Self::Leave => "leave",
        }
    }

    fn effect(self, state: &State) -> String {
        act(match self {
            Self::Enter => state.enter,
            Self::Update => state.update,
            Self::Leave => state.leave,
        })
    }
}

/// The version that the others are compared with.
pub fn write(machine: &Machine) -> Version {
    let writer = Writer(machine);
    let heads = || machine.ids().filter(|&id| !machine.is_leaf(id));
    let fields = each(heads(), |head| format!("r{head}: u8, "));
    let regions = each(heads(), |head| writer.region(head));
    let initial = machine.lanes.iter().flat_map(|&lane| machine.initial_path(lane));
    let start = each(initial, |id| act(machine.states[id].enter));
    let step = each(&machine.lanes, |lane| match machine.kind {
        Kind::Character => format!("poll_{lane}(machine, context); "),
        Kind::Device => format!("react_{lane}(machine, context, {}); ", event()),
    });
    let machine = format!(
        "#[derive(Default)]
pub struct Fsm {{ {fields}}}
{regions}pub fn start(context: &mut Context) -> Fsm {{ {start}Fsm::default() }}
pub fn step({PARAMETERS}) {{ {step}}}
"
    );
    Version { machine, owner: String::new() }
}

struct Writer<'a>(&'a Machine);

impl Writer<'_> {
    /// The functions of one region.
    fn region(&self, head: Id) -> String {
        let step = match self.0.kind {
            Kind::Character => {
                self.function(&format!("poll_{head}({PARAMETERS})"), head, |id| self.poll(id))
            }
            Kind::Device => {
                let signature = format!("react_{head}({PARAMETERS}, event: u32) -> bool");
                self.function(&signature, head, |id| self.react(id))
            }
        };
        step + &each([Walk::Enter, Walk::Update, Walk::Leave], |walk| {
            self.function(&format!("{}_{head}({PARAMETERS})", walk.name()), head, |id| {
                let (own, below) = (walk.effect(&self.0.states[id]), self.below(walk, id));
                if matches!(walk, Walk::Leave) { below + &own } else { own + &below }
            })
        })
    }

    /// A function that matches on a region's byte. The last arm takes the rest, so none can panic.
    fn function(&self, signature: &str, head: Id, arm: impl Fn(Id) -> String) -> String {
        let children = &self.0.states[head].children;
        let arms = each(children.iter().enumerate(), |(index, &id)| {
            let pattern = if index + 1 < children.len() { &index.to_string() } else { "_" };
            format!("        {pattern} => {{ {}}}\n", arm(id))
        });
        format!("fn {signature} {{\n    match machine.r{head} {{\n{arms}    }}\n}}\n")
    }

    /// The call of a walk, unless it would find nothing to do.
    fn below(&self, walk: Walk, head: Id) -> String {
        let is_idle = |&id: &Id| {
            walk.effect(&self.0.states[id]).is_empty() && self.below(walk, id).is_empty()
        };
        if self.0.states[head].children.iter().all(is_idle) {
            return String::new();
        }
        format!("{}_{head}(machine, context); ", walk.name())
    }

    /// A character's step: the head goes first, and those below still update if it moves.
    fn poll(&self, id: Id) -> String {
        let state = &self.0.states[id];
        let moves = each(&state.moves, |to| {
            let (test, effect) = (senses(self.0, id, to), act(to.effect));
            let (updates, switch) = (self.below(Walk::Update, id), self.switch(id, to));
            format!("if {test} {{ {effect}{updates}{switch}}} else ")
        });
        let rest = if self.0.is_leaf(id) { "" } else { &format!("poll_{id}(machine, context); ") };
        format!("{}{moves}{{ {rest}}} ", act(state.update))
    }

    /// A device's step: those below go first. It gives whether the event was taken.
    fn react(&self, id: Id) -> String {
        let arms = each(&self.0.states[id].moves, |to| {
            let mut switch = self.switch(id, to);
            if let Some(refused) = refuses(self.0.guards(id, to)) {
                switch = format!("if !({refused}) {{ {switch}}} ");
            }
            format!("{} => {{ {}{switch}true }} ", to.key, act(to.effect))
        });
        let first = if self.0.is_leaf(id) {
            ""
        } else {
            &format!("react_{id}(machine, context, event) || ")
        };
        format!("{first}match event {{ {arms}_ => false }} ")
    }

    fn switch(&self, source: Id, to: &Move) -> String {
        let states = &self.0.states;
        let leave = each(self.0.leaving(source, to), |id| act(states[id].leave));
        let enter = each(self.0.entering(source, to), |id| {
            let head = states[id].parent.expect("a move stays inside its lane");
            let index = states[head].children.iter().take_while(|&&child| child != id).count();
            format!("machine.r{head} = {index}; {}", act(states[id].enter))
        });
        let resume = if to.resumes { &self.below(Walk::Enter, to.target) } else { "" };
        format!("{}{leave}{enter}{resume}", self.below(Walk::Leave, source))
    }
}
