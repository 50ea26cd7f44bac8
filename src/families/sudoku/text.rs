//! Finds the sudokus among lines of text, each on one line or row by row.
//!
//! [`line`](super::line) says what each line is, and [`split`](super::split) cuts it into cells.
//! [`table`] squares rows into a grid, and [`cells`](super::cells) checks what each cell says. [`saved`] adds what
//! programs write around a puzzle.

use wide::u8x16;

use super::cells::{Asked, Token, Written, without_pluses};
use super::line::{Content, Row, Weight, classify};
use super::saved::{self, Preamble};
use super::shape::{Geometry, Variants, side_for};
use super::{Sudoku, codes, labels, setters, slots, table, wrapped};
use crate::graph::{Candidate, CellId, Value};
use crate::parse::{Fault, Lines, Options, fault, literal};
use crate::puzzle::Puzzle;

pub(super) fn recognises(line: &str, variants: Variants) -> bool {
    codes::recognises(line)
        || literal::opening(line).is_none()
            && match classify(line, 1, variants) {
                Content::Whole(..) => true,
                Content::Row(row) => row.weight == Weight::Solid && !labels::is_indexing(&row),
                _ => false,
            }
}

#[inline]
pub(super) fn read(lines: &mut Lines<'_>, options: &Options) -> Option<Result<Puzzle, Fault>> {
    let asked = match Asked::of(options) {
        Ok(asked) => asked,
        Err(fault) => return std::iter::from_fn(|| lines.take()).last().map(|_| Err(fault)),
    };
    if let Some(puzzle) = plain_line(lines.peek(0)?, asked) {
        lines.advance();
        return Some(Ok(puzzle));
    }
    read_as(lines, options, asked)
}

pub(super) fn read_as(
    lines: &mut Lines<'_>,
    options: &Options,
    asked: Asked,
) -> Option<Result<Puzzle, Fault>> {
    let mut preamble = Preamble::new(options.extension());
    loop {
        let (number, line) = (lines.number(), lines.peek(0)?);
        let plain = plain_line(line, asked).map(Ok);
        let read = if let Some(read) = plain
            .or_else(|| setters::read(line, asked.variants))
            .or_else(|| codes::read(line, asked))
            .or_else(|| saved::library_line(line, number, asked))
            .or_else(|| Some(slots::read(&slots::spaced(line, number)?, asked)))
        {
            lines.advance();
            read
        } else if options.is_foreign(&Sudoku, line) {
            return None;
        } else if let Some((cells, count)) = wrapped::find(lines, asked) {
            lines.skip(count);
            whole(&cells, asked)
        } else {
            let line = lines.peek(0)?;
            let content = classify(line, number, asked.variants);
            preamble.note(line, &content);
            match content {
                Content::Row(row) if !is_small_puzzle(lines, &row, asked) => {
                    let found = table::find(lines, 0, asked);
                    lines.skip(found.end);
                    found.caption.inspect(|caption| preamble.caption(caption));
                    let Some(table) = found.table else { continue };
                    let read = table.and_then(|table| from_table(&table, asked));
                    saved::with_progress(read, &preamble, lines, asked)
                }
                other => match one_line(lines, other, asked) {
                    Some(read) => read,
                    None => continue,
                },
            }
        };
        return Some(read.map(|puzzle| preamble.credit(puzzle)).map_err(|f| f.on_line(number)));
    }
}

/// Consumes one line, and reads the puzzle that it holds whole, if it does.
fn one_line(
    lines: &mut Lines<'_>,
    content: Content,
    asked: Asked,
) -> Option<Result<Puzzle, Fault>> {
    let line = lines.take()?;
    let heading = |line: &str| {
        let columns = labels::heading(&line.chars().collect::<Vec<_>>())?.0;
        (columns > 25).then_some(columns)
    };
    match content {
        Content::Refused(fault) => Some(Err(fault)),
        Content::Whole(..) | Content::Prose if heading(&line).is_some() => {
            lines.header = line;
            None
        }
        Content::Row(row) => {
            Some(ambiguity(lines, &row, asked).and_then(|()| whole(&row.cells, asked)))
        }
        Content::Whole(cells, others) => {
            // Under a header with a column for each cell, the columns before those are an index.
            let is_under = |_: &usize| lines.header.split([',', ';', '\t']).count() == cells.len();
            let index = heading(&lines.header)
                .filter(is_under)
                .map_or(0, |n| cells.len().saturating_sub(n));
            Some(whole(&cells[index..], asked).and_then(|puzzle| alone(puzzle, &others, asked)))
        }
        _ => None,
    }
}

