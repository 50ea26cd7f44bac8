//! What sudoku programs write around a puzzle: headers, a player's entries, and pencil marks.

use super::cells::{Asked, Token, Written, without_pluses};
use super::line::Content;
use super::table::{self, Table};
use super::{pzpr, solo, text};
use crate::graph::{Candidate, CellId, Value, Values};
use crate::parse::export::Program;
use crate::parse::fault;
use crate::puzzle::{Credit, Puzzle};
use crate::read::{Fault, Lines, Options, Puzzles};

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
    /// Whether the grid has the frame of Simple Sudoku or of HoDoKu.
    is_framed: bool,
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
            Content::Frame => self.is_framed = is_frame(line),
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

/// The puzzle of the file that the next line opens, if that is puzz.link's or Solo's.
pub(super) fn export(lines: &mut Lines<'_>, options: &Options) -> Option<Puzzles> {
    let asked = Asked::of(options);
    let read = match Program::Pzpr.take("sudoku", lines) {
        Some(file) => asked.and_then(|asked| pzpr::read_file(&file, asked)),
        None => {
            let file = Program::Tatham.take("solo", lines)?;
            asked.and_then(|asked| solo::read_saved(&file, asked))
        }
    };
    Some(Box::new([read].into_iter()))
}

/// The cells and the erased candidates of a line of HoDoKu's library, with or without its start.
fn library_fields(line: &str) -> Option<(&str, &str)> {
    let mut fields = line.splitn(6, ':');
    let (before, second) = (fields.next()?, fields.next()?);
    if before.trim().is_empty() {
        let (cells, erased) = (fields.nth(1)?, fields.next().unwrap_or(""));
        return second.starts_with(|c: char| c.is_ascii_digit()).then_some((cells, erased));
    }
    // One number after a colon may as well be a label.
    let cells = before.split_whitespace().next_back()?;
    let is_candidate =
        |word: &str| word.len() == 3 && word.bytes().all(|c| matches!(c, b'1'..=b'9'));
    let is_meant = cells.contains('+') || second.split_whitespace().count() > 1;
    let is_grid = cells.bytes().filter(|&byte| byte != b'+').count() == 81;
    (is_grid && is_meant && second.split_whitespace().all(is_candidate)).then_some((cells, second))
}

/// Reads a line of HoDoKu's library, `:technique:digits:cells:erased:…`. A `+` marks an entry, and
/// each erased candidate is a digit, a row and a column.
pub(super) fn library_line(
    line: &str,
    number: usize,
    asked: Asked,
) -> Option<Result<Puzzle, Fault>> {
    let is_comment = line.trim_start().starts_with(['#', '/']);
    let (cells, erased) = library_fields(line).filter(|it| it.0.len() < 1000 && !is_comment)?;
    let column = line[..cells.as_ptr().addr() - line.as_ptr().addr()].chars().count() + 1;
    let tokens = without_pluses(Token::each(cells, number, column));
    let candidate = |word: &str| match *word.as_bytes() {
        [digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] => {
            let [digit, row, column] = [digit, row, column].map(|c| usize::from(c - b'1'));
            Ok(Candidate::new(CellId::new(row * 9 + column), Value::new(digit)))
        }
        _ => Err(fault!(
            "{word} is no candidate: it takes a digit, a row and a column",
            "{word} n'est pas un candidat : il faut un chiffre, une ligne et une colonne",
            word = Fault::quote(word)
        )),
    };
    Some(text::whole(&tokens, asked).and_then(|puzzle| {
        let erased = erased.split_whitespace().map(candidate).collect::<Result<_, _>>()?;
        played(puzzle, Vec::new(), erased)
    }))
}

/// The puzzle with a number, or none, entered in each cell that has no given.
pub(super) fn with_entries(puzzle: Puzzle, numbers: &[Option<usize>]) -> Result<Puzzle, Fault> {
    let start = puzzle.grid();
    let open = start.graph().cells().zip(numbers).filter(|&(cell, _)| start.is_open(cell));
    let entries =
        open.filter_map(|(cell, number)| Some(Candidate::new(cell, Value::new((*number)? - 1))));
    played(puzzle, entries.collect(), Vec::new())
}

