//! Times every version of every workload, side by side. Each timed run has its checksum verified.

use std::cell::LazyCell;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use hfsm_workloads::RUNS;

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();

    for run in RUNS.iter().filter(|run| !run.is_check && run.is_quick()) {
        let inputs = LazyCell::new(run.inputs);
        let mut group = criterion.benchmark_group(run.name);
        group
            .sampling_mode(SamplingMode::Flat)
            .throughput(Throughput::Elements(run.steps() as u64));
        for version in run.versions {
            let time = |_| run.verify(version, &inputs).expect("every version does the same work");
            group.bench_function(version.library.to_string(), |bencher| {
                bencher.iter_custom(|repeats| (0..repeats).map(time).sum());
            });
        }
        group.finish();
    }
    criterion.final_summary();
}
