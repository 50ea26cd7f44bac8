//! All the ways to fill a count, a sum or an automaton, as the paths of a layered graph.
//!
//! A node is what the constraint remembers after some cells, with the values that those take away
//! from the later cells that see them. Ways that agree on both share their future, so a diagram is
//! far smaller than the list of its ways. Narrowing, needed values, weak links, the search and its
//! clauses are all read from it.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use smallvec::{SmallVec, smallvec};

use super::{Additive, Automaton, Value, Values};

/// A set of values for each cell of a unit, in order.
pub type ByCell = SmallVec<[Values; 12]>;

/// For each cell of a list: a bit for each of the next few cells, if it sees that one.
pub(crate) type Sight = Vec<u16>;

/// What reads the cells.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Machine<'a> {
    Additive(Additive<'a>),
    Automaton(&'a Automaton),
    /// It takes any word.
    Free,
}

/// A value of one cell, which leads from a node before that cell to one after it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub from: u32,
    pub to: u32,
    pub value: Value,
}

/// Every edge lies on a path from node 0 to the last node, so with no way to fill there is none.
#[derive(Clone, Debug)]
pub(crate) struct Diagram {
    /// Cell by cell, and in the order of the nodes that they leave.
    pub edges: Vec<Edge>,
    /// Where each cell's edges start, and where the last one's end.
    starts: Vec<usize>,
    /// A bound on the numbers of its nodes.
    pub nodes: usize,
}

/// The least and the most that the cells from each rank on can add.
fn remainders(additive: Additive<'_>, left: &[Values]) -> Vec<(i64, i64)> {
    let mut rest = vec![(0, 0); left.len() + 1];
    for (rank, values) in left.iter().enumerate().rev() {
        let terms = values.iter().map(|value| additive.term(rank, value));
        let (least, most) = (terms.clone().min().unwrap_or(0), terms.max().unwrap_or(0));
        rest[rank] = (rest[rank + 1].0 + least, rest[rank + 1].1 + most);
    }
    rest
}

impl Diagram {
    /// The most nodes of a diagram that heeds which cells see each other.
    pub const NODE_LIMIT: usize = 1 << 13;

    /// The ways to fill cells of so many `values` from what is `left` to each, whatever they see.
    pub fn blind(machine: Machine<'_>, values: usize, left: &[Values]) -> Diagram {
        Diagram::seeing(machine, values, left, &[], usize::MAX).expect("it has no limit")
    }

    /// Those in which cells that see each other differ, unless that takes more than `limit` nodes.
    pub fn seeing(
        machine: Machine<'_>,
        values: usize,
        left: &[Values],
        sight: &[u16],
        limit: usize,
    ) -> Option<Diagram> {
        let rest = match machine {
            Machine::Additive(additive) => remainders(additive, left),
            Machine::Automaton(_) | Machine::Free => Vec::new(),
        };
        let next = |rank: usize, state: i64, value: Value| match machine {
            Machine::Free => Some(0),
            Machine::Automaton(words) => words.next(rank, state as u32, value).map(i64::from),
            Machine::Additive(additive) => {
                let (total, (least, most)) = (state + additive.term(rank, value), additive.range());
                let (low, high) = (total + rest[rank + 1].0, total + rest[rank + 1].1);
                // Totals that can no longer fail are all alike.
                let is_safe = least <= low && high <= most;
                (low <= most && least <= high)
                    .then(|| if is_safe { least - rest[rank + 1].0 } else { total })
            }
        };
        // What the next cells may not take lies in one word, `values` bits to a cell.
        let mut ahead: SmallVec<[u128; 16]> = smallvec![0; left.len() + 1];
        for (rank, left) in left.iter().enumerate().rev() {
            ahead[rank] = ahead[rank + 1] << values | u128::from(left.0);
        }
        let (mut nodes, mut first) = (vec![(0i64, 0u128)], 0);
        let (mut edges, mut starts) = (Vec::with_capacity(64), vec![0]);
        let mut known: HashMap<(i64, u128), u32, FixedState> = HashMap::default();
        for (rank, &left) in left.iter().enumerate() {
            let seen = super::ones(sight.get(rank).map_or(0, |&seen| seen.into()));
            let spread: u128 = seen.map(|distance| 1 << (distance * values)).sum();
            let end = nodes.len();
            for from in first..end {
                let (state, banned) = nodes[from];
                for value in (left - Values(banned as u32)).iter() {
                    let Some(state) = next(rank, state, value) else { continue };
                    let banned = (banned >> values | spread << value.index()) & ahead[rank + 1];
                    let to = *known.entry((state, banned)).or_insert_with(|| {
                        nodes.push((state, banned));
                        nodes.len() as u32 - 1
                    });
                    edges.push(Edge { from: from as u32, to, value });
                }
                if nodes.len() > limit {
                    return None;
                }
            }
            known.clear();
            starts.push(edges.len());
            first = end;
        }
        Some(Diagram { edges, starts, nodes: nodes.len() }.trimmed(first))
    }

