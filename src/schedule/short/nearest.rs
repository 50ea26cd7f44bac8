//! The easiest way to one cell, when it needs no hard step.

use super::{Found, HARD, Planner, fingerprint};
use crate::graph::CellId;
use crate::rule::Mode;
use crate::step::{Grade, Step};

impl Planner<'_> {
    /// The way of least effort: that of the plain path, or that of the rules up to some difficulty.
    pub(super) fn nearest(&mut self, cell: CellId, plain: Vec<Step>) -> Vec<Step> {
        let mut ceilings: Vec<Grade> = self.grades.iter().flatten().copied().collect();
        ceilings.sort_unstable();
        ceilings.dedup();
        let mut best = self.needed(plain);
        for ceiling in ceilings.into_iter().filter(|&ceiling| ceiling < HARD) {
            if let Some(steps) = self.breadth_first(cell, ceiling).map(|steps| self.needed(steps))
                && self.effort(&steps) < self.effort(&best)
            {
                best = steps;
            }
        }
        best
    }

    /// As the lab measures it.
    fn effort(&self, steps: &[Step]) -> u64 {
        steps.iter().map(|step| u64::from(self.engine.grade_of(step).0).pow(2)).sum()
    }

    /// Takes all the steps of one position before any that they lead to, so that the cell is filled
    /// after as few rounds as can be.
    fn breadth_first(&mut self, cell: CellId, ceiling: Grade) -> Option<Vec<Step>> {
        self.rewind();
        while self.engine.grid.is_open(cell) && !self.is_spent() {
            let (taken, position) =
                (self.engine.results.steps.len(), fingerprint(&self.engine.grid));
            self.engine.results.forget();
            for slot in 0..self.grades.len() {
                if self.grades[slot].is_some_and(|grade| grade <= ceiling) {
                    self.engine.look(slot, Mode::All, u64::MAX, self.uniqueness);
                    self.spend(1);
                }
            }
            let mut round = self.engine.results.steps.split_off(taken);
            round.sort_by_key(|step| !step.fills(self.start.graph(), cell));
            self.spend(round.len() / 8);
            for step in round {
                if self.engine.grid.is_open(cell) {
                    self.take(&Found { step, position });
                }
            }
            if self.engine.results.steps.len() == taken {
                break;
            }
        }
        (!self.engine.grid.is_open(cell)).then(|| std::mem::take(&mut self.engine.results.steps))
    }
}
