//! The kernel that subsets and fish share: `n` things that between them have only `n` options.

use std::ops::BitOr;

use hence::prelude::*;
use hence::smallvec::SmallVec;

/// A set of options: values, spots or cells.
pub(super) trait Options: Copy + Default + BitOr<Output = Self> {
    fn count(self) -> usize;
}

impl Options for Values {
    fn count(self) -> usize {
        self.len()
    }
}

impl Options for Spots {
    fn count(self) -> usize {
        self.len()
    }
}

impl<const W: usize> Options for Cells<W> {
    fn count(self) -> usize {
        self.len()
    }
}

/// Calls `found` with each choice of `size` things whose options, taken together, number `size`.
///
/// A thing with one option is a single, which is no part of any larger pattern.
pub(super) fn each<T: Copy, S: Options>(
    things: impl Iterator<Item = (T, S)>,
    size: usize,
    out: &mut Findings,
    mut found: impl FnMut(&[T], S, &mut Findings) -> Flow,
) -> Flow {
    let mut fitting: SmallVec<[(T, S); 12]> = SmallVec::new();
    things.filter(|thing| (2..=size).contains(&thing.1.count())).for_each(|t| fitting.push(t));
    if fitting.len() < size {
        return CONTINUE;
    }
    extend(&fitting, size, &mut SmallVec::new(), S::default(), out, &mut found)
}

fn extend<T: Copy, S: Options>(
    rest: &[(T, S)],
    size: usize,
    chosen: &mut SmallVec<[T; 8]>,
    options: S,
    out: &mut Findings,
    found: &mut impl FnMut(&[T], S, &mut Findings) -> Flow,
) -> Flow {
    let wanted = size - chosen.len();
    if wanted == 0 {
        // Fewer options than things is a contradiction, which other rules will come to.
        return if options.count() == size { found(chosen, options, out) } else { CONTINUE };
    }
    out.tick()?;
    for (index, &(thing, more)) in rest[..=rest.len() - wanted].iter().enumerate() {
        if (options | more).count() <= size {
            chosen.push(thing);
            extend(&rest[index + 1..], size, chosen, options | more, out, found)?;
            chosen.pop();
        }
    }
    CONTINUE
}
