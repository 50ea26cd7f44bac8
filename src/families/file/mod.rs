//! The puzzle file: TOML, or the same keys in JSON. This is what sudoku and custom puzzles share of it.

pub(super) mod cells;
pub(super) mod clues;
mod relations;
pub(super) mod units;

use serde_json::{Value as Json, json};
use toml::de::DeValue;

use crate::language::phrase;
use crate::parse::{fault, key, toml_file};
use crate::read::{Family, Fault, Lines, Options, Puzzles, from_json};

/// The newest version of the file.
pub(super) const VERSION: u64 = 1;

/// The keys that every kind of puzzle takes.
const COMMON_KEYS: [&str; 12] = [
    "version",
    "kind",
    "title",
    "author",
    "copyright",
    "license",
    "symbols",
    "units",
    "givens",
    "marks",
    "cells",
    "candidates",
];

/// The entries of the list under a key, each read by `read`.
pub(super) fn entries<T>(
    json: &Json,
    key: &str,
    read: impl Fn(&Json) -> Result<T, Fault>,
) -> Result<Vec<T>, Fault> {
    match &json[key] {
        Json::Null => Ok(Vec::new()),
        Json::Array(list) => (list.iter().enumerate())
            .map(|(index, entry)| read(entry).map_err(|fault| in_entry(key, index, fault)))
            .collect(),
        _ => Err(fault!("`{key}` must be a list", "`{key}` doit être une liste")),
    }
}

/// Says which entry of a list a fault lies in.
pub(super) fn in_entry(key: &str, index: usize, fault: Fault) -> Fault {
    fault!(
        "`{key}`, entry {rank}: {fault}",
        "`{key}`, élément {rank} : {fault}",
        rank = index + 1,
        fault
    )
}

/// Refuses a misspelt key, which would leave a constraint out in silence.
pub(super) fn check_keys(json: &Json, known: &[&str]) -> Result<(), Fault> {
    let keys = known.join(", ");
    let table = json
        .as_object()
        .ok_or_else(|| fault!("it must have keys: {keys}", "il faut des clés : {keys}"))?;
    match table.keys().find(|key| !known.contains(&key.as_str())) {
        Some(key) => Err(fault!(
            "{key} is no key here (known: {keys})",
            "{key} n'est pas une clé ici (connues : {keys})",
            key = Fault::quote(key)
        )),
        None => Ok(()),
    }
}

pub(super) fn check_version(json: &Json) -> Result<(), Fault> {
    match &json["version"] {
        version if version.is_null() || *version == VERSION => Ok(()),
        version => Err(fault!(
            "`version` is {stated}, and this Hence reads version {VERSION}",
            "`version` vaut {stated}, et ce Hence lit la version {VERSION}",
            stated = Fault::quote(&version.to_string())
        )),
    }
}

/// Whether the first line that is no comment sets one of these keys.
fn opens(lines: &mut Lines<'_>, first: usize, keys: &[&str]) -> bool {
    let mut ahead = first;
    while lines.peek(ahead).map(str::trim).is_some_and(|it| it.is_empty() || it.starts_with('#')) {
        ahead += 1;
    }
    let line = lines.peek(ahead).unwrap_or("").trim();
    let table = line.strip_prefix("[[").and_then(|rest| rest.split_once("]]"));
    let setting = line.split_once('=').filter(|(_, value)| {
        let value = value.split('#').next().unwrap_or("").trim();
        value.starts_with(['"', '\'', '[']) || value.parse::<u8>().is_ok()
    });
    table
        .or(setting)
        .is_some_and(|(name, _)| COMMON_KEYS.iter().chain(keys).any(|it| *it == key(name)))
}

/// Reads the input as a TOML file with these further `keys`, if it is one and `claims` its content.
/// The content is null if the file is no valid TOML.
pub(super) fn document(
    family: &dyn Family,
    keys: &[&str],
    claims: impl Fn(&Json) -> bool,
    (lines, first): (&mut Lines<'_>, usize),
    options: &Options,
) -> Option<Puzzles> {
    if options.extension() != "toml" && !opens(lines, first, keys) {
        return None;
    }
    let text = lines.peek_rest(0);
    let mut parsed = toml_file::parse::<Json>(&text);
    if let Some(Json::String(kind)) = parsed.as_mut().ok().and_then(|json| json.get_mut("kind")) {
        *kind = kind.trim().to_lowercase();
    }
    if options.kind.is_none() && !claims(parsed.as_ref().unwrap_or(&Json::Null)) {
        return None;
    }
    lines.skip(text.lines().count());
    let read = match parsed {
        Ok(mut json) => {
            // These mark it as a puzzle file, however few of its keys it has.
            for (key, default) in [("kind", json!(family.name())), ("units", json!([]))] {
                json[key] = json.get(key).cloned().unwrap_or(default);
            }
            let checked = match json["kind"] == family.name() {
                true => check_keys(&json, &[&COMMON_KEYS[..], keys].concat()),
                false => Err(fault!(
                    "`kind` must be `sudoku`, `custom` or a genre, and agree with `--kind`",
                    "`kind` doit être `sudoku`, `custom` ou un genre, et s'accorder avec `--kind`"
                )),
            };
            checked
                .and_then(|()| check_version(&json))
                .and_then(|()| from_json(&json, options))
                .map_err(|fault| {
                    line_of(&text, &fault.cause).into_iter().fold(fault, Fault::on_line)
                })
        }
        Err(error) => {
            let detail = error.message();
            let cause = phrase!("bad TOML: {detail}", "TOML incorrect : {detail}");
            Err(toml_file::locate(&text, (error.span().unwrap_or(0..0), String::new()))
                .reworded(cause))
        }
    };
    Some(Box::new([read].into_iter()))
}

/// The line of the key, or of the entry, that a cause starts by naming. See [`Fault::under`].
fn line_of(text: &str, cause: &str) -> Option<usize> {
    let (key, rest) = cause.strip_prefix('`')?.split_once('`')?;
    let table = toml_file::table(text).ok()?;
    let (key, value) = table.get_ref().iter().find(|(known, _)| known.get_ref() == key)?;
    let rank = rest.strip_prefix(", entry ").and_then(|rest| rest.split(':').next()?.parse().ok());
    let span = match (value.get_ref(), rank) {
        (DeValue::Array(list), Some(rank @ 1..)) => list.get::<usize>(rank - 1)?.span(),
        _ => key.span(),
    };
    toml_file::locate(text, (span, String::new())).line
}
