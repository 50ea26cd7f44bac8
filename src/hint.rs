//! Hints for a player's own position: mistakes first, then the easiest step.

use crate::clock::Clock;
use crate::graph::{Candidate, CellId};
use crate::rule::Rule;
use crate::step::{Reason, Step};
use crate::{Outcome, Puzzle, Solver, Trace, Verdict};

/// The ticks that a search may take to see whether an untouched puzzle has a solution at all.
const GLANCE: u64 = 200_000;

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
    /// The first step of the order, or of its short path.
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

pub(crate) fn is_easy_placement(step: &Step) -> bool {
    let is_easy = |rule: &Rule| rule.grade() < crate::schedule::HARD;
    !step.placements().is_empty() && Rule::of(step).is_some_and(is_easy)
}

fn opening(path: &Trace) -> Hint {
    match path.steps().first() {
        _ if path.outcome() == Outcome::Timeout => Hint::Timeout,
        step => step.cloned().map_or(Hint::Stuck, Hint::Step),
    }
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
        let mut clock = self.clock();
        self.fault(puzzle, &mut clock).unwrap_or_else(|| match self.first(puzzle, clock) {
            survey if survey.timed_out => Hint::Timeout,
            mut survey => match survey.steps.pop() {
                // No path does without a placement, so there is nothing to plan for an easy one.
                Some(step) if self.plans() && !is_easy_placement(&step) => {
                    opening(&self.explain(puzzle))
                }
                step => step.map_or(Hint::Stuck, Hint::Step),
            },
        })
    }

    /// The same, but the step is the first of the [easiest way](Solver::toward) to fill one cell,
    /// which comes with it. If the cell is filled, and rightly, the hint is `Solved`.
    ///
    /// # Panics
    /// If the puzzle has no such cell.
    pub fn hint_toward(&mut self, puzzle: &Puzzle, cell: CellId) -> (Hint, Option<Trace>) {
        if let Some(fault) = self.fault(puzzle, &mut self.clock()) {
            return (fault, None);
        }
        let way = self.toward(puzzle, cell);
        match way.outcome() {
            Outcome::Partial if way.steps().is_empty() => (Hint::Solved, None),
            Outcome::Partial => (opening(&way), Some(way)),
            Outcome::Timeout => (Hint::Timeout, None),
            _ => (Hint::Stuck, None),
        }
    }

    /// The hint for a position that calls for no step.
    fn fault(&mut self, puzzle: &Puzzle, clock: &mut Clock) -> Option<Hint> {
        // With nothing entered there is no mistake to find, so a hard search is not waited for.
        let progress = puzzle.progress();
        let untouched = progress.placed.is_empty()
            && progress.removed.is_empty()
            && puzzle.repeats().is_empty();
        let mut search = clock.clone();
        if untouched {
            search.allow(1, GLANCE);
        }
        match self.solve_by(puzzle, &mut search) {
            Verdict::None => self.mistakes(puzzle, clock).or(Some(Hint::Timeout)),
            Verdict::Unknown if !untouched || clock.tick() => Some(Hint::Timeout),
            _ => puzzle.grid().is_full().then_some(Hint::Solved),
        }
    }

    /// What is wrong with a position that has no solution, or `None` if time ran out.
    fn mistakes(&mut self, puzzle: &Puzzle, clock: &mut Clock) -> Option<Hint> {
        let mut solve = |entries: &[Candidate], erased: &[Candidate]| {
            let position = puzzle.clone().with_progress(entries.to_vec(), erased.to_vec()).ok()?;
            Some(self.solve_by(&position, clock)).filter(|verdict| *verdict != Verdict::Unknown)
        };
        let Some(mut witness) = solve(&[], &[])?.solution().map(<[_]>::to_vec) else {
            return Some(Hint::NoSolution(puzzle.grid().conflict()));
        };
        let progress = puzzle.progress();
        let moves = (progress.placed.iter().chain(puzzle.repeats()))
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
        let [entries, erased] = wrong;
        Some(Hint::Mistakes { entries, erased })
    }
}
