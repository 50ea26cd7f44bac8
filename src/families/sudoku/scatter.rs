//! Draws random clues that a full grid keeps.
//!
//! It goes by a kind's usage and its meaning alone, so it serves any kind that is a line, an edge or
//! some cells, and needs no numbers.

use crate::clue::{Board, Clue, ClueKind, Digits};
use crate::graph::{CellId, Value};

/// The names that stand for several kinds.
const SETS: [(&str, &[&str]); 2] = [("kropki", &["white-dot", "black-dot"]), ("xv", &["x", "v"])];

/// How many random lines are tried for each length.
const TRIES: usize = 1500;

/// A random number below a bound.
type Draw<'d> = &'d mut dyn FnMut(usize) -> usize;

/// The kinds that a name asks for, if it asks for any that can be scattered.
pub(super) fn kinds(name: &str) -> Option<Vec<&'static ClueKind>> {
    let names =
        SETS.iter().find(|set| set.0 == name).map_or(std::slice::from_ref(&name), |set| set.1);
    let suits = |kind: &&ClueKind| {
        let usage = kind.usage();
        let words: Vec<&str> =
            usage.split(' ').skip(1).filter(|word| !word.starts_with('[')).collect();
        matches!(words[..], ["LINE"] | ["CELL", "CELL"])
    };
    names.iter().map(|name| ClueKind::named(name).ok().filter(suits)).collect()
}

/// Some clues of each kind, the fewer the more kinds there are. Lines neither meet nor cross.
pub(super) fn clues(
    kinds: &[&ClueKind],
    board: &Board,
    solution: &[Value],
    below: Draw<'_>,
) -> Vec<Clue> {
    let (grid, cells) = (Digits::new(solution), Vec::from_iter(board.cells()));
    let (mut taken, mut edges, mut clues) =
        (vec![false; cells.len()], board.neighbours(), Vec::new());
    // A clue that holds whatever the digits, as a short line can, would say nothing.
    let others: Vec<Digits> = (1..board.side)
        .map(|by| solution.iter().map(move |value| Value::new((value.index() + by) % board.side)))
        .map(|values| Digits::new(&values.collect::<Vec<_>>()))
        .collect();
    let clue = |kind: &ClueKind, cells: &[CellId]| {
        let clue = Clue::new(
            kind.name(),
            &[],
            &Vec::from_iter(cells.iter().map(|c| board.cells[c.index()])),
        )
        .ok()?;
        let placed = board.place(&clue).ok()?;
        let tells =
            (kind.holds)(&placed, &grid) && !others.iter().all(|it| (kind.holds)(&placed, it));
        tells.then(|| clue.clone())
    };
    for &kind in kinds.iter().cycle().take(kinds.len().max(cells.len() / 8)) {
        if kind.usage().ends_with("LINE") {
            let lengths = (3..=4 + below(board.side / 3 + 1)).rev();
            let found = lengths.flat_map(|len| std::iter::repeat_n(len, TRIES)).find_map(|len| {
                let line = walk(board, cells[below(cells.len())], len, &taken, below)?;
                Some((clue(kind, &line)?, line))
            });
            found.iter().flat_map(|it| &it.1).for_each(|cell| taken[cell.index()] = true);
            clues.extend(found.map(|it| it.0));
            continue;
        }
        for _ in 0..3 {
            let holding = edges.iter().enumerate().filter_map(|(rank, &[a, b])| {
                Some((rank, clue(kind, &[a, b]).or_else(|| clue(kind, &[b, a]))?))
            });
            let mut holding: Vec<(usize, Clue)> = holding.collect();
            if !holding.is_empty() {
                let (rank, clue) = holding.swap_remove(below(holding.len()));
                edges.remove(rank);
                clues.push(clue);
            }
        }
    }
    clues.sort_by_key(|clue| (clue.kind().name(), clue.cells()[0]));
    clues
}

/// A random line of free cells that never turns sharply.
fn walk(
    board: &Board,
    from: CellId,
    len: usize,
    taken: &[bool],
    below: Draw<'_>,
) -> Option<Vec<CellId>> {
    const WAYS: [(i32, i32); 8] =
        [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
    let (mut line, mut way) = (vec![from], below(8));
    while line.len() < len {
        way = (way + [0, 0, 1, 2, 6, 7][below(6)]) % 8;
        let ((down, along), last) = (WAYS[way], line[line.len() - 1]);
        let free =
            |step| board.beside(last, step).filter(|c| !taken[c.index()] && !line.contains(c));
        free((down, 0)).or(free((0, along)))?;
        line.push(free((down, along))?);
    }
    (!taken[from.index()]).then_some(line)
}
