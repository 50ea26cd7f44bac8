//! `hence rate`

use std::sync::{Mutex, PoisonError};

use serde_json::json;

use super::Error;
use super::args::{Common, Format, Limits};
use super::input::PuzzleInputs;
use super::output::{Output, Status};
use crate::pool::lock;
use crate::rating::{Figure, Rater, Rating, Reading, Scale};
use crate::{Lang, Puzzle, say};

/// The figure that every puzzle has, whatever scales claim it.
const GIVENS: &str = "givens";

#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    puzzles: PuzzleInputs,
    /// List the puzzles easiest first, and those with no figure last
    #[arg(long)]
    sort: bool,
    #[command(flatten)]
    limits: Limits,
    /// The figure to sort and filter by, such as rating, first_step, runs or givens
    #[arg(long, value_name = "FIGURE", default_value = Figure::RATING)]
    by: String,
}

impl Arguments {
    fn check(&self, keys: &[&str]) -> Result<(), Error> {
        let figures = || Scale::all().into_iter().flat_map(Scale::figures);
        let numeric =
            |key: &&str| figures().any(|figure| figure.key() == *key && figure.is_numeric());
        let keys: Vec<&str> = keys.iter().copied().filter(numeric).collect();
        if self.by != GIVENS && !keys.contains(&&*self.by) {
            let (name, keys) = (self.by.escape_debug(), keys.join(", "));
            return Err(Error::Usage(format!(
                "`{name}` is no numeric figure (known: {GIVENS}, {keys})"
            )));
        }
        self.limits.check()
    }

    fn figure(&self, puzzle: &Puzzle, rating: &Rating) -> Option<f64> {
        match &*self.by {
            GIVENS => Some(puzzle.premises().placed.len() as f64),
            key => rating.figure(key)?.number(),
        }
    }
}

pub(super) fn run(args: &Arguments, common: &Common) -> Result<Status, Error> {
    let (keys, csv, lang) = (keys(), common.wants_csv(), common.lang());
    args.check(&keys)?;
    let order = common.chosen_order()?;
    // A scale whose preset is faulty, or a faulty option, is reported before anything is written.
    Rater::new()?;
    common.read_options()?;
    let start = || {
        let rater =
            Rater::new().expect("the presets have been read once").with_timeout(common.timeout);
        match &order {
            _ if common.format == Format::Line => rater.only(&[Figure::RATING, &args.by]),
            Some(order) => rater.counting(order.clone()),
            None => rater,
        }
    };
    if csv {
        let mut out = Output::default();
        out.text(&record(["puzzle", "title", "kind", "verdict", GIVENS].iter().chain(&keys)));
        out.flush()?;
    }
    let held = Mutex::new(Vec::new());
    let status = args.puzzles.each_with(common, start, |rater, puzzle, out| {
        let puzzle = match puzzle {
            Ok(puzzle) => puzzle,
            Err(error) if csv => {
                let fields = ["", "", error.fault().kind.unwrap_or(""), "invalid", ""];
                out.text(&record(fields.into_iter().chain(keys.iter().map(|_| ""))));
                return out.unreadable(&error, common.lang());
            }
            Err(error) => {
                let fields = json!({"verdict": "invalid", "rating": null, "counters": null});
                return out.invalid(common, &error, fields);
            }
        };
        let rating = rater.rate(&puzzle);
        out.fail_unless(rating.shortfall().is_none());
        let figure = args.figure(&puzzle, &rating);
        if !args.limits.keep(figure) {
            return;
        }
        let written = match common.format {
            _ if csv => row(&puzzle, &rating, &keys),
            Format::Text => text(&puzzle, &rating, lang),
            Format::Line => line(&puzzle, &rating),
            Format::Json => format!("{}\n", rating.to_json(&puzzle)),
        };
        if args.sort {
            let entry = (figure.unwrap_or(f64::INFINITY), written);
            lock(&held).push(entry);
        } else {
            out.text(&written);
        }
    })?;
    // Ties go by their text, so that the order does not depend on the threads.
    let mut held = held.into_inner().unwrap_or_else(PoisonError::into_inner);
    held.sort_by(|a, b| a.0.total_cmp(&b.0).then_with(|| a.1.cmp(&b.1)));
    let mut out = Output::default();
    held.iter().for_each(|(_, written)| out.text(written));
    Ok(status.max(out.finish()?))
}

