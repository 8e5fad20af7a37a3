//! Draws a machine at random.

use std::ops::RangeInclusive;

use super::model::{EVENTS, Effect, Id, Kind, Machine, Move, State};

/// The fewest states that give each of three lanes a head and two sub-states.
pub const FEWEST_STATES: u32 = 9;

/// The deepest level, where a lane's head is the first. It gives way once the lane is full.
const LEVELS: usize = 5;
const SUB_STATES: RangeInclusive<usize> = 2..=6;

/// A machine of exactly `states` states, which is the same on every computer.
pub fn machine(kind: Kind, states: u32, seed: u64) -> Machine {
    let mut machine = Machine { kind, states: Vec::new(), lanes: Vec::new() };
    let mut random = SplitMix64(seed);
    let lanes = if kind == Kind::Character { 3 } else { 1 };
    for lane in 1..=lanes {
        grow_lane(&mut machine, states as usize * lane / lanes, &mut random);
    }
    for id in machine.ids().collect::<Vec<_>>() {
        if let Some(parent) = machine.states[id].parent {
            machine.states[id].moves = moves(&machine, id, parent, &mut random);
            add_callbacks(&mut machine.states[id], kind, &mut random);
        }
    }
    machine
}

/// Turns leaves of a new lane into regions, until the machine has `total` states.
fn grow_lane(machine: &mut Machine, total: usize, random: &mut SplitMix64) {
    let lane = machine.states.len();
    machine.lanes.push(lane);
    machine.states.push(State::default());
    while machine.states.len() < total {
        let next = machine.states.len();
        let level = |id| machine.upwards(id).count();
        let leaves = || (lane..next).filter(|&id| machine.is_leaf(id));
        let deepest = leaves().map(level).min().unwrap_or(0).max(LEVELS - 1);
        let parent = random.pick(leaves().filter(|&id| level(id) <= deepest));

        // One state left over could not make a region.
        let room = total - next;
        let count = random.pick(SUB_STATES.filter(|&count| count == room || count + 2 <= room));
        machine.states[parent].children.extend(next..next + count);
        let child = || State { parent: Some(parent), ..State::default() };
        machine.states.resize_with(next + count, child);
    }
}

fn moves(machine: &Machine, source: Id, parent: Id, random: &mut SplitMix64) -> Vec<Move> {
    let lane = machine.upwards(source).last().unwrap_or(source);
    let is_apart = |&id: &Id| !machine.contains(id, source) && !machine.contains(source, id);
    let mut moves: Vec<Move> = Vec::new();
    for _ in 0..random.pick(if machine.is_leaf(source) { 2..=4 } else { 0..=2 }) {
        let key = random.pick((0..EVENTS).filter(|&key| moves.iter().all(|to| to.key != key)));
        let target = if random.percent(60) {
            random.pick(machine.states[parent].children.iter().copied().filter(is_apart))
        } else {
            random.pick(machine.ids().filter(|&id| machine.contains(lane, id)).filter(is_apart))
        };
        let may_resume = machine.kind == Kind::Character && !machine.is_leaf(target);
        let resumes = may_resume && random.percent(30);
        moves.push(Move { key, target, resumes, effect: random.effect(30) });
    }
    moves
}

fn add_callbacks(state: &mut State, kind: Kind, random: &mut SplitMix64) {
    state.enter = random.effect(70);
    state.leave = random.effect(40);
    match kind {
        Kind::Character => state.update = random.effect(50),
        // The lowest four bits are the event.
        Kind::Device if random.percent(15) => state.guard = 1 << random.pick(4..8),
        Kind::Device => {}
    }
}

struct SplitMix64(u64);

impl SplitMix64 {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        usize::try_from((mixed ^ (mixed >> 31)) % bound as u64).expect("it is below a `usize`")
    }

    fn pick<T>(&mut self, choices: impl Iterator<Item = T>) -> T {
        let mut choices: Vec<_> = choices.collect();
        choices.swap_remove(self.below(choices.len()))
    }

    fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    /// The argument is a byte, which a Cortex-M0 loads in one instruction.
    fn effect(&mut self, chance: usize) -> Effect {
        self.percent(chance).then(|| self.pick(1..256))
    }
}

#[cfg(test)]
mod tests {
    use super::{FEWEST_STATES, Kind, SUB_STATES, machine};

    #[test]
    fn a_machine_has_the_size_and_shape_asked_for() {
        for kind in [Kind::Character, Kind::Device] {
            for size in (FEWEST_STATES..40).chain([100, 300]) {
                let states = machine(kind, size, size.into()).states;
                assert_eq!(states.len(), size as usize);
                for state in states {
                    match (state.children.len(), state.moves.len()) {
                        (0, moves) => assert!((2..=4).contains(&moves)),
                        (children, moves) => assert!(SUB_STATES.contains(&children) && moves <= 2),
                    }
                }
            }
        }
    }

    #[test]
    fn the_seed_decides_the_machine() {
        let draw = |seed| machine(Kind::Character, 30, seed);
        assert_eq!(draw(1), draw(1));
        assert_ne!(draw(1), draw(2));
    }
}
