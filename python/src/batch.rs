//! Runs a command on many puzzles. The results stay as Hence made them until one is asked for.

use std::sync::Arc;

use hence::graph::{CellId, Position};
use hence::json::{self, Audit};
use hence::rating::Rater;
use hence::read::{Fault, ReadError};
use hence::serde_json::{self, Value as Json, json};
use hence::{Degree, Hint, Lang, Narrator, Refutation, Verdict, web};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::call::{invalid, stoppable};
use crate::input::{Common, Input, lang};
use crate::view::{Puzzle, Trace};

/// The quickest commands have their results inline.
enum Item {
    Read(hence::Puzzle),
    Answer(hence::Puzzle, Verdict, Option<Box<Refutation>>),
    Trace(Arc<hence::Trace>),
    Hint(hence::Puzzle, Box<Advice>),
    Rating(hence::Puzzle, String),
    Audit(hence::Puzzle, Box<Audit>),
}

struct Advice {
    hint: Hint,
    degree: Degree,
    /// The cell that was asked for, and the way to it.
    goal: Option<(CellId, Option<hence::Trace>)>,
    json: Json,
}

#[pyclass(frozen, module = "pyhence._native")]
pub struct Batch(Vec<Result<Item, ReadError>>);

impl Batch {
    fn item(&self, index: usize) -> PyResult<&Item> {
        let item = self.0.get(index).ok_or_else(|| PyIndexError::new_err(index))?;
        item.as_ref().map_err(invalid)
    }
}

impl Item {
    fn puzzle(&self) -> &hence::Puzzle {
        match self {
            Item::Trace(trace) => trace.puzzle(),
            Item::Read(puzzle)
            | Item::Answer(puzzle, ..)
            | Item::Hint(puzzle, _)
            | Item::Rating(puzzle, _)
            | Item::Audit(puzzle, _) => puzzle,
        }
    }
}

#[pymethods]
impl Batch {
    fn __len__(&self) -> usize {
        self.0.len()
    }

    /// For a puzzle that could not be read: its kind, if that is known, and why.
    fn error(&self, index: usize) -> Option<(Option<&'static str>, String)> {
        let error = self.0.get(index)?.as_ref().err()?;
        Some((error.fault().kind, error.to_string()))
    }

    /// The command's JSON. If `brief`, a trace has the number of its steps in their place.
    fn json(&self, index: usize, brief: bool) -> PyResult<String> {
        let written = match self.item(index)? {
            Item::Read(puzzle) => Ok(puzzle.to_record().to_string()),
            Item::Answer(puzzle, verdict, refutation) => {
                serde_json::to_string(&json::answer(puzzle, verdict, refutation.as_deref()))
            }
            Item::Trace(trace) if brief => serde_json::to_string(&json!({
                "kind": trace.puzzle().kind(),
                "outcome": trace.outcome().name(),
                "grid": trace.grid(),
                "steps": trace.steps().len(),
            })),
            Item::Trace(trace) => Ok(trace.to_json()),
            Item::Hint(_, advice) => Ok(advice.json.to_string()),
            Item::Rating(_, rating) => Ok(rating.clone()),
            Item::Audit(_, audit) => serde_json::to_string(audit),
        };
        written.map_err(invalid)
    }

    /// A verdict, a hint or an audit in words.
    fn text(&self, index: usize, code: &str) -> PyResult<Option<String>> {
        let narrator = Narrator::new(lang(code)?);
        Ok(Some(match self.item(index)? {
            Item::Answer(puzzle, _, Some(refutation)) => narrator.refutation(puzzle, refutation),
            Item::Answer(puzzle, verdict, None) => narrator.verdict(puzzle, verdict),
            Item::Hint(puzzle, it) => match &it.goal {
                Some((cell, way)) => {
                    narrator.hint_toward(puzzle, *cell, (&it.hint, way.as_ref()), it.degree)
                }
                None => narrator.hint(puzzle, &it.hint, it.degree),
            },
            Item::Audit(_, audit) => audit.sentence(lang(code)?),
            _ => return Ok(None),
        }))
    }

    /// A solution, or a hint's step if all of it is told, as a picture.
    fn svg(&self, index: usize, code: &str) -> PyResult<Option<String>> {
        let lang: Lang = lang(code)?;
        Ok(match self.item(index)? {
            Item::Hint(puzzle, advice) => match (&advice.hint, advice.degree) {
                (Hint::Step(step), Degree::Step) => {
                    Some(web::position_svg(puzzle, Some(step), lang))
                }
                _ => None,
            },
            Item::Answer(puzzle, Verdict::Unique(solution), _) => {
                let mut grid = puzzle.grid();
                for (cell, &value) in puzzle.graph().cells().zip(solution.iter()) {
                    if grid.is_open(cell) {
                        grid.place(hence::graph::Candidate::new(cell, value));
                    }
                }
                puzzle.at(&grid).ok().map(|solved| web::position_svg(&solved, None, lang))
            }
            _ => None,
        })
    }

    fn puzzle(&self, index: usize) -> PyResult<Puzzle> {
        Ok(Puzzle(self.item(index)?.puzzle().clone()))
    }

    fn trace(&self, index: usize) -> PyResult<Trace> {
        match self.item(index)? {
            Item::Trace(trace) => Ok(Trace(Arc::clone(trace))),
            _ => Err(invalid("this result is no trace")),
        }
    }
}

