//! Traces: the record of a solve, and its stored form.

mod compact;
mod diff;
mod json;
mod method;
mod pattern;
mod skipped;
mod wire;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use diff::{Diff, Likeness};
pub use json::TraceError;
pub(crate) use json::{Restated, WireTrace};
pub(crate) use method::{Declared, Method, Parameters, Phase};
pub use skipped::Skipped;
pub(crate) use wire::{WireReason, WireStep};

use crate::graph::Value;
use crate::puzzle::Puzzle;
use crate::step::{Reason, Step};

/// How a solve ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// Every cell has its value.
    Solved,
    /// No rule of the order finds anything more.
    Stuck,
    /// The puzzle has no solution.
    Contradiction,
    /// Time ran out.
    Timeout,
    /// The trace was cut down to the steps that one cell needs.
    Partial,
}

impl Outcome {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Outcome::Solved => "solved",
            Outcome::Stuck => "stuck",
            Outcome::Contradiction => "contradiction",
            Outcome::Timeout => "timeout",
            Outcome::Partial => "partial",
        }
    }
}

/// One run of a phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run {
    /// The phase's rank in the order, from 0.
    pub phase: usize,
    /// How many steps it made.
    pub steps: usize,
}

/// The figures by which SudokuRB measures difficulty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counters {
    /// How many givens the puzzle has.
    pub givens: usize,
    /// How many steps each rule made. Rules that made none are left out.
    pub rules: BTreeMap<String, usize>,
    /// How many steps there are.
    pub total: usize,
    /// For a phased order: how often each phase was run, fruitfully or not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub runs: Option<BTreeMap<String, usize>>,
    /// For a phased order: the sum of the runs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub total_runs: Option<usize>,
}

/// A puzzle, the steps that were taken on it, and where they led.
#[derive(Clone, Debug)]
pub struct Trace {
    pub(crate) puzzle: Puzzle,
    pub(crate) method: Arc<Method>,
    pub(crate) steps: Vec<Step>,
    pub(crate) outcome: Outcome,
    pub(crate) conflict: Option<Reason>,
    pub(crate) grid: Vec<Option<Value>>,
    /// The runs of the method's phases, if its policy ran them.
    pub(crate) runs: Vec<Run>,
    /// The rules that used up their budget of work in some scan.
    pub(crate) cut_short: Vec<String>,
    pub(crate) skipped: Vec<Skipped>,
    /// The counters that a stored trace states, for the checker.
    pub(crate) claimed: Option<Box<Counters>>,
}

impl Drop for Trace {
    /// Most steps are singles, and a call to drop each would be a twentieth of an easy solve.
    fn drop(&mut self) {
        for step in self.steps.iter_mut().filter(|step| !step.owns_no_memory()) {
            *step = Step::new("", [], [], Reason::Unstated);
        }
        self.steps.drain(..).for_each(std::mem::forget);
    }
}

impl Trace {
    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The steps, in the order taken.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// How it ended.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// After a contradiction: why the last position is impossible.
    pub fn conflict(&self) -> Option<&Reason> {
        self.conflict.as_ref()
    }

    /// The rules of the order that suit the puzzle, but stood aside for their cost.
    pub fn skipped(&self) -> &[Skipped] {
        &self.skipped
    }

    /// Each cell's value at the end.
    pub fn values(&self) -> &[Option<Value>] {
        &self.grid
    }

    /// The grid at the end, as one string.
    pub fn grid(&self) -> String {
        self.puzzle.spell(self.grid.iter().copied())
    }

    /// Its counters.
    pub fn counters(&self) -> Counters {
        // A few rules make all the steps, and most often a name's address settles which it is.
        let mut counts = Vec::<(&Step, usize)>::with_capacity(8);
        for step in &self.steps {
            match counts.iter_mut().find(|count| count.0.rule == step.rule) {
                Some(count) => count.1 += 1,
                None => counts.push((step, 1)),
            }
        }
        let mut rules = BTreeMap::new();
        rules.extend(counts.into_iter().map(|(step, count)| (step.rule().to_owned(), count)));
        let phased = !self.runs.is_empty();
        let runs =
            phased.then(|| self.phase_runs().map(|(phase, runs)| (phase.name.clone(), runs)));
        Counters {
            givens: self.puzzle.premises().placed.len(),
            rules,
            total: self.steps.len(),
            runs: runs.map(Iterator::collect),
            total_runs: phased.then_some(self.runs.len()),
        }
    }

    /// Each phase of the order, with how often it was run.
    pub(crate) fn phase_runs(&self) -> impl Iterator<Item = (&Phase, usize)> {
        let runs = |rank: usize| self.runs.iter().filter(|run| run.phase == rank).count();
        self.method.phases.iter().enumerate().map(move |(rank, phase)| (phase, runs(rank)))
    }
}
