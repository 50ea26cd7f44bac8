//! What a family is lent to make a new puzzle with: the request, random draws and a search.
//!
//! It lies below both the families and the generator, so that neither needs the other.

mod attempt;
mod neighbours;
mod symmetry;

pub use attempt::{Attempt, Draft};
pub(crate) use attempt::{Demands, left_open, solution};
pub(crate) use neighbours::{around, is_connected};
pub use symmetry::Symmetry;
