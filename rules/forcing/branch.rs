//! What follows from one supposition, breadth first, with the first cause of each consequence.

use std::hint::select_unpredictable;
use std::sync::Arc;

use hence::prelude::*;
use hence::smallvec::smallvec;

use super::Follows;
use super::proof::{Derivation, ForcingProof, Inference, Literal};

/// Causes are stored one up, so that zero means that a literal has not been reached.
const SUPPOSED: u16 = u16::MAX;

/// The most sets that a cause can name.
pub(super) const SET_LIMIT: usize = SUPPOSED as usize - 1;

/// A set's tally counts its members in the low bits and sums their numbers above, so that when one
/// is left, the tally names it.
const COUNT_BITS: u32 = 8;
const COUNT: u32 = (1 << COUNT_BITS) - 1;
/// Set in the count of a set that must never come down to one.
const INERT: u32 = 128;

fn weight(node: Node) -> u32 {
    (node.index() as u32) << COUNT_BITS | 1
}

/// A proof under the supposition, and the candidates whose loss it needs.
struct Lemma {
    proof: Arc<ForcingProof>,
    needs: Vec<Node>,
}

/// A supposition and its consequences.
pub(super) struct Branch {
    pub start: Literal,
    /// For a true literal, its set. For a false one, the true node that excludes it, or a lemma's number after
    /// those of the candidates.
    causes: Vec<u16>,
    /// The size of each true candidate's derivation, once it has been measured.
    sizes: Vec<u32>,
    pub placed: Vec<Node>,
    pub removed: Vec<Node>,
    lemmas: Vec<Lemma>,
    /// A candidate that is false, and the last member of this set.
    pub clash: Option<(Node, SetId)>,
}

/// Follows suppositions on one link graph.
pub(super) struct Propagator<'l> {
    pub links: &'l Links,
    follows: Follows,
    full: Vec<u32>,
    tallies: Vec<u32>,
    /// The false candidates of the branch in hand. Those from `head` to `tail` wait their turn.
    queue: Vec<Node>,
    head: usize,
    tail: usize,
    /// Marks what the walk with this `stamp` has visited: literals, then lemmas.
    seen: Vec<u32>,
    stamp: u32,
}

/// What following a branch writes to, as slices, which can stay in registers.
struct Walk<'w> {
    /// By node: the cause of its being false, and that of its being true.
    causes: &'w mut [[u16; 2]],
    placed: &'w mut Vec<Node>,
    tallies: &'w mut [u32],
    queue: &'w mut [Node],
    tail: usize,
}

impl Walk<'_> {
    #[inline(always)]
    fn place(&mut self, links: &Links, follows: Follows, node: Node, cause: u16) {
        self.causes[node.index()][1] = cause;
        self.placed.push(node);
        links.sets_of(node).iter().for_each(|&set| self.tallies[set.index()] |= INERT);
        // Whether a node is newly false is too erratic to be worth a branch.
        for &lost in follows.weak(links, node) {
            let known = &mut self.causes[lost.index()][0];
            let is_new = *known == 0;
            *known = select_unpredictable(is_new, node.index() as u16 + 1, *known);
            self.queue[self.tail] = lost;
            self.tail += usize::from(is_new);
        }
    }
}

