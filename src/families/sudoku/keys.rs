//! A sudoku's keys in the puzzle file, for what a grid and a list of variants cannot say.

use serde::Deserialize;
use serde_json::{Map, Value as Json, json};

use super::Design;
use super::shape::{alphabets, known_symbols};
use crate::families::file::units::{self, FileUnit};
use crate::families::file::{self, cells};
use crate::graph::{Graph, Position, Value};
use crate::parse::fault;
use crate::puzzle::Puzzle;
use crate::read::{Fault, Options, position};

/// The keys that a sudoku takes besides the common ones.
pub(super) const KEYS: [&str; 7] =
    ["size", "variants", "boxes", "grids", "regions", "cages", "sums"];

/// Whether this is a puzzle file, and no mere position, wrapper or other program's record.
pub(super) fn recognises(json: &Json) -> bool {
    let has = |key: &str| json.get(key).is_some();
    let versioned = json["version"] == file::VERSION && !has("puzzle");
    ["regions", "cages", "units"].into_iter().any(has)
        || json["grids"].is_string()
        || json["boxes"].as_array().is_some_and(|size| size.len() == 2)
        || versioned && json["givens"].is_string()
}

/// Whether it has a key that only this reader knows, or asks for a samurai.
pub(super) fn is_needed(json: &Json, options: &Options) -> bool {
    let listed = json["variants"].as_array().into_iter().flatten().filter_map(Json::as_str);
    let mut variants = listed.chain(options.variants().iter().map(String::as_str));
    recognises(json) || variants.any(|name| name == "samurai")
}

pub(super) fn read(json: &Json, options: &Options) -> Result<Puzzle, Fault> {
    file::check_version(json)?;
    let variants = variants(json, options)?;
    let grid = position::text(json, "cells")?.or(position::text(json, "givens")?).unwrap_or("");
    let side = match &json["size"] {
        Json::Null => side_of(grid).or_else(|| {
            ["regions", "cages"].iter().find_map(|key| side_of(&cells::text(&json[key]).ok()?))
        }),
        size => Some(
            usize::deserialize(size)
                .map_err(|_| fault!("`size` must be a number", "`size` doit être un nombre"))?,
        ),
    };
    let side = side.unwrap_or(9);
    Design::new(side, [""; 0]).map_err(|fault| fault.under("size"))?;
    let mut design = Design::new(side, variants).map_err(|fault| fault.under("variants"))?;
    let written = |alphabet: &&str| {
        grid.chars().filter(|&c| c.is_alphanumeric() && c != '0').all(|c| alphabet.contains(c))
    };
    design.shape.symbols = match position::text(json, "symbols")? {
        Some(symbols) => known_symbols(side, symbols)?,
        None => alphabets(side).find(written).unwrap_or(design.shape.symbols),
    };
    let boxes = Option::<(usize, usize)>::deserialize(&json["boxes"]).map_err(|_| {
        fault!(
            "`boxes` must be rows and columns, such as [3, 2]",
            "`boxes` doit donner des lignes et des colonnes, comme [3, 2]"
        )
    })?;
    if let Some((rows, columns)) = boxes {
        design = design.with_boxes(rows, columns);
    }
    if !json["grids"].is_null() {
        design = design.with_grids(cells::list(&json["grids"], 64).map_err(|f| f.under("grids"))?);
    }
    let board = design.board()?;
    if !json["regions"].is_null() {
        let groups = cells::groups(&json["regions"], &board).map_err(|f| f.under("regions"))?;
        if groups.is_empty() {
            return Err(fault!("`regions` names no region", "`regions` ne nomme aucune région"));
        }
        design = design.with_regions(groups.into_iter().map(|group| group.1).collect());
    }
    for (cells, total) in cages(json, &board)? {
        design = design.with_cage(cells, total);
    }
    design.units = FileUnit::read_all(json, design.shape.symbols)?;
    let layout = design.layout()?;
    position::read(layout.clone(), json, |grid| cells::values(layout.graph(), grid))
}

/// The variants that the user asks for, and those that an object lists.
pub(super) fn variants(json: &Json, options: &Options) -> Result<Vec<String>, Fault> {
    let listed = Option::<Vec<String>>::deserialize(&json["variants"]).map_err(|_| {
        fault!("`variants` must be a list of names", "`variants` doit être une liste de noms")
    })?;
    Ok([options.variants(), &listed.unwrap_or_default()].concat())
}

