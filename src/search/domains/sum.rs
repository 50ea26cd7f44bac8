//! Narrows a linear sum. Its cells are taken in groups that have one weight and see each other, since
//! such a group makes far fewer totals than its cells would alone.

use std::sync::LazyLock;

use smallvec::SmallVec;

use super::lower::Model;
use super::narrow::point;
use super::store::{Store, is_single};
use crate::graph::{CellId, Graph, ones};

/// The most values for which totals are looked up.
const DIGITS: usize = 9;

/// For each set of digits and each count: the totals that so many of them make, as bits.
static TOTALS: LazyLock<Vec<[u64; DIGITS + 1]>> = LazyLock::new(|| {
    let mut totals = vec![[0; DIGITS + 1]; 1 << DIGITS];
    totals[0][0] = 1;
    for set in 1..totals.len() {
        let (rest, digit) = (totals[set & (set - 1)], set.trailing_zeros() + 1);
        totals[set] =
            std::array::from_fn(|n| rest[n] | n.checked_sub(1).map_or(0, |n| rest[n] << digit));
    }
    totals
});

#[derive(Debug)]
pub(super) struct Sum {
    /// The weight of each group, and how many cells it has.
    groups: Vec<(i64, usize)>,
    least: i64,
    most: i64,
}

/// The open cells of a group.
#[derive(Clone, Copy)]
struct Open {
    weight: i64,
    /// Where they lie among the open cells.
    start: usize,
    len: usize,
    any: u32,
    /// The least and the most that they make, before their weight.
    low: i64,
    high: i64,
}

/// The values whose numbers lie in a range.
#[inline]
fn between(low: i64, high: i64) -> u32 {
    let below = |number: i64| ((1u64 << number.clamp(0, 32)) - 1) as u32;
    below(high) & !below(low - 1)
}

/// The totals from one to another, as bits.
#[inline]
fn totals_from(low: i64, high: i64) -> u64 {
    ((2 << high) - 1) & (u64::MAX << low)
}

impl Sum {
    /// The sum, with its cells in the order of its groups.
    pub fn new(
        graph: &Graph,
        terms: &[(CellId, i32)],
        least: i32,
        most: i32,
    ) -> (Vec<CellId>, Sum) {
        let (mut rest, mut cells, mut groups) = (terms.to_vec(), Vec::new(), Vec::new());
        rest.retain(|term| term.1 != 0);
        while !rest.is_empty() {
            let grow = |&(first, weight): &(CellId, i32)| {
                let in_unit = |unit| {
                    let inside = rest.iter().filter(|term| term.1 == weight).map(|term| term.0);
                    inside.filter(|&cell| graph.units_of(cell).any(|of| of == unit)).collect()
                };
                let largest = graph.all_different_units(first).map(in_unit).max_by_key(Vec::len);
                let mut group: Vec<CellId> = largest.unwrap_or_else(|| vec![first]);
                for &(cell, _) in rest.iter().filter(|term| term.1 == weight) {
                    if group.iter().all(|&member| graph.sees(member, cell)) {
                        group.push(cell);
                    }
                }
                (weight, group)
            };
            let best = rest.iter().take(16).map(grow).max_by_key(|group| group.1.len());
            let (weight, group) = best.expect("some term is left");
            rest.retain(|term| !group.contains(&term.0));
            groups.push((weight.into(), group.len()));
            cells.extend(group);
        }
        // A sum of nothing must still be judged, so it watches one cell.
        cells.extend(terms.first().map(|term| term.0).filter(|_| groups.is_empty()));
        (cells, Sum { groups, least: least.into(), most: most.into() })
    }

    /// The total of its cells, if they all differ and count once.
    pub fn as_cage(&self) -> Option<u32> {
        match self.groups[..] {
            [(weight @ (1 | -1), _)] if self.least == self.most => {
                (self.least * weight).try_into().ok()
            }
            _ => None,
        }
    }

