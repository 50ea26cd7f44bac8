//! What a skyscraper clue says before any tower stands.

use hence::prelude::*;

use super::super::{keep, printed, subject};
use super::square;

hence::rule! {
    /// Behind a clue of 1 stands the tallest tower, and behind the greatest clue the towers rise one by
    /// one. In general, the first squares must leave room for enough taller towers: of N heights, behind
    /// a clue c, the dth square is at most N − c + d.
    name: "edge-bound",
    difficulty: 1.3,
    watches: Unit,
    find: edge_bound,
    on: UnitKind::Automaton,
    suits: |graph| graph.has_role("view"),
    shape: Shape::unit().by(Argument::Placed),
    french_title: "Borne du bord",
    example: r#"{"kind": "skyscrapers",
        "clues": [". . 2 2 . .", ". . . . . .", ". . . . . .", ". . . . . .", ". . . . . 2", ". . 1 . 3 ."]}"#,
    wording: bound_wording,
}

hence::rule! {
    /// The tallest tower is the only one that both clues of a line see. If they add up to one more than
    /// its height, every tower is seen, and the clues say how far in the tallest stands.
    name: "facing-clues",
    difficulty: 1.25,
    watches: Unit,
    find: facing,
    on: UnitKind::Automaton,
    suits: |graph| graph.has_role("both views"),
    shape: Shape::unit().by(Argument::Placed).placements(1..=1),
    french_title: "Indices opposés",
    example: r#"{"kind": "skyscrapers",
        "clues": [". . . . 3 .", ". . . . . 3", ". . . . . .", "2 . . . . .", "2 . . . . 3", ". . . . . ."]}"#,
    wording: facing_wording,
}

fn edge_bound(grid: &Grid, view: UnitId, out: &mut Findings) -> Flow {
    let (all, Some((_, clue))) = (grid.graph().values(), square(grid, view, "view")) else {
        return CONTINUE;
    };
    let side = all.len() as u32;
    let allows = |depth: u32, height: Value| match clue {
        1 => depth > 1 || height.number() == side,
        _ if clue == side => height.number() == depth,
        _ => height.number() + clue <= side + depth,
    };
    let kept = (1..).map(|depth| all.iter().filter(|&it| allows(depth, it)).collect::<Values>());
    keep(grid, view, Some(kept), out)
}

fn bound_wording(t: &Telling) -> String {
    let (clue, side) = (t.line(), t.grid.graph().values().len() as u32);
    match printed(t, subject(t)).1 {
        1 => say!(
            t.lang,
            "{clue} sees one tower, so the tallest stands first",
            "{clue} ne voit qu'une tour : la plus haute est donc devant"
        ),
        all if all == side => say!(
            t.lang,
            "{clue} sees every tower, so they rise one by one",
            "{clue} voit toutes les tours : elles montent donc une à une"
        ),
        seen => {
            let most = side + 1 - seen;
            let rest = if seen > 2 {
                say!(
                    t.lang,
                    ", and each next one at most one more",
                    ", et chaque suivante au plus un de plus"
                )
            } else {
                String::new()
            };
            say!(
                t.lang,
                "{clue} must see {seen} towers, so the first is at most {most}{rest}",
                "{clue} doit voir {seen} tours : la première fait donc au plus {most}{rest}"
            )
        }
    }
}

fn facing(grid: &Grid, line: UnitId, out: &mut Findings) -> Flow {
    let (all, cells) = (grid.graph().values(), grid.unit(line).cells());
    let is_full = square(grid, line, "both views").is_some_and(|it| it.1 as usize == all.len() + 1);
    let (Some(tallest), true) = (all.last(), is_full) else { return CONTINUE };
    let near = grid.graph().units_of(cells[0]).filter(|&view| grid.unit(view).cells() == cells);
    let depth =
        near.filter_map(|view| square(grid, view, "view")).next().map(|it| it.1 as usize - 1);
    match depth
        .and_then(|depth| cells.get(depth))
        .filter(|_| depth.is_some_and(|it| it > 0 && it + 1 < cells.len()))
    {
        Some(&cell) => out.place(cell, tallest, || Reason::unit(line, [])),
        None => CONTINUE,
    }
}

fn facing_wording(t: &Telling) -> String {
    let (line, (_, sum)) = (t.line(), printed(t, subject(t)));
    say!(
        t.lang,
        "{line}: they add up to {sum}, so every tower is seen from one end, and they count the way to the tallest",
        "{line} : leur somme est {sum}, donc chaque tour est vue d'un côté, et ils donnent la place de la plus haute"
    )
}
