//! The Swap form.
//!
//! Take some cells, each with a pair of values, such that every unit meets each value in none or
//! two of its pairs. In a solution that keeps to the pairs, a unit then holds each such value once,
//! and still does if every cell takes its other value. That is a second solution, provided that the
//! premises allow it. So if there is only one solution, some cell escapes its pair.

use super::Replay;
use crate::graph::{Candidate, UnitKind};
use crate::step::Swap;

impl Replay<'_> {
    /// The live candidates outside the pairs, of which at least one is true.
    pub(super) fn escapes(&self, swap: &Swap) -> Result<Vec<Candidate>, String> {
        let (graph, [givens, excluded], pairs) = (self.graph, self.premises, &swap.pairs);
        if pairs.is_empty() {
            return Err("its swap has no cells".into());
        }
        for (rank, &(cell, pair)) in pairs.iter().enumerate() {
            let place = graph.position(cell);
            if pair.len() != 2 || pairs[..rank].iter().any(|earlier| earlier.0 == cell) {
                return Err(format!("its swap must give {place} one pair of values"));
            }
            if givens.iter().any(|given| given.cell() == cell) {
                return Err(format!("its swap would change the given at {place}"));
            }
            if pair.at(cell).any(|candidate| excluded.contains(&candidate)) {
                return Err(format!("its swap needs a value that the puzzle rules out at {place}"));
            }
            for unit in graph.units_of(cell).map(|unit| graph.unit(unit)) {
                let inside = || pairs.iter().filter(|other| unit.cells().contains(&other.0));
                let twice = |value| inside().filter(|other| other.1.contains(value)).count() == 2;
                if !unit.is(UnitKind::AllDifferent) || !pair.iter().all(twice) {
                    return Err(format!("{unit} does not permit its swap"));
                }
            }
        }
        Ok(pairs.iter().flat_map(|&(cell, pair)| (self.candidates(cell) - pair).at(cell)).collect())
    }
}
