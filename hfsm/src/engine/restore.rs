//! Takes a machine to a saved configuration, with no guards.
//!
//! This is rare, so it reads the tables and has one small walk, which finds a state by its id.

use super::bits::Words;
use super::configuration::Configuration;
use super::forecast::Journey;
use super::hooks::{Enter, Hook, Leave, call};
use super::layout::{Branches, Dispatch};
use super::parts::Parts;
use super::pending::Pending;
use super::setting::Setting;
use super::shape::{Child, FIRST, NONE, Shape, TopRegion, path};
use super::slots::FollowUps;
use super::step::observed;
use super::store::Store;
use super::walk::Walk;
use crate::mixin::MixinsOf;
use crate::snapshot::{TimerReader, TimerSource};
use crate::{Call, Callback, Machine, Mixin, Outcome, Restore, State, StateId};

/// What every restore does around its `body`, which tells whether any state got `enter`.
pub fn restoring<M: Machine>(parts: &mut Parts<M>, body: impl FnOnce(&mut Parts<M>) -> bool) {
    observed(parts, Call::Restore, |parts| {
        parts.pending = Pending::NONE;
        parts.store.end_moves();
        let changed = body(parts);
        parts.store.0.queue.reset();
        Outcome::CHANGED.when(changed)
    });
}

/// Switches each region that differs from `target`, and tells whether any state got `enter`. A silent
/// switch only stops and starts timers.
///
/// `swap` exchanges the states' old data with the restored data. The old is in place afterwards.
pub fn go_to<M: Dispatch<C>, C: ?Sized>(
    parts: &mut Parts<M>,
    target: &Configuration<M>,
    how: Restore,
    swap: &mut dyn FnMut(&mut M::States),
    context: &mut C,
) -> bool {
    let (active, _) = Configuration::of(parts).words();
    // Should a callback panic half way, the machine is left unentered instead of torn.
    parts.active = Words::ZERO;
    let mut pending = Pending::NONE;
    for region in Configuration::<M>::composites() {
        pending.choose(region, target.sub_state(region), false);
    }
    let journey = Journey::new(active, pending);
    let (store, states) = (&mut parts.store, &mut parts.states);
    let mut going = Going { active, store, states, context, journey, target, how, swap };
    let entered = going.seek(TopRegion::shape::<M>());
    target.install(parts);
    entered && how == Restore::WithCallbacks
}

struct Going<'a, M: Machine, C: ?Sized> {
    active: M::Bits,
    store: &'a mut Store<M>,
    states: &'a mut M::States,
    context: &'a mut C,
    journey: Journey<M>,
    target: &'a Configuration<M>,
    how: Restore,
    swap: &'a mut dyn FnMut(&mut M::States),
}

/// All sub-states of an orthogonal, or the one that `chosen` gives for a composite.
fn sub_states<M: Machine>(
    region: Shape,
    chosen: impl FnOnce() -> Child,
) -> impl Iterator<Item = Shape> {
    let only = region.is_composite().then(chosen);
    let children = only.map_or(FIRST..=region.child_count(), |child| child.max(FIRST)..=child);
    children.map(move |child| region.child::<M>(child))
}

impl<M: Dispatch<C>, C: ?Sized> Going<'_, M, C> {
    fn seek(&mut self, region: Shape) -> bool {
        let chosen = |plane| if region.is_composite() { region.get(plane) } else { NONE };
        let (old, next) = (chosen(&self.journey.before), chosen(&self.target.words().0));
        if old == next {
            return sub_states::<M>(region, || old)
                .fold(false, |any, child| any | self.seek(child));
        }
        self.journey.begin_switch(region.id().index(), old, next);
        if self.how == Restore::WithCallbacks {
            self.journey.announce(self.store);
        }
        sub_states::<M>(region, || old).for_each(|child| self.leave(child));
        (self.swap)(self.states);
        sub_states::<M>(region, || next).for_each(|child| self.enter(child));
        (self.swap)(self.states);
        next != NONE
    }

    fn leave(&mut self, node: Shape) {
        let active = self.active;
        sub_states::<M>(node, move || node.get(&active)).for_each(|child| self.leave(child));
        if node.is_composite() {
            node.set(&mut self.active, NONE);
        }
        Reaching { going: self, id: node.id(), enters: false }.region::<M::Top>();
    }

    fn enter(&mut self, node: Shape) {
        let region = M::SHAPES[node.parent()];
        if region.is_composite() {
            region.set(&mut self.active, node.place());
            self.store.remember(region, node.place());
        } else {
            self.store.0.finished.set_bit(region.slot(node.place()), false);
        }
        Reaching { going: self, id: node.id(), enters: true }.region::<M::Top>();
        let target = self.target;
        sub_states::<M>(node, move || target.sub_state(node)).for_each(|child| self.enter(child));
    }
}

/// Goes down to the state `id`, which then enters or leaves.
struct Reaching<'v, 'a, M: Machine, C: ?Sized> {
    going: &'v mut Going<'a, M, C>,
    id: StateId,
    enters: bool,
}

impl<M: Machine, C: ?Sized> Walk<M, C> for Reaching<'_, '_, M, C> {
    fn region<R: Branches<M, C>>(self) -> bool {
        let step = path::<M>(self.id).find(|(region, _)| region.id() == R::SHAPE.id());
        let Some((_, child)) = step else { return false };
        if R::SHAPE.child_id::<M>(child) != self.id {
            return R::descend(child, self);
        }
        let Going { active, store, states, context, journey, how, .. } = self.going;
        if *how == Restore::Silent {
            let source = if self.enters { TimerSource::Start } else { TimerSource::Stop };
            R::call(states, child, &mut TimerReader(source), context);
            return true;
        }
        let setting = Setting { journey: Some(journey), ..Setting::new(active, store) };
        if self.enters {
            call::<M, C, R, _>(states, child, setting, (Callback::Enter, Enter), context);
        } else {
            call::<M, C, R, _>(states, child, setting, (Callback::Leave, Leave), context);
        }
        true
    }
}

impl<'a, M: Machine + 'a> Hook<'a, M> for TimerReader<'_> {
    fn lend(&mut self, _: M::Heads<'a>) {}

    fn run<S, X, C>(&mut self, state: &mut S, _: X, context: &mut C)
    where
        S: State<M, C>,
        X: MixinsOf<S, M, C>,
        C: ?Sized,
    {
        if X::ANY {
            X::of(state).restore_timers(self, context);
        }
    }
}
