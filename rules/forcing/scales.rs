//! The scales that `rate` applies to a sudoku: Sudoku Explainer's, and SudokuRB's counters.

use hence::prelude::*;
use hence::rating::{Figure, Measure, Scale};
use hence::rule::Rule;
use hence::schedule::Preset;
use hence::{Outcome, Trace};

hence::inventory::submit!(Preset::new("explainer", include_str!("../presets/explainer.toml")));

hence::inventory::submit!(Scale::new("Sudoku Explainer", "explainer", is_sudoku, EXPLAINER));
hence::inventory::submit!(Scale::new("SudokuRB", "sudokurb", is_sudoku, SUDOKURB).counting());

const EXPLAINER: &[Figure] = &[
    Figure::new("rating", "rating", "note", |trace| grade(solved(trace)?)),
    Figure::new("first_placement", "first placement", "premier placement", |trace| {
        let first = trace.steps().iter().position(|step| !step.placements().is_empty())?;
        grade(&trace.steps()[..=first])
    }),
    Figure::new("first_step", "first step", "première étape", |t| grade(t.steps().get(..1)?)),
    Figure::new("hardest", "hardest technique", "technique la plus difficile", |trace| {
        Some(Measure::Technique(hardest(solved(trace)?)?.1))
    }),
];

const SUDOKURB: &[Figure] =
    &[Figure::new("runs", "runs", "passages", |t| t.counters().total_runs.map(Measure::Count))];

fn is_sudoku(graph: &Graph) -> bool {
    graph.has(UnitKind::AllDifferent) && !graph.has(UnitKind::Line)
}

fn solved(trace: &Trace) -> Option<&[Step]> {
    (trace.outcome() == Outcome::Solved).then(|| trace.steps())
}

/// The difficulty and the rule of the first of the hardest steps.
fn hardest(steps: &[Step]) -> Option<(f64, &'static Rule)> {
    let runs = steps.chunk_by(|a, b| a.rule() == b.rule()).filter_map(|run| {
        let rule = Rule::named(run[0].rule()).ok()?;
        Some((run.iter().map(|step| rule.difficulty_of(step)).fold(0.0, f64::max), rule))
    });
    runs.reduce(|hardest, next| if next.0 > hardest.0 { next } else { hardest })
}

fn grade(steps: &[Step]) -> Option<Measure> {
    hardest(steps).map(|(difficulty, _)| Measure::Grade(difficulty))
}
