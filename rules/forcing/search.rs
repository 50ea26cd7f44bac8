//! Finds forcing chains: suppositions that clash, and cases that agree.

use hence::prelude::*;
use hence::smallvec::{SmallVec, smallvec};

use super::branch::{Branch, Propagator};
use super::implications::Implications;
use super::proof::{ForcingProof, Literal, ProofForm, same_grade_up_to};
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
    Nishio,
    /// Linear chains from each candidate of a cell.
    Cell,
    /// Linear chains from each place in a unit, if their cells have at least so many candidates.
    Unit(usize),
    /// Either of those two.
    Multiple,
    Dynamic(Level),
}

/// Which chains a search returns. They come shortest first, one to a conclusion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    /// One: the shortest early contradiction, or else the shortest chain of any form.
    First,
    /// Those of the lowest grade.
    Easiest,
    /// Every elimination.
    Lemmas,
}

/// A chain before it is written out: the branches that clash or agree.
struct Outline {
    size: usize,
    conclusion: Literal,
    over: Option<SetId>,
    branches: SmallVec<[usize; 6]>,
    clashes: bool,
}

/// The best outline so far for each conclusion.
struct Outlines {
    goal: Goal,
    /// The largest size that is still of use.
    limit: usize,
    found: Vec<Outline>,
    sizes: Vec<usize>,
}

impl Outlines {
    fn limit_for(&self, conclusion: Literal) -> usize {
        self.limit.min(self.sizes[conclusion.index()] - 1)
    }

    fn offer(&mut self, outline: Outline) {
        if outline.size <= self.limit_for(outline.conclusion) {
            self.sizes[outline.conclusion.index()] = outline.size;
            self.limit = match self.goal {
                Goal::First => outline.size - 1,
                Goal::Easiest => same_grade_up_to(outline.size),
                Goal::Lemmas => self.limit,
            };
            self.found.push(outline);
        }
    }

    fn best(mut self) -> Vec<Outline> {
        if self.goal == Goal::First {
            return self.found.pop().into_iter().collect();
        }
        let best = |outline: &Outline| outline.size == self.sizes[outline.conclusion.index()];
        self.found.retain(|outline| outline.size <= self.limit && best(outline));
        self.found.sort_by_key(|outline| outline.size);
        self.found
    }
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
        self.chains_among(links, sort, goal, &mut Vec::with_capacity(2 * links.nodes().len()))
    }

    /// The same, where `branches` are none, or those that a search for linear chains left there.
    pub fn chains_among(
        &mut self,
        links: &Links,
        sort: Sort,
        goal: Goal,
        branches: &mut Vec<Branch>,
    ) -> Vec<ForcingProof> {
        let follows = if sort == Sort::Nishio { Follows::OneValue } else { Follows::All };
        let level = if let Sort::Dynamic(level) = sort { level } else { Level::None };
        let dynamic = matches!(sort, Sort::Nishio | Sort::Dynamic(_));
        let mut propagator = Propagator::new(links, follows, dynamic);
        let sizes = vec![usize::MAX; 2 * links.node_bound()];
        let mut outlines = Outlines { goal, limit: usize::MAX, found: Vec::new(), sizes };

        // A candidate with no strong link leads nowhere when it is supposed false.
        let denied = links.nodes().iter().filter(|&&node| {
            dynamic && goal != Goal::Lemmas && follows.strong(links, node).next().is_some()
        });
        let starts = (links.nodes().iter().map(|&node| Literal::new(node, true)))
            .chain(denied.map(|&node| Literal::new(node, false)));
        let (mut spare, mut is_whole) = (None, true);
        for (tried, start) in starts.enumerate().skip(branches.len()) {
            if goal == Goal::First && !outlines.found.is_empty() && (tried >= FEW || !start.holds())
            {
                is_whole = false;
                break;
            }
            let mut branch = match spare.take() {
                Some(mut branch) => {
                    propagator.restart(&mut branch, start);
                    branch
                }
                None => propagator.suppose(start),
            };
            self.deepen(&mut propagator, &mut branch, level);
            if dynamic && let Some(size) = propagator.clash_size(&mut branch) {
                let conclusion = Literal::new(start.node(), !start.holds());
                let branches = smallvec![branches.len()];
                outlines.offer(Outline { size, conclusion, over: None, branches, clashes: true });
            } else if sort == Sort::Nishio {
                spare = Some(branch);
                continue;
            }
            branches.push(branch);
        }

        if is_whole && sort != Sort::Nishio {
            let mut ranks = vec![0; links.node_bound()];
            links.nodes().iter().enumerate().for_each(|(rank, node)| ranks[node.index()] = rank);
            let rank = |node: Node| ranks[node.index()];
            for denial in links.nodes().len()..branches.len() {
                let cases = smallvec![rank(branches[denial].start.node()), denial];
                agree(&mut propagator, branches, None, cases, &mut outlines);
            }
            for set in links.sets().filter(|&set| links.set(set).is_base) {
                if sort.goes_over(links, set) && !links.members(set).is_empty() {
                    let cases = links.members(set).iter().map(|&node| rank(node)).collect();
                    agree(&mut propagator, branches, Some(set), cases, &mut outlines);
                }
            }
        }

        let write = |outline: Outline| {
            let target = (!outline.clashes).then_some(outline.conclusion);
            let derivations =
                outline.branches.iter().map(|&b| propagator.derivation(&branches[b], target));
            let form =
                ProofForm::Suppose { over: outline.over, derivations: derivations.collect() };
            let rule = sort.rule(outline.over.is_some_and(|set| links.set(set).course.is_none()));
            ForcingProof {
                rule,
                conclusions: smallvec![outline.conclusion],
                size: outline.size,
                form,
            }
        };
        outlines.best().into_iter().map(write).collect()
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

/// Offers each literal that all of these branches reach.
fn agree(
    propagator: &mut Propagator,
    branches: &mut [Branch],
    over: Option<SetId>,
    cases: SmallVec<[usize; 6]>,
    outlines: &mut Outlines,
) {
    let Some(&least) = cases.iter().min_by_key(|&&case| branches[case].removed.len()) else {
        return;
    };
    let mut common: SmallVec<[Literal; 32]> = SmallVec::new();
    let other = &branches[if cases[0] == least { cases[cases.len() - 1] } else { cases[0] }];
    branches[least].literals().for_each(|literal| {
        if other.reaches(literal) && cases.iter().all(|&case| branches[case].reaches(literal)) {
            common.push(literal);
        }
    });
    for conclusion in common {
        if conclusion.holds() && outlines.goal == Goal::Lemmas {
            continue;
        }
        let limit = outlines.limit_for(conclusion);
        let size = cases.iter().try_fold(0, |sum, &case| {
            Some(sum + propagator.size(&mut branches[case], conclusion)).filter(|&sum| sum <= limit)
        });
        if let Some(size) = size {
            outlines.offer(Outline {
                size,
                conclusion,
                over,
                branches: cases.clone(),
                clashes: false,
            });
        }
    }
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
    /// Whether it takes the members of this set as cases.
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
            Sort::Nishio => "nishio",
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
