//! Dives for a solution of a large grid: settle the cells of which [`Odds`] are surest, and start
//! again once the lines break. It can find solutions, but never shows that there are no more.

use fastrand::Rng;

use super::odds::Odds;
use super::turns::{Solutions, Turn};
use crate::clock::Clock;
use crate::graph::{Candidate, Graph, Value, Values};
use crate::state::lattice::{self, Lattice};

pub(super) struct Diver<'g> {
    graph: &'g Graph,
    lattice: Lattice<'g, 2, true>,
    rng: Rng,
    /// The budget that is left. A dive is never paused, so it can fall below zero.
    credit: i64,
}

impl<'g> Diver<'g> {
    /// One for a grid of two values whose longest line has 64 to 127 cells. On shorter lines the descent
    /// follows the odds itself.
    pub fn new(graph: &'g Graph, candidates: &[Values]) -> Option<Diver<'g>> {
        if !lattice::suits(graph) || (lattice::words(graph), graph.value_count()) != (2, 2) {
            return None;
        }
        let mut lattice = Lattice::with_candidates(graph, |cell| candidates[cell.index()]);
        lattice.propagate().then(|| Diver { graph, lattice, rng: Rng::with_seed(1), credit: 0 })
    }

    /// A unit of the budget is about a microsecond's work.
    pub fn run(&mut self, budget: u64, found: &mut Solutions, clock: &mut Clock) -> Turn {
        self.credit = self.credit.saturating_add_unsigned(budget);
        while self.credit > 0 {
            let mark = self.lattice.mark();
            let solution = self.dive(clock);
            self.lattice.undo(mark);
            if clock.expired() {
                return Turn::Timeout;
            } else if solution.is_some_and(|solution| found.add(solution)) {
                return Turn::Decided;
            }
        }
        Turn::Paused
    }

    fn dive(&mut self, clock: &mut Clock) -> Option<Vec<Value>> {
        let (mut odds, lattice) = (Odds::new(self.graph), &mut self.lattice);
        // No one pace suits every grid, so each dive has its own.
        let (share, pace) = (self.rng.u32(50..150) as usize, self.rng.u32(1..=4));
        let mut sweeps = self.rng.u32(20..60);
        self.credit -= 1;
        loop {
            let left = Vec::from_iter(lattice.all_candidates());
            if left.iter().all(|left| left.len() == 1) {
                return left.into_iter().map(Values::first).collect();
            }
            for _ in 0..std::mem::replace(&mut sweeps, pace) {
                self.credit -= left.len() as i64 / 32;
                odds.sweep(&left);
                if clock.tick() {
                    return None;
                }
            }
            let open = self.graph.cells().filter(|cell| left[cell.index()].len() > 1);
            let mut open = Vec::from_iter(open.map(|cell| {
                let chance = odds.chance(cell);
                let doubt = chance.min(1.0 - chance) * self.rng.f64();
                (doubt.to_bits(), Candidate::new(cell, Value::new(usize::from(chance > 0.5))))
            }));
            open.sort_unstable();
            for &(_, guess) in &open[..1 + open.len() / share] {
                let mark = lattice.mark();
                if lattice.candidates(guess.cell()).len() > 1 {
                    lattice.suppose(guess, true);
                    if !lattice.propagate() {
                        lattice.undo(mark);
                        lattice.suppose(guess, false);
                        if !lattice.propagate() {
                            return None;
                        }
                        break;
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Puzzle;

    #[test]
    fn dives_find_true_solutions_and_never_decide_that_there_are_no_more() {
        for (rows, turn, count) in [(3, Turn::Decided, 2), (1, Turn::Paused, 1)] {
            // Each of the first columns has one cell, which any row may take.
            let columns = Vec::from_iter((0..70).map(|column| [usize::from(column < rows)]));
            let clues = serde_json::json!({"rows": vec![[1]; rows], "columns": columns});
            let puzzle: Puzzle = clues.to_string().parse().unwrap();
            let (graph, mut found) = (puzzle.graph(), Solutions::up_to(2));
            let mut diver = Diver::new(graph, &vec![graph.values(); graph.cells().len()]).unwrap();
            assert_eq!(diver.run(20_000, &mut found, &mut Clock::default()), turn);
            assert_eq!(found.solutions.len(), count);
            for solution in found.solutions {
                let filled = (0..solution.len()).filter(|&at| solution[at] != Value::BACKGROUND);
                let (lines, mut places): (Vec<_>, Vec<_>) =
                    filled.map(|at| (at / 70, at % 70)).unzip();
                places.sort_unstable();
                assert!(lines == places && places.into_iter().eq(0..rows));
            }
        }
    }
}
