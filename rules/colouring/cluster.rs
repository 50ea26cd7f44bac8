//! Clusters: all that conjugate pairs join to one candidate. Of such a pair, exactly one is true.

use hence::prelude::*;
use hence::smallvec::SmallVec;
use hence::step::{Group, Pattern};

use super::super::links::{CaseBuilder, Matrix, NodeSet};

#[derive(Clone, Copy)]
struct Member {
    node: Node,
    colour: usize,
    /// The base that makes it true once the earlier members are settled. The root has none.
    base: Option<SetId>,
}

pub struct Cluster {
    members: SmallVec<[Member; 12]>,
    /// The nodes of each colour. The root has colour 0.
    pub colours: [NodeSet; 2],
    /// Whether it passes from value to value, through cells with two candidates.
    mixed: bool,
}

impl Cluster {
    pub fn grow(links: &Links, matrix: &Matrix, root: Node, mixed: bool) -> Cluster {
        let colours = [(); 2].map(|()| NodeSet::over(links));
        let (mut cluster, mut next) = (Cluster { members: SmallVec::new(), colours, mixed }, 0);
        cluster.add(root, 0, None);
        let in_cell =
            |node: Node| links.strong(node).next().filter(|s| s.1 == links.sets_of(node)[0]);
        while let Some(&Member { node, colour, .. }) = cluster.members.get(next) {
            next += 1;
            for (other, base) in links.strong(node).filter(|s| links.set(s.1).course.is_some()) {
                if matrix.weak(node).contains(other) {
                    cluster.add(other, 1 - colour, Some(base));
                }
            }
            let Some((mate, cell)) = Some(node).filter(|_| mixed).and_then(in_cell) else {
                continue;
            };
            cluster.add(mate, 1 - colour, Some(cell));
            // A sum or a table can bind two such cells: each candidate here rules out one there.
            for &(other, _) in links.weak_by_units(node) {
                if let Some((its_mate, cell)) = in_cell(other)
                    && matrix.weak(mate).contains(its_mate)
                    && cluster.colours[1 - colour].contains(mate)
                    && !cluster.has(other)
                    && !cluster.has(its_mate)
                {
                    cluster.add(its_mate, colour, Some(cell));
                    cluster.add(other, 1 - colour, Some(cell));
                }
            }
        }
        cluster
    }

    fn has(&self, node: Node) -> bool {
        self.colours.iter().any(|colour| colour.contains(node))
    }

    fn add(&mut self, node: Node, colour: usize, base: Option<SetId>) {
        if !self.has(node) {
            self.colours[colour].insert(node);
            self.members.push(Member { node, colour, base });
        }
    }

    pub fn len(&self) -> usize {
        self.members.len()
    }

    fn of_colour(&self, colour: usize) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(move |member| member.colour == colour)
    }

    /// What each colour rules out. Unless it is mixed, the rest of its own cells does not count.
    pub fn excludes(&self, links: &Links, matrix: &Matrix) -> [NodeSet; 2] {
        let mut excludes = [(); 2].map(|()| NodeSet::over(links));
        for &Member { node, colour, .. } in &self.members {
            match self.mixed {
                true => excludes[colour] |= matrix.weak(node),
                false => {
                    excludes[colour] |=
                        &(matrix.weak(node).clone() - matrix.members(links.sets_of(node)[0]))
                }
            }
        }
        excludes
    }

    /// Places one colour, and gives the base at which that fails, if it does.
    fn paint(&self, case: &mut CaseBuilder, colour: usize) -> Option<SetId> {
        for (node, base) in self.of_colour(colour).filter_map(|m| Some((m.node, m.base?))) {
            if case.excludes(node) {
                return Some(base);
            }
            case.single(base, node);
        }
        None
    }

    /// Why `lost` is false: one case for each colour. The first, in which `colour` is true, goes on
    /// as `then` says.
    pub fn written(
        &self,
        (links, matrix): (&Links, &Matrix),
        colour: usize,
        then: Then,
        lost: &NodeSet,
    ) -> (Reason, Pattern) {
        let root = self.of_colour(colour).next().expect("a cluster has both colours").node;
        let mut clusters = vec![Cluster::grow(links, matrix, root, self.mixed)];
        if let Then::RulesOut(seen) = then {
            clusters.push(Cluster::grow(links, matrix, seen, self.mixed));
        }
        let cases = [true, false].map(|holds| {
            let mut case = CaseBuilder::new(links, root, holds);
            let emptied =
                clusters[0].paint(&mut case, usize::from(!holds)).or_else(|| match then {
                    Then::RulesOut(_) if holds => clusters[1].paint(&mut case, 1),
                    Then::Empties(cell) if holds => Some(cell),
                    _ => None,
                });
            case.rule_out(lost.iter().filter(|_| emptied.is_none()));
            case.finish(emptied)
        });
        let colours = |cluster: &Cluster| {
            [0, 1]
                .map(|colour| cluster.of_colour(colour).map(|m| links.candidate(m.node)).collect())
        };
        (Reason::suppose(None, cases), Pattern::colouring(clusters.iter().map(colours)))
    }
}

/// What follows once a colour is placed.
#[derive(Clone, Copy)]
pub enum Then {
    Nothing,
    /// This node of another cluster is false, so that cluster's other colour is true.
    RulesOut(Node),
    /// This cell has no candidate.
    Empties(SetId),
}

/// The clusters of a step.
pub fn clusters<'t>(t: &Telling<'t>) -> &'t [[Group; 2]] {
    if let Some(Pattern::Colouring { clusters, .. }) = t.step.pattern() { clusters } else { &[] }
}

/// Two candidates of one colour that cannot both be true.
pub fn clash(grid: &Grid, colour: &[Candidate]) -> Option<(Candidate, Candidate)> {
    let pairs = colour.iter().flat_map(|&a| colour.iter().map(move |&b| (a, b)));
    pairs.filter(|(a, b)| a < b).find(|&(a, b)| grid.excludes(a, b))
}
