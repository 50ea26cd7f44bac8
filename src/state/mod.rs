//! The state of a solve: which candidates are left, what changed, and how to go back.
//!
//! Candidates are held three ways, and every change keeps them in step: by cell, as one bitboard
//! for each unit and value, and as one whole-grid bitboard for each value.

pub(crate) mod binary;
mod board;
mod cache;
mod changes;
mod fillings;
mod lanes;
pub(crate) mod lattice;
mod line;
mod links;
mod planes;
mod wide;

use std::sync::Arc;

use smallvec::SmallVec;

pub use board::{Board, View};
pub(crate) use changes::Changes;
pub use changes::Watch;
pub use fillings::Extremes;
pub use line::Line;
pub(crate) use line::patterns;
pub(crate) use links::UnitPairs;
pub use links::{Links, Node, SetId, SetInfo};
use planes::Planes;
pub(crate) use wide::Wide;

pub use crate::graph::ByCell;
use crate::graph::{Candidate, CellId, Graph, Spots, Unit, UnitId, UnitKind, Value, Values};
use crate::step::{Reason, Set, Step};

/// A position: the candidates that each cell has left.
///
/// A cell is *open* until a value is placed in it, even if it has only one candidate. Rules see a
/// grid read-only; they may clone it to try a supposition.
#[derive(Clone, Debug)]
pub struct Grid {
    graph: Arc<Graph>,
    planes: Planes,
    premises: Premises,
}

/// The placed values and removed candidates that a solve starts from.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Start<'a> {
    /// The placed values. No two lie in one cell, and none repeats in an all-different unit.
    pub placed: &'a [Candidate],
    /// The removed candidates, besides those that the placed values rule out.
    pub removed: &'a [Candidate],
}

/// What the setter fixed, as against what a player or a rule has added since.
#[derive(Clone, Debug, Default)]
struct Premises {
    givens: Vec<Candidate>,
    excluded: Vec<Candidate>,
}

/// A moment that a [`Grid`] can go back to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark(usize);

impl Grid {
    /// Room for positions on a graph. It holds none until one is loaded.
    pub(crate) fn over(graph: &Arc<Graph>) -> Grid {
        Grid { graph: Arc::clone(graph), planes: Planes::new(graph), premises: Premises::default() }
    }

    pub(crate) fn load(&mut self, start: Start<'_>) {
        self.planes.load(&self.graph, start);
    }

    /// Says which part of the loaded position the setter fixed. Only swaps depend on that.
    pub(crate) fn set_premises(&mut self, premises: Start<'_>) {
        premises.placed.clone_into(&mut self.premises.givens);
        premises.removed.clone_into(&mut self.premises.excluded);
    }

