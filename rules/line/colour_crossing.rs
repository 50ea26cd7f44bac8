//! What a row and a column have in common where they cross.

use hence::prelude::*;

hence::rule! {
    /// A cell takes only a colour that both of its lines allow there: one that a block of each can
    /// bring to it. If the two have no colour in common, the cell is empty.
    name: "colour-crossing",
    difficulty: 2.2,
    watches: Grid,
    find: find,
    on: UnitKind::Line,
    suits: |graph| graph.values().len() > 2,
    shape: Shape::filling().by(Argument::Colours).cells(1..=1).eliminations(0..=0).units(2..=2)
        .lines(2..=2),
    french_title: "Croisement des couleurs",
    example: r#"{"rows": [[[2, "a"]], [[1, "b"]], [[1, "b"], [1, "b"]]], "columns": [[[1, "a"], [1, "b"]], [[1, "a"]], [[2, "b"]]]}"#,
    wording: wording,
}

/// For each cell of a line: the background, and the colours of the blocks that reach it.
fn allowed(grid: &Grid, unit: UnitId) -> Vec<Values> {
    let mut allowed = vec![Values::only(Value::BACKGROUND); grid.unit(unit).cells().len()];
    for (block, bounds) in grid.line(unit).iter().flat_map(|line| line.blocks()) {
        let reach = &mut allowed[bounds.earliest()..bounds.latest() + block.len];
        reach.iter_mut().for_each(|values| *values |= Values::only(block.value));
    }
    allowed
}

/// A cell's rank in one of its lines.
fn rank(grid: &Grid, unit: UnitId, cell: CellId) -> usize {
    let cells = grid.unit(unit).cells();
    cells.binary_search(&cell).ok().or_else(|| cells.iter().position(|&c| c == cell)).unwrap_or(0)
}

fn lines(grid: &Grid, cell: CellId) -> impl Iterator<Item = UnitId> {
    grid.graph().units_of(cell).filter(|&unit| grid.unit(unit).is(UnitKind::Line))
}

fn find(grid: &Grid, out: &mut Findings) -> Flow {
    let mut known: Vec<Option<Vec<Values>>> = vec![None; grid.graph().units().len()];
    for cell in grid.graph().cells().filter(|&cell| grid.is_open(cell)) {
        let (candidates, mut lines) = (grid.candidates(cell), lines(grid, cell));
        let (Some(row), Some(column)) = (lines.next(), lines.next()) else { continue };
        let [by_row, by_column] = [row, column].map(|unit| {
            let allowed = known[unit.index()].get_or_insert_with(|| allowed(grid, unit));
            candidates & allowed[rank(grid, unit, cell)]
        });
        // If one line leaves a single value, it needs no help from the other.
        let needs_both = by_row.len() > 1 && by_column.len() > 1;
        let Some(value) = (by_row & by_column).single().filter(|_| needs_both) else { continue };
        out.place(cell, value, || Reason::filling([cell], [row, column]))?;
    }
    CONTINUE
}

fn wording(t: &Telling) -> String {
    let [placed] = t.step.placements() else { return t.plain() };
    let (grid, cell) = (t.grid, placed.cell());
    let offers = lines(grid, cell).map(|unit| {
        let values = grid.candidates(cell) & allowed(grid, unit)[rank(grid, unit, cell)];
        let (unit, colours) = (t.unit(unit), t.either(values - Values::only(Value::BACKGROUND)));
        say!(t.lang, "{unit} can bring only {colours}", "{unit} ne peut apporter que {colours}")
    });
    let (cell, offers) = (t.cell(cell), t.list(offers));
    say!(t.lang, "at {cell}, {offers}", "en {cell}, {offers}")
}
