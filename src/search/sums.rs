//! The space for graphs with sums or tables: one word for each cell, and a queue of units.
//!
//! A search needs none of the bitboards that rules read, and keeping those and each sum's needed
//! values in step takes most of the engine's time on such a graph.

use std::collections::VecDeque;
use std::sync::Arc;

use super::branch::BLOCK;
use super::tree::{Propagated, Space};
use crate::clock::Clock;
use crate::graph::{
    Candidate, CellId, Constraint, Graph, UnitId, UnitKind, Value, Values, add_within,
};
use crate::state::{Start, add_rows};

pub(super) fn suits(graph: &Graph) -> bool {
    (graph.has(UnitKind::Sum) || graph.has(UnitKind::Table)) && !graph.has(UnitKind::Line)
}

#[derive(Debug)]
pub(super) struct Domains {
    graph: Arc<Graph>,
    domains: Vec<Values>,
    /// Each changed cell, with what it had before.
    trail: Vec<(CellId, Values)>,
    queue: VecDeque<UnitId>,
    queued: Vec<bool>,
    /// By block of cells.
    changed: Vec<bool>,
    held: Vec<Values>,
}

#[inline]
fn is_single(values: u32) -> bool {
    values & values.wrapping_sub(1) == 0
}

impl Domains {
    pub fn new(graph: &Arc<Graph>) -> Domains {
        let cells = graph.cells().len();
        Domains {
            graph: Arc::clone(graph),
            domains: vec![Values::NONE; cells],
            trail: Vec::with_capacity(4 * cells),
            queue: VecDeque::new(),
            queued: vec![false; graph.units().len()],
            changed: vec![false; cells.div_ceil(BLOCK)],
            held: vec![Values::NONE; cells],
        }
    }

    #[inline]
    fn keep(&mut self, cell: CellId, values: Values) {
        self.trail.push((cell, std::mem::replace(&mut self.domains[cell.index()], values)));
        self.changed[cell.index() / BLOCK] = true;
        for unit in self.graph.units_of(cell) {
            if !std::mem::replace(&mut self.queued[unit.index()], true) {
                self.queue.push_back(unit);
            }
        }
    }

    /// Narrows a unit's cells, and says whether it can still be filled.
    fn revise(&mut self, graph: &Graph, unit: UnitId) -> bool {
        let (unit, all) = (graph.unit(unit), graph.values().0);
        let [mut left, mut taken] = [[Values::NONE; Value::LIMIT]; 2];
        let (left, taken) = (&mut left[..unit.cells().len()], &mut taken[..unit.cells().len()]);
        left.iter_mut().zip(unit.cells()).for_each(|(left, c)| *left = self.domains[c.index()]);
        match unit.constraint() {
            Constraint::Table(rows) => add_rows(rows, left, taken),
            Constraint::Sum(_) => {
                let any = left.iter().fold(0, |any, left| any | left.0);
                let placed = left.iter().filter(|left| is_single(left.0)).fold(0, |a, l| a | l.0);
                for set in unit.combinations().iter().map(|set| set.0) {
                    if set & !any == 0 && placed & !set == 0 {
                        add_within(set, true, left, taken);
                    }
                }
            }
            constraint => add_within(all, *constraint == Constraint::ExactlyOnce, left, taken),
        }
        for ((&cell, left), &taken) in unit.cells().iter().zip(left).zip(&*taken) {
            if taken.is_empty() {
                return false;
            } else if taken != *left {
                self.keep(cell, taken);
            }
        }
        true
    }
}

impl Space for Domains {
    type Mark = usize;

    const CONFLICT_COST: u64 = 4;

    fn load(&mut self, start: Start<'_>) {
        self.domains.fill(self.graph.values());
        self.held.fill(Values::NONE);
        for c in start.placed {
            self.domains[c.cell().index()] = Values::only(c.value());
        }
        for c in start.removed {
            self.domains[c.cell().index()].0 &= !Values::only(c.value()).0;
        }
        self.trail.clear();
        self.queue = self.graph.units().collect();
        self.queued.fill(true);
    }

    fn propagate(&mut self, clock: &mut Clock) -> Propagated {
        let graph = Arc::clone(&self.graph);
        // A cell that lies in no unit can still have been left with nothing.
        if self.trail.is_empty()
            && let Some(cell) = self.domains.iter().position(|d| d.is_empty())
        {
            return Propagated::EmptyCell(CellId::new(cell));
        }
        while let Some(unit) = self.queue.pop_front() {
            self.queued[unit.index()] = false;
            if !self.revise(&graph, unit) {
                return Propagated::BrokenUnit(unit);
            } else if graph.unit(unit).combinations().len() > 100 && clock.tick() {
                return Propagated::Timeout;
            }
        }
        Propagated::Settled
    }

    fn open(&self, cell: CellId) -> Option<Values> {
        Some(self.domains[cell.index()]).filter(|left| !is_single(left.0))
    }

    fn take_changed(&mut self, block: usize) -> bool {
        std::mem::take(&mut self.changed[block])
    }

    fn last_held(&self, cell: CellId) -> Values {
        self.held[cell.index()]
    }

    fn candidates(&self) -> Vec<Values> {
        self.domains.clone()
    }

    fn mark(&self) -> usize {
        self.trail.len()
    }

    fn undo(&mut self, mark: usize) {
        self.queue.drain(..).for_each(|unit| self.queued[unit.index()] = false);
        for (cell, had) in self.trail.drain(mark..).rev() {
            let left = std::mem::replace(&mut self.domains[cell.index()], had);
            if is_single(left.0) {
                self.held[cell.index()] = left;
            }
            self.changed[cell.index() / BLOCK] = true;
        }
    }

    fn suppose(&mut self, candidate: Candidate, holds: bool) {
        let (cell, value) = (candidate.cell(), Values::only(candidate.value()));
        self.keep(cell, if holds { value } else { self.domains[cell.index()] - value });
    }
}
