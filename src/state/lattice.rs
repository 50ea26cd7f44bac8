//! Crossing lines, packed for probing: one set of cells for each line and value, and no more.

use super::cache::Cache;
use super::{Start, Wide, patterns};
use crate::cpu::vectorised;
use crate::graph::{Block, Candidate, CellId, Graph, UnitKind, Value, Values, ones};

/// A cell, as one of its lines holds it.
#[derive(Clone, Copy, Debug, Default)]
struct Seat {
    line: u32,
    rank: u32,
}

#[derive(Debug)]
struct Line<'g> {
    blocks: &'g [Block],
    /// Each of its cells' other seat.
    across: Vec<Seat>,
}

/// The lines that wait to be solved, each once, in a ring that has room for more than all of them.
#[derive(Debug)]
struct Queue {
    ring: Vec<u32>,
    head: usize,
    tail: usize,
    queued: Vec<bool>,
}

impl Queue {
    fn full(count: usize) -> Queue {
        let ring = (0..(count + 1).next_power_of_two() as u32).collect();
        Queue { ring, head: 0, tail: count, queued: vec![true; count] }
    }

    /// Adds a line unless it is there, and says whether it was new. That is too erratic for a branch.
    #[inline(always)]
    fn push(&mut self, line: usize) -> bool {
        let (is_new, last) =
            (!std::mem::replace(&mut self.queued[line], true), self.ring.len() - 1);
        self.ring[self.tail & last] = line as u32;
        self.tail += usize::from(is_new);
        is_new
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<usize> {
        if self.head == self.tail {
            return None;
        }
        let line = self.ring[self.head & (self.ring.len() - 1)] as usize;
        (self.head, self.queued[line]) = (self.head + 1, false);
        Some(line)
    }
}

/// Whether every constraint of a graph is a line, and every cell lies in two.
pub(crate) fn suits(graph: &Graph) -> bool {
    graph.units().all(|unit| graph.unit(unit).is(UnitKind::Line))
        && graph.cells().all(|cell| graph.units_of(cell).count() == 2)
}

/// How many words the longest line takes. It has one more position than it has cells.
pub(crate) fn words(graph: &Graph) -> usize {
    graph.units().map(|unit| graph.unit(unit).cells().len() / 64).max().unwrap_or(0) + 1
}

/// Lines of fewer than `64 * N` cells. `PAIR` says that there are two values, which unrolls loops.
#[derive(Debug)]
pub(crate) struct Lattice<'g, const N: usize, const PAIR: bool> {
    values: usize,
    lines: Vec<Line<'g>>,
    /// One seat of each cell.
    seats: Vec<Seat>,
    /// By line, then by value: the cells that may take it.
    sets: Vec<Wide<N>>,
    /// Each change to a set: its index, and what it held.
    trail: Vec<(u32, Wide<N>)>,
    queue: Queue,
    cache: Option<Cache<N>>,
    scratch: Vec<[Wide<N>; 2]>,
    solved: Vec<Wide<N>>,
    /// How many lines were solved, and how many candidates they removed.
    pub work: u64,
    pub removed: u64,
    /// The lines that were queued since this was cleared, by their numbers modulo 128.
    pub touched: u128,
}

