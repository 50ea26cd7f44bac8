//! Reads and writes Steve Simpson's `.non` format: one key to a line, and lists of clues after two of them.

use std::collections::BTreeMap;

use super::bare::fit;
use super::clues::{Clues, decided, side};
use super::layout::Nonogram;
use super::palette::{self, Palette};
use crate::graph::Block;
use crate::puzzle::{Credit, Layout, Puzzle};
use crate::read::{Fault, Lines};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Width,
    Height,
    Rows,
    Columns,
    Credit(Credit),
    Catalogue,
    Goal,
    Saved,
    Colour,
    Unknown,
}

impl Key {
    /// Whether a puzzle has it once at most.
    fn is_single(self) -> bool {
        match self {
            Key::Credit(credit) => credit == Credit::Title,
            key => !matches!(key, Key::Colour | Key::Unknown),
        }
    }
}

/// What a key holds: the rest of its own line, and the lines up to the next key.
#[derive(Debug, Default)]
struct Section {
    line: usize,
    rest: String,
    body: Vec<(usize, String)>,
}

/// The key that a line starts with, and the rest of it.
fn key(line: &str) -> Option<(Key, &str)> {
    let line = line.trim();
    let (word, rest) = line.split_at(line.find(|c: char| !c.is_alphabetic()).unwrap_or(line.len()));
    let key = match word.to_lowercase().as_str() {
        "" => return None,
        "width" => Key::Width,
        "height" => Key::Height,
        "rows" => Key::Rows,
        "columns" | "cols" => Key::Columns,
        "title" => Key::Credit(Credit::Title),
        "by" | "author" => Key::Credit(Credit::Author),
        "copyright" => Key::Credit(Credit::Copyright),
        "license" | "licence" => Key::Credit(Credit::Licence),
        "catalogue" => Key::Catalogue,
        "goal" => Key::Goal,
        "saved" => Key::Saved,
        "color" | "colour" => Key::Colour,
        _ => Key::Unknown,
    };
    Some((key, rest.trim_start().trim_start_matches([':', '=']).trim()))
}

pub(super) fn recognises(line: &str) -> bool {
    match key(line) {
        Some((Key::Width | Key::Height, rest)) => !rest.is_empty(),
        Some((Key::Rows | Key::Columns, rest)) => !rest.contains(char::is_alphabetic),
        Some((Key::Catalogue, _)) => true,
        _ => false,
    }
}

