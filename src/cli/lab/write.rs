//! Writes the lab's results in each format.

use serde::Serialize;
use serde_json::{Value as Json, json};

use crate::Order;
use crate::cli::Error;
use crate::cli::args::{Common, Format};
use crate::cli::output::{Output, Status};
use crate::cli::rate::{inert, record};
use crate::lab::{self, Experiment, Journal, Summary, Tidy};

const ORDER_COLUMNS: [&str; 14] = [
    "name",
    "solved",
    "runs",
    "steps",
    "hardest",
    "mean_hardest",
    "effort",
    "scans",
    "wasted",
    "work",
    "time_ns",
    "guessed_work",
    "hard_steps",
    "hard_size",
];

fn csv_row<'j>(values: impl IntoIterator<Item = &'j Json>) -> String {
    record(values.into_iter().map(|value| match value {
        Json::String(text) => inert(text),
        Json::Null => String::new(),
        other => other.to_string(),
    }))
}

/// A puzzle that the rules do not finish is a result here, and no failure.
pub(super) fn judge(summary: &Summary, out: &mut Output) {
    summary.errors.iter().for_each(|error| out.error(Status::Invalid, error));
    if let more @ 1.. = summary.invalid - summary.errors.len() as u64 {
        out.error(Status::Invalid, format!("{more} more puzzles could not be read"));
    }
    name_unsound(summary, out);
    out.fail_unless(summary.passed());
}

pub(super) fn name_unsound(summary: &Summary, out: &mut Output) {
    summary.unsound.iter().for_each(|rule| out.error(Status::Failure, rule));
}

/// `minimal` is a lone puzzle's minimal set of rules, if one was looked for.
pub(super) fn summary(
    summary: &Summary,
    minimal: Option<Option<Order>>,
    common: &Common,
    out: &mut Output,
) {
    #[derive(Serialize)]
    struct Object<'a> {
        #[serde(flatten)]
        summary: &'a Summary,
        #[serde(skip_serializing_if = "Option::is_none")]
        minimal: Option<Option<Vec<&'static str>>>,
    }
    match common.format {
        Format::Json => out.json(&Object { summary, minimal: minimal.map(|set| names(&set)) }),
        Format::Line => summary.orders.iter().for_each(|order| {
            let figures =
                [order.solved, order.totals.steps, order.totals.work].map(|n| n.to_string());
            out.line(&[&figures.join(" "), &crate::parse::printable(&order.name)]);
        }),
        Format::Text if common.wants_text() => {
            out.text(&summary.to_string());
            if let Some(set) = minimal {
                out.text(&format!("\nA minimal set of rules\n  {}\n", spec(&set)));
            }
        }
        Format::Text if common.wants_csv() => {
            out.text(&record(ORDER_COLUMNS));
            for order in summary.orders.iter().map(|order| json!(order)) {
                out.text(&csv_row(ORDER_COLUMNS.map(|column| &order[column])));
            }
        }
        Format::Text => out.text(&summary.to_html()),
    }
    judge(summary, out);
}

fn names(set: &Option<Order>) -> Option<Vec<&'static str>> {
    set.as_ref().map(|order| order.rules().map(|rule| rule.name()).collect())
}

fn spec(set: &Option<Order>) -> String {
    match set.as_ref().map(Order::spec) {
        Some(spec) if spec.is_empty() => "no rule is needed".to_owned(),
        spec => spec.unwrap_or("none: the whole order does not solve it".to_owned()),
    }
}

pub(super) fn minimal_sets(experiment: &Experiment, common: &Common) -> Result<Status, Error> {
    let mut out = Output::default();
    if common.format == Format::Text && !common.wants_text() {
        return Err(Error::Usage("--minimal writes text, line or json".into()));
    }
    experiment.corpus.survey()?;
    for (item, number) in experiment.corpus.items().zip(1u64..) {
        match item.read {
            Ok(puzzle) => {
                let set = lab::minimal_rules(experiment, &puzzle)?;
                out.fail_unless(set.is_some());
                let order = set.as_ref().map(Order::spec);
                match common.format {
                    Format::Json => {
                        out.json(&json!({"puzzle": number, "minimal": names(&set), "order": order}))
                    }
                    Format::Line => out.line(&[order.as_deref().unwrap_or("-")]),
                    Format::Text => out.line(&[&format!("Puzzle {number}:"), &spec(&set)]),
                }
            }
            Err(error) => out.invalid(common, &error, json!({"puzzle": number})),
        }
        out.flush()?;
    }
    out.finish()
}

pub(super) fn report(
    journal: &Journal,
    table: Option<Tidy>,
    common: &Common,
    out: &mut Output,
) -> Result<(), Error> {
    let csv = common.wants_csv() || table.is_some() && common.wants_text();
    if !csv && common.format != Format::Json {
        if table.is_some() || common.format == Format::Line {
            return Err(Error::Usage(
                "a report is a page, or a table in --format csv or json".into(),
            ));
        }
        out.text(&journal.summary()?.to_html());
        return Ok(());
    }
    let table = table.unwrap_or(Tidy::Runs);
    let columns = journal.columns(table)?;
    let keys: Vec<Json> = columns.iter().map(|name| json!(name)).collect();
    if csv {
        out.text(&csv_row(&keys));
    }
    journal.rows(table, |row| {
        if csv {
            out.text(&csv_row(row));
        } else {
            // The keys keep the columns' sequence, which a map of them would not.
            let pairs = keys.iter().zip(row).map(|(key, value)| format!("{key}:{value}"));
            out.line(&[&format!("{{{}}}", pairs.collect::<Vec<_>>().join(","))]);
        }
        if out.len() > 1 << 16 {
            out.flush()?;
        }
        Ok(())
    })
}
