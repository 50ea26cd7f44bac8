//! Sudoku Explainer's rating.

use hence::rating::{Figure, Scale};

use super::{HARDEST, RATING, grade, is_sudoku};

hence::inventory::submit!(
    Scale::new("Sudoku Explainer", "explainer", is_sudoku, EXPLAINER).built_in()
);

const EXPLAINER: &[Figure] = &[
    RATING,
    Figure::new("first_placement", "first placement", "premier placement", |trace| {
        let first = trace.steps().iter().position(|step| !step.placements().is_empty())?;
        grade(&trace.steps()[..=first])
    }),
    Figure::new("first_step", "first step", "première étape", |t| grade(t.steps().get(..1)?)),
    HARDEST,
];
