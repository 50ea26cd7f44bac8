//! The few ways between two parts of a loop's grid.

use hence::prelude::*;

use super::{Parities, Piece, has_loop};

hence::rule! {
    /// If only two edges lead into an area, and the loop is needed both there and elsewhere, it goes in
    /// by one and out by the other. An area that no edge leads into has no line, if the loop is needed
    /// elsewhere.
    name: "bottleneck",
    difficulty: 3.5,
    watches: Unit,
    find: find,
    on: UnitKind::Connected,
    suits: has_loop,
    shape: Shape::cut().by(Argument::Wall),
    french_title: "Goulet",
    example: r#"{"kind": "slitherlink", "clues": ["3.1", "...", "31."],
        "cells": "-?./?.?/?.-/-?? |??./?||?/|?.?"}"#,
    wording: wording,
}

/// A line among some points, or else a clue that needs one there.
fn presence(
    grid: &Grid,
    piece: &Piece,
    is_inside: impl Fn(usize) -> bool,
) -> Option<(Option<usize>, Option<UnitId>)> {
    let touches = |link: usize| piece.shape.ends(link).into_iter().any(&is_inside);
    match piece.those(Some(true)).find(|&line| touches(line)) {
        None => Some((None, Some(piece.needing(grid, |link| !touches(link))?))),
        line => Some((line, None)),
    }
}

fn find(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    let Some(piece) = Piece::of(grid, unit).filter(|piece| piece.shape.is_loop()) else {
        return CONTINUE;
    };
    let may_be = |link: usize| piece.known[link] != Some(false);
    if let Some(line) = piece.those(Some(true)).next() {
        let reached = piece.shape.flood(piece.shape.ends(line)[0], |_, link| may_be(link));
        let lost = piece.those(None).filter(|&link| !reached[piece.shape.ends(link)[0]]);
        out.conclude(lost.map(|link| piece.literal(link, false)), [], || {
            piece.cut(Parting::Wall, piece.border(&reached), [line], [])
        })?;
    }
    let Parities(edges) = Parities::of(&piece, may_be);
    let labelled = super::super::distinct(piece.those(None).map(|link| (edges[link].0, link)));
    let pairs =
        labelled.chunk_by(|a, b| a.0 == b.0).filter(|it| it[0].0 != 0).flat_map(|it| it.windows(2));
    for gaps in super::super::distinct(pairs.map(|pair| [pair[0].1, pair[1].1])) {
        let [ends, others] = gaps.map(|gap| piece.shape.ends(gap));
        // Two edges that meet part only their own dot from the rest.
        if ends.iter().any(|end| {
            others.contains(end) && piece.shape.around(*end).filter(|it| may_be(it.1)).count() == 2
        }) {
            continue;
        }
        out.tick()?;
        let area = piece.shape.flood(ends[0], |_, link| may_be(link) && !gaps.contains(&link));
        if !area[ends[1]]
            && area[others[0]] != area[others[1]]
            && let Some(here) = presence(grid, &piece, |point| area[point])
            && let Some(there) = presence(grid, &piece, |point| !area[point])
        {
            let (chosen, needing) =
                (here.0.into_iter().chain(there.0), here.1.into_iter().chain(there.1));
            out.conclude(gaps.map(|gap| piece.literal(gap, true)), [], || {
                piece.cut(Parting::Wall, piece.border(&area), chosen, needing)
            })?;
        }
    }
    CONTINUE
}

fn wording(t: &Telling) -> String {
    let Reason::Cut(cut) = t.reason() else { return t.plain() };
    let lines = cut.chosen.iter().map(|&cell| t.cells([cell]));
    let needed = t.list(lines.chain(cut.needing.iter().map(|&unit| t.unit(unit).to_owned())));
    match cut.chosen.len() + cut.needing.len() {
        1 => say!(
            t.lang,
            "No edge leads from {needed} to this area",
            "Aucun passage ne relie {needed} à cette zone"
        ),
        _ => say!(
            t.lang,
            "The loop must reach both {needed}, and only two edges lead from one to the other",
            "La boucle doit atteindre {needed}, et seuls deux passages mènent de l'un à l'autre"
        ),
    }
}
