//! How each lowered constraint narrows its cells. `None` is a conflict.

use smallvec::{SmallVec, smallvec};

use super::lower::{Demand, Lowered, Model};
use super::store::{Store, is_single};
use crate::graph::{CellId, Count, Diagram, Values, ones};

impl Lowered {
    #[inline]
    pub(super) fn narrow(
        &self,
        model: &Model,
        store: &mut Store,
        visits: &mut Visits,
    ) -> Option<()> {
        let cells = model.cells(self);
        match &self.demand {
            Demand::House => house(cells, model.graph.values().0, store),
            Demand::Cage(cage) => cage.narrow(cells, model, store),
            Demand::Sum(sum) => sum.narrow(cells, model, store),
            Demand::Count(demand) => count(cells, demand, store),
            Demand::Paths(paths) => paths.narrow(cells, store, visits),
            Demand::Connected(piece) => {
                let left = Vec::from_iter(cells.iter().map(|&cell| Values(store.get(cell))));
                let taken = piece.narrow(&left)?;
                cells.iter().zip(taken).try_for_each(|(&cell, taken)| store.keep(cell, taken.0))
            }
            Demand::Table(unit) => {
                let left: SmallVec<[_; 16]> = cells.iter().map(|&c| Values(store.get(c))).collect();
                let taken = model.graph.relation_ways(model.graph.unit(*unit), &left)?;
                cells.iter().zip(taken).try_for_each(|(&cell, taken)| store.keep(cell, taken.0))
            }
        }
    }
}

#[inline]
fn house(cells: &[CellId], all: u32, store: &mut Store) -> Option<()> {
    let (mut once, mut twice, mut placed) = (0, 0, 0);
    for left in cells.iter().map(|&cell| store.get(cell)) {
        (twice, once) = (twice | once & left, once | left);
        placed |= if is_single(left) { left } else { 0 };
    }
    (once == all).then_some(())?;
    let hidden = once & !twice & !placed;
    for &cell in cells.iter().filter(|_| hidden != 0) {
        let own = store.get(cell) & hidden;
        if own != 0 {
            store.keep(cell, own & own.wrapping_neg())?;
        }
    }
    Some(())
}

/// Takes each value that some cells need out of the cells that see all its places.
#[inline]
pub(super) fn point(cells: &[CellId], needed: u32, model: &Model, store: &mut Store) -> Option<()> {
    for value in ones(needed.into()).map(|bit| 1 << bit).filter(|_| !model.peer_bits.is_empty()) {
        let seeing = |&cell: &CellId| {
            let has = store.get(cell) & value != 0;
            model.peer_bits[cell.index()] | u128::from(has).wrapping_sub(1)
        };
        let seeing = cells.iter().map(seeing).fold(u128::MAX, |all, own| all & own);
        (seeing != u128::MAX).then_some(())?;
        let halves = [(0, seeing as u64), (64, (seeing >> 64) as u64)];
        for (first, cells) in halves {
            let having = ones(cells).fold(0, |all, bit| {
                all | u64::from(store.domains[first + bit] & value != 0) << bit
            });
            ones(having).try_for_each(|bit| store.keep(CellId::new(first + bit), !value))?;
        }
    }
    Some(())
}

fn count(cells: &[CellId], demand: &Count, store: &mut Store) -> Option<()> {
    let (mut sure, mut possible) = (0, 0);
    for (&cell, counted) in cells.iter().zip(&demand.values) {
        sure += i32::from(store.get(cell) & !counted.0 == 0);
        possible += i32::from(store.get(cell) & counted.0 != 0);
    }
    if sure.max(demand.least) > possible.min(demand.most) {
        return None;
    }
    let is_tight = sure == demand.most || possible == demand.least;
    for (&cell, counted) in cells.iter().zip(&demand.values).filter(|_| is_tight) {
        if store.get(cell) & counted.0 != 0 && store.get(cell) & !counted.0 != 0 {
            store.keep(cell, if sure == demand.most { !counted.0 } else { counted.0 })?;
        }
    }
    Some(())
}

/// A diagram, laid out to be walked from its root along the edges that are still open.
#[derive(Debug)]
pub(super) struct Paths {
    /// For each node: the values of its edges, and where those start.
    nodes: Vec<(u32, u32)>,
    /// For each edge: its value as a bit, and the node that it leads to.
    edges: Vec<(u32, u32)>,
}

/// Room for the walks of diagrams.
#[derive(Debug)]
pub(super) struct Visits {
    /// When each node was last seen, and in the lowest bit whether it led anywhere.
    times: Vec<u64>,
    now: u64,
}

impl Visits {
    pub fn new(nodes: usize) -> Visits {
        Visits { times: vec![0; nodes], now: 0 }
    }
}

impl Paths {
    pub fn new(diagram: &Diagram) -> Paths {
        let mut nodes = vec![(0, 0); diagram.nodes];
        for (rank, edge) in diagram.edges.iter().enumerate().rev() {
            let node = &mut nodes[edge.from as usize];
            *node = (node.0 | Values::only(edge.value).0, rank as u32);
        }
        let edges = diagram.edges.iter().map(|edge| (Values::only(edge.value).0, edge.to));
        Paths { nodes, edges: edges.collect() }
    }

    fn narrow(&self, cells: &[CellId], store: &mut Store, visits: &mut Visits) -> Option<()> {
        let mut along: SmallVec<[(u32, u32); 16]> = smallvec![(0, 0); cells.len()];
        along.iter_mut().zip(cells).for_each(|(along, &cell)| along.0 = store.get(cell));
        visits.now += 2;
        self.leads(0, &mut along, &mut visits.times, visits.now).then_some(())?;
        cells.iter().zip(along).try_for_each(|(&cell, (_, taken))| store.keep(cell, taken))
    }

    /// Whether a path goes on from a node. `along` has each later cell's candidates, and those of
    /// them that some path takes.
    fn leads(&self, node: usize, along: &mut [(u32, u32)], visits: &mut [u64], now: u64) -> bool {
        let Some((own, later)) = along.split_first_mut() else { return true };
        let ((values, first), mut taken) = (self.nodes[node], 0);
        let (mut wanted, mut edges) = (values & own.0, self.edges[first as usize..].iter());
        while wanted != 0
            && let Some(&(value, to)) = edges.next()
        {
            if wanted & value != 0 {
                wanted &= !value;
                if visits[to as usize] < now {
                    let leads = self.leads(to as usize, later, visits, now);
                    visits[to as usize] = now + u64::from(leads);
                }
                taken |= if visits[to as usize] > now { value } else { 0 };
            }
        }
        own.1 |= taken;
        taken != 0
    }
}
