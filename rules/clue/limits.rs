//! What a clue rules out before anything is pencilled in.

use hence::prelude::*;

use super::{allowed, keep, leavings, losses, narrowed, subject};

hence::rule! {
    /// A clue by itself, with the digits that are placed on it, never lets some cells take some digits:
    /// a German whisper has no 5, a black dot no 5, 7 or 9, and a full quadruple only its own.
    name: "clue-limits",
    difficulty: 2.1,
    watches: Unit,
    find: find,
    on: UnitKind::Relation,
    suits: |graph| !graph.is_binary(),
    shape: Shape::unit().by(Argument::Placed),
    title: "Clue's digits",
    french_title: "Chiffres de l'indice",
    example: r#"{"size": 4, "clues": ["black-dot r1c1 r1c2"]}"#,
    wording: wording,
}

fn find(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    keep(grid, unit, allowed(grid, unit), out)
}

fn wording(t: &Telling) -> String {
    let (clue, cells) = (t.line(), t.grid.unit(subject(t)).cells());
    let placed = cells.iter().filter_map(|&cell| Some(Candidate::new(cell, t.grid.value(cell)?)));
    let given = match t.list(placed.map(|c| t.literal(c, true))) {
        none if none.is_empty() => none,
        placed => say!(t.lang, ", with {placed},", ", avec {placed},"),
    };
    let (ways, changed) = (allowed(t.grid, subject(t)).unwrap_or_default(), narrowed(t));
    let open = cells.iter().zip(ways).filter(|(cell, _)| t.grid.is_open(**cell));
    let used = open.fold(Values::NONE, |used, (_, values)| used | values);
    let unused = t.grid.graph().values() - used;
    match changed.iter().all(|&(cell, kept)| kept == t.grid.candidates(cell) & used) {
        true if unused.len() < used.len() => {
            let lost = changed.iter().map(|&(cell, kept)| t.grid.candidates(cell) - kept);
            let unused = t.either(lost.fold(Values::NONE, |all, lost| all | lost));
            say!(
                t.lang,
                "{clue}{given} has no room for {unused}",
                "{clue}{given} n'admet pas de {unused}"
            )
        }
        true => {
            let used = t.values(used);
            say!(
                t.lang,
                "{clue}{given} has room only for {used}",
                "{clue}{given} n'admet que {used}"
            )
        }
        false if let Some(kept) = leavings(t) => say!(
            t.lang,
            "{clue}{given} can be filled only if {kept}",
            "{clue}{given} ne se remplit que si {kept}"
        ),
        false => {
            let lost = losses(t).join(t.lang.pick(", nor for ", ", ni de "));
            say!(
                t.lang,
                "{clue}{given} has no room for {lost}",
                "{clue}{given} n'admet pas de {lost}"
            )
        }
    }
}
