//! A square sudoku by rows and columns, which can be turned so that one search serves both ways.

use hence::prelude::*;

use super::super::scale::is_sudoku;

/// A rule that reads a [`Square`] stands aside past the 9×9.
pub const SMALL: &[Limit] = &[Limit::Cells(CELLS)];
const CELLS: usize = 81;

/// Whether a rule for Latin squares can run, or has to say that it stands aside.
pub fn suits_latin(graph: &Graph) -> bool {
    is_large(graph) || is_latin(graph)
}

/// The same, for a rule that needs the usual boxes.
pub fn suits_boxes(graph: &Graph) -> bool {
    is_large(graph) || has_nine_boxes(graph)
}

fn is_large(graph: &Graph) -> bool {
    is_sudoku(graph) && graph.cells().len() > CELLS
}

/// Whether its rows and columns cross as in a Latin square, and each holds every value.
fn is_latin(graph: &Graph) -> bool {
    let is_full = |&line: &UnitId| graph.unit(line).is_house();
    let Square { rows, columns, .. } = Square::of(graph);
    is_sudoku(graph)
        && graph.is_square()
        && !rows.is_empty()
        && !columns.is_empty()
        && rows.iter().chain(columns).all(is_full)
}

/// Whether it is also 9×9 with the usual boxes. It may have more units, such as diagonals.
fn has_nine_boxes(graph: &Graph) -> bool {
    let square = Square::of(graph);
    let is_boxed = |(row, column)| {
        let area = square.area(row, column);
        area.is_some() && area == square.area(row / 3 * 3, column / 3 * 3)
    };
    is_latin(graph)
        && [square.rows.len(), square.columns.len()] == [9, 9]
        && (0..81).map(|rank| (rank / 9, rank % 9)).all(is_boxed)
}

/// The rows of a band, or the columns of a stack.
pub fn chute(rank: usize) -> [usize; 3] {
    [3 * rank, 3 * rank + 1, 3 * rank + 2]
}

/// The other two lines of a line's band or stack. For a band or a stack, the other two of those.
pub fn beside(line: usize) -> [usize; 2] {
    [[1, 2], [0, 2], [0, 1]][line % 3].map(|other| line / 3 * 3 + other)
}

#[derive(Clone, Copy)]
pub struct Square<'a> {
    graph: &'a Graph,
    pub rows: &'a [UnitId],
    pub columns: &'a [UnitId],
}

impl<'a> Square<'a> {
    pub fn of(graph: &'a Graph) -> Self {
        Square {
            graph,
            rows: graph.units_on(Course::Across),
            columns: graph.units_on(Course::Down),
        }
    }

    /// The same, with columns for rows.
    pub fn turned(self) -> Self {
        Square { rows: self.columns, columns: self.rows, ..self }
    }

    #[inline]
    pub fn cell(self, row: usize, column: usize) -> CellId {
        self.graph.unit(self.rows[row]).cells()[column]
    }

    pub fn area(self, row: usize, column: usize) -> Option<UnitId> {
        self.graph.unit_through(self.cell(row, column), Course::Area)
    }

    /// The candidates of the first nine rows and columns. A solved cell has none.
    pub fn candidates(self, grid: &Grid) -> [[Values; 9]; 9] {
        let mut table = [[Values::NONE; 9]; 9];
        for (own, &row) in table.iter_mut().zip(self.rows) {
            let cells = own.iter_mut().zip(grid.unit(row).cells());
            cells.filter(|it| grid.is_open(*it.1)).for_each(|it| *it.0 = grid.candidates(*it.1));
        }
        table
    }
}
