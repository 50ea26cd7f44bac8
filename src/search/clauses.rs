//! Each kind of constraint, as clauses.

use std::array;

use batsat::Lit;

use crate::graph::{CellId, Constraint, Diagram, Graph, Unit, Value, Values};
use crate::state::{Wide, patterns};

/// Enough words for the longest line.
const WORDS: usize = Graph::LINE_LIMIT / 64 + 1;

/// Where clauses go.
pub(super) trait Sink {
    fn variable(&mut self) -> Lit;
    fn clause(&mut self, literals: &mut Vec<Lit>);
}

pub(super) struct Clauses<S> {
    pub sink: S,
    /// A literal that always holds.
    truth: Lit,
    /// Each cell's candidates, and where their literals start.
    cells: Vec<(Values, usize)>,
    literals: Vec<Lit>,
    buffer: Vec<Lit>,
}

impl<S: Sink> Clauses<S> {
    /// Says that each cell takes one of its candidates. Two candidates share one variable.
    pub fn new(mut sink: S, candidates: &[Values]) -> Self {
        let truth = sink.variable();
        sink.clause(&mut vec![truth]);
        let mut this = Clauses { sink, truth, cells: vec![], literals: vec![], buffer: vec![] };
        for &values in candidates {
            let literals = match values.len() {
                1 => vec![truth],
                2 => [this.sink.variable()].iter().flat_map(|&first| [first, !first]).collect(),
                count => (0..count).map(|_| this.sink.variable()).collect(),
            };
            this.add(literals.iter().copied());
            this.at_most_one(&literals);
            this.cells.push((values, this.literals.len()));
            this.literals.extend(literals);
        }
        this
    }

    /// The literal which says that a cell takes a value.
    pub fn takes(&self, cell: CellId, value: Value) -> Lit {
        let (values, first) = self.cells[cell.index()];
        let rank = values.iter().position(|candidate| candidate == value);
        rank.map_or(!self.truth, |rank| self.literals[first + rank])
    }

    /// Rules out one solution.
    pub fn exclude(&mut self, solution: &[Value]) {
        let taken = solution.iter().enumerate().map(|(cell, &v)| !self.takes(CellId::new(cell), v));
        self.add(taken.collect::<Vec<_>>());
    }

    /// Rules out what breaks a connected unit in some values, and says whether anything does.
    pub fn exclude_parted(&mut self, unit: &Unit, values: &[Value]) -> bool {
        let own = Vec::from_iter(unit.cells().iter().map(|cell| values[cell.index()]));
        let Some(piece) = unit.connected().filter(|piece| !piece.accepts(&own)) else {
            return false;
        };
        let known = Vec::from_iter(own.iter().map(|&value| Some(value == piece.value())));
        let wall = piece.wall(&known).map(|(ends, wall)| [&ends[..], &wall].concat());
        let differs = wall.unwrap_or_else(|| (0..own.len()).collect()).into_iter().map(|rank| {
            let is_chosen = self.takes(unit.cells()[rank], piece.value());
            if own[rank] == piece.value() { !is_chosen } else { is_chosen }
        });
        self.add(differs.collect::<Vec<_>>());
        true
    }

    fn add(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.buffer.clear();
        self.buffer.extend(literals.into_iter().filter(|&literal| literal != !self.truth));
        if !self.buffer.contains(&self.truth) {
            self.sink.clause(&mut self.buffer);
        }
    }

    fn at_most_one(&mut self, literals: &[Lit]) {
        for (rank, &later) in literals.iter().enumerate() {
            literals[..rank].iter().for_each(|&earlier| self.add([!earlier, !later]));
        }
    }

    /// Says what a unit demands.
    pub fn unit(&mut self, graph: &Graph, unit: &Unit) {
        match unit.constraint() {
            Constraint::ExactlyOnce => self.all_different(graph, unit, true),
            Constraint::AtMostOnce => self.all_different(graph, unit, false),
            Constraint::Sum(_) => self.sum(graph, unit),
            Constraint::Table(rows) => self.table(graph, unit, rows),
            Constraint::Blocks(_) => self.line(graph, unit),
            // Its clauses are too many, and come one by one as they are broken.
            Constraint::Connected(_) => {}
            read @ (Constraint::Count(_) | Constraint::Linear(_) | Constraint::Automaton(_)) => {
                let left: Vec<Values> =
                    unit.cells().iter().map(|c| self.cells[c.index()].0).collect();
                let ways = read.machine().map(|it| Diagram::blind(it, graph.value_count(), &left));
                ways.iter().for_each(|ways| self.diagram(unit.cells(), ways));
            }
        }
    }

    /// A variable says "the cells take this edge", and another "they pass through this node".
    fn diagram(&mut self, cells: &[CellId], ways: &Diagram) {
        let mut nodes = vec![None; ways.nodes];
        (nodes[0], nodes[ways.nodes - 1]) = (Some(self.truth), Some(self.truth));
        for (&cell, edges) in cells.iter().zip(ways.layers()) {
            let chosen = self.one_of(edges.len());
            for value in self.cells[cell.index()].0.iter() {
                let agree = edges.iter().map(|edge| edge.value == value);
                self.follows_from(self.takes(cell, value), &chosen, agree);
            }
            let leaving = edges.iter().map(|edge| edge.from);
            for ends in [leaving.collect::<Vec<_>>(), edges.iter().map(|edge| edge.to).collect()] {
                let mut ends: Vec<(u32, Lit)> =
                    ends.into_iter().zip(chosen.iter().copied()).collect();
                ends.sort_by_key(|end| end.0);
                for shared in ends.chunk_by(|a, b| a.0 == b.0) {
                    let node =
                        *nodes[shared[0].0 as usize].get_or_insert_with(|| self.sink.variable());
                    shared.iter().for_each(|&(_, edge)| self.add([!edge, node]));
                    self.add(shared.iter().map(|end| end.1).chain([!node]));
                }
            }
        }
    }

