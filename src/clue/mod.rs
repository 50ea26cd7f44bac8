//! Clue kinds: the plugins that say what a thermometer, an arrow or a dot means.
//!
//! A kind is declared with [`clue!`](crate::clue!), in any crate. It compiles each of its clues to
//! units of the [graph](crate::graph), so the rules, the search and the checker need none of its code.

mod board;
mod compiler;
mod kind;

pub use board::{Board, Digits, Placed};
pub use compiler::{Compiled, Compiler};
pub use kind::ClueKind;

use crate::graph::Position;
use crate::parse::{Fault, fault};

/// What a kind's file needs: `use hence::clue::prelude::*;`.
pub mod prelude {
    pub use crate::clue::{Board, Compiled, Compiler, Digits, Placed};
    pub use crate::graph::{CellId, Course, Memory, Role};
    pub use crate::parse::Fault;
    pub use crate::puzzle::{Decor, Mark, Point, Tint};
    pub use crate::say;
}

/// One clue as a setter gives it: its kind, some numbers, and some cells in order.
#[derive(Clone, Debug)]
pub struct Clue {
    kind: &'static ClueKind,
    numbers: Vec<u32>,
    cells: Vec<Position>,
}

impl PartialEq for Clue {
    fn eq(&self, other: &Clue) -> bool {
        (self.kind.name(), &self.numbers, &self.cells)
            == (other.kind.name(), &other.numbers, &other.cells)
    }
}

impl Eq for Clue {}

impl Clue {
    /// The highest number that a clue can have.
    pub const NUMBER_LIMIT: u32 = 100_000;

    /// A clue of the kind with this name, if that takes such numbers and cells.
    pub fn new(kind: &str, numbers: &[u32], cells: &[Position]) -> Result<Clue, Fault> {
        let kind = ClueKind::named(kind)?;
        kind.check_arguments(numbers.len(), cells.len())?;
        match numbers.iter().find(|&&number| number > Clue::NUMBER_LIMIT) {
            Some(number) => Err(fault!(
                "{number} is over {limit}",
                "{number} dépasse {limit}",
                limit = Clue::NUMBER_LIMIT
            )),
            None => Ok(Clue { kind, numbers: numbers.into(), cells: cells.into() }),
        }
    }

    /// Its kind.
    pub fn kind(&self) -> &'static ClueKind {
        self.kind
    }

    /// Its numbers.
    pub fn numbers(&self) -> &[u32] {
        &self.numbers
    }

    /// Its cells.
    pub fn cells(&self) -> &[Position] {
        &self.cells
    }
}
