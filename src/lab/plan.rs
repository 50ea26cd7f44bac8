//! An experiment made ready to run, and what its results record of it.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::cost::Prices;
use super::{Experiment, LabError, code};
use crate::Order;
use crate::rule::Rule;
use crate::schedule::Usage;
use crate::step::Origin;

/// The format of journals. Format 1 lacks the code's hash, the audit of each run, the steps, the
/// sources and the guessed prices.
pub(super) const FORMAT: u32 = 2;

/// One part in N of a corpus: every Nth puzzle. `"2/8".parse()` reads one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shard {
    pub(super) index: u64,
    pub(super) count: u64,
}

impl Shard {
    /// The whole corpus.
    pub const WHOLE: Shard = Shard { index: 1, count: 1 };

    /// The number of its puzzle that has so many of its own before it.
    pub(super) fn puzzle(self, before: u64) -> u64 {
        self.index + before * self.count
    }
}

impl FromStr for Shard {
    type Err = LabError;

    fn from_str(text: &str) -> Result<Shard, LabError> {
        let number = |text: &str| text.trim().parse::<u32>().ok().map(u64::from);
        match text.split_once('/').and_then(|(index, count)| number(index).zip(number(count))) {
            Some((index, count)) if (1..=count).contains(&index) => Ok(Shard { index, count }),
            _ => Err(LabError::new("a shard is written I/N, with I from 1 to N, as in 2/8")),
        }
    }
}

impl TryFrom<String> for Shard {
    type Error = LabError;

    fn try_from(text: String) -> Result<Shard, LabError> {
        text.parse()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> String {
        shard.to_string()
    }
}

/// What results depend on, besides their orders.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Provenance {
    /// The version of Hence.
    pub hence: String,
    /// A hash of the rules in use: their names, difficulties, default parameters and prices.
    pub rule_set: String,
    /// A hash of the corpus, and of how it was read.
    pub corpus_hash: String,
    /// The seed.
    pub seed: u64,
    /// How many shuffled copies each puzzle had.
    pub shuffles: usize,
    /// The most work that a run could take.
    pub budget: u64,
    /// The most seconds that a run could take.
    pub timeout: Option<f64>,
    /// Whether the checker re-proved every step.
    #[serde(default)]
    pub verify: bool,
    /// The part of the corpus that was run.
    pub shard: Shard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    Compare,
    Ablate,
    Confluence,
    Place,
}

/// One order of a plan.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Arm {
    pub name: String,
    pub spec: String,
    /// The shortest options that give this order to `hence explain`.
    pub options: Vec<String>,
    /// The arm that it is set against.
    pub against: Option<usize>,
    /// In an ablation or a placing: the rule by which it differs from that arm.
    pub rule: Option<String>,
}

/// The first line of a journal.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct JournalHeader {
    pub version: u32,
    pub command: Kind,
    #[serde(flatten)]
    pub provenance: Provenance,
    /// A hash of the code that wrote it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
    pub corpus: Vec<String>,
    /// Runs name a rule by its rank here.
    pub rules: Vec<String>,
    /// The rules whose prices are guessed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub guessed: Vec<String>,
    pub orders: Vec<Arm>,
}

impl JournalHeader {
    pub fn copies(&self) -> usize {
        self.provenance.shuffles + 1
    }

    /// Whether the price of the rule of this rank is guessed.
    pub fn is_guessed(&self, rule: usize) -> bool {
        self.guessed.contains(&self.rules[rule])
    }

    /// The first thing, but for the shard, that makes it another experiment. Names may differ.
    pub fn mismatch(&self, other: &JournalHeader) -> Option<&'static str> {
        let (ours, theirs) = (&self.provenance, &other.provenance);
        let shape = |arm: &Arm| (arm.spec.clone(), arm.against);
        let same_orders = self.orders.iter().map(shape).eq(other.orders.iter().map(shape));
        let tests = [
            (self.command == other.command, "command"),
            (ours.hence == theirs.hence, "version of Hence"),
            (ours.corpus_hash == theirs.corpus_hash, "corpus"),
            (ours.seed == theirs.seed, "seed"),
            (same_orders, "list of orders"),
            (ours.rule_set == theirs.rule_set && self.rules == other.rules, "rule set"),
            (ours.shuffles == theirs.shuffles, "number of shuffles"),
            (ours.budget == theirs.budget, "budget"),
            (ours.timeout == theirs.timeout, "timeout"),
            (ours.verify == theirs.verify, "choice of --verify"),
            (self.version == other.version && self.code == other.code, BUILD),
        ];
        tests.into_iter().find(|test| !test.0).map(|test| test.1)
    }
}

/// What differs between journals that other code has written.
pub(super) const BUILD: &str = "build of the code";

