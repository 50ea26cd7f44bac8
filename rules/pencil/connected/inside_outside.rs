//! Inside and outside: the loop crosses any closed curve an even number of times.

use hence::prelude::*;

use super::{Parities, Piece, has_loop};

hence::rule! {
    /// The loop leaves an area as often as it enters. So if all the edges on the border of an area are
    /// known but one, that one makes the number of lines even. Players also colour the squares: two
    /// that a line parts lie on opposite sides of the loop, and two that a cross parts on the same side.
    name: "inside-outside",
    difficulty: 3.3,
    watches: Unit,
    find: find,
    on: UnitKind::Connected,
    suits: has_loop,
    shape: Shape::cut().by(Argument::Parity),
    title: "Inside and outside",
    french_title: "Dedans et dehors",
    example: r#"{"kind": "slitherlink", "clues": ["...", "301", "..."],
        "cells": ".-?/-.?/-.?/.-? .|??/|..?/.|??"}"#,
    wording: wording,
}

fn find(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    let Some(piece) = Piece::of(grid, unit).filter(|piece| piece.shape.is_loop()) else {
        return CONTINUE;
    };
    let Parities(edges) = Parities::of(&piece, |link| piece.known[link].is_none());
    for gap in piece.those(None).filter(|&link| edges[link].0 == 0) {
        out.tick()?;
        let sides = piece.shape.ends(gap).map(|end| {
            piece.shape.flood(end, |_, link| link != gap && piece.known[link].is_none())
        });
        let area =
            sides.iter().min_by_key(|side| side.iter().filter(|&&is_inside| is_inside).count());
        let Some(border) =
            area.map(|area| piece.border(area)).filter(|border| border.clone().any(|it| it == gap))
        else {
            continue;
        };
        let is_odd =
            border.clone().filter(|&link| piece.known[link] == Some(true)).count() % 2 == 1;
        out.conclude([piece.literal(gap, is_odd)], [], || {
            piece.cut(Parting::Parity, border, [], [])
        })?;
    }
    CONTINUE
}

fn wording(t: &Telling) -> String {
    let (Reason::Cut(cut), gap) =
        (t.reason(), t.cells(t.step.placements().iter().map(|it| it.cell())))
    else {
        return t.plain();
    };
    let lines = cut.cells.iter().filter(|&&cell| t.grid.value(cell) == Some(Value::MARK)).count();
    let (s, verb) = if lines > 1 { ("s", "cross") } else { ("", "crosses") };
    let lines = if lines == 0 { t.lang.pick("no", "zéro").to_owned() } else { lines.to_string() };
    say!(
        t.lang,
        "The loop leaves an area as often as it enters. One area has {gap} for its last way out, and {lines} line{s} {verb} the rest of its border",
        "La boucle sort d'une zone autant de fois qu'elle y entre. Une zone n'a plus d'autre issue que {gap}, et compte sur le reste de son bord {lines} trait{s}"
    )
}
