//! A machine with something for every part of a snapshot. The committed samples were made from it, so
//! its states and their fields must stay as they are.

use hfsm::prelude::*;
use serde::{Deserialize, Serialize};

use crate::support::{A, B, C, D, Log, O, P, Q, X, Y, Z};

#[hfsm::machine(context = Log, snapshot, payloads(Chase: u16), plans(Patrol: 2), randomize)]
#[derive(Clone, Debug, PartialEq)]
pub type Soldier = CompositeRoot<
    Composite<Patrol, Walk, Chase, Wait>,
    Orthogonal<O, Composite<X, A, Done>, Composite<Y, B, Finished>>,
    Resumable<P, C, Composite<_, D, Z>>,
    Q,
>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Patrol;

impl State<Soldier> for Patrol {
    fn enter(&mut self, scope: &mut Scope<Soldier>, _: &mut Log) {
        let mut plan = scope.plan::<Self>();
        plan.clear().change_to_with::<Walk, Chase>(7).unwrap().resume::<Chase, Wait>().unwrap();
    }
}

#[derive(Clone, Debug, Default, PartialEq, Mixins, Serialize, Deserialize)]
pub struct Walk {
    #[mixin]
    pub timer: Timed<f32, Continuing>,
    #[mixin]
    pub counts: Tracked,
}

impl State<Soldier> for Walk {
    fn transition(&mut self, control: &mut Control<Soldier>, log: &mut Log) {
        if self.timer.elapsed(log) >= 0.5 {
            control.succeed();
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Chase {
    pub enemy: Option<u16>,
}

impl State<Soldier> for Chase {
    fn enter(&mut self, scope: &mut Scope<Soldier>, log: &mut Log) {
        self.enemy = scope.payload::<Self>().copied().or(self.enemy);
        log.calls.push(format!("chase:{:?}", self.enemy));
    }
    fn transition(&mut self, control: &mut Control<Soldier>, _: &mut Log) {
        control.succeed();
    }
}

#[derive(Clone, Debug, PartialEq, Mixins, Serialize, Deserialize)]
pub struct Wait {
    #[mixin]
    pub timeout: Timeout<f32, Q>,
    #[mixin]
    pub hold: MinDuration<f32>,
}

impl Default for Wait {
    fn default() -> Self {
        Self { timeout: Timeout::after(1.0), hold: MinDuration::of(0.25) }
    }
}

impl State<Soldier> for Wait {}

/// Succeeds only on an event, so that its mark is all that remembers it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Done;

impl State<Soldier> for Done {
    fn react(&mut self, (): &(), control: &mut Control<Soldier>, _: &mut Log) {
        control.succeed();
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Finished;

impl State<Soldier> for Finished {
    fn transition(&mut self, control: &mut Control<Soldier>, _: &mut Log) {
        control.succeed();
    }
}
