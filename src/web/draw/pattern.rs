//! Draws the pattern that a step's rule saw.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::figure::Pen;
use crate::graph::{Candidate, CellId, Course, Value, Values};
use crate::step::{Group, Link, Pattern, Reason, Set, Step, Sum};

impl Pen<'_> {
    pub(super) fn pattern(&mut self, pattern: &Pattern, step: &Step) {
        match pattern {
            Pattern::Chain { links, closed } => self.chain(links, *closed, step),
            Pattern::Fish { bases, covers, fins } => {
                self.units(bases, covers);
                let places = step.reason().bases().iter().flat_map(|&base| self.grid.members(base));
                self.tokens("pattern", places.filter(|place| !fins.contains(place)));
                self.tokens("fin", fins.iter().copied());
            }
            Pattern::Wing { pivot, wings } => self.wing(*pivot, wings, step),
            Pattern::Colouring { clusters } => self.colouring(clusters, step),
            Pattern::Parts { parts } => self.parts(parts, step.reason()),
        }
    }

    /// The first of several parts stands out. The units of any counts lie behind them.
    fn parts(&mut self, parts: &[(Cow<'static, str>, Vec<CellId>)], reason: &Reason) {
        let (grid, counts) = (self.grid, || reason.counts().iter().chain([reason]));
        let [bases, covers] = [Reason::bases, Reason::covers].map(|sets| {
            BTreeSet::from_iter(counts().flat_map(sets).filter_map(|&set| match set {
                Set::Places(unit, value) => Some((unit, value)),
                _ => None,
            }))
        });
        for (class, sets) in [("cover", &covers), ("unit", &bases)] {
            let units = BTreeSet::from_iter(sets.iter().map(|set| set.0));
            units.iter().for_each(|&u| self.frame(class, grid.unit(u).cells(), class == "unit"));
        }
        for (rank, (_, cells)) in parts.iter().enumerate() {
            self.frame(if rank == 0 && parts.len() > 1 { "pivot" } else { "set" }, cells, true);
        }
        let held = Vec::from_iter(parts.iter().map(|part| self.candidates(&part.1, None)));
        // In a filling, a value that only the first part has is a way out of the pattern.
        let common: Values = held.iter().skip(1).flatten().map(|c| c.value()).collect();
        let is_loose = |c: Candidate| {
            matches!(reason, Reason::Filling(_)) && parts.len() > 1 && !common.contains(c.value())
        };
        let places = bases.iter().flat_map(|&(unit, value)| grid.members(Set::Places(unit, value)));
        for c in BTreeSet::from_iter(held.into_iter().flatten().chain(places)) {
            // Where cells alone fill the covers, the mark tells a value's row from its column.
            let is_in = |course| {
                let unit = grid.graph().unit_through(c.cell(), course);
                bases.is_empty() && unit.is_some_and(|unit| covers.contains(&(unit, c.value())))
            };
            let class = match [Course::Across, Course::Down].map(is_in) {
                _ if is_loose(c) => "fin",
                [true, false] => "in-row",
                [false, true] => "in-column",
                _ => "pattern",
            };
            self.token(class, c);
        }
    }

    /// The lines that are counted, and those across them that the count settles.
    pub(super) fn band(&mut self, sum: &Sum, step: &Step) {
        let grid = self.grid;
        let settled = || step.conclusions().map(|c| c.cell());
        let band = sum.plus.iter().flat_map(|&unit| grid.unit(unit).cells());
        self.frame("unit", &Vec::from_iter(band.copied()), true);
        for cells in sum.parts.iter().map(|&unit| grid.unit(unit).cells()) {
            if settled().any(|cell| cells.contains(&cell)) {
                self.frame("cover", cells, false);
            }
        }
    }

    /// The candidates of some cells, or those for one value.
    fn candidates(&self, cells: &[CellId], value: Option<Value>) -> Group {
        let all = cells.iter().flat_map(|&cell| self.grid.candidates(cell).at(cell));
        all.filter(|c| value.is_none_or(|value| c.value() == value)).collect()
    }

    fn rules_out(&self, group: &[Candidate], lost: Candidate) -> bool {
        !group.is_empty() && group.iter().all(|&c| self.grid.excludes(c, lost))
    }

    fn chain(&mut self, links: &[Link], closed: bool, step: &Step) {
        // A long chain is told by its arrows. Its units would only hide them.
        if links.len() <= 2 && links.iter().all(|link| link.cells.is_empty()) {
            self.units_of(step.reason());
        }
        let mut turns = Vec::new();
        for (rank, link) in links.iter().enumerate() {
            turns.push(self.infer(None, self.told(link, rank == 0, step)));
            if let Some(last) = links[..rank].last() {
                self.join("weak", &last.on, &link.off);
            }
            match link.cells.len() {
                0 | 1 => self.tint("cell", link.cells.iter().copied()),
                _ => self.frame("set", &link.cells, true),
            }
            self.join("strong", &link.off, &link.on);
        }
        if let (Some(first), Some(last), true) = (links.first(), links.last(), closed) {
            self.join("weak", &last.on, &first.off);
        }
        if let ([first, .., last], false) = (links, closed) {
            let mut lost = step.eliminations().iter().copied();
            if let Some(lost) =
                lost.find(|&c| self.rules_out(&first.off, c) && self.rules_out(&last.on, c))
            {
                self.join("sees", &first.off, &[lost]);
                self.join("sees", &last.on, &[lost]);
            }
        }
        for (Link { off, on, cells }, turn) in links.iter().zip(turns) {
            self.turn = turn;
            let rest = self.candidates(cells, None).into_iter();
            self.tokens("pattern", rest.filter(|c| !off.contains(c) && !on.contains(c)));
            self.tokens("false", off.iter().copied());
            self.tokens("true", on.iter().copied());
        }
        self.turn = None;
    }

    /// One strong link of a chain, in words.
    fn told(&self, link: &Link, first: bool, step: &Step) -> String {
        let (telling, lang) = (self.canvas.telling(self.lang, self.grid, step), self.lang);
        let off = telling.list(link.off.iter().map(|&c| telling.literal(c, false)));
        let on = Vec::from_iter(link.on.iter().map(|&c| telling.literal(c, true)));
        let on = on.join(lang.pick(" or ", " ou "));
        match first {
            // With two values, both ends of a link within a cell say the same.
            true if off == on => crate::say!(lang, "suppose {on}", "supposons que {on}"),
            false if off == on => crate::say!(lang, "then {on}", "alors {on}"),
            true => crate::say!(lang, "if {off}, then {on}", "si {off}, alors {on}"),
            false => crate::say!(lang, "that gives {off}, so {on}", "cela donne {off}, donc {on}"),
        }
    }

    /// Each candidate of the pivot takes its value from a wing, which is left with the one removed.
    fn wing(&mut self, pivot: CellId, wings: &[Vec<CellId>], step: &Step) {
        let Some(&lost) = step.eliminations().first() else { return };
        let held = self.candidates(&[pivot], None);
        self.frame("pivot", &[pivot], true);
        if let [a, b] = held[..] {
            self.join("strong", &[a], &[b]);
        }
        for (rank, wing) in wings.iter().enumerate() {
            self.frame("set", wing, true);
            let taken = |c: &Candidate| self.candidates(wing, Some(c.value()));
            let acts = |c: &Candidate| c.value() != lost.value() && self.rules_out(&taken(c), *c);
            let own = held.get(rank).filter(|c| held.len() == wings.len() && acts(c));
            let acting = held.iter().filter(|&c| own.map_or(acts(c), |own| own == c));
            let (all, left) =
                (self.candidates(wing, None), self.candidates(wing, Some(lost.value())));
            let values = all.iter().map(|c| c.value()).collect::<Values>();
            for (from, taken) in Vec::from_iter(acting.map(|&c| (c, taken(&c)))) {
                self.join("weak", &[from], &taken);
                if values.len() == wing.len() + 1 {
                    self.join("strong", &taken, &left);
                }
            }
            self.join("sees", &left, &[lost]);
        }
        self.join("sees", &self.candidates(&[pivot], Some(lost.value())), &[lost]);
        self.tokens("pattern", held.into_iter().chain(self.candidates(&wings.concat(), None)));
    }

    fn colouring(&mut self, clusters: &[[Group; 2]], step: &Step) {
        let coloured = clusters.as_flattened().concat();
        let inner = step.reason().cases().iter().flat_map(|case| case.reasons());
        for &base in inner.flat_map(|reason| reason.bases()) {
            if let [a, b] = Vec::from_iter(self.grid.members(base))[..]
                && coloured.contains(&a)
                && coloured.contains(&b)
            {
                self.join("conjugate", &[a], &[b]);
            }
        }
        for (rank, [one, other]) in clusters.iter().enumerate() {
            self.figure.over += &format!(r#"<g class="hue{}">"#, rank % 4);
            self.tokens("one-colour", one.iter().copied());
            self.tokens("other-colour", other.iter().copied());
            self.figure.over += "</g>";
        }
    }

    /// An arrow between the nearest candidates of two groups.
    fn join(&mut self, class: &'static str, from: &[Candidate], to: &[Candidate]) {
        let spot = |c: &Candidate| self.canvas.spot(*c);
        let pairs = from.iter().flat_map(|a| to.iter().map(move |b| (spot(a), spot(b))));
        if let Some((a, b)) = pairs.min_by_key(|(a, b)| (a.0 - b.0).abs() + (a.1 - b.1).abs()) {
            self.arrow(class, a, b);
        }
    }
}