/// The keys of every scale's figures, each once.
fn keys() -> Vec<&'static str> {
    let mut keys = Vec::new();
    for key in Scale::all().iter().flat_map(|scale| scale.figures()).map(Figure::key) {
        keys.extend((!keys.contains(&key)).then_some(key));
    }
    keys
}

fn grid(puzzle: &Puzzle) -> String {
    puzzle.spell_placed(puzzle.start().placed)
}

fn line(puzzle: &Puzzle, rating: &Rating) -> String {
    let mut line = grid(puzzle);
    for (_, value) in rating.readings.iter().flat_map(Reading::figures) {
        line.extend([" ", &value.map_or("-".to_owned(), |value| value.to_string())]);
    }
    line.extend(rating.readings.is_empty().then_some(" -"));
    line.extend(rating.shortfall().into_iter().flat_map(|word| [" ", word]));
    line + "\n"
}

fn row(puzzle: &Puzzle, rating: &Rating, keys: &[&str]) -> String {
    let fields = [
        inert(&grid(puzzle)),
        inert(puzzle.title().unwrap_or_default()),
        puzzle.kind().to_owned(),
        rating.verdict.name().to_owned(),
        puzzle.premises().placed.len().to_string(),
    ];
    let figure = |key: &&str| rating.figure(key).map(|value| value.to_string()).unwrap_or_default();
    record(fields.into_iter().chain(keys.iter().map(figure)))
}

/// Keeps a spreadsheet from reading text as a formula, and a terminal from obeying it.
pub(super) fn inert(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{}", if is_formula { "'" } else { "" }, crate::parse::printable(text))
}

pub(super) fn record(fields: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(fields).expect("a vector takes any bytes");
    String::from_utf8_lossy(&writer.into_inner().expect("a vector takes any bytes")).into_owned()
}

fn text(puzzle: &Puzzle, rating: &Rating, lang: Lang) -> String {
    let mut text = puzzle.layout().describe(lang);
    text.extend([" — ", puzzle.title().unwrap_or(&grid(puzzle)), "\n"]);
    text + &figures(rating, lang) + "\n"
}

/// A line for each scale, and the counters.
pub(super) fn figures(rating: &Rating, lang: Lang) -> String {
    let mut text = String::new();
    let mut entry = |name: &str, parts: Vec<String>| {
        if !parts.is_empty() {
            text += &format!("  {name:17} {}\n", parts.join(", "));
        }
    };
    let cause = rating.shortfall().map(|word| match word {
        "timeout" => say!(lang, "time ran out", "le temps est écoulé"),
        "stuck" => say!(lang, "the rules cannot finish it", "les règles ne suffisent pas"),
        "multiple" => say!(lang, "it has several solutions", "il y a plusieurs solutions"),
        _ => say!(lang, "it has no solution", "il n'y a aucune solution"),
    });
    entry(lang.pick("Not rated", "Sans note"), cause.into_iter().collect());
    for reading in &rating.readings {
        let told = reading.figures().filter_map(|(figure, value)| {
            Some(format!("{} {}", figure.label(lang), value?.tell(lang)))
        });
        entry(reading.scale.name(), told.collect());
    }
    if let Some(counters) = &rating.counters {
        let (givens, total) = (counters.givens, counters.total);
        let sums =
            say!(lang, "givens {givens}, steps {total}", "cases données {givens}, étapes {total}");
        let counted = |(name, count): (&String, &usize)| format!("{name} {count}");
        entry(lang.pick("Counters", "Compteurs"), vec![sums]);
        entry(
            lang.pick("Steps by rule", "Étapes par règle"),
            counters.rules.iter().map(counted).collect(),
        );
        let runs = counters.runs.iter().flatten().map(counted);
        entry(lang.pick("Runs by phase", "Passages"), runs.collect());
    }
    text
}
