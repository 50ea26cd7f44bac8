//! The built-in families. Each is only a reader, a compiler and a drawing.

mod custom;
mod file;
pub mod genre;
mod kakuro;
mod marks;
pub(crate) mod nonogram;
mod sudoku;

pub(crate) use custom::restate;
pub(crate) use sudoku::lay_clue;
