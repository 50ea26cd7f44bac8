//! Finds chains, shortest first: one for each conclusion that no shorter chain has reached.
//!
//! An open chain starts from a candidate that is supposed true, and ends at a side that excludes
//! it. A loop starts from a side that is supposed false, and ends at one that is weakly linked to it.

use std::ops::RangeInclusive;

use hence::prelude::*;

use super::super::links::{self, Matrix, NodeSet};
use super::layers::Layers;
use super::proof::{self, Eliminated, Hop};
use super::strong_links::{Base, Kinds, Neighbours, StrongLinks};

pub const LENGTH: Parameter =
    Parameter::new("length", 40, 4..=200, "the most nodes of a chain: two to each strong link");

pub const ALS: Parameter = Parameter::new(
    "als",
    1,
    0..=1,
    "whether an almost locked set may serve as a link (1) or not (0)",
);

/// The shortest way to a conclusion may lack the group or the set that a technique asks for. Ways
/// with up to this many more strong links are then tried, except for loops, which have too many.
const DETOUR: usize = 1;

/// The most links that are tried in tracing one chain, and in one search.
const TRACE_BUDGET: usize = 150;
const SCAN_BUDGET: usize = 6_000;

/// How often tracing may fail for one source. Its ways then all seem to cross themselves.
const ATTEMPTS: u8 = 6;

/// How much harder a chain is for having an almost locked set among its links.
const SET_SURCHARGE: f64 = 0.3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// One end is true, so whatever both exclude is false.
    Open,
    /// A loop with one flaw, at the candidate that it settles.
    Discontinuous,
    /// A loop with no flaw, which makes all its weak links strong.
    Continuous,
}

/// What a technique asks of its chains.
#[derive(Clone)]
pub struct ChainSearch {
    pub kinds: Kinds,
    pub ending: Ending,
    /// How many strong links they have.
    pub links: RangeInclusive<usize>,
    /// Whether the sets of a chain of sets may share a cell.
    pub overlap: bool,
    /// The difficulty of the shortest.
    pub difficulty: f64,
}

impl ChainSearch {
    /// Chains of at least two strong links, up to the rule's [`LENGTH`].
    pub fn new(kinds: Kinds, ending: Ending, difficulty: f64, out: &Findings) -> ChainSearch {
        ChainSearch {
            kinds,
            ending,
            links: 2..=out.parameter("length") / 2,
            overlap: true,
            difficulty,
        }
    }

    pub fn run(&self, grid: &Grid, out: &mut Findings) -> Flow {
        links::each_part(Matrix::LIMIT, out, |part, out| {
            let mut done = Eliminated::new(part.links);
            self.run_on(&StrongLinks::of(grid, part, self.kinds, out), &mut done, out)?;
            let difficulty = self.difficulty + SET_SURCHARGE;
            if self.kinds.groups && out.parameter("als") == 1 && out.wants(difficulty) {
                let search = ChainSearch { kinds: Kinds::ALL, difficulty, ..self.clone() };
                search.run_on(&StrongLinks::of(grid, part, Kinds::ALL, out), &mut done, out)?;
            }
            CONTINUE
        })
    }

    pub fn run_on(&self, all: &StrongLinks, done: &mut Eliminated, out: &mut Findings) -> Flow {
        if self.ending == Ending::Continuous {
            return self.follow(all, &mut loops(all, done), done, out);
        }
        let key = all.part.key(all.kinds.variant());
        let mut layers = out.recall(key).unwrap_or_else(|| Box::new(open_chains(all)));
        self.follow(all, &mut layers, done, out)?;
        out.keep(key, layers);
        CONTINUE
    }

