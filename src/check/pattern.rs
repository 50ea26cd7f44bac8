//! Holds a pattern to its proof, so that words and drawings made from it say what was proven.
//!
//! A pattern is judged in the position before its step, or before the outermost step around it.

use std::collections::BTreeSet;

use super::Replay;
use super::quantity::{Few, cell_of, distinct, nested, over};
use crate::graph::{Candidate, CellId, UnitId, Value, Values};
use crate::step::{Case, Group, Link, Pattern, Reason, Set, Step, is_name};

/// The most sets that the proof of a pattern may name, which keeps a hostile trace quick to refuse.
const SETS: usize = 4096;

/// Whether two lists have the same items, each as often.
fn same<T: Ord>(a: impl IntoIterator<Item = T>, b: impl IntoIterator<Item = T>) -> bool {
    let [mut a, mut b] = [Few::from_iter(a), Few::from_iter(b)];
    a.sort_unstable();
    b.sort_unstable();
    a == b
}

/// The one value of a node, unless it has more places than an all-different unit can.
fn value_of(group: &Group) -> Option<Value> {
    group
        .iter()
        .map(|c| c.value())
        .collect::<Values>()
        .single()
        .filter(|_| group.len() <= Value::LIMIT)
}

impl Replay<'_> {
    /// Checks the pattern of a step, and those of the steps within it.
    pub(super) fn check_patterns(&self, step: &Step) -> Result<(), String> {
        let reason = step.reason();
        for inner in reason.cases().iter().flat_map(|case| &case.steps) {
            self.check_patterns(inner)?;
        }
        let Some(pattern) = step.pattern() else { return Ok(()) };
        let bases =
            nested(reason).into_iter().flat_map(|r| r.bases().iter().copied().chain(over(r)));
        let bases: Vec<Set> = bases.collect();
        let agrees = bases.len() + reason.covers().len() <= SETS
            && pattern.candidates().into_iter().all(|c| self.is_undecided(c))
            && match pattern {
                Pattern::Chain { links, closed } => {
                    self.is_chain(links, *closed, reason, &bases)
                        && self.chain_concludes(links, *closed, step)
                }
                Pattern::Fish { bases, covers, fins } => {
                    self.is_fish([bases, covers], fins, reason)
                }
                Pattern::Wing { pivot, wings } => self.is_wing(*pivot, wings, reason),
                Pattern::Colouring { clusters } => {
                    self.is_colouring(clusters, reason, &bases)
                        && self.colours_conclude(clusters, step)
                }
                Pattern::Parts { parts } => {
                    parts.iter().all(|(name, _)| is_name(name))
                        && same(parts.iter().flat_map(|part| &part.1).copied(), named_cells(reason))
                }
            };
        agrees.then_some(()).ok_or_else(|| "its pattern does not agree with its proof".to_owned())
    }

    /// Whether the links are the proof's bases, and each leads to the next.
    fn is_chain(&self, links: &[Link], closed: bool, reason: &Reason, bases: &[Set]) -> bool {
        let (covers, is_count) = (reason.covers(), matches!(reason, Reason::Count(_)));
        let size: usize = links.iter().map(|link| link.cells.len().max(1)).sum();
        // A loop's chord counts some links twice, and each case of a supposition counts them all.
        if links.is_empty() || size > bases.len() || is_count && !closed && size < bases.len() {
            return false;
        }
        let is_covered = |group: &[Candidate]| {
            covers.iter().any(|&cover| group.iter().all(|&c| self.holds(cover, c)))
        };
        let (bases, mut used) = (BTreeSet::from_iter(bases.iter().copied()), BTreeSet::new());
        for link in links {
            let (Some(off), Some(on)) = (value_of(&link.off), value_of(&link.on)) else {
                return false;
            };
            let mut own = Few::new();
            if link.cells.is_empty() {
                let nodes = || link.off.iter().chain(&link.on).copied();
                let is_it = |base: &&Set| {
                    cell_of(base).is_none()
                        && self.holds(**base, link.on[0])
                        && same(self.members(**base), nodes())
                };
                own.extend(bases.iter().filter(is_it).copied());
            } else {
                let members = link.cells.iter().flat_map(|&cell| self.members(Set::Cell(cell)));
                let of = |value| members.clone().filter(move |c| c.value() == value);
                let ends = Values::only(off) | Values::only(on);
                let others = members.clone().map(|c| c.value()).collect::<Values>() - ends;
                if off != on
                    && distinct(&link.cells).len() == link.cells.len()
                    && others.len() < link.cells.len()
                    && same(of(off), link.off.iter().copied())
                    && same(of(on), link.on.iter().copied())
                    && others.iter().all(|value| is_covered(&Few::from_iter(of(value))))
                {
                    own.extend(link.cells.iter().copied().map(Set::Cell));
                }
            }
            if own.is_empty() {
                return false;
            }
            used.extend(own);
        }
        let is_weak = |from: &Link, to: &Link| match is_count {
            true => {
                from.on.iter().all(|c| !to.off.contains(c))
                    && is_covered(&[&from.on[..], &to.off].concat())
            }
            false => from.on.iter().all(|&c| self.rules_out(&to.off, c)),
        };
        let closes = || is_weak(&links[links.len() - 1], &links[0]);
        used == bases
            && links.array_windows().all(|[from, to]| is_weak(from, to))
            && if closed { closes() } else { covers.len() < size || !closes() }
    }

    /// Whether a candidate is false if the node is true.
    fn rules_out(&self, node: &[Candidate], c: Candidate) -> bool {
        !node.is_empty() && node.iter().all(|&member| self.conflict(member, c))
    }

    /// Whether the chain shows each conclusion of the step.
    fn chain_concludes(&self, links: &[Link], closed: bool, step: &Step) -> bool {
        let (first, last) = (&links[0], &links[links.len() - 1]);
        let is_lost = |&c: &Candidate| {
            let locks = |link: &Link| {
                let held = link.cells.iter().map(|&cell| Candidate::new(cell, c.value()));
                let held: Few<_> = held.filter(|&held| self.is_live(held)).collect();
                ![&link.off, &link.on].map(value_of).contains(&Some(c.value()))
                    && self.rules_out(&held, c)
            };
            let sees = |a: &Group, b: &Group| self.rules_out(a, c) && self.rules_out(b, c);
            if closed {
                let ends =
                    |end: fn(&Link) -> &Group| links.iter().any(|l| self.rules_out(end(l), c));
                return ends(|link| &link.on) && ends(|link| &link.off) || links.iter().any(locks);
            }
            // Cases over a set follow the chain both ways, of which the pattern shows one.
            sees(&first.off, &last.on)
                || over(step.reason()).is_some() && sees(&first.on, &last.off)
        };
        step.eliminations().iter().all(is_lost)
            && step.placements().iter().all(|&c| first.off[..] == [c] && last.on[..] == [c])
    }

    fn is_fish(&self, [bases, covers]: [&[UnitId]; 2], fins: &Group, reason: &Reason) -> bool {
        let (Reason::Count(_), Some(&Set::Places(_, value))) = (reason, reason.bases().first())
        else {
            return false;
        };
        let are = |units: &[UnitId], sets: &[Set]| {
            same(units.iter().map(|&unit| Set::Places(unit, value)), sets.iter().copied())
        };
        let homes = |sets: &[Set], c| sets.iter().filter(|&&set| self.holds(set, c)).count();
        let is_fin =
            |&c: &Candidate| homes(reason.covers(), c) == 0 || homes(reason.bases(), c) > 1;
        let places = distinct(reason.bases().iter().flat_map(|&base| self.members(base)));
        are(bases, reason.bases())
            && are(covers, reason.covers())
            && same(places.into_iter().filter(is_fin), fins.iter().copied())
    }

    fn is_wing(&self, pivot: CellId, wings: &[Vec<CellId>], reason: &Reason) -> bool {
        let cells = wings.iter().flatten().copied().chain([pivot]);
        let is_wing = |wing: &Vec<CellId>| {
            wing.iter().any(|&cell| cell != pivot && self.graph.unit_joining(pivot, cell).is_some())
                && (wing.len() == 1 || self.lie_in_a_unit(wing, 0) && self.is_almost_locked(wing))
        };
        same(cells.map(Set::Cell), reason.bases().iter().copied()) && wings.iter().all(is_wing)
    }

    /// Whether each cluster hangs together, and each case places its colours up to any conflict.
    fn is_colouring(&self, clusters: &[[Group; 2]], reason: &Reason, bases: &[Set]) -> bool {
        let ([first, others @ ..], [on, off]) = (clusters, reason.cases()) else { return false };
        let all = clusters.as_flattened().concat();
        let paints = |case: &Case, colour: BTreeSet<&Candidate>| {
            let placed = case.steps.iter().flat_map(Step::placements);
            let placed: BTreeSet<_> = placed.chain(case.holds.then_some(&case.candidate)).collect();
            placed == colour || case.conflict.is_some() && placed.is_subset(&colour)
        };
        let is_met = |cluster: &[Group; 2]| {
            cluster[1].iter().any(|&c| bases.iter().any(|&base| self.holds(base, c)))
        };
        all.len() <= 2 * SETS
            && distinct(&all).len() == all.len()
            && paints(on, first[0].iter().chain(others.iter().flat_map(|c| &c[1])).collect())
            && paints(off, first[1].iter().collect())
            && others.iter().all(is_met)
            && clusters.iter().all(|cluster| self.hangs_together(cluster))
    }

    /// Whether each elimination has the first colour, or is ruled out by a colour of either case.
    fn colours_conclude(&self, clusters: &[[Group; 2]], step: &Step) -> bool {
        let [[on, off], others @ ..] = clusters else { return false };
        let sees = |colour: &Group, c| colour.iter().any(|&member| self.conflict(member, c));
        step.eliminations().iter().all(|&c| {
            on.contains(&c)
                || sees(off, c) && (sees(on, c) || others.iter().any(|other| sees(&other[1], c)))
        })
    }

    /// Whether conjugates of opposite colours lead from one member of a cluster to all the others.
    fn hangs_together(&self, cluster: &[Group; 2]) -> bool {
        let mut unmet =
            cluster.each_ref().map(|colour| BTreeSet::from_iter(colour.iter().copied()));
        let mut met = Vec::from_iter(unmet[0].pop_first().map(|root| (root, 0)));
        while let Some((member, colour)) = met.pop() {
            let next = self.conjugates(member).into_iter().filter(|c| unmet[1 - colour].remove(c));
            met.extend(next.map(|c| (c, 1 - colour)));
        }
        unmet.iter().all(BTreeSet::is_empty)
    }
}

/// The cells that a reason names one by one, at any depth.
fn named_cells(reason: &Reason) -> Few<CellId> {
    distinct(nested(reason).into_iter().flat_map(|reason| {
        let sets = reason.bases().iter().chain(reason.covers()).copied().chain(over(reason));
        let filled = if let Reason::Filling(filling) = reason { &filling.cells[..] } else { &[] };
        let supposed = reason.cases().iter().map(|case| case.candidate.cell());
        let swapped = reason.pairs().iter().map(|pair| pair.0);
        sets.filter_map(|set| cell_of(&set))
            .chain(supposed)
            .chain(swapped)
            .chain(filled.iter().copied())
    }))
}
