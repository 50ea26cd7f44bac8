//! Says what one line of a sudoku file is: a row, a whole puzzle, or something around them.

use super::cells::{Token, is_blank_mark, without_pluses};
use super::labels;
use super::shape::Variants;
use super::split::{self, Word, is_padding, is_wall, words};
use crate::parse::{Fault, address, fault, narrow};

/// A row is at most 25 cells and a few labels, so this many can only be a whole puzzle.
const WHOLE: usize = 30;

/// No row has this many characters, even with all its pencil marks.
const WIDEST: usize = 1000;

/// No line of a sudoku has nearly this many characters.
pub(super) const LONGEST: usize = 100_000;

#[derive(Debug)]
pub(super) enum Content {
    Blank,
    Comment,
    Frame,
    /// Words, such as a title.
    Prose,
    /// A whole puzzle, and any other words on its line that could be one.
    Whole(Vec<Token>, Vec<Vec<Token>>),
    Row(Row),
    Refused(Fault),
}

/// How sure it is that a line is a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Weight {
    Solid,
    /// It has this mark alone, or only walls and separators: an empty row, a rule or a margin.
    Void(char),
    /// It is more like a number, a date or a few letters.
    Doubtful,
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub line: usize,
    pub text: Vec<char>,
    pub cells: Vec<Token>,
    pub weight: Weight,
    /// The number in a label such as `Row 3:`.
    pub label: Option<usize>,
}

fn is_lowercase_word(c: &char) -> bool {
    c.is_alphabetic() && !c.is_ascii_uppercase() && !matches!(c, 'x' | '〇')
}

pub(super) fn classify(line: &str, number: usize, variants: Variants) -> Content {
    let line = without_side_text(line);
    let ink = line.trim();
    if line.len() > LONGEST {
        return Content::Refused(fault!(
            "this line is far too long for a sudoku",
            "cette ligne est bien trop longue pour un sudoku"
        ));
    } else if ink.is_empty() && line.matches('\t').count() < 3 {
        return Content::Blank;
    }
    let mut text: Vec<char> = line.chars().map(narrow).collect();
    if ink.contains('#') {
        blank_hashes(&mut text);
    }
    if text.iter().find(|c| !c.is_whitespace()) == Some(&'#') && !is_error_cell(ink) {
        // `#2` numbers the puzzle that follows it.
        let label = ink[1..].split(|c| is_padding(c) || c == ':').next().unwrap_or_default();
        let is_number = label.len() < 10 && label.trim_end_matches('.').parse::<u32>().is_ok();
        return is_number.then(|| whole(&text, number)).flatten().unwrap_or(Content::Comment);
    } else if ink.starts_with("//") {
        return Content::Comment;
    }
    // Older forums draw walls with `!`. Elsewhere it is a cell with no candidate.
    if line.matches('!').count() > 1 && !text.iter().copied().any(is_wall) {
        text.iter_mut().filter(|c| **c == '!').for_each(|c| *c = '|');
    }
    let mut marks = text.iter().copied().filter(|&c| !is_padding(c));
    let first = marks.next();
    let uniform = marks.clone().all(|c| Some(c) == first);
    let stroke = |c: &char| matches!(c, '=' | '~' | '─' | '━' | '═' | '┄' | '╌' | '┈' | '┼');
    let bare = !ink.contains(char::is_alphanumeric);
    let drawn = bare && (text.iter().any(stroke) || ink.contains(['-', '_']) && !uniform);
    let ruled = uniform && first.is_none_or(|mark| "-_*".contains(mark)) && text.len() > WIDEST;
    if drawn || ruled {
        return Content::Frame;
    } else if uniform && first.is_none_or(|mark| "-_*xX".contains(mark)) {
        let (cells, weight) =
            (split::cells(&text, number, variants), Weight::Void(first.unwrap_or(' ')));
        return Content::Row(Row { line: number, text, cells, weight, label: None });
    } else if let Some(whole) = whole(&text, number) {
        // The code in another program's address is long too, but seldom of a puzzle's length.
        let is_code = |cells: &[Token]| {
            !is_square(cells.len())
                && cells.iter().any(|cell| cell.text[0].is_alphabetic())
                && address::find(line).is_some()
        };
        return match whole {
            Content::Whole(cells, _) if is_code(&cells) => Content::Prose,
            whole => whole,
        };
    }
    if is_game_id(ink) {
        return Content::Prose;
    }
    text.truncate(remark(&text));
    let label = labels::strip_named(&mut text);
    let cells = split::cells(&text, number, variants);
    let weight = weigh(&text, &cells);
    let values = || cells.iter().filter(|cell| cell.number().is_some() || cell.is_blank()).count();
    let numeric =
        values() * 4 >= cells.len() * 3 && cells.iter().filter(|c| !c.text.is_empty()).count() > 2;
    // One field of words among numbers is a faulty cell, and does not make the row a title.
    let mut wordy = cells.iter().filter(|cell| cell.text.iter().any(is_lowercase_word));
    let is_faulty_row =
        wordy.next().is_none_or(|cell| cell.text.len() > 1) && wordy.next().is_none();
    match weight {
        _ if cells.len() >= WHOLE && numeric => Content::Whole(cells, Vec::new()),
        _ if is_prose(&text) && !(numeric && is_faulty_row && cells.len() > 3) => Content::Prose,
        Weight::Solid if cells.len() >= WHOLE => Content::Whole(cells, Vec::new()),
        _ if cells.len() >= WHOLE => Content::Prose,
        _ if text.len() > WIDEST => Content::Refused(fault!(
            "this line is too long for a row",
            "ce texte est trop long pour une ligne de grille"
        )),
        _ => Content::Row(Row { line: number, text, cells, weight, label }),
    }
}