    /// Traces the chains that the layers show. A source is a node, or for a loop a side.
    fn follow(
        &self,
        all: &StrongLinks,
        layers: &mut Layers,
        done: &mut Eliminated,
        out: &mut Findings,
    ) -> Flow {
        let (mut arrivals, mut chain, mut budget) = (Vec::new(), Vec::new(), SCAN_BUDGET);
        let is_choosy = self.kinds.groups || self.kinds.sets;
        let detour = if is_choosy && self.ending != Ending::Continuous { DETOUR } else { 0 };
        let sources = all.part.links.node_bound().max(all.sides.len());
        let (mut neighbours, mut failures) = (None, vec![0; sources]);
        for links in 1..=*self.links.end() {
            let difficulty = self.difficulty + surcharge(links - links.min(*self.links.start()));
            if !out.wants(difficulty) {
                break;
            }
            out.tick()?;
            let grew = layers.advance_to(all, links);
            if links < *self.links.start() {
                continue;
            }
            let stale = links.checked_sub(detour + 1).filter(|stale| self.links.contains(stale));
            layers.arrivals(links, stale, &mut arrivals);
            if !grew && arrivals.is_empty() {
                break;
            }
            let is_open = self.ending != Ending::Continuous;
            let runs = arrivals.chunk_by_mut(|a, b| a.1 == b.1);
            for &(source, end) in
                runs.flat_map(|run| if is_open { by_first_side(all, run) } else { run })
            {
                if failures[source] == ATTEMPTS {
                    continue;
                }
                let target = is_open.then(|| Node::new(source));
                let is_new = match target {
                    Some(target) => done.lacks(target),
                    None => {
                        done.gains_by_weak_link(all, source as u32, end) || locks(all, done, end)
                    }
                };
                if !is_new {
                    continue;
                }
                let allowed = budget.min(TRACE_BUDGET);
                let (layers, chain) = (&*layers, &mut chain);
                let neighbours = neighbours.get_or_insert_with(|| Neighbours::new(all));
                let mut tracer = Tracer {
                    search: self,
                    all,
                    layers,
                    neighbours,
                    done,
                    source,
                    target,
                    chain,
                    budget: allowed,
                };
                let found = tracer.extend(end, links);
                budget -= allowed - tracer.budget;
                if found {
                    self.report(all, chain, target, done, out.graded(difficulty))?;
                    chain.clear();
                } else {
                    failures[source] += 1;
                }
                if budget == 0 {
                    out.cut_short();
                    return CONTINUE;
                }
            }
        }
        CONTINUE
    }

    fn report(
        &self,
        all: &StrongLinks,
        chain: &[Hop],
        target: Option<Node>,
        done: &mut Eliminated,
        out: &mut Findings,
    ) -> Flow {
        let Some(target) = target else { return proof::closed(all, chain, done, out) };
        let (links, first, last) = (all.part.links, chain[0].entry, chain[chain.len() - 1].exit);
        let mut lost = &all.side(first).excludes & &all.side(last).excludes;
        match self.ending {
            Ending::Discontinuous if first == last => {
                lost &= all.matrix.members(links.sets_of(target)[0])
            }
            Ending::Discontinuous => lost = NodeSet::only(links, target),
            _ => {}
        }
        done.eliminate(all, &lost, out, || proof::open(all, chain))
    }
}

/// Puts the targets of one goal in the order of the first side that excludes each.
fn by_first_side<'r>(all: &StrongLinks, run: &'r mut [(usize, u32)]) -> &'r [(usize, u32)] {
    run.sort_by_cached_key(|&(source, _)| {
        let target = Node::new(source);
        let first = all.sides.iter().enumerate().find(|(_, side)| side.excludes.contains(target));
        first.map(|(rank, side)| (rank, side.value != all.part.links.candidate(target).value()))
    });
    run
}

/// What length adds to difficulty: as on Sudoku Explainer's scale, it grows ever more slowly.
fn surcharge(extra_links: usize) -> f64 {
    [1, 2, 3, 5, 7, 11, 15, 23].iter().filter(|&&step| extra_links >= step).count() as f64 / 10.0
}

/// A search from each candidate that some side excludes.
fn open_chains(all: &StrongLinks) -> Layers {
    let mut layers = Layers::from_nodes(all, all.part.links.node_bound());
    // What one strong link removes is a matter of locked candidates.
    layers.advance_to(all, 1);
    layers.retire();
    layers
}

/// A search from each side at which a loop could close and remove something.
fn loops(all: &StrongLinks, done: &Eliminated) -> Layers {
    let mut layers = Layers::new(all.sides.len());
    let rich: Vec<bool> = (0..all.sides.len() as u32).map(|side| locks(all, done, side)).collect();
    for &(a, b) in &all.weak {
        let (start, end) = if rich[a as usize] { (b, a) } else { (a, b) };
        if rich[end as usize] || done.gains_by_weak_link(all, a, b) {
            layers.seek(start, end);
        }
    }
    layers
}

