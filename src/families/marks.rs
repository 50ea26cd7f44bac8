//! Grids in which each cell lists its value, its candidates or nothing.

use std::sync::Arc;

use crate::graph::{Candidate, CellId, Value, Values};
use crate::puzzle::{Clash, Layout, Puzzle};

/// A puzzle from what each cell lists.
///
/// Pencil marks cannot tell a given from a last candidate. A lone value is taken as given unless a
/// peer still lists it, since placing it would then be a deduction that nobody was shown.
pub(super) fn puzzle(layout: Arc<dyn Layout>, cells: &[Option<Values>]) -> Result<Puzzle, Clash> {
    let graph = layout.graph();
    let marks = |cell: &CellId| cells[cell.index()].filter(|listed| listed.len() > 1);
    let mut marked = vec![Values::NONE; graph.units().len()];
    // Marks in a grid that also has empty cells are partial, and say nothing about lone values.
    if cells.iter().all(Option::is_some) {
        for (unit, marked) in graph.units().zip(&mut marked) {
            graph.unit(unit).cells().iter().filter_map(marks).for_each(|listed| *marked |= listed);
        }
    }
    let (mut givens, mut excluded) = (Vec::new(), Vec::new());
    for (cell, listed) in graph.cells().zip(cells) {
        let Some(listed) = *listed else { continue };
        let unseen = |&value: &Value| {
            graph.all_different_units(cell).all(|u| !marked[u.index()].contains(value))
        };
        match listed.single().filter(unseen) {
            Some(value) => givens.push(Candidate::new(cell, value)),
            None => excluded.extend((graph.values() - listed).at(cell)),
        }
    }
    Puzzle::new(layout, givens, excluded)
}
