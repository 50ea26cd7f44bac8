//! `hence line`

use serde::Serialize;
use serde_json::value::RawValue;

use super::Error;
use super::args::{Common, Format};
use super::output::{Output, Status};
use crate::families::nonogram::LoneLine;
use crate::step::Bounds;
use crate::text::sketch;
use crate::{Solver, Trace, say};

/// What `overlap` in the results stands for, and what `full` adds to it.
const BOUNDS: &str = "overlap,out-of-reach";
const FULL: &str = "overlap,out-of-reach,line-patterns";

#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// The lengths of the blocks, as in "2 4 2", or "2a 4b" in colour; 0 or "" for none
    #[arg(allow_hyphen_values = true)]
    clues: String,
    /// The cells: # or ■ filled (or a colour's letter), . or × empty, ? undecided
    cells: String,
    /// List the valid patterns, up to this many
    #[arg(long, value_name = "MOST", num_args = 0..=1, require_equals = true, default_missing_value = "1000")]
    list: Option<usize>,
}

#[derive(Serialize)]
struct Analysis {
    /// It can be too large for any machine integer.
    patterns: Box<RawValue>,
    earliest: Option<Vec<usize>>,
    latest: Option<Vec<usize>>,
    overlap: Option<String>,
    full: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    list: Option<Vec<String>>,
}

pub(super) fn run(args: &Arguments, common: &Common) -> Result<Status, Error> {
    let lone = LoneLine::parse(&args.clues, &args.cells)?;
    let (grid, mut out) = (lone.puzzle().grid(), Output::default());
    let line = grid.line(LoneLine::UNIT);
    let starts = |start: fn(Bounds) -> usize| {
        Some(line.as_ref()?.blocks().map(|(_, b)| start(b) + 1).collect())
    };
    let explain =
        |order: &str| Ok::<Trace, Error>(Solver::new(order.parse()?).explain(lone.puzzle()));
    let (by_bounds, in_full) = (explain(BOUNDS)?, explain(FULL)?);
    let analysis = Analysis {
        patterns: RawValue::from_string(lone.patterns()).expect("a whole number is JSON"),
        earliest: starts(Bounds::earliest),
        latest: starts(Bounds::latest),
        overlap: line.is_some().then(|| by_bounds.grid()),
        full: line.is_some().then(|| in_full.grid()),
        list: args.list.map(|most| lone.list().take(most).collect()),
    };
    match common.format {
        Format::Json => out.json(&analysis),
        Format::Line => {
            out.line(&[analysis.full.as_deref().unwrap_or("-"), analysis.patterns.get()]);
            analysis.list.iter().flatten().for_each(|pattern| out.line(&[pattern]));
        }
        Format::Text => out.text(&text(&analysis, &in_full, common)),
    }
    out.finish()
}

fn text(analysis: &Analysis, trace: &Trace, common: &Common) -> String {
    let (lang, grid, patterns) = (common.lang(), trace.position(0), analysis.patterns.get());
    let mut text = say!(lang, "Valid patterns: {patterns}\n", "Motifs valides : {patterns}\n");
    if let Some(list) = &analysis.list {
        text.extend(list.iter().map(|pattern| format!("{:>16} {pattern}\n", "")));
        if list.len().to_string() != patterns {
            let count = list.len();
            text += &say!(
                lang,
                "These are the first {count}: `--list=N` shows more.\n",
                "Ce sont les {count} premiers : `--list=N` en montre plus.\n"
            );
        }
        text.push('\n');
    }
    let Some([earliest, latest]) = sketch::extremes(&grid, LoneLine::UNIT, |_| true) else {
        return text;
    };
    let with_starts = |cells: String, starts: &Option<Vec<usize>>| {
        starts.iter().flatten().fold(cells + " ", |row, start| format!("{row} {start}"))
    };
    let rows = [
        (lang.pick("line", "ligne"), trace.puzzle().spell(grid.values())),
        (lang.pick("earliest", "au plus tôt"), with_starts(earliest, &analysis.earliest)),
        (lang.pick("latest", "au plus tard"), with_starts(latest, &analysis.latest)),
        (lang.pick("by bounds", "par les limites"), analysis.overlap.clone().unwrap_or_default()),
        (lang.pick("by all patterns", "par les motifs"), trace.grid()),
    ];
    for (label, cells) in rows {
        text += &format!("{label:>16} {}\n", cells.trim_end());
    }
    let narrator = common.narrator().brief(true);
    for (taken, step) in trace.steps().iter().enumerate() {
        text += &narrator.step(taken + 1, &trace.position(taken), step);
    }
    text
}
