//! A character controller from `charts/character.xml`, whose entry pseudo-states pick the pose.

use std::error::Error;
use std::io::{self, Write};

use hfsm_chart::{Action, Actions, Chart, Instance};

/// What the player does, the speed, whether the feet touch the ground, and an event.
const SCRIPT: [(&str, f32, bool, Option<&str>); 8] = [
    ("waits", 0.0, true, None),
    ("pushes the stick a little", 3.0, true, None),
    ("pushes it fully", 8.0, true, None),
    ("jumps", 8.0, true, Some("jump")),
    ("reaches the top", 8.0, false, Some("apex")),
    ("lands at speed", 8.0, true, None),
    ("crouches", 8.0, true, Some("crouch")),
    ("slows down", 1.0, true, None),
];

fn main() -> Result<(), Box<dyn Error>> {
    let chart = Chart::parse("character.xml", include_str!("charts/character.xml"))?;
    let (speed, grounded) = (chart.property("speed")?, chart.property("grounded")?);

    // The context of each action is the list of effects to play in this frame.
    let mut actions = Actions::<Vec<&str>>::new();
    for (action, effect) in [
        (Action::Enter(chart.state("Rising")?), "grunt"),
        (Action::Leave(chart.state("Air")?), "thud"),
        (Action::Pass(chart.state("Landing")?), "dust"),
        (Action::Stay(chart.state("Run")?), "footstep"),
    ] {
        actions.subscribe(action, move |_, effects| effects.push(effect));
    }

    let mut character = Instance::new(&chart);
    character.enter(&mut ())?;
    for (deed, now_speed, is_grounded, event) in SCRIPT {
        character.set(speed, now_speed);
        character.set(grounded, is_grounded);
        if let Some(name) = event {
            character.send(chart.event(name)?);
        }
        let mut effects = Vec::new();
        _ = character.update(&mut actions.with(&mut effects));
        let pose: Vec<_> = character.active_states().skip(1).map(hfsm::StateInfo::name).collect();
        writeln!(io::stdout(), "{deed:26}{:22}{}", pose.join(" "), effects.join(", "))?;
    }
    Ok(())
}
