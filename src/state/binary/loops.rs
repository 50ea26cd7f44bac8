//! Keeps a loop from branching or closing too soon, by knowing the two ends of each path.

use super::{Cause, Literal, Store};
use crate::graph::{CellId, Connected, Graph, UnitId, Value};

/// The mate of a point that a path passes through, and the rank of a cell outside the loop.
const NONE: u32 = u32::MAX;

/// From `first` on, a loop has a word for its number of edges, and one for the edge that has closed
/// it. Then each point has one: its path's length, and the other end. A bare point is its own mate.
#[derive(Debug)]
pub(super) struct Paths<'g> {
    pub unit: UnitId,
    piece: &'g Connected,
    cells: &'g [CellId],
    ranks: Vec<u32>,
    is_marked: bool,
    first: usize,
}

impl<'g> Paths<'g> {
    /// Those of a unit, if it is a loop. It adds its words.
    pub fn new(graph: &'g Graph, unit: UnitId, words: &mut Vec<u64>) -> Option<Paths<'g>> {
        let piece = graph.unit(unit).connected().filter(|piece| piece.is_loop())?;
        let (cells, first, mut ranks) =
            (graph.unit(unit).cells(), words.len(), vec![NONE; graph.cells().len()]);
        (0..).zip(cells).for_each(|(rank, cell)| ranks[cell.index()] = rank);
        words.extend([0, NONE.into()].into_iter().chain(0..piece.points() as u64));
        Some(Paths { unit, piece, cells, ranks, is_marked: piece.value() == Value::MARK, first })
    }

    fn line(&self, rank: usize) -> Literal {
        Literal::new(self.cells[rank].index(), self.is_marked)
    }

    /// Takes note of a literal, as the loop of this rank.
    #[inline]
    pub fn extend(&self, own: u16, literal: Literal, store: &mut Store) -> Result<(), Cause> {
        let rank = self.ranks[literal.cell()];
        if literal.is_marked() != self.is_marked || rank == NONE {
            return Ok(());
        }
        let (points, cause) = (self.first + 2, Cause::Path(own, rank));
        let (edges, closing) = (store.words[self.first] + 1, store.words[self.first + 1] as u32);
        let ends = self.piece.ends(rank as usize);
        let paths = ends.map(|end| store.words[points + end]);
        let mates = paths.map(|path| path as u32);
        if mates.contains(&NONE) {
            return Err(Cause::Unit(self.unit.index() as u32));
        } else if closing != NONE {
            return Err(Cause::Path(own, closing));
        }
        store.set(self.first, edges);
        ends.into_iter().for_each(|end| store.set(points + end, NONE.into()));
        if mates[0] as usize == ends[1] {
            if (paths[0] >> 32) + 1 < edges {
                return Err(cause);
            }
            store.set(self.first + 1, rank.into());
            self.cells.iter().for_each(|&cell| store.infer(cell, !self.is_marked, cause));
            return Ok(());
        }
        let (len, [a, b]) = ((paths[0] >> 32) + (paths[1] >> 32) + 1, mates.map(|it| it as usize));
        store.set(points + a, len << 32 | b as u64);
        store.set(points + b, len << 32 | a as u64);
        if len < edges {
            for (_, link) in self.piece.around(a).filter(|it| it.0 == b) {
                store.infer(self.cells[link], !self.is_marked, cause);
            }
        }
        Ok(())
    }

    /// Adds the edges of the path that an edge was the last to join. Unless the path is closed and
    /// this is no conflict, it adds last the earliest edge that is not on it.
    pub fn explain(&self, edge: usize, is_conflict: bool, store: &Store, out: &mut Vec<Literal>) {
        let (start, mut is_closed) = (out.len(), false);
        let time = |rank: usize| store.ranks[self.cells[rank].index()];
        let had = |rank| store.truth(self.line(rank)) == Some(true) && time(rank) <= time(edge);
        out.push(self.line(edge));
        for end in self.piece.ends(edge) {
            let mut at = (end, edge);
            while !is_closed
                && let Some(next) = self.piece.around(at.0).find(|it| it.1 != at.1 && had(it.1))
            {
                is_closed = next.1 == edge;
                out.extend((!is_closed).then(|| self.line(next.1)));
                at = next;
            }
        }
        if is_conflict || !is_closed {
            out[start..].sort_unstable();
            let is_other = |it: &&Literal| {
                it.is_marked() == self.is_marked
                    && self.ranks[it.cell()] != NONE
                    && out[start..].binary_search(it).is_err()
            };
            let other = store.trail.iter().find(is_other).copied();
            out.extend(other);
        }
    }

    /// Whether some line cannot be reached from the first.
    pub fn is_parted(&self, store: &Store) -> bool {
        let mut lines =
            (0..self.cells.len()).filter(|&rank| store.truth(self.line(rank)) == Some(true));
        lines.next().is_some_and(|first| {
            let passes = |_, link| store.truth(self.line(link)) != Some(false);
            let reached = self.piece.flood(self.piece.ends(first)[0], passes);
            lines.any(|line| !reached[self.piece.ends(line)[0]])
        })
    }

    /// Adds three chosen edges that meet.
    pub fn explain_branch(&self, store: &Store, out: &mut Vec<Literal>) {
        let lines = |point| {
            let lines = self.piece.around(point).map(|(_, link)| self.line(link));
            lines.filter(|&line| store.truth(line) == Some(true))
        };
        let point = (0..self.piece.points()).find(|&point| lines(point).count() > 2);
        out.extend(point.into_iter().flat_map(lines));
    }
}
