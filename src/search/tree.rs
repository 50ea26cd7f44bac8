//! The descent for any graph: backtracking with restarts, over the engine.

use std::sync::Arc;

use super::branch::Brancher;
use super::turns::{Descent, Found, Turn};
use crate::clock::Clock;
use crate::graph::{Candidate, Graph, Values};
use crate::rule::Mode;
use crate::schedule::{Engine, Halt, Order, Priority};
use crate::state::{Mark, Start};

/// The conflicts allowed before the first restart. The allowance then grows by a third each time,
/// so the last descent is always a complete one.
const FIRST_RESTART: u64 = 100;

/// What a conflict takes from a budget.
const CONFLICT_COST: u64 = 40;

#[derive(Debug)]
pub(super) struct Tree {
    engine: Engine,
    brancher: Brancher,
    allowance: u64,
}

impl Tree {
    pub fn new(graph: &Arc<Graph>) -> Tree {
        // The search is right with any sound rules, even none: the engine checks each full grid.
        let engine = Engine::new(&Order::propagation(), graph);
        Tree { engine, brancher: Brancher::new(graph, None), allowance: FIRST_RESTART }
    }

    /// Starts on a position. A seed varies the choices.
    pub fn start(&mut self, start: Start<'_>, seed: Option<u64>) -> &mut Tree {
        self.engine.load(start, Clock::default());
        self.brancher = Brancher::new(self.engine.grid.graph(), seed);
        self.allowance = FIRST_RESTART;
        self
    }

    /// It pauses only at a restart, when no guess stands.
    fn descend(&mut self, mut budget: u64, found: &mut Found) -> Turn {
        let Tree { engine, brancher, allowance } = self;
        // Each guess, with the moment before it. Its refutation belongs to the level above.
        let mut guesses: Vec<(Mark, Candidate)> = Vec::new();
        let mut conflicts = 0;
        loop {
            if engine.harvest.clock.tick() {
                return Turn::Timeout;
            }
            match engine.run(&mut Priority, Mode::Bulk, &mut |_| false) {
                Halt::Timeout => return Turn::Timeout,
                Halt::Stuck if conflicts >= *allowance && !guesses.is_empty() => {
                    budget = budget.saturating_sub(conflicts * CONFLICT_COST);
                    (conflicts, *allowance) = (0, *allowance + *allowance / 3);
                    engine.grid.undo(guesses[0].0);
                    engine.settle();
                    guesses.clear();
                    if budget == 0 {
                        return Turn::Paused;
                    }
                    continue;
                }
                Halt::Stuck => {
                    let guess = brancher.choose(&engine.grid);
                    guesses.push((engine.grid.mark(), guess));
                    engine.grid.place(guess);
                    continue;
                }
                Halt::Conflict(reason) => {
                    conflicts += 1;
                    brancher.blame(&engine.grid, &reason);
                }
                Halt::Solved => {
                    if found.add(engine.grid.values().into_iter().flatten().collect()) {
                        return Turn::Decided;
                    }
                }
            }
            let Some((mark, guess)) = guesses.pop() else { return Turn::Decided };
            engine.harvest.steps.clear();
            engine.grid.undo(mark);
            engine.settle();
            engine.grid.eliminate(guess);
        }
    }
}

impl Descent for Tree {
    fn run(&mut self, budget: u64, found: &mut Found, clock: &mut Clock) -> Turn {
        self.engine.harvest.clock = clock.clone();
        let turn = self.descend(budget, found);
        *clock = self.engine.harvest.clock.clone();
        turn
    }

    fn candidates(&mut self) -> Vec<Values> {
        let grid = &self.engine.grid;
        grid.graph().cells().map(|cell| grid.candidates(cell)).collect()
    }
}
