//! The range of a renban.

use hence::prelude::*;

use super::{keep, subject};

hence::rule! {
    /// The digits of a renban of k cells lie within k − 1 of each other. So a cell that is at most 3
    /// keeps the others of a line of four to at most 6.
    name: "renban-range",
    difficulty: 2.2,
    watches: Unit,
    find: find,
    on: UnitKind::Automaton,
    suits: |graph| graph.units().any(|unit| graph.unit(unit).clue() == Some("renban")),
    shape: Shape::unit().by(Argument::Bounds),
    french_title: "Étendue du renban",
    example: r#"{"size": 6, "givens": "1...................................", "clues": ["renban r1c1 r2c2 r3c3"]}"#,
    wording: wording,
}

/// The cell with the highest lowest candidate, and that with the lowest highest, each with that digit.
fn anchors(grid: &Grid, unit: UnitId) -> Option<[(Value, CellId); 2]> {
    let cells = || grid.unit(unit).cells().iter().map(|&cell| (grid.candidates(cell), cell));
    let high = cells().filter_map(|(left, cell)| Some((left.first()?, cell))).max()?;
    Some([high, cells().filter_map(|(left, cell)| Some((left.last()?, cell))).min()?])
}

fn find(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    let len = grid.unit(unit).cells().len();
    let anchors = anchors(grid, unit).filter(|_| grid.unit(unit).clue() == Some("renban"));
    let Some([(high, _), (low, _)]) = anchors else { return CONTINUE };
    let within =
        |value: &Value| high.index() < value.index() + len && value.index() < low.index() + len;
    // The range is the built-in kind's, so it is taken only as far as the unit bears it out.
    let (range, ways) =
        (grid.graph().values().iter().filter(within).collect::<Values>(), grid.along(unit));
    if ways.iter().all(|left| left.within(range)) {
        return CONTINUE;
    }
    keep(
        grid,
        unit,
        grid.fillings(unit, None).map(|ways| ways.into_iter().map(|kept| kept | range)),
        out,
    )
}

fn wording(t: &Telling) -> String {
    let (clue, len) = (t.line(), t.grid.unit(subject(t)).cells().len());
    let Some([high, low]) = anchors(t.grid, subject(t)) else { return t.plain() };
    let changed = super::narrowed(t);
    let lost = || changed.iter().flat_map(|&(cell, kept)| (t.grid.candidates(cell) - kept).iter());
    let from_below = lost().any(|value| value.index() + len <= high.0.index()).then(|| {
        let (cell, value) = (t.cell(high.1), t.value(high.0));
        say!(t.lang, "{cell} is at least {value}", "{cell} vaut au moins {value}")
    });
    let from_above = lost().any(|value| value.index() >= low.0.index() + len).then(|| {
        let (cell, value) = (t.cell(low.1), t.value(low.0));
        say!(t.lang, "{cell} is at most {value}", "{cell} vaut au plus {value}")
    });
    let bounds = t.list(from_below.into_iter().chain(from_above));
    say!(
        t.lang,
        "{clue} holds {len} consecutive digits, and {bounds}",
        "{clue} porte {len} chiffres consécutifs, et {bounds}"
    )
}
