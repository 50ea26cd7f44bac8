//! Narrows cells that must hold one of some sets of values.

use std::array;

use super::lower::Model;
use super::narrow::point;
use super::store::{Store, is_single};
use crate::graph::{CellId, Combinations, Value, Values, add_within, visit_spread};

/// So many sets are tried at once, with no branch, which the compiler turns into vector code.
const LANES: usize = 16;

#[derive(Debug)]
pub(super) enum Cage {
    /// The sets, and the first again in each lane that is left.
    Few([u16; LANES]),
    Many(Combinations),
}

impl Cage {
    pub fn new(sets: Combinations, values: usize) -> Cage {
        match values <= 16 && (1..=LANES).contains(&sets.len()) {
            true => Cage::Few(array::from_fn(|lane| sets.get(lane).unwrap_or(&sets[0]).0 as u16)),
            false => Cage::Many(sets),
        }
    }

    /// Its sets, if they are few.
    pub fn few_sets(&self) -> Option<impl Iterator<Item = u32>> {
        let Cage::Few([first, rest @ ..]) = self else { return None };
        Some(
            [first]
                .into_iter()
                .chain(rest.iter().take_while(move |&set| set != first))
                .map(|&set| set.into()),
        )
    }

    #[inline]
    pub fn narrow(&self, cells: &[CellId], model: &Model, store: &mut Store) -> Option<()> {
        match self {
            Cage::Few(sets) => few(sets, cells, model, store),
            Cage::Many(sets) => many(sets, cells, model, store),
        }
    }
}

/// All ones if a test holds.
#[inline(always)]
fn when(holds: bool) -> u16 {
    u16::from(holds).wrapping_neg()
}

/// What [`add_within`] does, for all the sets at once.
#[inline(never)]
fn few(sets: &[u16; LANES], cells: &[CellId], model: &Model, store: &mut Store) -> Option<()> {
    let [mut once, mut twice, mut singles, mut failed] = [[0u16; LANES]; 4];
    let mut placed = 0;
    for left in cells.iter().map(|&cell| store.get(cell) as u16) {
        placed |= left & when(is_single(left.into()));
        for lane in 0..LANES {
            let left = left & sets[lane];
            let single = left & when(left & left.wrapping_sub(1) == 0);
            failed[lane] |= when(left == 0) | singles[lane] & single;
            singles[lane] |= single;
            twice[lane] |= once[lane] & left;
            once[lane] |= left;
        }
    }
    let fitting: [u16; LANES] =
        array::from_fn(|lane| sets[lane] & when(failed[lane] | once[lane] ^ sets[lane] == 0));
    let (mut any, mut needed) = (0, !placed);
    for set in fitting {
        (any, needed) = (any | set, needed & (set | when(set == 0)));
    }
    (any != 0).then_some(())?;
    for &cell in cells {
        let (left, mut taken) = (store.get(cell) as u16, 0);
        for lane in 0..LANES {
            let left = left & fitting[lane];
            let hidden = left & !twice[lane];
            let is_single = when(left & left.wrapping_sub(1) == 0);
            taken |= hidden | when(hidden == 0) & left & (is_single | !singles[lane]);
        }
        store.keep(cell, taken.into())?;
    }
    point(cells, needed.into(), model, store)
}

fn many(sets: &[Values], cells: &[CellId], model: &Model, store: &mut Store) -> Option<()> {
    let (mut open, mut left) = ([cells[0]; Value::LIMIT], [Values::NONE; Value::LIMIT]);
    let (mut len, mut any, mut placed) = (0, 0, 0);
    for &cell in cells {
        let values = store.get(cell);
        (open[len], left[len], any) = (cell, Values(values), any | values);
        len += usize::from(!is_single(values));
        placed |= if is_single(values) { values } else { 0 };
    }
    let fits = |set: Values| set.0 & !any | placed & !set.0 == 0;
    if len == 0 {
        return sets.iter().any(|&set| fits(set)).then_some(());
    }
    let (mut taken, mut needed) = ([Values::NONE; Value::LIMIT], !placed);
    visit_spread(sets, |set| {
        if fits(set) && add_within(set.0 & !placed, &left[..len], &mut taken[..len]) {
            needed &= set.0;
        }
        needed == 0 && (0..len).all(|rank| left[rank].0 & !placed == taken[rank].0)
    });
    open[..len].iter().zip(taken).try_for_each(|(&cell, taken)| store.keep(cell, taken.0))?;
    if len > 1 { point(&open[..len], needed, model, store) } else { Some(()) }
}
