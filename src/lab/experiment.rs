//! Experiments, and the files that hold them.

use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::{Corpus, LabError};
use crate::Order;
use crate::library::Selection;
use crate::parse::printable;
use crate::parse::toml_file::{self, TomlFault};
use crate::plugin::nearest;
use crate::read::Options;

const VERSION: u32 = 1;

/// What to try, and on what. The same experiment serves every method of a [`Lab`](super::Lab).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Experiment {
    /// The puzzles.
    pub corpus: Corpus,
    /// The orders. The first is the baseline, and none stands for `default`.
    pub orders: Vec<Order>,
    /// If there are any, each order is run under each of these policies in place of its own.
    pub policies: Vec<String>,
    /// How many renumbered copies of each puzzle are run beside it.
    pub shuffles: usize,
    /// Where every random choice comes from.
    pub seed: u64,
    /// The most work that one run may take.
    pub budget: u64,
    /// The most time that one run may take. Unlike the budget, it makes results depend on the machine.
    pub timeout: Option<Duration>,
    /// Whether the checker re-proves every step of every run.
    pub verify: bool,
    /// For an ablation: the rules to which each other is added. By default, the order's easiest.
    pub base: Option<Order>,
    /// For a test of confluence: how many rearrangements of each order are tried.
    pub tries: usize,
    /// For a search.
    pub search: SearchSettings,
}

/// What a search makes small.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Objective {
    /// The machine's counted work
    Work,
    /// The number of steps
    Steps,
    /// Human effort: the sum of the squares of the steps' difficulties
    Effort,
}

impl Objective {
    /// Its name among the measures.
    pub(super) fn measure(self) -> &'static str {
        match self {
            Objective::Work => "work",
            Objective::Steps => "steps",
            Objective::Effort => "effort",
        }
    }
}

/// What a search looks for, and how hard.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SearchSettings {
    /// What it makes small.
    pub objective: Objective,
    /// How many orders it may try.
    pub trials: usize,
    /// The most puzzles that it searches on. Without `test`, it takes half of the corpus at most.
    pub train: usize,
    /// The puzzles that it reports on, in place of the rest of the corpus.
    pub test: Option<Corpus>,
    /// How many times the first order's work an order may take.
    pub slowdown: u64,
}

impl Experiment {
    /// The budget that an experiment starts with: about a minute.
    pub const BUDGET: u64 = 60_000_000_000;

    /// The most shuffles, and the most tries, that an experiment can have.
    pub const REPEAT_LIMIT: usize = 1000;

    /// An experiment on these puzzles, with no orders yet.
    pub fn new(corpus: Corpus) -> Experiment {
        let (objective, test) = (Objective::Work, None);
        Experiment {
            corpus,
            orders: Vec::new(),
            policies: Vec::new(),
            shuffles: 0,
            seed: 1,
            budget: Experiment::BUDGET,
            timeout: None,
            verify: false,
            base: None,
            tries: 8,
            search: SearchSettings { objective, trials: 300, train: 500, test, slowdown: 10 },
        }
    }

    /// Reads an experiment file. The paths in it start at its own folder.
    pub fn read(path: impl AsRef<Path>) -> Result<Experiment, LabError> {
        let path = path.as_ref();
        let text = toml_file::read(path, "experiment").map_err(LabError::new)?;
        toml_file::versioned::<ExperimentFile>(&text, "experiment", VERSION)
            .and_then(|file| file.assemble(path.parent().unwrap_or(Path::new(""))))
            .map_err(|fault| {
                LabError::new(toml_file::report(&path.to_string_lossy(), &text, fault))
            })
    }

    /// Whether a file is meant as an experiment. A puzzle can be a TOML file too, but none of its
    /// keys is like these.
    pub(crate) fn is_meant(path: &Path) -> bool {
        let telling = |line: &str| {
            let written =
                line.split('=').next().unwrap_or_default().trim().trim_matches(['[', ']']);
            let key = &crate::parse::key(written);
            let near =
                nearest(key, ["corpus", "orders", "policies", "shuffles", "search"].into_iter());
            near.is_some_and(|near| key.starts_with(&near[..3]))
        };
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
            && toml_file::read(path, "experiment").is_ok_and(|text| text.lines().any(telling))
    }

    /// The orders as they were given.
    pub(super) fn given(&self) -> Result<Vec<Order>, LabError> {
        Ok(if self.orders.is_empty() { vec![Order::usual()?] } else { self.orders.clone() })
    }

    pub(super) fn only_order(&self, what: &str) -> Result<Order, LabError> {
        let [order] = <[Order; 1]>::try_from(self.crossed()?)
            .map_err(|_| LabError::new(format!("{what} takes one order and one policy")))?;
        Ok(order)
    }

    /// An order under one of the policies. One that draws at random gets the experiment's seed.
    pub(super) fn under(&self, order: &Order, policy: &str) -> Result<Order, LabError> {
        let under = order.clone().with_policy(policy)?;
        Ok(match under.policy().is_seeded() && !policy.contains(':') {
            true => order.clone().with_policy(&format!("{policy}:seed={}", self.seed))?,
            false => under,
        })
    }

    /// Each order under each policy.
    pub(super) fn crossed(&self) -> Result<Vec<Order>, LabError> {
        let orders = self.given()?;
        if self.policies.is_empty() {
            return Ok(orders);
        }
        let pairs = orders.iter().flat_map(|order| self.policies.iter().map(move |p| (order, p)));
        pairs.map(|(order, policy)| self.under(order, policy)).collect()
    }
}

