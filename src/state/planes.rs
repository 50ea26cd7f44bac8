//! The bitboards behind a grid, and the only code that writes to them.

use super::{Changes, Start, Watch};
use crate::graph::{Candidate, Constraint, Graph, UnitId, Value, Values, ones};
use crate::step::Set;

/// A change that can be taken back.
#[derive(Clone, Copy, Debug)]
pub(super) enum Change {
    Removed(Candidate),
    Placed(Candidate),
}

/// The candidates, held three ways. In all three a placed cell keeps its one value.
#[derive(Clone, Debug)]
pub(super) struct Planes {
    value_count: usize,
    /// By cell.
    pub domains: Vec<Values>,
    /// By value, over the whole grid: `Graph::words` words each.
    pub places: Vec<u64>,
    /// By stretch of a unit, then by value.
    unit_words: Vec<u64>,
    /// The open cells, over the whole grid.
    pub open: Vec<u64>,
    /// The open cells, by stretch of a unit.
    pub unit_open: Vec<u64>,
    pub open_count: usize,
    /// By unit: the values that it must hold and that are not placed yet.
    pub needs: Vec<Values>,
    /// The first base that ran out of candidates, and the trail's length at that moment.
    pub emptied: Option<(Set, usize)>,
    pub trail: Vec<Change>,
    pub changes: Changes,
}

fn must_hold(graph: &Graph, unit: UnitId) -> Values {
    match graph.unit(unit).constraint() {
        Constraint::ExactlyOnce => graph.values(),
        _ => Values::NONE,
    }
}

#[inline]
fn at_most_one(word: u64) -> bool {
    word & word.wrapping_sub(1) == 0
}

impl Planes {
    pub fn new(graph: &Graph) -> Planes {
        let value_count = graph.value_count();
        Planes {
            value_count,
            domains: vec![Values::NONE; graph.cells().len()],
            places: vec![0; value_count * graph.words],
            unit_words: vec![0; graph.stretches * value_count],
            open: vec![0; graph.words],
            unit_open: vec![0; graph.stretches],
            open_count: 0,
            needs: vec![Values::NONE; graph.units().len()],
            emptied: None,
            trail: Vec::new(),
            changes: Changes::new(graph),
        }
    }

    #[inline]
    pub fn unit_word(&self, stretch: usize, value: Value) -> u64 {
        self.unit_words[stretch * self.value_count + value.index()]
    }

    /// Sets up a position in bulk, which is several times faster than placing its values one by
    /// one. Every key counts as changed afterwards, but for the two that mark a single.
    pub fn load(&mut self, graph: &Graph, start: Start<'_>) {
        self.trail.clear();
        self.emptied = None;
        self.changes.words.fill(u64::MAX);
        for watch in [Watch::LastCandidate, Watch::LastPlace] {
            let range = self.changes.range(watch);
            self.changes.words[range].fill(0);
        }
        self.load_domains(graph, start);
        self.spread_domains(graph);
        for unit in graph.units() {
            let needs = must_hold(graph, unit) - self.needs[unit.index()];
            self.needs[unit.index()] = needs;
            let stretch = graph.unit(unit).stretch * self.value_count;
            let (mut lone, mut lost) = (0, 0);
            for (value, &word) in self.unit_words[stretch..][..self.value_count].iter().enumerate()
            {
                lone |= u32::from(at_most_one(word)) << value;
                lost |= u32::from(word == 0) << value;
            }
            self.changes.mark(Watch::LastPlace, unit.index(), lone & needs.0 != 0);
            if let Some(value) = (Values(lost) & needs).first() {
                self.empty(Set::Places(unit, value));
            }
        }
    }

    /// Works out each cell's candidates. It leaves in `needs` what each unit already holds.
    fn load_domains(&mut self, graph: &Graph, start: Start<'_>) {
        let held = &mut self.needs;
        held.fill(Values::NONE);
        for placed in start.placed {
            for unit in graph.all_different_units(placed.cell()) {
                held[unit.index()] |= Values::only(placed.value());
            }
        }
        for (cell, domain) in graph.cells().zip(&mut self.domains) {
            *domain = graph.units_of(cell).fold(graph.values(), |left, u| left - held[u.index()]);
        }
        self.open_count = self.domains.len() - start.placed.len();
        for (index, word) in self.open.iter_mut().enumerate() {
            let cells = self.domains.len().saturating_sub(index * 64).min(64);
            *word = ((1u128 << cells) - 1) as u64;
        }
        for placed in start.placed {
            let cell = placed.cell().index();
            self.domains[cell] = Values::only(placed.value());
            self.open[cell / 64] &= !(1 << (cell % 64));
        }
        for removed in start.removed {
            let domain = &mut self.domains[removed.cell().index()];
            *domain = *domain - Values::only(removed.value());
        }
    }

