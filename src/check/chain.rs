//! Whether a count has the structure of a chain, a cycle, or a stem with petals.
//!
//! The bases are in order, so each link is a stretch of them. One pass finds the fewest stretches.

use std::collections::BTreeSet;
use std::ops::Range;

use super::Replay;
use super::quantity::{Few, cell_of};
use crate::graph::{CellId, Value, Values};
use crate::step::{Reason, Set};

/// The covers within a link, and those of the weak links on each side of it.
type Joints<'c> = (&'c [Set], [Option<&'c Set>; 2]);

impl Replay<'_> {
    /// A `mixed` chain also has places for links, and sets with one cell outside their unit.
    pub(super) fn fewest_links(&self, bases: &[Set], covers: &[Set], mixed: bool) -> Option<usize> {
        let surplus = bases.len().checked_sub(covers.len()).filter(|&surplus| surplus <= 1)?;
        self.split(bases, mixed, |Range { start, end }| {
            let before = covers[..start].last().or(covers.last().filter(|_| surplus == 0));
            (&covers[start..end - 1], [before, covers.get(end - 1)])
        })
    }

    pub(super) fn has_petals(&self, reason: &Reason) -> bool {
        let ([stem @ Set::Cell(_), petals @ ..], covers) = (reason.bases(), reason.covers()) else {
            return false;
        };
        let joints = |Range { start, end }| (&covers[start + 1..end], [covers.get(start), None]);
        petals.len() == covers.len()
            && self.members(*stem).iter().all(|&c| covers.iter().any(|&set| self.holds(set, c)))
            && self.split(petals, false, joints).is_some()
    }

    pub(super) fn is_cycle(&self, reason: &Reason) -> bool {
        let (bases, covers) = (reason.bases(), reason.covers());
        let is_loop = |len: usize| self.fewest_links(&bases[..len], &covers[..len], true).is_some();
        match bases.len().checked_sub(covers.len()) {
            Some(0) => is_loop(bases.len()),
            // The loop ends with the last new base, or just after if it passes a base twice.
            Some(1) => {
                let mut seen = BTreeSet::new();
                let last = (0..bases.len()).filter(|&rank| seen.insert(bases[rank])).max();
                last.is_some_and(|last| (last + 1..covers.len()).take(4).any(is_loop))
            }
            _ => false,
        }
    }

    /// Whether these cells, but for so many `strays`, lie in one all-different unit.
    pub(super) fn lie_in_a_unit(&self, cells: &[CellId], strays: usize) -> bool {
        let graph = self.graph;
        let outside =
            |unit| cells.iter().filter(|&&c| graph.units_of(c).all(|u| u != unit)).count();
        let mut units = cells.iter().take(1 + strays).flat_map(|&c| graph.all_different_units(c));
        cells.len() == 1 || units.any(|unit| outside(unit) <= strays)
    }

    /// Whether these cells have at most one more value than they are cells.
    pub(super) fn is_almost_locked(&self, cells: &[CellId]) -> bool {
        let values = cells.iter().fold(Values::NONE, |all, &cell| all | self.candidates(cell));
        values.len() <= cells.len() + 1
    }

    /// The fewest links that the bases split into.
    fn split<'c>(
        &self,
        bases: &[Set],
        mixed: bool,
        joints: impl Fn(Range<usize>) -> Joints<'c>,
    ) -> Option<usize> {
        let mut fewest = vec![None; bases.len() + 1];
        fewest[0] = Some(0);
        for start in 0..bases.len() {
            let Some(links) = fewest[start] else { continue };
            let cells: Few<_> =
                bases[start..].iter().map_while(cell_of).take(Value::LIMIT).collect();
            let sets = (1..=cells.len()).map(|len| &cells[..len]);
            let sets = sets.take_while(|cells| self.lie_in_a_unit(cells, usize::from(mixed)));
            let lens = sets.filter(|cells| self.is_almost_locked(cells)).map(<[_]>::len);
            for end in lens.chain((mixed && cells.is_empty()).then_some(1)).map(|len| start + len) {
                if self.is_link(&bases[start..end], joints(start..end)) {
                    fewest[end] = Some(fewest[end].unwrap_or(usize::MAX).min(links + 1));
                }
            }
        }
        fewest[bases.len()]
    }

    /// Whether the joints hold all of the bases, but for one value at each free end.
    fn is_link(&self, bases: &[Set], (inner, sides): Joints<'_>) -> bool {
        let covers = || inner.iter().chain(sides.into_iter().flatten());
        let members = bases.iter().flat_map(|&base| self.members(base));
        let loose = members.filter(|&c| !covers().any(|&cover| self.holds(cover, c)));
        loose.map(|c| c.value()).collect::<Values>().len() <= 2 - sides.iter().flatten().count()
    }
}
