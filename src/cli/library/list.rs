//! `hence library list`

use std::collections::BTreeSet;

use super::entry_json;
use crate::Lang;
use crate::cli::Error;
use crate::cli::args::{Common, Format, Limits, size};
use crate::cli::output::{Output, Status};
use crate::columns::aligned;
use crate::library::{self, Entry, Selection, Store};
use crate::rating::{Figure, Scale};
use crate::read::Options;
use crate::rule::Rule;

/// The figures that every entry has.
const COUNTS: [&str; 3] = ["number", "givens", "steps"];

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct Arguments {
    /// Only these, as in @64-78 [default: the collection, then your own]
    #[arg(value_name = "NUMBERS")]
    selections: Vec<Selection>,
    /// Only your own puzzles
    #[arg(long)]
    own: bool,
    /// Only this size, as in 9 or 15x10
    #[arg(long, value_parser = size)]
    size: Option<(usize, usize)>,
    /// Only puzzles that are there to show this rule, or whose hardest step or counters have it
    #[arg(long, value_name = "RULE")]
    needs: Option<String>,
    /// Only titles with this in them
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    #[command(flatten)]
    limits: Limits,
    /// The figure to filter and sort by: rating, givens, steps, runs, score, a phase such as D for
    /// its runs, or a rule for its steps
    #[arg(long, value_name = "FIGURE", default_value = Figure::RATING)]
    by: String,
    /// List the lowest figure first, and puzzles with none last [default: that of --by]
    #[arg(long, value_name = "FIGURE")]
    sort: Option<Option<String>>,
    /// List the highest figure first, or without --sort the highest number
    #[arg(long)]
    reverse: bool,
    /// List at most this many
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
}

impl Arguments {
    fn sort_key(&self) -> &str {
        self.sort.as_ref().map_or("number", |key| key.as_deref().unwrap_or(&self.by))
    }

    fn check(&self) -> Result<(), Error> {
        let figures = Scale::all().into_iter().flat_map(Scale::figures);
        let mut known: BTreeSet<&str> =
            figures.filter(|f| f.is_numeric()).map(Figure::key).collect();
        known.extend(COUNTS);
        let all: Vec<Entry> = library::entry(1).into_iter().collect();
        known.extend(phases(&all));
        let is_unknown = |key: &&str| !known.contains(key) && Rule::linked(key).is_none();
        if let Some(key) = [&*self.by, self.sort_key()].into_iter().find(is_unknown) {
            let (key, known) = (key.escape_debug(), Vec::from_iter(known).join(", "));
            return Err(Error::Usage(format!("`{key}` is no figure (known: {known}, or a rule)")));
        }
        self.limits.check()?;
        Ok(self.needs.iter().try_for_each(|rule| Rule::named(rule).map(drop))?)
    }

    fn keeps(&self, entry: &Entry, options: &Options, lang: Lang) -> bool {
        let needs = |name: &String| entry.needs().any(|rule| rule == name);
        let titled = |text: &String| {
            entry
                .title(lang)
                .is_some_and(|title| title.to_lowercase().contains(&text.to_lowercase()))
        };
        let varied = |variant: &String| entry.variants().contains(variant);
        (entry.is_own() || !self.own)
            && options.kind.as_ref().is_none_or(|kind| kind == entry.kind())
            && self.limits.keep(entry.figure(&self.by))
            && self.needs.as_ref().is_none_or(needs)
            && self.title.as_ref().is_none_or(titled)
            && options.variants().iter().all(varied)
            && self.size.is_none_or(|size| entry.size() == Some(size))
    }
}

