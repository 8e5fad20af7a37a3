//! Lets the macros refuse a mixin that no hook would reach. They see only the names of types, so the
//! compiler's lookup of methods and constants decides.

use core::marker::PhantomData;

use crate::{
    Has, Instant, Interval, Machine, MinDuration, Mixin, OnResume, Timed, Timeout, Tracked,
};

/// A type in an unmarked field. Each method below gives the type itself if it needs hooks. Otherwise the
/// lookup goes on to a reference, whose method gives `Inert`.
#[derive(Debug)]
pub struct Field<T: ?Sized>(pub PhantomData<T>);

/// Finds a mixin of any machine.
pub trait AnyMixin<T, M, C: ?Sized> {
    /// The type.
    fn any_mixin(&self) -> PhantomData<T> {
        PhantomData
    }
}

impl<T: Mixin<M, C>, M: Machine, C: ?Sized> AnyMixin<T, M, C> for Field<T> {}

/// Finds one of this crate's, which unlike a state with mixins is never a mere name in another type.
pub trait OwnMixin: Sized {
    /// The type.
    fn own_mixin(&self) -> PhantomData<Self::Held>;

    /// The type.
    type Held;
}

macro_rules! own_mixins {
    ($([$($parameters:tt)*] $mixin:ty),+) => {$(
        impl<$($parameters)*> OwnMixin for Field<$mixin> {
            type Held = $mixin;

            fn own_mixin(&self) -> PhantomData<$mixin> {
                PhantomData
            }
        }
    )+};
}

own_mixins!(
    [] Tracked,
    [I: Instant, R: OnResume] Timed<I, R>,
    [I: Instant, R: OnResume] MinDuration<I, R>,
    [I: Instant, T, R: OnResume] Timeout<I, T, R>,
    [I: Instant, A, R: OnResume] Interval<I, A, R>
);

/// Finds all other types.
pub trait NoMixin {
    /// Not the type.
    fn any_mixin(&self) -> PhantomData<Inert> {
        PhantomData
    }

    /// Not the type.
    fn own_mixin(&self) -> PhantomData<Inert> {
        PhantomData
    }
}

impl<T: ?Sized> NoMixin for &Field<T> {}

/// Stands for a type that needs no hooks.
#[derive(Debug)]
pub enum Inert {}

/// Implemented by `Inert` alone.
#[diagnostic::on_unimplemented(
    message = "this `{Self}` would never run",
    label = "no hook reaches this mixin",
    note = "make it a field of its own and mark that `#[mixin]`, or mark this one `#[mixin(skip)]` if that is meant"
)]
pub trait NeedsNoHooks {}

#[diagnostic::do_not_recommend]
impl NeedsNoHooks for Inert {}

/// Compiles only if the lookup has found no mixin.
pub fn unmarked<T: NeedsNoHooks>(_: PhantomData<T>) {}

/// The generic argument `A` of a state of `M`. Each constant below shadows that of `Unwrapped` where its
/// bound holds.
#[derive(Debug)]
pub struct Argument<A: ?Sized, M, C: ?Sized>(PhantomData<A>, PhantomData<M>, PhantomData<C>);

impl<A: Mixin<M, C>, M: Machine, C: ?Sized> Argument<A, M, C> {
    /// The size of a mixin; 0 for any other type.
    pub const MIXIN_SIZE: usize = size_of::<A>();
}

impl<A, M: Has<A>, C: ?Sized> Argument<A, M, C> {
    /// Whether it is a state of its own, and so here only the name of a target.
    pub const IS_STATE: bool = true;
}

/// What holds for an [`Argument`] by default.
pub trait Unwrapped {
    /// See [`Argument::MIXIN_SIZE`].
    const MIXIN_SIZE: usize = 0;
    /// See [`Argument::IS_STATE`].
    const IS_STATE: bool = false;
}

impl<A: ?Sized, M, C: ?Sized> Unwrapped for Argument<A, M, C> {}

/// Whether a `Wrapper` has room for a mixin of `size` bytes. One that has none only names it.
#[must_use]
pub const fn can_hold<Wrapper>(size: usize) -> bool {
    size > 0 && size_of::<Wrapper>() >= size
}
