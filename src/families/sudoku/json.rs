//! Sudoku in JSON and in the lists of programs. A grid is a string, a list of rows, or one list of
//! all its cells.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::cells::{Asked, Token, Written};
use super::shape::{SIDES, Variants, alphabet, side_for};
use super::{codes, keys, text};
use crate::parse::fault;
use crate::puzzle::Puzzle;
use crate::read::{Fault, Lines, Options, position};

/// Other names for the `givens`.
const NAMES: [&str; 9] =
    ["puzzle", "grid", "board", "sudoku", "quiz", "quizzes", "question", "mission", "clues"];

/// The grid of an object that has neither `givens` nor `cells`.
fn named(json: &Json) -> Option<&Json> {
    let own = |json: &&Json| json.is_string() || is_grid(json);
    NAMES.iter().filter_map(|name| json.get(name)).find(own).filter(|_| json["givens"].is_null())
}

pub(super) fn recognises(json: &Json) -> bool {
    ["givens", "cells", "candidates"].iter().any(|key| json.get(key).is_some())
        || keys::recognises(json)
        || is_grid(json)
        || named(json).is_some_and(|grid| json["puzzle"].is_string() || is_grid(grid))
}

/// Whether this is meant as one grid, even a faulty one, and not as a list of them.
fn is_grid(json: &Json) -> bool {
    let is_cell = |cell: &Json| {
        cell.as_str().map_or(!cell.is_array() && !cell.is_object(), |text| text.len() < 4)
    };
    let width = |row: &Json| row.as_array().map_or(0, Vec::len);
    match json {
        Json::String(text) => {
            codes::recognises(text)
                || text.len() >= 16
                    && text.lines().any(|line| text::recognises(line, Variants::default()))
        }
        Json::Array(items) if items.len() < 3 => false,
        Json::Array(items) => match &items[0] {
            Json::Array(row) if row.iter().any(Json::is_array) => {
                // Lists of candidates differ in length, where the rows of a grid do not.
                let lists = || items.iter().filter_map(Json::as_array).flatten();
                row.len() == items.len()
                    && lists().filter(|list| width(list) != row.len()).count() > row.len()
            }
            // Sixteen lists of sixteen are taken for one grid.
            Json::Array(row) => {
                (3..30).contains(&row.len())
                    && !row.iter().any(Json::is_object)
                    && (row.len() != 16 || items.len().abs_diff(16) < 2)
            }
            Json::String(row) if row.len() >= 4 && items.len() <= *SIDES.end() + 1 => {
                let cells = row.chars().filter(|&c| !super::split::is_padding(c)).count();
                let small = cells == 16
                    && items
                        .iter()
                        .filter_map(Json::as_str)
                        .all(|row| !row.contains(['5', '9', 'A']));
                cells < 30
                    && !small
                    && items
                        .iter()
                        .filter_map(Json::as_str)
                        .any(|row| text::recognises(row, Variants::default()))
            }
            _ => items.len() >= 16 && items.iter().filter(|cell| !is_cell(cell)).count() < 3,
        },
        _ => false,
    }
}

fn token(cell: &Json) -> Token {
    let text: String = match cell {
        Json::Null => ".".into(),
        Json::String(text) => text.trim().into(),
        Json::Array(marks) if marks.len() <= *SIDES.end() => {
            marks.iter().flat_map(|mark| token(mark).text).collect()
        }
        _ if *cell == -1 => ".".into(),
        _ => cell.to_string(),
    };
    Token::new(&text.chars().take(64).map(crate::parse::narrow).collect::<Vec<_>>(), 1, 1)
}

