//! Results as the command writes them in JSON, for a program that binds another language to Hence.
//! Traces, ratings and the lab's summaries write their own.

mod audit;

use serde::Serialize;
use serde_json::json;

pub use audit::Audit;

use crate::graph::{Candidate, Graph, Value};
use crate::rule::{Rule, Telling};
use crate::step::Step;
use crate::testing::Report;
use crate::trace::WireStep;
use crate::{Degree, Hint, Lang, Narrator, Puzzle, Refutation, Solver, Trace, Verdict};

#[derive(Serialize)]
struct Answer<'a> {
    kind: &'a str,
    verdict: &'a str,
    solution: Option<String>,
    /// A second solution, and the cells in which the two differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    other: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    differences: Vec<&'a str>,
    #[serde(flatten)]
    why_none: Option<WhyNone>,
}

#[derive(Serialize)]
struct WhyNone {
    contradiction: String,
    /// The clues that clash, and whether no fewer do.
    clash: Vec<String>,
    smallest: bool,
}

impl WhyNone {
    fn of(puzzle: &Puzzle, refutation: &Refutation) -> WhyNone {
        let narrator = Narrator::new(Lang::En);
        WhyNone {
            contradiction: narrator.cause(puzzle, refutation),
            clash: refutation.clash.iter().map(|&clue| narrator.clue(puzzle, clue)).collect(),
            smallest: refutation.is_smallest,
        }
    }
}

/// A verdict as `hence solve` writes it, with why there is no solution if that is given.
pub fn answer<'a>(
    puzzle: &'a Puzzle,
    verdict: &Verdict,
    refutation: Option<&Refutation>,
) -> impl Serialize + use<'a> {
    let spell = |solution: &[Value]| puzzle.spell(solution.iter().copied().map(Some));
    Answer {
        kind: puzzle.kind(),
        verdict: verdict.name(),
        solution: verdict.solution().map(spell),
        other: if let Verdict::Multiple(_, other) = verdict { Some(spell(other)) } else { None },
        differences: (verdict.differences().into_iter())
            .map(|cell| puzzle.graph().cell_name(cell, Lang::En))
            .collect(),
        why_none: refutation.map(|refutation| WhyNone::of(puzzle, refutation)),
    }
}

/// A hint that `solver` has just given, as `hence hint` writes it.
pub fn hint(solver: &Solver, puzzle: &Puzzle, hint: &Hint, degree: Degree) -> serde_json::Value {
    let (graph, mut object) = (puzzle.graph(), json!({"kind": puzzle.kind()}));
    let named = |list: &[Candidate]| -> serde_json::Value {
        list.iter()
            .map(|c| json!([graph.cell_name(c.cell(), Lang::En), graph.glyph(c.value())]))
            .collect()
    };
    object["outcome"] = json!(match hint {
        Hint::Mistakes { entries, erased } => {
            (object["wrong_entries"], object["wrongly_erased"]) = (named(entries), named(erased));
            "mistake"
        }
        Hint::Step(step) => {
            object["where"] = json!(Telling::new(Lang::En, &puzzle.grid(), step).whereabouts());
            object["rule"] = json!((degree >= Degree::Technique).then_some(step.rule()));
            object["step"] = json!((degree >= Degree::Step).then(|| WireStep::new(graph, step)));
            "step"
        }
        Hint::Solved => "solved",
        Hint::Stuck => "stuck",
        Hint::NoSolution(_) => "contradiction",
        Hint::Timeout => "timeout",
    });
    if *hint == Hint::Stuck && !solver.skipped().is_empty() {
        object["skipped"] = json!(solver.skipped());
    }
    object
}

/// The way to a cell, as `hence hint --cell` writes it: each step is told to a degree, or is null.
pub fn way(way: &Trace, degree: Degree) -> serde_json::Value {
    let told = |step: &Step| match degree {
        Degree::Where => json!(null),
        Degree::Technique => json!({"rule": step.rule()}),
        Degree::Step => json!(WireStep::new(way.puzzle().graph(), step)),
    };
    way.steps().iter().map(told).collect()
}

/// A report as `hence rules check` writes it.
pub fn report(report: &Report) -> serde_json::Value {
    let mut object = json!(report.total());
    (object["name"], object["passed"]) = (json!(report.rule), json!(report.passed()));
    object["independent"] = json!(report.independent);
    object["warnings"] = json!(report.warnings);
    object["shapes"] =
        report.tallies.iter().map(|(label, tally)| (label.clone(), json!(tally))).collect();
    object["failure"] = json!(report.failure.as_ref().map(|failure| json!({
        "defect": failure.defect,
        "detail": failure.detail,
        "order": failure.order,
        "position": failure.position.as_ref().map(Puzzle::to_json),
    })));
    object
}

/// Reads one step as a trace spells it, or says what is wrong with it. It does not check the reason.
pub fn read_step(graph: &Graph, text: &str) -> Result<Step, String> {
    let wire: WireStep<'_> = serde_json::from_str(text).map_err(|error| error.to_string())?;
    wire.resolve(graph, &|name| Rule::stored_name(name, None))
}
