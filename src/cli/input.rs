//! Turns the INPUT arguments into one stream of puzzles, or of stored traces.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::time::{Duration, Instant};

use super::Error;
use super::args::{Common, Format};
use super::batch::{self, Work};
use super::output::{Output, Status};
use crate::library::Selection;
use crate::parse::fault;
use crate::parse::literal::next_object;
use crate::read::{self, Fault, Lines, Options, ReadError, Reader};
use crate::{Puzzle, Solver, Trace};

/// The longest stored trace that is read. That of the largest grid is about a tenth of it.
const TRACE_LIMIT: usize = 2 << 30;

/// What is put before a puzzle that starts with `-`. No argument can hold it.
const SHIELD: char = '\0';

/// A puzzle of more cells than this ends a chunk of work.
const LARGE: usize = 1000;

/// The largest input that is read whole.
const LOAD_LIMIT: u64 = 128 << 20;

pub(super) type Bytes = Box<dyn Read + Send>;

/// Starts on one input, given its name and its bytes.
type Opener<S> = Box<dyn Fn(&str, Bytes) -> S + Send>;

/// The puzzles that a command works on.
#[derive(Debug, clap::Args)]
pub(super) struct PuzzleInputs {
    /// A file or a folder of puzzles, `-` for standard input, a puzzle's own text, or library numbers (@24, @64-78)
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<String>,
}

impl PuzzleInputs {
    /// Runs `work` on each puzzle. A bad one is reported in its place, with the JSON of `invalid`.
    pub fn each(
        &self,
        common: &Common,
        invalid: serde_json::Value,
        work: impl Fn(&mut Solver, &Puzzle, &mut Output) + Sync,
    ) -> Result<Status, Error> {
        self.each_with(common, common.solvers()?, |solver, puzzle, out| match puzzle {
            Ok(puzzle) => work(solver, &puzzle, out),
            Err(error) => out.invalid(common, &error, invalid.clone()),
        })
    }

    /// Runs `work` on each puzzle or error. `start` makes what each thread keeps between them.
    pub fn each_with<W>(
        &self,
        common: &Common,
        start: impl Fn() -> W + Sync,
        work: impl Fn(&mut W, Result<Puzzle, ReadError>, &mut Output) + Sync,
    ) -> Result<Status, Error> {
        let (lang, has_room) = (common.lang(), common.format == Format::Json);
        let work = |kept: &mut W, (puzzle, spent): (Result<Puzzle, _>, _), out: &mut Output| {
            puzzle.iter().filter(|_| !has_room).for_each(|puzzle| out.warn_of(puzzle, lang));
            crate::clock::after(spent, || work(kept, puzzle, out))
        };
        let puzzles = puzzles(&self.inputs, common.read_options()?);
        let is_timed = common.timeout.is_some() && puzzles.never_waits();
        batch::run(Timed { work: puzzles, is_timed }, common.jobs(), start, work)
    }
}

/// The name of an INPUT in errors, and its bytes.
pub(super) fn open(input: &str) -> Result<(&str, Bytes), ReadError> {
    if input == "-" {
        return Ok(("<stdin>", Box::new(io::stdin())));
    }
    if Selection::is_meant(input) {
        let records = input.parse().and_then(|selection: Selection| selection.records());
        return match records {
            Ok(records) => Ok((input, Box::new(Cursor::new(records)))),
            Err(error) => Err(ReadError::new(input, Fault::new(error.to_string()))),
        };
    }
    match File::open(input) {
        Ok(_) if Path::new(input).is_dir() => Err(ReadError::new(
            input,
            fault!("this folder has no file to read", "ce dossier n'a aucun fichier à lire"),
        )),
        Ok(file) => Ok((input, Box::new(file))),
        Err(_) if is_text(input) => {
            let text = input.strip_prefix(SHIELD).unwrap_or(input);
            Ok(("<argument>", Box::new(Cursor::new(text.to_owned()))))
        }
        Err(error) => Err(ReadError::new(input, Fault::cannot_open(error))),
    }
}

