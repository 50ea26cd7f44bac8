//! One nonogram line on its own.

use num_bigint::BigUint;

use super::clues;
use crate::graph::{Candidate, CellId, Graph, UnitId, Value};
use crate::puzzle::Puzzle;
use crate::read::{Fault, ReadError};

/// A clue and the cells of its line, as a puzzle of one row.
///
/// ```
/// let line = hence::nonogram::LoneLine::parse("2 4 2", "???.???#????")?;
/// assert_eq!(line.patterns(), "6");
/// # Ok::<(), hence::read::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct LoneLine(Puzzle);

impl LoneLine {
    /// The one unit of its graph.
    pub const UNIT: UnitId = UnitId::new(0);

    /// Reads a clue such as `2 4 2`, and cells written `#` (filled), `.` (empty) or `?`.
    pub fn parse(clue: &str, cells: &str) -> Result<LoneLine, ReadError> {
        let blocks = clues::parse(clue).map_err(|fault| ReadError::new("the clue", fault))?;
        let len = cells.chars().filter(|c| !c.is_whitespace()).count();
        let puzzle = clues::cells(cells, len).and_then(|values| {
            if !(1..=Graph::LINE_LIMIT).contains(&len) {
                return Err(Fault::new(format!(
                    "{len} cells: there must be 1 to {}",
                    Graph::LINE_LIMIT
                )));
            }
            let known = values.into_iter().enumerate();
            let givens =
                known.filter_map(|(i, value)| Some(Candidate::new(CellId::new(i), value?)));
            let layout = clues::compile(len, vec![blocks], Vec::new())?;
            Puzzle::new(layout, givens.collect(), Vec::new())
                .map_err(|clash| Fault::new(clash.cause))
        });
        puzzle.map(LoneLine).map_err(|fault| ReadError::new("the cells", fault))
    }

    /// The line as a puzzle, for rules to run on.
    pub fn puzzle(&self) -> &Puzzle {
        &self.0
    }

    /// How many patterns are valid, in decimal: a long line has more than any machine integer holds.
    pub fn patterns(&self) -> String {
        let grid = self.0.grid();
        let (cells, blocks) = (grid.unit(Self::UNIT).cells(), grid.unit(Self::UNIT).blocks());
        let may_be =
            |cells: &[CellId], value| cells.iter().all(|&c| grid.candidates(c).contains(value));
        // `ways[p]`: in how many ways the blocks so far fill the cells before position `p`.
        let mut ways = vec![BigUint::ZERO; cells.len() + 1];
        ways[0] = 1u8.into();
        for index in 0..=blocks.len().min(cells.len() + 1) {
            for position in 0..cells.len() {
                if may_be(&cells[position..=position], Value::BACKGROUND) {
                    let before = ways[position].clone();
                    ways[position + 1] += before;
                }
            }
            let Some(block) = blocks.get(index) else { break };
            let gap = usize::from(index > 0 && blocks[index - 1].value == block.value);
            let ending_at = |end: usize| {
                let from = end.checked_sub(block.len)?.checked_sub(gap)?;
                let (between, run) = cells[from..end].split_at(gap);
                (may_be(between, Value::BACKGROUND) && may_be(run, block.value))
                    .then(|| ways[from].clone())
            };
            ways = (0..=cells.len()).map(|end| ending_at(end).unwrap_or_default()).collect();
        }
        ways[cells.len()].to_string()
    }
}
