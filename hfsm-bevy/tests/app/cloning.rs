use bevy_ecs::prelude::*;
use hfsm_bevy::prelude::*;

use crate::door::{self, Door, Label, Open, Push};
use crate::{app, frames, log, problems, trigger};

#[test]
fn a_moved_machine_keeps_its_states_and_leaves_once() {
    let mut app = app(door::plugin().mark::<Open>());
    let (old, new) = (door::spawn(&mut app, "old"), app.world_mut().spawn(Label("new")).id());
    trigger(&mut app, Push(old));
    log(&mut app);
    app.world_mut().entity_mut(old).move_components::<Door>(new);
    assert_eq!(frames(&mut app), ["new open for 100"]);
    let has = |entity: Entity| app.world().entity(entity).contains::<Active<Open>>();
    assert!(!has(old) && has(new));
    app.world_mut().despawn(old);
    app.world_mut().despawn(new);
    assert_eq!((log(&mut app), problems(&mut app)), ("new -Open".to_owned(), vec![]));
}

#[test]
fn a_cloned_entity_has_the_machine_as_it_is() {
    let mut app = app(door::plugin());
    let door = door::spawn(&mut app, "a");
    trigger(&mut app, Push(door));
    log(&mut app);
    app.world_mut().entity_mut(door).clone_and_spawn();
    assert_eq!(frames(&mut app), ["a open for 100, a open for 100"]);
}

#[cfg(feature = "chart")]
mod charts {
    use hfsm_chart::Instance;

    use super::*;
    use crate::chart::scxml;

    #[derive(Clone)]
    struct Host<const CLONES: bool>;

    impl<const CLONES: bool> EntityContext for Host<CLONES> {
        type Components = ();
        type Resources = ();
    }

    impl<const CLONES: bool> ChartHost for Host<CLONES> {
        fn clone_host(&self) -> Option<Self> {
            CLONES.then_some(Self)
        }
    }

    /// The active state of the original and of a clone, and then of an entity that the chart is moved to.
    fn copies<H: ChartHost>(host: H) -> ([Option<String>; 3], Vec<ProblemKind>) {
        let chart =
            scxml(r#"<state id="A"><transition event="go" target="B"/></state><state id="B"/>"#);
        let mut app = app(MachinePlugin::<Statechart<H>>::new());
        let first = app.world_mut().spawn(Statechart::with_host(Instance::new(&chart), host)).id();
        trigger(&mut app, ChartEvent::new(first, "go"));
        let clone = app.world_mut().entity_mut(first).clone_and_spawn();
        let heir = app.world_mut().spawn_empty().id();
        app.world_mut().entity_mut(first).move_components::<Statechart<H>>(heir);
        let state = |entity| {
            Some(app.world().get::<Statechart<H>>(entity)?.active_states().last()?.to_string())
        };
        ([first, clone, heir].map(state), problems(&mut app))
    }

    #[test]
    fn a_chart_is_cloned_and_moved_with_its_entity() {
        let b = || Some("B".to_owned());
        assert_eq!(copies(()), ([None, b(), b()], vec![]));
        assert_eq!(copies(Host::<true>), ([None, b(), b()], vec![]));
        assert_eq!(copies(Host::<false>), ([None, None, b()], vec![ProblemKind::HostNotCloned]));
    }
}
