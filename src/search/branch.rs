//! Where to guess: in the cell with the fewest candidates for the trouble that it has seen.

use fastrand::Rng;

use crate::graph::{Candidate, CellId, Graph, Value};
use crate::state::Grid;
use crate::step::{Reason, Set};

/// Each conflict weighs this much more than the one before, so that old ones fade.
const GROWTH: f32 = 1.002;

#[derive(Debug)]
pub(super) struct Brancher {
    /// For each cell, the conflicts that it took part in.
    trouble: Vec<f32>,
    weight: f32,
    rng: Option<Rng>,
}

impl Brancher {
    pub fn new(graph: &Graph, seed: Option<u64>) -> Brancher {
        let trouble = vec![1.0; graph.cells().len()];
        Brancher { trouble, weight: 1.0, rng: seed.map(Rng::with_seed) }
    }

    /// A candidate to suppose, in a grid that has an open cell and no empty one.
    pub fn choose(&mut self, grid: &Grid) -> Candidate {
        let mut best = (-1.0, CellId::new(0));
        for cell in grid.graph().cells().filter(|&cell| grid.is_open(cell)) {
            let choices = grid.candidates(cell).len() as f32 - 0.99;
            let urgency = self.trouble[cell.index()] / (choices * choices);
            if urgency > best.0 {
                best = (urgency, cell);
            }
        }
        let (cell, candidates) = (best.1, grid.candidates(best.1));
        let rank = self.rng.as_mut().map_or(0, |rng| rng.u32(..candidates.len() as u32));
        Candidate::new(cell, candidates.iter().nth(rank as usize).unwrap_or(Value::new(0)))
    }

    /// Adds to the trouble of the cells around a conflict.
    pub fn blame(&mut self, grid: &Grid, conflict: &Reason) {
        let graph = grid.graph();
        let mut blame_unit = |unit| {
            graph
                .unit(unit)
                .cells()
                .iter()
                .for_each(|cell| self.trouble[cell.index()] += self.weight);
        };
        match (conflict, conflict.bases()) {
            (Reason::Unit { unit, .. }, _) | (_, [Set::Places(unit, _)]) => blame_unit(*unit),
            (_, [Set::Cell(cell)]) => graph.units_of(*cell).for_each(blame_unit),
            _ => {}
        }
        self.weight *= GROWTH;
        if self.weight > 1e20 {
            self.trouble
                .iter_mut()
                .for_each(|trouble| *trouble = (*trouble / self.weight).max(1e-9));
            self.weight = 1.0;
        }
    }
}
