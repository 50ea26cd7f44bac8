//! Arrows, whose shafts add up to their circles.

use hence::clue::prelude::*;

use super::ends;

hence::clue! {
    /// The digits along the shaft add up to the circle, which is the first cell. They may repeat. A
    /// circle with several shafts is one line for each.
    name: "arrow",
    usage: "LINE",
    role: ARROW,
    examples: &["r2c1-r2c2 r3c3 r4c4", "r2c2 r3c3"],
    holds: |clue, grid| grid[clue.cells[0]] == grid.sum(&clue.cells[1..]),
    compile: |clue, out| out.same_sum(&clue.cells[..1], &clue.cells[1..]),
    french: "flèche",
    marks: |clue| marks(clue, 1),
}

hence::clue! {
    /// The first two or three cells are a pill, and spell a decimal number. The rest add up to it.
    name: "pill-arrow",
    usage: "WIDTH LINE",
    role: ARROW,
    examples: &["2 r1c1-r1c2 r2c3 r3c4 r4c4-r4c2"],
    holds: |clue, grid| {
        let (pill, shaft) = clue.cells.split_at(clue.numbers[0] as usize);
        grid.of(pill).iter().fold(0, |number, digit| 10 * number + digit) == grid.sum(shaft)
    },
    compile: |clue, out| {
        let width = clue.numbers[0] as usize;
        clue.require(
            (2..=3).contains(&width),
            "a pill has two or three cells",
            "une pastille a deux ou trois cases",
        )?;
        clue.require(width < clue.cells.len(), "it has no shaft", "il n'y a pas de tige")?;
        let weight =
            |rank: usize| if rank < width { -(10i32.pow((width - 1 - rank) as u32)) } else { 1 };
        out.sum(&Vec::from_iter(clue.cells.iter().copied().zip((0..).map(weight))), 0)
    },
    french: "flèche à pastille",
    marks: |clue| marks(clue, clue.numbers[0] as usize),
}

hence::clue! {
    /// The two ends of the line add up to the same as the cells between them.
    name: "double-arrow",
    usage: "LINE",
    role: Role::new("double arrow", "la double flèche", Course::Slant),
    examples: &["r2c1-r2c2 r3c3 r4c3-r4c4"],
    holds: |clue, grid| 2 * grid.sum(&ends(clue)) == grid.sum(&clue.cells),
    compile: |clue, out| {
        clue.require(
            clue.cells.len() > 2,
            "it has no cell between its ends",
            "il n'y a aucune case entre ses bouts",
        )?;
        out.after(&clue.cells).same_sum(&ends(clue), &clue.cells[1..clue.cells.len() - 1])
    },
    french: "double flèche",
    marks: |clue| {
        let circles =
            ends(clue).map(|end| super::disc(clue.centre(end), 40, Tint::Paper, Tint::Red));
        [vec![clue.line(Tint::Red, 6)], circles.into()].concat()
    },
}

const ARROW: Role = Role::new("arrow", "la flèche", Course::Slant);

fn marks(clue: &Placed, width: usize) -> Vec<Decor> {
    let centres: Vec<Point> = clue.cells.iter().map(|&cell| clue.centre(cell)).collect();
    let (pill, shaft) = centres.split_at(width);
    let distance = |from: &&Point| (from.0 - shaft[0].0).pow(2) + (from.1 - shaft[0].1).pow(2);
    let points = pill.iter().min_by_key(distance).into_iter().chain(shaft).copied().collect();
    let (from, to, fill, rim) = (pill[0], pill[width - 1], Tint::Paper, Tint::Dark);
    let shaft = Mark::Line { points, tint: Tint::Dark, width: 5, head: true };
    [shaft, Mark::Disc { from, to, radius: 40, fill, rim }].map(Decor::Mark).into()
}
