//! The table of runs.

use crate::Library::{ByHand, Hfsm, Rows, Smlang, Statig};
use crate::inputs::{cd, deep, player, tick};
use crate::typed::rows;
use crate::{Run, STEPS, Version, by_hand, typed, with_smlang, with_statig};

/// The hand-written and `hfsm` versions of a workload, then those of the listed peers.
macro_rules! versions {
    ($workload:ident $(, $library:ident in $module:ident)*) => {
        &[
            Version::of::<by_hand::$workload::Machine>(ByHand),
            Version::of::<typed::$workload::Machine>(Hfsm),
            $(Version::of::<$module::$workload::Machine>($library),)*
        ]
    };
}

const TICK: &[Version] = versions!(tick, Statig in with_statig);
const PLAYER: &[Version] = versions!(player, Statig in with_statig, Smlang in with_smlang);
const CD: &[Version] = versions!(cd, Rows in rows, Statig in with_statig, Smlang in with_smlang);
const DEEP: &[Version] = versions!(deep);
const FLOOR: &[Version] = &[Version::of::<by_hand::floor::Machine>(ByHand)];

/// Every run, in the order of the reports.
pub static RUNS: &[Run] = &[
    run("tick", TICK, tick::inputs, 0x0ef0_47a0_6f88_5aa5),
    Run { is_check: true, ..run("tick_armed", TICK, tick::armed_inputs, 0x0e01_ddcb_377a_f208) },
    run("player", PLAYER, player::inputs, 0xa344_23c9_5684_592b),
    crowd::<1024>("player_1k", 1_000, 0x75c7_5b0b_985e_3ae4),
    crowd::<32>("player_1m", 1_000_000, 0x6b76_04e5_7dbb_8336),
    run("cd", CD, cd::inputs, 0x347c_da5d_520a_36b1),
    run("cd_cycle", CD, cd::cycle_inputs, 0x956a_371d_ea22_1549),
    run("deep", DEEP, deep::inputs, 0xa56c_b8f8_6153_6ce9),
    run("deep_fixed", DEEP, deep::fixed_inputs, 0x2a18_afda_f298_5aa5),
    run("ortho", versions!(ortho), tick::inputs, 0x2b93_8900_5c9d_5705),
    run("guard", versions!(guard), || vec![1; STEPS], 0x1ec3_6e48_8668_5aa5),
    run("owner", versions!(owner), tick::inputs, 0xeccc_42f2_ccb8_5aa5),
    run("floor", FLOOR, tick::inputs, 0x0243_cfa8_4518_5aa5),
];

const fn run(
    name: &'static str,
    versions: &'static [Version],
    inputs: fn() -> Vec<u32>,
    checksum: u64,
) -> Run {
    Run { name, versions, inputs, instances: 1, is_check: false, frames: STEPS, checksum }
}

const fn crowd<const FRAMES: usize>(name: &'static str, instances: usize, checksum: u64) -> Run {
    Run {
        instances,
        frames: FRAMES,
        ..run(name, PLAYER, || player::crowd_inputs(FRAMES), checksum)
    }
}
