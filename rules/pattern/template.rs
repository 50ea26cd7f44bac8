//! Templates: what all the layouts of a value agree on. This is enumeration, and is told as such.

use hence::prelude::*;

use super::layouts::{Layouts, Partial};

const SHAPE: Shape = Shape::suppose().cases(1..=9).inner_bases(0..=1);

hence::rule! {
    /// A template is one way to place a value in every unit that needs it. A cell that all the
    /// templates of a value use takes that value. The templates of other values through such a
    /// cell are dropped, and so on until no more are.
    ///
    /// This is enumeration, not a pattern. It runs on grids up to 9×9.
    name: "template-set",
    difficulty: 13.0,
    watches: Grid,
    find: find::<true, _>,
    on: UnitKind::AllDifferent,
    limits: SMALL,
    shape: SHAPE.eliminations(0..=0),
    french_title: "Placement par gabarits",
    example: ".....4.9.12..8.3.4.7.......61...92872...6194..9.2..6..3.1.92.6.9624.5..........29",
    wording: wording,
}

hence::rule! {
    /// A template is one way to place a value in every unit that needs it. A cell that no template
    /// of a value uses loses that value. A template is dropped if it uses a cell that all those of
    /// another value use, and so on until no more are.
    ///
    /// This is enumeration, not a pattern. It runs on grids up to 9×9.
    name: "template-delete",
    difficulty: 13.1,
    watches: Grid,
    find: find::<false, _>,
    on: UnitKind::AllDifferent,
    limits: SMALL,
    shape: SHAPE.placements(0..=0),
    french_title: "Élimination par gabarits",
    example: ".....9.53...7...499.1534.82..8273964.2.698571..9415238......895.9..5.4262.59.6317",
    wording: wording,
}

const SMALL: &[Limit] = &[Limit::Cells(81), Limit::Values(9)];

/// Every template of a value within `places` uses the owner's cell, so the `losers` leave it.
struct Claim<const W: usize> {
    owner: Candidate,
    places: Cells<W>,
    losers: Values,
}

fn find<const SET: bool, const W: usize>(grid: &Board<W>, out: &mut Findings) -> Flow {
    let values = grid.graph().values();
    let layouts: Vec<_> = values.iter().map(|value| Layouts::of(grid, value)).collect();
    let mut places: Vec<_> = values.iter().map(|value| grid.places(value)).collect();
    let (mut claims, mut told) = (Vec::new(), vec![Cells::NONE; places.len()]);
    let (mut usable, mut stale) = (places.clone(), values);
    loop {
        out.tick()?;
        // One step comes from the earliest round that has any, and so needs the fewest claims. A
        // list of all steps skips from the first round to the last.
        let last = stale.is_empty();
        let tells = last || claims.is_empty() || out.wants_only_first();
        let mut owners = Vec::new();
        for value in if last { values } else { std::mem::take(&mut stale) }.iter() {
            let (own, left) = (&layouts[value.index()], places[value.index()]);
            let used = usable[value.index()] & left;
            let used = used - own.strays(used, usize::MAX);
            usable[value.index()] = used;
            if own.tightest(Partial::over(used)).is_some_and(|(_, free)| free.is_empty()) {
                // The position has no solution, which other rules will come to.
                return CONTINUE;
            }
            let common = own.lone(used);
            owners.extend(common.with(value).map(|owner| (owner, left)));
            if tells {
                let found = if SET { common } else { grid.places(value) - used };
                let new = found - std::mem::replace(&mut told[value.index()], found);
                let [placed, removed] = if SET { [new, Cells::NONE] } else { [Cells::NONE, new] };
                out.conclude(placed.with(value), removed.with(value), || {
                    let lemmas = lemmas(&layouts, &claims, value);
                    prove(grid, own, value, left, &lemmas, new, SET)
                })?;
            }
        }
        for (owner, left) in owners {
            let others = (values - Values::only(owner.value())).iter();
            let losers: Values =
                others.filter(|other| places[other.index()].contains(owner.cell())).collect();
            for loser in losers.iter() {
                places[loser.index()] = places[loser.index()] - Cells::only(owner.cell());
            }
            stale |= losers;
            claims.extend((!losers.is_empty()).then_some(Claim { owner, places: left, losers }));
        }
        if last || tells && stale.is_empty() {
            return CONTINUE;
        }
    }
}

