//! Several counts that lie within one, and need all that it has room for.

use hence::prelude::*;

use super::super::{distinct, open, so_many};
use super::tiles::outcome;
use super::{counts_marks, is_exact, reason, units};

/// The most partial packings that are tried in one count.
const WORK: usize = 500;

hence::rule! {
    /// If some counts that share no place lie within another, and need as many marks as it has room
    /// for, the rest of it takes none. In takuzu, a line's last 1s must go where they prevent three 0s
    /// in a row, and the other way round.
    name: "packing",
    difficulty: 2.6,
    watches: Grid,
    find: |grid: &Grid, out: &mut Findings| out.near_changes(2, |whole, out| find(grid, whole, out)),
    on: UnitKind::Count,
    suits: super::has_caps,
    shape: Shape::count().bases(1..=128).covers(1..=128),
    french_title: "Places réservées",
    example: r#"{"kind": "takuzu",
        "clues": ["....11", "...0..", "0.....", "......", "1.....", "1...1."]}"#,
    wording: wording,
}

/// How many more of its open cells a count needs with a value, and for how many it has room.
fn quota(grid: &Grid, unit: UnitId, value: Value) -> Option<(i32, i32)> {
    let ((need, room), places) = (grid.quota(unit)?, open(grid, unit).count() as i32);
    counts_marks(grid.graph(), unit).then_some(if value == Value::MARK {
        (need, room)
    } else {
        (places - room, places - need)
    })
}

/// Adds to `taken` some `parts` that share no cell, until they need `room` and `is_new` holds.
fn pack(
    parts: &[(UnitId, u128, i32)],
    used: u128,
    room: i32,
    taken: &mut Vec<UnitId>,
    work: &mut usize,
    is_new: &dyn Fn(u128) -> bool,
) -> bool {
    if room <= 0 || *work == 0 {
        return room == 0 && is_new(used);
    }
    *work -= 1;
    (0..parts.len()).filter(|&rank| parts[rank].1 & used == 0).any(|rank| {
        let (unit, cells, need) = parts[rank];
        taken.push(unit);
        pack(&parts[rank + 1..], used | cells, room - need, taken, work, is_new)
            || taken.pop().is_none()
    })
}

fn find(grid: &Grid, whole: UnitId, out: &mut Findings) -> Flow {
    let is_exact = is_exact(grid.graph(), whole);
    let places = Vec::from_iter(open(grid, whole).filter(|_| is_exact));
    if !(3..=128).contains(&places.len()) {
        return CONTINUE;
    }
    let near = distinct(
        places.iter().flat_map(|&cell| grid.graph().units_of(cell)).filter(|&it| it != whole),
    );
    let bit = |cell| Some(1 << places.iter().position(|&place| place == cell)?);
    let inside = Vec::from_iter(
        near.into_iter()
            .filter_map(|unit| Some((unit, open(grid, unit).map(bit).sum::<Option<u128>>()?))),
    );
    // Where only marks are sought, to count the blanks is to tile.
    let is_even = grid.graph().look(Value::BACKGROUND) == grid.graph().look(Value::MARK);
    for value in [Value::MARK, Value::BACKGROUND].into_iter().take(1 + usize::from(is_even)) {
        let parts = inside
            .iter()
            .filter_map(|&(unit, cells)| Some((unit, cells, quota(grid, unit, value)?.0)));
        let (parts, mut taken) = (Vec::from_iter(parts.filter(|part| part.2 > 0)), Vec::new());
        let room = quota(grid, whole, value).map_or(0, |quota| quota.1);
        if room > 0
            && pack(&parts, 0, room, &mut taken, &mut { WORK }, &|used| {
                (used.count_ones() as usize) < places.len()
            })
        {
            let (bases, covers) =
                if value == Value::MARK { (taken, vec![whole]) } else { (vec![whole], taken) };
            out.conclude(outcome(grid, &bases, &covers), [], || reason(bases, covers))?;
        }
    }
    CONTINUE
}

fn wording(t: &Telling) -> String {
    let Some(value) = t.step.placements().first().map(|&placed| (!placed).value()) else {
        return t.plain();
    };
    let (bases, covers) = (t.reason().bases(), t.reason().covers());
    let (parts, whole) = if value == Value::MARK { (bases, covers) } else { (covers, bases) };
    let room: i32 = units(whole).filter_map(|unit| Some(quota(t.grid, unit, value)?.1)).sum();
    let places = units(parts).map(|unit| {
        let (need, cells) =
            (quota(t.grid, unit, value).map_or(0, |it| it.0), t.cells(open(t.grid, unit)));
        let (need, unit) = (so_many(t, need, value), t.unit(unit));
        say!(t.lang, "{need} among {cells} for {unit}", "{need} parmi {cells} pour {unit}")
    });
    let (whole, room, places) = (
        t.capitalised(&t.units(units(whole))),
        so_many(t, room, value),
        Vec::from_iter(places).join(t.lang.pick("; ", " ; ")),
    );
    say!(
        t.lang,
        "{whole} has room for just {room} more, and it takes {places}",
        "{whole} n'a plus de place que pour {room}, et il faut {places}"
    )
}
