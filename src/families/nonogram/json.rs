//! A nonogram in JSON: `rows`, `columns` and, in colour, `colours`. A block is its length, or in
//! colour a pair such as `[3, "a"]`.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::clues::{COLUMN, Clues, ROW, side};
use super::layout::Nonogram;
use super::palette::{self, Palette};
use crate::graph::Block;
use crate::language::Term;
use crate::parse::{HEIGHT, WIDTH, fault};
use crate::puzzle::Puzzle;
use crate::read::{Fault, position};

#[derive(Deserialize)]
#[serde(untagged)]
enum Number {
    Plain(usize),
    Coloured(usize, char),
}

/// The numbers of a clue: a list of them, one alone, or a string such as `"2 4 2"`.
fn numbers(clue: &Json) -> Option<Vec<Number>> {
    let number = |number: &Json| match number.as_str() {
        Some(text) => text.trim().parse().ok().map(Number::Plain),
        None => Number::deserialize(number).ok(),
    };
    match clue {
        Json::Array(list) => list.iter().map(number).collect(),
        Json::String(text) => {
            let blocks = Palette::black().clue(text).ok()?;
            Some(blocks.iter().map(|block| Number::Plain(block.len)).collect())
        }
        _ => Some(vec![number(clue)?]),
    }
}

#[derive(Deserialize)]
struct JsonColour {
    symbol: char,
    name: Option<String>,
    rgb: Option<String>,
}

/// The keys of the rows and of the columns. One solver on the web names them after where they stand.
pub(super) fn keys(json: &Json) -> [&'static str; 2] {
    let is_by_place = json["rows"].is_null() && json["ver"].is_array() && json["hor"].is_array();
    if is_by_place { ["ver", "hor"] } else { ["rows", "columns"] }
}

pub(super) fn read(json: &Json) -> Result<Puzzle, Fault> {
    let mut palette = Palette::default();
    let declared = Option::<Vec<JsonColour>>::deserialize(&json["colours"]).map_err(|_| {
        fault!(
            "`colours` must be a list of objects, each with a `symbol`",
            "`colours` doit être une liste d'objets, chacun avec un `symbol`"
        )
    })?;
    let mut symbols = Vec::new();
    for JsonColour { symbol, name, rgb } in declared.into_iter().flatten() {
        let (name, rgb) = (name.unwrap_or(symbol.into()), rgb.as_deref().map(palette::rgb));
        symbols.push((symbol, palette.add(&name, Some(symbol), rgb.transpose()?)?));
    }
    let mut list = |key: &str, name: Term, size_name: Term| {
        let size = size_name[0];
        let missing =
            || fault!("the {name} clues are missing", "les indices de {name} manquent", name);
        let clue = |(rank, clue): (usize, &Json)| {
            numbers(clue).ok_or_else(|| {
                fault!(
                    "`{key}`: clue {rank} must be a list of whole numbers, or of pairs such as \
                     [3, \"a\"]",
                    "`{key}` : l'indice {rank} doit être une liste de nombres entiers, ou de \
                     paires comme [3, \"a\"]"
                )
            })
        };
        let lines = json[key].as_array().ok_or_else(missing)?;
        side(size_name, &lines.len().to_string())?;
        let lines = (1..).zip(lines).map(clue).collect::<Result<Vec<_>, Fault>>()?;
        if !json[size].is_null()
            && json[size] != lines.len()
            && json[size].as_str() != Some(&lines.len().to_string())
        {
            let (stated, count) = (Fault::quote(&json[size].to_string()), lines.len());
            return Err(fault!(
                "`{size}` is {stated}, but `{key}` has {count} clues",
                "`{size}` vaut {stated}, mais `{key}` a {count} indices"
            ));
        }
        let mut block = |number: &Number| match *number {
            Number::Plain(0) | Number::Coloured(0, _) => None,
            Number::Plain(len) => Some(palette.default_colour().map(|value| Block { len, value })),
            Number::Coloured(len, symbol) => {
                let known = symbols.iter().find(|known| known.0 == symbol).map(|known| known.1);
                let value =
                    known.map_or_else(|| palette.add(&symbol.to_string(), Some(symbol), None), Ok);
                symbols
                    .extend(value.iter().filter(|_| known.is_none()).map(|&value| (symbol, value)));
                Some(value.map(|value| Block { len, value }))
            }
        };
        lines.iter().map(|clue| clue.iter().filter_map(&mut block).collect()).collect()
    };
    let [rows, columns] = keys(json);
    let (rows, columns): (Vec<_>, Vec<_>) =
        (list(rows, ROW, HEIGHT)?, list(columns, COLUMN, WIDTH)?);
    let count = rows.len() * columns.len();
    let layout = Clues::new(rows, columns, palette).layout()?;
    // A nonogram has no givens unless it says so: known cells are a player's.
    let mut position = json.clone();
    if json["givens"].is_null() {
        position["givens"] = "?".repeat(count).into();
    }
    position::read(layout.clone(), &position, |grid| layout.palette.cells(grid, count))
}

pub(super) fn write(nonogram: &Nonogram, puzzle: &Puzzle) -> Json {
    let (palette, (rows, columns)) = (&nonogram.palette, nonogram.clues());
    let block = |block: &Block| match palette.is_plain() {
        true => json!(block.len),
        false => json!([block.len, palette.colour(block.value).glyph]),
    };
    let clue = |clue: &&[Block]| clue.iter().map(block).collect::<Json>();
    let mut keys = position::write(puzzle);
    keys.insert("rows".into(), rows.iter().map(clue).collect());
    keys.insert("columns".into(), columns.iter().map(clue).collect());
    if !palette.is_plain() {
        let colours = palette.colours().iter();
        let colours = colours
            .map(|c| json!({"symbol": c.glyph, "name": c.name, "rgb": format!("{:06x}", c.rgb)}));
        keys.insert("colours".into(), colours.collect());
    }
    keys.into()
}
