//! Solves a puzzle with only some of its clues, within a budget of work.

use std::sync::Arc;

use super::Clue;
use crate::Puzzle;
use crate::clock::Clock;
use crate::graph::{Candidate, Constraint, Graph, GraphBuilder, UnitId, Value, Values};
use crate::search::{Search, Solution, Verdict};
use crate::state::Start;

/// The work of all its searches together. A unit is roughly a microsecond.
const WORK: u64 = 600_000;

pub(super) struct Oracle<'p> {
    puzzle: &'p Puzzle,
    pub clues: Vec<Clue>,
    /// The candidates that each cell's marks leave out.
    absent: Vec<Values>,
    /// The last search, and the units whose clues it keeps.
    search: Option<(Vec<UnitId>, Search)>,
    clock: Clock,
}

impl<'p> Oracle<'p> {
    pub fn new(puzzle: &'p Puzzle, mut clock: Clock) -> Oracle<'p> {
        let (graph, start) = (puzzle.graph(), puzzle.start());
        let mut absent = vec![Values::NONE; graph.cells().len()];
        start.removed.iter().for_each(|c| absent[c.cell().index()] |= Values::only(c.value()));
        let marked = graph.cells().filter(|cell| !absent[cell.index()].is_empty());
        let has_clue = |&unit: &UnitId| !graph.unit(unit).only_differs();
        let clues = (start.placed.iter().copied().map(Clue::Value))
            .chain(marked.map(Clue::Marks))
            .chain(graph.units().filter(has_clue).map(Clue::Unit));
        clock.allow(1, WORK);
        Oracle { puzzle, clues: clues.collect(), absent, search: None, clock }
    }

    /// Whether a grid keeps the clue of this rank.
    pub fn holds(&self, rank: usize, grid: &[Value]) -> bool {
        match self.clues[rank] {
            Clue::Value(given) => grid[given.cell().index()] == given.value(),
            Clue::Marks(cell) => !self.absent[cell.index()].contains(grid[cell.index()]),
            Clue::Unit(unit) => {
                let unit = self.puzzle.graph().unit(unit);
                let held: Vec<Value> = unit.cells().iter().map(|cell| grid[cell.index()]).collect();
                unit.constraint().accepts(&held)
            }
        }
    }

    /// A solution under the clues of these ranks if there is one, or `None` if the work has run out.
    pub fn solve(&mut self, ranks: &[usize]) -> Option<Option<Solution>> {
        let (mut placed, mut removed, mut units) =
            (Vec::new(), Vec::<Candidate>::new(), Vec::new());
        for &rank in ranks {
            match self.clues[rank] {
                Clue::Value(given) => placed.push(given),
                Clue::Marks(cell) => removed.extend(self.absent[cell.index()].at(cell)),
                Clue::Unit(unit) => units.push(unit),
            }
        }
        self.search.take_if(|search| search.0 != units);
        // Starting a search takes no ticks, and nor does compiling a graph.
        let cells = self.absent.len();
        if (0..cells * if self.search.is_some() { 1 } else { 4 }).any(|_| self.clock.tick()) {
            return None;
        }
        if self.search.is_none() {
            let search = Search::new(&relaxed(self.puzzle.graph(), &units)?);
            self.search = Some((units, search));
        }
        let (_, search) = self.search.as_mut()?;
        match search.verdict(Start { placed: &placed, removed: &removed }, &mut self.clock) {
            Verdict::Unknown => None,
            verdict => Some(verdict.solution().map(<[_]>::to_vec)),
        }
    }
}

/// The same cells, with the clues of these units alone. The values of a sum still differ.
fn relaxed(graph: &Graph, kept: &[UnitId]) -> Option<Arc<Graph>> {
    let mut builder = GraphBuilder::with_cells_of(graph);
    for (id, unit) in graph.units().map(|id| (id, graph.unit(id))) {
        let constraint = match unit.constraint() {
            Constraint::ExactlyOnce => Constraint::ExactlyOnce,
            constraint if kept.binary_search(&id).is_ok() => constraint.clone(),
            Constraint::AtMostOnce | Constraint::Sum(_) => Constraint::AtMostOnce,
            Constraint::Table(_)
            | Constraint::Blocks(_)
            | Constraint::Count(_)
            | Constraint::Linear(_)
            | Constraint::Automaton(_)
            | Constraint::Connected(_) => continue,
        };
        builder.unit(unit.role, unit.cells().iter().copied(), constraint);
    }
    builder.build().ok().map(Arc::new)
}
