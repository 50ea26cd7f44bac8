//! Tells a puzzle's solution, which programs and people print after it, from another puzzle.

use std::sync::Arc;

use crate::graph::{Candidate, Graph};
use crate::puzzle::Puzzle;

/// The premises of the last puzzle, while its solution may still follow.
#[derive(Default)]
pub(super) struct Unanswered {
    graph: Option<Arc<Graph>>,
    givens: Vec<Candidate>,
    excluded: Vec<Candidate>,
}

impl Unanswered {
    /// Whether this is a full grid that completes the last puzzle. If not, it takes that one's place.
    #[inline]
    pub fn is_answered_by(&mut self, puzzle: &Puzzle) -> bool {
        let (graph, premises) = (puzzle.graph(), puzzle.premises());
        if premises.placed.len() == graph.cells().len() {
            let holds = |c: &Candidate| premises.placed.get(c.cell().index()) == Some(c);
            return self.graph.take().is_some_and(|last| is_within(graph, &last))
                && self.givens.iter().all(holds)
                && !self.excluded.iter().any(holds);
        }
        if !self.graph.as_ref().is_some_and(|last| Arc::ptr_eq(last, graph)) {
            self.graph = Some(Arc::clone(graph));
        }
        premises.placed.clone_into(&mut self.givens);
        premises.removed.clone_into(&mut self.excluded);
        false
    }

    pub fn forget(&mut self) {
        self.graph = None;
    }
}

/// Whether a graph has the cells of another, and its first units. A solution is often written
/// without the variants of its puzzle.
fn is_within(graph: &Graph, other: &Graph) -> bool {
    let is_shared = |unit| graph.unit(unit).constraint() == other.unit(unit).constraint();
    graph.cells().len() == other.cells().len()
        && graph.units().len() <= other.units().len()
        && graph.units().all(is_shared)
}
