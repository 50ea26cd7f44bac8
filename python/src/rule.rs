//! Rules that are Python functions, and the rule check.

use std::cell::RefCell;
use std::sync::{Mutex, MutexGuard, PoisonError};

use hence::prelude::*;
use hence::rule::{Declaration, Rule};
use hence::schedule::Preset;
use hence::testing::RuleCheck;
use hence::{Interrupt, Lang};
use pyo3::prelude::*;

use crate::call::{invalid, stoppable};
use crate::input::{Common, Input};
use crate::view::Puzzle;

const RULES: &str = "pyhence._rules";

thread_local! {
    /// The last graph's cells and units in Python, with a grid that keeps that graph alive.
    static LAYOUT: RefCell<Option<(Grid, Py<PyAny>)>> = const { RefCell::new(None) };
}

/// The threads that are in a Python rule, which no tick of a clock can stop. It is only touched
/// with the interpreter's lock.
fn scanning() -> MutexGuard<'static, Vec<(u64, Interrupt)>> {
    static SCANNING: Mutex<Vec<(u64, Interrupt)>> = Mutex::new(Vec::new());
    SCANNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Raises an exception in each Python rule whose work has been asked to stop.
pub fn stop_interrupted(py: Python<'_>) -> PyResult<()> {
    let stopped: Vec<_> = scanning().extract_if(.., |(_, work)| work.is_raised()).collect();
    for (thread, _) in stopped {
        py.import(RULES)?.call_method1("stop_thread", (thread,))?;
    }
    Ok(())
}

/// A position as a `pyhence.Grid`.
pub fn position<'py>(py: Python<'py>, grid: &Grid) -> PyResult<Bound<'py, PyAny>> {
    let graph = grid.graph();
    let spell = |values: Values| values.iter().map(|value| graph.glyph(value));
    let kept = LAYOUT.take().filter(|(kept, _)| std::ptr::eq(kept.graph(), graph));
    let (owner, layout) = match kept {
        Some(kept) => kept,
        None => {
            let name = |cell| graph.cell_name(cell, Lang::En);
            let units = graph.units().map(|id| {
                let unit = graph.unit(id);
                let kind = unit.constraint().kind();
                let cells: Vec<_> = unit.cells().iter().copied().map(name).collect();
                let blocks: Vec<_> =
                    unit.blocks().iter().map(|b| (b.len, graph.glyph(b.value))).collect();
                let course = format!("{:?}", unit.course()).to_lowercase();
                (
                    graph.unit_name(id, Lang::En),
                    kind.to_string(),
                    course,
                    cells,
                    unit.total(),
                    blocks,
                )
            });
            let cells: Vec<_> = graph.cells().map(name).collect();
            let parts =
                (cells, spell(graph.values()).collect::<String>(), units.collect::<Vec<_>>());
            (grid.clone(), py.import("pyhence._grid")?.call_method1("Layout", parts)?.unbind())
        }
    };
    let candidates: Vec<String> =
        graph.cells().map(|c| spell(grid.candidates(c)).collect()).collect();
    let open: Vec<bool> = graph.cells().map(|cell| grid.is_open(cell)).collect();
    let needs = graph.units().map(|unit| match graph.unit(unit).is(UnitKind::AllDifferent) {
        true => spell(grid.needs(unit)).collect(),
        false => String::new(),
    });
    let made = layout.bind(py).call_method1("at", (candidates, open, needs.collect::<Vec<_>>()));
    LAYOUT.set(Some((owner, layout)));
    made
}

/// Reports each finding of `rule`, a `pyhence.Rule`, until the engine has what it wants.
fn scan(rule: &Bound<'_, PyAny>, grid: &Grid, out: &mut Findings<'_>) -> PyResult<Flow> {
    let position = position(rule.py(), grid)?;
    for finding in rule.call_method1("_scan", (&position,))?.try_iter()? {
        let step = match hence::json::read_step(grid.graph(), &finding?.extract::<String>()?) {
            Ok(step) => step,
            Err(cause) => {
                return Err(PyErr::from_value(rule.call_method1("_fault", (cause, position))?));
            }
        };
        let (placed, removed) = (step.placements().iter(), step.eliminations().iter());
        let flow = out.conclude(placed.copied(), removed.copied(), || step.reason().clone());
        if flow.is_break() || out.tick().is_break() {
            return Ok(flow);
        }
    }
    Ok(out.tick())
}