    /// Drops the edges that do not lead to the nodes from `ends` on, of which there is at most one.
    fn trimmed(mut self, ends: usize) -> Diagram {
        let mut leads = vec![false; self.nodes];
        leads[ends..].fill(true);
        self.edges.iter().rev().for_each(|e| leads[e.from as usize] |= leads[e.to as usize]);
        let (mut kept, mut start) = (0, 0);
        for end in &mut self.starts[1..] {
            for index in std::mem::replace(&mut start, *end)..*end {
                self.edges[kept] = self.edges[index];
                kept += usize::from(leads[self.edges[index].to as usize]);
            }
            *end = kept;
        }
        self.edges.truncate(kept);
        self
    }

    /// The edges of each cell.
    pub fn layers(&self) -> impl DoubleEndedIterator<Item = &[Edge]> + ExactSizeIterator {
        self.starts.windows(2).map(|bounds| &self.edges[bounds[0]..bounds[1]])
    }

    /// The values that each cell takes in some way, unless there is no way.
    pub fn values(&self) -> Option<ByCell> {
        let taken = self.layers().map(|edges| edges.iter().map(|edge| edge.value).collect());
        (!self.edges.is_empty()).then(|| taken.collect())
    }

    /// The values that every way has.
    pub fn needs(&self) -> Values {
        let mut held = vec![Values(u32::MAX); self.nodes];
        held[0] = Values::NONE;
        for Edge { from, to, value } in self.edges.iter().copied() {
            held[to as usize] = held[to as usize] & (held[from as usize] | Values::only(value));
        }
        self.edges.last().map_or(Values::NONE, |last| held[last.to as usize])
    }

    /// For each cell and each of so many values: what the earlier cells take in the ways that have it.
    pub fn beside(&self, values: usize) -> Vec<Vec<ByCell>> {
        let len = self.layers().len();
        let mut before = vec![Values::NONE; self.nodes * len];
        let layers = self.layers().enumerate().map(|(rank, edges)| {
            let mut beside: Vec<ByCell> = vec![smallvec![Values::NONE; rank]; values];
            for edge in edges {
                let (from, to) = (edge.from as usize * len, edge.to as usize * len);
                for (earlier, taken) in beside[edge.value.index()].iter_mut().enumerate() {
                    let held = before[from + earlier];
                    (*taken, before[to + earlier]) = (*taken | held, before[to + earlier] | held);
                }
                before[to + rank] |= Values::only(edge.value);
            }
            beside
        });
        layers.collect()
    }

    /// The least and the most that a way adds up to, and the values of each cell through which the
    /// lightest way is not too heavy, nor the heaviest too light.
    pub fn bounds(&self, additive: Additive<'_>) -> ((i64, i64), ByCell) {
        let widen = |known: &mut (i64, i64), (low, high): (i64, i64), term: i64| {
            *known = (known.0.min(low + term), known.1.max(high + term));
        };
        let mut before = vec![(i64::MAX, i64::MIN); self.nodes];
        let mut after = before.clone();
        (before[0], after[self.nodes - 1]) = ((0, 0), (0, 0));
        for (rank, edges) in self.layers().enumerate() {
            for edge in edges {
                let known = before[edge.from as usize];
                widen(&mut before[edge.to as usize], known, additive.term(rank, edge.value));
            }
        }
        let (least, most) = additive.range();
        let mut kept: ByCell = smallvec![Values::NONE; self.layers().len()];
        for (rank, edges) in self.layers().enumerate().rev() {
            let (mut light, mut heavy) = (0, 0);
            for edge in edges {
                let (head, tail) = (before[edge.from as usize], after[edge.to as usize]);
                let term = additive.term(rank, edge.value);
                widen(&mut after[edge.from as usize], tail, term);
                light |= u32::from(head.0 + term + tail.0 <= most) << edge.value.index();
                heavy |= u32::from(head.1 + term + tail.1 >= least) << edge.value.index();
            }
            kept[rank] = Values(light & heavy);
        }
        (after[0], kept)
    }
}
