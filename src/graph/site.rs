//! Where a cell lies on its square: it is the square, an edge, or hidden.

use super::{CellId, Graph, Position};
use crate::Lang;

/// A side of a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "they are the four sides")]
pub enum Side {
    Top,
    Left,
    Right,
    Bottom,
}

impl Side {
    /// All four, in reading order.
    pub const ALL: [Side; 4] = [Side::Top, Side::Left, Side::Right, Side::Bottom];

    /// The step to the square beyond it: across, then down.
    pub fn step(self) -> (i32, i32) {
        [(0, -1), (-1, 0), (1, 0), (0, 1)][self as usize]
    }

    pub(crate) fn word(self, lang: Lang) -> &'static str {
        lang.pick(["top", "left", "right", "bottom"], ["haut", "gauche", "droite", "bas"])
            [self as usize]
    }
}

/// What a cell is, on the square at its [position](Graph::position).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Site {
    /// The square itself: `r3c7`.
    Square,
    /// An edge along one of its sides: `r3c7-top`.
    Along(Side),
    /// An edge from its centre to that of the square beyond one side: `r3c7-r3c8`.
    Across(Side),
    /// Something that follows from the other cells. It is neither drawn nor written in a grid, and
    /// goes by a name that says what it means.
    Hidden,
}

impl Site {
    /// Whether it is an edge that runs up and down, if it is an edge.
    pub(crate) fn is_upright(self) -> Option<bool> {
        match self {
            Site::Along(side) => Some(side.step().0 != 0),
            Site::Across(side) => Some(side.step().1 != 0),
            Site::Square | Site::Hidden => None,
        }
    }

    /// Its middle in half squares: across, then down.
    pub(super) fn middle(self, at: Position) -> (i32, i32) {
        let (x, y) = match self {
            Site::Along(side) | Site::Across(side) => side.step(),
            Site::Square | Site::Hidden => (0, 0),
        };
        (2 * i32::from(at.column) + 1 + x, 2 * i32::from(at.row) + 1 + y)
    }
}

impl Position {
    /// The square beyond one of its sides, unless that lies above or to the left of any grid.
    pub fn beyond(self, side: Side) -> Option<Position> {
        let (x, y) = side.step();
        let moved = |from: u16, by: i32| u16::try_from(i32::from(from) + by).ok();
        Some(Position { row: moved(self.row, y)?, column: moved(self.column, x)? })
    }
}

impl Graph {
    /// What a cell is, on its square.
    #[inline]
    pub fn site(&self, cell: CellId) -> Site {
        self.sites.get(cell.index()).copied().unwrap_or(Site::Square)
    }

    /// The edge that runs along one side of a square, or across it.
    #[inline]
    pub fn edge_at(&self, at: Position, side: Side) -> Option<CellId> {
        let (x, y) = Site::Along(side).middle(at);
        let (x, y, columns) = (x as usize, y as usize, 2 * self.width + 1);
        *self.edge_at.get(y * columns + x).filter(|_| x < columns)?
    }

    /// Whether none of its cells is an edge, or hidden.
    #[inline]
    pub(crate) fn has_only_squares(&self) -> bool {
        self.sites.is_empty()
    }

    /// Whether some of its cells are edges.
    pub(crate) fn has_edges(&self) -> bool {
        !self.edge_at.is_empty()
    }

    /// The middle of a cell in half squares: across, then down.
    pub(crate) fn middle(&self, cell: CellId) -> (i32, i32) {
        self.site(cell).middle(self.position(cell))
    }
}
