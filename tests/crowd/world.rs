use hfsm::SnapshotError;
use hfsm::crowd::{Behaviour, Entity, EntityId, Error, Me, SavedBehaviour, Shared, World};
use hfsm::{Mixins, Outcome, Timeout, prelude::*};
use serde::{Deserialize, Serialize};

use crate::puppets::Order::{Bequeath, Die, Go, Look, Note, Send, Spawn, Vanish};
use crate::puppets::{Actor, Bowing, Prop, Theatre, actor, log, prop, props, theatre, tiles};

static_assertions::assert_impl_all!(World<Theatre>: std::fmt::Debug, std::marker::Send, Sync);

#[test]
fn an_active_entity_reads_its_messages_and_then_updates_but_a_reactive_one_never_updates() {
    let mut world = theatre(2);
    let ids = [world.spawn(actor(0)).unwrap(), world.spawn(prop(0)).unwrap()];
    world.step();
    for id in ids {
        world.send(id, vec![Note(1)]).unwrap();
    }
    world.step();
    world.step();
    assert_eq!(log(&world, ids[0]), ["enter", "update", "1 from owner", "update", "update"]);
    assert_eq!(log(&world, ids[1]), ["enter", "1 from owner"]);
}

#[test]
fn a_message_arrives_in_the_next_step_in_the_order_of_senders() {
    let mut world = theatre(3);
    let [first, reader] = props(&mut world, [0, 0]);
    // Active entities step before these props, but this one has the higher id.
    let last = world.spawn(actor(0)).unwrap();
    for sender in [last, first] {
        world.send(sender, vec![Send(reader, vec![Note(2)]), Send(reader, vec![Note(1)])]).unwrap();
    }
    world.step();
    assert_eq!(log(&world, reader), ["enter"]);
    world.send(reader, vec![Note(3)]).unwrap();
    assert_eq!(world.step().delivered, 5);
    assert_eq!(
        log(&world, reader),
        ["enter", "3 from owner", "2 from 0v1", "1 from 0v1", "2 from 2v1", "1 from 2v1"]
    );
}

#[test]
fn tens_of_thousands_of_messages_keep_their_order() {
    for threads in [1, 3] {
        let mut world = theatre(threads);
        let ids = props(&mut world, [0; 3]);
        for sender in ids.into_iter().rev() {
            let sends = (0..12_000).map(|n| Send(ids[n as usize % 3], vec![Note(n)]));
            world.send(sender, sends.collect()).unwrap();
        }
        world.step();
        assert_eq!(world.step().delivered, 36_000);
        for (first, reader) in (0..).zip(ids) {
            let from = |id| (first..12_000).step_by(3).map(move |n| format!("{n} from {id}"));
            assert!(log(&world, reader).into_iter().skip(1).eq(ids.into_iter().flat_map(from)));
        }
    }
}

#[test]
fn others_are_seen_as_they_were_when_the_step_began() {
    let mut world = theatre(1);
    let [mover, dying, watcher] = props(&mut world, [1, 2, 3]);
    world.send(mover, vec![Go(9)]).unwrap();
    world.send(dying, vec![Die]).unwrap();
    for _ in 0..2 {
        world.send(watcher, vec![Look(mover), Look(dying)]).unwrap();
        world.step();
    }
    assert_eq!(log(&world, watcher), ["enter", "Ok(1)", "Ok(2)", "Ok(9)", "Err(Stale(1v1))"]);
}

#[test]
fn a_stale_id_is_an_error_even_when_its_index_is_used_again() {
    let mut world = theatre(1);
    let [dead, sender] = props(&mut world, [1, 2]);
    world.send(sender, vec![Send(dead, vec![Go(7)])]).unwrap();
    world.step();
    world.despawn(dead).unwrap();
    let heir = world.spawn(prop(3)).unwrap();
    assert_eq!((heir.index(), world.step().undeliverable, tiles(&world)), (0, 1, vec![3, 2]));

    for id in [dead, EntityId::from_bits(u64::MAX).unwrap()] {
        let errors = [
            world.despawn(id).err(),
            world.send(id, vec![]).err(),
            world.edit::<Prop>(id, |_, _| {}).err(),
            world.get::<Prop>(id).err(),
            world.roster().get(id).err(),
        ];
        assert_eq!(errors, [Some(Error::Stale(id)); 5]);
    }
    assert_eq!(world.get::<Actor>(heir).err(), Some(Error::WrongKind(heir)));
}

