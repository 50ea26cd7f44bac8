//! Measures a step, by each of the quantities that a shape can limit.

use smallvec::SmallVec;

use super::Replay;
use crate::graph::{CellId, Constraint, Course, Unit, UnitId, UnitKind, Value, Values};
use crate::step::{Case, Quantity, Reason, Set, Step};

pub(super) type Few<T> = SmallVec<[T; 8]>;

/// The different items, in order.
pub(super) fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> Few<T> {
    let mut items: Few<T> = items.into_iter().collect();
    items.sort_unstable();
    items.dedup();
    items
}

/// A reason, then all those within its cases or its filling.
pub(super) fn nested(reason: &Reason) -> Few<&Reason> {
    let (mut reasons, mut next) = (Few::from_slice(&[reason]), 0);
    while let Some(&reason) = reasons.get(next) {
        reasons.extend(reason.cases().iter().flat_map(Case::reasons).chain(reason.counts()));
        next += 1;
    }
    reasons
}

/// The set whose candidates a reason's cases go through.
pub(super) fn over(reason: &Reason) -> Option<Set> {
    if let Reason::Suppose(suppose) = reason { suppose.over } else { None }
}

pub(super) fn cell_of(set: &Set) -> Option<CellId> {
    if let Set::Cell(cell) = *set { Some(cell) } else { None }
}

fn units(reason: &Reason) -> Few<UnitId> {
    // Most steps are singles.
    if let (Reason::Count(_), [only], []) = (reason, reason.bases(), reason.covers()) {
        return only.unit().into_iter().collect();
    }
    distinct(nested(reason).into_iter().flat_map(|reason| {
        let sets = reason.bases().iter().chain(reason.covers()).copied().chain(over(reason));
        let units = reason.units().chain(reason.parts().iter().copied());
        sets.filter_map(Set::unit).chain(units)
    }))
}

fn depth(reason: &Reason) -> usize {
    let inner = reason.cases().iter().flat_map(Case::reasons).map(depth).max();
    inner.unwrap_or(0) + usize::from(matches!(reason, Reason::Suppose(_)))
}

