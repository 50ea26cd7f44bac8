//! Mending in place: the player takes back entries and erasures, and keeps the moves made since.
//!
//! A mend is a move like any other, so it can be undone. It lists all that it takes back: what the
//! player asked for, and each deduction that the checker cannot prove without that.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::game::{Move, NewMoves, OpenGame};
use super::plan::PageOrder;
use crate::graph::Candidate;
use crate::rule::Rule;
use crate::state::Grid;
use crate::step::Step;
use crate::trace::Declared;
use crate::{Puzzle, check};

/// What is left of a game's start and of its moves, once its mends are made.
#[derive(Clone, Debug)]
pub(super) struct Standing {
    pub start: Puzzle,
    pub moves: Vec<Arc<Move>>,
}

impl Standing {
    pub fn grid(&self) -> Grid {
        let mut grid = self.start.grid();
        self.moves.iter().for_each(|made| grid.apply(&made.step));
        grid
    }

    /// The player's own entries and erasures, those that the puzzle came with included.
    pub fn own(&self) -> (Vec<Candidate>, Vec<Candidate>) {
        let progress = self.start.progress();
        let (mut entries, mut erased) =
            ([progress.placed, self.start.repeats()].concat(), progress.removed.to_vec());
        for made in self.moves.iter().filter(|made| made.by_hand) {
            entries.extend(made.step.placements());
            erased.extend(made.step.eliminations());
        }
        (entries, erased)
    }

    fn withdraw(&mut self, gone: &BTreeSet<Candidate>) {
        let stays = |c: &Candidate| !gone.contains(c);
        let progress = self.start.progress();
        let entries = progress.placed.iter().chain(self.start.repeats()).copied().filter(stays);
        let erased = progress.removed.iter().copied().filter(stays);
        if let Ok(start) = self.start.clone().with_progress(entries, erased) {
            self.start = start;
        }
        for made in self.moves.iter_mut().filter(|it| !it.step.conclusions().all(|c| stays(&c))) {
            let step = &mut Arc::make_mut(made).step;
            step.placements.retain(|c| stays(c));
            step.eliminations.retain(|c| stays(c));
        }
        self.moves.retain(|made| made.step.conclusions().next().is_some());
    }
}

impl OpenGame {
    /// What stands after this many moves.
    pub(super) fn standing(&self, at: usize) -> Standing {
        let mut standing = Standing { start: self.puzzle.clone(), moves: Vec::new() };
        for made in self.moves.iter().take(at) {
            match made.mends {
                true => standing.withdraw(&made.step.conclusions().collect()),
                false => standing.moves.push(Arc::clone(made)),
            }
        }
        standing
    }

    /// Takes back those of the player's entries (`true`) and erasures that pass a test, if any do.
    pub(super) fn mend(
        &self,
        at: usize,
        plan: &PageOrder,
        test: impl Fn(Candidate, bool) -> bool,
    ) -> Option<NewMoves> {
        let mut standing = self.standing(at);
        let (mut placed, mut lost) = standing.own();
        placed.retain(|&entry| test(entry, true));
        lost.retain(|&erased| test(erased, false));
        let gone: BTreeSet<Candidate> = placed.iter().chain(&lost).copied().collect();
        if gone.is_empty() {
            return None;
        }
        standing.withdraw(&gone);
        let mut grid = standing.start.grid();
        for made in &standing.moves {
            if made.by_hand || self.proves(&grid, &made.step) {
                grid.apply(&made.step);
            } else {
                placed.extend(made.step.placements());
                lost.extend(made.step.eliminations());
            }
        }
        let moves = vec![Move { mends: true, ..Move::manual(placed, lost, plan) }];
        Some(NewMoves { moves, runs: self.handover(at, plan, 1), ..NewMoves::default() })
    }

    fn proves(&self, grid: &Grid, step: &Step) -> bool {
        let (Some(rule), Ok(puzzle)) = (Rule::of(step), self.puzzle.at(grid)) else { return false };
        check::alternatives(&puzzle, &Declared::of(rule), std::slice::from_ref(step)) == [Ok(true)]
    }
}
