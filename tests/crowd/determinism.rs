use std::cell::RefCell;

use hfsm::Outcome;
use hfsm::crowd::{Pool, StepReport, World};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::model::Model;
use crate::swarm::{Body, Bug, Laws, Swarm, specimens};

/// What the owner does before a step.
#[derive(Clone, Debug)]
enum Act {
    Spawn(bool, u64),
    Send(prop::sample::Index, u64),
    Despawn(prop::sample::Index),
}

fn frames() -> impl Strategy<Value = Vec<Vec<Act>>> {
    let act = prop_oneof![
        4 => any::<(bool, u64)>().prop_map(|(is_reactive, seed)| Act::Spawn(is_reactive, seed)),
        3 => any::<(prop::sample::Index, u64)>().prop_map(|(to, word)| Act::Send(to, word)),
        1 => any::<prop::sample::Index>().prop_map(Act::Despawn),
    ];
    prop::collection::vec(prop::collection::vec(act, 0..8), 1..20)
}

fn laws() -> impl Strategy<Value = Laws> {
    let limit = |low| prop_oneof![0..low, Just(usize::MAX)];
    (any::<bool>(), 0..=2_usize, limit(12_usize), limit(4), 10..50_usize).prop_map(
        |(local, global, messages, spawns, entities)| Laws {
            local,
            global,
            messages,
            spawns,
            entities,
        },
    )
}

fn perform(act: &Act, model: &mut Model, worlds: &mut [World<Swarm>]) {
    let ids: Vec<_> = model.bugs.keys().copied().collect();
    match *act {
        Act::Spawn(is_reactive, seed) => {
            let body = Body::new(seed);
            let expected = model.spawn(is_reactive, body);
            for world in worlds {
                let id = if is_reactive {
                    world.spawn(Bug::<true>(body))
                } else {
                    world.spawn(Bug::<false>(body))
                };
                assert_eq!(id.ok(), expected);
            }
        }
        _ if ids.is_empty() => {}
        Act::Send(to, word) => {
            let to = *to.get(&ids);
            if worlds.iter_mut().filter_map(|world| world.send(to, word).ok()).count() > 0 {
                model.letters.push((None, to, word));
            }
        }
        Act::Despawn(id) => {
            model.despawn(*id.get(&ids));
            for world in worlds {
                world.despawn(*id.get(&ids)).unwrap();
            }
        }
    }
}

#[test]
fn worlds_agree_with_each_other_and_with_the_model_on_any_threads_and_batches() {
    let config = Config {
        cases: 96,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..Config::default()
    };
    let reports = RefCell::new(Vec::new());
    let cases = (laws(), frames(), prop::array::uniform4(1..12_usize));
    let result = TestRunner::new(config).run(&cases, |(laws, frames, batches)| {
        let pools =
            [1, 2, 3, 8].into_iter().zip(batches).map(|(n, batch)| Pool::new(n).with_batch(batch));
        let mut worlds: Vec<_> = pools.map(|pool| laws.world(pool)).collect();
        let mut model = Model::new(laws);
        for acts in frames {
            for act in acts {
                perform(&act, &mut model, &mut worlds);
            }
            let expected = model.step();
            worlds[2].start();
            let steps: Vec<_> = worlds.iter_mut().map(World::step).collect();
            for (world, mut report) in worlds.iter().zip(steps.clone()) {
                prop_assert_eq!(report, steps[0]);
                report.outcome = Outcome::default();
                prop_assert_eq!(report, expected);
                prop_assert_eq!(specimens(world), Vec::from_iter(model.bugs.clone()));
                prop_assert!(world.roster().iter().eq(worlds[0].roster().iter()));
            }
            reports.borrow_mut().push(expected);
        }
        Ok(())
    });
    result.unwrap();

    let counts: [fn(&StepReport) -> usize; 11] = [
        |report| report.delivered,
        |report| report.undeliverable,
        |report| report.spawned,
        |report| report.died,
        |report| report.rejected,
        |report| report.rolled_back,
        |report| report.discarded,
        |report| report.dropped_spawns,
        |report| report.violations,
        |report| report.messages_over_limit,
        |report| report.spawns_over_limit,
    ];
    let totals = counts.map(|count| reports.borrow().iter().map(count).sum::<usize>());
    assert!(totals.iter().all(|&total| total >= 50), "some rule was hardly tried: {totals:?}");
}
