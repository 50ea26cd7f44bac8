//! Techniques for the clues of variant sudoku. Each goes by what a unit allows, and so serves every
//! kind of clue where it holds.

mod bounds;
mod classes;
mod completion;
mod equal_cells;
mod leftovers;
mod limits;
mod partner;
mod patterns;
mod pointing;
mod renban;
mod sums;

use hence::prelude::*;

use super::fillings::{allowed, keep};

fn houses(graph: &Graph, course: Course) -> impl Iterator<Item = UnitId> + Clone {
    graph.units_on(course).iter().copied().filter(|&unit| graph.unit(unit).is_house())
}

/// Whether some area is no box: it is bent, or lies across another.
fn has_odd_areas(graph: &Graph) -> bool {
    houses(graph, Course::Area).any(|area| {
        let cells = graph.unit(area).cells();
        let (rows, columns): (Spots, Spots) = (cells.iter().map(|&cell| graph.position(cell)))
            .map(|at| (usize::from(at.row) % 32, usize::from(at.column) % 32))
            .fold(Default::default(), |all: (Spots, Spots), at| {
                (all.0 | Spots::only(at.0), all.1 | Spots::only(at.1))
            });
        rows.len() * columns.len() != cells.len()
            || graph.unit_through(cells[0], Course::Area) != Some(area)
    })
}

/// Whether a grid has houses, and sums or relations besides.
fn has_clues(graph: &Graph) -> bool {
    (graph.has(UnitKind::Sum) || graph.has(UnitKind::Relation))
        && graph.units().any(|unit| graph.unit(unit).is_house())
}

/// Whether a grid has houses, and more than rows, columns and boxes.
fn is_variant(graph: &Graph) -> bool {
    let is_extra =
        |unit| graph.unit(unit).course() == Course::Slant || !graph.unit(unit).is_house();
    graph.units().any(is_extra) && graph.units().any(|unit| graph.unit(unit).is_house())
        || has_odd_areas(graph)
}

/// The cell that a unit makes equal to this one, if it does.
fn twin(graph: &Graph, unit: UnitId, cell: CellId) -> Option<CellId> {
    let &[a, b] = graph.unit(unit).cells() else { return None };
    let is_same = |value| {
        graph.unit(unit).followers(value).is_some_and(|next| next.within(Values::only(value)))
    };
    graph.values().iter().all(is_same).then_some(if a == cell { b } else { a })
}

/// The cells that see two or more of these, in order.
fn seeing_two(graph: &Graph, cells: impl Iterator<Item = CellId>) -> Vec<CellId> {
    let mut around = Vec::from_iter(cells.flat_map(|cell| graph.peers(cell)));
    around.sort_unstable();
    around.chunk_by(|a, b| a == b).filter(|run| run.len() > 1).map(|run| run[0]).collect()
}

/// The unit that a step speaks of.
fn subject(t: &Telling) -> UnitId {
    t.reason().units().next().unwrap_or(UnitId::new(0))
}

/// Each cell that a step narrows, with what it leaves there.
fn narrowed(t: &Telling) -> Vec<(CellId, Values)> {
    let lost = t.step.eliminations().chunk_by(|a, b| a.cell() == b.cell()).map(|lost| {
        (
            lost[0].cell(),
            t.grid.candidates(lost[0].cell()) - lost.iter().map(|c| c.value()).collect(),
        )
    });
    let mut cells = Vec::from_iter(
        lost.chain(t.step.placements().iter().map(|c| (c.cell(), Values::only(c.value())))),
    );
    cells.sort_unstable();
    cells
}

/// `r1c1 is 2 or 7`
fn is(t: &Telling, (cell, values): (CellId, Values)) -> String {
    let (cell, values) = (t.cell(cell), t.either(values));
    say!(t.lang, "{cell} is {values}", "{cell} vaut {values}")
}

/// What a step leaves, if that is less to say than what it takes: `r1c1 is 2 or 7; r1c2 is 4`.
fn leavings(t: &Telling) -> Option<String> {
    let cells = narrowed(t);
    let excess = |&(cell, kept): &(CellId, Values)| {
        2 * kept.len() as i32 - t.grid.candidates(cell).len() as i32
    };
    let kept = Vec::from_iter(cells.iter().map(|&cell| is(t, cell)));
    (cells.iter().map(excess).sum::<i32>() < 0).then(|| kept.join(t.lang.pick("; ", " ; ")))
}

/// What a step takes, with the cells that lose the same together: `5 in r1c1 and r1c3`, `4 or 5 in r1c2`.
fn losses(t: &Telling) -> Vec<String> {
    let mut groups: Vec<(Values, Vec<CellId>)> = Vec::new();
    for (cell, kept) in narrowed(t) {
        let lost = t.grid.candidates(cell) - kept;
        match groups.iter_mut().find(|group| group.0 == lost) {
            Some(group) => group.1.push(cell),
            None => groups.push((lost, vec![cell])),
        }
    }
    let told = groups.into_iter().map(|(lost, cells)| {
        let (lost, cells) = (t.either(lost), t.cells(cells));
        say!(t.lang, "{lost} in {cells}", "{lost} en {cells}")
    });
    told.collect()
}
