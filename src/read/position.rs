//! The JSON keys that hold a position, which all families share.
//!
//! | Key | Holds |
//! |---|---|
//! | `givens` | a grid of the givens |
//! | `cells` | a grid of the givens and the player's entries |
//! | `candidates` | for each cell, the symbols that the player has left; empty where it is filled |
//! | `marks` | the same, for candidates that the puzzle itself allows |
//!
//! Without `givens`, the cells are taken as givens and the candidates as marks.

use std::sync::Arc;

use serde_json::{Map, Value as Json};

use super::Fault;
use crate::graph::{Candidate, Graph, Value, Values};
use crate::parse::fault;
use crate::puzzle::{Layout, Puzzle};
use crate::state::{Grid, Start};

/// The text under a key, if the key is there.
pub fn text<'j>(json: &'j Json, key: &str) -> Result<Option<&'j str>, Fault> {
    match &json[key] {
        Json::Null => Ok(None),
        Json::String(text) => Ok(Some(text)),
        _ => Err(fault!("`{key}` must be a string", "`{key}` doit être une chaîne")),
    }
}

/// Reads a grid that has one character for each cell: a value's symbol, or `.` if it is undecided.
pub fn grid(graph: &Graph, text: &str) -> Result<Vec<Option<Value>>, Fault> {
    let (count, expected) = (text.chars().count(), graph.cells().len());
    if count != expected {
        return Err(Fault::cell_count(count, expected));
    }
    let values = graph.cells().zip(text.chars()).map(|(cell, glyph)| match graph.value_of(glyph) {
        None if !matches!(glyph, '.' | '0') => {
            let place = graph.position(cell);
            Err(fault!(
                "`{glyph}` at {place} is no value of this puzzle",
                "`{glyph}` en {place} n'est pas une valeur de cette grille",
                place
            ))
        }
        value => Ok(value),
    });
    values.collect()
}

/// Reads a position on `layout`. `grid` reads the family's spelling of a grid.
pub fn read(
    layout: Arc<dyn Layout>,
    json: &Json,
    grid: impl Fn(&str) -> Result<Vec<Option<Value>>, Fault>,
) -> Result<Puzzle, Fault> {
    let graph = Arc::clone(layout.graph());
    let placed = |key: &str| -> Result<Option<Vec<Candidate>>, Fault> {
        let Some(text) = text(json, key)? else { return Ok(None) };
        let values = grid(text).map_err(|fault| fault.under(key))?;
        let values = graph.cells().zip(values);
        Ok(Some(values.filter_map(|(cell, value)| Some(Candidate::new(cell, value?))).collect()))
    };
    let (givens, cells) = (placed("givens")?, placed("cells")?);
    let Some(givens) = givens else {
        let givens = cells.unwrap_or_default();
        let mut excluded = absent(&graph, json, "marks", &givens)?;
        excluded.extend(absent(&graph, json, "candidates", &givens)?);
        return Ok(Puzzle::new(layout, givens, excluded)?);
    };
    let cells = cells.unwrap_or_else(|| givens.clone());
    if let Some(lost) = givens.iter().find(|given| cells.binary_search(given).is_err()) {
        let (glyph, place) = (graph.glyph(lost.value()), graph.position(lost.cell()));
        return Err(fault!(
            "`cells` lacks the given {glyph} at {place}",
            "il manque à `cells` le {glyph} donné en {place}",
            place
        ));
    }
    let entries = cells.iter().copied().filter(|cell| givens.binary_search(cell).is_err());
    let (excluded, erased) =
        (absent(&graph, json, "marks", &givens)?, absent(&graph, json, "candidates", &cells)?);
    Ok(Puzzle::new(layout, givens.clone(), excluded)?.with_progress(entries, erased)?)
}

/// The candidates that the list under `key` leaves out, in cells other than the `filled`.
fn absent(
    graph: &Graph,
    json: &Json,
    key: &str,
    filled: &[Candidate],
) -> Result<Vec<Candidate>, Fault> {
    if json[key].is_null() {
        return Ok(Vec::new());
    }
    let count = graph.cells().len();
    let list =
        json[key].as_array().filter(|list| list.len() == count && list.iter().all(Json::is_string));
    let list = list.ok_or_else(|| {
        fault!(
            "`{key}` must be a list of {count} strings",
            "`{key}` doit être une liste de {count} chaînes"
        )
    })?;
    let mut absent = Vec::new();
    for (cell, symbols) in graph.cells().zip(list.iter().filter_map(Json::as_str)) {
        let listed = symbols.chars().map(|glyph| {
            let place = graph.position(cell);
            let unknown = || {
                fault!(
                    "`{key}`: {glyph} at {place} is no value of this puzzle",
                    "`{key}` : {glyph} en {place} n'est pas une valeur de cette grille",
                    place
                )
            };
            graph.value_of(glyph).ok_or_else(unknown)
        });
        let listed: Values = listed.collect::<Result<_, _>>()?;
        if filled.binary_search_by_key(&cell, |filled| filled.cell()).is_err() {
            absent.extend((graph.values() - listed).at(cell));
        }
    }
    Ok(absent)
}

/// The keys that hold a puzzle's position and title. Those that would say nothing are left out.
pub fn write(puzzle: &Puzzle) -> Map<String, Json> {
    let (premises, progress, start) = (puzzle.premises(), puzzle.progress(), puzzle.start());
    let list = |start: Start<'_>| {
        // Unlike a grid, a list must keep what placed values rule out elsewhere: a swap may need it.
        let mut grid = Grid::over(puzzle.graph());
        grid.load(Start { placed: &[], ..start });
        let mut list: Vec<String> =
            (grid.graph().cells()).map(|cell| grid.graph().glyphs(grid.candidates(cell))).collect();
        start.placed.iter().for_each(|placed| list[placed.cell().index()].clear());
        Json::from(list)
    };
    let mut keys = Map::new();
    let mut add = |key: &str, wanted: bool, value: &dyn Fn() -> Json| {
        keys.extend(wanted.then(|| (key.to_owned(), value())));
    };
    let filled = [start.placed, puzzle.repeats()].concat();
    let any = !filled.is_empty() || !start.removed.is_empty();
    let start = Start { placed: &filled, removed: &[premises.removed, progress.removed].concat() };
    add("givens", any, &|| puzzle.spell_placed(premises.placed).into());
    add("marks", !premises.removed.is_empty(), &|| list(premises));
    add("cells", filled.len() > premises.placed.len(), &|| puzzle.spell_placed(&filled).into());
    add("candidates", !progress.removed.is_empty(), &|| list(start));
    add("title", puzzle.title().is_some(), &|| puzzle.title().into());
    keys
}
