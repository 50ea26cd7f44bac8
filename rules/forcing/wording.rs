//! How chains are told: a sentence, then the links.

use hence::prelude::*;
use hence::step::Pattern;

use super::super::links::lemmas::{self, Lemmas};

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
    let mut lemmas = Lemmas::default();
    let main = argument(t, t.step, &mut lemmas);
    lemmas.after(t, main)
}

fn argument(t: &Telling, step: &Step, lemmas: &mut Lemmas) -> String {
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
    let cases: Vec<String> =
        suppose.cases.iter().map(|case| links(t, step, case, lemmas)).collect();
    format!("{claim} ({})", cases.join(t.lang.pick("; ", " ; ")))
}

fn links(t: &Telling, step: &Step, case: &Case, lemmas: &mut Lemmas) -> String {
    let links = case.steps.iter().map(|inner| match inner.reason().cases() {
        [] => (link(t, inner), None),
        _ => {
            let argument = argument(t, inner, lemmas);
            (t.list(lemmas::facts(t, inner)), Some(lemmas.cite(t, inner, argument)))
        }
    });
    let mut links = lemmas::linked(t, links.collect());
    links.insert(0, t.literal(case.candidate, case.holds));
    match case.conflict.as_ref().map(Reason::bases) {
        Some(&[Set::Cell(cell)]) => {
            let cell = t.cell(cell);
            links.push(say!(t.lang, "nothing fits {cell}", "rien ne va en {cell}"));
        }
        Some(&[Set::Places(unit, value)]) => {
            let (unit, value) = (t.unit(unit), t.value(value));
            links.push(say!(
                t.lang,
                "no place for {value} in {unit}",
                "plus de place pour le {value} dans {unit}"
            ));
        }
        // What the last placement removes is not a step of its own. A lemma says it once, at its start.
        _ if std::ptr::eq(step, t.step)
            && case.steps.last().is_none_or(|last| last.eliminations().is_empty()) =>
        {
            links.extend(step.eliminations().iter().map(|&lost| t.literal(lost, false)));
        }
        _ => {}
    }
    links.join(" → ")
}

fn link(t: &Telling, step: &Step) -> String {
    if let [placed] = *step.placements() {
        let placed = t.literal(placed, true);
        return match *step.reason().bases() {
            [Set::Places(unit, _)] => format!("{placed} [{}]", t.unit(unit)),
            _ => placed,
        };
    }
    let removed: Vec<String> = step.eliminations().iter().map(|&c| t.literal(c, false)).collect();
    let removed = removed.join(", ");
    if let Reason::Unit { unit, .. } = *step.reason() {
        return format!("{removed} [{}]", t.unit(unit));
    }
    let mut inner = *t;
    inner.step = step;
    let rule = hence::rule::Rule::named(step.rule());
    let title = rule.map_or(step.rule().into(), |rule| rule.title(t.lang));
    format!("{removed} [{title}, {}]", inner.bases())
}
