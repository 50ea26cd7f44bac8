//! Where a game's puzzle comes from. None of these is a path.

use std::sync::{Arc, LazyLock};

use serde::Deserialize;

use crate::graph::{Candidate, CellId, Constraint, Value};
use crate::library::{Entry, Store};
use crate::puzzle::Layout;
use crate::read::{FamilyPlugin, Fault, Options, Picture, Reader};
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
    /// The game that was left last, unless the command line has named another puzzle since.
    Latest,
    /// A game in play.
    Playing(i64),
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
    /// The bytes before an edit. The first puzzle that differs is chosen then.
    was: Option<String>,
}

/// Which puzzle of an input was read, and how many there are to choose from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub rank: usize,
    pub count: usize,
}

impl Choice {
    pub const ONLY: Choice = Choice { rank: 0, count: 1 };
}

impl Text {
    pub fn read(&self, lang: Lang) -> (Result<Puzzle, String>, Choice) {
        let [bytes, was] = [&*self.bytes, self.was.as_deref().unwrap_or_default()]
            .map(|text| Vec::from_iter(text.chars().map(|byte| byte as u8)));
        let options =
            self.variants.iter().fold(Options::default(), |all, name| all.with_variant(name));
        let options = self.symbols.iter().fold(options, |all, symbols| all.with_symbols(symbols));
        let options = self.boxes.iter().fold(options, |all, it| all.with_boxes(it.0, it.1));
        if let Some(drawn) = Picture::drawing(&bytes) {
            let puzzle = Picture::from_text(&drawn).and_then(|picture| options.depict(&picture));
            return (puzzle.map_err(|fault| fault.cause_in(lang).to_owned()), Choice::ONLY);
        }
        let read = |bytes| {
            let reader = Reader::new(&self.name, bytes, options.clone()).take(PUZZLE_LIMIT);
            reader.map(|read| read.map_err(|error| error.message(lang)))
        };
        let record = |read: Result<Puzzle, String>| read.map(|puzzle| puzzle.to_record());
        let edited = self.was.as_ref().and_then(|_| {
            let mut old = read(&was[..]).map(record);
            read(&bytes[..]).map(record).position(|new| old.next() != Some(new))
        });
        // A rank past the end stands for the last puzzle.
        let none = lang.pick("the input has no puzzle", "le texte ne contient aucune grille");
        let (mut chosen, mut choice) = (Err(none.to_owned()), Choice { rank: 0, count: 0 });
        for (rank, read) in read(&bytes[..]).enumerate() {
            if rank <= edited.unwrap_or(self.rank) {
                (chosen, choice.rank) = (read, rank);
            }
            choice.count += 1;
        }
        (chosen, choice)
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

pub(super) fn typed(blank: usize, givens: &[(usize, usize)], lang: Lang) -> Result<Puzzle, String> {
    let layout = blanks().get(blank).ok_or("there is no such grid")?;
    let given = |&(cell, value): &(usize, usize)| {
        let fits = cell < layout.graph().cells().len() && value < Value::LIMIT;
        fits.then(|| Candidate::new(CellId::new(cell), Value::new(value)))
    };
    let mut givens: Vec<Candidate> =
        givens.iter().map(given).collect::<Option<_>>().ok_or("a given is not in the grid")?;
    givens.sort_unstable();
    Puzzle::new(Arc::clone(layout), givens, Vec::new())
        .map_err(|clash| Fault::from(clash).cause_in(lang).to_owned())
}
