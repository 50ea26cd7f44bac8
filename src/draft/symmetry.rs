//! The symmetries of a rectangle.

use std::fmt;
use std::str::FromStr;

use crate::parse::Fault;

/// What leaves a pattern as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// Nothing.
    #[default]
    None,
    /// A half turn.
    Rotational,
    /// A quarter turn.
    Quarter,
    /// Exchanging left and right.
    Mirror,
    /// Exchanging top and bottom.
    Flip,
    /// Exchanging rows and columns.
    Diagonal,
    /// All of those.
    Full,
}

const NAMES: [(Symmetry, &str); 7] = [
    (Symmetry::None, "none"),
    (Symmetry::Rotational, "rotational"),
    (Symmetry::Quarter, "quarter"),
    (Symmetry::Mirror, "mirror"),
    (Symmetry::Flip, "flip"),
    (Symmetry::Diagonal, "diagonal"),
    (Symmetry::Full, "full"),
];

/// The parts of a move, in the order that they are made.
const TRANSPOSE: u8 = 4;
const MIRROR: u8 = 2;
const FLIP: u8 = 1;

impl Symmetry {
    /// Parts the squares of a grid, numbered row by row, into the sets that must look alike.
    pub fn orbits(self, width: usize, height: usize) -> Result<Vec<Vec<usize>>, Fault> {
        self.fitting(width, height)?;
        let orbit = |square: usize| {
            let mut orbit: Vec<usize> = self.images(square, width, height).collect();
            orbit.sort_unstable();
            orbit.dedup();
            (orbit[0] == square).then_some(orbit)
        };
        Ok((0..width * height).filter_map(orbit).collect())
    }

    /// Itself, if a grid of this size can have it.
    pub(crate) fn fitting(self, width: usize, height: usize) -> Result<Symmetry, Fault> {
        match width == height || self.moves().iter().all(|parts| parts & TRANSPOSE == 0) {
            true => Ok(self),
            false => Err(Fault::new(format!("the symmetry `{self}` needs a square grid"))),
        }
    }

    /// Where each of its moves takes a square.
    pub(crate) fn images(
        self,
        at: usize,
        width: usize,
        height: usize,
    ) -> impl Iterator<Item = usize> {
        self.moves().iter().map(move |parts| {
            let (x, y) = (at % width, at / width);
            let (x, y) = if parts & TRANSPOSE != 0 { (y, x) } else { (x, y) };
            let x = if parts & MIRROR != 0 { width - 1 - x } else { x };
            x + width * if parts & FLIP != 0 { height - 1 - y } else { y }
        })
    }

    fn moves(self) -> &'static [u8] {
        match self {
            Symmetry::None => &[0],
            Symmetry::Rotational => &[0, MIRROR | FLIP],
            Symmetry::Quarter => &[0, MIRROR | FLIP, TRANSPOSE | FLIP, TRANSPOSE | MIRROR],
            Symmetry::Mirror => &[0, MIRROR],
            Symmetry::Flip => &[0, FLIP],
            Symmetry::Diagonal => &[0, TRANSPOSE],
            Symmetry::Full => &[0, 1, 2, 3, 4, 5, 6, 7],
        }
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        NAMES.iter().filter(|named| named.0 == *self).try_for_each(|named| f.write_str(named.1))
    }
}

impl FromStr for Symmetry {
    type Err = String;

    fn from_str(name: &str) -> Result<Symmetry, String> {
        let known = || format!("it must be one of {}", NAMES.map(|named| named.1).join(", "));
        NAMES.iter().find(|named| named.1 == name).map(|named| named.0).ok_or_else(known)
    }
}
