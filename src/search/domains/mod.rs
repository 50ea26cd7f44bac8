//! The space for any graph that has no line: one word for each cell, and a queue of constraints.
//!
//! A search needs none of the bitboards that rules read, and it runs no rule, so no plugin has a say
//! in its verdicts.

mod lower;
mod narrow;
mod sum;

use std::collections::VecDeque;
use std::sync::Arc;

use super::branch::BLOCK;
use super::tree::{Propagated, Space};
use crate::clock::Clock;
use crate::graph::{Candidate, CellId, Constraint, Graph, UnitKind, Values};
use crate::state::Start;
use lower::Model;

/// A grid of nothing but houses gains more from the engine's intersections.
pub(super) fn suits(graph: &Graph) -> bool {
    !graph.has(UnitKind::Line)
        && graph.units().any(|unit| *graph.unit(unit).constraint() != Constraint::ExactlyOnce)
}

#[derive(Debug)]
pub(super) struct Domains {
    model: Model,
    store: Store,
    /// The cells of the last conflict.
    culprits: Vec<CellId>,
    yields: Vec<Yield>,
}

/// How often an implied constraint has been of use lately. Most seldom are, and then seldom run.
#[derive(Clone, Copy, Debug, Default)]
struct Yield {
    runs: u32,
    gains: u32,
    skips: u32,
}

impl Yield {
    #[inline]
    fn is_due(&mut self) -> bool {
        self.skips = (self.skips + 1) % 32;
        self.runs <= 64 + 8 * self.gains || self.skips == 0
    }

    #[inline]
    fn note(&mut self, failed: bool, narrowed: bool) {
        self.runs += 1;
        self.gains += if failed { 4 } else { narrowed.into() };
        if self.runs > 2048 {
            (self.runs, self.gains) = (self.runs / 2, self.gains / 2);
        }
    }
}

/// What changes in a search.
#[derive(Debug)]
struct Store {
    domains: Vec<u32>,
    /// Each changed cell, with what it had before.
    trail: Vec<(CellId, u32)>,
    /// How much of the trail has been passed on to peers, pairs and the queue.
    passed: usize,
    /// The graph's own constraints, and the implied ones, which wait for those.
    queues: [VecDeque<u32>; 2],
    queued: Vec<bool>,
    /// By block of cells.
    changed: Vec<bool>,
    held: Vec<Values>,
    /// Room for the walks of diagrams: when each node was last seen, and whether it led anywhere.
    visits: Vec<u64>,
    now: u64,
}

#[inline]
fn is_single(values: u32) -> bool {
    values & values.wrapping_sub(1) == 0
}

impl Store {
    #[inline]
    fn get(&self, cell: CellId) -> u32 {
        self.domains[cell.index()]
    }

    /// Keeps a cell to these values, unless it has none of them.
    #[inline]
    fn keep(&mut self, cell: CellId, values: u32) -> Option<()> {
        let had = self.get(cell);
        if had & !values != 0 {
            if had & values == 0 {
                return None;
            }
            self.domains[cell.index()] = had & values;
            self.trail.push((cell, had));
        }
        Some(())
    }
}

impl Domains {
    pub fn new(graph: &Arc<Graph>) -> Domains {
        let (model, cells) = (Model::new(graph), graph.cells().len());
        let store = Store {
            domains: vec![0; cells],
            trail: Vec::with_capacity(8 * cells),
            passed: 0,
            queues: Default::default(),
            queued: vec![false; model.constraints.len()],
            changed: vec![false; cells.div_ceil(BLOCK)],
            held: vec![Values::NONE; cells],
            visits: vec![0; model.nodes],
            now: 0,
        };
        let yields = vec![Yield::default(); model.constraints.len() - model.own];
        Domains { model, store, culprits: Vec::new(), yields }
    }

    /// Tells the peers and the pairs of each changed cell, and queues its constraints.
    #[inline]
    fn pass_on(&mut self) -> Result<(), [CellId; 2]> {
        let Domains { model, store, .. } = self;
        while let Some(&(cell, _)) = store.trail.get(store.passed) {
            store.passed += 1;
            store.changed[cell.index() / BLOCK] = true;
            let left = store.get(cell);
            if left == 0 {
                return Err([cell; 2]);
            } else if is_single(left) {
                for &peer in model.peers.of(cell) {
                    store.keep(peer, !left).ok_or([cell, peer])?;
                }
            }
            for &(other, masks) in model.pairs.of(cell) {
                let masks = &model.masks[masks as usize..];
                let allowed = Values(left).iter().fold(0, |all, value| all | masks[value.index()]);
                store.keep(other, allowed).ok_or([cell, other])?;
            }
            for &constraint in model.watchers.of(cell) {
                if !std::mem::replace(&mut store.queued[constraint as usize], true) {
                    store.queues[usize::from(constraint as usize >= model.own)]
                        .push_back(constraint);
                }
            }
        }
        Ok(())
    }
}

