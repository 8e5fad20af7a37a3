//! The input arrays, one value a step.

const SEED: u32 = 0x9E37_79B9;

/// The length of every input array.
pub const STEPS: usize = 1 << 20;

struct XorShift32(u32);

impl XorShift32 {
    fn draw(&mut self) -> u32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0
    }
}

fn generate(mut f: impl FnMut(usize, u32) -> u32) -> Vec<u32> {
    let mut rng = XorShift32(SEED);
    (0..STEPS).map(|i| f(i, rng.draw())).collect()
}

/// Values that make a state move to its sibling only from `TRIGGER` up.
pub mod tick {
    use super::generate;

    pub const TRIGGER: u32 = 0x1_0000;

    pub fn inputs() -> Vec<u32> {
        generate(|_, r| r & 0xFFFF)
    }

    /// Not timed: shows that the transitions which `inputs` never takes do exist.
    pub fn armed_inputs() -> Vec<u32> {
        generate(|_, r| TRIGGER + r % 10)
    }
}

/// Held keys.
pub mod player {
    use super::{SEED, STEPS, XorShift32};

    pub const FIRE: u32 = 1;
    pub const RELOAD: u32 = 2;
    pub const SPRINT: u32 = 4;
    pub const PERK: u32 = 8;

    pub fn inputs() -> Vec<u32> {
        let mut rng = XorShift32(SEED);
        let mut out = Vec::with_capacity(STEPS + 35);
        while out.len() < STEPS {
            let r = rng.draw();
            let keys = (FIRE * (r & 1))
                | (RELOAD * u32::from((r >> 1).is_multiple_of(8)))
                | (SPRINT * u32::from((r >> 4).is_multiple_of(4)))
                | (PERK * ((r >> 6) & 1));
            out.resize(out.len() + 4 + ((r >> 8) & 31) as usize, keys);
        }
        out.truncate(STEPS);
        out
    }

    /// Inputs for many instances: in frame `f`, instance `i` reads `[f * lanes + i % lanes]`,
    /// where `lanes = STEPS / frames`.
    pub fn crowd_inputs(frames: usize) -> Vec<u32> {
        let (keys, lanes) = (inputs(), STEPS / frames);
        (0..STEPS).map(|k| keys[k % lanes * frames + k / lanes]).collect()
    }
}

/// Events.
pub mod cd {
    use super::generate;

    pub const OPEN_CLOSE: u32 = 0;
    pub const CD_DETECTED: u32 = 1;
    pub const PLAY: u32 = 2;
    pub const PAUSE: u32 = 3;
    pub const END_PAUSE: u32 = 4;
    pub const STOP: u32 = 5;

    /// A random walk over the events that are valid in each state.
    pub fn inputs() -> Vec<u32> {
        const CHOICES: [&[(u32, usize)]; 5] = [
            &[(OPEN_CLOSE, 1), (CD_DETECTED, 2)],
            &[(OPEN_CLOSE, 0)],
            &[(OPEN_CLOSE, 1), (PLAY, 3)],
            &[(OPEN_CLOSE, 1), (PAUSE, 4), (STOP, 2)],
            &[(OPEN_CLOSE, 1), (END_PAUSE, 3), (STOP, 2)],
        ];
        let mut state = 0;
        generate(|_, r| {
            let (event, next) = CHOICES[state][r as usize % CHOICES[state].len()];
            state = next;
            event
        })
    }

    /// The classic fixed sequence, less its one self-transition.
    pub fn cycle_inputs() -> Vec<u32> {
        generate(|i, _| [0, 0, 1, 2, 3, 4, 3, 5, 0, 0][i % 10])
    }
}

/// A leaf to go to, or `RESUME`.
pub mod deep {
    use super::generate;

    pub const RESUME: u32 = 8;

    pub fn inputs() -> Vec<u32> {
        generate(|_, r| if r & 8 != 0 { RESUME } else { r & 7 })
    }

    /// Always resume B, always restart A.
    pub fn fixed_inputs() -> Vec<u32> {
        generate(|i, _| if i % 2 == 0 { RESUME } else { 0 })
    }
}
