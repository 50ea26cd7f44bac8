//! Techniques for the pencil genres. Most are generic, and go by what a binary graph's units allow.
//! Those in `named` are one genre's own patterns, which find their units by role.

mod connected;
mod count;
mod named;
mod turning;
mod ways;

use hence::prelude::*;

use super::fillings::{allowed, keep, settle};

fn mark(cell: CellId) -> Candidate {
    Candidate::new(cell, Value::MARK)
}

/// The open cells of a unit.
fn open(grid: &Grid, unit: UnitId) -> impl Iterator<Item = CellId> + Clone {
    grid.unit(unit).cells().iter().copied().filter(|&cell| grid.is_open(cell))
}

/// The cells of a unit that hold a value.
fn holding(grid: &Grid, unit: UnitId, value: Value) -> impl Iterator<Item = CellId> + Clone {
    grid.unit(unit).cells().iter().copied().filter(move |&cell| grid.value(cell) == Some(value))
}

/// The different items, in order.
fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort_unstable();
    items.dedup();
    items
}

/// The first unit that a step names.
fn subject(t: &Telling) -> UnitId {
    let sets = t.reason().bases().iter().chain(t.reason().covers()).filter_map(|set| set.unit());
    t.reason().units().chain(sets).next().unwrap_or(UnitId::new(0))
}

/// The square of a unit's clue, and its number.
fn printed(t: &Telling, unit: UnitId) -> (String, u32) {
    t.grid.unit(unit).printed().map(|(at, number)| (at.name(t.lang), number)).unwrap_or_default()
}

/// `1 star`, `2 stars`, or for digits `two 0s`.
fn so_many(t: &Telling, count: impl TryInto<usize>, value: Value) -> String {
    let (count, glyph) = (count.try_into().unwrap_or(0), t.value(value));
    let noun = t.noun(value, count > 1);
    if !glyph.is_ascii_digit() {
        return format!("{count} {noun}");
    }
    let words = t.lang.pick(
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"],
        ["aucun", "un", "deux", "trois", "quatre", "cinq", "six", "sept", "huit", "neuf", "dix"],
    );
    let count = words.get(count).map_or_else(|| count.to_string(), |&word| word.to_owned());
    say!(t.lang, "{count} {noun}", "{count} {glyph}")
}
