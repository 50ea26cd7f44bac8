//! `hence solve`

use serde::Serialize;
use serde_json::json;

use super::Error;
use super::args::{Common, Format};
use super::input::PuzzleInputs;
use super::output::Status;
use crate::graph::Value;
use crate::{Lang, Narrator, Puzzle, Refutation, Verdict};

#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    puzzles: PuzzleInputs,
}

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

pub(super) fn run(args: &Arguments, common: &Common) -> Result<Status, Error> {
    let narrator = common.narrator();
    args.puzzles.each(
        common,
        json!({"verdict": "invalid", "solution": null}),
        |solver, puzzle, out| {
            let verdict = solver.solve(puzzle);
            out.fail_unless(matches!(verdict, Verdict::Unique(_)));
            let spell = |solution: &[Value]| puzzle.spell(solution.iter().copied().map(Some));
            match common.format {
                Format::Text if verdict == Verdict::None => {
                    out.line(&[&narrator.refutation(puzzle, &solver.refute(puzzle))])
                }
                Format::Text => out.line(&[&narrator.verdict(puzzle, &verdict)]),
                Format::Line => out.line(&[
                    verdict.solution().map(spell).as_deref().unwrap_or("-"),
                    verdict.name(),
                ]),
                Format::Json => out.json(&Answer {
                    kind: puzzle.kind(),
                    verdict: verdict.name(),
                    solution: verdict.solution().map(spell),
                    other: if let Verdict::Multiple(_, other) = &verdict {
                        Some(spell(other))
                    } else {
                        None
                    },
                    differences: (verdict.differences().into_iter())
                        .map(|cell| puzzle.graph().cell_name(cell, Lang::En))
                        .collect(),
                    why_none: (verdict == Verdict::None)
                        .then(|| WhyNone::of(puzzle, &solver.refute(puzzle))),
                }),
            }
        },
    )
}
