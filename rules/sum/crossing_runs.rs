//! The one digit that two sums can share.

use hence::prelude::*;

use super::{union, with_placed};

hence::rule! {
    /// A cell takes a digit that each of its sums can use. If just one of its candidates does, that
    /// is its value: where 3 in two cells crosses 4 in two cells, the digit is 1.
    name: "crossing-runs",
    difficulty: 1.3,
    watches: Cell,
    find: find,
    on: UnitKind::Sum,
    suits: |graph| graph.cells().any(|cell| sums_of(graph, cell).count() > 1),
    shape: Shape::filling().by(Argument::Combinations).cells(1..=1).eliminations(0..=0)
        .sums(2..=32),
    french_title: "Croisement",
    example: "# 6\\ 4\\\n\\3 . .\n\\7 . .",
    wording: wording,
}

fn sums_of(graph: &Graph, cell: CellId) -> impl Iterator<Item = UnitId> + Clone {
    graph.units_of(cell).filter(|&unit| graph.unit(unit).is(UnitKind::Sum))
}

fn find(grid: &Grid, cell: CellId, out: &mut Findings) -> Flow {
    if !grid.is_open(cell) {
        return CONTINUE;
    }
    let held = grid.candidates(cell);
    let usable = sums_of(grid.graph(), cell).map(|u| (u, held & union(with_placed(grid, u))));
    let common = usable.clone().fold(held, |common, (_, digits)| common & digits);
    // Where one sum is enough, the crossing is no part of the reason.
    match common.single().filter(|_| usable.clone().all(|(_, digits)| digits != common)) {
        None => CONTINUE,
        Some(_) if held == common => CONTINUE,
        Some(value) => {
            out.place(cell, value, || Reason::filling([cell], sums_of(grid.graph(), cell)))
        }
    }
}

fn wording(t: &Telling) -> String {
    let Some(cell) = t.step.placements().first().map(|c| c.cell()) else { return t.plain() };
    let allows = t.list(sums_of(t.grid.graph(), cell).map(|unit| {
        let digits = t.either(t.grid.candidates(cell) & union(with_placed(t.grid, unit)));
        let (name, total) = (t.unit(unit), t.grid.unit(unit).total().unwrap_or(0));
        let len = t.grid.unit(unit).cells().len();
        say!(
            t.lang,
            "{name} ({total} in {len}) can use {digits}",
            "{name} ({total} en {len}) admet {digits}"
        )
    }));
    let cell = t.cell(cell);
    say!(t.lang, "at {cell}, {allows}", "en {cell}, {allows}")
}