/// An order, the arm that it is set against, and the rule by which the two differ.
pub(super) type Planned = (Order, Option<usize>, Option<&'static str>);

pub(super) struct Plan {
    pub header: JournalHeader,
    pub orders: Vec<Order>,
    /// Each rule's rank in the header, and its usage before any run.
    pub usages: BTreeMap<&'static str, (u16, Usage)>,
    /// By that rank: whether the rule is from outside, or so new that it has no price.
    pub is_new: Vec<bool>,
    pub timeout: Option<Duration>,
    /// The size of the corpus, in the measure of its items.
    pub size: u64,
}

impl Plan {
    /// Each order, against the first.
    pub fn comparison(experiment: &Experiment) -> Result<Plan, LabError> {
        let orders = experiment.crossed()?.into_iter().enumerate();
        let entries = orders.map(|(rank, order)| (order, (rank > 0).then_some(0), None));
        Plan::new(experiment, Kind::Compare, entries.collect())
    }

    pub fn new(
        experiment: &Experiment,
        kind: Kind,
        entries: Vec<Planned>,
    ) -> Result<Plan, LabError> {
        if experiment.shuffles.max(experiment.tries) > Experiment::REPEAT_LIMIT {
            let limit = Experiment::REPEAT_LIMIT;
            return Err(LabError::new(format!("there can be at most {limit} shuffles or tries")));
        }
        let ((corpus_hash, size), prices) = (experiment.corpus.survey()?, Prices::linked()?);
        let used: BTreeMap<&str, &Rule> =
            entries.iter().flat_map(|entry| entry.0.rules()).map(|r| (r.name(), r)).collect();
        let ranked = used.values().zip(0..);
        let usages = ranked.map(|(rule, rank)| (rule.name(), (rank, prices.usage(rule)))).collect();
        let describe = |rule: &&Rule| {
            let defaults: Vec<usize> = rule.parameters().iter().map(|p| p.default).collect();
            serde_json::json!([rule.name(), rule.difficulty(), defaults, prices.usage(rule).price])
        };
        let rule_set = used.values().map(describe).collect::<serde_json::Value>().to_string();
        let provenance = Provenance {
            hence: env!("CARGO_PKG_VERSION").to_owned(),
            rule_set: format!("{:016x}", xxh3_64(rule_set.as_bytes())),
            corpus_hash,
            seed: experiment.seed,
            shuffles: experiment.shuffles,
            budget: experiment.budget,
            timeout: experiment.timeout.map(|timeout| timeout.as_secs_f64()),
            verify: experiment.verify,
            shard: Shard::WHOLE,
        };
        let arm = |(order, against, rule): &Planned| Arm {
            name: order.name().to_owned(),
            spec: order.spec(),
            options: if matches!(kind, Kind::Compare | Kind::Place) {
                options(order)
            } else {
                Vec::new()
            },
            against: *against,
            rule: rule.map(str::to_owned),
        };
        let header = JournalHeader {
            version: FORMAT,
            command: kind,
            provenance,
            code: None,
            guessed: used
                .keys()
                .filter(|name| !prices.has(name))
                .map(|&name| name.into())
                .collect(),
            corpus: experiment.corpus.names(),
            rules: used.keys().map(|&name| name.to_owned()).collect(),
            orders: entries.iter().map(arm).collect(),
        };
        let orders = entries.into_iter().map(|entry| entry.0).collect();
        let is_new = |rule: &&Rule| rule.origin() == Origin::Outside || !prices.has(rule.name());
        let is_new = used.values().map(is_new).collect();
        Ok(Plan { header, orders, usages, is_new, timeout: experiment.timeout, size })
    }

    /// A hash of the code that runs it, for results that are stored.
    pub fn code(&self) -> Result<String, LabError> {
        code::hash(self.orders.iter().flat_map(Order::rules))
    }

    /// Whether its results go to a journal.
    pub fn is_stored(&self) -> bool {
        self.header.code.is_some()
    }
}

/// An order's name, if that gives it back, and otherwise all its rules.
fn options(order: &Order) -> Vec<String> {
    let by_name = order.name().parse::<Order>().ok().and_then(|named| {
        let lacks = |name: &&str| order.rules().all(|rule| rule.name() != *name);
        let without: Vec<&str> = named.rules().map(Rule::name).filter(lacks).collect();
        let mut options = vec!["--order".to_owned(), order.name().to_owned()];
        if !without.is_empty() {
            options.extend(["--without".to_owned(), without.join(",")]);
        }
        (named.without(without).ok()?.spec() == order.spec()).then_some(options)
    });
    by_name.unwrap_or_else(|| vec!["--order".to_owned(), order.spec()])
}
