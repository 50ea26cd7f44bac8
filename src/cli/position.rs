//! `hence position`

use std::num::NonZero;

use serde_json::json;

use super::args::Common;
use super::output::Status;
use super::{Error, batch, input};
use crate::rule::Rule;

#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// A file of traces from `explain --format json`, or `-` for standard input
    #[arg(required = true, value_name = "TRACE")]
    traces: Vec<String>,
    /// The position in which this step is taken [default: the last position]
    #[arg(long, value_name = "N")]
    step: Option<NonZero<usize>>,
    /// Each position in which this rule takes a step
    #[arg(long, conflicts_with = "step")]
    rule: Option<String>,
}

pub(super) fn run(args: &Arguments, common: &Common) -> Result<Status, Error> {
    batch::run(
        input::traces(&args.traces),
        common.jobs(),
        || (),
        |(), record, out| {
            let (trace, place) = match record.and_then(input::TraceText::parse) {
                Ok(read) => read,
                Err(error) => return out.invalid(common, &error, json!({})),
            };
            let (steps, count) = (trace.steps(), trace.steps().len());
            let ranks: Vec<usize> = match (args.step, &args.rule) {
                (Some(step), _) if step.get() > count => {
                    let cause =
                        format!("{place}: `--step` is past the last step, which is {count}");
                    return out.error(Status::Invalid, cause);
                }
                (Some(step), _) => vec![step.get() - 1],
                (_, Some(rule)) => match Rule::named(rule) {
                    // A trace can name a rule that is not linked in.
                    Err(error) if !trace.method.order.contains(rule) => {
                        return out.error(Status::Invalid, format!("{place}: {error}"));
                    }
                    _ => (0..count).filter(|&rank| steps[rank].rule() == rule).collect(),
                },
                (None, None) => vec![count],
            };
            for rank in ranks {
                match trace.puzzle().at(&trace.position(rank)) {
                    Ok(position) => out.json(&position.to_record()),
                    Err(clash) => out.error(Status::Invalid, format!("{place}: {clash}")),
                }
            }
        },
    )
}
