//! Splits one line into cells: at its separators, at its walls, or after each character.

use super::cells::{Token, is_blank_mark, without_pluses};
use super::shape::Variants;
use crate::parse::literal::whole_number;

/// A piece of a line, and its column.
pub(super) type Word<'l> = (usize, &'l [char]);

pub(super) fn is_wall(c: char) -> bool {
    matches!(c, '|' | '¦' | '[' | ']' | '\u{2500}'..='\u{257f}')
}

pub(super) fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';' | '\t')
}

/// What may stand around a cell, and is no part of it.
pub(super) fn is_padding(c: char) -> bool {
    c.is_whitespace() || is_wall(c) || ",;\"'(){}/\\&".contains(c)
}

/// What lies between separators, even if that is nothing.
fn fields(line: &[char], separator: impl Fn(char) -> bool) -> Vec<Word<'_>> {
    let mut column = 1;
    let located = line.split(|&c| separator(c)).map(|word| {
        column += word.len() + 1;
        (column - word.len() - 1, word)
    });
    located.collect()
}

/// The runs of characters between separators.
pub(super) fn words(line: &[char], separator: impl Fn(char) -> bool) -> Vec<Word<'_>> {
    let mut words = fields(line, separator);
    words.retain(|(_, word)| !word.is_empty());
    words
}

fn trimmed((column, field): Word<'_>) -> Word<'_> {
    let start = field.iter().position(|&c| !is_padding(c)).unwrap_or(0);
    let end = field.iter().rposition(|&c| !is_padding(c)).map_or(0, |end| end + 1);
    (column + start, &field[start..end])
}

/// The cells of a line whose number is `number`.
pub(super) fn cells(line: &[char], number: usize, variants: Variants) -> Vec<Token> {
    let tokens = |words: &[Word<'_>]| -> Vec<Token> {
        words.iter().map(|&word| token(word, number, words.len())).collect()
    };
    // In a spreadsheet's row or a table's, an empty field is an empty cell.
    for fields in [separated(line), walled(line)].into_iter().flatten() {
        let cells = tokens(&fields);
        let filled = || cells.iter().filter(|cell| !cell.text.is_empty());
        let mut runs = filled().filter(|cell| {
            is_run(cell)
                || cell.text.iter().any(|&c| is_padding(c))
                || cell.text.len() > 3 && filled().count() == 1
        });
        // One bad field among cells is left for the error to point at.
        let stray = |run: &Token| run.text.iter().any(|c| c.is_alphabetic() && *c != 'x');
        let is_table = match (runs.next(), runs.next()) {
            (None, _) => filled().count() < cells.len() || are_cells(&cells, variants),
            (Some(run), None) => filled().count() > 1 && (stray(run) || cells.len() > 8),
            _ => false,
        };
        if is_table {
            return cells;
        }
    }
    let mut groups = words(line, is_padding);
    groups.retain(|(_, group)| !matches!(group, ['+' | ':']));
    let cells = tokens(&groups);
    if are_cells(&cells, variants) {
        return cells;
    }
    let each = groups.iter().flat_map(|&(column, group)| Token::each_of(group, number, column));
    without_pluses(each.collect())
}

fn separated(line: &[char]) -> Option<Vec<Word<'_>>> {
    let count = |mark: &char| line.iter().filter(|&c| c == mark).count();
    let mark = ['\t', ';', ','].into_iter().max_by_key(count).filter(|mark| count(mark) >= 3)?;
    // A comma after a row's closing bracket parts it from the next row.
    let end = line.iter().rposition(|c| "]})".contains(*c)).unwrap_or(line.len());
    Some(fields(&line[..end], |c| c == mark).into_iter().map(trimmed).collect())
}

fn walled(line: &[char]) -> Option<Vec<Word<'_>>> {
    let mut fields = fields(line, is_wall);
    fields.pop_if(|(_, field)| field.iter().all(|c| c.is_whitespace()));
    let outer = fields.first()?.1.iter().all(|c| c.is_whitespace());
    fields.drain(..usize::from(outer));
    // Among padded cells, two walls that touch are one thick wall.
    if fields.iter().any(|(_, field)| field.contains(&' ')) {
        fields.retain(|(_, field)| !field.is_empty());
    }
    (fields.len() >= 4).then(|| fields.into_iter().map(trimmed).collect())
}

