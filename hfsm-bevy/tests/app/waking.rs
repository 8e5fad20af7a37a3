//! Machines that do not step in every frame.

use std::time::Duration;

use bevy_ecs::prelude::*;
use hfsm_bevy::prelude::*;

use crate::{Log, app, frames, log, trigger};

#[hfsm::machine(context = Me<'_, Gate>, event = Knock, transitions {
    Shut { Knock(_) => Open }
    Open { after(0.25) => Closing }
    Closing { after(0.15) => Shut }
})]
#[derive(Component)]
type Gate = Composite<Watching, Shut, Open, Closing>;

impl EntityContext for Gate {
    type Components = (&'static Name, Ref<'static, Hp>);
    type Resources = ResMut<'static, Log>;
}

#[derive(Component)]
struct Hp(u32);
#[derive(EntityEvent)]
struct Knock(Entity);

#[hfsm::states(Gate, context = Me<'_, Gate>)]
mod states {
    use bevy_ecs::change_detection::DetectChanges;
    use hfsm::State;

    use super::{Gate, Me};

    pub struct Watching;
    pub struct Shut;
    pub struct Open;
    pub struct Closing;

    impl State for Watching {
        fn update(me: &mut Me<Gate>) {
            let (name, hp) = &me.components;
            me.resources.0.push(format!("{name}{}", if hp.is_changed() { " hurt" } else { "" }));
        }
    }
}
use states::{Closing, Open, Shut, Watching};

fn gates(cadence: Cadence) -> (bevy_app::App, [Entity; 2]) {
    let mut app = app(MachinePlugin::<Gate>::new().with_cadence(cadence).react_to::<Knock>());
    let gates =
        ["a", "b"].map(|it| app.world_mut().spawn((Gate::default(), Name::new(it), Hp(9))).id());
    app.world_mut().resource_mut::<MachineStepping<Gate>>().trigger();
    assert_eq!(frames(&mut app), ["a hurt, b hurt"]);
    (app, gates)
}

#[test]
fn a_machine_that_steps_on_events_wakes_at_each_deadline_and_no_oftener() {
    let (mut app, [a, _]) = gates(Cadence::on_event());
    trigger(&mut app, Knock(a));
    assert_eq!(frames(&mut app), ["a", "", "a"]);
    assert!(app.world().get::<Gate>(a).unwrap().is_active::<Closing>());
    let stepped = frames::<6>(&mut app).concat();
    assert!(stepped == "a" && app.world().get::<Gate>(a).unwrap().is_active::<Shut>());
}

#[test]
fn a_deadline_does_not_wait_for_the_delay_after_an_event() {
    let (mut app, [a, _]) = gates(Cadence::after_event(Duration::from_secs(9)));
    trigger(&mut app, Knock(a));
    assert_eq!(frames(&mut app), ["", "", "a"]);
}

#[test]
fn an_interval_misses_no_change_of_a_skipped_frame() {
    let (mut app, [a, _]) = gates(Cadence::every(Duration::from_millis(300)));
    app.world_mut().get_mut::<Hp>(a).unwrap().0 -= 1;
    assert_eq!(frames(&mut app), ["", "a hurt, b", "", "", "a, b"]);
}

#[test]
fn each_machine_sees_the_changes_since_its_own_last_step() {
    let (mut app, [a, b]) = gates(Cadence::on_event());
    for gate in [a, b] {
        app.world_mut().get_mut::<Hp>(gate).unwrap().0 -= 1;
    }
    trigger(&mut app, Knock(a));
    assert_eq!(frames(&mut app), ["a hurt"]);
    trigger(&mut app, Knock(b));
    trigger(&mut app, Knock(a));
    log(&mut app);
    assert_eq!(frames(&mut app), ["b hurt, a"]);
}

#[cfg(feature = "chart")]
#[test]
fn a_chart_that_steps_on_events_wakes_for_its_delays() {
    let chart = crate::chart::scxml(
        r#"<state id="A"><onentry><send event="go" delay="250ms"/></onentry><transition event="go" target="B"/></state>
        <final id="B"/>"#,
    );
    let mut app = app(MachinePlugin::<Statechart>::new().with_cadence(Cadence::on_event()));
    app.add_observer(|done: On<Completion<Statechart>>, mut log: ResMut<Log>| {
        log.0.push(format!("{:?}", done.report));
    });
    app.world_mut().spawn(Statechart::new(&chart));
    assert_eq!(frames(&mut app), ["", "", "Success", ""]);
}

mod own_deadline {
    use hfsm::prelude::*;

    use super::*;

    #[hfsm::machine(context = Me<'_, Fuse>, event = Knock)]
    #[derive(Component)]
    type Fuse = CompositeRoot<Burning>;

    impl EntityContext for Fuse {
        type Components = ();
        type Resources = ResMut<'static, Log>;
    }

    #[derive(Default)]
    struct Burning;

    impl hfsm::State<Fuse, Me<'_, Fuse>> for Burning {
        fn update(&mut self, _: &mut Scope<Fuse>, me: &mut Me<Fuse>) {
            me.resources.0.push("bang".to_owned());
        }
        fn deadlines(&self, deadlines: &mut Deadlines<Me<Fuse>>, me: &Me<Fuse>) {
            deadlines.after((0.25 - me.now()).max(0.0));
        }
    }

    #[test]
    fn an_event_does_not_put_off_a_deadline_that_has_just_passed() {
        let cadence = Cadence::after_event(Duration::from_secs(9));
        let mut app = app(MachinePlugin::<Fuse>::new().with_cadence(cadence).react_to::<Knock>());
        let fuse = app.world_mut().spawn(Fuse::default()).id();
        app.add_systems(bevy_app::PreUpdate, move |mut commands: Commands| {
            commands.trigger(Knock(fuse));
        });
        assert_eq!(frames(&mut app), ["", "", "bang"]);
    }
}
