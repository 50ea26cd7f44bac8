//! The formats of setters' programs: f-puzzles, SudokuPad, SudokuMaker and Interactive Sudoku Solver.
//!
//! Each only maps its items to kinds of clue. What it does not know it refuses by name, and what may
//! hide a rule gives a warning, so that no other puzzle is ever solved in silence.

mod fpuzzles;
mod fpuzzles_link;
mod iss;
mod lz;
mod maker;
mod sketch;

use serde_json::Value as Json;

use super::shape::Variants;
use crate::families::file::clues;
use crate::language::Term;
use crate::parse::{address, fault, literal};
use crate::puzzle::Puzzle;
use crate::read::Fault;
pub(super) use fpuzzles_link::write;

/// What a line holds, still percent-encoded.
enum Found<'t> {
    Packed(&'t str),
    Iss(&'t str),
    /// An address that cannot be read, and why.
    Refused(Term),
}

const SHORT: Term = [
    "this is a short link, whose puzzle lies on its site's server: \
     open it there, and export the long f-puzzles link",
    "ce lien court ne fait que désigner une grille sur le serveur de son site : \
     ouvrez-la là-bas, et exportez le lien long de f-puzzles",
];
const DRAWN: Term = [
    "this SudokuPad link (`scl`, `ctc` or `scf`) holds drawings, and does not say what they mean: \
     give the puzzle's f-puzzles or SudokuMaker link",
    "ce lien de SudokuPad (`scl`, `ctc` ou `scf`) contient des dessins, sans dire leur sens : \
     donnez le lien f-puzzles ou SudokuMaker de la grille",
];

fn find(line: &str) -> Option<Found<'_>> {
    let line = line.trim();
    if iss::recognises(line) {
        return Some(Found::Iss(line));
    } else if !line.contains('/') || line.starts_with(['#', '/', '{', '"']) || line.contains("\":")
    {
        return None;
    }
    let after = |start: &str| line.split_once(start).map(|(_, rest)| rest);
    let value = |key: &str| ['?', '&'].iter().find_map(|lead| after(&format!("{lead}{key}=")));
    let ended =
        |code| <str>::split(code, ['&', '#', '?', '\t', ')', '>', ']', '"']).next().unwrap_or("");
    if line.contains("f-puzzles.com/") {
        let short = value("id").map(|_| Found::Refused(SHORT));
        value("load").map(ended).map(Found::Packed).or(short)
    } else if line.contains("sudokumaker.app/") {
        value("puzzle").map(ended).map(Found::Packed)
    } else if let Some(path) = after("sudokupad.app/").or_else(|| after("crackingthecryptic.com/"))
    {
        let id = ended(value("puzzleid").unwrap_or(path.strip_prefix("sudoku/").unwrap_or(path)));
        match id.strip_prefix("fpuzzles").or_else(|| id.strip_prefix("fpuz")) {
            Some(code) => Some(Found::Packed(code)),
            None if id.is_empty() || line.contains("www.crackingthecryptic") => None,
            None if id.len() > 40 && ["scl", "ctc", "scf"].iter().any(|it| id.starts_with(it)) => {
                Some(Found::Refused(DRAWN))
            }
            None => Some(Found::Refused(SHORT)),
        }
    } else {
        let text = value("q").map(ended).filter(|_| line.contains("://"));
        text.filter(|text| iss::recognises(&address::unescaped(text))).map(Found::Iss)
    }
}

pub(super) fn recognises(line: &str) -> bool {
    find(line).is_some()
}

/// The puzzle of a line, if it is in one of these formats.
pub(super) fn read(line: &str, variants: Variants) -> Option<Result<Puzzle, Fault>> {
    let found = find(line)?;
    let alone = address::find(line).map_or(Ok(()), |first| address::alone(line, first, |_| false));
    Some(alone.and_then(|()| match found {
        Found::Refused(cause) => Err(fault!("{cause}", "{cause}", cause)),
        Found::Iss(text) if iss::recognises(line) => iss::read(text)?.finish(variants),
        Found::Iss(text) => iss::read(&address::unescaped(text))?.finish(variants),
        Found::Packed(code) => {
            // As with any JSON that Hence reads, its keys come out in lower case.
            let json =
                literal::parse(&lz::unpack(&address::unescaped(code))?, 0, 1).unwrap_or_default();
            read_json(&json, variants).unwrap_or_else(|| {
                Err(fault!("this link holds no puzzle", "ce lien ne contient aucune grille"))
            })
        }
    }))
}

/// The line that some JSON is, or wraps.
fn wrapped(json: &Json) -> Option<&str> {
    json.as_str().or(json["puzzle"].as_str())
}

pub(super) fn recognises_json(json: &Json) -> bool {
    fpuzzles::recognises(json) || maker::recognises(json) || wrapped(json).is_some_and(recognises)
}

pub(super) fn read_json(json: &Json, variants: Variants) -> Option<Result<Puzzle, Fault>> {
    let sketch = match json {
        _ if fpuzzles::recognises(json) => fpuzzles::read(json),
        _ if maker::recognises(json) => maker::read(json),
        _ => return read(wrapped(json)?, variants),
    };
    Some(sketch.and_then(|sketch| sketch.finish(variants)))
}

/// Whether a key of a setter's JSON says nothing.
fn is_idle(json: &Json) -> bool {
    json.is_null() || *json == false || *json == "" || json.as_array().is_some_and(Vec::is_empty)
}

/// The items of a list that may be absent.
fn items(json: &Json) -> Result<&[Json], Fault> {
    match json {
        Json::Array(items) => Ok(items),
        _ if is_idle(json) => Ok(&[]),
        _ => Err(fault!(
            "{text} is no list",
            "{text} n'est pas une liste",
            text = Fault::quote(&json.to_string())
        )),
    }
}

/// A whole number, which may be written as text, or absent.
fn number(json: &Json) -> Result<Option<u32>, Fault> {
    let text = json.as_str().map_or_else(|| json.to_string(), |text| text.trim().to_owned());
    (!json.is_null() && !text.is_empty()).then(|| clues::number(&text)).transpose()
}

fn no_cell(text: &str) -> Fault {
    fault!(
        "{text} is no cell like R3C7",
        "{text} n'est pas une case comme R3C7",
        text = Fault::quote(text)
    )
}
