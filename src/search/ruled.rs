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
pub(super) struct Ruled {
    engine: Engine,
    conflict: Option<Reason>,
}

impl Ruled {
    /// The search is right with any sound rules, even none: the engine checks each full grid.
    pub fn new(graph: &Arc<Graph>) -> Ruled {
        Ruled { engine: Engine::new(&Order::propagation(), graph), conflict: None }
    }
}

impl Space for Ruled {
    type Mark = Mark;

    fn conflict_cost(&self) -> u64 {
        40
    }

    fn load(&mut self, start: Start<'_>) {
        self.engine.load(start, Clock::default());
    }

    fn propagate(&mut self, clock: &mut Clock) -> Propagated {
        std::mem::swap(clock, &mut self.engine.results.clock);
        let halt = self.engine.run(&mut Priority, Mode::Bulk, &mut |_, _| false);
        std::mem::swap(clock, &mut self.engine.results.clock);
        match halt {
            Halt::Solved | Halt::Stuck => Propagated::Settled,
            Halt::Timeout => Propagated::Timeout,
            Halt::Conflict(conflict) => {
                self.conflict = Some(conflict);
                Propagated::Conflict
            }
        }
    }

    fn blame(&mut self, culprits: &mut Vec<(CellId, Values)>) {
        let (graph, Some(conflict)) = (self.engine.grid.graph(), &self.conflict) else { return };
        let mut blame = |unit| {
            culprits.extend(graph.unit(unit).cells().iter().map(|&cell| (cell, graph.values())))
        };
        match (conflict, conflict.bases()) {
            (&Reason::Unit { unit, .. }, _) | (_, &[Set::Places(unit, _)]) => blame(unit),
            (_, &[Set::Cell(cell)]) => graph.units_of(cell).for_each(blame),
            _ => {}
        }
    }

    fn open(&self, cell: CellId) -> Option<Values> {
        self.engine.grid.is_open(cell).then(|| self.engine.grid.candidates(cell))
    }

    fn candidates(&self) -> Vec<Values> {
        self.engine.grid.graph().cells().map(|cell| self.engine.grid.candidates(cell)).collect()
    }

    fn mark(&self) -> Mark {
        self.engine.grid.mark()
    }

    fn undo(&mut self, mark: Mark) {
        self.engine.undo(mark);
    }

    fn suppose(&mut self, candidate: Candidate, holds: bool) {
        self.engine.grid.suppose(candidate, holds);
    }
}
