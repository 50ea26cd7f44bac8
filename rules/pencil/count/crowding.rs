//! A mark that would leave some count too little room.

use hence::prelude::*;

use super::super::{distinct, mark, open, printed, so_many, subject};
use super::tiles::Tiles;
use super::{capacity, has_caps, need, needed, reason, room};

const SHAPE: Shape = Shape::count().bases(1..=1).covers(0..=0);

hence::rule! {
    /// A star or a bulb rules out others around it. If that would leave some row, region or number
    /// fewer places than it needs, there is none. So no bulb lies at the corner of a 3.
    name: "crowding",
    difficulty: 2.2,
    watches: Grid,
    find: |grid: &Grid, out: &mut Findings| find(grid, false, out),
    on: UnitKind::Count,
    suits: has_caps,
    shape: SHAPE,
    french_title: "Encombrement",
    example: r#"{"kind": "akari", "clues": ["1.1.", "....", "....", ".#.0"]}"#,
    wording: wording,
}

hence::rule! {
    /// A bulb that would light every place from which some square can be lit, but not that square,
    /// would leave it dark.
    name: "blocked-light",
    difficulty: 2.5,
    watches: Grid,
    find: |grid: &Grid, out: &mut Findings| find(grid, true, out),
    on: UnitKind::Count,
    suits: |graph| graph.has_role("light") && has_caps(graph),
    shape: SHAPE,
    french_title: "Lumière bloquée",
    example: r#"{"kind": "akari", "clues": ["..#.", "...1", "1...", ".#.."]}"#,
    wording: light_wording,
}

hence::rule! {
    /// Crowding, where the places that would be left are enough in number, but lie so close that
    /// [tiling](#tiling) shows them to hold too few.
    name: "crowded-tiling",
    difficulty: 3.6,
    watches: Grid,
    find: |grid: &Grid, out: &mut Findings| out.near_changes(3, |base, out| with_tiles(grid, base, out)),
    on: UnitKind::Count,
    suits: has_caps,
    shape: Shape::count().bases(1..=1).covers(1..=128),
    french_title: "Pavage encombré",
    example: r#"{"kind": "akari", "clues": ["....", ".#.1", "1.2.", "...."]}"#,
    wording: wording,
}

/// Each open cell that would rule out some places of a base, with each of those. Only a count that
/// is not the base, and has room for one mark, does that.
pub fn clashes(grid: &Grid, bases: &[UnitId]) -> Vec<(CellId, CellId)> {
    let places = bases.iter().flat_map(|&base| open(grid, base));
    let mut held = Vec::from_iter(
        places.flat_map(|place| grid.graph().units_of(place).map(move |unit| (unit, place))),
    );
    held.retain(|it| {
        grid.unit(it.0).count().is_some_and(|count| count.most == 1 || count.least == count.most)
    });
    held.sort_unstable();
    let tight = held
        .chunk_by(|a, b| a.0 == b.0)
        .filter(|own| !bases.contains(&own[0].0) && room(grid, own[0].0) == Some(1));
    let pairs = tight.flat_map(|own| {
        open(grid, own[0].0).flat_map(move |cell| own.iter().map(move |it| (cell, it.1)))
    });
    distinct(pairs.filter(|pair| pair.0 != pair.1))
}

fn find(grid: &Grid, wants_light: bool, out: &mut Findings) -> Flow {
    out.near_changes(2, |base, out| {
        let is_wanted = (grid.unit(base).role() == "light") == wants_light;
        let Some(need) = is_wanted.then(|| need(grid, base)).flatten() else { return CONTINUE };
        let (places, clashes) = (open(grid, base).count(), clashes(grid, &[base]));
        let crowding = clashes
            .chunk_by(|a, b| a.0 == b.0)
            .filter(|lost| places - lost.len() < need && lost.len() <= 64);
        out.conclude(crowding.map(|lost| !mark(lost[0].0)), [], || reason([base], []))
    })
}

fn with_tiles(grid: &Grid, base: UnitId, out: &mut Findings) -> Flow {
    let Some(need) = need(grid, base).filter(|&need| need > 1) else { return CONTINUE };
    let Some(tiles) = Tiles::new(grid, open(grid, base), |unit| unit != base) else {
        return CONTINUE;
    };
    for lost in clashes(grid, &[base]).chunk_by(|a, b| a.0 == b.0).filter(|lost| lost.len() <= 64) {
        let cell = lost[0].0;
        let left = tiles.bits(|place| place != cell && lost.iter().all(|it| it.1 != place));
        let most = need - 1 - usize::from(grid.graph().rank_in(base, cell).is_some());
        if let Some(cover) = tiles.tightest(left, most).filter(|cover| !cover.units.is_empty()) {
            out.conclude([!mark(cell)], [], || reason([base], cover.units))?;
        }
    }
    CONTINUE
}

/// `a star at r1c1`, or at any of several cells.
fn supposed(t: &Telling) -> String {
    let cells = t.step.placements().iter().map(|it| t.literal(*it, false));
    Vec::from_iter(cells).join(t.lang.pick(" or ", " ou que "))
}

fn wording(t: &Telling) -> String {
    let (base, needed, supposed) = (t.bases(), so_many(t, needed(t), Value::MARK), supposed(t));
    let rest = match (t.covers(), capacity(t)) {
        (none, _) if none.is_empty() => none,
        (covers, room) => say!(
            t.lang,
            ", with room for only {room} in {covers}",
            ", car il n'en tient que {room} dans {covers}"
        ),
    };
    say!(
        t.lang,
        "If {supposed}, {base} has too few places left for {needed}{rest}",
        "Si {supposed}, {base} manque de place pour {needed}{rest}"
    )
}

fn light_wording(t: &Telling) -> String {
    let ((at, _), supposed) = (printed(t, subject(t)), supposed(t));
    let sources = t.cells(open(t.grid, subject(t)));
    say!(
        t.lang,
        "Only {sources} can light {at}. If {supposed}, they are all lit, and {at} stays dark",
        "Seules {sources} peuvent éclairer {at}. Si {supposed}, elles sont toutes éclairées, et {at} reste dans l'ombre"
    )
}
