//! Lines along which the digits go round some classes.

use hence::clue::prelude::*;

use super::{once, third, twos};

hence::clue! {
    /// Any three cells in a row along the line hold a low, a middle and a high digit: one of 123, one
    /// of 456 and one of 789. The side must be a multiple of three.
    name: "entropic",
    usage: "LINE",
    role: Role::new("entropic line", "la ligne entropique", Course::Slant),
    examples: &["r2c1-r2c2 r3c3 r4c3-r4c4", "r1c1-r1c2"],
    holds: |clue, grid| holds(clue, grid, 3, &|digit| (digit - 1) * 3 / clue.board.side()),
    compile: |clue, out| {
        let third = third(clue)?;
        compile(clue, out, 3, &|digit| (digit - 1) / third)
    },
    french: "entropique",
    marks: |clue| vec![clue.line(Tint::Peach, 20)],
}

hence::clue! {
    /// Any so many cells in a row along the line, three unless it is given, leave different remainders
    /// by that number: one of 147, one of 258 and one of 369. With 2 it is a parity line.
    name: "modular",
    usage: "[MODULUS] LINE",
    role: Role::new("modular line", "la ligne modulaire", Course::Slant),
    examples: &["r2c1-r2c2 r3c3 r4c3-r4c4", "2 r1c1 r2c2 r3c3", "5 r1c1-r1c6"],
    holds: |clue, grid| holds(clue, grid, clue.number_or(3), &|digit| digit % clue.number_or(3)),
    compile: |clue, out| {
        let modulus = clue.number_or(3);
        clue.require(
            (2..=clue.board.side()).contains(&modulus),
            "its modulus must be 2 to the side",
            "son modulo doit aller de 2 au côté",
        )?;
        compile(clue, out, modulus, &|digit| digit % modulus)
    },
    french: "modulaire",
    marks: |clue| match clue.number_or(3) {
        2 => vec![clue.line(Tint::Red, 18)],
        3 => vec![clue.line(Tint::Teal, 18)],
        other => {
            let modulus =
                super::label(clue.board.middle(&clue.cells[..2]), 22, format!("%{other}"));
            vec![clue.line(Tint::Teal, 18), modulus]
        }
    },
}

fn holds(clue: &Placed, grid: &Digits, classes: u32, class: &dyn Fn(u32) -> u32) -> bool {
    let mut stretches = clue.cells.windows(clue.cells.len().min(classes as usize));
    stretches.all(|cells| twos(cells).iter().all(|&[a, b]| class(grid[a]) != class(grid[b])))
}

fn compile(
    clue: &Placed,
    out: &mut Compiler,
    classes: u32,
    class: &dyn Fn(u32) -> u32,
) -> Compiled {
    let (cells, reach) = (&clue.cells, classes as usize - 1);
    if reach > 3 || once(cells).len() < cells.len() {
        let near =
            |at: usize| cells[at.saturating_sub(reach)..at].iter().map(move |&a| [a, cells[at]]);
        let pairs: Vec<_> = (0..cells.len()).flat_map(near).collect();
        return out.pairs(&pairs, &|a, b| class(a) != class(b));
    }
    let step = |_, last: Memory, digit| {
        let mut next = [class(digit) + 1, last[0], last[1], 0];
        next[reach..].fill(0);
        (!last.contains(&next[0])).then_some(next)
    };
    out.automaton(cells, &step, &|_| true)
}
