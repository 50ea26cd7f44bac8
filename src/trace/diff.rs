//! Compares two traces of one puzzle.

use std::collections::BTreeSet;

use super::Trace;
use crate::graph::{Candidate, Values};
use crate::step::Step;

/// How far two traces agree, from most to least.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Likeness {
    /// The same steps in the same order, with the same outcome.
    Identical,
    /// The same deductions (rule and conclusions) in the same order, but not all for the same reason.
    Reasoned,
    /// The same deductions in another order.
    Reordered,
    /// Some deductions stand in only one of them.
    Different,
    /// They do not start from the same puzzle.
    Unrelated,
}

impl Likeness {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Likeness::Identical => "identical",
            Likeness::Reasoned => "other-reasons",
            Likeness::Reordered => "reordered",
            Likeness::Different => "different",
            Likeness::Unrelated => "other-puzzle",
        }
    }
}

/// Where two traces part. See [`Trace::diff`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diff {
    /// How far they agree.
    pub likeness: Likeness,
    /// How many steps they share from the start. The next one is where they part.
    pub common: usize,
    /// For each trace, the ranks from 0 of the deductions that the other never makes.
    pub only: [Vec<usize>; 2],
    /// Whether they end with the same outcome and the same candidates.
    pub same_end: bool,
}

type Deduction<'a> = (&'a str, &'a [Candidate], &'a [Candidate]);

fn deduction(step: &Step) -> Deduction<'_> {
    (step.rule(), step.placements(), step.eliminations())
}

/// The ranks of the steps of `these` that have no twin among `those`.
fn unmatched(these: &[Step], those: &[Step]) -> Vec<usize> {
    let twins: BTreeSet<Deduction<'_>> = those.iter().map(deduction).collect();
    (0..these.len()).filter(|&rank| !twins.contains(&deduction(&these[rank]))).collect()
}

impl Trace {
    /// [`Trace::diff`], given a way to find the candidates that a trace leaves.
    pub(crate) fn compare(&self, other: &Trace, left: fn(&Trace) -> Vec<Values>) -> Diff {
        let untitled = |trace: &Trace| trace.puzzle.clone().with_title("").to_json();
        if self.puzzle.kind() != other.puzzle.kind() || untitled(self) != untitled(other) {
            let only = Default::default();
            return Diff { likeness: Likeness::Unrelated, common: 0, only, same_end: false };
        }
        let (a, b) = (&self.steps[..], &other.steps[..]);
        let common = a.iter().zip(b).take_while(|(a, b)| a == b).count();
        let only = [unmatched(a, b), unmatched(b, a)];
        let same_end =
            self.outcome == other.outcome && self.grid == other.grid && left(self) == left(other);
        let likeness =
            if a.len() != b.len() || !same_end || only.iter().any(|only| !only.is_empty()) {
                Likeness::Different
            } else if common == a.len() {
                Likeness::Identical
            } else if a.iter().map(deduction).eq(b.iter().map(deduction)) {
                Likeness::Reasoned
            } else {
                Likeness::Reordered
            };
        Diff { likeness, common, only, same_end }
    }
}
