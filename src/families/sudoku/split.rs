//! Says what one line of a sudoku file is, and splits it into cells.

use super::cells::{Token, is_blank_mark};
use super::shape::Variants;

/// A row is at most 25 cells, so an unbroken word this long can only be a whole puzzle.
const WHOLE: usize = 30;

/// No line of a sudoku has nearly this many characters.
const LONGEST: usize = 100_000;

#[derive(Debug)]
pub(super) enum Content {
    Blank,
    Comment,
    /// Part of a frame. If it is all dashes it may be an empty row, of this many cells.
    Frame(Option<usize>),
    /// Words, such as a title.
    Prose,
    /// A whole puzzle as one word, and the column where that starts.
    Whole(String, usize),
    Cells(Vec<Token>),
    /// Something that would be misread as cells, and why it is refused.
    Refused(&'static str),
}

/// Full-width forms, as East Asian keyboards type them, stand for their ASCII twins.
fn narrow(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(c as u32 - 0xfee0).unwrap_or(c),
        '\u{feff}' => ' ',
        _ => c,
    }
}

fn is_wall(c: char) -> bool {
    matches!(c, '|' | '[' | ']' | '"' | '\u{2500}'..='\u{257f}')
}

fn is_lowercase_word(c: &char) -> bool {
    c.is_alphabetic() && !c.is_ascii_uppercase() && *c != 'x'
}

/// The runs of characters between separators, each with its column.
fn words(line: &[char], separator: impl Fn(char) -> bool) -> Vec<(usize, &[char])> {
    let mut column = 1;
    let located = line.split(|&c| separator(c)).map(|word| {
        column += word.len() + 1;
        (column - word.len() - 1, word)
    });
    located.collect()
}

pub(super) fn classify(line: &str, number: usize, variants: Variants) -> Content {
    if line.len() > LONGEST {
        return Content::Refused("this line is far too long for a sudoku");
    }
    let line: Vec<char> = line.chars().map(narrow).collect();
    let ink: Vec<char> = line.iter().copied().filter(|c| !c.is_whitespace()).collect();
    match ink[..] {
        [] if line.iter().filter(|&&c| c == '\t').count() < 3 => return Content::Blank,
        ['#', ..] | ['/', '/', ..] => return Content::Comment,
        ['{', '"', ..] | ['[', '{', ..] => {
            return Content::Refused(
                "JSON is read only as one object after another, from the start of an input",
            );
        }
        [':', digit, ..] if digit.is_ascii_digit() => {
            return Content::Refused(
                "HoDoKu's library lines are not read: give the position as pencil marks",
            );
        }
        _ => {}
    }
    let stroke = |c: &char| matches!(c, '-' | '=' | '─' | '━' | '═' | '`' | '~');
    let bare = !ink.iter().any(|c| c.is_alphanumeric() || matches!(c, ',' | ';'));
    if bare && (ink.iter().any(stroke) || !ink.is_empty() && ink.iter().copied().all(is_wall)) {
        let dashes = ink.iter().all(|&c| c == '-' || c == '|');
        return Content::Frame(dashes.then(|| ink.iter().filter(|&&c| c == '-').count()));
    }
    if let Some((column, word)) = whole_word(&line) {
        return Content::Whole(word.iter().collect(), column);
    }
    let line = &line[..line.iter().position(|&c| c == '#').unwrap_or(line.len())];
    if is_prose(line) { Content::Prose } else { Content::Cells(cells(line, number, variants)) }
}

