//! System parameters that can be lent under one lifetime, which Bevy's own trait does not promise.

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{QueryData, QueryFilter, ReadOnlyQueryData};
use bevy_ecs::system::{SystemParam, SystemParamItem};

/// A system parameter that states can use, as [`Me::resources`](crate::Me::resources).
///
/// | Declared | Lent |
/// |---|---|
/// | `Res<'static, T>` | `&T` |
/// | `ResMut<'static, T>` | `Mut<T>` |
/// | `Query<'static, 'static, D, F>` | `Query<D, F>` |
/// | [`Inbox`](crate::Inbox), [`Peers`](crate::Peers) | a reference to it |
/// | [`Param<P>`](Param) | `P`, which is any system parameter |
/// | an `Option`, or a tuple of up to eight | the same of what those lend |
///
/// Implement it for a `SystemParam` of your own to lend that faster than `Param` does, or in parallel.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be lent to states",
    note = "wrap it: `Param<{Self}>` lends any system parameter",
    note = "for messages that every machine is to read, use `Inbox` in place of `MessageReader`",
    note = "commands and time need no declaring: call `me.commands()` and `me.time()`"
)]
pub trait Resources: SystemParam + 'static {
    /// What a state sees.
    type Lent<'a>;

    /// Lends the parameter for one call of one machine.
    fn lend<'a>(param: &'a mut SystemParamItem<'_, '_, Self>) -> Self::Lent<'a>;
}

/// [`Resources`] that only read, so that machines can step in parallel.
#[diagnostic::on_unimplemented(
    message = "machines that step in parallel cannot share `{Self}`",
    note = "read with `Res` and write through `me.commands()`, or leave out `.parallel()`"
)]
pub trait SharedResources: Resources {
    /// Lends the parameter to one of many machines at once.
    fn share<'a>(param: &'a SystemParamItem<'_, '_, Self>) -> Self::Lent<'a>;
}

/// Lends any system parameter as it is: `type Resources = Param<Senses<'static, 'static>>`.
///
/// That can be `MessageWriter`, `MessageReader`, `Single`, or a struct that derives `SystemParam`, whose fields
/// states then reach by name. All entities share it, with any `Local` in it. It is fetched anew for each call,
/// and cannot be shared by machines that step in parallel.
pub type Param<P> = ParamSet<'static, 'static, (P,)>;

impl<P: SystemParam + 'static> Resources for Param<P> {
    type Lent<'a> = SystemParamItem<'a, 'a, P>;

    #[inline]
    fn lend<'a>(param: &'a mut ParamSet<'_, '_, (P,)>) -> Self::Lent<'a> {
        param.p0()
    }
}

impl<T: Resource> Resources for Res<'static, T> {
    type Lent<'a> = &'a T;

    #[inline]
    fn lend<'a>(param: &'a mut Res<'_, T>) -> &'a T {
        param
    }
}

impl<T: Resource> SharedResources for Res<'static, T> {
    #[inline]
    fn share<'a>(param: &'a Res<'_, T>) -> &'a T {
        param
    }
}

impl<T: Resource<Mutability = Mutable>> Resources for ResMut<'static, T> {
    type Lent<'a> = Mut<'a, T>;

    #[inline]
    fn lend<'a>(param: &'a mut ResMut<'_, T>) -> Mut<'a, T> {
        param.reborrow()
    }
}

impl<D: QueryData + 'static, F: QueryFilter + 'static> Resources for Query<'static, 'static, D, F> {
    type Lent<'a> = Query<'a, 'a, D, F>;

    #[inline]
    fn lend<'a>(param: &'a mut Query<'_, '_, D, F>) -> Self::Lent<'a> {
        param.reborrow()
    }
}

impl<D: ReadOnlyQueryData + 'static, F: QueryFilter + 'static> SharedResources
    for Query<'static, 'static, D, F>
{
    #[inline]
    fn share<'a>(param: &'a Query<'_, '_, D, F>) -> Self::Lent<'a> {
        *param
    }
}

impl<R: Resources> Resources for Option<R> {
    type Lent<'a> = Option<R::Lent<'a>>;

    #[inline]
    fn lend<'a>(param: &'a mut SystemParamItem<'_, '_, Self>) -> Self::Lent<'a> {
        param.as_mut().map(|param| R::lend(param))
    }
}

impl<R: SharedResources> SharedResources for Option<R> {
    #[inline]
    fn share<'a>(param: &'a SystemParamItem<'_, '_, Self>) -> Self::Lent<'a> {
        param.as_ref().map(|param| R::share(param))
    }
}

macro_rules! tuples {
    ($(($($part:ident $index:tt)*))+) => {$(
        #[allow(unused_variables, clippy::unused_unit, reason = "the empty tuple")]
        impl<$($part: Resources),*> Resources for ($($part,)*) {
            type Lent<'a> = ($($part::Lent<'a>,)*);

            #[inline]
            fn lend<'a>(param: &'a mut SystemParamItem<'_, '_, Self>) -> Self::Lent<'a> {
                ($($part::lend(&mut param.$index),)*)
            }
        }

        #[allow(unused_variables, clippy::unused_unit, reason = "the empty tuple")]
        impl<$($part: SharedResources),*> SharedResources for ($($part,)*) {
            #[inline]
            fn share<'a>(param: &'a SystemParamItem<'_, '_, Self>) -> Self::Lent<'a> {
                ($($part::share(&param.$index),)*)
            }
        }
    )+};
}

tuples! {
    ()
    (A 0)
    (A 0 B 1)
    (A 0 B 1 C 2)
    (A 0 B 1 C 2 D 3)
    (A 0 B 1 C 2 D 3 E 4)
    (A 0 B 1 C 2 D 3 E 4 F 5)
    (A 0 B 1 C 2 D 3 E 4 F 5 G 6)
    (A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7)
}