    pub fn narrow(&self, cells: &[CellId], model: &Model, store: &mut Store) -> Option<()> {
        let (mut open, mut groups) =
            (SmallVec::<[CellId; 16]>::new(), SmallVec::<[Open; 8]>::new());
        let (mut rest, mut low, mut high) = (cells, 0, 0);
        for &(weight, len) in &self.groups {
            let mut group = Open { weight, start: open.len(), len: 0, any: 0, low: 0, high: 0 };
            // Each cell takes the lowest value from its own lowest on that no other has taken.
            let (mut lows, mut highs) = (0u64, 0u64);
            for &cell in rest.split_off(..len)? {
                let left = store.get(cell);
                if is_single(left) {
                    let term = weight * i64::from(left.trailing_zeros() + 1);
                    (low, high) = (low + term, high + term);
                    continue;
                }
                let up = (!lows & u64::MAX << left.trailing_zeros()).trailing_zeros();
                let down = (!highs & u64::MAX << left.leading_zeros()).trailing_zeros();
                (lows, highs, group.any) = (lows | 1 << up, highs | 1 << down, group.any | left);
                group.low += i64::from(up) + 1;
                group.high += 32 - i64::from(down);
                open.push(cell);
            }
            group.len = open.len() - group.start;
            if group.len > 0 {
                (group.low <= group.high).then_some(())?;
                let ends = [group.low * weight, group.high * weight];
                (low, high) = (low + ends[0].min(ends[1]), high + ends[0].max(ends[1]));
                groups.push(group);
            }
        }
        // How far the sum can rise above its lowest, and fall below its highest.
        let (rise, fall) = (self.most - low, high - self.least);
        (rise >= 0 && fall >= 0).then_some(())?;
        let has_tables = model.graph.value_count() <= DIGITS;
        let is_exact =
            has_tables && groups.len() <= 3 && self.least == self.most && high - low < 64;
        for (rank, group) in groups.iter().enumerate() {
            let (up, down) = if group.weight > 0 { (rise, fall) } else { (fall, rise) };
            let (up, down) = match group.weight.abs() {
                1 => (up, down),
                weight => (up / weight, down / weight),
            };
            let cells = &open[group.start..][..group.len];
            if !is_exact && up.min(down) >= group.high - group.low {
                continue;
            }
            let (least, most) = (group.low.max(group.high - down), group.high.min(group.low + up));
            if !has_tables {
                bound(cells, least, most, store)?;
                continue;
            }
            let mut allowed = totals_from(least, most);
            if is_exact {
                // What the other groups can add to their lowest.
                let others = groups.iter().enumerate().filter(|other| other.0 != rank);
                let rises = others.fold(1, |rises, (_, other)| {
                    ones(other.totals()).fold(0, |next, total| next | rises << other.rise(total))
                });
                let completes = |&total: &usize| {
                    u32::try_from(rise - group.rise(total))
                        .is_ok_and(|rest| u64::unbounded_shr(rises, rest) & 1 == 1)
                };
                allowed = ones(allowed).filter(completes).fold(0, |all, total| all | 1 << total);
            }
            group.keep_to(cells, allowed, model, store)?;
        }
        Some(())
    }
}

impl Open {
    /// The totals that it seems able to make.
    #[inline]
    fn totals(&self) -> u64 {
        TOTALS[self.any as usize][self.len] & totals_from(self.low, self.high)
    }

    /// How far a total puts the whole sum above its lowest.
    #[inline]
    fn rise(&self, total: usize) -> i64 {
        self.weight * (total as i64 - if self.weight > 0 { self.low } else { self.high })
    }

    /// Keeps its cells to the digits that can be part of these totals.
    fn keep_to(
        &self,
        cells: &[CellId],
        allowed: u64,
        model: &Model,
        store: &mut Store,
    ) -> Option<()> {
        match *cells {
            _ if allowed == 0 => return None,
            [only] => return store.keep(only, (allowed >> 1) as u32),
            [a, b] => {
                for (own, other) in [(a, b), (b, a)] {
                    let partners = u64::from(store.get(other));
                    let fits = |&bit: &usize| (partners & !(1 << bit)) << (bit + 2) & allowed != 0;
                    let kept = ones(store.get(own).into()).filter(fits);
                    store.keep(own, kept.fold(0, |kept, bit| kept | 1 << bit))?;
                }
                return Some(());
            }
            _ => {}
        }
        let (totals, mut usable, mut needed) = (&**TOTALS, 0, 0);
        for bit in ones(self.any.into()) {
            let without = &totals[self.any as usize & !(1 << bit)];
            usable |= u32::from(without[self.len - 1] << (bit + 1) & allowed != 0) << bit;
            needed |= u32::from(without[self.len] & allowed == 0) << bit;
        }
        cells.iter().try_for_each(|&cell| store.keep(cell, usable))?;
        bound(cells, allowed.trailing_zeros().into(), allowed.ilog2().into(), store)?;
        point(cells, needed, model, store)
    }
}

/// Keeps some cells to what the others' lowest and highest candidates leave of a range of totals.
fn bound(cells: &[CellId], least: i64, most: i64, store: &mut Store) -> Option<()> {
    let ends = |left: u32| (i64::from(left.trailing_zeros()) + 1, i64::from(left.ilog2()) + 1);
    let all = cells.iter().map(|&cell| ends(store.get(cell)));
    let (low, high) = all.fold((0, 0), |sum, ends| (sum.0 + ends.0, sum.1 + ends.1));
    cells.iter().try_for_each(|&cell| {
        let own = ends(store.get(cell));
        store.keep(cell, between(least - (high - own.1), most - (low - own.0)))
    })
}
