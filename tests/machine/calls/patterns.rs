//! Small programs of the kinds that users write.

use hfsm::prelude::*;
use shared_states::Done;

use crate::support::active;

#[test]
fn states_read_an_events_data_and_keep_their_own_without_moving() {
    #[hfsm::machine(context = Vec<String>, event = Damage)]
    type Boss = CompositeRoot<Calm, Enraged>;

    struct Damage(u32);

    #[derive(Default)]
    struct Calm {
        taken: u32,
    }

    #[derive(Default)]
    struct Enraged;

    impl State<Boss> for Calm {
        fn react(&mut self, damage: &Damage, control: &mut Control<Boss>, _: &mut Vec<String>) {
            self.taken += damage.0;
            if self.taken >= 10 {
                control.change_to::<Enraged>();
            }
        }
        fn leave(&mut self, _: &mut Scope<Boss>, log: &mut Vec<String>) {
            log.push(format!("took {}", self.taken));
        }
    }

    impl State<Boss> for Enraged {
        fn react(&mut self, damage: &Damage, _: &mut Control<Boss>, log: &mut Vec<String>) {
            log.push(format!("ignored {}", damage.0));
        }
    }

    let (mut boss, mut log) = (Boss::default(), Vec::new());
    for damage in [4, 7, 2] {
        boss.react(&Damage(damage), &mut log);
    }
    assert_eq!(log, ["took 11", "ignored 2"]);
}

#[test]
fn slow_work_starts_in_enter_and_is_polled_with_no_event() {
    #[hfsm::machine(context = Display)]
    type Fsm = CompositeRoot<Writing, Done>;

    #[derive(Default)]
    struct Display {
        writes: u32,
        busy: bool,
    }

    #[derive(Default)]
    struct Writing;

    impl State<Fsm> for Writing {
        fn enter(&mut self, _: &mut Scope<Fsm>, display: &mut Display) {
            *display = Display { writes: display.writes + 1, busy: true };
        }
        fn transition(&mut self, control: &mut Control<Fsm>, display: &mut Display) {
            if !display.busy {
                control.change_to::<Done>();
            }
        }
    }

    let (mut fsm, mut display) = (Fsm::default(), Display::default());
    fsm.update(&mut display);
    fsm.update(&mut display);
    assert_eq!(active(&fsm), "Writing");
    display.busy = false;
    fsm.update(&mut display);
    assert_eq!((active(&fsm).as_str(), display.writes), ("Done", 1));
}

/// Hands over to the other player from `transition`, and from its guard while `rally` holds.
#[derive(Default)]
struct Player<const SIDE: bool>;

#[derive(Default)]
struct Game {
    rally: bool,
    asked: u32,
    entered: u32,
}

#[hfsm::machine(context = Game, max_substitutions = 1_000_000)]
type PingPong = CompositeRoot<Player<false>, Player<true>>;

macro_rules! plays_to {
    ($own:literal, $other:literal) => {
        impl State<PingPong> for Player<$own> {
            fn substitute(&mut self, guard: &mut Guard<PingPong>, game: &mut Game) {
                game.asked += 1;
                if game.rally {
                    guard.change_to::<Player<$other>>();
                }
            }
            fn enter(&mut self, _: &mut Scope<PingPong>, game: &mut Game) {
                game.entered += 1;
            }
            fn transition(&mut self, control: &mut Control<PingPong>, _: &mut Game) {
                control.change_to::<Player<$other>>();
            }
        }
    };
}
plays_to!(false, true);
plays_to!(true, false);

#[test]
fn a_million_moves_need_no_more_stack_than_one() {
    let (mut fsm, mut game) = (PingPong::default(), Game::default());
    for _ in 0..1_000_000 {
        fsm.update(&mut game);
    }
    assert_eq!(game.entered, 1_000_001);
}

#[test]
fn a_million_redirects_need_no_more_stack_than_one() {
    let mut game = Game { rally: true, ..Game::default() };
    assert!(PingPong::default().enter(&mut game).looped());
    assert_eq!((game.asked, game.entered), (1_000_001, 1));
}
