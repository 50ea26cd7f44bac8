//! The ways to fill one clue, or two that lie side by side, given all that surrounds them.

use hence::prelude::*;

use super::super::connected::has_loop;
use super::super::{distinct, open};
use super::{LoopTest, Patch, is_clue, is_small};

/// The most edges that are followed around one clue.
const WIDE: usize = 14;

hence::rule! {
    /// List the ways to meet one clue. Some of them clash with the dots, runs or blocks around it, and
    /// whatever the rest agree on is so. A line that comes into a corner of a 3 cannot turn away from it.
    name: "clue-surroundings",
    difficulty: 3.1,
    watches: Grid,
    find: |grid: &Grid, out: &mut Findings| out.near_changes(2, |clue, out| alone(grid, clue, out)),
    suits: suits,
    shape: Shape::filling().connected(0..=0),
    title: "Surroundings",
    french_title: "Alentours",
    example: r#"{"kind": "slitherlink", "clues": ["..2", "23.", "..2"]}"#,
    wording: |t| wording(t, 1),
}

hence::rule! {
    /// List the ways to meet two clues that touch, together with the dots, runs or blocks around them.
    /// Whatever they all agree on is so.
    name: "neighbouring-clues",
    difficulty: 4.0,
    watches: Grid,
    find: |grid: &Grid, out: &mut Findings| out.near_changes(4, |clue, out| with_each_neighbour(grid, clue, out)),
    suits: suits,
    shape: Shape::filling().clues(2..=32).connected(0..=0),
    title: "Two clues",
    french_title: "Deux indices",
    example: r#"{"kind": "slitherlink", "clues": ["..2", "23.", "..2"]}"#,
    wording: |t| wording(t, 2),
}

hence::rule! {
    /// List the ways to meet one clue or one dot. Leave out those that would close a small loop, and
    /// those that would put a square both inside and outside the loop. Whatever the rest agree on is so.
    name: "clue-and-loop",
    difficulty: 4.3,
    watches: Grid,
    find: with_loop,
    on: UnitKind::Connected,
    suits: has_loop,
    shape: Shape::filling(),
    french_title: "Indice et boucle",
    example: r#"{"kind": "slitherlink", "clues": [".1.", "23.", "..2"]}"#,
    wording: |t| wording(t, 1),
}

hence::rule! {
    /// As [clue-and-loop](#clue-and-loop), but each way to meet the clue is followed one edge further,
    /// through the dots around it. A line through a white pearl must turn, and the turn may be what
    /// would close the loop too soon.
    name: "surroundings-and-loop",
    difficulty: 5.2,
    watches: Grid,
    find: wide_with_loop,
    on: UnitKind::Connected,
    suits: has_loop,
    shape: Shape::filling(),
    french_title: "Alentours et boucle",
    example: r#"{"kind": "slitherlink", "clues": [".23", "..2", "..3"]}"#,
    wording: |t| wording(t, 1),
}

fn suits(graph: &Graph) -> bool {
    graph.is_binary() && graph.units().any(|unit| is_clue(graph, unit))
}

fn is_open_clue(grid: &Grid, unit: UnitId) -> bool {
    is_small(grid, unit) && is_clue(grid.graph(), unit)
}

/// Reports what the ways to meet some clues agree on.
pub fn report(grid: &Grid, clues: &[UnitId], test: Option<&LoopTest>, out: &mut Findings) -> Flow {
    report_on(Patch::of_clues(grid, clues), clues.len(), test, out)
}

fn report_on(
    patch: Option<Patch>,
    clues: usize,
    test: Option<&LoopTest>,
    out: &mut Findings,
) -> Flow {
    let Some(patch) = patch else { return CONTINUE };
    match test.and_then(|test| Some((test.unit(), test.on(patch.cells())?))) {
        Some((unit, test)) => patch.report(clues, Some((unit, &test)), out),
        None => patch.report(clues, None, out),
    }
}

fn alone(grid: &Grid, clue: UnitId, out: &mut Findings) -> Flow {
    if is_open_clue(grid, clue) { report(grid, &[clue], None, out) } else { CONTINUE }
}

