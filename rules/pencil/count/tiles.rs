//! Covers some cells with counts that have little room, to bound how many marks they can hold.

use hence::prelude::*;

use super::super::{distinct, mark, open};
use super::room;

/// The most cells that are covered at once.
const CELLS: usize = 128;

/// The most partial covers that one question may try.
const WORK: usize = 3000;

/// Some open cells, as the bits of a word, and the counts that could cover them.
pub struct Tiles {
    cells: Vec<CellId>,
    /// Each count, the cells that it holds, and its room.
    tiles: Vec<(UnitId, u128, usize)>,
}

/// A way to cover cells. Those that no count covers are fins, and each may hold a mark.
#[derive(Clone, Debug, Default)]
pub struct Cover {
    pub units: Vec<UnitId>,
    /// The most marks that the cells can hold.
    pub capacity: usize,
}

impl Tiles {
    /// Those of some cells, unless they are too many. `suits` chooses among the counts.
    pub fn new(
        grid: &Grid,
        cells: impl IntoIterator<Item = CellId>,
        suits: impl Fn(UnitId) -> bool,
    ) -> Option<Tiles> {
        let cells = Some(distinct(cells)).filter(|cells| cells.len() <= CELLS)?;
        let mut held = Vec::from_iter(
            (0..)
                .zip(&cells)
                .flat_map(|(bit, &cell)| grid.graph().units_of(cell).map(move |unit| (unit, bit))),
        );
        held.sort_unstable();
        let tiles = held
            .chunk_by(|a, b| a.0 == b.0)
            .filter(|own| own.len() > 1 && suits(own[0].0))
            .filter_map(|own| {
                let room = room(grid, own[0].0).filter(|&room| room < own.len())?;
                Some((own[0].0, own.iter().map(|it| 1u128 << it.1).sum(), room))
            });
        Some(Tiles { tiles: tiles.collect(), cells })
    }

    /// The bits of the cells that pass a test.
    pub fn bits(&self, test: impl Fn(CellId) -> bool) -> u128 {
        self.cells.iter().rev().fold(0, |bits, &cell| 2 * bits + u128::from(test(cell)))
    }

    /// Gives `found` the covers of these cells that hold no more than `most` marks, until it says that
    /// one will do.
    pub fn each(&self, cells: u128, most: usize, found: &mut dyn FnMut(&Cover) -> bool) -> bool {
        self.extend(cells, most, &mut Cover::default(), &mut { WORK }, found)
    }

    /// A cover that holds the fewest marks, if that is no more than `most`.
    pub fn tightest(&self, cells: u128, most: usize) -> Option<Cover> {
        let mut best = None;
        (0..=most).any(|most| {
            self.each(cells, most, &mut |cover| best.insert(cover.clone()).capacity <= most)
        });
        best
    }

    /// A bound below which no cover of these cells goes: so many of them share no tile.
    fn apart(&self, mut cells: u128) -> usize {
        let mut count = 0;
        while cells != 0 {
            let first = cells & cells.wrapping_neg();
            let own = self.tiles.iter().filter(|tile| tile.1 & first != 0);
            count += usize::from(own.clone().all(|tile| tile.2 > 0));
            cells &= !own.fold(first, |near, tile| near | tile.1);
        }
        count
    }

    fn extend(
        &self,
        left: u128,
        most: usize,
        cover: &mut Cover,
        work: &mut usize,
        found: &mut dyn FnMut(&Cover) -> bool,
    ) -> bool {
        if *work == 0 || cover.capacity + self.apart(left) > most {
            return false;
        } else if left == 0 {
            return found(cover);
        }
        *work -= 1;
        let first = left & left.wrapping_neg();
        let options = || {
            let tiles = self.tiles.iter().map(|&(unit, held, room)| (unit, held & left, room));
            tiles.filter(|&(_, held, room)| held & first != 0 && held.count_ones() as usize > room)
        };
        let is_outdone = |own: u128, room: usize| {
            options().any(|it| it.1 != own && own & !it.1 == 0 && it.2 <= room)
        };
        for (unit, held, room) in options().filter(|it| !is_outdone(it.1, it.2)) {
            cover.units.push(unit);
            cover.capacity += room;
            let is_done = self.extend(left & !held, most, cover, work, found);
            cover.units.pop();
            cover.capacity -= room;
            if is_done {
                return true;
            }
        }
        let with_fin = || Cover { capacity: cover.capacity + 1, ..cover.clone() };
        !is_outdone(first, 1) && self.extend(left & !first, most, &mut with_fin(), work, found)
    }
}

/// What follows if the bases need all that the covers and the fins can hold: a cell in more covers
/// than bases takes no mark, and one in fewer takes one.
pub fn outcome(grid: &Grid, bases: &[UnitId], covers: &[UnitId]) -> Vec<Candidate> {
    let weighed = |units: &[UnitId], weight: i32| {
        Vec::from_iter(units.iter().flat_map(|&unit| open(grid, unit)).map(|cell| (cell, weight)))
    };
    let mut weights = [weighed(bases, -1), weighed(covers, 1)].concat();
    weights.sort_unstable();
    let cells = weights
        .chunk_by(|a, b| a.0 == b.0)
        .map(|own| (mark(own[0].0), own.iter().map(|it| it.1).sum::<i32>()));
    let quotas = |units: &[UnitId]| Vec::from_iter(units.iter().filter_map(|&it| grid.quota(it)));
    let need: i32 = quotas(bases).iter().map(|it| it.0).sum();
    let room: i32 = quotas(covers).iter().map(|it| it.1).sum();
    let is_tight = need >= room + cells.clone().map(|it| (-it.1).max(0)).sum::<i32>();
    let settled = cells.filter(|it| is_tight && it.1 != 0);
    settled.map(|(mark, weight)| if weight < 0 { mark } else { !mark }).collect()
}
