//! Reads the JSON of SudokuMaker, whose cells, edges and kinds of clue go by numbers.

use serde_json::Value as Json;

use super::sketch::{Sketch, Square};
use super::{is_idle, items, number};
use crate::parse::fault;
use crate::puzzle::Credit;
use crate::read::Fault;

/// The types that stand for one kind of clue, and the key that lists their lines or cells.
const TYPES: [(u32, &str, &str); 20] = [
    (10, "falling-diagonal", ""),
    (11, "rising-diagonal", ""),
    (12, "anti-king", ""),
    (13, "anti-knight", ""),
    (14, "disjoint", ""),
    (15, "non-consecutive", ""),
    (100, "even", "cells"),
    (101, "odd", "cells"),
    (102, "maximum", "cells"),
    (103, "minimum", "cells"),
    (600, "row-index", "cells"),
    (601, "column-index", "cells"),
    (300, "thermo", "thermometers"),
    (400, "renban", "lines"),
    (401, "whisper", "lines"),
    (402, "palindrome", "lines"),
    (403, "between", "lines"),
    (404, "region-sum", "lines"),
    (407, "lockout", "lines"),
    (409, "double-arrow", "lines"),
];

/// The keys of a constraint that are read, or change no rule.
const KNOWN: [&str; 16] = [
    "type",
    "name",
    "style",
    "disabled",
    "solverignored",
    "regions",
    "cells",
    "lines",
    "thermometers",
    "slow",
    "mindifference",
    "cages",
    "clues",
    "negative",
    "bulbswitharrows",
    "overridenegativeratios",
];

pub(super) fn recognises(json: &Json) -> bool {
    let puzzle = json.get("puzzle").unwrap_or(json);
    puzzle["cells"].is_array() && puzzle["constraints"].is_array()
}

fn whole(json: &Json) -> Result<u32, Fault> {
    number(json)?.filter(|&it| it < 1 << 20).ok_or_else(|| {
        fault!("a number is missing, or too large", "un nombre manque, ou est trop grand")
    })
}

fn wholes(json: &Json) -> Result<Vec<u32>, Fault> {
    items(json)?.iter().map(whole).collect()
}

fn squares(json: &Json, sketch: &Sketch) -> Result<Vec<Square>, Fault> {
    Ok(wholes(json)?.into_iter().map(|index| sketch.square(index as usize)).collect())
}

