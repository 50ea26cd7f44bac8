//! `hence verify`

use serde_json::json;

use super::args::{Common, Format};
use super::output::Status;
use super::{Error, batch, input};
use crate::json::Audit;

#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// A file of traces from `explain --format json`, or `-` for standard input
    #[arg(required = true, value_name = "TRACE")]
    traces: Vec<String>,
    /// Where a trace assumes a unique solution, settle that by a search
    #[arg(long)]
    prove_unique: bool,
    /// Fail a trace that has steps with no reason
    #[arg(long)]
    strict: bool,
}

pub(super) fn run(args: &Arguments, common: &Common) -> Result<Status, Error> {
    let (traces, lang) = (input::traces(&args.traces), common.lang());
    batch::run(traces, common.jobs(), common.solvers()?, |solver, record, out| {
        let (trace, place) = match record.and_then(input::TraceText::parse) {
            Ok(read) => read,
            Err(error) => {
                let fields = json!({"valid": false, "checked": 0, "unchecked": 0, "assumes_unique": false, "trusts": []});
                return out.invalid(common, &error, fields);
            }
        };
        let summary = Audit::of(&trace, args.strict, args.prove_unique.then_some(solver));
        out.fail_unless(summary.valid);
        match (common.format, &summary.error) {
            (Format::Json, _) => out.json(&summary),
            (Format::Text, _) => out.line(&[&(place + ":"), &summary.sentence(lang)]),
            (Format::Line, Some(error)) => out.line(&["flawed:", error]),
            (Format::Line, None) => {
                let assumes = if summary.assumes_unique && summary.unique.is_none() {
                    " assumes-unique"
                } else {
                    ""
                };
                out.line(&[&format!("valid {} {}{assumes}", summary.checked, summary.unchecked)]);
            }
        }
    })
}