#[test]
fn an_edit_shows_at_once_and_wakes_a_reactive_entity() {
    let mut world = theatre(1);
    let [id] = props(&mut world, [1]);
    let edit = |prop: &mut Prop, machine: &mut <Prop as Entity>::Machine| {
        prop.tile = 5;
        machine.change_to::<Bowing>();
    };
    world.edit(id, edit).unwrap();
    assert_eq!(tiles(&world), [5]);
    assert!(world.step().outcome.changed());
    assert!(world.get::<Prop>(id).unwrap().1.is_active::<Bowing>());
}

#[test]
fn an_entity_leaves_when_it_is_removed_and_can_still_send_and_spawn() {
    type Removal = fn(&mut World<Theatre>, EntityId) -> Result<(), Error>;
    let removals: [(Removal, bool); 4] = [
        (|world, id| world.send(id, vec![Die]), true),
        (World::despawn, true),
        (|world, id| world.send(id, vec![Vanish, Die]), false),
        (World::despawn_silently, false),
    ];
    for (remove, leaves) in removals {
        let mut world = theatre(2);
        let [heir, dying] = props(&mut world, [1, 2]);
        world.send(dying, vec![Bequeath(heir), Send(heir, vec![Note(7)])]).unwrap();
        world.step();
        remove(&mut world, dying).unwrap();
        world.restore(&world.snapshot().unwrap(), Theatre::default()).unwrap();
        world.step();
        world.step();
        let count = 2 + usize::from(leaves);
        assert_eq!(log(&world, heir), ["enter", "7 from 1v1", "0 from 1v1"][..count]);
        assert_eq!(
            (tiles(&world), world.roster().contains(dying)),
            ([1, 2][..count - 1].to_vec(), false)
        );
    }
}

#[test]
fn an_army_is_spawned_whole_or_not_at_all() {
    let mut world = theatre(1);
    world.limits_mut().entities = 3;
    assert_eq!(world.spawn_all(std::iter::repeat(prop(0))), Err(Error::TooManyEntities(3)));
    assert!(world.roster().is_empty());
    let ids = props(&mut world, [1, 2, 3]).map(|id| id.to_string());
    assert_eq!((ids, tiles(&world)), (["0v1", "1v1", "2v1"].map(String::from), vec![1, 2, 3]));
}

#[test]
fn a_storm_of_messages_is_cut_at_the_limit_and_the_lowest_ids_are_heard() {
    for threads in [1, 2, 3, 8] {
        let mut world = theatre(threads);
        let [reader, shouters @ ..] = props(&mut world, [0; 21]);
        for shouter in shouters {
            world.send(shouter, (0..3).map(|n| Send(reader, vec![Note(n)])).collect()).unwrap();
        }
        world.limits_mut().messages = 4;
        assert_eq!(world.send(reader, vec![]), Err(Error::TooManyMessages(4)));
        assert_eq!((world.step().messages_over_limit, world.step().delivered), (56, 4));
        assert_eq!(
            log(&world, reader)[1..],
            ["0 from 1v1", "1 from 1v1", "2 from 1v1", "0 from 2v1"]
        );
    }
}

#[test]
fn a_storm_of_spawns_is_cut_at_the_limits() {
    for threads in [1, 2, 3, 8] {
        let mut world = theatre(threads);
        let parents = props(&mut world, [0; 9]);
        (world.limits_mut().spawns, world.limits_mut().entities) = (3, 14);
        let reports = [(); 2].map(|()| {
            for (tile, parent) in (1..).zip(parents) {
                world.send(parent, vec![Spawn(tile), Spawn(tile + 10)]).unwrap();
            }
            let report = world.step();
            (report.spawned, report.spawns_over_limit)
        });
        assert_eq!(reports, [(3, 15), (2, 16)]);
        assert_eq!(tiles(&world)[9..], [1, 11, 2, 1, 11]);
    }
}

/// A script in the shared data, run by something that is not a typed machine, beside one that is.
struct Script {
    lines: [u8; 3],
    now: u32,
}