pub(super) fn read(json: &Json) -> Result<Sketch, Fault> {
    let puzzle = json.get("puzzle").unwrap_or(json);
    let (cells, constraints) = (items(&puzzle["cells"])?, items(&puzzle["constraints"])?);
    let side = cells.len().isqrt();
    let usual = [("width", side), ("height", side), ("mindigit", 1), ("maxdigit", side)];
    let unusual = usual.iter().find(|(key, usual)| !puzzle[key].is_null() && puzzle[key] != *usual);
    if side * side != cells.len() {
        return Err(fault!(
            "{count} cells make no square grid",
            "{count} cases ne font pas une grille carrée",
            count = cells.len()
        ));
    } else if let Some((key, _)) = unusual {
        return Err(fault!(
            "`{key}`: only square grids with digits from 1 are supported",
            "`{key}` : seules les grilles carrées, aux chiffres à partir de 1, sont prises en charge"
        ));
    } else if !puzzle["type"].is_null() && puzzle["type"] != "sudoku" {
        return Err(fault!(
            "`type`: a SudokuMaker puzzle without the rules of sudoku is not supported",
            "`type` : une grille de SudokuMaker sans les règles du sudoku n'est pas prise en charge"
        ));
    }
    let mut sketch = Sketch::new(side)?;
    sketch.regions.fill(None);
    let has_givens = !constraints.iter().any(|it| it["type"] == 0 && !is_idle(&it["disabled"]));
    for (index, cell) in cells.iter().enumerate() {
        sketch.solution[index] = number(&cell["value"])?;
        match sketch.solution[index] {
            _ if is_idle(&cell["given"]) || !has_givens => {}
            Some(digit) => sketch.give(sketch.square(index), digit)?,
            None if is_idle(&cell["candidates"]) || cell["candidates"] == 0 => {}
            None => {
                return Err(fault!(
                    "`candidates`: SudokuMaker's given pencil marks are not supported",
                    "`candidates` : les candidats imposés de SudokuMaker ne sont pas pris en charge"
                ));
            }
        }
    }
    let enabled = || constraints.iter().filter(|it| is_idle(&it["disabled"]));
    for constraint in enabled() {
        let kind = whole(&constraint["type"]).map_err(|fault| fault.under("type"))?;
        clues(kind, constraint, &mut sketch).map_err(|fault| {
            let name = constraint["name"].as_str().or(constraint["definition"]["name"].as_str());
            let name = name.map_or(String::new(), |name| format!(" ({})", Fault::quote(name)));
            fault!(
                "SudokuMaker's constraint {kind}{name}: {fault}",
                "la contrainte {kind}{name} de SudokuMaker : {fault}",
                fault
            )
        })?;
    }
    // A dot exempts its edge from the other colour's ban, unless the setter has turned that off.
    for (own, other, key) in
        [(200, 201, "overridenegativeratios"), (201, 200, "overridenegativedifferences")]
    {
        if enabled().any(|it| it["type"] == own && it[key] == false && !is_idle(&it["clues"]))
            && enabled().any(|it| it["type"] == other && !is_idle(&it["negative"]))
        {
            return Err(fault!(
                "`{key}`: dots that keep the other colour's ban are not supported",
                "`{key}` : les points qui gardent l'interdit de l'autre couleur ne sont pas pris en charge"
            ));
        }
    }
    let credits = [(Credit::Title, "name"), (Credit::Author, "author")];
    sketch
        .credits
        .extend(credits.iter().filter_map(|&(it, key)| Some((it, puzzle[key].as_str()?.into()))));
    puzzle["comment"].as_str().inspect(|prose| sketch.rules(prose));
    Ok(sketch)
}

