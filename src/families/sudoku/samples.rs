//! A sudoku of each size and variant, for `hence rules check`.

use fastrand::Rng;

use super::{Design, scatter};
use crate::chance::below;
use crate::draft;
use crate::graph::{Candidate, CellId, Position, Value};
use crate::puzzle::Puzzle;

const BARE: [(usize, &str); 15] = [
    (9, ""),
    (4, ""),
    (6, ""),
    (12, ""),
    (16, ""),
    (25, ""),
    (9, "diagonals"),
    (9, "windows"),
    (9, "latin"),
    (6, "diagonals"),
    (5, "latin"),
    (9, "anti-knight"),
    (9, "anti-king"),
    (9, "samurai"),
    (6, "anti-knight,latin"),
];

/// Grids with random clues of these kinds.
const CLUED: [(usize, &str); 2] = [
    (9, "thermo,arrow,whisper,renban,palindrome,region-sum,entropic,between,kropki"),
    (6, "arrow,modular,thermo,zipper,xv"),
];

pub(super) fn all(seed: u64) -> Vec<Puzzle> {
    let design = |side, variants: &str| Design::new(side, variants.split_terminator(',')).ok();
    let empty = |design: Design| Puzzle::new(design.layout().ok()?, Vec::new(), Vec::new()).ok();
    let filled = |design: Design, solution: Vec<Value>| {
        let givens = (0..).map(CellId::new).zip(solution).map(|(c, v)| Candidate::new(c, v));
        Puzzle::new(design.layout().ok()?, givens.collect(), Vec::new()).ok()
    };
    let mut samples: Vec<_> = BARE.map(|(side, names)| design(side, names).and_then(empty)).into();
    let corners = [(0, 0), (2, 3)].map(|(row, column)| Position { row, column });
    samples.push(design(6, "").and_then(|design| empty(design.with_grids(corners))));

    let mut rng = Rng::with_seed(seed);
    for (side, names, jigsaw, killer) in
        [(9, "", true, false), (9, "", false, true), (6, "diagonals", true, true)]
    {
        samples.push(design(side, names).and_then(|mut design| {
            let solution = draft::solution(&empty(design.clone())?, rng.u64(..))?;
            if jigsaw {
                design = design.with_regions(regions(side, &solution, &mut rng));
            }
            for (cells, total) in cages(side, &solution, &mut rng).into_iter().filter(|_| killer) {
                design = design.with_cage(cells, total);
            }
            filled(design, solution)
        }));
    }
    for (side, names) in CLUED {
        samples.push(design(side, "").and_then(|mut design| {
            let solution = draft::solution(&empty(design.clone())?, rng.u64(..))?;
            let kinds: Vec<_> = names.split(',').filter_map(scatter::kinds).flatten().collect();
            design.clues =
                scatter::clues(&kinds, &design.lay().ok()?, &solution, &mut |n| below(&mut rng, n));
            filled(design, solution)
        }));
    }
    samples.into_iter().flatten().collect()
}

/// The boxes, once some have traded cells of equal value. Regions need not be in one piece.
fn regions(side: usize, solution: &[Value], rng: &mut Rng) -> Vec<Vec<Position>> {
    let (high, wide) = super::shape::box_size(side).unwrap_or((1, side));
    let mut owners: Vec<usize> =
        (0..side * side).map(|at| at / side / high * high + at % side / wide).collect();
    for _ in 0..side * side * 6 {
        let (a, b) = (below(rng, side * side), below(rng, side * side));
        let near = (a / side).abs_diff(b / side) + (a % side).abs_diff(b % side) <= 4;
        if near && solution[a] == solution[b] {
            owners.swap(a, b);
        }
    }
    let region = |owner| {
        (0..side * side)
            .filter(|&at| owners[at] == owner)
            .map(|at| Position::of_square(at, side))
            .collect()
    };
    (0..side).map(region).collect()
}

/// Cages that wind right and down from each cell not yet in one. A few have no total.
fn cages(side: usize, solution: &[Value], rng: &mut Rng) -> Vec<(Vec<Position>, Option<u32>)> {
    let (mut free, mut cages) = (vec![true; side * side], Vec::new());
    while let Some(first) = free.iter().position(|&free| free) {
        let mut cells = vec![first];
        for _ in 0..rng.u8(2..5) {
            let from = cells[below(rng, cells.len())];
            let next = if rng.bool() && (from + 1) % side > 0 { from + 1 } else { from + side };
            if free.get(next) == Some(&true) && cells.iter().all(|&c| solution[c] != solution[next])
            {
                cells.push(next);
            }
        }
        cells.iter().for_each(|&cell| free[cell] = false);
        let total = (rng.u8(..20) > 0).then(|| cells.iter().map(|&c| solution[c].number()).sum());
        cages
            .push((cells.into_iter().map(|cell| Position::of_square(cell, side)).collect(), total));
    }
    cages
}
