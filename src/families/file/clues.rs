//! How the puzzle file spells a clue: its kind, its numbers, then its cells, as in `killer 9 r1c1-r1c2`.

use serde_json::Value as Json;

use super::cells;
use crate::clue::Clue;
use crate::graph::Graph;
use crate::parse::fault;
use crate::read::Fault;

pub(crate) fn read(json: &Json) -> Result<Clue, Fault> {
    let text = json.as_str().ok_or_else(|| {
        fault!(
            "a clue is a string, such as \"thermo r1c1-r1c4\"",
            "un indice est une chaîne, comme \"thermo r1c1-r1c4\""
        )
    })?;
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | ':');
    let mut words = text.split(is_gap).filter(|word| !word.is_empty()).peekable();
    let kind = words
        .next()
        .ok_or_else(|| fault!("it is empty", "il est vide"))?
        .to_lowercase()
        .replace('_', "-");
    crate::clue::ClueKind::named(&kind)?;
    let mut numbers = Vec::new();
    while let Some(word) = words.next_if(|word| !word.starts_with(char::is_alphabetic)) {
        numbers.push(number(word)?);
    }
    let listed = words.collect::<Vec<_>>().join(" ");
    let cells = if listed.is_empty() {
        Vec::new()
    } else {
        cells::list(&listed.into(), Graph::LINE_LIMIT)?
    };
    Clue::new(&kind, &numbers, &cells)
}

/// What follows a clue's kind, with a range for each straight run of three cells or more.
pub(crate) fn arguments(clue: &Clue, lang: crate::Lang) -> String {
    let (mut words, mut rest) =
        (Vec::from_iter(clue.numbers().iter().map(u32::to_string)), clue.cells());
    while let [first, ..] = rest {
        let step = |two: &[crate::graph::Position]| {
            [
                i32::from(two[1].row) - i32::from(two[0].row),
                i32::from(two[1].column) - i32::from(two[0].column),
            ]
        };
        let way = rest.get(..2).map(step).filter(|way| way[0].abs() + way[1].abs() == 1);
        let steps = rest.windows(2).take_while(|two| Some(step(two)) == way).count();
        let last = if steps > 1 { steps } else { 0 };
        let end = (last > 0).then(|| format!("-{}", rest[last].name(lang)));
        words.push(first.name(lang) + &end.unwrap_or_default());
        rest = &rest[last + 1..];
    }
    words.join(" ")
}

pub(crate) fn write(clue: &Clue) -> String {
    [clue.kind().name(), &arguments(clue, crate::Lang::En)].join(" ").trim_end().to_owned()
}

/// One number of a clue.
pub(crate) fn number(word: &str) -> Result<u32, Fault> {
    word.parse().map_err(|_| {
        fault!(
            "{text} is no whole number",
            "{text} n'est pas un nombre entier",
            text = Fault::quote(word)
        )
    })
}
