//! `hence solve`

use serde_json::json;

use super::Error;
use super::args::{Common, Format};
use super::input::PuzzleInputs;
use super::output::Status;
use crate::Verdict;
use crate::graph::Value;

#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    puzzles: PuzzleInputs,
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
                Format::Json => {
                    let refutation = (verdict == Verdict::None).then(|| solver.refute(puzzle));
                    out.json(&crate::json::answer(puzzle, &verdict, refutation.as_ref()))
                }
            }
        },
    )
}
