//! The Sum form.
//!
//! Add some units' totals and subtract others'. Most cells cancel, and the rest, each times a whole
//! number, must make the difference. One pass over them lists every total that their candidates can
//! make. A claim is proven if, supposing it wrong, the difference is not among those.

use std::collections::{BTreeMap, BTreeSet};

use super::{Claim, Replay, band};
use crate::graph::{Candidate, CellId};
use crate::step::Sum;

/// The most totals that one pass may have to list, which keeps a hostile trace quick to refuse.
const TOTALS: i64 = 1 << 12;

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
        let makes = |supposed| self.totals(&factors, supposed).contains(&difference);
        Ok(claims.find(|&claim| match claim {
            Claim::True(c) => self.live[c.cell().index()]
                .at(c.cell())
                .any(|other| other != c && makes(Some(other))),
            Claim::False(c) => makes(Some(c)),
            Claim::Conflict => makes(None),
        }))
    }

    /// The cells that do not cancel, each with its factor, and what they must make.
    pub(super) fn terms(&self, sum: &Sum) -> Result<(BTreeMap<CellId, i64>, i64), String> {
        let (mut factors, mut difference) = (BTreeMap::<CellId, i64>::new(), 0);
        for (units, sign) in [(&sum.plus, 1), (&sum.minus, -1)] {
            for unit in units.iter().map(|&unit| self.graph.unit(unit)) {
                let total = sum.value.map_or(unit.total(), |value| band::total(unit, value));
                let total = total.ok_or_else(|| format!("{unit} has no known total"))?;
                difference += sign * i64::from(total);
                unit.cells().iter().for_each(|&cell| *factors.entry(cell).or_default() += sign);
            }
        }
        factors.retain(|_, factor| *factor != 0);
        Ok((factors, difference))
    }

    fn totals(
        &self,
        factors: &BTreeMap<CellId, i64>,
        supposed: Option<Candidate>,
    ) -> BTreeSet<i64> {
        let stands = |&c: &Candidate| supposed.is_none_or(|s| !self.exclude_each_other(c, s));
        factors.iter().fold(BTreeSet::from([0]), |totals, (&cell, &factor)| {
            let terms = self.live[cell.index()].at(cell).filter(stands);
            let terms = terms.map(|c| factor * i64::from(c.value().number()));
            terms.flat_map(|term| totals.iter().map(move |total| total + term)).collect()
        })
    }
}
