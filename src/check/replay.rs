//! The checker's own state: a set of values for each cell, and nothing clever.

use super::Claim;
use super::quantity::Few;
use crate::graph::{Candidate, CellId, Graph, Unit, UnitKind, Value, Values};
use crate::puzzle::Puzzle;
use crate::step::{Set, Step};

#[derive(Clone, Debug)]
pub(crate) struct Replay<'a> {
    /// The givens, and the candidates that the puzzle itself rules out.
    pub premises: [&'a [Candidate]; 2],
    pub graph: &'a Graph,
    /// The values that each cell can still have. A placed cell keeps its one.
    pub live: Vec<Values>,
    pub placed: Vec<bool>,
}

impl<'a> Replay<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Replay<'a> {
        let (graph, start) = (&**puzzle.graph(), puzzle.start());
        let premises = [puzzle.premises().placed, puzzle.premises().removed];
        let cells = graph.cells().map(|_| (graph.values(), false));
        let mut replay = Replay::resume(graph, premises, cells);
        start.placed.iter().for_each(|&candidate| replay.place(candidate));
        start.removed.iter().for_each(|&candidate| replay.remove(candidate));
        replay
    }

    /// A position that is taken on trust: each cell's values, and whether one is placed.
    pub fn resume(
        graph: &'a Graph,
        premises: [&'a [Candidate]; 2],
        cells: impl Iterator<Item = (Values, bool)>,
    ) -> Replay<'a> {
        let (live, placed) = cells.unzip();
        Replay { premises, graph, live, placed }
    }

    pub fn is_live(&self, candidate: Candidate) -> bool {
        self.live[candidate.cell().index()].contains(candidate.value())
    }

    pub fn is_undecided(&self, candidate: Candidate) -> bool {
        self.is_live(candidate) && !self.placed[candidate.cell().index()]
    }

    pub fn candidates(&self, cell: CellId) -> Values {
        self.live[cell.index()]
    }

    /// The candidates of each cell of a unit.
    pub fn along(&self, unit: &Unit) -> Vec<Values> {
        unit.cells().iter().map(|&cell| self.candidates(cell)).collect()
    }

    pub fn value(&self, cell: CellId) -> Option<Value> {
        self.candidates(cell).first().filter(|_| self.placed[cell.index()])
    }

    pub fn values(&self) -> Vec<Option<Value>> {
        self.graph.cells().map(|cell| self.value(cell)).collect()
    }

    pub fn remove(&mut self, candidate: Candidate) {
        let live = &mut self.live[candidate.cell().index()];
        *live = *live - Values::only(candidate.value());
        if self.graph.is_binary() && !live.is_empty() && !self.placed[candidate.cell().index()] {
            self.place(!candidate);
        }
    }

    /// Placing a value that is not live leaves the cell with none.
    pub fn place(&mut self, candidate: Candidate) {
        let (cell, value, graph) = (candidate.cell(), candidate.value(), self.graph);
        self.live[cell.index()] = self.live[cell.index()] & Values::only(value);
        if self.is_live(candidate) {
            self.placed[cell.index()] = true;
            let live = &mut self.live[..];
            for unit in graph.all_different_units(cell) {
                for member in graph.unit(unit).cells() {
                    live[member.index()] = live[member.index()] - Values::only(value);
                }
            }
            live[cell.index()] = Values::only(value);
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

    /// What must each be refuted to prove a claim: a candidate that is true, or the position as it is.
    pub(super) fn denials(&self, claim: Claim) -> Few<Option<Candidate>> {
        match claim {
            Claim::True(c) => {
                let others = self.candidates(c.cell()) - Values::only(c.value());
                others.at(c.cell()).map(Some).collect()
            }
            Claim::False(c) => Few::from_slice(&[Some(c)]),
            Claim::Conflict => Few::from_slice(&[None]),
        }
    }

    /// Whether a candidate belongs to a set.
    pub fn holds(&self, set: Set, c: Candidate) -> bool {
        match set {
            Set::Cell(cell) => cell == c.cell(),
            Set::Places(unit, value) => {
                value == c.value() && self.graph.units_of(c.cell()).any(|own| own == unit)
            }
            Set::Pair(_, a, b) => a == c || b == c,
            Set::Counted(unit) => {
                (self.graph.unit(unit).count().zip(self.graph.rank_in(unit, c.cell())))
                    .is_some_and(|(count, rank)| count.values[rank].contains(c.value()))
            }
        }
    }

    /// Visits the candidates of a set, live or not.
    #[inline]
    fn each(&self, set: Set, visit: impl FnMut(Candidate)) {
        match set {
            Set::Cell(cell) => self.graph.values().at(cell).for_each(visit),
            Set::Places(unit, value) => {
                let cells = self.graph.unit(unit).cells().iter();
                cells.map(|&cell| Candidate::new(cell, value)).for_each(visit)
            }
            Set::Pair(_, a, b) => [a, b].into_iter().for_each(visit),
            Set::Counted(unit) => {
                let unit = self.graph.unit(unit);
                let values = unit.count().into_iter().flat_map(|count| &count.values);
                let counted = unit.cells().iter().zip(values);
                counted
                    .flat_map(|(&cell, &own)| (own & self.graph.values()).at(cell))
                    .for_each(visit)
            }
        }
    }

    /// The candidates of a set that pass a test.
    pub fn select(&self, set: Set, test: impl Fn(Candidate) -> bool) -> Few<Candidate> {
        let mut found = Few::new();
        self.each(set, |c| found.extend(test(c).then_some(c)));
        found
    }

    pub fn members(&self, set: Set) -> Few<Candidate> {
        self.select(set, |c| self.is_live(c))
    }

    /// Visits the live candidates of a set, having checked that one of them must be true if it is a
    /// base, and that at most one can be if it is a cover.
    pub fn visit(
        &self,
        set: Set,
        base: bool,
        mut visit: impl FnMut(Candidate),
    ) -> Result<(), String> {
        let graph = self.graph;
        match set {
            Set::Cell(cell) => {
                self.candidates(cell).at(cell).for_each(visit);
                return Ok(());
            }
            Set::Places(unit, value) if base && !self.needs(graph.unit(unit), value) => {
                return Err(format!("{} need not hold {}", graph.unit(unit), graph.glyph(value)));
            }
            Set::Places(unit, _) if !base && !graph.unit(unit).is(UnitKind::AllDifferent) => {
                return Err(format!("{} can hold a value more than once", graph.unit(unit)));
            }
            Set::Places(..) => {}
            Set::Pair(..) if base => return Err("a pair is no base".into()),
            Set::Pair(unit, a, b) if !self.forbids(graph.unit(unit), a, b) => {
                let [a, b] = [a, b].map(|c| Claim::True(c).spell(graph));
                return Err(format!("{} does not forbid {a} with {b}", graph.unit(unit)));
            }
            Set::Pair(..) => {}
            Set::Counted(_) => return Err("only a count takes what a unit counts".into()),
        }
        self.each(set, |c| {
            if self.is_live(c) {
                visit(c)
            }
        });
        Ok(())
    }
}
