//! Reads and writes Steve Simpson's `.non` format: one key to a line, and lists of clues after two
//! of them. Clues that people type under two headings are read the same way.

use std::collections::{BTreeMap, BTreeSet};

use super::clues::{COLUMN, Clues, ROW, decided, side};
use super::layout::Nonogram;
use super::palette::{self, Palette};
use super::typed::{self, Passage};
use crate::graph::{Block, Candidate};
use crate::language::{Term, phrase};
use crate::parse::{HEIGHT, WIDTH, fault};
use crate::puzzle::{Credit, Layout, Puzzle};
use crate::read::{Fault, Lines};

/// The key of each credit that the format has.
const CREDITS: [(Credit, &str); 5] = [
    (Credit::Source, "catalogue"),
    (Credit::Title, "title"),
    (Credit::Author, "by"),
    (Credit::Copyright, "copyright"),
    (Credit::Licence, "license"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Width,
    Height,
    Rows,
    Columns,
    Credit(Credit),
    Goal,
    Saved,
    /// Cells that the setter has filled. Other programs skip it, as they do any key they lack.
    Givens,
    Colour,
    Unknown,
}

impl Key {
    /// Whether a puzzle has it once at most.
    fn is_single(self) -> bool {
        match self {
            Key::Credit(credit) => matches!(credit, Credit::Title | Credit::Source),
            key => !matches!(key, Key::Colour | Key::Unknown),
        }
    }
}

/// The key that a line starts with, and the rest of it.
fn key(line: &str) -> Option<(Key, &str)> {
    let line = line.trim();
    // A Markdown heading of one word can be a key. Any other line that starts with `#` is a comment.
    let heading = line.trim_start_matches(['#', ' ']);
    let is_heading = heading.starts_with(char::is_uppercase)
        && ["rows", "columns"].contains(&&*crate::parse::key(heading));
    let line = if is_heading { heading } else { line.trim_start_matches(['*', '"']) };
    let end = |from: usize| {
        let word = line[from..].find(|c: char| !c.is_alphabetic() && c != '_');
        word.map_or(line.len(), |end| from + end)
    };
    if !line.starts_with(char::is_alphabetic) {
        return line.eq("--").then_some((Key::Unknown, ""));
    }
    // Some keys are two words, as `row clues` is.
    let ends = [line[end(0)..].starts_with(' ').then(|| end(end(0) + 1)), Some(end(0))];
    let known = ends.into_iter().flatten().filter(|&end| end < 20).find_map(|end| {
        let name = crate::parse::key(&line[..end]);
        let key = match &*name {
            "width" => Key::Width,
            "height" => Key::Height,
            "rows" => Key::Rows,
            "columns" => Key::Columns,
            "author" => Key::Credit(Credit::Author),
            "goal" | "solution" => Key::Goal,
            "saved" => Key::Saved,
            "givens" => Key::Givens,
            "colour" => Key::Colour,
            _ => Key::Credit(CREDITS.iter().find(|credit| credit.1 == name)?.0),
        };
        Some((key, &line[end..]))
    });
    let (key, rest) = known.unwrap_or((Key::Unknown, ""));
    let rest =
        rest.strip_prefix('"').filter(|rest| rest.starts_with([':', ',', ';'])).unwrap_or(rest);
    let rest = rest.trim_start_matches(|c: char| c.is_whitespace() || ":=,;*".contains(c));
    // A colour's line ends in its symbol, which can be any mark.
    let marks: &[char] = if key == Key::Colour { &[] } else { &[' ', '\t', ',', ';', ':', '*'] };
    Some((key, rest.trim_end_matches(marks)))
}

/// A line such as `Row 3: 2 1`: its list if it names one, its number and its clue.
fn labelled(line: &str) -> Option<(Option<Key>, usize, &str)> {
    let (name, number, clue) = typed::label(line)?;
    let list = match &*name.to_lowercase() {
        "" => None,
        "row" | "r" | "ligne" | "l" | "line" => Some(Key::Rows),
        "column" | "col" | "c" | "colonne" => Some(Key::Columns),
        _ => return None,
    };
    Some((list, number, clue))
}

pub(super) fn recognises(line: &str) -> bool {
    let is_number =
        |rest: &str| rest.trim_start_matches(['"', '-']).starts_with(|c: char| c.is_ascii_digit());
    match key(line) {
        Some((Key::Width | Key::Height, rest)) => {
            is_number(rest) || !rest.is_empty() && !rest.contains(' ')
        }
        Some((Key::Rows | Key::Columns, rest)) => !rest.contains(char::is_alphabetic),
        Some((Key::Goal, rest)) => rest.len() > 2 && rest.chars().all(|c| "01\"".contains(c)),
        Some((Key::Credit(Credit::Source), _)) => true,
        // A sudoku's rows may have labels too, but they have empty cells.
        _ => labelled(line)
            .is_some_and(|(list, _, clue)| list.is_some() && typed::is_short_clue(clue)),
    }
}

/// The key that says how many clues a list has.
fn size_of(list: Key) -> Key {
    if list == Key::Rows { Key::Height } else { Key::Width }
}

/// Whether a list has fewer clues than its size, if that is stated.
fn has_room(sections: &BTreeMap<Key, Passage>, list: Key) -> Option<bool> {
    let (section, size) =
        (sections.get(&list)?, sections.get(&size_of(list))?.value().parse().ok()?);
    let texts = section.body.iter().map(|line| &line.1).chain([&section.rest]);
    Some(texts.filter(|text| !text.is_empty()).count() < size)
}

/// `rows 5` was the height, and `columns 6` the width, if the same key `opened` its list later.
fn take_sizes(sections: &mut BTreeMap<Key, Passage>, opened: Key) {
    let other = if opened == Key::Rows { Key::Columns } else { Key::Rows };
    for list in [opened, other] {
        let stated = sections.get(&size_of(list)).map(Passage::value);
        let is_size = sections.get(&list).is_some_and(|section| {
            section.value().parse::<usize>().is_ok()
                && stated.is_none_or(|stated| stated == section.value())
                && section.body.iter().all(|line| line.1.is_empty())
        });
        let Some(size) = is_size.then(|| sections.remove(&list)).flatten() else { return };
        sections.insert(size_of(list), size);
    }
}

/// Whether a line with no key goes on with the current section, whatever else it could be: a long
/// clue looks like a sudoku's row, and so does a row of a goal.
fn goes_on(sections: &BTreeMap<Key, Passage>, current: Key, line: &str) -> bool {
    let Some(section) = sections.get(&current) else { return typed::is_like_clue(line) };
    let (line, after_gap) = (line.trim(), section.body.last().is_some_and(|it| it.1.is_empty()));
    let texts = || section.body.iter().map(|it| &it.1).chain([&section.rest]);
    match current {
        _ if line.is_empty() => false,
        Key::Goal | Key::Saved | Key::Givens => {
            let colours = || sections.get(&Key::Colour).into_iter().flat_map(|it| &it.body);
            let is_cell = |c: char| {
                "01?#.\" ".contains(c)
                    || texts().take(1).any(|first| first.contains(c))
                    || colours().any(|colour| colour.1.ends_with(c))
            };
            !section.has_text() || !after_gap && line.chars().all(is_cell)
        }
        Key::Rows | Key::Columns => {
            let count =
                |text: &str| text.split([' ', ',', ';', '\t']).filter(|it| !it.is_empty()).count();
            // Clues that are padded with zeros are all as long.
            let is_padded = || section.body.last().is_none_or(|last| count(&last.1) == count(line));
            let has_room = || has_room(sections, current).unwrap_or_else(is_padded);
            let is_nested =
                || line.starts_with(['[', '(', ']']) && !line.contains(char::is_alphabetic);
            typed::is_like_clue(line)
                || !after_gap && (line == "-" || is_nested())
                || !line.contains("..") && Palette::black().clue(line).is_ok() && has_room()
        }
        _ => typed::is_like_clue(line),
    }
}

/// A puzzle ends at a line of `====`, where one of its keys comes again, or where a line after its
/// clues `starts_another`.
pub(super) fn read(
    lines: &mut Lines<'_>,
    starts_another: impl Fn(&str) -> bool,
) -> Option<Result<Puzzle, Fault>> {
    // How many lines are this puzzle's for sure. Those after them may be the next one's title or frame.
    let mut kept = 0;
    let mut sections: BTreeMap<Key, Passage> = BTreeMap::new();
    let (mut current, mut ahead, first) = (Key::Unknown, 0, lines.number());
    let started = |sections: &BTreeMap<Key, Passage>| sections.keys().any(|key| key.is_single());
    // Looking ahead, and consuming only at the end, keeps a puzzle within the limit on a record.
    while let Some(line) = lines.peek(ahead) {
        let (number, in_list) = (first + ahead, matches!(current, Key::Rows | Key::Columns));
        // In a list of clues in colour, a line may start with a colour's name.
        let in_colour = in_list && sections.contains_key(&Key::Colour);
        let clue = |key: Key| {
            let second = line.split_whitespace().nth(1);
            in_colour
                && key == Key::Unknown
                && second.is_some_and(|word| word.starts_with(|c: char| c.is_ascii_digit()))
        };
        let complete = sections.contains_key(&Key::Rows) && sections.contains_key(&Key::Columns);
        let ends = |key: Key| key.is_single() || complete && key != Key::Unknown;
        let label = labelled(line).filter(|label| in_list || label.0.is_some());
        let keyed = key(line).filter(|&(key, _)| !clue(key));
        let is_own = match (label, keyed) {
            (Some((list, _, clue)), _) => list.is_some() || typed::is_like_clue(clue),
            (_, Some((key, _))) => key != Key::Unknown,
            _ => goes_on(&sections, current, line),
        };
        if !is_own && complete && starts_another(line) {
            let stays = |line: &(usize, String)| line.0 < first + kept || line.1.is_empty();
            sections.values_mut().for_each(|section| section.body.retain(stays));
            ahead = kept;
            break;
        }
        // A faulty clue is kept too, so that it is reported.
        let is_numbered = !line.trim().starts_with(['#', '/']) && line.contains(char::is_numeric);
        if is_own || in_list && keyed.is_none() && (is_numbered || line.trim() == "-") {
            kept = ahead + 1;
        }
        if let Some((list @ (Key::Rows | Key::Columns), "")) = keyed {
            take_sizes(&mut sections, list);
        }
        match (label, keyed) {
            (Some((Some(list), ..2, _)), _) if complete && list != current => break,
            (Some((list, rank, clue)), _) => {
                current = list.unwrap_or(current);
                let section = sections.entry(current).or_insert_with(|| Passage::new(number, ""));
                section.push_labelled(number, rank, clue);
            }
            // A file may keep several positions, of which the last is the latest.
            (_, Some((key @ (Key::Goal | Key::Saved), rest))) => {
                current = key;
                sections.insert(key, Passage::new(number, rest));
            }
            (_, Some((key, _)))
                if sections.get(&key).is_some_and(Passage::has_text) && ends(key) =>
            {
                break;
            }
            (_, Some((Key::Colour, rest))) => {
                current = Key::Unknown;
                sections.entry(Key::Colour).or_default().body.push((number, rest.to_owned()));
            }
            (_, Some((key, rest))) => {
                // A property may stand among the clues of a list.
                let is_property = matches!(key, Key::Unknown | Key::Credit(_));
                if !(is_property && in_list && has_room(&sections, current) == Some(true)) {
                    current = key;
                }
                let section = sections.entry(key).or_default();
                if !section.has_text() {
                    *section = Passage::new(number, rest);
                }
            }
            _ if line.trim().starts_with("====") && complete => break,
            _ if typed::is_rule(line) => {}
            _ if line.trim().starts_with(['#', '/'])
                && !matches!(current, Key::Goal | Key::Saved | Key::Givens) => {}
            _ => sections.entry(current).or_default().push(number, line),
        }
        ahead += 1;
    }
    lines.skip(ahead);
    started(&sections).then(|| puzzle(&sections).map_err(|fault| fault.on_line(first)))
}

/// Reads `a #ff0000` or `red FF0000 #`: a name, a colour and perhaps a symbol.
fn declare(palette: &mut Palette, entry: &str) -> Result<(), Fault> {
    let mut words = entry.split_whitespace();
    let (name, rgb) = (words.next().unwrap_or(""), palette::rgb(words.next().unwrap_or(""))?);
    if name != "background" {
        palette.add(name, palette::sole(words.next().unwrap_or(name)), Some(rgb))?;
    }
    Ok(())
}

fn puzzle(sections: &BTreeMap<Key, Passage>) -> Result<Puzzle, Fault> {
    let mut palette = Palette::default();
    for (line, entry) in sections.get(&Key::Colour).iter().flat_map(|section| &section.body) {
        declare(&mut palette, entry).map_err(|fault| fault.on_line(*line))?;
    }
    let lists = [Key::Rows, Key::Columns, Key::Goal, Key::Saved, Key::Givens, Key::Colour];
    let others = sections.iter().filter(|(key, _)| !lists.contains(key));
    let is_clue = |text: &str| Palette::black().clue(text).is_ok_and(|clue| !clue.is_empty());
    if let Some((line, text)) = others.flat_map(|(_, s)| &s.body).find(|(_, text)| is_clue(text)) {
        let cause = phrase!(
            "{text} is not part of `rows` or `columns`",
            "{text} ne fait partie ni de `rows` ni de `columns`",
            text = Fault::quote(text)
        );
        return Err(Fault::from(cause).on_line(*line));
    }
    let has_zeros =
        [Key::Rows, Key::Columns].iter().filter_map(|key| sections.get(key)).any(Passage::has_zero);
    let list = |key: Key, name: Term, size_name: Term| {
        let size = |size: &Passage| side(size_name, size.value()).map_err(|f| f.on_line(size.line));
        let size = sections.get(&size_of(key)).map(size).transpose()?;
        let missing =
            || fault!("the {name} clues are missing", "les indices de {name} manquent", name);
        sections.get(&key).ok_or_else(missing)?.clues(name, (size_name, size), has_zeros)
    };
    let rows = list(Key::Rows, ROW, HEIGHT)?;
    let columns = list(Key::Columns, COLUMN, WIDTH)?;
    // A letter need not be declared. In one list alone, it is more likely a slip than a colour.
    let down: BTreeSet<char> = columns.iter().flat_map(|clue| palette::letters(clue.1)).collect();
    let across = rows.iter().flat_map(|clue| palette::letters(clue.1));
    palette.add_letters(across.filter(|letter| down.contains(letter)))?;
    let layout = Clues::read(&rows, &columns, palette)?.layout()?;
    let cells = |key: Key, name: &str| -> Result<Vec<Candidate>, Fault> {
        let Some(grid) = sections.get(&key) else { return Ok(Vec::new()) };
        let text = grid.body.iter().fold(grid.rest.clone(), |text, (_, more)| text + more);
        let values = layout.palette.cells(&text.replace('"', ""), layout.graph().cells().len());
        values.map(decided).map_err(|fault| fault.under(name).on_line(grid.line))
    };
    let (givens, mut entries) = (cells(Key::Givens, "givens")?, cells(Key::Saved, "saved")?);
    entries.retain(|entry| givens.binary_search(entry).is_err());
    let mut puzzle = layout.puzzle(givens, entries)?;
    let is_doubtful = |list: Key| {
        !sections.contains_key(&size_of(list))
            && sections.get(&list).is_some_and(Passage::has_empty_end)
    };
    if !has_zeros && [Key::Rows, Key::Columns].into_iter().any(is_doubtful) {
        puzzle = puzzle.with_warning(
            "an empty row is taken as a clue at the start of a list, and as spacing at its end: \
             state the `width` and the `height` to be sure",
            "une ligne vide est tenue pour un indice en tête de liste, et pour un espacement à la \
             fin : donnez la `largeur` et la `hauteur` pour lever le doute",
        );
    }
    Ok(CREDITS.into_iter().fold(puzzle, |puzzle, (credit, _)| {
        let text = sections.get(&Key::Credit(credit)).map_or("", |section| &section.rest);
        let unquoted = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
        let text = unquoted('"').or_else(|| unquoted('\'')).unwrap_or(text);
        puzzle.with_credit(credit, &html_escape::decode_html_entities(text))
    }))
}

/// Colours are written in Nonny's dialect, which keeps their symbols.
pub(super) fn write(nonogram: &Nonogram, puzzle: &Puzzle) -> String {
    let (palette, (rows, columns)) = (&nonogram.palette, nonogram.clues());
    let mut out = String::new();
    for (credit, key) in CREDITS {
        let text = puzzle.credit(credit).map(html_escape::encode_double_quoted_attribute);
        out.extend(text.map(|text| format!("{key} \"{text}\"\n")));
    }
    out += &format!("width {}\nheight {}\n", columns.len(), rows.len());

    // A name must be one word that cannot be taken for a key.
    let fits = |name: &str| {
        name.chars().all(char::is_alphanumeric)
            && name != "background"
            && key(name).is_some_and(|(key, _)| key == Key::Unknown)
    };
    let own = palette.colours().iter().all(|colour| fits(&colour.name));
    let name = |rank: usize| {
        if own { palette.colours()[rank - 1].name.clone() } else { format!("ink{rank}") }
    };
    for (rank, colour) in (1..).zip(palette.colours()).filter(|_| !palette.is_plain()) {
        out += &format!("color {} {:06X} {}\n", name(rank), colour.rgb, colour.glyph);
    }
    let block = |block: &Block| match palette.is_plain() {
        true => block.len.to_string(),
        false => format!("{} {}", name(block.value.index()), block.len),
    };
    for (key, clues) in [("rows", rows), ("columns", columns)] {
        out += &format!("\n{key}\n");
        for clue in clues {
            let blocks = clue.iter().map(block).collect::<Vec<_>>().join(if palette.is_plain() {
                ","
            } else {
                " "
            });
            out.extend([if clue.is_empty() { "0" } else { &blocks }, "\n"]);
        }
    }
    let (givens, filled) = (puzzle.premises().placed, puzzle.start().placed);
    let last = if filled.len() == puzzle.graph().cells().len() { "goal" } else { "saved" };
    for (key, placed, before) in [("givens", givens, 0), (last, filled, givens.len())] {
        let mut grid = puzzle.spell_placed(placed).replace('/', "");
        if palette.is_plain() {
            grid = grid.replace('#', "1").replace('.', "0");
        }
        out.extend((placed.len() > before).then(|| format!("\n{key} \"{grid}\"\n")));
    }
    out
}
