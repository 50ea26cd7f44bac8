//! Lowers a graph to what the search runs, and adds the sums that its clues imply.

use std::ops::Range;
use std::sync::Arc;

use super::cage::Cage;
use super::narrow::Paths;
use super::sum::Sum;
use crate::graph::{
    Balance, CellId, Connected, Constraint, Count, Graph, Machine, UnitId, UnitKind, Value, Values,
    combinations,
};

/// The most cells of an implied sum, and the most cells of a graph that gets any.
const WIDEST: usize = 9;
const IMPLYING: usize = 700;

/// A list for each cell.
#[derive(Debug)]
pub(super) struct Lists<T> {
    items: Vec<T>,
    starts: Vec<u32>,
}

impl<T: Copy> Lists<T> {
    fn new(cells: usize, entries: &[(CellId, T)]) -> Lists<T> {
        let mut starts = vec![0; cells + 1];
        entries.iter().for_each(|entry| starts[entry.0.index()] += 1);
        (1..=cells).for_each(|cell| starts[cell] += starts[cell - 1]);
        let mut items: Vec<T> = entries.iter().map(|entry| entry.1).collect();
        for &(cell, item) in entries.iter().rev() {
            starts[cell.index()] -= 1;
            items[starts[cell.index()] as usize] = item;
        }
        Lists { items, starts }
    }

    #[inline]
    pub fn of(&self, cell: CellId) -> &[T] {
        &self.items[self.starts[cell.index()] as usize..self.starts[cell.index() + 1] as usize]
    }
}

impl Lists<u32> {
    /// Each list of rising numbers, as the words of 64 bits that hold any.
    fn as_bits(&self) -> Lists<(u32, u64)> {
        let mut bits = Lists { items: Vec::with_capacity(self.starts.len()), starts: vec![0] };
        for cell in (0..self.starts.len() - 1).map(CellId::new) {
            let words = self.of(cell).chunk_by(|a, b| a / 64 == b / 64);
            bits.items.extend(
                words.map(|run| (run[0] / 64, run.iter().fold(0, |all, n| all | 1 << (n % 64)))),
            );
            bits.starts.push(bits.items.len() as u32);
        }
        bits
    }
}

#[derive(Debug)]
pub(super) enum Demand {
    /// Every value has a place. Peers see to the rest.
    House,
    Cage(Cage),
    Sum(Sum),
    Count(Arc<Count>),
    Table(UnitId),
    Connected(Arc<Connected>),
    Paths(Paths),
}

#[derive(Debug)]
pub(super) struct Lowered {
    cells: Range<usize>,
    pub demand: Demand,
    /// Whether one narrowing is worth a tick of the clock.
    pub is_slow: bool,
}

/// What stays the same in a search.
#[derive(Debug)]
pub(super) struct Model {
    pub graph: Arc<Graph>,
    pub constraints: Vec<Lowered>,
    /// How many of those are the graph's own. The rest are implied.
    pub own: usize,
    pub has_houses: bool,
    cells: Vec<CellId>,
    /// The own constraints of each cell, and the implied ones, as bits in some words.
    pub watchers: [Lists<(u32, u64)>; 2],
    pub peers: Lists<CellId>,
    /// The same peers as bits, in a graph that has houses and at most 128 cells.
    pub peer_bits: Vec<u128>,
    /// The cells that each is paired with, and where the masks for its values start.
    pub pairs: Lists<(CellId, u32)>,
    masks: Vec<u32>,
    /// The most nodes of a diagram.
    pub nodes: usize,
}

struct Lowering<'g> {
    graph: &'g Graph,
    constraints: Vec<Lowered>,
    cells: Vec<CellId>,
    pairs: Vec<(CellId, (CellId, u32))>,
    masks: Vec<u32>,
    nodes: usize,
}

impl Model {
    pub fn new(graph: &Arc<Graph>) -> Model {
        let (constraints, cells, pairs, masks) = Default::default();
        let mut lowering = Lowering { graph, constraints, cells, pairs, masks, nodes: 0 };
        graph.units().for_each(|unit| lowering.unit(unit));
        let (count, own) = (graph.cells().len(), lowering.constraints.len());
        let has_houses = lowering.constraints.iter().any(|it| matches!(it.demand, Demand::House));
        if has_houses
            && count <= IMPLYING
            && (graph.has(UnitKind::Sum) || graph.has(UnitKind::Linear))
        {
            lowering.imply();
        }
        let Lowering { constraints, cells, pairs, masks, nodes, .. } = lowering;
        let watchers = [0..own, own..constraints.len()].map(|ranks| {
            let watched = constraints[ranks].iter().zip(0..).flat_map(|(constraint, rank)| {
                cells[constraint.cells.clone()].iter().map(move |&cell| (cell, rank))
            });
            Lists::new(count, &watched.collect::<Vec<_>>()).as_bits()
        });
        let mut peers = Lists { items: Vec::new(), starts: vec![0] };
        for cell in graph.cells() {
            peers.items.extend(graph.peers(cell));
            peers.starts.push(peers.items.len() as u32);
        }
        let bits = graph.cells().map(|cell| graph.peer_runs(cell).first().map_or(0, |run| run.1));
        Model {
            graph: Arc::clone(graph),
            watchers,
            peer_bits: if has_houses && count <= 128 { bits.collect() } else { Vec::new() },
            pairs: Lists::new(count, &pairs),
            constraints,
            cells,
            peers,
            masks,
            nodes,
            own,
            has_houses,
        }
    }

