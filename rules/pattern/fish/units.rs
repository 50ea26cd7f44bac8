//! A set of units, as one integer.

use std::ops::{BitAnd, BitOr, Sub};

use hence::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Units(u128);

impl Units {
    /// The most units that a graph may have. A 25×25 with diagonals and windows has 93.
    pub const LIMIT: usize = 128;
    pub const NONE: Units = Units(0);

    pub fn only(unit: UnitId) -> Units {
        Units(1 << unit.index())
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn iter(self) -> impl Iterator<Item = UnitId> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let first = (rest != 0).then(|| UnitId::new(rest.trailing_zeros() as usize))?;
            rest &= rest - 1;
            Some(first)
        })
    }

    /// Every subset, from the whole set down to the empty one.
    pub fn subsets(self) -> impl Iterator<Item = Units> {
        std::iter::successors(Some(self), move |last| Some(Units(last.0.checked_sub(1)? & self.0)))
    }
}

impl FromIterator<UnitId> for Units {
    fn from_iter<I: IntoIterator<Item = UnitId>>(units: I) -> Units {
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
