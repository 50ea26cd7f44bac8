//! The puzzles of an experiment. They are read as they are needed, and as often.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3;

use super::LabError;
use super::columns::Columns;
use crate::Puzzle;
use crate::read::{Fault, Lines, Options, ReadError, Reader};

/// Puzzles from files, from text or from memory, numbered from 1 in that sequence.
#[derive(Clone, Debug, Default)]
pub struct Corpus {
    sources: Vec<Portion>,
    pub(crate) options: Options,
    /// The fingerprints of the puzzles that are left out.
    excluded: BTreeSet<u64>,
    /// How many are taken, if not all.
    limit: Option<usize>,
}

#[derive(Clone, Debug)]
enum Portion {
    File(PathBuf),
    Text(String, Arc<[u8]>),
    Puzzles(Arc<[Puzzle]>),
}

/// One entry of a corpus.
pub(crate) struct Item {
    /// The puzzle, or why it cannot be read.
    pub read: Result<Puzzle, ReadError>,
    /// How much of the corpus's size lies behind it.
    pub behind: u64,
    /// The rank of its source.
    pub source: usize,
    /// The names and values of the other columns of its row, if those were asked for.
    pub columns: Vec<(String, String)>,
}

impl Item {
    fn new(read: Result<Puzzle, ReadError>, behind: u64) -> Item {
        Item { read, behind, source: 0, columns: Vec::new() }
    }
}

impl Corpus {
    /// Adds a file, which must stay as it is while the corpus is in use.
    pub fn file(self, path: impl Into<PathBuf>) -> Corpus {
        self.with(Portion::File(path.into()))
    }

    /// Adds what a file would hold, under a name for errors.
    pub fn text(self, name: &str, text: impl Into<Vec<u8>>) -> Corpus {
        self.with(Portion::Text(name.to_owned(), text.into().into()))
    }

    /// Adds puzzles that are at hand.
    pub fn puzzles(self, puzzles: impl IntoIterator<Item = Puzzle>) -> Corpus {
        self.with(Portion::Puzzles(puzzles.into_iter().collect()))
    }

    /// Says how its files and texts are to be read.
    pub fn read_as(self, options: Options) -> Corpus {
        Corpus { options, ..self }
    }

    fn with(mut self, source: Portion) -> Corpus {
        self.sources.push(source);
        self
    }

    pub(super) fn without(&self, fingerprints: BTreeSet<u64>) -> Corpus {
        Corpus { excluded: fingerprints, ..self.clone() }
    }

    pub(super) fn first(&self, count: usize) -> Corpus {
        Corpus { limit: Some(count), ..self.clone() }
    }

    pub(super) fn names(&self) -> Vec<String> {
        let name = |source: &Portion| match source {
            Portion::File(path) => path.to_string_lossy().into_owned(),
            Portion::Text(name, _) => name.clone(),
            Portion::Puzzles(puzzles) => format!("<{} puzzles>", puzzles.len()),
        };
        self.sources.iter().map(name).collect()
    }

    /// A hash of its bytes and of how they are read, and its size. Names play no part.
    pub(crate) fn survey(&self) -> Result<(String, u64), LabError> {
        if self.sources.is_empty() {
            return Err(LabError::new("the experiment has no corpus"));
        }
        self.options.check().map_err(|fault| LabError::new(fault.cause))?;
        let (mut hasher, mut size) = (Xxh3::new(), 0u64);
        for source in &self.sources {
            size += match source {
                Portion::File(path) => File::open(path)
                    .and_then(|mut file| io::copy(&mut file, &mut hasher))
                    .map_err(|error| LabError::at(path, Fault::cannot_read(error)))?,
                Portion::Text(_, text) => {
                    hasher.update(text);
                    text.len() as u64
                }
                Portion::Puzzles(puzzles) => {
                    puzzles.iter().for_each(|p| hasher.update(&p.fingerprint().to_le_bytes()));
                    puzzles.len() as u64
                }
            };
            hasher.update(&size.to_le_bytes());
        }
        let reading = (&self.options.kind, self.options.variants(), &self.excluded, self.limit);
        hasher.update(serde_json::json!(reading).to_string().as_bytes());
        if let shape @ ((Some(_), _) | (_, Some(_))) =
            (self.options.symbols(), self.options.boxes())
        {
            hasher.update(serde_json::json!(shape).to_string().as_bytes());
        }
        Ok((format!("{:016x}", hasher.digest()), size))
    }

    pub(crate) fn items(&self) -> impl Iterator<Item = Item> + Send {
        self.items_with(false)
    }

    pub(super) fn items_with(&self, columns: bool) -> impl Iterator<Item = Item> + Send {
        let (mut behind, mut before) = (0, 0);
        let items = self.sources.iter().enumerate().flat_map(move |(source, portion)| {
            self.read(portion, columns).map(move |item| Item { source, ..item }).zip(0..)
        });
        let items = items.map(move |(item, rank)| {
            before = if rank == 0 { behind } else { before };
            behind = before + item.behind;
            Item { behind, ..item }
        });
        let left_out = |puzzle: &Puzzle| {
            !self.excluded.is_empty() && self.excluded.contains(&puzzle.fingerprint())
        };
        let kept = items.filter(move |item| !item.read.as_ref().is_ok_and(left_out));
        kept.take(self.limit.unwrap_or(usize::MAX))
    }

    /// The puzzles that can be read.
    pub(crate) fn valid(&self) -> impl Iterator<Item = Puzzle> {
        self.items().filter_map(|item| item.read.ok())
    }

    fn read<'c>(
        &self,
        source: &'c Portion,
        columns: bool,
    ) -> Box<dyn Iterator<Item = Item> + Send + 'c> {
        let name = match source {
            Portion::Puzzles(puzzles) => {
                return Box::new(
                    puzzles.iter().zip(1..).map(|(it, n)| Item::new(Ok(it.clone()), n)),
                );
            }
            Portion::Text(name, _) => name.into(),
            Portion::File(path) => path.to_string_lossy(),
        };
        let open = || -> io::Result<Box<dyn Read + Send + 'c>> {
            Ok(match source {
                Portion::File(path) => Box::new(File::open(path)?),
                Portion::Text(_, text) => Box::new(&**text),
                Portion::Puzzles(_) => Box::new(io::empty()),
            })
        };
        let (bytes, again) = match open().and_then(|it| Ok((it, columns.then(open).transpose()?))) {
            Ok(opened) => opened,
            Err(error) => {
                let fault = Fault::cannot_open(error);
                return Box::new([Item::new(Err(ReadError::new(&name, fault)), 0)].into_iter());
            }
        };
        let mut reader = Reader::new(&name, bytes, self.options.clone());
        let mut table = again.map(|bytes| Columns::new(&name, Lines::new(bytes)));
        Box::new(std::iter::from_fn(move || {
            let mut item = Item::new(reader.next()?, reader.lines().bytes());
            if let Some(table) = &mut table {
                item.columns = table.beside(item.read.as_ref().ok(), reader.lines().number() - 1);
            }
            Some(item)
        }))
    }
}
