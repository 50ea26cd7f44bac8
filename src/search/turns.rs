//! Shares the work between a descent, the SAT solver and dives, since each has puzzles that defeat it.

use super::Solution;
use super::dive::Diver;
use super::sat::Sat;
use crate::clock::Clock;
use crate::graph::{Graph, Values};

/// The descent's budget before any clause is written.
const HEAD_START: u64 = 20_000;

/// The conflicts in the SAT solver's first turn.
const FIRST_CONFLICTS: u64 = 2000;

/// The budget for dives, for each conflict of the SAT solver past those.
const DIVING: u64 = 60;

/// The solutions that are known so far.
#[derive(Debug)]
pub(super) struct Solutions {
    pub solutions: Vec<Solution>,
    limit: usize,
}

impl Solutions {
    pub fn up_to(limit: usize) -> Solutions {
        Solutions { solutions: Vec::new(), limit }
    }

    /// Notes a solution, which may be known already, and says whether there are now enough.
    pub fn add(&mut self, solution: Solution) -> bool {
        if !self.solutions.contains(&solution) {
            self.solutions.push(solution);
        }
        self.solutions.len() >= self.limit
    }
}

/// How a turn ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Turn {
    /// Enough solutions are found, or there are no more.
    Decided,
    /// The budget is spent.
    Paused,
    Timeout,
}

/// A backtracking search that can be paused. A unit of its budget is about a microsecond's work.
pub(super) trait Descent {
    fn run(&mut self, budget: u64, found: &mut Solutions, clock: &mut Clock) -> Turn;

    /// While it is paused: candidates that hold every solution that is not found yet.
    fn candidates(&mut self) -> Vec<Values>;
}

/// Searches until the puzzle is decided, and says whether that was in time.
pub(super) fn take(
    graph: &Graph,
    descent: &mut dyn Descent,
    found: &mut Solutions,
    clock: &mut Clock,
) -> bool {
    let mut turn = descent.run(HEAD_START, found, clock);
    if turn != Turn::Paused {
        return turn == Turn::Decided;
    }
    let candidates = descent.candidates();
    let (mut sat, mut diver) = (Sat::new(graph, &candidates, clock), None);
    let (mut conflicts, mut budget) = (FIRST_CONFLICTS, 2 * HEAD_START);
    while turn == Turn::Paused {
        if let Some(sat) = &mut sat {
            turn = sat.run(conflicts, found, clock);
        }
        if turn == Turn::Paused {
            turn = descent.run(budget, found, clock);
        }
        if turn == Turn::Paused
            && conflicts > FIRST_CONFLICTS
            && let Some(diver) = diver.get_or_insert_with(|| Diver::new(graph, &candidates))
        {
            turn = diver.run((conflicts - FIRST_CONFLICTS).saturating_mul(DIVING), found, clock);
        }
        // The harder a puzzle proves, the more likely it is that only learning will decide it.
        (conflicts, budget) = (conflicts.saturating_mul(2), budget.saturating_add(budget / 2));
    }
    turn == Turn::Decided
}
