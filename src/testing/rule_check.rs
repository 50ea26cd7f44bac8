//! `hence rules check`: one rule alone, on its example and on thousands of seeded positions.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use fastrand::Rng;

use super::positions::{KnownPosition, Maker};
use super::shrink::shrink;
use super::trial::{Finding, Passed, Trial};
use super::{Defect, Failure, Report, Tally};
use crate::read::FamilyPlugin;
use crate::rule::Setting;
use crate::schedule::OrderError;
use crate::{Lang, Order, Puzzle};

/// How many positions are made from each puzzle.
const PER_PUZZLE: usize = 25;

/// A shape of puzzle, and the positions made in it once some rule accepts it.
#[derive(Debug)]
struct Sample {
    puzzle: Puzzle,
    seed: u64,
    /// Whether it is the first of its shape. However slow a rule is, it meets all of those.
    first: bool,
    positions: OnceLock<Vec<KnownPosition>>,
}

/// Checks rules. Keep it for several: they share its positions.
///
/// ```
/// let report = hence::testing::RuleCheck::new(7, 200).run("naked-subset:size=3")?;
/// assert!(report.passed() && report.total().fired > 0);
/// # Ok::<(), hence::schedule::OrderError>(())
/// ```
#[derive(Debug)]
pub struct RuleCheck {
    seed: u64,
    samples: Vec<Sample>,
    patience: Duration,
}

impl Default for RuleCheck {
    fn default() -> Self {
        RuleCheck::new(1, RuleCheck::POSITIONS)
    }
}

impl RuleCheck {
    /// How many positions a family's usual shape gets by default.
    pub const POSITIONS: usize = 2000;

    /// A check with about this many positions in each family's usual shape. Other sizes and
    /// variants get a quarter of that, and large grids fewer still.
    pub fn new(seed: u64, positions: usize) -> RuleCheck {
        let (mut rng, mut samples) = (Rng::with_seed(seed), Vec::new());
        for round in 0..positions.div_ceil(PER_PUZZLE) {
            // One seed for the round, so that linking another family changes no position.
            let seed = rng.u64(..);
            for family in FamilyPlugin::all() {
                for (rank, puzzle) in family.samples(seed).into_iter().enumerate() {
                    let period =
                        if rank == 0 { 1 } else { 4 * (puzzle.graph().cells().len() / 64).max(1) };
                    if round.is_multiple_of(period) {
                        let seed = seed.wrapping_add(rank as u64);
                        let (first, positions) = (round == 0, OnceLock::new());
                        samples.push(Sample { puzzle, seed, first, positions });
                    }
                }
            }
        }
        RuleCheck { seed, samples, patience: Duration::from_secs(10) }
    }

    /// How long a rule may run, ten seconds by default. A rule that is too slow for all the
    /// positions is tried on fewer of each puzzle's, and its report says on how many.
    pub fn with_patience(self, patience: Duration) -> RuleCheck {
        RuleCheck { patience, ..self }
    }

    /// Keeps to the puzzles of one family, and each rule's example.
    pub fn only(mut self, kind: &str) -> RuleCheck {
        self.samples.retain(|sample| sample.puzzle.kind() == kind);
        self
    }

    /// Checks one rule, given by its name and any parameters, as in `naked-subset:size=6`.
    pub fn run(&self, rule: &str) -> Result<Report, OrderError> {
        let setting = Order::single(rule)?;
        let mut report = Report { rule: setting.rule.name(), tallies: Vec::new(), failure: None };
        // Limits are where off-by-one faults show, so each parameter is also tried at its least.
        let mut settings = vec![setting.clone()];
        for (index, parameter) in setting.rule.parameters().iter().enumerate() {
            let mut least = setting.clone();
            least.values[index] = *parameter.range.start();
            settings.extend((least.values != setting.values).then_some(least));
        }
        let example = example(&setting);
        let around = example.iter().flatten().flat_map(|example| {
            [example.clone()]
                .into_iter()
                .chain(Maker::new(self.seed).around(example, 4 * PER_PUZZLE))
        });
        let around: Vec<KnownPosition> = around.collect();
        for setting in &settings {
            report.failure = report
                .failure
                .take()
                .or_else(|| self.examine(setting, &around, &mut report.tallies));
        }
        let plain = |defect: Defect, detail: String| Failure {
            defect,
            detail,
            order: setting.spec(),
            position: None,
        };
        let idle = || (report.total().fired == 0).then(|| plain(Defect::NeverFired, String::new()));
        let other = example.err().map(|detail| plain(Defect::BadExample, detail)).or_else(idle);
        report.failure = report.failure.take().or(other);
        Ok(report)
    }

