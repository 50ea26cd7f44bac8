//! What is printed on a grid besides its values. Every drawing is made from this.

use crate::graph::{CellId, Position, Side};

/// One printed mark of a puzzle's grid.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decor {
    /// A thick line around these cells, as around a box.
    Wall(Vec<CellId>),
    /// A tint behind these cells, as behind a window.
    Shade(Vec<CellId>),
    /// A thin line through these cells in order, as along a diagonal.
    Stroke(Vec<CellId>),
    /// A dashed line inside the edge of these cells, with a label in the first.
    Cage(Vec<CellId>, String),
    /// A black square, with the totals of the runs that start to its right and below it.
    Square {
        /// Where it lies. No cell lies there.
        at: Position,
        /// The total of the run to its right.
        across: Option<u32>,
        /// The total of the run below it.
        down: Option<u32>,
    },
    /// A sign between two neighbours, which says that the first is the greater.
    Greater(CellId, CellId),
    /// A thick line around these cells, with a label in the first.
    Room(Vec<CellId>, String),
    /// A number or other short text, in the middle of a square.
    Text(Position, String),
    /// A black square with some text on it, or none. No cell lies there.
    Block(Position, String),
    /// A disc on a square: black if it is filled, and else white.
    Disc(Position, bool),
    /// Some text beyond one side of the grid, at the row or the column of this rank.
    Outside(Side, usize, String),
    /// Cells in a line, all of which light up when one of them is marked.
    Beam(Vec<CellId>),
    /// Any other shape.
    Mark(Mark),
}

/// A point in hundredths of a cell: across, then down, from the top left corner of the grid.
pub type Point = (i32, i32);

/// A shape that only a picture can show. A drawing in text lists the clues that have any.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each shape describes its fields")]
pub enum Mark {
    /// A line through some points, which ends in an arrow's `head` or is round at both ends.
    Line { points: Vec<Point>, tint: Tint, width: i32, head: bool },
    /// All that lies within a radius of the way between two points: a disc if they are the same.
    Disc { from: Point, to: Point, radius: i32, fill: Tint, rim: Tint },
    /// A square around a point, or a diamond if it is `turned`.
    Tile { at: Point, radius: i32, turned: bool, fill: Tint, rim: Tint },
    /// Some text around a point.
    Label { at: Point, size: i32, text: String },
}

/// The colours of marks. Each has a shade for light paper and one for dark, but for white and black.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "they are colours")]
pub enum Tint {
    Paper,
    Ink,
    White,
    Black,
    Grey,
    Dark,
    Red,
    Orange,
    Peach,
    Yellow,
    Green,
    Teal,
    Blue,
    Violet,
    Pink,
}
