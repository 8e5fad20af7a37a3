//! Contexts and events that borrow.

use hfsm::prelude::*;

#[test]
fn a_context_and_an_event_can_each_have_several_lifetimes() {
    struct Two<'a, 'b>(&'a mut String, &'b mut &'b str);
    struct Words<'a, 'b>(&'a str, &'b str);

    #[hfsm::machine(context = Two<'_, '_>, event = Words<'_, '_>)]
    type Fsm = CompositeRoot<Join>;

    #[derive(Default, Mixins)]
    struct Join(#[mixin] Tracked);

    impl State<Fsm, Two<'_, '_>> for Join {
        fn react(&mut self, words: &Words<'_, '_>, _: &mut Control<Fsm>, two: &mut Two<'_, '_>) {
            two.0.extend([words.0, two.1, words.1]);
        }
    }

    let (mut fsm, mut text) = (Fsm::default(), String::new());
    for word in ["a", "b"].map(String::from) {
        fsm.react(&Words(&word, ";"), &mut Two(&mut text, &mut word.to_uppercase().as_str()));
    }
    assert_eq!((text.as_str(), fsm.state::<Join>().0.entries()), ("aA;bB;", 1));
}

#[test]
fn a_context_can_hold_a_reference_to_something_that_borrows() {
    struct Commands<'w, 's> {
        world: &'w u32,
        queue: &'s mut Vec<u32>,
    }
    struct Frame<'a, 'w, 's> {
        commands: &'a mut Commands<'w, 's>,
    }

    #[hfsm::machine(context = Frame<'_, '_, '_>)]
    type Fsm = CompositeRoot<Spawn>;

    #[derive(Default)]
    struct Spawn;

    impl State<Fsm, Frame<'_, '_, '_>> for Spawn {
        fn update(&mut self, _: &mut Scope<Fsm>, frame: &mut Frame<'_, '_, '_>) {
            frame.commands.queue.push(*frame.commands.world);
        }
    }

    fn system(fsms: &mut [Fsm], mut commands: Commands) {
        for fsm in fsms {
            fsm.update(&mut Frame { commands: &mut commands });
        }
    }

    let mut queue = Vec::new();
    system(&mut [Fsm::default(), Fsm::default()], Commands { world: &7, queue: &mut queue });
    assert_eq!(queue, [7, 7]);
}

#[test]
fn a_context_can_be_a_trait_object() {
    trait Hal {
        fn beep(&mut self);
    }

    struct Speaker<'a>(&'a mut u32);

    impl Hal for Speaker<'_> {
        fn beep(&mut self) {
            *self.0 += 1;
        }
    }

    #[hfsm::machine(context = dyn Hal + '_)]
    type Fsm = CompositeRoot<Alarm>;

    #[derive(Default)]
    struct Alarm;

    impl State<Fsm, dyn Hal + '_> for Alarm {
        fn update(&mut self, _: &mut Scope<Fsm>, hal: &mut (dyn Hal + '_)) {
            hal.beep();
        }
    }

    let mut beeps = 0;
    Fsm::default().update(&mut Speaker(&mut beeps));
    assert_eq!(beeps, 1);
}

#[test]
fn a_context_can_be_a_tuple_of_references_and_an_event_a_slice() {
    #[hfsm::machine(context = (&mut usize, &usize), event = [&str])]
    type Fsm = CompositeRoot<Count>;

    #[derive(Default)]
    struct Count;

    impl State<Fsm, (&mut usize, &usize)> for Count {
        fn react(&mut self, words: &[&str], _: &mut Control<Fsm>, sums: &mut (&mut usize, &usize)) {
            *sums.0 += words.len() * sums.1;
        }
    }

    let mut total = 0;
    Fsm::default().react(&["a", "b"], &mut (&mut total, &10));
    assert_eq!(total, 20);
}
