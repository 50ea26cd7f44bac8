//! No small loop.

use hence::prelude::*;

use super::{Piece, has_loop};

hence::rule! {
    /// There is only one loop. So a path cannot close while another line, or a clue that it does not
    /// satisfy, lies outside it. Once the loop is closed, no other edge is a line.
    name: "small-loop",
    difficulty: 1.8,
    watches: Unit,
    find: find,
    on: UnitKind::Connected,
    suits: has_loop,
    propagates: true,
    shape: Shape::cut().by(Argument::Ring),
    french_title: "Petite boucle",
    example: r#"{"kind": "slitherlink", "clues": ["323", "...", ".2."],
        "cells": "-.-/.../???/??? ||||/||||/????"}"#,
    wording: wording,
}

fn find(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    let Some(piece) = Piece::of(grid, unit).filter(|piece| piece.shape.is_loop()) else {
        return CONTINUE;
    };
    let degrees =
        Vec::from_iter((0..piece.shape.points()).map(|point| piece.lines_at(point).count()));
    if degrees.iter().any(|&degree| degree > 2) {
        return out.conflict(Reason::unit(unit, []));
    }
    let mut is_on_a_path = vec![false; piece.cells.len()];
    for start in (0..degrees.len()).filter(|&point| degrees[point] == 1) {
        let Some(first) = piece.lines_at(start).find(|first| !is_on_a_path[first.1]) else {
            continue;
        };
        let end = piece.path(first).inspect(|it| is_on_a_path[it.1] = true).last().map(|it| it.0);
        for (_, closing) in
            piece.shape.around(start).filter(|it| Some(it.0) == end && piece.known[it.1].is_none())
        {
            let ring = Vec::from_iter(piece.path(first).map(|it| it.1).chain([closing]));
            let other = piece.those(Some(true)).find(|line| !ring.contains(line));
            let needing =
                other.is_none().then(|| piece.needing(grid, |rank| ring.contains(&rank))).flatten();
            if other.is_some() || needing.is_some() {
                out.conclude([piece.literal(closing, false)], [], || {
                    piece.cut(Parting::Ring, ring, other, needing)
                })?;
            }
        }
    }
    let Some(closed) = piece.those(Some(true)).find(|&line| !is_on_a_path[line]) else {
        return CONTINUE;
    };
    let ring =
        super::super::distinct(piece.path((piece.shape.ends(closed)[0], closed)).map(|it| it.1));
    match piece.those(Some(true)).find(|line| ring.binary_search(line).is_err()) {
        None => out.conclude(piece.those(None).map(|rank| piece.literal(rank, false)), [], || {
            piece.cut(Parting::Ring, ring, [], [])
        }),
        other => out.conflict(piece.cut(Parting::Ring, ring, other, [])),
    }
}

fn wording(t: &Telling) -> String {
    let Reason::Cut(cut) = t.reason() else { return t.plain() };
    let len = cut.cells.len();
    match (cut.chosen.first(), cut.needing.first().map(|&unit| t.unit(unit))) {
        (Some(_), _) => say!(
            t.lang,
            "To join the two ends of a path would close a loop of {len} lines, and leave other lines outside",
            "Joindre les deux bouts d'un chemin fermerait une boucle de {len} traits, et en laisserait d'autres dehors"
        ),
        (_, Some(clue)) => say!(
            t.lang,
            "To join the two ends of the path would close a loop of {len} lines, which does not suit {clue}",
            "Joindre les deux bouts du chemin fermerait une boucle de {len} traits, qui ne respecte pas {clue}"
        ),
        _ => say!(t.lang, "The loop is closed", "La boucle est fermée"),
    }
}
