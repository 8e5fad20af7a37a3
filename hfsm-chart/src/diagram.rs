use hfsm::debug::Diagram;

use crate::chart::Chart;
use crate::transition::TransitionInfo;

impl Chart {
    /// A picture of the states and declared transitions. It needs the feature `debug`.
    ///
    /// An arrow reads `event [condition]`. A transition with no target is a loop marked `(stays)`.
    pub fn diagram(&self) -> Diagram<'_> {
        let mut diagram = Diagram::new(self.tree());
        for id in self.tree().iter().map(hfsm::StateInfo::id) {
            for state in self.initial(id) {
                diagram = diagram.with_initial(id, state.id());
            }
            if self.is_final(id) {
                diagram = diagram.with_final(id);
            }
        }
        for (index, transition) in self.transitions().enumerate() {
            let (from, label) = (transition.source().id(), label(transition));
            if transition.targets().next().is_none() {
                let label = format!("{label} (stays)");
                diagram = diagram.with_indexed_transition(index, from, from, label.trim());
            }
            for to in transition.targets() {
                diagram = diagram.with_indexed_transition(index, from, to.id(), &label);
            }
        }
        diagram
    }
}

fn label(transition: TransitionInfo<'_>) -> String {
    match (transition.event(), transition.condition()) {
        (event, "") => event.to_owned(),
        ("", condition) => format!("[{condition}]"),
        (event, condition) => format!("{event} [{condition}]"),
    }
}
