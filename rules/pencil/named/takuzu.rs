//! No three equal digits in a row, and no two equal lines.

use hence::prelude::*;

use super::super::{distinct, open, settle, subject};
use super::has;

const SHAPE: Shape = Shape::unit().by(Argument::Placed).open(1..=1);

hence::rule! {
    /// Two equal digits side by side have the other digit at each end.
    name: "takuzu-pair",
    difficulty: 1.0,
    watches: Unit,
    find: |grid: &Grid, unit, out: &mut Findings| triple(grid, unit, false, out),
    on: UnitKind::Count,
    suits: |graph| has(graph, "triple"),
    shape: SHAPE,
    title: "Pair",
    french_title: "Paire",
    example: r#"{"kind": "takuzu", "clues": ["...0", ".0.0", "....", "..1."]}"#,
    wording: |t| {
        let known = known(t);
        say!(t.lang, "{known}, and a third in a row is not allowed", "{known}, et un troisième à la suite est interdit")
    },
}

hence::rule! {
    /// The square between two equal digits has the other digit.
    name: "takuzu-sandwich",
    difficulty: 1.05,
    watches: Unit,
    find: |grid: &Grid, unit, out: &mut Findings| triple(grid, unit, true, out),
    on: UnitKind::Count,
    suits: |graph| has(graph, "triple"),
    shape: SHAPE,
    title: "Sandwich",
    example: r#"{"kind": "takuzu", "clues": ["...0", ".0.0", "....", "..1."]}"#,
    wording: |t| {
        let known = known(t);
        say!(t.lang, "{known}, and a third between them is not allowed", "{known}, et un troisième entre les deux est interdit")
    },
}

hence::rule! {
    /// Where all lines must differ, one may not finish as a copy of a full one. If it agrees with that
    /// one so far and lacks just one of some digit, that digit does not go where the full line has it.
    name: "twin-line",
    difficulty: 2.8,
    watches: Unit,
    find: twin_line,
    on: UnitKind::Automaton,
    suits: |graph| has(graph, "two lines"),
    shape: Shape::filling().units(2..=2),
    french_title: "Ligne jumelle",
    example: r#"{"kind": "takuzu", "variants": ["distinct"], "clues": [".1..", ".0.0", "0...", "..1."],
        "cells": ".10./1010/0101/.01."}"#,
    wording: |t| {
        let lines = t.capitalised(t.unit(subject(t)));
        say!(t.lang, "{lines} agree so far, and must not end up equal", "{lines} concordent jusqu'ici, et ne doivent pas finir égales")
    },
}

fn triple(grid: &Grid, unit: UnitId, wants_middle: bool, out: &mut Findings) -> Flow {
    let is_due = grid.unit(unit).role() == "triple"
        && open(grid, unit).nth(1).is_none()
        && grid.unit(unit).cells().get(1).is_some_and(|&middle| grid.is_open(middle))
            == wants_middle;
    if is_due { settle(grid, unit, out) } else { CONTINUE }
}

fn known(t: &Telling) -> String {
    let cells = t.grid.unit(subject(t)).cells().iter();
    t.facts(cells.filter_map(|&cell| Some(Candidate::new(cell, t.grid.value(cell)?))))
}

fn twin_line(grid: &Grid, pair: UnitId, out: &mut Findings) -> Flow {
    let (graph, (crossings, _)) = (grid.graph(), grid.unit(pair).cells().as_chunks::<2>());
    for [own, full] in
        [[0, 1], [1, 0]].into_iter().filter(|_| graph.unit(pair).role() == "two lines")
    {
        let copies = crossings
            .iter()
            .map(|cells| Some(Candidate::new(cells[own], grid.value(cells[full])?)));
        let Some(copy) = copies.collect::<Option<Vec<_>>>() else { continue };
        let is_line = |&unit: &UnitId| {
            graph.unit(unit).cells().iter().eq(crossings.iter().map(|cells| &cells[own]))
        };
        let line = graph
            .units_of(copy[0].cell())
            .find(is_line)
            .filter(|_| copy.iter().all(|it| grid.candidates(it.cell()).contains(it.value())));
        let Some((line, (need, room))) = line.and_then(|line| Some((line, grid.quota(line)?)))
        else {
            continue;
        };
        let rest = Vec::from_iter(copy.into_iter().filter(|it| grid.is_open(it.cell())));
        let marks = rest.iter().filter(|it| it.value() == Value::MARK).count() as i32;
        let lone = rest
            .iter()
            .filter(|it| rest.iter().filter(|other| other.value() == it.value()).count() == 1);
        if (need, room) == (marks, marks) && rest.len() <= 16 {
            out.conclude(lone.map(|&it| !it), [], || {
                Reason::filling(distinct(rest.iter().map(|it| it.cell())), [pair, line])
            })?;
        }
    }
    CONTINUE
}