/// The side of a square picture, from its words or else its characters.
fn side_of(picture: &str) -> Option<usize> {
    let words = cells::words(picture);
    let glyphs = words.iter().map(|word| word.chars().count()).sum();
    let square = |count: &usize| *count >= 16 && count.isqrt().pow(2) == *count;
    // Sixteen words of sixteen characters are the rows of a 16×16.
    let spaced = words.iter().all(|word| word.chars().count() <= 2);
    Some(if spaced { words.len() } else { glyphs }).filter(square).map(usize::isqrt)
}

type Cage = (Vec<Position>, Option<u32>);

/// Cages are listed one by one, or named in a picture and given their totals under `sums`.
fn cages(json: &Json, board: &[Position]) -> Result<Vec<Cage>, Fault> {
    if !json["cages"].is_string() && !json["cages"][0].is_string() {
        if !json["sums"].is_null() {
            return Err(fault!(
                "`sums` goes with a picture under `cages`",
                "`sums` accompagne un dessin sous `cages`"
            ));
        }
        return file::entries(json, "cages", |cage| {
            file::check_keys(cage, &["cells", "sum"])?;
            let cells = cells::list(&cage["cells"], Value::LIMIT).map_err(|f| f.under("cells"))?;
            Ok((cells, units::total(&cage["sum"])?))
        });
    }
    let groups = cells::groups(&json["cages"], board).map_err(|fault| fault.under("cages"))?;
    let sums = json["sums"].as_object().ok_or_else(|| {
        fault!(
            "`cages` is a picture, so `sums` must give totals by name, as in {{ a = 12 }}",
            "`cages` est un dessin : `sums` doit donc donner les sommes par nom, comme dans {{ a \
             = 12 }}"
        )
    })?;
    if let Some(name) = sums.keys().find(|&name| groups.iter().all(|group| group.0 != *name)) {
        return Err(fault!(
            "`sums`: no cage is named {name}",
            "`sums` : aucune cage ne s'appelle {name}",
            name = Fault::quote(name)
        ));
    }
    let cages = groups.into_iter().map(|(name, cells)| match sums.get(&name) {
        Some(total) => Ok((cells, units::total(total)?.filter(|&total| total > 0))),
        None => Err(fault!(
            "{name} lacks its total, or 0 for none",
            "il manque à {name} sa somme, ou 0 pour aucune",
            name = Fault::quote(&name)
        )),
    });
    cages.collect::<Result<_, _>>().map_err(|fault| fault.under("sums"))
}

/// The keys that a design needs beyond its variants and symbols.
pub(super) fn write(design: &Design, graph: &Graph) -> Map<String, Json> {
    let mut keys = Map::new();
    let mut add = |key: &str, wanted: bool, value: &dyn Fn() -> Json| {
        keys.extend(wanted.then(|| (key.to_owned(), value())));
    };
    let any = !design.is_bare() || design.shape.variants.has("samurai");
    add("version", any, &|| file::VERSION.into());
    add("size", any, &|| design.shape.side.into());
    add("boxes", design.boxes.is_some(), &|| json!(design.boxes));
    add("grids", !design.grids.is_empty(), &|| cells::write_list(&design.grids));
    add("regions", !design.regions.is_empty(), &|| regions(design, graph));
    add("cages", !design.cages.is_empty(), &|| {
        let cage = |(cells, total): &Cage| match total {
            Some(total) => json!({"cells": cells::write_list(cells), "sum": total}),
            None => json!({"cells": cells::write_list(cells)}),
        };
        design.cages.iter().map(cage).collect()
    });
    add("units", !design.units.is_empty(), &|| {
        design.units.iter().map(|unit| unit.to_json(graph)).collect()
    });
    keys
}

/// A picture of the regions, row by row: in letters, or in numbers if there are too many.
fn regions(design: &Design, graph: &Graph) -> Json {
    let mut ranks: Vec<(Position, usize)> = Vec::with_capacity(graph.cells().len());
    for (rank, region) in design.regions.iter().enumerate() {
        ranks.extend(region.iter().map(|&at| (at, rank)));
    }
    ranks.sort_unstable();
    let lettered = design.regions.len() <= 26;
    let name = |&(_, rank): &(Position, usize)| match lettered {
        true => char::from(b'a' + rank as u8).to_string(),
        false => (rank + 1).to_string(),
    };
    let gap = if lettered { "" } else { " " };
    let rows = ranks.chunk_by(|a, b| a.0.row == b.0.row);
    rows.map(|row| row.iter().map(name).collect::<Vec<_>>().join(gap)).collect()
}
