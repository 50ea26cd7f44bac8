//! Reads a chain back from its count, whose bases and covers are in the order that `proof` gives.
//!
//! A run of cells can split into almost locked sets in several ways. Every split that is accepted
//! here is a true chain, so the choice is only one of style.

use std::ops::RangeInclusive;

use hence::prelude::*;
use smallvec::SmallVec;

/// One value, in one cell or several.
pub type Group = SmallVec<[Candidate; 4]>;

/// A strong link: if `entry` is false, `exit` is true.
pub struct Strong {
    pub entry: Group,
    pub exit: Group,
    /// Its cells, if it is a cell or an almost locked set and not a value in a unit.
    pub cells: SmallVec<[CellId; 8]>,
}

pub struct Reading {
    pub links: Vec<Strong>,
    pub is_loop: bool,
}

impl Reading {
    /// The chain with as many strong links as it can have.
    pub fn of(t: &Telling) -> Option<Reading> {
        Reading::read(t, 1..=usize::MAX, false)
    }

    /// The chain as a number of sets in this range, each as large as it can be.
    pub fn of_sets(t: &Telling, count: RangeInclusive<usize>) -> Option<Reading> {
        Reading::read(t, count, true)
    }

    fn read(t: &Telling, count: RangeInclusive<usize>, large: bool) -> Option<Reading> {
        let (bases, covers) = (t.reason().bases(), t.reason().covers());
        let is_loop = bases.len() == covers.len();
        let mut reader = Reader { grid: t.grid, count, large, links: Vec::new() };
        let before = covers.last().copied().filter(|_| is_loop);
        reader.read(bases, covers, before).then_some(Reading { links: reader.links, is_loop })
    }
}

struct Reader<'a> {
    grid: &'a Grid,
    count: RangeInclusive<usize>,
    large: bool,
    links: Vec<Strong>,
}

impl Reader<'_> {
    fn read(&mut self, bases: &[Set], covers: &[Set], before: Option<Set>) -> bool {
        if bases.is_empty() {
            return self.count.contains(&self.links.len());
        }
        let most = bases.iter().take_while(|base| matches!(base, Set::Cell(_))).count().max(1);
        for rank in 0..most {
            let size = if self.large { most - rank } else { rank + 1 };
            let Some(inner) = covers.get(..size - 1) else { continue };
            let after = covers.get(size - 1).copied();
            if let Some(link) = self.link(&bases[..size], inner, before, after) {
                self.links.push(link);
                if self.read(&bases[size..], covers.get(size..).unwrap_or_default(), after) {
                    return true;
                }
                self.links.pop();
            }
        }
        false
    }

    /// These bases as one link, between the weak links `before` and `after`.
    fn link(
        &self,
        bases: &[Set],
        inner: &[Set],
        before: Option<Set>,
        after: Option<Set>,
    ) -> Option<Strong> {
        let cell = |base: &Set| if let Set::Cell(cell) = *base { Some(cell) } else { None };
        let cells: SmallVec<[CellId; 8]> = bases.iter().filter_map(cell).collect();
        let members = bases.iter().flat_map(|&base| self.grid.members(base));
        let mut free = members.filter(|&c| !inner.iter().any(|&cover| self.holds(cover, c)));
        let (a, b): (Group, Group) = if cells.is_empty() {
            let cover = after.or(before)?;
            free.partition(|&c| self.holds(cover, c))
        } else {
            let values = cells.iter().fold(Values::NONE, |all, &c| all | self.grid.candidates(c));
            let holds_all = |unit| cells.iter().all(|c| self.grid.unit(unit).cells().contains(c));
            let is_bent = !self.grid.graph().units_of(cells[0]).any(holds_all);
            // Only mixed chains bend a set round a corner.
            if values.len() != cells.len() + 1 || is_bent && self.large {
                return None;
            }
            let value = free.clone().next()?.value();
            free.by_ref().partition(|c| c.value() == value)
        };
        let fits = |group: &Group, cover: Option<Set>| {
            group.first().is_some_and(|first| group.iter().all(|c| c.value() == first.value()))
                && cover.is_none_or(|cover| group.iter().all(|&c| self.holds(cover, c)))
        };
        let (entry, exit) = if fits(&a, before) && fits(&b, after) { (a, b) } else { (b, a) };
        (fits(&entry, before) && fits(&exit, after)).then_some(Strong { entry, exit, cells })
    }

    fn holds(&self, set: Set, c: Candidate) -> bool {
        if let Set::Places(unit, value) = set {
            return value == c.value() && self.grid.graph().units_of(c.cell()).any(|of| of == unit);
        }
        set == Set::Cell(c.cell())
    }
}
