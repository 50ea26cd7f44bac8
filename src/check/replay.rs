//! The checker's own state: a set of values for each cell, and nothing clever.

use crate::graph::{Candidate, Constraint, Graph, UnitKind, Value, Values};
use crate::puzzle::Puzzle;
use crate::step::{Set, Step};

#[derive(Clone, Debug)]
pub(super) struct Replay<'a> {
    pub puzzle: &'a Puzzle,
    pub graph: &'a Graph,
    /// The values that each cell can still have. A placed cell keeps its one.
    pub live: Vec<Values>,
    pub placed: Vec<bool>,
}

impl<'a> Replay<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Replay<'a> {
        let (graph, start) = (&**puzzle.graph(), puzzle.start());
        let cells = graph.cells().len();
        let (live, placed) = (vec![graph.values(); cells], vec![false; cells]);
        let mut replay = Replay { puzzle, graph, live, placed };
        start.placed.iter().for_each(|&candidate| replay.place(candidate));
        start.removed.iter().for_each(|&candidate| replay.remove(candidate));
        replay
    }

    pub fn is_live(&self, candidate: Candidate) -> bool {
        self.live[candidate.cell().index()].contains(candidate.value())
    }

    pub fn is_undecided(&self, candidate: Candidate) -> bool {
        self.is_live(candidate) && !self.placed[candidate.cell().index()]
    }

    pub fn values(&self) -> Vec<Option<Value>> {
        self.live
            .iter()
            .zip(&self.placed)
            .map(|(live, &placed)| live.first().filter(|_| placed))
            .collect()
    }

    pub fn remove(&mut self, candidate: Candidate) {
        let live = &mut self.live[candidate.cell().index()];
        *live = *live - Values::only(candidate.value());
    }

    /// Placing a value that is not live leaves the cell with none.
    pub fn place(&mut self, candidate: Candidate) {
        let (cell, value, graph) = (candidate.cell(), candidate.value(), self.graph);
        self.live[cell.index()] = self.live[cell.index()] & Values::only(value);
        if self.is_live(candidate) {
            self.placed[cell.index()] = true;
            for unit in graph.all_different_units(cell) {
                let peers = graph.unit(unit).cells().iter().filter(|&&peer| peer != cell);
                peers.for_each(|&peer| self.remove(Candidate::new(peer, value)));
            }
        }
    }

    pub fn apply(&mut self, step: &Step) {
        step.placements().iter().for_each(|&candidate| self.place(candidate));
        step.eliminations().iter().for_each(|&candidate| self.remove(candidate));
    }

    /// Whether two different candidates cannot both be true.
    pub fn exclude_each_other(&self, a: Candidate, b: Candidate) -> bool {
        if a.cell() == b.cell() {
            return a != b;
        }
        a.value() == b.value() && self.graph.unit_joining(a.cell(), b.cell()).is_some()
    }

    /// Visits the live candidates of a set, having checked that at most one of them can be true
    /// and, for a base, that one must be.
    pub fn visit(&self, set: Set, base: bool, visit: impl FnMut(Candidate)) -> Result<(), String> {
        match set {
            Set::Cell(cell) => self.live[cell.index()].at(cell).for_each(visit),
            Set::Places(unit, value) => {
                let unit = self.graph.unit(unit);
                if !unit.is(UnitKind::AllDifferent) {
                    return Err(format!("{unit} can hold a value more than once"));
                }
                if base
                    && *unit.constraint() != Constraint::ExactlyOnce
                    && self.fills_without(unit, value)
                {
                    return Err(format!("{unit} need not hold {}", self.graph.glyph(value)));
                }
                let places = unit.cells().iter().map(|&cell| Candidate::new(cell, value));
                places.filter(|&place| self.is_live(place)).for_each(visit);
            }
            Set::Pair(..) => return Err("its pair is not proven".into()),
        }
        Ok(())
    }
}
