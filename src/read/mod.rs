//! Reading puzzles: decode the bytes into lines, find which family each puzzle is for, and let it
//! split the cells and check them.
//!
//! A family registers the way a rule does, so nothing here knows one by name.

mod answer;
mod family;
pub(crate) mod folder;
mod json;
pub mod position;

use std::fmt;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use answer::Unanswered;
pub use family::{Family, FamilyPlugin, Puzzles};
pub use folder::files;
pub(crate) use json::{from_json, from_trace, is_kind};

use crate::graph::{CellId, Graph};
use crate::language::Phrase;
use crate::parse::export::Program;
pub use crate::parse::{Fault, Ink, Lines, Options, Picture, ReadError};
use crate::parse::{address, fault, literal};
use crate::puzzle::Puzzle;

/// How many lines may come before the first that some family knows.
const PREAMBLE_LIMIT: usize = 10_000;

enum Stage {
    Detect,
    /// A family reads, from this line on.
    Text(&'static dyn Family, usize),
    /// The puzzles of one list or object, or of a file that names its game.
    Record(Puzzles),
    /// The puzzles of an input that a family has read as a whole.
    Document(&'static dyn Family, Puzzles),
    Done,
}

/// The puzzles of one input, read as they are asked for. A bad puzzle is an error in its place.
/// In text, a full grid that completes the puzzle before it is its solution, and is passed over.
///
/// ```
/// let text = "1..4.4..2..3..2.\n12..\n";
/// let reader = hence::read::Reader::new("example", text.as_bytes(), Default::default());
/// let read: Vec<bool> = reader.map(|puzzle| puzzle.is_ok()).collect();
/// assert_eq!(read, [true, false]);
/// ```
pub struct Reader<'a> {
    name: String,
    lines: Lines<'a>,
    options: Options,
    stage: Stage,
    any: bool,
    /// The family that found no puzzle where it had expected one.
    tried: Option<&'static dyn Family>,
    unanswered: Unanswered,
}

impl<'a> Reader<'a> {
    /// Reads from `input`, and calls it `name` in errors.
    pub fn new(name: &str, input: impl Read + Send + 'a, mut options: Options) -> Self {
        let extension = Path::new(name).extension().and_then(|extension| extension.to_str());
        options.extension = extension.unwrap_or("").to_lowercase();
        let (name, lines) = (name.to_owned(), Lines::new(input));
        let (stage, unanswered) = (Stage::Detect, Unanswered::default());
        Reader { name, lines, options, stage, any: false, tried: None, unanswered }
    }

    /// The lines behind it, to ask how far it has come.
    pub(crate) fn lines(&self) -> &Lines<'a> {
        &self.lines
    }

    /// Whether some family would take `text` for a puzzle, if only a faulty one.
    pub fn recognises(text: &str, options: &Options) -> bool {
        let (mut lines, families) = (Lines::new(text.as_bytes()), FamilyPlugin::all());
        std::iter::from_fn(|| lines.take()).any(|line| {
            literal::opening(&line).is_some()
                || address::find(&line).is_some()
                || families.iter().any(|family| family.recognises(&line, options))
        })
    }

    /// Unless a family takes the input as a document, the next line that one knows decides.
    fn detect(&mut self) -> Result<Stage, Fault> {
        let (families, start) = (self.options.families()?, self.lines.number());
        let mut blank = true;
        for ahead in 0.. {
            let Some(line) = self.lines.peek(ahead) else { break };
            if ahead == PREAMBLE_LIMIT {
                return Err(no_puzzle(&families).on_line(start));
            } else if line.trim().is_empty() {
                continue;
            } else if let Some(program) = Program::opened_by(line) {
                self.lines.skip(ahead);
                return self.export(&families, program).map(Stage::Record);
            } else if std::mem::take(&mut blank)
                && start == 1
                && let Some(stage) = self.document(&families, ahead)?
            {
                return Ok(stage);
            }
            let Some(line) = self.lines.peek(ahead) else { break };
            let opening = literal::opening(line).map(|(_, name)| name.is_empty());
            let knows = |family: &&&dyn Family| family.recognises(line, &self.options);
            if let Some(&family) = families.iter().filter(|_| opening != Some(true)).find(knows) {
                return Ok(Stage::Text(family, start));
            } else if opening.is_some() {
                self.lines.skip(ahead);
                let record = json::next_record(&mut self.lines, &self.options);
                return Ok(record.map_or(Stage::Done, Stage::Record));
            }
            let is_stray = self.any && line.contains("\":");
            let stray = is_stray.then(|| {
                fault!(
                    "bad JSON: this line has lost its start",
                    "JSON incorrect : cette ligne a perdu son début"
                )
            });
            if let Some(fault) = stray.or_else(|| address::find(line).map(address::unsupported)) {
                self.lines.skip(ahead + 1);
                return Ok(Stage::Record(Box::new(
                    [Err(fault.on_line(start + ahead))].into_iter(),
                )));
            }
        }
        match (self.tried, &families[..]) {
            _ if self.any => Ok(Stage::Done),
            _ if blank && start == 1 => Err(fault!("the input is empty", "l'entrée est vide")),
            (Some(family), _) => Err(no_puzzle(&[family]).of(family.name())),
            // The family that the user has named can say what is wrong.
            (None, &[family]) if self.options.kind.is_some() => Ok(Stage::Text(family, start)),
            _ => Err(no_puzzle(&families)),
        }
    }

