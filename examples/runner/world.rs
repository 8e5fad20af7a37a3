//! The context: a track of three lanes, and the runner on it.

/// Lengths are in thousandths of a tile.
pub const TILE: usize = 1000;

/// `#` is a barrier, and `=` an overhead line to hang from. The track repeats.
const TRACK: [&[u8; 40]; 3] = [
    b"..............#.........#.......=====...",
    b"..........#.........========.......#....",
    b".................#...........#..........",
];
const BARRIER_HEIGHT: usize = TILE / 2;
pub const LINE_HEIGHT: usize = TILE;

pub struct World {
    pub frame: u32,
    pub lives: u32,
    pub lane: usize,
    pub distance: usize,
    pub height: usize,
    /// The change of height in a frame.
    pub climb: isize,
}

impl Default for World {
    fn default() -> Self {
        Self { frame: 0, lives: 3, lane: 1, distance: 0, height: 0, climb: 0 }
    }
}

impl hfsm::Clock for World {
    type Instant = u32;

    fn now(&self) -> u32 {
        self.frame
    }
}

impl World {
    pub fn strafe(&mut self, lanes: isize) {
        self.lane = self.lane.saturating_add_signed(lanes).min(TRACK.len() - 1);
    }

    pub fn hits_barrier(&self) -> bool {
        self.tile(self.lane, 0) == '#' && self.height < BARRIER_HEIGHT
    }

    pub fn is_under_line(&self) -> bool {
        self.tile(self.lane, 0) == '='
    }

    /// The track ahead, seen from above. The runner is `@`, or `^` off the ground.
    pub fn picture(&self) -> String {
        let runner = if self.height == 0 { '@' } else { '^' };
        let mut picture = String::from("\n");
        for lane in 0..TRACK.len() {
            picture.push(if lane == self.lane { runner } else { self.tile(lane, 0) });
            picture.extend((1..60).map(|ahead| self.tile(lane, ahead)));
            picture.push('\n');
        }
        picture
    }

    fn tile(&self, lane: usize, ahead: usize) -> char {
        let tiles = TRACK[lane];
        tiles[(self.distance / TILE + ahead) % tiles.len()].into()
    }
}
