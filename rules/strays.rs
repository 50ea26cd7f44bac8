//! Which values of a classic 9×9 can lose a place by reasoning on that value alone.
//!
//! Such reasoning removes only a *stray*: a place that no layout of the value uses. Most values have
//! none, and then fish, kites, colouring and chains on one value need not look at them.
//!
//! In a band, a layout takes one column of each stack. There are 27 such *ways*, a bit to each.

use hence::prelude::*;
use hence::rule::vectorised;
use wide::u32x4;

/// At least the values that have a stray. In a grid of any other shape, that is all of them.
#[inline]
pub(super) fn values(grid: &Grid, out: &mut Findings) -> Values {
    #[derive(Clone, Copy)]
    struct Straying(Values);

    match (grid.graph().cells().len(), grid.graph().units().len()) {
        (81, 27) => out.shared(0, |_| Straying(find(grid))).0,
        _ => grid.graph().values(),
    }
}

#[inline(never)]
fn find(grid: &Grid) -> Values {
    let graph = grid.graph();
    // With no conflict, a row that has no place for a value holds it already.
    if grid.conflict().is_some() || !is_classic(graph) {
        return graph.values();
    }
    // By four values, then by row: the columns that may take each.
    let mut places = [[[0; 4]; 9]; 3];
    for (rank, &row) in graph.units_on(Course::Across).iter().enumerate().take(9) {
        for value in 0..9 {
            places[value / 4][rank][value % 4] = grid.spots(row, Value::new(value)).bits();
        }
    }
    let mut strays = Values::NONE;
    for (first, places) in (0..).step_by(4).zip(&places) {
        let unused = vectorised(
            #[inline(always)]
            || unused(places).to_array(),
        );
        strays |=
            (0..4).filter(|&rank| unused[rank] != 0).map(|it| Value::new(first + it)).collect();
    }
    strays
}

/// Whether nine boxes each meet three rows and three columns in a third of their length.
fn is_classic(graph: &Graph) -> bool {
    let is_box = |&area: &UnitId| {
        let crossings = graph.unit(area).crossings();
        crossings.len() == 6
            && crossings.iter().all(|c| matches!(c.there.bits(), 0o7 | 0o70 | 0o700))
    };
    graph.is_square()
        && graph.units().all(|unit| graph.unit(unit).is_house())
        && [Course::Across, Course::Down, Course::Area].map(|it| graph.units_on(it).len()) == [9; 3]
        && graph.units_on(Course::Area).iter().all(is_box)
}

/// By stack: how far apart two ways lie that differ only by one column of it.
const STRIDES: [u32; 3] = [1, 3, 9];

/// The ways that take a column.
#[inline(always)]
fn through(column: usize) -> u32 {
    let (stack, rank) = (column / 3, column as u32 % 3);
    [0o111_111_111, 0o007_007_007, 0o777][stack] << (STRIDES[stack] * rank)
}

/// These ways, each moved on by one column of a stack, and from its last back to its first.
#[inline(always)]
fn moved(ways: u32x4, stack: usize) -> u32x4 {
    let (stride, last) = (STRIDES[stack], u32x4::splat(through(3 * stack + 2)));
    (ways & !last) << stride | (ways & last) >> (2 * stride)
}