/// Whether a loop could remove anything new by locking one of a side's sets.
fn locks(all: &StrongLinks, done: &Eliminated, side: u32) -> bool {
    let mut sets = all.links_of(side).map(|link| all.ports(all.link(link)));
    all.kinds.sets
        && sets.any(|ports| {
            ports.len() > 2
                && ports.iter().any(|p| p.side != side && done.gains_by_lock(all, p.side))
        })
}

/// Traces one chain back from its goal to its source, through what the source is known to reach.
struct Tracer<'a> {
    search: &'a ChainSearch,
    all: &'a StrongLinks<'a>,
    layers: &'a Layers,
    neighbours: &'a Neighbours,
    done: &'a Eliminated,
    source: usize,
    /// The candidate that the source stands for, unless the chain is a loop.
    target: Option<Node>,
    chain: &'a mut Vec<Hop>,
    budget: usize,
}

impl Tracer<'_> {
    /// Adds exactly `links` more strong links, from `entry` on. If it cannot, it adds none.
    fn extend(&mut self, entry: u32, links: usize) -> bool {
        let all = self.all;
        for link in all.links_of(entry) {
            for exit in all.ports(all.link(link)).iter().map(|port| port.side) {
                if exit == entry || !self.layers.falsifies(self.source, exit, links - 1) {
                    continue;
                }
                let Some(budget) = self.budget.checked_sub(1) else { return false };
                self.budget = budget;
                let hop = Hop { link, entry, exit };
                if !self.admits(hop, links == 1) {
                    continue;
                }
                self.chain.push(hop);
                let found = match links {
                    1 => self.is_wanted(),
                    _ => self.neighbours.of(exit).iter().any(|&next| {
                        self.budget > 0
                            && self.layers.affirms(self.source, next, links - 1)
                            && self.extend(next, links - 1)
                    }),
                };
                if found {
                    return true;
                }
                self.chain.pop();
            }
        }
        false
    }

    /// A chain takes no link twice. Nor does it take a side twice, unless it is a chain of sets,
    /// which may overlap, or a discontinuous loop that ends where it began.
    fn admits(&self, hop: Hop, is_last: bool) -> bool {
        let ChainSearch { kinds, ending, overlap, .. } = *self.search;
        if kinds.sets && !kinds.mixes() {
            let members = &self.all.link(hop.link).members;
            let apart = |old: &Hop| !self.all.link(old.link).members.meets(members);
            return self.chain.iter().all(|old| old.link != hop.link && (overlap || apart(old)));
        }
        let rejoins = is_last && ending == Ending::Discontinuous;
        self.chain.iter().enumerate().all(|(rank, old)| {
            old.link != hop.link
                && ![old.entry, old.exit].contains(&hop.entry)
                && old.exit != hop.exit
                && (old.entry != hop.exit || rejoins && rank == 0)
        })
    }

    /// Whether a whole chain is an instance of the technique, and can be proven.
    fn is_wanted(&self) -> bool {
        let (all, chain, kinds) = (self.all, &self.chain[..], self.search.kinds);
        let mut sides = chain.iter().flat_map(|hop| [hop.entry, hop.exit]).map(|n| all.side(n));
        let mut links = chain.iter().map(|hop| all.link(hop.link));
        let of_kind = match kinds {
            Kinds { sets: true, .. } => {
                links.any(|link| matches!(link.base, Base::Cells(values) if values.len() > 2))
            }
            Kinds { groups: true, .. } => sides.clone().any(|side| side.single.is_none()),
            _ => true,
        };
        let (first, last) = (chain[0].entry, chain[chain.len() - 1].exit);
        of_kind
            && match self.target {
                None => self.done.gains_by_loop(all, chain),
                Some(_) if self.search.ending == Ending::Open => true,
                Some(target) if first == last => {
                    let cell = |node| all.part.links.candidate(node).cell();
                    all.side(first).single.is_none_or(|node| cell(node) == cell(target))
                }
                target => !sides.any(|side| side.single == target),
            }
            && proof::is_provable(all, chain, self.target.is_none())
    }
}
