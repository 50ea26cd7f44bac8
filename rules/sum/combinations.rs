//! The combinations of one sum: its cells keep to the digits of those that are left.

use hence::prelude::*;

use super::super::fillings::keep;
use super::{spelled, union, with_placed};

hence::rule! {
    /// Some totals can be made in only one way: 16 in two cells is 7 and 9. Digits that are already
    /// placed can leave one way too. The cells keep to its digits.
    name: "unique-combination",
    difficulty: 1.4,
    watches: Unit,
    find: unique,
    on: UnitKind::Sum,
    shape: Shape::unit().by(Argument::OnlyCombination),
    french_title: "Combinaison unique",
    example: "# 3\\ 12\\\n\\8 . .\n\\7 . .",
    wording: unique_wording,
}

hence::rule! {
    /// A combination is out if some cell has no candidate in it, or if one of its digits has no
    /// place. The cells keep to the digits of the combinations that are left.
    name: "fitting-combinations",
    difficulty: 2.4,
    watches: Unit,
    find: fitting,
    on: UnitKind::Sum,
    shape: Shape::unit().by(Argument::HeldCombinations),
    title: "Combinations",
    french_title: "Combinaisons",
    example: "# # 8\\ 14\\\n# \\10 . .\n# \\12 . .",
    wording: fitting_wording,
}

fn unique(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    let mut left = with_placed(grid, unit);
    match (left.next(), left.next()) {
        (only, None) => keep_to(grid, unit, only.unwrap_or_default(), out),
        _ => CONTINUE,
    }
}

fn fitting(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    keep_to(grid, unit, union(grid.combinations(unit)), out)
}

fn keep_to(grid: &Grid, unit: UnitId, digits: Values, out: &mut Findings) -> Flow {
    keep(grid, unit, (!digits.is_empty()).then_some(std::iter::repeat(digits)), out)
}

fn unique_wording(t: &Telling) -> String {
    let Some(unit) = t.reason().units().next() else { return t.plain() };
    let (sum, only) = (t.line(), spelled(t, with_placed(t.grid, unit)));
    say!(t.lang, "{sum} can only be {only}", "{sum} ne peut être que {only}")
}

fn fitting_wording(t: &Telling) -> String {
    let Some(unit) = t.reason().units().next() else { return t.plain() };
    let (sum, count) = (t.line(), t.grid.combinations(unit).count());
    if count > 6 {
        let digits = t.values(union(t.grid.combinations(unit)));
        return say!(
            t.lang,
            "{sum} has {count} combinations left, and they use only {digits}",
            "{sum} garde {count} combinaisons, qui n'emploient que {digits}"
        );
    }
    let left = spelled(t, t.grid.combinations(unit));
    say!(
        t.lang,
        "{sum}: its candidates can hold only {left}",
        "{sum} : ses candidats ne permettent que {left}"
    )
}
