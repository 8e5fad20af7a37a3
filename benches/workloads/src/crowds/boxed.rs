//! The layout of a typical object-oriented game.

use std::hint::black_box;

use super::{Crowd, Keys, LANES, checksum};
use crate::by_hand::player::{Machine, update};
use crate::contexts::{Context, Player};
use crate::inputs::tick;

trait Object {
    fn step(&mut self, input: u32);
    fn player(&self) -> &Player;
}

impl Object for (Machine, Player) {
    fn step(&mut self, input: u32) {
        self.1.input = input;
        update(&mut self.0, &mut self.1);
    }

    fn player(&self) -> &Player {
        &self.1
    }
}

struct Heap {
    objects: Vec<Box<dyn Object>>,
    keys: Keys,
    frame: usize,
}

/// The hand-written player as boxed trait objects, allocated in shuffled order.
#[must_use]
pub fn boxed(count: usize) -> Box<dyn Crowd> {
    let (mut order, lots): (Vec<_>, _) = ((0..count).collect(), tick::inputs());
    order.sort_by_key(|index| lots[index % lots.len()]);
    let allocate =
        |index| -> Box<dyn Object> { Box::new((Machine::default(), Player::new(index))) };
    let mut objects: Vec<_> =
        order.into_iter().map(|index| (index, black_box(allocate(index)))).collect();
    objects.sort_unstable_by_key(|&(index, _)| index);
    let objects = objects.into_iter().map(|(_, object)| object).collect();
    Box::new(Heap { objects, keys: Keys::new(), frame: 0 })
}

impl Crowd for Heap {
    fn frame(&mut self) {
        let keys = self.keys.of(self.frame);
        for (index, object) in self.objects.iter_mut().enumerate() {
            object.step(keys[index % LANES]);
        }
        self.frame += 1;
    }

    fn checksum(&mut self) -> Option<u64> {
        Some(checksum(self.objects.iter().map(|object| object.player())))
    }
}
