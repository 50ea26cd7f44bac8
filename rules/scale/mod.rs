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
    let others = [UnitKind::Line, UnitKind::Sum, UnitKind::Relation];
    graph.has(UnitKind::AllDifferent) && !others.into_iter().any(|kind| graph.has(kind))
}

fn solved(trace: &Trace) -> Option<&[Step]> {
    (trace.outcome() == Outcome::Solved).then(|| trace.steps())
}

/// The difficulty and the rule of the first of the hardest steps.
fn hardest(steps: &[Step]) -> Option<(f64, &'static Rule)> {
    let (mut rules, mut hardest) = (Vec::<&Rule>::with_capacity(16), None);
    for step in steps {
        let known = rules
            .iter()
            .copied()
            .find(|rule| std::ptr::eq(rule.name(), step.rule()) || rule.name() == step.rule());
        let Some(rule) =
            known.or_else(|| Rule::named(step.rule()).ok().inspect(|&it| rules.push(it)))
        else {
            continue;
        };
        let difficulty = rule.difficulty_of(step);
        if hardest.is_none_or(|(most, _)| difficulty > most) {
            hardest = Some((difficulty, rule));
        }
    }
    hardest
}

fn grade(steps: &[Step]) -> Option<Measure> {
    hardest(steps).map(|(difficulty, _)| Measure::Grade(difficulty))
}
