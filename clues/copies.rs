//! Cells that hold the same digits as others.

use hence::clue::prelude::*;

hence::clue! {
    /// The line reads the same from either end.
    name: "palindrome",
    usage: "LINE",
    role: Role::new("palindrome", "le palindrome", Course::Slant),
    examples: &["r1c2 r2c2 r3c3 r3c4 r4c5", "r2c2 r3c3 r4c4"],
    holds: |clue, grid| grid.of(&clue.cells).iter().eq(grid.of(&clue.cells).iter().rev()),
    compile: |clue, out| {
        let mirrored = clue.cells.iter().zip(clue.cells.iter().rev()).map(|(&a, &b)| [a, b]);
        out.pairs(&Vec::from_iter(mirrored.take(clue.cells.len() / 2)), &|a, b| a == b)
    },
    marks: |clue| vec![clue.line(Tint::Grey, 22)],
}

hence::clue! {
    /// The first half of the cells holds the same digits as the second half, in the same order.
    name: "clone",
    usage: "LINE",
    role: Role::new("clone", "le clone", Course::Slant),
    examples: &["r1c1-r1c2 r4c3-r4c4"],
    holds: |clue, grid| grid.of(parts(clue, 2)[0]) == grid.of(parts(clue, 2)[1]),
    compile: |clue, out| {
        clue.require(
            clue.cells.len().is_multiple_of(2),
            "it needs an even number of cells",
            "il lui faut un nombre pair de cases",
        )?;
        let twins = parts(clue, 2)[0].iter().zip(parts(clue, 2)[1]).map(|(&a, &b)| [a, b]);
        out.pairs(&twins.collect::<Vec<_>>(), &|a, b| a == b)
    },
    marks: |clue| marks(clue, 2),
}

hence::clue! {
    /// The cells fall into so many parts of one size, which all hold the same digits, in any order.
    name: "same-digits",
    usage: "PARTS LINE",
    role: Role::new("copy", "la copie", Course::Slant),
    examples: &["2 r1c1-r1c2 r4c3-r4c4", "3 r1c1 r2c4 r4c2"],
    holds: |clue, grid| {
        let sorted = |part: &[CellId]| {
            let mut digits = grid.of(part);
            digits.sort_unstable();
            digits
        };
        parts(clue, clue.numbers[0]).windows(2).all(|two| sorted(two[0]) == sorted(two[1]))
    },
    compile: same_digits,
    french: "mêmes chiffres",
    marks: |clue| marks(clue, clue.numbers[0]),
}

fn parts<'c>(clue: &'c Placed, count: u32) -> Vec<&'c [CellId]> {
    clue.cells.chunks(clue.cells.len() / count as usize).collect()
}

fn same_digits(clue: &Placed, out: &mut Compiler) -> Compiled {
    let count = clue.numbers[0];
    let is_even = count > 1 && clue.cells.len().is_multiple_of(count as usize);
    clue.require(
        is_even,
        "its cells must fall into two or more parts of one size",
        "ses cases doivent former au moins deux parts de même taille",
    )?;
    for two in parts(clue, count).windows(2) {
        let size = two[0].len();
        if size == 1 {
            out.pairs(&[[two[0][0], two[1][0]]], &|a, b| a == b)?;
        }
        // One part has a digit as often as the other, so as seldom as the other lacks it.
        for digit in (1..=clue.board.side()).filter(|_| size > 1) {
            out.count(
                &two.concat(),
                &|rank, d| (d == digit) == (rank < size),
                size as i32..=size as i32,
            )?;
        }
    }
    Ok(())
}

/// Each part is shaded, and bears the letter of its clue.
fn marks(clue: &Placed, count: u32) -> Vec<Decor> {
    let all = clue.board.marked(&["clone", "same-digits"]);
    let rank = all.iter().position(|cells| *cells == clue.cells).unwrap_or(0);
    let letter = char::from(b'a' + (rank % 26) as u8);
    let mark =
        |part: &[CellId]| [Decor::Shade(part.into()), Decor::Cage(part.into(), letter.into())];
    parts(clue, count).into_iter().flat_map(mark).collect()
}
