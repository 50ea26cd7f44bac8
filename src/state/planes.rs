//! The bitboards behind a grid, and the code that keeps them in step.

use smallvec::SmallVec;

use super::changes::{CELLS, CHANGED, SINGLE};
use super::lanes::Lanes;
use super::{Changes, Start, fillings};
use crate::graph::{Candidate, CellId, Graph, Spots, UnitId, UnitKind, Value, Values};
use crate::step::Set;

/// A change that can be taken back.
#[derive(Clone, Copy, Debug)]
pub(super) struct Change {
    pub cell: CellId,
    /// The candidates that the cell lost. If there are none, its last one was placed.
    pub removed: Values,
}

/// The candidates, held three ways. In all three a placed cell keeps its one value.
///
/// A compact graph's lists are padded to the most that such a graph can need, so that an index
/// into one needs no check.
#[derive(Clone, Debug)]
pub(super) struct Planes {
    value_count: usize,
    /// By cell.
    pub domains: Vec<Values>,
    /// By value, over the whole grid: `Graph::words` words each.
    pub places: Vec<u64>,
    /// By stretch of a unit, then by value. A compact graph has `lanes` for this and `unit_open`.
    unit_words: Vec<u64>,
    pub lanes: Lanes,
    /// The open cells, over the whole grid.
    pub open: Vec<u64>,
    /// The open cells, by stretch of a unit.
    pub unit_open: Vec<u64>,
    pub open_count: usize,
    /// By unit: the values that it must hold and that are not placed yet.
    pub needs: Vec<Values>,
    /// The first base that ran out of candidates, and the shortest trail that holds the change.
    pub emptied: Option<(Set, usize)>,
    pub trail: Vec<Change>,
    pub changes: Changes,
}

#[inline(always)]
fn at_most_one(word: u64) -> bool {
    word & word.wrapping_sub(1) == 0
}

#[inline(always)]
fn word_and_bit(cell: CellId) -> (usize, u64) {
    (cell.index() / 64, 1 << (cell.index() % 64))
}

impl Planes {
    pub fn new(graph: &Graph) -> Planes {
        let value_count = graph.value_count();
        let (cells, values, units, stretches) = match graph.compact {
            Some(_) => (128, 16, 32, 0),
            None => (graph.cells().len(), value_count, graph.units().len(), graph.stretches),
        };
        Planes {
            value_count,
            domains: vec![Values::NONE; cells],
            places: vec![0; values * graph.words],
            unit_words: vec![0; stretches * value_count],
            lanes: Lanes::new(),
            open: vec![0; graph.words],
            unit_open: vec![0; graph.stretches],
            open_count: 0,
            needs: vec![Values::NONE; units],
            emptied: None,
            trail: Vec::with_capacity(256),
            changes: Changes::new(graph),
        }
    }

    /// The cells of a stretch that can hold a value.
    #[inline]
    pub fn unit_word(&self, stretch: usize, value: Value) -> u64 {
        self.unit_words[stretch * self.value_count + value.index()]
    }

    /// The cells of an all-different unit that can hold a value, open or not.
    #[inline]
    pub fn spots(&self, graph: &Graph, unit: UnitId, value: Value) -> Spots {
        Spots(match graph.compact {
            Some(_) => self.lanes.spots(unit, value),
            None => self.unit_word(graph.unit(unit).stretch, value) as u32,
        })
    }

    #[inline]
    pub fn open_spots(&self, graph: &Graph, unit: UnitId) -> Spots {
        Spots(match graph.compact {
            Some(_) => self.lanes.open(unit),
            None => self.unit_open[graph.unit(unit).stretch] as u32,
        })
    }

    /// Sets up a position. Every key counts as changed afterwards, but for those that mark a single.
    pub fn load(&mut self, graph: &Graph, start: Start<'_>) {
        self.changes.reset();
        self.emptied = None;
        match &graph.compact {
            Some(tables) => self.load_compact(graph, tables, start),
            None => self.load_placed(graph, start.placed),
        }
        start.removed.iter().for_each(|&removed| self.remove(graph, removed));
        if graph.has(UnitKind::Sum) {
            graph.units().for_each(|unit| self.renew_needs(graph, unit));
        }
        self.trail.clear();
        self.lanes.swept.clear();
        self.emptied = self.emptied.map(|(set, _)| (set, 0));
    }

