//! One cell's candidates against its neighbour's, along a clue.

use hence::prelude::*;

use super::{is, keep, leavings, losses, narrowed, subject};

hence::rule! {
    /// A candidate needs a partner in the next cell of its dot or its line. On a white dot beside 2 or 7
    /// only 1, 3, 6 and 8 have one, and on a German whisper a 4 needs a 9.
    name: "partner",
    difficulty: 2.5,
    watches: Unit,
    find: find,
    on: UnitKind::Relation,
    suits: |graph| !graph.is_binary(),
    shape: Shape::unit().by(Argument::Neighbour),
    french_title: "Partenaire",
    example: r#"{"size": 4, "givens": "..............4.", "clues": ["v r1c2 r1c3"]}"#,
    wording: wording,
}

/// What is left to two cells in a row of a unit, if it says which digits can follow which.
fn partnered(grid: &Grid, unit: UnitId, [first, next]: [CellId; 2]) -> Option<[Values; 2]> {
    let (mut kept, sees) = ([Values::NONE; 2], grid.graph().sees(first, next));
    for value in grid.candidates(first).iter() {
        let own = if sees { Values::only(value) } else { Values::NONE };
        let partners = (grid.unit(unit).followers(value)? & grid.candidates(next)) - own;
        if !partners.is_empty() {
            kept = [kept[0] | Values::only(value), kept[1] | partners];
        }
    }
    Some(kept)
}

fn find(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    let (cells, all) = (grid.unit(unit).cells(), grid.graph().values());
    for (rank, step) in cells.windows(2).enumerate() {
        let Some(kept) = partnered(grid, unit, [step[0], step[1]]) else { break };
        keep(grid, unit, Some(std::iter::repeat_n(all, rank).chain(kept)), out)?;
    }
    CONTINUE
}

fn wording(t: &Telling) -> String {
    let (clue, unit, changed) = (t.line(), subject(t), narrowed(t));
    let explains = |step: &&[CellId]| {
        let kept = partnered(t.grid, unit, [step[0], step[1]]).unwrap_or_default();
        changed
            .iter()
            .all(|&(cell, left)| (0..2).any(|at| step[at] == cell && kept[at].within(left)))
    };
    let Some(&[a, b]) = t.grid.unit(unit).cells().windows(2).find(explains) else {
        return t.plain();
    };
    if super::twin(t.grid.graph(), unit, a).is_some() {
        let (a, b) = (t.cell(a), t.cell(b));
        return say!(
            t.lang,
            "{clue} makes {a} and {b} equal, so they share their candidates",
            "{clue} rend {a} et {b} égales, donc elles ont les mêmes candidats"
        );
    }
    if let [(cell, kept)] = changed[..] {
        let (other, lost) = (if cell == a { b } else { a }, t.grid.candidates(cell) - kept);
        let suits = |&partner: &Value| {
            lost.iter().any(|value| {
                let (first, next) = if cell == a { (value, partner) } else { (partner, value) };
                let is_barred = value == partner && t.grid.graph().sees(a, b);
                !is_barred && t.grid.unit(unit).followers(first).is_some_and(|it| it.contains(next))
            })
        };
        let wanted: Values = t.grid.graph().values().iter().filter(suits).collect();
        if let Some(follows) = leavings(t).filter(|_| !kept.is_empty()) {
            let known = is(t, (other, t.grid.candidates(other)));
            return say!(
                t.lang,
                "{clue}: {known}, so {follows}",
                "{clue} : {known}, donc {follows}"
            );
        } else if !wanted.is_empty() {
            let (lost, wanted, other) = (losses(t).concat(), t.either(wanted), t.cell(other));
            return say!(
                t.lang,
                "{clue}: {lost} would need {wanted} in {other}",
                "{clue} : {lost} demanderait {wanted} en {other}"
            );
        }
    }
    let lost = losses(t).join(t.lang.pick(", nor for ", ", ni pour "));
    say!(
        t.lang,
        "{clue}: no partner is left for {lost}",
        "{clue} : il ne reste aucun partenaire pour {lost}"
    )
}
