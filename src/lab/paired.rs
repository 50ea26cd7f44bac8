//! Paired differences between two orders, with confidence intervals, in bounded memory.
//!
//! A puzzle is one observation: the mean of its copies. Puzzles are resampled whole. Past `GROUPS`
//! of them they are dealt at random into groups and those are resampled, which estimates the same.

use fastrand::Rng;
use serde::Serialize;

use super::below;
use super::record::{Ending, RunRecord};

const GROUPS: usize = 512;
const RESAMPLES: usize = 1000;

/// The measures, by their names in JSON.
pub(super) const MEASURES: [&str; 10] = [
    "solved",
    "steps",
    "hardest",
    "effort",
    "hard_steps",
    "hard_size",
    "scans",
    "wasted",
    "work",
    "time_ns",
];
/// Those that describe a solution. They count where both orders solve, or giving up would look short.
const OF_SOLUTIONS: std::ops::Range<usize> = 1..6;
/// Those that a journal of format 1 lacks.
const OF_HARD_STEPS: std::ops::Range<usize> = 4..6;

/// How one order differs from another in one measure, for each puzzle.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// How many puzzles it rests on.
    pub puzzles: u64,
    /// The other order's mean.
    pub baseline: f64,
    /// The mean of this order less the other.
    pub mean: f64,
    /// Its 95% confidence interval. One puzzle gives none.
    pub interval: Option<[f64; 2]>,
    /// The same as a share of the baseline, if that is never zero.
    pub relative_interval: Option<[f64; 2]>,
    /// On how many puzzles this order's figure is the lower.
    pub lower: u64,
    /// On how many it is the higher.
    pub higher: u64,
}

impl Difference {
    /// Whether the interval leaves out zero.
    pub fn is_significant(&self) -> bool {
        self.interval.is_some_and(|[low, high]| low > 0.0 || high < 0.0)
    }
}

/// For each measure: the puzzles, the sum of the baseline, and the sum of the differences.
type Moments = [[f64; MEASURES.len()]; 3];

pub(super) struct Paired {
    groups: Vec<Moments>,
    signs: [[u64; 2]; MEASURES.len()],
    rng: Rng,
}

/// Whole numbers, so that equal runs differ by exactly nothing.
fn sums(runs: &[RunRecord]) -> [f64; MEASURES.len()] {
    runs.iter().fold([0.0; MEASURES.len()], |sums, run| {
        let RunRecord { steps, hardest, effort, scans, wasted, work, time_ns, .. } = *run;
        let solved = u64::from(run.ending == Ending::Solved);
        let [hard, size] = run.hard.unwrap_or_default();
        let values = [solved, steps, hardest, effort, hard, size, scans, wasted, work, time_ns];
        std::array::from_fn(|measure| sums[measure] + values[measure] as f64)
    })
}

fn add(total: &mut Moments, part: &Moments) {
    let pairs = total.as_flattened_mut().iter_mut().zip(part.as_flattened());
    pairs.for_each(|(total, part)| *total += part);
}

impl Paired {
    pub fn new(rng: Rng) -> Paired {
        Paired { groups: Vec::new(), signs: Default::default(), rng }
    }

    /// Adds one puzzle, by the runs of its copies.
    pub fn add(&mut self, baseline: &[RunRecord], other: &[RunRecord]) {
        let (theirs, ours, mut part) = (sums(baseline), sums(other), Moments::default());
        let both_solve = theirs[0] + ours[0] == 2.0 * other.len() as f64;
        let has_hard = other.iter().any(|run| run.hard.is_some());
        let counts = |measure: &usize| {
            (both_solve || !OF_SOLUTIONS.contains(measure))
                && (has_hard || !OF_HARD_STEPS.contains(measure))
        };
        for measure in (0..MEASURES.len()).filter(counts) {
            let difference = ours[measure] - theirs[measure];
            (part[0][measure], part[1][measure]) = (1.0, theirs[measure]);
            part[2][measure] = difference;
            self.signs[measure][0] += u64::from(difference < 0.0);
            self.signs[measure][1] += u64::from(difference > 0.0);
        }
        if self.groups.len() < GROUPS {
            self.groups.push(part);
        } else {
            add(&mut self.groups[below(&mut self.rng, GROUPS)], &part);
        }
    }

