//! One nonogram line on its own.

use num_bigint::BigUint;

use super::clues::{Clues, decided};
use super::layout::Nonogram;
use super::palette::{self, Palette};
use crate::graph::{Candidate, CellId, Graph, UnitId, Value};
use crate::parse::fault;
use crate::puzzle::Puzzle;
use crate::read::ReadError;

/// A clue and the cells of its line, as a puzzle of one row.
#[derive(Clone, Debug)]
pub struct LoneLine(Puzzle);

impl LoneLine {
    /// The one unit of its graph.
    pub const UNIT: UnitId = UnitId::new(0);

    /// Reads a clue such as `2 4 2`, and cells written `#` (filled), `.` (empty) or `?`. In colour, a
    /// letter follows each length, as in `2a 1b`, and stands for that colour among the cells.
    pub fn parse(clue: &str, cells: &str) -> Result<LoneLine, ReadError> {
        let mut palette = Palette::default();
        let blocks = (palette.add_letters(palette::letters(clue)))
            .and_then(|()| palette.clue(clue))
            .map_err(|fault| ReadError::new("<clue>", fault))?;
        if palette.colours().is_empty() {
            palette = Palette::black();
        }
        let len = cells.chars().filter(|c| !c.is_whitespace()).count();
        let puzzle = palette.cells(cells, len).and_then(|values| {
            if !(1..=Graph::LINE_LIMIT).contains(&len) {
                return Err(fault!(
                    "{len} cells: there must be 1 to {limit}",
                    "{len} cases : il en faut de 1 à {limit}",
                    limit = Graph::LINE_LIMIT
                ));
            }
            let layout = Nonogram::compile(len, Clues::new(vec![blocks], Vec::new(), palette))?;
            layout.puzzle(decided(values), Vec::new())
        });
        puzzle.map(LoneLine).map_err(|fault| ReadError::new("<cells>", fault))
    }

    /// The valid patterns, from the earliest to the latest.
    pub fn list(&self) -> impl Iterator<Item = String> {
        let mut grid = self.0.grid();
        // The choices that are still to try, each with the moment to go back to.
        let mut choices: Vec<(_, Option<Candidate>)> = vec![(grid.mark(), None)];
        std::iter::from_fn(move || {
            loop {
                let (mark, choice) = choices.pop()?;
                grid.undo(mark);
                choice.into_iter().for_each(|choice| grid.place(choice));
                if grid.line(Self::UNIT).is_none() {
                    continue;
                }
                let Some(cell) = grid.graph().cells().find(|&cell| grid.is_open(cell)) else {
                    return Some(self.0.spell(grid.values()));
                };
                choices.extend(
                    grid.candidates(cell).at(cell).map(|choice| (grid.mark(), Some(choice))),
                );
            }
        })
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
