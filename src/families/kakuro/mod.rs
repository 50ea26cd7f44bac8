//! Kakuro: runs of distinct digits that add up to their clues.

mod generate;
mod layout;
mod link;
mod pzpr;
mod tokens;

use fastrand::Rng;
use serde_json::Value as Json;

use crate::draft::{Attempt, Draft};
use crate::graph::{Candidate, Value, Values};
use crate::parse::export::Program;
use crate::parse::fault;
use crate::puzzle::{Layout, Puzzle};
use crate::read::{Family, FamilyPlugin, Fault, Lines, Options, Puzzles, position};
use layout::{Kakuro, Square};
use tokens::{LineKind, Rows};

#[derive(Debug)]
struct Kakuros;

inventory::submit!(FamilyPlugin::new(&Kakuros).built_in());

/// Whether the rows that start at the next line have a clue among them.
fn is_clued(lines: &mut Lines<'_>) -> bool {
    for ahead in 0..layout::SIDE_LIMIT {
        match lines.peek(ahead).map(|line| (LineKind::of(line), tokens::has_clue(line))) {
            Some((_, true)) => return true,
            None | Some((LineKind::Blank | LineKind::Prose(_), _)) => break,
            _ => {}
        }
    }
    false
}

/// A row of JSON as a line: a string, or a list of tokens.
fn json_row(row: &Json) -> Option<String> {
    let token = |token: &Json| match token {
        Json::String(text) => Some(text.clone()),
        Json::Number(number) => Some(number.to_string()),
        Json::Null => Some(String::new()),
        _ => None,
    };
    match row {
        Json::Array(row) => Some(row.iter().map(token).collect::<Option<Vec<_>>>()?.join("\t")),
        _ => row.as_str().map(str::to_owned),
    }
}

/// The next puzzle: an address, or rows up to the first line that is neither a row nor a comment.
fn next_puzzle(lines: &mut Lines<'_>, options: &Options) -> Option<Result<Puzzle, Fault>> {
    let (mut rows, mut title) = (Rows::default(), None);
    let (mut taken, mut clued) = (0, false);
    while lines.has_room(taken) {
        let number = lines.number();
        // Dots and digits alone may be a row of another family.
        let is_foreign = rows.is_empty()
            && lines.peek(0).is_some_and(|line| options.is_foreign(&Kakuros, line))
            && !(lines.peek(0).map(LineKind::of) == Some(LineKind::Row) && is_clued(lines));
        let size = lines.peek(0).filter(|_| rows.is_empty()).and_then(tokens::size);
        let size = size.filter(|_| lines.peek(1).is_some_and(|next| tokens::width(next) != 2));
        let Some(line) = lines.peek(0).filter(|_| !is_foreign) else { break };
        taken += if rows.is_empty() { 0 } else { line.len().max(64) };
        match (link::find(line), LineKind::of(line)) {
            (Some(address), _) if rows.is_empty() => {
                let read = link::read(line, address).map_err(|fault| fault.on_line(number));
                lines.advance();
                return Some(read);
            }
            _ if size.is_some() => rows.stated = size.map(|size| (number, size)),
            (None, LineKind::Row) if rows.is_empty() && tokens::is_header(line) => {}
            (None, LineKind::Row) => {
                clued |= line.contains(['\\', '/']);
                rows.push(line, number)
            }
            (None, LineKind::Comment(text) | LineKind::Prose(text)) if rows.is_empty() => {
                title = Some(text.strip_prefix("Title:").unwrap_or(text).to_owned());
            }
            (None, LineKind::Comment(text)) if text.starts_with("Title:") => break,
            (None, LineKind::Comment(_) | LineKind::Frame) => {}
            _ if rows.is_empty() => {}
            (None, LineKind::Blank) => {
                if !lines.peek(1).is_some_and(|next| rows.go_on_with(next)) {
                    break;
                }
            }
            _ => break,
        }
        lines.advance();
    }
    let read = (!rows.is_empty()).then(|| rows.puzzle())?;
    // Rows of dots and digits after a kakuro are more likely to be something else.
    let unclued = fault!(
        "these rows have no clue, such as `17\\6`",
        "ces lignes n'ont aucun indice, tel que `17\\6`"
    )
    .on_line(lines.number() - 1);
    let read = read.and_then(|puzzle| if clued { Ok(puzzle) } else { Err(unclued) });
    Some(read.map(|puzzle| puzzle.with_title(title.as_deref().unwrap_or(""))))
}

