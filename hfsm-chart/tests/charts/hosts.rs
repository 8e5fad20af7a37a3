use std::time::Duration;

use hfsm::{Cadence, Observer, Phase, Record};
use hfsm_chart::{Action, ActionError, Actions, Chart, ChartControl, CustomAction, Host, Instance};

use crate::support::{chart, leaves, scxml};

const DOOR: &str = "<state id='Shut'><transition event='push' cond='true' target='Open'/></state>
    <state id='Open'><transition event='slam' target='Shut'/></state>";

fn door() -> Chart {
    chart(&format!("<state id='Door'>{DOOR}</state>"))
}

#[derive(Default)]
struct Lines(Vec<String>);

impl Observer for Lines {
    fn observe(&mut self, record: &Record<'_>) {
        self.0.push(record.to_string());
    }
}

#[test]
fn an_observer_sees_a_step_of_either_dialect() {
    for (chart, stay) in [(door(), "update Door; "), (scxml(DOOR), "")] {
        let (mut instance, mut lines) = (Instance::new(&chart), Lines::default());
        instance.enter(&mut ()).unwrap();
        _ = instance.react(chart.event("push").unwrap(), &mut ().observed_by(&mut lines));
        assert_eq!(
            lines.0.join("; "),
            format!(
                "begin react; event push; Shut takes a transition on push if true; \
                Shut requests change_to Open; switch Shut -> Open; leave Shut; {stay}enter Open; \
                end: changed, handled"
            )
        );
    }
}

#[test]
fn a_chart_describes_itself() {
    let chart = door();
    let first = chart.transitions().next().unwrap();
    let described =
        r#"TransitionInfo { source: Shut, event: "push", condition: "true", targets: [Open] }"#;
    assert_eq!(format!("{first:?}"), described);
    assert_eq!(Instance::new(&chart).to_string(), "[ ] Door\n  [ ] Shut\n  [ ] Open");
    assert_eq!(chart.state("Door.Open"), chart.state("Open"));
    let unknown = chart.event("psuh").unwrap_err().to_string();
    assert_eq!(unknown, "test.xml has no event `psuh`; did you mean `push`?");
}

#[test]
fn an_event_from_an_action_belongs_to_the_next_step() {
    let chart = door();
    let (push, slam) = (chart.event("push").unwrap(), chart.event("slam").unwrap());
    let mut actions = Actions::<u32>::new();
    let opened = Action::Enter(chart.state("Open").unwrap());
    let spring = actions.subscribe(opened, move |control, _| control.send(slam));
    actions.subscribe(opened, |_, count| *count += 1);

    let (mut instance, mut count) = (Instance::new(&chart).with_step_limit(5), 0);
    _ = instance.react(push, &mut actions.with(&mut count));
    assert_eq!((&*leaves(&instance), count), ("Shut", 1));
    assert!(actions.unsubscribe(spring) && !actions.unsubscribe(spring));
    _ = instance.react(push, &mut actions.with(&mut count));
    assert_eq!((&*leaves(&instance), count), ("Open", 2));
}

#[test]
fn an_action_can_step_another_instance() {
    let chart = door();
    let push = chart.event("push").unwrap();
    let mut actions = Actions::<Instance>::new();
    actions.subscribe(Action::Leave(chart.state("Shut").unwrap()), move |_, inner| {
        _ = inner.react(push, &mut ());
    });
    let (mut outer, mut inner) = (Instance::new(&chart), Instance::new(&scxml(DOOR)));
    _ = outer.react(push, &mut actions.with(&mut inner));
    assert_eq!([leaves(&outer), leaves(&inner)], ["Open", "Open"]);
}

#[test]
fn foreign_elements_reach_the_host_which_can_fail_them() {
    struct Speaker(Vec<String>);
    impl Host for Speaker {
        fn custom(
            &mut self,
            action: &CustomAction,
            _: &mut ChartControl<'_>,
        ) -> Result<(), ActionError> {
            let who = action.attribute("who").ok_or("nobody")?;
            self.0.push(format!(
                "{} {} {who} {}",
                action.namespace(),
                action.name(),
                action.text()
            ));
            Ok(())
        }
    }
    let chart = scxml(
        "<state id='A' xmlns:g='urn:game'><transition event='error.execution' target='B'/>
         <onentry><g:say who='Ann'> Hi </g:say><g:say/><g:say who='Bob'/></onentry></state><state id='B'/>",
    );
    let (mut instance, mut speaker) = (Instance::new(&chart), Speaker(Vec::new()));
    instance.enter(&mut speaker).unwrap();
    assert_eq!((speaker.0.concat(), leaves(&instance)), ("urn:game say Ann Hi".into(), "B".into()));
}

#[test]
fn a_cadence_gathers_events_into_one_step() {
    let chart = chart(
        "<state id='R'><state id='A'><transition event='b' target='B'/><transition event='a' target='C'/></state>
         <state id='B'/><state id='C'/></state>",
    );
    let (mut instance, mut steps) = (Instance::new(&chart), Vec::new());
    let mut cadence = Cadence::after_event(Duration::from_secs(2));
    for (second, event) in (0..).zip(["a", "b", "", ""]) {
        let now = Duration::from_secs(second);
        if let Ok(event) = chart.event(event) {
            instance.send(event);
            cadence.event(now);
        }
        if cadence.due(Phase::Frame, now) {
            _ = instance.update(&mut ());
            steps.push((second, leaves(&instance)));
        }
    }
    assert_eq!(steps, [(2, "B".to_owned())]);
}

mod in_a_typed_state {
    use hfsm::prelude::*;
    use hfsm_chart::Instance;

    #[hfsm::machine(new(Talking))]
    type Npc = CompositeRoot<Talking, Gone>;

    struct Talking(Instance);
    #[derive(Default)]
    struct Gone;

    impl State<Npc> for Talking {
        fn transition(&mut self, control: &mut Control<Npc>, (): &mut ()) {
            if self.0.update(&mut ()).succeeded() {
                control.change_to::<Gone>();
            }
        }

        fn leave(&mut self, _: &mut Scope<Npc>, (): &mut ()) {
            self.0.leave(&mut ());
        }
    }
    impl State<Npc> for Gone {}

    #[test]
    fn an_instance_runs_until_it_is_done() {
        let chart =
            super::scxml("<state><transition event='bye' target='End'/></state><final id='End'/>");
        let mut npc = Npc::new(Talking(Instance::new(&chart)));
        npc.update(&mut ());
        assert!(npc.is_active::<Talking>());
        npc.state_mut::<Talking>().0.send(chart.event("bye").unwrap());
        npc.update(&mut ());
        assert!(npc.is_active::<Gone>() && !npc.state::<Talking>().0.is_entered());
    }
}

#[test]
fn an_execution_error_tells_its_place() {
    struct Places(Vec<String>);
    impl hfsm_chart::Host for Places {
        fn error(&mut self, error: &hfsm_chart::ExecutionError) {
            self.0.push(format!("{}:{}:{}", error.file(), error.line(), error.column()));
        }
    }
    let faulty =
        chart("<scxml><state><onentry>\n  <log expr='nothing'/></onentry></state></scxml>");
    let mut places = Places(Vec::new());
    _ = Instance::new(&faulty).update(&mut places);
    assert_eq!(places.0, ["test.xml:2:3"]);
}
