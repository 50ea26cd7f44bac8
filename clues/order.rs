//! Cells that are greater or smaller than their neighbours.

use hence::clue::prelude::*;

hence::clue! {
    /// The first digit is greater than its neighbour, the second.
    name: "greater-than",
    usage: "CELL CELL",
    role: Role::new("sign", "le signe", Course::Slant),
    examples: &["r2c2 r2c3"],
    holds: |clue, grid| grid[clue.cells[0]] > grid[clue.cells[1]],
    compile: |clue, out| out.pairs(&super::on_edge(clue)?, &|a, b| a > b),
    french: "comparaison",
    marks: |clue| vec![Decor::Greater(clue.cells[0], clue.cells[1])],
}

hence::clue! {
    /// Each of the cells is smaller than its neighbours, but for those that are minima too.
    name: "minimum",
    usage: "CELLS",
    role: Role::new("minimum", "le minimum", Course::Slant),
    examples: &["r2c2-r2c3 r4c1"],
    holds: |clue, grid| edges(clue, "minimum").iter().all(|&[own, other]| grid[own] < grid[other]),
    compile: |clue, out| out.pairs(&edges(clue, "minimum"), &|own, other| own < other),
    marks: |clue| marks(clue, "minimum", [44, 35]),
}

hence::clue! {
    /// Each of the cells is greater than its neighbours, but for those that are maxima too, as in a
    /// fortress.
    name: "maximum",
    usage: "CELLS",
    role: Role::new("maximum", "le maximum", Course::Slant),
    examples: &["r2c2-r2c3 r4c1"],
    holds: |clue, grid| edges(clue, "maximum").iter().all(|&[own, other]| grid[own] > grid[other]),
    compile: |clue, out| out.pairs(&edges(clue, "maximum"), &|own, other| own > other),
    marks: |clue| marks(clue, "maximum", [35, 44]),
}

/// Each cell of the clue, with each neighbour that lacks its mark.
fn edges(clue: &Placed, kind: &str) -> Vec<[CellId; 2]> {
    let (alike, steps) = (clue.board.marked(&[kind]).concat(), [(-1, 0), (0, -1), (0, 1), (1, 0)]);
    let around = |&cell: &CellId| steps.map(|step| Some([cell, clue.board.beside(cell, step)?]));
    clue.cells.iter().flat_map(around).flatten().filter(|edge| !alike.contains(&edge[1])).collect()
}

/// A chevron for each edge, whose tails and tip lie so far from the cell's centre.
fn marks(clue: &Placed, kind: &str, [tails, tip]: [i32; 2]) -> Vec<Decor> {
    let chevron = |[own, other]: [CellId; 2]| {
        let ((x, y), to) = (clue.centre(own), clue.centre(other));
        let (dx, dy) = ((to.0 - x).signum(), (to.1 - y).signum());
        let point =
            |(out, aside): (i32, i32)| (x + dx * out + dy * aside, y + dy * out + dx * aside);
        let points = [(tails, -10), (tip, 0), (tails, 10)].map(point).into();
        Decor::Mark(Mark::Line { points, tint: Tint::Dark, width: 3, head: false })
    };
    let shade = Decor::Shade(clue.cells.clone());
    [shade].into_iter().chain(edges(clue, kind).into_iter().map(chevron)).collect()
}
