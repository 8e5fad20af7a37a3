//! The tuple that lists a world's kinds of entity.

use super::entity::{Entity, KindList, KindVisitor, Kinds, Shared};

/// [`Kinds`] that list `E`, which can therefore be spawned. It is sealed.
///
/// The compiler infers `At`, the place in the tuple. A function that spawns a generic `E` takes `At`
/// as a parameter too, with the bound `S::Kinds: HasKind<E, At>`.
#[diagnostic::on_unimplemented(
    message = "`{E}` is missing from the world's `Kinds`, which are `{Self}`",
    note = "add `{E}` to `type Kinds` in the world's `impl Shared`"
)]
pub trait HasKind<E, At>: Lists<E, At> {}

#[diagnostic::do_not_recommend]
impl<T: Lists<E, At>, E, At> HasKind<E, At> for T {}

pub trait Lists<E, At> {}

/// Keeps the impls for a tuple's fields from overlapping.
pub struct At<const FIELD: usize>;

// With only one impl the compiler would take `E` to be the one kind, and report mismatched types.
impl<Only> Lists<At<1>, At<1>> for (Only,) {}

/// Calls `$each!` with the type parameters and field numbers of each tuple.
macro_rules! for_tuples {
    ($each:ident) => {
        for_tuples!($each [] E0 0 E1 1 E2 2 E3 3 E4 4 E5 5 E6 6 E7 7 E8 8 E9 9 E10 10 E11 11 E12 12 E13 13 E14 14 E15 15);
    };
    ($each:ident [$($done:tt)*]) => {};
    ($each:ident [$($done:tt)*] $kind:ident $number:tt $($rest:tt)*) => {
        $each!($($done)* $kind $number);
        for_tuples!($each [$($done)* $kind $number] $($rest)*);
    };
}

#[cfg(feature = "serde")]
pub(super) use for_tuples;

macro_rules! lists {
    ([$($all:ident)+]) => {};
    ([$($all:ident)+] $kind:ident $number:tt $($rest:tt)*) => {
        impl<$($all),+> Lists<$kind, At<$number>> for ($($all,)+) {}
        lists!([$($all)+] $($rest)*);
    };
}

macro_rules! kinds {
    ($($kind:ident $number:tt)+) => {
        lists!([$($kind)+] $($kind $number)+);

        #[diagnostic::do_not_recommend]
        impl<S: Shared, $($kind: Entity<Shared = S>),+> Kinds<S> for ($($kind,)+) {}

        impl<S: Shared, $($kind: Entity<Shared = S>),+> KindList<S> for ($($kind,)+) {
            fn visit(visitor: &mut impl KindVisitor<S>) {
                $(visitor.kind::<$kind>();)+
            }
        }
    };
}
for_tuples!(kinds);
