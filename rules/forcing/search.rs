//! Finds forcing chains: suppositions that clash, and cases that agree.

use hence::prelude::*;
use hence::smallvec::smallvec;

use super::branch::{Branch, Propagator};
use super::implications::Implications;
use super::outline::{Goal, Outlines, agree};
use super::proof::{ForcingProof, Literal};
use super::{Follows, patterns};

/// How many suppositions are enough to choose a contradiction from, when any step will do.
const FEW: usize = 200;

/// The hardest thing that a branch may use when singles run out. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    None,
    Patterns,
    SimpleChains,
    MultipleChains,
    DynamicChains,
    NestedChains,
}

/// A sort of forcing chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    /// On one of these values.
    Nishio(Values),
    /// Linear chains from each candidate of a cell.
    Cell,
    /// Linear chains from each place in a unit, if their cells have at least so many candidates.
    Unit(usize),
    /// Either of those two.
    Multiple,
    Dynamic(Level),
}

/// One scan of a rule: it counts its work, and stops looking for lemmas when that runs out.
pub(super) struct ForcingSearch<'o, 'g> {
    pub out: &'o mut Findings<'g>,
    /// How many more candidates it may scan for lemmas.
    pub work: usize,
}

impl ForcingSearch<'_, '_> {
    /// Pays for a scan of a link graph, and says whether it could.
    pub fn spend(&mut self, links: &Links) -> bool {
        let in_time = self.out.tick().is_continue();
        self.work = if in_time { self.work.saturating_sub(links.nodes().len()) } else { 0 };
        self.work > 0
    }

    pub fn chains(&mut self, links: &Links, sort: Sort, goal: Goal) -> Vec<ForcingProof> {
        let (follows, level) = match sort {
            Sort::Nishio(values) => (Follows::OneValue(values), Level::None),
            Sort::Dynamic(level) => (Follows::All, level),
            _ => return linear_cases(&mut Implications::new(links, Follows::All), sort, goal),
        };
        let (mut propagator, mut outlines) =
            (Propagator::new(links, follows, true), Outlines::new(links, goal));
        let mut branches = Vec::with_capacity(2 * links.nodes().len());

        // A candidate with no strong link leads nowhere when it is supposed false.
        let denied = links
            .nodes()
            .iter()
            .filter(|&&node| goal != Goal::Lemmas && follows.strong(links, node).next().is_some());
        let starts = (links.nodes().iter().map(|&node| Literal::new(node, true)))
            .chain(denied.map(|&node| Literal::new(node, false)));
        // What a branch with no clash makes true has none either, so only cases need its branch.
        let (mut is_harmless, mut put_off) = (vec![false; links.node_bound()], Vec::new());
        let (mut spare, mut has_cases) = (None, follows == Follows::All);
        for (tried, start) in starts.enumerate().filter(|it| follows.starts_at(links, it.1.node()))
        {
            if goal == Goal::First && !outlines.is_empty() && (tried >= FEW || !start.holds()) {
                has_cases = false;
                break;
            }
            let mut branch = spare.take().unwrap_or_else(|| Branch::new(start));
            if start.holds() && is_harmless[start.node().index()] {
                put_off.push(branches.len());
                branches.push(branch);
                continue;
            }
            propagator.restart(&mut branch, start);
            self.deepen(&mut propagator, &mut branch, level);
            if let Some(size) = propagator.clash_size(&mut branch) {
                outlines.clash(start, branches.len(), size);
            } else if !has_cases {
                spare = Some(branch);
                continue;
            } else if goal == Goal::First && level == Level::None {
                branch.placed.iter().for_each(|node| is_harmless[node.index()] = true);
            }
            branches.push(branch);
        }

        if has_cases {
            put_off
                .into_iter()
                .for_each(|rank| branches[rank] = propagator.suppose(branches[rank].start));
            let mut ranks = vec![0; links.node_bound()];
            links.nodes().iter().enumerate().for_each(|(rank, node)| ranks[node.index()] = rank);
            let rank = |node: Node| ranks[node.index()];
            for denial in links.nodes().len()..branches.len() {
                let cases = smallvec![rank(branches[denial].start.node()), denial];
                agree(&mut propagator, &mut branches, None, cases, &mut outlines);
            }
            for set in sort.splits(links) {
                let cases = links.members(set).iter().map(|&node| rank(node)).collect();
                agree(&mut propagator, &mut branches, Some(set), cases, &mut outlines);
            }
        }
        outlines.write(&mut propagator, &branches, |over_cell| sort.rule(over_cell))
    }