/// The word that is meant as a whole puzzle, even a faulty one, and its column. Whatever stands
/// around it is a label, a rating or the rest of an address.
fn whole_word(line: &[char]) -> Option<(usize, &[char])> {
    let mut words = words(line, |c| c.is_whitespace() || ",;\"'=&/:()[]#".contains(c));
    words.retain(|(_, word)| !word.is_empty());
    // Alone on its line, a 4×4 could be a row of a 16×16.
    let labelled = words.len() > 1 && !line.contains(&'#');
    let puzzles = words.into_iter().filter(|(_, word)| {
        let count = |test: fn(&char) -> bool| word.iter().filter(|c| test(c)).count();
        let (cells, letters) = (count(|&c| !is_wall(c)), count(is_lowercase_word));
        let gridlike = letters * 2 < cells || (cells - letters) * 6 >= cells && cells >= 2 * WHOLE;
        let small = labelled && cells == 16 && count(|c| matches!(c, '.' | '0'..='4')) == 16;
        small || cells >= WHOLE && gridlike && !word.contains(&'|')
    });
    // A checksum or an identifier is a long word too, but seldom of a puzzle's length.
    let unlikely = |word: &[char]| {
        let len = word.len();
        (len != 81, len.isqrt().pow(2) != len, word.iter().any(is_lowercase_word))
    };
    puzzles.min_by_key(|(_, word)| unlikely(word))
}

/// Rows of large grids are letters too, but with marks for empty cells or in one case throughout.
fn is_prose(line: &[char]) -> bool {
    let words = words(line, |c| !c.is_alphabetic());
    let wordy = |word: &[char]| word.len() >= 3 && word.iter().any(|c| !matches!(c, 'x' | 'X'));
    let marks = line.iter().filter(|&&c| is_blank_mark(c) || c == '0').count();
    let cells = line.iter().filter(|c| c.is_alphanumeric()).count() + marks;
    let lower = line.iter().filter(|c| is_lowercase_word(c)).count();
    let upper = line.iter().filter(|c| c.is_ascii_uppercase()).count();
    let spaced = line.iter().filter(|c| c.is_whitespace()).count();
    let mut letters: Vec<char> = line.iter().copied().filter(|c| c.is_alphabetic()).collect();
    letters.sort_unstable();
    let repeats =
        letters.windows(2).any(|pair| pair[0] == pair[1] && !matches!(pair[0], 'x' | 'X'));
    let row_of_letters = match (lower, upper) {
        (0, _) => cells >= 9 && (!repeats || marks >= 3 || spaced >= 11 || spaced == 0),
        (_, 0) => cells >= 9 && marks >= 3 && !repeats,
        _ => false,
    };
    words.iter().any(|(_, word)| wordy(word)) && !row_of_letters || lower > 0 && line.contains(&':')
}

fn cells(line: &[char], number: usize, variants: Variants) -> Vec<Token> {
    let token =
        |&(column, text): &(usize, &[char])| Token { text: text.into(), line: number, column };
    let padding = |c: char| c.is_whitespace() || is_wall(c);

    // In a spreadsheet's row, an empty field is an empty cell.
    let delimits = |&mark: &char| line.iter().filter(|&&c| c == mark).count() >= 3;
    if let Some(mark) = [',', ';', '\t'].into_iter().find(delimits) {
        let end = line.iter().rposition(|&c| c == ']').unwrap_or(line.len());
        let fields = words(&line[..end], |c| c == mark).into_iter().map(|(column, field)| {
            let start = field.iter().position(|&c| !padding(c)).unwrap_or(0);
            let end = field.iter().rposition(|&c| !padding(c)).map_or(0, |end| end + 1);
            token(&(column + start, &field[start..end]))
        });
        return fields.collect();
    }

    let mut groups = words(line, padding);
    groups.retain(|(_, group)| !group.is_empty());
    let tokens: Vec<Token> = groups.iter().map(token).collect();
    if are_cells(&tokens, variants) {
        return tokens;
    }
    let each = |(column, group): &(usize, &[char])| {
        Token::each(&group.iter().collect::<String>(), number, *column)
    };
    groups.iter().flat_map(each).collect()
}

/// Whether each group is one cell (a value, a number or pencil marks), and not a run of cells.
fn are_cells(groups: &[Token], variants: Variants) -> bool {
    let (count, long) = (groups.len(), || groups.iter().filter(|group| group.text.len() > 1));
    let has_blank = |group: &Token| {
        group.text.iter().any(|&c| is_blank_mark(c) || c == 'x') || group.text[2..].contains(&'0')
    };
    if count < 4 || long().any(has_blank) {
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
    let numbers = count > 9 && groups[0].text.len() == 2;
    !(even && fits) || numbers || variants.allows(count) && groups.iter().all(marks)
}
