//! Cells that keep to some digits.

use hence::clue::prelude::*;

hence::clue! {
    /// Each of the cells holds an odd digit.
    name: "odd",
    usage: "CELLS",
    role: Role::new("odd cell", "la case impaire", Course::Slant),
    examples: &["r2c2 r3c4"],
    holds: |clue, grid| grid.of(&clue.cells).iter().all(|digit| digit % 2 == 1),
    compile: |clue, out| each(clue, out, &|digit| digit & 1 == 1),
    french: "impair",
    marks: |clue| {
        clue.cells
            .iter()
            .map(|&cell| super::disc(clue.centre(cell), 38, Tint::Grey, Tint::Grey))
            .collect()
    },
}

hence::clue! {
    /// Each of the cells holds an even digit.
    name: "even",
    usage: "CELLS",
    role: Role::new("even cell", "la case paire", Course::Slant),
    examples: &["r2c2 r3c4"],
    holds: |clue, grid| grid.of(&clue.cells).iter().all(|digit| digit % 2 == 0),
    compile: |clue, out| each(clue, out, &|digit| digit & 1 == 0),
    french: "pair",
    marks: |clue| {
        let square =
            |at| Mark::Tile { at, radius: 36, turned: false, fill: Tint::Grey, rim: Tint::Grey };
        clue.cells.iter().map(|&cell| Decor::Mark(square(clue.centre(cell)))).collect()
    },
}

hence::clue! {
    /// Each of the cells holds one of these digits.
    name: "pencilmarks",
    usage: "DIGIT... CELLS",
    role: Role::new("marked cell", "la case marquée", Course::Slant),
    examples: &["1 2 4 r2c2 r3c4"],
    holds: |clue, grid| grid.of(&clue.cells).iter().all(|digit| clue.numbers.contains(digit)),
    compile: |clue, out| {
        super::check_digits(clue, clue.numbers)?;
        each(clue, out, &|digit| clue.numbers.contains(&digit))
    },
    french: "candidats imposés",
    marks: |clue| {
        let digits: Vec<String> = clue.numbers.iter().map(u32::to_string).collect();
        let gap = if clue.board.side() > 9 { " " } else { "" };
        clue.cells
            .iter()
            .map(|&cell| Decor::Cage(vec![cell], format!("∈{}", digits.join(gap))))
            .collect()
    },
}

fn each(clue: &Placed, out: &mut Compiler, test: &dyn Fn(u32) -> bool) -> Compiled {
    clue.cells.iter().try_for_each(|&cell| out.allow(cell, test))
}
