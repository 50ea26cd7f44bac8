//! The ways to fill a sum or a relation.

use std::ops::RangeInclusive;

use smallvec::smallvec;

use super::Grid;
use crate::graph::{
    Additive, ByCell, Candidate, CellId, Linear, Machine, Unit, UnitId, UnitKind, Value, Values,
    visit_spread,
};

/// How light and how heavy a weighted sum can be. See [`Grid::extremes`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Extremes {
    /// Its lowest total.
    pub least: i64,
    /// Its highest.
    pub most: i64,
    /// The values of each cell with which it can be light enough, and can be heavy enough.
    pub kept: ByCell,
}

impl Grid {
    /// The combinations of a sum that its candidates seem to hold: each cell has a candidate in the
    /// combination, and each of its values has a place. They include the values that are placed.
    pub fn combinations(&self, unit: UnitId) -> impl Iterator<Item = Values> {
        let unit = self.unit(unit);
        unit.combinations().iter().copied().filter(holds(unit, &self.planes.domains))
    }

    /// The values that each cell of a sum or a relation takes in some way to fill the whole unit, or
    /// `None` if there is no way. With `supposed`, only the ways that have this candidate count.
    /// A connected unit gives what its bottlenecks leave, and others their candidates as they stand.
    ///
    /// Cells that see each other differ in each way, unless a relation is too large to heed that.
    pub fn fillings(&self, unit: UnitId, supposed: Option<Candidate>) -> Option<ByCell> {
        let left = self.unit(unit).cells().iter().map(|&cell| match supposed {
            Some(c) if c.cell() == cell => self.candidates(cell) & Values::only(c.value()),
            _ => self.candidates(cell),
        });
        self.fillings_from(unit, &left.collect::<ByCell>())
    }

    /// The same, if the cells had these values for their candidates.
    ///
    /// # Panics
    /// If there is not one set for each cell of the unit.
    pub fn fillings_from(&self, unit: UnitId, left: &[Values]) -> Option<ByCell> {
        let unit = self.unit(unit);
        assert_eq!(left.len(), unit.cells().len(), "each cell of {unit} needs its values");
        if unit.is(UnitKind::Relation) {
            return self.graph.relation_ways(unit, left);
        } else if let Some(piece) = unit.connected() {
            return piece.narrow(left);
        } else if !unit.is(UnitKind::Sum) {
            return Some(left.into());
        }
        let mut taken: ByCell = smallvec![Values::NONE; left.len()];
        let fits = fits(left.iter().copied());
        let singles: Values = left.iter().filter_map(|left| left.single()).collect();
        let most = |left: Values| if left.len() > 1 { left - singles } else { left };
        visit_spread(unit.combinations(), |set| {
            fits(&set) && {
                arrange(set, left, &mut taken);
                left.iter().zip(&taken).all(|(&left, &taken)| most(left) == taken)
            }
        });
        (!taken[0].is_empty()).then_some(taken)
    }

    /// The candidates of each cell of a unit.
    pub fn along(&self, unit: UnitId) -> ByCell {
        self.unit(unit).cells().iter().map(|&cell| self.candidates(cell)).collect()
    }

    /// The values that each cell takes in some way to make `total`, where each counts for its weight
    /// and cells that see each other differ. With `beside`, the cells that see this candidate lack
    /// its value. The cells must be in reading order, for the checker to follow.
    pub fn ways_to_make(
        &self,
        terms: &[(CellId, i32)],
        total: i32,
        beside: Option<Candidate>,
    ) -> Option<ByCell> {
        let (sum, mut left, sight) = self.weighed(terms, total..=total);
        for (term, left) in terms.iter().zip(&mut left) {
            let seen = beside.filter(|c| self.graph.sees(c.cell(), term.0));
            *left = *left - seen.iter().map(|c| c.value()).collect();
        }
        self.graph.ways(Machine::Additive(Additive::Linear(&sum)), &left, &sight)
    }

    /// The bounds of such a sum, and what they leave to its cells if it must lie in `range`.
    pub fn extremes(&self, terms: &[(CellId, i32)], range: RangeInclusive<i32>) -> Extremes {
        let (sum, left, sight) = self.weighed(terms, range);
        let ways = self.graph.diagram(Machine::Free, &left, &sight);
        let ((least, most), kept) = ways.bounds(Additive::Linear(&sum));
        Extremes { least, most, kept }
    }

    fn weighed(
        &self,
        terms: &[(CellId, i32)],
        range: RangeInclusive<i32>,
    ) -> (Linear, ByCell, Vec<u16>) {
        let (cells, weights): (Vec<CellId>, Vec<i32>) = terms.iter().copied().unzip();
        let left = cells.iter().map(|&cell| self.candidates(cell)).collect();
        (Linear::new(weights, range), left, self.graph.sight(&cells))
    }
}

/// Whether a combination [`fits`] the candidates of its sum.
#[inline]
pub(super) fn holds(unit: &Unit, domains: &[Values]) -> impl Fn(&Values) -> bool {
    fits(unit.cells().iter().map(|cell| domains[cell.index()]))
}

/// Whether a combination meets what is left to each cell, and lies within it all.
#[inline]
fn fits(left: impl Iterator<Item = Values> + Clone) -> impl Fn(&Values) -> bool {
    let any = left.clone().fold(Values::NONE, |any, left| any | left);
    move |&set| set.within(any) && left.clone().all(|left| !(left & set).is_empty())
}

/// Adds to `taken` every way to deal the values of `set` to the cells.
///
/// From one deal, a cell can take another value just if the cell that has it can take a third, and
/// so on round to the value that the first gave up.
fn arrange(set: Values, left: &[Values], taken: &mut [Values]) {
    if left.iter().zip(&*taken).all(|(&left, &taken)| (left & set).within(taken)) {
        return;
    }
    let mut holder = [usize::MAX; Value::LIMIT];
    if !(0..left.len()).all(|cell| deal(cell, left, &mut set.clone(), &mut holder)) {
        return;
    }
    // For each value: those that its holder can move on to, then theirs, and so on.
    let mut onward = [Values::NONE; Value::LIMIT];
    set.iter().for_each(|value| onward[value.index()] = left[holder[value.index()]] & set);
    for via in set.iter() {
        for from in set.iter().map(Value::index) {
            if onward[from].contains(via) {
                onward[from] |= onward[via.index()];
            }
        }
    }
    for own in set.iter() {
        let cell = holder[own.index()];
        let others = (left[cell] & set).iter();
        taken[cell] |= others.filter(|other| onward[other.index()].contains(own)).collect();
    }
}

/// Finds `cell` one of the `untried` values, moving its holder on if need be.
fn deal(cell: usize, left: &[Values], untried: &mut Values, holder: &mut [usize]) -> bool {
    while let Some(value) = (left[cell] & *untried).first() {
        *untried = *untried - Values::only(value);
        let earlier = holder[value.index()];
        if earlier == usize::MAX || deal(earlier, left, untried, holder) {
            holder[value.index()] = cell;
            return true;
        }
    }
    false
}