fn clues(kind: u32, json: &Json, sketch: &mut Sketch) -> Result<(), Fault> {
    let (side, known) = (sketch.side as i32, TYPES.iter().find(|known| known.0 == kind));
    let is_strange = |(key, value): &(&String, &Json)| {
        !KNOWN.contains(&key.as_str()) && *key != "overridenegativedifferences" && !is_idle(value)
    };
    match (kind, json.as_object().into_iter().flatten().find(is_strange)) {
        (1000, _) => {
            return Err(fault!(
                "it is custom code, which is never run",
                "c'est du code, qui n'est jamais exécuté"
            ));
        }
        (2000..=2002, _) => {
            sketch.drawing(&kind.to_string());
            return Ok(());
        }
        (0 | 1 | 200..=202 | 301 | 303 | 408 | 500..=503, None) => {}
        (_, None) if known.is_some() => {}
        (_, Some((key, _))) if known.is_some() => {
            return Err(fault!("it is not supported", "ce n'est pas pris en charge").under(key));
        }
        _ => return Err(fault!("it is not supported", "ce n'est pas pris en charge")),
    }
    match known {
        Some(&(_, name, "")) => sketch.add(name, &[], &[])?,
        Some((_, _, "cells")) if is_idle(&json["cells"]) => {}
        Some(&(_, name, "cells")) => sketch.add(name, &[], &squares(&json["cells"], sketch)?)?,
        Some(&(_, name, key)) => {
            let (gap, is_slow) = (number(&json["mindifference"])?, !is_idle(&json["slow"]));
            for line in items(
                json.get(key).ok_or_else(|| fault!("it lacks `{key}`", "il manque `{key}`"))?,
            )? {
                sketch.add(
                    if is_slow { "slow-thermo" } else { name },
                    gap.as_slice(),
                    &squares(line, sketch)?,
                )?;
            }
        }
        None if kind == 1 => {
            let regions =
                items(&json["regions"])?.iter().map(|region| number(region).ok().flatten());
            if regions.len() != sketch.regions.len() || sketch.regions.iter().any(Option::is_some) {
                return Err(fault!(
                    "`regions` must come once, with a number for each cell",
                    "`regions` doit figurer une fois, avec un nombre par case"
                ));
            }
            sketch.regions = regions.collect();
        }
        None => {}
    }
    for cage in items(&json["cages"])? {
        let sum = number(&cage["value"])?.filter(|&sum| sum > 0);
        sketch.add("killer", sum.as_slice(), &squares(&cage["cells"], sketch)?)?;
    }
    for arrow in items(&json["bulbswitharrows"])? {
        let circle = squares(&arrow["bulbcells"], sketch)?;
        for shaft in items(&arrow["arrows"])? {
            let shaft = squares(shaft, sketch)?;
            sketch.arrow(
                &circle,
                &shaft[shaft.iter().take_while(|at| circle.contains(at)).count()..],
            )?;
        }
    }
    for clue in items(&json["clues"])? {
        let on_grid =
            |key: &str, wide: i32| whole(&clue[key]).map(|at| (at as i32 / wide, at as i32 % wide));
        let outside = || on_grid("outercell", side + 2).map(|(row, column)| (row - 1, column - 1));
        let edge = || {
            let (row, at) = on_grid("edge", 2 * side)?;
            let left = [(row, at - 1), (row, at)];
            Ok::<_, Fault>(if at < side { left } else { [(row, at - side), (row + 1, at - side)] })
        };
        match (kind, number(&clue["value"])?) {
            (200, None | Some(1)) => sketch.add("white-dot", &[], &edge()?)?,
            (201, None | Some(2)) => sketch.add("black-dot", &[], &edge()?)?,
            (200, Some(gap)) => sketch.add("white-dot", &[gap], &edge()?)?,
            (201, Some(ratio)) => sketch.add("black-dot", &[ratio], &edge()?)?,
            (202, Some(10)) => sketch.add("x", &[], &edge()?)?,
            (202, Some(5)) => sketch.add("v", &[], &edge()?)?,
            (303, _) => {
                let (row, column) = on_grid("corner", side + 1)?;
                let cells =
                    [(row - 1, column - 1), (row - 1, column), (row, column - 1), (row, column)];
                sketch.add("quadruple", &wholes(&clue["digits"])?, &cells)?;
            }
            (500, Some(sum)) => {
                let (at, along) = (outside()?, if clue["diagonal"] == 1 { -1 } else { 1 });
                let rays =
                    [(1, along), (-1, -along)].map(|to| sketch.ray((at.0 + to.0, at.1 + to.1), to));
                sketch.add("little-killer", &[sum], &rays.concat())?;
            }
            (501..=503, Some(value)) => {
                let name = ["sandwich", "x-sum", "skyscraper"][kind as usize - 501];
                sketch.add(name, &[value], &sketch.facing(outside()?)?)?;
            }
            _ => {
                return Err(fault!(
                    "the clue {text} is not supported",
                    "l'indice {text} n'est pas pris en charge",
                    text = Fault::quote(&clue.to_string())
                ));
            }
        }
    }
    for banned in wholes(&json["negative"])? {
        match (kind, banned) {
            (200, 1) => sketch.add("negative-difference", &[], &[])?,
            (201, 2) => sketch.add("negative-ratio", &[], &[])?,
            (200, _) => sketch.add("negative-difference", &[banned], &[])?,
            (201, _) => sketch.add("negative-ratio", &[banned], &[])?,
            (202, _) => sketch.add("negative-xv", &[banned], &[])?,
            _ => {
                return Err(
                    fault!("it is not supported", "ce n'est pas pris en charge").under("negative")
                );
            }
        }
    }
    Ok(())
}
