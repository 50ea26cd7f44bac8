//! `hence rules check`: one rule alone, on its example and on thousands of seeded positions.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use fastrand::Rng;

use super::near_miss::near_misses;
use super::positions::{KnownPosition, Maker};
use super::shrink::shrink;
use super::trial::{Finding, Passed, Trial, catching};
use super::{Defect, Failure, Report, Tally};
use crate::read::FamilyPlugin;
use crate::rule::Setting;
use crate::schedule::OrderError;
use crate::search::Solution;
use crate::{Lang, Order, Puzzle, Solver};

/// How many positions are made from each puzzle.
const PER_PUZZLE: usize = 25;

/// A pass that rests on fewer independent positions than this comes with a warning.
const FEW: usize = 10;

/// Some positions of one puzzle, and the label of their tally.
type Group<'a> = (String, Cow<'a, [KnownPosition]>);

/// What the trials of one rule have shown so far.
#[derive(Default)]
struct Evidence {
    tallies: Vec<(String, Tally)>,
    /// A solution of each puzzle in which it fired, which tells copies of a puzzle from others.
    fired: BTreeSet<Solution>,
    /// The ranks of the puzzles of the corpus that gave no position.
    unused: BTreeSet<usize>,
}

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
    /// The author's own puzzles, and the order that solves them.
    corpus: Option<(Vec<Puzzle>, Order)>,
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
        RuleCheck { seed, samples, patience: Duration::from_secs(10), corpus: None }
    }

    /// How long a rule may run, ten seconds by default. A rule that is too slow for all the
    /// positions is tried on fewer of each puzzle's, and its report says on how many.
    pub fn with_patience(self, patience: Duration) -> RuleCheck {
        RuleCheck { patience, ..self }
    }

    /// Also tries each of these puzzles, at the positions that `order` takes it through and at
    /// others around them.
    pub fn on(self, puzzles: impl IntoIterator<Item = Puzzle>, order: Order) -> RuleCheck {
        RuleCheck { corpus: Some((puzzles.into_iter().collect(), order)), ..self }
    }

    /// Keeps to the puzzles of one family, and each rule's example.
    pub fn only(mut self, kind: &str) -> RuleCheck {
        self.samples.retain(|sample| sample.puzzle.kind() == kind);
        self
    }

    /// Checks one rule, given by its name and any parameters, as in `naked-subset:size=6`.
    pub fn run(&self, rule: &str) -> Result<Report, OrderError> {
        let setting = Order::single(rule)?;
        // Limits are where off-by-one faults show, so each parameter is also tried at its least.
        let mut settings = vec![setting.clone()];
        for (index, parameter) in setting.rule.parameters().iter().enumerate() {
            let mut least = setting.clone();
            least.values[index] = *parameter.range.start();
            settings.extend((least.values != setting.values).then_some(least));
        }
        let (example, mut evidence) = (example(&setting), Evidence::default());
        let own = self.own_positions(&setting, example.iter().flatten().next());
        let failure = settings.iter().find_map(|it| self.examine(it, &own, &mut evidence));
        for position in own.iter().filter_map(|(_, positions)| positions.first()) {
            evidence.fired.remove(&position.solutions[0]);
        }
        let (independent, unused) = (evidence.fired.len(), evidence.unused.len());
        let few = format!(
            "too few independent positions fired ({independent}) for a pass to say much: \
             give it puzzles that need it, with `--on INPUT`"
        );
        let passed_over = format!(
            "passed over {unused} of the puzzles given: it does not run there, or no solution was found"
        );
        let warnings = [(independent < FEW).then_some(few), (unused > 0).then_some(passed_over)];
        let (tallies, warnings) = (evidence.tallies, warnings.into_iter().flatten().collect());
        let idle = tallies.iter().all(|(_, tally)| tally.fired == 0);
        let failure = failure
            .or_else(|| example.err().map(|detail| plain(&setting, Defect::BadExample, detail)))
            .or_else(|| counter_examples(&Setting::of(setting.rule)).err().map(|failure| *failure))
            .or_else(|| idle.then(|| plain(&setting, Defect::NeverFired, String::new())));
        Ok(Report { rule: setting.rule.name(), tallies, independent, warnings, failure })
    }

    /// The positions that come from the rule's example and counter-examples.
    fn own_positions(&self, setting: &Setting, example: Option<&KnownPosition>) -> Vec<Group<'_>> {
        let around = |label: &str, start: &KnownPosition, count| -> Group<'_> {
            let around = Maker::new(self.seed).around(start, count);
            (label.to_owned(), [start.clone()].into_iter().chain(around).collect())
        };
        let mut groups = Vec::new();
        if let Some(example) = example {
            groups.push(around("Its example", example, 4 * PER_PUZZLE));
            let mut trial = Trial::new(setting.clone());
            let rounds = near_misses(&example.puzzle, &mut trial, self.seed, self.patience / 8);
            groups.extend(rounds.into_iter().map(|it| ("Near misses".to_owned(), it.into())));
        }
        let others = setting.rule.counter_examples().iter();
        let others = others.filter_map(|text| KnownPosition::of(text.parse().ok()?));
        groups.extend(others.map(|other| around("Its counter-examples", &other, PER_PUZZLE)));
        groups
    }

    /// The positions of one of the author's puzzles.
    fn given(&self, setting: &Setting, puzzle: &Puzzle, order: &Order) -> Option<Group<'_>> {
        let timeout = Some(self.patience.min(Duration::from_secs(3600)));
        let puzzle = Some(puzzle).filter(|puzzle| setting.rule.suits(puzzle.graph()))?;
        let start = KnownPosition::within(puzzle.clone(), timeout)?;
        let mut positions = vec![start.clone()];
        // If it is this rule that panics, its trials will say so.
        let mut solver = Solver::new(order.clone()).with_timeout(timeout);
        if let Ok(trace) = catching(|| solver.explain(puzzle)) {
            positions.extend(start.along(&trace, setting.rule.name()));
        }
        positions.extend(Maker::new(self.seed).around(&start, PER_PUZZLE));
        Some(("The puzzles given".to_owned(), positions.into()))
    }

    /// The worst defect of one setting, shrunk.
    fn examine(&self, setting: &Setting, own: &[Group], found: &mut Evidence) -> Option<Failure> {
        let Evidence { tallies, fired, unused } = found;
        let suited = self.samples.iter().filter(|sample| setting.rule.suits(sample.puzzle.graph()));
        let shapes = suited.clone().filter(|sample| sample.first).count();
        let seeded = suited.map(|Sample { puzzle, seed, positions, .. }| {
            let positions =
                positions.get_or_init(|| Maker::new(*seed).positions(puzzle, PER_PUZZLE));
            (puzzle.layout().describe(Lang::En), Cow::from(positions))
        });
        let corpus =
            self.corpus.iter().flat_map(|(all, order)| all.iter().map(move |p| (p, order)));
        let given = corpus.enumerate().filter_map(|(rank, (puzzle, order))| {
            let group = self.given(setting, puzzle, order);
            unused.extend(group.is_none().then_some(rank));
            group
        });
        let (mut trial, mut rng) = (Trial::new(setting.clone()), Rng::with_seed(self.seed));
        let mut spent = Duration::ZERO;
        let mut worst: Option<Box<Finding>> = None;
        // Only the seeded puzzles are numbered, since only they give way when time is short.
        let chosen = own.iter().cloned().chain(given).map(|group| (group, 0));
        for ((label, positions), number) in chosen.chain(seeded.zip(1..)) {
            let started = Instant::now();
            for (rank, position) in positions.iter().enumerate() {
                // No one puzzle may use up the time that the other sizes and variants need.
                if rank > 0 && started.elapsed() > self.patience / shapes.max(20) as u32 {
                    break;
                }
                match trial.run(position, &mut rng) {
                    Ok(passed) => {
                        count(tallies, &label, passed);
                        fired.extend((passed.steps > 0).then(|| positions[0].solutions[0].clone()));
                    }
                    Err(finding) if worst.as_ref().is_none_or(|w| finding.defect < w.defect) => {
                        worst = Some(finding)
                    }
                    Err(_) => {}
                }
            }
            spent += if number > 0 { started.elapsed() } else { Duration::ZERO };
            // A lesser defect may be the sign of a wrong conclusion, so the search for one goes on.
            if spent > self.patience && number >= shapes
                || worst.as_ref().is_some_and(|worst| worst.defect <= Defect::Unsound)
            {
                break;
            }
        }
        let Finding { defect, detail, position, .. } = *shrink(&mut trial, worst?);
        Some(Failure { position: Some(position.puzzle), ..plain(setting, defect, detail) })
    }
}

fn plain(setting: &Setting, defect: Defect, detail: String) -> Failure {
    Failure { defect, detail, order: setting.spec(), position: None }
}

/// Holds a rule to finding nothing in each of its counter-examples.
fn counter_examples(setting: &Setting) -> Result<(), Box<Failure>> {
    let mut solver = Solver::new(Order::by_priority("", vec![setting.clone()]));
    for (number, text) in (1..).zip(setting.rule.counter_examples()) {
        let fail = |defect, what: String, position| {
            let failure = plain(setting, defect, format!("counter-example {number}: {what}"));
            Box::new(Failure { position, ..failure })
        };
        let puzzle: Puzzle = (text.parse())
            .map_err(|it| fail(Defect::BadExample, format!("it cannot be read: {it}"), None))?;
        let survey = catching(|| solver.steps(&puzzle))
            .map_err(|message| fail(Defect::Panic, message, Some(puzzle.clone())))?;
        let step = survey.steps.first().map(|step| step.compact(puzzle.graph()));
        if let Some(found) = step.or(survey.conflict.map(|_| "a conflict".into())) {
            return Err(fail(Defect::FiresOnCounterExample, found, Some(puzzle)));
        }
    }
    Ok(())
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
