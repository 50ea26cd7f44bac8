//! Drops the steps of a path that nothing later needs.
//!
//! A step that comes to stand in another position is kept only if the checker proves it there, with
//! its shape and its pattern.

use std::rc::Rc;

use super::{Found, Path, Planner, fingerprint};
use crate::check;
use crate::step::{Grade, Step};

impl Planner<'_> {
    /// Takes a step, if it holds here and has anything left to conclude.
    pub(super) fn take(&mut self, found: &Found) -> bool {
        let (grid, mut step) = (&self.engine.grid, found.step.clone());
        step.placements.retain(|placed| grid.has(*placed));
        step.eliminations.retain(|removed| grid.has(*removed));
        let holds = step.placements.len() + step.eliminations.len() > 0
            && (found.position == fingerprint(grid)
                || Self::position(grid).proves(&self.rules, &step));
        if holds {
            self.engine.grid.apply(&step);
            self.engine.results.steps.push(step);
        }
        holds
    }

    /// Takes those of some steps that hold, each followed by the rules below `free`, until the goal
    /// is reached. It gives the ones that it took.
    fn follow(&mut self, path: &[Rc<Found>], free: Grade) -> Option<Path> {
        let mut taken = Path::new();
        for found in path {
            if self.take(found) {
                taken.push(Rc::clone(found));
                if self.close(free) {
                    return Some(taken);
                }
            }
        }
        None
    }

    /// Every step of a path, if it reaches the goal.
    pub(super) fn in_full(&mut self, path: &[Rc<Found>], free: Grade) -> Option<Vec<Step>> {
        self.rewind();
        let reached = self.close(free) || self.follow(path, free).is_some();
        reached.then(|| std::mem::take(&mut self.engine.results.steps))
    }

    /// The path without each step, last first, that the rules below `free` can make up for.
    pub(super) fn trimmed(&mut self, path: Path, free: Grade) -> Path {
        self.rewind();
        let (mut reached, mut marks, mut taken) = (self.close(free), Vec::new(), Path::new());
        for found in &path {
            let mark = self.engine.grid.mark();
            if !reached && self.take(found) {
                marks.push(mark);
                taken.push(Rc::clone(found));
                reached = self.close(free);
            }
        }
        if !reached {
            return path;
        }
        // It has a budget of its own, since the beam may have spent all.
        let left = std::mem::replace(&mut self.work, 250 * self.request.budget as i64);
        let allowed = self.work;
        for (rank, &mark) in marks.iter().enumerate().rev() {
            if self.is_spent() {
                break;
            }
            self.engine.undo(mark);
            if let Some(rest) = self.follow(&taken[rank + 1..], free) {
                taken.splice(rank.., rest);
            }
        }
        self.work = left - (allowed - self.work);
        taken
    }

    /// The steps that fill the goal's cells, and those that their proofs need.
    pub(super) fn needed(&self, steps: Vec<Step>) -> Vec<Step> {
        let is_wanted = |step: &Step| match self.request.cell {
            Some(goal) => step.fills(self.start.graph(), goal),
            None => !step.placements().is_empty() || self.start.graph().is_binary(),
        };
        let work = 200_000 * self.request.budget;
        check::needed(Self::position(&self.start), &self.rules, &steps, is_wanted, work).0
    }
}
