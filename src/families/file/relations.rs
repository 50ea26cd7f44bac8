//! How the puzzle file spells a count, a linear sum and an automaton.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::{cells, check_keys};
use crate::graph::{Automaton, Constraint, Count, Graph, Linear, Value, Values};
use crate::parse::fault;
use crate::read::{Fault, position};

/// The keys of a unit that belong to these.
pub(super) const KEYS: [&str; 4] = ["count", "weights", "total", "automaton"];

pub(super) fn is_declared(json: &Json) -> bool {
    KEYS.iter().any(|key| !json[key].is_null())
}

/// The constraint on `len` cells, unless the keys declare none or several.
pub(super) fn read(json: &Json, len: usize, symbols: &str) -> Result<Option<Constraint>, Fault> {
    let under = |key: &'static str| move |fault: Fault| fault.under(key);
    Ok(Some(match KEYS.map(|key| !json[key].is_null()) {
        [true, false, _, false] => {
            let values = counted(&json["count"], len, symbols).map_err(under("count"))?;
            Constraint::Count(Arc::new(Count::new(values, range(&json["total"])?)))
        }
        [false, true, _, false] => {
            let weights = Vec::<i32>::deserialize(&json["weights"]).ok().filter(|w| w.len() == len);
            let weights = weights.ok_or_else(|| {
                fault!(
                    "`weights` must be {len} whole numbers, one for each cell",
                    "`weights` doit donner {len} nombres entiers, un par case"
                )
            })?;
            Constraint::Linear(Arc::new(Linear::new(weights, range(&json["total"])?)))
        }
        [false, false, false, true] => {
            let words = automaton(&json["automaton"], len, symbols).map_err(under("automaton"))?;
            Constraint::Automaton(Arc::new(words))
        }
        _ => return Ok(None),
    }))
}

fn range(json: &Json) -> Result<RangeInclusive<i32>, Fault> {
    let ends =
        i32::deserialize(json).map(|only| [only; 2]).or_else(|_| <[i32; 2]>::deserialize(json));
    match ends {
        Ok([least, most]) if least <= most => Ok(least..=most),
        _ => Err(fault!(
            "`total` must be a whole number, or the least and the most, as in [1, 2]",
            "`total` doit être un nombre entier, ou un minimum et un maximum, comme [1, 2]"
        )),
    }
}

fn values(glyphs: &str, symbols: &str) -> Result<Values, Fault> {
    let value = |glyph| symbols.chars().position(|known| known == glyph).map(Value::new);
    let values: Option<Values> = glyphs.chars().map(value).collect();
    values.ok_or_else(|| {
        fault!(
            "{text} is not among {symbols}",
            "{text} n'est pas parmi {symbols}",
            text = Fault::quote(glyphs)
        )
    })
}

/// The symbols that count: the same in each cell, or cell by cell.
fn counted(json: &Json, len: usize, symbols: &str) -> Result<Vec<Values>, Fault> {
    match (json.as_str(), Vec::<String>::deserialize(json)) {
        (Some(glyphs), _) => Ok(vec![values(glyphs, symbols)?; len]),
        (_, Ok(list)) if list.len() == len => list.iter().map(|it| values(it, symbols)).collect(),
        _ => Err(fault!(
            "it must be some symbols, or a list of {len} such strings",
            "il faut des symboles, ou une liste de {len} chaînes de symboles"
        )),
    }
}

fn automaton(json: &Json, len: usize, symbols: &str) -> Result<Automaton, Fault> {
    check_keys(json, &["start", "moves", "accept"])?;
    let text = |key| {
        position::text(json, key)?.ok_or_else(|| fault!("it lacks `{key}`", "il manque `{key}`"))
    };
    let listed = cells::text(&json["moves"]).map_err(|fault| fault.under("moves"))?;
    let (mut states, mut moves) = (HashMap::from([(text("start")?.trim(), 0)]), HashMap::new());
    for line in listed.lines().filter(|line| !line.trim().is_empty()) {
        let quoted = Fault::quote(line);
        let [from, glyphs, to] = line.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(fault!(
                "{quoted} is not a state, some symbols and a state",
                "{quoted} n'est pas un état, des symboles et un état"
            ));
        };
        let [from, to] = [from, to].map(|name| {
            let next = states.len() as u32;
            *states.entry(name).or_insert(next)
        });
        for value in values(glyphs, symbols)?.iter() {
            if moves.insert((from, value), to).is_some_and(|other| other != to) {
                return Err(fault!(
                    "{quoted} disagrees with an earlier move",
                    "{quoted} contredit une transition précédente"
                ));
            }
        }
    }
    let mut accepts = vec![false; states.len()];
    for name in text("accept")?.split_whitespace() {
        let unknown = || {
            fault!(
                "`accept`: {text} is no state",
                "`accept` : {text} n'est pas un état",
                text = Fault::quote(name)
            )
        };
        accepts[*states.get(name).ok_or_else(unknown)? as usize] = true;
    }
    let step = |_, [state, ..]: [u32; 4], value| Some([*moves.get(&(state, value))?, 0, 0, 0]);
    Ok(Automaton::new(symbols.chars().count(), len, &step, &|[end, ..]| accepts[end as usize])?)
}

fn write_range(least: i32, most: i32) -> Json {
    if least == most { json!(least) } else { json!([least, most]) }
}

pub(super) fn write_count(count: &Count, graph: &Graph, json: &mut Json) {
    let glyphs = |&values: &Values| Json::from(graph.glyphs(values & graph.values()));
    json["count"] = match &count.values[..] {
        [first, rest @ ..] if rest.iter().all(|other| other == first) => glyphs(first),
        values => values.iter().map(glyphs).collect(),
    };
    json["total"] = write_range(count.least, count.most);
}

pub(super) fn write_linear(sum: &Linear, json: &mut Json) {
    (json["weights"], json["total"]) = (json!(sum.weights), write_range(sum.least, sum.most));
}

/// A state is named after the number of cells before it, and its rank there.
pub(super) fn write_automaton(words: &Automaton, len: usize, graph: &Graph) -> Json {
    let mut moves = Vec::new();
    for (rank, state) in (0..len).flat_map(|rank| (0..words.states(rank)).map(move |s| (rank, s))) {
        let ends = graph.values().iter().filter_map(|v| Some((words.next(rank, state, v)?, v)));
        let mut ends: Vec<(u32, Value)> = ends.collect();
        ends.sort_unstable();
        for shared in ends.chunk_by(|a, b| a.0 == b.0) {
            let glyphs = graph.glyphs(shared.iter().map(|end| end.1).collect());
            moves.push(format!("{rank}.{state} {glyphs} {}.{}", rank + 1, shared[0].0));
        }
    }
    let accept = if moves.is_empty() { String::new() } else { format!("{len}.0") };
    json!({"start": "0.0", "moves": moves, "accept": accept})
}
