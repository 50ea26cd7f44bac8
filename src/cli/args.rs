//! The options that the commands share, and the values that several of them take.

use std::io;
use std::num::NonZero;
use std::time::Duration;

use clap::{Args, ColorChoice, ValueEnum};

use super::Error;
use crate::graph::Position;
use crate::read::Options;
use crate::{Lang, Narrator, Order, Solver};

/// The formats that every command writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Format {
    #[default]
    Text,
    Line,
    Json,
}

/// What `--format` takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum AskedFormat {
    /// Words and drawings
    Text,
    /// One short line for each result
    Line,
    /// One JSON object on a line for each result
    Json,
    /// A trace as a snapshot has it (only for `explain`)
    Compact,
    /// A table with a row for each puzzle (only for `rate` and `lab`)
    Csv,
    /// One page to step through in a browser, or a report (only for `explain` and `lab`)
    Html,
    /// A picture of the last position, or of one step (only for `explain`)
    Svg,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Common options")]
pub(super) struct Common {
    /// The rules, in order: a preset (default, basic, explainer, fastest, hodoku, shortest, sudokurb), a TOML file, or names joined by commas
    #[arg(long, global = true, value_name = "SPEC")]
    order: Vec<String>,
    /// Leave these rules out
    #[arg(long, global = true, value_name = "RULES", value_delimiter = ',')]
    without: Vec<String>,
    /// Seek a short path, with few hard steps and small ones: the order under the policy `short`
    #[arg(long, global = true)]
    short: bool,
    /// Further constraints, joined by commas: diagonals, windows, latin (no boxes), anti-knight,
    /// anti-king, samurai; for `generate` and `library list`, also jigsaw and killer; for a star battle,
    /// 1-star, 2-stars and so on; for a takuzu, distinct (no two lines alike)
    #[arg(long, global = true, value_name = "NAMES", value_delimiter = ',')]
    variant: Vec<String>,
    /// The kind of puzzle: sudoku, nonogram, kakuro, akari, calcudoku, hitori, masyu, skyscrapers,
    /// slitherlink, star-battle or takuzu [default: detected]
    #[arg(long, global = true)]
    kind: Option<String>,
    /// A sudoku's symbols, such as 0123456789ABCDEF, where its text could be read two ways
    #[arg(long, global = true)]
    symbols: Option<String>,
    /// The rows and columns of a sudoku's boxes, such as 3x2 [default: as drawn, or else wider than high]
    #[arg(long, global = true, value_name = "ROWSxCOLUMNS", value_parser = size)]
    boxes: Option<(usize, usize)>,
    /// How to write results
    #[arg(id = "format", long, global = true, value_name = "FORMAT", default_value = "text")]
    pub asked_format: AskedFormat,
    #[arg(skip)]
    pub format: Format,
    /// The language of explanations, and of what is wrong with a puzzle [default: from the locale]
    #[arg(long, global = true)]
    pub lang: Option<Lang>,
    /// When to use colours; auto honours NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
    /// How many threads to use; the output does not depend on it [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// The most time to give each puzzle
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
}

/// The range of some figure that puzzles are kept for.
#[derive(Debug, Args)]
pub(super) struct Limits {
    /// Keep only the puzzles whose figure is at least this
    #[arg(long, value_name = "NUMBER", value_parser = bound)]
    min: Option<f64>,

    /// Keep only the puzzles whose figure is at most this
    #[arg(long, value_name = "NUMBER", value_parser = bound)]
    max: Option<f64>,
}

impl Limits {
    pub fn check(&self) -> Result<(), Error> {
        match self.min.zip(self.max) {
            Some((min, max)) if min > max => Err(Error::Usage("--min is above --max".into())),
            _ => Ok(()),
        }
    }

    pub fn keep(&self, figure: Option<f64>) -> bool {
        self.min.is_none_or(|min| figure.is_some_and(|figure| figure >= min))
            && self.max.is_none_or(|max| figure.is_some_and(|figure| figure <= max))
    }
}

pub(super) fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (width, height) = text.split_once(['x', '×']).unwrap_or((text, text));
    width.parse().ok().zip(height.parse().ok()).ok_or("it must be two numbers, such as 3x2")
}

pub(super) fn bound(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or("it must be a number, such as 7.2")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("it must be a number of seconds, such as 10 or 0.5")
}

