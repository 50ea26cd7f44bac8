//! The tridagon: twelve cells in four boxes that three values cannot fill.

use hence::prelude::*;

use super::square::{SMALL, Square, chute, suits_boxes};

hence::rule! {
    /// Take four boxes at the corners of a rectangle, and in each three cells on a diagonal, which
    /// may wrap around. If the diagonals run one way in three boxes and the other way in the fourth,
    /// three values cannot fill the twelve cells. Two boxes of a band or a stack must have the values
    /// in the same cyclic order, and once round the rectangle that order comes back reversed.
    ///
    /// So one of the other candidates of those cells, the guardians, is true. A lone guardian is
    /// placed. If several share a cell, it loses the three values. If they share a value, the cells
    /// that see them all lose it.
    name: "tridagon",
    difficulty: 7.3,
    watches: Grid,
    find: find,
    on: UnitKind::AllDifferent,
    suits: suits_boxes,
    limits: SMALL,
    shape: Shape::filling().cells(12..=12).units(16..=16).houses(16..=16).areas(4..=4),
    example: "5.694...8.4..81....815.6.9..1.........51..9...9865..4.1..8...2..6.4..3....43....9",
    // Without the 6 of r3c6, there is a second guardian, of another cell and another value.
    counter_examples: &[
        "5.694...8.4..81....815...9..1.........51..9...9865..4.1..8...2..6.4..3....43....9",
    ],
    wording: wording,
}

/// The column of each row of a box, on the three diagonals that fall, then the three that rise.
const DIAGONALS: [[usize; 3]; 6] =
    [[0, 1, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0], [0, 2, 1], [1, 0, 2]];

/// Any two bands, or two stacks.
const TWO: [[usize; 2]; 3] = [[0, 1], [0, 2], [1, 2]];

/// Three open cells of a box.
#[derive(Clone, Copy)]
struct Diagonal {
    cells: [CellId; 3],
    values: [Values; 3],
    rises: bool,
}

impl Diagonal {
    fn union(&self) -> Values {
        self.values[0] | self.values[1] | self.values[2]
    }
}

fn find(grid: &Grid, out: &mut Findings) -> Flow {
    let square = Square::of(grid.graph());
    let table = square.candidates(grid);
    let diagonals = |band: usize, stack: usize| {
        DIAGONALS.iter().enumerate().filter_map(move |(rank, columns)| {
            let places = [0, 1, 2].map(|row| (3 * band + row, 3 * stack + columns[row]));
            let values = places.map(|(row, column)| table[row][column]);
            let cells = || places.map(|(row, column)| square.cell(row, column));
            (!values.contains(&Values::NONE)).then(|| Diagonal {
                cells: cells(),
                values,
                rises: rank >= 3,
            })
        })
    };
    let boxes = Vec::from_iter((0..9).map(|rank| Vec::from_iter(diagonals(rank / 3, rank % 3))));
    // No cell sees into all four boxes, so one has no guardian, and gives the three values away.
    let mut triples = Vec::from_iter(boxes.iter().flatten().map(Diagonal::union));
    triples.retain(|values| values.len() == 3);
    triples.sort_unstable();
    triples.dedup();
    for triple in triples {
        for (bands, stacks) in TWO.into_iter().flat_map(|bands| TWO.map(|stacks| (bands, stacks))) {
            out.tick()?;
            let corners =
                [0, 1, 2, 3].map(|rank| &boxes[3 * bands[rank / 2] + stacks[rank % 2]][..]);
            extend(triple, &corners, &mut Vec::new(), &mut |chosen| {
                report(grid, triple, chosen, [bands, stacks], out)
            })?;
        }
    }
    CONTINUE
}

fn guardians(triple: Values, chosen: &[Diagonal]) -> impl Iterator<Item = Candidate> + Clone {
    let cells = chosen.iter().flat_map(|it| it.cells.into_iter().zip(it.values));
    cells.flat_map(move |(cell, values)| (values - triple).at(cell))
}

