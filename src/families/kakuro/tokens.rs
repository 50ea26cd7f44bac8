//! A kakuro as rows of tokens: `#` is black, `.` is white, and `D\A` gives a down and an across total.
//! With `/` for its stroke, a clue may have its totals either way round.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::layout::{Kakuro, SIDE_LIMIT, Square};
use crate::families::marks;
use crate::graph::{CellId, Course, Position, Value, Values};
use crate::language::{Phrase, phrase};
use crate::parse::{fault, has_no_field};
use crate::puzzle::{Layout, Puzzle};
use crate::read::Fault;

/// What fills the black squares of a drawing.
const SHADING: [char; 2] = ['░', '█'];

/// What one line of a file is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LineKind<'a> {
    Blank,
    Frame,
    Comment(&'a str),
    Prose(&'a str),
    Row,
}

impl LineKind<'_> {
    /// A row with a faulty token is still a row, so that the fault is reported.
    pub fn of(line: &str) -> LineKind<'_> {
        let text = line.trim();
        if has_no_field(text) {
            return LineKind::Blank;
        }
        let stroke = |c: char| matches!(c, '-' | '=' | '+' | '|' | ':' | '\u{2500}'..='\u{257f}');
        if text.len() > 1 && text.chars().all(stroke) && !text.contains("|-|")
            || text.len() > 8 && text.bytes().all(|byte| byte == b'_')
        {
            return LineKind::Frame;
        }
        // `#` opens a comment and a row alike, but in a row no word follows it.
        let comment = text.strip_prefix('#').or(text.strip_prefix("//")).map(str::trim_start);
        let letters = |text: &str| {
            text.chars().take_while(|c| c.is_alphabetic() && !matches!(c, 'x' | 'X')).count()
        };
        if let Some(comment) = comment.filter(|c| c.is_empty() || letters(c) > 1) {
            return LineKind::Comment(comment);
        }
        let mostly_squares = || {
            // `### 12 ###` is a banner, and `12/03` a date.
            let (is_short, is_numbered) = (width(line) < 3, text.contains(char::is_numeric));
            let is_square = |field: &str| {
                let is_odd =
                    field.contains('/') || is_black(field) && !matches!(field, "#" | "X" | "x");
                parse(field).is_some() && !(is_odd && (is_short || is_numbered && is_black(field)))
            };
            let written = fields(line).filter(|field| !field.is_empty());
            let votes = written.map(|field| if is_square(field) { 1 } else { -1 });
            let is_bare = text.chars().all(|c| matches!(c, '|' | '│' | ' '));
            is_bare || votes.sum::<isize>() > 0
        };
        match comment {
            _ if has_clue(line) || mostly_squares() => LineKind::Row,
            Some(comment) => LineKind::Comment(comment),
            None => LineKind::Prose(text),
        }
    }
}

/// The tokens of a row. Between commas, semicolons, tabs or bars, one may be empty.
fn fields(line: &str) -> impl Iterator<Item = &str> {
    let mark = ['│', '|', ',', ';', '\t'].into_iter().find(|&mark| line.contains(mark));
    let line = match mark {
        Some(bar @ ('│' | '|')) => {
            let line = line.trim();
            line.strip_prefix(bar).map_or(line, |line| line.strip_suffix(bar).unwrap_or(line))
        }
        _ => line,
    };
    let parts = line.split(move |c: char| mark.map_or(c.is_whitespace(), |mark| c == mark));
    let parts = parts.filter(move |part| mark.is_some() || !part.is_empty());
    parts.map(|part| part.trim_matches(|c: char| c == '"' || c.is_whitespace()))
}

/// Whether a token is one mark for black, as many times over as fills its column.
fn is_black(field: &str) -> bool {
    ['#', '*', 'X', 'x']
        .into_iter()
        .any(|mark| field.starts_with(mark) && field.chars().all(|c| c == mark))
}

/// A square and, for a white one, the digits that are written in it.
fn parse(field: &str) -> Option<(Square, Values)> {
    let bare = |square: Square| Some((square, Values::NONE));
    match field {
        "." | "" | "0" | "-" | "?" | "·" => return bare(Square::White),
        _ if is_black(field) => return bare(Square::BLANK),
        _ => {}
    }
    if let Some((down, across)) = field.split_once(['\\', '/']) {
        let total = |text: &str| match text.trim_matches(SHADING).trim() {
            "" | "-" | "--" => Some(None),
            mark if is_black(mark) || mark.bytes().all(|byte| byte == b'_') => Some(None),
            digits if digits.starts_with('+') => None,
            digits => digits.parse().ok().map(|total| Some(total).filter(|&total| total > 0)),
        };
        return bare(Square::Black { across: total(across)?, down: total(down)? });
    } else if field.trim_matches(SHADING).is_empty() {
        return bare(Square::BLANK);
    } else if field.bytes().all(|byte| byte == b'_') {
        return bare(Square::White);
    }
    // Pencil marks rise, which tells most of them from a clue that has lost its stroke.
    let digits = field.as_bytes();
    let marks =
        digits.iter().all(|d| matches!(d, b'1'..=b'9')) && digits.is_sorted_by(|a, b| a < b);
    marks.then(|| (Square::White, digits.iter().map(|d| Value::new((d - b'1').into())).collect()))
}

