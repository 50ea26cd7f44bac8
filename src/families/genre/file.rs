//! A genre's keys in the puzzle file: `clues` is a typed grid, and `variants` lists at most one.

use serde_json::{Value as Json, json};

use super::super::file::{self, cells};
use super::board::{self, Board};
use super::{About, Clues, Genre, typed};
use crate::parse::{Fault, Options, fault};
use crate::puzzle::{Layout, Puzzle};
use crate::read::position;

pub(super) const KEYS: [&str; 2] = ["clues", "variants"];

/// Gives the clues the variant that some words name. All that are named must be the same.
pub(super) fn with_variants<'w>(
    about: &About,
    mut clues: Clues,
    names: impl Iterator<Item = &'w str>,
) -> Result<Clues, Fault> {
    for name in names.filter(|name| !name.is_empty()) {
        let variant = typed::variant(about, name)?;
        if let Some(other) = clues.variant.replace(variant).filter(|&other| other != variant) {
            return Err(fault!(
                "it cannot be both `{other}` and `{variant}`",
                "la grille ne peut être à la fois `{other}` et `{variant}`"
            ));
        }
    }
    Ok(clues)
}

pub(super) fn read(
    genre: &'static dyn Genre,
    json: &Json,
    options: &Options,
) -> Result<Puzzle, Fault> {
    let about = genre.about();
    file::check_version(json)?;
    if !json["symbols"].is_null() || json["units"].as_array().is_some_and(|units| !units.is_empty())
    {
        let kind = about.name;
        return Err(fault!(
            "{kind} takes no `symbols` or `units`",
            "le genre {kind} ne prend ni `symbols` ni `units`"
        ));
    }
    let clues = cells::text(&json["clues"]).and_then(|text| {
        let rows = (1..)
            .zip(text.lines())
            .filter(|row| !row.1.trim().is_empty() && !typed::is_frame(row.1));
        typed::read(about, &Vec::from_iter(rows.map(|(line, row)| (line, row.to_owned())))).map_err(
            |fault| {
                let row = fault.line.unwrap_or(1);
                fault!("row {row}: {fault}", "ligne {row} : {fault}", fault)
            },
        )
    });
    let variants = match &json["variants"] {
        Json::Null => String::new(),
        list => cells::text(list).map_err(|fault| fault.under("variants"))?,
    };
    let names = variants.lines().chain(options.variants().iter().map(String::as_str));
    let bare = board::puzzle(
        genre,
        with_variants(about, clues.map_err(|fault| fault.under("clues"))?, names)?,
    )?;
    // Known cells are a player's, unless the file says otherwise.
    let mut keys = json.clone();
    if json["givens"].is_null() {
        keys["givens"] = bare.spell_placed(bare.premises().placed).into();
    } else if !bare.premises().placed.is_empty() {
        return Err(fault!(
            "givens stand in both `clues` and `givens`",
            "il y a des valeurs données dans `clues` comme dans `givens`"
        ));
    }
    position::read(bare.layout().clone(), &keys, |grid| {
        let grid = Vec::from_iter(grid.split_whitespace());
        [" ", "/"].iter().find_map(|gap| bare.unspell(&grid.join(gap))).ok_or_else(|| {
            let model = Fault::quote(&bare.spell_placed(&[]));
            fault!("it must be a grid like {model}", "il faut une grille comme {model}")
        })
    })
}

pub(super) fn write(board: &Board, puzzle: &Puzzle) -> Json {
    let (about, clues, mut keys) =
        (board.genre.about(), board.printed(puzzle), position::write(puzzle));
    if about.has_givens || puzzle.premises().placed.is_empty() {
        keys.remove("givens");
    }
    let mut json = Json::from(keys);
    (json["version"], json["kind"]) = (json!(file::VERSION), json!(board.kind()));
    json["clues"] = json!(typed::write(about, &clues));
    clues.variant.into_iter().for_each(|variant| json["variants"] = json!([variant]));
    json
}
