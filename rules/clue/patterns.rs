//! Everything that one count, linear sum or automaton can tell.

use hence::prelude::*;

use super::{keep, leavings, losses, subject};

/// The most ways that a sentence lists.
const LISTED: usize = 4;

hence::rule! {
    /// A candidate is false if no way to fill its clue has it. Cells that see each other differ in each
    /// way, so an arrow whose shaft lies in one box cannot make 4 as 2 + 2.
    name: "clue-patterns",
    difficulty: 2.9,
    watches: Unit,
    find: find,
    on: UnitKind::Relation,
    suits: |graph| [UnitKind::Count, UnitKind::Linear, UnitKind::Automaton].iter().any(|&it| graph.has(it)),
    propagates: true,
    shape: Shape::unit().sums(0..=0).lines(0..=0),
    french_title: "Motifs d'indice",
    example: r#"{"size": 6, "givens": "..4.................................", "clues": ["arrow r1c3 r2c2 r2c1"]}"#,
    wording: wording,
}

fn find(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    if grid.unit(unit).is(UnitKind::Table) {
        CONTINUE
    } else {
        keep(grid, unit, grid.fillings(unit, None), out)
    }
}

/// Adds the ways to fill a unit from what is left, until there are too many to list.
fn list(t: &Telling, left: ByCell, ways: &mut Vec<String>) {
    let Some(left) = t.grid.fillings_from(subject(t), &left).filter(|_| ways.len() <= LISTED)
    else {
        return;
    };
    match left.iter().position(|values| values.len() > 1) {
        None => ways.push(left.iter().map(|&value| t.values(value)).collect()),
        Some(rank) => left[rank].iter().for_each(|value| {
            let mut chosen = left.clone();
            chosen[rank] = Values::only(value);
            list(t, chosen, ways)
        }),
    }
}

fn wording(t: &Telling) -> String {
    if t.grid.graph().is_binary() {
        return t.plain();
    }
    let (clue, cells, mut ways) = (t.line(), t.grid.unit(subject(t)).cells(), Vec::new());
    if cells.len() <= 9 {
        list(t, t.grid.along(subject(t)), &mut ways);
    }
    if (1..=LISTED).contains(&ways.len()) {
        let cells = cells.iter().map(|&cell| t.cell(cell)).collect::<Vec<_>>().join(" ");
        let ways = ways.join(t.lang.pick(" or ", " ou "));
        return say!(
            t.lang,
            "{clue}: {cells} can only read {ways}",
            "{clue} : {cells} ne peut se lire que {ways}"
        );
    }
    if let Some(kept) = leavings(t) {
        return say!(
            t.lang,
            "{clue}: in every way to fill it, {kept}",
            "{clue} : dans tout remplissage, {kept}"
        );
    }
    let lost = losses(t).join(t.lang.pick(", nor ", ", ni de "));
    say!(t.lang, "{clue}: no way to fill it has {lost}", "{clue} : aucun remplissage n'a de {lost}")
}