    /// The difference in each measure.
    pub fn finish(mut self, copies: usize) -> impl Iterator<Item = (&'static str, Difference)> {
        let (mut whole, count) = (Moments::default(), self.groups.len());
        self.groups.iter().for_each(|group| add(&mut whole, group));
        let mut resamples = vec![Moments::default(); RESAMPLES];
        for resample in &mut resamples {
            (0..count).for_each(|_| add(resample, &self.groups[below(&mut self.rng, count)]));
        }
        MEASURES.into_iter().enumerate().map(move |(measure, name)| {
            let hundredths = if matches!(name, "hardest" | "effort") { 100.0 } else { 1.0 };
            let (scale, puzzles) = (hundredths * copies as f64, whole[0][measure]);
            let spread = |per: usize, scale: f64| {
                let ratio = |sums: &Moments| sums[2][measure] / sums[per][measure] / scale;
                interval(ratio(&whole), resamples.iter().map(ratio), puzzles)
            };
            let difference = Difference {
                puzzles: puzzles as u64,
                baseline: whole[1][measure] / puzzles.max(1.0) / scale,
                mean: whole[2][measure] / puzzles.max(1.0) / scale,
                interval: spread(0, scale),
                relative_interval: spread(1, 1.0),
                lower: self.signs[measure][0],
                higher: self.signs[measure][1],
            };
            (name, difference)
        })
    }
}

/// The middle 95% of the resampled estimates. That is too narrow for few puzzles, so it is widened
/// by as much as Student's interval is wider than the normal one.
fn interval(estimate: f64, resampled: impl Iterator<Item = f64>, puzzles: f64) -> Option<[f64; 2]> {
    let mut sorted: Vec<f64> = resampled.filter(|value| !value.is_nan()).collect();
    if puzzles < 2.0 || sorted.is_empty() {
        return None;
    }
    sorted.sort_by(f64::total_cmp);
    let (tail, freedom) = (sorted.len() / 40, puzzles - 1.0);
    let series = [3.0, 2.556, 2.823, 2.372].iter().fold(0.0, |sum, term| (sum + term) / freedom);
    let widening = (1.0 + series / 1.96) * (puzzles / freedom).sqrt();
    let ends = [sorted[tail], sorted[sorted.len() - 1 - tail]];
    let ends = ends.map(|end| estimate + (end - estimate) * widening);
    ends.iter().all(|end| end.is_finite()).then_some(ends)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many of 100 intervals hold the true difference, which is 10.
    fn covered(puzzles: usize) -> usize {
        let run = |work| [RunRecord { work, ..RunRecord::default() }];
        let holds = |&seed: &u64| {
            let (mut rng, mut paired) = (Rng::with_seed(seed), Paired::new(Rng::with_seed(!seed)));
            for _ in 0..puzzles {
                let shared = rng.u64(..100_000);
                paired.add(&run(shared + rng.u64(0..=100)), &run(shared + rng.u64(0..=120)));
            }
            let (_, work) = paired.finish(1).find(|measure| measure.0 == "work").unwrap();
            let [low, high] = work.interval.unwrap();
            assert!(high - low < 400.0 / (puzzles as f64).sqrt(), "pairing removes what is shared");
            (low..=high).contains(&10.0)
        };
        (0..100).filter(holds).count()
    }

    #[test]
    fn intervals_hold_the_truth_about_95_times_in_100() {
        for puzzles in [8, 1500] {
            assert!((90..=99).contains(&covered(puzzles)), "{puzzles}: {}", covered(puzzles));
        }
    }
}
