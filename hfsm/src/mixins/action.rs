//! What a timer does when it fires.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

/// Has an [`Interval`](crate::Interval) request the state `Target`, by `reenter`.
pub struct GoTo<Target>(PhantomData<fn() -> Target>);

impl<Target> GoTo<Target> {
    pub(super) const NEW: Self = Self(PhantomData);
}

/// Has an [`Interval`](crate::Interval) [raise](crate::Scope::raise) an event of type `E`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Raise<E>(pub(super) E);

// Derives would ask these traits of `Target`, which is only a name here.
impl<Target> Copy for GoTo<Target> {}

impl<Target> Clone for GoTo<Target> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Target> Eq for GoTo<Target> {}

impl<Target> PartialEq for GoTo<Target> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<Target> Hash for GoTo<Target> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl<Target> fmt::Debug for GoTo<Target> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "GoTo<{}>", core::any::type_name::<Target>())
    }
}
