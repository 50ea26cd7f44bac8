//! The last resort: BatSat, a clause-learning solver, on the clauses of every constraint.

use std::cell::RefCell;

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};

use super::clauses::{Clauses, Sink};
use super::turns::{Solutions, Turn};
use crate::clock::Clock;
use crate::graph::{Graph, Values};

/// With more variables than this, the solver would take gigabytes. The descent goes on alone.
const VARIABLE_LIMIT: u32 = 1_000_000;

/// Stops the solver after some conflicts, or when time is up.
#[derive(Default)]
struct Cutoff {
    conflicts: u64,
    clock: RefCell<Clock>,
}

impl Callbacks for Cutoff {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        self.conflicts = self.conflicts.saturating_sub(matches!(kind, ClauseKind::Learnt).into());
    }

    fn stop(&self) -> bool {
        self.conflicts == 0 || self.clock.borrow_mut().tick()
    }
}

impl Sink for Solver<Cutoff> {
    fn variable(&mut self) -> Lit {
        Lit::new(self.new_var_default(), true)
    }

    fn clause(&mut self, literals: &mut Vec<Lit>) {
        self.add_clause_reuse(literals);
    }
}

pub(super) struct Sat<'g> {
    graph: &'g Graph,
    clauses: Clauses<Solver<Cutoff>>,
    /// How many of the solutions that were found are ruled out.
    excluded: usize,
}

impl<'g> Sat<'g> {
    /// The solver for a position, unless it is too large or time runs out.
    pub fn new(graph: &'g Graph, candidates: &[Values], clock: &mut Clock) -> Option<Sat<'g>> {
        if candidates.iter().map(|values| values.len() / 2).sum::<usize>()
            > VARIABLE_LIMIT as usize / 2
        {
            return None;
        }
        // Forgetting faster than the default is about a third quicker on random grids.
        let options = SolverOpts { var_decay: 0.9, ..SolverOpts::default() };
        let mut clauses = Clauses::new(Solver::new(options, Cutoff::default()), candidates);
        for unit in graph.units() {
            if clock.tick() || clauses.sink.num_vars() > VARIABLE_LIMIT {
                return None;
            }
            clauses.unit(graph, graph.unit(unit));
        }
        Some(Sat { graph, clauses, excluded: 0 })
    }

    /// Looks for solutions other than those found, for this many conflicts.
    pub fn run(&mut self, conflicts: u64, found: &mut Solutions, clock: &mut Clock) -> Turn {
        *self.clauses.sink.cb_mut() = Cutoff { conflicts, clock: clock.clone().into() };
        loop {
            found.solutions[self.excluded..].iter().for_each(|known| self.clauses.exclude(known));
            self.excluded = found.solutions.len();
            let answer = self.clauses.sink.solve_limited(&[]);
            *clock = self.clauses.sink.cb().clock.borrow().clone();
            if answer == lbool::FALSE {
                return Turn::Decided;
            } else if answer != lbool::TRUE {
                return if clock.expired() { Turn::Timeout } else { Turn::Paused };
            }
            let Sat { graph, clauses, .. } = self;
            let solution = graph.cells().filter_map(|cell| {
                let holds =
                    |&value: &_| clauses.sink.value_lit(clauses.takes(cell, value)) == lbool::TRUE;
                graph.values().iter().find(holds)
            });
            let solution = Vec::from_iter(solution);
            if graph.units().any(|unit| clauses.exclude_parted(graph.unit(unit), &solution)) {
                // Such a round counts as a conflict, so that the turn ends.
                let cutoff = clauses.sink.cb_mut();
                cutoff.conflicts = cutoff.conflicts.saturating_sub(1);
                if cutoff.conflicts == 0 {
                    return Turn::Paused;
                }
            } else if found.add(solution) {
                return Turn::Decided;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::FamilyPlugin;
    use crate::search::Search;
    use crate::{Puzzle, Verdict};

    /// The descent settles small puzzles before the SAT solver has a turn, so it serves as an oracle.
    #[test]
    fn clauses_give_the_verdicts_of_the_descent() {
        let (mut rng, mut seen) = (fastrand::Rng::with_seed(1), std::collections::BTreeSet::new());
        let samples = (0..12)
            .flat_map(|seed| FamilyPlugin::all().into_iter().flat_map(move |f| f.samples(seed)));
        for sample in samples.filter(|sample| sample.graph().cells().len() <= 100) {
            let (graph, mut search) = (sample.graph(), Search::new(sample.graph()));
            let solution =
                search.random_solution(sample.start(), 1, &mut Clock::default()).unwrap();
            let given = |cell: crate::graph::CellId| {
                crate::graph::Candidate::new(cell, solution[cell.index()])
            };
            let (givens, rest): (Vec<_>, Vec<_>) =
                graph.cells().map(given).partition(|_| rng.u8(..10) < 4);
            let lost = rest.into_iter().take(rng.u32(..2) as usize).collect();
            let puzzle = Puzzle::new(sample.layout().clone(), givens, lost).unwrap();

            let (grid, clock, mut found) =
                (puzzle.grid(), &mut Clock::default(), Solutions::up_to(2));
            let candidates: Vec<Values> = graph.cells().map(|cell| grid.candidates(cell)).collect();
            let turn =
                Sat::new(graph, &candidates, clock).unwrap().run(u64::MAX, &mut found, clock);
            let verdict = search.verdict(puzzle.start(), clock);
            assert_eq!(turn, Turn::Decided);
            match &verdict {
                Verdict::Unique(only) => assert_eq!(found.solutions, std::slice::from_ref(only)),
                Verdict::Multiple(..) => assert_eq!(found.solutions.len(), 2),
                _ => assert!(found.solutions.is_empty()),
            }
            seen.insert(verdict.name());
        }
        assert_eq!(seen.len(), 3);
    }
}
