//! The scales that `rate` applies, and what they share.

mod explainer;
mod hodoku;
mod own;
mod sudokurb;

use hence::prelude::*;
use hence::rating::{Figure, Measure};
use hence::rule::Rule;
use hence::{Outcome, Trace};

const RATING: Figure = Figure::new("rating", "rating", "note", |trace| grade(solved(trace)?));
const HARDEST: Figure =
    Figure::new("hardest", "hardest technique", "technique la plus difficile", |trace| {
        Some(Measure::Technique(hardest(solved(trace)?)?.1))
    })
    .descriptive();

pub(super) fn is_sudoku(graph: &Graph) -> bool {
    let others = [UnitKind::Line, UnitKind::Sum, UnitKind::Table];
    graph.has(UnitKind::AllDifferent) && !others.into_iter().any(|kind| graph.has(kind))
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
