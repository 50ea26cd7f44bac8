//! The `easiest` policy: all the steps of a phase that tie for the lowest difficulty.

use std::ops::Range;

use super::{Engine, Uniqueness};
use crate::graph::Candidate;
use crate::rule::Mode;
use crate::state::Grid;
use crate::step::Step;

impl Engine {
    /// Scans every waiting key of some slots, and applies the easiest steps one after another.
    pub(super) fn take_easiest(&mut self, slots: Range<usize>, uniqueness: Uniqueness<'_>) {
        let found = self.results.steps.len();
        self.results.easiest = (None, found);
        // The last winner will likely win again, and its grade spares the others their longer chains.
        let early = self.favourite.filter(|slot| slots.contains(slot) && *slot > slots.start);
        for slot in early.into_iter().chain(slots.clone().filter(|&slot| Some(slot) != early)) {
            let (rule, before) = (self.slots[slot].0.rule, self.results.easiest.0);
            if before.is_some_and(|lowest| lowest < rule.grade()) {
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
            let lowest = self.results.easiest.0;
            if slots.len() > 1 && lowest != before && lowest > Some(rule.grade()) {
                self.favourite = Some(slot);
            }
        }
        if early.is_some() {
            let rules = self.slots[slots].iter().map(|slot| slot.0.rule.name());
            self.results.steps[found..]
                .sort_by_cached_key(|step| rules.clone().position(|rule| rule == step.rule()));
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