    /// Places values in bulk, which is several times faster than one by one.
    fn load_placed(&mut self, graph: &Graph, placed: &[Candidate]) {
        // For now, `needs` is what each unit already holds.
        let held = &mut self.needs;
        held.fill(Values::NONE);
        for placed in placed {
            for unit in graph.all_different_units(placed.cell()) {
                held[unit.index()] |= Values::only(placed.value());
            }
        }
        for (cell, domain) in graph.cells().zip(&mut self.domains) {
            *domain = graph.units_of(cell).fold(graph.values(), |left, u| left - held[u.index()]);
        }
        self.open_count = self.domains.len() - placed.len();
        for (index, word) in self.open.iter_mut().enumerate() {
            *word = ((1u128 << self.domains.len().saturating_sub(index * 64).min(64)) - 1) as u64;
        }
        for placed in placed {
            let (word, bit) = word_and_bit(placed.cell());
            self.domains[placed.cell().index()] = Values::only(placed.value());
            self.open[word] &= !bit;
        }

        self.places.fill(0);
        self.unit_words.fill(0);
        self.unit_open.fill(0);
        for cell in graph.cells() {
            let (domain, (word, bit)) = (self.domains[cell.index()], word_and_bit(cell));
            self.restore(graph, cell, domain);
            if self.open[word] & bit != 0 {
                graph
                    .memberships(cell)
                    .iter()
                    .for_each(|m| self.unit_open[m.stretch as usize] |= m.bit);
                self.changes.pairs[CELLS + word][SINGLE] |=
                    bit * u64::from(at_most_one(domain.0.into()));
            }
        }
        for id in graph.units() {
            let (unit, marks) = (graph.unit(id), self.changes.units + id.index() / 64);
            self.needs[id.index()] = unit.must_hold - self.needs[id.index()];
            let single = |value| at_most_one(self.unit_word(unit.stretch, value));
            let scarce = self.needs[id.index()].iter().any(single);
            self.changes.pairs[marks][SINGLE] |= u64::from(scarce) << (id.index() % 64);
        }
        self.emptied = self.find_emptied(graph, graph.cells()).map(|set| (set, 0));
    }

    /// The first of these cells that has no candidate, or else a value with no place in their units.
    #[cold]
    pub fn find_emptied(
        &self,
        graph: &Graph,
        cells: impl Iterator<Item = CellId> + Clone,
    ) -> Option<Set> {
        if let Some(cell) = cells.clone().filter(|cell| self.domains[cell.index()].is_empty()).min()
        {
            return Some(Set::Cell(cell));
        }
        let mut units: SmallVec<[UnitId; 64]> =
            cells.flat_map(|cell| graph.units_of(cell)).collect();
        units.sort_unstable();
        units.dedup();
        units.into_iter().find_map(|unit| {
            let lost = self.needs[unit.index()]
                .iter()
                .find(|&value| self.spots(graph, unit, value).is_empty());
            Some(Set::Places(unit, lost?))
        })
    }

    /// Looks for a conflict among the changes since the trail was `len` long.
    #[cold]
    fn check_since(&mut self, graph: &Graph, len: usize) {
        if self.emptied.is_none() {
            let cells = self.trail[len..].iter().map(|change| change.cell);
            let emptied = match graph.compact {
                // Its trail does not list a placement's peers.
                Some(_) => self.find_emptied(graph, graph.cells()),
                None => self.find_emptied(graph, cells),
            };
            self.emptied = emptied.map(|set| (set, len + 1));
        }
    }

    /// Removes a candidate, if it is there.
    pub fn remove(&mut self, graph: &Graph, candidate: Candidate) {
        let (cell, removed, len) =
            (candidate.cell(), Values::only(candidate.value()), self.trail.len());
        if graph.is_binary() && self.domains[cell.index()] == graph.values() {
            return self.place_other(graph, candidate);
        }
        let suspect =
            removed.within(self.domains[cell.index()]) && self.narrow(graph, cell, removed);
        self.follow_up(graph, len, suspect);
    }

