//! The data of heads, and queries.

use crate::support::*;

#[hfsm::machine(share(Game, Level), query = Vec<u32>)]
type Fsm = Composite<Game, Selectable<Level, Coin, Orthogonal<Bonus, Composite<_, Gem>>>, Plain<0>>;

#[derive(Default)]
struct Game(u32);
#[derive(Default)]
struct Level(u32);
#[derive(Default)]
struct Coin;
#[derive(Default)]
struct Bonus;
#[derive(Default)]
struct Gem;

impl State<Fsm> for Game {
    fn query(&self, answer: &mut Vec<u32>, (): &()) {
        answer.push(self.0);
    }
}

impl State<Fsm> for Level {
    fn query(&self, answer: &mut Vec<u32>, (): &()) {
        answer.push(self.0);
    }
}

impl Select<Fsm> for Level {
    fn select(&mut self, scope: &Scope<Fsm>, (): &mut ()) -> Choice<Fsm, Self> {
        if scope.ancestor::<Game>(self).0 > 0 {
            Choice::of::<Bonus>()
        } else {
            Choice::of::<Coin>()
        }
    }
}

impl State<Fsm> for Coin {
    fn update(&mut self, scope: &mut Scope<Fsm>, (): &mut ()) {
        scope.ancestor_mut::<Level>(self).0 += 5;
        scope.ancestor_mut::<Game>(self).0 += 1;
    }
    fn transition(&mut self, control: &mut Control<Fsm>, (): &mut ()) {
        if control.ancestor::<Level>(self).0 == 10 {
            control.change_to::<Level>();
        }
    }
}

impl State<Fsm> for Bonus {}

impl State<Fsm> for Gem {
    fn substitute(&mut self, guard: &mut Guard<Fsm>, (): &mut ()) {
        guard.ancestor_mut::<Game>(self).0 += 100;
    }
}

fn answer(fsm: &Fsm) -> Vec<u32> {
    let mut answer = Vec::new();
    fsm.query(&mut answer, &());
    answer
}

#[test]
fn states_read_and_write_their_heads_at_any_depth() {
    let mut fsm = Fsm::default();
    fsm.update(&mut ());
    fsm.update(&mut ());
    assert_eq!(active(&fsm), "Game Level Bonus Gem");
    assert_eq!((fsm.state::<Game>().0, fsm.state::<Level>().0), (102, 10));
}

#[test]
fn a_query_visits_the_active_states_outermost_first_and_moves_nothing() {
    let mut fsm = Fsm::default();
    assert_eq!(answer(&fsm), []);
    fsm.update(&mut ());
    fsm.change_to::<Plain<0>>();
    assert_eq!(answer(&fsm), [1, 5]);
    fsm.apply(&mut ());
    assert_eq!(answer(&fsm), [1]);
}
