//! The units among which fish are sought together, and sets of them.

use std::ops::{BitAnd, BitOr, Sub};

use hence::prelude::*;

/// The most units of a region. A 25×25 with diagonals and windows has 93.
const LIMIT: usize = 128;

/// Some all-different units, in order.
pub(super) struct Region {
    pub units: Vec<UnitId>,
    /// Whether the value's places join it to no other unit.
    pub is_whole: bool,
}

impl Region {
    /// Whether one region holds all of a graph's units.
    pub fn holds_all(graph: &Graph) -> bool {
        graph.units().len() <= LIMIT
    }

    pub fn all(graph: &Graph) -> Region {
        let units = graph.units().filter(|&unit| graph.unit(unit).is(UnitKind::AllDifferent));
        Region { units: units.collect(), is_whole: true }
    }

    /// Regions that between them have every unit that needs a value: each takes the units that the
    /// value's places join to its first, nearest first.
    pub fn around(grid: &Grid, value: Value) -> Vec<Region> {
        let (graph, mut regions) = (grid.graph(), Vec::new());
        let mut taken = vec![false; graph.units().len()];
        for first in graph.units().filter(|&unit| grid.needs(unit).contains(value)) {
            if taken[first.index()] {
                continue;
            }
            let (mut units, mut next) = (vec![first], 0);
            while let Some(&unit) = units.get(next).filter(|_| units.len() <= LIMIT) {
                next += 1;
                for cell in grid.unit(unit).cells_at(grid.spots(unit, value)) {
                    for other in graph.units_holding(std::iter::once(cell)) {
                        units.extend((!units.contains(&other)).then_some(other));
                    }
                }
            }
            let is_whole = units.len() <= LIMIT;
            units.truncate(LIMIT);
            units[..next].iter().for_each(|unit| taken[unit.index()] = true);
            units.sort_unstable();
            regions.push(Region { units, is_whole });
        }
        regions
    }

    /// Those of its units that pass a test.
    pub fn those(&self, test: impl Fn(UnitId) -> bool) -> Units {
        (0..self.units.len()).filter(|&rank| test(self.units[rank])).collect()
    }

    pub fn named(&self, units: Units) -> impl Iterator<Item = UnitId> {
        units.iter().map(|rank| self.units[rank])
    }
}

/// Some units of a [`Region`], each by its rank there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Units(u128);

impl Units {
    pub const NONE: Units = Units(0);

    pub fn only(unit: usize) -> Units {
        Units(1 << unit)
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let first = (rest != 0).then(|| rest.trailing_zeros() as usize)?;
            rest &= rest - 1;
            Some(first)
        })
    }

    /// Every subset, from the whole set down to the empty one.
    pub fn subsets(self) -> impl Iterator<Item = Units> {
        std::iter::successors(Some(self), move |last| Some(Units(last.0.checked_sub(1)? & self.0)))
    }
}

impl FromIterator<usize> for Units {
    fn from_iter<I: IntoIterator<Item = usize>>(units: I) -> Units {
        units.into_iter().fold(Units::NONE, |set, unit| set | Units::only(unit))
    }
}

impl BitOr for Units {
    type Output = Units;
    fn bitor(self, other: Units) -> Units {
        Units(self.0 | other.0)
    }
}

impl BitAnd for Units {
    type Output = Units;
    fn bitand(self, other: Units) -> Units {
        Units(self.0 & other.0)
    }
}

impl Sub for Units {
    type Output = Units;
    fn sub(self, other: Units) -> Units {
        Units(self.0 & !other.0)
    }
}