/// The cells of a list of rows, or of a list of cells.
fn tokens(items: &[Json], variants: Variants) -> Result<Vec<Token>, Fault> {
    let Some(width) =
        items.first().and_then(Json::as_array).map(Vec::len).filter(|_| items.len() < 30)
    else {
        side_for(items.len(), variants)?;
        return Ok(items.iter().map(token).collect());
    };
    let lengths = || items.iter().map(|row| row.as_array().map_or(1, Vec::len));
    let width = lengths()
        .max_by_key(|&len| lengths().filter(|&other| other == len).count())
        .unwrap_or(width);
    if let Some((row, count)) = (1..).zip(lengths()).find(|&(_, count)| count != width) {
        return Err(fault!(
            "row {row} has {count} cells, and the other rows have {width}",
            "la ligne {row} a {count} cases, et les autres en ont {width}"
        ));
    } else if items.len() != width {
        return Err(fault!(
            "{count} rows of {width} cells found, {width} expected",
            "{count} lignes de {width} cases trouvées au lieu de {width}",
            count = items.len()
        ));
    }
    Ok(items.iter().filter_map(Json::as_array).flatten().map(token).collect())
}

/// Reads a grid in any spelling. Its faults have no place but their cell's name.
fn grid(json: &Json, asked: Asked, options: &Options) -> Result<Puzzle, Fault> {
    let from_text = |text: &str| {
        let mut lines = Lines::new(text.as_bytes());
        let mut read = std::iter::from_fn(|| text::read_as(&mut lines, options, asked));
        match (read.next(), read.next()) {
            (Some(read), None) | (Some(read @ Err(_)), _) => read,
            _ => Err(fault!("this is not one grid", "ceci ne forme pas une grille et une seule")),
        }
    };
    let read = match json {
        Json::String(code) if let Some(read) = codes::read(code, asked) => read,
        Json::String(word) if word.len() < 1000 && !word.contains(super::split::is_padding) => {
            text::whole_puzzle(word, asked)
        }
        Json::String(text) => from_text(text),
        Json::Array(rows)
            if rows.len() < 30
                && rows.first().and_then(Json::as_str).is_some_and(|row| row.len() >= 4) =>
        {
            from_text(
                &rows
                    .iter()
                    .flat_map(|row| [row.as_str().unwrap_or("?"), "\n"])
                    .collect::<String>(),
            )
        }
        Json::Array(items) => {
            tokens(items, asked.variants).and_then(|cells| text::whole(&cells, asked))
        }
        _ => Err(fault!(
            "a grid must be a string or a list",
            "une grille doit être une chaîne ou une liste"
        )),
    };
    read.map_err(Fault::unplaced)
}

/// A grid as the puzzle file draws it: a word for each cell, or a line for each row.
fn picture(grid: &Json) -> Json {
    let word = |cell: &Json| match cell {
        Json::String(row) if row.len() > 2 => row.clone(),
        cell => Some(token(cell).text.iter().collect::<String>())
            .filter(|it| !it.is_empty())
            .unwrap_or(".".into()),
    };
    let row = |row: &Json| {
        row.as_array()
            .map_or_else(|| word(row), |row| row.iter().map(word).collect::<Vec<_>>().join(" "))
    };
    grid.as_array().map_or_else(
        || grid.clone(),
        |rows| rows.iter().map(row).collect::<Vec<_>>().join("\n").into(),
    )
}

/// The object with its constraints in lists under plural keys, if any was written otherwise.
fn in_plural(json: &Json) -> Result<Option<Json>, Fault> {
    let mut changed: Option<Json> = None;
    let keys =
        [("variant", "variants"), ("cage", "cages"), ("region", "regions"), ("unit", "units")];
    for (one, many) in keys.into_iter().filter(|_| json.is_object()) {
        // In another program's record, a word under `region` or `unit` is no constraint.
        let is_meant = |value: &&Json| match value {
            Json::String(text) => one == "variant" || text.len() >= 16,
            _ => value.is_array() || value.is_object(),
        };
        let single = json.get(one).filter(is_meant);
        if single.is_some() && !json[many].is_null() {
            return Err(fault!("the key `{many}` comes twice", "la clé `{many}` figure deux fois"));
        }
        let list = match single.unwrap_or(&json[many]) {
            Json::String(names) if one == "variant" => {
                let is_plain =
                    |name: &str| ["", "classic", "standard", "normal", "none"].contains(&name);
                let names = names.split(',').map(|name| name.trim().to_lowercase());
                names.filter(|name| !is_plain(name)).collect()
            }
            entry if entry.get("cells").is_some() => json!([entry]),
            value if single.is_some() => value.clone(),
            _ => continue,
        };
        changed.get_or_insert_with(|| json.clone())[many] = list;
    }
    Ok(changed)
}

