//! The candidates of each cell, with the cause of every change to them.

use crate::graph::CellId;

/// Why a cell lost some values.
#[derive(Clone, Copy, Debug)]
pub(super) enum Cause {
    Guess,
    /// This cell, which it sees, holds the value.
    Peer(CellId),
    /// They suit no value of this cell, with which it is paired.
    Pair(CellId),
    Constraint(u32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Change {
    pub cell: CellId,
    pub had: u32,
    pub cause: Cause,
}

#[derive(Debug)]
pub(super) struct Store {
    pub domains: Vec<u32>,
    pub trail: Vec<Change>,
    /// What is narrowing now.
    pub cause: Cause,
    /// The cell that it would have left with no value, if that is how it failed.
    pub emptied: Option<CellId>,
}

#[inline]
pub(super) fn is_single(values: u32) -> bool {
    values & values.wrapping_sub(1) == 0
}

impl Store {
    #[inline]
    pub fn get(&self, cell: CellId) -> u32 {
        self.domains[cell.index()]
    }

    /// Keeps a cell to these values, unless it has none of them.
    #[inline]
    pub fn keep(&mut self, cell: CellId, values: u32) -> Option<()> {
        let had = self.get(cell);
        if had & !values != 0 {
            if had & values == 0 {
                self.emptied = Some(cell);
                return None;
            }
            self.domains[cell.index()] = had & values;
            self.trail.push(Change { cell, had, cause: self.cause });
        }
        Some(())
    }

    /// Takes a value from some cells. Which of them have it is too erratic to be worth a branch each.
    #[inline]
    pub fn remove(&mut self, cells: &[CellId], value: u32) -> Option<()> {
        for cells in cells.chunks(64) {
            let having = cells
                .iter()
                .rev()
                .fold(0, |all, &cell| all << 1 | u64::from(self.get(cell) & value != 0));
            crate::graph::ones(having).try_for_each(|rank| self.keep(cells[rank], !value))?;
        }
        Some(())
    }
}
