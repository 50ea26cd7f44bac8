//! Small typed names for the parts of a graph.

use std::fmt;

use crate::Lang;

/// A cell, numbered in the order that its family declared it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellId(u32);

/// A unit, numbered in the order that its family declared it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UnitId(u32);

/// What a cell may hold: a digit, a letter, a colour. Values count from 0, whatever their symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(u8);

/// Something that is numbered from 0.
pub(crate) trait Numbered: Copy {
    fn of(index: usize) -> Self;
    fn rank(self) -> usize;
}

macro_rules! numbered {
    ($($id:ident),*) => {$(
        impl $id {
            /// The one with this number, counting from 0.
            #[inline]
            pub const fn new(index: usize) -> Self {
                Self(index as _)
            }

            /// Its number, counting from 0.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl $crate::graph::Numbered for $id {
            #[inline]
            fn of(index: usize) -> Self {
                Self::new(index)
            }

            #[inline]
            fn rank(self) -> usize {
                self.index()
            }
        }
    )*};
}
pub(crate) use numbered;
numbered!(CellId, UnitId, Value);

impl Value {
    /// How many values a graph can have.
    pub const LIMIT: usize = 32;

    /// What lies between the blocks of a line, and between the marks of a binary graph.
    pub const BACKGROUND: Value = Value(0);

    /// The star, the line or other mark of a [binary](super::Graph::is_binary) graph.
    pub const MARK: Value = Value(1);

    /// What it counts for in a sum: the first value is 1.
    #[inline]
    pub const fn number(self) -> u32 {
        self.0 as u32 + 1
    }
}

/// A value in a cell. Candidates sort by cell, then by value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate(u32);

impl Candidate {
    /// The candidate for `value` in `cell`.
    #[inline]
    pub const fn new(cell: CellId, value: Value) -> Self {
        Self(cell.0 * Value::LIMIT as u32 + value.0 as u32)
    }

    /// Its cell.
    #[inline]
    pub const fn cell(self) -> CellId {
        CellId(self.0 / Value::LIMIT as u32)
    }

    /// Its value.
    #[inline]
    pub const fn value(self) -> Value {
        Value((self.0 % Value::LIMIT as u32) as u8)
    }
}

impl std::ops::Not for Candidate {
    type Output = Candidate;

    /// The other candidate of its cell, in a [binary](super::Graph::is_binary) graph.
    #[inline]
    fn not(self) -> Candidate {
        Candidate(self.0 ^ 1)
    }
}

impl fmt::Debug for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Candidate").field(&self.cell().0).field(&self.value().0).finish()
    }
}

/// Where a cell lies in its puzzle's own grid. It prints as `r3c7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The row, from 0.
    pub row: u16,
    /// The column, from 0.
    pub column: u16,
}

impl Position {
    /// Where a square lies, in a grid whose squares are numbered row by row.
    pub(crate) fn of_square(square: usize, width: usize) -> Position {
        Position { row: (square / width) as u16, column: (square % width) as u16 }
    }

    /// Its name: `r3c7`, or `L3C7` in French.
    pub fn name(self, lang: Lang) -> String {
        let (row, column) = (u32::from(self.row) + 1, u32::from(self.column) + 1);
        // A graph keeps these for all its cells, so they take no room to spare.
        std::fmt::format(
            lang.pick(format_args!("r{row}c{column}"), format_args!("L{row}C{column}")),
        )
    }

    /// Reads `r3c7`, or the French `L3C7`, in either case.
    pub fn parse(name: &str) -> Option<Position> {
        // A stored trace is full of names like this one.
        if let [b'r', row @ b'1'..=b'9', b'c', column @ b'1'..=b'9'] = *name.as_bytes() {
            return Some(Position { row: (row - b'1').into(), column: (column - b'1').into() });
        }
        let (row, column) = name.strip_prefix(['r', 'R', 'l', 'L'])?.split_once(['c', 'C'])?;
        let from_one = |digits: &str| digits.parse::<u16>().ok()?.checked_sub(1);
        Some(Position { row: from_one(row)?, column: from_one(column)? })
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", u32::from(self.row) + 1, u32::from(self.column) + 1)
    }
}
