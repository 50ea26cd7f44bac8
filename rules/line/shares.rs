//! How many open cells of a stretch a line's patterns can give to one value.
//!
//! A line is an automaton with a state for each gap and for each cell of each block. Its patterns
//! are the paths through a graph with a node for each cell and each state that the cell can be in.

use std::ops::{Add, Range};

use hence::prelude::*;

/// The least and the most.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Extent {
    pub least: i32,
    pub most: i32,
}

impl Extent {
    /// That of no path at all.
    const NONE: Extent = Extent { least: i32::MAX / 4, most: i32::MIN / 4 };

    fn or(self, other: Extent) -> Extent {
        Extent { least: self.least.min(other.least), most: self.most.max(other.most) }
    }
}

impl Add for Extent {
    type Output = Extent;

    fn add(self, other: Extent) -> Extent {
        Extent { least: self.least + other.least, most: self.most + other.most }
    }
}

/// A cell in one state.
struct Node {
    state: usize,
    value: Value,
    is_open: bool,
    /// The nodes of the cell before that lead to it.
    before: Range<usize>,
}

impl Node {
    fn count(&self, value: Value) -> Extent {
        let count = i32::from(self.is_open && self.value == value);
        Extent { least: count, most: count }
    }
}

/// All the valid patterns of a line.
pub struct Patterns {
    pub unit: UnitId,
    nodes: Vec<Node>,
    /// Where the nodes of each cell start, and where the last end.
    starts: Vec<usize>,
    /// The values that its open cells can take.
    open: Values,
}

/// The value of each state, and the states that lead to it.
fn states(blocks: &[Block]) -> Vec<(Value, Range<usize>)> {
    let mut states = vec![(Value::BACKGROUND, 0..1)];
    for (rank, block) in blocks.iter().enumerate() {
        let (first, gap) = (states.len(), states.len() + block.len);
        states.extend((first..gap).map(|state| (block.value, state - 1..state)));
        states.push((Value::BACKGROUND, gap - 1..gap + 1));
        // Blocks of two colours need no gap.
        if rank > 0 && blocks[rank - 1].value != block.value {
            states[first].1.start -= 1;
        }
    }
    states
}

impl Patterns {
    /// `None` if it has no pattern. An empty cell is added at each end, so that all its paths have
    /// the same first node and the same last.
    pub fn of(grid: &Grid, unit: UnitId) -> Option<Patterns> {
        let (states, empty) = (states(grid.unit(unit).blocks()), Values::only(Value::BACKGROUND));
        let cells = grid.unit(unit).cells().iter().map(|&c| (grid.candidates(c), grid.is_open(c)));
        let first = Node { state: 0, value: Value::BACKGROUND, is_open: false, before: 0..0 };
        let (mut nodes, mut starts) = (vec![first], vec![0, 1]);
        for (candidates, is_open) in cells.chain([(empty, false)]) {
            let (mut from, end) = (starts[starts.len() - 2], nodes.len());
            let reached = nodes.get(from)?.state..states.len().min(nodes[end - 1].state + 3);
            for state in reached.filter(|&state| candidates.contains(states[state].0)) {
                let (value, before) = &states[state];
                let lower = |from: usize, state| {
                    nodes[from..end].iter().take_while(|n| n.state < state).count()
                };
                let start = from + lower(from, before.start);
                let before = start..start + lower(start, before.end);
                from += lower(from, state.saturating_sub(1));
                if !before.is_empty() {
                    nodes.push(Node { state, value: *value, is_open, before });
                }
            }
            starts.push(nodes.len());
        }
        let last = nodes[starts[starts.len() - 2]..].last()?;
        (last.state + 1 == states.len()).then(|| Patterns::on_paths(unit, nodes, &starts))
    }

    /// Keeps the nodes that lead to the last.
    fn on_paths(unit: UnitId, mut nodes: Vec<Node>, starts: &[usize]) -> Patterns {
        let mut leads = vec![false; nodes.len()];
        leads[nodes.len() - 1] = true;
        for (rank, node) in nodes.iter().enumerate().rev() {
            if leads[rank] {
                leads[node.before.clone()].fill(true);
            }
        }
        let mut ranks = vec![0];
        leads.iter().for_each(|&leads| ranks.push(ranks[ranks.len() - 1] + usize::from(leads)));
        let mut leads = leads.into_iter();
        nodes.retain_mut(|node| {
            node.before = ranks[node.before.start]..ranks[node.before.end];
            leads.next() == Some(true)
        });
        let open = nodes.iter().filter(|node| node.is_open).map(|node| node.value).collect();
        Patterns {
            unit,
            nodes,
            starts: starts[1..].iter().map(|&start| ranks[start]).collect(),
            open,
        }
    }

    /// What one pass over it costs.
    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    pub fn can_take(&self, value: Value) -> bool {
        self.open.contains(value)
    }

    /// For each cell of a stretch, the line's share from the start of the stretch up to that cell.
    pub fn shares(&self, value: Value, stretch: Range<usize>) -> Vec<Extent> {
        let first = self.starts[stretch.start];
        let mut made: Vec<Extent> = Vec::with_capacity(self.starts[stretch.end] - first);
        let shares = stretch.clone().map(|rank| {
            self.nodes[self.starts[rank]..self.starts[rank + 1]].iter().fold(
                Extent::NONE,
                |all, node| {
                    let before = match rank == stretch.start {
                        true => Extent::default(),
                        false => {
                            node.before.clone().fold(Extent::NONE, |all, n| all.or(made[n - first]))
                        }
                    };
                    made.push(before + node.count(value));
                    all.or(before + node.count(value))
                },
            )
        });
        shares.collect()
    }

    /// The values that each cell keeps, if the line's share of a stretch is no more than
    /// `spare.least` above its least, and no more than `spare.most` below its most.
    pub fn narrowed(
        &self,
        grid: &Grid,
        value: Value,
        stretch: Range<usize>,
        spare: Extent,
    ) -> Vec<(CellId, Values)> {
        let share = self.shares(value, stretch.clone())[stretch.len() - 1];
        if share.most - share.least <= spare.least.min(spare.most) {
            return Vec::new();
        }
        let counted = self.starts[stretch.start]..self.starts[stretch.end];
        let own = |n: usize| {
            if counted.contains(&n) { self.nodes[n].count(value) } else { Extent::default() }
        };
        let (mut up_to, mut after) = (vec![Extent::default()], vec![Extent::NONE; self.size()]);
        for (n, node) in self.nodes.iter().enumerate().skip(1) {
            up_to.push(node.before.clone().fold(Extent::NONE, |all, n| all.or(up_to[n])) + own(n));
        }
        after[self.size() - 1] = Extent::default();
        for (n, node) in self.nodes.iter().enumerate().rev() {
            node.before
                .clone()
                .for_each(|before| after[before] = after[before].or(after[n] + own(n)));
        }
        let cells = grid.unit(self.unit).cells().iter().zip(self.starts.windows(2));
        let kept = cells.filter(|cell| grid.is_open(*cell.0)).map(|(&cell, nodes)| {
            let fits = |&value: &Value| {
                let nodes = (nodes[0]..nodes[1]).filter(|&n| self.nodes[n].value == value);
                let with = nodes.fold(Extent::NONE, |all, n| all.or(up_to[n] + after[n]));
                with.least <= share.least + spare.least && with.most >= share.most - spare.most
            };
            (cell, grid.candidates(cell).iter().filter(fits).collect())
        });
        kept.collect()
    }
}