    #[inline(never)]
    fn place_other(&mut self, graph: &Graph, candidate: Candidate) {
        self.place(graph, !candidate);
    }

    #[inline(always)]
    fn follow_up(&mut self, graph: &Graph, len: usize, suspect: bool) {
        if graph.has(UnitKind::Sum) {
            self.renew_sums(graph, len);
        }
        if suspect {
            self.check_since(graph, len);
        }
    }

    /// Brings up to date the sums on the cells that have changed since the trail was `len` long.
    #[inline(never)]
    fn renew_sums(&mut self, graph: &Graph, len: usize) {
        for index in len..self.trail.len() {
            let Change { cell, removed } = self.trail[index];
            for unit in graph.units_of(cell).filter(|&unit| graph.unit(unit).is(UnitKind::Sum)) {
                self.renew_needs(graph, unit);
                for &other in graph.unit(unit).cells().iter().filter(|_| removed.is_empty()) {
                    let (word, bit) = word_and_bit(other);
                    self.changes.pairs[CELLS + word][CHANGED] |= bit;
                }
            }
        }
    }

    /// A sum needs the values that all its combinations have, or none if it has no combination left.
    fn renew_needs(&mut self, graph: &Graph, id: UnitId) {
        let unit = graph.unit(id);
        if !unit.is(UnitKind::Sum) {
            return;
        }
        let placed = unit.cells_at(Spots(
            !self.unit_open[unit.stretch] as u32 & (u32::MAX >> (32 - unit.cells().len())),
        ));
        let placed = placed.fold(Values::NONE, |placed, c| placed | self.domains[c.index()]);
        let mut common = None;
        {
            let holds = fillings::holds(unit, &self.domains);
            crate::graph::visit_spread(unit.combinations(), |set| {
                if holds(&set) {
                    common = Some(common.unwrap_or(set) & (set - placed));
                }
                common == Some(Values::NONE)
            });
        }
        let needs = common.unwrap_or_default();
        let fresh = needs - std::mem::replace(&mut self.needs[id.index()], needs);
        let scarce = fresh.iter().any(|value| at_most_one(self.unit_word(unit.stretch, value)));
        self.changes.pairs[0][0] |= u64::from(fresh.0);
        self.changes.pairs[self.changes.units + id.index() / 64][SINGLE] |=
            u64::from(scarce) << (id.index() % 64);
    }

    /// Removes some candidates that a cell has, and says whether something has run out.
    #[inline(always)]
    fn narrow(&mut self, graph: &Graph, cell: CellId, removed: Values) -> bool {
        let (left, (word, bit)) = (self.domains[cell.index()] - removed, word_and_bit(cell));
        self.domains[cell.index()] = left;
        self.trail.push(Change { cell, removed });
        let (marks, unit_marks) = self.changes.pairs.split_at_mut(self.changes.units);
        marks[0] = [marks[0][0] | u64::from(removed.0), 1];
        marks[CELLS + word][CHANGED] |= bit;
        marks[CELLS + word][SINGLE] |=
            self.open[word] & (bit * u64::from(at_most_one(left.0.into())));
        if let Some(tables) = &graph.compact {
            return self.erase_compact(tables, cell, removed) | left.is_empty();
        }
        let mut lost = false;
        for value in removed.iter() {
            self.places[value.index() * graph.words + word] &= !bit;
            for m in graph.memberships(cell) {
                let spots = &mut self.unit_words[m.row as usize + value.index()];
                *spots &= !m.bit;
                let needed = self.needs[m.unit.index()].contains(value);
                lost |= needed & (*spots == 0);
                let marks = &mut unit_marks[m.unit.index() / 64];
                marks[CHANGED] |= m.unit_bit;
                marks[SINGLE] |= u64::from(needed & at_most_one(*spots)) << (m.unit.index() % 64);
            }
        }
        lost | left.is_empty()
    }

