//! The last open cell of a clue.

use hence::prelude::*;

use super::{is, keep, narrowed, subject};

hence::rule! {
    /// A clue with one open cell allows it only some digits: the partner of a 5 on a white dot is 4 or
    /// 6, and an arrow's last cell takes what its circle lacks.
    name: "clue-completion",
    difficulty: 1.4,
    watches: Unit,
    find: find,
    on: UnitKind::Relation,
    suits: |graph| !graph.is_binary(),
    shape: Shape::unit().sums(0..=0).lines(0..=0).open(1..=1),
    title: "Completion",
    french_title: "Dernière case d'indice",
    example: r#"{"size": 4, "givens": "2...............", "clues": ["white-dot r1c1 r1c2"]}"#,
    wording: wording,
}

fn find(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    match grid.unit(unit).cells().iter().filter(|&&cell| grid.is_open(cell)).count() {
        1 => keep(grid, unit, grid.fillings(unit, None), out),
        _ => CONTINUE,
    }
}

fn wording(t: &Telling) -> String {
    let (clue, cells) = (t.line(), t.grid.unit(subject(t)).cells());
    let Some(&(cell, kept)) = narrowed(t).first() else { return t.plain() };
    let (name, values) = (t.cell(cell), t.either(kept));
    match *cells {
        _ if kept.is_empty() => {
            say!(t.lang, "{clue} allows {name} nothing", "{clue} ne laisse rien à {name}")
        }
        [_] => say!(t.lang, "{clue} can only be {values}", "{clue} ne peut valoir que {values}"),
        [a, b] => {
            let other = if a == cell { b } else { a };
            let known = is(t, (other, t.grid.candidates(other)));
            say!(
                t.lang,
                "{clue}: {known}, which leaves {name} only {values}",
                "{clue} : {known}, ce qui ne laisse à {name} que {values}"
            )
        }
        _ => say!(
            t.lang,
            "{clue} has one open cell, and only {values} completes it",
            "{clue} n'a plus qu'une case libre, qui doit valoir {values}"
        ),
    }
}
