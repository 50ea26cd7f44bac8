//! What the runs of one puzzle gave: one line of a journal.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Divergence;
use super::audit::Blame;
use super::plan::JournalHeader;
use crate::Puzzle;

/// How a run ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ending {
    /// Every cell has its value.
    Solved,
    /// No rule finds anything more.
    #[default]
    Stuck,
    /// The puzzle has no solution.
    Contradiction,
    /// It used up its budget of work.
    Budget,
    /// Time ran out.
    Timeout,
    /// A plugin panicked.
    Panic,
    /// A rule made a wrong step or, if steps were verified, one that its reason does not prove.
    Unsound,
}

impl Ending {
    /// Whether the run was stopped before its rules had finished.
    pub fn is_marked(self) -> bool {
        matches!(self, Ending::Budget | Ending::Timeout | Ending::Panic)
    }
}

/// One order on one copy of a puzzle.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct RunRecord {
    pub ending: Ending,
    pub steps: u64,
    /// Both in hundredths.
    pub hardest: u64,
    pub effort: u64,
    /// Its hard steps, and their total size. A journal of format 1 has neither.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hard: Option<[u64; 2]>,
    pub scans: u64,
    pub wasted: u64,
    pub work: u64,
    /// The candidates that were still undecided.
    pub left: u64,
    /// The rules that scanned anything.
    pub rules: Vec<RuleRun>,
    /// For a marked run: what stopped it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// For an unsound run: what is wrong.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub blame: Option<Box<Blame>>,
    /// If steps were verified: how many gave no reason.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub unchecked: u64,
    /// In a journal: its steps.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub path: Vec<Stretch>,
    /// On a sample of puzzles: the undecided candidates at even intervals from first step to last.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub curve: Vec<u32>,
    /// For an added rule that got anywhere: the arms of the other added rules that got as far.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub covered_by: Option<Vec<usize>>,
    pub time_ns: u64,
    /// For the rules that were timed: their ranks in `rules` above, and their times.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub time_by_rule: Vec<(usize, u64)>,
}

/// A rule's rank in the header, then its scans, steps and work.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct RuleRun(pub u16, pub u64, pub u64, pub u64);

/// Like steps in a row: their rule's rank in the header, their difficulty in hundredths, the
/// placements and the eliminations of each, and how many they are.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Stretch(pub u16, pub u16, pub u32, pub u32, pub u32);

fn is_zero(number: &u64) -> bool {
    *number == 0
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Record {
    /// Its number in the corpus, from 1.
    pub puzzle: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// The puzzle as an INPUT. It is written out only when it is needed: until then see `source`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub input: Option<String>,
    #[serde(skip)]
    pub source: Option<Puzzle>,
    /// In a journal: the rank of its source in the header's corpus.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<usize>,
    /// In a journal: the names and values of the other columns of its row.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub columns: Vec<(String, String)>,
    /// Why it could not be read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub divergence: Option<Box<Divergence>>,
    /// By order, then by copy.
    pub runs: Vec<RunRecord>,
}

/// The difficulties, in hundredths, at which a new band starts, and the bands' names.
const BAND_STARTS: [u64; 4] = [250, 400, 600, 800];
pub(super) const BANDS: [&str; 6] =
    ["below 2.5", "2.5 to 3.9", "4.0 to 5.9", "6.0 to 7.9", "8.0 and up", "unsolved"];

impl Record {
    pub fn input(&self) -> String {
        self.input
            .clone()
            .or_else(|| self.source.as_ref().map(Puzzle::to_input))
            .unwrap_or_default()
    }

    /// Where the runs of one order lie.
    pub fn span(header: &JournalHeader, arm: usize) -> Range<usize> {
        arm * header.copies()..(arm + 1) * header.copies()
    }

    /// The band of the easiest hardest step with which any run solved it. No order is favoured,
    /// as one would be whose own steps chose the band.
    pub fn band(&self) -> usize {
        let solved = self.runs.iter().filter(|run| run.ending == Ending::Solved);
        let band = |hardest| BAND_STARTS.iter().filter(|&&start| start <= hardest).count();
        solved.map(|run| run.hardest).min().map_or(BANDS.len() - 1, band)
    }

    /// Whether a stored record can belong under this header.
    pub fn fits(&self, header: &JournalHeader) -> bool {
        let runs = if self.error.is_some() { 0 } else { header.orders.len() * header.copies() };
        let fits = |run: &RunRecord| {
            run.rules.iter().all(|rule| usize::from(rule.0) < header.rules.len())
                && run.path.iter().all(|it| usize::from(it.0) < header.rules.len())
                && run.time_by_rule.iter().all(|timed| timed.0 < run.rules.len())
                && run.covered_by.iter().flatten().all(|&arm| arm < header.orders.len())
        };
        self.from.is_none_or(|source| source < header.corpus.len())
            && self.runs.len() == runs
            && self.runs.iter().all(fits)
    }
}

/// Whether a puzzle is in an even sample, of `size / 2` to `size`, of the first `count` puzzles.
/// One that is not in the sample of some count is in that of no larger count.
pub(super) fn is_sampled(puzzle: u64, count: u64, size: u64) -> bool {
    (puzzle - 1).is_multiple_of(count.div_ceil(size).next_power_of_two())
}