/// One cell among `count` on its line, in the plainest spelling that means the same.
fn token((column, text): Word<'_>, line: usize, count: usize) -> Token {
    let mut token = Token::new(text, line, column);
    if text.len() < 2 {
        return token;
    }
    let word: String = text.iter().collect();
    let nothing = ["null", "none", "nil", "nan", "NA", "-1"].iter().any(|nothing| {
        *nothing == word || nothing.len() > 2 && nothing.eq_ignore_ascii_case(&word)
    });
    let doubled = matches!(text, [a, b] if a == b && is_blank_mark(*a)) && count > 8;
    let fraction = word.contains(".0")
        || word.contains("E+")
        || word.contains("e+")
        || word.ends_with('.') && text.len() == 2 && count > 8;
    let number = || whole_number(&word).filter(|number| (0..100).contains(number));
    let plain = if nothing || doubled {
        ".".to_owned()
    } else if let Some(number) = number().filter(|_| fraction) {
        number.to_string()
    } else if let Some(bold) = word.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"))
        && bold.chars().all(char::is_alphanumeric)
        && !bold.is_empty()
    {
        bold.to_owned()
    } else if let Some(placed) = word.strip_prefix('+')
        && (text.len() == 2 || text.len() == 3 && count > 9)
        && placed.chars().all(|c| c.is_ascii_digit() || c.is_ascii_uppercase())
    {
        token.entered = true;
        placed.to_owned()
    } else if let Some(marks) = unflagged(&word).filter(|_| count == 9) {
        marks
    } else if count == 9 && text.iter().filter(|c| !matches!(c, '1'..='9')).count() == 1 {
        // Forums flag the cells of a pattern, as in `*678`, and SudoCue a player's entry, as `u7`.
        token.entered = matches!(text, ['u', _]);
        word.trim_matches(is_flag).to_owned()
    } else {
        word
    };
    Token { text: plain.chars().collect(), ..token }
}

fn is_flag(c: char) -> bool {
    "*#^@+".contains(c) || c.is_ascii_lowercase() && c != 'x'
}

/// Several pencil marks, without what shows a step on them: flags for the cell's part in it, such as
/// `*` or `A`, and a `-` before each candidate that it removes. Those are still there before the step.
fn unflagged(word: &str) -> Option<String> {
    let inner = word.trim_start_matches(|c| is_flag(c) || matches!(c, 'A'..='F'));
    let inner = inner.trim_end_matches(is_flag);
    let rises = |run: &str| {
        !run.is_empty()
            && run.bytes().all(|byte| matches!(byte, b'1'..=b'9'))
            && run.as_bytes().is_sorted_by(|a, b| a < b)
    };
    let marks = inner.replace('-', "");
    let is_cell = marks.len() > 1 && word.len() <= inner.len() + 2;
    (is_cell && inner.strip_prefix('-').unwrap_or(inner).split('-').all(rises)).then_some(marks)
}

/// Whether a group has an empty cell in it, and so is more than one cell.
fn is_run(group: &Token) -> bool {
    let text = &group.text;
    text.len() > 1
        && (text.iter().any(|&c| is_blank_mark(c) || c == 'x') || text[2..].contains(&'0'))
}

/// Whether each group is one cell (a value, a number or pencil marks), and not a run of cells.
fn are_cells(groups: &[Token], variants: Variants) -> bool {
    let count = groups.len();
    if count < 4 || groups.iter().any(is_run) {
        return false;
    }
    // Groups of one length that add up to a row or a grid are runs, unless they read as marks.
    let total: usize = groups.iter().map(|group| group.text.len()).sum();
    let even = groups.iter().all(|group| group.text.len() == groups[0].text.len());
    let fits = variants.allows(total) || total == count * count;
    let marks = |group: &Token| {
        let value = |c: &char| c.to_digit(36).is_some_and(|d| (1..=count).contains(&(d as usize)));
        group.text.is_sorted_by(|a, b| a < b) && (count > 9 || group.text.iter().all(value))
    };
    let numbers = count > 8 && groups[0].text.len() == 2;
    total == count
        || !(even && fits)
        || numbers
        || variants.allows(count) && groups.iter().all(marks)
}
