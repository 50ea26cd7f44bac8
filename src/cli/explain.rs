//! `hence explain`

use std::num::NonZero;
use std::sync::{Mutex, OnceLock, PoisonError};

use serde::Serialize;
use serde_json::json;

use super::Error;
use super::args::{AskedFormat, Common, Format, cell};
use super::input::PuzzleInputs;
use super::output::{Output, Status};
use crate::json::Audit;
use crate::pool::lock;
use crate::{Outcome, Puzzle, Solver, Trace, read, web};

#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    puzzles: PuzzleInputs,
    /// Draw the candidates before and after each step
    #[arg(long)]
    candidates: bool,
    /// Leave out the sketch under each step on a nonogram line
    #[arg(long)]
    brief: bool,
    /// Show only the steps that this cell needs, as in r4c5, or this edge, as in r4c5-top
    #[arg(long, value_name = "CELL", value_parser = cell)]
    why: Option<String>,
    /// Re-prove each step with the checker
    #[arg(long)]
    verify: bool,
    /// With `--format svg`, draw this step in place of the last position
    #[arg(long, value_name = "N")]
    step: Option<NonZero<usize>>,
}

#[derive(Serialize)]
struct Verified<'a> {
    #[serde(flatten)]
    trace: &'a Trace,
    verification: Audit,
}

pub(super) fn run(args: &Arguments, common: &Common) -> Result<Status, Error> {
    match common.asked_format {
        AskedFormat::Svg => return picture(args, common),
        _ if args.step.is_some() => {
            return Err(Error::Usage("`--step` needs `--format svg`".into()));
        }
        AskedFormat::Html => return page(args, common),
        _ => {}
    }
    let narrator = common.narrator().positions(args.candidates).brief(args.brief);
    let invalid =
        json!({"version": Trace::FORMAT, "outcome": "invalid", "grid": null, "steps": []});
    args.puzzles.each(common, invalid, |solver, puzzle, out| {
        let (trace, summary) = explained(args, solver, puzzle, out);
        match (common.format, summary) {
            _ if common.asked_format == AskedFormat::Compact => out.text(&trace.compact()),
            (Format::Text, summary) => {
                out.text(&narrator.trace(&trace));
                if trace.outcome() == Outcome::Contradiction {
                    out.text(&narrator.clash(puzzle, &solver.refute(puzzle)));
                }
                out.text(
                    &summary.map_or("\n".to_owned(), |summary| {
                        summary.sentence(common.lang()) + "\n\n"
                    }),
                );
            }
            (Format::Line, _) => {
                out.line(&[
                    &trace.grid(),
                    trace.outcome().name(),
                    &trace.steps().len().to_string(),
                ]);
            }
            (Format::Json, None) => out.json(&trace),
            (Format::Json, Some(verification)) => {
                out.json(&Verified { trace: &trace, verification })
            }
        }
    })
}

/// A puzzle's trace as it was asked for, and what the checker says of it.
fn explained(
    args: &Arguments,
    solver: &mut Solver,
    puzzle: &Puzzle,
    out: &mut Output,
) -> (Trace, Option<Audit>) {
    let mut trace = solver.explain(puzzle);
    if let Some(name) = &args.why {
        trace = cut(trace, name, out);
    }
    out.fail_unless(matches!(trace.outcome(), Outcome::Solved | Outcome::Partial));
    let summary = args.verify.then(|| Audit::of(&trace, false, None));
    if let Some(flaw) = summary.as_ref().and_then(|summary| summary.error.as_ref()) {
        out.error(Status::Failure, format!("the trace does not verify: {flaw}"));
    }
    (trace, summary)
}

/// Runs `work` on each trace. A bad puzzle has no place in a page or a picture, so it is only an error.
fn each_trace(
    args: &Arguments,
    common: &Common,
    work: impl Fn(Trace, &mut Output) + Sync,
) -> Result<Status, Error> {
    args.puzzles.each_with(common, common.solvers()?, |solver, puzzle, out| match puzzle {
        Ok(puzzle) => work(explained(args, solver, &puzzle, out).0, out),
        Err(error) => out.error(Status::Invalid, error),
    })
}

/// One page for all the puzzles.
fn page(args: &Arguments, common: &Common) -> Result<Status, Error> {
    // The head waits for a trace, so that input with none leaves no page at all.
    let head = OnceLock::new();
    let status = each_trace(args, common, |trace, out| {
        head.get_or_init(|| {
            let mut head = Output::default();
            head.text(&web::html_head(common.lang()));
            head.flush()
        });
        out.text(&web::html_trace(&trace, common.lang()));
    })?;
    head.into_inner().transpose()?;
    Ok(status)
}

fn picture(args: &Arguments, common: &Common) -> Result<Status, Error> {
    let last = Mutex::new((None, 0_usize));
    let status = each_trace(args, common, |trace, _| {
        let mut last = lock(&last);
        *last = (Some(trace), last.1 + 1);
    })?;
    let trace = match last.into_inner().unwrap_or_else(PoisonError::into_inner) {
        (None, _) => return Ok(status),
        (Some(trace), 1) => trace,
        (_, count) => {
            return Err(Error::Usage(format!(
                "the input has {count} puzzles, and `--format svg` draws one"
            )));
        }
    };
    let (svg, steps) =
        (web::svg(&trace, args.step.map(NonZero::get), common.lang()), trace.steps().len());
    let mut out = Output::default();
    out.text(&svg.ok_or_else(|| {
        Error::Usage(format!("`--step` is past the last step, which is {steps}"))
    })?);
    Ok(out.finish()?.max(status))
}

/// The steps that one cell needs, or the whole trace and an error.
fn cut(trace: Trace, name: &str, out: &mut Output) -> Trace {
    match read::cell(trace.puzzle().graph(), name).map(|cell| trace.why(cell)) {
        Ok(Some(cut)) => return cut,
        Ok(None) => out.error(Status::Failure, format!("these rules never decide {name}")),
        Err(fault) => out.error(Status::Invalid, fault),
    }
    trace
}
