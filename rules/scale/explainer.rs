//! Sudoku Explainer's rating.

use hence::rating::{Figure, Measure, Scale};

use super::{grade, hardest, is_sudoku, solved};

hence::inventory::submit!(
    Scale::new("Sudoku Explainer", "explainer", is_sudoku, EXPLAINER).built_in()
);

const EXPLAINER: &[Figure] = &[
    Figure::new("rating", "rating", "note", |trace| grade(solved(trace)?)),
    Figure::new("first_placement", "first placement", "premier placement", |trace| {
        let first = trace.steps().iter().position(|step| !step.placements().is_empty())?;
        grade(&trace.steps()[..=first])
    }),
    Figure::new("first_step", "first step", "première étape", |t| grade(t.steps().get(..1)?)),
    Figure::new("hardest", "hardest technique", "technique la plus difficile", |trace| {
        Some(Measure::Technique(hardest(solved(trace)?)?.1))
    })
    .descriptive(),
];
