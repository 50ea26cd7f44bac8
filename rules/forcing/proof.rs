//! A chain that has been found, cut down to what its conclusions need, and its grade.

use std::rc::Rc;

use hence::prelude::*;
use hence::smallvec::SmallVec;

use super::web::{Literal, Node, SetId, Web};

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
pub(super) struct Proof {
    /// The rule that it is a step of.
    pub rule: &'static str,
    pub conclusions: SmallVec<[Literal; 4]>,
    /// How many literals it goes through, with those of its lemmas.
    pub size: usize,
    pub form: Form,
}

#[derive(Debug)]
pub(super) enum Form {
    Count { bases: SmallVec<[SetId; 8]>, covers: SmallVec<[SetId; 8]> },
    Suppose { over: Option<SetId>, threads: Vec<Thread> },
}

/// One supposition, and what follows from it.
#[derive(Debug)]
pub(super) struct Thread {
    pub start: Literal,
    pub moves: Vec<Move>,
    /// The set that is left empty, if one is.
    pub conflict: Option<SetId>,
}

#[derive(Debug)]
pub(super) enum Move {
    /// The last member of a set is true.
    Single(Node, SetId),
    /// A proof under the supposition, and those of its eliminations that are needed.
    Lemma(Rc<Proof>, SmallVec<[Node; 4]>),
}

impl Proof {
    /// Visits the sets of which it takes one member to be true, each with the covers that excuse
    /// some of those members from being false.
    pub fn each_base(&self, visit: &mut impl FnMut(SetId, &[SetId])) {
        match &self.form {
            Form::Count { bases, covers } => bases.iter().for_each(|&base| visit(base, covers)),
            Form::Suppose { over, threads } => {
                let conflicts = threads.iter().filter_map(|thread| thread.conflict);
                conflicts.chain(*over).for_each(|base| visit(base, &[]));
                for step in threads.iter().flat_map(|thread| &thread.moves) {
                    match step {
                        Move::Single(_, base) => visit(*base, &[]),
                        Move::Lemma(lemma, _) => lemma.each_base(visit),
                    }
                }
            }
        }
    }

    /// The proofs that it uses directly.
    pub fn lemmas(&self) -> impl Iterator<Item = &Proof> {
        let threads =
            if let Form::Suppose { threads, .. } = &self.form { &threads[..] } else { &[] };
        threads.iter().flat_map(|thread| &thread.moves).filter_map(|step| match step {
            Move::Lemma(lemma, _) => Some(&**lemma),
            Move::Single(..) => None,
        })
    }

    /// Reports it, as a step of a family that starts at the difficulty `base`.
    pub fn report(&self, web: &Web, base: f64, out: &mut Findings) -> Flow {
        let those = |holds: bool| {
            let literals = self.conclusions.iter().filter(move |literal| literal.holds() == holds);
            literals.map(|literal| web.candidate(literal.node()))
        };
        out.graded(grade(base, self.size)).conclude(those(true), those(false), || self.reason(web))
    }

    fn reason(&self, web: &Web) -> Reason {
        let set = |set: &SetId| web.tie(*set).set;
        match &self.form {
            Form::Count { bases, covers } => {
                Reason::count(bases.iter().map(set), covers.iter().map(set))
            }
            Form::Suppose { over, threads } => {
                Reason::suppose(over.as_ref().map(set), threads.iter().map(|t| t.case(web)))
            }
        }
    }
}

impl Thread {
    fn case(&self, web: &Web) -> Case {
        let last_of = |set: SetId| Reason::count([web.tie(set).set], []);
        let steps = self.moves.iter().map(|step| match step {
            &Move::Single(node, set) => {
                let rule = web.tie(set).course.map_or("naked-single", |_| "hidden-single");
                Step::new(rule, [web.candidate(node)], [], last_of(set))
            }
            Move::Lemma(lemma, nodes) => {
                let removed = nodes.iter().map(|&node| web.candidate(node));
                Step::new(lemma.rule, [], removed, lemma.reason(web))
            }
        });
        let supposed = web.candidate(self.start.node());
        Case::new(supposed, self.start.holds(), steps, self.conflict.map(last_of))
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