    fn document(
        &mut self,
        families: &[&'static dyn Family],
        first: usize,
    ) -> Result<Option<Stage>, Fault> {
        for &family in families {
            if let Some(puzzles) = family.read_document(&mut self.lines, first, &self.options) {
                // What was read of an input that broke off is not the whole document.
                self.lines.take_fault().map_or(Ok(()), Err)?;
                return Ok(Some(Stage::Document(family, puzzles)));
            }
        }
        Ok(None)
    }

    /// The puzzle of the file that the next line opens, from the family of the game that it names.
    fn export(
        &mut self,
        families: &[&'static dyn Family],
        program: Program,
    ) -> Result<Puzzles, Fault> {
        let line = self.lines.number();
        if let Some(Stage::Document(family, puzzles)) = self.document(families, 0)? {
            // A family that goes by the name of the input may take it all, and consume nothing.
            if self.lines.number() == line {
                while self.lines.take().is_some() {}
            }
            let place = move |fault: Fault| fault.on_line(line).of(family.name());
            return Ok(Box::new(puzzles.map(move |read| read.map_err(place))));
        }
        let fault = program.refuse(&mut self.lines, self.options.kind.as_deref());
        Ok(Box::new([Err(fault)].into_iter()))
    }

    fn read(&mut self) -> Option<Result<Puzzle, Fault>> {
        loop {
            match self.stage {
                Stage::Done => return None,
                Stage::Document(family, ref mut puzzles) => {
                    return puzzles
                        .next()
                        .map(|read| read.map_err(|fault| fault.of(family.name())));
                }
                Stage::Record(ref mut puzzles) => match puzzles.next() {
                    None => self.stage = Stage::Detect,
                    read => {
                        self.unanswered.forget();
                        return read;
                    }
                },
                Stage::Text(family, start) => match family.read(&mut self.lines, &self.options) {
                    Some(Ok(puzzle)) if self.unanswered.is_answered_by(&puzzle) => {}
                    Some(Ok(puzzle)) => return Some(Ok(puzzle)),
                    Some(Err(fault)) => {
                        self.unanswered.forget();
                        return Some(Err(fault.of(family.name())));
                    }
                    // A family that takes nothing would be chosen again, for ever.
                    None if self.lines.number() == start => {
                        self.stage = Stage::Done;
                        return Some(Err(no_puzzle(&[family]).of(family.name()).on_line(start)));
                    }
                    None => (self.stage, self.tried) = (Stage::Detect, Some(family)),
                },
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

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Reader");
        fields.field("name", &self.name).field("lines", &self.lines).finish_non_exhaustive()
    }
}

/// The cell that a user names, as in `r4c5` or `r4c5-top`.
pub fn cell(graph: &Graph, name: &str) -> Result<CellId, Fault> {
    graph.cell_named(name).ok_or_else(|| {
        let edge = graph.cells().find(|&cell| graph.site(cell).is_upright().is_some());
        match edge.map(|edge| graph.cell_name(edge, crate::Lang::En)) {
            Some(edge) => fault!(
                "this puzzle has no cell {name}: name an edge, such as {edge}",
                "cette grille n'a pas de case {name} : nommez une arête, comme {edge}"
            ),
            None => fault!("this puzzle has no cell {name}", "cette grille n'a pas de case {name}"),
        }
    })
}

fn no_puzzle(families: &[&'static dyn Family]) -> Fault {
    let formats = Phrase::new(|lang| {
        // The genres have the same formats, and come last.
        let mut alike = Vec::from_iter(families.chunk_by(|a, b| a.formats() == b.formats()));
        alike.sort_by_key(|alike| alike.len());
        let each = alike.into_iter().map(|alike| {
            let name = Vec::from_iter(alike.iter().map(|family| family.name())).join(", ");
            let formats = lang.pick(alike[0].formats(), alike[0].french_formats());
            crate::say!(lang, "{name} as {formats}", "{name} ({formats})")
        });
        each.collect::<Vec<_>>().join(lang.pick("; ", " ; "))
    });
    fault!(
        "no puzzle found. Hence reads {formats}",
        "aucune grille trouvée. Hence lit {formats}",
        formats
    )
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
            _ => Err(ReadError::new(
                NAME,
                fault!(
                    "one puzzle was expected, but there are more",
                    "une seule grille était attendue, mais il y en a d'autres"
                ),
            )),
        }
    }
}