    /// Takes the branch that was last started further, with the simplest lemmas that there are.
    pub fn deepen(&mut self, propagator: &mut Propagator, branch: &mut Branch, level: Level) {
        while level > Level::None && branch.clash.is_none() && self.spend(propagator.links) {
            let links = propagator.links.without(&branch.placed, &branch.removed);
            let mut learn = |proofs: Vec<ForcingProof>| {
                proofs
                    .into_iter()
                    .filter_map(|p| propagator.learn(branch, &links, p).then_some(()))
                    .count()
            };
            let mut inner = |needed: Level, sort: Sort| match level >= needed && self.spend(&links)
            {
                true => self.chains(&links, sort, Goal::Lemmas),
                false => Vec::new(),
            };
            let learnt = learn(patterns::find(&links)) > 0
                || level >= Level::SimpleChains && learn(simple_chains(&links)) > 0
                || learn(inner(Level::MultipleChains, Sort::Multiple)) > 0
                || learn(inner(Level::DynamicChains, Sort::Dynamic(Level::None))) > 0
                || learn(inner(Level::NestedChains, Sort::Dynamic(Level::Patterns))) > 0
                || learn(inner(Level::NestedChains, Sort::Dynamic(Level::SimpleChains))) > 0;
            if !learnt {
                return;
            }
            propagator.resume(branch);
        }
    }
}

/// Linear chains that agree, one from each member of a set. The implications tell which sets can have
/// any that are short enough, and only their members are followed as branches.
pub(super) fn linear_cases(all: &mut Implications, sort: Sort, goal: Goal) -> Vec<ForcingProof> {
    while all.advance() {}
    let links = all.links;
    let (mut propagator, mut outlines) =
        (Propagator::new(links, Follows::All, false), Outlines::new(links, goal));
    let (mut branches, mut ranks) = (Vec::with_capacity(32), vec![None; links.node_bound()]);
    for set in sort.splits(links) {
        // A case has a literal for its supposition, and two for each strong link. If the cases make
        // a candidate true, the same links make its neighbours false.
        let members = links.members(set);
        if !all.agree_within(members, outlines.limit.saturating_sub(members.len()) / 2) {
            continue;
        }
        let rank = |&node: &Node| {
            *ranks[node.index()].get_or_insert_with(|| {
                branches.push(propagator.suppose(Literal::new(node, true)));
                branches.len() - 1
            })
        };
        let cases = members.iter().map(rank).collect();
        agree(&mut propagator, &mut branches, Some(set), cases, &mut outlines);
    }
    outlines.write(&mut propagator, &branches, |over_cell| sort.rule(over_cell))
}

/// The shortest linear chain against each candidate that has one.
fn simple_chains(links: &Links) -> Vec<ForcingProof> {
    let (mut implications, mut standing, mut found) =
        (Implications::new(links, Follows::All), links.nodes().to_vec(), vec![]);
    while implications.advance() {
        let refuted = standing.extract_if(.., |&mut node| implications.refutes(node));
        found.extend(refuted.map(|node| implications.chain(node)));
    }
    found
}

impl Sort {
    /// The sets whose members it takes as cases.
    fn splits(self, links: &Links) -> impl Iterator<Item = SetId> {
        let bases = links.sets().filter(|&set| links.set(set).is_base);
        bases.filter(move |&set| !links.members(set).is_empty() && self.goes_over(links, set))
    }

    fn goes_over(self, links: &Links, set: SetId) -> bool {
        let (is_cell, mut members) = (links.set(set).course.is_none(), links.members(set).iter());
        match self {
            Sort::Cell => is_cell,
            Sort::Unit(narrowest) => {
                !is_cell
                    && members.all(|&node| links.members(links.sets_of(node)[0]).len() >= narrowest)
            }
            _ => true,
        }
    }

    pub fn rule(self, over_cell: bool) -> &'static str {
        match self {
            Sort::Nishio(_) => "nishio",
            Sort::Cell | Sort::Unit(_) | Sort::Multiple if over_cell => "cell-forcing-chain",
            Sort::Cell | Sort::Unit(_) | Sort::Multiple => "unit-forcing-chain",
            Sort::Dynamic(Level::None) => "dynamic-forcing-chain",
            Sort::Dynamic(Level::Patterns) => "dynamic-forcing-chain-plus",
            Sort::Dynamic(_) => "nested-forcing-chain",
        }
    }
}

impl Level {
    /// The lowest level that allows every lemma of a proof.
    pub fn used_by(proof: &ForcingProof) -> Level {
        let needed = |lemma: &ForcingProof| match lemma.rule {
            "simple-forcing-chain" => Level::SimpleChains,
            "cell-forcing-chain" | "unit-forcing-chain" => Level::MultipleChains,
            "dynamic-forcing-chain" => Level::DynamicChains,
            "dynamic-forcing-chain-plus" | "nested-forcing-chain" => Level::NestedChains,
            _ => Level::Patterns,
        };
        proof.lemmas().map(needed).max().unwrap_or(Level::None)
    }

    /// Where the difficulty of dynamic chains with this level starts.
    pub fn difficulty(self) -> f64 {
        8.5 + f64::from(self as u8) / 2.0
    }
}