/// The claims that the places of `value` depend on, as steps. They only eliminate, so they hold
/// under any supposition, even a false one.
fn lemmas<const W: usize>(layouts: &[Layouts<W>], claims: &[Claim<W>], value: Value) -> Vec<Step> {
    let (mut needed, mut lemmas) = (Values::only(value), Vec::new());
    for &Claim { owner, places, losers } in claims.iter().rev() {
        if !(losers & needed).is_empty() {
            let denied = Partial::over(places).without(owner.cell());
            let case = Case::new(owner, false, [], layouts[owner.value().index()].refute(denied));
            let removed = (losers & needed).at(owner.cell());
            lemmas.push(Step::new("template-delete", [], removed, Reason::suppose(None, [case])));
            needed |= Values::only(owner.value());
        }
    }
    lemmas.reverse();
    lemmas
}

/// Goes through the places of the value in one unit. After the `lemmas` it has only `left`, and
/// each case either has no template, or has none that denies a conclusion.
fn prove<const W: usize>(
    grid: &Board<W>,
    layouts: &Layouts<W>,
    value: Value,
    left: Cells<W>,
    lemmas: &[Step],
    conclusions: Cells<W>,
    set: bool,
) -> Reason {
    let Some((unit, starts)) = layouts.tightest(Partial::over(grid.places(value))) else {
        // No unit needs the value, so the lemmas alone remove it, whether or not one place has it.
        let cases = conclusions.with(value).take(1).flat_map(|lost| {
            let emptied = Reason::count([Set::Cell(lost.cell())], []);
            let case = |holds, conflict| Case::new(lost, holds, lemmas.to_vec(), conflict);
            [case(true, Some(emptied)), case(false, None)]
        });
        return Reason::suppose(None, cases);
    };
    let cases = starts.with(value).map(|start| {
        let (partial, mut steps) =
            (layouts.take(Partial::over(left), start.cell()), lemmas.to_vec());
        let conflict = match left.contains(start.cell()) {
            true => layouts.refute(partial),
            false => Some(Reason::count([Set::Cell(start.cell())], [])),
        };
        for c in (conclusions & partial.free).with(value).filter(|_| conflict.is_none()) {
            let denied =
                if set { partial.without(c.cell()) } else { layouts.take(partial, c.cell()) };
            let reason = Reason::suppose(None, [Case::new(c, !set, [], layouts.refute(denied))]);
            steps.push(match set {
                true => Step::new("template-set", [c], [], reason),
                false => Step::new("template-delete", [], [c], reason),
            });
        }
        Case::new(start, true, steps, conflict)
    });
    Reason::suppose(Some(Set::Places(unit, value)), cases)
}

fn wording(t: &Telling) -> String {
    let Some(case) = t.reason().cases().first() else { return t.plain() };
    let lemmas = case.steps.iter().filter_map(|step| step.reason().cases().first());
    let owners: Values = lemmas.map(|lemma| lemma.candidate.value()).collect();
    let others = owners - Values::only(case.candidate.value());
    let aside = match t.values(others) {
        none if none.is_empty() => none,
        others => {
            say!(t.lang, " that leaves room for {others}", " en laissant leur place aux {others}")
        }
    };
    let value = t.value(case.candidate.value());
    let cells = t.step.placements().iter().chain(t.step.eliminations()).map(|c| c.cell());
    let cells = t.cells(cells);
    match t.step.placements() {
        [] => say!(
            t.lang,
            "by enumeration, every way to place all the {value}s{aside} avoids {cells}",
            "par énumération, toute façon de placer tous les {value}{aside} évite {cells}"
        ),
        _ => say!(
            t.lang,
            "by enumeration, every way to place all the {value}s{aside} uses {cells}",
            "par énumération, toute façon de placer tous les {value}{aside} passe par {cells}"
        ),
    }
}
