//! Components that show a state.

use std::any::{TypeId, type_name};
use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Mutex;

use bevy_ecs::component::{
    ComponentCloneBehavior, ComponentId, Mutable, RequiredComponentsRegistrator, StorageType,
};
use bevy_ecs::prelude::*;

use crate::lock::lock;

/// A marker that an entity has while the state `S` is active: `With<Active<Chasing>>`.
///
/// Ask for it with [`MachinePlugin::mark`](crate::MachinePlugin::mark). It comes and goes by
/// commands, so order a system after [`MachineSystems`](crate::MachineSystems) to see this frame's.
/// If several machines of an entity mark `S`, it stays while any of them is in that state.
pub struct Active<S: 'static> {
    holders: u32,
    state: PhantomData<fn() -> S>,
}

/// Each `Active` that some world of this program has met, with the name of its state. A query tells a
/// world of the type, but a world can be asked only about a type that is known.
pub static KNOWN: Mutex<Vec<(TypeId, &'static str)>> = Mutex::new(Vec::new());

impl<S> Component for Active<S> {
    const STORAGE_TYPE: StorageType = StorageType::SparseSet;
    type Mutability = Mutable;

    fn register_required_components(_: ComponentId, _: &mut RequiredComponentsRegistrator) {
        let (mut known, this) = (lock(&KNOWN), (TypeId::of::<Self>(), type_name::<S>()));
        if !known.contains(&this) {
            known.push(this);
        }
    }

    fn clone_behavior() -> ComponentCloneBehavior {
        ComponentCloneBehavior::Ignore
    }
}

impl<S> fmt::Debug for Active<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(type_name::<Self>())
    }
}

/// Ties an [`Active`] to the name of a state.
#[derive(Clone)]
pub struct Marker {
    pub state: Cow<'static, str>,
    pub component: TypeId,
    pub add: fn(&mut EntityWorldMut<'_>),
    pub remove: fn(&mut EntityWorldMut<'_>),
}

impl Marker {
    pub fn new<S: 'static>(state: Cow<'static, str>) -> Self {
        Self {
            state,
            component: TypeId::of::<Active<S>>(),
            add: |entity| match entity.get_mut::<Active<S>>() {
                Some(mut active) => active.holders += 1,
                None => _ = entity.insert(Active::<S> { holders: 1, state: PhantomData }),
            },
            remove: |entity| match entity.get_mut::<Active<S>>() {
                Some(mut active) if active.holders > 1 => active.holders -= 1,
                _ => _ = entity.remove::<Active<S>>(),
            },
        }
    }
}
