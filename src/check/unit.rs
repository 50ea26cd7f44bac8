//! Whether one unit can be filled. The Unit form on a sum or a relation asks no more: a claim holds if
//! the unit cannot be filled against it.
//!
//! A table is read row by row. A sum is read one combination at a time, and a combination fits if
//! its values can be matched one to a cell. In a relation, cells that see each other differ.

use smallvec::SmallVec;

use super::word::Word;
use super::{Claim, Replay, connected, line};
use crate::graph::{Candidate, CellId, Constraint, Unit, UnitKind, Value, Values};

impl Replay<'_> {
    /// Whether the unit can be filled if each cell keeps to the candidates that `keep` gives it.
    pub(super) fn fills(&self, unit: &Unit, keep: impl Fn(CellId) -> Values) -> bool {
        let left = unit.cells().iter().map(|&cell| self.candidates(cell) & keep(cell));
        self.fills_from(unit, &left.collect::<SmallVec<[Values; 16]>>())
    }

    /// Whether it can be filled if these candidates are true.
    pub(super) fn fills_with(&self, unit: &Unit, chosen: &[Candidate]) -> bool {
        self.fills(unit, |cell| self.left_by(chosen, cell))
    }

    /// The value that is chosen for a cell, or else its candidates.
    pub(super) fn left_by(&self, chosen: &[Candidate], cell: CellId) -> Values {
        let own = chosen.iter().find(|own| own.cell() == cell);
        own.map_or(self.candidates(cell), |own| Values::only(own.value()))
    }

    /// Whether it can be filled from these values, cell by cell.
    pub(super) fn fills_from(&self, unit: &Unit, left: &[Values]) -> bool {
        let pool = left.iter().fold(Values::NONE, |pool, &left| pool | left);
        match unit.constraint() {
            Constraint::ExactlyOnce | Constraint::AtMostOnce => matches(left, pool),
            Constraint::Sum(total) => {
                any_combination(pool, left.len(), *total, &mut |set| matches(left, set))
            }
            Constraint::Table(rows) => {
                let cells = unit.cells();
                let repeats = |row: &[Value], at: usize| {
                    (0..at).any(|other| {
                        row[other] == row[at] && self.graph.sees(cells[other], cells[at])
                    })
                };
                rows.iter().any(|row| {
                    left.iter().zip(row).all(|(left, &v)| left.contains(v))
                        && !(0..row.len()).any(|at| repeats(row, at))
                })
            }
            Constraint::Count(count) if !self.graph.has(UnitKind::AllDifferent) => {
                let cells = || left.iter().zip(&count.values);
                let least = cells().filter(|(left, own)| left.within(**own)).count() as i32;
                let most =
                    cells().filter(|(left, own)| !(**left & **own).is_empty()).count() as i32;
                least.max(count.least) <= most.min(count.most) && !left.contains(&Values::NONE)
            }
            Constraint::Connected(piece) => connected::seems_met(piece, left),
            read @ (Constraint::Count(_) | Constraint::Linear(_) | Constraint::Automaton(_)) => {
                let word = Word { graph: self.graph, cells: unit.cells(), left };
                read.machine().is_none_or(|machine| word.exists(machine))
            }
            Constraint::Blocks(blocks) => line::patterns(blocks, left).is_some(),
        }
    }

    /// Whether the unit can be filled if the claim is wrong. A candidate outside it then leaves the
    /// cells that see it.
    pub(super) fn fills_against(&self, unit: &Unit, claim: Claim) -> bool {
        let all = self.graph.values();
        // Bounds can refute each other value alone, and not all of them together.
        if let (Claim::True(c), Some(_)) = (claim, unit.constraint().machine())
            && unit.cells().contains(&c.cell())
        {
            let mut others = self.candidates(c.cell()).at(c.cell()).filter(|&other| other != c);
            return others.any(|other| self.fills_against(unit, Claim::False(other)));
        }
        self.fills(unit, |cell| match claim {
            Claim::True(c) if c.cell() == cell => all - Values::only(c.value()),
            Claim::False(c) if c.cell() == cell => Values::only(c.value()),
            Claim::False(c) if self.graph.sees(c.cell(), cell) => all - Values::only(c.value()),
            _ => all,
        })
    }

    /// Whether every way to fill the unit has this value.
    pub(super) fn needs(&self, unit: &Unit, value: Value) -> bool {
        match unit.constraint() {
            Constraint::ExactlyOnce => true,
            Constraint::AtMostOnce => false,
            _ => !self.fills(unit, |_| self.graph.values() - Values::only(value)),
        }
    }

    /// Whether the unit is a sum, a table or a line through the two cells, and cannot hold both.
    pub(super) fn forbids(&self, unit: &Unit, a: Candidate, b: Candidate) -> bool {
        !unit.only_differs()
            && a.cell() != b.cell()
            && [a, b].iter().all(|c| unit.cells().contains(&c.cell()))
            && !self.fills_with(unit, &[a, b])
    }

    /// Whether some sum, table or line cannot hold both.
    pub(super) fn unit_forbids(&self, a: Candidate, b: Candidate) -> bool {
        let mut shared =
            self.graph.units_of(a.cell()).filter(|&u| self.graph.rank_in(u, b.cell()).is_some());
        shared.any(|unit| self.forbids(self.graph.unit(unit), a, b))
    }

    /// Whether there is a weak link between two candidates.
    pub(super) fn conflict(&self, a: Candidate, b: Candidate) -> bool {
        self.exclude_each_other(a, b) || self.unit_forbids(a, b)
    }
}

/// Whether some `len` values of the pool make the total and pass the test.
///
/// A branch is cut unless some values from its lowest to its highest would do, so the work is
/// bounded by the number of combinations that a graph allows a sum.
pub(super) fn any_combination(
    pool: Values,
    len: usize,
    total: u32,
    test: &mut dyn FnMut(Values) -> bool,
) -> bool {
    let mut branches: SmallVec<[_; 32]> = SmallVec::from_slice(&[(Values::NONE, pool, total)]);
    let highest = pool.iter().last().map_or(0, Value::number);
    while let Some((taken, pool, total)) = branches.pop() {
        let more = (len - taken.len()) as u32;
        if more == 0 {
            if total == 0 && test(taken) {
                return true;
            }
        } else if let Some(lowest) = pool.first().filter(|_| pool.len() >= more as usize) {
            let (stairs, rest) = (more * (more - 1) / 2, pool - Values::only(lowest));
            if (more * lowest.number() + stairs..=more * highest - stairs).contains(&total) {
                branches.push((taken, rest, total));
                branches.push((taken | Values::only(lowest), rest, total - lowest.number()));
            }
        }
    }
    false
}

/// Whether each cell can have a value of its own from the set.
fn matches(left: &[Values], set: Values) -> bool {
    let mut holders = [None; Value::LIMIT];
    (0..left.len()).all(|cell| seat(cell, left, &mut { set }, &mut holders))
}

/// Gives `cell` a value, and finds another for any cell that it displaces.
fn seat(cell: usize, left: &[Values], unasked: &mut Values, holders: &mut [Option<u8>]) -> bool {
    while let Some(value) = (left[cell] & *unasked).first() {
        *unasked = *unasked - Values::only(value);
        if holders[value.index()].is_none_or(|other| seat(other.into(), left, unasked, holders)) {
            holders[value.index()] = Some(cell as u8);
            return true;
        }
    }
    false
}
