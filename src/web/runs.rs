//! Counts the runs of phases, so that a game gives the figures of `hence explain`.

use std::borrow::Borrow;

use serde::{Deserialize, Serialize};

use super::game::{Move, OpenGame};
use super::plan::PageOrder;

/// One run of a phase, fruitful or not.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct PhaseRun {
    pub phase: String,
    /// It counts once this many moves are made: its own first, or else all those before it.
    pub at: usize,
}

/// Each run, with how many moves were made before it began.
pub(super) fn starts<'a>(
    runs: &'a [PhaseRun],
    moves: &'a [impl Borrow<Move>],
) -> impl Iterator<Item = (&'a PhaseRun, usize)> {
    runs.iter().enumerate().map(|(rank, run)| {
        let last = run.at.checked_sub(1).and_then(|last| moves.get(last));
        let fruitful = last.is_some_and(|made| made.borrow().phase.as_ref() == Some(&run.phase))
            && runs[..rank].last().is_none_or(|earlier| earlier.at != run.at);
        (run, run.at - usize::from(fruitful))
    })
}

/// The runs that found nothing in the position after some moves.
pub(super) fn idle_at<'a>(
    runs: &'a [PhaseRun],
    moves: &'a [impl Borrow<Move>],
    at: usize,
) -> impl Iterator<Item = &'a PhaseRun> {
    starts(runs, moves).filter(move |&(run, start)| (run.at, start) == (at, at)).map(|it| it.0)
}

impl OpenGame {
    fn last_run(&self, at: usize) -> Option<&str> {
        self.runs.iter().rfind(|run| run.at <= at).map(|run| &*run.phase)
    }

    /// The run of the player's own phase, unless it is under way. It counts from `first` moves on.
    pub(super) fn handover(&self, at: usize, plan: &PageOrder, first: usize) -> Vec<PhaseRun> {
        let phase = plan.manual_phase().filter(|&phase| self.last_run(at) != Some(phase));
        let phase = phase.filter(|_| first > 0 || !self.position(at).is_full());
        Vec::from_iter(phase.map(|phase| PhaseRun { phase: phase.to_owned(), at: first }))
    }

    /// The run that a press of a phase counts for. One that finds nothing counts only in its turn.
    pub(super) fn run_of(
        &self,
        at: usize,
        plan: &PageOrder,
        phase: &str,
        fruitful: bool,
    ) -> Vec<PhaseRun> {
        let idle = idle_at(&self.runs, &self.moves, at).last().map(|run| &*run.phase);
        let moved = self.moves[..at].last().and_then(|made| made.phase.as_deref());
        let counts = if fruitful {
            // Single steps may have begun this very run.
            idle.is_some() || moved != Some(phase) || self.last_run(at) != Some(phase)
        } else {
            // After progress the first phase is due, unless that made it.
            let passed = idle.or(moved.filter(|&moved| plan.phase_after(None) == Some(moved)));
            plan.phase_after(passed) == Some(phase) && !self.position(at).is_full()
        };
        Vec::from_iter(counts.then(|| PhaseRun { phase: phase.to_owned(), at: fruitful.into() }))
    }
}
