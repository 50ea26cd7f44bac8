//! The space for any graph that has no line: one word for each cell, and a queue of constraints.
//!
//! A search needs none of the bitboards that rules read, and it runs no rule, so no plugin has a say
//! in its verdicts.

mod blame;
mod cage;
mod lower;
mod narrow;
mod queue;
mod store;
mod sum;

use std::sync::Arc;

use super::branch::BLOCK;
use super::tree::{Propagated, Space};
use crate::clock::Clock;
use crate::graph::{Candidate, CellId, Graph, UnitKind, Values};
use crate::state::Start;
use blame::Blame;
use lower::{Demand, Model};
use narrow::Visits;
use queue::{Queue, Yields};
use store::{Cause, Change, Store, is_single};

/// A grid of nothing but houses gains more from the engine's intersections.
pub(super) fn suits(graph: &Graph) -> bool {
    !graph.has(UnitKind::Line) && graph.units().any(|unit| !graph.unit(unit).is_house())
}

#[derive(Debug)]
pub(super) struct Domains {
    model: Model,
    store: Store,
    /// How much of the trail has been passed on to peers and pairs.
    passed: usize,
    /// The graph's own constraints, and the implied ones, which wait for those.
    queues: [Queue; 2],
    yields: Yields,
    visits: Visits,
    blame: Blame,
    /// By block of cells.
    changed: Vec<bool>,
    /// By cell.
    held: Vec<Values>,
    paired: Vec<Values>,
}

impl Domains {
    pub fn new(graph: &Arc<Graph>) -> Domains {
        let (model, cells) = (Model::new(graph), graph.cells().len());
        let (domains, trail) = (vec![0; cells], Vec::with_capacity(8 * cells));
        Domains {
            store: Store { domains, trail, cause: Cause::Guess, emptied: None },
            passed: 0,
            queues: [model.own, model.implied()].map(Queue::new),
            yields: Yields::default(),
            visits: Visits::new(model.nodes),
            blame: Blame::new(cells),
            changed: vec![false; cells.div_ceil(BLOCK)],
            held: vec![Values::NONE; cells],
            paired: vec![Values::NONE; cells],
            model,
        }
    }

    /// Whether it is a grid with houses, of about the usual size.
    fn is_sudoku(&self) -> bool {
        !self.model.peer_bits.is_empty()
    }

    /// Tells the peers and the pairs of each changed cell.
    #[inline]
    fn pass_on(&mut self) -> Option<()> {
        let Domains { model, store, .. } = self;
        while let Some(&Change { cell, .. }) = store.trail.get(self.passed) {
            self.passed += 1;
            self.changed[cell.index() / BLOCK] = true;
            let left = store.get(cell);
            if left == 0 {
                return None;
            } else if is_single(left) {
                store.cause = Cause::Peer(cell);
                store.remove(model.peers.of(cell), left)?;
            }
            for &(other, masks) in model.pairs.of(cell) {
                store.cause = Cause::Pair(cell);
                store.keep(other, model.allowed(masks, left))?;
            }
        }
        Some(())
    }
}

impl Space for Domains {
    type Mark = usize;

    /// Clauses lack the implied sums, so where there are any the descent gets the longer turns.
    fn conflict_cost(&self) -> u64 {
        if self.model.implied() == 0 { 4 } else { 2 }
    }

    /// On a sudoku, neither a restart nor learning often decides what a long descent does not.
    fn patience(&self) -> u64 {
        if self.is_sudoku() { 16 } else { 1 }
    }

    fn is_tangled(&self) -> bool {
        self.model.has_houses
    }

    fn load(&mut self, start: Start<'_>) {
        let (store, graph) = (&mut self.store, &self.model.graph);
        store.domains.fill(graph.values().0);
        self.held.fill(Values::NONE);
        for c in start.placed {
            store.domains[c.cell().index()] = Values::only(c.value()).0;
        }
        for c in start.removed {
            store.domains[c.cell().index()] &= !Values::only(c.value()).0;
        }
        let cells = graph.cells().zip(&store.domains);
        store.trail.clear();
        store.trail.extend(cells.map(|(cell, &had)| Change { cell, had, cause: Cause::Guess }));
        (self.passed, store.cause) = (0, Cause::Guess);
        self.queues.iter_mut().for_each(|queue| queue.undo(0));
        self.yields = Yields::new(self.model.implied());
    }

    fn propagate(&mut self, clock: &mut Clock) -> Propagated {
        self.store.emptied = None;
        self.yields.move_on();
        while self.pass_on().is_some() {
            let Domains { model, store, queues: [own, implied], yields, visits, .. } = self;
            let next = own.next(&store.trail, &model.watchers[0], |_| u64::MAX).or_else(|| {
                Some(
                    model.own
                        + implied.next(&store.trail, &model.watchers[1], |it| yields.due(it))?,
                )
            });
            let Some(next) = next else { return Propagated::Settled };
            let (constraint, before) = (&model.constraints[next], store.trail.len());
            store.cause = Cause::Constraint(next as u32);
            let failed = constraint.narrow(model, store, visits).is_none();
            if let Some(rank) = next.checked_sub(model.own) {
                yields.note(rank, failed, store.trail.len() > before);
            }
            if failed {
                break;
            } else if constraint.is_slow && clock.tick() {
                return Propagated::Timeout;
            }
        }
        Propagated::Conflict
    }

    fn blame(&mut self, culprits: &mut Vec<(CellId, Values)>) {
        culprits.extend(self.blame.trace(&self.model, &mut self.store));
    }

    fn open(&self, cell: CellId) -> Option<Values> {
        Some(Values(self.store.get(cell))).filter(|left| !is_single(left.0))
    }

    fn survey(&mut self) {
        if !self.is_sudoku() {
            return;
        }
        self.paired.fill(Values::NONE);
        self.changed.fill(true);
        let own = &self.model.constraints[..self.model.own];
        for house in own.iter().filter(|it| matches!(it.demand, Demand::House)) {
            let (cells, mut once, mut twice, mut thrice) = (self.model.cells(house), 0, 0, 0);
            for left in cells.iter().map(|&cell| self.store.get(cell)) {
                (thrice, twice, once) = (thrice | twice & left, twice | once & left, once | left);
            }
            cells.iter().for_each(|cell| self.paired[cell.index()] |= Values(twice & !thrice));
        }
    }

    fn paired(&self, cell: CellId) -> Values {
        self.paired[cell.index()]
    }

    fn take_changed(&mut self, block: usize) -> bool {
        std::mem::take(&mut self.changed[block])
    }

    fn last_held(&self, cell: CellId) -> Values {
        self.held[cell.index()]
    }

    fn candidates(&self) -> Vec<Values> {
        self.store.domains.iter().copied().map(Values).collect()
    }

    fn mark(&self) -> usize {
        self.store.trail.len()
    }

    fn undo(&mut self, mark: usize) {
        self.queues.iter_mut().for_each(|queue| queue.undo(mark));
        for Change { cell, had, .. } in self.store.trail.drain(mark..).rev() {
            let left = std::mem::replace(&mut self.store.domains[cell.index()], had);
            let held = &mut self.held[cell.index()];
            *held = if is_single(left) { Values(left) } else { *held };
            self.changed[cell.index() / BLOCK] = true;
        }
        self.passed = mark;
    }

    fn suppose(&mut self, candidate: Candidate, holds: bool) {
        let value = Values::only(candidate.value()).0;
        self.store.cause = Cause::Guess;
        let kept = self.store.keep(candidate.cell(), if holds { value } else { !value });
        kept.expect("a guess is one of several candidates");
    }
}
