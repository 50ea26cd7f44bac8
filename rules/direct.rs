//! Direct techniques: a pattern that at once leaves a hidden single, and so needs no pencil marks.
//!
//! Sudoku Explainer's scale needs them. They stay out of `default`, where they would be taken
//! ahead of naked singles.

use hence::prelude::*;

use super::locked_set;

const CROSSING: Shape = Shape::count()
    .bases(2..=2)
    .covers(1..=1)
    .values(1..=1)
    .eliminations(0..=0)
    .places(2..=2)
    .fins(0..=1);

const fn subset(size: u32) -> Shape {
    let places = Shape::count().covers(size..=size).surplus(1..=1).cells(0..=0).units(1..=1);
    places.eliminations(0..=0).fins(0..=1)
}

hence::rule! {
    /// Every place for a value in a box lies in one row or column, and this leaves the value one
    /// place in another box of that line.
    name: "direct-pointing",
    difficulty: 1.7,
    watches: Value,
    find: crossing::<true, _>,
    on: UnitKind::AllDifferent,
    in_default: false,
    shape: CROSSING.base_areas(2..=2),
    french_title: "Paire pointante directe",
    example: "68.5.12741.74.85365.....8913.1....5887.15.362..5.83.177368..125.5.316789918275643",
    wording: tell_crossing,
}

hence::rule! {
    /// Every place for a value in a row or column lies in one box, and this leaves the value one
    /// place in a parallel line through that box.
    name: "direct-claiming",
    difficulty: 1.9,
    watches: Value,
    find: crossing::<false, _>,
    on: UnitKind::AllDifferent,
    in_default: false,
    shape: CROSSING.base_areas(0..=0),
    french_title: "Réduction ligne-bloc directe",
    example: ".4.8..319.139.45..95.6314..3754826914895162..1627938547243.91..5312..94..9.14.7..",
    wording: tell_crossing,
}

hence::rule! {
    /// Two values fit only the same two cells of a unit, and this leaves a third value one place in
    /// that unit.
    name: "direct-hidden-pair",
    difficulty: 2.0,
    watches: Unit,
    find: hidden::<2>,
    on: UnitKind::AllDifferent,
    in_default: false,
    shape: subset(2),
    french_title: "Paire cachée directe",
    example: "962817354481653279...942861...4751233142697852..3814.6125794638.4.5389128..126547",
    wording: tell_hidden,
}

hence::rule! {
    /// Three values fit only three cells of a unit between them, and this leaves a fourth value one
    /// place in that unit.
    name: "direct-hidden-triple",
    difficulty: 2.5,
    watches: Unit,
    find: hidden::<3>,
    on: UnitKind::AllDifferent,
    in_default: false,
    shape: subset(3),
    french_title: "Triplet caché direct",
    example: "679.1.32.132..96.8485623971397561...526..4713841237569.68...1...14..6..7.531..496",
    wording: tell_hidden,
}

fn crossing<const FROM_BOX: bool, const W: usize>(
    grid: &Board<W>,
    value: Value,
    out: &mut Findings,
) -> Flow {
    let (graph, places) = (grid.graph(), grid.places(value));
    let needs = |unit: UnitId| grid.needs(unit).contains(value);
    let courses: &[Course] =
        if FROM_BOX { &[Course::Area] } else { &[Course::Across, Course::Down] };
    for &course in courses {
        for &base in graph.units_on(course).iter().filter(|&&unit| needs(unit)) {
            let spots = grid.spots(base, value);
            let crossings = if spots.len() > 1 { grid.unit(base).crossings() } else { &[] };
            for cover in crossings.iter().filter(|c| spots.within(c.here)) {
                // Unless the cover has other places, the third unit loses none.
                if grid.spots(cover.other, value).within(cover.there) {
                    continue;
                }
                for third in grid.unit(cover.other).crossings() {
                    let (unit, left) = (third.other, grid.spots(third.other, value));
                    if let Some(spot) = (left - third.there).single()
                        && left.len() > 1
                        && grid.unit(unit).course() == course
                        && needs(unit)
                        && (places & grid.cells(unit) & grid.cells(base)).is_empty()
                    {
                        let set = |unit: UnitId| Set::Places(unit, value);
                        out.place(grid.unit(unit).cells()[spot], value, || {
                            Reason::count([set(base), set(unit)], [set(cover.other)])
                        })?;
                    }
                }
            }
        }
    }
    CONTINUE
}

fn hidden<const SIZE: usize>(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    if !locked_set::may_be_hidden::<SIZE>(grid, unit) {
        return CONTINUE;
    }
    let places = || grid.needs(unit).iter().map(|value| (value, grid.spots(unit, value)));
    locked_set::each(places(), SIZE, out, |values, taken, out| {
        for (value, spots) in places().filter(|(_, spots)| spots.len() > 1) {
            if let Some(spot) = (spots - taken).single() {
                out.place(grid.unit(unit).cells()[spot], value, || {
                    let bases = values.iter().chain([&value]).map(|&v| Set::Places(unit, v));
                    Reason::count(bases, grid.unit(unit).cells_at(taken).map(Set::Cell))
                })?;
            }
        }
        CONTINUE
    })
}

fn tell_crossing(t: &Telling) -> String {
    let [Set::Places(base, value), Set::Places(third, _)] = *t.reason().bases() else {
        return t.plain();
    };
    let (base, third, value, cover) = (t.unit(base), t.unit(third), t.value(value), t.covers());
    say!(
        t.lang,
        "every place for {value} in {base} lies in {cover}, which leaves it one place in {third}",
        "dans {base}, le {value} ne peut aller que dans {cover}, ce qui ne lui laisse qu'une place dans {third}"
    )
}

fn tell_hidden(t: &Telling) -> String {
    let [ref subset @ .., Set::Places(unit, last)] = *t.reason().bases() else { return t.plain() };
    let values = subset.iter().filter_map(|set| match set {
        Set::Places(_, value) => Some(*value),
        _ => None,
    });
    let (unit, values, cells) = (t.unit(unit), t.values(values.collect()), t.covers());
    let last = t.value(last);
    say!(
        t.lang,
        "in {unit}, {values} fit only {cells}, which leaves one place for {last}",
        "dans {unit}, {values} ne vont qu'en {cells}, ce qui ne laisse qu'une place au {last}"
    )
}
