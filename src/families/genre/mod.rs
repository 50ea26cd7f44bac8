//! Pencil genres: puzzles that are a rectangle of printed clues, such as akari or slitherlink.
//!
//! A [`Genre`] says how its clues are coded and what they compile to. It then reads and writes
//! puzz.link addresses, Simon Tatham's IDs, typed grids and the puzzle file, and is drawn, played,
//! explained and generated, with no further code. `docs/genres.md` goes through one.

mod about;
mod board;
mod clues;
mod code;
mod family;
mod file;
mod links;
mod setter;
mod typed;

use std::fmt::Debug;

pub use about::About;
pub use clues::{Clues, Square};
pub use code::{Code, write_hex_numbers, write_runs, write_small_numbers};
#[doc(hidden)]
pub use family::Pencil;
pub use setter::Setter;

use crate::graph::{Graph, GraphBuilder};
use crate::puzzle::{Decor, Spelling};
use crate::read::Fault;

/// A kind of pencil puzzle. Register it with [`genre!`](crate::genre!).
pub trait Genre: Debug + Sync {
    /// Its names, its sizes, and what its grids have.
    fn about(&self) -> &'static About;

    /// Refuses to generate a size or a variant that has no puzzle, given blank clues.
    fn check(&self, _blank: &Clues) -> Result<(), Fault> {
        Ok(())
    }

    /// The cells and units of some clues, or why those make no puzzle.
    fn compile(&self, clues: &Clues) -> Result<GraphBuilder, Fault>;

    /// What is printed on the grid.
    fn decor(&self, clues: &Clues, graph: &Graph) -> Vec<Decor>;

    /// How a grid is written as one string.
    fn spelling(&self) -> Spelling {
        Spelling::new('?', Some('/'))
    }

    /// Fills in blank clues from what follows the sizes in a puzz.link address.
    fn read_address(&self, _clues: &mut Clues, code: &mut Code<'_>) -> Result<(), Fault> {
        Err(code.stray())
    }

    /// The same part of an address, if one can hold these clues.
    fn write_address(&self, _clues: &Clues) -> Option<String> {
        None
    }

    /// Whether an ID of Tatham's may be its own, going by the letters after the size and by the look
    /// of what follows the colon.
    fn takes_id(&self, flags: &str, _body: &str) -> bool {
        flags.is_empty()
    }

    /// Fills in blank clues from such an ID.
    fn read_id(&self, _clues: &mut Clues, _flags: &str, code: &mut Code<'_>) -> Result<(), Fault> {
        Err(code.stray())
    }

    /// All that follows the size in an ID, if one can hold these clues.
    fn write_id(&self, _clues: &Clues) -> Option<String> {
        None
    }

    /// Fills in blank clues at random, with as many as it can and, if it can, with one solution.
    fn invent(&self, clues: Clues, setter: &mut Setter<'_, '_>) -> Option<Clues>;

    /// What is left of a square once a setter takes its clue away, unless that cannot be done.
    fn without_clue(&self, _square: Square) -> Option<Square> {
        Some(Square::BLANK)
    }
}

/// Registers a [`Genre`](crate::genre::Genre), as a family of its name.
#[macro_export]
macro_rules! genre {
    ($genre:expr $(, $mark:ident)?) => {
        $crate::inventory::submit!($crate::genre::Pencil(&$genre));
        $crate::inventory::submit!(
            $crate::read::FamilyPlugin::new(&$crate::genre::Pencil(&$genre)).leading()$(.$mark())?
        );
    };
}
