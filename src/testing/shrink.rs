//! Shrinks a failure: fills in every cell that it does not need, and restores every candidate.

use super::positions::{KnownPosition, candidate};
use super::trial::{Finding, Trial};
use crate::graph::Candidate;

/// The most positions that are tried, so that a large grid shrinks in good time.
const BUDGET: usize = 3000;

pub(super) fn shrink(trial: &mut Trial, mut finding: Box<Finding>) -> Box<Finding> {
    let mut budget = BUDGET;
    loop {
        let before = size(&finding.position);
        // Only one solution need survive, and for a wrong conclusion it is the one that was lost.
        finding.position.solutions.truncate(1);
        let (grid, solution) = (finding.position.puzzle.grid(), &finding.position.solutions[0]);
        let open = grid.graph().cells().filter(|&cell| grid.is_open(cell));
        let fills: Vec<Candidate> = open.map(|cell| candidate(solution, cell)).collect();
        halving(&fills, &mut budget, &mut |fills| {
            let mut grid = finding.position.puzzle.grid();
            fills.iter().for_each(|&fill| grid.place(fill));
            let filled = finding.position.at(&grid);
            attempt(trial, &mut finding, filled)
        });

        let erased = finding.position.puzzle.progress().removed.to_vec();
        halving(&erased, &mut budget, &mut |restored| {
            let (position, progress) = (&finding.position, finding.position.puzzle.progress());
            let rest = progress.removed.iter().copied().filter(|c| !restored.contains(c));
            let puzzle = position.puzzle.clone().with_progress(progress.placed.to_vec(), rest);
            let eased = puzzle.ok().map(|puzzle| KnownPosition { puzzle, ..position.clone() });
            attempt(trial, &mut finding, eased)
        });
        if size(&finding.position) == before {
            return finding;
        }
    }
}

fn size(position: &KnownPosition) -> (usize, usize) {
    (position.puzzle.start().placed.len(), position.puzzle.start().removed.len())
}

/// Moves the finding to a simpler position, if its defect shows there too.
fn attempt(trial: &mut Trial, finding: &mut Finding, simpler: Option<KnownPosition>) -> bool {
    let Some(position) = simpler else { return false };
    let Some(again) = trial.repeat(finding, &position) else { return false };
    // A missed wake-up is reported from a later position, which would undo the restoring.
    let position = if again.change.is_some() { position } else { again.position };
    *finding = Finding { position, ..*again };
    true
}

/// Offers `accept` all the edits at once, then each half of what it refuses, down to single ones.
pub(crate) fn halving<T>(edits: &[T], budget: &mut usize, accept: &mut impl FnMut(&[T]) -> bool) {
    if edits.is_empty() || *budget == 0 {
        return;
    }
    *budget -= 1;
    if !accept(edits) && edits.len() > 1 {
        let (first, second) = edits.split_at(edits.len() / 2);
        halving(first, budget, accept);
        halving(second, budget, accept);
    }
}
