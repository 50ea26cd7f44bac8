//! A cage whose target leaves one set of digits.

use hence::prelude::*;

use super::super::{allowed, open, subject};

/// The most open cells of a cage whose ways are listed.
const CELLS: usize = 4;

hence::rule! {
    /// Some targets can be made with only one set of digits, given those that are placed in the cage:
    /// 3+ in two squares is 1 and 2, and 25× in three is 1, 5 and 5.
    name: "cage-digits",
    difficulty: 1.6,
    watches: Unit,
    find: find,
    on: UnitKind::Relation,
    suits: |graph| graph.units().any(|unit| is_cage(graph, unit)),
    shape: Shape::unit().by(Argument::Placed),
    title: "Unique combination",
    french_title: "Combinaison unique",
    example: r#"{"kind": "calcudoku", "clues": ["a:6+ a    a", "b:1- c:2* c", "b    d:3+ c"]}"#,
    wording: wording,
}

fn is_cage(graph: &Graph, unit: UnitId) -> bool {
    graph.unit(unit).printed().is_some() && graph.unit(unit).role() == "cage"
}

/// Whether every way to fill the cage from what is left has the digits of `known`, or is the first.
fn has_one_set(grid: &Grid, cage: UnitId, left: &[Values], known: &mut Vec<Value>) -> bool {
    let Some(left) = grid.fillings_from(cage, left) else { return true };
    let Some(rank) = left.iter().position(|values| values.len() > 1) else {
        let mut digits = Vec::from_iter(left.iter().filter_map(|it| it.first()));
        digits.sort_unstable();
        return std::mem::replace(known, digits.clone()).iter().zip(&digits).all(|(a, b)| a == b);
    };
    left[rank].iter().all(|digit| {
        let mut chosen = left.clone();
        chosen[rank] = Values::only(digit);
        has_one_set(grid, cage, &chosen, known)
    })
}

fn find(grid: &Grid, cage: UnitId, out: &mut Findings) -> Flow {
    let cells = grid.unit(cage).cells().iter().copied();
    let is_due = is_cage(grid.graph(), cage) && (2..=CELLS).contains(&open(grid, cage).count());
    let Some(left) = is_due.then(|| allowed(grid, cage)).flatten() else { return CONTINUE };
    let narrowed = Vec::from_iter(
        cells.zip(left.iter().copied()).filter(|&(cell, kept)| !grid.candidates(cell).within(kept)),
    );
    match !narrowed.is_empty() && has_one_set(grid, cage, &left, &mut Vec::new()) {
        true => out.narrow(narrowed, || Reason::unit(cage, [])),
        false => CONTINUE,
    }
}

fn wording(t: &Telling) -> String {
    let mut digits = Vec::new();
    allowed(t.grid, subject(t))
        .into_iter()
        .for_each(|left| _ = has_one_set(t.grid, subject(t), &left, &mut digits));
    let (cage, digits) = (t.line(), t.list(digits.iter().map(|&digit| t.value(digit).to_string())));
    say!(t.lang, "{cage} can only be made of {digits}", "{cage} ne peut être faite que de {digits}")
}
