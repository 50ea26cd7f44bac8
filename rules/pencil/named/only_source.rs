//! The last way to light a square.

use hence::prelude::*;

use super::super::{open, printed, settle, subject};

hence::rule! {
    /// Every white square must be lit. If only one place is left from which it can be, a bulb goes there.
    name: "only-source",
    difficulty: 1.5,
    watches: Unit,
    find: find,
    on: UnitKind::Count,
    suits: |graph| super::has(graph, "light"),
    shape: Shape::unit().by(Argument::Placed).open(1..=1),
    french_title: "Seule source",
    example: r##"{"kind": "akari", "clues": [".3.#", "..#.", ".#..", "#.1."]}"##,
    wording: wording,
}

fn find(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    let is_last = grid.unit(unit).role() == "light" && open(grid, unit).nth(1).is_none();
    if is_last { settle(grid, unit, out) } else { CONTINUE }
}

fn wording(t: &Telling) -> String {
    match (printed(t, subject(t)).0, t.cells(open(t.grid, subject(t)))) {
        (at, source) if at == source => say!(
            t.lang,
            "No other square can light {at}",
            "Aucune autre case ne peut éclairer {at}"
        ),
        (at, source) => say!(
            t.lang,
            "Only {source} can still light {at}",
            "Seule {source} peut encore éclairer {at}"
        ),
    }
}
