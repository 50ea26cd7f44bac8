//! What a setter asks of a puzzle in the making: which candidates are possible, and which clues are
//! of no use. Both come from the search, and neither is a deduction.

use std::sync::Arc;

use crate::graph::{Candidate, Values};
use crate::puzzle::{Layout, Puzzle};
use crate::search::{Search, Verdict};
use crate::solver::Solver;
use crate::state::Start;

/// What a puzzle with one solution could do without. Each can go alone, but two together may not.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Redundant {
    /// The givens.
    pub givens: Vec<Candidate>,
    /// The clues, as a puzzle file spells them.
    pub clues: Vec<String>,
}

impl Solver {
    /// The values that each cell has in some solution, or `None` if time runs out.
    pub fn true_candidates(&mut self, puzzle: &Puzzle) -> Option<Vec<Values>> {
        let (graph, grid, mut clock) = (puzzle.graph(), puzzle.grid(), self.clock());
        let (mut search, Start { placed, removed }) = (Search::new(graph), puzzle.start());
        let mut seen = vec![Values::NONE; graph.cells().len()];
        let note = |seen: &mut [Values], solution: &[_]| {
            seen.iter_mut().zip(solution).for_each(|(seen, &value)| *seen |= Values::only(value))
        };
        let verdict = search.verdict(puzzle.start(), &mut clock);
        verdict.solution().inspect(|first| note(&mut seen, first));
        let cells = graph.cells().filter(|_| matches!(verdict, Verdict::Multiple(..)));
        let mut refuted = removed.to_vec();
        for (seed, cell) in (0..).zip(cells) {
            // One search asks for any value that no solution has shown yet.
            while !grid.candidates(cell).within(seen[cell.index()]) && !clock.expired() {
                let removed =
                    Vec::from_iter(refuted.iter().copied().chain(seen[cell.index()].at(cell)));
                match search.random_solution(Start { placed, removed: &removed }, seed, &mut clock)
                {
                    Some(solution) => note(&mut seen, &solution),
                    None => break,
                }
            }
            refuted.extend((grid.candidates(cell) - seen[cell.index()]).at(cell));
        }
        (!clock.expired()).then_some(seen)
    }

    /// The givens and clues without which the solution is still the same, and still the only one. It
    /// is `None` if the puzzle has no single solution, or time runs out.
    pub fn redundant(&mut self, puzzle: &Puzzle) -> Option<Redundant> {
        let (layout, premises, mut clock) = (puzzle.layout(), puzzle.premises(), self.clock());
        let mut kept = None;
        let mut verdict = |layout: &Arc<dyn Layout>, placed: &[Candidate]| {
            Search::reused(&mut kept, layout.graph())
                .verdict(Start { placed, ..premises }, &mut clock)
        };
        let only @ Verdict::Unique(_) = verdict(layout, premises.placed) else { return None };
        let mut found = Redundant::default();
        for &given in premises.placed {
            let others = Vec::from_iter(premises.placed.iter().copied().filter(|&it| it != given));
            found.givens.extend((verdict(layout, &others) == only).then_some(given));
        }
        for (rank, clue) in layout.clues().into_iter().enumerate() {
            let is_idle =
                layout.without(rank).is_some_and(|rest| verdict(&rest, premises.placed) == only);
            found.clues.extend(is_idle.then_some(clue));
        }
        (!clock.expired()).then_some(found)
    }
}
