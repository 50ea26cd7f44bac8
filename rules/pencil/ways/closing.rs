//! What a loop says of a way to fill a few edges: it must not close too soon, nor break the parity of a cut.

use hence::prelude::*;
use hence::smallvec::SmallVec;

use super::super::connected::{Parities, Piece};

/// The loop of one position.
pub struct LoopTest<'g> {
    grid: &'g Grid,
    piece: Piece<'g>,
    lines: usize,
    parities: Option<Parities>,
}

impl<'g> LoopTest<'g> {
    /// That of a grid whose lines are its marks. It may heed parity, or only small loops.
    pub fn new(grid: &'g Grid, heeds_parity: bool) -> Option<LoopTest<'g>> {
        let piece = Piece::first_loop(grid).filter(|piece| piece.shape.value() == Value::MARK)?;
        let parities =
            heeds_parity.then(|| Parities::of(&piece, |link| piece.known[link].is_none()));
        Some(LoopTest { grid, lines: piece.those(Some(true)).count(), piece, parities })
    }

    pub fn unit(&self) -> UnitId {
        self.piece.unit
    }

    /// The test for the ways to fill these open edges, each given as bits.
    pub fn on(&self, cells: &[CellId]) -> Option<impl Fn(u32) -> bool + use<>> {
        let ranks = cells.iter().map(|&cell| self.grid.graph().rank_in(self.piece.unit, cell));
        let ranks: SmallVec<[usize; 8]> = ranks.collect::<Option<_>>()?;
        let cuts =
            self.parities.as_ref().map(|it| it.cuts(ranks.iter().copied())).unwrap_or_default();
        let points =
            super::super::distinct(ranks.iter().flat_map(|&rank| self.piece.shape.ends(rank)));
        let own = |point: usize| points.binary_search(&point).ok();
        let edges: SmallVec<[[usize; 2]; 8]> = ranks
            .iter()
            .map(|&rank| self.piece.shape.ends(rank).map(|end| own(end).unwrap_or(0)))
            .collect();
        // For each point: the other end of its path among these, if that is one, and the path's length.
        let path = |(rank, &point): (usize, &usize)| match self.piece.lines_at(point).count() {
            0 => (Some(rank), 0),
            _ => self.piece.mate(point).map_or((None, 0), |(end, len)| (own(end), len)),
        };
        let (paths, lines): (SmallVec<[_; 16]>, _) =
            (points.iter().enumerate().map(path).collect(), self.lines);
        Some(move |marked: u32| {
            let (mut paths, lines) = (paths.clone(), lines + marked.count_ones() as usize);
            let mut drawn = edges.iter().enumerate().filter(|it| marked >> it.0 & 1 == 1);
            cuts.iter().all(|&(cut, is_odd)| ((marked & cut).count_ones() % 2 == 1) == is_odd)
                && drawn.all(|(_, &[a, b])| {
                    let (first, second) =
                        (std::mem::take(&mut paths[a]), std::mem::take(&mut paths[b]));
                    if first.0 == Some(b) {
                        return first.1 + 1 == lines;
                    }
                    for (end, other) in [(first.0, second.0), (second.0, first.0)] {
                        end.into_iter()
                            .for_each(|end| paths[end] = (other, first.1 + second.1 + 1));
                    }
                    true
                })
        })
    }
}
