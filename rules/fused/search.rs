//! The kernel's entry: a depth-first search that counts solutions to two.

use super::grid::Grid;
use super::guess::choose;
use super::lanes::{Lanes, Portable};
use super::propagate::propagate;

/// [`explore`] for some kind of lanes. Every kind makes the same guesses in the same order.
pub(super) type Explore = fn(&mut Grid, u32, &mut [[u8; 81]; 2]) -> Option<usize>;

/// Places `givens` and removes `struck` candidates. Each is a cell, 0..81 in reading order, and a
/// value, 0..9.
///
/// Returns how many solutions there are, counting to two, and writes them into `solutions`; or
/// `None` if that takes more than `guesses` guesses.
pub(super) fn search(
    givens: impl Iterator<Item = (u8, u8)>,
    struck: impl Iterator<Item = (u8, u8)>,
    guesses: u32,
    solutions: &mut [[u8; 81]; 2],
) -> Option<usize> {
    fastest()(&mut Grid::new(givens, struck), guesses, solutions)
}

fn fastest() -> Explore {
    #[cfg(target_arch = "x86_64")]
    if let Some(explore) = super::avx2::detect() {
        return explore;
    }
    explore::<Portable>
}

/// Searches from `grid`. A guess places a candidate; its alternative strikes it.
#[inline(always)]
pub(super) fn explore<L: Lanes>(
    grid: &mut Grid,
    mut guesses: u32,
    solutions: &mut [[u8; 81]; 2],
) -> Option<usize> {
    let mut alternatives = Vec::new();
    let mut found = 0;
    loop {
        if propagate::<L>(grid).is_some() {
            if let Some((address, value)) = choose::<L>(grid) {
                guesses = guesses.checked_sub(1)?;
                alternatives.push((grid.clone(), address, value));
                *grid.at(address) = value;
                continue;
            }
            solutions[found] = grid.values();
            found += 1;
            if found == solutions.len() {
                return Some(found);
            }
        }
        let Some((earlier, address, value)) = alternatives.pop() else {
            return Some(found);
        };
        *grid = earlier;
        *grid.at(address) &= !value;
    }
}
