//! Remembers the units around which a rule has found nothing, for as long as nothing near them changes.

use crate::graph::{CellId, UnitId, Values};
use crate::state::Grid;

#[derive(Debug, Default)]
pub(crate) struct Barren {
    /// By cell: its candidates when the rule last looked, and whether it was open.
    seen: Vec<(Values, bool)>,
    /// By unit.
    pub is_barren: Vec<bool>,
}

impl Barren {
    /// Forgets the units that lie within `reach` units of a cell that has changed since the last call.
    pub fn renew(&mut self, grid: &Grid, reach: usize) {
        let graph = grid.graph();
        let now = |cell: CellId| (grid.candidates(cell), grid.is_open(cell));
        if self.seen.is_empty() {
            (self.seen, self.is_barren) =
                (graph.cells().map(now).collect(), vec![false; graph.units().len()]);
        }
        let mut is_near: Vec<bool> = (graph.cells().zip(&mut self.seen))
            .map(|(cell, seen)| std::mem::replace(seen, now(cell)) != now(cell))
            .collect();
        let mut cells = Vec::from_iter(graph.cells().filter(|cell| is_near[cell.index()]));
        let mut is_met = vec![false; graph.units().len()];
        for _ in 0..reach {
            let is_new = |unit: &UnitId| !std::mem::replace(&mut is_met[unit.index()], true);
            let units =
                Vec::from_iter(cells.drain(..).flat_map(|it| graph.units_of(it)).filter(is_new));
            units.iter().for_each(|unit| self.is_barren[unit.index()] = false);
            let units =
                units.iter().map(|&unit| graph.unit(unit)).filter(|it| it.connected().is_none());
            let next = units.flat_map(|unit| unit.cells().iter().copied());
            cells.extend(next.filter(|cell| !std::mem::replace(&mut is_near[cell.index()], true)));
        }
    }
}
