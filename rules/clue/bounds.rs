//! The lowest and the highest that the cells of a clue can be.

use std::ops::RangeInclusive;

use hence::graph::Constraint;
use hence::prelude::*;

use super::{keep, narrowed, subject};

hence::rule! {
    /// Where digits rise, a cell is above the lowest candidate before it, and below the highest after it.
    /// This serves thermometers, slow ones, signs, minima and maxima.
    name: "thermometer-bounds",
    difficulty: 1.8,
    watches: Unit,
    find: slope,
    on: UnitKind::Relation,
    suits: |graph| !graph.is_binary() && graph.units().any(|unit| direction(graph, unit).is_some()),
    shape: Shape::unit().by(Argument::Bounds),
    french_title: "Bornes de thermomètre",
    example: r#"{"size": 4, "clues": ["thermo r1c1-r1c3"]}"#,
    wording: slope_wording,
}

hence::rule! {
    /// Each side of a sum has a least and a most, and cells that see each other make at least 1 + 2 + ….
    /// What one side must reach, or cannot pass, caps each cell. This serves arrows, little killers,
    /// region sums and zippers.
    name: "arrow-bounds",
    difficulty: 2.0,
    watches: Unit,
    find: sum,
    on: UnitKind::Linear,
    suits: |graph| !graph.is_binary(),
    shape: Shape::unit().by(Argument::Bounds),
    title: "Sum bounds",
    french_title: "Bornes de somme",
    example: r#"{"size": 4, "clues": ["arrow r1c3 r1c2 r1c1"]}"#,
    wording: sum_wording,
}

/// Whether a unit's digits rise or fall, if they keep to one way and are free to go far.
fn direction(graph: &Graph, unit: UnitId) -> Option<bool> {
    let (all, unit) = (graph.values(), graph.unit(unit));
    let (lowest, highest) = (all.first()?, all.last()?);
    let steps = || {
        all.iter().flat_map(|v| unit.followers(v).unwrap_or(all).iter().map(move |next| (v, next)))
    };
    unit.followers(lowest)?;
    let rises = steps().all(|(v, next)| v <= next) && steps().any(|(v, next)| v < next);
    let falls = steps().all(|(v, next)| v >= next) && unit.followers(highest)?.contains(lowest);
    (rises || falls).then_some(rises)
}

/// The values from the lowest of some to the highest.
fn hull(graph: &Graph, values: Values) -> Values {
    graph
        .values()
        .iter()
        .filter(|&v| values.first() <= Some(v) && Some(v) <= values.last())
        .collect()
}

fn slope(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    if direction(grid.graph(), unit).is_none() {
        return CONTINUE;
    }
    let hulls: ByCell = grid.along(unit).into_iter().map(|left| hull(grid.graph(), left)).collect();
    keep(grid, unit, grid.fillings_from(unit, &hulls), out)
}

fn slope_wording(t: &Telling) -> String {
    let (clue, cells) = (t.line(), t.grid.unit(subject(t)).cells());
    let (mut cells, changed) = (cells.to_vec(), narrowed(t));
    if direction(t.grid.graph(), subject(t)) == Some(false) {
        cells.reverse();
    }
    // The cell whose bound is passed on: the last before those that are trimmed from that side.
    let source = |cells: &[CellId], end: fn(Values) -> Option<Value>| {
        let is_trimmed = |cell: &CellId| {
            changed.iter().any(|it| it.0 == *cell && end(it.1) != end(t.grid.candidates(it.0)))
        };
        let sources = cells.windows(2).filter(|step| !is_trimmed(&step[0]) && is_trimmed(&step[1]));
        let bounds = sources
            .filter_map(|step| Some((t.cell(step[0]), t.value(end(t.grid.candidates(step[0]))?))));
        bounds.collect::<Vec<_>>()
    };
    let (lows, from, to) =
        (source(&cells, Values::first), t.cell(cells[0]), t.cell(cells[cells.len() - 1]));
    cells.reverse();
    let lows = lows
        .into_iter()
        .map(|(cell, v)| say!(t.lang, "{cell} is at least {v}", "{cell} vaut au moins {v}"));
    let highs = source(&cells, Values::last).into_iter();
    let highs =
        highs.map(|(cell, v)| say!(t.lang, "{cell} is at most {v}", "{cell} vaut au plus {v}"));
    match t.list(lows.chain(highs)) {
        none if none.is_empty() => {
            say!(t.lang, "{clue} rises from {from} to {to}", "{clue} monte de {from} à {to}")
        }
        bounds => say!(
            t.lang,
            "{clue} rises from {from} to {to}, where {bounds}",
            "{clue} monte de {from} à {to}, or {bounds}"
        ),
    }
}

/// Cells, each with its weight.
type Terms = Vec<(CellId, i32)>;

fn terms(grid: &Grid, unit: UnitId) -> Option<(Terms, RangeInclusive<i32>)> {
    let Constraint::Linear(sum) = grid.unit(unit).constraint() else { return None };
    let terms = grid.unit(unit).cells().iter().copied().zip(sum.weights.iter().copied());
    Some((terms.collect(), sum.least..=sum.most))
}

fn sum(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    // Two cells are partners, and are told as such.
    match terms(grid, unit).filter(|(terms, _)| terms.len() > 2) {
        Some((terms, range)) => {
            let kept = grid.extremes(&terms, range).kept;
            keep(grid, unit, (!kept.contains(&Values::NONE)).then_some(kept), out)
        }
        None => CONTINUE,
    }
}

fn sum_wording(t: &Telling) -> String {
    let (clue, Some((terms, range))) = (t.line(), terms(t.grid, subject(t))) else {
        return t.plain();
    };
    let sides = [-1, 1].map(|sign| {
        Vec::from_iter(terms.iter().map(|&(c, w)| (c, w * sign)).filter(|it| it.1 > 0))
    });
    let spans = sides.iter().filter(|side| !side.is_empty()).map(|side| {
        let (bounds, spelled) =
            (t.grid.extremes(side, range.clone()), super::sums::spelled(t, side));
        let (least, most) = (bounds.least, bounds.most);
        match least == most {
            true => say!(t.lang, "{spelled} is {least}", "{spelled} vaut {least}"),
            false => say!(
                t.lang,
                "{spelled} can be {least} to {most}",
                "{spelled} peut aller de {least} à {most}"
            ),
        }
    });
    let (spans, least, most) = (t.list(spans), range.start(), range.end());
    match (sides.iter().any(Vec::is_empty), least == most) {
        (false, true) if *least == 0 => say!(
            t.lang,
            "{clue}: {spans}, and the two are equal",
            "{clue} : {spans}, et les deux sont égaux"
        ),
        (_, true) => say!(
            t.lang,
            "{clue} makes {least}, where {spans}",
            "{clue} fait {least}, alors que {spans}"
        ),
        _ => say!(
            t.lang,
            "{clue} makes {least} to {most}, where {spans}",
            "{clue} fait de {least} à {most}, alors que {spans}"
        ),
    }
}
