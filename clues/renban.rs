//! Lines whose digits are all consecutive, or none of them.

use hence::clue::prelude::*;

use super::{once, twos};

hence::clue! {
    /// The line holds consecutive digits, in any order and with no repeat.
    name: "renban",
    usage: "LINE",
    role: Role::new("renban", "le renban", Course::Slant),
    examples: &["r2c1-r2c2 r3c3 r4c4", "r1c1-r1c2"],
    holds: |clue, grid| {
        let mut digits = grid.of(&once(&clue.cells));
        digits.sort_unstable();
        digits.windows(2).all(|d| d[0] + 1 == d[1])
    },
    compile: renban,
    marks: |clue| vec![clue.line(Tint::Pink, 20)],
}

hence::clue! {
    /// No two digits of the line are equal or consecutive, wherever they stand on it.
    name: "nabner",
    usage: "LINE",
    role: Role::new("nabner", "le nabner", Course::Slant),
    examples: &["r2c2 r3c3 r4c4"],
    holds: |clue, grid| {
        twos(&once(&clue.cells)).iter().all(|&[a, b]| grid[a].abs_diff(grid[b]) > 1)
    },
    compile: nabner,
    marks: |clue| vec![clue.line(Tint::Yellow, 20)],
}

fn renban(clue: &Placed, out: &mut Compiler) -> Compiled {
    let cells = once(&clue.cells);
    let step = |rank, [low, high, ..]: Memory, digit: u32| {
        let (low, high) =
            if rank == 0 { (digit, digit) } else { (low.min(digit), high.max(digit)) };
        (high - low < cells.len() as u32).then_some([low, high, 0, 0])
    };
    out.automaton(&cells, &step, &|_| true)?;
    out.role(Role::new("renban line", "la ligne renban", Course::Slant)).different(&cells)
}

fn nabner(clue: &Placed, out: &mut Compiler) -> Compiled {
    let cells = once(&clue.cells);
    // On a larger grid there are too many sets of digits to remember.
    if clue.board.side() > 16 {
        out.pairs(&twos(&cells), &|a, b| a.abs_diff(b) > 1)?;
    } else {
        let step = |_, [barred, ..]: Memory, digit: u32| {
            (barred >> digit & 1 == 0).then_some([barred | 0b111 << (digit - 1), 0, 0, 0])
        };
        out.automaton(&cells, &step, &|_| true)?;
    }
    out.role(Role::new("nabner line", "la ligne nabner", Course::Slant)).different(&cells)
}
