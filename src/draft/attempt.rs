//! One try at a puzzle, as a family sees it: what is asked, random draws, and a search.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use fastrand::Rng;

use super::Symmetry;
use crate::clock::Clock;
use crate::graph::{Graph, UnitKind};
use crate::parse::{Fault, Options};
use crate::puzzle::Puzzle;
use crate::search::{self, Search, Solution, Verdict};
use crate::state::Start;

/// A search gets this many ticks of the clock, over the square of its number of cells: the larger
/// the grid, the more searches it takes and the more each tick costs.
const SEARCH_WORK: u64 = 2_000_000_000;

/// But none gets fewer than this.
const LEAST_WORK: u64 = 4000;

/// A search for any solution at all gets this many for each cell.
const FILL_WORK: u64 = 2000;

/// With sums or tables the clock ticks once for each guess, which counts as this many.
const GUESS_PRICE: u64 = 30;

/// The same in a binary graph.
const BINARY_PRICE: u64 = 3;

/// What a family makes of an attempt. See [`Family::draft`](crate::read::Family::draft).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Draft {
    /// A grid that the generator fills at random, keeping any givens, and then digs.
    Open(Puzzle),
    /// A puzzle that is to get no givens. The generator drops it unless it has one solution.
    Finished(Puzzle),
    /// One puzzle with ever more of its clues, which makes it ever easier. Each has one solution.
    Dug(Vec<Puzzle>),
    /// Nothing came of this attempt.
    Failed,
}

/// What the user asks of a family.
#[derive(Clone, Debug, Default)]
pub(crate) struct Demands {
    pub options: Options,
    pub size: Option<(usize, usize)>,
    pub colours: Option<usize>,
    pub symmetry: Option<Symmetry>,
}

/// One try at a puzzle. Its draws depend only on the seed and its number, on any machine.
#[derive(Debug)]
pub struct Attempt<'a> {
    demands: &'a Demands,
    rng: Rng,
    search: Option<Search>,
    abandoned: &'a AtomicBool,
}

impl<'a> Attempt<'a> {
    pub(crate) fn new(demands: &'a Demands, abandoned: &'a AtomicBool) -> Attempt<'a> {
        Attempt { demands, rng: Rng::with_seed(0), search: None, abandoned }
    }

    /// Becomes the attempt with this number. The search keeps its tables.
    pub(crate) fn restart(&mut self, seed: u64, number: u64) {
        let scramble = |number: u64| Rng::with_seed(number).u64(..);
        self.rng = Rng::with_seed(scramble(scramble(seed).wrapping_add(number)));
    }

    /// The width and the height, if they were asked for.
    pub fn size(&self) -> Option<(usize, usize)> {
        self.demands.size
    }

    /// The variants that were asked for.
    pub fn options(&self) -> &'a Options {
        &self.demands.options
    }

    /// The number of colours, if it was asked for.
    pub fn colours(&self) -> Option<usize> {
        self.demands.colours
    }

    /// The symmetry, if it was asked for. The generator applies it to the givens of an open draft.
    pub fn symmetry(&self) -> Option<Symmetry> {
        self.demands.symmetry
    }

    /// Whether nobody waits for the result any more. A long loop should ask, and give up.
    pub fn is_abandoned(&self) -> bool {
        self.abandoned.load(Ordering::Relaxed)
    }

    /// A random number below `bound`, which must not be 0.
    pub fn below(&mut self, bound: usize) -> usize {
        // A draw of a `usize` would differ between 32-bit and 64-bit machines.
        self.rng.u64(..bound as u64) as usize
    }

    /// One of the items at random, if there is any.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.below(items.len())])
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last + 1)));
    }

    /// A random solution, unless there is none or it takes too much work to find.
    pub fn fill(&mut self, puzzle: &Puzzle) -> Option<Solution> {
        let (graph, seed) = (puzzle.graph(), self.rng.u64(..));
        let mut clock = self.clock(graph, FILL_WORK * graph.cells().len() as u64);
        Search::reused(&mut self.search, graph).random_solution(puzzle.start(), seed, &mut clock)
    }

    /// A puzzle's verdict, which is `Unknown` if it takes too much work.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Verdict {
        self.verdict(puzzle.graph(), puzzle.start())
    }

    pub(crate) fn verdict(&mut self, graph: &Arc<Graph>, start: Start<'_>) -> Verdict {
        let work = SEARCH_WORK / (graph.cells().len() as u64).max(50).pow(2);
        let mut clock = self.clock(graph, work.max(LEAST_WORK));
        Search::reused(&mut self.search, graph).verdict(start, &mut clock)
    }

    /// The draft of a family that makes none of its own: its first sample of the right size.
    pub(crate) fn sample(
        &mut self,
        kind: &str,
        samples: impl FnOnce(u64) -> Vec<Puzzle>,
    ) -> Result<Draft, Fault> {
        let samples = samples(self.rng.u64(..));
        self.options().refuse_variants(&format!("a generated {kind}"))?;
        let size = |sample: &Puzzle| (sample.graph().width(), sample.graph().height());
        let fits = |sample: &&Puzzle| self.size().is_none_or(|asked| asked == size(sample));
        samples.iter().find(fits).cloned().map(Draft::Open).ok_or_else(|| {
            let sizes: Vec<_> = samples.iter().map(size).map(|(w, h)| format!("{w}x{h}")).collect();
            Fault::new(format!("{kind} can be generated only in these sizes: {}", sizes.join(", ")))
        })
    }

    fn clock(&self, graph: &Graph, work: u64) -> Clock {
        let by_guess = graph.has(UnitKind::Sum) || graph.has(UnitKind::Relation);
        let mut clock = Clock::default();
        clock.allow(
            match by_guess {
                true if graph.is_binary() => BINARY_PRICE,
                true => GUESS_PRICE,
                false => 1,
            },
            if self.is_abandoned() { 0 } else { work },
        );
        clock
    }
}

/// The solution that a seed chooses, however long it takes to find.
pub(crate) fn solution(puzzle: &Puzzle, seed: u64) -> Option<Solution> {
    Search::new(puzzle.graph()).random_solution(puzzle.start(), seed, &mut Clock::default())
}

/// Whether each cell is one that the simplest rules leave open.
pub(crate) fn left_open(puzzle: &Puzzle) -> Vec<bool> {
    search::left_open(puzzle.graph(), puzzle.start())
}
