//! A chain that has been found, cut down to what its conclusions need, and its grade.

use std::ops::Range;
use std::sync::Arc;

use hence::prelude::*;
use hence::smallvec::SmallVec;
use hence::step::{Link, Pattern};

use super::super::links::CaseBuilder;

/// That a candidate is true, or that it is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Literal(u32);

impl Literal {
    pub fn new(node: Node, holds: bool) -> Literal {
        Literal(node.index() as u32 * 2 + u32::from(holds))
    }

    pub fn node(self) -> Node {
        Node::new(self.index() / 2)
    }

    pub fn holds(self) -> bool {
        self.0 % 2 == 1
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A strong link: if `from` is false, `to` is true.
#[derive(Clone, Copy, Debug)]
pub(super) struct StrongStep {
    pub from: Node,
    pub to: Node,
    pub set: SetId,
}

/// The strong links of a cycle, each with the set of the weak link after it, if that has one.
pub(super) type Ring = SmallVec<[(StrongStep, Option<SetId>); 8]>;

/// Sudoku Explainer's length increment, in tenths, and the largest size that has the same.
fn length(size: usize) -> (u8, usize) {
    let (mut tenths, mut ceiling) = (0, 4);
    while size > ceiling + 2 {
        ceiling = if tenths % 2 == 0 { ceiling * 3 / 2 } else { ceiling * 4 / 3 };
        tenths += 1;
    }
    (tenths, ceiling + 2)
}

/// The difficulty of a chain of this size, in a family that starts at `base`.
pub(super) fn grade(base: f64, size: usize) -> f64 {
    base + f64::from(length(size).0) / 10.0
}

/// The largest size that is graded as this one is.
pub(super) fn same_grade_up_to(size: usize) -> usize {
    length(size).1
}

/// Some conclusions, and why they hold.
#[derive(Debug)]
pub(super) struct ForcingProof {
    /// The rule that it is a step of.
    pub rule: &'static str,
    pub conclusions: SmallVec<[Literal; 4]>,
    /// How many literals it goes through, with those of its lemmas.
    pub size: usize,
    pub form: ProofForm,
}

#[derive(Debug)]
pub(super) enum ProofForm {
    Count {
        bases: SmallVec<[SetId; 2]>,
        covers: SmallVec<[SetId; 2]>,
    },
    /// A cycle, and the stretch of it, if any, whose two ends the conclusions see.
    Cycle {
        ring: Vec<(StrongStep, Option<SetId>)>,
        chord: Range<usize>,
    },
    /// A linear chain from a supposed candidate, whose last link would deny it.
    Chain {
        start: Node,
        path: SmallVec<[StrongStep; 8]>,
    },
    Suppose {
        over: Option<SetId>,
        derivations: Vec<Derivation>,
    },
}

/// One supposition, and what follows from it.
#[derive(Debug)]
pub(super) struct Derivation {
    pub start: Literal,
    pub inferences: Vec<Inference>,
    /// The set that is left empty, if one is.
    pub conflict: Option<SetId>,
}

#[derive(Debug)]
pub(super) enum Inference {
    /// The last member of a set is true.
    Single(Node, SetId),
    /// The next lemma needs these to be false.
    False(Vec<Node>),
    /// A proof under the supposition, and those of its eliminations that are needed.
    Lemma(Arc<ForcingProof>, SmallVec<[Node; 4]>),
}

impl ForcingProof {
    /// Visits the sets of which it takes one member to be true, each with the covers that excuse
    /// some of those members from being false.
    pub fn each_base(&self, visit: &mut impl FnMut(SetId, &[SetId])) {
        match &self.form {
            ProofForm::Count { bases, covers } => {
                bases.iter().for_each(|&base| visit(base, covers))
            }
            ProofForm::Cycle { ring, .. } => ring.iter().for_each(|(link, _)| visit(link.set, &[])),
            ProofForm::Chain { path, .. } => {
                let (singles, conflict) = path.split_at(path.len() - 1);
                conflict.iter().chain(singles).for_each(|link| visit(link.set, &[]));
            }
            ProofForm::Suppose { over, derivations } => {
                let conflicts = derivations.iter().filter_map(|derivation| derivation.conflict);
                conflicts.chain(*over).for_each(|base| visit(base, &[]));
                for step in derivations.iter().flat_map(|derivation| &derivation.inferences) {
                    match step {
                        Inference::Single(_, base) => visit(*base, &[]),
                        Inference::Lemma(lemma, _) => lemma.each_base(visit),
                        Inference::False(_) => {}
                    }
                }
            }
        }
    }

    /// The proofs that it uses directly.
    pub fn lemmas(&self) -> impl Iterator<Item = &ForcingProof> {
        let derivations = if let ProofForm::Suppose { derivations, .. } = &self.form {
            &derivations[..]
        } else {
            &[]
        };
        derivations.iter().flat_map(|derivation| &derivation.inferences).filter_map(|step| {
            match step {
                Inference::Lemma(lemma, _) => Some(&**lemma),
                _ => None,
            }
        })
    }

    /// Reports it, as a step of a family that starts at the difficulty `base`.
    pub fn report(&self, links: &Links, base: f64, out: &mut Findings) -> Flow {
        let those = |holds: bool| {
            let literals = self.conclusions.iter().filter(move |literal| literal.holds() == holds);
            literals.map(|literal| links.candidate(literal.node()))
        };
        let link =
            |link: &StrongStep| Link::between(links.candidate(link.from), links.candidate(link.to));
        let (out, reason) = (out.graded(grade(base, self.size)), || self.reason(links));
        match &self.form {
            ProofForm::Cycle { ring, .. } => out.show([], those(false), || {
                (reason(), Pattern::chain(ring.iter().map(|l| link(&l.0)), true))
            }),
            ProofForm::Chain { path, .. } => out.show([], those(false), || {
                (reason(), Pattern::chain(path.iter().map(link), false))
            }),
            // A supposition already lists its nodes in order.
            _ => out.conclude(those(true), those(false), reason),
        }
    }

    fn reason(&self, links: &Links) -> Reason {
        let set = |set: &SetId| links.set(*set).set;
        match &self.form {
            ProofForm::Count { bases, covers } => {
                Reason::count(bases.iter().map(set), covers.iter().map(set))
            }
            ProofForm::Cycle { ring, chord } => {
                let cover = |rank: usize| {
                    let ((link, cover), (next, _)) =
                        (ring[rank % ring.len()], ring[(rank + 1) % ring.len()]);
                    cover.as_ref().map(set).or_else(|| links.cover(link.to, next.from))
                };
                let ranks = || (0..ring.len()).chain(chord.clone());
                let covers =
                    ranks().take(ring.len() + chord.len().saturating_sub(1)).filter_map(cover);
                Reason::count(ranks().map(|rank| set(&ring[rank % ring.len()].0.set)), covers)
            }
            ProofForm::Chain { start, path } => {
                let mut case = CaseBuilder::new(links, *start, true);
                path[..path.len() - 1].iter().for_each(|link| case.single(link.set, link.to));
                Reason::suppose(None, [case.finish(path.last().map(|link| link.set))])
            }
            ProofForm::Suppose { over, derivations } => {
                let cases =
                    derivations.iter().map(|derivation| derivation.case(links, &self.conclusions));
                Reason::suppose(over.as_ref().map(set), cases)
            }
        }
    }
}

impl Derivation {
    fn case(&self, links: &Links, conclusions: &[Literal]) -> Case {
        let mut case = CaseBuilder::new(links, self.start.node(), self.start.holds());
        for inference in &self.inferences {
            match inference {
                &Inference::Single(node, set) => case.single(set, node),
                Inference::False(nodes) => case.rule_out(nodes.iter().copied()),
                Inference::Lemma(lemma, nodes) => {
                    let removed = nodes.iter().map(|&node| links.candidate(node));
                    case.push(Step::new(lemma.rule, [], removed, lemma.reason(links)));
                }
            }
        }
        let lost = conclusions.iter().filter(|literal| !literal.holds() && self.conflict.is_none());
        case.rule_out(lost.map(|literal| literal.node()));
        case.finish(self.conflict)
    }
}

#[cfg(test)]
mod tests {
    use super::length;

    #[test]
    fn the_increment_grows_past_each_threshold() {
        let thresholds = [4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384];
        for (tenths, threshold) in (0..).zip(thresholds) {
            assert_eq!(length(threshold + 2), (tenths, threshold + 2));
            assert_eq!(length(threshold + 3).0, tenths + 1);
        }
    }
}
