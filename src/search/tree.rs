//! The usual descent: backtracking with restarts, over some space.

use std::fmt::Debug;
use std::sync::Arc;

use super::branch::Brancher;
use super::turns::{Descent, Solutions, Turn};
use crate::clock::Clock;
use crate::graph::{Candidate, CellId, Graph, Values};
use crate::state::Start;

/// The conflicts allowed before the first restart. The allowance then grows by a third or more each
/// time, so the last descent is always a complete one.
const FIRST_RESTART: u64 = 100;

/// Where propagation ends.
#[derive(Clone, Copy, Debug)]
pub(super) enum Propagated {
    /// Nothing more follows. If no cell is open, this is a solution.
    Settled,
    Conflict,
    Timeout,
}

/// A position that can be narrowed, and taken back.
pub(super) trait Space: Debug {
    type Mark: Copy;

    /// What a conflict takes from a budget.
    fn conflict_cost(&self) -> u64;
    /// By how much to stretch the descent's turns, and the growth of its restarts.
    fn patience(&self) -> u64 {
        1
    }
    /// Whether houses tie each cell to many others. A cell's trouble then says more than its number of
    /// candidates.
    fn is_tangled(&self) -> bool {
        false
    }

    fn load(&mut self, start: Start<'_>);
    fn propagate(&mut self, clock: &mut Clock) -> Propagated;
    /// Lists the candidates that led to the conflict in hand.
    fn blame(&mut self, culprits: &mut Vec<(CellId, Values)>);
    /// Looks the position over before a guess.
    fn survey(&mut self) {}
    /// Values of a cell that have just two places in some house, as far as the survey shows.
    fn paired(&self, _cell: CellId) -> Values {
        Values::NONE
    }
    /// The candidates of a cell, if a guess can be made in it.
    fn open(&self, cell: CellId) -> Option<Values>;
    /// Whether a block of cells may have changed since this was last asked of it.
    fn take_changed(&mut self, _block: usize) -> bool {
        true
    }
    /// The value that a cell had when it was last decided. Trying it first rebuilds at no cost what
    /// a backtrack from some other corner of the grid undid.
    fn last_held(&self, _cell: CellId) -> Values {
        Values::NONE
    }
    fn candidates(&self) -> Vec<Values>;
    fn mark(&self) -> Self::Mark;
    /// Goes back to a position that was fully propagated.
    fn undo(&mut self, mark: Self::Mark);
    fn suppose(&mut self, candidate: Candidate, holds: bool);
}

/// A descent that is reused from position to position.
pub(super) trait Restart: Descent + Debug + Send {
    /// Starts on a position. A seed varies the choices.
    fn start(&mut self, start: Start<'_>, seed: Option<u64>) -> &mut dyn Descent;
}

#[derive(Debug)]
pub(super) struct Tree<S> {
    graph: Arc<Graph>,
    space: S,
    brancher: Brancher,
    allowance: u64,
}

impl<S: Space> Tree<S> {
    pub fn new(graph: &Arc<Graph>, space: S) -> Tree<S> {
        Tree { graph: Arc::clone(graph), space, brancher: Brancher::default(), allowance: 0 }
    }
}

impl<S: Space + Send> Restart for Tree<S> {
    fn start(&mut self, start: Start<'_>, seed: Option<u64>) -> &mut dyn Descent {
        self.space.load(start);
        self.brancher = Brancher::new(&self.graph, seed);
        self.allowance = FIRST_RESTART;
        self
    }
}

impl<S: Space> Descent for Tree<S> {
    /// It pauses only at a restart, when no guess stands.
    fn run(&mut self, budget: u64, found: &mut Solutions, clock: &mut Clock) -> Turn {
        let mut budget = budget.saturating_mul(self.space.patience());
        let Tree { space, brancher, allowance, .. } = self;
        // Each guess, with the moment before it. Its refutation belongs to the level above.
        let mut guesses: Vec<(S::Mark, Candidate)> = Vec::new();
        let (mut conflicts, mut culprits) = (0, Vec::new());
        loop {
            if clock.tick() {
                return Turn::Timeout;
            }
            match space.propagate(clock) {
                Propagated::Timeout => return Turn::Timeout,
                Propagated::Settled if conflicts >= *allowance && !guesses.is_empty() => {
                    budget = budget.saturating_sub(conflicts * space.conflict_cost());
                    (conflicts, *allowance) = (0, *allowance + *allowance * space.patience() / 3);
                    space.undo(guesses[0].0);
                    guesses.clear();
                    if budget == 0 {
                        return Turn::Paused;
                    }
                    continue;
                }
                Propagated::Settled => {
                    if let Some(guess) = brancher.choose(space) {
                        guesses.push((space.mark(), guess));
                        space.suppose(guess, true);
                        continue;
                    }
                    if found.add(space.candidates().into_iter().filter_map(Values::first).collect())
                    {
                        return Turn::Decided;
                    }
                }
                Propagated::Conflict => {
                    conflicts += 1;
                    culprits.clear();
                    space.blame(&mut culprits);
                    brancher.blame(&culprits);
                }
            }
            let Some((mark, guess)) = guesses.pop() else { return Turn::Decided };
            space.undo(mark);
            space.suppose(guess, false);
        }
    }

    fn candidates(&mut self) -> Vec<Values> {
        self.space.candidates()
    }
}
