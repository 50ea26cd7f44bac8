//! Reads the JSON of f-puzzles, with the keys that its well-known scripts add.

use serde_json::Value as Json;

use super::sketch::{Sketch, Square};
use super::{is_idle, items, no_cell, number};
use crate::parse::fault;
use crate::puzzle::Credit;
use crate::read::Fault;
use crate::say;

/// How an item says where it lies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// It is `true`.
    Flag,
    Lines,
    /// The same, but f-puzzles has no drawing of its own for them. They come with one in this colour.
    Scripted(&'static str),
    Cells,
    Cell,
    Outside,
}

/// The keys that stand for one kind of clue, and give it their `value` if they have one.
pub(super) const KEYS: [(&str, &str, Form); 32] = [
    ("diagonal+", "rising-diagonal", Form::Flag),
    ("diagonal-", "falling-diagonal", Form::Flag),
    ("antiknight", "anti-knight", Form::Flag),
    ("antiking", "anti-king", Form::Flag),
    ("disjointgroups", "disjoint", Form::Flag),
    ("thermometer", "thermo", Form::Lines),
    ("palindrome", "palindrome", Form::Lines),
    ("betweenline", "between", Form::Lines),
    ("slowthermometer", "slow-thermo", Form::Scripted("#CCCCCC")),
    ("whispers", "whisper", Form::Scripted("#67F067")),
    ("renban", "renban", Form::Scripted("#F067F0")),
    ("nabner", "nabner", Form::Scripted("#C9C883")),
    ("entropicline", "entropic", Form::Scripted("#FFCCAA")),
    ("modularline", "modular", Form::Scripted("#33BBBB")),
    ("regionsumline", "region-sum", Form::Scripted("#2ECBFF")),
    ("zipperline", "zipper", Form::Scripted("#AA88EE")),
    ("doublearrow", "double-arrow", Form::Scripted("#C54B8B")),
    ("lockout", "lockout", Form::Scripted("#AABEEF")),
    ("killercage", "killer", Form::Cells),
    ("extraregion", "extra-region", Form::Cells),
    ("difference", "white-dot", Form::Cells),
    ("ratio", "black-dot", Form::Cells),
    ("rowindexer", "row-index", Form::Cells),
    ("columnindexer", "column-index", Form::Cells),
    ("boxindexer", "box-index", Form::Cells),
    ("odd", "odd", Form::Cell),
    ("even", "even", Form::Cell),
    ("minimum", "minimum", Form::Cell),
    ("maximum", "maximum", Form::Cell),
    ("sandwichsum", "sandwich", Form::Outside),
    ("xsum", "x-sum", Form::Outside),
    ("skyscraper", "skyscraper", Form::Outside),
];

const DRAWINGS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];

/// The keys that are read elsewhere, or are settings of the editor.
const ASIDE: [&str; 11] = [
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "solution",
    "nonconsecutive",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightconflicts",
    "successmessage",
];

pub(super) fn recognises(json: &Json) -> bool {
    json["size"].is_number() && json["grid"][0][0].is_object()
}

fn square(json: &Json) -> Result<Square, Fault> {
    let name = json.as_str().and_then(|name| name.strip_prefix(['R', 'r'])?.split_once(['C', 'c']));
    let from_one = |digits: &str| Some(i32::from(digits.parse::<u8>().ok()?) - 1);
    let square = name.and_then(|(row, column)| from_one(row).zip(from_one(column)));
    square.ok_or_else(|| no_cell(&json.to_string()))
}

fn squares(json: &Json) -> Result<Vec<Square>, Fault> {
    items(json)?.iter().map(square).collect()
}

fn numbers(json: &Json) -> Result<Vec<u32>, Fault> {
    items(json)?.iter().filter_map(|item| number(item).transpose()).collect()
}

pub(super) fn read(json: &Json) -> Result<Sketch, Fault> {
    let side = number(&json["size"])?.unwrap_or(0) as usize;
    let mut sketch = Sketch::new(side).map_err(|fault| fault.under("size"))?;
    grid(&json["grid"], &mut sketch).map_err(|fault| fault.under("grid"))?;
    for (key, value) in json.as_object().into_iter().flatten() {
        if !ASIDE.contains(&&**key) && !is_idle(value) {
            clues(key, value, &mut sketch).map_err(|fault| fault.under(key))?;
        }
    }
    if !is_idle(&json["nonconsecutive"]) {
        let has_dots = sketch.has_clue("white-dot") || sketch.has_clue("black-dot");
        sketch.add(if has_dots { "negative-difference" } else { "non-consecutive" }, &[], &[])?;
    }
    let credits =
        [Credit::Title, Credit::Author].map(|it| Some((it, json[it.key()].as_str()?.to_owned())));
    sketch.credits.extend(credits.into_iter().flatten());
    json["ruleset"].as_str().inspect(|prose| sketch.rules(prose));
    let solution = json["solution"].as_array().into_iter().flatten();
    sketch.solution = solution.map(|digit| number(digit).ok().flatten()).collect();
    Ok(sketch)
}

