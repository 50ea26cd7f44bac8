//! Makes an experiment of the command's options, and of the file that they may name.

use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::{Arc, Mutex};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::cli::args::Common;
use crate::cli::{Error, input};
use crate::lab::{Corpus, Experiment, Lab, Progress, parse_work};
use crate::pool::lock;
use crate::read::{Fault, Options, ReadError};

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct Setup {
    /// The puzzles, as for any command. The first may be an experiment file, which options override
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<String>,
    /// Run each order under each of these: priority, fifo, lifo, round-robin, phases, best, random, adaptive, …
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    policy: Vec<String>,
    /// Also run so many copies of each puzzle, which are scanned in other sequences [default: 0]
    #[arg(long, value_name = "N")]
    shuffles: Option<usize>,
    /// Where every random choice comes from [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The most work for one run, where 1G is about a second [default: 60G]
    #[arg(long, value_name = "WORK", value_parser = parse_work)]
    budget: Option<u64>,
    /// Re-prove every step of every run, as `hence verify` does
    #[arg(long)]
    verify: bool,
}

impl Setup {
    pub fn experiment(&self, common: &Common) -> Result<Experiment, Error> {
        let (mut experiment, inputs) = match self.inputs.split_first() {
            Some((first, rest)) if Experiment::is_meant(Path::new(first)) => {
                (Experiment::read(first)?, rest)
            }
            _ => (Experiment::new(Corpus::default()), &self.inputs[..]),
        };
        let (asked, own) = (common.read_options()?, experiment.corpus.options.clone());
        let options =
            if asked.kind.is_some() || !asked.variants().is_empty() { asked } else { own };
        if !inputs.is_empty() {
            experiment.corpus = corpus(inputs, &options)?;
        }
        experiment.search.test = experiment.search.test.map(|test| test.read_as(options.clone()));
        experiment.corpus = experiment.corpus.read_as(options);
        experiment.orders = common.orders(experiment.orders)?;
        if !self.policy.is_empty() {
            experiment.policies = self.policy.clone();
        }
        experiment.shuffles = self.shuffles.unwrap_or(experiment.shuffles);
        experiment.seed = self.seed.unwrap_or(experiment.seed);
        experiment.budget = self.budget.unwrap_or(experiment.budget);
        experiment.timeout = common.timeout.or(experiment.timeout);
        experiment.verify |= self.verify;
        Ok(experiment)
    }
}

/// Files are read where they lie. Whatever can be read only once is held in memory.
pub(super) fn corpus(inputs: &[String], options: &Options) -> Result<Corpus, Error> {
    input::expand(inputs).iter().try_fold(
        Corpus::default().read_as(options.clone()),
        |corpus, input| {
            if input != "-" && Path::new(input).is_file() {
                return Ok(corpus.file(input));
            }
            let ((name, mut reader), mut bytes) = (input::open(input)?, Vec::new());
            let fault = |error| ReadError::new(name, Fault::cannot_read(error));
            reader.read_to_end(&mut bytes).map_err(fault)?;
            Ok(corpus.text(name, bytes))
        },
    )
}

/// Runs `work` in a lab whose progress shows on a terminal.
pub(super) fn watched<T>(common: &Common, work: impl FnOnce(Lab) -> T) -> T {
    const LENGTH: u64 = 1 << 20;
    let lab = Lab::default().jobs(common.jobs());
    if !io::stderr().is_terminal() {
        return work(lab);
    }
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {msg}, {eta} left");
    let bar = ProgressBar::with_draw_target(Some(LENGTH), ProgressDrawTarget::stderr_with_hz(5));
    let bar = Arc::new(bar.with_style(style.expect("the template is well formed")));
    let (shown, last) = (Arc::clone(&bar), Mutex::new(None));
    let result = work(lab.watch(move |Progress { unit, done, share, .. }| {
        let mut last = lock(&last);
        shown.set_message(format!("{done} {unit} done"));
        shown.set_position((share * LENGTH as f64) as u64);
        // What an earlier attempt or stage did says nothing of the present pace.
        if last.replace((unit, done)).is_none_or(|last| last.0 != unit || last.1 > done) {
            shown.reset_eta();
        }
    }));
    bar.finish_and_clear();
    result
}