fn find(rule: &Py<PyAny>, grid: &Grid, out: &mut Findings<'_>) -> Flow {
    Interrupt::check();
    let work = Interrupt::current().expect("rules run only in a stoppable call");
    let scanned = Python::attach(|py| {
        let thread: u64 = py.import("threading")?.call_method0("get_ident")?.extract()?;
        scanning().push((thread, work.clone()));
        let scanned = scan(rule.bind(py), grid, out);
        scanning().retain(|it| it.0 != thread);
        scanned
    });
    let flow = scanned.map_err(|error| work.raise(error));
    Interrupt::check();
    flow.unwrap_or(CONTINUE)
}

/// The fields of a `pyhence.Rule`.
#[derive(FromPyObject)]
struct Declared {
    name: String,
    manual: String,
    difficulty: f32,
    on: Option<String>,
    title: Option<String>,
    example: Option<String>,
    counter_examples: Vec<String>,
    assumes_unique: bool,
}

#[pyfunction]
pub fn register(rule: Bound<'_, PyAny>, fingerprint: String) -> PyResult<()> {
    let (declared, rule): (Declared, _) = (rule.extract()?, rule.unbind());
    let keep = |text: String| &*text.leak();
    let kinds = || UnitKind::ALL.iter().copied();
    let on = declared.on.map(|on| {
        kinds().find(|kind| kind.to_string() == on).ok_or_else(|| {
            let known = kinds().map(|kind| kind.to_string()).collect::<Vec<_>>().join(", ");
            invalid(format!("{on:?} is no kind of unit (known: {known})"))
        })
    });
    let (name, manual) = (keep(declared.name), keep(declared.manual));
    let rule = Declaration::at_run_time(name, manual, declared.difficulty, move |grid, out| {
        find(&rule, grid, out)
    });
    // `default` stays the baseline, whatever a session has defined.
    let rule = rule.fingerprint(keep(fingerprint)).in_default(false);
    let rule = on.transpose()?.into_iter().fold(rule, Declaration::on);
    let rule = declared.title.map(keep).into_iter().fold(rule, Declaration::title);
    let rule = declared.example.map(keep).into_iter().fold(rule, Declaration::example);
    let rule = rule
        .counter_examples(Vec::from_iter(declared.counter_examples.into_iter().map(keep)).leak());
    rule.assumes_unique(declared.assumes_unique).register().map(drop).map_err(invalid)
}

/// The names that rules and presets have.
#[pyfunction]
pub fn reserved() -> PyResult<Vec<&'static str>> {
    Ok(Rule::all().map_err(invalid)?.into_iter().map(Rule::name).chain(Preset::names()).collect())
}

/// The names of the order's rules, or else of all.
#[pyfunction]
pub fn rules(common: Common) -> PyResult<Vec<&'static str>> {
    let rules = match common.chosen_order()? {
        Some(order) => order.rules().collect(),
        None => Rule::all().map_err(invalid)?,
    };
    Ok(rules.into_iter().map(Rule::name).collect())
}

/// The report as JSON and in words, and the position in which the rule fails.
#[pyfunction]
pub fn check(
    py: Python<'_>,
    rule: String,
    on: Vec<Input>,
    common: Common,
    seed: u64,
    positions: usize,
) -> PyResult<(String, String, Option<Puzzle>)> {
    let (order, given) = (common.order()?, common.puzzles(on)?);
    stoppable(py, move || {
        let check = RuleCheck::new(seed, positions);
        let check = common.timeout.into_iter().fold(check, RuleCheck::with_patience);
        let check = common.kind.as_deref().into_iter().fold(check, RuleCheck::only);
        let check = check.on(given.collect::<Result<Vec<_>, _>>().map_err(invalid)?, order);
        let report = check.run(&rule).map_err(invalid)?;
        let position = report.failure.as_ref().and_then(|failure| failure.position.clone());
        Ok((hence::json::report(&report).to_string(), report.to_string(), position.map(Puzzle)))
    })
}
