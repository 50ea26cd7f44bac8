//! Everything that one sum, or one table, can tell, and what other rules on one unit share.

use hence::prelude::*;

hence::rule! {
    /// A candidate is false if no way to fill its run or cage has it. This is complete for one sum,
    /// where whole combinations are not: in two cells that make 10, a 3 needs a 7 beside it.
    name: "sum-patterns",
    difficulty: 2.9,
    watches: Unit,
    find: settle,
    on: UnitKind::Sum,
    propagates: true,
    shape: Shape::unit().sums(1..=1),
    french_title: "Motifs de somme",
    example: r##"{"squares": ["# 8\\ 3\\", "\\3 . .", "\\8 . ."], "candidates": ["12", "12", "1267", "12"]}"##,
    wording: wording,
}

hence::rule! {
    /// A candidate is false if its unit's table has no row with it that the other cells can hold.
    /// This serves any constraint that a family or a puzzle file lists as a table.
    name: "table-patterns",
    difficulty: 2.9,
    watches: Unit,
    find: settle,
    on: UnitKind::Table,
    propagates: true,
    shape: Shape::unit().sums(0..=0).lines(0..=0),
    french_title: "Motifs de table",
    example: r#"{"symbols": "123", "units": [{"cells": "r1c1-r1c3", "each": "exactly-once"}, {"cells": "r1c1-r1c2", "table": ["21", "31", "32"]}]}"#,
    wording: wording,
}

/// Reports all that one unit allows no other way.
pub(super) fn settle(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    let Some(fillings) = grid.fillings(unit, None) else {
        return out.conflict(Reason::unit(unit, []));
    };
    out.narrow(grid.unit(unit).cells().iter().copied().zip(fillings), || Reason::unit(unit, []))
}

/// Reports the cells of a unit that lose something if they keep to these values, or that it cannot be filled.
pub(super) fn keep(
    grid: &Grid,
    unit: UnitId,
    kept: Option<impl IntoIterator<Item = Values>>,
    out: &mut Findings,
) -> Flow {
    let Some(kept) = kept else { return out.conflict(Reason::unit(unit, [])) };
    let cells = grid.unit(unit).cells().iter().copied().zip(kept);
    out.narrow(cells.filter(|&(cell, kept)| !grid.candidates(cell).within(kept)), || {
        Reason::unit(unit, [])
    })
}

/// What each cell of a unit can take, going by the digits that are placed in it alone.
pub(super) fn allowed(grid: &Grid, unit: UnitId) -> Option<ByCell> {
    let cells = grid.unit(unit).cells().iter();
    let left = cells.map(|&cell| grid.value(cell).map_or(grid.graph().values(), Values::only));
    grid.fillings_from(unit, &left.collect::<ByCell>())
}

fn wording(t: &Telling) -> String {
    if t.grid.graph().is_binary() {
        return t.plain();
    }
    let unit = t.line();
    say!(
        t.lang,
        "{unit}: all the ways to fill it from its candidates agree",
        "{unit} : tous les remplissages que permettent ses candidats concordent"
    )
}
