//! Experiments, and their journals.

use std::path::PathBuf;

use hence::Interrupt;
use hence::lab::{Corpus, Experiment, Journal, Lab, LabError, Summary, Tidy};
use hence::serde_json::{self, json};
use pyo3::prelude::*;

use crate::call::{invalid, stoppable};
use crate::input::{Common, Input};

pyo3::import_exception!(pyhence._errors, RuleError);

/// A result as JSON, as text and as a page.
type Written = (String, String, String);

/// What overrides the experiment's file, or its defaults.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    experiment: Option<PathBuf>,
    orders: Vec<String>,
    policies: Vec<String>,
    shuffles: Option<usize>,
    seed: Option<u64>,
    budget: Option<u64>,
    verify: Option<bool>,
    shard: Option<String>,
    rule: Option<String>,
    base: Option<String>,
    tries: Option<usize>,
    objective: Option<String>,
    trials: Option<usize>,
    train: Option<usize>,
    test: Vec<Input>,
    slowdown: Option<u64>,
}

impl Settings {
    fn experiment(self, inputs: Vec<Input>, common: &Common) -> PyResult<Experiment> {
        let mut it = match &self.experiment {
            Some(file) => Experiment::read(file).map_err(invalid)?,
            None => Experiment::new(Corpus::default()),
        };
        if !inputs.is_empty() {
            it.corpus = common.corpus(inputs)?;
        }
        if !self.orders.is_empty() {
            let orders = self.orders.iter().map(|spec| spec.parse().map_err(invalid));
            it.orders = orders.collect::<PyResult<_>>()?;
        } else if it.orders.is_empty() {
            it.orders.push(common.order()?);
        }
        it.orders = it.orders.into_iter().map(|o| common.trimmed(o)).collect::<PyResult<_>>()?;
        if !self.policies.is_empty() {
            it.policies = self.policies;
        }
        if !self.test.is_empty() {
            it.search.test = Some(common.corpus(self.test)?);
        }
        if let Some(objective) = self.objective {
            it.search.objective = serde_json::from_value(json!(objective)).map_err(invalid)?;
        }
        it.base = self.base.map(|spec| spec.parse()).transpose().map_err(invalid)?.or(it.base);
        it.shuffles = self.shuffles.unwrap_or(it.shuffles);
        it.seed = self.seed.unwrap_or(it.seed);
        it.budget = self.budget.unwrap_or(it.budget);
        it.timeout = common.timeout.or(it.timeout);
        it.verify = self.verify.unwrap_or(it.verify);
        it.tries = self.tries.unwrap_or(it.tries);
        it.search.trials = self.trials.unwrap_or(it.search.trials);
        it.search.train = self.train.unwrap_or(it.search.train);
        it.search.slowdown = self.slowdown.unwrap_or(it.search.slowdown);
        Ok(it)
    }
}

fn failed(error: LabError) -> PyErr {
    if error.is_unsound() { RuleError::new_err(error.to_string()) } else { invalid(error) }
}

/// Whether the command would end with status 0.
fn passed(summary: &Summary) -> bool {
    summary.passed() && summary.invalid == 0
}

fn written(summary: Result<Summary, LabError>) -> PyResult<Written> {
    let summary = summary.map_err(failed)?;
    let mut object = json!(summary);
    object["passed"] = passed(&summary).into();
    Ok((object.to_string(), summary.to_string(), summary.to_html()))
}

#[pyfunction]
pub fn experiment(
    py: Python<'_>,
    command: String,
    inputs: Vec<Input>,
    common: Common,
    settings: Settings,
    out: PathBuf,
) -> PyResult<Written> {
    let shard = settings.shard.as_deref().map(str::parse).transpose().map_err(invalid)?;
    let lab = shard.into_iter().fold(Lab::default().jobs(common.jobs).out(out), Lab::shard);
    stoppable(py, move || {
        let rule = settings.rule.clone().unwrap_or_default();
        let experiment = settings.experiment(inputs, &common)?;
        match &*command {
            "compare" => written(lab.compare(&experiment)),
            "place" => written(lab.place(&experiment, &rule)),
            "ablate" => written(lab.ablate(&experiment)),
            "confluence" => written(lab.confluence(&experiment)),
            _ => {
                let found = lab.search(&experiment).map_err(failed)?;
                let mut object = json!(found);
                object["order"] = found.order.spec().into();
                object["passed"] =
                    (passed(&found.held_out) && found.random.unsound.is_empty()).into();
                Ok((object.to_string(), found.to_string(), found.held_out.to_html()))
            }
        }
    })
}

#[pyfunction]
pub fn report(py: Python<'_>, folder: PathBuf) -> PyResult<Written> {
    stoppable(py, move || written(Journal::open(folder).and_then(|journal| journal.summary())))
}

#[pyfunction]
pub fn merge(py: Python<'_>, shards: Vec<PathBuf>, out: PathBuf) -> PyResult<Written> {
    stoppable(py, move || {
        let shards: Result<Vec<_>, _> = shards.into_iter().map(Journal::open).collect();
        written(shards.and_then(|shards| Journal::merge(&shards, Some(&out))))
    })
}

/// A journal's table: the names of its columns, and its rows as a JSON list of lists.
#[pyfunction]
pub fn table(py: Python<'_>, folder: PathBuf, name: &str) -> PyResult<(Vec<String>, String)> {
    let table = match name {
        "puzzles" => Tidy::Puzzles,
        "runs" => Tidy::Runs,
        "rules" => Tidy::Rules,
        "steps" => Tidy::Steps,
        _ => {
            return Err(invalid(format!(
                "unknown table {name:?} (known: puzzles, runs, rules, steps)"
            )));
        }
    };
    stoppable(py, move || {
        let (journal, mut rows) = (Journal::open(folder).map_err(invalid)?, Vec::new());
        let each = |row: &[_]| {
            Interrupt::check();
            rows.push(json!(row).to_string());
            Ok::<(), LabError>(())
        };
        journal.rows(table, each).map_err(invalid)?;
        let columns = journal.columns(table).map_err(invalid)?;
        Ok((columns, format!("[{}]", rows.join(","))))
    })
}
