//! The committed counts of instructions and bytes, which a change may not exceed.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use hfsm_harness::tools;

const ALLOWED_RISE: f64 = 1.05;

/// A file of named counts.
pub struct Baseline {
    /// The start of the file's name.
    pub stem: &'static str,
    /// The comment at the top of the file.
    pub header: &'static str,
}

impl Baseline {
    /// Counts differ between instruction sets, so each has a file.
    fn path(&self) -> PathBuf {
        let file = format!("{}-{}.txt", self.stem, std::env::consts::ARCH);
        tools::workspace().join("benches/workloads").join(file)
    }

    /// Replaces the file's counts.
    pub fn bless(&self, counts: &[(impl AsRef<str>, f64)]) -> Result<()> {
        let rows: Vec<_> =
            counts.iter().map(|(run, count)| format!("{} {count:.2}\n", run.as_ref())).collect();
        tools::write(&self.path(), &format!("# {}\n{}", self.header, rows.concat()))
    }

    /// Fails if a count has risen by more than 5%, or is not in the file.
    pub fn check(&self, counts: &[(impl AsRef<str>, f64)]) -> Result<()> {
        let path = self.path();
        let compared =
            fs::read_to_string(&path).map_err(Into::into).and_then(|text| compare(counts, &text));
        compared.with_context(|| {
            format!("the check against {} failed; `--bless` accepts the counts", path.display())
        })
    }
}

fn compare(counts: &[(impl AsRef<str>, f64)], baseline: &str) -> Result<()> {
    let mut risen = Vec::new();
    for (run, count) in counts {
        let run = run.as_ref();
        let row = baseline.lines().find_map(|line| line.strip_prefix(run)?.strip_prefix(' '));
        let before: f64 = row
            .and_then(|number| number.trim().parse().ok())
            .with_context(|| format!("there is no count for `{run}`"))?;
        if *count > before * ALLOWED_RISE {
            risen.push(format!("`{run}` rose from {before:.2} to {count:.2}"));
        }
    }
    ensure!(risen.is_empty(), risen.join(", "));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::compare;

    const BASELINE: &str = "# a comment\ncd_cycle 10.00\ncd 100.00\n";

    #[test]
    fn a_fall_or_a_small_rise_passes() {
        compare(&[("cd", 104.9), ("cd_cycle", 5.0)], BASELINE).unwrap();
    }

    #[test]
    fn a_larger_rise_or_a_missing_row_fails() {
        let error = |run, count| compare(&[(run, count)], BASELINE).unwrap_err().to_string();
        assert_eq!(error("cd", 105.1), "`cd` rose from 100.00 to 105.10");
        assert_eq!(error("tick", 1.0), "there is no count for `tick`");
    }
}
