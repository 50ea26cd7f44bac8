//! What an experiment comes to.

use std::collections::BTreeMap;

use serde::Serialize;

use super::plan::Kind;
use super::{Culprit, Difference, Ending, Place, Provenance, Subsumption, UnsoundRule};

/// The results of an experiment. It prints as tables, and serialises as the command's JSON.
///
/// Only `time_ns`, wherever it stands, depends on the machine or on the threads.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    pub(super) version: u32,
    pub(super) command: Kind,
    /// Whether its runs were held to the puzzles' solutions, as those of format 1 were not.
    #[serde(skip)]
    pub(super) is_audited: bool,
    /// What the results depend on.
    #[serde(flatten)]
    pub provenance: Provenance,
    /// The names of the corpus's sources.
    pub corpus: Vec<String>,
    /// Whether it ran to its end.
    pub complete: bool,
    /// How many puzzles were run.
    pub puzzles: u64,
    /// How many could not be read.
    pub invalid: u64,
    /// Why, for the first of those.
    pub errors: Vec<String>,
    /// How many runs were stopped by a budget, a timeout or a panic.
    pub marked: u64,
    /// The first of those.
    pub marks: Vec<Mark>,
    /// The rules that went wrong. The figures of an order that runs one cannot be trusted.
    pub unsound: Vec<UnsoundRule>,
    /// If steps were verified: how many gave no reason, and were taken on trust.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unchecked: Option<u64>,
    /// For a placing: the best place by each objective. There is none if a rule is unsound.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub places: Option<Vec<Place>>,
    /// Each order, in the sequence given.
    pub orders: Vec<OrderSummary>,
    /// For an ablation: which rules do the work of which.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subsumptions: Option<Vec<Subsumption>>,
    /// For a test of confluence: on how many puzzles the orders end in different positions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub divergent: Option<u64>,
    /// For a test of confluence: the rules at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub faults: Option<Vec<Culprit>>,
}

impl Summary {
    /// Whether every run finished, no rule was unsound, and no orders diverged.
    pub fn passed(&self) -> bool {
        self.marked == 0 && self.unsound.is_empty() && self.divergent.unwrap_or(0) == 0
    }
}

/// Sums over some runs.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Totals {
    /// How many runs there are: one for each puzzle, and one for each shuffled copy.
    pub runs: u64,
    /// Their steps.
    pub steps: u64,
    /// The difficulty of the hardest of all those steps.
    pub hardest: f64,
    /// The mean difficulty of each run's hardest step.
    pub mean_hardest: f64,
    /// Human effort: the sum of the squares of the steps' difficulties.
    pub effort: f64,
    /// The steps whose rules have a difficulty of 4 or more. A journal of format 1 lacks them.
    pub hard_steps: Option<u64>,
    /// Their total [size](crate::step::Reason::size).
    pub hard_size: Option<u64>,
    /// How many keys the rules looked at.
    pub scans: u64,
    /// How many of those scans gave no step that was taken.
    pub wasted: u64,
    /// The machine's counted work.
    pub work: u64,
    /// The time on the clock, in nanoseconds.
    pub time_ns: u64,
}

/// How one order did.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct OrderSummary {
    /// What it was called.
    pub name: String,
    /// How many puzzles it solved, in all their copies.
    pub solved: u64,
    /// The sums over all its runs, however they ended.
    #[serde(flatten)]
    pub totals: Totals,
    /// How much of its work rests on guessed prices.
    pub guessed_work: u64,
    /// How many runs ended in each way.
    pub endings: BTreeMap<Ending, u64>,
    /// All its rules, as `--order` takes them.
    pub spec: String,
    /// In an ablation or a placing: the rule that it lacks or adds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    /// The rules that scanned anything, those with the most work first.
    pub rules: Vec<RuleSummary>,
    /// The same sums for each band of difficulty that has puzzles.
    pub bands: Vec<Band>,
    /// How it differs from its baseline, if it is not one itself.
    pub comparison: Option<Comparison>,
    #[serde(skip)]
    pub(super) options: Vec<String>,
    #[serde(skip)]
    pub(super) plot_data: PlotData,
}

/// What the plots need of one order.
#[derive(Clone, Debug, Default)]
pub(super) struct PlotData {
    /// How many solved runs took about each amount of work.
    pub solved_within: BTreeMap<u64, u64>,
    /// For a sample of puzzles: the number and the work.
    pub work: Vec<(u64, u64)>,
    /// For a smaller one: the number, the steps, and the candidates left.
    pub curves: Vec<(u64, u64, Vec<u32>)>,
}

/// What one rule did under one order.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct RuleSummary {
    /// The rule's name.
    pub name: String,
    /// Its steps.
    pub steps: u64,
    /// How many keys it looked at.
    pub scans: u64,
    /// How many of those scans gave no step that was taken.
    pub wasted: u64,
    /// Its counted work.
    pub work: u64,
    /// Whether that rests on a guess, because no [table of costs](super::Costs) has the rule.
    pub guessed: bool,
    /// Its time. That of a small rule is scaled up from a sample of puzzles, if it ran on any.
    pub time_ns: Option<u64>,
}

/// How one order did on the puzzles of one band of difficulty.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Band {
    /// The difficulties that it spans, or `unsolved` for the puzzles that no order solved.
    pub name: &'static str,
    /// How many puzzles it has. They are the same for every order.
    pub puzzles: u64,
    /// How many this order solved.
    pub solved: u64,
    /// The sums over their runs.
    #[serde(flatten)]
    pub totals: Totals,
}

/// One order set against another, puzzle by puzzle.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The other's rank among the orders, from 0.
    pub baseline: usize,
    /// By measure: `solved`, `steps`, `hardest`, `effort`, `hard_steps`, `hard_size`, `scans`,
    /// `wasted`, `work` and `time_ns`. Those from `steps` to `hard_size` are taken on the puzzles
    /// that both solve.
    pub differences: BTreeMap<&'static str, Difference>,
    /// The puzzles on which they differ most: in being solved, then in steps, then in work.
    pub differ_most: Vec<Outlier>,
}

/// A puzzle on which two orders differ. Each pair has the baseline first.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Outlier {
    /// Its number in the corpus, from 1.
    pub puzzle: u64,
    /// Its title.
    pub title: Option<String>,
    /// The puzzle, as every command reads it.
    pub input: String,
    /// How they ended.
    pub endings: [Ending; 2],
    /// Their steps.
    pub steps: [u64; 2],
    /// Their work.
    pub work: [u64; 2],
}

/// A run that was stopped.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Mark {
    /// The puzzle's number in the corpus, from 1.
    pub puzzle: u64,
    /// The order's rank, from 0.
    pub order: usize,
    /// What stopped it.
    pub ending: Ending,
    /// The rule that did, and a panic's message.
    pub note: String,
}
