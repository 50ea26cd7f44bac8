//! The Swap form, in a binary graph.
//!
//! List the ways to fill a few cells. Leave out each that a unit rejects, and each that is sure to
//! give another solution when all its values are turned over. If the puzzle has one solution, it is
//! among the rest, so a claim is proven if they all agree with it.

use super::quantity::distinct;
use super::{Claim, Replay};
use crate::graph::{Candidate, Connected, Constraint, Unit, UnitId, UnitKind, Value, Values};
use crate::step::Swap;

/// The most cells that are turned over.
const CELLS: usize = 8;

impl Replay<'_> {
    /// The first claim that some way denies.
    pub(super) fn flip(
        &self,
        swap: &Swap,
        mut claims: impl Iterator<Item = Claim>,
    ) -> Result<Option<Claim>, String> {
        let (graph, cells) = (self.graph, distinct(swap.pairs.iter().map(|pair| pair.0)));
        if !(1..=CELLS).contains(&cells.len())
            || swap.count.bases.len() + swap.count.covers.len() > 0
        {
            return Err(format!("on two values, a swap has 1 to {CELLS} cells and no sets"));
        } else if self.premises.concat().iter().any(|fixed| cells.contains(&fixed.cell())) {
            return Err("its swap would change a cell that the puzzle fixes".into());
        }
        let units = distinct(cells.iter().flat_map(|&cell| graph.units_of(cell)));
        let ways = (0..1 << cells.len()).map(|bits: usize| {
            let value = |rank: usize| Value::new(bits >> rank & 1);
            Vec::from_iter((0..).zip(&cells).map(|(rank, &cell)| Candidate::new(cell, value(rank))))
        });
        let stands = |way: &Vec<Candidate>| {
            units.iter().all(|&unit| self.fills_with(graph.unit(unit), way))
                && !units.iter().all(|&unit| self.bears_flip(unit, way))
        };
        let ways = Vec::from_iter(ways.filter(stands));
        let agrees = |way: &Vec<Candidate>, claim| match claim {
            Claim::True(c) => way.contains(&c),
            Claim::False(c) => way.contains(&!c),
            Claim::Conflict => false,
        };
        Ok(claims.find(|&claim| !ways.iter().all(|way| agrees(way, claim))))
    }

    /// Whether a unit that is met with this way is still met when the way is turned over.
    fn bears_flip(&self, id: UnitId, way: &[Candidate]) -> bool {
        let unit = self.graph.unit(id);
        let left = Vec::from_iter(unit.cells().iter().map(|&cell| self.left_by(way, cell)));
        let ranks = Vec::from_iter(way.iter().filter_map(|c| self.graph.rank_in(id, c.cell())));
        match unit.constraint() {
            Constraint::Count(count) => {
                let is_sure = |&rank: &usize| left[rank].within(count.values[rank]);
                let may_be = |&rank: &usize| !(left[rank] & count.values[rank]).is_empty();
                let turned =
                    |&rank: &usize| (self.graph.values() - left[rank]).within(count.values[rank]);
                let gain = ranks.iter().map(|it| i32::from(turned(it)) - i32::from(is_sure(it)));
                let gain: i32 = gain.sum();
                let least = count.least.max((0..left.len()).filter(is_sure).count() as i32);
                let most = count.most.min((0..left.len()).filter(may_be).count() as i32);
                count.least <= least + gain && most + gain <= count.most
            }
            Constraint::Table(rows) => {
                let fits = |row: &&Vec<Value>| row.iter().zip(&left).all(|(&v, it)| it.contains(v));
                rows.iter().filter(fits).all(|row| {
                    let mut row = row.clone();
                    ranks.iter().for_each(|&rank| row[rank] = Value::new(row[rank].index() ^ 1));
                    rows.contains(&row) && !self.graph.has(UnitKind::AllDifferent)
                })
            }
            Constraint::Connected(piece) if piece.is_loop() => reroutes(piece, &left, &ranks),
            Constraint::Connected(piece) => {
                ranks.iter().all(|&rank| self.joins(unit, piece, &left, &ranks, rank))
            }
            Constraint::ExactlyOnce
            | Constraint::AtMostOnce
            | Constraint::Sum(_)
            | Constraint::Blocks(_)
            | Constraint::Linear(_)
            | Constraint::Automaton(_) => false,
        }
    }

    /// Whether a cell comes to be chosen, beside one that was and stays so.
    fn joins(
        &self,
        unit: &Unit,
        piece: &Connected,
        left: &[Values],
        turned: &[usize],
        rank: usize,
    ) -> bool {
        let out = |rank: usize| !Candidate::new(unit.cells()[rank], piece.value());
        let is_chosen = |next: usize| {
            piece.known(left[next]) == Some(true) || self.unit_forbids(out(rank), out(next))
        };
        piece.known(left[rank]) == Some(false)
            && piece.around(rank).any(|(next, _)| !turned.contains(&next) && is_chosen(next))
    }
}

/// Whether the edges make a ring, of which one stretch is on the loop, and no other edge can meet
/// the rest between its ends.
fn reroutes(piece: &Connected, left: &[Values], ring: &[usize]) -> bool {
    let points = distinct(ring.iter().flat_map(|&rank| piece.ends(rank)));
    let on = |point: usize| {
        let own = piece.around(point).filter(|it| ring.contains(&it.1));
        (own.clone().count(), own.filter(|it| piece.known(left[it.1]) == Some(true)).count())
    };
    let is_spare =
        |point: usize| piece.around(point).all(|(_, link)| piece.known(left[link]) == Some(false));
    let is_one_ring = |&first: &usize| {
        let reached = piece.flood(first, |_, link| ring.contains(&link));
        points.iter().all(|&point| reached[point])
    };
    points
        .iter()
        .all(|&point| matches!(on(point), (2, 1 | 2)) || on(point) == (2, 0) && is_spare(point))
        && points.iter().filter(|&&point| on(point).1 == 1).count() == 2
        && points.first().is_some_and(is_one_ring)
}
