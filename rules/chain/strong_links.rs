//! The strong links that a technique allows, and the weak links between them.
//!
//! A *side* says that a value lies in one of some cells: it is one node of the link graph, or a
//! group of them. A strong link joins sides of which at most one is false: two for a base, and one
//! for each value of an almost locked set.

use std::ops::{Deref, Range};
use std::sync::Arc;

use hence::prelude::*;
use hence::smallvec::SmallVec;

use super::super::links::{Matrix, NodeSet, Part};
use super::almost_locked;

/// Ends a list, and stands for no side.
const NIL: u32 = u32::MAX;

/// The strong links that a technique may use.
#[derive(Clone, Copy)]
pub struct Kinds {
    /// A cell with two candidates.
    pub cells: bool,
    /// A value with two places in a unit.
    pub pairs: bool,
    /// A value whose places in a unit fall in two groups, each where another unit crosses it.
    pub groups: bool,
    /// An almost locked set of two cells or more.
    pub sets: bool,
}

impl Kinds {
    pub const X: Kinds = Kinds { cells: false, pairs: true, groups: false, sets: false };
    pub const XY: Kinds = Kinds { cells: true, pairs: false, groups: false, sets: false };
    pub const PLAIN: Kinds = Kinds { cells: true, ..Kinds::X };
    pub const GROUPED: Kinds = Kinds { groups: true, ..Kinds::PLAIN };
    pub const ALL: Kinds = Kinds { sets: true, ..Kinds::GROUPED };
    pub const ALS: Kinds = Kinds { sets: true, ..Kinds::XY };

    /// What names these kinds among the things that are kept of a position.
    pub fn variant(self) -> usize {
        let kinds = [self.cells, self.pairs, self.groups, self.sets];
        kinds.into_iter().fold(0, |key, kind| key << 1 | usize::from(kind))
    }

    /// Whether two values of one cell count as a weak link. Only mixed chains use that.
    pub fn mixes(self) -> bool {
        self.cells && self.pairs
    }
}

pub struct Side {
    pub value: Value,
    pub members: NodeSet,
    /// Its member, if it has only one.
    pub single: Option<Node>,
    /// The nodes that are false if it is true.
    pub excludes: NodeSet,
    last_port: u32,
}

/// What makes a link strong.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Base {
    /// The places for a value in a unit.
    Places(Set),
    /// The link's cells hold just these values, one more than there are cells.
    Cells(Values),
}

pub struct Strong {
    pub base: Base,
    /// Its places, or all the candidates of its cells.
    pub members: NodeSet,
    ports: Range<u32>,
}

/// A side's part in a strong link.
pub struct Port {
    pub side: u32,
    link: u32,
    /// The same side's port in an earlier link.
    earlier: u32,
}

/// The links of some kinds in one part of a position.
pub struct StrongLinks<'a> {
    pub grid: &'a Grid,
    pub part: Part<'a>,
    pub matrix: Arc<Matrix>,
    tables: Arc<Tables>,
}

/// What all the rules that scan a position with the same kinds share.
pub struct Tables {
    pub kinds: Kinds,
    pub sides: Vec<Side>,
    pub strong: Vec<Strong>,
    /// Each pair of sides that cannot both be true, once.
    pub weak: Vec<(u32, u32)>,
    ports: Vec<Port>,
}

impl Deref for StrongLinks<'_> {
    type Target = Tables;

    #[inline]
    fn deref(&self) -> &Tables {
        &self.tables
    }
}

impl<'a> StrongLinks<'a> {
    pub fn of(grid: &'a Grid, part: Part<'a>, kinds: Kinds, out: &mut Findings) -> Self {
        let matrix = part.matrix(out);
        let tables =
            part.shared(kinds.variant(), out, |_| Builder::build(grid, part.links, &matrix, kinds));
        StrongLinks { grid, part, matrix, tables }
    }

    pub fn candidates(&self, nodes: &NodeSet) -> impl Iterator<Item = Candidate> + Clone {
        nodes.iter().map(|node| self.part.links.candidate(node))
    }

