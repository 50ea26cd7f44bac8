//! What one star, bulb or square rules out around itself.

use hence::prelude::*;

use super::super::{open, printed};
use super::has;

const SHAPE: Shape = Shape::count().bases(0..=0).covers(1..=8);

hence::rule! {
    /// Stars never touch, even at a corner, so the squares around a star are empty.
    name: "star-neighbours",
    difficulty: 1.0,
    watches: Cell,
    find: |grid: &Grid, cell, out: &mut Findings| find(grid, cell, "block", out),
    suits: |graph| has(graph, "block"),
    shape: SHAPE.marks(0..=0),
    title: "Around a star",
    french_title: "Autour d'une étoile",
    example: r#"{"kind": "star-battle", "variants": ["1-star"], "clues": ["aabaa", "caaaa", "caade", "aaaee", "aaaee"],
        "cells": "??*??/?????/?????/?????/?????"}"#,
    wording: |t| {
        let star = source(t);
        say!(t.lang, "No star can touch the one at {star}", "Aucune étoile ne peut toucher celle de {star}")
    },
}

hence::rule! {
    /// A bulb lights its row and its column as far as a black square, and a lit square takes no bulb.
    name: "lit-squares",
    difficulty: 1.0,
    watches: Cell,
    find: |grid: &Grid, cell, out: &mut Findings| find(grid, cell, "run", out),
    suits: |graph| has(graph, "run"),
    shape: SHAPE.marks(0..=0),
    french_title: "Cases éclairées",
    example: r##"{"kind": "akari", "clues": [".3.#", "..#.", ".#..", "#.1."],
        "cells": "*#*#/?*#?/?#??/#?#?"}"##,
    wording: |t| {
        let bulb = source(t);
        say!(t.lang, "The bulb at {bulb} lights its row and column", "L'ampoule en {bulb} éclaire sa ligne et sa colonne")
    },
}

hence::rule! {
    /// Shaded squares share no side, so the neighbours of one are unshaded.
    name: "shaded-neighbours",
    difficulty: 1.0,
    watches: Cell,
    find: |grid: &Grid, cell, out: &mut Findings| find(grid, cell, "neighbours", out),
    suits: |graph| has(graph, "neighbours"),
    shape: SHAPE.marks(0..=0),
    title: "Neighbours",
    french_title: "Voisines",
    example: r#"{"kind": "hitori", "clues": ["1121", "2143", "4241", "4414"],
        "cells": "??.#/???./?.??/??.#"}"#,
    wording: |t| {
        let cell = source(t);
        say!(t.lang, "No shaded square can share a side with {cell}", "Aucune case noircie ne peut toucher {cell} par un côté")
    },
}

hence::rule! {
    /// An unshaded number is the only one of its kind in its row and its column, so its twins are shaded.
    name: "unshaded-twins",
    difficulty: 1.1,
    watches: Cell,
    find: |grid: &Grid, cell, out: &mut Findings| find(grid, cell, "twins", out),
    suits: |graph| has(graph, "twins"),
    shape: SHAPE.marks(1..=1024),
    title: "Twins",
    french_title: "Doublons",
    example: r#"{"kind": "hitori", "clues": ["1121", "2143", "4241", "4414"],
        "cells": "??.#/.?../?.#./?..#"}"#,
    wording: |t| {
        let (cell, (_, number)) = (source(t), printed(t, super::super::subject(t)));
        say!(t.lang, "The {number} at {cell} stays, and its line can show no other", "Le {number} en {cell} reste visible, et sa rangée n'en peut montrer d'autre")
    },
}

/// Whether a placed cell fills a count that has room for one.
fn fills(grid: &Grid, unit: UnitId, cell: CellId) -> bool {
    let count = grid.unit(unit).count().zip(grid.graph().rank_in(unit, cell)).zip(grid.value(cell));
    count
        .is_some_and(|((count, rank), value)| count.most == 1 && count.values[rank].contains(value))
}

fn find(grid: &Grid, cell: CellId, role: &str, out: &mut Findings) -> Flow {
    let units = grid
        .graph()
        .units_of(cell)
        .filter(|&unit| grid.unit(unit).role() == role && fills(grid, unit, cell));
    let units = units.filter(|&unit| open(grid, unit).next().is_some()).take(8);
    let lost = units.clone().flat_map(|unit| grid.members(Set::Counted(unit)));
    out.conclude(lost.map(|lost| !lost), [], || Reason::count([], units.map(Set::Counted)))
}

/// The cell that fills all the covers of a step.
fn source<'t>(t: &Telling<'t>) -> &'t str {
    let units = t.reason().covers().iter().filter_map(|cover| cover.unit());
    let mut cells = units.clone().flat_map(|unit| t.grid.unit(unit).cells().iter().copied());
    cells
        .find(|&cell| units.clone().all(|unit| fills(t.grid, unit, cell)))
        .map_or("", |cell| t.cell(cell))
}
