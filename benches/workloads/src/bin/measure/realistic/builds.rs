//! The ways in which a version is built, and what is measured in each.

use anyhow::{Result, ensure};
use hfsm_harness::{callgrind, tools};

use super::program::{COUNTED, STEPS, Version};
use crate::package::{Package, Profile, Target};

const DEV1: Profile = Profile {
    settings: &[
        "opt-level=1",
        "debug-assertions=true",
        "overflow-checks=true",
        "codegen-units=256",
    ],
    target: None,
};

const DEBUG: Profile = Profile {
    settings: &[
        "opt-level=0",
        "debug-assertions=true",
        "overflow-checks=true",
        "codegen-units=256",
    ],
    target: None,
};

const FLASH: Profile = Profile {
    settings: &["opt-level='s'", "codegen-units=1", "panic='abort'"],
    // As a setting, `lto` would have Cargo compile the macro crates again.
    target: Some(Target { triple: "thumbv6m-none-eabi", flags: "-Clto=fat -Cembed-bitcode=yes" }),
};

/// A profile, and a layout of the program.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Build {
    /// Cargo's default release profile
    Release,
    /// The same, with the machine in a library crate and stepped from a binary crate
    Split,
    /// `opt-level = 1` with debug assertions
    Dev1,
    /// `opt-level = 0` with debug assertions
    Debug,
    /// For a Cortex-M0, with `opt-level = "s"` and fat LTO
    Flash,
}

/// What one version costs in one build.
pub struct Figure {
    /// Bytes for [`Build::Flash`], and otherwise instructions a step.
    pub cost: f64,
    /// The compiler's CPU time.
    pub seconds: f64,
}

impl Build {
    /// How this build compiles.
    pub fn profile(self) -> Profile {
        match self {
            Self::Release | Self::Split => Profile::RELEASE,
            Self::Dev1 => DEV1,
            Self::Debug => DEBUG,
            Self::Flash => FLASH,
        }
    }

    /// Builds a version. One that can run here must end on `checksum`, and leaves its callgrind
    /// profile under `name`.
    pub fn measure(
        self,
        package: &Package,
        version: &Version,
        name: &str,
        checksum: u32,
    ) -> Result<Figure> {
        let built = match self {
            Self::Flash => return weigh(package, version),
            Self::Split => {
                let (main, library) = version.split();
                package.build(&self.profile(), &main, Some(&library))?
            }
            _ => package.build(&self.profile(), &version.whole(), None)?,
        };
        let sum = tools::output(&mut built.program())?;
        let sum = sum.trim();
        ensure!(sum.parse() == Ok(checksum), "{name}: the checksum is {sum}, not {checksum}");
        let cost = callgrind::instructions_a_step(name, &built.program(), COUNTED, STEPS)?;
        Ok(Figure { cost, seconds: built.usage.seconds })
    }
}

fn weigh(package: &Package, version: &Version) -> Result<Figure> {
    let empty = package.build(&FLASH, &Version::empty().firmware(), None)?.flash_bytes()?;
    let built = package.build(&FLASH, &version.firmware(), None)?;
    let cost = built.flash_bytes()?.saturating_sub(empty).into();
    Ok(Figure { cost, seconds: built.usage.seconds })
}