/// Whether a line has a token that only a kakuro would.
pub(super) fn has_clue(line: &str) -> bool {
    let clue = |(square, _)| square != Square::White && square != Square::BLANK;
    line.contains('\\') && fields(line).filter(|it| it.contains('\\')).filter_map(parse).any(clue)
        || line.contains('/') && is_slashed_row(line)
}

/// Dates, fractions and other puzzles have slashes too. But a kakuro's row has nothing but squares,
/// starts with a black one, and has a clue with one total or else a clue and a white cell.
fn is_slashed_row(line: &str) -> bool {
    let bare = |field| parse(field).filter(|it| it.1.is_empty()).map(|it| it.0);
    let squares: Option<Vec<Square>> = fields(line).take(SIDE_LIMIT + 2).map(bare).collect();
    let Some(squares) = squares.filter(|it| it.len() > 2 && it[0] != Square::White) else {
        return false;
    };
    squares.iter().any(|it| match (it.clue(Course::Across), it.clue(Course::Down)) {
        (Some(_), Some(_)) => squares.contains(&Square::White),
        (across, down) => across.or(down).is_some(),
    })
}

/// How many tokens a line has.
pub(super) fn width(line: &str) -> usize {
    fields(line).count()
}

/// The two numbers of a line that has nothing else, and so may state a grid's size.
pub(super) fn size(line: &str) -> Option<[usize; 2]> {
    let mut numbers = fields(line).filter(|field| !field.is_empty()).map(|it| it.parse().ok());
    let size = [numbers.next()??, numbers.next()??];
    (numbers.next().is_none() && size.iter().all(|side| (2..=SIDE_LIMIT).contains(side)))
        .then_some(size)
}

/// One square as it was written, and where.
struct Field {
    square: Square,
    digits: Values,
    /// Its first character, unless it was an empty field.
    mark: Option<char>,
    /// Whether its stroke is `/`.
    is_slashed: bool,
    line: usize,
    column: usize,
}

impl Field {
    fn place(&self, fault: Fault) -> Fault {
        fault.at(self.line, self.column)
    }
}

/// The rows of one grid, as far as they have been read.
#[derive(Default)]
pub(super) struct Rows {
    squares: Vec<Field>,
    /// The line of each row, and its length.
    rows: Vec<(usize, usize)>,
    fault: Option<Fault>,
    /// Whether each row starts with its number, as a spreadsheet's may.
    indexed: bool,
    /// The line that states the grid's size, and its two numbers.
    pub stated: Option<(usize, [usize; 2])>,
}

/// Whether a line numbers the columns of a table.
pub(super) fn is_header(line: &str) -> bool {
    let mut numbers =
        fields(line).skip_while(|field| field.is_empty()).map(str::parse::<usize>).peekable();
    let first = numbers.peek().and_then(|first| first.clone().ok()).filter(|&first| first < 2);
    first.is_some_and(|first| {
        fields(line).count() > 2 && numbers.zip(first..).all(|(field, n)| field == Ok(n))
    })
}

