//! A line with a relation of the setter's own.

use hence::clue::prelude::*;

hence::clue! {
    /// The numbers come in twos. Each digit of the line, and the next, are one of those twos.
    name: "allowed-pairs",
    usage: "DIGIT... LINE",
    role: Role::new("pair line", "la ligne de couples", Course::Slant),
    examples: &["1 3 3 1 2 4 3 4 r2c1-r2c2 r3c3"],
    holds: |clue, grid| {
        grid.of(&clue.cells).windows(2).all(|step| clue.numbers.chunks(2).any(|pair| pair == step))
    },
    compile: |clue, out| {
        let (pairs, odd) = clue.numbers.as_chunks();
        clue.require(
            odd.is_empty(),
            "its numbers must come in twos",
            "ses nombres doivent aller par deux",
        )?;
        super::check_digits(clue, clue.numbers)?;
        out.chain(&clue.cells, &|a, b| pairs.contains(&[a, b]))
    },
    french: "couples permis",
    marks: |clue| {
        let knots =
            clue.cells.iter().map(|&c| super::disc(clue.centre(c), 9, Tint::Violet, Tint::Violet));
        [clue.line(Tint::Violet, 6)].into_iter().chain(knots).collect()
    },
}
