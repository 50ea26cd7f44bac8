//! The patterns that one genre has a name for.

mod calcudoku;
mod dots;
mod exclusions;
mod hitori;
mod masyu;
mod only_source;
mod skyscrapers;
mod slitherlink;
mod takuzu;

use hence::graph::{Position, Side};
use hence::prelude::*;

/// Whether a graph is binary, and has a unit of this role.
fn has(graph: &Graph, role: &str) -> bool {
    graph.is_binary() && graph.has_role(role)
}

/// The square of a unit, if it has this role.
fn square(grid: &Grid, unit: UnitId, role: &str) -> Option<(Position, u32)> {
    grid.unit(unit).printed().filter(|_| grid.unit(unit).role() == role)
}

/// Whether one side of a square has an edge that is open.
fn is_open_at(grid: &Grid, at: Position, side: Side) -> bool {
    grid.graph().edge_at(at, side).is_some_and(|edge| grid.is_open(edge))
}

/// The unit of some role whose clue lies on a square of a grid of edges.
fn clue_at(grid: &Grid, at: Position, role: &str) -> Option<(UnitId, u32)> {
    let edge = Side::ALL.into_iter().find_map(|side| grid.graph().edge_at(at, side))?;
    let mut clues =
        grid.graph().units_of(edge).filter_map(|unit| Some((unit, square(grid, unit, role)?)));
    clues.find(|it| it.1.0 == at).map(|(unit, (_, number))| (unit, number))
}
