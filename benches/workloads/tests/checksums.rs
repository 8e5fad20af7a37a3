//! Every version of a workload does the same work.

use hfsm_workloads::RUNS;

#[test]
fn every_version_reaches_its_checksum() {
    for run in RUNS.iter().filter(|run| run.is_quick()) {
        let inputs = (run.inputs)();
        for version in run.versions {
            run.verify(version, &inputs).unwrap();
        }
    }
}

#[test]
fn a_run_that_is_cut_short_is_refused() {
    let run = &RUNS[0];
    let error = run.verify(&run.versions[0], &[0]).unwrap_err().to_string();
    assert!(error.starts_with("tick, by-hand: the checksum is"), "{error}");
}
