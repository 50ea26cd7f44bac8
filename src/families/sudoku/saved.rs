//! What sudoku programs write around a puzzle: headers, a player's entries, and pencil marks.

use super::cells::{Asked, Token, Written};
use super::line::Content;
use super::table::{self, Table};
use super::text;
use crate::graph::{Candidate, CellId, Value, Values};
use crate::puzzle::{Credit, Puzzle};
use crate::read::{Fault, Lines};

/// How each credit starts among the headers of an `.sdk` file. It has no letter for the first two.
pub(super) const HEADERS: [(Credit, &str); 9] = [
    (Credit::Copyright, "#CCopyright: "),
    (Credit::Licence, "#CLicense: "),
    (Credit::Author, "#A"),
    (Credit::Title, "#D"),
    (Credit::Comment, "#C"),
    (Credit::Date, "#B"),
    (Credit::Source, "#S"),
    (Credit::Level, "#L"),
    (Credit::Address, "#U"),
];

/// What the lines before a puzzle have said about it.
#[derive(Default)]
pub(super) struct Preamble {
    title: Option<String>,
    headers: Vec<(Credit, String)>,
    /// Whether `#A` is a header for sure, and not the start of a comment.
    is_sdk: bool,
    /// Whether the grid has Simple Sudoku's frame.
    is_starred: bool,
}

impl Preamble {
    pub fn new(extension: &str) -> Preamble {
        Preamble { is_sdk: extension == "sdk", ..Preamble::default() }
    }

    pub fn note(&mut self, line: &str, content: &Content) {
        let line = line.trim();
        match content {
            Content::Prose if line.eq_ignore_ascii_case("[puzzle]") => self.is_sdk = true,
            Content::Prose => self.caption(line),
            Content::Frame => self.is_starred = line.starts_with("*-"),
            Content::Comment => {
                let header = |&(credit, start): &(Credit, &str)| {
                    Some((credit, line.strip_prefix(start)?.to_owned()))
                };
                let Some((credit, text)) = HEADERS.iter().find_map(header) else { return };
                self.is_sdk |= text.starts_with(|c: char| c.is_uppercase() || c.is_numeric());
                if self.headers.iter().all(|known| known.0 != credit) {
                    self.headers.push((credit, text));
                }
            }
            _ => {}
        }
    }

    /// Takes a line of words for the title, unless it is a table's header or a program's code.
    pub fn caption(&mut self, line: &str) {
        let title = line.trim_matches(|c: char| c.is_whitespace() || ",;\"*_".contains(c));
        let is_header = title.contains(['\t', '|'])
            || title.split([',', ';']).skip(1).any(|field| !field.starts_with(' '));
        if !is_header && !title.contains(['<', '=', '{']) {
            self.title = Some(title.trim_end_matches([':', ' ']).to_owned());
        }
    }

    pub fn credit(&self, puzzle: Puzzle) -> Puzzle {
        let titled = self.title.iter().fold(puzzle, |puzzle, title| puzzle.with_title(title));
        titled.with_credits(self.headers.iter().filter(|_| self.is_sdk).cloned())
    }
}

/// Reads a line of HoDoKu's library, `:technique:digits:cells:erased:…`. A `+` marks an entry, and
/// each erased candidate is a digit, a row and a column.
pub(super) fn library_line(
    line: &str,
    number: usize,
    asked: Asked,
) -> Option<Result<Puzzle, Fault>> {
    let mut fields = line.splitn(6, ':');
    let (before, code) = (fields.next()?, fields.next()?);
    let (digits, cells, erased) = (fields.next()?, fields.next()?, fields.next().unwrap_or(""));
    if !before.trim().is_empty()
        || !code.starts_with(|c: char| c.is_ascii_digit())
        || cells.len() > 999
    {
        return None;
    }
    let column =
        [before, code, digits].iter().map(|field| field.chars().count() + 1).sum::<usize>() + 1;
    let mut tokens = Token::each(cells, number, column);
    let mut marked = false;
    tokens.retain_mut(|token| {
        token.entered = std::mem::replace(&mut marked, token.text[..] == ['+']);
        !marked
    });
    let candidate = |word: &str| match *word.as_bytes() {
        [digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] => {
            let [digit, row, column] = [digit, row, column].map(|c| usize::from(c - b'1'));
            Ok(Candidate::new(CellId::new(row * 9 + column), Value::new(digit)))
        }
        _ => Err(Fault::new(format!(
            "{} is no candidate: it takes a digit, a row and a column",
            Fault::quote(word)
        ))),
    };
    Some(text::whole(&tokens, asked).and_then(|puzzle| {
        let erased = erased.split_whitespace().map(candidate).collect::<Result<_, _>>()?;
        played(puzzle, Vec::new(), erased)
    }))
}

/// The puzzle with these moves added to the player's.
fn played(
    puzzle: Puzzle,
    mut entries: Vec<Candidate>,
    mut erased: Vec<Candidate>,
) -> Result<Puzzle, Fault> {
    entries.extend(puzzle.progress().placed.iter().chain(puzzle.repeats()));
    erased.extend(puzzle.progress().removed);
    for moves in [&mut entries, &mut erased] {
        moves.sort_unstable();
        moves.dedup();
    }
    // A program may list the candidates of a cell that is filled since.
    let filled = || puzzle.premises().placed.iter().chain(&entries);
    erased.retain(|erased| filled().all(|placed| placed.cell() != erased.cell()));
    puzzle.with_progress(entries, erased).map_err(Fault::from)
}

