//! The grid that clues lie on, and one clue in its place.

use std::ops::Index;

use super::Clue;
use crate::graph::{CellId, Position, Value};
use crate::parse::{Fault, fault};
use crate::puzzle::{Decor, Mark, Point, Tint};

/// The cells, regions and clues of a puzzle whose digits run from 1 to its side.
#[derive(Clone, Debug)]
pub struct Board {
    pub(crate) side: usize,
    /// Every cell, in reading order.
    pub(crate) cells: Vec<Position>,
    /// The top left corner of each grid.
    pub(crate) corners: Vec<Position>,
    pub(crate) boxes: Option<(usize, usize)>,
    /// The box or the region of each cell, if it has any.
    pub(crate) regions: Vec<usize>,
    pub(crate) clues: Vec<Clue>,
}

impl Board {
    /// Its highest digit, which is the length of a row.
    pub fn side(&self) -> u32 {
        self.side as u32
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = CellId> + Clone + use<> {
        (0..self.cells.len()).map(CellId::new)
    }

    /// A cell's row and column, from 0.
    pub fn at(&self, cell: CellId) -> (i32, i32) {
        let Position { row, column } = self.cells[cell.index()];
        (row.into(), column.into())
    }

    /// The cell in this row and column, if there is one.
    pub fn cell(&self, row: i32, column: i32) -> Option<CellId> {
        let at = Position { row: row.try_into().ok()?, column: column.try_into().ok()? };
        self.cells.binary_search(&at).ok().map(CellId::new)
    }

    /// The cell so many rows down and columns along from another.
    pub fn beside(&self, cell: CellId, (down, along): (i32, i32)) -> Option<CellId> {
        self.cell(self.at(cell).0 + down, self.at(cell).1 + along)
    }

    /// Every two cells that lie one of these steps apart.
    pub fn apart(&self, steps: &[(i32, i32)]) -> Vec<[CellId; 2]> {
        let from = |cell| steps.iter().filter_map(move |&to| Some([cell, self.beside(cell, to)?]));
        self.cells().flat_map(from).collect()
    }

    /// Every two cells that share an edge, in reading order.
    pub fn neighbours(&self) -> Vec<[CellId; 2]> {
        self.apart(&[(0, 1), (1, 0)])
    }

    /// The rows and columns of a box, if it has boxes.
    pub fn boxes(&self) -> Option<(usize, usize)> {
        self.boxes
    }

    /// The number of a cell's box or region, if it has either.
    pub fn region(&self, cell: CellId) -> Option<usize> {
        self.regions.get(cell.index()).copied()
    }

    /// So many lists of cells in each grid, each as long as a row. `place` gives the row and the column
    /// of a cell within its grid, from the rank of its list and its own rank there.
    pub fn houses(
        &self,
        count: usize,
        place: &dyn Fn(usize, usize) -> (usize, usize),
    ) -> Vec<Vec<CellId>> {
        let house = |corner: &Position, n: usize| {
            let places = (0..self.side).map(|i| place(n, i)).map(|(r, c)| (r as i32, c as i32));
            let (top, left) = (i32::from(corner.row), i32::from(corner.column));
            places.filter_map(|(row, column)| self.cell(top + row, left + column)).collect()
        };
        self.corners.iter().flat_map(|at| (0..count).map(move |n| house(at, n))).collect()
    }

    /// The cells of each clue of these kinds.
    pub fn marked(&self, kinds: &[&str]) -> Vec<Vec<CellId>> {
        let clues = self.clues.iter().filter(|clue| kinds.contains(&clue.kind().name()));
        clues.filter_map(|clue| Some(self.place(clue).ok()?.cells)).collect()
    }

    /// The point in the middle of some cells: of one, of the edge between two, or of four.
    pub fn middle(&self, cells: &[CellId]) -> Point {
        let (places, count) = (cells.iter().map(|&cell| self.at(cell)), cells.len().max(1) as i32);
        let (rows, columns) = places.fold((0, 0), |sum, at| (sum.0 + at.0, sum.1 + at.1));
        (columns * 100 / count + 50, rows * 100 / count + 50)
    }

    pub(crate) fn place<'b>(&'b self, clue: &'b Clue) -> Result<Placed<'b>, Fault> {
        let cells = clue.cells().iter().map(|at| {
            let found = self.cell(at.row.into(), at.column.into());
            found.ok_or_else(|| {
                fault!("{at} is not in the grid", "{at} n'est pas dans la grille", at)
            })
        });
        Ok(Placed { board: self, cells: cells.collect::<Result<_, _>>()?, numbers: clue.numbers() })
    }
}

/// A clue on its board. It has as many numbers and cells as its kind's `usage` asks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Placed<'b> {
    /// The board.
    pub board: &'b Board,
    /// The clue's cells, in order.
    pub cells: Vec<CellId>,
    /// Its numbers.
    pub numbers: &'b [u32],
}

impl Placed<'_> {
    /// Its first number, or this one if it has none.
    pub fn number_or(&self, usual: u32) -> u32 {
        self.numbers.first().copied().unwrap_or(usual)
    }

    /// The centre of a cell.
    pub fn centre(&self, cell: CellId) -> Point {
        self.board.middle(&[cell])
    }

    /// A line through its cells, so many hundredths of a cell wide.
    pub fn line(&self, tint: Tint, width: i32) -> Decor {
        let points = self.cells.iter().map(|&cell| self.centre(cell)).collect();
        Decor::Mark(Mark::Line { points, tint, width, head: false })
    }

    /// Refuses the clue unless all is well, with its cause in English and in French.
    pub fn require(&self, is_well: bool, english: &str, french: &str) -> Result<(), Fault> {
        is_well.then_some(()).ok_or_else(|| Fault::worded(|lang| lang.pick(english, french).into()))
    }
}

/// The digit in each cell of a full grid, from 1.
#[derive(Clone, Debug)]
pub struct Digits(Vec<u32>);

impl Digits {
    pub(crate) fn new(values: &[Value]) -> Digits {
        Digits(values.iter().map(|value| value.number()).collect())
    }

    /// The digits of some cells, in order.
    pub fn of(&self, cells: &[CellId]) -> Vec<u32> {
        cells.iter().map(|&cell| self[cell]).collect()
    }

    /// What they add up to.
    pub fn sum(&self, cells: &[CellId]) -> u32 {
        cells.iter().map(|&cell| self[cell]).sum()
    }

    /// Whether they all differ.
    pub fn differ(&self, cells: &[CellId]) -> bool {
        (0..cells.len()).all(|at| cells[..at].iter().all(|&other| self[other] != self[cells[at]]))
    }
}

impl Index<CellId> for Digits {
    type Output = u32;

    fn index(&self, cell: CellId) -> &u32 {
        &self.0[cell.index()]
    }
}