impl Shared for Script {
    type Kinds = (Reader, Egg);
    type Public = u8;
    type Message = ();
}

impl Clock for Script {
    type Instant = u32;
    fn now(&self) -> u32 {
        self.now
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Reader(u8);
#[derive(Clone)]
struct Bookmark(usize);

impl Entity for Reader {
    type Shared = Script;
    type Machine = Bookmark;
    fn public(&self, _: &Bookmark) -> u8 {
        self.0
    }
}

impl Behaviour<Reader> for Bookmark {
    fn apply(&mut self, _: &mut Me<Reader>) -> Outcome {
        Outcome::default()
    }
    fn react(&mut self, (): &(), _: &mut Me<Reader>) -> Outcome {
        Outcome::default()
    }
    fn update(&mut self, me: &mut Me<Reader>) -> Outcome {
        me.0 = me.shared().lines[self.0];
        self.0 += 1;
        Outcome::default()
    }
}

impl SavedBehaviour<Reader> for Bookmark {
    fn save(&self, _: &mut Vec<u8>, _: &Me<Reader>) -> Result<(), SnapshotError> {
        Ok(())
    }
    fn restore(_: &[u8], _: &[u8], me: &mut Me<Reader>) -> Result<Self, SnapshotError> {
        Ok(Self(me.steps().try_into().unwrap()))
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Egg;

impl Entity for Egg {
    type Shared = Script;
    type Machine = Hatching;
    fn public(&self, machine: &Hatching) -> u8 {
        machine.is_active::<Bowing>().into()
    }
}

#[hfsm::machine(context = Me<'_, Egg>, snapshot)]
#[derive(Clone)]
type Hatching = CompositeRoot<Warm, Bowing>;

#[derive(Clone, Mixins, Serialize, Deserialize)]
struct Warm(#[mixin] Timeout<u32, Bowing>);

impl Default for Warm {
    fn default() -> Self {
        Self(Timeout::after(10))
    }
}

impl State<Hatching, Me<'_, Egg>> for Warm {}

#[test]
fn any_behaviour_lives_beside_a_machine_that_reads_the_shared_clock() {
    let mut world = World::new(Script { lines: [7, 8, 9], now: 0 });
    let ids = [world.spawn_with(Reader(0), Bookmark(0)).unwrap(), world.spawn(Egg).unwrap()];
    let seen = [0, 9, 10].map(|now| {
        world.shared_mut().unwrap().now = now;
        world.step();
        ids.map(|id| *world.roster().get(id).unwrap())
    });
    assert_eq!(seen, [[7, 0], [8, 0], [9, 1]]);
}

#[test]
fn a_restore_goes_on_from_the_clock_that_comes_with_it() {
    let script = |now| Script { lines: [7, 8, 9], now };
    let mut world = World::new(script(500));
    let ids = [world.spawn_with(Reader(0), Bookmark(0)).unwrap(), world.spawn(Egg).unwrap()];
    world.step();
    world.shared_mut().unwrap().now = 501;
    let saved = world.snapshot().unwrap();

    let mut world = World::new(script(0));
    assert!(world.restore(&saved[1..], script(40)).is_err());
    assert_eq!(world.shared().now, 0);
    world.restore(&saved, script(40)).unwrap();
    let seen = [8, 1].map(|ticks| {
        world.shared_mut().unwrap().now += ticks;
        world.step();
        ids.map(|id| *world.roster().get(id).unwrap())
    });
    assert_eq!(seen, [[8, 0], [9, 1]]);
}

#[test]
fn a_kind_that_the_world_does_not_list_is_refused_by_name() {
    #[derive(Clone)]
    struct Stranger;
    impl Entity for Stranger {
        type Shared = Script;
        type Machine = Lurking;
        fn public(&self, _: &Lurking) -> u8 {
            0
        }
    }
    #[hfsm::machine(context = Me<'_, Stranger>)]
    #[derive(Clone)]
    type Lurking = CompositeRoot<Bowing>;

    let error = World::new(Script { lines: [0; 3], now: 0 })
        .add_local_constraint(|_: &Stranger| true)
        .unwrap_err();
    assert!(error.to_string().ends_with("Stranger` is missing from the world's `Kinds`"));
}
