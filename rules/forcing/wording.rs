//! How chains are told: a sentence, then the links.

use hence::prelude::*;
use hence::step::Pattern;

/// Lemmas that are chains stand on lines of their own, this far in for each level.
const INDENT: &str = "      ";

pub(super) fn cycle(t: &Telling) -> String {
    let Some(Pattern::Chain { links, .. }) = t.step.pattern() else { return t.plain() };
    let links = links.iter().map(|link| {
        let mut members = [&link.off[..], &link.on[..]].concat();
        members.sort_unstable();
        let values = t.either(members.iter().map(|member| member.value()).collect());
        if let [cell] = link.cells[..] {
            let cell = t.cell(cell);
            return say!(t.lang, "{cell} is {values}", "{cell} vaut {values}");
        }
        let cells: Vec<&str> = members.iter().map(|member| t.cell(member.cell())).collect();
        let cells = cells.join(t.lang.pick(" or ", " ou "));
        say!(t.lang, "{values} is in {cells}", "le {values} est en {cells}")
    });
    let links = links.collect::<Vec<_>>().join(" → ");
    say!(
        t.lang,
        "these choices form a loop that settles them all one way or the other ({links} → and round again), and either way rules out the same",
        "ces choix forment une boucle qui les règle tous dans un sens ou dans l'autre ({links} → et ainsi de suite), et les deux sens excluent la même chose"
    )
}

pub(super) fn chain(t: &Telling) -> String {
    argument(t, t.step, 1)
}

fn argument(t: &Telling, step: &Step, depth: usize) -> String {
    let Reason::Suppose(suppose) = step.reason() else { return t.plain() };
    let claim = match (suppose.over, &suppose.cases[..]) {
        (None, [only]) => {
            let supposed = t.literal(only.candidate, only.holds);
            say!(
                t.lang,
                "{supposed} leads to a contradiction",
                "{supposed} mène à une contradiction"
            )
        }
        (None, [first, ..]) => {
            let (cell, value) = (t.cell(first.candidate.cell()), t.value(first.candidate.value()));
            say!(
                t.lang,
                "the same follows whether or not {cell} is {value}",
                "que {cell} vaille {value} ou non, on arrive au même point"
            )
        }
        (Some(Set::Cell(cell)), _) => {
            let cell = t.cell(cell);
            say!(
                t.lang,
                "the same follows from each candidate of {cell}",
                "chaque candidat de {cell} mène au même point"
            )
        }
        (Some(Set::Places(unit, value)), _) => {
            let (unit, value) = (t.unit(unit), t.value(value));
            say!(
                t.lang,
                "the same follows from each place for {value} in {unit}",
                "chaque place du {value} dans {unit} mène au même point"
            )
        }
        _ => return t.plain(),
    };
    let cases: Vec<String> = suppose.cases.iter().map(|case| links(t, step, case, depth)).collect();
    format!("{claim} ({})", cases.join(t.lang.pick("; ", " ; ")))
}

fn links(t: &Telling, step: &Step, case: &Case, depth: usize) -> String {
    let (mut text, mut own_line) = (t.literal(case.candidate, case.holds), false);
    let mut push = |link: &str, is_chain: bool| {
        if std::mem::replace(&mut own_line, is_chain) || is_chain {
            text.extend(["\n", &INDENT.repeat(depth)]);
        }
        text.extend([" → ", link]);
    };
    for inner in &case.steps {
        push(&link(t, inner, depth), !inner.reason().cases().is_empty());
    }
    match case.conflict.as_ref().map(Reason::bases) {
        Some(&[Set::Cell(cell)]) => {
            let cell = t.cell(cell);
            push(&say!(t.lang, "nothing fits {cell}", "rien ne va en {cell}"), false);
        }
        Some(&[Set::Places(unit, value)]) => {
            let (unit, value) = (t.unit(unit), t.value(value));
            let link = say!(
                t.lang,
                "no place for {value} in {unit}",
                "plus de place pour le {value} dans {unit}"
            );
            push(&link, false);
        }
        // What the last placement removes is not a step of its own.
        _ if case.steps.last().is_none_or(|last| last.eliminations().is_empty()) => {
            step.eliminations().iter().for_each(|&lost| push(&t.literal(lost, false), false));
        }
        _ => {}
    }
    text
}

fn link(t: &Telling, step: &Step, depth: usize) -> String {
    if let [placed] = *step.placements() {
        let placed = t.literal(placed, true);
        return match *step.reason().bases() {
            [Set::Places(unit, _)] => format!("{placed} [{}]", t.unit(unit)),
            _ => placed,
        };
    }
    let removed: Vec<String> = step.eliminations().iter().map(|&c| t.literal(c, false)).collect();
    let removed = removed.join(", ");
    if !step.reason().cases().is_empty() {
        let argument = argument(t, step, depth + 1);
        return say!(t.lang, "{removed}, since {argument}", "{removed}, car {argument}");
    }
    if let Reason::Unit { unit, .. } = *step.reason() {
        return format!("{removed} [{}]", t.unit(unit));
    }
    let mut inner = *t;
    inner.step = step;
    let rule = hence::rule::Rule::named(step.rule());
    let title = rule.map_or(step.rule().into(), |rule| rule.title(t.lang));
    format!("{removed} [{title}, {}]", inner.bases())
}
