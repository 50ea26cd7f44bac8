//! What a table, a count, a linear sum or an automaton allows, given which of its cells see each other.

use std::sync::Arc;

use smallvec::smallvec;

use super::{
    Additive, ByCell, CellId, Constraint, Diagram, Graph, Machine, Sight, Unit, UnitKind, Value,
    Values, ones,
};

/// What is worked out once for such a unit.
#[derive(Clone, Debug, Default)]
pub(crate) struct Relation {
    pub sight: Sight,
    /// The rows of a table that repeat no value in cells that see each other.
    pub rows: Arc<[Vec<Value>]>,
    /// For each value: those that can follow it. On two cells, these masks are the whole relation.
    pub followers: Vec<Values>,
}

impl Relation {
    pub(super) fn lower(graph: &Graph, unit: &Unit) -> Relation {
        let (cells, all) = (unit.cells(), graph.values());
        let mut relation = Relation { sight: graph.sight(cells), ..Relation::default() };
        if let [a, b] = *cells {
            relation.followers = vec![Values::NONE; all.len()];
            let sees = graph.sees(a, b);
            let mut allow = |first: Value, second: Value| {
                if first != second || !sees {
                    relation.followers[first.index()] |= Values::only(second);
                }
            };
            if let Constraint::Table(rows) = unit.constraint() {
                rows.iter().for_each(|row| allow(row[0], row[1]));
            } else {
                let pairs = all.iter().flat_map(|first| all.iter().map(move |next| [first, next]));
                pairs.filter(|pair| unit.constraint().accepts(pair)).for_each(|[a, b]| allow(a, b));
            }
        } else if let Constraint::Table(rows) = unit.constraint() {
            let pairs = (0..cells.len()).flat_map(|later| (0..later).map(move |at| (at, later)));
            let peers: Vec<_> = pairs.filter(|&(a, b)| graph.sees(cells[a], cells[b])).collect();
            let differs = |row: &&Vec<Value>| peers.iter().all(|&(a, b)| row[a] != row[b]);
            relation.rows = rows.iter().filter(differs).cloned().collect();
        } else if let Constraint::Automaton(words) = unit.constraint() {
            relation.followers = vec![Values::NONE; all.len()];
            for step in (1..cells.len()).map(|next| words.followers(next - 1)) {
                relation.followers.iter_mut().zip(step).for_each(|(known, more)| *known |= more);
            }
        }
        relation
    }
}

impl Graph {
    /// Whether two cells lie in one all-different unit.
    #[inline]
    pub fn sees(&self, a: CellId, b: CellId) -> bool {
        let (word, bit) = (b.index() / 128 * 2, b.index() % 128);
        self.peer_runs(a).iter().any(|&(first, peers)| first == word && peers >> bit & 1 == 1)
    }

    /// The cells that see this one, in order.
    pub fn peers(&self, cell: CellId) -> impl Iterator<Item = CellId> + Clone {
        self.peer_runs(cell).iter().flat_map(|&(first, run)| {
            let bits = ones(run as u64).chain(ones((run >> 64) as u64).map(|bit| bit + 64));
            bits.map(move |bit| CellId::new(first * 64 + bit))
        })
    }

    /// How far apart in a count, a sum or an automaton two cells may stand, for it to know that they
    /// see each other. It is 14 for nine values.
    pub(crate) fn sight_range(&self) -> usize {
        (128 / self.value_count()).min(16)
    }

    pub(crate) fn sight(&self, cells: &[CellId]) -> Sight {
        let seen = |(rank, &cell): (usize, &CellId)| {
            let next = cells[rank + 1..].iter().take(self.sight_range()).enumerate();
            next.map(|(distance, &other)| u16::from(self.sees(cell, other)) << distance).sum()
        };
        cells.iter().enumerate().map(seen).collect()
    }

    /// The ways to fill some cells, heeding their sight if that is not too much work.
    pub(crate) fn diagram(&self, machine: Machine<'_>, left: &[Values], sight: &[u16]) -> Diagram {
        let values = self.value_count();
        Diagram::seeing(machine, values, left, sight, Diagram::NODE_LIMIT)
            .unwrap_or_else(|| Diagram::blind(machine, values, left))
    }

