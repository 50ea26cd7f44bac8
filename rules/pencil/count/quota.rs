//! A number that has all its marks, or just enough places for them.

use hence::graph::Look;
use hence::prelude::*;

use super::super::{holding, open, settle, so_many, subject};
use super::{counts_marks, is_exact};

hence::rule! {
    /// A row, a region or a number that has all its stars, bulbs or lines takes no more. In takuzu, a
    /// line that has half its squares in one digit takes the other in the rest.
    name: "full-count",
    difficulty: 1.1,
    watches: Unit,
    find: |grid: &Grid, unit, out: &mut Findings| find(grid, unit, true, out),
    on: UnitKind::Count,
    suits: super::suits,
    shape: Shape::unit().by(Argument::Placed).tables(0..=0),
    french_title: "Compte atteint",
    example: r#"{"kind": "slitherlink", "clues": ["...", "301", "..."]}"#,
    wording: wording,
}

hence::rule! {
    /// A row, a region or a number that has just as many places left as it lacks stars, bulbs or lines
    /// takes them all.
    name: "last-places",
    difficulty: 1.2,
    watches: Unit,
    find: |grid: &Grid, unit, out: &mut Findings| find(grid, unit, false, out),
    on: UnitKind::Count,
    suits: |graph| super::suits(graph) && !are_digits(graph),
    shape: Shape::unit().by(Argument::Placed).tables(0..=0),
    french_title: "Dernières places",
    example: r##"{"kind": "akari", "clues": [".3.#", "..#.", ".#..", "#.1."]}"##,
    wording: wording,
}

/// Whether the two values are on a par, so that to lack one is to have enough of the other.
fn are_digits(graph: &Graph) -> bool {
    graph.look(Value::BACKGROUND) == Some(Look::Glyph)
}

fn find(grid: &Grid, unit: UnitId, wants_full: bool, out: &mut Findings) -> Flow {
    let is_exact = is_exact(grid.graph(), unit);
    let Some((need, _)) = grid.quota(unit).filter(|_| is_exact && counts_marks(grid.graph(), unit))
    else {
        return CONTINUE;
    };
    let places = open(grid, unit).count() as i32;
    let is_full = need <= 0 || are_digits(grid.graph());
    if (need <= 0 || need >= places) && is_full == wants_full {
        settle(grid, unit, out)
    } else {
        CONTINUE
    }
}

fn wording(t: &Telling) -> String {
    let (clue, unit) = (t.line(), subject(t));
    let Some(placed) = t.step.placements().first() else { return t.plain() };
    let (other, count) = ((!*placed).value(), t.step.placements().len());
    match holding(t.grid, unit, other).count() {
        _ if placed.value() == Value::MARK && !are_digits(t.grid.graph()) => {
            let (lacks, s) = (so_many(t, count, Value::MARK), if count > 1 { "s" } else { "" });
            let places =
                if count > 1 { format!("que {count} places") } else { "qu'une place".into() };
            say!(
                t.lang,
                "{clue} still needs {lacks}, and has just {count} place{s} left",
                "{clue} attend encore {lacks}, et n'a plus {places}"
            )
        }
        0 => {
            let noun = t.noun(other, false);
            let de = if noun.starts_with(['a', 'e', 'é', 'i', 'o', 'u']) { "d'" } else { "de " };
            say!(t.lang, "{clue} takes no {noun}", "{clue} ne veut pas {de}{noun}")
        }
        held => {
            let held = so_many(t, held, other);
            say!(t.lang, "{clue} has its {held} already", "{clue} compte déjà {held}")
        }
    }
}
