//! Finds forcing chains: suppositions that clash, and cases that agree.

use hence::prelude::*;
use hence::smallvec::{SmallVec, smallvec};

use super::branch::{Branch, Follower};
use super::flood::Flood;
use super::patterns;
use super::proof::{Form, Proof, same_grade_up_to};
use super::web::{Links, Literal, Node, SetId, Web};

/// How many suppositions are enough to choose a contradiction from, when any step will do.
const FEW: usize = 200;

/// The hardest thing that a branch may use when singles run out. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Aid {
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
    Dynamic(Aid),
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
struct Lead {
    size: usize,
    conclusion: Literal,
    over: Option<SetId>,
    branches: SmallVec<[usize; 6]>,
    clashes: bool,
}

/// The best lead so far for each conclusion.
struct Leads {
    goal: Goal,
    /// The largest size that is still of use.
    limit: usize,
    found: Vec<Lead>,
    sizes: Vec<usize>,
}

impl Leads {
    fn limit_for(&self, conclusion: Literal) -> usize {
        self.limit.min(self.sizes[conclusion.index()] - 1)
    }

    fn offer(&mut self, lead: Lead) {
        if lead.size <= self.limit_for(lead.conclusion) {
            self.sizes[lead.conclusion.index()] = lead.size;
            self.limit = match self.goal {
                Goal::First => lead.size - 1,
                Goal::Easiest => same_grade_up_to(lead.size),
                Goal::Lemmas => self.limit,
            };
            self.found.push(lead);
        }
    }

    fn best(mut self) -> Vec<Lead> {
        if self.goal == Goal::First {
            return self.found.pop().into_iter().collect();
        }
        let best = |lead: &Lead| lead.size == self.sizes[lead.conclusion.index()];
        self.found.retain(|lead| lead.size <= self.limit && best(lead));
        self.found.sort_by_key(|lead| lead.size);
        self.found
    }
}

/// One scan of a rule: it counts its work, and stops looking for lemmas when that runs out.
pub(super) struct Search<'o, 'g> {
    pub out: &'o mut Findings<'g>,
    /// How many more candidates it may scan for lemmas.
    pub work: usize,
}

impl Search<'_, '_> {
    /// Pays for a scan of a web, and says whether it could.
    pub fn spend(&mut self, web: &Web) -> bool {
        let in_time = self.out.tick().is_continue();
        self.work = if in_time { self.work.saturating_sub(web.live.len()) } else { 0 };
        self.work > 0
    }

    pub fn chains(&mut self, web: &Web, sort: Sort, goal: Goal) -> Vec<Proof> {
        let links = if sort == Sort::Nishio { Links::OneValue } else { Links::All };
        let aid = if let Sort::Dynamic(aid) = sort { aid } else { Aid::None };
        let dynamic = matches!(sort, Sort::Nishio | Sort::Dynamic(_));
        let mut follower = Follower::new(web, links, dynamic);
        let sizes = vec![usize::MAX; 2 * web.nodes()];
        let mut leads = Leads { goal, limit: usize::MAX, found: Vec::new(), sizes };

        // A candidate with no strong link leads nowhere when it is supposed false.
        let denied = web.live.iter().filter(|&&node| {
            dynamic && goal != Goal::Lemmas && web.partners(node, links).next().is_some()
        });
        let starts = (web.live.iter().map(|&node| Literal::new(node, true)))
            .chain(denied.map(|&node| Literal::new(node, false)));
        let (mut branches, mut spare) = (Vec::with_capacity(2 * web.live.len()), None);
        let mut ranks = vec![0; web.nodes()];
        let mut is_whole = true;
        for (tried, start) in starts.enumerate() {
            if goal == Goal::First && !leads.found.is_empty() && (tried >= FEW || !start.holds()) {
                is_whole = false;
                break;
            }
            let mut branch = match spare.take() {
                Some(mut branch) => {
                    follower.restart(&mut branch, start);
                    branch
                }
                None => follower.suppose(start),
            };
            self.deepen(&mut follower, &mut branch, aid);
            if dynamic && let Some(size) = follower.clash_size(&mut branch) {
                let conclusion = Literal::new(start.node(), !start.holds());
                let branches = smallvec![branches.len()];
                leads.offer(Lead { size, conclusion, over: None, branches, clashes: true });
            } else if sort == Sort::Nishio {
                spare = Some(branch);
                continue;
            }
            if start.holds() {
                ranks[usize::from(start.node())] = branches.len();
            }
            branches.push(branch);
        }

        if is_whole && sort != Sort::Nishio {
            let rank = |node: Node| ranks[usize::from(node)];
            for denial in web.live.len()..branches.len() {
                let cases = smallvec![rank(branches[denial].start.node()), denial];
                agree(&mut follower, &mut branches, None, cases, &mut leads);
            }
            for set in web.sets().filter(|&set| web.tie(set).is_base) {
                if sort.goes_over(web, set) && !web.members(set).is_empty() {
                    let cases = web.members(set).iter().map(|&node| rank(node)).collect();
                    agree(&mut follower, &mut branches, Some(set), cases, &mut leads);
                }
            }
        }

        let write = |lead: Lead| {
            let target = (!lead.clashes).then_some(lead.conclusion);
            let threads = lead.branches.iter().map(|&b| follower.thread(&branches[b], target));
            let form = Form::Suppose { over: lead.over, threads: threads.collect() };
            let rule = sort.rule(lead.over.is_some_and(|set| web.tie(set).course.is_none()));
            Proof { rule, conclusions: smallvec![lead.conclusion], size: lead.size, form }
        };
        leads.best().into_iter().map(write).collect()
    }