/// The other small units that share at least so many open cells with one.
fn meeting(grid: &Grid, unit: UnitId, least: usize) -> Vec<UnitId> {
    let mut met = Vec::from_iter(open(grid, unit).flat_map(|cell| grid.graph().units_of(cell)));
    met.sort_unstable();
    let met = met.chunk_by(|a, b| a == b).filter(|it| it.len() >= least).map(|it| it[0]);
    met.filter(|&other| other != unit && is_small(grid, other)).collect()
}

fn with_each_neighbour(grid: &Grid, clue: UnitId, out: &mut Findings) -> Flow {
    if !is_open_clue(grid, clue) {
        return CONTINUE;
    }
    let between = meeting(grid, clue, 2).into_iter().filter(|&unit| !is_clue(grid.graph(), unit));
    let near =
        distinct(between.flat_map(|unit| meeting(grid, unit, 2)).chain(meeting(grid, clue, 1)));
    let mut others = near.into_iter().filter(|&other| other > clue && is_clue(grid.graph(), other));
    others.try_for_each(|other| report(grid, &[clue, other], None, out))
}

fn with_loop(grid: &Grid, out: &mut Findings) -> Flow {
    let Some(test) = LoopTest::new(grid, true) else { return CONTINUE };
    for unit in grid.graph().units().filter(|&unit| is_small(grid, unit)) {
        out.tick()?;
        // It is worth a closer look only if the loop rules out a way that the unit allows.
        let Some(own) = super::Ways::of(grid, unit, &[]) else { continue };
        if test.on(&own.cells).is_some_and(|passes| !own.ways.iter().all(|&way| passes(way.into())))
        {
            report(grid, &[unit], Some(&test), out)?;
        }
    }
    CONTINUE
}

fn wide_with_loop(grid: &Grid, out: &mut Findings) -> Flow {
    let Some(test) = LoopTest::new(grid, true) else { return CONTINUE };
    for clue in grid.graph().units().filter(|&unit| is_open_clue(grid, unit)) {
        out.tick()?;
        let dots = meeting(grid, clue, 1).into_iter().filter(|&unit| !is_clue(grid.graph(), unit));
        // The dots that share most with the clue come first, for as long as there is room.
        let mut dots = Vec::from_iter(dots);
        let mut cells = distinct(open(grid, clue));
        dots.sort_by_key(|&dot| open(grid, dot).filter(|cell| !cells.contains(cell)).count());
        for dot in dots {
            let wider = distinct(open(grid, dot).chain(cells.iter().copied()));
            cells = if wider.len() <= WIDE { wider } else { cells };
        }
        report_on(Patch::new(grid, cells, &[clue]), 1, Some(&test), out)?;
    }
    CONTINUE
}

/// The first units of the step's filling are its clues.
fn wording(t: &Telling, clues: usize) -> String {
    let units = Vec::from_iter(t.reason().units());
    let (own, rest) = units.split_at(clues.min(units.len()));
    let (piece, rest): (Vec<UnitId>, Vec<UnitId>) =
        rest.iter().partition(|&&it| t.grid.unit(it).connected().is_some());
    let (dots, rest): (Vec<UnitId>, Vec<UnitId>) =
        rest.iter().partition(|&&it| t.grid.unit(it).role() == "dot");
    let mut demands = Vec::from_iter((!rest.is_empty()).then(|| {
        let rest = t.units(rest);
        say!(t.lang, "suits {rest}", "respecte {rest}")
    }));
    demands.extend((!dots.is_empty()).then(|| {
        say!(
            t.lang,
            "lets the line neither branch nor end",
            "ne laisse le trait ni bifurquer ni s'arrêter"
        )
    }));
    demands.extend((!piece.is_empty()).then(|| {
        say!(t.lang, "can be part of one single loop", "peut faire partie d'une seule boucle")
    }));
    let is_passage = own.iter().all(|&it| t.grid.unit(it).role() == "dot");
    let (own, demands) = (t.units(own.iter().copied()), t.list(demands));
    match demands.is_empty() {
        false if is_passage => say!(
            t.lang,
            "Every way through or past {own} that {demands} has this in common",
            "Toute façon de traverser ou d'éviter {own} qui {demands} mène au même point"
        ),
        true => say!(
            t.lang,
            "Every way to meet {own} agrees",
            "Toutes les façons de satisfaire {own} concordent"
        ),
        false => say!(
            t.lang,
            "Every way to meet {own} that {demands} has this in common",
            "Toute façon de satisfaire {own} qui {demands} mène au même point"
        ),
    }
}
