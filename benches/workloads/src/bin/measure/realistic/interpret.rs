//! Steps the model itself, to learn the checksum that every version must end on.

use std::iter::successors;

use super::model::{EVENTS, Effect, Id, Kind, Machine, Move};
use super::program::{FIRST_INPUT, STEPS};

/// What a run of [`STEPS`] steps comes to.
pub struct Expected {
    /// The final `sum` of the context.
    pub checksum: u32,
    /// The steps in which a state was entered.
    pub moving_steps: u32,
    /// The states that were ever entered.
    pub visited: usize,
}

/// Runs the machine on the inputs that the programs give it.
pub fn run(machine: &Machine) -> Expected {
    let mut run = Interpreter {
        machine,
        chosen: machine.states.iter().map(|state| state.children.first().copied()).collect(),
        visited: vec![false; machine.states.len()],
        input: 0,
        sum: 0,
    };
    for &lane in &machine.lanes {
        machine.initial_path(lane).for_each(|id| run.enter(id));
    }
    let mut moving_steps = 0;
    run.input = FIRST_INPUT;
    for _ in 0..STEPS {
        run.input ^= run.input << 13;
        run.input ^= run.input >> 17;
        run.input ^= run.input << 5;
        let moved = machine.lanes.iter().fold(false, |moved, &lane| run.step(lane) | moved);
        moving_steps += u32::from(moved);
    }
    let visited = run.visited.iter().filter(|&&visited| visited).count();
    Expected { checksum: run.sum, moving_steps, visited }
}

struct Interpreter<'a> {
    machine: &'a Machine,
    /// For each head, the sub-state that is active or was last.
    chosen: Vec<Option<Id>>,
    visited: Vec<bool>,
    input: u32,
    sum: u32,
}

impl Interpreter<'_> {
    /// Steps one lane, and tells whether it moved.
    fn step(&mut self, lane: Id) -> bool {
        let machine = self.machine;
        let active = self.chosen_path(lane);
        for &id in &active {
            self.effect(machine.states[id].update);
        }
        let key = match machine.kind {
            Kind::Character => {
                let (shift, mask) = machine.sense(lane);
                (self.input >> shift) & mask
            }
            Kind::Device => self.input % EVENTS,
        };
        let mut requests = active.iter().filter_map(|&id| {
            Some((id, machine.states[id].moves.iter().find(|to| to.key == key)?))
        });
        let request = match machine.kind {
            Kind::Character => requests.next(),
            Kind::Device => requests.next_back(),
        };
        request.is_some_and(|(source, to)| self.attempt(&active, source, to))
    }

    fn attempt(&mut self, active: &[Id], source: Id, to: &Move) -> bool {
        let machine = self.machine;
        self.effect(to.effect);
        if self.input & machine.guards(source, to) != 0 {
            return false;
        }
        for &id in active.iter().filter(|&&id| !machine.contains(id, to.target)) {
            self.effect(machine.states[id].leave);
        }
        let mut entering = machine.entering(source, to);
        if to.resumes {
            entering.extend(&self.chosen_path(to.target)[1..]);
        }
        for id in entering {
            self.enter(id);
        }
        true
    }

    fn chosen_path(&self, id: Id) -> Vec<Id> {
        successors(Some(id), |&id| self.chosen[id]).collect()
    }

    fn enter(&mut self, id: Id) {
        let state = &self.machine.states[id];
        if let Some(parent) = state.parent {
            self.chosen[parent] = Some(id);
        }
        self.visited[id] = true;
        self.effect(state.enter);
    }

    fn effect(&mut self, effect: Effect) {
        self.sum = self.sum.wrapping_add(effect.map_or(0, |argument| argument ^ self.input));
    }
}
