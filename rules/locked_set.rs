//! The kernel that subsets and fish share: `n` things that between them have only `n` options.

use std::ops::BitOr;

use hence::prelude::*;
use wide::u64x2;

/// A set of options: values or spots.
pub(super) trait Options: Copy + Default + BitOr<Output = Self> {
    fn count(self) -> usize;
}

impl Options for Values {
    #[inline]
    fn count(self) -> usize {
        self.len()
    }
}

impl Options for Spots {
    #[inline]
    fn count(self) -> usize {
        self.len()
    }
}

/// The largest pattern that is looked for.
pub(super) const LARGEST: usize = 12;

/// Calls `found` with each choice of `size` things whose options, taken together, number `size`.
///
/// A thing with one option is a single, which is no part of any larger pattern. Fewer options than
/// things is a contradiction, which other rules will come to.
#[inline]
pub(super) fn each<T: Copy, S: Options>(
    things: impl Iterator<Item = (T, S)>,
    size: usize,
    out: &mut Findings,
    found: impl FnMut(&[T], S, &mut Findings) -> Flow,
) -> Flow {
    // It mostly counts bits, for which the processor may have an instruction.
    hence::rule::vectorised(
        #[inline(always)]
        || search(things, size, out, found),
    )
}

#[inline(always)]
fn search<T: Copy, S: Options>(
    mut things: impl Iterator<Item = (T, S)>,
    size: usize,
    out: &mut Findings,
    mut found: impl FnMut(&[T], S, &mut Findings) -> Flow,
) -> Flow {
    let Some(first) = things.next() else { return CONTINUE };
    let fits = |thing: &(T, S)| thing.1.count().wrapping_sub(2) < size.saturating_sub(1);
    // Each thing is written, and only one that fits is kept: a branch would be unpredictable.
    let (mut few, mut count) = ([first; LARGEST], usize::from(fits(&first)));
    while let Some(room) = few.get_mut(count)
        && let Some(thing) = things.next()
    {
        (*room, count) = (thing, count + usize::from(fits(&thing)));
    }
    let many: Vec<(T, S)>;
    let fitting = if count < LARGEST {
        &few[..count]
    } else {
        many = few.into_iter().chain(things.filter(fits)).collect();
        &many[..]
    };
    if fitting.len() < size {
        return CONTINUE;
    }
    // At each depth: the thing that is being tried, and the options of those chosen before it.
    let (mut ranks, mut before, mut depth) = ([0; LARGEST], [S::default(); LARGEST], 0);
    loop {
        let rank = ranks[depth];
        if rank + size - depth > fitting.len() {
            let Some(up) = depth.checked_sub(1) else { return CONTINUE };
            out.tick()?;
            depth = up;
        } else {
            let options = before[depth] | fitting[rank].1;
            if depth + 1 < size && options.count() <= size {
                depth += 1;
                (ranks[depth], before[depth]) = (rank, options);
            } else if options.count() == size {
                let mut chosen = [first.0; LARGEST];
                (0..size).for_each(|depth| chosen[depth] = fitting[ranks[depth]].0);
                found(&chosen[..size], options, out)?;
            }
        }
        ranks[depth] += 1;
    }
}

/// The choices of some things out of nine, a bit to each.
type Choices = [u64; 2];

/// For choices of two, three and four things, and for each set of things: the choices that meet that
/// set, and those that leave some of it out.
static CHOICES: [[[Choices; 2]; 512]; 3] = {
    let (mut tables, mut counts, mut choice) = ([[[[0; 2]; 2]; 512]; 3], [0; 3], 0usize);
    while choice < 512 {
        if let size @ 2..=4 = choice.count_ones() as usize {
            let (rank, mut set) = (counts[size - 2], 0);
            while set < 512 {
                let [meets, misses] = &mut tables[size - 2][set];
                meets[rank / 64] |= ((set & choice != 0) as u64) << (rank % 64);
                misses[rank / 64] |= ((set & !choice != 0) as u64) << (rank % 64);
                set += 1;
            }
            counts[size - 2] += 1;
        }
        choice += 1;
    }
    tables
};

/// Whether `SIZE` of these nine things have just `SIZE` options, one of which another thing has too.
/// `holders` are the things that have each option. It tries every choice at once, with no branch.
#[inline(always)]
fn removes<const SIZE: usize>(things: u32, holders: impl Iterator<Item = u32>) -> bool {
    let table = &CHOICES[SIZE - 2];
    // The choices that have more than no option, more than one, and so on.
    let (mut more, mut shared) = ([u64x2::splat(0); 5], u64x2::splat(0));
    for holders in holders {
        let [meets, misses] = table[holders as usize % 512].map(u64x2::from_array);
        for count in (1..SIZE + 1).rev() {
            more[count] |= more[count - 1] & meets;
        }
        more[0] |= meets;
        shared |= meets & misses;
    }
    let strangers = u64x2::from_array(table[!things as usize % 512][0]);
    (more[SIZE - 1] & !more[SIZE] & shared & !strangers).to_array() != [0; 2]
}

/// Whether a naked subset of `SIZE` cells may remove something from a unit. With up to nine values,
/// this is far quicker than [`each`], and most often says no.
#[inline]
pub(super) fn may_be_naked<const SIZE: usize>(grid: &Grid, unit: UnitId) -> bool {
    let (open, count) = (grid.open_spots(unit), grid.graph().values().len());
    let holders = (0..count).map(|value| grid.spots(unit, Value::new(value)).bits());
    open.len() > SIZE && (count > 9 || removes::<SIZE>(open.bits(), holders))
}

/// The same for a hidden subset.
#[inline]
pub(super) fn may_be_hidden<const SIZE: usize>(grid: &Grid, unit: UnitId) -> bool {
    let holders = grid.unit(unit).cells().iter().map(|&cell| grid.candidates(cell).bits());
    grid.open_spots(unit).len() > SIZE
        && (grid.graph().values().len() > 9 || removes::<SIZE>(grid.needs(unit).bits(), holders))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_see_a_subset_that_removes_something_just_when_there_is_one() {
        let (mut rng, mut counts) = (fastrand::Rng::with_seed(1), [0; 2]);
        for _ in 0..3000 {
            let things = rng.u32(..512) | rng.u32(..512);
            let holders = [(); 9].map(|()| rng.u32(..512) & rng.u32(..512));
            let holds = |size: u32| {
                (0..512u32).filter(|it| it & !things == 0 && it.count_ones() == size).any(
                    |choice| {
                        let mut options = holders.iter().filter(|&holders| holders & choice != 0);
                        options.clone().count() == size as usize
                            && options.any(|it| it & !choice != 0)
                    },
                )
            };
            let seen = [removes::<2>, removes::<3>, removes::<4>]
                .map(|it| it(things, holders.into_iter()));
            assert_eq!(seen, [2, 3, 4].map(holds), "{things} {holders:?}");
            seen.iter().for_each(|&seen| counts[usize::from(seen)] += 1);
        }
        assert!(counts.iter().all(|&count| count > 1000), "{counts:?}");
    }
}
