//! Reads Steve Simpson's `.non` format: one key to a line, and lists of clues after two of them.

use std::collections::BTreeMap;

use super::clues::{self, Clues, Which};
use crate::graph::{Block, Candidate, Graph};
use crate::puzzle::Puzzle;
use crate::read::{Fault, Lines};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Width,
    Height,
    Rows,
    Columns,
    Title,
    Catalogue,
    Goal,
    Saved,
    Colour,
    Unknown,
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
        "title" => Key::Title,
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
    let started =
        |sections: &BTreeMap<Key, Section>| sections.keys().any(|&key| key != Key::Unknown);
    // Looking ahead, and consuming only at the end, keeps a puzzle within the limit on a record.
    while let Some(line) = lines.peek(ahead) {
        let number = first + ahead;
        match key(line) {
            Some((key, _)) if key < Key::Colour && sections.contains_key(&key) => break,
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

fn puzzle(sections: &BTreeMap<Key, Section>) -> Result<Puzzle, Fault> {
    if let Some(section) = sections.get(&Key::Colour) {
        return Err(Fault::new("only black-and-white nonograms are read").on_line(section.line));
    }
    let lists = [Key::Rows, Key::Columns, Key::Goal, Key::Saved];
    let others = sections.iter().filter(|(key, _)| !lists.contains(key));
    if let Some((line, text)) = others
        .flat_map(|(_, s)| &s.body)
        .find(|(_, text)| clues::parse(text).is_ok() && !text.is_empty())
    {
        let cause = format!("{} is not part of `rows` or `columns`", Fault::quote(text));
        return Err(Fault::new(cause).on_line(*line));
    }
    let (row_lines, rows) = list(sections, (Key::Rows, "row"), (Key::Height, "height"))?;
    let (column_lines, columns) = list(sections, (Key::Columns, "column"), (Key::Width, "width"))?;
    let layout = Clues { rows, columns }.layout(|which| match which {
        Which::Row(n) => Some(row_lines[n]),
        Which::Column(n) => Some(column_lines[n]),
    })?;
    let (graph, mut entries) = (layout.graph(), Vec::new());
    if let Some(saved) = sections.get(&Key::Saved) {
        let text: String =
            saved.body.iter().fold(saved.rest.clone(), |text, (_, more)| text + more);
        let values = clues::cells(&text.replace('"', ""), graph.cells().len())
            .map_err(|fault| Fault::new(format!("`saved`: {}", fault.cause)).on_line(saved.line))?;
        entries.extend(graph.cells().zip(values).filter_map(|(c, v)| Some(Candidate::new(c, v?))));
    }
    let puzzle =
        Puzzle::new(layout, Vec::new(), Vec::new()).and_then(|p| p.with_progress(entries, []));
    let title = sections.get(&Key::Title).map_or("", |title| &title.rest);
    let title = title.strip_prefix('"').and_then(|title| title.strip_suffix('"')).unwrap_or(title);
    let puzzle = puzzle.map_err(|clash| Fault::new(clash.cause))?;
    Ok(puzzle.with_title(&html_escape::decode_html_entities(title)))
}

/// The clues of the rows or of the columns, and the line of the file that holds each.
fn list(
    sections: &BTreeMap<Key, Section>,
    (key, name): (Key, &str),
    (size_key, size_name): (Key, &str),
) -> Result<(Vec<usize>, Vec<Vec<Block>>), Fault> {
    let size = sections.get(&size_key).map(|size| {
        let limit = Graph::LINE_LIMIT;
        size.rest.parse().ok().filter(|size| (1..=limit).contains(size)).ok_or_else(|| {
            let cause =
                format!("the {size_name} must be 1 to {limit}, not {}", Fault::quote(&size.rest));
            Fault::new(cause).on_line(size.line)
        })
    });
    let size: Option<usize> = size.transpose()?;
    let section =
        sections.get(&key).ok_or_else(|| Fault::new(format!("the {name} clues are missing")))?;
    let inline = section.rest.split('/').filter(|_| !section.rest.is_empty());
    let inline = inline.map(|clue| (section.line, clue.trim()));
    let mut lines: Vec<(usize, &str)> =
        inline.chain(section.body.iter().map(|(n, s)| (*n, &**s))).collect();

    // A blank line is a clue with no block, unless the list is complete without it.
    let written = lines.iter().filter(|(_, clue)| !clue.is_empty()).count();
    if size == Some(written) {
        lines.retain(|(_, clue)| !clue.is_empty());
    }
    while lines.len() > size.unwrap_or(0) && lines.pop_if(|(_, clue)| clue.is_empty()).is_some() {}
    if let Some(size) = size.filter(|&size| size != lines.len()) {
        let cause =
            format!("the {size_name} is {size}, but {} {name} clues are given", lines.len());
        return Err(Fault::new(cause).on_line(section.line));
    }
    let clue = |&(line, clue): &(usize, &str)| {
        Ok((line, clues::parse(clue).map_err(|f| f.on_line(line))?))
    };
    lines.iter().map(clue).collect()
}