fn grid(json: &Json, sketch: &mut Sketch) -> Result<(), Fault> {
    let (rows, side) = (items(json)?, sketch.side);
    if rows.len() != side || rows.iter().any(|row| row.as_array().is_none_or(|it| it.len() != side))
    {
        return Err(fault!(
            "it must have {side} rows of {side} cells",
            "il faut {side} lignes de {side} cases"
        ));
    }
    for (index, cell) in rows.iter().filter_map(Json::as_array).flatten().enumerate() {
        let at = sketch.square(index);
        if let Some(region) = cell.get("region") {
            sketch.regions[index] = number(region)?;
        }
        if !is_idle(&cell["given"])
            && let Some(digit) = number(&cell["value"])?
        {
            sketch.give(at, digit)?;
        } else if !is_idle(&cell["givenpencilmarks"]) {
            sketch.keep(at, &numbers(&cell["givenpencilmarks"])?)?;
        }
        match cell["parity"].as_str() {
            Some(parity @ ("Odd" | "Even")) => sketch.add(&parity.to_lowercase(), &[], &[at])?,
            _ if is_idle(&cell["parity"]) => {}
            _ => {
                return Err(fault!(
                    "`parity` must be `Odd` or `Even`",
                    "`parity` doit être `Odd` ou `Even`"
                ));
            }
        }
        if !is_idle(&cell["c"]) || !is_idle(&cell["carray"]) {
            sketch.drawing("c");
        }
    }
    Ok(())
}

fn clues(key: &str, json: &Json, sketch: &mut Sketch) -> Result<(), Fault> {
    let known = KEYS.iter().find(|known| known.0 == key);
    let others = ["arrow", "littlekillersum", "xv", "quadruple", "clone", "negative"];
    if let Some(&(_, kind, Form::Flag)) = known {
        return sketch.add(kind, &[], &[]);
    } else if DRAWINGS.contains(&key) {
        // A script draws its own clues a second time, for the programs that lack it.
        let marks = ["fromconstraint", "isnewconstraint", "isllconstraint", "fromrangsksolver"];
        if items(json)?.iter().any(|item| marks.iter().all(|mark| is_idle(&item[mark]))) {
            sketch.drawing(key);
        }
        return Ok(());
    } else if known.is_none() && !others.contains(&key) {
        return Err(fault!(
            "this kind of f-puzzles clue is not supported",
            "cette sorte d'indice de f-puzzles n'est pas prise en charge"
        ));
    }
    for item in items(json)? {
        let (cells, lines) = (squares(&item["cells"])?, items(&item["lines"])?);
        let lines = lines.iter().map(squares).collect::<Result<Vec<_>, _>>()?;
        let value = if key == "xv" { None } else { number(&item["value"])? };
        match (known.map(|known| (known.1, known.2)), key) {
            (Some((kind, Form::Lines | Form::Scripted(_))), _) => {
                lines.iter().try_for_each(|line| sketch.add(kind, value.as_slice(), line))?
            }
            (Some(("killer", _)), _) => {
                sketch.add("killer", value.filter(|&sum| sum > 0).as_slice(), &cells)?
            }
            (Some((kind, Form::Cells)), _) => sketch.add(kind, value.as_slice(), &cells)?,
            (Some((kind, Form::Cell)), _) => sketch.add(kind, &[], &[square(&item["cell"])?])?,
            (Some(_), _) | (_, "littlekillersum") if value.is_none() => blank(key, sketch),
            (Some((kind, _)), _) => {
                sketch.add(kind, value.as_slice(), &sketch.facing(square(&item["cell"])?)?)?
            }
            (_, "littlekillersum") => sketch.add("little-killer", value.as_slice(), &cells)?,
            (_, "arrow") => lines
                .iter()
                .try_for_each(|line| sketch.arrow(&cells, line.get(1..).unwrap_or(&[])))?,
            (_, "xv") => match item["value"].as_str().unwrap_or("").to_lowercase() {
                letter if letter == "x" || letter == "v" => sketch.add(&letter, &[], &cells)?,
                _ => {
                    return Err(fault!(
                        "its `value` must be `X` or `V`",
                        "sa `value` doit être `X` ou `V`"
                    ));
                }
            },
            (_, "quadruple") => match numbers(&item["values"])? {
                none if none.is_empty() => blank(key, sketch),
                digits => sketch.add("quadruple", &digits, &cells)?,
            },
            (_, "clone") => match squares(&item["clonecells"])? {
                twins if twins.len() == cells.len() => {
                    sketch.add("clone", &[], &[cells, twins].concat())?
                }
                _ => {
                    return Err(fault!(
                        "`cells` and `cloneCells` differ in number",
                        "`cells` et `cloneCells` n'ont pas autant de cases"
                    ));
                }
            },
            _ if item == "ratio" => sketch.add("negative-ratio", &[], &[])?,
            _ if item == "xv" => sketch.add("negative-xv", &[], &[])?,
            _ => {
                return Err(fault!(
                    "{text} is not supported",
                    "{text} n'est pas pris en charge",
                    text = Fault::quote(&item.to_string())
                ));
            }
        }
    }
    Ok(())
}

fn blank(key: &str, sketch: &mut Sketch) {
    sketch.warn(&|lang| {
        say!(
            lang,
            "a clue with no number (`{key}`) is left out",
            "un indice sans nombre (`{key}`) est ignoré"
        )
    });
}
