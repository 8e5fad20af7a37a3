//! Feeds inputs to a machine, or to a crowd of them, the same way for every library.

use std::fmt;
use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::STEPS;
use crate::contexts::{CHECKSUM_START, Context};

/// One library's machine for one workload.
pub trait Subject: Sized {
    type Context: Context;
    /// A function named `step` and never inlined: instructions are counted by that name.
    const STEP: fn(&mut Self, &mut Self::Context);
    /// The machine's size without its context.
    const BYTES: usize = size_of::<Self>();

    /// A machine in its initial states. It gets a context of its own, so that the first `enter`
    /// hooks are not counted.
    fn start(context: Self::Context) -> Self;

    /// The context that the states see: the one that is lent, unless the machine owns one.
    fn context<'a>(&'a mut self, lent: &'a mut Self::Context) -> &'a mut Self::Context {
        lent
    }
}

/// What a version of a workload is written with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Library {
    /// An `enum` and a `match`.
    ByHand,
    /// This library, with callbacks.
    Hfsm,
    /// This library, with a table of transitions.
    Rows,
    /// The statig crate.
    Statig,
    /// The smlang crate.
    Smlang,
}

impl Library {
    /// The name of a run's count in a baseline file, which holds only those of this library.
    #[must_use]
    pub fn baseline_name(self, run: &str) -> Option<String> {
        match self {
            Self::Hfsm => Some(run.to_owned()),
            Self::Rows => Some(format!("{run}_rows")),
            _ => None,
        }
    }
}

impl fmt::Display for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::ByHand => "by-hand",
            Self::Hfsm => "hfsm",
            Self::Rows => "rows",
            Self::Statig => "statig",
            Self::Smlang => "smlang",
        })
    }
}

/// A workload as one library writes it.
pub struct Version {
    /// What it is written with.
    pub library: Library,
    /// The size of the machine, without its context.
    pub bytes: usize,
    play: fn(&Run, &[u32]) -> Played,
}

impl Version {
    pub(crate) const fn of<S: Subject>(library: Library) -> Self {
        Self { library, bytes: S::BYTES, play: play::<S> }
    }
}

/// A workload, its inputs, and the checksum that every version must reach.
pub struct Run {
    /// The name that reports show.
    pub name: &'static str,
    /// The hand-written version, then the others.
    pub versions: &'static [Version],
    /// Generates the input array.
    pub inputs: fn() -> Vec<u32>,
    /// How many machines are stepped in each frame.
    pub instances: usize,
    /// The run only shows that the machines are right. It is not measured, and its checksum leaves
    /// out the counts of updates, on which libraries may differ.
    pub is_check: bool,
    pub(crate) frames: usize,
    pub(crate) checksum: u64,
}

impl Run {
    /// The steps of all machines together.
    #[must_use]
    pub const fn steps(&self) -> usize {
        self.instances * self.frames
    }

    /// Whether this build finishes the run in seconds. A debug build is too slow for the largest.
    #[must_use]
    pub const fn is_quick(&self) -> bool {
        !cfg!(debug_assertions) || self.steps() <= STEPS
    }

    /// Plays all of `inputs` on fresh machines, and returns the time that the steps took.
    ///
    /// # Errors
    /// If the checksum is wrong.
    pub fn verify(&self, version: &Version, inputs: &[u32]) -> Result<Duration> {
        let Played { time, checksum } = (version.play)(self, inputs);
        let Self { name, checksum: expected, .. } = self;
        let library = version.library;
        ensure!(
            checksum == *expected,
            "{name}, {library}: the checksum is {checksum:016x}, not {expected:016x}"
        );
        Ok(time)
    }

    /// Plays `inputs`, which may be only the start of the run's own, and checks nothing.
    pub fn play(&self, version: &Version, inputs: &[u32]) {
        black_box((version.play)(self, inputs));
    }
}

struct Played {
    time: Duration,
    checksum: u64,
}

fn play<S: Subject>(run: &Run, inputs: &[u32]) -> Played {
    let mut contexts: Vec<_> = (0..run.instances).map(S::Context::new).collect();
    let mut machines: Vec<_> = (0..run.instances).map(S::Context::new).map(S::start).collect();
    let opaque_step = black_box(S::STEP);
    let step = |machine: &mut S, context: &mut S::Context, input| {
        machine.context(context).set_input(input);
        opaque_step(machine, context);
    };

    let start = Instant::now();
    if let ([machine], [context]) = (&mut machines[..], &mut contexts[..]) {
        for &input in inputs {
            step(machine, context, input);
        }
    } else {
        let lanes = STEPS / run.frames;
        for frame in inputs.chunks(lanes) {
            for (machines, contexts) in machines.chunks_mut(lanes).zip(contexts.chunks_mut(lanes)) {
                for ((machine, context), &input) in machines.iter_mut().zip(contexts).zip(frame) {
                    step(machine, context, input);
                }
            }
        }
    }
    let time = start.elapsed();

    let mut checksum = CHECKSUM_START;
    for (machine, context) in machines.iter_mut().zip(&mut contexts) {
        let context = machine.context(context);
        if run.is_check {
            context.forget_work();
        }
        checksum = context.mix_into(checksum);
    }
    Played { time, checksum }
}
