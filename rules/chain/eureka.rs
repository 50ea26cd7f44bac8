//! Tells a chain in words, and then in Eureka notation: `=` is a strong link and `-` a weak one.

use hence::prelude::*;
use hence::smallvec::SmallVec;
use hence::step::{Group, Link, Pattern};

/// Some cells as one word: `r1c23` or `r45c6` where that is clear, and `r1c1,r2c2` otherwise.
pub fn place(t: &Telling, cells: impl IntoIterator<Item = CellId>) -> String {
    let (graph, cells) = (t.grid.graph(), SmallVec::<[CellId; 8]>::from_iter(cells));
    if let [only] = cells[..] {
        return t.cell(only).to_owned();
    }
    let (mut rows, mut columns): (Vec<u16>, Vec<u16>) =
        cells.iter().map(|&cell| graph.position(cell)).map(|at| (at.row, at.column)).unzip();
    rows.dedup();
    columns.dedup();
    if rows.len().min(columns.len()) > 1 || graph.width().max(graph.height()) > 9 {
        return cells.iter().map(|&cell| t.cell(cell)).collect::<Vec<_>>().join(",");
    }
    let digits = |line: Vec<u16>| line.iter().map(|at| (at + 1).to_string()).collect::<String>();
    let (rows, columns) = (digits(rows), digits(columns));
    say!(t.lang, "r{rows}c{columns}", "L{rows}C{columns}")
}

/// An almost locked set with its values: `r1c23 {147}`.
pub fn set(t: &Telling, cells: &[CellId]) -> String {
    let values = cells.iter().fold(Values::NONE, |all, &cell| all | t.grid.candidates(cell));
    let values: String = values.iter().map(|value| t.value(value)).collect();
    format!("{} {{{values}}}", place(t, cells.iter().copied()))
}

fn parts(t: &Telling, group: &Group) -> (String, char) {
    (place(t, group.iter().map(|c| c.cell())), t.value(group[0].value()))
}

fn affirmed(t: &Telling, group: &Group) -> String {
    let (place, value) = parts(t, group);
    match group.len() {
        1 => say!(t.lang, "{place} is {value}", "{place} vaut {value}"),
        _ => say!(t.lang, "{value} is in {place}", "le {value} est en {place}"),
    }
}

fn denied(t: &Telling, group: &Group) -> String {
    let (place, value) = parts(t, group);
    match group.len() {
        1 => say!(t.lang, "{place} is not {value}", "{place} ne vaut pas {value}"),
        _ => say!(t.lang, "{value} is not in {place}", "le {value} n'est pas en {place}"),
    }
}

pub fn notation(t: &Telling, links: &[Link], is_loop: bool) -> String {
    let link = |Link { off, on, cells, .. }: &Link| {
        let ((from, x), (to, y)) = (parts(t, off), parts(t, on));
        match cells.len() {
            0 => format!("({x}){from}=({y}){to}"),
            _ => format!("({x}={y}){}", place(t, cells.iter().copied())),
        }
    };
    let end = is_loop.then(|| say!(t.lang, "loop", "boucle"));
    links.iter().map(link).chain(end).collect::<Vec<_>>().join(" - ")
}

/// The units that a step names as forbidding two candidates together.
fn forbidding(t: &Telling, ends: [Candidate; 2]) -> impl Iterator<Item = UnitId> {
    t.reason().covers().iter().filter_map(move |cover| match *cover {
        Set::Pair(unit, a, b) if ends == [a, b] || ends == [b, a] => Some(unit),
        _ => None,
    })
}

/// What the chain makes true, link by link. A weak link through a sum or a table is spelled out.
fn consequences(t: &Telling, links: &[Link]) -> String {
    let mut truths = vec![affirmed(t, &links[0].on)];
    for [before, link] in links.array_windows() {
        truths.extend(forbidding(t, [before.on[0], link.off[0]]).next().map(|unit| {
            let (denied, unit) = (denied(t, &link.off), t.unit(unit));
            say!(t.lang, "{denied} (by {unit})", "{denied} (d'après {unit})")
        }));
        truths.push(affirmed(t, &link.on));
    }
    truths.join(t.lang.pick(", so ", ", donc "))
}

/// A step's strong links, and whether they make a loop.
pub fn links<'t>(t: &Telling<'t>) -> Option<(&'t [Link], bool)> {
    let Pattern::Chain { links, closed, .. } = t.step.pattern()? else { return None };
    let whole = |link: &Link| !link.off.is_empty() && !link.on.is_empty();
    (!links.is_empty() && links.iter().all(whole)).then_some((links, *closed))
}