    /// The values that each cell takes in those ways. A sum that is too large to be exact keeps to
    /// its bounds, at least.
    pub(crate) fn ways(
        &self,
        machine: Machine<'_>,
        left: &[Values],
        sight: &[u16],
    ) -> Option<ByCell> {
        let values = self.value_count();
        if let Some(exact) = Diagram::seeing(machine, values, left, sight, Diagram::NODE_LIMIT) {
            return exact.values();
        }
        let mut taken = Diagram::blind(machine, values, left).values()?;
        if let Machine::Additive(additive) = machine {
            let (_, kept) = self.diagram(Machine::Free, left, sight).bounds(additive);
            taken.iter_mut().zip(kept).for_each(|(taken, kept)| *taken = *taken & kept);
        }
        (!taken.contains(&Values::NONE)).then_some(taken)
    }

    /// The values that each cell of a relation takes in some way to fill it from what is `left`.
    pub(crate) fn relation_ways(&self, unit: &Unit, left: &[Values]) -> Option<ByCell> {
        let relation = unit.relation.as_deref()?;
        let mut taken: ByCell = smallvec![Values::NONE; left.len()];
        if let [first, second] = *left {
            for value in first.iter() {
                let followers = relation.followers[value.index()] & second;
                taken[0].0 |= u32::from(!followers.is_empty()) << value.index();
                taken[1] |= followers;
            }
        } else if let Some(count) = unit.count().filter(|_| !self.has(UnitKind::AllDifferent)) {
            return count.narrow(left);
        } else if let Some(machine) = unit.constraint().machine() {
            return self.ways(machine, left, &relation.sight);
        } else {
            for row in relation.fitting_rows(left) {
                taken.iter_mut().zip(row).for_each(|(taken, &value)| *taken |= Values::only(value));
            }
        }
        (!taken[0].is_empty()).then_some(taken)
    }

    /// The values that every such way has.
    pub(crate) fn relation_needs(&self, unit: &Unit, left: &[Values]) -> Values {
        let Some(relation) = unit.relation.as_deref() else { return Values::NONE };
        let common = |a: Values, b: Values| a & b;
        let needs = if let [first, second] = *left {
            let ways = first.iter().flat_map(|a| {
                let followers = (relation.followers[a.index()] & second).iter();
                followers.map(move |b| Values::only(a) | Values::only(b))
            });
            ways.reduce(common)
        } else if let Some(machine) = unit.constraint().machine() {
            Some(self.diagram(machine, left, &relation.sight).needs())
        } else {
            relation.fitting_rows(left).map(|row| row.iter().copied().collect()).reduce(common)
        };
        needs.unwrap_or_default()
    }
}

impl Relation {
    /// The rows of a table that lie within `left`.
    pub fn fitting_rows<'a>(&'a self, left: &'a [Values]) -> impl Iterator<Item = &'a Vec<Value>> {
        self.rows.iter().filter(move |row| row.iter().zip(left).all(|(&v, left)| left.contains(v)))
    }
}

impl Constraint {
    /// Where its data lies, if it is a relation. Units that share that have one constraint.
    pub(crate) fn address(&self) -> Option<*const ()> {
        match self {
            Constraint::Table(rows) => Some(Arc::as_ptr(rows).cast()),
            Constraint::Count(count) => Some(Arc::as_ptr(count).cast()),
            Constraint::Linear(sum) => Some(Arc::as_ptr(sum).cast()),
            Constraint::Automaton(words) => Some(Arc::as_ptr(words).cast()),
            Constraint::ExactlyOnce
            | Constraint::AtMostOnce
            | Constraint::Sum(_)
            | Constraint::Blocks(_)
            | Constraint::Connected(_) => None,
        }
    }

    /// What reads its cells, if it is a count, a linear sum or an automaton.
    pub(crate) fn machine(&self) -> Option<Machine<'_>> {
        match self {
            Constraint::Count(count) => Some(Machine::Additive(Additive::Count(count))),
            Constraint::Linear(sum) => Some(Machine::Additive(Additive::Linear(sum))),
            Constraint::Automaton(words) => Some(Machine::Automaton(words)),
            Constraint::ExactlyOnce
            | Constraint::AtMostOnce
            | Constraint::Sum(_)
            | Constraint::Table(_)
            | Constraint::Blocks(_)
            | Constraint::Connected(_) => None,
        }
    }
}