/// A puzzle ends at a line of `====`, or where one of its keys comes again.
pub(super) fn read(lines: &mut Lines<'_>) -> Option<Result<Puzzle, Fault>> {
    let mut sections: BTreeMap<Key, Section> = BTreeMap::new();
    let (mut current, mut ahead, first) = (Key::Unknown, 0, lines.number());
    let started = |sections: &BTreeMap<Key, Section>| sections.keys().any(|key| key.is_single());
    // Looking ahead, and consuming only at the end, keeps a puzzle within the limit on a record.
    while let Some(line) = lines.peek(ahead) {
        let number = first + ahead;
        // In a list of clues in colour, a line may start with a colour's name.
        let in_colour =
            matches!(current, Key::Rows | Key::Columns) && sections.contains_key(&Key::Colour);
        let clue = |key: Key| {
            in_colour
                && key == Key::Unknown
                && line
                    .split_whitespace()
                    .nth(1)
                    .is_some_and(|word| word.starts_with(|c: char| c.is_ascii_digit()))
        };
        let complete = sections.contains_key(&Key::Rows) && sections.contains_key(&Key::Columns);
        let ends = |key: Key| key.is_single() || complete && key != Key::Unknown;
        match key(line).filter(|&(key, _)| !clue(key)) {
            Some((key, _)) if sections.contains_key(&key) && ends(key) => break,
            Some((Key::Colour, rest)) => {
                current = Key::Unknown;
                sections.entry(Key::Colour).or_default().body.push((number, rest.to_owned()));
            }
            Some((key, rest)) => {
                current = key;
                let section = Section { line: number, rest: rest.to_owned(), body: Vec::new() };
                sections.entry(key).or_insert(section);
            }
            None if line.trim().starts_with("====") && started(&sections) => break,
            None if line.trim().starts_with("====") => {}
            None if line.trim().starts_with('#') && !matches!(current, Key::Goal | Key::Saved) => {}
            None => {
                sections.entry(current).or_default().body.push((number, line.trim().to_owned()))
            }
        }
        ahead += 1;
    }
    (0..ahead).for_each(|_| lines.advance());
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

fn puzzle(sections: &BTreeMap<Key, Section>) -> Result<Puzzle, Fault> {
    let mut palette = Palette::default();
    for (line, entry) in sections.get(&Key::Colour).iter().flat_map(|section| &section.body) {
        declare(&mut palette, entry).map_err(|fault| fault.on_line(*line))?;
    }
    let lists = [Key::Rows, Key::Columns, Key::Goal, Key::Saved, Key::Colour];
    let others = sections.iter().filter(|(key, _)| !lists.contains(key));
    if let Some((line, text)) = others
        .flat_map(|(_, s)| &s.body)
        .find(|(_, text)| !text.is_empty() && Palette::black().clue(text).is_ok())
    {
        let cause = format!("{} is not part of `rows` or `columns`", Fault::quote(text));
        return Err(Fault::new(cause).on_line(*line));
    }
    let rows = list(sections, (Key::Rows, "row"), (Key::Height, "height"))?;
    let columns = list(sections, (Key::Columns, "column"), (Key::Width, "width"))?;
    let (layout, mut entries) = (Clues::read(&rows, &columns, palette)?.layout()?, Vec::new());
    if let Some(saved) = sections.get(&Key::Saved) {
        let text: String =
            saved.body.iter().fold(saved.rest.clone(), |text, (_, more)| text + more);
        let values = layout
            .palette
            .cells(&text.replace('"', ""), layout.graph().cells().len())
            .map_err(|fault| Fault::new(format!("`saved`: {}", fault.cause)).on_line(saved.line))?;
        entries = decided(values);
    }
    Ok(Credit::ALL.into_iter().fold(layout.puzzle(Vec::new(), entries)?, |puzzle, credit| {
        let text = sections.get(&Key::Credit(credit)).map_or("", |section| &section.rest);
        let text = text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(text);
        puzzle.with_credit(credit, &html_escape::decode_html_entities(text))
    }))
}

/// The clues of the rows or of the columns, each with the line of the file that holds it.
fn list<'s>(
    sections: &'s BTreeMap<Key, Section>,
    (key, name): (Key, &str),
    (size_key, size_name): (Key, &str),
) -> Result<Vec<(usize, &'s str)>, Fault> {
    let size = sections.get(&size_key);
    let size = size
        .map(|size| side(size_name, &size.rest).map_err(|f| f.on_line(size.line)))
        .transpose()?;
    let section =
        sections.get(&key).ok_or_else(|| Fault::new(format!("the {name} clues are missing")))?;
    let inline = section.rest.split('/').filter(|_| !section.rest.is_empty());
    let inline = inline.map(|clue| (section.line, clue.trim()));
    let mut lines: Vec<(usize, &str)> =
        inline.chain(section.body.iter().map(|(n, s)| (*n, &**s))).collect();
    fit(&mut lines, size);
    if let Some(size) = size.filter(|&size| size != lines.len()) {
        let cause =
            format!("the {size_name} is {size}, but {} {name} clues are given", lines.len());
        return Err(Fault::new(cause).on_line(section.line));
    }
    Ok(lines)
}

/// Colours are written in Nonny's dialect, which keeps their symbols.
pub(super) fn write(nonogram: &Nonogram, puzzle: &Puzzle) -> String {
    let (palette, (rows, columns)) = (&nonogram.palette, nonogram.clues());
    let mut out = String::new();
    for (credit, key) in Credit::ALL.into_iter().zip(["title", "by", "copyright", "license"]) {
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
    if !puzzle.start().placed.is_empty() {
        let mut grid = puzzle.spell_placed(puzzle.start().placed).replace('/', "");
        if palette.is_plain() {
            grid = grid.replace('#', "1").replace('.', "0");
        }
        out += &format!("\n{} \"{grid}\"\n", if grid.contains('?') { "saved" } else { "goal" });
    }
    out
}