impl<'g, const N: usize, const PAIR: bool> Lattice<'g, N, PAIR> {
    /// A position on a graph that [`suits`], with every line waiting to be solved.
    pub fn new(graph: &'g Graph, start: Start<'_>) -> Self {
        let (values, count) = (graph.value_count(), graph.units().len());
        let mut seats: Vec<Option<Seat>> = vec![None; graph.cells().len()];
        let (mut lines, mut sets) = (Vec::<Line<'g>>::new(), Vec::new());
        for (line, unit) in (0..).zip(graph.units().map(|unit| graph.unit(unit))) {
            let mut across = vec![Seat::default(); unit.cells().len()];
            for (rank, cell) in (0..).zip(unit.cells()) {
                let (seat, first) = (Seat { line, rank }, &mut seats[cell.index()]);
                if let Some(first) = *first {
                    across[rank as usize] = first;
                    lines[first.line as usize].across[first.rank as usize] = seat;
                }
                first.get_or_insert(seat);
            }
            sets.extend((0..values).map(|_| Wide::only(0).run_cover(across.len())));
            lines.push(Line { blocks: unit.blocks(), across });
        }
        let longest = lines.iter().map(|line| line.blocks.len()).max().unwrap_or(0);
        let mut lattice = Lattice {
            values,
            lines,
            seats: seats.into_iter().flatten().collect(),
            sets,
            trail: Vec::new(),
            queue: Queue::full(count),
            cache: None,
            scratch: vec![[Wide::NONE; 2]; longest],
            solved: vec![Wide::NONE; values],
            work: 0,
            removed: 0,
            touched: 0,
        };
        start.placed.iter().for_each(|&placed| lattice.suppose(placed, true));
        start.removed.iter().for_each(|&removed| lattice.suppose(removed, false));
        lattice
    }

    /// The same, from the candidates of each cell.
    pub fn with_candidates(graph: &'g Graph, left: impl Fn(CellId) -> Values) -> Self {
        let removed = graph.cells().flat_map(|cell| (graph.values() - left(cell)).at(cell));
        Lattice::new(graph, Start { placed: &[], removed: &Vec::from_iter(removed) })
    }

    #[inline]
    fn values(&self) -> usize {
        if PAIR { 2 } else { self.values }
    }

    pub fn cells(&self) -> usize {
        self.seats.len()
    }

    /// Switches the cache on. It costs more than it saves until a search starts.
    pub fn remember(&mut self) {
        self.cache.get_or_insert_with(|| Cache::new(self.values));
    }

    #[inline]
    pub fn candidates(&self, cell: CellId) -> Values {
        let (Seat { line, rank }, values) = (self.seats[cell.index()], self.values());
        let sets = self.sets[line as usize * values..][..values].iter().enumerate();
        Values(sets.fold(0, |all, (v, set)| all | u32::from(set.contains(rank as usize)) << v))
    }

    /// Those of each cell.
    pub fn all_candidates(&self) -> impl Iterator<Item = Values> {
        (0..self.cells()).map(|cell| self.candidates(CellId::new(cell)))
    }

    /// Takes a candidate as true or as false.
    #[inline]
    pub fn suppose(&mut self, candidate: Candidate, holds: bool) {
        let (all, only) = (self.candidates(candidate.cell()), Values::only(candidate.value()));
        let seat = self.seats[candidate.cell().index()];
        for value in (if holds { all - only } else { all & only }).iter() {
            let index = seat.line as usize * self.values() + value.index();
            self.strike(index, Wide::only(seat.rank as usize));
        }
    }

    /// Takes some cells out of a set, and out of the lines that cross there.
    pub fn strike(&mut self, index: usize, cells: Wide<N>) {
        let (line, cells) = (index / self.values(), cells & self.sets[index]);
        if cells != Wide::NONE {
            self.wake(line);
            self.remove(line, index % self.values(), cells);
        }
    }

    #[inline(always)]
    fn wake(&mut self, line: usize) {
        self.touched |= u128::from(self.queue.push(line)) << (line % 128);
    }

    #[inline(always)]
    fn remove(&mut self, line: usize, value: usize, cells: Wide<N>) {
        self.shrink(line * self.values() + value, cells);
        for (word, &bits) in cells.0.iter().enumerate() {
            for bit in ones(bits) {
                let Seat { line, rank } = self.lines[line].across[word * 64 + bit];
                self.shrink(line as usize * self.values() + value, Wide::only(rank as usize));
                self.wake(line as usize);
                self.removed += 1;
            }
        }
    }

    #[inline(always)]
    fn shrink(&mut self, index: usize, cells: Wide<N>) {
        let set = &mut self.sets[index];
        self.trail.push((index as u32, *set));
        *set = *set - cells;
    }

    /// Solves lines until none changes, and says whether each still has a pattern.
    pub fn propagate(&mut self) -> bool {
        vectorised(
            #[inline(always)]
            || self.propagate_while(|_| true),
        )
    }

    /// The same, but `go_on` is told of each line that changes or fails, and may call a halt.
    #[inline(always)]
    pub fn propagate_while(&mut self, mut go_on: impl FnMut(usize) -> bool) -> bool {
        let values = self.values();
        while let Some(line) = self.queue.pop() {
            self.work += 1;
            let (state, Line { blocks, across }) =
                (&self.sets[line * values..][..values], &self.lines[line]);
            let solved = &mut self.solved[..values];
            let entry = self.cache.as_mut().map(|cache| cache.entry(line, state));
            if let Some((known, true)) = entry {
                solved.copy_from_slice(known);
            } else {
                solved.fill(Wide::NONE);
                let note = |v: Value, cells| solved[v.index()] = solved[v.index()] | cells;
                let may_be = |value: Value| state[value.index()];
                patterns(across.len(), blocks, &mut self.scratch, may_be, note, |_, _| {});
                entry.into_iter().for_each(|(room, _)| room.copy_from_slice(solved));
            }
            if solved.iter().all(|&cells| cells == Wide::NONE) {
                go_on(line);
                self.rest();
                return false;
            }
            let mark = self.mark();
            for value in 0..values {
                let lost = self.sets[line * values + value] - self.solved[value];
                if lost != Wide::NONE {
                    self.remove(line, value, lost);
                }
            }
            if self.mark() > mark && !go_on(line) {
                self.rest();
            }
        }
        true
    }

    /// Forgets the lines that wait to be solved.
    pub fn rest(&mut self) {
        while self.queue.pop().is_some() {}
    }

    /// The present moment, for [`Lattice::undo`].
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn undo(&mut self, mark: usize) {
        self.trail.drain(mark..).rev().for_each(|(index, set)| self.sets[index as usize] = set);
    }

    /// The sets that changed since a moment, some more than once, with what they hold now.
    pub fn changed(&self, mark: usize) -> impl Iterator<Item = (usize, Wide<N>)> {
        self.trail[mark..].iter().map(|&(index, _)| (index as usize, self.sets[index as usize]))
    }

    /// The lines that changed since a moment, as [`Lattice::touched`] numbers them.
    pub fn changed_lines(&self, mark: usize) -> u128 {
        self.changed(mark).fold(0, |lines, (index, _)| lines | 1 << (index / self.values() % 128))
    }

    #[inline]
    pub fn set(&self, index: usize) -> Wide<N> {
        self.sets[index]
    }
}
