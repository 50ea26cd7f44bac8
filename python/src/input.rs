//! Inputs and options, as the command takes them.

use std::fs::File;
use std::io::{Cursor, Read};
use std::iter::once;
use std::path::{Path, PathBuf};
use std::time::Duration;

use hence::lab::Corpus;
use hence::library::Selection;
use hence::read::{self, Fault, Options, ReadError, Reader};
use hence::{Lang, Order, Solver};
use pyo3::prelude::*;

use crate::call::invalid;
use crate::view::Puzzle;

type Puzzles = Box<dyn Iterator<Item = Result<hence::Puzzle, ReadError>> + Send>;

#[derive(FromPyObject)]
pub enum Input {
    /// Library numbers, a path, or a puzzle's own text.
    Text(String),
    Puzzle(Py<Puzzle>),
    Path(PathBuf),
}

/// What an input turns out to be.
enum Source {
    Text(String, String),
    File(PathBuf),
    Puzzle(hence::Puzzle),
    Unreadable(ReadError),
}

impl Input {
    fn sources(self) -> Vec<Source> {
        let path = match self {
            Input::Puzzle(puzzle) => return vec![Source::Puzzle(puzzle.get().0.clone())],
            Input::Text(text) if Selection::is_meant(&text) => {
                return vec![match text.parse().and_then(|it: Selection| it.records()) {
                    Ok(records) => Source::Text(text, records),
                    Err(error) => Source::Unreadable(fault(&text, error)),
                }];
            }
            Input::Text(text) if is_puzzle(&text) => {
                return vec![Source::Text("<argument>".into(), text)];
            }
            Input::Text(text) => text.into(),
            Input::Path(path) => path,
        };
        if !path.is_dir() {
            return vec![Source::File(path)];
        }
        match read::files(&path) {
            files if files.is_empty() => {
                let cause = "this folder has no file to read";
                vec![Source::Unreadable(fault(&path.to_string_lossy(), cause))]
            }
            files => files.into_iter().map(Source::File).collect(),
        }
    }
}

fn is_puzzle(text: &str) -> bool {
    let is_meant = || text.contains("://") || Reader::recognises(text, &Options::default());
    text.contains('\n') || text.is_empty() || !Path::new(text).exists() && is_meant()
}

fn fault(name: &str, cause: impl ToString) -> ReadError {
    ReadError::new(name, Fault::new(cause.to_string()))
}

/// The options that the calls share.
#[derive(FromPyObject)]
pub struct Common {
    order: Option<String>,
    without: Vec<String>,
    pub kind: Option<String>,
    pub variant: Vec<String>,
    symbols: Option<String>,
    boxes: Option<(usize, usize)>,
    pub jobs: usize,
    #[pyo3(from_py_with = seconds)]
    pub timeout: Option<Duration>,
}

fn seconds(value: &Bound<'_, PyAny>) -> PyResult<Option<Duration>> {
    let seconds = value.extract::<Option<f64>>()?.map(Duration::try_from_secs_f64);
    seconds.transpose().map_err(invalid)
}

impl Common {
    /// The order, if it has been chosen or changed.
    pub fn chosen_order(&self) -> PyResult<Option<Order>> {
        (self.order.is_some() || !self.without.is_empty()).then(|| self.order()).transpose()
    }

    pub fn order(&self) -> PyResult<Order> {
        self.trimmed(self.order.as_deref().unwrap_or("default").parse().map_err(invalid)?)
    }

    /// An order less the rules that are to be left out.
    pub fn trimmed(&self, order: Order) -> PyResult<Order> {
        order.without(&self.without).map_err(invalid)
    }

    /// Makes a solver for each thread.
    pub fn solvers(&self) -> PyResult<impl Fn() -> Solver + Sync + use<>> {
        let (order, timeout) = (self.order()?, self.timeout);
        Ok(move || Solver::new(order.clone()).with_timeout(timeout))
    }

    pub fn options(&self) -> PyResult<Options> {
        let options = self.kind.as_deref().into_iter().fold(Options::default(), Options::with_kind);
        let options = self.variant.iter().fold(options, |options, it| options.with_variant(it));
        let options = self.symbols.as_deref().into_iter().fold(options, Options::with_symbols);
        let options = self.boxes.iter().fold(options, |options, it| options.with_boxes(it.0, it.1));
        options.check().map_err(|fault| invalid(fault.cause))?;
        Ok(options)
    }

    /// The puzzles of each input in turn. A bad one is an error in its place.
    pub fn puzzles(&self, inputs: Vec<Input>) -> PyResult<Puzzles> {
        let options = self.options()?;
        let read = move |name: &str, bytes: Box<dyn Read + Send>| -> Puzzles {
            Box::new(Reader::new(name, bytes, options.clone()))
        };
        let open = move |source| match source {
            Source::Text(name, text) => read(&name, Box::new(Cursor::new(text))),
            Source::File(path) => match (path.to_string_lossy(), File::open(&path)) {
                (name, Ok(file)) => read(&name, Box::new(file)),
                (name, Err(error)) => {
                    Box::new(once(Err(fault(&name, format!("cannot open it: {error}")))))
                }
            },
            Source::Puzzle(puzzle) => Box::new(once(Ok(puzzle))),
            Source::Unreadable(error) => Box::new(once(Err(error))),
        };
        Ok(Box::new(inputs.into_iter().flat_map(Input::sources).flat_map(open)))
    }

    pub fn corpus(&self, inputs: Vec<Input>) -> PyResult<Corpus> {
        let mut corpus = Corpus::default().read_as(self.options()?);
        let mut sources = inputs.into_iter().flat_map(Input::sources).peekable();
        while let Some(source) = sources.next() {
            corpus = match source {
                Source::Text(name, text) => corpus.text(&name, text),
                Source::File(path) => match File::open(&path) {
                    Ok(_) => corpus.file(path),
                    Err(error) => {
                        let cause = format!("cannot open it: {error}");
                        return Err(invalid(fault(&path.to_string_lossy(), cause)));
                    }
                },
                Source::Unreadable(error) => return Err(invalid(error)),
                Source::Puzzle(first) => {
                    let (mut run, is_puzzle) =
                        (vec![first], |it: &_| matches!(it, Source::Puzzle(_)));
                    while let Some(Source::Puzzle(next)) = sources.next_if(is_puzzle) {
                        run.push(next);
                    }
                    corpus.puzzles(run)
                }
            };
        }
        Ok(corpus)
    }
}

pub fn lang(code: &str) -> PyResult<Lang> {
    match code {
        "en" => Ok(Lang::En),
        "fr" => Ok(Lang::Fr),
        _ => Err(invalid(format!("unknown language {code:?} (known: en, fr)"))),
    }
}
