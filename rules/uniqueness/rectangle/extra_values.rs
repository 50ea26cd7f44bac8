//! Unique rectangles of types 2, 3 and 5, which reason on the values beyond the pair.

use hence::prelude::*;

use super::super::super::locked_set;
use super::{Rectangle, deadly, escapes, one_extra_wording, shape, shared};

hence::rule! {
    /// Two corners on one side of a rectangle hold only the same two values, and the other two have
    /// one and the same value besides. One of them must take it, or the four could swap the pair
    /// and give a second solution. So no cell that sees both can take it.
    name: "unique-rectangle-2",
    difficulty: 4.45,
    watches: Grid,
    find: type_2,
    on: UnitKind::AllDifferent,
    assumes_unique: true,
    shape: shape(0, 0).unseen(0..=0).escapes(0..=2).extras(0..=1),
    french_title: "Rectangle unique 2",
    example: ".94..6587.76..81..518.7..6.437.619.89518..7.6682..7..1163742895745689213829..5674",
    wording: one_extra_wording,
}

hence::rule! {
    /// Two corners on one side of a rectangle hold only the same two values. One of the other two
    /// must take a different value, or the four could swap the pair and give a second solution. So
    /// those two act as one cell that holds their extra values, and can form a naked pair, triple
    /// or quad with other cells of a unit that they share.
    name: "unique-rectangle-3",
    difficulty: 4.6,
    watches: Grid,
    find: type_3,
    on: UnitKind::AllDifferent,
    assumes_unique: true,
    shape: Shape::swap().cells(5..=7).bases(1..=3).places(0..=0).covers(2..=4).values(2..=4)
        .units(1..=1).unseen(0..=0).escapes(0..=2).solved(0..=0),
    french_title: "Rectangle unique 3",
    example: "..7145.82.157824.98246395..5839142....2573148741268...2.689...44..35..2.1..426...",
    wording: subset_wording,
}

hence::rule! {
    /// The corners of a rectangle hold only two values, but for one and the same extra value in two
    /// opposite corners, or in three. One of those must take it, or the four could swap the pair and
    /// give a second solution. So no cell that sees them all can take it.
    name: "unique-rectangle-5",
    difficulty: 4.6,
    watches: Grid,
    find: type_5,
    on: UnitKind::AllDifferent,
    assumes_unique: true,
    shape: shape(0, 0).extras(0..=1),
    french_title: "Rectangle unique 5",
    example: "
        5  9  7   2  1     68   4   3    68
        3  4  2   7  5689  689  1   58   68
        6  1  8   58 3     4    7   9    2
        1  3  9   58 4568  678  568 2    678
        2  58 568 1  45689 6789 68  4578 3
        4  7  68  3  568   2    568 1    9
        8  58 4   9  7     3    2   6    1
        7  6  38  4  2     1    9   8    5
        89 2  1   6  8     5    3   78   4",
    wording: one_extra_wording,
}

fn type_2<const W: usize>(grid: &Board<W>, out: &mut Findings) -> Flow {
    Rectangle::each(grid, out, |rectangle, out| match rectangle.roof(grid) {
        Some(roof) => one_extra(grid, rectangle, &roof, out),
        None => CONTINUE,
    })
}

fn type_5<const W: usize>(grid: &Board<W>, out: &mut Findings) -> Flow {
    Rectangle::each(grid, out, |rectangle, out| {
        let [_, beside, opposite, below] = rectangle.corners;
        let holders = [beside, below, opposite];
        let count = if rectangle.is_twin(grid, opposite) { 2 } else { 3 };
        one_extra(grid, rectangle, &holders[..count], out)
    })
}

/// Concludes if each of the `holders` has the same one value beyond the pair.
fn one_extra<const W: usize>(
    grid: &Board<W>,
    rectangle: Rectangle,
    holders: &[CellId],
    out: &mut Findings,
) -> Flow {
    let extras = rectangle.extras(grid, holders[0]);
    match extras.single() {
        Some(extra) if holders.iter().all(|&cell| rectangle.extras(grid, cell) == extras) => {
            let targets = grid.seeing(holders.iter().copied()) & grid.places(extra);
            rectangle.eliminate(grid, targets.with(extra), [], [], out)
        }
        _ => CONTINUE,
    }
}

fn type_3<const W: usize>(grid: &Board<W>, out: &mut Findings) -> Flow {
    Rectangle::each(grid, out, |rectangle, out| {
        let Some(roof) = rectangle.roof(grid) else { return CONTINUE };
        let extras = rectangle.extras(grid, roof[0]) | rectangle.extras(grid, roof[1]);
        for unit in shared(grid.graph(), roof).filter(|_| extras.len() >= 2) {
            let others = (grid.cells(unit) & grid.open()) - roof.into_iter().collect();
            for size in extras.len()..=others.len().min(4) {
                // `None` stands for the roof. Each cell carries the extras, to prune early.
                let cells = others.iter().map(|cell| (Some(cell), grid.candidates(cell) | extras));
                let things = [(None, extras)].into_iter().chain(cells);
                locked_set::each(things, size, out, |subset, values, out| {
                    let [None, cells @ ..] = subset else { return CONTINUE };
                    let cells = cells.iter().flatten().copied();
                    let rest = others - cells.clone().collect();
                    let removed = rest.iter().flat_map(|cell| values.at(cell));
                    let covers = values.iter().map(|value| Set::Places(unit, value));
                    rectangle.eliminate(grid, removed, cells.map(Set::Cell), covers, out)
                })?;
            }
        }
        CONTINUE
    })
}

fn subset_wording(t: &Telling) -> String {
    let (deadly, (roof, extras)) = (deadly(t), escapes(t));
    let (extras, cells, values, unit) = (t.either(extras), t.bases(), t.counted(), t.covers());
    say!(
        t.lang,
        "{deadly}; so one of {roof} is {extras}, and with {cells} it uses up {values} in {unit}",
        "{deadly} ; l'une des cases {roof} vaut donc {extras}, et avec {cells} elle épuise \
         {values} dans {unit}"
    )
}
