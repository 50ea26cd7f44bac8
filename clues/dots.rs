//! Kropki dots, and what their absence says.

use hence::clue::prelude::*;

use super::{on_edge, unmarked};

hence::clue! {
    /// The two digits differ by 1, or by the number that is given.
    name: "white-dot",
    usage: "[DIFFERENCE] CELL CELL",
    role: Role::new("white dot", "le point blanc", Course::Slant),
    examples: &["r2c2 r2c3", "3 r2c2 r3c2"],
    holds: |clue, grid| grid[clue.cells[0]].abs_diff(grid[clue.cells[1]]) == clue.number_or(1),
    compile: |clue, out| out.pairs(&on_edge(clue)?, &|a, b| differ(a, b, clue.number_or(1))),
    french: "point blanc",
    marks: |clue| marks(clue, 1, Tint::White, ""),
}

hence::clue! {
    /// One digit is twice the other, or as many times as is given.
    name: "black-dot",
    usage: "[RATIO] CELL CELL",
    role: Role::new("black dot", "le point noir", Course::Slant),
    examples: &["r2c2 r2c3", "3 r2c2 r3c2"],
    holds: |clue, grid| {
        let (a, b) = (grid[clue.cells[0]], grid[clue.cells[1]]);
        a.max(b) == a.min(b) * clue.number_or(2)
    },
    compile: |clue, out| out.pairs(&on_edge(clue)?, &|a, b| divide(a, b, clue.number_or(2))),
    french: "point noir",
    marks: |clue| marks(clue, 2, Tint::Black, "×"),
}

hence::clue! {
    /// Neighbours never differ by 1.
    name: "non-consecutive",
    usage: "",
    role: Role::new("edge", "le côté", Course::Slant),
    examples: &[""],
    holds: |clue, grid| {
        clue.board.neighbours().iter().all(|&[a, b]| grid[a].abs_diff(grid[b]) != 1)
    },
    compile: |clue, out| out.pairs(&clue.board.neighbours(), &|a, b| !differ(a, b, 1)),
    french: "non consécutif",
}

hence::clue! {
    /// Neighbours with no dot of either colour never differ by 1, or by the number that is given.
    name: "negative-difference",
    usage: "[DIFFERENCE]",
    role: BARE,
    examples: &["", "5"],
    holds: |clue, grid| {
        bare(clue).iter().all(|&[a, b]| !differ(grid[a], grid[b], clue.number_or(1)))
    },
    compile: |clue, out| out.pairs(&bare(clue), &|a, b| !differ(a, b, clue.number_or(1))),
    french: "tous les points blancs",
}

hence::clue! {
    /// Of neighbours with no dot of either colour, one is never twice the other, or as many times as is
    /// given.
    name: "negative-ratio",
    usage: "[RATIO]",
    role: BARE,
    examples: &["", "3"],
    holds: |clue, grid| {
        bare(clue).iter().all(|&[a, b]| !divide(grid[a], grid[b], clue.number_or(2)))
    },
    compile: |clue, out| out.pairs(&bare(clue), &|a, b| !divide(a, b, clue.number_or(2))),
    french: "tous les points noirs",
}

hence::clue! {
    /// All dots are given: neighbours with none neither differ by 1, nor is one twice the other.
    name: "negative-kropki",
    usage: "",
    role: BARE,
    examples: &[""],
    holds: |clue, grid| {
        let digits =
            bare(clue).into_iter().map(|[a, b]| (grid[a].min(grid[b]), grid[a].max(grid[b])));
        digits.into_iter().all(|(low, high)| high != low + 1 && high != 2 * low)
    },
    compile: |clue, out| out.pairs(&bare(clue), &|a, b| !differ(a, b, 1) && !divide(a, b, 2)),
    french: "tous les points",
}

const BARE: Role = Role::new("dotless edge", "le côté sans point", Course::Slant);

fn differ(a: u32, b: u32, by: u32) -> bool {
    a + by == b || b + by == a
}

fn divide(a: u32, b: u32, by: u32) -> bool {
    a * by == b || b * by == a
}

fn bare(clue: &Placed) -> Vec<[CellId; 2]> {
    unmarked(clue.board, &["white-dot", "black-dot"])
}

fn marks(clue: &Placed, usual: u32, fill: Tint, sign: &str) -> Vec<Decor> {
    let at = clue.board.middle(&clue.cells);
    match clue.number_or(usual) {
        number if number == usual => vec![super::disc(at, 11, fill, Tint::Ink)],
        number => {
            let text = super::label(at, 20, format!("{sign}{number}"));
            vec![super::disc(at, 16, Tint::Paper, Tint::Ink), text]
        }
    }
}