/// The puzzle with these moves added to the player's.
pub(super) fn played(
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
        return Err(fault!(
            "this grid is not the size of its puzzle",
            "cette grille n'a pas la taille de celle de départ"
        )
        .on_line(table.0[0].line));
    }
    let symbols = graph.glyphs(graph.values());
    let listed = Written::new(table.0.len(), &tokens).values(&symbols)?;
    let (start, mut entries, mut erased) = (puzzle.grid(), Vec::new(), Vec::new());
    for ((cell, listed), token) in graph.cells().zip(listed).zip(&tokens) {
        match (start.value(cell), listed.and_then(Values::single)) {
            (Some(held), _) if listed.map_or(!are_marks, |listed| !listed.contains(held)) => {
                let (glyph, place) = (graph.glyph(held), graph.position(cell));
                return Err(token.place(fault!(
                    "this grid lacks the {glyph} that its puzzle has at {place}",
                    "il manque à cette grille le {glyph} que celle de départ a en {place}",
                    place
                )));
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

/// Whether a line is the top or the bottom of Simple Sudoku's frame, or of HoDoKu's.
fn is_frame(line: &str) -> bool {
    matches!(line.trim().as_bytes(), [b'*' | b'.' | b'\'', b'-', b'-', .., b'*' | b'.' | b'\''])
        && !line.contains(char::is_alphanumeric)
}

/// How far ahead the next line lies that is not blank, if that is near.
fn next_ink(lines: &mut Lines<'_>) -> Option<usize> {
    (0..4).find(|&ahead| lines.peek(ahead).is_none_or(|line| !line.trim().is_empty()))
}

/// Consumes the saved game that follows a grid, and adds it to the puzzle.
pub(super) fn with_progress(
    mut read: Result<Puzzle, Fault>,
    preamble: &Preamble,
    lines: &mut Lines<'_>,
    asked: Asked,
) -> Result<Puzzle, Fault> {
    if preamble.is_framed {
        if lines.peek(0).is_some_and(is_frame) {
            lines.advance();
        }
        read = read.map(|puzzle| with_later_grids(puzzle, lines, asked));
    }
    while let Some(ahead) = next_ink(lines) {
        let (number, Some(line)) = (lines.number() + ahead, lines.peek(ahead)) else { break };
        let line = line.trim().to_lowercase();
        let end = if let Some(moves) = simple_move(&line) {
            read = read
                .and_then(|puzzle| played(puzzle, moves.0, moves.1))
                .map_err(|f| f.on_line(number));
            ahead + 1
        } else if ["[state]", "[pencilmarks]", "[colours]", "[colors]"].contains(&&*line) {
            let found = table::find(lines, ahead + 1, asked);
            let empty =
                || fault!("`{line}` has no grid", "`{line}` n'a pas de grille").on_line(number);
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

/// Simple Sudoku and HoDoKu write a game as its givens, then perhaps its values, and then its pencil
/// marks. Those of a game that is over are its values again.
fn with_later_grids(puzzle: Puzzle, lines: &mut Lines<'_>, asked: Asked) -> Puzzle {
    let (mut position, mut from) = (puzzle.clone(), 0);
    for is_third in [false, true] {
        let is_gap = |line: &str| line.trim().is_empty() || is_frame(line);
        let top = (from..from + 6).find(|&ahead| !lines.peek(ahead).is_some_and(is_gap));
        let is_framed = |&top: &usize| top > from && lines.peek(top - 1).is_some_and(is_frame);
        let Some(top) = top.filter(is_framed) else { break };
        let found = table::find(lines, top, asked);
        let Some(Ok(table)) = found.table else { break };
        let cells = table.cells();
        let are_marks = cells.iter().any(|cell| cell.text.len() > 1)
            || is_third && !cells.iter().any(Token::is_blank);
        let Ok(later) = with_grid(position, &table, are_marks) else { break };
        if are_marks {
            lines.skip(found.end);
            return later;
        }
        (position, from) = (later, found.end);
    }
    puzzle
}