/// For each of four values: the columns in which some row has a place that no layout uses.
#[inline(always)]
fn unused(places: &[[u32; 4]; 9]) -> u32x4 {
    let none = u32x4::splat(0);
    // By row and stack: the ways in which that row can serve that stack.
    let mut serves = [[none; 3]; 9];
    for (serves, &places) in serves.iter_mut().zip(places) {
        // A row that has the value may take any column: the other rows leave it only its own.
        let allowed = u32x4::from_array(places) | u32x4::from_array(places).simd_eq(none);
        for column in 0..9 {
            let lacks = (allowed & u32x4::splat(1 << column)).simd_eq(none);
            serves[column / 3] |= !lacks & u32x4::splat(through(column));
        }
    }
    // The same: the ways in which the band's other two rows can serve the other two stacks.
    let mut rest = [[none; 3]; 9];
    for (rest, serves) in rest.as_chunks_mut::<3>().0.iter_mut().zip(serves.as_chunks::<3>().0) {
        for (row, rest) in rest.iter_mut().enumerate() {
            let (a, b) = (&serves[(row + 1) % 3], &serves[(row + 2) % 3]);
            *rest =
                [a[1] & b[2] | a[2] & b[1], a[2] & b[0] | a[0] & b[2], a[0] & b[1] | a[1] & b[0]];
        }
    }
    // By band: its ways, moved on in each stack by one column or, if its bit is set, by two.
    let mut shifts = [[none; 8]; 3];
    for (band, shifts) in shifts.iter_mut().enumerate() {
        let (own, rest) = (&serves[3 * band], &rest[3 * band]);
        shifts[0] = own[0] & rest[0] | own[1] & rest[1] | own[2] & rest[2];
        for stack in 0..3 {
            for rank in 0..1 << stack {
                shifts[rank] = moved(shifts[rank], stack);
                shifts[rank | 1 << stack] = moved(shifts[rank], stack);
            }
        }
    }
    let mut strays = none;
    for band in 0..3 {
        // The ways that leave the other two bands the other two columns of each stack.
        let (a, b, mut left) = (&shifts[(band + 1) % 3], &shifts[(band + 2) % 3], none);
        for rank in 0..8 {
            left |= a[rank] & b[7 - rank];
        }
        for row in 3 * band..3 * band + 3 {
            let mut idle = none;
            for column in 0..9 {
                let ways = rest[row][column / 3] & left & u32x4::splat(through(column));
                idle |= ways.simd_eq(none) & u32x4::splat(1 << column);
            }
            strays |= idle & u32x4::from_array(places[row]);
        }
    }
    strays
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Marks the places of every layout that goes on from the columns `taken` in the first rows.
    fn mark(places: &[u32; 9], taken: &mut Vec<usize>, used: &mut [u32; 9]) {
        let row = taken.len();
        if row == 9 {
            return used.iter_mut().zip(taken).for_each(|(used, column)| *used |= 1 << *column);
        }
        for column in (0..9).filter(|column| places[row] >> column & 1 == 1) {
            let shares_box = taken[row / 3 * 3..].iter().any(|other| other / 3 == column / 3);
            if !shares_box && !taken.contains(&column) {
                taken.push(column);
                mark(places, taken, used);
                taken.pop();
            }
        }
    }

    #[test]
    fn the_unused_columns_are_those_that_listing_every_layout_finds() {
        let (mut rng, mut counts) = (fastrand::Rng::with_seed(1), [0; 2]);
        let solution = [0, 3, 6, 1, 4, 7, 2, 5, 8];
        for round in 0..2000 {
            let density = rng.u8(..200);
            let mut places = solution.map(|own| {
                (0..9).filter(|_| rng.u8(..) < density).fold(1 << own, |row, at| row | 1 << at)
            });
            let placed = Vec::from_iter((0..9).filter(|_| rng.u8(..4) == 0));
            for (&row, other) in placed.iter().flat_map(|row| (0..9).map(move |it| (row, it))) {
                let in_box = if other / 3 == row / 3 { 0o7 << (solution[row] / 3 * 3) } else { 0 };
                places[other] &= !(1 << solution[row] | in_box);
            }
            placed.iter().for_each(|&row| places[row] = 1 << solution[row]);
            let mut used = [0; 9];
            mark(&places, &mut Vec::new(), &mut used);
            let strays = (0..9).fold(0, |strays, row| strays | places[row] & !used[row]);

            placed.iter().for_each(|&row| places[row] = 0);
            let lanes =
                places.map(|row| std::array::from_fn(|lane| row * u32::from(lane == round % 4)));
            assert_eq!(unused(&lanes).to_array()[round % 4], strays, "{places:?}");
            counts[usize::from(strays == 0)] += 1;
        }
        assert!(counts.iter().all(|&count| count > 200), "{counts:?}");
    }
}