/// Runs `work` on each puzzle. `start` makes what each thread keeps between them.
fn each<W>(
    py: Python<'_>,
    inputs: Vec<Input>,
    common: &Common,
    start: impl Fn() -> W + Send + Sync + 'static,
    work: impl Fn(&mut W, hence::Puzzle) -> Result<Item, ReadError> + Send + Sync + 'static,
) -> PyResult<Batch> {
    let (mut puzzles, jobs) = (common.puzzles(inputs)?, common.jobs);
    stoppable(py, move || {
        // A lone puzzle is not worth more threads.
        let first: Vec<_> = puzzles.by_ref().take(2).collect();
        let jobs = if first.len() < 2 { 1 } else { jobs };
        let work =
            |worker: &mut W, read: Result<_, _>| read.and_then(|puzzle| work(worker, puzzle));
        Ok(Batch(hence::in_parallel(first.into_iter().chain(puzzles), jobs, start, work)))
    })
}

#[pyfunction]
pub fn read(py: Python<'_>, inputs: Vec<Input>, common: Common) -> PyResult<Batch> {
    each(py, inputs, &common, || (), |(), puzzle| Ok(Item::Read(puzzle)))
}

#[pyfunction]
pub fn solve(py: Python<'_>, inputs: Vec<Input>, common: Common) -> PyResult<Batch> {
    each(py, inputs, &common, common.solvers()?, |solver, puzzle| {
        let verdict = solver.solve(&puzzle);
        let refutation = (verdict == Verdict::None).then(|| Box::new(solver.refute(&puzzle)));
        Ok(Item::Answer(puzzle, verdict, refutation))
    })
}

#[pyfunction]
pub fn explain(py: Python<'_>, inputs: Vec<Input>, common: Common) -> PyResult<Batch> {
    each(py, inputs, &common, common.solvers()?, |solver, puzzle| {
        Ok(Item::Trace(Arc::new(solver.explain(&puzzle))))
    })
}

#[pyfunction]
pub fn hint(
    py: Python<'_>,
    inputs: Vec<Input>,
    common: Common,
    level: i64,
    cell: Option<&str>,
) -> PyResult<Batch> {
    let degree = match level {
        1 => Degree::Where,
        2 => Degree::Technique,
        3 => Degree::Step,
        _ => return Err(invalid("the level must be 1, 2 or 3")),
    };
    let misspelt = || invalid("a cell is written r4c5, for row 4 and column 5");
    let square = |name: &str| Position::parse(name.split('-').next().unwrap_or(name));
    let name = cell.map(|name| square(name).map(|_| name.to_owned()).ok_or_else(misspelt));
    let name = name.transpose()?;
    each(py, inputs, &common, common.solvers()?, move |solver, puzzle| {
        let (hint, goal) = match &name {
            Some(name) => {
                let cell = hence::read::cell(puzzle.graph(), name);
                let cell = cell.map_err(|fault| ReadError::new("cell", fault))?;
                let (hint, way) = solver.hint_toward(&puzzle, cell);
                (hint, Some((cell, way)))
            }
            None => (solver.hint(&puzzle), None),
        };
        let mut json = json::hint(solver, &puzzle, &hint, degree);
        if let Some((_, Some(way))) = &goal {
            json["way"] = json::way(way, degree);
        }
        Ok(Item::Hint(puzzle, Box::new(Advice { hint, degree, goal, json })))
    })
}

#[pyfunction]
pub fn rate(py: Python<'_>, inputs: Vec<Input>, common: Common) -> PyResult<Batch> {
    let (order, timeout) = (common.chosen_order()?, common.timeout);
    let start = move || {
        let rater = Rater::new().expect("the built-in presets are sound").with_timeout(timeout);
        order.iter().cloned().fold(rater, Rater::counting)
    };
    each(py, inputs, &common, start, |rater, puzzle| {
        let rating = rater.rate(&puzzle).to_json(&puzzle).to_string();
        Ok(Item::Rating(puzzle, rating))
    })
}

/// A trace at hand, or the name of a file with the line that a trace starts on, and its text.
#[derive(FromPyObject)]
pub enum Stored {
    Text(String, usize, String),
    Trace(Py<Trace>),
}

impl Stored {
    fn trace(self) -> Result<Arc<hence::Trace>, ReadError> {
        match self {
            Stored::Trace(trace) => Ok(Arc::clone(&trace.get().0)),
            Stored::Text(name, first, text) => {
                hence::Trace::from_json(&text).map(Arc::new).map_err(|error| {
                    let fault = Fault::new(&error.cause);
                    let fault = match error.place {
                        Some((line, column)) => {
                            fault.at(first + line.saturating_sub(1), column.max(1))
                        }
                        None => fault.on_line(first),
                    };
                    ReadError::new(&name, fault)
                })
            }
        }
    }
}

#[pyfunction]
pub fn verify(
    py: Python<'_>,
    traces: Vec<Stored>,
    common: Common,
    strict: bool,
    prove_unique: bool,
) -> PyResult<Batch> {
    let (start, jobs) = (common.solvers()?, common.jobs.min(traces.len()));
    stoppable(py, move || {
        Ok(Batch(hence::in_parallel(traces.into_iter(), jobs, start, |solver, stored| {
            let trace = stored.trace()?;
            let audit = Audit::of(&trace, strict, prove_unique.then_some(solver));
            Ok(Item::Audit(trace.puzzle().clone(), Box::new(audit)))
        })))
    })
}
