//! Whisper lines.

use hence::clue::prelude::*;

hence::clue! {
    /// Neighbours on the line differ by at least the gap. That is half the side unless it is given: 5
    /// in a 9×9, for German whispers. Dutch whispers have 4.
    name: "whisper",
    usage: "[GAP] LINE",
    role: Role::new("whisper", "la ligne de murmures", Course::Slant),
    examples: &["r2c1-r2c2 r3c3 r4c3", "4 r1c1-r1c2 r2c3 r3c2 r2c1 r1c1"],
    holds: |clue, grid| grid.of(&clue.cells).windows(2).all(|d| d[0].abs_diff(d[1]) >= gap(clue)),
    compile: |clue, out| out.chain(&clue.cells, &|a, b| a.abs_diff(b) >= gap(clue)),
    french: "murmures",
    marks: marks,
}

fn gap(clue: &Placed) -> u32 {
    clue.number_or(clue.board.side().div_ceil(2))
}

fn marks(clue: &Placed) -> Vec<Decor> {
    match clue.board.side().div_ceil(2).checked_sub(gap(clue)) {
        Some(0) => vec![clue.line(Tint::Green, 18)],
        Some(1) => vec![clue.line(Tint::Orange, 18)],
        _ => {
            let gap =
                super::label(clue.board.middle(&clue.cells[..2]), 22, format!("≥{}", gap(clue)));
            vec![clue.line(Tint::Green, 18), gap]
        }
    }
}
