//! Draws the ways to fill a sum or a table, in an inset: a row for each cell, a column for each way.

use super::figure::Pen;
use super::{SIDE, rect, text};
use crate::graph::{CellId, Constraint, UnitId, Value, Values};
use crate::say;

/// The most ways that are shown.
const SHOWN: usize = 14;

/// The most values that are tried for one combination.
const BUDGET: usize = 2000;

/// The room for the names of cells, and the height of a row.
const LABEL: i32 = 300;
const ROW: i32 = 76;

/// Adds to `ways` the orders of `values` that go on from `way` and suit the candidates that are left.
fn arrange(
    left: &[Values],
    values: Values,
    way: &mut Vec<Value>,
    budget: &mut usize,
    ways: &mut Vec<Vec<Value>>,
) {
    let Some(&next) = left.get(way.len()) else { return ways.push(way.clone()) };
    for value in (next & values).iter() {
        if ways.len() > SHOWN || *budget == 0 {
            return;
        }
        *budget -= 1;
        way.push(value);
        arrange(left, values - Values::only(value), way, budget, ways);
        way.pop();
    }
}

impl Pen<'_> {
    /// Some ways to fill a unit, and whether there are no others.
    fn some_ways(&self, unit: UnitId) -> (Vec<Vec<Value>>, bool) {
        let cells = self.grid.unit(unit).cells().iter();
        let left = Vec::from_iter(cells.map(|&cell| self.grid.candidates(cell)));
        let mut whole = true;
        let groups = match self.grid.unit(unit).constraint() {
            Constraint::Table(rows) => {
                let fits = |row: &&Vec<Value>| row.iter().zip(&left).all(|(&v, it)| it.contains(v));
                Vec::from_iter(
                    rows.iter().filter(fits).take(SHOWN + 1).map(|row| vec![row.clone()]),
                )
            }
            Constraint::Sum(_) => {
                Vec::from_iter(self.grid.combinations(unit).take(SHOWN + 1).map(|set| {
                    let (mut ways, mut budget) = (Vec::new(), BUDGET);
                    arrange(&left, set, &mut Vec::new(), &mut budget, &mut ways);
                    whole &= budget > 0;
                    ways
                }))
            }
            _ => Vec::new(),
        };
        // If they do not all fit, each combination gets its share.
        let whole = whole && groups.len() <= SHOWN && groups.concat().len() <= SHOWN;
        let share = if whole { SHOWN } else { (SHOWN / groups.len().max(1)).max(1) };
        let ways = groups.into_iter().flat_map(|ways| ways.into_iter().take(share));
        (ways.take(SHOWN).collect(), whole)
    }

    pub(super) fn ways(&mut self, unit: UnitId) {
        let (grid, graph, lang) = (self.grid, self.grid.graph(), self.lang);
        let cells = grid.unit(unit).cells().iter().copied().enumerate();
        let open: Vec<(usize, CellId)> = cells.filter(|&(_, cell)| grid.is_open(cell)).collect();
        let (ways, whole) = if open.len() > 1 { self.some_ways(unit) } else { Default::default() };
        let count = ways.len();
        let caption = match (count, whole) {
            (0, _) => return,
            (1, true) => say!(lang, "the only way", "la seule façon"),
            (2, true) => say!(lang, "both ways", "les deux façons"),
            (_, true) => say!(lang, "all {count} ways", "les {count} façons"),
            _ => say!(lang, "some of the ways", "quelques-unes des façons"),
        };
        let (mut marks, height) =
            (text((0, 30), 54, "side caption", &caption), open.len() as i32 * ROW);
        for (x, way) in (0..).step_by(SIDE as usize).zip(&ways) {
            marks += &rect((x + 8, ROW), (SIDE - 16, height), r#"rx="18" class="way""#);
            for (y, &(rank, _)) in (ROW * 3 / 2..).step_by(ROW as usize).zip(&open) {
                marks += &text(
                    (x + SIDE / 2, y),
                    58,
                    "length other",
                    &graph.glyph(way[rank]).to_string(),
                );
            }
        }
        for (y, &(_, cell)) in (ROW * 3 / 2..).step_by(ROW as usize).zip(&open) {
            marks += &text((-20, y), 54, "side", graph.cell_name(cell, lang));
        }
        let (width, height) = (LABEL + SHOWN as i32 * SIDE, height + ROW + 4);
        self.figure.inset =
            format!(r#"<svg class="board" viewBox="-{LABEL} 0 {width} {height}">{marks}</svg>"#);
    }
}
