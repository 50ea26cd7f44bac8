//! Reading puzzles: decode the bytes into lines, find which family they are for, and let it read.
//!
//! A family registers the way a rule does, so nothing here knows one by name.

mod family;
mod fault;
mod json;
mod lines;
mod picture;
pub mod position;

use std::io::Read;
use std::path::Path;
use std::str::FromStr;

pub use family::{Family, FamilyPlugin, Options};
pub use fault::{Fault, ReadError};
pub(crate) use json::{from_json, json_cause, next_object};
pub use lines::Lines;
pub use picture::{Ink, Picture};

use crate::puzzle::Puzzle;

/// How many lines may come before the first that some family knows.
const PREAMBLE_LIMIT: usize = 10_000;

#[derive(Debug)]
enum Stage {
    Detect,
    Json,
    Text(&'static dyn Family),
    /// The puzzles of an input that was read as a whole.
    Document(std::vec::IntoIter<Result<Puzzle, Fault>>),
    Done,
}

/// The puzzles of one input, read as they are asked for. A bad puzzle is an error in its place.
///
/// ```
/// let text = "1..4.4..2..3..2.\n12..\n";
/// let reader = hence::read::Reader::new("example", text.as_bytes(), Default::default());
/// let read: Vec<bool> = reader.map(|puzzle| puzzle.is_ok()).collect();
/// assert_eq!(read, [true, false]);
/// ```
#[derive(Debug)]
pub struct Reader<'a> {
    name: String,
    lines: Lines<'a>,
    options: Options,
    stage: Stage,
    any: bool,
}

impl<'a> Reader<'a> {
    /// Reads from `input`, and calls it `name` in errors.
    pub fn new(name: &str, input: impl Read + Send + 'a, mut options: Options) -> Self {
        let extension = Path::new(name).extension().and_then(|extension| extension.to_str());
        options.extension = extension.unwrap_or("").to_lowercase();
        let (name, lines) = (name.to_owned(), Lines::new(input));
        Reader { name, lines, options, stage: Stage::Detect, any: false }
    }

    /// The lines behind it, to ask how far it has come.
    pub fn lines(&self) -> &Lines<'a> {
        &self.lines
    }

    /// Unless a family takes the input as a document, the first line that one knows decides for the whole input.
    fn detect(&mut self) -> Result<Stage, Fault> {
        let families = self.options.families()?;
        let mut blank = true;
        for ahead in 0..PREAMBLE_LIMIT {
            let Some(line) = self.lines.peek(ahead) else { break };
            if blank && line.trim_start().starts_with('{') {
                return Ok(Stage::Json);
            }
            if blank && !line.trim().is_empty() {
                blank = false;
                for &family in &families {
                    if let Some(read) = family.read_document(&mut self.lines, ahead, &self.options)
                    {
                        // What was read of an input that broke off is not the whole document.
                        self.lines.take_fault().map_or(Ok(()), Err)?;
                        let read =
                            read.into_iter().map(|read| read.map_err(|fault| fault.of(family)));
                        return Ok(Stage::Document(read.collect::<Vec<_>>().into_iter()));
                    }
                }
            }
            let Some(line) = self.lines.peek(ahead) else { break };
            let knows = |family: &&&dyn Family| {
                self.options.kind.is_some() || family.recognises(line, &self.options)
            };
            if let Some(&family) = families.iter().find(knows).filter(|_| !blank) {
                return Ok(Stage::Text(family));
            }
        }
        Err(if blank { Fault::new("the input is empty") } else { no_puzzle(&families) })
    }

    fn read(&mut self) -> Option<Result<Puzzle, Fault>> {
        loop {
            match self.stage {
                Stage::Done => return None,
                Stage::Document(ref mut puzzles) => return puzzles.next(),
                Stage::Json => return json::next_puzzle(&mut self.lines, &self.options),
                Stage::Text(family) => {
                    let read = family.read(&mut self.lines, &self.options);
                    let read = read.or_else(|| (!self.any).then(|| Err(no_puzzle(&[family]))));
                    return read.map(|read| read.map_err(|fault| fault.of(family)));
                }
                Stage::Detect => match self.detect() {
                    Ok(stage) => self.stage = stage,
                    Err(fault) => {
                        self.stage = Stage::Done;
                        return Some(Err(fault));
                    }
                },
            }
        }
    }
}

fn no_puzzle(families: &[&'static dyn Family]) -> Fault {
    let formats =
        families.iter().map(|family| format!("{} as {}", family.name(), family.formats()));
    Fault::new(format!("no puzzle found. Hence reads {}", formats.collect::<Vec<_>>().join("; ")))
}

impl Iterator for Reader<'_> {
    type Item = Result<Puzzle, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut read = self.read();
        self.any = true;
        // Input that broke off looks to a family like input that ended, so the break is the cause.
        if !matches!(read, Some(Ok(_)))
            && let Some(fault) = self.lines.take_fault()
        {
            (read, self.stage) = (Some(Err(fault)), Stage::Done);
        }
        read.map(|read| read.map_err(|fault| ReadError::new(&self.name, fault)))
    }
}

impl FromStr for Puzzle {
    type Err = ReadError;

    /// Reads text that holds exactly one puzzle.
    fn from_str(text: &str) -> Result<Puzzle, ReadError> {
        const NAME: &str = "<text>";
        let mut reader = Reader::new(NAME, text.as_bytes(), Options::default());
        match (reader.next(), reader.next()) {
            (Some(read), None) | (Some(read @ Err(_)), _) | (_, Some(read @ Err(_))) => read,
            _ => {
                Err(ReadError::new(NAME, Fault::new("one puzzle was expected, but there are more")))
            }
        }
    }
}