    /// Copies the cells' candidates into the bitboards.
    fn spread_domains(&mut self, graph: &Graph) {
        self.places.fill(0);
        self.unit_words.fill(0);
        self.unit_open.fill(0);
        for cell in graph.cells() {
            let (domain, word, bit) =
                (self.domains[cell.index()], cell.index() / 64, cell.index() % 64);
            let open = self.open[word] >> bit & 1 == 1;
            let memberships = graph.memberships(cell);
            for value in domain.iter().map(Value::index) {
                self.places[value * graph.words + word] |= 1 << bit;
                for m in memberships {
                    self.unit_words[m.stretch as usize * self.value_count + value] |= m.bit;
                }
            }
            for m in memberships {
                self.unit_open[m.stretch as usize] |= m.bit * u64::from(open);
            }
            let single = open & at_most_one(domain.0.into());
            self.changes.mark(Watch::LastCandidate, cell.index(), single);
            if domain.is_empty() {
                self.empty(Set::Cell(cell));
            }
        }
    }

    #[cold]
    fn empty(&mut self, set: Set) {
        self.emptied.get_or_insert((set, self.trail.len()));
    }

    /// Removes a candidate that is there.
    #[inline]
    pub fn remove(&mut self, graph: &Graph, candidate: Candidate) {
        let (cell, value) = (candidate.cell(), candidate.value());
        let left = self.domains[cell.index()] - Values::only(value);
        self.domains[cell.index()] = left;
        self.places[value.index() * graph.words + cell.index() / 64] &= !(1 << (cell.index() % 64));
        self.trail.push(Change::Removed(candidate));
        self.changes.mark(Watch::LastCandidate, cell.index(), at_most_one(left.0.into()));
        self.mark_changed(candidate);
        if left.is_empty() {
            self.empty(Set::Cell(cell));
        }
        for m in graph.memberships(cell) {
            let word = &mut self.unit_words[m.stretch as usize * self.value_count + value.index()];
            *word &= !m.bit;
            let (word, needed) = (*word, self.needs[m.unit.index()].contains(value));
            self.changes.mark(Watch::Unit, m.unit.index(), true);
            self.changes.mark(Watch::LastPlace, m.unit.index(), needed & at_most_one(word));
            if word == 0 && needed {
                self.empty(Set::Places(m.unit, value));
            }
        }
    }

    #[inline]
    fn mark_changed(&mut self, candidate: Candidate) {
        self.changes.mark(Watch::Cell, candidate.cell().index(), true);
        self.changes.mark(Watch::Value, candidate.value().index(), true);
        self.changes.mark(Watch::Grid, 0, true);
    }

    /// Places a value. If the cell cannot take it, the cell is left with no candidate.
    pub fn place(&mut self, graph: &Graph, candidate: Candidate) {
        let (cell, value) = (candidate.cell(), candidate.value());
        let domain = self.domains[cell.index()];
        for other in (domain - Values::only(value)).at(cell) {
            self.remove(graph, other);
        }
        let (word, bit) = (cell.index() / 64, 1 << (cell.index() % 64));
        if !domain.contains(value) || self.open[word] & bit == 0 {
            return;
        }
        self.open[word] &= !bit;
        self.open_count -= 1;
        self.trail.push(Change::Placed(candidate));
        self.mark_changed(candidate);
        for m in graph.memberships(cell) {
            self.unit_open[m.stretch as usize] &= !m.bit;
            self.needs[m.unit.index()] = self.needs[m.unit.index()] - Values::only(value);
            self.changes.mark(Watch::Unit, m.unit.index(), true);
        }
        for m in graph.memberships(cell).iter().filter(|m| m.all_different) {
            let cells = graph.unit(m.unit).cells();
            for spot in ones(self.unit_word(m.stretch as usize, value) & !m.bit) {
                self.remove(graph, Candidate::new(cells[spot], value));
            }
        }
    }

    pub fn undo(&mut self, graph: &Graph, len: usize) {
        self.emptied = self.emptied.filter(|&(_, when)| when <= len);
        for change in self.trail.drain(len.min(self.trail.len())..) {
            let (Change::Removed(candidate) | Change::Placed(candidate)) = change;
            let (cell, value) = (candidate.cell(), candidate.value());
            let (word, bit) = (cell.index() / 64, 1 << (cell.index() % 64));
            if let Change::Placed(_) = change {
                self.open[word] |= bit;
                self.open_count += 1;
                for m in graph.memberships(cell) {
                    self.unit_open[m.stretch as usize] |= m.bit;
                    self.needs[m.unit.index()] |= must_hold(graph, m.unit) & Values::only(value);
                }
            } else {
                self.domains[cell.index()] |= Values::only(value);
                self.places[value.index() * graph.words + word] |= bit;
                for m in graph.memberships(cell) {
                    self.unit_words[m.stretch as usize * self.value_count + value.index()] |= m.bit;
                }
            }
        }
    }
}
