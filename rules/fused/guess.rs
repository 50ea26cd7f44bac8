//! Chooses the candidate to guess.
//!
//! The best guess has one alternative, so that it places a value whether it is right or wrong: a
//! cell with two values, or else a value with two cells in a box. Among those it takes the cell
//! with the fewest solved peers, since a guess there reaches furthest.

use super::grid::{ADDRESSES, Grid, LANES};
use super::lanes::Lanes;

/// A cell's rank has its solved peers in the high byte and its address in the low byte, so the
/// least rank also says which cell has it.
const ONE_PEER: u16 = 1 << 8;

/// The rank of a lane that cannot be chosen.
const UNRANKED: u16 = u16::MAX;

/// The low byte of each cell's rank, laid out as a grid. Spare lanes are unranked.
const TIE_BREAKS: Grid = {
    let mut ranks = [[UNRANKED; LANES]; 9];
    let mut cell = 0;
    while cell < 81 {
        let address = ADDRESSES[cell] as usize;
        ranks[address / LANES][address % LANES] = address as u16;
        cell += 1;
    }
    Grid(ranks)
};

/// A cell's address and one of its candidates, as a set; or `None` if every cell is solved.
#[inline(always)]
pub(super) fn choose<L: Lanes>(grid: &Grid) -> Option<(u8, u16)> {
    let cells = L::load(grid);
    let mut ranks = L::load(&TIE_BREAKS);
    let (mut solved, mut bivalue) = (cells, cells);
    for spot in 0..9 {
        let rest = cells[spot].without_lowest();
        solved[spot] = rest.where_empty();
        bivalue[spot] = cells[spot].and(rest.without_lowest().where_empty());
        ranks[spot] = ranks[spot].or(solved[spot]);
    }
    // A solved grid is common, and need not be ranked.
    best(&ranks, &cells)?;
    for (rank, peers) in ranks.iter_mut().zip(solved_peers(solved)) {
        *rank = rank.or(peers);
    }
    if let Some(guess) = best(&ranks, &bivalue) {
        return Some(guess);
    }
    if let Some(guess) = best(&ranks, &bilocal(cells)) {
        return Some(guess);
    }
    best(&ranks, &cells)
}

/// The cell of least rank that has a candidate on offer, and the lowest such candidate.
#[inline(always)]
fn best<L: Lanes>(ranks: &[L; 9], offered: &[L; 9]) -> Option<(u8, u16)> {
    let mut least = L::splat(UNRANKED);
    for (rank, offered) in ranks.iter().zip(offered) {
        least = least.min(rank.or(offered.where_empty()));
    }
    let least = least.to_array().into_iter().fold(UNRANKED, u16::min);
    if least == UNRANKED {
        return None;
    }
    let address = usize::from(least % ONE_PEER);
    let values = offered[address / LANES].to_array()[address % LANES];
    Some((address as u8, values & values.wrapping_neg()))
}

/// The candidates whose value has at most one other cell in their box.
#[inline(always)]
fn bilocal<L: Lanes>(mut cells: [L; 9]) -> [L; 9] {
    let [mut once, mut twice, mut thrice] = [L::splat(0); 3];
    for cell in cells {
        thrice = thrice.or(twice.and(cell));
        twice = twice.or(once.and(cell));
        once = once.or(cell);
    }
    for cell in &mut cells {
        *cell = cell.without(thrice);
    }
    cells
}

/// Counts each open cell's solved peers, in units of [`ONE_PEER`], from masks of the solved cells.
#[inline(always)]
fn solved_peers<L: Lanes>(solved: [L; 9]) -> [L; 9] {
    let mut rows = [L::splat(0); 3];
    let mut columns = rows;
    for spot in 0..9 {
        let count = solved[spot].and(L::splat(ONE_PEER));
        rows[spot / 3] = rows[spot / 3].plus(count);
        columns[spot % 3] = columns[spot % 3].plus(count);
    }
    let mut peers = [rows[0].plus(rows[1]).plus(rows[2]); 9];
    for (spot, count) in peers.iter_mut().enumerate() {
        let beside = rows[spot / 3].next_in_band();
        let below = columns[spot % 3].next_in_stack();
        let in_row = beside.plus(beside.next_in_band());
        let in_column = below.plus(below.next_in_stack());
        *count = count.plus(in_row).plus(in_column);
    }
    peers
}
