//! Joins a one-line puzzle that runs over several lines, as mail wraps it or as three bands of 27.
//!
//! Lines are joined only if they make a whole grid to the cell. Otherwise each is reported by itself.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::cells::{Asked, Token, is_blank_mark, without_pluses};
use super::split::{Word, is_wall, words};
use super::{slots, text};
use crate::parse::Lines;

/// Longer than any row, and no longer than a line of mail. A line that lacks only a cell or two is
/// reported at once, since its sender may be waiting for the answer.
const WIDTHS: RangeInclusive<usize> = 26..=78;

/// More lines than the slots of a 9×9 take, with a frame.
const REACH: usize = 40;

/// The characters of a line that could be one of these, without mail's `=` for a soft break.
fn characters(line: &str) -> Option<Vec<char>> {
    (line.len() < 400).then(|| line.trim_end().trim_end_matches('=').chars().collect())
}

fn groups(text: &[char]) -> Vec<Word<'_>> {
    words(text, |c| c == ' ' || is_wall(c))
}

fn is_long((_, word): &Word<'_>) -> bool {
    word.len() >= *WIDTHS.start()
}

fn is_cells((_, word): &Word<'_>) -> bool {
    word.iter().all(|&c| matches!(c, '0'..='9' | 'A'..='Y' | 'x' | '+') || is_blank_mark(c))
}

fn tokens(groups: &[Word<'_>], line: usize) -> Vec<Token> {
    groups.iter().flat_map(|&(column, word)| Token::each_of(word, line, column)).collect()
}

/// The cells of a line that could be the first, and whether they are in groups.
fn opening(line: &str, number: usize) -> Option<(Vec<Token>, bool)> {
    let text = characters(line).filter(|_| !line.trim_start().starts_with(['#', '/']))?;
    let all = groups(&text);
    let (last, label) = all.split_last()?;
    let is_even = all.iter().all(|word| word.1.len() == last.1.len());
    // After a sentence, there may be room for only a few cells.
    let is_start = !label.iter().all(is_cells)
        && text.len() >= 60
        && last.1.len() >= 9
        && last.1.iter().any(|&c| c == '0' || is_blank_mark(c));
    let own = match last.1.len() {
        _ if (is_long(last) || is_start) && !label.iter().any(is_long) => {
            std::slice::from_ref(last)
        }
        1 | 3 | 9 if is_even => &all[..],
        _ => return None,
    };
    // A frame has two marks or no digit, and a row of pencil marks has no empty cell.
    let glyphs = || own.iter().flat_map(|word| word.1).copied();
    let marks: BTreeSet<char> = glyphs().filter(|&c| is_blank_mark(c)).collect();
    let cells = tokens(own, number);
    let fits = own.iter().all(is_cells)
        && marks.len() < 2
        && glyphs().any(|c| c.is_ascii_alphanumeric() || c == '.')
        && (own.len() == 1 || cells.iter().any(Token::is_blank) || slots::are_slots(&cells));
    fits.then_some((cells, own.len() > 1))
}

/// The cells that a later line starts with, unless some other code follows them.
fn sequel(line: &str, number: usize, grouped: bool) -> Vec<Token> {
    let text = characters(line).unwrap_or_default();
    let all = groups(&text);
    if all.iter().skip(1).any(is_long) {
        return Vec::new();
    }
    let count = all.iter().take_while(|word| is_cells(word)).count();
    tokens(&all[..if grouped { count } else { count.min(1) }], number)
}

/// How many values these cells are written in.
fn values(cells: &[Token]) -> usize {
    let filled = cells.iter().filter(|cell| !cell.is_blank());
    filled.map(|cell| &cell.text).collect::<BTreeSet<_>>().len()
}

fn is_whole(cells: &[Token]) -> bool {
    match cells.len() {
        81 => values(cells) <= 9 && !slots::are_slots(cells),
        count @ (144 | 256 | 625) => (10..=count.isqrt()).contains(&values(cells)),
        count => count == slots::COUNT,
    }
}

/// The cells of the puzzle that starts on the next line and runs on, and how many lines it takes.
pub(super) fn find(lines: &mut Lines<'_>, asked: Asked) -> Option<(Vec<Token>, usize)> {
    let first = lines.number();
    let (mut cells, grouped) = opening(lines.peek(0)?, first)?;
    let (side, slotted) = (cells.len().isqrt(), slots::are_slots(&cells));
    let widths = *WIDTHS.start()..=if slotted { 81 } else { *WIDTHS.end() };
    // A 6×6 is common enough to be taken for one even if it is faulty.
    let is_small = side * side == cells.len()
        && !slotted
        && (side == 6 && values(&cells) <= side || text::whole(&cells, asked).is_ok());
    let mut last = if grouped { cells.len() } else { cells.len().max(*WIDTHS.start()) };
    let mut ahead = 1;
    while !is_small && widths.contains(&last) && ahead < REACH {
        let line = lines.peek(ahead)?;
        ahead += 1;
        if slotted && cells.len() % 81 == 0 && !line.contains(|c: char| c.is_alphanumeric()) {
            continue;
        }
        let more = sequel(line, first + ahead - 1, grouped);
        last = more.len();
        cells.extend(more);
        let joined = without_pluses(cells.clone());
        if is_whole(&joined) {
            // More lines like the last are the rows of a grid, or of grids that lie side by side.
            let is_row = joined.len() == 81 && (grouped && last == 27 || (4..26).contains(&last));
            let goes_on = |line: &str| sequel(line, 0, grouped).len() == last;
            return (!(is_row && lines.peek(ahead).is_some_and(goes_on)))
                .then_some((joined, ahead));
        }
    }
    None
}
