//! The arguments on one relation. Each forgets something of the other cells' candidates, and a
//! conclusion must follow all the same. They only hold a step to its name.

use super::word::Word;
use super::{Claim, Replay};
use crate::graph::{CellId, Machine, Unit, Values};
use crate::step::Argument;

impl Replay<'_> {
    pub(super) fn follows_relaxed(&self, argument: Argument, unit: &Unit, claim: Claim) -> bool {
        let (all, cells) = (self.graph.values(), unit.cells());
        let (own, wrong) = match claim {
            Claim::True(c) => (c.cell(), self.candidates(c.cell()) - Values::only(c.value())),
            Claim::False(c) => (c.cell(), Values::only(c.value())),
            Claim::Conflict => return false,
        };
        let relaxed = |others: &dyn Fn(CellId) -> Values| -> Vec<Values> {
            cells.iter().map(|&cell| if cell == own { wrong } else { others(cell) }).collect()
        };
        let fails = |others: &dyn Fn(CellId) -> Values| !self.fills_from(unit, &relaxed(others));
        match (argument, unit.constraint().machine()) {
            (Argument::Placed, _) => fails(&|cell| self.value(cell).map_or(all, Values::only)),
            (Argument::Neighbour, _) => {
                let mut steps = cells.windows(2).filter(|step| step.contains(&own));
                steps.any(|step| {
                    fails(&|cell| if step.contains(&cell) { self.candidates(cell) } else { all })
                })
            }
            (Argument::Bounds, Some(Machine::Additive(additive))) if cells.len() > 2 => {
                // A placement rules out values on both sides, so each is judged alone.
                let mut left = relaxed(&|cell| self.candidates(cell));
                wrong.iter().all(|value| {
                    cells
                        .iter()
                        .zip(&mut left)
                        .filter(|it| *it.0 == own)
                        .for_each(|it| *it.1 = Values::only(value));
                    !Word { graph: self.graph, cells, left: &left }.is_within_bounds(additive)
                })
            }
            (Argument::Bounds, _) => fails(&|cell| {
                let live = self.candidates(cell);
                all.iter().filter(|&v| live.first() <= Some(v) && Some(v) <= live.last()).collect()
            }),
            (
                Argument::Parity | Argument::Polarity | Argument::Thirds | Argument::Remainders,
                _,
            ) => fails(&|cell| {
                self.candidates(cell)
                    .iter()
                    .fold(Values::NONE, |wide, v| wide | argument.class_of(v, all))
            }),
            _ => false,
        }
    }
}
