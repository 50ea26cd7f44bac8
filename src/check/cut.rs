//! The Cut form.
//!
//! Suppose a claim wrong. A wall then leaves the chosen cells to one of the parts that it makes, and
//! a ring is the whole loop. The claim is proven if no such part has all the named chosen cells and
//! suits the named units. By parity it is proven outright, since a loop that leaves a side returns.

use super::connected::{parts, point};
use super::{Claim, Replay};
use crate::graph::{CellId, Connected, Values};
use crate::step::{Cut, Parting};

/// The most units that a cut may name, which keeps a hostile trace quick to refuse.
const NEEDING: usize = 4;

impl Replay<'_> {
    /// The first claim that the cut does not force.
    pub(super) fn cut(
        &self,
        cut: &Cut,
        mut claims: impl Iterator<Item = Claim>,
    ) -> Result<Option<Claim>, String> {
        let (graph, unit) = (self.graph, self.graph.unit(cut.unit));
        let piece = unit.connected().ok_or_else(|| format!("{unit} is not a connected unit"))?;
        let rank = |cell: CellId| graph.rank_in(cut.unit, cell);
        let ranks = |cells: &[CellId]| {
            let ranks: Option<Vec<usize>> = cells.iter().copied().map(rank).collect();
            ranks.ok_or_else(|| format!("its cut names a cell outside {unit}"))
        };
        let (named, chosen) = (ranks(&cut.cells)?, ranks(&cut.chosen)?);
        let mut is_named = vec![false; unit.cells().len()];
        if named.iter().any(|&rank| std::mem::replace(&mut is_named[rank], true)) {
            return Err("its cut repeats a cell".into());
        } else if cut.needing.len() > NEEDING {
            return Err(format!("a cut names at most {NEEDING} units that need a chosen cell"));
        }
        let is_whole = match cut.by {
            Parting::Wall => true,
            Parting::Ring => piece.is_loop() && is_ring(piece, &named, &is_named),
            Parting::Parity => piece.is_loop() && has_two_sides(piece, &is_named),
        };
        if !is_whole {
            return Err("the cells of its cut do not close a loop, or part two sides".into());
        }

        // The part that the cell of each rank lies in, if it can be chosen at all.
        let parts = parts(piece, |rank| is_named[rank] == (cut.by == Parting::Ring));
        let home = |rank: usize| {
            (is_named[rank] == (cut.by == Parting::Ring)).then(|| parts.find(point(piece, rank)))
        };
        let is_proven = |claim: Claim| {
            let left = |cell: CellId| match claim {
                Claim::True(c) if c.cell() == cell => {
                    self.candidates(cell) - Values::only(c.value())
                }
                Claim::False(c) if c.cell() == cell => Values::only(c.value()),
                _ => self.candidates(cell),
            };
            let known = |rank: usize| piece.known(left(unit.cells()[rank]));
            let those = |state| named.iter().copied().filter(move |&rank| known(rank) == state);
            let (open, on) = (those(None).count(), those(Some(true)).count());
            let is_bridge = |rank: usize| {
                piece.is_loop() && !parts.equiv(piece.ends(rank)[0], piece.ends(rank)[1])
            };
            let stands = match cut.by {
                Parting::Parity => return open == 0 && on % 2 == 1,
                Parting::Ring => on == named.len(),
                Parting::Wall => on == 0 && open <= 1 && those(None).all(is_bridge),
            };
            let own =
                if let Claim::True(c) | Claim::False(c) = claim { rank(c.cell()) } else { None };
            let chosen = chosen.iter().copied().chain(own).filter(|&it| known(it) == Some(true));
            let needed = cut.needing.iter().flat_map(|&unit| graph.unit(unit).cells());
            // `None` stands for every part that has no named cell.
            let mut homes: Vec<_> = (chosen.clone().chain(needed.filter_map(|&cell| rank(cell))))
                .map(home)
                .chain(named.first().map(|&first| home(first)))
                .chain((cut.by == Parting::Wall).then_some(None))
                .collect();
            homes.sort_unstable();
            homes.dedup();
            let suits = |&part: &Option<usize>| {
                let lies_in = |rank: usize| part.is_some() && home(rank) == part;
                let keep = |cell: CellId| match rank(cell) {
                    Some(rank) if !lies_in(rank) => left(cell) - Values::only(piece.value()),
                    _ => left(cell),
                };
                chosen.clone().all(lies_in)
                    && cut.needing.iter().all(|&unit| self.fills(graph.unit(unit), keep))
            };
            stands && !homes.iter().any(suits)
        };
        Ok(claims.find(|&claim| !is_proven(claim)))
    }
}

/// Whether there are some named edges, and each of their ends has two.
fn is_ring(piece: &Connected, named: &[usize], is_named: &[bool]) -> bool {
    let degree = |point| piece.around(point).filter(|&(_, link)| is_named[link]).count();
    !named.is_empty() && named.iter().flat_map(|&rank| piece.ends(rank)).all(|end| degree(end) == 2)
}

/// Whether the points fall into two sides, with just the named edges between them.
fn has_two_sides(piece: &Connected, is_named: &[bool]) -> bool {
    let mut sides: Vec<Option<bool>> = vec![None; piece.points()];
    for first in 0..sides.len() {
        let mut waiting = Vec::from_iter(sides[first].is_none().then_some((first, false)));
        while let Some((point, side)) = waiting.pop() {
            match sides[point].replace(side) {
                Some(known) if known != side => return false,
                Some(_) => {}
                None => waiting.extend(piece.around(point).map(|it| (it.0, side ^ is_named[it.1]))),
            }
        }
    }
    true
}
