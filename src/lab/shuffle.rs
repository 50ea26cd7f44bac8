//! Shuffled copies: the same puzzle, with its cells, units and values numbered otherwise.
//!
//! Rules scan by number, so a copy shows how much of a result is the luck of the scan. Every cell
//! keeps its place in the grid and every value its symbol, so this needs to know no family.

use std::sync::Arc;

use fastrand::Rng;

use super::permute;
use crate::Puzzle;
use crate::graph::{Candidate, CellId, Constraint, Course, Graph, GraphBuilder, Unit, Value};
use crate::puzzle::Layout;
use crate::search::Solution;
use crate::state::Start;

/// A graph under other numbers.
pub(super) struct Renumbering {
    pub original: Arc<Graph>,
    pub graph: Arc<Graph>,
    /// The new number of each cell, and of each value.
    cells: Vec<CellId>,
    values: Vec<Value>,
}

/// The layout of a copy, which is only ever checked, and never written or drawn.
#[derive(Debug)]
struct Renumbered(Arc<Graph>);

impl Layout for Renumbered {
    fn kind(&self) -> &'static str {
        "copy"
    }

    fn graph(&self) -> &Arc<Graph> {
        &self.0
    }

    fn to_json(&self, _: &Puzzle) -> serde_json::Value {
        serde_json::Value::Null
    }
}

fn is_plain(unit: &Unit) -> bool {
    matches!(unit.constraint(), Constraint::ExactlyOnce | Constraint::AtMostOnce)
}

impl Renumbering {
    pub fn new(original: &Arc<Graph>, rng: &mut Rng) -> Renumbering {
        let mut old_values: Vec<Value> = original.values().iter().collect();
        // Sums, tables and blocks give values a meaning.
        if original.units().all(|unit| is_plain(original.unit(unit))) {
            permute(rng, &mut old_values);
        }
        let mut values = old_values.clone();
        (0..).zip(&old_values).for_each(|(new, old)| values[old.index()] = Value::new(new));
        let symbols = old_values.iter().map(|&value| original.symbol(value).clone());
        let mut builder = GraphBuilder::new(symbols);

        let mut old_cells: Vec<CellId> = original.cells().collect();
        permute(rng, &mut old_cells);
        let mut cells = old_cells.clone();
        old_cells.iter().for_each(|&old| cells[old.index()] = builder.cell_like(original, old));

        for units in roles(original, rng) {
            let mirrored = rng.bool();
            for unit in units {
                let mut members: Vec<CellId> =
                    unit.cells().iter().map(|cell| cells[cell.index()]).collect();
                let mut constraint = unit.constraint().clone();
                match &mut constraint {
                    Constraint::Blocks(blocks) if mirrored => {
                        blocks.reverse();
                        members.reverse();
                    }
                    _ if is_plain(unit) => permute(rng, &mut members),
                    _ => {}
                }
                let id = match unit.printed() {
                    Some(printed) => builder.clue(unit.role, printed, members, constraint),
                    None => builder.unit(unit.role, members, constraint),
                };
                unit.clue().into_iter().for_each(|clue| builder.credit(id, clue));
                builder.name(id, &unit.to_string(), &unit.to_string());
            }
        }
        let graph = builder.build().expect("the original has passed the same checks");
        Renumbering { original: Arc::clone(original), graph: Arc::new(graph), cells, values }
    }

    /// The copy that has these premises and starts here, both under its own numbers.
    pub fn puzzle(&self, premises: Start<'_>, start: Start<'_>) -> Puzzle {
        let layout = Arc::new(Renumbered(Arc::clone(&self.graph)));
        let entries = start.placed[premises.placed.len()..].iter().copied();
        let erased = start.removed[premises.removed.len()..].iter().copied();
        Puzzle::new(layout, premises.placed.to_vec(), premises.removed.to_vec())
            .and_then(|puzzle| puzzle.with_progress(entries, erased))
            .expect("the original has passed the same checks")
    }

    pub fn solution(&self, of_original: &[Value]) -> Solution {
        let mut solution = of_original.to_vec();
        for (cell, value) in self.cells.iter().zip(of_original) {
            solution[cell.index()] = self.values[value.index()];
        }
        solution
    }

    pub fn candidates(&self, of_original: &[Candidate]) -> Vec<Candidate> {
        let renumber = |c: &Candidate| {
            Candidate::new(self.cells[c.cell().index()], self.values[c.value().index()])
        };
        of_original.iter().map(renumber).collect()
    }
}

/// The units of each role, shuffled. Roles keep their sequence, by which a rule tells a box from a
/// cage, but rows and columns may change places. Lines stay beside their neighbours.
fn roles<'g>(graph: &'g Graph, rng: &mut Rng) -> Vec<Vec<&'g Unit>> {
    let mut roles: Vec<Vec<&Unit>> = Vec::new();
    for unit in graph.units().map(|unit| graph.unit(unit)) {
        match roles.iter_mut().find(|units| units[0].role == unit.role) {
            Some(units) => units.push(unit),
            None => roles.push(vec![unit]),
        }
    }
    let first = |course| roles.iter().position(|units| units[0].course() == course);
    if let Some((across, down)) = first(Course::Across).zip(first(Course::Down))
        && rng.bool()
    {
        roles.swap(across, down);
    }
    for units in &mut roles {
        let are_lines = matches!(units[0].constraint(), Constraint::Blocks(_))
            || graph.is_binary() && units[0].course() != Course::Area;
        match are_lines {
            true if rng.bool() => units.reverse(),
            true => {}
            false => permute(rng, units),
        }
    }
    roles
}
