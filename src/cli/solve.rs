//! `hence solve`

use serde::Serialize;
use serde_json::json;

use super::Error;
use super::args::{Common, Format};
use super::input::PuzzleInputs;
use super::output::Status;
use crate::graph::Value;
use crate::{Lang, Verdict};

#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    puzzles: PuzzleInputs,
    /// Also show which candidates occur in some solution
    #[arg(long)]
    candidates: bool,
    /// Also list the givens and clues that a puzzle with one solution could each do without
    #[arg(long)]
    redundant: bool,
}

/// An answer, with what a setter has asked besides. That is null if it was not found in time.
#[derive(Serialize)]
struct Reviewed<A> {
    #[serde(flatten)]
    answer: A,
    #[serde(skip_serializing_if = "Option::is_none")]
    true_candidates: Option<Option<Vec<String>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    redundant: Option<Option<Vec<String>>>,
}

pub(super) fn run(args: &Arguments, common: &Common) -> Result<Status, Error> {
    let narrator = common.narrator();
    args.puzzles.each(
        common,
        json!({"verdict": "invalid", "solution": null}),
        |solver, puzzle, out| {
            let verdict = solver.solve(puzzle);
            let is_unique = matches!(verdict, Verdict::Unique(_));
            out.fail_unless(is_unique);
            let spell = |solution: &[Value]| puzzle.spell(solution.iter().copied().map(Some));
            let candidates = args.candidates.then(|| solver.true_candidates(puzzle));
            let redundant = args.redundant.then(|| is_unique.then(|| solver.redundant(puzzle))?);
            out.fail_unless(candidates != Some(None) && redundant != Some(None));
            let glyphs =
                |all: &Vec<_>| Vec::from_iter(all.iter().map(|&it| puzzle.graph().glyphs(it)));
            let spelled = |found: &_| crate::Narrator::new(Lang::En).redundancies(puzzle, found);
            match common.format {
                Format::Line if args.candidates || args.redundant => {
                    let grid = verdict.solution().map_or("-".into(), spell);
                    let marks = candidates.iter().flatten().map(|all| glyphs(all).join(","));
                    let idle = redundant.iter().flatten().map(|found| spelled(found).join("; "));
                    let words: Vec<String> = [grid, verdict.name().into()]
                        .into_iter()
                        .chain(marks)
                        .chain(idle)
                        .collect();
                    out.line(&[words.join(" ").trim_end()])
                }
                Format::Text if verdict == Verdict::None => {
                    out.line(&[&narrator.refutation(puzzle, &solver.refute(puzzle))])
                }
                Format::Text => {
                    out.text(&narrator.verdict(puzzle, &verdict));
                    candidates
                        .inspect(|it| out.text(&narrator.true_candidates(puzzle, it.as_deref())));
                    redundant
                        .filter(|_| is_unique)
                        .inspect(|it| out.text(&narrator.redundant(puzzle, it.as_ref())));
                    out.text("\n")
                }
                Format::Line => out.line(&[
                    verdict.solution().map(spell).as_deref().unwrap_or("-"),
                    verdict.name(),
                ]),
                Format::Json => {
                    let refutation = (verdict == Verdict::None).then(|| solver.refute(puzzle));
                    out.json(&Reviewed {
                        answer: crate::json::answer(puzzle, &verdict, refutation.as_ref()),
                        true_candidates: candidates.map(|all| all.as_ref().map(glyphs)),
                        redundant: redundant.map(|found| found.as_ref().map(spelled)),
                    })
                }
            }
        },
    )
}
