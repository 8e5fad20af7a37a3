//! A machine's arrows, as far as they can be known without running it.

use core::fmt;
use core::marker::PhantomData;

use crate::{Has, StateId, StateInfo, Tree};

/// The transitions of a typed machine: its rows, its timers, and the requests that
/// [`states`](macro@crate::states) has noted. See [`Runs::graph`](crate::Runs::graph).
///
/// It stores nothing, and takes no flash unless it is asked for.
#[derive(Clone, Copy)]
pub struct Graph {
    pub(crate) tree: Tree<'static>,
    pub(crate) list: fn(StateId, &mut Notes<'_>),
    /// The sub-state at which a composite starts, unless it chooses.
    pub(crate) initial: fn(StateId) -> Option<StateId>,
}

impl Graph {
    /// The machine's structure and names.
    #[must_use]
    pub const fn tree(self) -> Tree<'static> {
        self.tree
    }

    /// Gives each arrow to `each`, state by state in declaration order.
    pub fn for_each_arrow(self, mut each: impl FnMut(Arrow)) {
        self.tree.iter().for_each(|state| _ = self.read(state, &mut each));
    }

    /// Whether `state` has code that may make requests which no arrow shows: an `impl State` outside
    /// `#[hfsm::states]`, a mixin written by hand, or a callback that passes its handle on.
    #[must_use]
    pub fn is_opaque(self, state: StateId) -> bool {
        self.tree.get(state).is_some_and(|state| self.read(state, &mut |_| {}))
    }

    /// The sub-state at which the composite `region` starts. `None` for any other state, and for a composite
    /// that chooses by score, by chance or through its head.
    #[must_use]
    pub fn initial(self, region: StateId) -> Option<StateInfo<'static>> {
        self.tree.get((self.initial)(self.tree.get(region)?.id())?)
    }

    fn read(self, from: StateInfo<'static>, each: &mut dyn FnMut(Arrow)) -> bool {
        let mut notes = Notes { from, each, field: "", is_opaque: false };
        (self.list)(from.id(), &mut notes);
        notes.is_opaque
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut list = f.debug_list();
        self.for_each_arrow(|arrow| _ = list.entry(&arrow));
        list.finish()
    }
}

/// One way in which a state moves or acts. It displays as its label: `trigger [condition] / action`.
///
/// The texts are the source's own, with their spacing made regular. One that does not apply is empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Arrow {
    /// The state that it belongs to.
    pub from: StateInfo<'static>,
    /// The target; `None` for a row that only acts or defers.
    pub to: Option<StateInfo<'static>>,
    /// An event's pattern, `after(..)`, a timer's field, or a callback other than `react` and `transition`.
    pub trigger: &'static str,
    /// The condition.
    pub condition: &'static str,
    /// The action, or `defer`.
    pub action: &'static str,
    /// What sets the move apart from a plain one, such as `resume` or `force`.
    pub kind: &'static str,
    /// Whether the trigger is an event.
    pub is_event: bool,
}

impl fmt::Display for Arrow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            ("", self.trigger, ""),
            ("[", self.condition, "]"),
            ("/ ", self.action, ""),
            ("(", self.kind, ")"),
        ];
        let mut parts = parts.into_iter().filter(|(_, text, _)| !text.is_empty()).zip(0..);
        parts.try_for_each(|((open, text, close), at)| {
            write!(f, "{}{open}{text}{close}", if at == 0 { "" } else { " " })
        })
    }
}

/// Takes the arrows of one state.
pub struct Notes<'a> {
    from: StateInfo<'static>,
    each: &'a mut dyn FnMut(Arrow),
    /// The name of the mixin's field that is being read.
    field: &'static str,
    /// The state has code that cannot be seen into.
    pub is_opaque: bool,
}

impl Notes<'_> {
    /// The texts are the trigger, the condition, the action and the kind.
    pub fn arrow(
        &mut self,
        to: Option<StateId>,
        is_event: bool,
        [trigger, condition, action, kind]: [&'static str; 4],
    ) {
        let (from, to) = (self.from, to.and_then(|to| self.from.tree().get(to)));
        (self.each)(Arrow { from, to, trigger, condition, action, kind, is_event });
    }

    /// Has `note` add those of the mixin in the field `name`, which is empty in a tuple struct.
    pub fn note_field(&mut self, name: &'static str, note: fn(&mut Notes<'_>)) {
        let outer = self.field;
        self.field = if name.is_empty() { outer } else { name };
        note(self);
        self.field = outer;
    }

    /// The arrow of a timer, which goes by its field's name if that has one.
    pub(crate) fn timer(&mut self, to: Option<StateId>, name: &'static str, action: &'static str) {
        self.arrow(
            to,
            false,
            [if self.field.is_empty() { name } else { self.field }, "", action, ""],
        );
    }
}

/// Finds the id of a noted request's target. If that is no state the request has an error of its own, and
/// the constant is that of `NoTarget`.
#[derive(Debug)]
pub struct Target<M, S>(PhantomData<(M, S)>);

impl<M: Has<S>, S> Target<M, S> {
    /// The id.
    pub const ID: StateId = M::ID;
}

/// What that falls back on.
pub trait NoTarget {
    /// An id that no machine has.
    const ID: StateId = StateId::new(u16::MAX);
}

impl<M, S> NoTarget for Target<M, S> {}
