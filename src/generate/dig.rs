//! Takes givens out of a full grid for as long as one solution remains. It serves any graph.

use std::sync::Arc;

use super::Attempt;
use crate::graph::{Candidate, Position};
use crate::puzzle::Layout;
use crate::read::Fault;
use crate::state::Start;
use crate::{Order, Outcome, Puzzle, Solver, Verdict};

/// Up to this many cells, a given is tested by looking for a solution without its value, which is
/// quicker. Beyond, the whole puzzle is solved each time, so that it stays one that a search can finish.
const SMALL: usize = 100;

/// A puzzle with one solution, and the givens that it could have back.
pub(super) struct Dug {
    layout: Arc<dyn Layout>,
    givens: Vec<Candidate>,
    /// The sets of givens that were taken out, in that order.
    spare: Vec<Vec<Candidate>>,
}

impl Dug {
    /// Fills a draft and digs it. With no symmetry and on a small grid, the result is minimal. A large
    /// grid that is dug that `deep` takes forcing chains, so otherwise it stays within simple rules.
    pub fn of(draft: &Puzzle, deep: bool, attempt: &mut Attempt<'_>) -> Result<Option<Dug>, Fault> {
        let graph = draft.graph();
        let (width, height) = (graph.width(), graph.height());
        let orbits = attempt.symmetry().unwrap_or_default().orbits(width, height)?;
        let Some(solution) = attempt.fill(draft) else { return Ok(None) };
        let given = |&square: &usize| {
            let at = Position::of_square(square, width);
            graph.cell_at(at).map(|cell| Candidate::new(cell, solution[cell.index()]))
        };
        let mut untried: Vec<Vec<Candidate>> =
            orbits.iter().map(|orbit| orbit.iter().filter_map(given).collect()).collect();
        untried.retain(|set| !set.is_empty());
        attempt.shuffle(&mut untried);

        let is_gentle = !deep && graph.cells().len() > SMALL;
        let simple_rules = is_gentle.then(|| Solver::new(Order::propagation()));
        let mut prover = Prover { layout: draft.layout(), attempt, simple_rules };

        // The first sets nearly always go, so they are tried many at a time.
        let (mut spare, mut count) = (Vec::new(), untried.len() * 3 / 8);
        while count > 1 {
            let kept = untried.len() - count;
            if prover.is_unique(&untried[..kept].concat()) {
                spare.extend(untried.drain(kept..).rev());
            }
            count /= 3;
        }
        let mut givens = untried.concat();
        let mut end = givens.len();
        while let Some(set) = untried.pop() {
            end -= set.len();
            givens.drain(end..end + set.len());
            if prover.is_unique_without(&mut givens, &set) {
                spare.push(set);
            } else {
                givens.extend(set);
            }
        }
        Ok(Some(Dug { layout: Arc::clone(draft.layout()), givens, spare }))
    }

    /// How many sets of givens can be put back, short of a full grid.
    pub fn spare(&self) -> usize {
        self.spare.len().saturating_sub(1)
    }

    /// The puzzle, with the last `count` sets that were dug put back.
    pub fn puzzle(&self, count: usize) -> Puzzle {
        let restored = self.spare.iter().rev().take(count).flatten();
        let mut givens: Vec<Candidate> = self.givens.iter().chain(restored).copied().collect();
        givens.sort_unstable();
        Puzzle::new(Arc::clone(&self.layout), givens, Vec::new()).expect("a solution has no clash")
    }
}

/// Proves that sets of givens have one solution.
struct Prover<'a, 'b> {
    layout: &'a Arc<dyn Layout>,
    attempt: &'a mut Attempt<'b>,
    /// If there is one, only what it solves will do.
    simple_rules: Option<Solver>,
}

impl Prover<'_, '_> {
    fn is_unique(&mut self, givens: &[Candidate]) -> bool {
        let Some(solver) = &mut self.simple_rules else {
            return matches!(self.verdict(givens, &[]), Verdict::Unique(_));
        };
        let puzzle = Puzzle::new(Arc::clone(self.layout), givens.to_vec(), Vec::new());
        !self.attempt.is_abandoned()
            && puzzle.is_ok_and(|puzzle| solver.explain(&puzzle).outcome() == Outcome::Solved)
    }

    /// The same, knowing that with `set` they have one.
    fn is_unique_without(&mut self, givens: &mut Vec<Candidate>, set: &[Candidate]) -> bool {
        if self.layout.graph().cells().len() > SMALL {
            return self.is_unique(givens);
        }
        let count = givens.len();
        let implied = set.iter().all(|&given| {
            let verdict = self.verdict(givens, &[given]);
            givens.push(given);
            verdict == Verdict::None
        });
        givens.truncate(count);
        implied
    }

    fn verdict(&mut self, placed: &[Candidate], removed: &[Candidate]) -> Verdict {
        self.attempt.verdict(self.layout.graph(), Start { placed, removed })
    }
}
