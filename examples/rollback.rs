//! Two peers play a duel over a slow link. Each guesses the other's input, and when a guess proves
//! wrong it goes back to a clone of its machines and replays. They end alike.

use std::collections::VecDeque;

use hfsm::prelude::*;

const FRAMES: usize = 60;

/// The frames that an input takes to reach the other peer.
const DELAY: usize = 4;

#[hfsm::machine(context = Frame)]
#[derive(Clone, Debug, PartialEq)]
type Fighter = CompositeRoot<Idle, Composite<Attack, WindUp, Strike>, Stunned>;

/// What a fighter knows in one frame.
#[derive(Default)]
struct Frame {
    number: usize,
    pressed: bool,
    is_struck: bool,
}

impl Clock for Frame {
    type Instant = usize;

    fn now(&self) -> usize {
        self.number
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Idle;

impl State<Fighter> for Idle {
    fn transition(&mut self, control: &mut Control<Fighter>, frame: &mut Frame) {
        if frame.is_struck {
            control.change_to::<Stunned>();
        } else if frame.pressed {
            control.change_to::<Attack>();
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Attack;

impl State<Fighter> for Attack {
    fn transition(&mut self, control: &mut Control<Fighter>, frame: &mut Frame) {
        if frame.is_struck {
            control.change_to::<Stunned>();
        }
    }
}

#[derive(Clone, Debug, PartialEq, Mixins)]
struct WindUp(#[mixin] Timeout<usize, Strike>);

impl Default for WindUp {
    fn default() -> Self {
        Self(Timeout::after(3))
    }
}

impl State<Fighter> for WindUp {}

#[derive(Clone, Debug, Default, PartialEq)]
struct Strike;

impl State<Fighter> for Strike {
    fn transition(&mut self, control: &mut Control<Fighter>, _: &mut Frame) {
        control.change_to::<Idle>();
    }
}

#[derive(Clone, Debug, PartialEq, Mixins)]
struct Stunned {
    #[mixin]
    recovery: Timeout<usize, Idle>,
    wounds: u32,
}

impl Default for Stunned {
    fn default() -> Self {
        Self { recovery: Timeout::after(5), wounds: 0 }
    }
}

impl State<Fighter> for Stunned {
    fn enter(&mut self, _: &mut Scope<Fighter>, _: &mut Frame) {
        self.wounds += 1;
    }
}

/// One computer's copy of the duel.
#[derive(Default)]
struct Peer {
    fighters: [Fighter; 2],
    /// Both buttons in each frame so far. One that has not arrived is guessed to be up.
    inputs: Vec<[bool; 2]>,
    /// Both fighters as they were before each frame.
    saves: Vec<[Fighter; 2]>,
    rollbacks: u32,
}

impl Peer {
    /// Plays every frame that has input and has not been played.
    fn catch_up(&mut self) {
        for number in self.saves.len()..self.inputs.len() {
            self.saves.push(self.fighters.clone());
            let strikes = self.fighters.each_ref().map(Fighter::is_active::<Strike>);
            for (player, fighter) in self.fighters.iter_mut().enumerate() {
                let pressed = self.inputs[number][player];
                fighter.update(&mut Frame { number, pressed, is_struck: strikes[1 - player] });
            }
        }
    }

    /// Learns of a press that the guess missed, and goes back to just before it.
    fn roll_back(&mut self, number: usize, player: usize) {
        self.inputs[number][player] = true;
        self.fighters = self.saves[number].clone();
        self.saves.truncate(number);
        self.rollbacks += 1;
        self.catch_up();
    }

    fn wounds(&self) -> [u32; 2] {
        self.fighters.each_ref().map(|fighter| fighter.state::<Stunned>().wounds)
    }
}

fn presses(player: usize, number: usize) -> bool {
    number % [11, 7][player] == 2 + player
}

fn duel(delay: usize) -> [Peer; 2] {
    let mut peers: [Peer; 2] = Default::default();
    let mut in_flight = VecDeque::new();
    for now in 0..FRAMES + delay {
        for (player, peer) in peers.iter_mut().enumerate().filter(|_| now < FRAMES) {
            peer.inputs.push([0, 1].map(|who| who == player && presses(player, now)));
            peer.catch_up();
            if presses(player, now) {
                in_flight.push_back((now, player));
            }
        }
        while let Some(&(sent, player)) = in_flight.front().filter(|(sent, _)| sent + delay <= now)
        {
            in_flight.pop_front();
            peers[1 - player].roll_back(sent, player);
        }
    }
    peers
}

fn main() {
    let peers = duel(DELAY);
    for (name, peer) in ["left", "right"].iter().zip(&peers) {
        println!("{name} peer: {} rollbacks, wounds {:?}", peer.rollbacks, peer.wounds());
    }
    assert_eq!(peers[0].fighters, peers[1].fighters, "the peers have drifted apart");
    println!("after {FRAMES} frames their fighters are equal");
}

#[test]
fn any_delay_ends_as_no_delay_does() {
    let [prompt, _] = duel(0);
    assert!(prompt.wounds().iter().all(|&wounds| wounds > 0));
    for peer in (1..12).flat_map(duel) {
        assert_eq!(peer.fighters, prompt.fighters);
    }
}