/// A puzzle may share its line with its solution, or with a later position, but with no other puzzle.
fn alone(puzzle: Puzzle, others: &[Vec<Token>], asked: Asked) -> Result<Puzzle, Fault> {
    let is_another = |cells: &&Vec<Token>| {
        // A faulty puzzle has empty cells and several values, unlike a mask or a checksum.
        let is_faulty_puzzle = || {
            let has = |value: &usize| cells.iter().any(|cell| cell.number() == Some(*value));
            cells.iter().filter(|cell| cell.is_blank()).count() * 3 > cells.len()
                && (1..=9).filter(has).count() > 3
        };
        whole(cells, asked).map_or_else(
            |_| is_faulty_puzzle(),
            |other| {
                let (givens, theirs) = (puzzle.premises().placed, other.premises().placed);
                theirs.len() < cells.len() && !givens.iter().all(|given| theirs.contains(given))
            },
        )
    };
    match others.iter().find(is_another) {
        Some(cells) => Err(cells[0].place(fault!(
            "a second puzzle starts here: give each a line of its own",
            "une deuxième grille commence ici : donnez à chacune sa ligne"
        ))),
        None => Ok(puzzle),
    }
}

pub(super) fn from_table(table: &table::Table, asked: Asked) -> Result<Puzzle, Fault> {
    let (side, cells) = (table.0.len(), table.cells());
    let drawn = if asked.variants.has("latin") { None } else { table.box_width()? };
    let boxes = asked.boxes.or(drawn.map(|wide| (side / wide, wide)));
    Written::new(side, &cells).puzzle(Asked { boxes, ..asked })
}

/// The line that batches are made of: 81 digits and dots. Anything amiss is left to the long way.
#[inline]
fn plain_line(line: &str, asked: Asked) -> Option<Puzzle> {
    let (cells, rest) = line.as_bytes().split_first_chunk::<81>()?;
    let (givens, zeros, dots) =
        (among(cells, b'1', b'9'), among(cells, b'0', b'0'), among(cells, b'.', b'.'));
    // What follows is a rating, or a solution if it is long enough to be a second puzzle. Unlike a
    // jigsaw's regions, that has a digit twice running only where a row ends.
    let is_solution = |next: &[u8]| {
        next[..81].iter().all(|c| matches!(c, b'1'..=b'9'))
            && next[..81].windows(2).filter(|pair| pair[0] == pair[1]).count() < 9
    };
    let is_alone = match rest {
        [] => true,
        [b' ' | b'\t' | b',' | b';', rest @ ..] => {
            zeros | dots != 0 && (rest.len() < 81 || rest.len() < 162 && is_solution(rest))
        }
        _ => false,
    };
    let is_plain = givens | zeros | dots == (1 << 81) - 1 && is_alone && (zeros == 0 || dots == 0);
    if !is_plain || asked.symbols.is_some() || asked.boxes.is_some() {
        return None;
    }
    // Nine digits may be the slots of a solved row.
    let (count, mut left) = (givens.count_ones(), givens);
    if count == 9 {
        return None;
    }
    let given = |_| {
        let cell = left.trailing_zeros() as usize;
        left &= left - 1;
        Candidate::new(CellId::new(cell), Value::new((cells[cell] - b'1').into()))
    };
    let givens = (0..count).map(given).collect();
    Puzzle::new(Geometry::standard(9, asked.variants).layout().ok()?, givens, Vec::new()).ok()
}

/// A bit for each cell whose character lies in a range.
#[inline(always)]
fn among(cells: &[u8; 81], first: u8, last: u8) -> u128 {
    let mut bits = u128::from((first..=last).contains(&cells[80])) << 80;
    for (rank, &chunk) in cells.as_chunks().0.iter().enumerate() {
        let past = u8x16::from_array(chunk) - u8x16::splat(first);
        let within = past.min(u8x16::splat(last - first)).simd_eq(past);
        bits |= u128::from(within.to_bitmask()) << (16 * rank);
    }
    bits
}