pub(super) fn read(json: &Json, options: &Options) -> Result<Puzzle, Fault> {
    let plural = in_plural(json)?;
    let json = plural.as_ref().unwrap_or(json);
    let givens = if json.is_object() { named(json).unwrap_or(&json["givens"]) } else { json };
    let mut position = json!({});
    for key in ["cells", "candidates", "marks"].into_iter().filter(|key| !json[key].is_null()) {
        position[key] = json[key].clone();
    }
    if keys::is_needed(json, options) {
        let mut file = if json.is_object() { json.clone() } else { position };
        (file["givens"], file["cells"]) = (picture(givens), picture(&json["cells"]));
        // Beside a grid of another name, the version is another program's.
        if named(json).is_some() {
            file["version"] = Json::Null;
        }
        return keys::read(&file, options);
    }
    let variants = keys::variants(json, options)?;
    let mut asked = Asked::of(options)?;
    asked.variants = Variants::parse(variants)?;
    if let Some(symbols) = position::text(json, "symbols")? {
        asked.symbols = Some(alphabet(symbols)?);
    }
    if let Ok(boxes) = <(usize, usize)>::deserialize(&json["boxes"]) {
        asked.boxes = Some(boxes);
    }
    let within = |key: &'static str| move |fault: Fault| fault.under(key);
    let cells = match &json["cells"] {
        Json::Null => None,
        Json::String(word) => Some(Token::each(&word.replace(char::is_whitespace, ""), 1, 1)),
        Json::Array(items) => Some(tokens(items, asked.variants).map_err(within("cells"))?),
        _ => {
            return Err(fault!(
                "`cells` must be a string or a list",
                "`cells` doit être une chaîne ou une liste"
            ));
        }
    };
    // The cells have more values than the givens, and so tell better which symbols are meant.
    let side = cells.as_ref().map(|cells| side_for(cells.len(), asked.variants));
    let side = side.transpose().map_err(within("cells"))?;
    if let Some((cells, side)) = cells.as_ref().zip(side) {
        let written = Written::new(side, cells);
        let symbols = *asked.symbols.get_or_insert_with(|| written.symbols());
        position["cells"] = written.spell(symbols).map_err(within("cells"))?.into();
    }
    let layout = if givens.is_null() {
        let listed = json["candidates"].as_array().map_or(0, Vec::len);
        let listed = if listed < 16 { listed * listed } else { listed };
        asked.layout(side.map_or_else(|| side_for(listed, asked.variants), Ok)?, None)?
    } else {
        let puzzle = grid(givens, asked, options)?;
        if position == json!({}) {
            return Ok(puzzle);
        }
        let mut own = position::write(&puzzle);
        own.entry("givens").or_insert_with(|| puzzle.spell_placed(&[]).into());
        own.into_iter()
            .for_each(|(key, value)| position[&key] = position.get(&key).cloned().unwrap_or(value));
        puzzle.layout().clone()
    };
    for key in ["candidates", "marks"] {
        if let Some(items) = json[key].as_array().filter(|items| !items.iter().all(Json::is_string))
        {
            let cells = tokens(items, asked.variants).map_err(within(key))?;
            let marks =
                |cell: &Token| cell.text.iter().filter(|_| !cell.is_blank()).collect::<String>();
            position[key] = cells.iter().map(marks).collect();
        }
    }
    position::read(layout.clone(), &position, |grid| position::grid(layout.graph(), grid))
}