    /// Takes the branch that was last started further, with the simplest lemmas that there are.
    pub fn deepen(&mut self, follower: &mut Follower, branch: &mut Branch, aid: Aid) {
        while aid > Aid::None && branch.clash.is_none() && self.spend(follower.web) {
            let web = follower.web.narrowed(branch.literals());
            let mut learn = |proofs: Vec<Proof>| {
                proofs
                    .into_iter()
                    .filter_map(|p| follower.learn(branch, &web, p).then_some(()))
                    .count()
            };
            let mut inner = |needed: Aid, sort: Sort| match aid >= needed && self.spend(&web) {
                true => self.chains(&web, sort, Goal::Lemmas),
                false => Vec::new(),
            };
            let learnt = learn(patterns::find(&web)) > 0
                || aid >= Aid::SimpleChains && learn(simple_chains(&web)) > 0
                || learn(inner(Aid::MultipleChains, Sort::Multiple)) > 0
                || learn(inner(Aid::DynamicChains, Sort::Dynamic(Aid::None))) > 0
                || learn(inner(Aid::NestedChains, Sort::Dynamic(Aid::Patterns))) > 0
                || learn(inner(Aid::NestedChains, Sort::Dynamic(Aid::SimpleChains))) > 0;
            if !learnt {
                return;
            }
            follower.resume(branch);
        }
    }
}

/// Offers each literal that all of these branches reach.
fn agree(
    follower: &mut Follower,
    branches: &mut [Branch],
    over: Option<SetId>,
    cases: SmallVec<[usize; 6]>,
    leads: &mut Leads,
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
        if conclusion.holds() && leads.goal == Goal::Lemmas {
            continue;
        }
        let limit = leads.limit_for(conclusion);
        let size = cases.iter().try_fold(0, |sum, &case| {
            Some(sum + follower.size(&mut branches[case], conclusion)).filter(|&sum| sum <= limit)
        });
        if let Some(size) = size {
            leads.offer(Lead { size, conclusion, over, branches: cases.clone(), clashes: false });
        }
    }
}

/// The shortest linear chain against each candidate that has one.
fn simple_chains(web: &Web) -> Vec<Proof> {
    let (mut flood, mut standing, mut found) =
        (Flood::new(web, Links::All), web.live.clone(), vec![]);
    while flood.advance() {
        let refuted = standing.extract_if(.., |&mut node| flood.refutes(node));
        found.extend(refuted.map(|node| flood.chain(node)));
    }
    found
}

impl Sort {
    /// Whether it takes the members of this set as cases.
    fn goes_over(self, web: &Web, set: SetId) -> bool {
        let (is_cell, mut members) = (web.tie(set).course.is_none(), web.members(set).iter());
        match self {
            Sort::Cell => is_cell,
            Sort::Unit(narrowest) => {
                !is_cell && members.all(|&node| web.members(web.homes(node)[0]).len() >= narrowest)
            }
            _ => true,
        }
    }

    pub fn rule(self, over_cell: bool) -> &'static str {
        match self {
            Sort::Nishio => "nishio",
            Sort::Cell | Sort::Unit(_) | Sort::Multiple if over_cell => "cell-forcing-chain",
            Sort::Cell | Sort::Unit(_) | Sort::Multiple => "unit-forcing-chain",
            Sort::Dynamic(Aid::None) => "dynamic-forcing-chain",
            Sort::Dynamic(Aid::Patterns) => "dynamic-forcing-chain-plus",
            Sort::Dynamic(_) => "nested-forcing-chain",
        }
    }
}

impl Aid {
    /// The least aid that allows every lemma of a proof.
    pub fn used_by(proof: &Proof) -> Aid {
        let needed = |lemma: &Proof| match lemma.rule {
            "simple-forcing-chain" => Aid::SimpleChains,
            "cell-forcing-chain" | "unit-forcing-chain" => Aid::MultipleChains,
            "dynamic-forcing-chain" => Aid::DynamicChains,
            "dynamic-forcing-chain-plus" | "nested-forcing-chain" => Aid::NestedChains,
            _ => Aid::Patterns,
        };
        proof.lemmas().map(needed).max().unwrap_or(Aid::None)
    }

    /// Where the difficulty of dynamic chains with this aid starts.
    pub fn difficulty(self) -> f64 {
        8.5 + f64::from(self as u8) / 2.0
    }
}
