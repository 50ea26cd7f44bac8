//! Rules on cells that lie some move apart.

use hence::clue::prelude::*;

hence::clue! {
    /// Cells that lie a knight's move apart differ.
    name: "anti-knight",
    usage: "",
    role: Role::new("knight's move", "le saut de cavalier", Course::Slant),
    examples: &[""],
    holds: |clue, grid| never(clue, grid, &|down, along, _| down * along == 2),
    compile: |clue, out| differ(clue, out, &[(1, -2), (1, 2), (2, -1), (2, 1)]),
    french: "anti-cavalier",
}

hence::clue! {
    /// Cells that touch at a corner differ.
    name: "anti-king",
    usage: "",
    role: Role::new("king's move", "le pas de roi", Course::Slant),
    examples: &[""],
    holds: |clue, grid| never(clue, grid, &|down, along, _| down * along == 1),
    compile: |clue, out| differ(clue, out, &[(1, -1), (1, 1)]),
    french: "anti-roi",
}

hence::clue! {
    /// No digit lies as many steps from another like it as it says, along rows and columns.
    name: "anti-taxicab",
    usage: "",
    role: Role::new("ride", "le trajet", Course::Slant),
    examples: &[""],
    holds: |clue, grid| never(clue, grid, &|down, along, digit| down + along == digit),
    compile: |clue, out| {
        (2..=clue.board.side() as i32).try_for_each(|far| {
            let steps: Vec<_> =
                (1..far).flat_map(|down| [(down, down - far), (down, far - down)]).collect();
            let mut rides = clue.board.apart(&steps);
            rides.retain(|&ride| !out.is_housed(ride));
            out.pairs(&rides, &|a, b| a != b || a != far as u32)
        })
    },
    french: "anti-taxi",
}

hence::clue! {
    /// Every 5 has a 1 just above it, or a 9 just below it. The side must be 9.
    name: "dutch-flatmates",
    usage: "",
    role: Role::new("flat", "l'étage", Course::Slant),
    examples: &[""],
    holds: |clue, grid| {
        let has = |cell, down, digit| {
            clue.board.beside(cell, (down, 0)).is_some_and(|c| grid[c] == digit)
        };
        clue.board.cells().all(|cell| grid[cell] != 5 || has(cell, -1, 1) || has(cell, 1, 9))
    },
    compile: |clue, out| {
        clue.require(clue.board.side() == 9, "the side must be 9", "le côté doit être 9")?;
        clue.board.cells().try_for_each(|cell| {
            let wanted = [(0, 5), (-1, 1), (1, 9)].into_iter();
            let wanted = wanted
                .filter_map(|(down, digit)| Some((clue.board.beside(cell, (down, 0))?, digit)));
            let (cells, digits): (Vec<CellId>, Vec<u32>) = wanted.unzip();
            out.after(&[cell]).count(
                &cells,
                &|rank, digit| (digit == digits[rank]) != (rank == 0),
                1..=3,
            )
        })
    },
    french: "colocataires hollandais",
}

/// Whether no digit repeats at a distance that passes the test: rows, columns, and that digit.
fn never(clue: &Placed, grid: &Digits, test: &dyn Fn(u32, u32, u32) -> bool) -> bool {
    super::twos(&Vec::from_iter(clue.board.cells())).into_iter().all(|[a, b]| {
        let (from, to) = (clue.board.at(a), clue.board.at(b));
        grid[a] != grid[b] || !test(from.0.abs_diff(to.0), from.1.abs_diff(to.1), grid[a])
    })
}

/// Makes cells that lie one of these steps apart differ, unless a house sees to that already.
fn differ(clue: &Placed, out: &mut Compiler, steps: &[(i32, i32)]) -> Compiled {
    let mut moves = clue.board.apart(steps);
    moves.retain(|&cells| !out.is_housed(cells));
    moves.iter().try_for_each(|cells| out.different(cells))
}
