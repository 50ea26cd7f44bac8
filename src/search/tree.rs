//! Backtracking with restarts, over the engine.

use std::sync::Arc;

use super::Solution;
use super::branch::Brancher;
use crate::clock::Clock;
use crate::graph::{Candidate, Graph};
use crate::rule::Mode;
use crate::schedule::{Engine, Halt, Order, Priority};
use crate::state::{Mark, Start};

/// The conflicts allowed before the first restart. The allowance then grows by a third each time,
/// so the last descent is always a complete one.
const FIRST_RESTART: usize = 100;

#[derive(Debug)]
pub(super) struct Tree {
    engine: Engine,
}

impl Tree {
    pub fn new(graph: &Arc<Graph>) -> Tree {
        // The search is right with any sound rules, even none: the engine checks each full grid.
        Tree { engine: Engine::new(&Order::propagation(), graph) }
    }

    /// Up to `limit` different solutions, or `None` if time ran out. A seed varies the choices.
    pub fn solutions(
        &mut self,
        start: Start<'_>,
        limit: usize,
        seed: Option<u64>,
        clock: &mut Clock,
    ) -> Option<Vec<Solution>> {
        self.engine.load(start, clock.clone());
        let solutions = self.descend(limit, Brancher::new(self.engine.grid.graph(), seed));
        *clock = self.engine.harvest.clock.clone();
        solutions
    }

    fn descend(&mut self, limit: usize, mut brancher: Brancher) -> Option<Vec<Solution>> {
        let engine = &mut self.engine;
        let mut solutions: Vec<Solution> = Vec::new();
        // Each guess, with the moment before it. Its refutation belongs to the level above.
        let mut guesses: Vec<(Mark, Candidate)> = Vec::new();
        let (mut conflicts, mut allowance) = (0, FIRST_RESTART);
        loop {
            if engine.harvest.clock.tick() {
                return None;
            }
            match engine.run(&mut Priority, Mode::Bulk, &mut |_| false) {
                Halt::Timeout => return None,
                Halt::Stuck if conflicts >= allowance && !guesses.is_empty() => {
                    (conflicts, allowance) = (0, allowance + allowance / 3);
                    engine.grid.undo(guesses[0].0);
                    engine.settle();
                    guesses.clear();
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
                    let solution: Solution = engine.grid.values().into_iter().flatten().collect();
                    // A restart can lead to the same solution again.
                    if !solutions.contains(&solution) {
                        solutions.push(solution);
                    }
                    if solutions.len() == limit {
                        return Some(solutions);
                    }
                }
            }
            let Some((mark, guess)) = guesses.pop() else { return Some(solutions) };
            engine.harvest.steps.clear();
            engine.grid.undo(mark);
            engine.settle();
            engine.grid.eliminate(guess);
        }
    }
}
