//! What a chart says to its host.

use std::time::Duration;

use hfsm_chart::{ActionError, ChartControl, CustomAction, Host, Instance, SentEvent};

use crate::support::{Player, chart, leaves, scxml, start};

#[derive(Default)]
struct Ear(Vec<String>);

impl Host for Ear {
    fn sent(
        &mut self,
        event: &SentEvent<'_>,
        control: &mut ChartControl<'_>,
    ) -> Result<(), ActionError> {
        self.0.push(format!("{} {} {:?} {:?}", event.name, event.data, event.target, event.kind));
        if event.name == "ask" {
            control.send_named("answer");
        }
        Ok(())
    }

    fn custom(
        &mut self,
        action: &CustomAction,
        control: &mut ChartControl<'_>,
    ) -> Result<(), ActionError> {
        self.0.push(action.evaluate("gold", control)?.to_string());
        Ok(())
    }
}

#[test]
fn the_host_gets_each_send_with_its_data_when_it_is_due() {
    let chart = scxml(
        "<state><onentry><send event='ask'><param name='n' expr='1 + 1'/></send><send event='own' target='#_internal'/>
           <send event='bell' target='town' type='game' delay='2s'><content>[1]</content></send>
           <send id='x' event='never' target='#_parent' delay='1s'/><cancel sendid='x'/></onentry>
         <transition event='answer' target='B'/></state><state id='B'/>",
    );
    let (mut instance, mut ear) = (Instance::new(&chart), Ear::default());
    assert!(!instance.update(&mut ear).errored());
    assert_eq!((ear.0.len(), &*leaves(&instance)), (1, "B"));
    instance.advance(Duration::from_secs(2));
    assert!(!instance.update(&mut ear).errored());
    assert_eq!(ear.0, [r#"ask {"n":2} None None"#, r#"bell [1] Some("town") Some("game")"#]);
}

fn rewards(attributes: &[&str]) -> (String, bool) {
    let actions: Vec<_> =
        attributes.iter().map(|it| format!("<onentry><g:reward {it}/></onentry>")).collect();
    let chart = scxml(&format!(
        "<datamodel><data id='level' expr='3'/></datamodel><state xmlns:g='urn:game'>{}</state>",
        actions.concat()
    ));
    let mut ear = Ear::default();
    let errored = Instance::new(&chart).update(&mut ear).errored();
    (ear.0.join(" "), errored)
}

#[test]
fn a_custom_action_evaluates_its_attributes() {
    assert_eq!(rewards(&["gold='level * 10' say='Well done (really)'"]), ("30".into(), false));
    assert_eq!(rewards(&["gold='levle'", "silver='1'", "gold='1'"]), ("1".into(), true));
    let with_engine =
        if cfg!(feature = "script") { ("3.0".into(), false) } else { (String::new(), true) };
    assert_eq!(rewards(&["gold='level.toFixed(1)'"]), with_engine);
}

#[test]
fn a_custom_action_that_no_host_handles_is_an_error() {
    let mut player = start(
        "<state xmlns:g='urn:game'><onentry><g:reward/></onentry><transition event='error.execution' target='B'/></state><state id='B'/>",
    );
    assert_eq!(
        [player.errors(), leaves(&player.instance)],
        ["no host handles the action <reward>", "B"]
    );
}

#[test]
fn a_synchronous_chart_refuses_the_data_of_an_event() {
    let mut player = Player::start(&chart(
        "<state id='R'><state id='A'><transition event='hit' target='B'/></state><state id='B'/></state>",
    ));
    player.instance.send_named_with("hit", 3);
    assert_eq!([player.step(""), player.step("")].map(hfsm::Outcome::errored), [true, false]);
    assert!(player.errors().starts_with("`hit` came with data") && leaves(&player.instance) == "B");
}
