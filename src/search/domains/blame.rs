//! Traces a conflict some way back, to the candidates whose loss led to it. This only steers guesses,
//! so it is quick rather than exact.

use super::lower::{Demand, Lowered, Model};
use super::store::{Cause, Store, is_single};
use crate::graph::{CellId, Values};

/// The most changes whose causes are blamed in their turn.
const DEPTH: usize = 16;

#[derive(Debug)]
pub(super) struct Blame {
    /// By cell: the lost values that are blamed.
    blamed: Vec<u32>,
    cells: Vec<CellId>,
    /// The changes that were taken back on the way, with what they had left.
    undone: Vec<(CellId, u32)>,
}

fn lowest(values: u32) -> u32 {
    values & values.wrapping_neg()
}

impl Blame {
    pub fn new(cells: usize) -> Blame {
        Blame { blamed: vec![0; cells], cells: Vec::new(), undone: Vec::new() }
    }

    /// The culprits of the conflict that the store's cause has just met.
    pub fn trace(
        &mut self,
        model: &Model,
        store: &mut Store,
    ) -> impl Iterator<Item = (CellId, Values)> {
        let emptied = store.emptied.map(|cell| (cell, store.get(cell)));
        emptied.into_iter().for_each(|(cell, left)| self.add(cell, model.graph.values().0 & !left));
        self.follow(store.cause, emptied, model, store);
        let mut depth = 0;
        for change in store.trail.iter().rev() {
            if depth == DEPTH || matches!(change.cause, Cause::Guess) {
                break;
            }
            let left = std::mem::replace(&mut store.domains[change.cell.index()], change.had);
            self.undone.push((change.cell, left));
            let lost = change.had & !left & self.blamed[change.cell.index()];
            if lost != 0 {
                self.follow(change.cause, Some((change.cell, lost)), model, store);
                depth += 1;
            }
        }
        self.undone.drain(..).rev().for_each(|(cell, left)| store.domains[cell.index()] = left);
        self.cells
            .drain(..)
            .map(|cell| (cell, Values(std::mem::take(&mut self.blamed[cell.index()]))))
    }

    #[inline]
    fn add(&mut self, cell: CellId, values: u32) {
        if self.blamed[cell.index()] == 0 && values != 0 {
            self.cells.push(cell);
        }
        self.blamed[cell.index()] |= values;
    }

    /// Blames the losses by which a cause took some values from a cell, or else failed.
    fn follow(&mut self, cause: Cause, lost: Option<(CellId, u32)>, model: &Model, store: &Store) {
        let (own, lost) = (lost.map(|lost| lost.0), lost.map_or(0, |lost| lost.1));
        match cause {
            Cause::Guess => {}
            Cause::Peer(peer) => self.add(peer, model.graph.values().0 & !store.get(peer)),
            Cause::Pair(other) => {
                let pairs =
                    own.iter().flat_map(|&own| model.pairs.of(own)).filter(|pair| pair.0 == other);
                let suiting = pairs.fold(0, |all, pair| all | model.allowed(pair.1, lost));
                self.add(other, suiting & !store.get(other));
            }
            Cause::Constraint(rank) => {
                self.constraint(&model.constraints[rank as usize], own, lost, model, store)
            }
        }
    }

    fn constraint(
        &mut self,
        constraint: &Lowered,
        own: Option<CellId>,
        lost: u32,
        model: &Model,
        store: &Store,
    ) {
        let (cells, all) = (model.cells(constraint), model.graph.values().0);
        let others = cells.iter().copied().filter(|&cell| Some(cell) != own);
        let inside = if own.is_some_and(|own| cells.contains(&own)) { lost } else { 0 };
        let missing = all & !others.clone().fold(inside, |any, cell| any | store.get(cell));
        let values = match &constraint.demand {
            Demand::House => lowest(missing),
            Demand::Cage(cage) if let Some(sets) = cage.few_sets() => {
                // Each set that would have served lacks a cell, or a value, or else a way to share them.
                let sets = sets.filter(|set| inside == 0 || set & inside != 0);
                sets.fold(lost & !inside, |values, set| {
                    let set = if is_single(set & inside) { set & !inside } else { set };
                    match others.clone().find(|&cell| store.get(cell) & set == 0) {
                        Some(cell) => self.add(cell, set),
                        None if set & missing == 0 => return values | set,
                        None if set & missing & values == 0 => {
                            return values | lowest(set & missing);
                        }
                        None => {}
                    }
                    values
                })
            }
            _ => all,
        };
        others.for_each(|cell| self.add(cell, values & !store.get(cell)));
    }
}
