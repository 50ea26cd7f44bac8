//! Cuts a trace down to what some of its steps need, by asking the checker which steps it can do without.

use bitvec::prelude::{BitVec, bitvec};

use super::{Replay, Rules};
use crate::graph::{CellId, Graph, Value};
use crate::step::{Reason, Set, Step};
use crate::trace::{Outcome, Trace};

/// See [`Trace::why`].
pub(crate) fn why(trace: &Trace, rules: &Rules<'_>, cell: CellId) -> Option<Trace> {
    (*trace.grid.get(cell.index())?)?;
    let places = |step: &Step| step.fills(trace.puzzle.graph(), cell);
    let steps = &trace.steps[..trace.steps.iter().position(places).map_or(0, |last| last + 1)];
    let (steps, grid) = needed(Replay::new(&trace.puzzle), rules, steps, places, usize::MAX);
    Some(Trace {
        puzzle: trace.puzzle.clone(),
        method: trace.method.clone(),
        steps,
        outcome: Outcome::Partial,
        conflict: None,
        grid,
        runs: Vec::new(),
        cut_short: Vec::new(),
        skipped: Vec::new(),
        claimed: None,
    })
}

/// The wanted steps and those that they need, and the grid that they give. Once it has replayed
/// `work` steps and cells, it keeps the rest.
pub(crate) fn needed(
    mut replay: Replay<'_>,
    rules: &Rules<'_>,
    steps: &[Step],
    is_wanted: impl Fn(&Step) -> bool,
    mut work: usize,
) -> (Vec<Step>, Vec<Option<Value>>) {
    // Going backwards needs the position before each step, so note what each one changes.
    let mut undo = Vec::with_capacity(steps.len());
    for step in steps {
        let before: Vec<_> = (reach(replay.graph, step).into_iter())
            .map(|cell| (cell, replay.live[cell], replay.placed[cell]))
            .collect();
        replay.apply(step);
        let changed =
            |&(cell, live, placed): &_| (live, placed) != (replay.live[cell], replay.placed[cell]);
        undo.push(before.into_iter().filter(changed).collect::<Vec<(usize, _, _)>>());
    }

    // Last step first. Each kept step comes with the cells that its reason reads.
    let mut kept: Vec<(&Step, Vec<usize>)> = Vec::new();
    for (step, changes) in steps.iter().zip(undo).rev() {
        for &(cell, live, placed) in &changes {
            (replay.live[cell], replay.placed[cell]) = (live, placed);
        }
        let needed = is_wanted(step) || work == 0 || {
            let mut changed: BitVec = bitvec![0; replay.live.len()];
            changes.iter().for_each(|change| changed.set(change.0, true));
            work = work.saturating_sub(kept.len() + changed.len() / 16);
            let mut without = replay.clone();
            kept.iter().rev().any(|(later, cells)| {
                let fails =
                    cells.iter().any(|&cell| changed[cell]) && !without.proves(rules, later);
                without.apply(later);
                fails
            })
        };
        if needed {
            let mut cells = Vec::new();
            read_by(replay.graph, step, &mut cells);
            kept.push((step, cells));
        }
    }

    let steps: Vec<Step> = kept.into_iter().rev().map(|(step, _)| step.clone()).collect();
    steps.iter().for_each(|step| replay.apply(step));
    (steps, replay.values())
}

/// The cells that applying a step can change.
fn reach(graph: &Graph, step: &Step) -> Vec<usize> {
    let units =
        step.placements().iter().flat_map(|placed| graph.all_different_units(placed.cell()));
    let peers = units.flat_map(|unit| graph.unit(unit).cells()).copied();
    let own = step.placements().iter().chain(step.eliminations()).map(|candidate| candidate.cell());
    own.chain(peers).map(CellId::index).collect()
}

/// Adds the cells on whose candidates a step's proof, shape or pattern can depend.
fn read_by(graph: &Graph, step: &Step, cells: &mut Vec<usize>) {
    let (reason, of_unit) =
        (step.reason(), |unit| graph.unit(unit).cells().iter().map(|c| c.index()));
    match reason {
        Reason::Unstated | Reason::Suppose(_) | Reason::Swap(_) => {
            cells.extend(0..graph.cells().len())
        }
        Reason::Filling(_) if !reason.counts().is_empty() => cells.extend(0..graph.cells().len()),
        Reason::Unit { .. } | Reason::Sum(_) => {
            cells.extend(reason.units().chain(reason.parts().iter().copied()).flat_map(of_unit))
        }
        Reason::Cut(cut) => cells.extend(
            (cut.cells.iter().chain(&cut.chosen).map(|cell| cell.index()))
                .chain(cut.needing.iter().copied().flat_map(of_unit)),
        ),
        Reason::Filling(filling) => cells.extend(
            reason.units().flat_map(of_unit).chain(filling.cells.iter().map(|c| c.index())),
        ),
        Reason::Count(_) => {
            let pairs = reason
                .covers()
                .iter()
                .filter(|cover| matches!(cover, Set::Pair(..) | Set::Counted(_)));
            for set in reason.bases().iter().chain(pairs) {
                match *set {
                    Set::Cell(cell) => cells.push(cell.index()),
                    Set::Places(unit, _) | Set::Pair(unit, ..) | Set::Counted(unit) => {
                        cells.extend(of_unit(unit))
                    }
                }
            }
            // These can rule out a fin.
            let placed = step.placements().iter().filter(|_| graph.is_binary());
            let units = step
                .eliminations()
                .iter()
                .chain(placed)
                .flat_map(|lost| graph.units_of(lost.cell()));
            cells.extend(units.filter(|&unit| !graph.unit(unit).only_differs()).flat_map(of_unit));
        }
    }
}