/// A line of a closed frame, without the words that stand apart to its right, such as a game's keys.
fn without_side_text(line: &str) -> &str {
    let is_edge = |c: char| matches!(c, '|' | '+' | '\u{2500}'..='\u{257f}');
    if !line.trim_start().starts_with(is_edge) {
        return line;
    }
    let Some((at, edge)) = line.rmatch_indices(is_edge).next() else { return line };
    let (frame, rest) = line.split_at(at + edge.len());
    let is_text = rest.starts_with("  ")
        && rest.trim_start().starts_with(|c: char| c.is_alphabetic() || c == '[' || c == '(')
        && rest.chars().filter(is_lowercase_word).count() > 1;
    if is_text && frame.matches(is_edge).count() > 1 { frame } else { line }
}

/// The cells of a word that has a character for each.
fn cells_of(&(column, word): &Word<'_>, line: usize) -> Vec<Token> {
    without_pluses(Token::each_of(word, line, column))
}

fn cell_count(word: &[char]) -> usize {
    if word.contains(&'+') { cells_of(&(1, word), 1).len() } else { word.len() }
}

/// Whether a line is one word that starts with a size, as `3x2:2/1/1/2/1.1` does.
fn is_game_id(ink: &str) -> bool {
    let sides = ink.split_once(':').and_then(|(size, _)| size.split_once('x'));
    sides.is_some_and(|(a, b)| a.parse::<u16>().is_ok() && b.parse::<u16>().is_ok())
        && ink.contains('/')
        && !ink.contains(' ')
}

fn is_square(count: usize) -> bool {
    count.isqrt().pow(2) == count
}

