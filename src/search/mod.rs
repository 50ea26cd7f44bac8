//! A complete search, for verdicts. Nothing that it finds is ever shown as a deduction.
//!
//! It knows constraints, never families. A *descent* backtracks first, which settles most puzzles at
//! once. Where every constraint is a line, it works on packed words and probes before each guess.
//! With sums or relations it works on a word for each cell. Elsewhere it runs the engine, with the rules
//! that declare `propagates`. Past a budget, it takes turns with a clause-learning SAT solver.
//! Where cells have two values, a search of our own learns clauses from the start.
//! Budgets count work, so every run gives the same result.
//!
//! A [`Kernel`] can claim a shape and do the same job faster.

mod branch;
mod clauses;
mod dive;
mod domains;
mod learning;
mod lookahead;
mod odds;
mod ruled;
mod sat;
mod tree;
mod turns;

use std::sync::Arc;

use crate::clock::Clock;
use crate::graph::Graph;
use crate::plugin::{Plugin, registered};
use crate::state::{Start, binary, lattice};
pub use crate::verdict::{Solution, Verdict};
use domains::Domains;
use ruled::Ruled;
use tree::{Restart, Space, Tree};
use turns::Solutions;

/// A search for one shape of graph. Register it with `inventory::submit!`. It takes the place of a
/// built-in kernel of its name.
#[derive(Debug)]
pub struct Kernel {
    name: &'static str,
    claims: fn(&Graph) -> bool,
    search: fn(Start<'_>) -> Option<Verdict>,
    built_in: bool,
}

registered!(Kernel, name);

impl Kernel {
    /// A kernel for the graphs that `claims` accepts. Of several, the first by name wins.
    ///
    /// `search` has no clock, so it must return `None` once it has done more than some hundredths
    /// of a second of work. The general search then takes over.
    pub const fn new(
        name: &'static str,
        claims: fn(&Graph) -> bool,
        search: fn(Start<'_>) -> Option<Verdict>,
    ) -> Kernel {
        Kernel { name, claims, search, built_in: false }
    }
}

/// The search for one graph. It is reused from puzzle to puzzle.
#[derive(Debug)]
pub(crate) struct Search {
    graph: Arc<Graph>,
    kernel: Option<&'static Kernel>,
    tree: Option<Box<dyn Restart>>,
}

impl Search {
    pub fn new(graph: &Arc<Graph>) -> Search {
        let kernel = Kernel::linked().into_iter().find(|kernel| (kernel.claims)(graph));
        Search { graph: Arc::clone(graph), kernel, tree: None }
    }

    /// The search that `kept` holds, or else a new one, which it then holds.
    pub fn reused<'s>(kept: &'s mut Option<Search>, graph: &Arc<Graph>) -> &'s mut Search {
        kept.take_if(|search| !Arc::ptr_eq(&search.graph, graph));
        kept.get_or_insert_with(|| Search::new(graph))
    }

    /// Counts solutions, up to two.
    pub fn verdict(&mut self, start: Start<'_>, clock: &mut Clock) -> Verdict {
        if let Some(verdict) = self.kernel.and_then(|kernel| (kernel.search)(start)) {
            return verdict;
        }
        let (graph, mut found) = (Arc::clone(&self.graph), Solutions::up_to(2));
        let decided = if lattice::suits(&graph) {
            lookahead::run(&graph, start, &mut found, clock)
        } else if binary::suits(&graph) {
            learning::run(&graph, start, None, &mut found, clock)
        } else {
            turns::take(&graph, self.tree().start(start, None), &mut found, clock)
        };
        let mut solutions = found.solutions.into_iter();
        match (solutions.next(), solutions.next()) {
            _ if !decided => Verdict::Unknown,
            (None, _) => Verdict::None,
            (Some(only), None) => Verdict::Unique(only),
            (Some(first), Some(second)) => Verdict::Multiple(first, second),
        }
    }

    /// Some solution, chosen by the seed.
    pub fn random_solution(
        &mut self,
        start: Start<'_>,
        seed: u64,
        clock: &mut Clock,
    ) -> Option<Solution> {
        let (graph, mut found) = (Arc::clone(&self.graph), Solutions::up_to(1));
        match binary::suits(&graph) {
            true => learning::run(&graph, start, Some(seed), &mut found, clock),
            false => turns::take(&graph, self.tree().start(start, Some(seed)), &mut found, clock),
        };
        found.solutions.pop()
    }

    fn tree(&mut self) -> &mut dyn Restart {
        let graph = &self.graph;
        &mut **self.tree.get_or_insert_with(|| match domains::suits(graph) {
            true => Box::new(Tree::new(graph, Domains::new(graph))),
            false => Box::new(Tree::new(graph, Ruled::new(graph))),
        })
    }
}

/// Whether each cell is still open once the rules that declare `propagates` have found all they can.
pub(crate) fn left_open(graph: &Arc<Graph>, start: Start<'_>) -> Vec<bool> {
    let mut space = Ruled::new(graph);
    space.load(start);
    space.propagate(&mut Clock::default());
    graph.cells().map(|cell| space.open(cell).is_some()).collect()
}
