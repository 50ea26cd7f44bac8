//! Lines whose two ends bound the rest.

use hence::clue::prelude::*;

use super::{disc, ends, once};

hence::clue! {
    /// The digits along the line lie strictly between those of its two ends.
    name: "between",
    usage: "LINE",
    role: Role::new("between line", "la ligne d'encadrement", Course::Slant),
    examples: &["r2c1-r2c2 r3c3 r4c4"],
    holds: |clue, grid| {
        let (low, high, rest) = read(clue, grid);
        rest.iter().all(|&digit| low < digit && digit < high)
    },
    compile: |clue, out| compile(clue, out, 0, &|low, high, digit| low < digit && digit < high),
    french: "encadrement",
    marks: |clue| {
        let circles = ends(clue).map(|end| disc(clue.centre(end), 40, Tint::Paper, Tint::Dark));
        [vec![clue.line(Tint::Dark, 5)], circles.into()].concat()
    },
}

hence::clue! {
    /// The two ends differ by at least the gap, which is 4 in a 9×9 unless it is given. The digits along
    /// the line lie strictly outside their range.
    name: "lockout",
    usage: "[GAP] LINE",
    role: Role::new("lockout line", "la ligne d'exclusion", Course::Slant),
    examples: &["r2c1-r2c2 r3c3 r4c4", "2 r1c1-r1c3"],
    holds: |clue, grid| {
        let (low, high, rest) = read(clue, grid);
        high - low >= gap(clue) && !rest.iter().any(|digit| (low..=high).contains(digit))
    },
    compile: |clue, out| compile(clue, out, gap(clue), &|low, high, d| d < low || high < d),
    french: "exclusion",
    marks: |clue| {
        let diamond = |end| Mark::Tile {
            at: clue.centre(end),
            radius: 31,
            turned: true,
            fill: Tint::Paper,
            rim: Tint::Blue,
        };
        [vec![clue.line(Tint::Blue, 12)], ends(clue).map(diamond).map(Decor::Mark).into()].concat()
    },
}

fn gap(clue: &Placed) -> u32 {
    clue.number_or(clue.board.side() / 2)
}

/// The lower end, the higher end, and the rest.
fn read(clue: &Placed, grid: &Digits) -> (u32, u32, Vec<u32>) {
    let [a, b] = ends(clue).map(|end| grid[end]);
    (a.min(b), a.max(b), grid.of(&clue.cells[1..clue.cells.len() - 1]))
}

/// The ends are read first.
fn compile(
    clue: &Placed,
    out: &mut Compiler,
    gap: u32,
    fits: &dyn Fn(u32, u32, u32) -> bool,
) -> Compiled {
    let cells = [&ends(clue)[..], &once(&clue.cells[1..clue.cells.len() - 1])].concat();
    let step = |rank, [low, high, ..]: Memory, digit: u32| match rank {
        0 => Some([digit, digit, 0, 0]),
        1 => (low.abs_diff(digit) >= gap).then_some([low.min(digit), low.max(digit), 0, 0]),
        _ => fits(low, high, digit).then_some([low, high, 0, 0]),
    };
    out.after(&clue.cells).automaton(&cells, &step, &|_| true)
}