    /// The cells of a link that is a cell or an almost locked set. Any other has none.
    pub fn cells(&self, link: &Strong) -> SmallVec<[CellId; 9]> {
        let members =
            self.candidates(&link.members).filter(|_| matches!(link.base, Base::Cells(_)));
        let mut cells: SmallVec<_> = members.map(Candidate::cell).collect();
        cells.dedup();
        cells
    }
}

impl Tables {
    #[inline]
    pub fn side(&self, side: u32) -> &Side {
        &self.sides[side as usize]
    }

    #[inline]
    pub fn link(&self, link: u32) -> &Strong {
        &self.strong[link as usize]
    }

    #[inline]
    pub fn ports(&self, link: &Strong) -> &[Port] {
        &self.ports[link.ports.start as usize..link.ports.end as usize]
    }

    /// The strong links that a side is in, the latest first.
    #[inline]
    pub fn links_of(&self, side: u32) -> impl Iterator<Item = u32> {
        let port = |port: u32| self.ports.get(port as usize);
        std::iter::successors(port(self.side(side).last_port), move |last| port(last.earlier))
            .map(|port| port.link)
    }
}

struct Builder<'a> {
    links: &'a Links,
    matrix: &'a Matrix,
    tables: Tables,
    /// For each node: its own side, and the latest entry of `groups` that ends with it.
    by_node: Vec<[u32; 2]>,
    /// Each group that is a side, and the entry before it.
    groups: Vec<(u32, u32)>,
}

impl<'a> Builder<'a> {
    fn build(grid: &Grid, links: &'a Links, matrix: &'a Matrix, kinds: Kinds) -> Tables {
        let room = links.nodes().len() * if kinds.sets { 3 } else { 1 };
        let tables = Tables {
            kinds,
            sides: Vec::with_capacity(room),
            strong: Vec::with_capacity(room),
            weak: Vec::with_capacity(4 * room),
            ports: Vec::with_capacity(2 * room),
        };
        let by_node = vec![[NIL; 2]; links.node_bound()];
        let mut builder = Builder { links, matrix, tables, by_node, groups: Vec::new() };
        for (id, set) in links.sets().map(|id| (id, links.set(id))).filter(|set| set.1.is_base) {
            match (set.set, links.members(id)) {
                (Set::Cell(cell), &[a, b]) if kinds.cells => {
                    builder.add_pair(Base::Cells(grid.candidates(cell)), id, [a, b]);
                }
                (Set::Places(..), &[a, b]) if kinds.pairs => {
                    builder.add_pair(Base::Places(set.set), id, [a, b]);
                }
                (Set::Places(unit, value), _) if kinds.groups && set.is_cover => {
                    builder.add_groups(id, grid.spots(unit, value), grid.unit(unit).crossings());
                }
                _ => {}
            }
        }
        if kinds.sets {
            builder.add_sets(grid);
        }
        builder.add_weak_links();
        builder.tables
    }

    #[inline]
    fn add_pair(&mut self, base: Base, set: SetId, [a, b]: [Node; 2]) {
        let sides = [self.single(a), self.single(b)];
        if !sides.contains(&NIL) {
            self.add_link(base, self.matrix.members(set), &sides);
        }
    }

    /// Links each group of a base's places, where another unit crosses its own, to the rest.
    fn add_groups(&mut self, set: SetId, spots: Spots, crossings: &[hence::graph::Crossing]) {
        let (links, all) = (self.links, self.matrix.members(set));
        let Set::Places(_, value) = links.set(set).set else { return };
        for crossing in crossings {
            let (group, rest) = (spots & crossing.here, spots - crossing.here);
            if group.is_empty() || rest.is_empty() || group.single().is_some() {
                continue;
            }
            // Two groups that do not meet are each found from the other: one will do.
            let holds = |other: Spots| rest.within(other) && (other != rest || group < rest);
            if rest.single().is_some() || crossings.iter().any(|c| holds(c.here & spots)) {
                let crossed = Set::Places(crossing.other, value);
                let inside =
                    |&node: &Node| links.sets_of(node).iter().any(|&s| links.set(s).set == crossed);
                let group = NodeSet::of(links, links.members(set).iter().copied().filter(inside));
                let rest = all.clone() - &group;
                let sides = [self.side(value, group), self.side(value, rest)];
                if !sides.contains(&NIL) {
                    self.add_link(Base::Places(links.set(set).set), all, &sides);
                }
            }
        }
    }