impl Rows {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() && self.fault.is_none()
    }

    /// Whether a row that follows a gap belongs to these. A top row has no white square.
    pub fn go_on_with(&self, line: &str) -> bool {
        let squares = || fields(line).skip(self.indexed.into()).map(parse);
        let is_white =
            |square: Option<(Square, Values)>| square.is_some_and(|it| it.0 == Square::White);
        let width = self.rows.last().map_or(0, |row| row.1);
        squares().count() == width
            && squares().take(width.saturating_sub(1)).any(is_white)
            && has_clue(line)
    }

    pub fn push(&mut self, text: &str, line: usize) {
        let (before, mut passed, mut column) = (self.squares.len(), 0, 1);
        // One more field may be the empty one after a separator that ends the row.
        if self.rows.len() == SIDE_LIMIT || fields(text).nth(SIDE_LIMIT + 1).is_some() {
            let cause = phrase!(
                "a side has at most {SIDE_LIMIT} squares",
                "un côté a au plus {SIDE_LIMIT} cases"
            );
            self.fault.get_or_insert(Fault::from(cause).on_line(line));
            return;
        }
        if self.rows.is_empty() {
            let mut rest = fields(text).skip(1).filter(|field| !field.is_empty()).map(parse);
            let is_top = rest.all(|square| square.is_some_and(|it| it.0 != Square::White));
            self.indexed = is_top
                && text.contains([',', ';', '\t'])
                && matches!(fields(text).next(), Some("0" | "1"));
        }
        for field in fields(text)
            .skip(self.indexed.into())
            .take_while(|_| self.fault.is_none())
            .collect::<Vec<_>>()
        {
            let start = field.as_ptr().addr() - text.as_ptr().addr();
            (column, passed) = (column + text[passed..start].chars().count(), start);
            let Some((square, digits)) = parse(field) else {
                let (token, row) = (Fault::quote(field), self.rows.len() + 1);
                let rank = self.squares.len() - before + 1;
                let cause = phrase!(
                    "{token} at r{row}c{rank} is not `#`, `.`, a digit or a clue like 17\\6",
                    "{token} en L{row}C{rank} n'est ni `#`, ni `.`, ni un chiffre, ni un indice \
                     comme 17\\6"
                );
                self.fault = Some(Fault::from(cause).at(line, column));
                break;
            };
            let (mark, is_slashed) = (field.chars().next(), field.contains('/'));
            self.squares.push(Field { square, digits, mark, is_slashed, line, column });
        }
        self.rows.push((line, self.squares.len() - before));
    }

    /// How long the rows are. The first may be the faulty one, so the first few vote.
    fn width(&self) -> Result<usize, Fault> {
        let voters = self.rows.iter().take(5).map(|row| row.1);
        let votes = |&length: &usize| voters.clone().filter(|&other| other == length).count();
        let width = voters.clone().rev().max_by_key(votes).unwrap_or(0);
        match self.rows.iter().find(|row| row.1 != width) {
            Some(&(line, length)) => Err(fault!(
                "line {line} has {length} cells, and the other rows have {width}",
                "la ligne {line} a {length} cases, et les autres en ont {width}"
            )
            .on_line(line)),
            None => Ok(width),
        }
    }

    /// A stated size may be in either order, and may leave out the top row and the left column.
    fn check_size(&self, width: usize) -> Result<(), Fault> {
        let (height, Some((line, [a, b]))) = (self.rows.len(), self.stated) else { return Ok(()) };
        if [[a, b], [b, a], [a + 1, b + 1], [b + 1, a + 1]].contains(&[width, height]) {
            return Ok(());
        }
        let cause = phrase!(
            "the size is {a} by {b}, but there are {height} rows of {width} squares",
            "la taille est de {a} sur {b}, mais il y a {height} lignes de {width} cases"
        );
        Err(Fault::from(cause).on_line(line))
    }

    /// Of two marks that both mean white, one may be meant as black, unless each starts a clue's run.
    fn check_marks(&self, width: usize) -> Result<(), Fault> {
        let is_open = |it: &(usize, &Field)| it.1.square == Square::White && it.1.digits.is_empty();
        let open = || self.squares.iter().enumerate().filter(is_open);
        let starts_run = |at: usize| {
            let has_clue =
                |before: usize, course| self.squares[before].square.clue(course).is_some();
            !at.is_multiple_of(width) && has_clue(at - 1, Course::Across)
                || at >= width && has_clue(at - width, Course::Down)
        };
        let sure: BTreeSet<_> = open().filter(|it| starts_run(it.0)).map(|it| it.1.mark).collect();
        let Some(first) = open().find(|it| !sure.contains(&it.1.mark)) else { return Ok(()) };
        let Some(other) = open().find(|it| it.1.mark != first.1.mark) else { return Ok(()) };
        let [one, two] = [first, other].map(|(at, written)| {
            let empty = || phrase!("an empty field", "un champ vide");
            let mark = written.mark.map_or_else(empty, |mark| Phrase::new(|_| format!("`{mark}`")));
            phrase!("{mark} at {at}", "{mark} en {at}", mark, at = Position::of_square(at, width))
        });
        let cause = phrase!(
            "{one} and {two} both mean a white cell: write `#` for black, and `.` for white",
            "{one} et {two} désignent tous deux une case blanche : écrivez `#` pour une noire, \
             et `.` pour une blanche",
            one,
            two
        );
        Err(Fault::from(cause).at(first.1.line, first.1.column))
    }

    fn compile(&self, width: usize) -> Result<Arc<Kakuro>, Fault> {
        self.check_marks(width)?;
        let squares = self.squares.iter().map(|written| written.square).collect();
        Kakuro::compile(width, squares, |at, fault| self.squares[at].place(fault))
            .map_err(|fault| fault.on_line(self.rows.first().map_or(1, |row| row.0)))
    }

    /// Compiles them with the totals around each `/` in the one order that the runs allow.
    fn settle(&mut self, width: usize) -> Result<Arc<Kakuro>, Fault> {
        let down_first = self.compile(width);
        let is_lopsided = |it: &Field| {
            it.is_slashed && it.square.clue(Course::Across) != it.square.clue(Course::Down)
        };
        let Some(first) = self.squares.iter().position(is_lopsided) else { return down_first };
        for written in self.squares.iter_mut().filter(|written| written.is_slashed) {
            if let Square::Black { across, down } = &mut written.square {
                std::mem::swap(across, down);
            }
        }
        match (down_first, self.compile(width)) {
            (Ok(_), Ok(_)) => Err(self.squares[first].place(fault!(
                "the runs do not settle which total is down and which across around `/`: write \
                 `down\\across`",
                "les séries ne disent pas quelle somme est verticale et laquelle horizontale \
                 autour de `/` : écrivez `verticale\\horizontale`"
            ))),
            (Ok(kakuro), _) | (_, Ok(kakuro)) => Ok(kakuro),
            // The wrong order leaves clues with no run, which is not the fault to report.
            (Err(fault), Err(other)) => {
                let is_down = |it: &Field| it.square.clue(Course::Down).is_some();
                Err(if self.squares[..width].iter().any(is_down) { other } else { fault })
            }
        }
    }

    pub fn puzzle(mut self) -> Result<Puzzle, Fault> {
        self.fault.take().map_or(Ok(()), Err)?;
        let mut width = self.width()?;
        // Separators that end every row add no columns.
        while width > 1 && self.squares.chunks(width).all(|row| row[width - 1].mark.is_none()) {
            let mut ranks = (1..=width).cycle();
            self.squares.retain(|_| ranks.next() != Some(width));
            width -= 1;
        }
        self.check_size(width)?;
        let kakuro = self.settle(width)?;

        self.squares.retain(|written| written.square == Square::White);
        let (graph, cells) = (kakuro.graph(), &self.squares);
        // Among bare cells, `12` is far more likely to be a clue that has lost its stroke.
        let marked = cells.iter().position(|cell| cell.digits.len() > 1);
        if let Some(rank) = marked.filter(|_| cells.iter().any(|cell| cell.digits.is_empty())) {
            let at = graph.position(CellId::new(rank));
            let cause = phrase!(
                "the number at {at} is no clue, for want of a `\\`; pencil marks must fill every \
                 cell",
                "le nombre en {at} n'est pas un indice, faute de `\\` ; des candidats doivent \
                 remplir toutes les cases",
                at
            );
            return Err(cells[rank].place(Fault::from(cause)));
        }
        let listed: Vec<_> =
            cells.iter().map(|it| Some(it.digits).filter(|it| !it.is_empty())).collect();
        marks::puzzle(kakuro.clone(), &listed)
            .map_err(|clash| cells[clash.cell.index()].place(clash.into()))
    }
}

