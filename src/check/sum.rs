//! The Sum form.
//!
//! Add some units' totals and subtract others'. Most cells cancel, and the rest, each times a whole
//! number, must make the difference. A claim is proven if, supposing it wrong, no
//! candidates of theirs do, where cells that see each other differ.

use std::collections::BTreeMap;

use super::word::Word;
use super::{Claim, Replay, band};
use crate::graph::{Additive, Candidate, CellId, Linear, Machine, Values};
use crate::step::Sum;

/// The most totals that one pass may have to list, which keeps a hostile trace quick to refuse.
const TOTALS: i64 = 1 << 15;

impl Replay<'_> {
    /// The first claim that the sum does not force.
    pub(super) fn sum(
        &self,
        sum: &Sum,
        mut claims: impl Iterator<Item = Claim>,
    ) -> Result<Option<Claim>, String> {
        if let Some(value) = sum.value {
            return self.band(sum, value, claims);
        } else if !sum.parts.is_empty() {
            return Err("its sum takes parts of lines, and names no value to count".into());
        }
        let (factors, difference) = self.terms(sum)?;
        let open = factors.iter().filter(|(cell, _)| !self.placed[cell.index()]);
        if open.map(|(_, factor)| factor.abs()).sum::<i64>() * self.graph.value_count() as i64
            > TOTALS
        {
            return Err("its sum leaves too many open cells".into());
        }
        let makes = |supposed| self.makes(&factors, difference, supposed);
        Ok(claims.find(|&claim| self.denials(claim).into_iter().any(makes)))
    }

    /// The cells that do not cancel, each with its factor, and what they must make.
    pub(super) fn terms(&self, sum: &Sum) -> Result<(BTreeMap<CellId, i64>, i64), String> {
        let (mut factors, mut difference) = (BTreeMap::<CellId, i64>::new(), 0);
        for (units, sign) in [(&sum.plus, 1), (&sum.minus, -1)] {
            for unit in units.iter().map(|&unit| self.graph.unit(unit)) {
                let unknown = || format!("{unit} has no known total");
                let (terms, total): (Vec<(CellId, i32)>, i64) = match sum.value {
                    Some(value) => {
                        let total = band::total(unit, value).ok_or_else(unknown)?;
                        (unit.cells().iter().map(|&cell| (cell, 1)).collect(), total.into())
                    }
                    None => {
                        let (terms, total) = unit.equation().ok_or_else(unknown)?;
                        (terms.collect(), total.into())
                    }
                };
                difference += sign * total;
                terms.into_iter().for_each(|(cell, weight)| {
                    *factors.entry(cell).or_default() += sign * i64::from(weight)
                });
            }
        }
        factors.retain(|_, factor| *factor != 0);
        Ok((factors, difference))
    }

    /// Whether the cells can make the difference beside a candidate. The open ones are read in order.
    fn makes(
        &self,
        factors: &BTreeMap<CellId, i64>,
        mut rest: i64,
        supposed: Option<Candidate>,
    ) -> bool {
        let stands = |&c: &Candidate| supposed.is_none_or(|s| !self.exclude_each_other(c, s));
        let left = |cell: CellId| -> Values {
            self.candidates(cell).at(cell).filter(stands).map(Candidate::value).collect()
        };
        let mut open = Vec::new();
        for (&cell, &factor) in factors {
            match left(cell).first() {
                None => return false,
                Some(value) if self.placed[cell.index()] => {
                    rest -= factor * i64::from(value.number())
                }
                Some(_) => open.push((cell, factor as i32)),
            }
        }
        open.sort_by_key(|term| self.graph.position(term.0));
        let (cells, weights): (Vec<CellId>, Vec<i32>) = open.into_iter().unzip();
        let (Ok(rest), false) = (i32::try_from(rest), cells.is_empty()) else { return rest == 0 };
        let (sum, left) =
            (Linear::new(weights, rest..=rest), Vec::from_iter(cells.iter().map(|&c| left(c))));
        Word { graph: self.graph, cells: &cells, left: &left }
            .exists(Machine::Additive(Additive::Linear(&sum)))
    }
}
