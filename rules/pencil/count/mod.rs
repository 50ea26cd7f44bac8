//! Counting with capacity: some counts need so many marks, and those that cover them have no more room.

mod bands;
mod crowding;
mod packing;
mod quota;
mod tiles;
mod tiling;

use hence::prelude::*;

use super::open;

/// Whether a graph is binary, and has a count that needs a mark.
fn suits(graph: &Graph) -> bool {
    let needs =
        |unit| counts_marks(graph, unit) && graph.unit(unit).count().is_some_and(|it| it.least > 0);
    graph.is_binary() && graph.units().any(needs)
}

/// The same, and some count only bounds its marks from above. Most of these rules rest on such.
fn has_caps(graph: &Graph) -> bool {
    let caps = |unit| {
        graph
            .unit(unit)
            .count()
            .is_some_and(|it| it.least < it.most && (it.most as usize) < it.values.len())
    };
    suits(graph) && graph.units().any(caps)
}

/// Whether a unit counts to just one number.
fn is_exact(graph: &Graph, unit: UnitId) -> bool {
    graph.unit(unit).count().is_some_and(|count| count.least == count.most)
}

fn counts_marks(graph: &Graph, unit: UnitId) -> bool {
    graph
        .unit(unit)
        .count()
        .is_some_and(|count| count.values.iter().all(|&it| it == Values::only(Value::MARK)))
}

/// How many more marks a count needs, if it needs any.
fn need(grid: &Grid, unit: UnitId) -> Option<usize> {
    let count = grid.unit(unit).count().filter(|count| count.least > 0);
    let (need, _) = count.and_then(|_| grid.quota(unit))?;
    (need > 0 && counts_marks(grid.graph(), unit)).then_some(need as usize)
}

/// For how many more marks a count has room, if that is fewer than it has open cells.
fn room(grid: &Grid, unit: UnitId) -> Option<usize> {
    let count = grid.unit(unit).count().filter(|count| (count.most as usize) < count.values.len());
    let room = usize::try_from(count.and_then(|_| grid.quota(unit))?.1).ok()?;
    (room < open(grid, unit).count() && counts_marks(grid.graph(), unit)).then_some(room)
}

fn reason(
    bases: impl IntoIterator<Item = UnitId>,
    covers: impl IntoIterator<Item = UnitId>,
) -> Reason {
    Reason::count(bases.into_iter().map(Set::Counted), covers.into_iter().map(Set::Counted))
}

/// The units of some sets.
fn units(sets: &[Set]) -> impl Iterator<Item = UnitId> + Clone {
    sets.iter().filter_map(|set| set.unit())
}

/// How many marks the bases of a step need.
fn needed(t: &Telling) -> usize {
    units(t.reason().bases()).filter_map(|unit| need(t.grid, unit)).sum()
}

/// For how many its covers have room.
fn capacity(t: &Telling) -> i32 {
    units(t.reason().covers()).filter_map(|unit| Some(t.grid.quota(unit)?.1)).sum()
}
