//! The option that Cargo gives to every benchmark.

/// Whether to measure.
#[derive(clap::Args)]
pub struct Mode {
    /// `cargo bench` passes this. `cargo test --all-targets` does not, and then nothing is measured
    #[arg(long, hide = true, global = true)]
    pub bench: bool,
}