    fn all_different(&mut self, graph: &Graph, unit: &Unit, needs_all: bool) {
        for value in graph.values().iter() {
            let places = unit.cells().iter().map(|&cell| self.takes(cell, value));
            let places: Vec<Lit> = places.filter(|&place| place != !self.truth).collect();
            self.at_most_one(&places);
            if needs_all {
                self.add(places);
            }
        }
    }

    /// A variable says "the unit has this value", and another "it has this combination".
    fn sum(&mut self, graph: &Graph, unit: &Unit) {
        self.all_different(graph, unit, false);
        let chosen = self.one_of(unit.combinations().len());
        for value in graph.values().iter() {
            let has = self.sink.variable();
            let places: Vec<Lit> = unit.cells().iter().map(|&c| self.takes(c, value)).collect();
            places.iter().for_each(|&place| self.add([!place, has]));
            self.add(places.into_iter().chain([!has]));
            for (literal, wanted) in [(has, true), (!has, false)] {
                let agree = unit.combinations().iter().map(|set| set.contains(value) == wanted);
                self.follows_from(literal, &chosen, agree);
            }
        }
    }

    /// A variable says "the cells hold this row".
    fn table(&mut self, graph: &Graph, unit: &Unit, rows: &[Vec<Value>]) {
        let chosen = self.one_of(rows.len());
        for (rank, &cell) in unit.cells().iter().enumerate() {
            for value in graph.values().iter() {
                let agree = rows.iter().map(|row| row[rank] == value);
                self.follows_from(self.takes(cell, value), &chosen, agree);
            }
        }
    }

    /// So many new variables, of which at least one holds.
    fn one_of(&mut self, count: usize) -> Vec<Lit> {
        let chosen: Vec<Lit> = (0..count).map(|_| self.sink.variable()).collect();
        self.add(chosen.iter().copied());
        chosen
    }

    /// Says that `literal` holds just if one of the choices that agree with it does.
    fn follows_from(&mut self, literal: Lit, chosen: &[Lit], agree: impl Iterator<Item = bool>) {
        let causes: Vec<Lit> = chosen.iter().zip(agree).filter(|c| c.1).map(|c| *c.0).collect();
        causes.iter().for_each(|&cause| self.add([!cause, literal]));
        self.add(causes.into_iter().chain([!literal]));
    }

    /// A variable says "this block starts at or before this cell". Unit propagation then keeps each
    /// block's bounds exact, and a learnt clause speaks of whole ranges of starts.
    fn line(&mut self, graph: &Graph, unit: &Unit) {
        let (cells, blocks, truth) = (unit.cells(), unit.blocks(), self.truth);
        let mut may_be: [Wide<WORDS>; Value::LIMIT] = array::from_fn(|_| Wide::NONE);
        for (rank, cell) in cells.iter().enumerate() {
            for value in (self.cells[cell.index()].0 & graph.values()).iter().map(Value::index) {
                may_be[value].0[rank / 64] |= 1 << (rank % 64);
            }
        }
        let mut starts = vec![Wide::NONE; blocks.len()];
        let (scratch, note) = (&mut vec![[Wide::NONE; 2]; blocks.len()], |b, set| starts[b] = set);
        if !patterns(cells.len(), blocks, scratch, |v| may_be[v.index()], |_, _| {}, note) {
            return self.add([]);
        }

        // By block, then by cell. A cell where the block cannot start shares the literal before it.
        let mut started: Vec<Vec<Lit>> = Vec::new();
        for starts in starts {
            let (latest, mut last) = (starts.ends().unwrap_or_default().1, !truth);
            let by_cell = (0..cells.len()).map(|rank| {
                if starts.contains(rank) {
                    let next = if rank == latest { truth } else { self.sink.variable() };
                    self.add([!last, next]);
                    last = next;
                }
                last
            });
            started.push(by_cell.collect());
        }
        let by = |block: usize, rank: usize, less: usize| {
            rank.checked_sub(less).map_or(!truth, |rank| started[block][rank])
        };

        for (rank, &cell) in cells.iter().enumerate() {
            let empty = self.takes(cell, Value::BACKGROUND);
            // Whether the block before has ended by this cell.
            let mut ended = truth;
            for (index, block) in blocks.iter().enumerate() {
                let (begun, over) = (by(index, rank, 0), by(index, rank, block.len));
                self.add([!ended, begun, empty]);
                self.add([!begun, over, self.takes(cell, block.value)]);
                if index > 0 && begun != by(index, rank, 1) {
                    let before = blocks[index - 1];
                    let room = before.len + usize::from(before.value == block.value);
                    self.add([!begun, by(index - 1, rank, room)]);
                }
                ended = over;
            }
            self.add([!ended, empty]);
        }
    }
}
