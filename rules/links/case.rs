//! Writes a walk over the link graph as one case of a supposition.

use hence::prelude::*;

/// A case in the making. What a placement removes from its peers needs no step, but what it rules
/// out through a sum or a table does, and gets one when something comes to rest on it.
pub struct CaseBuilder<'l> {
    links: &'l Links,
    truths: Vec<Node>,
    removed: Vec<Candidate>,
    case: Case,
}

impl<'l> CaseBuilder<'l> {
    pub fn new(links: &'l Links, supposed: Node, holds: bool) -> Self {
        let (candidate, truths) =
            (links.candidate(supposed), Vec::from_iter(holds.then_some(supposed)));
        let removed = Vec::from_iter((!holds).then_some(candidate));
        CaseBuilder { links, truths, removed, case: Case::new(candidate, holds, [], None) }
    }

    /// Whether something true in the case rules this node out.
    pub fn excludes(&self, node: Node) -> bool {
        self.truths.iter().any(|&truth| self.links.cover(truth, node).is_some())
    }

    /// Makes sure that the checker knows those of these nodes to be false that the case rules out.
    pub fn rule_out(&mut self, nodes: impl IntoIterator<Item = Node>) {
        let (links, mut by_unit) = (self.links, Vec::new());
        for node in nodes.into_iter().filter(|&node| !links.weak_by_units(node).is_empty()) {
            let covers = self.truths.iter().filter_map(|&truth| links.cover(truth, node));
            let unit = |cover| if let Set::Pair(unit, ..) = cover { Some(unit) } else { None };
            let lost = Some(links.candidate(node)).filter(|lost| !self.removed.contains(lost));
            by_unit.extend(covers.map(unit).min().flatten().zip(lost));
        }
        by_unit.sort_unstable();
        by_unit.dedup();
        for lost in by_unit.chunk_by(|a, b| a.0 == b.0) {
            self.push(Step::new("link", [], lost.iter().map(|l| l.1), Reason::unit(lost[0].0, [])));
        }
    }

    /// Adds a step that only eliminates.
    pub fn push(&mut self, step: Step) {
        self.removed.extend(step.eliminations());
        self.case.steps.push(step);
    }

    /// Adds that a base has only this node left, as a naked or a hidden single.
    pub fn single(&mut self, base: SetId, node: Node) {
        let rule = self.links.set(base).course.map_or("naked-single", |_| "hidden-single");
        self.single_as(rule, base, node);
    }

    /// The same, as a step of this name.
    pub fn single_as(&mut self, rule: &'static str, base: SetId, node: Node) {
        let links = self.links;
        self.rule_out(links.members(base).iter().copied().filter(|&other| other != node));
        let why = Reason::count([links.set(base).set], []);
        self.case.steps.push(Step::new(rule, [links.candidate(node)], [], why));
        self.truths.push(node);
    }

    /// The case, which ends in a conflict if a base is `emptied`.
    pub fn finish(mut self, emptied: Option<SetId>) -> Case {
        if let Some(base) = emptied {
            self.rule_out(self.links.members(base).iter().copied());
            self.case.conflict = Some(Reason::count([self.links.set(base).set], []));
        }
        self.case
    }
}