    fn add_sets(&mut self, grid: &Grid) {
        let (links, matrix, mut in_cell) =
            (self.links, self.matrix, vec![None; grid.graph().cells().len()]);
        for set in links.sets() {
            let Set::Cell(cell) = links.set(set).set else { break };
            in_cell[cell.index()] = Some(matrix.members(set));
        }
        // The sets of a unit have the same few sides over and over, so those are cached.
        let mut met = [(None, NIL); 256];
        almost_locked::each(
            grid,
            |cell| in_cell[cell.index()].is_some(),
            |unit, spots, values| {
                let mut members = NodeSet::over(links);
                grid.unit(unit)
                    .cells_at(spots)
                    .filter_map(|cell| in_cell[cell.index()])
                    .for_each(|cell| members |= cell);
                let sides = self.add_set(&members, values, |builder, value| {
                    let key = (unit, value, spots & grid.spots(unit, value));
                    let hash = 29 * value.index() + key.2.bits() as usize;
                    let entry = &mut met[hash % 256];
                    if entry.0 != Some(key) {
                        *entry = (Some(key), builder.side(value, &members & matrix.value(value)));
                    }
                    entry.1
                });
                if self.tables.kinds.mixes() {
                    let mut seen = NodeSet::over(links);
                    for side in sides.iter().map(|&side| self.tables.side(side)) {
                        seen |= &(&side.excludes & matrix.value(side.value));
                    }
                    almost_locked::bends(
                        grid,
                        links,
                        matrix,
                        (&members, values),
                        &seen,
                        |bent, values| {
                            self.add_set(&bent, values, |builder, value| {
                                builder.side(value, &bent & matrix.value(value))
                            });
                        },
                    );
                }
            },
        );
    }

    /// Adds an almost locked set, and gives its sides.
    #[inline]
    fn add_set(
        &mut self,
        members: &NodeSet,
        values: Values,
        mut side: impl FnMut(&mut Self, Value) -> u32,
    ) -> SmallVec<[u32; 12]> {
        let (mut sides, mut len) = ([NIL; 12], 0);
        for value in values.iter() {
            sides[len] = side(self, value);
            len += usize::from(sides[len] != NIL);
        }
        if len > 1 {
            self.add_link(Base::Cells(values), members, &sides[..len]);
        }
        SmallVec::from_buf_and_len(sides, len)
    }

    #[inline(always)]
    fn add_link(&mut self, base: Base, members: &NodeSet, sides: &[u32]) {
        let Tables { strong, ports, sides: all, .. } = &mut self.tables;
        let (link, start) = (strong.len() as u32, ports.len() as u32);
        for (port, &side) in (start..).zip(sides) {
            let earlier = std::mem::replace(&mut all[side as usize].last_port, port);
            ports.push(Port { side, link, earlier });
        }
        strong.push(Strong { base, members: members.clone(), ports: start..ports.len() as u32 });
    }

    /// The side of one node. If it excludes nothing, no chain can use it: `NIL`.
    #[inline]
    fn single(&mut self, node: Node) -> u32 {
        if self.by_node[node.index()][0] == NIL {
            let (links, matrix, value) =
                (self.links, self.matrix, self.links.candidate(node).value());
            let excludes = match self.tables.kinds {
                kinds if kinds.mixes() => matrix.weak(node).clone(),
                Kinds { cells: false, .. } => matrix.weak(node) & matrix.value(value),
                _ => matrix.weak(node).clone() - matrix.members(links.sets_of(node)[0]),
            };
            let side = self.add_side(value, NodeSet::only(links, node), Some(node), excludes);
            self.by_node[node.index()][0] = side;
        }
        self.by_node[node.index()][0]
    }

