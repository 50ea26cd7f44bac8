//! The built-in kinds of clue: one kind, or one family of them, to a file.
//!
//! They use only the public API, as the kinds of any other crate would.

mod arrow;
mod between;
mod cage;
mod chess;
mod colours;
mod copies;
mod counts;
mod digits;
mod dots;
mod equal_sums;
mod houses;
mod indexing;
mod little_killer;
mod order;
mod outside;
mod relation;
mod renban;
mod thermo;
mod whisper;
mod xv;

use hence::clue::prelude::*;

/// A disc of some radius around a point.
fn disc(at: Point, radius: i32, fill: Tint, rim: Tint) -> Decor {
    Decor::Mark(Mark::Disc { from: at, to: at, radius, fill, rim })
}

fn label(at: Point, size: i32, text: impl ToString) -> Decor {
    Decor::Mark(Mark::Label { at, size, text: text.to_string() })
}

/// Refuses a clue whose two cells share no edge.
fn on_edge(clue: &Placed) -> Result<[[CellId; 2]; 1], Fault> {
    let (a, b) = (clue.board.at(clue.cells[0]), clue.board.at(clue.cells[1]));
    clue.require(
        a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1,
        "its cells must share an edge",
        "ses cases doivent avoir un côté commun",
    )?;
    Ok([[clue.cells[0], clue.cells[1]]])
}

/// The neighbours that have no clue of these kinds between them.
fn unmarked(board: &Board, kinds: &[&str]) -> Vec<[CellId; 2]> {
    let (marked, mut edges) = (board.marked(kinds), board.neighbours());
    edges.retain(|edge| !marked.iter().any(|cells| edge.iter().all(|cell| cells.contains(cell))));
    edges
}

/// The first and the last cell of a clue.
fn ends(clue: &Placed) -> [CellId; 2] {
    [clue.cells[0], clue.cells[clue.cells.len() - 1]]
}

/// The cells of a list, each once.
fn once(cells: &[CellId]) -> Vec<CellId> {
    (0..cells.len()).filter(|&at| !cells[..at].contains(&cells[at])).map(|at| cells[at]).collect()
}

/// Every two cells of a list.
fn twos(cells: &[CellId]) -> Vec<[CellId; 2]> {
    (0..cells.len()).flat_map(|at| cells[..at].iter().map(move |&a| [a, cells[at]])).collect()
}

/// Refuses a number that is no digit of the board.
fn check_digits(clue: &Placed, digits: &[u32]) -> Compiled {
    let side = clue.board.side();
    let stray = digits.iter().find(|digit| !(1..=side).contains(digit));
    stray.map_or(Ok(()), |digit| {
        Err(Fault::worded(|lang| {
            say!(lang, "{digit} is outside 1-{side}", "{digit} est hors de 1-{side}")
        }))
    })
}

/// How many digits are low, and as many middle and high. It refuses a board that has no thirds.
fn third(clue: &Placed) -> Result<u32, Fault> {
    let side = clue.board.side();
    clue.require(
        side.is_multiple_of(3),
        "the side must be a multiple of three",
        "le côté doit être un multiple de trois",
    )?;
    Ok(side / 3)
}
