//! The `easiest` policy: all the steps of a phase that tie for the lowest difficulty.

use std::ops::Range;

use super::{Engine, Uniqueness};
use crate::graph::Candidate;
use crate::rule::Mode;
use crate::state::Grid;
use crate::step::Step;

/// In hundredths: how far apart two difficulties may be and still count as alike.
const ALIKE: u16 = 10;

impl Engine {
    /// Scans every waiting key of some slots, and applies the easiest steps one after another.
    pub(super) fn take_easiest(&mut self, slots: Range<usize>, uniqueness: Uniqueness<'_>) {
        let found = self.results.steps.len();
        self.results.easiest = (None, found);
        // Of two rules of about one difficulty, the later is the more general and wins more often. Scanned
        // first, it spares the other its longer chains. The steps are the same either way.
        let is_reversed = matches!(&self.slots[slots.clone()], [(a, _), (b, _)]
            if a.rule.grade().0.abs_diff(b.rule.grade().0) <= ALIKE && a.rule.name() != b.rule.name());
        let notes = (self.results.skipped.len(), self.results.cut_short.len());
        for turn in slots.clone() {
            let slot = if is_reversed { slots.start + slots.end - 1 - turn } else { turn };
            let rule = self.slots[slot].0.rule;
            if self.results.easiest.0.is_some_and(|lowest| lowest < rule.grade()) {
                continue;
            }
            for (first, word) in (0..).step_by(64).zip(self.dirty.words_of(slot)) {
                let waiting = self.dirty.wake(word, self.grid.changes_mut());
                let live = waiting & self.grid.live_keys(rule.watch(), first / 64);
                self.results.unfinished = 0;
                if live != 0 && self.scan(slot, first, live, Mode::Easiest, uniqueness) != 0 {
                    return self.results.steps.truncate(found);
                }
                self.dirty.set(word, self.results.unfinished);
            }
        }
        if is_reversed {
            let (ties, later) =
                (&mut self.results.steps[found..], self.slots[slots.end - 1].0.rule);
            ties.rotate_left(ties.iter().take_while(|step| step.rule() == later.name()).count());
            self.results.skipped[notes.0..].reverse();
            self.results.cut_short[notes.1..].reverse();
        }
        apply_ties(&mut self.grid, &mut self.results.steps, found);
    }
}

/// Applies the steps from `first` on. An earlier one may have made some of a later one's conclusions,
/// which then go, or all of them, and then the step goes.
fn apply_ties(grid: &mut Grid, steps: &mut Vec<Step>, first: usize) {
    let has_parts = |step: &Step| step.pattern.is_some() || !step.reason.cases().is_empty();
    let later = steps.iter().enumerate().skip(first + 1).filter(|(_, step)| has_parts(step));
    let seen = Vec::from_iter(later.map(|(rank, step)| (rank, seen_in(grid, step))));
    let (mut seen, mut kept) = (seen.into_iter().peekable(), first);
    for rank in first..steps.len() {
        let step = &mut steps[rank];
        if let Some((_, seen)) = seen.next_if(|seen| seen.0 == rank)
            && !seen.into_iter().all(|candidate| grid.has(candidate))
        {
            step.drop_patterns();
        }
        // Stated bounds must be exact, and may have moved. Such a step is found again later.
        if !step.reason.blocks().is_empty() && kept > first {
            continue;
        }
        for conclusions in [&mut step.placements, &mut step.eliminations] {
            if !conclusions.iter().all(|&candidate| grid.has(candidate)) {
                conclusions.retain(|candidate| grid.has(*candidate));
            }
        }
        if step.placements.len() + step.eliminations.len() > 0 && grid.conflict().is_none() {
            grid.apply(step);
            if kept < rank {
                steps.swap(kept, rank);
            }
            kept += 1;
        }
    }
    steps.truncate(kept);
}

/// The candidates on which a step's patterns rest. Once one is decided, they are out of date.
fn seen_in(grid: &Grid, step: &Step) -> Vec<Candidate> {
    let inner = step.reason().cases().iter().flat_map(|case| &case.steps);
    let mut seen = Vec::with_capacity(32);
    for pattern in inner.chain([step]).filter_map(Step::pattern) {
        seen.extend(pattern.candidates());
        pattern.cells().into_iter().for_each(|cell| seen.extend(grid.candidates(cell).at(cell)));
    }
    seen
}
