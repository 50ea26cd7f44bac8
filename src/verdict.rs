//! How many solutions a puzzle has.

use crate::graph::{CellId, Value};

/// A value for each cell, in order.
pub type Solution = Vec<Value>;

/// How many solutions a puzzle has. There will never be another case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// None.
    None,
    /// Exactly this one.
    Unique(Solution),
    /// These two, and perhaps more.
    Multiple(Solution, Solution),
    /// Time ran out first.
    Unknown,
}

impl Verdict {
    /// `none`, `unique`, `multiple` or `unknown`.
    pub fn name(&self) -> &'static str {
        match self {
            Verdict::None => "none",
            Verdict::Unique(_) => "unique",
            Verdict::Multiple(..) => "multiple",
            Verdict::Unknown => "unknown",
        }
    }

    /// The solution, or the first of several.
    pub fn solution(&self) -> Option<&[Value]> {
        match self {
            Verdict::Unique(solution) | Verdict::Multiple(solution, _) => Some(solution),
            Verdict::None | Verdict::Unknown => None,
        }
    }

    /// The cells in which the two solutions differ. There are none unless there are several.
    pub fn differences(&self) -> Vec<CellId> {
        let Verdict::Multiple(first, second) = self else { return Vec::new() };
        (0..first.len()).filter(|&cell| first[cell] != second[cell]).map(CellId::new).collect()
    }
}
