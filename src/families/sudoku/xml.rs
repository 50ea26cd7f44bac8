//! Reads OpenSudoku's collections and exports: XML with a `game` element for each puzzle.

use super::cells::Asked;
use super::{saved, text};
use crate::graph::{Value, Values};
use crate::parse::fault;
use crate::parse::xml;
use crate::puzzle::{Credit, Puzzle};
use crate::read::{Fault, Lines, Options, Puzzles};

/// What a collection says of all its puzzles.
const CREDITS: [(Credit, &str); 6] = [
    (Credit::Title, "name"),
    (Credit::Author, "author"),
    (Credit::Source, "source"),
    (Credit::Address, "sourceURL"),
    (Credit::Date, "created"),
    (Credit::Level, "level"),
];

pub(super) fn document(lines: &mut Lines<'_>, first: usize, options: &Options) -> Option<Puzzles> {
    let telling = |line: &str| line.contains("<opensudoku");
    if !(first..first + 8)
        .map_while(|rank| lines.peek(rank).filter(|l| l.trim_start().starts_with('<')).map(telling))
        .any(|found| found)
    {
        return None;
    }
    let read = xml::parse(lines, first, |root, source| {
        let said = |&(credit, tag): &(Credit, &str)| {
            let element = root.children().find(|node| node.has_tag_name(tag))?;
            Some((credit, element.text()?.chars().take(1024).collect::<String>()))
        };
        let games = root.descendants().filter(|node| node.has_tag_name("game"));
        let games: Vec<_> = games
            .map(|game| (source.line(game), game.attribute("data").unwrap_or("").to_owned()))
            .collect();
        if games.is_empty() {
            return Err(fault!(
                "this XML has no `game` element",
                "ce XML n'a pas d'élément `game`"
            )
            .on_line(source.line(root)));
        }
        Ok((Asked::of(options)?, CREDITS.iter().filter_map(said).collect::<Vec<_>>(), games))
    });
    let (asked, credits, games) = match read {
        Ok(read) => read,
        Err(fault) => return Some(Box::new([Err(fault)].into_iter())),
    };
    Some(Box::new(games.into_iter().map(move |(line, data)| {
        let puzzle = game(data.trim(), asked).map_err(|fault| fault.unplaced().on_line(line))?;
        Ok(puzzle.with_credits(credits.iter().cloned()))
    })))
}

/// A game is its digits, or a version and then some fields for each cell: its value, its notes, more
/// notes and a colour in later versions, and whether the player may change it.
fn game(data: &str, asked: Asked) -> Result<Puzzle, Fault> {
    let Some(rest) = data.strip_prefix("version:") else { return text::whole_puzzle(data, asked) };
    let (version, rest) = rest.trim_start().split_once(char::is_whitespace).unwrap_or((rest, ""));
    let width = match version {
        "1" | "2" | "3" => 3,
        "4" => 4,
        "5" => 5,
        _ => {
            let version = Fault::quote(version.trim());
            return Err(fault!(
                "version {version} of OpenSudoku's games is not supported",
                "la version {version} des parties d'OpenSudoku n'est pas prise en charge"
            ));
        }
    };
    // Version 2 doubles some bars.
    let fields: Vec<&str> = rest.split('|').map(str::trim).filter(|it| !it.is_empty()).collect();
    let (count, expected) = (fields.len(), 81 * width);
    if count != expected {
        return Err(fault!(
            "this game has {count} fields, {expected} expected",
            "cette partie a {count} champs au lieu de {expected}"
        ));
    }
    let (mut givens, mut entries, mut notes) = (String::new(), Vec::new(), Vec::new());
    for cell in fields.chunks(width) {
        let value = cell[0].parse().ok().filter(|&value: &usize| value <= 9 && cell[0].len() == 1);
        let (Some(value), Some(noted), editable @ ("0" | "1")) =
            (value, noted(cell[1], version), cell[width - 1])
        else {
            let cell = Fault::quote(&cell.join("|"));
            return Err(fault!(
                "{cell} is no cell in OpenSudoku's games",
                "{cell} n'est pas une case dans une partie d'OpenSudoku"
            ));
        };
        givens += if editable == "0" { cell[0] } else { "0" };
        entries.push(Some(value).filter(|&value| value > 0));
        notes.push(Some(noted).filter(|_| value == 0));
    }
    let puzzle = saved::with_entries(text::whole_puzzle(&givens, asked)?, &entries)?;
    // Notes in a few cells are reminders, and need not list all that is left there.
    if notes.iter().flatten().any(|noted| noted.is_empty()) {
        return Ok(puzzle);
    }
    let start = puzzle.grid();
    let open = start.graph().cells().zip(notes).filter_map(|(cell, noted)| Some((cell, noted?)));
    let erased = open.flat_map(|(cell, noted)| (start.candidates(cell) - noted).at(cell));
    saved::played(puzzle, Vec::new(), erased.collect())
}

/// Notes are listed as `1,4,` in version 1, and have a bit each since.
fn noted(field: &str, version: &str) -> Option<Values> {
    if version == "1" {
        let digits = field.split(',').filter(|digit| !matches!(*digit, "" | "-"));
        let value =
            |digit: &str| digit.parse().ok().filter(|digit: &usize| (1..=9).contains(digit));
        return digits.map(|digit| Some(Value::new(value(digit)? - 1))).collect();
    }
    let bits = field.parse().ok().filter(|&bits: &u16| bits < 512)?;
    Some((0..9).filter(|bit| bits >> bit & 1 == 1).map(Value::new).collect())
}
