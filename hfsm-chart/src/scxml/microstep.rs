//! Exits states, takes the selected transitions and enters states.

use hfsm::{Callback, Kind, Outcome};

use super::interpreter::Interpreter;
use super::scratch::Selected;
use crate::bits::Bits;
use crate::event::{Event, Name, Origin};
use crate::host::{Action, Host};
use crate::tables::ROOT;
use crate::value::Value;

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
            self.run.act(|_| Action::Take(transition.key));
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
            if !self.tables.invokes.is_empty() {
                self.cancel_invocations_of(state);
            }
            self.run.act(|tables| Action::Leave(tables.nodes[state].key));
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
            self.run.act(|tables| Action::Leave(tables.nodes[state].key));
        }
    }

    /// Enters the marked states in document order. What one needs below it comes later in that
    /// order, so it is marked on the way.
    pub(super) fn enter_states(&mut self) {
        let tables = self.tables;
        let mut from = ROOT;
        while let Some(state) = self.scratch.entering.first_in(from..tables.nodes.len()) {
            from = state + 1;
            let (node, is_default_entry) = (&tables.nodes[state], self.mark_below(state));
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

    /// Marks what a state that is being entered lacks. True if that is its initial state.
    #[inline]
    pub(super) fn mark_below(&mut self, state: usize) -> bool {
        let (tables, node) = (self.tables, &self.tables.nodes[state]);
        let is_default_entry = node.kind == Kind::Composite
            && self.scratch.entering.first_in(tables.below(state)).is_none();
        if is_default_entry {
            self.mark_targets(&node.initial, state);
        } else if node.kind == Kind::Orthogonal {
            tables.sub_states(state).for_each(|region| self.scratch.entering.add(region));
        }
        is_default_entry
    }

    fn enter(&mut self, state: usize) {
        self.run.memory.bits.add(state);
        self.run.outcome |= Outcome::CHANGED;
        self.bind_data(state);
        if state != ROOT {
            self.run.record_callback(state, Callback::Enter);
            self.execute_blocks(&self.tables.contents[state].on_entry);
            self.run.act(|tables| Action::Enter(tables.nodes[state].key));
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
            self.run.act(|_| Action::Take(transition.key));
        }
    }

    fn reach_final(&mut self, state: usize) {
        let tables = self.tables;
        let parent = tables.nodes[state].parent;
        if tables.nodes[parent].kind == Kind::Composite {
            self.finish(parent);
        }
        let mut finished =
            if tables.nodes[parent].kind == Kind::Composite { parent } else { state };
        while finished != ROOT && self.completes_parallel(finished) {
            finished = tables.nodes[finished].parent;
            self.finish(finished);
        }
    }

    /// Whether `region`, which has finished, is the last of a parallel state to do so. States are
    /// entered in document order, so looking at the later regions first keeps a step linear.
    fn completes_parallel(&self, region: usize) -> bool {
        let (tables, parent) = (self.tables, self.tables.nodes[region].parent);
        let later = tables.siblings(tables.nodes[region].end..tables.nodes[parent].end);
        tables.nodes[parent].kind == Kind::Orthogonal
            && (later.chain(tables.siblings(parent + 1..region)))
                .all(|other| tables.is_finished(&self.run.memory.bits, other))
    }

    /// Tells that a compound or parallel state has finished. At the root, that ends the chart.
    pub(super) fn finish(&mut self, state: usize) {
        let tables = self.tables;
        let last = self.run.memory.bits.first_in(tables.below(state));
        let last = last.filter(|_| tables.nodes[state].kind == Kind::Composite);
        let content = last.map(|last| &tables.contents[last]);
        if let Some(content) = content.filter(|_| state == ROOT) {
            self.execute_blocks(&content.on_exit);
        }
        let data = content.map_or(Value::Undefined, |content| self.done_data(&content.done_data));
        if let Some(event) = tables.nodes[state].done_event {
            self.raise(Event::new(Name::Known(event), Origin::Platform, data));
        } else if state == ROOT {
            self.run.outcome |= Outcome::SUCCEEDED;
            let session = self.session();
            session.queue.clear();
            session.result = Some(data);
        }
    }
}