impl Replay<'_> {
    /// `None` if the reason has no such quantity, as a count that is no chain has no links.
    #[inline]
    pub(super) fn quantity(
        &self,
        quantity: Quantity,
        step: &Step,
        reason: &Reason,
    ) -> Option<usize> {
        let (graph, bases, covers) = (self.graph, reason.bases(), reason.covers());
        let units_that = |test: fn(&Unit) -> bool| {
            units(reason).iter().filter(|&&unit| test(graph.unit(unit))).count()
        };
        let courses =
            |sets| <[Set]>::iter(sets).filter_map(|set| set.unit()).map(|u| graph.unit(u).course());
        let cases = || nested(reason).into_iter().flat_map(Reason::cases);
        let splits = || nested(reason).into_iter().filter_map(over);
        let extras =
            reason.pairs().iter().map(|&(cell, pair)| (cell, self.candidates(cell) - pair));
        let escaping =
            extras.clone().filter(|(_, extras)| !extras.is_empty()).map(|(cell, _)| cell);
        Some(match quantity {
            Quantity::Bases => bases.len(),
            Quantity::Covers => covers.len(),
            Quantity::Cells => match reason {
                Reason::Filling(filling) => filling.cells.len(),
                _ => bases.iter().filter_map(cell_of).count() + reason.pairs().len(),
            },
            Quantity::Values => {
                let value = |set: &Set| if let Set::Places(_, v) = *set { Some(v) } else { None };
                bases.iter().chain(covers).filter_map(value).collect::<Values>().len()
            }
            Quantity::Blocks => reason.blocks().len(),
            Quantity::Cases => reason.cases().len(),
            Quantity::Placements => step.placements().len(),
            Quantity::Eliminations => step.eliminations().len(),
            Quantity::Places => bases.iter().copied().chain(splits()).filter_map(Set::unit).count(),
            Quantity::Repeats => bases.len() - distinct(bases).len(),
            Quantity::Surplus => bases.len().checked_sub(covers.len())?,
            Quantity::Units => units(reason).len(),
            Quantity::Marks => {
                step.placements().iter().filter(|c| c.value() == Value::MARK).count()
            }
            Quantity::Tables => units_that(|unit| unit.is(UnitKind::Table)),
            Quantity::Clues => units_that(|unit| match unit.constraint() {
                Constraint::Count(count) => count.least == count.most,
                Constraint::Table(rows) => rows.iter().all(|row| row.contains(&Value::MARK)),
                _ => false,
            }),
            Quantity::Connected => units_that(|unit| unit.is(UnitKind::Connected)),
            Quantity::Houses => units_that(Unit::only_differs),
            Quantity::Sums => units_that(|unit| unit.is(UnitKind::Sum)),
            Quantity::Lines => units_that(|unit| unit.is(UnitKind::Line)),
            Quantity::Areas => units_that(|unit| unit.course() == Course::Area),
            Quantity::BaseAreas => courses(bases).filter(|&course| course == Course::Area).count(),
            Quantity::Askew => {
                let off =
                    |sets, way| courses(sets).filter(|&c| c != way && c != Course::Area).count();
                let askew = |along, across| off(bases, along) + off(covers, across);
                askew(Course::Across, Course::Down).min(askew(Course::Down, Course::Across))
            }
            Quantity::Fins => self.weigh(reason.counted()?, None).ok()?.fins(),
            Quantity::Width => {
                let bases = nested(reason).into_iter().flat_map(Reason::bases);
                bases.map(|&base| self.members(base).len()).max().unwrap_or(0)
            }
            Quantity::Symbols if !reason.pairs().is_empty() => {
                reason.pairs().iter().fold(Values::NONE, |all, (_, pair)| all | *pair).len()
            }
            Quantity::Symbols => {
                let placed = cases().flat_map(|case| &case.steps).flat_map(Step::placements);
                let named = cases().map(|case| case.candidate).chain(placed.copied());
                let held = bases.iter().flat_map(|&base| self.members(base));
                named.chain(held).map(|c| c.value()).collect::<Values>().len()
            }
            Quantity::Unseen => {
                let cells = bases.iter().filter_map(cell_of).filter(|_| reason.pairs().is_empty());
                let mut cells = cells.chain(escaping);
                let sees = |first, cell| graph.unit_joining(first, cell).is_some();
                cells.next().map_or(0, |first| cells.filter(|&cell| !sees(first, cell)).count())
            }
            Quantity::Open => {
                let open = |cell: &CellId| self.value(*cell).is_none();
                match reason {
                    Reason::Sum(sum) => self.terms(sum).ok()?.0.into_keys().filter(open).count(),
                    Reason::Suppose(_) => distinct(cases().map(|case| case.candidate.cell())).len(),
                    Reason::Swap(swap) => {
                        let inside = swap.pairs.iter().map(|pair| pair.0).filter(open).count();
                        graph.cells().filter(open).count().saturating_sub(inside)
                    }
                    _ => {
                        let cells = units(reason).into_iter().flat_map(|u| graph.unit(u).cells());
                        cells.copied().filter(open).count()
                    }
                }
            }
            Quantity::Links => self.fewest_links(bases, covers, true)?,
            Quantity::Sets => self.fewest_links(bases, covers, false)?,
            Quantity::Escapes => escaping.count(),
            Quantity::Extras => extras.fold(Values::NONE, |all, (_, extras)| all | extras).len(),
            Quantity::Solved => reason.pairs().iter().filter_map(|pair| self.value(pair.0)).count(),
            Quantity::Depth => depth(reason),
            Quantity::Splits => splits().count(),
            Quantity::Counts => reason.counts().len(),
            Quantity::Inferences => cases().map(|case| case.steps.len()).sum(),
            Quantity::InnerBases => {
                let named = |inner: &&Reason| inner.bases().len() + inner.units().count();
                nested(reason)[1..].iter().map(named).max().unwrap_or(0)
            }
            Quantity::Conflicts => reason.cases().iter().flat_map(|case| &case.conflict).count(),
            Quantity::Jumps => {
                reason.cases().iter().map(|case| self.jumps(case)).max().unwrap_or(0)
            }
        })
    }
}
