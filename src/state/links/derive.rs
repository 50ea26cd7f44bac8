//! What each kind of unit gives to the link graph.

use super::{Links, Lists, Node, SetInfo};
use crate::graph::{Candidate, CellId, Connected, Constraint, UnitId, UnitKind, Values};
use crate::state::{ByCell, Grid};
use crate::step::Set;

/// The pairs of candidates that one sum, relation or line forbids. Listing them is most of the cost
/// of a link graph, so they are kept for as long as the unit's candidates stay as they were.
#[derive(Clone, Debug, Default)]
pub(crate) struct UnitPairs {
    /// The candidates of each of its cells, and whether the cell is open.
    cells: Vec<(Values, bool)>,
    pairs: Vec<[Candidate; 2]>,
    /// The values that a relation cannot do without, and that none of its cells holds yet.
    needs: Values,
}

/// The most that the edges of a diagram, times its cells, may come to if it is to give pairs.
const PAIRING_LIMIT: usize = 1 << 20;

/// The most cells of a relation whose needs are bases. No chain gains from a larger one.
const NEEDING_LIMIT: usize = 100;

impl Links {
    /// The link graph of a position.
    pub fn of(grid: &Grid) -> Links {
        Links::derive(grid, &mut Vec::new(), &mut || true)
    }

    /// The same, with what is `known` of each unit. Once `in_time` fails, units give no more pairs.
    pub(crate) fn derive(
        grid: &Grid,
        known: &mut Vec<UnitPairs>,
        in_time: &mut dyn FnMut() -> bool,
    ) -> Links {
        let graph = grid.graph();
        let open = graph.cells().filter(|&cell| grid.is_open(cell));
        let count: usize = open.clone().map(|cell| grid.candidates(cell).len()).sum();
        let (mut candidates, mut sets) = (Vec::with_capacity(count), Vec::with_capacity(2 * count));
        let mut members = Lists::with_capacity(2 * count, 4 * count);
        let mut first = vec![0; graph.cells().len()];
        for cell in open {
            let start = candidates.len();
            grid.candidates(cell).at(cell).for_each(|candidate| candidates.push(candidate));
            first[cell.index()] = start as u32;
            members.push((start..candidates.len()).map(Node::new));
            sets.push(SetInfo {
                set: Set::Cell(cell),
                course: None,
                is_base: true,
                is_cover: true,
            });
        }
        let node = |c: Candidate| {
            let lower = grid.candidates(c.cell()) & Values(!(u32::MAX << c.value().index()));
            Node(first[c.cell().index()] + lower.len() as u32)
        };

        let (mut pairs, mut scratch) = (Vec::new(), None);
        for id in graph.units() {
            let (unit, is_cover) = (grid.unit(id), grid.unit(id).is(UnitKind::AllDifferent));
            if !unit.only_differs() {
                known.resize(graph.units().len(), UnitPairs::default());
                known[id.index()].renew(grid, id, &mut scratch, in_time);
            }
            let (needs, values) = match unit.constraint() {
                Constraint::ExactlyOnce => (grid.needs(id), grid.needs(id)),
                Constraint::AtMostOnce | Constraint::Sum(_) => (grid.needs(id), graph.values()),
                Constraint::Table(_)
                | Constraint::Count(_)
                | Constraint::Linear(_)
                | Constraint::Automaton(_) => [known[id.index()].needs; 2].into(),
                Constraint::Blocks(_) | Constraint::Connected(_) => (Values::NONE, Values::NONE),
            };
            for value in values.iter() {
                let (set, is_base) = (Set::Places(id, value), needs.contains(value));
                if !is_cover {
                    let places = unit.cells().iter().map(|&cell| Candidate::new(cell, value));
                    members.push(places.filter(|&place| grid.has(place)).map(node));
                } else if is_base || grid.spots(id, value).len() > 1 {
                    let places = unit.cells_at(grid.spots(id, value));
                    members.push(places.map(|cell| node(Candidate::new(cell, value))));
                } else {
                    continue;
                }
                sets.push(SetInfo { set, course: Some(unit.course()), is_base, is_cover });
            }
            if !unit.only_differs() {
                let both_ways = known[id.index()].pairs.iter().flat_map(|&[a, b]| [[a, b], [b, a]]);
                pairs.extend(both_ways.map(|[a, b]| (node(a), node(b), id)));
            }
        }

        pairs.sort_unstable();
        pairs.dedup_by_key(|pair| (pair.0, pair.1));
        let (mut by_units, mut rest) = (Lists::with_capacity(0, pairs.len()), &pairs[..]);
        for node in (0..count).map(Node::new).take_while(|_| !pairs.is_empty()) {
            let own;
            (own, rest) = rest.split_at(rest.iter().take_while(|pair| pair.0 == node).count());
            by_units.push(own.iter().map(|pair| (pair.1, pair.2)));
        }
        Links::new(candidates, sets, members, by_units)
    }
}

