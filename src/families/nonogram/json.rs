//! A nonogram in JSON: `rows`, `columns` and, in colour, `colours`. A block is its length, or in
//! colour a pair such as `[3, "a"]`.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::clues::Clues;
use super::layout::Nonogram;
use super::palette::{self, Palette};
use crate::graph::Block;
use crate::puzzle::Puzzle;
use crate::read::{Fault, Options, position};

#[derive(Deserialize)]
#[serde(untagged)]
enum Number {
    Plain(usize),
    Coloured(usize, char),
}

#[derive(Deserialize)]
struct Declared {
    symbol: char,
    name: Option<String>,
    rgb: Option<String>,
}

pub(super) fn read(json: &Json) -> Result<Puzzle, Fault> {
    let mut palette = Palette::default();
    let declared = Option::<Vec<Declared>>::deserialize(&json["colours"])
        .map_err(|_| Fault::new("`colours` must be a list of objects, each with a `symbol`"))?;
    let mut symbols = Vec::new();
    for Declared { symbol, name, rgb } in declared.into_iter().flatten() {
        let (name, rgb) = (name.unwrap_or(symbol.into()), rgb.as_deref().map(palette::rgb));
        symbols.push((symbol, palette.add(&name, Some(symbol), rgb.transpose()?)?));
    }
    let mut list = |key: &str, size: &str| {
        let lines = Vec::<Vec<Number>>::deserialize(&json[key]).map_err(|_| {
            Fault::new(format!(
                "`{key}` must be a list of lists of whole numbers, or of pairs such as [3, \"a\"]"
            ))
        })?;
        if !json[size].is_null() && json[size] != lines.len() {
            let (stated, count) = (Fault::quote(&json[size].to_string()), lines.len());
            return Err(Fault::new(format!("`{size}` is {stated}, but `{key}` has {count} clues")));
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
    let columns = if json["cols"].is_null() { "columns" } else { "cols" };
    let (rows, columns): (Vec<_>, Vec<_>) = (list("rows", "height")?, list(columns, "width")?);
    let count = rows.len() * columns.len();
    let layout = Clues::new(rows, columns, palette).layout()?;
    // A nonogram has no givens unless it says so: known cells are a player's.
    let mut position = json.clone();
    if json["givens"].is_null() {
        position["givens"] = "?".repeat(count).into();
    }
    position::read(layout.clone(), &position, &Options::default(), |grid| {
        layout.palette.cells(grid, count)
    })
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
