//! Naked singles, locked candidates and hidden singles, over the whole grid and without branches.
//!
//! A *triad* is the three cells that a box shares with a row or a column. Rows and columns are
//! never looked at whole: locked candidates carry each box's news to its band and its stack.

use super::grid::{ALL_VALUES, Grid};
use super::lanes::Lanes;

/// Applies the rules until they find nothing more, or returns `None` at a conflict.
///
/// If every cell is left with one candidate, the grid is a solution: each box holds every value,
/// and locked candidates would have struck one that two boxes held in the same line.
#[inline(always)]
pub(super) fn propagate<L: Lanes>(grid: &mut Grid) -> Option<()> {
    let mut cells = L::load(grid);
    let mut before = total(&cells);
    loop {
        naked_singles(&mut cells);
        locked_candidates(&mut cells);
        if hidden_singles(&mut cells).any() {
            return None;
        }
        // Candidates only go, so a box that changed has a smaller total, which lacks some old bit.
        let after = total(&cells);
        if !before.without(after).any() {
            break;
        }
        before = after;
    }
    for (lanes, cell) in grid.0.iter_mut().zip(cells) {
        *lanes = cell.to_array();
    }
    Some(())
}

/// Strikes the value of each solved cell from the rest of its box.
#[inline(always)]
fn naked_singles<L: Lanes>(cells: &mut [L; 9]) {
    let mut solved = *cells;
    for cell in &mut solved {
        *cell = cell.and(cell.without_lowest().where_empty());
    }
    let in_other_rows = others(row_triads(&solved));
    for row in 0..3 {
        let in_row = others([solved[3 * row], solved[3 * row + 1], solved[3 * row + 2]]);
        for (column, beside) in in_row.into_iter().enumerate() {
            let cell = &mut cells[3 * row + column];
            *cell = cell.without(in_other_rows[row].or(beside));
        }
    }
}

/// Keeps a value in a triad only if the other two boxes can still hold it in the other two lines.
/// This covers both pointing and claiming.
#[inline(always)]
fn locked_candidates<L: Lanes>(cells: &mut [L; 9]) {
    let second = next_in_band(row_triads(cells));
    let by_row = supported(second, next_in_band(second));
    let second = next_in_stack(column_triads(cells));
    let by_column = supported(second, next_in_stack(second));
    for (spot, cell) in cells.iter_mut().enumerate() {
        *cell = cell.and(by_row[spot / 3]).and(by_column[spot % 3]);
    }
}

/// Places each value that has one cell left in its box. Locked candidates turn a hidden single of
/// a line into one of these.
///
/// The result is nonzero for a box in conflict: one where a value has no cell, a cell has no
/// value, or two values need the same cell.
#[inline(always)]
fn hidden_singles<L: Lanes>(cells: &mut [L; 9]) -> L {
    let rows = row_triads(cells);
    let in_other_rows = others(rows);
    let in_other_columns = others(column_triads(cells));
    let mut conflicts = L::splat(ALL_VALUES).without(rows[0].or(in_other_rows[0]));
    let mut least = L::splat(ALL_VALUES);
    for (spot, cell) in cells.iter_mut().enumerate() {
        let hidden = cell.without(in_other_rows[spot / 3].or(in_other_columns[spot % 3]));
        *cell = hidden.or(cell.and(hidden.where_empty()));
        conflicts = conflicts.or(hidden.without_lowest());
        least = least.min(*cell);
    }
    conflicts.or(least.where_empty())
}

/// For each of three lines, the values that two boxes can hold in the other two lines, one each.
#[inline(always)]
fn supported<L: Lanes>(a: [L; 3], b: [L; 3]) -> [L; 3] {
    [
        a[1].and(b[2]).or(a[2].and(b[1])),
        a[2].and(b[0]).or(a[0].and(b[2])),
        a[0].and(b[1]).or(a[1].and(b[0])),
    ]
}

/// For each of three sets, the union of the other two.
#[inline(always)]
fn others<L: Lanes>([a, b, c]: [L; 3]) -> [L; 3] {
    [b.or(c), a.or(c), a.or(b)]
}

#[inline(always)]
fn row_triads<L: Lanes>(&[a, b, c, d, e, f, g, h, i]: &[L; 9]) -> [L; 3] {
    [a.or(b).or(c), d.or(e).or(f), g.or(h).or(i)]
}

#[inline(always)]
fn column_triads<L: Lanes>(&[a, b, c, d, e, f, g, h, i]: &[L; 9]) -> [L; 3] {
    [a.or(d).or(g), b.or(e).or(h), c.or(f).or(i)]
}

#[inline(always)]
fn next_in_band<L: Lanes>([a, b, c]: [L; 3]) -> [L; 3] {
    [a.next_in_band(), b.next_in_band(), c.next_in_band()]
}

#[inline(always)]
fn next_in_stack<L: Lanes>([a, b, c]: [L; 3]) -> [L; 3] {
    [a.next_in_stack(), b.next_in_stack(), c.next_in_stack()]
}

/// The sum of each box's cells, read as numbers. Nine sets of nine bits cannot overflow a lane.
#[inline(always)]
fn total<L: Lanes>(cells: &[L; 9]) -> L {
    let mut total = L::splat(0);
    for &cell in cells {
        total = total.plus(cell);
    }
    total
}