impl UnitPairs {
    /// `scratch` is a copy of the grid to suppose things on, once a line has needed one.
    fn renew(
        &mut self,
        grid: &Grid,
        id: UnitId,
        scratch: &mut Option<Grid>,
        in_time: &mut dyn FnMut() -> bool,
    ) {
        let (unit, graph) = (grid.unit(id), grid.graph());
        let cells = unit.cells().iter().map(|&cell| (grid.candidates(cell), grid.is_open(cell)));
        if cells.clone().eq(self.cells.iter().copied()) {
            return;
        }
        *self = UnitPairs::default();
        let mut pairs = Vec::new();
        let open = || unit.cells().iter().copied().enumerate().filter(|open| grid.is_open(open.1));
        let along = grid.along(id);
        if let Some(piece) = unit.connected() {
            let pairs = bottleneck_pairs(grid, unit.cells(), piece);
            *self = UnitPairs { cells: cells.collect(), pairs, needs: Values::NONE };
            return;
        }
        let placed = unit.cells().iter().filter_map(|&cell| grid.value(cell)).collect();
        let needs = match along.len() {
            ..=NEEDING_LIMIT => graph.relation_needs(unit, &along) - placed,
            _ => Values::NONE,
        };
        // One pass over a diagram gives all its pairs.
        let read = unit.constraint().machine().zip(unit.relation.as_deref());
        let diagram = read.map(|(machine, it)| graph.diagram(machine, &along, &it.sight));
        let is_vast =
            diagram.as_ref().is_some_and(|it| it.edges.len() * along.len() > PAIRING_LIMIT);
        let mut beside = diagram.filter(|_| !is_vast).map(|it| it.beside(graph.values().len()));
        for (rank, cell) in open().skip(1).filter(|_| !is_vast) {
            for supposed in grid.candidates(cell).at(cell) {
                if !in_time() {
                    return;
                }
                let left = match &mut beside {
                    Some(beside) => {
                        Some(std::mem::take(&mut beside[rank][supposed.value().index()]))
                    }
                    None if unit.is(UnitKind::Line) => {
                        scratch.get_or_insert_with(|| grid.clone()).line_with(id, supposed)
                    }
                    None => grid.fillings(id, Some(supposed)),
                };
                for (earlier, other) in open().take_while(|open| open.0 < rank) {
                    let mut kept = left.as_ref().map_or(Values::NONE, |left| left[earlier]);
                    if graph.unit_joining(cell, other).is_some() {
                        kept |= Values::only(supposed.value());
                    }
                    pairs.extend((grid.candidates(other) - kept).at(other).map(|c| [c, supposed]));
                }
            }
        }
        *self = UnitPairs { cells: cells.collect(), pairs, needs };
    }
}

/// The cells of a piece that cannot both be left out of it. What a loop forbids takes more than two.
fn bottleneck_pairs(grid: &Grid, cells: &[CellId], piece: &Connected) -> Vec<[Candidate; 2]> {
    let mut known = Vec::from_iter(cells.iter().map(|&cell| piece.known(grid.candidates(cell))));
    let open = Vec::from_iter((0..cells.len()).filter(|&rank| known[rank].is_none()));
    let is_dear = piece.is_loop() || open.len() * cells.len() > PAIRING_LIMIT;
    let others =
        |rank: usize| (grid.candidates(cells[rank]) - Values::only(piece.value())).at(cells[rank]);
    let mut pairs = Vec::new();
    for &rank in open.iter().filter(|_| !is_dear) {
        known[rank] = Some(false);
        let needed = piece.bottlenecks(&known).into_iter().flatten().filter(|it| it.1);
        for (needed, _) in needed {
            pairs.extend(others(rank).flat_map(|a| others(needed).map(move |b| [a, b])));
        }
        known[rank] = None;
    }
    pairs
}

impl Grid {
    /// The values that each cell of a line can take beside a candidate, if the line allows that.
    fn line_with(&mut self, id: UnitId, supposed: Candidate) -> Option<ByCell> {
        let (mark, cell) = (self.mark(), supposed.cell());
        let others = self.candidates(cell) - Values::only(supposed.value());
        others.at(cell).for_each(|other| self.eliminate(other));
        let left = self.line(id).map(|line| {
            let mut narrowed = line.narrowed().peekable();
            let left = |&cell: &CellId| match narrowed.next_if(|next| next.0 == cell) {
                Some((_, values)) => values,
                None => self.candidates(cell),
            };
            line.cells().iter().map(left).collect()
        });
        self.undo(mark);
        left
    }
}
