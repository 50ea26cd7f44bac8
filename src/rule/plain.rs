//! Sentences made from a step alone, whatever its rule.

use super::{Rule, Telling};
use crate::graph::{Candidate, UnitId, UnitKind, Value};
use crate::say;
use crate::step::{Case, Reason, Set, Step};

impl Telling<'_> {
    /// The whole step: why it holds, in its rule's wording if there is one, and what it concludes.
    pub fn sentence(&self) -> String {
        let mut text = String::new();
        self.push_sentence(&mut text, Rule::of(self.step));
        text
    }

    /// The same at the end of `text`, given the step's rule if it is linked.
    pub(crate) fn push_sentence(&self, text: &mut String, rule: Option<&Rule>) {
        let wording = rule.and_then(|rule| rule.wording);
        let why = wording.map_or_else(|| self.plain(), |wording| wording(self));
        let (main, lemmas) =
            why.split_at(memchr::memchr(b'\n', why.as_bytes()).unwrap_or(why.len()));
        *text += main;
        if self.grid.graph().has(UnitKind::Sum) {
            *text += &self.needed_by_sums();
        }
        if let Reason::Unit { unit, .. } = *self.reason()
            && let Some(cells) = self.along(unit)
        {
            text.extend([self.lang.pick(", so ", ", donc "), &cells]);
        } else if self.grid.graph().is_binary() {
            text.extend([self.lang.pick(". So ", ". Donc "), &self.truths(self.step)]);
        } else {
            text.extend(self.lang.pick(None, Some(' ')));
            *text += ": ";
            self.push_literals(text, self.step);
        }
        if !lemmas.is_empty() {
            *text += lemmas;
        }
    }

    /// A pattern's wording takes for granted that a unit must hold a value. Of a sum, that is news.
    fn needed_by_sums(&self) -> String {
        let needs = self.reason().bases().iter().filter_map(|&base| match base {
            Set::Places(unit, value) if self.grid.unit(unit).is(UnitKind::Sum) => {
                let (unit, value) = (self.unit(unit), self.value(value));
                Some(say!(self.lang, "{unit} needs the {value}", "{unit} exige le {value}"))
            }
            _ => None,
        });
        match self.list(needs) {
            none if none.is_empty() => none,
            needs => say!(
                self.lang,
                " ({needs} in every combination)",
                " ({needs} dans toute combinaison)"
            ),
        }
    }

    /// Why the step holds, told from its reason alone.
    pub fn plain(&self) -> String {
        let (lang, reason) = (self.lang, self.reason());
        match reason {
            Reason::Unstated => say!(lang, "no reason is given", "aucune raison n'est donnée"),
            Reason::Count(_) => self.counting(),
            Reason::Unit { .. } => {
                let line = self.line();
                let starts = reason.blocks().iter().map(|&bounds| {
                    let (block, from, to) =
                        (self.block(bounds), bounds.earliest() + 1, bounds.latest() + 1);
                    say!(
                        lang,
                        "{block} starts between {from} and {to}",
                        "{block} commence entre {from} et {to}"
                    )
                });
                match self.list(starts) {
                    none if none.is_empty() => {
                        say!(lang, "{line} allows nothing else", "{line} ne permet rien d'autre")
                    }
                    starts => say!(lang, "{line}: {starts}", "{line} : {starts}"),
                }
            }
            Reason::Suppose(suppose) => {
                let cases: Vec<String> = suppose.cases.iter().map(|case| self.case(case)).collect();
                cases.join(lang.pick("; ", " ; "))
            }
            Reason::Sum(sum) if !sum.parts.is_empty() && sum.minus.is_empty() => {
                let [band, parts] = [&sum.plus, &sum.parts].map(|units| self.units(units.clone()));
                say!(
                    lang,
                    "nothing else lets {parts} make the total of {band}",
                    "rien d'autre ne permet d'atteindre, avec {parts}, le total pour {band}"
                )
            }
            Reason::Sum(sum) => {
                let [plus, minus] = [&sum.plus, &sum.minus]
                    .map(|units| self.list(units.iter().map(|&unit| self.unit(unit))));
                say!(
                    lang,
                    "the totals of {plus}, less those of {minus}, allow nothing else",
                    "les totaux pour {plus}, moins ceux pour {minus}, ne permettent rien d'autre"
                )
            }
            Reason::Filling(filling) => {
                let cells = self.cells(filling.cells.iter().copied());
                let counts = reason.counts().iter().map(|count| self.sets(count.bases()));
                let units = reason.units().map(|unit| self.unit(unit).to_owned());
                let units = self.list(units.chain(counts));
                say!(
                    lang,
                    "no other way to fill {cells} suits {units}",
                    "aucune autre façon de remplir {cells} ne respecte {units}"
                )
            }
            Reason::Cut(cut) => {
                let parted = self.parted(cut);
                say!(lang, "otherwise {parted}", "sinon, {parted}")
            }
            Reason::Swap(swap) if self.grid.graph().is_binary() => {
                let cells = self.cells(swap.pairs.iter().map(|pair| pair.0));
                say!(
                    lang,
                    "otherwise, to turn over {cells} would give a second solution",
                    "sinon, inverser {cells} donnerait une seconde solution"
                )
            }
            Reason::Swap(swap) => {
                let cells = self.cells(swap.pairs.iter().map(|pair| pair.0));
                let values =
                    self.values(swap.pairs.iter().flat_map(|pair| pair.1.iter()).collect());
                let rest = if reason.bases().is_empty() && reason.covers().is_empty() {
                    String::new()
                } else {
                    format!("{}{}", lang.pick("; ", " ; "), self.counting())
                };
                say!(
                    lang,
                    "{cells} cannot keep to {values}, or a swap would give a second solution{rest}",
                    "{cells} ne peuvent s'en tenir à {values}, sinon un échange donnerait une seconde solution{rest}"
                )
            }
        }
    }

    fn sets(&self, sets: &[Set]) -> String {
        let lang = self.lang;
        self.list(sets.iter().map(|&set| match set {
            Set::Cell(cell) => self.cell(cell).to_owned(),
            Set::Counted(unit) => self.unit(unit).to_owned(),
            Set::Places(unit, _) if self.grid.graph().is_binary() => self.unit(unit).to_owned(),
            Set::Places(unit, value) => {
                let (unit, value) = (self.unit(unit), self.value(value));
                say!(lang, "{value} in {unit}", "le {value} dans {unit}")
            }
            Set::Pair(unit, a, b) => {
                let (unit, a, b) = (self.unit(unit), self.literal(a, true), self.literal(b, true));
                say!(lang, "{a} or {b} in {unit}", "{a} ou {b} dans {unit}")
            }
        }))
    }

    fn counting(&self) -> String {
        let (lang, reason) = (self.lang, self.reason());
        let (bases, covers) = (self.sets(reason.bases()), self.sets(reason.covers()));
        let mut sets = reason.bases().iter().chain(reason.covers());
        match (bases.is_empty(), covers.is_empty()) {
            (false, false) if sets.any(|set| matches!(set, Set::Counted(_))) => say!(
                lang,
                "counting {bases} against {covers} leaves no slack",
                "comparer {bases} avec {covers} ne laisse aucune marge"
            ),
            (_, true) => say!(
                lang,
                "some candidate for {bases} must be true",
                "il faut un candidat vrai pour {bases}"
            ),
            (true, _) => say!(
                lang,
                "there is room for only one each for {covers}",
                "il n'y a qu'une place pour {covers}"
            ),
            _ => say!(
                lang,
                "it takes one true candidate each for {bases}, and there is room for only one each for {covers}",
                "il faut un candidat vrai pour {bases}, et il n'y a qu'une place pour {covers}"
            ),
        }
    }

    fn case(&self, case: &Case) -> String {
        let supposed = self.literal(case.candidate, case.holds);
        let mut then: Vec<String> = case.steps.iter().map(|step| self.literals(step)).collect();
        then.extend(case.conflict.iter().map(|conflict| self.conflict(conflict)));
        match then.join(self.lang.pick(", then ", ", puis ")) {
            none if none.is_empty() => {
                say!(self.lang, "suppose {supposed}", "supposons {supposed}")
            }
            then => say!(self.lang, "if {supposed}, then {then}", "si {supposed}, alors {then}"),
        }
    }

    /// Why a position is impossible.
    pub fn conflict(&self, conflict: &Reason) -> String {
        let (lang, step) = (self.lang, Step::new("", [], [], conflict.clone()));
        let about = Telling { step: &step, ..*self };
        let (home, value) = (about.bases(), about.counted());
        match (conflict, conflict.bases(), conflict.covers()) {
            (Reason::Cut(cut), ..) => about.parted(cut),
            (&Reason::Unit { unit, .. }, ..) | (Reason::Count(_), &[Set::Places(unit, _)], [])
                if let Some(failure) = self.failure(unit) =>
            {
                failure
            }
            (Reason::Count(_), &[Set::Cell(cell)], []) if self.grid.graph().is_binary() => {
                let cell = self.cells([cell]);
                say!(
                    lang,
                    "neither choice is left for {cell}",
                    "il ne reste aucun choix pour {cell}"
                )
            }
            (Reason::Count(_), [Set::Cell(_)], []) => {
                say!(lang, "{home} has no candidate", "{home} n'a plus de candidat")
            }
            (Reason::Count(_), [Set::Places(..)], []) => {
                say!(
                    lang,
                    "{value} has no place in {home}",
                    "le {value} n'a plus de place dans {home}"
                )
            }
            (Reason::Unit { unit, .. }, ..) if !self.grid.unit(*unit).is(UnitKind::Line) => {
                let unit = about.line();
                say!(lang, "{unit} cannot be filled", "{unit} n'a aucun remplissage possible")
            }
            (Reason::Unit { .. }, ..) => {
                let line = about.line();
                say!(lang, "{line} has no valid pattern", "{line} n'a aucun motif valide")
            }
            _ => about.plain(),
        }
    }

    /// `r3c7=4` or `r3c7≠4`. In a binary graph it is what is then so: `r3c7 is a star`.
    pub fn literal(&self, candidate: Candidate, holds: bool) -> String {
        let mut text = String::new();
        self.push_literal(&mut text, candidate, holds);
        text
    }

    #[inline(always)]
    fn push_literal(&self, text: &mut String, candidate: Candidate, holds: bool) {
        if self.grid.graph().is_binary() {
            return *text += &self.facts([if holds { candidate } else { !candidate }]);
        }
        text.push_str(self.cell(candidate.cell()));
        if let Some(said) = self.said(candidate.value()) {
            return text
                .extend([if holds { " " } else { self.lang.pick(" not ", " pas ") }, &said]);
        }
        match holds {
            true => text.push('='),
            false => text.push('≠'),
        }
        text.push(self.value(candidate.value()));
    }

    pub(crate) fn literals(&self, step: &Step) -> String {
        let mut text = String::new();
        self.push_literals(&mut text, step);
        text
    }

    fn push_literals(&self, text: &mut String, step: &Step) {
        if self.grid.graph().is_binary() {
            return *text += &self.truths(step);
        }
        let start = text.len();
        for (list, holds) in [(step.placements(), true), (step.eliminations(), false)] {
            for &candidate in list {
                if text.len() > start {
                    text.push_str(", ");
                }
                self.push_literal(text, candidate, holds);
            }
        }
    }

    /// Placements along a line, as `cells 6–7 are filled`.
    fn along(&self, unit: UnitId) -> Option<String> {
        let (unit, placements) = (self.grid.unit(unit), self.step.placements());
        if !unit.is(UnitKind::Line) || !self.step.eliminations().is_empty() {
            return None;
        }
        let mut groups: Vec<(Value, Vec<usize>)> = Vec::new();
        for placed in placements {
            let rank = unit.cells().iter().position(|&cell| cell == placed.cell())? + 1;
            match groups.iter_mut().find(|group| group.0 == placed.value()) {
                Some(group) => group.1.push(rank),
                None => groups.push((placed.value(), vec![rank])),
            }
        }
        let clauses = groups.iter().map(|(value, ranks)| {
            let cells = self.list(ranks.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
                [first, .., last] => format!("{first}–{last}"),
                _ => run[0].to_string(),
            }));
            let (lang, glyph) = (self.lang, self.value(*value));
            match (&self.grid.graph().symbol(*value).adjective, ranks.len()) {
                (Some((en, fr)), 1) => {
                    say!(lang, "cell {cells} is {en}", "la case {cells} est {fr}")
                }
                (Some((en, fr)), _) => {
                    say!(lang, "cells {cells} are {en}", "les cases {cells} sont {fr}s")
                }
                (None, count) if let Some(said) = self.said(*value) => match count {
                    1 => say!(lang, "cell {cells} is {said}", "la case {cells} est {said}"),
                    _ => say!(lang, "cells {cells} are {said}", "les cases {cells} sont {said}"),
                },
                (None, 1) => say!(
                    lang,
                    "cell {cells} has colour {glyph}",
                    "la case {cells} a la couleur {glyph}"
                ),
                (None, _) => say!(
                    lang,
                    "cells {cells} have colour {glyph}",
                    "les cases {cells} ont la couleur {glyph}"
                ),
            }
        });
        Some(self.list(clauses))
    }
}