/// Takes a diagonal in each box that is left, while the guardians share a cell or a value.
fn extend(
    triple: Values,
    boxes: &[&[Diagonal]],
    chosen: &mut Vec<Diagonal>,
    found: &mut dyn FnMut(&[Diagonal]) -> Flow,
) -> Flow {
    let Some((next, rest)) = boxes.split_first() else {
        let is_odd = chosen.iter().filter(|it| it.rises).count() % 2 == 1;
        return if is_odd { found(chosen) } else { CONTINUE };
    };
    for &diagonal in next.iter().filter(|it| it.values.iter().all(|&v| !(v & triple).is_empty())) {
        chosen.push(diagonal);
        let all = guardians(triple, chosen);
        let alike = all.clone().next().is_none_or(|first| {
            all.clone().all(|c| c.cell() == first.cell())
                || all.clone().all(|c| c.value() == first.value())
        });
        drop(all);
        if alike {
            extend(triple, rest, chosen, found)?;
        }
        chosen.pop();
    }
    CONTINUE
}

fn report(
    grid: &Grid,
    triple: Values,
    chosen: &[Diagonal],
    [bands, stacks]: [[usize; 2]; 2],
    out: &mut Findings,
) -> Flow {
    let (square, guardians) = (Square::of(grid.graph()), Vec::from_iter(guardians(triple, chosen)));
    let cells = || chosen.iter().flat_map(|it| it.cells);
    let reason = || {
        let boxes =
            bands.into_iter().flat_map(|band| stacks.map(|stack| square.area(3 * band, 3 * stack)));
        let rows = bands.into_iter().flat_map(chute).map(|row| square.rows[row]);
        let columns = stacks.into_iter().flat_map(chute).map(|column| square.columns[column]);
        Reason::filling(cells(), boxes.flatten().chain(rows).chain(columns))
    };
    let Some(&first) = guardians.first() else { return out.conflict(reason()) };
    let placed = (guardians.len() == 1).then_some(first);
    let lost: Vec<Candidate> = if placed.is_some() {
        Vec::new()
    } else if guardians.iter().all(|c| c.cell() == first.cell()) {
        triple.at(first.cell()).collect()
    } else {
        let others = grid.graph().cells().map(|cell| Candidate::new(cell, first.value()));
        others
            .filter(|&c| grid.has(c) && guardians.iter().all(|&g| g != c && grid.excludes(g, c)))
            .collect()
    };
    out.show(placed, lost, || {
        let (guarded, plain) =
            cells().partition(|&cell| guardians.iter().any(|c| c.cell() == cell));
        (reason(), Pattern::parts([("guardians", guarded), ("cells", plain)]))
    })
}

fn wording(t: &Telling) -> String {
    let (Reason::Filling(filling), guarded @ [_, ..]) = (t.reason(), t.part("guardians")) else {
        return t.plain();
    };
    let triple = t.part("cells").iter().fold(Values::NONE, |all, &c| all | t.grid.candidates(c));
    let guardians = guarded.iter().flat_map(|&cell| (t.grid.candidates(cell) - triple).at(cell));
    let guardians = Vec::from_iter(guardians.map(|c| t.literal(c, true)));
    let diagonals = filling
        .cells
        .chunks(3)
        .map(|cells| Vec::from_iter(cells.iter().map(|&cell| t.cell(cell))).join("-"));
    let (diagonals, triple, all) = (t.list(diagonals), t.values(triple), t.list(&guardians));
    let rest = match guardians.len() {
        1 => say!(t.lang, "their only guardian is true", "leur seul gardien est vrai"),
        _ => say!(t.lang, "one of the guardians {all} is true", "l'un des gardiens {all} est vrai"),
    };
    say!(
        t.lang,
        "of the diagonals {diagonals}, three run one way and one the other, so {triple} alone \
         cannot fill them, and {rest}",
        "des diagonales {diagonals}, trois vont dans un sens et une dans l'autre : {triple} ne \
         peuvent donc les remplir à eux seuls, et {rest}"
    )
}