/// A square with no digit in it.
pub(super) fn token(square: &Square) -> String {
    let total = |total: Option<u32>| total.map(|total| total.to_string()).unwrap_or_default();
    match *square {
        Square::White => ".".into(),
        Square::BLANK => "#".into(),
        Square::Black { across, down } => format!("{}\\{}", total(down), total(across)),
    }
}

/// The rows in aligned columns, with the digits that are placed and any pencil marks.
pub(super) fn write(kakuro: &Kakuro, puzzle: &Puzzle) -> String {
    let (graph, grid, marked) = (puzzle.graph(), puzzle.grid(), !puzzle.start().removed.is_empty());
    let mut tokens: Vec<String> = kakuro.squares.iter().map(token).collect();
    let whites = tokens.iter_mut().filter(|token| *token == ".");
    for (token, cell) in whites.zip(graph.cells()).filter(|it| marked || !grid.is_open(it.1)) {
        let digits = graph.glyphs(grid.candidates(cell));
        // A dot would read back as a cell that can take anything.
        *token = if digits.is_empty() { "!".into() } else { digits };
    }
    let width = tokens.iter().map(String::len).max().unwrap_or(0) + 1;
    let mut out = puzzle.title().map(|title| format!("# Title: {title}\n")).unwrap_or_default();
    for row in tokens.chunks(kakuro.width) {
        out += row.iter().map(|token| format!("{token:width$}")).collect::<String>().trim_end();
        out.push('\n');
    }
    out
}
