//! Estimates how likely each cell of a two-colour grid is to be filled, to steer the guesses.
//!
//! This is belief propagation. A line weighs each of its patterns by what the crossing lines say of
//! its cells, and tells them in turn what it makes of each. The estimates decide only which guess
//! comes first, never a verdict. They take no more than IEEE 754 defines exactly, so they are the
//! same on every machine.

use crate::graph::{CellId, Graph, Unit, Value, Values};

/// More than the longest line. The product of a line's weights then stays within a float.
const ROOM: usize = 129;

/// The longest odds that a line gives.
const SURE: f64 = 1e4;

#[derive(Debug)]
pub(super) struct Odds<'g> {
    graph: &'g Graph,
    /// By cell: the odds that each of its two lines gives for its being filled.
    said: Vec<[f64; 2]>,
    /// By block, then by shift: the weight of all that lies before it, and its own.
    table: Vec<[f64; 2]>,
}

impl<'g> Odds<'g> {
    /// Even odds, on a graph of crossing lines that have two values and fewer than 128 cells.
    pub fn new(graph: &'g Graph) -> Self {
        Odds { graph, said: vec![[1.0; 2]; graph.cells().len()], table: Vec::new() }
    }

    /// The chance that an open cell is filled.
    pub fn chance(&self, cell: CellId) -> f64 {
        let odds: f64 = self.said[cell.index()].iter().product();
        odds / (1.0 + odds)
    }

    /// Lets each line speak once, in a position where each has a pattern.
    pub fn sweep(&mut self, candidates: &[Values]) {
        let graph = self.graph;
        for id in graph.units() {
            let side = |cell| usize::from(graph.units_of(cell).next() != Some(id));
            let (unit, is_open) =
                (graph.unit(id), |cell: CellId| candidates[cell.index()].len() > 1);
            if !unit.cells().iter().any(|&cell| is_open(cell)) {
                continue;
            }
            let (mut empty, mut filled) = ([1.0; ROOM], [1.0; ROOM]);
            for (rank, &cell) in unit.cells().iter().enumerate() {
                match candidates[cell.index()].single() {
                    None => {
                        filled[rank] = self.said[cell.index()][1 - side(cell)].sqrt();
                        empty[rank] = 1.0 / filled[rank];
                    }
                    Some(Value::BACKGROUND) => filled[rank] = 0.0,
                    Some(_) => empty[rank] = 0.0,
                }
            }
            let (rises, mut chance) = (self.rises(unit, &empty, &filled), 0.0);
            for (rank, &cell) in unit.cells().iter().enumerate() {
                chance += rises[rank];
                if is_open(cell) {
                    // What the crossing line said is taken out again, or it would echo.
                    let chance = chance.clamp(1e-13, 1.0 - 1e-13);
                    let odds = (chance * empty[rank] / ((1.0 - chance) * filled[rank]))
                        .clamp(1.0 / SURE, SURE);
                    // Going half way keeps the estimates from swinging.
                    let said = &mut self.said[cell.index()][side(cell)];
                    *said = (*said * odds).sqrt();
                }
            }
        }
    }

    /// By how much each cell is more likely to be filled than the one before, if a pattern weighs
    /// the product of its cells' weights. Each block takes an empty cell after it, and its *shift*
    /// is how far it lies past its earliest start.
    fn rises(&mut self, unit: &Unit, empty: &[f64; ROOM], filled: &[f64; ROOM]) -> [f64; ROOM] {
        let mut start: usize = 0;
        let taken: usize = unit.blocks().iter().map(|block| block.len + 1).sum();
        let shifts = unit.cells().len() + 2 - taken;
        self.table.resize(unit.blocks().len() * shifts, [0.0; 2]);

        let mut before = [1.0; ROOM];
        (1..shifts).for_each(|shift| before[shift] = before[shift - 1] * empty[shift - 1]);
        for (block, row) in unit.blocks().iter().zip(self.table.chunks_mut(shifts)) {
            let mut sum = 0.0;
            for (shift, entry) in row.iter_mut().enumerate() {
                let end = start + shift + block.len;
                *entry = [before[shift], filled[start + shift..end].iter().product()];
                sum = (sum + entry[0] * entry[1]) * empty[end];
                before[shift] = sum;
            }
            start += block.len + 1;
        }

        let (mut after, mut rises) = ([0.0; ROOM], [0.0; ROOM]);
        after[shifts - 1] = 1.0 / before[shifts - 1];
        for (block, row) in unit.blocks().iter().zip(self.table.chunks(shifts)).rev() {
            start -= block.len + 1;
            let mut sum = 0.0;
            for (shift, &[before, own]) in row.iter().enumerate().rev() {
                let end = start + shift + block.len;
                sum = (sum + after[shift]) * empty[end];
                after[shift] = sum * own;
                rises[start + shift] += before * after[shift];
                rises[end] -= before * after[shift];
            }
        }
        rises
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Puzzle;

    #[test]
    fn a_line_gives_each_cell_its_share_of_the_weighted_patterns() {
        let text = r#"{"rows": [[2, 1]], "columns": [[1], [1], [], [1], [], [], []]}"#;
        let puzzle: Puzzle = text.parse().unwrap();
        let (graph, mut empty, mut filled) = (puzzle.graph(), [1.0; ROOM], [1.0; ROOM]);
        let row = graph.units().map(|id| graph.unit(id)).find(|it| it.cells().len() == 7).unwrap();
        filled[..7].copy_from_slice(&[0.5, 2.0, 1.0, 3.0, 0.25, 0.0, 7.0]);
        empty[2] = 0.0;

        let (mut total, mut shares) = (0.0, [0.0; 7]);
        for (first, second) in (0..7).flat_map(|first| (first + 3..7).map(move |it| (first, it))) {
            let cells = [first, first + 1, second];
            let weigh = |cell| if cells.contains(&cell) { filled[cell] } else { empty[cell] };
            let weight: f64 = (0..7).map(weigh).product();
            total += weight;
            cells.iter().for_each(|&cell| shares[cell] += weight);
        }
        let rises = Odds::new(graph).rises(row, &empty, &filled);
        for (cell, share) in shares.iter().enumerate() {
            assert!((rises[..=cell].iter().sum::<f64>() - share / total).abs() < 1e-12, "{cell}");
        }
    }
}
