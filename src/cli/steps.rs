//! `hence steps`

use serde::Serialize;
use serde_json::json;

use super::Error;
use super::args::{Common, Format};
use super::input::PuzzleInputs;
use super::output::Status;
use crate::trace::{Skipped, WireReason, WireStep};

#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    puzzles: PuzzleInputs,
    /// Draw each step on the candidates
    #[arg(long)]
    candidates: bool,
}

#[derive(Serialize)]
struct Listing<'a> {
    kind: &'a str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<&'a str>,
    steps: Vec<WireStep<'a>>,
    /// Only for a listing that was cut short.
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    conflict: Option<WireReason<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    cut_short: &'a [&'a str],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    skipped: &'a [Skipped],
}

pub(super) fn run(args: &Arguments, common: &Common) -> Result<Status, Error> {
    let narrator = common.narrator().positions(args.candidates);
    args.puzzles.each(common, json!({"outcome": "invalid", "steps": []}), |solver, puzzle, out| {
        let (survey, graph) = (solver.steps(puzzle), puzzle.graph());
        let outcome = survey
            .conflict
            .as_ref()
            .map(|_| "contradiction")
            .or(survey.timed_out.then_some("timeout"));
        out.fail_unless(outcome.is_none());
        match common.format {
            Format::Text => out.line(&[&narrator.survey(puzzle, &survey)]),
            Format::Line => {
                let mut words = vec![survey.steps.len().to_string()];
                let by_rule = survey.steps.chunk_by(|a, b| a.rule() == b.rule());
                words.extend(by_rule.map(|steps| format!("{}={}", steps[0].rule(), steps.len())));
                words.extend(outcome.map(str::to_owned));
                out.line(&[&words.join(" ")]);
            }
            Format::Json => out.json(&Listing {
                kind: puzzle.kind(),
                warnings: puzzle.warnings(crate::Lang::En),
                steps: survey.steps.iter().map(|step| WireStep::new(graph, step)).collect(),
                outcome,
                cut_short: &survey.cut_short,
                skipped: &survey.skipped,
                conflict: survey
                    .conflict
                    .as_ref()
                    .and_then(|reason| WireReason::new(graph, reason)),
            }),
        }
    })
}
