//! Cuts a trace down to what one cell needs, by asking the checker which steps it can do without.

use bitvec::prelude::{BitVec, bitvec};

use super::{Proof, Replay};
use crate::graph::{CellId, Graph};
use crate::step::{Reason, Set, Step};
use crate::trace::{Outcome, Trace};

impl Trace {
    /// The steps that `cell` needs, ending with the one that places it. None of them can be left
    /// out, and the result verifies.
    ///
    /// It has no steps if the cell was filled from the start, and is `None` if it never is.
    pub fn why(&self, cell: CellId) -> Option<Trace> {
        (*self.grid.get(cell.index())?)?;
        let places = |step: &Step| step.placements().iter().any(|placed| placed.cell() == cell);
        let steps = &self.steps[..self.steps.iter().position(places).map_or(0, |last| last + 1)];

        // Going backwards needs the position before each step, so note what each one changes.
        let mut replay = Replay::new(&self.puzzle);
        let mut undo = Vec::with_capacity(steps.len());
        for step in steps {
            let before: Vec<_> = (reach(replay.graph, step).into_iter())
                .map(|cell| (cell, replay.live[cell], replay.placed[cell]))
                .collect();
            replay.apply(step);
            let changed = |&(cell, live, placed): &_| {
                (live, placed) != (replay.live[cell], replay.placed[cell])
            };
            undo.push(before.into_iter().filter(changed).collect::<Vec<(usize, _, _)>>());
        }

        // Last step first. Each kept step comes with the cells that its reason reads.
        let mut kept: Vec<(&Step, Vec<usize>)> = Vec::new();
        for (step, changes) in steps.iter().zip(undo).rev() {
            let mut changed: BitVec = bitvec![0; self.grid.len()];
            for (cell, live, placed) in changes {
                (replay.live[cell], replay.placed[cell]) = (live, placed);
                changed.set(cell, true);
            }
            let reads_changed = |cells: &[usize]| cells.iter().any(|&cell| changed[cell]);
            let mut without = replay.clone();
            let needed = kept.is_empty()
                || kept.iter().rev().any(|(later, cells)| {
                    let fails =
                        reads_changed(cells) && without.prove_step(later) != Ok(Proof::Whole);
                    without.apply(later);
                    fails
                });
            if needed {
                let mut cells = Vec::new();
                read_by(replay.graph, step.reason(), &mut cells);
                kept.push((step, cells));
            }
        }

        let steps: Vec<Step> = kept.into_iter().rev().map(|(step, _)| step.clone()).collect();
        steps.iter().for_each(|step| replay.apply(step));
        let (puzzle, method, grid) = (self.puzzle.clone(), self.method.clone(), replay.values());
        let (outcome, runs) = (Outcome::Partial, Vec::new());
        Some(Trace {
            puzzle,
            method,
            steps,
            outcome,
            conflict: None,
            grid,
            runs,
            cut_short: Vec::new(),
            claimed: None,
        })
    }
}

/// The cells that applying a step can change.
fn reach(graph: &Graph, step: &Step) -> Vec<usize> {
    let units =
        step.placements().iter().flat_map(|placed| graph.all_different_units(placed.cell()));
    let peers = units.flat_map(|unit| graph.unit(unit).cells()).copied();
    let own = step.placements().iter().chain(step.eliminations()).map(|candidate| candidate.cell());
    own.chain(peers).map(CellId::index).collect()
}

/// Adds the cells on whose candidates a reason depends. With no reason, that may be any.
fn read_by(graph: &Graph, reason: &Reason, cells: &mut Vec<usize>) {
    let of_unit = |unit| graph.unit(unit).cells().iter().map(|cell| cell.index());
    match reason {
        Reason::Unstated | Reason::Suppose(_) => cells.extend(0..graph.cells().len()),
        Reason::Unit { .. } | Reason::Sum(_) | Reason::Filling(_) => {
            cells.extend(reason.units().flat_map(of_unit))
        }
        Reason::Count(_) | Reason::Swap(_) => {
            cells.extend(reason.pairs().iter().map(|(cell, _)| cell.index()));
            for base in reason.bases() {
                match *base {
                    Set::Cell(cell) => cells.push(cell.index()),
                    Set::Places(unit, _) | Set::Pair(unit, ..) => cells.extend(of_unit(unit)),
                }
            }
        }
    }
}
