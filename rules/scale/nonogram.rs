//! The scale for puzzles made of lines: the hardest step of the `default` order.

use hence::Trace;
use hence::prelude::*;
use hence::rating::{Figure, Measure, Scale};

use super::{grade, hardest, solved};

hence::inventory::submit!(Scale::new("Hence", "default", has_lines, FIGURES));

const FIGURES: &[Figure] = &[
    Figure::new("rating", "rating", "note", |trace| grade(solved(trace)?)),
    Figure::new("needs", "finished by", "résolu par", |trace| Some(needs(trace))).descriptive(),
    Figure::new("hardest", "hardest technique", "technique la plus difficile", |trace| {
        Some(Measure::Technique(hardest(solved(trace)?)?.1))
    })
    .descriptive(),
];

fn has_lines(graph: &Graph) -> bool {
    graph.has(UnitKind::Line)
}

/// The least means that finishes the puzzle.
fn needs(trace: &Trace) -> Measure {
    match solved(trace).map(|steps| hardest(steps).map_or(0.0, |hardest| hardest.0)) {
        Some(..3.0) => Measure::Word("bounds", "les limites"),
        Some(..4.0) => Measure::Word("lines", "les lignes entières"),
        Some(..12.0) => Measure::Word("edge-logic", "la logique des bords"),
        Some(_) => Measure::Word("probing", "des hypothèses"),
        None => Measure::Word("search", "la recherche seule"),
    }
}