/// The INPUTs, with the files of each folder in its place. One that has none stays, as an error.
pub(super) fn expand(inputs: &[String]) -> Vec<String> {
    let expand = |input: &String| {
        let is_folder = input != "-" && !Selection::is_meant(input) && Path::new(input).is_dir();
        match is_folder.then(|| read::files(Path::new(input))).filter(|files| !files.is_empty()) {
            Some(files) => files.iter().map(|file| file.to_string_lossy().into_owned()).collect(),
            None => vec![input.clone()],
        }
    };
    inputs.iter().flat_map(expand).collect()
}

/// The puzzles of each INPUT in turn.
pub(super) fn puzzles(inputs: &[String], options: Options) -> Inputs<Stream> {
    Inputs::new(inputs, move |name, bytes| Stream {
        reader: Reader::new(name, bytes, options.clone()),
        after_large: false,
    })
}

/// The name of an INPUT, and all of its bytes.
pub(super) fn load(input: &str) -> Result<(&str, Vec<u8>), ReadError> {
    let (name, source) = open(input)?;
    let (mut bytes, fail) = (Vec::new(), |fault| ReadError::new(name, fault));
    match source.take(LOAD_LIMIT + 1).read_to_end(&mut bytes) {
        Ok(len) if len as u64 > LOAD_LIMIT => Err(fail(fault!(
            "it is over the limit of {limit} MiB",
            "la limite de {limit} Mio est dépassée",
            limit = LOAD_LIMIT >> 20
        ))),
        Ok(_) => Ok((name, bytes)),
        Err(error) => Err(fail(Fault::cannot_read(error))),
    }
}

/// Whether an INPUT that names no file is meant as a puzzle, and is not a mistyped path.
fn is_text(input: &str) -> bool {
    let is_puzzle = || Reader::recognises(input.trim_start_matches(SHIELD), &Options::default());
    !Path::new(input).exists() && (input.contains('\n') || input.contains("://") || is_puzzle())
}

/// Keeps a puzzle that starts with `-` from being taken for an option.
pub(super) fn shielded(argument: OsString) -> OsString {
    let is_puzzle = |text: &&str| {
        let name = text.trim_start_matches('-');
        text.len() >= 16
            && name.len() < text.len()
            && !name.starts_with(|c: char| c.is_lowercase() && c != 'x')
    };
    argument
        .to_str()
        .filter(is_puzzle)
        .map_or(argument.clone(), |text| format!("{SHIELD}{text}").into())
}

/// The records of each INPUT in turn.
pub(super) struct Inputs<S> {
    inputs: Vec<String>,
    next: usize,
    start: Opener<S>,
    current: Option<S>,
    /// The bytes of the inputs that are finished.
    done: u64,
}

impl<S> Inputs<S> {
    fn new(inputs: &[String], start: impl Fn(&str, Bytes) -> S + Send + 'static) -> Self {
        Inputs { inputs: expand(inputs), next: 0, start: Box::new(start), current: None, done: 0 }
    }
}

pub(super) fn traces(inputs: &[String]) -> Inputs<Stored> {
    Inputs::new(inputs, |name, bytes| Stored {
        name: name.to_owned(),
        lines: Lines::new(bytes).verbatim().with_limit(TRACE_LIMIT),
        any: false,
    })
}

impl<T, S: Work<Item = Result<T, ReadError>>> Iterator for Inputs<S> {
    type Item = Result<T, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(item) = self.current.as_mut().and_then(Iterator::next) {
                return Some(item);
            }
            self.done += self.current.take().map_or(0, |source| source.taken());
            self.next += 1;
            match open(self.inputs.get(self.next - 1)?) {
                Ok((name, bytes)) => self.current = Some((self.start)(name, bytes)),
                Err(error) => return Some(Err(error)),
            }
        }
    }
}

impl<T, S: Work<Item = Result<T, ReadError>>> Work for Inputs<S> {
    fn is_ready(&self) -> bool {
        self.current.as_ref().is_some_and(Work::is_ready)
    }

