//! Global constraints, as users write them.

use core::fmt;
use std::boxed::Box;

use super::id::EntityId;
use super::key::Key;

pub type Test<P> = Box<dyn Fn(&[P]) -> bool + Send + Sync>;
type Resolver<P> = dyn Fn(&mut [Member<P>]) + Send + Sync;

/// A global constraint: a test on each group of entities whose public state `P` has the same key.
///
/// It is checked at the end of a frame, on the groups that changed. A resolver then rolls back members
/// of the groups that fail, which may make other groups fail, until no more are picked. All three
/// functions must depend on their arguments alone. A member has changed if its key has, or if its
/// public state is not equal to the last.
///
/// The default resolver ranks the changes to a group: first those of members that were in it already,
/// then entities that came in, then spawns, each by id. It takes them in that order, and rolls back each
/// one that makes the test fail, found by bisection. So a change may stand if a later one makes up for
/// it. If the test fails with none of them, it rolls back only those that are new to the group.
///
/// Each offender costs at least one test. After 256 tests that have been shown 2²⁸ members in all, as with
/// 10,000 offenders among 30,000, the changes that remain are all rolled back.
pub struct Constraint<P> {
    pub(super) key: Box<dyn Key<P>>,
    /// `None` allows one member.
    pub(super) test: Option<Test<P>>,
    pub(super) resolver: Option<Box<Resolver<P>>>,
}

impl<P: Clone + PartialEq> Constraint<P> {
    /// No two entities have the same key: one unit to a tile. An entity with no key is exempt.
    pub fn unique(key: impl Fn(&P) -> Option<u64> + Send + Sync + 'static) -> Self {
        Self { key: Box::new(key), test: None, resolver: None }
    }

    /// Each group passes `test`, which gets the members' public states in the order of their ids.
    /// Give all entities one key to test them all together.
    ///
    /// An empty group is not tested. An entity that left a group is no member of it, so a failure that
    /// its leaving caused is only reported.
    pub fn new(
        key: impl Fn(&P) -> Option<u64> + Send + Sync + 'static,
        test: impl Fn(&[P]) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self { test: Some(Box::new(test)), ..Self::unique(key) }
    }

    /// Replaces the resolver. It gets a failing group in the order of ids, and calls
    /// [`Member::roll_back`] on whom it picks. It is called again while the group fails, unless it
    /// picked nobody.
    #[must_use]
    pub fn with_resolver(
        self,
        resolver: impl Fn(&mut [Member<P>]) + Send + Sync + 'static,
    ) -> Self {
        Self { resolver: Some(Box::new(resolver)), ..self }
    }

    pub(super) fn is_unique(&self) -> bool {
        self.test.is_none()
    }
}

impl<P> fmt::Debug for Constraint<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Constraint").finish_non_exhaustive()
    }
}

/// An entity in a group that breaks a [`Constraint`], as its resolver sees it.
#[derive(Debug)]
pub struct Member<P> {
    pub(super) id: EntityId,
    pub(super) before: Option<P>,
    pub(super) after: P,
    pub(super) is_newcomer: bool,
    pub(super) can_roll_back: bool,
    pub(super) is_picked: bool,
}

impl<P: PartialEq> Member<P> {
    /// The entity's id, or the one that a spawn will have.
    pub fn id(&self) -> EntityId {
        self.id
    }

    /// Its public state when the frame began. `None` for a spawn.
    pub fn before(&self) -> Option<&P> {
        self.before.as_ref()
    }

    /// Its public state as the frame would leave it.
    pub fn after(&self) -> &P {
        &self.after
    }

    /// Whether it came into the group in this frame.
    pub fn is_newcomer(&self) -> bool {
        self.is_newcomer
    }

    /// False if it has been rolled back already, or is reactive and did not step.
    pub fn can_roll_back(&self) -> bool {
        self.can_roll_back
    }

    /// Undoes the entity's whole turn, or drops the spawn. Does nothing unless it
    /// [can](Self::can_roll_back).
    pub fn roll_back(&mut self) {
        self.is_picked = self.can_roll_back;
    }

    /// Its place in the default resolver's order. `None` if rolling it back would not help.
    pub(super) fn rank(&self) -> Option<usize> {
        match &self.before {
            None => Some(2),
            Some(before) => {
                let has_changed = self.is_newcomer || *before != self.after;
                (self.can_roll_back && has_changed).then_some(self.is_newcomer.into())
            }
        }
    }
}
