//! The Filling form.
//!
//! List the ways to fill a few cells from their candidates, one cell at a time. A named unit rejects
//! a way if its other cells, with all their candidates, cannot complete it, and a named count
//! rejects one that leaves its bases too few candidates. A claim is proven if every way that is left
//! agrees with it.

use super::count::Weights;
use super::{Claim, Replay};
use crate::graph::{Candidate, Constraint, Graph, Unit, UnitKind};
use crate::step::{Filling, Reason};

/// The most cells, units and counts of a filling.
const PARTS: usize = 32;

/// The work that one listing may take, which keeps a hostile trace quick to refuse.
const WORK: usize = 1 << 26;

/// What it takes, at most, to see whether a unit can be filled.
fn cost(graph: &Graph, unit: &Unit) -> usize {
    let ways = match unit.constraint() {
        Constraint::ExactlyOnce | Constraint::AtMostOnce => graph.values().len(),
        Constraint::Sum(_) => Graph::COMBINATION_LIMIT.min(1 << graph.values().len().min(16)),
        Constraint::Table(rows) => rows.len(),
        Constraint::Blocks(blocks) => blocks.len(),
        Constraint::Count(_) if !graph.has(UnitKind::AllDifferent) => 1,
        Constraint::Connected(_) => 4,
        Constraint::Count(_) | Constraint::Linear(_) | Constraint::Automaton(_) => {
            graph.values().len().saturating_pow(unit.cells().len() as u32).min(1 << 16)
        }
    };
    (ways + 1) * unit.cells().len()
}

struct Listing<'a> {
    replay: &'a Replay<'a>,
    filling: &'a Filling,
    counts: Vec<Weights<'a>>,
    chosen: Vec<Candidate>,
    /// The claims before the first that some way denies.
    standing: &'a [Claim],
    work: usize,
}

impl Replay<'_> {
    /// The first claim that some way to fill the cells denies.
    pub(super) fn filling(
        &self,
        filling: &Filling,
        claims: impl Iterator<Item = Claim>,
    ) -> Result<Option<Claim>, String> {
        let Filling { cells, units, counts } = filling;
        if !(1..=PARTS).contains(&cells.len()) || units.len().max(counts.len()) > PARTS {
            return Err(format!(
                "a filling has 1 to {PARTS} cells, and at most {PARTS} units and {PARTS} counts"
            ));
        }
        if (0..cells.len()).any(|rank| cells[..rank].contains(&cells[rank])) {
            return Err("its filling repeats a cell".into());
        }
        let counts = counts.iter().map(|count| match count {
            Reason::Count(count) => self.weigh(count, None),
            _ => Err("its filling holds a reason that is no count".into()),
        });
        let (counts, claims) = (counts.collect::<Result<_, _>>()?, Vec::from_iter(claims));
        let (chosen, standing) = (Vec::new(), &claims[..]);
        let mut listing = Listing { replay: self, filling, counts, chosen, standing, work: WORK };
        listing.extend().ok_or("its filling has too many ways to list")?;
        Ok(claims.get(listing.standing.len()).copied())
    }
}

impl Listing<'_> {
    /// Lists the ways to fill the cells after those chosen, unless the work runs out.
    fn extend(&mut self) -> Option<()> {
        let (replay, graph) = (self.replay, self.replay.graph);
        let Some(&cell) = self.filling.cells.get(self.chosen.len()) else {
            return self.judge();
        };
        for candidate in replay.candidates(cell).at(cell) {
            self.chosen.push(candidate);
            let units = graph.units_of(cell).filter(|unit| self.filling.units.contains(unit));
            // A connected unit is dear, so it judges only whole ways.
            let is_whole = self.chosen.len() == self.filling.cells.len();
            let pieces = self.filling.units.iter().filter(|_| is_whole).map(|&it| graph.unit(it));
            let mut units =
                (units.map(|unit| graph.unit(unit)).filter(|it| it.connected().is_none()))
                    .chain(pieces.filter(|it| it.connected().is_some()));
            let work = units.clone().map(|unit| cost(graph, unit)).sum::<usize>();
            self.work = self.work.checked_sub(work + PARTS)?;
            if units.all(|unit| replay.fills_with(unit, &self.chosen)) {
                self.extend()?;
            }
            self.chosen.pop();
        }
        Some(())
    }

    /// Holds the claims to a whole way, unless a count rejects it.
    fn judge(&mut self) -> Option<()> {
        let (chosen, weighed) = (&self.chosen, self.counts.iter().map(Weights::size));
        let work = (weighed.sum::<usize>() + self.standing.len()) * chosen.len();
        self.work = self.work.checked_sub(work)?;
        let agrees = |claim: &&Claim| match **claim {
            Claim::True(c) => chosen.contains(&c),
            Claim::False(c) => chosen.iter().any(|&own| self.replay.exclude_each_other(own, c)),
            Claim::Conflict => false,
        };
        if !self.counts.iter().any(|count| count.rejects(chosen)) {
            self.standing = &self.standing[..self.standing.iter().take_while(agrees).count()];
        }
        Some(())
    }
}
