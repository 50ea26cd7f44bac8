//! Where to guess: on the candidate that has seen the most trouble, for the choices that it leaves.

use fastrand::Rng;

use super::tree::Space;
use crate::graph::{Candidate, CellId, Graph, Value, Values};

/// Cells are ranked in blocks of this many, and a block again only once it has changed. A guess in
/// a huge grid then costs little more than one in a small grid.
pub(super) const BLOCK: usize = 64;

/// Each conflict weighs this much more than the one before, so that old ones fade.
const GROWTH: f32 = 1.002;

/// A value with two places in a house is this urgent, against a cell with two candidates.
const PAIRED: f32 = 0.5;

#[derive(Debug, Default)]
pub(super) struct Brancher {
    /// For each cell and each of so many `values`, the conflicts that it took part in.
    trouble: Vec<f32>,
    values: usize,
    weight: f32,
    /// The most urgent cell of each block, unless it is stale.
    best: Vec<Option<Urgency>>,
    rng: Option<Rng>,
}

/// How urgent a guess in a cell is, and the values that are so.
#[derive(Clone, Copy, Debug)]
struct Urgency(f32, CellId, Values);

impl Brancher {
    pub fn new(graph: &Graph, seed: Option<u64>) -> Brancher {
        let (cells, values) = (graph.cells().len(), graph.value_count());
        let (trouble, best) = (vec![1.0; cells * values], vec![None; cells.div_ceil(BLOCK)]);
        Brancher { trouble, values, weight: 1.0, best, rng: seed.map(Rng::with_seed) }
    }

    /// A candidate to suppose in a position with no empty cell, unless it has no open one either.
    pub fn choose(&mut self, space: &mut impl Space) -> Option<Candidate> {
        let keener = |a: Urgency, b: Urgency| if b.0 > a.0 { b } else { a };
        let none = Urgency(-1.0, CellId::new(0), Values::NONE);
        let (mut best, cells) = (none, self.trouble.len() / self.values);
        space.survey();
        for (block, known) in self.best.iter_mut().enumerate() {
            known.take_if(|_| space.take_changed(block));
            let cells = (block * BLOCK..cells.min((block + 1) * BLOCK)).map(CellId::new);
            let urgencies = cells.filter_map(|cell| {
                let (left, trouble) =
                    (space.open(cell)?, &self.trouble[cell.index() * self.values..]);
                let choices = left.len() as f32 - 0.99;
                let cost = if space.is_tangled() { choices } else { choices * choices };
                let most = |values: Values| {
                    values.iter().fold(0.0, |most, value| {
                        if trouble[value.index()] > most { trouble[value.index()] } else { most }
                    })
                };
                let paired = left & space.paired(cell);
                Some(keener(
                    Urgency(most(left) / cost, cell, left),
                    Urgency(most(paired) * PAIRED, cell, paired),
                ))
            });
            best = keener(best, *known.get_or_insert_with(|| urgencies.fold(none, keener)));
        }
        let Urgency(_, cell, values) = best;
        let trouble = |value: Value| self.trouble[cell.index() * self.values + value.index()];
        let most = values.iter().map(trouble).reduce(f32::max)?;
        let values: Values = values.iter().filter(|&value| trouble(value) == most).collect();
        let kept = values & space.last_held(cell);
        let values = if kept == Values::NONE { values } else { kept };
        let rank = self.rng.as_mut().map_or(0, |rng| rng.u32(..values.len() as u32));
        Some(Candidate::new(cell, values.iter().nth(rank as usize)?))
    }

    /// Adds to the trouble of the candidates that led to a conflict.
    pub fn blame(&mut self, culprits: &[(CellId, Values)]) {
        for &(cell, values) in culprits {
            let trouble = &mut self.trouble[cell.index() * self.values..];
            values.iter().for_each(|value| trouble[value.index()] += self.weight);
            self.best[cell.index() / BLOCK] = None;
        }
        self.weight *= GROWTH;
        if self.weight > 1e20 {
            self.trouble
                .iter_mut()
                .for_each(|trouble| *trouble = (*trouble / self.weight).max(1e-9));
            self.weight = 1.0;
            self.best.fill(None);
        }
    }
}
