//! Finds out fast, and with no reasons, whether crossing lines refute a supposition.

use std::fmt::Debug;

use crate::graph::{Candidate, Graph, UnitId};
use crate::state::Grid;
use crate::state::lattice::{self, Lattice};

/// A refuter that has solved this many lines is likely to meet them again.
const WORTH_A_CACHE: u64 = 4000;

pub(super) trait LineRefuter: Debug {
    /// Whether a supposition fails within so many steps, and the lines that it changes.
    fn refutes(&mut self, candidate: Candidate, holds: bool, steps: usize) -> (bool, Vec<UnitId>);
}

/// A refuter for a position on a graph that [`lattice::suits`].
pub(super) fn refuter<'g>(graph: &'g Graph, grid: &Grid) -> Box<dyn LineRefuter + 'g> {
    fn resting<'g, const N: usize, const PAIR: bool>(
        graph: &'g Graph,
        grid: &Grid,
    ) -> Box<dyn LineRefuter + 'g> {
        let mut lattice = Lattice::<N, PAIR>::with_candidates(graph, |cell| grid.candidates(cell));
        lattice.rest();
        Box::new(lattice)
    }
    match (lattice::words(graph), graph.value_count()) {
        (1, 2) => resting::<1, true>(graph, grid),
        (2, 2) => resting::<2, true>(graph, grid),
        (1, _) => resting::<1, false>(graph, grid),
        (..=4, _) => resting::<4, false>(graph, grid),
        _ => resting::<16, false>(graph, grid),
    }
}

impl<const N: usize, const PAIR: bool> LineRefuter for Lattice<'_, N, PAIR> {
    fn refutes(&mut self, candidate: Candidate, holds: bool, steps: usize) -> (bool, Vec<UnitId>) {
        if self.work > WORTH_A_CACHE {
            self.remember();
        }
        let (mark, mut route) = (self.mark(), Vec::new());
        self.suppose(candidate, holds);
        let survives = self.propagate_while(|line| {
            route.push(UnitId::new(line));
            route.len() <= steps
        });
        self.undo(mark);
        (!survives, route)
    }
}
