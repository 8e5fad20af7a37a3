//! Exits states, takes the selected transitions and enters states.

use hfsm::{Callback, Kind, Outcome};

use super::{Event, Interpreter, Origin, Selected};
use crate::bits::Bits;
use crate::tables::ROOT;
use crate::{Action, Host, Value};

impl<H: Host + ?Sized> Interpreter<'_, '_, H> {
    pub(super) fn microstep(&mut self) {
        let tables = self.tables;
        let words = tables.layout.state_words;
        self.scratch.exiting[..words].fill(0);
        self.scratch.entering[..words].fill(0);
        self.scratch.marks[..words].fill(0);

        for domain in self.scratch.selected.iter().filter_map(|selected| selected.domain) {
            self.scratch.exiting.add_from(&self.run.memory.bits, tables.below(domain));
        }
        for state in self.scratch.exiting.members(tables.all()) {
            self.run.memory.remember(tables, state);
        }
        for index in 0..self.scratch.selected.len() {
            let Selected { transition, domain } = self.scratch.selected[index];
            self.run.record_transition(transition);
            let Some(domain) = domain else { continue };
            self.mark_targets(&tables.transitions[transition].targets, domain);
            if self.run.is_observed() {
                let from = self.scratch.exiting.first_in(tables.below(domain));
                self.run.record_switch(from, self.scratch.entering.first_in(tables.below(domain)));
            }
        }

        self.exit_states();
        for index in 0..self.scratch.selected.len() {
            let transition = &tables.transitions[self.scratch.selected[index].transition];
            self.execute_block(&transition.body);
            self.run.act(Action::Take(transition.key));
        }
        // These histories belong to states that stay active, so no entry will run their content.
        let mut from = ROOT;
        while let Some(history) = self.scratch.marks.first_in(from..tables.nodes.len()) {
            from = history + 1;
            if self.run.memory.bits.has(tables.nodes[history].parent) {
                self.take_default_of(history);
            }
        }
        self.enter_states();
    }

    /// Marks the targets for entry, with their ancestors below `domain`.
    fn mark_targets(&mut self, targets: &[usize], domain: usize) {
        self.scratch.destinations.clear();
        for &target in targets {
            self.add_effective_targets(target, true);
        }
        for &target in &self.scratch.destinations {
            for state in self.tables.chain(target).take_while(|&state| state > domain) {
                self.scratch.entering.add(state);
            }
        }
    }

    fn exit_states(&mut self) {
        let mut until = self.tables.nodes.len();
        while let Some(state) = self.scratch.exiting.last_in(ROOT + 1..until) {
            until = state;
            self.run.record_callback(state, Callback::Leave);
            self.execute_blocks(&self.tables.contents[state].on_exit);
            self.run.act(Action::Leave(self.tables.nodes[state].key));
            self.run.memory.bits.put(state, false);
        }
    }

    pub(super) fn exit_all(&mut self) {
        let tables = self.tables;
        self.scratch.exiting[..tables.layout.state_words].fill(0);
        self.scratch.exiting.add_from(&self.run.memory.bits, tables.all());
        for state in self.scratch.exiting.members(tables.all()) {
            self.run.memory.remember(tables, state);
        }
        self.exit_states();
    }

    /// Tells the host that a finished chart's final state is no longer active.
    pub(super) fn tell_of_leaving(&mut self) {
        self.run.record_switch(Some(ROOT), None);
        if let Some(state) = self.run.memory.bits.first_in(self.tables.below(ROOT)) {
            self.run.record_callback(state, Callback::Leave);
            self.run.act(Action::Leave(self.tables.nodes[state].key));
        }
    }

    /// Enters the marked states in document order. What one needs below it comes later in that
    /// order, so it is marked on the way.
    pub(super) fn enter_states(&mut self) {
        let tables = self.tables;
        let mut from = ROOT;
        while let Some(state) = self.scratch.entering.first_in(from..tables.nodes.len()) {
            from = state + 1;
            let node = &tables.nodes[state];
            let is_default_entry = node.kind == Kind::Composite
                && self.scratch.entering.first_in(tables.below(state)).is_none();
            if is_default_entry {
                self.mark_targets(&node.initial, state);
            } else if node.kind == Kind::Orthogonal {
                tables.sub_states(state).for_each(|region| self.scratch.entering.add(region));
            }

            // Only a reload marks states that are active.
            let is_new = !self.run.memory.bits.has(state);
            if is_new {
                self.enter(state);
            }
            if is_default_entry {
                self.execute_block(&tables.contents[state].on_initial);
            }
            if node.history.is_some() {
                self.take_defaults_in(state);
            }
            if is_new && node.is_final {
                self.reach_final(state);
            }
        }
    }

    fn enter(&mut self, state: usize) {
        self.run.memory.bits.add(state);
        self.run.outcome |= Outcome::CHANGED;
        self.bind_data(state);
        if state != ROOT {
            self.run.record_callback(state, Callback::Enter);
            self.execute_blocks(&self.tables.contents[state].on_entry);
            self.run.act(Action::Enter(self.tables.nodes[state].key));
        }
    }

    fn take_defaults_in(&mut self, state: usize) {
        let mut from = state;
        while let Some(history) = self.scratch.marks.first_in(from..self.tables.nodes[state].end) {
            from = history + 1;
            if self.tables.nodes[history].parent == state {
                self.take_default_of(history);
            }
        }
    }

    fn take_default_of(&mut self, history: usize) {
        for index in self.tables.nodes[history].transitions.clone() {
            let transition = &self.tables.transitions[index];
            self.run.record_transition(index);
            self.execute_block(&transition.body);
            self.run.act(Action::Take(transition.key));
        }
    }

    fn reach_final(&mut self, state: usize) {
        let tables = self.tables;
        let mut data = self.done_data(&tables.contents[state].done_data);
        let parent = tables.nodes[state].parent;
        if parent == ROOT {
            self.execute_blocks(&tables.contents[state].on_exit);
            self.run.outcome |= Outcome::SUCCEEDED;
            let session = self.session();
            session.queue.clear();
            session.result = Some(data);
            return;
        }
        for above in tables.chain(parent) {
            let is_parallel = tables.nodes[above].kind == Kind::Orthogonal;
            if !(if is_parallel { self.is_finished(above) } else { above == parent }) {
                break;
            }
            let data = std::mem::replace(&mut data, Value::Undefined);
            if let Some(key) = tables.nodes[above].done_event {
                self.raise(Event { data, ..Event::new(key, Origin::Platform) });
            }
        }
    }

    fn is_finished(&self, state: usize) -> bool {
        let (tables, active) = (self.tables, &self.run.memory.bits);
        let is_active_final = |state: usize| tables.nodes[state].is_final && active.has(state);
        match tables.nodes[state].kind {
            Kind::Orthogonal => tables.sub_states(state).all(|region| self.is_finished(region)),
            Kind::Composite => active.first_in(tables.below(state)).is_some_and(is_active_final),
            _ => is_active_final(state),
        }
    }
}