impl Common {
    /// Sets `format`, or refuses one that this command does not write.
    pub fn settle_format(&mut self, command: &str) -> Result<(), Error> {
        let refusal = match (self.asked_format, command) {
            _ if self.order.len() > 1 && command != "lab" => "only `lab` takes several orders",
            (AskedFormat::Csv, name) if !matches!(name, "rate" | "lab") => {
                "only `rate` and `lab` write CSV"
            }
            (AskedFormat::Html, name) if !matches!(name, "explain" | "lab") => {
                "only `explain` and `lab` write HTML"
            }
            (AskedFormat::Svg, name) if name != "explain" => "only `explain` writes SVG",
            (AskedFormat::Compact, name) if name != "explain" => {
                "only `explain` writes the compact form"
            }
            (asked, _) => {
                self.format = match asked {
                    AskedFormat::Line => Format::Line,
                    AskedFormat::Json => Format::Json,
                    _ => Format::Text,
                };
                return Ok(());
            }
        };
        Err(Error::Usage(refusal.into()))
    }

    pub fn wants_text(&self) -> bool {
        self.asked_format == AskedFormat::Text
    }

    pub fn wants_csv(&self) -> bool {
        self.asked_format == AskedFormat::Csv
    }

    /// The order, if the user has chosen or changed it.
    pub fn chosen_order(&self) -> Result<Option<Order>, Error> {
        (!self.order.is_empty() || !self.without.is_empty() || self.short)
            .then(|| self.order())
            .transpose()
    }

    pub fn order(&self) -> Result<Order, Error> {
        Ok(self.orders(Vec::new())?.swap_remove(0))
    }

    /// The orders that were asked for, or else these, or else `default`.
    pub fn orders(&self, mut orders: Vec<Order>) -> Result<Vec<Order>, Error> {
        if !self.order.is_empty() {
            orders = self.order.iter().map(|spec| spec.parse()).collect::<Result<_, _>>()?;
        } else if orders.is_empty() {
            orders.push(Order::usual()?);
        }
        let without = || self.without.iter().filter(|name| !name.is_empty());
        let changed = |order: Order| match order.without(without())? {
            order if self.short && !order.is_short() => Ok(order.with_policy("short")?),
            order => Ok(order),
        };
        orders.into_iter().map(changed).collect()
    }

    /// Makes a solver for each thread.
    pub fn solvers(&self) -> Result<impl Fn() -> Solver + Sync, Error> {
        let order = self.order()?;
        Ok(move || Solver::new(order.clone()).with_timeout(self.timeout))
    }

    /// The kind and the variants, which may be unknown to every reader.
    pub fn unchecked_options(&self) -> Options {
        let options = self.kind.as_deref().into_iter().fold(Options::default(), Options::with_kind);
        let variants = self.variant.iter().filter(|name| !name.is_empty());
        let options = variants.fold(options, |options, variant| options.with_variant(variant));
        let options = self.symbols.as_deref().into_iter().fold(options, Options::with_symbols);
        self.boxes.iter().fold(options, |options, it| options.with_boxes(it.0, it.1))
    }

    pub fn read_options(&self) -> Result<Options, Error> {
        let options = self.unchecked_options();
        options.check().map_err(|fault| Error::Usage(fault.cause_in(self.lang()).to_owned()))?;
        Ok(options)
    }

    pub fn lang(&self) -> Lang {
        let set = |name: &str| std::env::var(name).ok().filter(|locale| !locale.is_empty());
        let french = || {
            let locale = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(set);
            locale.is_some_and(|locale| locale.split(['_', '-', '.', '@']).next() == Some("fr"))
        };
        self.lang.unwrap_or_else(|| if french() { Lang::Fr } else { Lang::En })
    }

    pub fn narrator(&self) -> Narrator {
        let colour = match self.color {
            ColorChoice::Auto => {
                anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
            }
            choice => choice == ColorChoice::Always,
        };
        Narrator::new(self.lang()).colour(colour)
    }

    /// Far more threads than cores gain nothing, and could exhaust the system's.
    pub fn jobs(&self) -> usize {
        self.jobs
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, |jobs| jobs.get().min(256))
    }
}

pub(super) fn cell(name: &str) -> Result<String, &'static str> {
    let how = "a cell is written r4c5, for row 4 and column 5, and an edge r4c5-top or r4c5-r4c6";
    let (square, edge) = name.split_at(name.find('-').unwrap_or(name.len()));
    Ok(format!("{}{}", Position::parse(square).ok_or(how)?, edge.escape_debug()))
}