    /// The same for one node or several.
    #[inline]
    fn side(&mut self, value: Value, members: NodeSet) -> u32 {
        let (mut count, mut last, mut excludes) = (0, Node::new(0), NodeSet::every(self.links));
        members.for_each(|node| {
            (count, last) = (count + 1, node);
            excludes &= self.matrix.weak(node);
        });
        if count < 2 {
            return if count == 1 { self.single(last) } else { NIL };
        }
        let is_same = |&group: &u32| self.tables.side(group).members == members;
        if let Some(known) = self.groups_to(last).find(is_same) {
            return known;
        }
        let side = self.add_side(value, members, None, excludes);
        if side == NIL {
            return NIL;
        }
        let earlier =
            std::mem::replace(&mut self.by_node[last.index()][1], self.groups.len() as u32);
        self.groups.push((side, earlier));
        side
    }

    #[inline(always)]
    fn add_side(
        &mut self,
        value: Value,
        members: NodeSet,
        single: Option<Node>,
        excludes: NodeSet,
    ) -> u32 {
        if excludes.is_empty() {
            return NIL;
        }
        self.tables.sides.push(Side { value, members, single, excludes, last_port: NIL });
        self.tables.sides.len() as u32 - 1
    }

    /// The groups that end with a node.
    #[inline]
    fn groups_to(&self, node: Node) -> impl Iterator<Item = u32> {
        let entry = |entry: u32| self.groups.get(entry as usize);
        std::iter::successors(entry(self.by_node[node.index()][1]), move |last| entry(last.1))
            .map(|entry| entry.0)
    }

    /// Those on one value come first. A group has no others, since no one cover would hold them.
    fn add_weak_links(&mut self) {
        let (mut weak, mut across) = (std::mem::take(&mut self.tables.weak), Vec::new());
        let (sides, mut counts) = (&self.tables.sides, [0usize; Value::LIMIT]);
        sides.iter().for_each(|side| counts[side.value.index() % Value::LIMIT] += 1);
        let words = counts.iter().max().map_or(0, |most| most.div_ceil(64));
        // The sides so far of each value; and for each node, a bit for each of those that excludes it.
        let values = counts.iter().rposition(|&count| count > 0).map_or(0, |last| last + 1);
        let (mut ranked, mut counts) = (vec![NIL; values * words * 64], [0; Value::LIMIT]);
        let mut excluding = vec![0u64; self.links.node_bound() * words];
        let mut singles = NodeSet::over(self.links);
        for (index, side) in (0..).zip(sides).filter(|side| side.1.last_port != NIL) {
            let (value, count) = (self.matrix.value(side.value), &mut counts[side.value.index()]);
            let ranked = &mut ranked[side.value.index() * words * 64..];
            for word in 0..usize::div_ceil(*count, 64) {
                let mut earlier = u64::MAX;
                match side.single {
                    Some(node) => earlier = excluding[node.index() * words + word],
                    None => {
                        side.members.for_each(|it| earlier &= excluding[it.index() * words + word])
                    }
                }
                while earlier != 0 {
                    weak.push((ranked[word * 64 + earlier.trailing_zeros() as usize], index));
                    earlier &= earlier - 1;
                }
            }
            let (word, bit) = (*count / 64, 1 << (*count % 64));
            (&side.excludes & value).for_each(|node| excluding[node.index() * words + word] |= bit);
            (ranked[*count], *count) = (index, *count + 1);
            if let Some(node) = side.single {
                let others = (&side.excludes & &singles) - value;
                others.for_each(|other| across.push((self.by_node[other.index()][0], index)));
                singles.insert(node);
            }
        }
        weak.append(&mut across);
        self.tables.weak = weak;
    }
}

/// The sides that each side is weakly linked to.
pub struct Neighbours {
    starts: Vec<u32>,
    sides: Vec<u32>,
}

impl Neighbours {
    pub fn new(tables: &Tables) -> Neighbours {
        let (mut starts, mut sides) =
            (vec![0; tables.sides.len() + 1], vec![0; 2 * tables.weak.len()]);
        let both_ways = || tables.weak.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
        both_ways().for_each(|(side, _)| starts[side as usize] += 1);
        for side in 1..starts.len() {
            starts[side] += starts[side - 1];
        }
        both_ways().for_each(|(side, other)| {
            starts[side as usize] -= 1;
            sides[starts[side as usize] as usize] = other;
        });
        Neighbours { starts, sides }
    }

    pub fn of(&self, side: u32) -> &[u32] {
        &self.sides[self.starts[side as usize] as usize..self.starts[side as usize + 1] as usize]
    }
}