/// Reads a whole puzzle that is written one character to a cell.
pub(super) fn whole_puzzle(word: &str, asked: Asked) -> Result<Puzzle, Fault> {
    match plain_line(word, asked).filter(|_| word.len() == 81) {
        Some(puzzle) => Ok(puzzle),
        None => whole(&without_pluses(Token::each(word, 1, 1)), asked),
    }
}

pub(super) fn whole(cells: &[Token], asked: Asked) -> Result<Puzzle, Fault> {
    if cells.len() == slots::COUNT {
        return slots::read(cells, asked);
    }
    Written::new(side_for(cells.len(), asked.variants)?, cells).puzzle(asked)
}

/// The side of a small puzzle that has about as many cells as this row, if there is one.
fn small_side(row: &Row, asked: Asked) -> Option<usize> {
    let near = |&side: &usize| asked.allows(side) && row.cells.len().abs_diff(side * side) <= 3;
    [4, 5].into_iter().find(near).filter(|_| row.weight == Weight::Solid)
}

/// The next lines that are as long as a small puzzle of this side, as many as it has cells.
fn like_rows(lines: &mut Lines<'_>, side: usize, asked: Asked) -> Vec<Row> {
    let mut rows = Vec::new();
    for ahead in 0..4 * side * side {
        match lines.peek(ahead).map(|line| classify(line, 0, asked.variants)) {
            Some(Content::Row(row)) if small_side(&row, asked) == Some(side) => rows.push(row),
            Some(Content::Row(row)) if row.weight != Weight::Solid => {}
            Some(Content::Blank | Content::Frame | Content::Comment) => {}
            _ => break,
        }
        if rows.len() == side * side {
            break;
        }
    }
    rows
}

/// Sixteen cells are a row of a 16×16, or all of a 4×4. The lines that follow vote by their values,
/// so that one faulty line, in its values or its length, does not decide for the rest.
fn is_small_puzzle(lines: &mut Lines<'_>, row: &Row, asked: Asked) -> bool {
    let Some(side) = small_side(row, asked) else { return false };
    if asked.symbols.is_some() {
        return true;
    }
    let rows = like_rows(lines, side, asked);
    let letter = |cell: &Token| cell.text.iter().any(|c| c.is_alphabetic() && !"xX".contains(*c));
    let size = |cell: &Token| cell.number().unwrap_or(if letter(cell) { usize::MAX } else { 0 });
    let largest = || rows.iter().filter_map(|row| row.cells.iter().map(size).max());
    let small = largest().filter(|largest| (1..=side).contains(largest)).count();
    // A spreadsheet's 9×9 can have as many fields, with its margins.
    let spare = row.cells.iter().filter(|cell| cell.text.is_empty()).count() > 3 && rows.len() > 1;
    match largest().filter(|&largest| largest > side).count() {
        0 => small > 0 || rows.len() < row.cells.len(),
        large => small >= large && !spare || rows.len() == 1,
    }
}

/// Refuses sixteen lines that are as good a 16×16 as they are sixteen 4×4s. The first is consumed.
fn ambiguity(lines: &mut Lines<'_>, first: &Row, asked: Asked) -> Result<(), Fault> {
    let sparse =
        |row: &Row| row.cells.len() == 16 && row.cells.iter().filter(|c| !c.is_blank()).count() < 4;
    if asked.symbols.is_some() || !sparse(first) {
        return Ok(());
    }
    let rows = like_rows(lines, 4, asked);
    let cells: Vec<Token> =
        [first].into_iter().chain(&rows).flat_map(|row| row.cells.clone()).collect();
    if rows.len() != 15 || !rows.iter().all(sparse) || whole(&cells, asked).is_err() {
        return Ok(());
    }
    let mut left = rows.len();
    while left > 0
        && let Some(line) = lines.take()
    {
        left -= usize::from(recognises(&line, asked.variants));
    }
    Err(fault!(
        "these lines could be one 16×16 or sixteen 4×4s: `--symbols 123456789ABCDEFG` or \
         `--symbols 1234` settles it",
        "ces lignes peuvent être un 16×16 ou seize 4×4 : `--symbols 123456789ABCDEFG` ou \
         `--symbols 1234` le précise"
    ))
}