pub(super) fn run(
    args: &Arguments,
    store: &Store,
    common: &Common,
    out: &mut Output,
) -> Result<(), Error> {
    args.check()?;
    let (options, lang, mut entries) = (common.unchecked_options(), common.lang(), Vec::new());
    // The collection has variants, such as `killer`, that no reader needs to be told.
    let is_listed =
        |name: &&String| library::entries().any(|entry| entry.variants().contains(name));
    let kind =
        options.kind.iter().fold(Options::default(), |options, kind| options.with_kind(kind));
    let unlisted = options.variants().iter().filter(|name| !is_listed(name));
    let checked = unlisted.fold(kind, |options, name| options.with_variant(name)).check();
    checked.map_err(|fault| Error::Usage(fault.cause))?;
    for selection in &args.selections {
        let Selection::Numbers(numbers) = selection else {
            return Err(Error::Usage("`hence library games` lists the saved games".into()));
        };
        entries.extend(store.select(numbers)?);
    }
    // A store that is refused does not take the collection with it.
    let mut refusal = None;
    if args.selections.is_empty() {
        let own = store.entries().map_err(|error| refusal = Some(error));
        entries.extend(library::entries().chain(own.unwrap_or_default()));
    }
    entries.retain(|entry| args.keeps(entry, &options, lang));
    let sign = if args.reverse { -1.0 } else { 1.0 };
    let rank = |entry: &Entry| entry.figure(args.sort_key()).map_or(f64::MAX, |value| sign * value);
    entries.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
    entries.truncate(args.limit.unwrap_or(usize::MAX));
    match common.format {
        Format::Text => out.text(&table(&entries, [&args.by, args.sort_key()], lang)),
        Format::Line => entries.iter().for_each(|entry| out.text(&line(entry))),
        Format::Json => entries.iter().for_each(|entry| out.json(&entry_json(entry, lang))),
    }
    refusal.into_iter().for_each(|error| out.error(Status::Invalid, error));
    Ok(())
}

/// The phases that any of the entries has runs of.
fn phases(entries: &[Entry]) -> BTreeSet<&str> {
    let runs = entries.iter().flat_map(|entry| entry.counters().runs.iter().flatten());
    runs.map(|(phase, _)| &**phase).collect()
}

fn written(entry: &Entry, key: &str) -> String {
    match entry.figure(key) {
        Some(value) if key == Figure::RATING => format!("{value:.1}"),
        Some(value) => value.to_string(),
        None => "-".to_owned(),
    }
}

fn line(entry: &Entry) -> String {
    let size = entry.size().map_or("-".to_owned(), |(width, height)| format!("{width}x{height}"));
    let figures = [Figure::RATING, "givens", "steps", "runs"].map(|key| written(entry, key));
    format!("@{} {} {size} {}\n", entry.number(), entry.kind(), figures.join(" "))
}

/// A column for each counter that some entry has, and for the figures that were `asked` for.
fn table(entries: &[Entry], asked: [&str; 2], lang: Lang) -> String {
    if entries.is_empty() {
        return lang.pick("No puzzle matches.\n", "Aucune grille ne correspond.\n").to_owned();
    }
    let mut figures = vec![
        (Figure::RATING, lang.pick("Rating", "Note")),
        ("givens", lang.pick("Givens", "Données")),
        ("steps", lang.pick("Steps", "Étapes")),
    ];
    figures.extend(phases(entries).into_iter().map(|phase| (phase, phase)));
    figures.extend((figures.len() > 3).then(|| ("runs", lang.pick("Runs", "Passages"))));
    for key in asked.into_iter().filter(|&key| key != "number") {
        figures.extend(figures.iter().all(|shown| shown.0 != key).then_some((key, key)));
    }
    let mut header = vec![lang.pick("No.", "N°"), lang.pick("Puzzle", "Grille")];
    header.extend(figures.iter().map(|figure| figure.1));
    header.extend([lang.pick("Hardest step", "Étape la plus dure"), lang.pick("Title", "Titre")]);
    let mut rows = vec![header.into_iter().map(str::to_owned).collect::<Vec<_>>()];
    for entry in entries {
        let shape = entry.puzzle().map(|puzzle| puzzle.layout().describe(lang));
        let mut row = vec![format!("@{}", entry.number()), shape.unwrap_or(entry.kind().into())];
        row.extend(figures.iter().map(|figure| written(entry, figure.0)));
        row.push(entry.hardest().map_or("-".into(), |rule| rule.title(lang).into_owned()));
        row.push(entry.title(lang).unwrap_or_default().into_owned());
        rows.push(row);
    }
    let is_words = |column: usize| column == 1 || column >= 2 + figures.len();
    aligned(&rows, is_words).into_iter().map(|line| line + "\n").collect()
}