impl Family for Kakuros {
    fn name(&self) -> &'static str {
        "kakuro"
    }

    fn formats(&self) -> &'static str {
        "rows of `#`, `.` and `down\\across`, a puzz.link address, or JSON with `squares`"
    }

    fn french_formats(&self) -> &'static str {
        "des lignes de `#`, de `.` et de `verticale\\horizontale`, une adresse puzz.link, ou du JSON \
         avec `squares`"
    }

    fn recognises(&self, line: &str, _: &Options) -> bool {
        link::find(line).is_some() || tokens::has_clue(line)
    }

    fn read(&self, lines: &mut Lines<'_>, options: &Options) -> Option<Result<Puzzle, Fault>> {
        next_puzzle(lines, options).map(|read| options.refuse_variants("kakuro").and(read))
    }

    fn read_document(&self, lines: &mut Lines<'_>, _: usize, options: &Options) -> Option<Puzzles> {
        let file = Program::Pzpr.take("kakuro", lines)?;
        let read = options.refuse_variants("kakuro").and_then(|()| pzpr::read(&file));
        Some(Box::new([read].into_iter()))
    }

    fn draft(&self, attempt: &mut Attempt<'_>) -> Result<Draft, Fault> {
        generate::draft(attempt)
    }

    fn recognises_json(&self, json: &Json) -> bool {
        let rows = json.as_array().into_iter().flatten().filter_map(Json::as_array);
        let is_clue = |token: &str| tokens::has_clue(token) && tokens::width(token) == 1;
        json.get("squares").is_some() || rows.flatten().filter_map(Json::as_str).any(is_clue)
    }

    fn read_json(&self, json: &Json, options: &Options) -> Result<Puzzle, Fault> {
        options.refuse_variants("kakuro")?;
        let written: Vec<String> = (json.get("squares").unwrap_or(json).as_array())
            .and_then(|rows| rows.iter().map(json_row).collect())
            .ok_or_else(|| {
                fault!(
                    "`squares` must be a list of strings, one for each row",
                    "`squares` doit être une liste de chaînes, une par ligne"
                )
            })?;
        let mut rows = Rows::default();
        (1..).zip(&written).for_each(|(number, row)| rows.push(row, number));
        if json.is_array() {
            return rows.puzzle().map_err(Fault::unplaced);
        }
        let bare = rows.puzzle().map_err(|fault| fault.under("squares"))?;
        if !bare.start().placed.is_empty() || !bare.start().removed.is_empty() {
            return Err(fault!(
                "digits belong in `givens` or `cells`, and not in `squares`",
                "les chiffres vont dans `givens` ou `cells`, et non dans `squares`"
            ));
        }
        // A kakuro has no givens unless it says so: known cells are a player's.
        let mut position = json.clone();
        if json["givens"].is_null() {
            position["givens"] = bare.spell_placed(&[]).into();
        }
        position::read(bare.layout().clone(), &position, |grid| position::grid(bare.graph(), grid))
    }

    /// Random grids, which have runs of one cell and runs with no clue too.
    fn samples(&self, seed: u64) -> Vec<Puzzle> {
        let mut rng = Rng::with_seed(seed);
        let sizes = [(8, 8), (5, 5), (11, 7), (15, 14)];
        sizes.into_iter().filter_map(|(width, height)| sample(width, height, &mut rng)).collect()
    }
}

fn sample(width: usize, height: usize, rng: &mut Rng) -> Option<Puzzle> {
    let (mut digits, mut above) = (Vec::new(), vec![Values::NONE; width]);
    for row in 0..height {
        let mut before = Values::NONE;
        for (column, above) in above.iter_mut().enumerate() {
            let free: Vec<Value> =
                (0..9).map(Value::new).filter(|&v| !(before | *above).contains(v)).collect();
            let white = row > 0 && column > 0 && !free.is_empty() && rng.u8(..5) > 0;
            // The least of two draws makes totals that few combinations reach.
            let mut draw = || rng.u8(..free.len() as u8) as usize;
            let digit = white.then(|| free[draw().min(draw())]);
            let seen = |run: Values| digit.map_or(Values::NONE, |d| run | Values::only(d));
            (before, *above) = (seen(before), seen(*above));
            digits.push(digit);
        }
    }
    let full = Kakuro::of_solution(width, &digits).ok()?;
    let mut keep = |clue: Option<u32>| clue.filter(|_| rng.u8(..25) > 0);
    let squares = full.squares.iter().map(|&square| match square {
        Square::Black { across, down } => Square::Black { across: keep(across), down: keep(down) },
        Square::White => square,
    });
    let kakuro = Kakuro::new(width, squares.collect()).ok()?;
    let solution = kakuro.graph().cells().zip(digits.into_iter().flatten());
    let givens = solution.map(|(cell, digit)| Candidate::new(cell, digit));
    Puzzle::new(kakuro.clone(), givens.collect(), Vec::new()).ok()
}
