//! Sums along a diagonal.

use hence::clue::prelude::*;

hence::clue! {
    /// A diagonal makes the sum, and its digits may repeat. Give its first two cells, from the side of
    /// the clue, or all of them: it runs on to the far edge.
    name: "little-killer",
    usage: "SUM CELLS",
    role: Role::new("little killer", "le petit killer", Course::Slant),
    examples: &["7 r3c1 r2c2", "3 r1c1"],
    holds: |clue, grid| grid.sum(&diagonal(clue)) == clue.numbers[0],
    compile: |clue, out| {
        let (cells, (down, along)) = (diagonal(clue), direction(clue));
        let is_whole = clue.board.beside(cells[0], (-down, -along)).is_none();
        let is_listed =
            cells.starts_with(&clue.cells) && (clue.cells.len() > 1 || cells.len() == 1);
        clue.require(
            is_whole && is_listed,
            "its cells must follow a diagonal from the edge",
            "ses cases doivent suivre une diagonale depuis le bord",
        )?;
        out.sum(&Vec::from_iter(cells.iter().map(|&cell| (cell, 1))), clue.numbers[0] as i32)
    },
    french: "petit killer",
    marks: |clue| {
        let ((x, y), (down, along)) = (clue.centre(clue.cells[0]), direction(clue));
        let back = |far: i32| (x - along * far, y - down * far);
        let arrow =
            Mark::Line { points: vec![back(76), back(56)], tint: Tint::Dark, width: 4, head: true };
        vec![Decor::Mark(arrow), super::label(back(100), 38, clue.numbers[0])]
    },
}

/// A lone cell lies in a corner, which the diagonal cuts off.
fn direction(clue: &Placed) -> (i32, i32) {
    let (row, column) = clue.board.at(clue.cells[0]);
    match clue.cells.get(1).map(|&next| clue.board.at(next)) {
        Some(next) => (if next.0 > row { 1 } else { -1 }, if next.1 > column { 1 } else { -1 }),
        None => (if row == 0 { 1 } else { -1 }, if column == 0 { -1 } else { 1 }),
    }
}

fn diagonal(clue: &Placed) -> Vec<CellId> {
    let next = |&cell: &CellId| clue.board.beside(cell, direction(clue));
    std::iter::successors(Some(clue.cells[0]), next).collect()
}
