//! Reasoning on classes of digits, such as odd and even, before any digit is known.

use hence::prelude::*;

use super::{keep, narrowed, subject};

hence::rule! {
    /// Along a German whisper, low and high digits alternate, and the middle one has no place. So one
    /// cell that is known to be low or high settles the whole line.
    name: "polarity",
    difficulty: 2.2,
    watches: Unit,
    find: |grid: &Grid, unit, out: &mut Findings| find(grid, unit, Argument::Polarity, out),
    on: UnitKind::Automaton,
    suits: |graph| suits(graph, Argument::Polarity),
    shape: Shape::unit().by(Argument::Polarity),
    french_title: "Polarité",
    example: r#"{"size": 4, "givens": "1...............", "clues": ["whisper r1c1 r2c2 r3c3"]}"#,
    wording: |t| wording(t, Argument::Polarity),
}

hence::rule! {
    /// A white dot, a V or a parity line joins odd and even, and a sum fixes whether it has an odd number
    /// of odd digits. So the parity of some cells gives that of another.
    name: "parity",
    difficulty: 2.4,
    watches: Unit,
    find: |grid: &Grid, unit, out: &mut Findings| find(grid, unit, Argument::Parity, out),
    on: UnitKind::Relation,
    suits: |graph| suits(graph, Argument::Parity),
    shape: Shape::unit().by(Argument::Parity),
    french_title: "Parité",
    example: r#"{"size": 4, "givens": "1...............", "clues": ["modular 2 r1c1 r2c2 r3c3"]}"#,
    wording: |t| wording(t, Argument::Parity),
}

hence::rule! {
    /// Along an entropic line, every third cell is of one class: low, middle or high. What is known of
    /// one cell's class holds for those, and is barred from the cells between.
    name: "entropic-colouring",
    difficulty: 2.2,
    watches: Unit,
    find: |grid: &Grid, unit, out: &mut Findings| find(grid, unit, Argument::Thirds, out),
    on: UnitKind::Automaton,
    suits: |graph| suits(graph, Argument::Thirds),
    shape: Shape::unit().by(Argument::Thirds),
    french_title: "Coloriage entropique",
    example: r#"{"size": 6, "givens": "1...................................", "clues": ["entropic r1c1 r2c2 r3c3 r4c4"]}"#,
    wording: |t| wording(t, Argument::Thirds),
}

hence::rule! {
    /// Along a modular line, every third cell is of one class: 147, 258 or 369. What is known of one
    /// cell's class holds for those, and is barred from the cells between.
    name: "modular-colouring",
    difficulty: 2.2,
    watches: Unit,
    find: |grid: &Grid, unit, out: &mut Findings| find(grid, unit, Argument::Remainders, out),
    on: UnitKind::Automaton,
    suits: |graph| suits(graph, Argument::Remainders),
    shape: Shape::unit().by(Argument::Remainders),
    french_title: "Coloriage modulaire",
    example: r#"{"size": 6, "givens": "1...................................", "clues": ["modular r1c1 r2c2 r3c3 r4c4"]}"#,
    wording: |t| wording(t, Argument::Remainders),
}

/// Whether each step along a unit leaves its class, and for more than two classes can go to any other.
fn alternates(graph: &Graph, unit: UnitId, by: Argument) -> bool {
    let (unit, all) = (graph.unit(unit), graph.values());
    let suits = |value: Value| {
        unit.followers(value).is_some_and(|next| {
            let others = all - by.class_of(value, all);
            if matches!(by, Argument::Parity | Argument::Polarity) {
                next.within(others)
            } else {
                next == others
            }
        })
    };
    all.iter().all(suits) && all.iter().any(|value| unit.followers(value) != Some(Values::NONE))
}

fn applies(graph: &Graph, unit: UnitId, by: Argument) -> bool {
    let is_sum = graph.unit(unit).is(UnitKind::Linear) && graph.unit(unit).equation().is_some();
    by == Argument::Parity && is_sum || alternates(graph, unit, by)
}

