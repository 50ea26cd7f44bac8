//! The best chains that a search has met so far, before they are written out.

use hence::prelude::*;
use hence::smallvec::{SmallVec, smallvec};

use super::branch::{Branch, Propagator};
use super::proof::{ForcingProof, Literal, ProofForm, same_grade_up_to};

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
pub(super) struct Outlines {
    goal: Goal,
    /// The largest size that is still of use.
    pub limit: usize,
    found: Vec<Outline>,
    sizes: Vec<usize>,
}

impl Outlines {
    pub fn new(links: &Links, goal: Goal) -> Outlines {
        let sizes = vec![usize::MAX; 2 * links.node_bound()];
        Outlines { goal, limit: usize::MAX, found: Vec::new(), sizes }
    }

    pub fn is_empty(&self) -> bool {
        self.found.is_empty()
    }

    /// Offers the opposite of what the branch of this rank supposed, since it ends in a clash.
    pub fn clash(&mut self, start: Literal, rank: usize, size: usize) {
        let conclusion = Literal::new(start.node(), !start.holds());
        self.offer(Outline {
            size,
            conclusion,
            over: None,
            branches: smallvec![rank],
            clashes: true,
        });
    }

    /// Writes out the best. `rule` is told whether a chain's cases are those of a cell.
    pub fn write(
        self,
        propagator: &mut Propagator,
        branches: &[Branch],
        rule: impl Fn(bool) -> &'static str,
    ) -> Vec<ForcingProof> {
        let links = propagator.links;
        let write = |Outline { size, conclusion, over, branches: cases, clashes }| {
            let target = (!clashes).then_some(conclusion);
            let derivations = cases.iter().map(|&it| propagator.derivation(&branches[it], target));
            let form = ProofForm::Suppose { over, derivations: derivations.collect() };
            let rule = rule(over.is_some_and(|set| links.set(set).course.is_none()));
            ForcingProof { rule, conclusions: smallvec![conclusion], size, form }
        };
        self.best().into_iter().map(write).collect()
    }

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

/// Offers each literal that all of these branches reach.
pub(super) fn agree(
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
