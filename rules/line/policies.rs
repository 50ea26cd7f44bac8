//! Policies that choose where a rule looks first. They suit lines, and work on any family.
//!
//! Like `priority`, they take the first rule of the order that has something to look at.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use hence::prelude::*;
use hence::schedule::{Policy, PolicyPlugin, Task, Worklist};
use hence::state::Watch;

hence::inventory::submit!(
    PolicyPlugin::new("most-changed", || Box::new(MostChanged::default())).built_in()
);
hence::inventory::submit!(PolicyPlugin::new("least-slack", || Box::new(LeastSlack)).built_in());

/// How many candidates some cells have beyond one each.
fn spare(grid: &Grid, cells: &[CellId]) -> usize {
    cells.iter().map(|&cell| grid.candidates(cell).len().saturating_sub(1)).sum()
}

/// The first slot that is awake and, if its keys are units, those that wait.
fn waiting(worklist: &Worklist) -> Option<(usize, impl Iterator<Item = UnitId>)> {
    let slot = worklist.first_awake(0..worklist.slots())?;
    let by_unit = matches!(worklist.watch(slot), Watch::Unit | Watch::LastPlace);
    Some((slot, worklist.keys(slot).take_while(move |_| by_unit).map(UnitId::new)))
}

/// The unit that has lost the most candidates since the rule last looked at it.
#[derive(Default)]
struct MostChanged {
    /// The spare candidates that each slot last saw in each unit.
    seen: BTreeMap<(usize, UnitId), usize>,
}

impl Policy for MostChanged {
    fn next(&mut self, worklist: &Worklist, grid: &Grid) -> Option<Task> {
        let (slot, units) = waiting(worklist)?;
        let changes = units.map(|unit| {
            let cells = grid.unit(unit).cells();
            let (blank, now) =
                (cells.len() * (grid.graph().values().len() - 1), spare(grid, cells));
            (Reverse(self.seen.get(&(slot, unit)).unwrap_or(&blank).saturating_sub(now)), unit, now)
        });
        let Some((_, unit, now)) = changes.min() else { return Some(Task::slot(slot)) };
        self.seen.insert((slot, unit), now);
        Some(Task::key(slot, unit.index()))
    }
}

/// The unit with the least freedom: for a line, the cells that are left when its blocks are packed
/// and its empty cells are taken out; for any other, its spare candidates.
struct LeastSlack;

fn slack(grid: &Grid, unit: UnitId) -> usize {
    let unit = grid.unit(unit);
    if !unit.is(UnitKind::Line) {
        return spare(grid, unit.cells());
    }
    let usable = unit.cells().iter().filter(|&&cell| grid.value(cell) != Some(Value::BACKGROUND));
    usable.count().saturating_sub(Block::span(unit.blocks()))
}

impl Policy for LeastSlack {
    fn next(&mut self, worklist: &Worklist, grid: &Grid) -> Option<Task> {
        let (slot, units) = waiting(worklist)?;
        let tightest = units.min_by_key(|&unit| slack(grid, unit));
        Some(tightest.map_or(Task::slot(slot), |unit| Task::key(slot, unit.index())))
    }
}