impl Space for Domains {
    type Mark = usize;

    /// Clauses lack the implied sums, so where there are any the descent gets the longer turns.
    fn conflict_cost(&self) -> u64 {
        if self.yields.is_empty() { 4 } else { 2 }
    }

    /// On a sudoku of the usual size, learning seldom decides what the descent does not, and with
    /// even turns it took nine tenths of the time of the hardest.
    fn patience(&self) -> u64 {
        if self.model.has_houses && self.store.domains.len() <= 100 { 16 } else { 1 }
    }

    fn is_tangled(&self) -> bool {
        self.model.has_houses
    }

    fn load(&mut self, start: Start<'_>) {
        let (store, graph) = (&mut self.store, &self.model.graph);
        store.domains.fill(graph.values().0);
        store.held.fill(Values::NONE);
        for c in start.placed {
            store.domains[c.cell().index()] = Values::only(c.value()).0;
        }
        for c in start.removed {
            store.domains[c.cell().index()] &= !Values::only(c.value()).0;
        }
        store.trail.clear();
        store.trail.extend(graph.cells().zip(store.domains.iter().copied()));
        store.passed = 0;
        store.queues.iter_mut().for_each(VecDeque::clear);
        self.yields.fill(Yield::default());
        store.queued.fill(false);
    }

    fn propagate(&mut self, clock: &mut Clock) -> Propagated {
        loop {
            if let Err(cells) = self.pass_on() {
                cells[..].clone_into(&mut self.culprits);
                return Propagated::Conflict;
            }
            let next = self.store.queues.iter_mut().find_map(VecDeque::pop_front);
            let Some(next) = next else { return Propagated::Settled };
            self.store.queued[next as usize] = false;
            let constraint = &self.model.constraints[next as usize];
            let mut implied =
                (next as usize).checked_sub(self.model.own).map(|it| &mut self.yields[it]);
            if implied.as_mut().is_some_and(|it| !it.is_due()) {
                continue;
            }
            let before = self.store.trail.len();
            let failed = constraint.narrow(&self.model, &mut self.store).is_none();
            implied.into_iter().for_each(|it| it.note(failed, self.store.trail.len() > before));
            if failed {
                self.model.cells(constraint).clone_into(&mut self.culprits);
                return Propagated::Conflict;
            } else if constraint.is_slow && clock.tick() {
                return Propagated::Timeout;
            }
        }
    }

    fn culprits(&self) -> &[CellId] {
        &self.culprits
    }

    fn open(&self, cell: CellId) -> Option<Values> {
        Some(Values(self.store.get(cell))).filter(|left| !is_single(left.0))
    }

    fn take_changed(&mut self, block: usize) -> bool {
        std::mem::take(&mut self.store.changed[block])
    }

    fn last_held(&self, cell: CellId) -> Values {
        self.store.held[cell.index()]
    }

    fn candidates(&self) -> Vec<Values> {
        self.store.domains.iter().copied().map(Values).collect()
    }

    fn mark(&self) -> usize {
        self.store.trail.len()
    }

    fn undo(&mut self, mark: usize) {
        let store = &mut self.store;
        store
            .queues
            .iter_mut()
            .flat_map(|queue| queue.drain(..))
            .for_each(|constraint| store.queued[constraint as usize] = false);
        for (cell, had) in store.trail.drain(mark..).rev() {
            let left = std::mem::replace(&mut store.domains[cell.index()], had);
            if is_single(left) {
                store.held[cell.index()] = Values(left);
            }
            store.changed[cell.index() / BLOCK] = true;
        }
        store.passed = mark;
    }

    fn suppose(&mut self, candidate: Candidate, holds: bool) {
        let value = Values::only(candidate.value()).0;
        let kept = self.store.keep(candidate.cell(), if holds { value } else { !value });
        kept.expect("a guess is one of several candidates");
    }
}