/// An open chain in a binary graph, whose cells each have a link of their own and need no notation.
fn of_marks(t: &Telling, links: &[Link]) -> String {
    let mut truths = vec![!links[0].off[0]];
    truths.extend(links.iter().flat_map(|link| [!link.off[0], link.on[0]]));
    truths.dedup();
    let (start, last) = (t.literal(truths[0], true), t.literal(truths[truths.len() - 1], true));
    // What a whole piece forbids is not plain to see.
    let through_piece = |ends| {
        forbidding(t, ends).find_map(|unit| t.grid.unit(unit).connected().map(|_| t.unit(unit)))
    };
    let then = Vec::from_iter(truths.array_windows().map(|&[before, truth]| {
        match (t.literal(truth, true), through_piece([before, !truth])) {
            (truth, Some(piece)) => {
                say!(
                    t.lang,
                    "{truth} (or {piece} would split)",
                    "{truth} (sinon {piece} se scinde)"
                )
            }
            (truth, None) => truth,
        }
    }));
    let (then, other) = (then.join(t.lang.pick(", so ", ", donc ")), t.literal(truths[0], false));
    match other == last {
        true => say!(t.lang, "if {start}, {then} after all", "si {start}, {then} malgré tout"),
        false => say!(
            t.lang,
            "if {start}, {then}. Either {other} or {last}, and both settle the same",
            "si {start}, {then}. Soit {other}, soit {last}, ce qui revient au même"
        ),
    }
}

/// The wording of an open chain or a continuous loop.
pub fn chain(t: &Telling) -> String {
    let Some((links, is_loop)) = links(t) else { return t.plain() };
    let (first, last) = (&links[0].off, &links[links.len() - 1].on);
    if t.grid.graph().is_binary() {
        return of_marks(t, links);
    }
    let (start, then, eureka) =
        (denied(t, first), consequences(t, links), notation(t, links, is_loop));
    let moral = if is_loop && links.iter().any(|link| link.cells.len() > 1) {
        t.lang.pick(
            "the loop closes, so each weak link has a true end and each set keeps its other values",
            "la boucle se ferme : chaque lien faible a un bout vrai, et chaque ensemble garde ses autres valeurs",
        )
    } else if is_loop {
        t.lang.pick(
            "the loop closes, so each weak link has a true end and leaves no room for a third",
            "la boucle se ferme : chaque lien faible a un bout vrai, ce qui exclut tout autre candidat",
        )
    } else if first == last {
        t.lang.pick("so that holds either way", "cela est donc vrai dans tous les cas")
    } else {
        t.lang.pick(
            "one end is true, so whatever both rule out is false",
            "l'un des deux bouts est vrai, donc ce qu'ils excluent tous deux est faux",
        )
    };
    say!(
        t.lang,
        "if {start}, {then}; {moral} [{eureka}]",
        "si {start}, {then} ; {moral} [{eureka}]"
    )
}

/// The wording of a discontinuous loop, which starts from the candidate that it refutes.
pub fn discontinuous(t: &Telling) -> String {
    let Some((links, _)) = links(t) else { return t.plain() };
    let (first, last) = (&links[0].off, &links[links.len() - 1].on);
    let (&[target], false) = (t.step.eliminations(), first == last) else { return chain(t) };
    let (target, start) = (Group::from_slice(&[target]), denied(t, first));
    let (is, is_not, (cell, value)) = (affirmed(t, &target), denied(t, &target), parts(t, &target));
    let then = consequences(t, links);
    let eureka = format!("({value}){cell} - {} - ({value}){cell}", notation(t, links, false));
    say!(
        t.lang,
        "if {is}, {start}, so {then}, so {is_not} after all [{eureka}]",
        "si {is}, {start}, donc {then}, donc finalement {is_not} [{eureka}]"
    )
}

/// The wording of a chain of almost locked sets.
pub fn sets(t: &Telling) -> String {
    let Some((links, _)) = links(t) else { return t.plain() };
    let (sets, told) = (t.list(links.iter().map(|link| set(t, &link.cells))), chain(t));
    say!(
        t.lang,
        "{sets} can each do without only one of their values: {told}",
        "{sets} ne peuvent se passer chacun que d'une seule valeur : {told}"
    )
}
