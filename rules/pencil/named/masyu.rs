//! The pearls of a masyu, alone and in rows.

use hence::graph::{Position, Side};
use hence::prelude::*;

use super::super::ways::clues::report;
use super::super::{printed, settle, subject};
use super::{clue_at, has, is_open_at, square};

const BLACK: &str = "black pearl";
const WHITE: &str = "white pearl";

hence::rule! {
    /// The loop turns on a black pearl, and each of its two arms is two edges long. Where one way is
    /// blocked, as by the border, the arm runs the other way.
    name: "black-pearl",
    difficulty: 1.3,
    watches: Unit,
    find: |grid: &Grid, unit, out: &mut Findings| square(grid, unit, BLACK).map_or(CONTINUE, |_| settle(grid, unit, out)),
    on: UnitKind::Table,
    suits: |graph| has(graph, BLACK),
    shape: Shape::unit().by(Argument::Placed).tables(1..=1).clues(1..=1),
    french_title: "Perle noire",
    example: r#"{"kind": "masyu", "clues": [".....", "WB..W", ".....", "..WW.", "....."]}"#,
    wording: black_wording,
}

hence::rule! {
    /// The loop goes straight through a white pearl, and turns in at least one of the two squares next
    /// to it. On the border, it runs along the border.
    name: "white-pearl",
    difficulty: 1.3,
    watches: Unit,
    find: |grid: &Grid, unit, out: &mut Findings| square(grid, unit, WHITE).map_or(CONTINUE, |_| settle(grid, unit, out)),
    on: UnitKind::Table,
    suits: |graph| has(graph, WHITE),
    shape: Shape::unit().by(Argument::Placed).tables(1..=1).clues(1..=1),
    french_title: "Perle blanche",
    example: r#"{"kind": "masyu", "clues": [".....", "WB..W", ".....", "..WW.", "....."]}"#,
    wording: white_wording,
}

hence::rule! {
    /// No line joins two black pearls side by side, since it would have to go straight through one. So
    /// they run apart.
    name: "adjacent-blacks",
    difficulty: 2.2,
    watches: Grid,
    find: |grid: &Grid, out: &mut Findings| in_a_row(grid, BLACK, 2, out),
    suits: |graph| has(graph, BLACK),
    shape: Shape::filling().tables(2..=32).connected(0..=0),
    french_title: "Noires voisines",
    example: r#"{"kind": "masyu",
        "clues": ["......", ".B....", ".....B", "W....B", "......", "...W.."]}"#,
    wording: |t| {
        let pearls = squares(t, BLACK, 2);
        say!(
            t.lang,
            "A line between the black pearls at {pearls} would have to turn at once, so they run apart",
            "Un trait entre les perles noires en {pearls} devrait tourner aussitôt : elles partent donc à l'opposé"
        )
    },
}

hence::rule! {
    /// A line through three white pearls in a row would not turn next to the middle one. So each of
    /// them is crossed sideways.
    name: "three-whites",
    difficulty: 2.3,
    watches: Grid,
    find: |grid: &Grid, out: &mut Findings| in_a_row(grid, WHITE, 3, out),
    suits: |graph| has(graph, WHITE),
    shape: Shape::filling().tables(2..=32).connected(0..=0),
    french_title: "Trois blanches",
    example: r#"{"kind": "masyu",
        "clues": [".W....", "W....W", "...W..", "..WWW.", "W....W", ".W...."]}"#,
    wording: |t| {
        let pearls = squares(t, WHITE, 3);
        say!(
            t.lang,
            "A line along the white pearls at {pearls} could not turn next to the middle one, so each is crossed sideways",
            "Un trait le long des perles blanches en {pearls} ne tournerait pas à côté de celle du milieu : chacune est donc traversée en travers"
        )
    },
}

/// So many pearls of one colour in a row, for as long as the edge between the first two is open.
fn in_a_row(grid: &Grid, role: &str, len: usize, out: &mut Findings) -> Flow {
    out.near_changes(3, |first, out| {
        let Some((at, _)) = square(grid, first, role) else { return CONTINUE };
        for side in [Side::Right, Side::Bottom] {
            let squares =
                std::iter::successors(Some(at), |at: &Position| at.beyond(side)).take(len);
            let pearls: Option<Vec<UnitId>> =
                squares.map(|at| Some(clue_at(grid, at, role)?.0)).collect();
            if let Some(pearls) = pearls.filter(|_| is_open_at(grid, at, side)) {
                report(grid, &pearls, None, out)?;
            }
        }
        CONTINUE
    })
}

fn squares(t: &Telling, role: &str, len: usize) -> String {
    t.list(
        t.reason()
            .units()
            .filter(|&unit| t.grid.unit(unit).role() == role)
            .take(len)
            .map(|unit| printed(t, unit).0),
    )
}

/// For each side of the step's pearl: whether a line leaves it there, before the step and after.
fn sides(t: &Telling) -> [[Option<bool>; 2]; 4] {
    let at = t.grid.unit(subject(t)).printed().map(|it| it.0);
    Side::ALL.map(|side| {
        let Some(edge) = at.and_then(|at| t.grid.graph().edge_at(at, side)) else {
            return [Some(false); 2];
        };
        let (before, placed) =
            (t.grid.value(edge), t.step.placements().iter().find(|it| it.cell() == edge));
        [before, before.or(placed.map(|it| it.value()))]
            .map(|value| value.map(|it| it == Value::MARK))
    })
}

fn black_wording(t: &Telling) -> String {
    let (pearl, sides) = (t.line(), sides(t));
    let words = t.lang.pick(
        ["up", "left", "right", "down"],
        ["vers le haut", "vers la gauche", "vers la droite", "vers le bas"],
    );
    let is_forced = |side: &usize| sides[*side] == [None, Some(true)];
    match (
        t.list((0..4).filter(is_forced).map(|side| words[3 - side])),
        t.list((0..4).filter(is_forced).map(|side| words[side])),
    ) {
        (none, _) if none.is_empty() => say!(
            t.lang,
            "{pearl} is a corner, with two arms that are each two edges long",
            "{pearl} est un virage, dont chaque bras est long de deux traits"
        ),
        (blocked, free) => say!(
            t.lang,
            "{pearl} has no room for an arm {blocked}, so it runs two squares {free}",
            "{pearl} n'a pas la place d'un bras {blocked}, et part de deux cases {free}"
        ),
    }
}

fn white_wording(t: &Telling) -> String {
    let (pearl, sides) = (t.line(), sides(t));
    let way = match sides[0][1] {
        Some(true) => t.lang.pick("up and down", "verticalement"),
        _ => t.lang.pick("from left to right", "horizontalement"),
    };
    let beyond = t.step.placements().len() > sides.iter().filter(|side| side[0] != side[1]).count();
    let turn = t.lang.pick(
        "must turn on the side where it does not yet go straight on",
        "doit tourner du côté où elle ne va pas déjà tout droit",
    );
    match (sides.iter().all(|side| side[0].is_some()), beyond) {
        (true, _) => say!(
            t.lang,
            "{pearl} needs a turn next to it, and the loop {turn}",
            "{pearl} demande un virage à côté d'elle, et la boucle {turn}"
        ),
        (_, true) => say!(
            t.lang,
            "{pearl} can only be crossed {way}, and the loop {turn}",
            "{pearl} ne peut être traversée que tout droit, {way}, et la boucle {turn}"
        ),
        _ => say!(
            t.lang,
            "{pearl} can only be crossed {way}",
            "{pearl} ne peut être traversée que tout droit, {way}"
        ),
    }
}