    pub(crate) fn premises(&self) -> Start<'_> {
        Start { placed: &self.premises.givens, removed: &self.premises.excluded }
    }

    /// The cells and units.
    #[inline]
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    pub(crate) fn shared_graph(&self) -> &Arc<Graph> {
        &self.graph
    }

    /// One unit of the graph.
    #[inline]
    pub fn unit(&self, unit: UnitId) -> &Unit {
        self.graph.unit(unit)
    }

    /// The values that a cell may still take. A placed cell keeps its one value.
    #[inline]
    pub fn candidates(&self, cell: CellId) -> Values {
        self.planes.domains[cell.index()]
    }

    /// Whether nothing is placed in a cell yet.
    #[inline]
    pub fn is_open(&self, cell: CellId) -> bool {
        self.planes.open[cell.index() / 64] >> (cell.index() % 64) & 1 == 1
    }

    /// Which of 64 keys can still mean anything to a watch. A single that was noted may have been
    /// placed since.
    #[inline]
    pub(crate) fn live_keys(&self, watch: Watch, word: usize) -> u64 {
        match watch {
            Watch::LastCandidate => self.planes.open[word],
            Watch::LastPlace if self.graph.compact.is_some() => self.planes.lanes.scarce().into(),
            _ => u64::MAX,
        }
    }

    /// Whether a candidate is still undecided: its cell is open, and may take its value.
    #[inline]
    pub fn has(&self, candidate: Candidate) -> bool {
        self.candidates(candidate.cell()).contains(candidate.value())
            && self.is_open(candidate.cell())
    }

    /// The value placed in a cell.
    #[inline]
    pub fn value(&self, cell: CellId) -> Option<Value> {
        self.candidates(cell).first().filter(|_| !self.is_open(cell))
    }

    /// The value placed in each cell.
    pub fn values(&self) -> Vec<Option<Value>> {
        let domains = self.planes.domains[..self.graph.cells().len()].iter();
        if self.is_full() && self.planes.emptied.is_none() {
            return domains.map(|it| Some(Value::new(it.0.trailing_zeros() as usize))).collect();
        }
        self.graph.cells().map(|cell| self.value(cell)).collect()
    }

    /// Whether every cell has a value.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.planes.open_count == 0
    }

    pub(crate) fn open_count(&self) -> usize {
        self.planes.open_count
    }

    /// The values that a unit must still receive. For a sum, they are those that all its
    /// [combinations](Grid::combinations) have. Other units that need not hold every value need none.
    #[inline]
    pub fn needs(&self, unit: UnitId) -> Values {
        self.planes.needs[unit.index()]
    }

    /// The open cells of an all-different unit.
    #[inline]
    pub fn open_spots(&self, unit: UnitId) -> Spots {
        self.planes.open_spots(&self.graph, unit)
    }

    /// The open cells of an all-different unit that may take a value.
    #[inline]
    pub fn spots(&self, unit: UnitId, value: Value) -> Spots {
        self.planes.spots(&self.graph, unit, value) & self.open_spots(unit)
    }

    /// The cover which says that two cells that see each other cannot both take `value`.
    #[inline]
    pub fn link(&self, a: CellId, b: CellId, value: Value) -> Option<Set> {
        self.graph.unit_joining(a, b).map(|unit| Set::Places(unit, value))
    }

    /// Whether two candidates cannot both be true: they see each other, or no way to fill a sum or a
    /// relation has both. [`Links`] lists all such pairs.
    pub fn excludes(&self, a: Candidate, b: Candidate) -> bool {
        let forbids = |unit: UnitId| {
            let rank = self.unit(unit).cells().iter().position(|&cell| cell == b.cell());
            rank.is_some_and(|rank| {
                self.fillings(unit, Some(a)).is_none_or(|f| !f[rank].contains(b.value()))
            })
        };
        a != b
            && (a.cell() == b.cell()
                || a.value() == b.value() && self.graph.unit_joining(a.cell(), b.cell()).is_some()
                || self.graph.units_of(a.cell()).any(forbids))
    }

    /// How many more of its open cells a count needs, and for how many it has room.
    pub fn quota(&self, unit: UnitId) -> Option<(i32, i32)> {
        let (cells, count) = (self.unit(unit).cells(), self.unit(unit).count()?);
        let is_sure = |&(&cell, &own): &(&CellId, &Values)| {
            !self.is_open(cell) && self.candidates(cell).within(own)
        };
        let sure = cells.iter().zip(&count.values).filter(is_sure).count() as i32;
        Some((count.least - sure, count.most - sure))
    }

    /// Whether a cell's value was given, and not entered or deduced.
    pub fn is_given(&self, cell: CellId) -> bool {
        !self.is_open(cell) && self.premises.givens.iter().any(|given| given.cell() == cell)
    }

    /// Whether giving each of these cells the other value of its pair turns any solution that
    /// stays within the pairs into another.
    ///
    /// It does when every unit on these cells is all-different and meets each value in none or two
    /// of its pairs, no cell is a given, and the puzzle's own pencil marks allow both values. What
    /// has been deduced since plays no part, so a cell may have lost a value of its pair.
    pub fn permits_swap(&self, pairs: &[(CellId, Values)]) -> bool {
        let graph = self.graph();
        let balanced = |unit: UnitId| {
            let (mut once, mut twice, mut more) = (Values::NONE, Values::NONE, Values::NONE);
            for &(_, pair) in pairs.iter().filter(|p| graph.units_of(p.0).any(|of| of == unit)) {
                more |= twice & pair;
                twice |= once & pair;
                once |= pair;
            }
            graph.unit(unit).is(UnitKind::AllDifferent) && once == twice && more.is_empty()
        };
        let free = |&(cell, pair): &(CellId, Values)| {
            !self.is_given(cell) && pair.at(cell).all(|c| !self.premises.excluded.contains(&c))
        };
        pairs.iter().flat_map(|&(cell, _)| graph.units_of(cell)).all(balanced)
            && pairs.iter().all(free)
    }

    /// The undecided candidates of a set.
    pub fn members(&self, set: Set) -> impl Iterator<Item = Candidate> + Clone {
        let (cells, values) = match set {
            Set::Cell(cell) => {
                (SmallVec::<[CellId; 8]>::from_slice(&[cell]), self.candidates(cell))
            }
            Set::Places(unit, value) => {
                (self.unit(unit).cells_at(self.spots(unit, value)).collect(), Values::only(value))
            }
            Set::Pair(..) | Set::Counted(_) => (SmallVec::new(), Values::NONE),
        };
        let count = if let Set::Counted(unit) = set { Some(self.unit(unit)) } else { None };
        let counted = count.into_iter().flat_map(|unit| {
            let values = unit.count().map_or(&[][..], |count| &count.values);
            unit.cells().iter().zip(values).flat_map(|(&cell, values)| values.at(cell))
        });
        let pair = if let Set::Pair(_, a, b) = set { Some([a, b]) } else { None };
        let members = cells.into_iter().flat_map(move |cell| values.at(cell));
        members.chain(pair.into_iter().flatten()).chain(counted).filter(|&member| self.has(member))
    }

    /// Each value that an all-different unit needs, with the open cells that may take it.
    #[inline]
    pub fn needed_spots(&self, unit: UnitId) -> impl Iterator<Item = (Value, Spots)> + Clone {
        // No placed cell holds a value that is still needed.
        self.needs(unit)
            .iter()
            .map(move |value| (value, self.planes.spots(&self.graph, unit, value)))
    }

    /// Each value that an all-different unit needs and that has one place left in it, with that spot.
    #[inline]
    pub fn last_spots(&self, unit: UnitId) -> impl Iterator<Item = (Value, usize)> {
        let mut values = self.needs(unit);
        if self.graph.compact.is_some() {
            values = values & self.planes.lanes.scarce_in(unit);
        }
        let spots = move |value| self.planes.spots(&self.graph, unit, value);
        values.iter().filter_map(move |value| Some((value, spots(value).single()?)))
    }

    /// The values that an all-different unit needs and that have just two places left in it.
    #[inline]
    pub fn paired(&self, unit: UnitId) -> Values {
        let bit = |(value, spots): (Value, Spots)| u32::from(spots.len() == 2) << value.index();
        Values(self.needed_spots(unit).map(bit).fold(0, |values, bit| values | bit))
    }

    /// How the blocks of a line can lie, or `None` if they cannot.
    pub fn line(&self, unit: UnitId) -> Option<Line<'_>> {
        Line::solve(self, unit)
    }

    /// Why the position is impossible, if a cell has no candidate or a needed value has no place.
    #[inline]
    pub fn conflict(&self) -> Option<Reason> {
        self.planes.emptied.map(|(set, _)| Reason::count([set], []))
    }

    /// The first unit whose cells are all placed and break its constraint. A value is never
    /// repeated, since a placement leaves it no place among its peers.
    pub(crate) fn broken_unit(&self) -> Option<UnitId> {
        self.graph.units().find(|&unit| self.is_broken(unit))
    }

    /// The same, among the units on the cells that have changed since some moment.
    pub(crate) fn broken_since(&self, mark: Mark) -> Option<UnitId> {
        let changes = self.planes.trail[mark.0..].iter().filter(|it| it.removed.is_empty());
        let units = changes.flat_map(|change| self.graph.units_of(change.cell));
        units.filter(|&unit| self.is_broken(unit)).min()
    }

    #[inline(always)]
    fn is_broken(&self, id: UnitId) -> bool {
        let unit = self.unit(id);
        let values = || unit.cells().iter().map(|&cell| self.value(cell));
        !unit.only_differs()
            && values().all(|value| value.is_some())
            && !unit.constraint().accepts(&values().flatten().collect::<SmallVec<[Value; 32]>>())
    }

    /// Places a value, and removes it from the cell's peers.
    #[inline]
    pub fn place(&mut self, candidate: Candidate) {
        self.planes.place(&self.graph, candidate);
    }

    /// Removes a candidate. In a binary graph, that places the other.
    #[inline]
    pub fn eliminate(&mut self, candidate: Candidate) {
        self.planes.remove(&self.graph, candidate);
    }

    /// Takes a candidate as true (`holds`) or false.
    #[inline]
    pub(crate) fn suppose(&mut self, candidate: Candidate, holds: bool) {
        if holds { self.place(candidate) } else { self.eliminate(candidate) }
    }

    /// Makes a step's placements and eliminations.
    #[inline(always)]
    pub fn apply(&mut self, step: &Step) {
        for &candidate in &step.placements[..] {
            self.planes.place(&self.graph, candidate);
        }
        for &candidate in &step.eliminations[..] {
            self.eliminate(candidate);
        }
    }

    /// The present moment, for [`Grid::undo`].
    #[inline]
    pub fn mark(&self) -> Mark {
        Mark(self.planes.trail.len())
    }

    /// Takes back every change made since `mark`.
    pub fn undo(&mut self, mark: Mark) {
        self.planes.undo(&self.graph, mark.0);
    }

    #[inline]
    pub(crate) fn changes(&self) -> &Changes {
        &self.planes.changes
    }

    #[inline]
    pub(crate) fn changes_mut(&mut self) -> &mut Changes {
        &mut self.planes.changes
    }
}