impl<'l> Propagator<'l> {
    /// Unless it is `dynamic`, only a set that has two members from the start makes one true.
    pub fn new(links: &'l Links, follows: Follows, dynamic: bool) -> Propagator<'l> {
        let tally = |set: SetId| {
            let members = links.members(set);
            let forces = follows.forces(links, set) && (dynamic || members.len() == 2);
            members.iter().map(|&node| weight(node)).sum::<u32>() + if forces { 0 } else { INERT }
        };
        let full: Vec<u32> = links.sets().map(tally).collect();
        let (queue, seen) =
            (vec![Node::new(0); links.node_bound() + 1], vec![0; 3 * links.node_bound()]);
        Propagator {
            links,
            follows,
            tallies: full.clone(),
            full,
            queue,
            head: 0,
            tail: 0,
            seen,
            stamp: 0,
        }
    }

    /// Follows a supposition until it clashes or nothing more comes of it.
    pub fn suppose(&mut self, start: Literal) -> Branch {
        let mut branch = Branch::new(start);
        self.restart(&mut branch, start);
        branch
    }

    /// The same, in the room of a branch that is no longer needed.
    pub fn restart(&mut self, branch: &mut Branch, start: Literal) {
        branch.causes.clear();
        branch.causes.resize(2 * self.links.node_bound(), 0);
        branch.sizes.clear();
        branch.placed.clear();
        branch.placed.reserve(32);
        branch.removed.clear();
        branch.lemmas.clear();
        (branch.start, branch.clash, self.head, self.tail) = (start, None, 0, 0);
        self.tallies.copy_from_slice(&self.full);
        if !start.holds() {
            self.remove(branch, start.node(), SUPPOSED);
        }
        self.follow(branch, start.holds().then(|| start.node()));
    }

    fn remove(&mut self, branch: &mut Branch, node: Node, cause: u16) {
        branch.causes[Literal::new(node, false).index()] = cause;
        self.queue[self.tail] = node;
        self.tail += 1;
    }

    /// Goes on with the branch that was last started.
    pub fn resume(&mut self, branch: &mut Branch) {
        self.follow(branch, None);
    }

    fn follow(&mut self, branch: &mut Branch, supposed: Option<Node>) {
        let (links, follows, mut head) = (self.links, self.follows, self.head);
        let mut walk = Walk {
            causes: branch.causes.as_chunks_mut().0,
            placed: &mut branch.placed,
            tallies: &mut self.tallies,
            queue: &mut self.queue,
            tail: self.tail,
        };
        if let Some(node) = supposed {
            walk.place(links, follows, node, SUPPOSED);
        }
        'queue: while head < walk.tail {
            let node = walk.queue[head];
            head += 1;
            for &set in links.sets_of(node) {
                let tally = walk.tallies[set.index()] - weight(node);
                walk.tallies[set.index()] = tally;
                if tally & COUNT == 1 {
                    let last = Node::new((tally >> COUNT_BITS) as usize);
                    match walk.causes[last.index()] {
                        [0, 0] => walk.place(links, follows, last, set.index() as u16 + 1),
                        [_, 0] => {
                            branch.clash = Some((last, set));
                            break 'queue;
                        }
                        _ => {}
                    }
                }
            }
        }
        (self.head, self.tail) = (head, walk.tail);
        branch.removed.extend_from_slice(&self.queue[branch.removed.len()..self.tail]);
    }

    /// Takes in the eliminations of a proof on the narrowed graph, and says whether any was new. A
    /// proof that owes nothing to the supposition is no part of it.
    pub fn learn(&mut self, branch: &mut Branch, narrowed: &Links, proof: ForcingProof) -> bool {
        if proof.conclusions.iter().all(|&literal| branch.reaches(literal)) {
            return false;
        }
        let (links, mut needs) = (self.links, Vec::new());
        proof.each_base(&mut |base, covers| {
            needs.extend(links.members(base).iter().filter(|&&node| {
                !narrowed.members(base).contains(&node)
                    && !covers.iter().any(|cover| links.sets_of(node).contains(cover))
            }));
        });
        if needs.is_empty() {
            return false;
        }
        let cause = (links.node_bound() + branch.lemmas.len() + 1) as u16;
        for &literal in &proof.conclusions {
            if !branch.reaches(literal) {
                self.remove(branch, literal.node(), cause);
            }
        }
        branch.lemmas.push(Lemma { proof: Arc::new(proof), needs });
        true
    }

    /// How many literals go into one that the branch has reached, with the sizes of its lemmas.
    pub fn size(&mut self, branch: &mut Branch, literal: Literal) -> usize {
        let (node, cause) = (literal.node().index(), branch.causes[literal.index()]);
        if cause == SUPPOSED {
            return 1;
        }
        if !literal.holds() && usize::from(cause) <= self.links.node_bound() {
            return 1 + self.size(branch, Literal::new(Node::new(usize::from(cause) - 1), true));
        }
        branch.sizes.resize(self.links.node_bound(), 0);
        if branch.sizes[node] == 0 {
            self.stamp += 1;
            branch.sizes[node] = self.walk(branch, literal, &mut None) as u32;
        }
        branch.sizes[node] as usize
    }

