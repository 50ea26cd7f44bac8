//! Thermometers.

use hence::clue::prelude::*;

hence::clue! {
    /// Digits rise from the bulb, which is the first cell. A thermometer that branches is one line
    /// for each tip.
    name: "thermo",
    usage: "LINE",
    role: Role::new("thermometer", "le thermomètre", Course::Slant),
    examples: &["r2c1-r2c2 r3c3 r4c3", "r1c1-r1c2"],
    holds: |clue, grid| grid.of(&clue.cells).is_sorted_by(|a, b| a < b),
    compile: |clue, out| out.chain(&clue.cells, &|a, b| a < b),
    french: "thermomètre",
    marks: |clue| marks(clue, Tint::Grey),
}

hence::clue! {
    /// Digits never fall from the bulb, which is the first cell.
    name: "slow-thermo",
    usage: "LINE",
    role: Role::new("slow thermometer", "le thermomètre lent", Course::Slant),
    examples: &["r2c1 r3c2 r4c3 r3c4 r4c4"],
    holds: |clue, grid| grid.of(&clue.cells).is_sorted(),
    compile: |clue, out| out.chain(&clue.cells, &|a, b| a <= b),
    french: "thermomètre lent",
    marks: |clue| marks(clue, Tint::Paper),
}

fn marks(clue: &Placed, bulb: Tint) -> Vec<Decor> {
    vec![clue.line(Tint::Grey, 26), super::disc(clue.centre(clue.cells[0]), 38, bulb, Tint::Grey)]
}