fn suits(graph: &Graph, by: Argument) -> bool {
    !graph.is_binary() && graph.units().any(|unit| applies(graph, unit, by))
}

/// Some values, and all that share a class with one.
fn widened(graph: &Graph, values: Values, by: Argument) -> Values {
    values.iter().fold(values, |wide, value| wide | by.class_of(value, graph.values()))
}

fn find(grid: &Grid, unit: UnitId, by: Argument, out: &mut Findings) -> Flow {
    let graph = grid.graph();
    if !applies(graph, unit, by) {
        return CONTINUE;
    }
    let classes: ByCell =
        grid.along(unit).into_iter().map(|left| widened(graph, left, by)).collect();
    // In a sum, it takes the parity of all the other cells to give that of one.
    let unknown = classes.iter().filter(|&&class| class == graph.values()).count();
    if unknown == classes.len() || unknown > 1 && graph.unit(unit).is(UnitKind::Linear) {
        return CONTINUE;
    }
    let ways = grid.fillings_from(unit, &classes);
    keep(grid, unit, ways.map(|ways| ways.into_iter().map(|kept| widened(graph, kept, by))), out)
}

/// `is odd`, `is high`, `is 1, 4 or 7`
fn name(t: &Telling, values: Values, by: Argument) -> String {
    let (all, wide) = (t.grid.graph().values(), widened(t.grid.graph(), values, by));
    let Some(first) = wide.first() else {
        return t.lang.pick("has no class", "n'a aucune classe").into();
    };
    let words = match by {
        _ if wide != by.class_of(first, all) => None,
        Argument::Parity if first.number() % 2 == 1 => Some(("odd", "impaire")),
        Argument::Parity => Some(("even", "paire")),
        Argument::Remainders => None,
        _ if all.first() == Some(first) => Some(("low", "basse")),
        _ if all.last() == wide.last() => Some(("high", "haute")),
        _ => Some(("middle", "moyenne")),
    };
    match words {
        Some((en, fr)) => say!(t.lang, "is {en}", "est {fr}"),
        None if 2 * wide.len() > all.len() => {
            let others = t.either(all - wide);
            say!(t.lang, "is not {others}", "n'est pas {others}")
        }
        None => {
            let digits = t.either(wide);
            say!(t.lang, "is {digits}", "vaut {digits}")
        }
    }
}

fn wording(t: &Telling, by: Argument) -> String {
    let (clue, unit, graph, changed) = (t.line(), subject(t), t.grid.graph(), narrowed(t));
    let say = |(cell, values): (CellId, Values)| {
        let (cell, class) = (t.cell(cell), name(t, values, by));
        format!("{cell} {class}")
    };
    let known = graph.unit(unit).cells().iter().map(|&cell| (cell, t.grid.candidates(cell)));
    let width = |known: &(CellId, Values)| widened(graph, known.1, by).len();
    let mut known: Vec<_> = known
        .filter(|it| width(it) < graph.values().len() && changed.iter().all(|c| c.0 != it.0))
        .collect();
    let law = match by {
        _ if !alternates(graph, unit, by) => {
            t.lang.pick("fixes the parity of its sum", "fixe la parité de sa somme")
        }
        Argument::Parity => t.lang.pick("alternates odd and even", "alterne pairs et impairs"),
        Argument::Polarity => t.lang.pick("alternates low and high", "alterne bas et hauts"),
        _ => t.lang.pick(
            "comes back to a class every third cell",
            "revient à la même classe toutes les trois cases",
        ),
    };
    if matches!(by, Argument::Parity | Argument::Polarity) && alternates(graph, unit, by) {
        known = known.into_iter().min_by_key(width).into_iter().collect();
    }
    let follows = t.list(changed.into_iter().map(say));
    match t.list(known.into_iter().map(say)) {
        none if none.is_empty() => {
            say!(t.lang, "{clue} {law}, so {follows}", "{clue} {law}, donc {follows}")
        }
        known => say!(
            t.lang,
            "{clue} {law}, and {known}, so {follows}",
            "{clue} {law}, et {known}, donc {follows}"
        ),
    }
}
