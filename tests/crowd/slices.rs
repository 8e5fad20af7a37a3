use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;

use hfsm::crowd::{Error, Pool};
use hfsm::prelude::*;

#[hfsm::machine(context = u32, event = str)]
#[derive(Clone, PartialEq, Debug)]
pub type Counter = CompositeRoot<Counting, Done>;

#[derive(Clone, Default, PartialEq, Debug)]
pub struct Counting;
#[derive(Clone, Default, PartialEq, Debug)]
pub struct Done;

impl State<Counter> for Counting {
    fn transition(&mut self, control: &mut Control<Counter>, count: &mut u32) {
        *count = count.checked_add(1).expect("room to count");
        if count.is_multiple_of(3) {
            control.change_to::<Done>();
        }
    }
}

impl State<Counter> for Done {
    fn react(&mut self, text: &str, control: &mut Control<Counter>, count: &mut u32) {
        *count += text.parse::<u32>().unwrap();
        control.consume();
    }
}

fn crowd() -> (Vec<Counter>, Vec<u32>) {
    (vec![Counter::default(); 100], (0..100).collect())
}

#[test]
fn a_pool_does_what_a_loop_does() {
    let mut expected = crowd();
    for (machine, count) in expected.0.iter_mut().zip(&mut expected.1) {
        machine.update(count);
        machine.react("500", count);
    }
    for (threads, batch) in [(1, 7), (2, 0), (3, 7), (8, 99), (0, usize::MAX)] {
        let (pool, (mut machines, mut counts)) = (Pool::new(threads).with_batch(batch), crowd());
        assert!(pool.update(&mut machines, &mut counts).unwrap().changed());
        assert!(pool.react(&mut machines, "500", &mut counts).unwrap().handled());
        assert_eq!((machines, counts), expected);
    }
}

#[test]
fn only_a_crowd_larger_than_a_batch_leaves_the_callers_thread() {
    for (threads, batch, is_here) in [(2, 10, true), (2, 9, false), (1, 1, true)] {
        let (pool, caller) = (Pool::new(threads).with_batch(batch), thread::current().id());
        let mut seen = [(0, false); 10];
        let note =
            |index, (): &mut (), seen: &mut _| *seen = (index, thread::current().id() == caller);
        pool.for_each(&mut [(); 10], &mut seen, note).unwrap();
        assert_eq!(seen, std::array::from_fn(|index| (index, is_here)));
    }
}

#[test]
fn slices_of_different_lengths_are_refused() {
    let (mut machines, mut counts) = crowd();
    let result = Pool::new(1).update(&mut machines, &mut counts[1..]);
    assert_eq!(result, Err(Error::Lengths { machines: 100, contexts: 99 }));
    assert_eq!((machines, counts), crowd());
}

#[test]
fn a_panic_reaches_the_caller_and_the_pool_goes_on() {
    let (pool, (mut machines, mut counts)) = (Pool::new(3).with_batch(4), crowd());
    counts[50] = u32::MAX;
    let panic = catch_unwind(AssertUnwindSafe(|| pool.update(&mut machines, &mut counts)));
    assert_eq!(panic.unwrap_err().downcast_ref(), Some(&String::from("room to count")));
    let (mut machines, mut counts) = crowd();
    pool.update(&mut machines, &mut counts).unwrap();
    assert!(counts.into_iter().eq(1..=100));
}
