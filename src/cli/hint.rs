//! `hence hint`

use serde_json::json;

use super::Error;
use super::args::{Common, Format, cell};
use super::input::PuzzleInputs;
use super::output::Status;
use crate::read::{self, ReadError};
use crate::{Degree, Hint, say};

#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    puzzles: PuzzleInputs,
    /// How much to reveal: 1 where to look, 2 the technique, 3 the step [default: 1, or 3 in JSON]
    #[arg(long, value_name = "1|2|3", value_parser = clap::value_parser!(u8).range(1..=3))]
    level: Option<u8>,
    /// Give the first step of the easiest way to fill this cell, as in r4c5, or this edge, as in r4c5-top
    #[arg(long, value_name = "CELL", value_parser = cell)]
    cell: Option<String>,
}

pub(super) fn run(args: &Arguments, common: &Common) -> Result<Status, Error> {
    let level = args.level.unwrap_or(if common.format == Format::Json { 3 } else { 1 });
    let degree = [Degree::Where, Degree::Technique, Degree::Step][usize::from(level) - 1];
    let (narrator, next) = (common.narrator(), level + 1);
    args.puzzles.each(common, json!({"outcome": "invalid"}), |solver, puzzle, out| {
        let named = args.cell.as_deref().map(|name| read::cell(puzzle.graph(), name));
        let goal = match named.transpose() {
            Ok(goal) => goal,
            Err(fault) => {
                let error = ReadError::new("--cell", fault);
                return out.invalid(common, &error, json!({"outcome": "invalid"}));
            }
        };
        let (hint, way) = match goal {
            Some(goal) => solver.hint_toward(puzzle, goal),
            None => (solver.hint(puzzle), None),
        };
        let told = |degree| match goal {
            Some(goal) => narrator.hint_toward(puzzle, goal, (&hint, way.as_ref()), degree),
            None => narrator.hint(puzzle, &hint, degree),
        };
        out.fail_unless(matches!(hint, Hint::Step(_) | Hint::Solved));
        let skipped = if matches!(hint, Hint::Stuck) { solver.skipped() } else { Vec::new() };
        match common.format {
            Format::Json => {
                let mut object = crate::json::hint(solver, puzzle, &hint, degree);
                if let Some(way) = &way {
                    object["way"] = crate::json::way(way, degree);
                }
                out.json(&object)
            }
            Format::Line => {
                let text = told(degree.min(Degree::Technique));
                let step = if let (Hint::Step(step), Degree::Step) = (&hint, degree) {
                    Some(step)
                } else {
                    None
                };
                let step = step.map(|step| step.compact(puzzle.graph()));
                let lines = text.lines().chain(step.iter().filter_map(|step| step.lines().next()));
                out.line(&lines.collect::<Vec<_>>());
            }
            _ if matches!(hint, Hint::NoSolution(_)) => {
                // The fault lies in the puzzle, whatever the player has done to it.
                let bare = puzzle.without_progress();
                out.text(&narrator.refutation(&bare, &solver.refute(&bare)));
            }
            _ => {
                out.text(&(told(degree) + &narrator.skipped(&skipped)));
                if matches!(hint, Hint::Step(_)) && degree < Degree::Step {
                    out.text(&say!(
                        common.lang(),
                        "`--level {next}` tells more.\n",
                        "`--level {next}` en dit plus.\n"
                    ));
                }
            }
        }
    })
}
