//! Finds the puzzles in a list or an object, and their family.

use serde_json::Value as Json;

use super::{Family, FamilyPlugin, Puzzles};
use crate::language::phrase;
use crate::parse::{Fault, Lines, Options, key, literal};
use crate::puzzle::{Credit, Puzzle};

/// The puzzles of the record that the next line opens.
pub(super) fn next_record(lines: &mut Lines<'_>, options: &Options) -> Option<Puzzles> {
    let number = lines.number();
    let (start, name) = literal::opening(lines.peek(0)?)?;
    let (named, answer) = (!name.is_empty(), is_answer(&key(name)));
    let text = literal::take_record(lines, start)?;
    let found = literal::parse(&text, start, number).and_then(|json| {
        let (families, mut found) = (options.families()?, Vec::new());
        gather(json, &families, &mut found);
        match found.is_empty() {
            // A program has other lists besides its puzzle.
            true if !named => Err(super::no_puzzle(&families).on_line(number)),
            _ => Ok(if answer { Vec::new() } else { found }),
        }
    });
    let (found, options) = match found {
        Ok(found) => (found, options.clone()),
        Err(fault) => return Some(Box::new([Err(fault)].into_iter())),
    };
    let several = found.len() > 1;
    Some(Box::new((1..).zip(found).map(move |(rank, json): (usize, Json)| {
        from_json(&json, &options).map_err(|mut fault| {
            if several {
                fault = fault.reworded(phrase!(
                    "puzzle {rank}: {fault}",
                    "grille {rank} : {fault}",
                    fault
                ));
            }
            fault.on_line(number)
        })
    })))
}

/// Whether what has this name is the answer to a puzzle, and not one to solve.
fn is_answer(name: &str) -> bool {
    ["solution", "solved", "answer", "goal"].iter().any(|word| name.contains(word))
}

/// Lists the puzzles in `json`, however they are wrapped. In a list of them, an item that is none
/// is kept too, so that it is reported in its place.
fn gather(json: Json, families: &[&'static dyn Family], found: &mut Vec<Json>) {
    let start = found.len();
    match json {
        _ if family_of(&json, families).is_some() => found.push(json),
        // An object that names its kind is meant as a puzzle, whatever is wrong with it.
        Json::Object(ref object) if object.get("kind").is_some_and(Json::is_string) => {
            found.push(json)
        }
        Json::Object(object) => (object.into_iter().filter(|(name, _)| !is_answer(name)))
            .for_each(|(_, inner)| gather(inner, families, found)),
        Json::Array(list) => {
            let mut any = false;
            for item in list {
                let before = found.len();
                gather(item, families, found);
                any |= found.len() > before;
                found.extend((found.len() == before).then_some(Json::Null));
            }
            found.truncate(if any { found.len() } else { start });
        }
        _ => {}
    }
}

/// The family that reads `json`, or the puzzle that it wraps under `puzzle`, as a trace does.
fn family_of<'j>(
    json: &'j Json,
    families: &[&'static dyn Family],
) -> Option<(&'static dyn Family, &'j Json)> {
    let named = families.iter().find(|family| is_kind(json, family.name()));
    [Some(json), json.get("puzzle")].into_iter().flatten().find_map(|json| {
        let mut candidates = named.map_or(families, std::slice::from_ref).iter();
        Some((*candidates.find(|family| family.recognises_json(json))?, json))
    })
}

pub(crate) fn is_kind(json: &Json, name: &str) -> bool {
    json["kind"].as_str().is_some_and(|kind| kind.trim().eq_ignore_ascii_case(name))
}

/// Reads one puzzle from JSON.
pub(crate) fn from_json(json: &Json, options: &Options) -> Result<Puzzle, Fault> {
    let families = options.families()?;
    if let Some(kind) = json["kind"].as_str().filter(|_| options.kind.is_none())
        && !families.iter().any(|family| is_kind(json, family.name()))
    {
        options.clone().with_kind(kind).check()?;
    }
    read_by(&families, json, options)
}

/// Reads the puzzle of a stored trace, with the built-in family of its kind or else the linked one.
///
/// An outside family's traces restate their puzzle where they can. So a trace that does not, and
/// that the built-in family can read, is that family's even where another has taken its place.
pub(crate) fn from_trace(kind: &str, json: &Json) -> Result<Puzzle, Fault> {
    let options = Options::default().with_kind(kind);
    let original = FamilyPlugin::original(kind).and_then(|it| read_by(&[it], json, &options).ok());
    original.map_or_else(|| from_json(json, &options), Ok)
}

fn read_by(
    families: &[&'static dyn Family],
    json: &Json,
    options: &Options,
) -> Result<Puzzle, Fault> {
    let (family, inner) = family_of(json, families).ok_or_else(|| super::no_puzzle(families))?;
    let puzzle = family.read_json(inner, options).map_err(|fault| fault.of(family.name()))?;
    let credit = |c: Credit| Some((c, inner[c.key()].as_str().or(json[c.key()].as_str())?));
    Ok(puzzle.with_credits(Credit::ALL.into_iter().filter_map(credit)))
}
