//! The space for any graph: the engine, with the rules that declare `propagates`.

use std::sync::Arc;

use super::tree::{Propagated, Space};
use crate::clock::Clock;
use crate::graph::{Candidate, CellId, Graph, Values};
use crate::rule::Mode;
use crate::schedule::{Engine, Halt, Order, Priority};
use crate::state::{Mark, Start};
use crate::step::{Reason, Set};

#[derive(Debug)]
pub(super) struct Ruled(Engine);

impl Ruled {
    /// The search is right with any sound rules, even none: the engine checks each full grid.
    pub fn new(graph: &Arc<Graph>) -> Ruled {
        Ruled(Engine::new(&Order::propagation(), graph))
    }
}

impl Space for Ruled {
    type Mark = Mark;

    fn conflict_cost(&self) -> u64 {
        40
    }

    fn load(&mut self, start: Start<'_>) {
        self.0.load(start, Clock::default());
    }

    fn propagate(&mut self, clock: &mut Clock) -> Propagated {
        std::mem::swap(clock, &mut self.0.results.clock);
        let halt = self.0.run(&mut Priority, Mode::Bulk, &mut |_| false);
        std::mem::swap(clock, &mut self.0.results.clock);
        match halt {
            Halt::Solved | Halt::Stuck => Propagated::Settled,
            Halt::Timeout => Propagated::Timeout,
            Halt::Conflict(conflict) => match (&conflict, conflict.bases()) {
                (Reason::Unit { unit, .. }, _) | (_, [Set::Places(unit, _)]) => {
                    Propagated::BrokenUnit(*unit)
                }
                (_, [Set::Cell(cell)]) => Propagated::EmptyCell(*cell),
                _ => Propagated::Conflict,
            },
        }
    }

    fn open(&self, cell: CellId) -> Option<Values> {
        self.0.grid.is_open(cell).then(|| self.0.grid.candidates(cell))
    }

    fn candidates(&self) -> Vec<Values> {
        self.0.grid.graph().cells().map(|cell| self.0.grid.candidates(cell)).collect()
    }

    fn mark(&self) -> Mark {
        self.0.grid.mark()
    }

    fn undo(&mut self, mark: Mark) {
        self.0.results.steps.clear();
        self.0.grid.undo(mark);
        self.0.settle();
    }

    fn suppose(&mut self, candidate: Candidate, holds: bool) {
        if holds { self.0.grid.place(candidate) } else { self.0.grid.eliminate(candidate) }
    }
}