    pub fn implied(&self) -> usize {
        self.constraints.len() - self.own
    }

    /// What some values of a cell allow in one that it is paired with.
    #[inline]
    pub fn allowed(&self, masks: u32, values: u32) -> u32 {
        let masks = &self.masks[masks as usize..];
        Values(values).iter().fold(0, |all, value| all | masks[value.index()])
    }

    #[inline]
    pub fn cells(&self, constraint: &Lowered) -> &[CellId] {
        &self.cells[constraint.cells.clone()]
    }
}

impl Lowering<'_> {
    fn add(&mut self, cells: &[CellId], demand: Demand, size: usize) {
        self.cells.extend_from_slice(cells);
        let cells = self.cells.len() - cells.len()..self.cells.len();
        self.constraints.push(Lowered { cells, demand, is_slow: size > 100 });
    }

    /// A relation on two cells, from the values that can follow each of the first's.
    fn pair(&mut self, a: CellId, b: CellId, followers: &[Values]) {
        let start = self.masks.len();
        self.masks.resize(start + 2 * followers.len(), 0);
        let (forth, back) = self.masks[start..].split_at_mut(followers.len());
        for (first, &next) in followers.iter().enumerate() {
            forth[first] = next.0;
            next.iter().for_each(|second| back[second.index()] |= 1 << first);
        }
        self.pairs.extend([(a, (b, start as u32)), (b, (a, (start + followers.len()) as u32))]);
    }

    fn unit(&mut self, id: UnitId) {
        let (graph, unit) = (self.graph, self.graph.unit(id));
        let (cells, values) = (unit.cells(), graph.value_count());
        if let (&[a, b], Some(relation)) = (cells, &unit.relation) {
            return self.pair(a, b, &relation.followers);
        }
        match unit.constraint() {
            Constraint::ExactlyOnce => self.add(cells, Demand::House, 0),
            Constraint::AtMostOnce if cells.len() == values => self.add(cells, Demand::House, 0),
            Constraint::AtMostOnce => {}
            Constraint::Sum(_) => self.add(
                cells,
                Demand::Cage(Cage::new(unit.combinations.clone(), values)),
                unit.combinations().len(),
            ),
            Constraint::Table(rows) => self.add(cells, Demand::Table(id), rows.len()),
            Constraint::Count(count) => self.add(cells, Demand::Count(Arc::clone(count)), 0),
            Constraint::Linear(sum) => {
                let terms: Vec<_> =
                    cells.iter().copied().zip(sum.weights.iter().copied()).collect();
                self.sum(&terms, sum.least, sum.most);
            }
            Constraint::Automaton(words) if cells.len() > 1 && words.is_chain() => {
                for (rank, step) in cells.windows(2).enumerate() {
                    let mut followers = words.followers(rank);
                    for (value, next) in followers.iter_mut().enumerate() {
                        let seen = graph.sees(step[0], step[1]).then_some(Value::new(value));
                        *next = *next - seen.into_iter().collect();
                    }
                    self.pair(step[0], step[1], &followers);
                }
            }
            Constraint::Automaton(words) => {
                let (all, sight) = (vec![graph.values(); cells.len()], graph.sight(cells));
                let diagram = graph.diagram(Machine::Automaton(words), &all, &sight);
                self.nodes = self.nodes.max(diagram.nodes);
                self.add(cells, Demand::Paths(Paths::new(&diagram)), diagram.nodes / 100);
            }
            Constraint::Connected(piece) => {
                self.add(cells, Demand::Connected(Arc::clone(piece)), cells.len())
            }
            Constraint::Blocks(_) => unreachable!("a graph with lines has a space of its own"),
        }
    }

    fn sum(&mut self, terms: &[(CellId, i32)], least: i32, most: i32) {
        let (cells, sum) = Sum::new(self.graph, terms, least, most);
        let values = self.graph.value_count();
        let sets = sum.as_cage().filter(|_| values <= 9);
        match sets.and_then(|total| combinations(values, cells.len(), total)) {
            Some(sets) => self.add(&cells, Demand::Cage(Cage::new(sets, values)), 0),
            None => self.add(&cells, Demand::Sum(sum), cells.len()),
        }
    }

    /// Adds the innies and outies. [`Yields`](super::queue::Yields) finds out which are worth their cost.
    fn imply(&mut self) {
        for Balance { terms, total, .. } in Balance::find(self.graph, &|_| true, WIDEST) {
            self.sum(&terms, total, total);
        }
    }
}
