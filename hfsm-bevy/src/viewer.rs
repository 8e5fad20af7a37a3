//! Plays an entity's moves to a recorder, for the viewer.

use hfsm::debug::Recorder;
use hfsm::{Call, Callback, Detail, Observer, Outcome, Record, StateInfo, Tree};

use crate::behaviour::Behaviour;
use crate::moves::{Move, Moves};

impl<M: Behaviour> Moves<M> {
    /// A self-contained page that draws `machine`, and steps through these moves. States that an edit of a chart
    /// has removed are left out.
    #[must_use]
    pub fn to_html(&self, machine: &M) -> String {
        M::diagram(machine).with_recording(&self.to_recorder(machine)).to_html()
    }

    /// The moves as a recording, a step for each. A first step sets the states from before the oldest, if there
    /// were any.
    #[must_use]
    pub fn to_recorder(&self, machine: &M) -> Recorder {
        let (tree, mut recorder) = (M::tree(machine), Recorder::new());
        if let Some(oldest) = self.iter().next().filter(|oldest| !oldest.before.is_empty()) {
            recorder.note("Earlier moves are not kept.");
            recorder.observe(&Record::begin(Call::Restore));
            for state in oldest.before.iter().filter_map(|state| tree.find(&state.1)) {
                recorder.explain(&Detail::Active(state));
            }
            recorder.observe(&Record::end(Outcome::NONE));
        }
        self.iter().for_each(|made| replay(made, tree, &mut recorder));
        recorder
    }
}

fn replay(made: &Move, tree: Tree<'_>, recorder: &mut Recorder) {
    recorder.note(format_args!("frame {}", made.frame()));
    for request in made.requests() {
        recorder.note(format_args!("{} {}, {request}", request.kind.name(), request.target));
    }
    recorder.observe(&Record::begin(match made.event() {
        Some(_) => Call::React,
        None if made.before.is_empty() => Call::Enter,
        None if made.after.is_empty() => Call::Leave,
        None => Call::Update,
    }));
    made.event().into_iter().for_each(|name| recorder.observe(&Record::event(name)));

    let left: Vec<_> = made.left_names().filter_map(|name| tree.find(name)).collect();
    let entered: Vec<_> = made.entered_names().filter_map(|name| tree.find(name)).collect();
    for from in outermost(&left) {
        let to = outermost(&entered).find(|&to| head(to) == head(from));
        recorder.observe(&Record::switch(Some(from), to));
    }
    for &state in left.iter().rev() {
        recorder.observe(&Record::callback(state, Callback::Leave));
    }
    for &state in &entered {
        recorder.observe(&Record::callback(state, Callback::Enter));
    }
    recorder.observe(&Record::end(Outcome::CHANGED));
}

fn outermost<'a>(states: &[StateInfo<'a>]) -> impl Iterator<Item = StateInfo<'a>> {
    let is_inner = |state| head(state).is_some_and(|head| states.contains(&head));
    states.iter().copied().filter(move |&state| !is_inner(state))
}

/// The nearest state above.
fn head(state: StateInfo<'_>) -> Option<StateInfo<'_>> {
    std::iter::successors(state.parent(), |it| it.parent()).find(|it| !it.is_headless())
}
