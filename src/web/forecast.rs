//! Steps under a policy that has a memory, such as its place among the phases or a path it planned.
//!
//! A position alone does not tell what such a policy does next. So its trace is worked out from the
//! player's last move on, and kept for as long as the game follows it.

use std::sync::Arc;
use std::time::Duration;

use super::game::{Move, NewMoves, OpenGame};
use super::plan::PageOrder;
use super::runs::{self, PhaseRun};
use crate::pool::lock;
use crate::{Outcome, Solver, hint};

/// The time that a forecast gets at first. One step must not wait for all the others.
const FIRST_TRY: Duration = Duration::from_millis(20);

/// How many times longer each further try is.
const GROWTH: u32 = 5;

/// An order's trace from some point of a game, as far as it got in some time.
#[derive(Debug)]
pub(super) struct Forecast {
    plan: PageOrder,
    behind: Vec<Arc<Move>>,
    ahead: NewMoves,
    time: Duration,
}

impl Forecast {
    fn len(&self) -> usize {
        self.behind.len() + self.ahead.moves.len()
    }

    fn is_cut_short(&self) -> bool {
        self.ahead.ending.as_ref().is_some_and(|ending| ending.outcome == Outcome::Timeout)
    }

    /// Whether these moves keep to it, as far as it is known.
    fn admits(&self, moves: &[Arc<Move>]) -> bool {
        let own = self.behind.iter().map(|made| &**made).chain(&self.ahead.moves);
        self.behind.len() <= moves.len()
            && (moves.len() <= self.len() || self.is_cut_short())
            && own.zip(moves).all(|(own, made)| own == &**made)
    }

    /// What comes after this many moves of the game: one step, or all.
    fn after(&self, at: usize, all: bool) -> NewMoves {
        let (NewMoves { moves, runs, recounts, ending }, from) =
            (&self.ahead, at - self.behind.len());
        let ends = all || from == moves.len();
        let runs = runs::starts(runs, moves);
        let runs = runs.filter(|&(_, start)| start == from || ends && start > from);
        NewMoves {
            moves: moves[from..if ends { moves.len() } else { from + 1 }].to_vec(),
            runs: runs.map(|(run, _)| PhaseRun { at: run.at - from, ..run.clone() }).collect(),
            recounts: *recounts,
            ending: ending.clone().filter(|_| ends),
        }
    }
}

impl OpenGame {
    /// The next step of the plan's policy at the cursor, or all of them.
    pub(super) fn follow(
        &self,
        at: usize,
        plan: &PageOrder,
        all: bool,
        limit: Duration,
    ) -> Result<NewMoves, String> {
        let order = plan.order()?;
        let plot = |from: usize, time: Duration| {
            // No step of a short path is known until all of it is planned.
            let time = if order.is_short() { limit } else { time.min(limit) };
            let trace =
                Solver::new(order.clone()).with_timeout(time).explain(&self.puzzle_at(from)?);
            let (behind, ahead) =
                (self.moves[..from].to_vec(), NewMoves::of(&trace).in_phases(plan));
            Ok::<_, String>(Arc::new(Forecast { plan: plan.clone(), behind, ahead, time }))
        };
        let (moves, kept) = (&self.moves[..at], || lock(&self.forecast));
        let known =
            kept().clone().filter(|forecast| forecast.plan == *plan && forecast.admits(moves));
        // No path does without a placement, so an easy one need not wait for a path to be planned.
        if order.is_short() && !all && known.as_ref().is_none_or(|known| known.is_cut_short()) {
            let mut solver = Solver::new(order.clone()).with_timeout(limit);
            let first = solver.first(&self.puzzle_at(at)?, solver.clock()).steps.pop();
            if let Some(step) = first.filter(hint::is_easy_placement) {
                return Ok(NewMoves::step(step, plan));
            }
        }
        let since = moves.iter().rposition(|made| made.by_hand).map_or(0, |last| last + 1);
        let mut forecast = known.map_or_else(|| plot(since, FIRST_TRY), Ok)?;
        loop {
            let (from, spent) = (forecast.behind.len(), forecast.time >= limit);
            forecast = if !forecast.admits(moves) {
                plot(at, FIRST_TRY)?
            } else if !forecast.is_cut_short() || forecast.len() > at && (!all || spent) {
                break;
            } else if !spent {
                plot(
                    from,
                    if all && forecast.len() >= at { limit } else { forecast.time * GROWTH },
                )?
            } else if from < at {
                plot(at, FIRST_TRY)?
            } else {
                break;
            };
        }
        *kept() = Some(Arc::clone(&forecast));
        Ok(forecast.after(at, all))
    }
}
