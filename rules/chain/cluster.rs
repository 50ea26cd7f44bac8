//! Colouring: candidates that strong links tie together, in two colours of which exactly one is true.

use hence::prelude::*;
use smallvec::SmallVec;

/// The strong links that a colouring follows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ties {
    /// A value with two places in a unit.
    Places,
    /// Those, and a cell with two candidates.
    PlacesAndCells,
}

#[derive(Clone, Copy)]
struct Member {
    candidate: Candidate,
    colour: usize,
    /// The strong link to an earlier member, of the other colour. The root has none.
    tie: Option<Set>,
}

/// All that is tied to one candidate, its root. The root has colour 0.
pub struct Cluster {
    members: SmallVec<[Member; 12]>,
    ties: Ties,
}

impl Cluster {
    pub fn grow(grid: &Grid, root: Candidate, ties: Ties) -> Cluster {
        let (mut members, mut next) = (SmallVec::<[Member; 12]>::new(), 0);
        members.push(Member { candidate: root, colour: 0, tie: None });
        while let Some(&Member { candidate, colour, .. }) = members.get(next) {
            let (cell, value) = (candidate.cell(), candidate.value());
            let mut tie = |candidate: Candidate, set: Set| {
                if members.iter().all(|member| member.candidate != candidate) {
                    members.push(Member { candidate, colour: 1 - colour, tie: Some(set) });
                }
            };
            for unit in grid.graph().units_of(cell).filter(|&unit| grid.needs(unit).contains(value))
            {
                let spots = grid.spots(unit, value);
                if spots.len() == 2 {
                    for other in grid.unit(unit).cells_at(spots).filter(|&other| other != cell) {
                        tie(Candidate::new(other, value), Set::Places(unit, value));
                    }
                }
            }
            if ties == Ties::PlacesAndCells
                && let Some(other) = (grid.candidates(cell) - Values::only(value)).single()
            {
                tie(Candidate::new(cell, other), Set::Cell(cell));
            }
            next += 1;
        }
        Cluster { members, ties }
    }

    /// The cluster of the candidate that a step's cases turn on.
    pub fn of_step(t: &Telling, ties: Ties) -> Option<Cluster> {
        Some(Cluster::grow(t.grid, t.reason().cases().first()?.candidate, ties))
    }

    pub fn candidates(&self) -> impl ExactSizeIterator<Item = Candidate> + Clone {
        self.members.iter().map(|member| member.candidate)
    }

    pub fn colour(&self, colour: usize) -> impl Iterator<Item = Candidate> + Clone {
        self.members.iter().filter(move |m| m.colour == colour).map(|member| member.candidate)
    }

    /// Two candidates of one colour that cannot both be true.
    pub fn clash(&self, grid: &Grid, colour: usize) -> Option<(Candidate, Candidate)> {
        let pairs = self.colour(colour).flat_map(|a| self.colour(colour).map(move |b| (a, b)));
        pairs.filter(|(a, b)| a < b).find(|&(a, b)| clash(grid, a, b))
    }

    /// One case for each colour. The first, in which `colour` is true, goes on as `then` says.
    pub fn cases(&self, grid: &Grid, colour: usize, then: impl FnOnce(&mut Painting)) -> Reason {
        let Some(root) = self.colour(colour).next() else { unreachable!("a tie has two colours") };
        let cluster = Cluster::grow(grid, root, self.ties);
        let [mut on, mut off] = [true, false].map(|holds| Painting::new(grid, root, holds));
        on.paint(&cluster, 0);
        then(&mut on);
        off.paint(&cluster, 1);
        Reason::suppose(None, [on.case, off.case])
    }
}

/// Whether two candidates cannot both be true.
pub fn clash(grid: &Grid, a: Candidate, b: Candidate) -> bool {
    if a.cell() == b.cell() {
        return a != b;
    }
    a.value() == b.value() && grid.graph().unit_joining(a.cell(), b.cell()).is_some()
}

/// A case in the making: the singles that follow a supposition, up to the first conflict.
pub struct Painting<'a> {
    grid: &'a Grid,
    placed: Vec<Candidate>,
    case: Case,
}

impl<'a> Painting<'a> {
    fn new(grid: &'a Grid, root: Candidate, holds: bool) -> Self {
        let placed = Vec::from_iter(holds.then_some(root));
        Painting { grid, placed, case: Case::new(root, holds, [], None) }
    }

    /// Places one colour of a cluster whose root is settled to match.
    pub fn paint(&mut self, cluster: &Cluster, colour: usize) {
        for member in cluster.members.iter().filter(|member| member.colour == colour) {
            let Some(tie) = member.tie.filter(|_| self.case.conflict.is_none()) else { continue };
            if self.placed.iter().any(|&placed| clash(self.grid, placed, member.candidate)) {
                return self.refute(tie);
            }
            let rule = if matches!(tie, Set::Cell(_)) { "naked-single" } else { "hidden-single" };
            self.case.steps.push(Step::new(rule, [member.candidate], [], Reason::count([tie], [])));
            self.placed.push(member.candidate);
        }
    }

    /// Ends the case on a set that has no candidate left.
    pub fn refute(&mut self, emptied: Set) {
        self.case.conflict.get_or_insert_with(|| Reason::count([emptied], []));
    }
}
