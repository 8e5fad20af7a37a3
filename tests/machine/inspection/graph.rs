//! The arrows of a machine that has not run, and what is made from them.

use hfsm::StateInfo;
use hfsm::debug::{Diagram, Review};

use crate::support::*;

#[derive(Clone)]
pub enum Ev {
    Noise(u8),
    Lost,
    Hit,
}

#[hfsm::machine(context = Script<Guardian>, event = Ev, defer = 1, transitions {
    Alive { Ev::Hit if cx.level == 0 => force Dead then cx.say("ouch"), Ev::Hit }
    Idle { Ev::Noise(1..) | Ev::Lost => resume Alert, after(2 * 30) => Patrol }
    Patrol { Ev::Lost => defer, if cx.level > 9 => Idle }
})]
type Guardian =
    CompositeRoot<Composite<Alive, Idle, Patrol, Composite<Alert, Search, Chase>>, Dead, Secret, A>;

#[hfsm::states(Guardian)]
mod states {
    use super::*;

    pub struct Alive;
    pub struct Idle;
    pub struct Patrol;
    pub struct Alert;
    pub struct Dead;
    pub struct Secret;

    pub struct Search {
        #[mixin]
        #[default(Timeout::after(5))]
        gives_up: Timeout<u16, Idle>,
    }

    impl State for Search {
        fn react(event: &Ev, control: &mut Control, script: &mut Script<Guardian>) {
            match event {
                Ev::Noise(volume) if *volume > 3 => control.change_to::<Chase>(),
                Ev::Lost if script.level > 0 => control.reenter::<Self>(),
                _ => {}
            }
        }
    }

    pub struct Chase;

    impl State for Chase {
        fn transition(control: &mut Control, script: &mut Script<Guardian>) {
            if script.level == 1 {
                control.change_to::<Search>();
            } else {
                give_up(control);
            }
        }
    }

    fn give_up(control: &mut Control<Guardian>) {
        control.change_to::<Idle>();
    }
}
use states::*;

fn names<'a>(states: impl Iterator<Item = StateInfo<'a>>) -> Vec<&'a str> {
    states.map(StateInfo::name).collect()
}

#[test]
fn it_lists_rows_timers_and_noted_requests() {
    let mut arrows = Vec::new();
    Guardian::graph().for_each_arrow(|arrow| {
        arrows.push(format!("{} > {}: {arrow}", arrow.from, arrow.to.map_or("", StateInfo::name)));
    });
    let expected = [
        r#"Alive > Dead: Ev::Hit [cx.level == 0] / cx.say("ouch") (force)"#,
        "Alive > : Ev::Hit",
        "Idle > Alert: Ev::Noise(1..) | Ev::Lost (resume)",
        "Idle > Patrol: after(2 * 30)",
        "Patrol > : Ev::Lost / defer",
        "Patrol > Idle: [cx.level > 9]",
        "Search > Idle: gives_up",
        "Search > Chase: Ev::Noise(volume) [*volume > 3]",
        "Search > Search: Ev::Lost [script.level > 0]",
        "Chase > Search: [script.level == 1]",
    ];
    assert_eq!(arrows, expected);
}

#[test]
fn the_machine_moves_along_them() {
    let (mut fsm, mut script) = start!(Guardian);
    script.level = 1;
    send(&mut fsm, &mut script, [Ev::Noise(1), Ev::Lost, Ev::Noise(4), Ev::Hit]);
    assert_eq!(active(&fsm), "Alive Alert Chase");
}

#[test]
fn it_tells_which_states_it_could_not_see_into() {
    let graph = Guardian::graph();
    assert_eq!(
        names(graph.tree().iter().filter(|state| graph.is_opaque(state.id()))),
        ["Chase", "A"]
    );
}

#[test]
fn a_diagram_has_the_arrows_and_the_initial_markers() {
    let mermaid = Diagram::of(Guardian::graph()).to_mermaid();
    for line in ["  [*] --> s1\n", "    [*] --> s2\n", "      [*] --> s5\n", "  s2 --> s3: after"] {
        assert!(mermaid.contains(line), "{line} is not in {mermaid}");
    }
    let dot = Diagram::of(Guardian::graph()).to_dot();
    for line in ["i4 -> s5;", r#"s3 -> s2 [label="[cx.level > 9]"];"#, r"Patrol\nEv::Lost / defer"]
    {
        assert!(dot.contains(line), "{line} is not in {dot}");
    }
}

#[test]
fn a_review_lists_the_states_that_no_arrow_reaches_or_leaves() {
    let review = Review::of(Guardian::graph());
    assert_eq!(names(review.unreached()), ["Secret", "A"]);
    assert_eq!(names(review.dead_ends()), ["Dead", "Secret", "A"]);
    assert_eq!(names(review.opaque()), ["Chase", "A"]);
}

#[test]
fn states_that_only_reach_each_other_are_not_reached() {
    #[hfsm::machine(transitions {
        Plain<0> { () => Plain<4> }
        Plain<1> { () => Plain<2> }
        Plain<2> { () => Plain<1> }
    })]
    type Fsm = CompositeRoot<
        Plain<0>,
        Plain<1>,
        Plain<2>,
        Orthogonal<_, Composite<_, Plain<3>, Plain<4>>, Composite<_, Plain<5>, Plain<6>>>,
    >;

    let review = Review::of(Fsm::graph());
    assert_eq!(names(review.unreached()), ["Plain<1>", "Plain<2>", "Plain<3>", "Plain<6>"]);
}

#[test]
fn a_review_has_a_table_of_states_by_events() {
    let expected = r"| State | `Ev::Hit` | `Ev::Noise` | `Ev::Lost` | No event |
|---|---|---|---|---|
| `Alive` | `[cx.level == 0] → Dead (force)`<br>`stays` |  |  |  |
| `Idle` | ↑ | `(1..) → Alert (resume)` | `→ Alert (resume)` | `after(2 * 30) → Patrol` |
| `Patrol` | ↑ |  | `defer` | `[cx.level > 9] → Idle` |
| `Alert` | ↑ |  |  |  |
| `Search` | ↑ | `(volume) [*volume > 3] → Chase` | `[script.level > 0] → Search` | `gives_up → Idle` |
| `Chase` ? | ↑ |  |  | `[script.level == 1] → Search` |
| `Dead` |  |  |  |  |
| `Secret` |  |  |  |  |
| `A` ? |  |  |  |  |
";
    assert_eq!(Review::of(Guardian::graph()).to_table(), expected);
}
