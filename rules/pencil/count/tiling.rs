//! One count, whose places are covered by others that have just the room that it needs.

use hence::prelude::*;

use super::super::{open, so_many, subject};
use super::tiles::{Tiles, outcome};
use super::{capacity, need, needed, reason, room, units};

hence::rule! {
    /// If all the places that a count has left lie within another, which has room for just as many
    /// marks, the rest of that one takes none. A region inside one row takes that row's stars, and a
    /// square that can be lit only along one run takes that run's bulb.
    name: "confinement",
    difficulty: 2.0,
    watches: Grid,
    find: |grid: &Grid, out: &mut Findings| out.near_changes(2, |base, out| confine(grid, base, out)),
    on: UnitKind::Count,
    suits: super::suits,
    shape: Shape::count().bases(1..=1).covers(1..=1).fins(0..=0),
    example: r##"{"kind": "akari", "clues": [".....", "#..1.", "#.2.1", ".#..1", "....."]}"##,
    wording: confined,
}

hence::rule! {
    /// Cover the places of a count with others, such as 2×2 blocks, that have room for only so many
    /// marks. If that is just what it needs, each of them is full, so they take none outside it. A place
    /// that they leave uncovered takes a mark.
    name: "tiling",
    difficulty: 3.0,
    watches: Grid,
    find: |grid: &Grid, out: &mut Findings| out.near_changes(2, |base, out| alone(grid, base, out)),
    on: UnitKind::Count,
    suits: super::suits,
    shape: Shape::count().bases(1..=1).covers(1..=128),
    french_title: "Pavage",
    example: r#"{"kind": "akari", "clues": ["....", "11..", "..21", "...."]}"#,
    wording: tiled,
}

fn confine(grid: &Grid, base: UnitId, out: &mut Findings) -> Flow {
    let (graph, Some(need), Some(first)) =
        (grid.graph(), need(grid, base), open(grid, base).next())
    else {
        return CONTINUE;
    };
    for cover in
        graph.units_of(first).filter(|&cover| cover != base && room(grid, cover) == Some(need))
    {
        if open(grid, base).all(|cell| graph.rank_in(cover, cell).is_some()) {
            out.conclude(outcome(grid, &[base], &[cover]), [], || reason([base], [cover]))?;
        }
    }
    CONTINUE
}

fn confined(t: &Telling) -> String {
    let (base, cover, needed) =
        (t.capitalised(&t.bases()), t.covers(), so_many(t, needed(t), Value::MARK));
    let places = t.cells(open(t.grid, subject(t)));
    say!(
        t.lang,
        "{base} needs {needed} among {places}, which leaves {cover} no room for more",
        "{base} demande {needed} parmi {places}, ce qui sature {cover}"
    )
}

fn alone(grid: &Grid, base: UnitId, out: &mut Findings) -> Flow {
    need(grid, base).map_or(CONTINUE, |need| tile(grid, &[base], need, out))
}

/// Reports the first cover of some bases that has no room to spare, and settles a cell.
pub fn tile(grid: &Grid, bases: &[UnitId], need: usize, out: &mut Findings) -> Flow {
    let places = bases.iter().flat_map(|&base| open(grid, base));
    let Some(tiles) = Tiles::new(grid, places, |unit| !bases.contains(&unit)) else {
        return CONTINUE;
    };
    let mut flow = CONTINUE;
    tiles.each(tiles.bits(|_| true), need, &mut |cover| {
        let found =
            if cover.units.is_empty() { Vec::new() } else { outcome(grid, bases, &cover.units) };
        let is_new = !found.is_empty();
        flow =
            out.conclude(found, [], || reason(bases.iter().copied(), cover.units.iter().copied()));
        is_new
    });
    flow
}

/// The wording of any step in which some bases are covered with no room to spare.
pub fn tiled(t: &Telling) -> String {
    let (bases, covers) =
        (t.capitalised(&t.units(units(t.reason().bases()))), t.units(units(t.reason().covers())));
    let (needed, room) = (so_many(t, needed(t), Value::MARK), capacity(t));
    let (needs, demande) =
        if t.reason().bases().len() > 1 { ("need", "demandent") } else { ("needs", "demande") };
    let fins = Vec::from_iter(
        t.step.placements().iter().filter(|it| it.value() == Value::MARK).map(|it| it.cell()),
    );
    match t.cells(fins.iter().copied()) {
        _ if fins.is_empty() => say!(
            t.lang,
            "{bases} {needs} {needed} more, in places that lie within {covers}, where there is room for just {room}",
            "{bases} {demande} encore {needed}, dans des places que couvrent {covers}, où il n'en tient que {room}"
        ),
        fins => say!(
            t.lang,
            "{bases} {needs} {needed} more, and but for {fins} the places lie within {covers}, where there is room for only {room}",
            "{bases} {demande} encore {needed}, et sauf {fins}, les places sont couvertes par {covers}, où il n'en tient que {room}"
        ),
    }
}
