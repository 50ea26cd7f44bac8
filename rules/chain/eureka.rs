//! Tells a chain in words, and then in Eureka notation: `=` is a strong link and `-` a weak one.

use std::ops::RangeInclusive;

use hence::prelude::*;

use super::reading::{Group, Reading, Strong};

/// Some cells as one word: `r1c23` or `r45c6` where that is clear, and `r1c1,r2c2` otherwise.
pub fn place(t: &Telling, cells: impl IntoIterator<Item = CellId>) -> String {
    let (graph, cells) = (t.grid.graph(), Vec::from_iter(cells));
    let (mut rows, mut columns): (Vec<u16>, Vec<u16>) =
        cells.iter().map(|&cell| graph.position(cell)).map(|at| (at.row, at.column)).unzip();
    rows.dedup();
    columns.dedup();
    if cells.len() == 1
        || rows.len().min(columns.len()) > 1
        || graph.width().max(graph.height()) > 9
    {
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

fn notation(t: &Telling, chain: &Reading) -> String {
    let link = |Strong { entry, exit, cells }: &Strong| {
        let ((from, x), (to, y)) = (parts(t, entry), parts(t, exit));
        match cells.len() {
            0 => format!("({x}){from}=({y}){to}"),
            _ => format!("({x}={y}){}", place(t, cells.iter().copied())),
        }
    };
    let end = chain.is_loop.then(|| say!(t.lang, "loop", "boucle"));
    chain.links.iter().map(link).chain(end).collect::<Vec<_>>().join(" - ")
}

/// What the chain makes true, link by link.
fn consequences(t: &Telling, chain: &Reading) -> String {
    let truths: Vec<String> = chain.links.iter().map(|link| affirmed(t, &link.exit)).collect();
    truths.join(t.lang.pick(", so ", ", donc "))
}

fn tell(t: &Telling, chain: &Reading) -> String {
    let (first, last) = (&chain.links[0].entry, &chain.links[chain.links.len() - 1].exit);
    let (start, then, eureka) = (denied(t, first), consequences(t, chain), notation(t, chain));
    let moral = if chain.is_loop && chain.links.iter().any(|link| link.cells.len() > 1) {
        t.lang.pick(
            "the loop closes, so each weak link has a true end and each set keeps its other values",
            "la boucle se ferme : chaque lien faible a un bout vrai, et chaque ensemble garde ses autres valeurs",
        )
    } else if chain.is_loop {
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

/// The wording of an open chain or a continuous loop.
pub fn chain(t: &Telling) -> String {
    Reading::of(t).map_or_else(|| t.plain(), |chain| tell(t, &chain))
}

/// The wording of a discontinuous loop, which starts from the candidate that it refutes.
pub fn discontinuous(t: &Telling) -> String {
    let Some(chain) = Reading::of(t) else { return t.plain() };
    let (first, last) = (&chain.links[0].entry, &chain.links[chain.links.len() - 1].exit);
    let (&[target], false) = (t.step.eliminations(), first == last) else { return tell(t, &chain) };
    let (target, start) = (Group::from_slice(&[target]), denied(t, first));
    let (is, is_not, (cell, value)) = (affirmed(t, &target), denied(t, &target), parts(t, &target));
    let then = consequences(t, &chain);
    let eureka = format!("({value}){cell} - {} - ({value}){cell}", notation(t, &chain));
    say!(
        t.lang,
        "if {is}, {start}, so {then}, so {is_not} after all [{eureka}]",
        "si {is}, {start}, donc {then}, donc finalement {is_not} [{eureka}]"
    )
}

/// The wording of a chain of `count` almost locked sets.
pub fn sets(t: &Telling, count: RangeInclusive<usize>) -> String {
    let Some(chain) = Reading::of_sets(t, count) else { return t.plain() };
    let (sets, told) =
        (t.list(chain.links.iter().map(|link| set(t, &link.cells))), tell(t, &chain));
    say!(
        t.lang,
        "{sets} can each do without only one of their values: {told}",
        "{sets} ne peuvent se passer chacun que d'une seule valeur : {told}"
    )
}