/// The puzzle with a later grid of it: its values as entries, or its cells as pencil marks.
fn with_grid(puzzle: Puzzle, table: &Table, are_marks: bool) -> Result<Puzzle, Fault> {
    let (graph, tokens) = (puzzle.graph(), table.cells());
    if tokens.len() != graph.cells().len() {
        return Err(Fault::new("this grid is not the size of its puzzle").on_line(table.0[0].line));
    }
    let symbols = graph.glyphs(graph.values());
    let listed = Written::new(table.0.len(), &tokens).values(&symbols)?;
    let (start, mut entries, mut erased) = (puzzle.grid(), Vec::new(), Vec::new());
    for ((cell, listed), token) in graph.cells().zip(listed).zip(&tokens) {
        match (start.value(cell), listed.and_then(Values::single)) {
            (Some(held), _) if listed.map_or(!are_marks, |listed| !listed.contains(held)) => {
                let (glyph, place) = (graph.glyph(held), graph.position(cell));
                return Err(token
                    .fault(format!("this grid lacks the {glyph} that its puzzle has at {place}")));
            }
            (Some(_), _) => {}
            (None, Some(value)) if !are_marks => entries.push(Candidate::new(cell, value)),
            (None, _) => {
                erased.extend((start.candidates(cell) - listed.unwrap_or(graph.values())).at(cell))
            }
        }
    }
    played(puzzle, entries, erased)
}

/// How far ahead the next line lies that is not blank, if that is near.
fn next_ink(lines: &mut Lines<'_>, from: usize) -> Option<usize> {
    let is_frame = |line: &str| from > 0 && line.trim().starts_with("*-");
    let mut near = from..from + 4;
    near.find(|&ahead| {
        lines.peek(ahead).is_none_or(|line| !line.trim().is_empty() && !is_frame(line))
    })
}

/// Consumes the saved game that follows a grid, and adds it to the puzzle.
pub(super) fn with_progress(
    mut read: Result<Puzzle, Fault>,
    preamble: &Preamble,
    lines: &mut Lines<'_>,
    asked: Asked,
) -> Result<Puzzle, Fault> {
    if preamble.is_starred && lines.peek(0).is_some_and(|line| line.trim().starts_with("*-")) {
        lines.advance();
        read = read.and_then(|puzzle| with_clipboard(puzzle, lines, asked));
    }
    while let Some(ahead) = next_ink(lines, 0) {
        let (number, Some(line)) = (lines.number() + ahead, lines.peek(ahead)) else { break };
        let line = line.trim().to_lowercase();
        let end = if let Some(moves) = simple_move(&line) {
            read = read
                .and_then(|puzzle| played(puzzle, moves.0, moves.1))
                .map_err(|f| f.on_line(number));
            ahead + 1
        } else if ["[state]", "[pencilmarks]", "[colours]", "[colors]"].contains(&&*line) {
            let found = table::find(lines, ahead + 1, asked);
            let empty = || Fault::new(format!("`{line}` has no grid")).on_line(number);
            if !line.starts_with("[colo") {
                let table = found.table.unwrap_or_else(|| Err(empty()));
                read = read.and_then(|puzzle| with_grid(puzzle, &table?, line == "[pencilmarks]"));
            }
            found.end
        } else {
            break;
        };
        lines.skip(end);
    }
    read
}

/// Simple Sudoku saves an entry as `I388` and an erasure as `E78007`: a cell from 0, and a digit.
fn simple_move(line: &str) -> Option<(Vec<Candidate>, Vec<Candidate>)> {
    let (cell, digit) = (line.get(1..3)?.parse().ok()?, line.get(3..)?.parse::<usize>().ok());
    let value = Value::new(digit.filter(|digit| (1..=9).contains(digit))? - 1);
    let moves = vec![Candidate::new(CellId::new(cell), value)];
    match (line.as_bytes()[0], line.len()) {
        (b'i', 4) => Some((moves, Vec::new())),
        (b'e', 6) => Some((Vec::new(), moves)),
        _ => None,
    }
}

/// Simple Sudoku copies a game as its givens, then perhaps its values, and then its pencil marks.
fn with_clipboard(puzzle: Puzzle, lines: &mut Lines<'_>, asked: Asked) -> Result<Puzzle, Fault> {
    let (mut position, mut from) = (puzzle.clone(), 0);
    for _ in 0..2 {
        let opens = |lines: &mut Lines<'_>, ahead| {
            lines.peek(ahead).is_some_and(|line| line.trim().starts_with("*-"))
        };
        let Some(top) = (from..from + 4).find(|&ahead| opens(lines, ahead)) else { break };
        let found = table::find(lines, top, asked);
        let Some(Ok(table)) = found.table else { break };
        let are_marks = table.cells().iter().any(|cell| cell.text.len() > 1);
        let Ok(later) = with_grid(position, &table, are_marks) else { break };
        if are_marks {
            lines.skip(found.end);
            return Ok(later);
        }
        (position, from) = (later, found.end + 1);
    }
    Ok(puzzle)
}
