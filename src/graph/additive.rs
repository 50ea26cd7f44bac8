//! The primitives that add something up: a count of candidates, and a weighted sum.

use std::ops::RangeInclusive;

use super::{ByCell, Value, Values};
use crate::language::{Phrase, phrase};

/// The most that a unit's cells, times the totals that they can make, may come to.
const SIZE_LIMIT: i64 = 1 << 21;

/// Between `least` and `most` of some candidates are true.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The values that count, for each cell.
    pub values: Vec<Values>,
    /// The fewest cells that hold such a value.
    pub least: i32,
    /// The most.
    pub most: i32,
}

/// The [numbers](Value::number) of some cells, each times a weight, make `least` to `most`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Linear {
    /// The weight of each cell.
    pub weights: Vec<i32>,
    /// The lowest total.
    pub least: i32,
    /// The highest.
    pub most: i32,
}

impl Count {
    /// A count of these values, cell by cell.
    pub fn new(values: Vec<Values>, range: RangeInclusive<i32>) -> Count {
        Count { values, least: *range.start(), most: *range.end() }
    }

    /// What is left to each cell, if none sees another.
    pub(super) fn narrow(&self, left: &[Values]) -> Option<ByCell> {
        let cells = left.iter().copied().zip(self.values.iter().copied());
        let sure = cells.clone().filter(|&(left, own)| left.within(own)).count() as i32;
        let possible = cells.clone().filter(|&(left, own)| !(left & own).is_empty()).count() as i32;
        let kept = cells.map(|(left, own)| match [left & own, left - own] {
            [Values::NONE, _] | [_, Values::NONE] => left,
            [_, others] if sure == self.most => others,
            [counted, _] if possible == self.least => counted,
            _ => left,
        });
        let is_met = sure.max(self.least) <= possible.min(self.most);
        (is_met && !left.contains(&Values::NONE)).then(|| kept.collect())
    }
}

impl Linear {
    /// A sum with these weights, cell by cell.
    pub fn new(weights: Vec<i32>, range: RangeInclusive<i32>) -> Linear {
        Linear { weights, least: *range.start(), most: *range.end() }
    }
}

/// Either of them.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Additive<'a> {
    Count(&'a Count),
    Linear(&'a Linear),
}

impl Additive<'_> {
    /// What a value adds, in the cell of this rank.
    #[inline]
    pub fn term(self, rank: usize, value: Value) -> i64 {
        match self {
            Additive::Count(count) => count.values[rank].contains(value).into(),
            Additive::Linear(sum) => i64::from(sum.weights[rank]) * i64::from(value.number()),
        }
    }

    /// The lowest and the highest total.
    #[inline]
    pub fn range(self) -> (i64, i64) {
        match self {
            Additive::Count(count) => (count.least.into(), count.most.into()),
            Additive::Linear(sum) => (sum.least.into(), sum.most.into()),
        }
    }

    pub(super) fn accepts(self, values: &[Value]) -> bool {
        let total = values.iter().enumerate().map(|(rank, &value)| self.term(rank, value)).sum();
        (self.range().0..=self.range().1).contains(&total)
    }

    /// Why it does not suit a unit of `len` cells, in a graph of so many values.
    pub(super) fn check(self, len: usize, values: usize) -> Result<(), Phrase> {
        let (terms, totals) = match self {
            Additive::Count(count) => (count.values.len(), len as i64),
            Additive::Linear(sum) => {
                let weight: i64 = sum.weights.iter().map(|&weight| i64::from(weight).abs()).sum();
                (sum.weights.len(), weight.saturating_mul(values as i64))
            }
        };
        if terms != len {
            Err(phrase!("has {len} cells and {terms} terms", "a {len} cases et {terms} termes"))
        } else if totals.saturating_mul(len as i64) > SIZE_LIMIT {
            Err(phrase!(
                "has too many cells, or weights that are too large",
                "a trop de cases, ou des poids trop grands"
            ))
        } else {
            Ok(())
        }
    }
}
