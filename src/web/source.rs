//! Where a game's puzzle comes from. None of these is a path.

use std::sync::{Arc, LazyLock};

use serde::Deserialize;

use crate::graph::{Candidate, CellId, Constraint, Value};
use crate::library::{Entry, Store};
use crate::puzzle::Layout;
use crate::read::{FamilyPlugin, Options, Picture, Reader};
use crate::{Lang, Puzzle};

/// How many puzzles of one input can be chosen from.
const PUZZLE_LIMIT: usize = 1000;

/// The most cells that a page can draw.
pub(super) const CELL_LIMIT: usize = 1 << 16;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Source {
    /// The puzzle that the command line named, or else the library's first.
    Start,
    Number(u32),
    Saved(String),
    Text(Text),
    /// One of the [`blanks`], with a value's number for some cells' numbers.
    Typed {
        blank: usize,
        givens: Vec<(usize, usize)>,
    },
}

#[derive(Debug, Deserialize)]
pub(super) struct Text {
    /// The file's name, whose extension may tell its format.
    name: String,
    /// A character for each byte, since the encoding is for the reader to find.
    bytes: String,
    #[serde(default)]
    variants: Vec<String>,
    /// What `--symbols` and `--boxes` settle, where the text could be read two ways.
    symbols: Option<String>,
    boxes: Option<(usize, usize)>,
    /// Which of its puzzles, from 0.
    #[serde(default)]
    rank: usize,
}

impl Text {
    /// The chosen puzzle, and how many there are to choose from.
    pub fn read(&self, lang: Lang) -> (Result<Puzzle, String>, usize) {
        let bytes: Vec<u8> = self.bytes.chars().map(|byte| byte as u8).collect();
        let options =
            self.variants.iter().fold(Options::default(), |all, name| all.with_variant(name));
        let options = self.symbols.iter().fold(options, |all, symbols| all.with_symbols(symbols));
        let options = self.boxes.iter().fold(options, |all, it| all.with_boxes(it.0, it.1));
        if let Some(drawn) = Picture::drawing(&bytes) {
            let puzzle = Picture::from_text(&drawn).and_then(|picture| options.depict(&picture));
            return (puzzle.map_err(|fault| fault.cause_in(lang).to_owned()), 1);
        }
        let (mut chosen, mut count) = (Err("the input has no such puzzle".to_owned()), 0);
        for read in Reader::new(&self.name, &bytes[..], options).take(PUZZLE_LIMIT) {
            if count == self.rank {
                chosen = read.map_err(|error| error.message(lang));
            }
            count += 1;
        }
        (chosen, count)
    }
}

/// A numbered puzzle, under its number and its title.
pub(super) fn numbered(store: &Store, number: u32, lang: Lang) -> Result<Puzzle, String> {
    let entries = store.select(&(number..=number)).map_err(|error| error.to_string())?;
    let entry: &Entry = entries.first().ok_or("there is no such puzzle")?;
    let title = entry.title(lang).map(|title| format!(" {title}")).unwrap_or_default();
    Ok(entry.puzzle().map_err(|error| error.to_string())?.with_title(&format!("#{number}{title}")))
}

/// The shapes, among the families' samples, in which the givens are the whole puzzle.
pub(super) fn blanks() -> &'static [Arc<dyn Layout>] {
    static BLANKS: LazyLock<Vec<Arc<dyn Layout>>> = LazyLock::new(|| {
        let samples = FamilyPlugin::all().into_iter().flat_map(|family| family.samples(0));
        let is_blank = |sample: &Puzzle| {
            let graph = sample.graph();
            let mut constraints = graph.units().map(|unit| graph.unit(unit).constraint());
            sample.start().placed.is_empty()
                && constraints
                    .all(|c| matches!(c, Constraint::ExactlyOnce | Constraint::AtMostOnce))
        };
        samples.filter(is_blank).map(|sample| Arc::clone(sample.layout())).collect()
    });
    &BLANKS
}

pub(super) fn typed(blank: usize, givens: &[(usize, usize)]) -> Result<Puzzle, String> {
    let layout = blanks().get(blank).ok_or("there is no such grid")?;
    let given = |&(cell, value): &(usize, usize)| {
        let fits = cell < layout.graph().cells().len() && value < Value::LIMIT;
        fits.then(|| Candidate::new(CellId::new(cell), Value::new(value)))
    };
    let mut givens: Vec<Candidate> =
        givens.iter().map(given).collect::<Option<_>>().ok_or("a given is not in the grid")?;
    givens.sort_unstable();
    Puzzle::new(Arc::clone(layout), givens, Vec::new()).map_err(|clash| clash.cause)
}
