//! `hence lab`

mod setup;
mod write;

use std::path::PathBuf;

use setup::{Setup, corpus, watched};

use super::Error;
use super::args::{Common, Format};
use super::atomic::{self, AtomicFile};
use super::output::{Output, Status};
use crate::lab::{self, Experiment, Journal, Lab, LabError, Objective, Shard, Summary, Tidy};

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {
    /// Set orders and policies against the first, puzzle by puzzle
    #[command(after_help = "Examples:\n  \
        hence lab compare --order default --order hodoku --shuffles 3 @3-100\n  \
        hence lab compare --order basic --policy priority,fifo,best --out results @3-100")]
    Compare(RunOptions),
    /// Leave each rule out, add each to the easiest, and see which subsume which
    #[command(after_help = "Examples:\n  hence lab ablate --order basic @3-100\n  \
        hence lab ablate --minimal @1")]
    Ablate {
        #[command(flatten)]
        run: RunOptions,
        /// The rules to which each other is added [default: the order's below difficulty 2.5]
        #[arg(long, value_name = "SPEC")]
        base: Option<String>,
        /// Give only a minimal set of rules for each puzzle. A lone puzzle gets one in any case
        #[arg(long, conflicts_with_all = ["out", "shard", "base"])]
        minimal: bool,
    },
    /// Find where in an order a rule belongs, and what it is worth there
    #[command(after_help = "Example:\n  hence lab place skyscraper --order basic @3-100")]
    Place {
        /// The rule, with any parameters
        #[arg(value_name = "RULE")]
        rule: String,
        #[command(flatten)]
        run: RunOptions,
    },
    /// Find a good order, and judge it on puzzles that it was not found on
    #[command(after_help = "Example:\n  \
        hence lab search --order basic --objective work --out quick.toml @3-100")]
    Search(SearchOptions),
    /// Look for puzzles on which the same rules end in different positions
    #[command(after_help = "Example:\n  hence lab confluence --order basic @3-100")]
    Confluence {
        #[command(flatten)]
        run: RunOptions,
        /// How many rearrangements of each order to try [default: 8]
        #[arg(long, value_name = "N")]
        tries: Option<usize>,
    },
    /// Join the shards of a run, as if it had been run whole
    #[command(after_help = "Example:\n  hence lab compare --shard 1/2 --out shards/1 @3-100\n  \
        hence lab compare --shard 2/2 --out shards/2 @3-100\n  \
        hence lab merge shards/* --out results")]
    Merge {
        /// The folder of each shard
        #[arg(required = true, value_name = "DIR")]
        shards: Vec<PathBuf>,
        /// Write the joined results to this folder
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
    /// Write stored results as a page with plots, or as tidy CSV or JSON Lines
    #[command(after_help = "Examples:\n  hence lab compare --out results @3-100\n  \
        hence lab report results > report.html\n  \
        hence lab report results --format csv --table rules > rules.csv")]
    Report {
        /// A folder that `--out` has filled
        #[arg(value_name = "DIR")]
        results: PathBuf,
        /// Which table to write, as CSV unless --format is json [default: runs]
        #[arg(long)]
        table: Option<Tidy>,
    },
    /// Time the rules on this machine, and write the prices that turn their counts into work
    #[command(after_help = "Example:\n  hence lab calibrate --order basic @3-100")]
    Calibrate(Setup),
}

#[derive(Debug, clap::Args)]
pub(super) struct RunOptions {
    #[command(flatten)]
    setup: Setup,
    /// Write results to this folder as they come. The same command resumes from it
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Run only the Ith of every N puzzles, for `hence lab merge`
    #[arg(long, value_name = "I/N", requires = "out")]
    shard: Option<Shard>,
}

#[derive(Debug, clap::Args)]
pub(super) struct SearchOptions {
    #[command(flatten)]
    setup: Setup,
    /// What to make small [default: work]
    #[arg(long)]
    objective: Option<Objective>,
    /// How many orders to try [default: 300]
    #[arg(long, value_name = "N")]
    trials: Option<usize>,
    /// The most puzzles to search on; without --test, half of them at most [default: 500]
    #[arg(long, value_name = "N")]
    train: Option<usize>,
    /// The puzzles to report on [default: those not searched on]
    #[arg(long, value_name = "INPUT")]
    test: Vec<String>,
    /// How many times the first order's work an order may take [default: 10]
    #[arg(long, value_name = "TIMES")]
    slowdown: Option<u64>,
    /// FILE.toml for the order alone, or a folder to resume from, which gets order.toml
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
}

impl RunOptions {
    fn by(
        &self,
        method: impl FnOnce(&Lab, &Experiment) -> Result<Summary, LabError>,
        experiment: &Experiment,
        common: &Common,
    ) -> Result<Summary, Error> {
        Ok(watched(common, |lab| {
            let lab = self.out.iter().fold(lab, Lab::out);
            method(&lab.shard(self.shard.unwrap_or(Shard::WHOLE)), experiment)
        })?)
    }
}

pub(super) fn run(command: &Command, common: &Common) -> Result<Status, Error> {
    match carry_out(command, common) {
        // The input was good, and it is a check that failed.
        Err(Error::Lab(error)) if error.is_unsound() => {
            let mut out = Output::default();
            out.error(Status::Failure, error);
            out.finish()
        }
        result => result,
    }
}

fn carry_out(command: &Command, common: &Common) -> Result<Status, Error> {
    let mut out = Output::default();
    match command {
        Command::Place { rule, run } => {
            let place = |lab: &Lab, experiment: &Experiment| lab.place(experiment, rule);
            let summary = run.by(place, &run.setup.experiment(common)?, common)?;
            write::summary(&summary, None, common, &mut out);
        }
        Command::Compare(run) => {
            let summary = run.by(Lab::compare, &run.setup.experiment(common)?, common)?;
            write::summary(&summary, None, common, &mut out);
        }
        Command::Ablate { run, minimal: true, .. } => {
            return write::minimal_sets(&run.setup.experiment(common)?, common);
        }
        Command::Ablate { run, base, .. } => {
            let mut experiment = run.setup.experiment(common)?;
            experiment.base = base.as_deref().map(str::parse).transpose()?.or(experiment.base);
            let summary = run.by(Lab::ablate, &experiment, common)?;
            let puzzles: Vec<_> = experiment.corpus.valid().take(2).collect();
            let lone = puzzles.first().filter(|_| puzzles.len() == 1 && summary.unsound.is_empty());
            let minimal = lone.map(|puzzle| lab::minimal_rules(&experiment, puzzle)).transpose()?;
            write::summary(&summary, minimal, common, &mut out);
        }
        Command::Confluence { run, tries } => {
            let mut experiment = run.setup.experiment(common)?;
            experiment.tries = tries.unwrap_or(experiment.tries);
            write::summary(&run.by(Lab::confluence, &experiment, common)?, None, common, &mut out);
        }
        Command::Search(args) => search(args, common, &mut out)?,
        Command::Merge { shards, out: folder } => {
            let shards = shards.iter().map(Journal::open).collect::<Result<Vec<_>, _>>()?;
            write::summary(&Journal::merge(&shards, folder.as_deref())?, None, common, &mut out);
        }
        Command::Report { results, table } => {
            write::report(&Journal::open(results)?, *table, common, &mut out)?;
        }
        Command::Calibrate(_) if !common.wants_text() => {
            return Err(Error::Usage("`lab calibrate` writes only TOML".into()));
        }
        Command::Calibrate(setup) => out.text(&lab::calibrate(&setup.experiment(common)?)?),
    }
    out.finish()
}

fn search(args: &SearchOptions, common: &Common, out: &mut Output) -> Result<(), Error> {
    let mut experiment = args.setup.experiment(common)?;
    let settings = &mut experiment.search;
    settings.objective = args.objective.unwrap_or(settings.objective);
    settings.trials = args.trials.unwrap_or(settings.trials);
    settings.train = args.train.unwrap_or(settings.train);
    settings.slowdown = args.slowdown.unwrap_or(settings.slowdown);
    if !args.test.is_empty() {
        settings.test = Some(corpus(&args.test, &experiment.corpus.options)?);
    }
    let is_file = |path: &&PathBuf| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
    };
    let folder = args.out.as_ref().filter(|path| !is_file(path));
    let file = folder.map(|folder| folder.join("order.toml")).or(args.out.clone());
    if let Some(file) = file.as_ref().filter(|_| folder.is_none()) {
        // A file that cannot be written must not cost a whole search.
        AtomicFile::create(file)?;
    }
    let found = watched(common, |lab| folder.into_iter().fold(lab, Lab::out).search(&experiment))?;

    let written = file.and_then(|file| match atomic::write(&file, &found.order_file) {
        Ok(()) => Some(file),
        Err(error) => {
            out.error(Status::Invalid, error);
            None
        }
    });
    write::name_unsound(&found.random, out);
    match (common.format, written) {
        (Format::Json, _) => out.json(&found),
        (Format::Text, file) if common.wants_text() => out.text(&match file {
            Some(file) => format!("{found}\nThe order is in {}\n", file.display()),
            None => {
                format!("{found}\nThe order, for a file that --order reads\n\n{}", found.order_file)
            }
        }),
        (Format::Line, _) => out.line(&[&found.order.spec()]),
        _ => {
            write::summary(&found.held_out, None, common, out);
            return Ok(());
        }
    }
    write::judge(&found.held_out, out);
    Ok(())
}
