//! The whole-grid view of a position, for patterns that span many units.

use std::ops::Deref;

use super::Grid;
use crate::graph::{CellId, Cells, UnitId, Value};

/// A [`Grid`] that also answers in whole-grid sets of cells.
///
/// A rule that wants such sets is generic, as in `fn find<const W: usize>(grid: &Board<W>, …)`, and
/// the engine picks the fewest words `W` that hold the puzzle. Other rules take a plain `&Grid`.
/// A board holds up to 8,192 cells. On a larger graph, a rule that takes one is reported as skipped.
#[derive(Clone, Copy, Debug)]
pub struct Board<'a, const W: usize>(&'a Grid);

impl<'a, const W: usize> Board<'a, W> {
    #[doc(hidden)]
    #[inline]
    pub fn new(grid: &'a Grid) -> Self {
        Self(grid)
    }

    #[inline]
    fn nth(&self, boards: &[u64], index: usize) -> Cells<W> {
        debug_assert!(self.graph().words == W, "the engine picks the graph's own width");
        Cells::load(&boards.as_chunks::<W>().0[index])
    }

    /// The open cells.
    #[inline]
    pub fn open(&self) -> Cells<W> {
        self.nth(&self.0.planes.open, 0)
    }

    /// The cells whose values were given, and not entered or deduced.
    pub fn givens(&self) -> Cells<W> {
        self.premises().placed.iter().map(|given| given.cell()).collect::<Cells<W>>() - self.open()
    }

    /// The open cells that may take a value.
    #[inline]
    pub fn places(&self, value: Value) -> Cells<W> {
        self.nth(&self.0.planes.places, value.index()) & self.open()
    }

    /// The cells of a unit, open or not.
    #[inline]
    pub fn cells(&self, unit: UnitId) -> Cells<W> {
        self.nth(&self.graph().boards().units, unit.index())
    }

    /// The other cells that share an all-different unit with a cell: those that it sees.
    #[inline]
    pub fn peers(&self, cell: CellId) -> Cells<W> {
        self.nth(&self.graph().boards().peers, cell.index())
    }

    /// The open cells that see every one of `cells`.
    #[inline]
    pub fn seeing(&self, cells: impl IntoIterator<Item = CellId>) -> Cells<W> {
        let peers = &self.graph().boards().peers[..];
        cells.into_iter().fold(self.open(), |seeing, cell| seeing & self.nth(peers, cell.index()))
    }

    /// The open cells with exactly two candidates.
    pub fn bivalue(&self) -> Cells<W> {
        let [mut once, mut twice, mut more] = [Cells::NONE; 3];
        for places in self.graph().values().iter().map(|value| self.places(value)) {
            more |= twice & places;
            twice |= once & places;
            once |= places;
        }
        twice - more
    }

    /// The open cells with exactly this many candidates.
    #[inline]
    pub fn with_candidates(&self, count: usize) -> Cells<W> {
        let mut words = [0; W];
        let domains = &self.0.planes.domains[..self.graph().cells().len()];
        for (word, domains) in words.iter_mut().zip(domains.chunks(64)) {
            *word = domains
                .iter()
                .rev()
                .fold(0, |word, domain| word << 1 | u64::from(domain.len() == count));
        }
        Cells::load(&words) & self.open()
    }
}

/// What a rule's `find` can take first.
#[doc(hidden)]
pub trait View<const W: usize> {
    const IS_BOARD: bool;
}

impl<const W: usize> View<W> for Grid {
    const IS_BOARD: bool = false;
}

impl<const W: usize> View<W> for Board<'_, W> {
    const IS_BOARD: bool = true;
}

impl<const W: usize> Deref for Board<'_, W> {
    type Target = Grid;

    #[inline]
    fn deref(&self) -> &Grid {
        self.0
    }
}
