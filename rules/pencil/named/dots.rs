//! What a loop does at one dot: it passes through, or it stays away.

use hence::prelude::*;

use super::super::{holding, open, settle, subject};

const SHAPE: Shape = Shape::unit().by(Argument::Placed).tables(1..=1).clues(0..=0);

fn suits(graph: &Graph) -> bool {
    super::has(graph, "dot")
}

hence::rule! {
    /// The loop never branches. Where two lines meet, no third does.
    name: "no-branch",
    difficulty: 1.0,
    watches: Unit,
    find: |grid: &Grid, dot, out: &mut Findings| find(grid, dot, 2, out),
    on: UnitKind::Table,
    suits: suits,
    shape: SHAPE.marks(0..=0),
    french_title: "Pas de fourche",
    example: r#"{"kind": "slitherlink", "clues": ["...", "301", "..."],
        "cells": "???/-.?/-.?/??? ?|??/|..?/?|??"}"#,
    wording: |t| {
        let dot = t.unit(subject(t));
        say!(t.lang, "The loop already passes through {dot}", "La boucle passe déjà par {dot}")
    },
}

hence::rule! {
    /// The loop has no loose end. A line that has one way left to go on takes it.
    name: "line-goes-on",
    difficulty: 1.0,
    watches: Unit,
    find: |grid: &Grid, dot, out: &mut Findings| find(grid, dot, 1, out),
    on: UnitKind::Table,
    suits: suits,
    shape: SHAPE.open(1..=1).marks(1..=1),
    french_title: "Le trait continue",
    example: r#"{"kind": "slitherlink", "clues": ["...", "301", "..."],
        "cells": "???/-.?/-.?/??? ????/|..?/????"}"#,
    wording: |t| {
        let dot = t.unit(subject(t));
        say!(t.lang, "The line that reaches {dot} has one way to go on", "Le trait qui atteint {dot} n'a qu'une issue")
    },
}

hence::rule! {
    /// An edge that leads to where no line could go on is no line.
    name: "dead-end",
    difficulty: 1.15,
    watches: Unit,
    find: |grid: &Grid, dot, out: &mut Findings| find(grid, dot, 0, out),
    on: UnitKind::Table,
    suits: suits,
    shape: SHAPE.open(1..=1).marks(0..=0),
    french_title: "Impasse",
    example: r#"{"kind": "slitherlink", "clues": ["...", "301", "..."],
        "cells": "???/-.?/-.?/??? .|??/|..?/.|??"}"#,
    wording: |t| {
        let dot = t.unit(subject(t));
        say!(t.lang, "A line into {dot} could not go on", "Un trait qui atteindrait {dot} n'aurait pas d'issue")
    },
}

/// Settles a dot that has so many lines.
fn find(grid: &Grid, dot: UnitId, lines: usize, out: &mut Findings) -> Flow {
    let is_due = grid.unit(dot).role() == "dot"
        && holding(grid, dot, Value::MARK).count().min(2) == lines
        && (lines == 2 || open(grid, dot).nth(1).is_none());
    if is_due { settle(grid, dot, out) } else { CONTINUE }
}