/// Rewrites `#` as `_` where it marks empty cells: in a word that is a whole puzzle, or in a line
/// that has nothing but a row's or a puzzle's cells, in even groups.
fn blank_hashes(text: &mut [char]) {
    let is_cells = |word: &[char]| word.iter().all(|c| matches!(c, '#' | '1'..='9'));
    let all = words(text, is_padding);
    let cells = || all.iter().flat_map(|word| word.1);
    let hashes = cells().filter(|&&c| c == '#').count();
    let is_grid = all.iter().all(|word| is_cells(word.1) && word.1.len() == all[0].1.len())
        && match cells().count() {
            9 => true,
            count @ (4 | 6 | 16 | 36 | 81) => (2..count).contains(&hashes),
            _ => false,
        };
    // A banner has its digits in one place, and a puzzle has them all over.
    let is_whole = |word: &[char]| {
        word.len() >= WHOLE && is_cells(word) && words(word, |c| c == '#').len() > 3
    };
    let found = all.iter().filter(|word| is_grid || is_whole(word.1));
    for span in found.map(|(column, word)| column - 1..column - 1 + word.len()).collect::<Vec<_>>()
    {
        text[span].iter_mut().filter(|c| **c == '#').for_each(|c| *c = '_');
    }
}

/// A long word without the mark that ends its sentence or the stars that make it bold, if that
/// leaves a square number of cells.
fn unpunctuated((column, word): Word<'_>, in_sentence: bool) -> Word<'_> {
    let unstopped = match word {
        [rest @ .., '.' | '?' | '!']
            if in_sentence || rest.ends_with(&['*', '*']) && rest[0] == '*' =>
        {
            rest
        }
        _ => word,
    };
    let inner = match unstopped {
        ['*', '*', inner @ .., '*', '*'] if !inner.contains(&'*') => (column + 2, inner),
        _ if in_sentence => (column, unstopped),
        _ => (column, word),
    };
    if word.len() >= WHOLE && !is_square(cell_count(word)) && is_square(cell_count(inner.1)) {
        inner
    } else {
        (column, word)
    }
}

/// Whether a row starts with a spreadsheet's `#N/A` or `#DIV/0!`, which is no comment.
fn is_error_cell(text: &str) -> bool {
    ["#N/A", "#DIV/", "#REF!", "#VALUE!", "#NAME?", "#NUM!"]
        .iter()
        .any(|error| text.starts_with(error))
}

/// Where a remark starts at the end of a row, or else the row's length.
fn remark(text: &[char]) -> usize {
    let last_wall = text.iter().rposition(|&c| is_wall(c) && c != ']').unwrap_or(0);
    let opens = |&at: &usize| match text[at..] {
        ['#', ..] if is_error_cell(&text[at..].iter().take(8).collect::<String>()) => false,
        ['#' | '←', ..] | ['/', '/', ..] | ['<', '-' | '=', ..] => true,
        _ => false,
    };
    (last_wall..text.len()).find(opens).unwrap_or(text.len())
}

fn weigh(text: &[char], cells: &[Token]) -> Weight {
    let glyphs = || cells.iter().flat_map(|cell| cell.text.iter().copied());
    let lettered = cells.len() > 8 && !glyphs().any(|c| c.is_ascii_uppercase());
    let is_clean = |c: char| {
        is_blank_mark(c)
            || c == '!'
            || c.is_ascii_alphanumeric() && (lettered || !is_lowercase_word(&c))
    };
    let mut strays: Vec<char> = (cells.iter())
        .filter_map(|cell| cell.text.iter().copied().find(|&c| !is_clean(c)))
        .collect();
    // One mark over and over stands for an empty cell.
    strays.dedup();
    let mut digits: Vec<char> = glyphs().filter(|c| matches!(c, '1'..='9')).collect();
    let (count, blanks) = (digits.len(), cells.iter().filter(|cell| cell.is_blank()).count());
    digits.sort_unstable();
    digits.dedup();
    let only_digits = glyphs().all(|c| c.is_ascii_digit());
    let gaps = text.windows(3).any(|run| matches!(run, ['1'..='9', ' ', ' ']));
    let marks = cells.iter().filter(|cell| cell.text.len() > 1).count() > 1;
    let solid = match cells.len() {
        _ if is_date(text) || is_starred(text) || strays.len() > 1 => false,
        7.. => true,
        _ if only_digits && count > 0 && text.iter().filter(|&&c| is_wall(c)).count() > 1 => true,
        _ if only_digits && count > 2 && gaps => true,
        ..4 => false,
        side => {
            let fits = digits.last().is_none_or(|&top| top as usize - '0' as usize <= side);
            blanks > 2 || count + blanks >= side && fits && (marks || digits.len() == count)
        }
    };
    if solid { Weight::Solid } else { Weight::Doubtful }
}

/// Whether it is a number that is set off, as in `*** 12 ***`.
fn is_starred(text: &[char]) -> bool {
    let parts = words(text, char::is_whitespace);
    matches!(parts[..], [(_, left), (_, middle), (_, right)]
        if left == right && !left[0].is_alphanumeric() && middle.len() != left.len() && left[0] != '.' && left.iter().all(|c| *c == left[0]))
}

fn is_date(text: &[char]) -> bool {
    let parts = words(text, |c| " -./".contains(c));
    let lengths: Vec<usize> = parts.iter().map(|(_, part)| part.len()).collect();
    let is_compact = match parts[..] {
        [(_, ['1', '9', rest @ ..] | ['2', '0', rest @ ..])] => {
            matches!(rest, ['0'..='9', '0'..='9', '0' | '1', '0'..='9', '0'..='3', '0'..='9'])
        }
        _ => false,
    };
    is_compact
        || matches!(lengths[..], [4, 2, 2] | [2, 2, 4])
            && parts[2].0 + lengths[2] - parts[0].0 == 10
            && parts.iter().all(|(_, part)| part.iter().all(char::is_ascii_digit))
}

/// The puzzle that a line holds whole, even a faulty one. Whatever stands around it is a label, a
/// rating, its solution or the rest of an address.
fn whole(line: &[char], number: usize) -> Option<Content> {
    let tokens = |word: &Word<'_>| cells_of(word, number);
    let is_address = line.windows(3).any(|run| run == [':', '/', '/']);
    let all = words(line, |c| is_padding(c) || "=:#<>".contains(c) || is_address && c == '?');
    let count = |word: &[char], test: fn(&char) -> bool| word.iter().filter(|c| test(c)).count();
    // Alone on its line, a 4×4 could be a row of a 16×16, and so it could after a row's label.
    let labelled = all.iter().any(|(_, word)| word.len() > 2 && word.len() != 16)
        && line.iter().all(|&c| c != '#');
    // One word may be a label, and then a dot too many is a cell too many.
    let is_spoken = |word: &&Word<'_>| word.1.len() < WHOLE && count(word.1, is_lowercase_word) > 1;
    let spoken = words(line, char::is_whitespace).iter().filter(is_spoken).count();
    let in_sentence = spoken > 1;
    let mut long: Vec<Word<'_>> = all.iter().map(|&word| unpunctuated(word, in_sentence)).collect();
    long.retain(|(_, word)| {
        let (len, letters) = (word.len(), count(word, is_lowercase_word));
        let digits = count(word, char::is_ascii_digit);
        let small = labelled && len == 16 && count(word, |c| matches!(c, '.' | '0'..='4')) == 16;
        // A checksum or an identifier is a long word too, but seldom of a puzzle's length.
        let gridlike = match len {
            ..WHOLE => false,
            WHOLE..64 => letters < 3 && (digits > 2 || count(word, |&c| c == '.') == len),
            _ => letters * 2 < len || (len - letters) * 6 >= len && (digits > 9 || len > 140),
        };
        small || gridlike
    });
    long.sort_by_key(|(_, word)| {
        let (len, full) =
            (cell_count(word), !word.iter().any(|&c| is_blank_mark(c) || "0xX".contains(c)));
        let likely = is_square(len) || (64..100).contains(&len);
        (!likely, word.iter().any(is_lowercase_word), full, len != 81)
    });
    let Some(&(column, word)) = long.first() else {
        let cells = in_groups(&all).map(|run| run.iter().flat_map(tokens).collect());
        return cells.map(|cells| Content::Whole(cells, Vec::new()));
    };
    // In an address, a name or an extension may touch the digits.
    let digits = words(word, |c| !c.is_ascii_digit()).into_iter().find(|run| run.1.len() == 81);
    let best =
        digits.filter(|_| is_address).map_or((column, word), |(at, run)| (column + at - 1, run));
    let others =
        long[1..].iter().filter(|other| cell_count(other.1).abs_diff(cell_count(word)) < 4).take(8);
    Some(Content::Whole(tokens(&best), others.map(tokens).collect()))
}

/// The 81 cells of a line that has them in even groups, with words before or after.
fn in_groups<'w, 'l>(all: &'w [Word<'l>]) -> Option<&'w [Word<'l>]> {
    let cells = |(_, word): &Word<'_>| word.iter().all(|&c| c.is_ascii_digit() || is_blank_mark(c));
    let mut runs = all.chunk_by(|a, b| a.1.len() == b.1.len() && cells(a) && cells(b));
    let run = runs.find(|run| run.len() * run[0].1.len() == 81)?;
    let others = all.iter().filter(|word| cells(word)).count().saturating_sub(run.len());
    let words = all.iter().filter(|word| !cells(word)).count();
    let has_blank = run.iter().any(|(_, word)| word.iter().any(|&c| c == '0' || is_blank_mark(c)));
    // With nothing but numbers around them, there is no telling which of those are cells.
    let is_apart = words > 0 || run[0].1.len() > 3 && others < 3;
    let near = |word: &Word<'_>| cells(word) && word.1.len() > 6 && word.1.len() != run[0].1.len();
    (has_blank && is_apart && others < 6 && !all.iter().any(near)).then_some(run)
}

