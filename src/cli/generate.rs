//! `hence generate`

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use super::Error;
use super::args::{Common, Format, bound, size};
use super::output::{Output, Status};
use super::progress::Progress;
use crate::generate::{self, Generator, Symmetry};
use crate::puzzle::Scene;
use crate::read::{Options, Reader};
use crate::{Puzzle, gauge};

/// How long each puzzle may take when neither `--budget` nor `--timeout` is given.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// The kind of puzzle: sudoku, nonogram, kakuro, akari, calcudoku, hitori, masyu, skyscrapers,
    /// slitherlink, star-battle or takuzu. A sudoku also takes `--variant jigsaw` and `--variant killer`
    #[arg(value_name = "KIND")]
    family: String,
    /// How many puzzles to make
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// The same seed gives the same puzzles [default: a new one, told on standard error]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The side, or the width by the height, as in 9 or 15x10 [default: the family's usual size]
    #[arg(long, value_parser = size)]
    size: Option<(usize, usize)>,
    /// Of the givens, the cages, the picture or the black squares: none, rotational, quarter, mirror, flip,
    /// diagonal or full [default: rotational for kakuro and akari, else none]
    #[arg(long)]
    symmetry: Option<Symmetry>,
    /// How many colours a nonogram has, besides its background
    #[arg(long, value_name = "N", alias = "colors")]
    colours: Option<usize>,
    /// The least rating
    #[arg(long, value_name = "RATING", value_parser = bound)]
    min: Option<f64>,
    /// The greatest rating
    #[arg(long, value_name = "RATING", value_parser = bound)]
    max: Option<f64>,
    /// Only puzzles whose trace uses this rule, under `default` or else --order
    #[arg(long, value_name = "RULE")]
    needs: Option<String>,
    /// Give the position just before that rule fires
    #[arg(long, requires = "needs")]
    position: bool,
    /// The most attempts for each puzzle [default: 20000, and 60 seconds unless --timeout is given]
    #[arg(long, value_name = "ATTEMPTS", value_parser = clap::value_parser!(u64).range(1..))]
    budget: Option<u64>,
}

impl Arguments {
    fn generator(&self, common: &Common) -> Result<Generator, Error> {
        let options = common.unchecked_options();
        if options.kind.as_ref().is_some_and(|kind| !kind.eq_ignore_ascii_case(&self.family)) {
            return Err(Error::Usage("KIND and --kind differ".into()));
        } else if options.symbols().is_some() || options.boxes().is_some() {
            return Err(Error::Usage(
                "--symbols and --boxes serve only to read puzzles: new ones have the usual ones"
                    .into(),
            ));
        }
        let mut generator = Generator::new(&self.family)
            .jobs(common.jobs())
            .budget(self.budget.unwrap_or(Generator::BUDGET))
            .timeout(common.timeout.or(self.budget.is_none().then_some(PATIENCE)));
        generator = options.variants().iter().fold(generator, |g, variant| g.variant(variant));
        generator = self.size.into_iter().fold(generator, |g, (width, high)| g.size(width, high));
        generator = self.symmetry.into_iter().fold(generator, Generator::symmetry);
        generator = self.colours.into_iter().fold(generator, Generator::colours);
        if self.min.or(self.max).is_some() {
            generator = generator.rated(self.min.unwrap_or(0.0)..=self.max.unwrap_or(f64::MAX));
        }
        Ok(match (&self.needs, common.chosen_order()?) {
            (None, None) => generator,
            (None, Some(_)) => {
                return Err(Error::Usage("here --order and --without serve only --needs".into()));
            }
            (Some(rule), _) if self.position => generator.order(common.order()?).just_before(rule),
            (Some(rule), _) => generator.order(common.order()?).needs(rule),
        })
    }

    /// What to try after a budget has run out.
    fn advice(&self, error: &generate::Error, common: &Common) -> String {
        let limit = match error {
            generate::Error::Timeout(_) => "--timeout",
            _ => "--budget",
        };
        match (&self.needs, common.chosen_order()) {
            (Some(rule), Ok(None)) => format!(
                "raise {limit}; or, as earlier rules may take all the steps of `{rule}`, \
                 give an --order with fewer of them"
            ),
            _ => format!("raise {limit}, or ask for less"),
        }
    }
}

pub(super) fn run(args: &Arguments, common: &Common) -> Result<Status, Error> {
    let usage = |error: generate::Error| Error::Usage(error.to_string());
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
    let (puzzles, mut out) =
        (args.generator(common)?.puzzles(seed).map_err(usage)?, Output::default());
    let mut form = None;
    let progress = Progress::start(Some(args.count as u64), &gauge::ATTEMPTS, "attempts");
    for (made, puzzle) in puzzles.take(args.count).enumerate() {
        let puzzle = match puzzle {
            Ok(puzzle) => puzzle,
            Err(error @ generate::Error::Impossible(_)) => return Err(usage(error)),
            Err(error) => {
                let advice = args.advice(&error, common);
                let made = format!("{made} of {} made with seed {seed}", args.count);
                out.error(Status::Failure, format!("{error} ({made}): {advice}"));
                break;
            }
        };
        if made == 0 && args.seed.is_none() {
            out.note(format!("seed {seed}"));
        }
        match common.format {
            Format::Text if !args.position => out.text(
                &form.get_or_insert_with(|| Notation::suiting(&puzzle)).write(&puzzle, made == 0),
            ),
            Format::Text | Format::Line => out.line(&[&puzzle.to_input()]),
            Format::Json => out.json(&puzzle.to_record()),
        }
        progress.write(&mut out, made + 1, made as u64 + 1)?;
    }
    drop(progress);
    out.finish()
}

/// A way to write puzzles for people.
#[derive(Clone, Copy)]
enum Notation {
    Drawing,
    /// One of the family's formats, and what stands between two puzzles.
    File(&'static str, &'static str),
    Line,
}

impl Notation {
    /// The first in which puzzles like this one read back unchanged, so that they can be piped.
    fn suiting(puzzle: &Puzzle) -> Notation {
        let formats = puzzle.layout().formats().iter();
        let files =
            formats.flat_map(|format| ["\n", "====\n"].map(|gap| Notation::File(format, gap)));
        let reads_back = |form: &Notation| {
            let twice = form.write(puzzle, true) + &form.write(puzzle, false);
            let read = Reader::new("", twice.as_bytes(), Options::default());
            read.map(|read| read.ok().map(|p| p.to_record())).eq(vec![Some(puzzle.to_record()); 2])
        };
        [Notation::Drawing].into_iter().chain(files).find(reads_back).unwrap_or(Notation::Line)
    }

    fn write(self, puzzle: &Puzzle, is_first: bool) -> String {
        let (gap, text) = match self {
            Notation::Drawing => ("\n", Scene::new(puzzle, &puzzle.grid(), false).draw()),
            Notation::File(name, gap) => {
                (gap, puzzle.layout().write(puzzle, name).unwrap_or_default())
            }
            Notation::Line => ("", puzzle.to_input() + "\n"),
        };
        if is_first { text } else { gap.to_owned() + &text }
    }
}