    fn never_waits(&self) -> bool {
        let is_stream = |input: &String| fs::metadata(input).is_ok_and(|it| !it.is_file());
        !self.inputs.iter().any(|input| input == "-" || is_stream(input))
    }

    fn taken(&self) -> u64 {
        self.done + self.current.as_ref().map_or(0, Work::taken)
    }

    fn length(&self) -> Option<u64> {
        let size = |input: &String| {
            fs::metadata(input).ok().filter(fs::Metadata::is_file).map(|m| m.len())
        };
        self.inputs.iter().map(size).sum()
    }
}

/// Some work, with the time that each item took to read. A wait for another program must not count.
struct Timed<S> {
    work: S,
    is_timed: bool,
}

impl<S: Iterator> Iterator for Timed<S> {
    type Item = (S::Item, Duration);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let started = self.is_timed.then(Instant::now);
        Some((self.work.next()?, started.map_or(Duration::ZERO, |started| started.elapsed())))
    }
}

impl<S: Work> Work for Timed<S> {
    fn is_ready(&self) -> bool {
        self.work.is_ready()
    }

    fn never_waits(&self) -> bool {
        self.work.never_waits()
    }

    fn taken(&self) -> u64 {
        self.work.taken()
    }

    fn length(&self) -> Option<u64> {
        self.work.length()
    }
}

/// The puzzles of one input.
pub(super) struct Stream {
    reader: Reader<'static>,
    /// A few bytes can describe a huge grid, and many of those must not wait in memory together.
    after_large: bool,
}

impl Iterator for Stream {
    type Item = Result<Puzzle, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let read = self.reader.next();
        self.after_large =
            matches!(&read, Some(Ok(puzzle)) if puzzle.graph().cells().len() > LARGE);
        read
    }
}

impl Work for Stream {
    fn is_ready(&self) -> bool {
        !self.after_large && self.reader.lines().is_ready()
    }

    fn taken(&self) -> u64 {
        self.reader.lines().bytes()
    }
}

/// The stored traces of one input.
pub(super) struct Stored {
    name: String,
    lines: Lines<'static>,
    any: bool,
}

/// The text of one stored trace. It is parsed later, by whichever thread checks it.
pub(super) struct TraceText {
    name: String,
    line: usize,
    text: String,
}

impl TraceText {
    /// The trace, and its `file:line`.
    pub fn parse(self) -> Result<(Trace, String), ReadError> {
        let place = format!("{}:{}", self.name.escape_debug(), self.line);
        Trace::from_json(&self.text).map(|trace| (trace, place)).map_err(|error| {
            let fault = Fault::new(&error.cause);
            ReadError::new(
                &self.name,
                match error.place {
                    Some((line, column)) => {
                        fault.at(self.line + line.saturating_sub(1), column.max(1))
                    }
                    None => fault.on_line(self.line),
                },
            )
        })
    }
}

impl Iterator for Stored {
    type Item = Result<TraceText, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let first = !std::mem::replace(&mut self.any, true);
        let fault = match next_object(&mut self.lines) {
            Some((line, text)) if first && !text.trim_start().starts_with('{') => {
                self.lines = Lines::new(io::empty());
                fault!(
                    "this is no trace: `hence explain --format json` writes one",
                    "ceci n'est pas une trace : `hence explain --format json` en écrit une"
                )
                .on_line(line)
            }
            Some((line, text)) => match self.lines.take_fault() {
                Some(fault) => fault,
                None => return Some(Ok(TraceText { name: self.name.clone(), line, text })),
            },
            None => self
                .lines
                .take_fault()
                .or_else(|| first.then(|| fault!("the input is empty", "l'entrée est vide")))?,
        };
        Some(Err(ReadError::new(&self.name, fault)))
    }
}

impl Work for Stored {
    fn is_ready(&self) -> bool {
        self.lines.is_ready()
    }

    fn taken(&self) -> u64 {
        self.lines.bytes()
    }
}
