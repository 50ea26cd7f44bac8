//! Lines and sets of cells that fall into pieces of one sum.

use hence::clue::prelude::*;

use super::label;

hence::clue! {
    /// The borders of the boxes or regions cut the line into pieces, which all have the same sum. A line
    /// that comes back to a box starts a new piece.
    name: "region-sum",
    usage: "LINE",
    role: Role::new("region-sum line", "la ligne à sommes égales", Course::Slant),
    examples: &["r2c1-r2c4 r3c4 r4c4"],
    holds: |clue, grid| holds(&by_region(clue), grid),
    compile: |clue, out| {
        clue.require(
            clue.board.region(clue.cells[0]).is_some(),
            "the grid has no boxes or regions",
            "la grille n'a ni blocs ni régions",
        )?;
        compile(&by_region(clue), out.after(&clue.cells))
    },
    french: "sommes par région",
    marks: |clue| vec![clue.line(Tint::Blue, 18)],
}

hence::clue! {
    /// Cells that lie as far from the middle of the line have the same sum, two by two. A middle cell
    /// holds that sum.
    name: "zipper",
    usage: "LINE",
    role: Role::new("zipper", "la fermeture éclair", Course::Slant),
    examples: &["r2c1-r2c2 r3c3 r4c3-r4c4", "r1c1-r1c2 r2c3 r3c3"],
    holds: |clue, grid| holds(&mirrored(clue), grid),
    compile: |clue, out| compile(&mirrored(clue), out.after(&clue.cells)),
    french: "fermeture éclair",
    marks: |clue| {
        let middle = &clue.cells[(clue.cells.len() - 1) / 2..=clue.cells.len() / 2];
        let knot = super::disc(clue.board.middle(middle), 20, Tint::Violet, Tint::Violet);
        vec![clue.line(Tint::Violet, 18), knot]
    },
}

hence::clue! {
    /// The numbers say how many cells each piece has. All the pieces have the same sum.
    name: "equal-sums",
    usage: "SIZE... LINE",
    role: Role::new("equal sums", "l'égalité de sommes", Course::Slant),
    examples: &["2 3 r1c1-r1c2 r3c2-r3c4"],
    holds: |clue, grid| holds(&by_size(clue), grid),
    compile: |clue, out| {
        let fits = clue.numbers.iter().sum::<u32>() as usize == clue.cells.len();
        clue.require(
            fits && !clue.numbers.contains(&0),
            "its sizes must add up to its cells",
            "la somme de ses tailles doit être son nombre de cases",
        )?;
        compile(&by_size(clue), out)
    },
    french: "sommes égales",
    marks: |clue| by_size(clue).into_iter().map(|piece| Decor::Cage(piece, "=".into())).collect(),
}

hence::clue! {
    /// The line can be cut into pieces that each make the sum, as a ten line can.
    name: "sum-line",
    usage: "SUM LINE",
    role: Role::new("sum line", "la ligne de sommes", Course::Slant),
    examples: &["5 r1c1-r1c2 r2c3 r3c3"],
    holds: |clue, grid| {
        let (sum, total) = (clue.numbers[0], grid.sum(&clue.cells));
        let is_cut = |at: u32| (0..=clue.cells.len()).any(|len| grid.sum(&clue.cells[..len]) == at);
        total % sum == 0 && (0..total / sum).all(|piece| is_cut(piece * sum))
    },
    compile: |clue, out| {
        let sum = clue.numbers[0];
        clue.require(sum > 0, "its sum is 0", "sa somme est 0")?;
        let step = |_, [so_far, ..]: Memory, digit: u32| {
            (so_far + digit <= sum).then_some([(so_far + digit) % sum, 0, 0, 0])
        };
        out.automaton(&clue.cells, &step, &|[so_far, ..]| so_far == 0)
    },
    french: "ligne de sommes",
    marks: |clue| {
        vec![
            clue.line(Tint::Grey, 14),
            label(clue.board.middle(&clue.cells[..2]), 22, clue.numbers[0]),
        ]
    },
}

fn by_region(clue: &Placed) -> Vec<Vec<CellId>> {
    let together = |a: &CellId, b: &CellId| clue.board.region(*a) == clue.board.region(*b);
    // A closed loop names its first cell again, and its two ends are one piece.
    let cells = clue.cells.strip_suffix(&clue.cells[..1]).unwrap_or(&clue.cells);
    let mut pieces: Vec<Vec<CellId>> = cells.chunk_by(together).map(<[_]>::to_vec).collect();
    if cells.len() < clue.cells.len()
        && pieces.len() > 1
        && together(&cells[0], &cells[cells.len() - 1])
    {
        let last = pieces.pop().unwrap_or_default();
        pieces[0].splice(..0, last);
    }
    pieces
}

fn mirrored(clue: &Placed) -> Vec<Vec<CellId>> {
    let (cells, last) = (&clue.cells, clue.cells.len() - 1);
    let piece = |at: usize| {
        if 2 * at == last { vec![cells[at]] } else { vec![cells[at], cells[last - at]] }
    };
    (0..=last / 2).map(piece).collect()
}

fn by_size(clue: &Placed) -> Vec<Vec<CellId>> {
    let mut cells = clue.cells.iter().copied();
    clue.numbers.iter().map(|&size| cells.by_ref().take(size as usize).collect()).collect()
}

fn holds(pieces: &[Vec<CellId>], grid: &Digits) -> bool {
    pieces.iter().all(|piece| grid.sum(piece) == grid.sum(&pieces[0]))
}

/// Each piece equals the shortest. Unless that is one cell, which holds the sum, each also equals
/// the next few, so that what one piece knows reaches the others.
fn compile(pieces: &[Vec<CellId>], out: &mut Compiler) -> Compiled {
    let mut pieces: Vec<&[CellId]> = pieces.iter().map(Vec::as_slice).collect();
    pieces.sort_by_key(|piece| piece.len());
    for (rank, piece) in pieces.iter().enumerate().skip(1) {
        let near =
            if pieces[0].len() == 1 { &[] } else { &pieces[rank.saturating_sub(3).max(1)..rank] };
        pieces[..1].iter().chain(near).try_for_each(|other| out.same_sum(other, piece))?;
    }
    Ok(())
}
