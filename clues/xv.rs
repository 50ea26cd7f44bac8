//! X and V between neighbours, and what their absence says.

use hence::clue::prelude::*;

use super::{on_edge, unmarked};

hence::clue! {
    /// The two digits make 10.
    name: "x",
    usage: "CELL CELL",
    role: Role::new("X", "le X", Course::Slant),
    examples: &["r2c2 r2c3"],
    holds: |clue, grid| grid.sum(&clue.cells) == 10,
    compile: |clue, out| out.sum(&on_edge(clue)?[0].map(|cell| (cell, 1)), 10),
    marks: |clue| marks(clue, "X"),
}

hence::clue! {
    /// The two digits make 5.
    name: "v",
    usage: "CELL CELL",
    role: Role::new("V", "le V", Course::Slant),
    examples: &["r2c2 r3c2"],
    holds: |clue, grid| grid.sum(&clue.cells) == 5,
    compile: |clue, out| out.sum(&on_edge(clue)?[0].map(|cell| (cell, 1)), 5),
    marks: |clue| marks(clue, "V"),
}

hence::clue! {
    /// Neighbours with no X or V make neither 5 nor 10, or none of the sums that are given.
    name: "negative-xv",
    usage: "[SUM...]",
    role: Role::new("unmarked edge", "le côté sans lettre", Course::Slant),
    examples: &["", "5"],
    holds: |clue, grid| bare(clue).iter().all(|edge| !banned(clue).contains(&grid.sum(edge))),
    compile: |clue, out| out.pairs(&bare(clue), &|a, b| !banned(clue).contains(&(a + b))),
    french: "tous les X et V",
}

fn bare(clue: &Placed) -> Vec<[CellId; 2]> {
    unmarked(clue.board, &["x", "v"])
}

fn banned<'c>(clue: &Placed<'c>) -> &'c [u32] {
    if clue.numbers.is_empty() { &[5, 10] } else { clue.numbers }
}

fn marks(clue: &Placed, letter: &str) -> Vec<Decor> {
    let at = clue.board.middle(&clue.cells);
    vec![super::disc(at, 13, Tint::Paper, Tint::Paper), super::label(at, 28, letter)]
}