/// Reads an amount of work: `2500000`, `2.5M` or `2.5e6`.
pub(crate) fn parse_work(text: &str) -> Result<u64, &'static str> {
    let units = [('k', 1e3), ('M', 1e6), ('G', 1e9), ('T', 1e12)].into_iter();
    let mut scaled = units.filter_map(|(unit, scale)| Some((text.strip_suffix(unit)?, scale)));
    let (number, scale) = scaled.next().unwrap_or((text, 1.0));
    let work = number.trim().parse::<f64>().ok().map(|number| number * scale);
    let work = work.filter(|work| (1.0..=1e18).contains(work));
    work.map(|work| work as u64).ok_or("work is a number from 1 to 1e18, such as 500k, 20M or 2G")
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ExperimentFile {
    #[serde(rename = "version")]
    _version: Option<u32>,
    corpus: Vec<Spanned<String>>,
    kind: Option<Spanned<String>>,
    variants: Vec<Spanned<String>>,
    orders: Vec<Spanned<toml::Value>>,
    policies: Vec<Spanned<String>>,
    shuffles: Option<usize>,
    seed: Option<u64>,
    budget: Option<Spanned<toml::Value>>,
    timeout: Option<Spanned<f64>>,
    verify: bool,
    ablate: AblateTable,
    confluence: ConfluenceTable,
    search: SearchTable,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct AblateTable {
    base: Option<Spanned<toml::Value>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct ConfluenceTable {
    tries: Option<usize>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct SearchTable {
    objective: Option<Objective>,
    trials: Option<usize>,
    train: Option<usize>,
    test: Option<Vec<Spanned<String>>>,
    slowdown: Option<u64>,
}

/// The long form of an entry of `orders`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OrderTable {
    name: Option<String>,
    order: String,
    #[serde(default)]
    without: Vec<String>,
}

impl ExperimentFile {
    fn assemble(self, folder: &Path) -> Result<Experiment, TomlFault> {
        let mut options = Options::default();
        let check = |options: &Options, span| options.check().map_err(|fault| (span, fault.cause));
        if let Some(kind) = &self.kind {
            options = options.with_kind(kind.get_ref());
            check(&options, kind.span())?;
        }
        for variant in &self.variants {
            options = options.with_variant(variant.get_ref());
            check(&options, variant.span())?;
        }
        let corpus = |entries: &[Spanned<String>]| {
            let empty = Corpus::default().read_as(options.clone());
            entries.iter().try_fold(empty, |corpus, entry| add(corpus, folder, entry))
        };
        let mut it = Experiment::new(corpus(&self.corpus)?);
        it.orders = self.orders.iter().map(|o| order(folder, o)).collect::<Result<_, _>>()?;
        for policy in self.policies {
            let tried = Order::by_priority("", Vec::new()).with_policy(policy.get_ref());
            tried.map_err(|error| (policy.span(), error.to_string()))?;
            it.policies.push(policy.into_inner());
        }
        if let Some(budget) = self.budget {
            let text = match budget.get_ref() {
                toml::Value::Integer(work) => work.to_string(),
                toml::Value::Float(work) => work.to_string(),
                other => other.as_str().unwrap_or_default().to_owned(),
            };
            it.budget = parse_work(&text).map_err(|cause| (budget.span(), cause.into()))?;
        }
        if let Some(seconds) = self.timeout {
            let timeout = Duration::try_from_secs_f64(*seconds.get_ref());
            let fault = |_| (seconds.span(), "the timeout is a number of seconds".to_owned());
            it.timeout = Some(timeout.map_err(fault)?);
        }
        it.shuffles = self.shuffles.unwrap_or(it.shuffles);
        it.verify = self.verify;
        it.seed = self.seed.unwrap_or(it.seed);
        it.base = self.ablate.base.map(|base| order(folder, &base)).transpose()?;
        it.tries = self.confluence.tries.unwrap_or(it.tries);
        it.search = SearchSettings {
            objective: self.search.objective.unwrap_or(it.search.objective),
            trials: self.search.trials.unwrap_or(it.search.trials),
            train: self.search.train.unwrap_or(it.search.train),
            test: self.search.test.as_deref().map(corpus).transpose()?,
            slowdown: self.search.slowdown.unwrap_or(it.search.slowdown),
        };
        Ok(it)
    }
}

fn add(corpus: Corpus, folder: &Path, entry: &Spanned<String>) -> Result<Corpus, TomlFault> {
    let name = entry.get_ref();
    if !Selection::is_meant(name) {
        let path = folder.join(name);
        let files = if path.is_dir() { crate::read::files(&path) } else { vec![path] };
        if files.is_empty() {
            return Err((entry.span(), "this folder has no file to read".into()));
        }
        return Ok(files.into_iter().fold(corpus, Corpus::file));
    }
    let records = name.parse().and_then(|it: Selection| it.records());
    Ok(corpus.text(name, records.map_err(|error| (entry.span(), error.to_string()))?))
}

fn order(folder: &Path, entry: &Spanned<toml::Value>) -> Result<Order, TomlFault> {
    let table = match entry.get_ref() {
        toml::Value::String(spec) => {
            OrderTable { name: None, order: spec.clone(), without: Vec::new() }
        }
        table @ toml::Value::Table(_) => {
            table.clone().try_into().map_err(|error| (entry.span(), toml_file::syntax(error).1))?
        }
        _ => {
            let cause = r#"an order is "basic" or { name = "mine", order = "basic" }"#;
            return Err((entry.span(), cause.into()));
        }
    };
    let order = Order::parse_in(folder, &table.order).and_then(|o| o.without(&table.without));
    let order = order.map_err(|error| (entry.span(), error.to_string()))?;
    let name = match (table.name, &table.without[..]) {
        (Some(name), _) => name,
        (None, []) => return Ok(order),
        (None, without) => format!("{} without {}", order.name(), without.join(",")),
    };
    Ok(order.named(&printable(&name)))
}
