//! More than 255 states, regions, and sub-states of one region.

use hfsm::prelude::*;
use hfsm::{Request, StateId};

use crate::support::active;

/// Logs its number at entry, and the negative of it on leaving.
#[derive(Default)]
struct Cell<const ROW: i32, const COLUMN: i32, const PLACE: i32>;

impl<M: Machine, const ROW: i32, const COLUMN: i32, const PLACE: i32> State<M, Vec<i32>>
    for Cell<ROW, COLUMN, PLACE>
{
    fn enter(&mut self, _: &mut Scope<M>, log: &mut Vec<i32>) {
        log.push(ROW * 100 + COLUMN * 10 + PLACE);
    }
    fn leave(&mut self, _: &mut Scope<M>, log: &mut Vec<i32>) {
        log.push(-(ROW * 100 + COLUMN * 10 + PLACE));
    }
}

macro_rules! grid {
    (@ $($row:tt $column:tt)*) => {
        #[hfsm::machine(context = Vec<i32>)]
        type Grid =
            CompositeRoot<$(Composite<_, Cell<$row, $column, 1>, Cell<$row, $column, 2>>),*>;
    };
    ($($row:tt)*) => {
        grid!(@ $($row 0 $row 1 $row 2 $row 3 $row 4 $row 5 $row 6 $row 7 $row 8 $row 9)*);
    };
}
grid!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29);

#[test]
fn each_of_three_hundred_regions_can_be_visited_and_remembers_its_state() {
    let (mut fsm, mut log) = (Grid::default(), Vec::new());
    let regions: Vec<_> = Grid::TREE.root().children().collect();
    assert_eq!((regions.len(), Grid::TREE.id_count()), (300, 901));
    let expected: Vec<_> =
        (0..300).flat_map(|region| [region * 10 + 2, -(region * 10 + 2)]).collect();

    for region in &regions {
        fsm.request(Request::ChangeTo, region.children().last().unwrap().id()).unwrap();
        fsm.apply(&mut log);
    }
    fsm.leave(&mut log);
    assert_eq!(log, expected);

    log.clear();
    for region in &regions {
        fsm.request(Request::Resume, region.id()).unwrap();
        fsm.update(&mut log);
    }
    fsm.leave(&mut log);
    assert_eq!(log, expected);
}

#[test]
fn a_late_state_is_not_mistaken_for_the_one_256_places_before_it() {
    let (mut fsm, mut log) = (Grid::default(), Vec::new());
    fsm.change_to::<Cell<29, 9, 1>>();
    fsm.enter(&mut log);
    assert!(fsm.is_active::<Cell<29, 9, 1>>() && !fsm.is_active::<Cell<4, 3, 1>>());
    assert_eq!(active(&fsm), "Cell<29, 9, 1>");
    fsm.leave(&mut log);
    fsm.request(Request::Resume, StateId::ROOT).unwrap();
    fsm.enter(&mut log);
    assert_eq!(log, [2991, -2991, 2991]);
}
