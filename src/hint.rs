//! Hints for a player's own position: mistakes first, then the easiest step.

use std::time::Duration;

use crate::graph::Candidate;
use crate::step::{Reason, Step};
use crate::{Puzzle, Solver, Verdict};

/// How long a search may take to see whether an untouched puzzle has a solution at all.
const GLANCE: Duration = Duration::from_millis(500);

/// What to tell a player. See [`Solver::hint`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// These entries and erasures leave no solution, where the puzzle has one.
    #[non_exhaustive]
    Mistakes {
        /// The wrong entries.
        entries: Vec<Candidate>,
        /// The candidates that should not have been erased.
        erased: Vec<Candidate>,
    },
    /// The first step of the order.
    Step(Step),
    /// Every cell is filled, and rightly.
    Solved,
    /// All is well so far, but the order's rules see no step.
    Stuck,
    /// The puzzle itself has no solution. If a rule saw that at once, this is why.
    NoSolution(Option<Reason>),
    /// Time ran out.
    Timeout,
}

impl Solver {
    /// The player's mistakes if there are any, and otherwise the next step.
    ///
    /// Mistakes are found by a search; the step is a deduction. Where the puzzle has several
    /// solutions, a mistake is only what none of them allows.
    ///
    /// ```
    /// use hence::{Hint, Order, Solver};
    ///
    /// let position = r#"{"givens": "1..4.4..2..3..2.", "cells": "13.4.4..2..3..2."}"#.parse()?;
    /// assert!(matches!(Solver::new(Order::all()?).hint(&position), Hint::Mistakes { .. }));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hint(&mut self, puzzle: &Puzzle) -> Hint {
        // With nothing entered there is no mistake to find, so a hard search is not waited for.
        let progress = puzzle.progress();
        let (untouched, timeout) =
            (progress.placed.is_empty() && progress.removed.is_empty(), self.timeout());
        if untouched {
            self.set_timeout(Some(timeout.map_or(GLANCE, |timeout| timeout.min(GLANCE))));
        }
        let verdict = self.solve(puzzle);
        self.set_timeout(timeout);
        match verdict {
            Verdict::None => self.mistakes(puzzle).unwrap_or(Hint::Timeout),
            Verdict::Unknown if !untouched => Hint::Timeout,
            _ if puzzle.grid().is_full() => Hint::Solved,
            _ => match self.first_step(puzzle) {
                Ok(step) => step.map_or(Hint::Stuck, Hint::Step),
                Err(()) => Hint::Timeout,
            },
        }
    }

    /// What is wrong with a position that has no solution, or `None` if time ran out.
    fn mistakes(&mut self, puzzle: &Puzzle) -> Option<Hint> {
        let mut solve = |entries: &[Candidate], erased: &[Candidate]| {
            let position = puzzle.clone().with_progress(entries.to_vec(), erased.to_vec()).ok()?;
            Some(self.solve(&position)).filter(|verdict| *verdict != Verdict::Unknown)
        };
        let Some(mut witness) = solve(&[], &[])?.solution().map(<[_]>::to_vec) else {
            return Some(Hint::NoSolution(puzzle.grid().conflict()));
        };
        let progress = puzzle.progress();
        let moves = progress
            .placed
            .iter()
            .map(|&c| (c, true))
            .chain(progress.removed.iter().map(|&c| (c, false)));
        // Each move is kept if some solution allows it along with those kept before. Only a move
        // that the last solution found does not allow needs a search.
        let (mut kept, mut wrong) = ([Vec::new(), Vec::new()], [Vec::new(), Vec::new()]);
        for (candidate, entered) in moves {
            let list = usize::from(!entered);
            kept[list].push(candidate);
            if (witness[candidate.cell().index()] == candidate.value()) != entered {
                match solve(&kept[0], &kept[1])?.solution() {
                    Some(solution) => witness = solution.to_vec(),
                    None => wrong[list].extend(kept[list].pop()),
                }
            }
        }
        let [mut entries, mut erased] = wrong;
        // A cell that was narrowed to one value, and a value that a peer holds, is a wrong entry.
        let grid = puzzle.grid();
        erased.retain(|lost| {
            let gone =
                progress.removed.iter().filter(|c| c.cell() == lost.cell()).map(|c| c.value());
            let left = (puzzle.graph().values() - gone.collect()).single();
            let entry = left.filter(|_| grid.candidates(lost.cell()).is_empty());
            entries.extend(entry.map(|value| Candidate::new(lost.cell(), value)));
            entry.is_none()
        });
        Some(Hint::Mistakes { entries, erased })
    }
}
