//! Finds the JSON objects of an input, one to a line or spread over several, and their family.

use serde_json::Value as Json;

use super::{Fault, Lines, Options};
use crate::puzzle::{Credit, Puzzle};

/// The text of the next object, and the number of its first line.
///
/// An object runs until its brackets close. Unless it is laid out over lines, a line that starts
/// with `{` begins a new one all the same, so one damaged line does not swallow those after it.
pub(crate) fn next_object(lines: &mut Lines<'_>) -> Option<(usize, String)> {
    while lines.peek(0)?.trim().is_empty() {
        lines.advance();
    }
    let (number, first) = (lines.number(), lines.peek(0)?.trim_end());
    let mut count = 1;
    // A line that closes as it opens is taken as whole, which spares a pass over long lines.
    if !(first.starts_with('{') && first.ends_with('}')) {
        let (mut depth, spread) = (nesting(first), first.trim() == "{");
        while depth > 0 {
            let Some(line) = lines.peek(count).filter(|line| spread || !line.starts_with('{'))
            else {
                break;
            };
            depth += nesting(line);
            count += 1;
        }
    }
    let mut text = lines.take()?;
    for _ in 1..count {
        text.push('\n');
        text += &lines.take()?;
    }
    Some((number, text))
}

/// How many more brackets a line opens than it closes. JSON strings never span lines.
fn nesting(line: &str) -> isize {
    let (mut depth, mut quoted, mut escaped) = (0, false, false);
    for byte in line.bytes() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => quoted = !quoted,
            b'{' | b'[' if !quoted => depth += 1,
            b'}' | b']' if !quoted => depth -= 1,
            _ => {}
        }
    }
    depth
}

/// serde_json's message, without the place that it appends.
pub(crate) fn json_cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    Fault::new(cause.chars().take(200).collect::<String>()).cause
}

pub(super) fn next_puzzle(
    lines: &mut Lines<'_>,
    options: &Options,
) -> Option<Result<Puzzle, Fault>> {
    let (number, text) = next_object(lines)?;
    Some(match serde_json::from_str(&text) {
        Ok(json) => from_json(&json, options).map_err(|fault| fault.on_line(number)),
        Err(error) => Err(Fault::new(format!("bad JSON: {}", json_cause(&error)))
            .at(number + error.line().saturating_sub(1), error.column().max(1))),
    })
}

/// Reads a puzzle from JSON. An object that wraps one under `puzzle`, as a trace does, will do.
pub(crate) fn from_json(json: &Json, options: &Options) -> Result<Puzzle, Fault> {
    let families = options.families()?;
    let named = |family: &&&dyn super::Family| json["kind"] == family.name();
    let (named, inner) = (families.iter().find(named), json.get("puzzle"));
    if let Some(kind) = json["kind"].as_str().filter(|_| named.is_none() && options.kind.is_none())
    {
        options.clone().kind(kind).check()?;
    }
    let Some((&family, json)) = [Some(json), inner].into_iter().flatten().find_map(|json| {
        let mut candidates = named.map_or(&families[..], std::slice::from_ref).iter();
        Some((candidates.find(|family| family.recognises_json(json))?, json))
    }) else {
        return Err(super::no_puzzle(&families));
    };
    let puzzle = family.read_json(json, options).map_err(|fault| fault.of(family))?;
    let credits = Credit::ALL.into_iter().filter_map(|c| Some((c, json[c.key()].as_str()?)));
    Ok(credits.fold(puzzle, |puzzle, (credit, text)| puzzle.with_credit(credit, text)))
}