    /// The size of a clash: both of its sides, each in full.
    pub fn clash_size(&mut self, branch: &mut Branch) -> Option<usize> {
        let (node, set) = branch.clash?;
        let denied = self.size(branch, Literal::new(node, false));
        self.stamp += 1;
        Some(denied + 1 + self.walk_others(branch, set, Some(node), &mut None))
    }

    /// The inferences that lead to `target` or, with none, to the clash.
    pub fn derivation(&mut self, branch: &Branch, target: Option<Literal>) -> Derivation {
        let (mut inferences, clash) = (Some(Vec::new()), branch.clash.filter(|_| target.is_none()));
        self.stamp += 1;
        if let Some(target) = target {
            self.walk(branch, target, &mut inferences);
        } else if let Some((_, set)) = clash {
            self.walk_others(branch, set, None, &mut inferences);
        }
        let (inferences, conflict) = (inferences.unwrap_or_default(), clash.map(|clash| clash.1));
        Derivation { start: branch.start, inferences, conflict }
    }

    fn first_visit(&mut self, index: usize) -> bool {
        std::mem::replace(&mut self.seen[index], self.stamp) != self.stamp
    }

    /// Counts what a literal needs and has not been visited, and lists its inferences, causes first.
    fn walk(
        &mut self,
        branch: &Branch,
        literal: Literal,
        inferences: &mut Option<Vec<Inference>>,
    ) -> usize {
        if !self.first_visit(literal.index()) {
            return 0;
        }
        let (node, nodes) = (literal.node(), self.links.node_bound());
        1 + match branch.causes[literal.index()] {
            SUPPOSED => 0,
            cause if literal.holds() => {
                let set = SetId::new(usize::from(cause) - 1);
                let size = self.walk_others(branch, set, Some(node), inferences);
                inferences
                    .iter_mut()
                    .for_each(|inferences| inferences.push(Inference::Single(node, set)));
                size
            }
            cause if usize::from(cause) <= nodes => {
                self.walk(branch, Literal::new(Node::new(usize::from(cause) - 1), true), inferences)
            }
            cause => self.walk_lemma(branch, usize::from(cause) - 1 - nodes, node, inferences),
        }
    }

    fn walk_others(
        &mut self,
        branch: &Branch,
        set: SetId,
        but: Option<Node>,
        inferences: &mut Option<Vec<Inference>>,
    ) -> usize {
        let others = self.links.members(set).iter().filter(|&&other| Some(other) != but);
        others.map(|&other| self.walk(branch, Literal::new(other, false), inferences)).sum()
    }

    /// A lemma is told once, however many of its eliminations are used.
    fn walk_lemma(
        &mut self,
        branch: &Branch,
        index: usize,
        node: Node,
        inferences: &mut Option<Vec<Inference>>,
    ) -> usize {
        let Lemma { proof, needs } = &branch.lemmas[index];
        if self.first_visit(2 * self.links.node_bound() + index) {
            let needs =
                needs.iter().map(|&need| self.walk(branch, Literal::new(need, false), inferences));
            let size = needs.sum::<usize>() + proof.size;
            if let Some(inferences) = inferences {
                inferences.push(Inference::False(branch.lemmas[index].needs.clone()));
                inferences.push(Inference::Lemma(Arc::clone(proof), smallvec![node]));
            }
            return size;
        }
        for step in inferences.iter_mut().flatten() {
            if let Inference::Lemma(told, nodes) = step
                && Arc::ptr_eq(told, proof)
            {
                nodes.push(node);
            }
        }
        0
    }
}

impl Branch {
    /// One that has not been followed yet.
    pub fn new(start: Literal) -> Branch {
        let (causes, sizes, placed, removed, lemmas) = Default::default();
        Branch { start, causes, sizes, placed, removed, lemmas, clash: None }
    }

    #[inline]
    pub fn reaches(&self, literal: Literal) -> bool {
        self.causes[literal.index()] != 0
    }

    /// Its consequences, the supposition among them.
    pub fn literals(&self) -> impl Iterator<Item = Literal> {
        let placed = self.placed.iter().map(|&node| Literal::new(node, true));
        placed.chain(self.removed.iter().map(|&node| Literal::new(node, false)))
    }
}