/// Rows of large grids are letters too, but with marks for empty cells or in one case throughout.
fn is_prose(line: &[char]) -> bool {
    let wordy = |(_, word): &Word<'_>| {
        let nothing = ["None", "null", "NaN", "nan", "nil"]
            .iter()
            .any(|it| it.chars().eq(word.iter().copied()));
        let capital = matches!(word, ['A'..='Z', 'a'..='w' | 'y' | 'z']);
        !nothing && (word.len() >= 3 || capital) && word.iter().any(|c| *c != word[0])
    };
    let marks = line.iter().filter(|&&c| is_blank_mark(c) || c == '0').count();
    let cells = line.iter().filter(|c| c.is_alphanumeric()).count() + marks;
    let lower = line.iter().filter(|c| is_lowercase_word(c)).count();
    let upper = line.iter().filter(|c| c.is_ascii_uppercase()).count();
    let spaced = line.iter().filter(|c| c.is_whitespace()).count();
    let mut letters: Vec<char> = line.iter().copied().filter(|c| c.is_alphabetic()).collect();
    letters.sort_unstable();
    let repeats =
        letters.windows(2).any(|pair| pair[0] == pair[1] && !matches!(pair[0], 'x' | 'X'));
    let punctuated = line.iter().any(|c| ":#(/".contains(*c));
    let rising = || words(line, is_padding).iter().all(|word| word.1.is_sorted_by(|a, b| a < b));
    let row_of_letters = match (lower, upper) {
        _ if punctuated || !letters.iter().all(char::is_ascii) => false,
        // Pencil marks rise, and a row of them has a separator for each cell.
        (0, _) if line.iter().filter(|&&c| is_padding(c)).count() >= 9 && rising() => true,
        (0, _) if cells < 9 => false,
        (0, _) if !repeats && spaced != 1 || marks >= 3 || spaced >= 11 => true,
        (0, _) => marks > 0 && spaced == 0 && !line.iter().copied().any(split::is_separator),
        (_, 0) => cells >= 9 && marks >= 3 && !repeats,
        _ => false,
    };
    words(line, |c| !c.is_alphabetic()).iter().any(wordy) && !row_of_letters
        || lower > 0 && line.iter().any(|c| matches!(c, ':' | '='))
}
