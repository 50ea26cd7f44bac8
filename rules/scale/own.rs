//! Our own scale, for puzzles that are not plain sudoku: the hardest step of the `default` order.

use hence::Trace;
use hence::prelude::*;
use hence::rating::{Figure, Measure, Scale};

use super::{HARDEST, RATING, hardest, is_sudoku, solved};

hence::inventory::submit!(
    Scale::new("Hence", ORDER, has_lines, &[RATING, NEEDS, HARDEST]).built_in()
);
hence::inventory::submit!(Scale::new("Hence", ORDER, is_other, &[RATING, HARDEST]).built_in());

/// A smaller step can be a little harder, and must not raise a rating.
const ORDER: &str = "default@priority";

const NEEDS: Figure =
    Figure::new("needs", "finished by", "résolu par", |trace| Some(needs(trace))).descriptive();

fn is_other(graph: &Graph) -> bool {
    !has_lines(graph) && !is_sudoku(graph)
}

fn has_lines(graph: &Graph) -> bool {
    graph.has(UnitKind::Line)
}

/// The least means that finishes the puzzle.
fn needs(trace: &Trace) -> Measure {
    match solved(trace).map(|steps| hardest(steps).map_or(0.0, |hardest| hardest.0)) {
        Some(..3.0) => Measure::Word("bounds", "les limites"),
        Some(..4.0) => Measure::Word("lines", "les lignes entières"),
        Some(..5.0) => Measure::Word("edge-logic", "la logique des bords"),
        Some(..12.0) => Measure::Word("counting", "le comptage"),
        Some(_) => Measure::Word("probing", "des hypothèses"),
        None => Measure::Word("search", "la recherche seule"),
    }
}
