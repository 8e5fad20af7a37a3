//! Machines in one array, and contexts in another.

use hfsm::crowd::Pool;

use super::{Crowd, Keys, LANES, checksum};
use crate::contexts::{Context, Player};
use crate::driver::Subject;
use crate::{by_hand, typed};

struct Slices<M, F> {
    machines: Vec<M>,
    players: Vec<Player>,
    keys: Keys,
    frame: usize,
    step: F,
}

fn slices<M: Subject<Context = Player> + 'static>(
    count: usize,
    step: impl FnMut(&mut [M], &mut [Player], &[u32; LANES]) + 'static,
) -> Box<dyn Crowd> {
    let machines = (0..count).map(Player::new).map(M::start).collect();
    let players = (0..count).map(Player::new).collect();
    Box::new(Slices { machines, players, keys: Keys::new(), frame: 0, step })
}

impl<M, F: FnMut(&mut [M], &mut [Player], &[u32; LANES])> Crowd for Slices<M, F> {
    fn frame(&mut self) {
        (self.step)(&mut self.machines, &mut self.players, self.keys.of(self.frame));
        self.frame += 1;
    }

    fn checksum(&mut self) -> Option<u64> {
        Some(checksum(&self.players))
    }
}

/// A loop with the hand-written step inlined.
#[must_use]
pub fn by_hand(count: usize) -> Box<dyn Crowd> {
    slices(count, |machines, players, keys| {
        for (index, (machine, player)) in machines.iter_mut().zip(players).enumerate() {
            player.input = keys[index % LANES];
            by_hand::player::update(machine, player);
        }
    })
}

/// Typed machines on a [`Pool`].
#[must_use]
pub fn pool(count: usize, threads: usize) -> Box<dyn Crowd> {
    let pool = Pool::new(threads);
    slices(count, move |machines: &mut [typed::player::Machine], players, keys| {
        let stepped = pool.for_each(machines, players, |index, machine, player| {
            player.input = keys[index % LANES];
            machine.update(player);
        });
        stepped.expect("the lengths are equal");
    })
}
