//! No split: the chosen cells must stay one piece.

use hence::prelude::*;

use super::{Piece, pieces};

hence::rule! {
    /// The unshaded squares form one piece. So a square stays unshaded if, with those that are shaded
    /// already, it would make a wall between two of them.
    name: "no-split",
    difficulty: 1.9,
    watches: Unit,
    find: find,
    on: UnitKind::Connected,
    suits: |graph| graph.is_binary() && pieces(graph).any(|it| !it.1.is_loop()),
    propagates: true,
    shape: Shape::cut().by(Argument::Wall),
    french_title: "Pas de coupure",
    example: r#"{"kind": "hitori", "clues": ["1121", "2143", "4241", "4414"],
        "cells": "??.#/.?../?.#./??.#"}"#,
    wording: wording,
}

fn find(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    let Some(piece) = Piece::of(grid, unit).filter(|piece| !piece.shape.is_loop()) else {
        return CONTINUE;
    };
    let why = |known: &[Option<bool>]| {
        let cut =
            piece.shape.wall(known).map(|(ends, wall)| piece.cut(Parting::Wall, wall, ends, []));
        cut.unwrap_or(Reason::unit(unit, []))
    };
    let Some(found) = piece.shape.bottlenecks(&piece.known) else {
        return out.conflict(why(&piece.known));
    };
    for (rank, is_chosen) in found {
        out.conclude([piece.literal(rank, is_chosen)], [], || {
            let mut known = piece.known.clone();
            known[rank] = Some(!is_chosen);
            why(&known)
        })?;
    }
    CONTINUE
}

fn wording(t: &Telling) -> String {
    let (Reason::Cut(cut), Some(&placed)) = (t.reason(), t.step.placements().first()) else {
        return t.plain();
    };
    let (supposed, Some(&inside)) = (t.literal(placed, false), cut.chosen.first()) else {
        return t.plain();
    };
    let (wall, inside) = (t.cells(cut.cells.iter().copied()), t.cell(inside));
    say!(
        t.lang,
        "If {supposed}, the wall of {wall} cuts {inside} off from the rest",
        "Si {supposed}, le mur que forment {wall} sépare {inside} du reste"
    )
}