    /// Places a value. If the cell cannot take it, the cell is left with no candidate.
    #[inline(always)]
    pub fn place(&mut self, graph: &Graph, candidate: Candidate) {
        let (cell, kept, len) =
            (candidate.cell(), Values::only(candidate.value()), self.trail.len());
        let (domain, (word, bit)) = (self.domains[cell.index()], word_and_bit(cell));
        let suspect = if kept.within(domain) && self.open[word] & bit != 0 {
            self.open_count -= 1;
            match &graph.compact {
                Some(tables) => self.place_compact(tables, candidate),
                None => self.place_by_peers(graph, candidate),
            }
        } else {
            self.exclude(graph, cell, domain - kept)
        };
        self.follow_up(graph, len, suspect);
    }

    #[inline(never)]
    fn exclude(&mut self, graph: &Graph, cell: CellId, removed: Values) -> bool {
        !removed.is_empty() && self.narrow(graph, cell, removed)
    }

    /// Places a candidate of an open cell, and says whether something has run out.
    #[inline(never)]
    fn place_by_peers(&mut self, graph: &Graph, candidate: Candidate) -> bool {
        let (cell, value, kept) =
            (candidate.cell(), candidate.value(), Values::only(candidate.value()));
        let (word, bit) = word_and_bit(cell);
        self.open[word] &= !bit;
        self.changes.pairs[0] = [self.changes.pairs[0][0] | u64::from(kept.0), 1];
        self.changes.pairs[CELLS + word][CHANGED] |= bit;
        for m in graph.memberships(cell) {
            self.unit_open[m.stretch as usize] &= !m.bit;
            self.needs[m.unit.index()].0 &= !kept.0;
            self.changes.pairs[self.changes.units + m.unit.index() / 64][CHANGED] |= m.unit_bit;
        }
        let others = self.domains[cell.index()] - kept;
        let mut suspect = !others.is_empty() && self.narrow(graph, cell, others);
        self.trail.push(Change { cell, removed: Values::NONE });
        for &(first, peers) in graph.peer_runs(cell) {
            let places = &self.places[value.index() * graph.words + first..][..2];
            let mut seen = (u128::from(places[1]) << 64 | u128::from(places[0])) & peers;
            while seen != 0 {
                suspect |= self.narrow(
                    graph,
                    CellId::new(first * 64 + seen.trailing_zeros() as usize),
                    kept,
                );
                seen &= seen - 1;
            }
        }
        suspect
    }

    /// Puts candidates of a cell into the bitboards.
    #[inline]
    fn restore(&mut self, graph: &Graph, cell: CellId, values: Values) {
        let (word, bit) = word_and_bit(cell);
        values.iter().for_each(|value| self.places[value.index() * graph.words + word] |= bit);
        if let Some(tables) = &graph.compact {
            return self.lanes.restore(tables, cell, values);
        }
        for value in values.iter().map(Value::index) {
            graph
                .memberships(cell)
                .iter()
                .for_each(|m| self.unit_words[m.row as usize + value] |= m.bit);
        }
    }

    pub fn undo(&mut self, graph: &Graph, len: usize) {
        self.emptied = self.emptied.filter(|&(_, when)| when <= len);
        // Backwards, so that a placed cell is down to its one value when its turn comes.
        for index in (len..self.trail.len()).rev() {
            let Change { cell, removed } = self.trail[index];
            if !removed.is_empty() {
                self.domains[cell.index()] |= removed;
                self.restore(graph, cell, removed);
            } else if let Some(value) = self.domains[cell.index()].first() {
                let (word, bit) = word_and_bit(cell);
                self.open[word] |= bit;
                self.open_count += 1;
                graph.compact.iter().for_each(|tables| self.reopen_compact(tables, cell, value));
                for m in graph.memberships(cell) {
                    self.unit_open[m.stretch as usize] |= m.bit;
                    self.needs[m.unit.index()] |=
                        graph.unit(m.unit).must_hold & Values::only(value);
                }
            }
        }
        if graph.has(UnitKind::Sum) {
            self.renew_sums(graph, len);
        }
        self.trail.truncate(len);
    }
}
