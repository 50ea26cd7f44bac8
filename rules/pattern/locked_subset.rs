//! Locked subsets: naked subsets that lie where a box and a line cross.

use hence::prelude::*;

use super::super::locked_set;

/// Each cell is a base twice, once for each unit.
const fn shape(size: u32) -> Shape {
    let sets = 2 * size;
    let cells = Shape::count().bases(sets..=sets).places(0..=0).repeats(size..=size);
    cells.surplus(0..=0).values(size..=size).units(2..=2).areas(1..=2).fins(0..=0)
}

hence::rule! {
    /// A naked pair whose cells share both a box and a line, and which removes candidates from
    /// both at once.
    name: "locked-pair",
    difficulty: 2.9,
    watches: Unit,
    find: find::<2>,
    on: UnitKind::AllDifferent,
    shape: shape(2),
    french_title: "Paire verrouillée",
    example: "....9...5....2....394.8.621...84.2.7.1.27....7.263....671352948..8.......35..8...",
    wording: wording,
}

hence::rule! {
    /// A naked triple whose cells share both a box and a line, and which removes candidates from
    /// both at once.
    name: "locked-triple",
    difficulty: 3.5,
    watches: Unit,
    find: find::<3>,
    on: UnitKind::AllDifferent,
    shape: shape(3),
    french_title: "Triplet verrouillé",
    example: ".461..3.538....9.4.95234..89..85...38.3647...5..3...8.6.9.2...7..8......43.9....1",
    wording: wording,
}

fn find<const SIZE: usize>(grid: &Grid, area: UnitId, out: &mut Findings) -> Flow {
    let (unit, open) = (grid.unit(area), grid.open_spots(area));
    if unit.course() != Course::Area || !locked_set::may_be_naked::<SIZE>(grid, area) {
        return CONTINUE;
    }
    let narrow: Spots =
        open.iter().filter(|&spot| grid.candidates(unit.cells()[spot]).len() <= SIZE).collect();
    for crossing in unit.crossings().iter().filter(|c| (c.here & narrow).len() >= SIZE) {
        let cells = unit.cells_at(crossing.here & narrow).map(|c| (c, grid.candidates(c)));
        locked_set::each(cells, SIZE, out, |cells, values, out| {
            let units = [area, crossing.other];
            let removed = units.map(|unit| {
                let open = grid.unit(unit).cells_at(grid.open_spots(unit));
                let others = open.filter(|cell| !cells.contains(cell));
                others.flat_map(move |cell| (grid.candidates(cell) & values).at(cell))
            });
            if removed.iter().any(|removed| removed.clone().next().is_none()) {
                return CONTINUE;
            }
            out.eliminate(removed.into_iter().flatten(), || {
                let covers = units.map(|unit| values.iter().map(move |v| Set::Places(unit, v)));
                let bases = cells.iter().chain(cells).copied().map(Set::Cell);
                Reason::count(bases, covers.into_iter().flatten())
            })
        })?;
    }
    CONTINUE
}

fn wording(t: &Telling) -> String {
    let (cells, values, units) = (t.bases(), t.counted(), t.covers());
    say!(
        t.lang,
        "{cells} hold only {values} and lie in both {units}, so no other cell of either can",
        "{cells} se partagent {values}, qui ne vont donc nulle part ailleurs dans {units}"
    )
}
