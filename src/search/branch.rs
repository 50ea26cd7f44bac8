//! Where to guess: in the cell with the fewest candidates for the trouble that it has seen.

use fastrand::Rng;

use super::tree::{Propagated, Space};
use crate::graph::{Candidate, CellId, Graph, Value, Values};

/// Each conflict weighs this much more than the one before, so that old ones fade.
const GROWTH: f32 = 1.002;

/// Cells are ranked in blocks of this many, and a block again only once it has changed. A guess in
/// a huge grid then costs little more than one in a small grid.
pub(super) const BLOCK: usize = 64;

#[derive(Debug, Default)]
pub(super) struct Brancher {
    /// For each cell, the conflicts that it took part in.
    trouble: Vec<f32>,
    weight: f32,
    /// The most urgent cell of each block, unless it is stale.
    best: Vec<Option<(f32, CellId)>>,
    rng: Option<Rng>,
}

impl Brancher {
    pub fn new(graph: &Graph, seed: Option<u64>) -> Brancher {
        let cells = graph.cells().len();
        let (trouble, best) = (vec![1.0; cells], vec![None; cells.div_ceil(BLOCK)]);
        Brancher { trouble, weight: 1.0, best, rng: seed.map(Rng::with_seed) }
    }

    /// A candidate to suppose in a position with no empty cell, unless it has no open one either.
    pub fn choose(&mut self, space: &mut impl Space) -> Option<Candidate> {
        let keener = |a: (f32, CellId), b: (f32, CellId)| if b.0 > a.0 { b } else { a };
        let none = (-1.0, CellId::new(0));
        let mut best = none;
        for (block, known) in self.best.iter_mut().enumerate() {
            known.take_if(|_| space.take_changed(block));
            let cells =
                (block * BLOCK..self.trouble.len().min((block + 1) * BLOCK)).map(CellId::new);
            let urgencies = cells.filter_map(|cell| {
                let choices = space.open(cell)?.len() as f32 - 0.99;
                let cost = if space.is_tangled() { choices } else { choices * choices };
                Some((self.trouble[cell.index()] / cost, cell))
            });
            best = keener(best, *known.get_or_insert_with(|| urgencies.fold(none, keener)));
        }
        let (cell, candidates) = (best.1, space.open(best.1)?);
        let kept = candidates & space.last_held(cell);
        let candidates = if kept == Values::NONE { candidates } else { kept };
        let rank = self.rng.as_mut().map_or(0, |rng| rng.u32(..candidates.len() as u32));
        Some(Candidate::new(cell, candidates.iter().nth(rank as usize).unwrap_or(Value::new(0))))
    }

    /// Adds to the trouble of the cells around a conflict, and most to that of the `guess` before it.
    pub fn blame(
        &mut self,
        graph: &Graph,
        conflict: Propagated,
        culprits: &[CellId],
        guess: Option<CellId>,
    ) {
        let mut blame = |cells: &[CellId]| {
            for cell in cells {
                self.trouble[cell.index()] += self.weight;
                self.best[cell.index() / BLOCK] = None;
            }
        };
        match conflict {
            Propagated::BrokenUnit(unit) => blame(graph.unit(unit).cells()),
            Propagated::EmptyCell(cell) => {
                graph.units_of(cell).for_each(|u| blame(graph.unit(u).cells()))
            }
            _ => blame(culprits),
        }
        guess.into_iter().for_each(|cell| blame(&[cell; 3]));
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
