//! The soldier's mind: plans for patrol and search, a payload for where to go, scores for a fight.

use std::time::Duration;

use hfsm::prelude::*;

use crate::world::{FULL_HEALTH, MAGAZINE, World};

#[hfsm::machine(
    context = World,
    event = Noise,
    payloads(March: u32, Investigate: u32),
    plans(Patrol: 4, Investigate: 1),
    share(Investigate)
)]
pub type Soldier = CompositeRoot<
    Composite<Calm, Composite<Patrol, Watch, March>, Composite<Investigate, Approach, Search>>,
    Utilitarian<Fight, Shoot, Reload, Bandage>,
>;

pub struct Noise {
    pub at: u32,
}

/// Makes its state succeed after a while.
#[derive(Default)]
struct Takes<const MILLISECONDS: u64>(Timed<Duration>);

impl<const MILLISECONDS: u64> Mixin<Soldier> for Takes<MILLISECONDS> {
    fn pre_enter(&mut self, scope: &mut Scope<Soldier>, world: &mut World) {
        self.0.pre_enter(scope, world);
    }

    fn pre_transition(&mut self, control: &mut Control<Soldier>, world: &mut World) {
        if self.0.elapsed(world) >= Duration::from_millis(MILLISECONDS) {
            control.succeed();
        }
    }
}

#[derive(Default)]
struct Calm;

impl State<Soldier> for Calm {
    fn transition(&mut self, control: &mut Control<Soldier>, world: &mut World) {
        if world.enemy > 0 {
            control.change_to::<Fight>();
        }
    }

    fn react(&mut self, noise: &Noise, control: &mut Control<Soldier>, _: &mut World) {
        // `reenter`, so that a second noise starts the investigation over.
        control.reenter_with::<Investigate>(noise.at);
    }
}

#[derive(Default)]
struct Patrol;

impl State<Soldier> for Patrol {
    fn enter(&mut self, scope: &mut Scope<Soldier>, _: &mut World) {
        // An interrupted round goes on with the steps that it has left.
        if scope.is_resume() {
            return;
        }
        let mut plan = scope.plan::<Self>();
        for post in [20, 10] {
            plan.change_to_with::<Watch, March>(post).expect("the plan has room for two posts");
            plan.change_to::<March, Watch>().expect("the plan has room for two posts");
        }
    }

    fn succeeded(&mut self, control: &mut Control<Soldier>, _: &mut World) {
        control.reenter::<Self>();
    }
}

#[derive(Default, Mixins)]
struct Watch(#[mixin] Takes<500>);

impl State<Soldier> for Watch {}

#[derive(Default)]
struct March {
    post: u32,
}

impl State<Soldier> for March {
    fn enter(&mut self, scope: &mut Scope<Soldier>, _: &mut World) {
        // A resumed march has no payload, and keeps its post.
        self.post = scope.take_payload::<Self>().unwrap_or(self.post);
    }

    fn update(&mut self, _: &mut Scope<Soldier>, world: &mut World) {
        world.walk_towards(self.post);
    }

    fn transition(&mut self, control: &mut Control<Soldier>, world: &mut World) {
        if world.position == self.post {
            control.succeed();
        }
    }
}

#[derive(Default)]
struct Investigate {
    spot: u32,
}

impl State<Soldier> for Investigate {
    fn enter(&mut self, scope: &mut Scope<Soldier>, world: &mut World) {
        self.spot = scope.take_payload::<Self>().unwrap_or(world.position);
        scope.plan::<Self>().clear().change_to::<Approach, Search>().expect("the plan is empty");
    }

    fn succeeded(&mut self, control: &mut Control<Soldier>, _: &mut World) {
        control.resume::<Patrol>();
    }
}

#[derive(Default)]
struct Approach;

impl State<Soldier> for Approach {
    fn update(&mut self, scope: &mut Scope<Soldier>, world: &mut World) {
        world.walk_towards(scope.ancestor::<Investigate>(self).spot);
    }

    fn transition(&mut self, control: &mut Control<Soldier>, world: &mut World) {
        if world.position == control.ancestor::<Investigate>(self).spot {
            control.succeed();
        }
    }
}

#[derive(Default, Mixins)]
struct Search(#[mixin] Takes<1000>);

impl State<Soldier> for Search {}

#[derive(Default)]
struct Fight;

impl State<Soldier> for Fight {
    fn succeeded(&mut self, control: &mut Control<Soldier>, world: &mut World) {
        if world.enemy > 0 {
            // Scores the three again.
            control.reenter::<Self>();
        } else {
            control.resume::<Patrol>();
        }
    }
}

#[derive(Default, Mixins)]
struct Shoot(#[mixin] Takes<400>);

impl State<Soldier> for Shoot {
    fn score(&self, _: &Scope<Soldier>, world: &World) -> f32 {
        if world.ammo > 0 { 0.7 } else { 0.0 }
    }

    fn enter(&mut self, _: &mut Scope<Soldier>, world: &mut World) {
        world.ammo -= 1;
        world.enemy -= 1;
    }
}

#[derive(Default, Mixins)]
struct Reload(#[mixin] Takes<800>);

impl State<Soldier> for Reload {
    fn score(&self, _: &Scope<Soldier>, world: &World) -> f32 {
        0.6 * f32::from(MAGAZINE - world.ammo) / f32::from(MAGAZINE)
    }

    fn leave(&mut self, _: &mut Scope<Soldier>, world: &mut World) {
        world.ammo = MAGAZINE;
    }
}

#[derive(Default, Mixins)]
struct Bandage(#[mixin] Takes<1000>);

impl State<Soldier> for Bandage {
    fn score(&self, _: &Scope<Soldier>, world: &World) -> f32 {
        1.5 * f32::from(FULL_HEALTH - world.health) / f32::from(FULL_HEALTH)
    }

    fn leave(&mut self, _: &mut Scope<Soldier>, world: &mut World) {
        world.health = FULL_HEALTH;
    }
}
