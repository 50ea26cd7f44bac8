//! How the puzzle file names cells: in lists such as `r1c1 r2c1-r2c3`, and in pictures of the grid.

use std::collections::HashMap;

use serde_json::Value as Json;

use crate::graph::{CellId, Graph, Position, Value};
use crate::parse::fault;
use crate::parse::toml_file::SIZE_LIMIT;
use crate::read::Fault;

/// The most rows, and the most columns, that a declared board can have.
pub(crate) const SIDE_LIMIT: u16 = 256;

/// A string, or a list of strings as its lines.
pub(crate) fn text(json: &Json) -> Result<String, Fault> {
    let lines = json.as_array().map_or(std::slice::from_ref(json), Vec::as_slice);
    let lines: Option<Vec<&str>> = lines.iter().map(Json::as_str).collect();
    let text = lines
        .ok_or_else(|| {
            fault!(
                "it must be a string, or a list of strings",
                "il faut une chaîne, ou une liste de chaînes"
            )
        })?
        .join("\n");
    match text.len() {
        0..=SIZE_LIMIT => Ok(text),
        _ => Err(fault!(
            "it is over the limit of {limit} MiB",
            "la limite de {limit} Mio est dépassée",
            limit = SIZE_LIMIT >> 20
        )),
    }
}

/// The cells of a list, in order. `r1c1-r2c3` is the rectangle from one corner to the other.
pub(crate) fn list(json: &Json, most: usize) -> Result<Vec<Position>, Fault> {
    let (text, mut cells) = (text(json)?, Vec::new());
    let span = |from: u16, to: u16| {
        (0..=from.abs_diff(to)).map(move |by| if from < to { from + by } else { from - by })
    };
    for word in text.split(|c: char| c.is_whitespace() || c == ',').filter(|it| !it.is_empty()) {
        let (from, to) = word.split_once('-').unwrap_or((word, word));
        let Some((from, to)) = Position::parse(from).zip(Position::parse(to)) else {
            let word = Fault::quote(word);
            return Err(fault!(
                "{word} is no cell like r3c7 or range like r1c1-r2c3",
                "{word} n'est ni une case comme L3C7, ni une plage comme L1C1-L2C3"
            ));
        };
        if [from.row, from.column, to.row, to.column].iter().any(|&at| at >= SIDE_LIMIT) {
            let word = Fault::quote(word);
            return Err(fault!(
                "{word} lies beyond row or column {SIDE_LIMIT}",
                "{word} est au-delà de la ligne ou de la colonne {SIDE_LIMIT}"
            ));
        }
        for row in span(from.row, to.row) {
            cells.extend(span(from.column, to.column).map(|column| Position { row, column }));
        }
        if cells.len() > most {
            return Err(fault!(
                "it lists more than {most} cells",
                "la liste a plus de {most} cases"
            ));
        }
    }
    if cells.is_empty() {
        Err(fault!("it lists no cell", "la liste n'a aucune case"))
    } else {
        Ok(cells)
    }
}

/// A list that [`list`] reads back, with ranges along rows.
pub(crate) fn write_list(cells: &[Position]) -> Json {
    let runs = cells.chunk_by(|a, b| a.row == b.row && a.column + 1 == b.column);
    let words = runs.map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    words.collect::<Vec<_>>().join(" ").into()
}

/// The cells of a graph at these positions, each of which must be listed once.
pub(crate) fn locate(cells: &[Position], board: &[Position]) -> Result<Vec<CellId>, Fault> {
    let found = cells.iter().enumerate().map(|(rank, at)| match board.binary_search(at) {
        Ok(_) if cells[..rank].contains(at) => {
            Err(fault!("{at} is listed twice", "{at} figure deux fois", at))
        }
        Ok(index) => Ok(CellId::new(index)),
        Err(_) => Err(fault!("{at} is not in the grid", "{at} n'est pas dans la grille", at)),
    });
    found.collect()
}

/// The words of a picture, without its frame.
pub(crate) fn words(picture: &str) -> Vec<&str> {
    let wall = |c: char| c.is_whitespace() || matches!(c, '|' | '\u{2500}'..='\u{257f}');
    let rule =
        |line: &&str| line.contains("--") && line.chars().all(|c| wall(c) || "-+".contains(c));
    let lines = picture.lines().filter(|line| !rule(line));
    let words = lines.flat_map(|line| line.split(wall)).filter(|word| !word.is_empty());
    words.take(SIZE_LIMIT).collect()
}

/// What a picture has in each of `count` cells: a word, or else a character.
pub(crate) fn tokens(picture: &str, count: usize) -> Result<Vec<&str>, Fault> {
    let words = words(picture);
    if words.len() == count {
        return Ok(words);
    }
    let glyphs: Vec<&str> =
        words.iter().flat_map(|word| word.split_inclusive(|_| true)).take(SIZE_LIMIT).collect();
    match glyphs.len() {
        found if found == count => Ok(glyphs),
        found => Err(Fault::cell_count(found, count)),
    }
}

/// The cells that share each name in a picture, by their first cells. `.` is no name.
pub(crate) fn groups(
    json: &Json,
    board: &[Position],
) -> Result<Vec<(String, Vec<Position>)>, Fault> {
    let (picture, mut groups, mut ranks) = (text(json)?, Vec::new(), HashMap::new());
    for (name, &at) in tokens(&picture, board.len())?.into_iter().zip(board) {
        if name != "." {
            let rank = *ranks.entry(name).or_insert(groups.len());
            groups.resize_with(groups.len().max(rank + 1), || (name.to_owned(), Vec::new()));
            groups[rank].1.push(at);
        }
    }
    Ok(groups)
}

/// The value of each cell in a picture. One of several digits is a value's number.
pub(crate) fn values(graph: &Graph, picture: &str) -> Result<Vec<Option<Value>>, Fault> {
    let tokens = tokens(picture, graph.cells().len())?;
    let numbered = tokens.iter().any(|token| token.chars().count() > 1);
    let values = graph.cells().zip(tokens).map(|(cell, token)| {
        let value = match numbered {
            true => graph.values().iter().find(|value| token.parse() == Ok(value.number())),
            false => token.chars().next().and_then(|glyph| graph.value_of(glyph)),
        };
        if value.is_none() && !matches!(token, "." | "0" | "_" | "*") {
            let (token, at) = (Fault::quote(token), graph.position(cell));
            return Err(fault!(
                "{token} at {at} is no value of this puzzle",
                "{token} en {at} n'est pas une valeur de cette grille",
                at
            ));
        }
        Ok(value)
    });
    values.collect()
}
