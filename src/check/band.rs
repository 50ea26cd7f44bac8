//! The Sum form, on lines of blocks.
//!
//! A line's total is how many of its cells have one value. Each line that is named as a part takes
//! its share of the cells that do not cancel, and one pass over its patterns gives the least and the
//! most that this share can make. Any other cell is a term of its own. A candidate is false if,
//! supposing it true, the difference is below the least of all the terms, or above the most.

use super::{Claim, Replay};
use crate::graph::{Block, Candidate, CellId, Unit, UnitKind, Value, Values};
use crate::step::Sum;

/// The work that one sum may take, which keeps a hostile trace quick to refuse.
const WORK: usize = 1 << 30;

/// The least and the most.
type Extent = (i64, i64);

/// How many cells of a line have a value that its blocks can have.
pub(super) fn total(unit: &Unit, value: Value) -> Option<u32> {
    let blocks = unit.blocks().iter().filter(|block| block.value == value);
    (unit.is(UnitKind::Line) && value != Value::BACKGROUND)
        .then(|| blocks.map(|block| block.len as u32).sum())
}

/// Some cells in order, each with its factor. They are one cell, or a line with these blocks.
struct Term<'a> {
    cells: Vec<(CellId, i64)>,
    blocks: Option<&'a [Block]>,
}

impl Replay<'_> {
    /// The first claim that the count of `value` does not force.
    pub(super) fn band(
        &self,
        sum: &Sum,
        value: Value,
        claims: impl Iterator<Item = Claim>,
    ) -> Result<Option<Claim>, String> {
        let (mut factors, difference) = self.terms(sum)?;
        let mut terms = Vec::new();
        for unit in sum.parts.iter().map(|&unit| self.graph.unit(unit)) {
            total(unit, value).ok_or_else(|| format!("{unit} has no blocks to count"))?;
            let cells = unit.cells().iter().map(|&cell| (cell, factors.remove(&cell).unwrap_or(0)));
            terms.push(Term { cells: cells.collect(), blocks: Some(unit.blocks()) });
        }
        terms.extend(factors.into_iter().map(|cell| Term { cells: vec![cell], blocks: None }));

        let mut work = WORK;
        let mut spend = |cost: usize| {
            work = work.checked_sub(cost).ok_or("its sum has too many patterns to weigh")?;
            Ok::<(), String>(())
        };
        let mut extents = Vec::new();
        for term in &terms {
            spend(term.cells.len().pow(2))?;
            extents.push(term.extent(value, |cell| self.candidates(cell)));
        }
        // Whether the difference is out of reach, if a candidate is true.
        let mut refutes = |supposed: Option<Candidate>| {
            let live = |cell| match supposed.filter(|c| c.cell() == cell) {
                Some(c) => self.candidates(cell) & Values::only(c.value()),
                None => self.candidates(cell),
            };
            let mut all = Some((0, 0));
            for (term, &before) in terms.iter().zip(&extents) {
                let changed = term.cells.iter().any(|c| live(c.0) != self.candidates(c.0));
                spend(term.cells.len().pow(1 + u32::from(changed)))?;
                let own = if changed { term.extent(value, live) } else { before };
                all = all.zip(own).map(|(all, own)| (all.0 + own.0, all.1 + own.1));
            }
            Ok::<_, String>(all.is_none_or(|(least, most)| !(least..=most).contains(&difference)))
        };
        for claim in claims {
            // One colour can make too much and another too little, so each is refuted apart.
            for supposed in self.denials(claim) {
                if !refutes(supposed)? {
                    return Ok(Some(claim));
                }
            }
        }
        Ok(None)
    }
}

fn either(a: Option<Extent>, b: Option<Extent>) -> Option<Extent> {
    a.into_iter().chain(b).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

impl Term<'_> {
    /// What the factors of its cells with `value` can add up to, unless it cannot be filled.
    fn extent(&self, value: Value, live: impl Fn(CellId) -> Values) -> Option<Extent> {
        let Some(blocks) = self.blocks else {
            let (cell, factor) = self.cells[0];
            let made = live(cell).iter().map(|own| if own == value { factor } else { 0 });
            return made.map(|made| Some((made, made))).fold(None, either);
        };
        let fit = |cells: &[(CellId, i64)], value| cells.iter().all(|c| live(c.0).contains(value));
        // For each length: what the first so many cells can make, with the blocks so far.
        let mut made = vec![None; self.cells.len() + 1];
        made[0] = Some((0, 0));
        for rank in 0..=blocks.len() {
            for (end, &(cell, _)) in (1..).zip(&self.cells) {
                if live(cell).contains(Value::BACKGROUND) {
                    made[end] = either(made[end], made[end - 1]);
                }
            }
            let Some(block) = blocks.get(rank) else { break };
            let gap = blocks.get(rank + 1).is_some_and(|next| next.value == block.value);
            let mut next = vec![None; made.len()];
            for (start, cells) in self.cells.windows(block.len + usize::from(gap)).enumerate() {
                let (own, after) = cells.split_at(block.len);
                if let Some((least, most)) = made[start]
                    && fit(own, block.value)
                    && fit(after, Value::BACKGROUND)
                {
                    let more =
                        own.iter().filter(|_| block.value == value).map(|c| c.1).sum::<i64>();
                    next[start + cells.len()] = Some((least + more, most + more));
                }
            }
            made = next;
        }
        made[self.cells.len()]
    }
}
