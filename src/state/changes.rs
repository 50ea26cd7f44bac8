//! What has changed since the worklist last looked, as one bit for each key that a rule can watch.

use std::ops::Range;

use crate::graph::Graph;

/// The changes that wake a rule, and so what its `find` function is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Watch {
    /// An open cell that is down to one candidate. `find` takes the `CellId`.
    LastCandidate,
    /// A unit in which a needed value is down to one place. `find` takes the `UnitId`.
    LastPlace,
    /// A cell that changed. `find` takes the `CellId`.
    Cell,
    /// A unit in which a cell changed. `find` takes the `UnitId`.
    Unit,
    /// A value that lost a place or was placed. `find` takes the `Value`.
    Value,
    /// Any change. `find` takes no key.
    Grid,
}

impl Watch {
    const ALL: [Watch; 6] =
        [Self::LastCandidate, Self::LastPlace, Self::Cell, Self::Unit, Self::Value, Self::Grid];

    /// How many keys of this sort a graph has.
    pub(crate) fn keys(self, graph: &Graph) -> usize {
        match self {
            Watch::LastCandidate | Watch::Cell => graph.cells().len(),
            Watch::LastPlace | Watch::Unit => graph.units().len(),
            Watch::Value => graph.value_count(),
            Watch::Grid => 1,
        }
    }
}

/// One bit set for each [`Watch`], laid end to end.
#[derive(Clone, Debug)]
pub(crate) struct Changes {
    pub words: Vec<u64>,
    starts: [usize; Watch::ALL.len() + 1],
}

impl Changes {
    pub fn new(graph: &Graph) -> Changes {
        let mut starts = [0; Watch::ALL.len() + 1];
        for watch in Watch::ALL {
            starts[watch as usize + 1] = starts[watch as usize] + watch.keys(graph).div_ceil(64);
        }
        Changes { words: vec![0; starts[Watch::ALL.len()]], starts }
    }

    /// Where the keys of `watch` lie among the words.
    pub fn range(&self, watch: Watch) -> Range<usize> {
        self.starts[watch as usize]..self.starts[watch as usize + 1]
    }

    /// Marks a key if `happened`. The test is too erratic to be worth a branch.
    #[inline]
    pub fn mark(&mut self, watch: Watch, key: usize, happened: bool) {
        self.words[self.starts[watch as usize] + key / 64] |= u64::from(happened) << (key % 64);
    }
}
