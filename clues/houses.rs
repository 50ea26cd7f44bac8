//! Further houses: sets of cells with no repeat.

use hence::clue::prelude::*;

hence::clue! {
    /// Both long diagonals hold every digit.
    name: "diagonals",
    usage: "",
    role: DIAGONAL,
    examples: &[""],
    holds: |clue, grid| diagonals(clue, 0..2).iter().all(|cells| grid.differ(cells)),
    compile: |clue, out| out.houses(&diagonals(clue, 0..2)),
    french: "diagonales",
    marks: |clue| diagonals(clue, 0..2).into_iter().map(Decor::Stroke).collect(),
}

hence::clue! {
    /// The long diagonal that falls to the right holds every digit.
    name: "falling-diagonal",
    usage: "",
    role: DIAGONAL,
    examples: &[""],
    holds: |clue, grid| diagonals(clue, 0..1).iter().all(|cells| grid.differ(cells)),
    compile: |clue, out| diagonals(clue, 0..1).iter().try_for_each(|cells| out.different(cells)),
    french: "diagonale descendante",
    marks: |clue| diagonals(clue, 0..1).into_iter().map(Decor::Stroke).collect(),
}

hence::clue! {
    /// The long diagonal that rises to the right holds every digit.
    name: "rising-diagonal",
    usage: "",
    role: DIAGONAL,
    examples: &[""],
    holds: |clue, grid| diagonals(clue, 1..2).iter().all(|cells| grid.differ(cells)),
    compile: |clue, out| diagonals(clue, 1..2).iter().try_for_each(|cells| out.different(cells)),
    french: "diagonale montante",
    marks: |clue| diagonals(clue, 1..2).into_iter().map(Decor::Stroke).collect(),
}

hence::clue! {
    /// The windows between the boxes hold every digit, as in a windoku. Boxes must be square.
    name: "windows",
    usage: "",
    role: Role::new("window", "la fenêtre", Course::Area),
    examples: &[""],
    holds: |clue, grid| windows(clue).iter().all(|cells| grid.differ(cells)),
    compile: |clue, out| {
        let side = clue.board.side();
        if side.isqrt().pow(2) != side {
            return Err(Fault::worded(|lang| {
                say!(
                    lang,
                    "windows need square boxes, which {side}×{side} lacks",
                    "les fenêtres demandent des blocs carrés, ce qu'un {side}×{side} n'a pas"
                )
            }));
        }
        out.houses(&windows(clue))
    },
    french: "fenêtres",
    marks: |clue| windows(clue).into_iter().map(Decor::Shade).collect(),
}

hence::clue! {
    /// No digit has the same place in two boxes.
    name: "disjoint",
    usage: "",
    role: Role::new("disjoint group", "le groupe disjoint", Course::Slant),
    examples: &[""],
    holds: |clue, grid| groups(clue).iter().all(|cells| grid.differ(cells)),
    compile: |clue, out| {
        clue.require(
            clue.board.boxes().is_some(),
            "disjoint groups need boxes",
            "les groupes disjoints demandent des blocs",
        )?;
        out.houses(&groups(clue))
    },
    french: "groupes disjoints",
}

hence::clue! {
    /// A region with a thick border, which holds every digit. Those under the key `regions` take the
    /// place of the boxes, and one that is listed as a clue comes on top of them.
    name: "jigsaw",
    usage: "CELLS",
    role: Role::new("region", "la région", Course::Area),
    examples: &["r1c1-r1c4 r2c1-r2c3 r3c1-r3c2"],
    holds: |clue, grid| grid.differ(&clue.cells),
    compile: |clue, out| {
        let is_full = clue.cells.len() == clue.board.side() as usize;
        clue.require(
            is_full,
            "it must have as many cells as a row",
            "il lui faut autant de cases qu'à une ligne",
        )?;
        out.different(&clue.cells)
    },
    french: "irrégulier",
    marks: |clue| vec![Decor::Wall(clue.cells.clone())],
}

hence::clue! {
    /// The shaded cells differ. They need not touch, and may be fewer than a row has.
    name: "extra-region",
    usage: "CELLS",
    role: Role::new("extra region", "la région ajoutée", Course::Area),
    examples: &["r1c1 r2c4 r3c2 r4c3"],
    holds: |clue, grid| grid.differ(&clue.cells),
    compile: |clue, out| out.different(&clue.cells),
    french: "région ajoutée",
    marks: |clue| vec![Decor::Shade(clue.cells.clone())],
}

const DIAGONAL: Role = Role::new("diagonal", "la diagonale", Course::Slant);

/// The falling diagonal is the first.
fn diagonals(clue: &Placed, which: std::ops::Range<usize>) -> Vec<Vec<CellId>> {
    let last = clue.board.side() as usize - 1;
    clue.board.houses(which.len(), &|n, i| (i, if which.start + n == 0 { i } else { last - i }))
}

/// Windows lie one cell in from the edge, and one cell apart.
fn windows(clue: &Placed) -> Vec<Vec<CellId>> {
    let size = clue.board.side().isqrt() as usize;
    let corner = |n: usize| 1 + n * (size + 1);
    clue.board.houses((size - 1).pow(2), &|n, i| {
        (corner(n / (size - 1)) + i / size, corner(n % (size - 1)) + i % size)
    })
}

fn groups(clue: &Placed) -> Vec<Vec<CellId>> {
    let (high, wide) = clue.board.boxes().unwrap_or((1, 1));
    clue.board.houses(high * wide, &|n, i| (i / high * high + n / wide, i % high * wide + n % wide))
}
