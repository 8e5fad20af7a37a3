//! Times versions of the same work side by side.

use std::time::{Duration, Instant};

/// How long `work` takes.
pub fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

/// Takes `rounds` samples of each version. The versions take turns, so that a busy computer slows
/// all of them alike.
pub fn take_turns<V, S>(
    versions: &mut [V],
    rounds: usize,
    mut sample: impl FnMut(&mut V) -> S,
) -> Vec<Vec<S>> {
    let mut samples: Vec<_> = versions.iter().map(|_| Vec::with_capacity(rounds)).collect();
    for _ in 0..rounds {
        for (version, samples) in versions.iter_mut().zip(&mut samples) {
            samples.push(sample(version));
        }
    }
    samples
}

/// Repeated times of the same work.
///
/// Another process can only add to a time, so the lower figures leave out the interrupted samples.
/// Each figure panics if there is no sample.
pub struct Times(Vec<Duration>);

impl FromIterator<Duration> for Times {
    fn from_iter<I: IntoIterator<Item = Duration>>(times: I) -> Self {
        let mut times = Vec::from_iter(times);
        times.sort();
        Self(times)
    }
}

impl Times {
    /// The least time.
    #[must_use]
    pub fn fastest(&self) -> Duration {
        self.percentile(0)
    }

    /// The time that `percent` of the samples are under. It must be less than 100.
    #[must_use]
    pub fn percentile(&self, percent: usize) -> Duration {
        self.0[self.0.len() * percent / 100]
    }

    /// The middle time.
    #[must_use]
    pub fn median(&self) -> Duration {
        self.percentile(50)
    }

    /// The arithmetic mean.
    #[must_use]
    pub fn mean(&self) -> Duration {
        self.0.iter().sum::<Duration>().div_f64(float(self.0.len()))
    }
}

/// The nanoseconds for each of `count` things that took `time` together.
#[must_use]
pub fn nanoseconds_each(time: Duration, count: usize) -> f64 {
    time.as_secs_f64() * 1e9 / float(count)
}

#[expect(clippy::cast_precision_loss, reason = "the counts are far below 2⁵²")]
fn float(count: usize) -> f64 {
    count as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_take_turns_and_each_gets_its_own_samples() {
        let mut turn = 0;
        let samples = take_turns(&mut [10, 20], 2, |version| {
            turn += 1;
            *version + turn
        });
        assert_eq!(samples, [[11, 13], [22, 24]]);
    }

    #[test]
    fn the_figures_do_not_depend_on_the_order_of_the_samples() {
        let times: Times = [9, 1, 30, 2, 3].map(Duration::from_secs).into_iter().collect();
        let figures = [times.fastest(), times.percentile(20), times.median(), times.mean()];
        assert_eq!(figures, [1, 2, 3, 9].map(Duration::from_secs));
    }
}