    /// The worst defect of one setting, shrunk.
    fn examine(
        &self,
        setting: &Setting,
        around: &[KnownPosition],
        tallies: &mut Vec<(String, Tally)>,
    ) -> Option<Failure> {
        let suited = self.samples.iter().filter(|sample| setting.rule.suits(sample.puzzle.graph()));
        let shapes = suited.clone().filter(|sample| sample.first).count();
        let seeded = suited.map(|Sample { puzzle, seed, positions, .. }| {
            let positions =
                positions.get_or_init(|| Maker::new(*seed).positions(puzzle, PER_PUZZLE));
            (puzzle.layout().describe(Lang::En), &positions[..])
        });
        let (mut trial, mut rng) = (Trial::new(setting.clone()), Rng::with_seed(self.seed));
        let mut spent = Duration::ZERO;
        let mut worst: Option<Box<Finding>> = None;
        let puzzles = [("Its example".to_owned(), around)].into_iter().chain(seeded);
        for (done, (label, positions)) in puzzles.enumerate() {
            let started = Instant::now();
            for (rank, position) in positions.iter().enumerate() {
                // No one puzzle may use up the time that the other sizes and variants need.
                if rank > 0 && started.elapsed() > self.patience / shapes.max(20) as u32 {
                    break;
                }
                match trial.run(position, &mut rng) {
                    Ok(passed) => count(tallies, &label, passed),
                    Err(finding) if worst.as_ref().is_none_or(|w| finding.defect < w.defect) => {
                        worst = Some(finding)
                    }
                    Err(_) => {}
                }
            }
            spent += started.elapsed();
            // A lesser defect may be the sign of a wrong conclusion, so the search for one goes on.
            if spent > self.patience && done >= shapes
                || worst.as_ref().is_some_and(|worst| worst.defect <= Defect::Unsound)
            {
                break;
            }
        }
        let Finding { defect, detail, position, .. } = *shrink(&mut trial, worst?);
        Some(Failure { defect, detail, order: setting.spec(), position: Some(position.puzzle) })
    }
}

fn count(tallies: &mut Vec<(String, Tally)>, label: &str, passed: Passed) {
    let index = tallies.iter().position(|(known, _)| known == label).unwrap_or_else(|| {
        tallies.push((label.to_owned(), Tally::default()));
        tallies.len() - 1
    });
    let tally = &mut tallies[index].1;
    tally.positions += 1;
    tally.fired += usize::from(passed.steps > 0);
    tally.steps += passed.steps;
    tally.unchecked += passed.unchecked;
}

/// The rule's example, if it has one, or what is wrong with it.
fn example(setting: &Setting) -> Result<Option<KnownPosition>, String> {
    let Some(text) = setting.rule.example() else { return Ok(None) };
    let puzzle: Puzzle = text.parse().map_err(|error| format!("it cannot be read: {error}"))?;
    let position = KnownPosition::of(puzzle).ok_or("it has no solution")?;
    // The example is for the rule's default parameters.
    match Trial::new(Setting::of(setting.rule)).run(&position, &mut Rng::with_seed(0)) {
        Ok(Passed { steps: 0, .. }) if setting.rule.assumes_unique() && !position.unique => {
            Err("it has several solutions, so the rule may not fire there".into())
        }
        Ok(Passed { steps: 0, .. }) => Err("the rule finds no step there".into()),
        _ => Ok(Some(position)),
    }
}
