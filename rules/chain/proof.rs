//! Turns a chain into steps, with a count for their reason.
//!
//! The bases are the strong links, in order. A link of `n` cells gives those cells, and a cover for
//! each of the `n - 1` values that the chain neither enters nor leaves by. Then comes the cover of
//! the weak link that follows it. `reading` relies on this order.

use hence::prelude::*;
use smallvec::SmallVec;

use super::web::{Base, Web, units_holding};

/// A strong link as a chain takes it: if `entry` is false, `exit` is true.
#[derive(Clone, Copy)]
pub struct Hop {
    pub link: u32,
    pub entry: u32,
    pub exit: u32,
}

/// What a scan has eliminated so far, so that it lists no step that adds nothing.
pub struct Tally<const W: usize>(Vec<Cells<W>>);

impl<const W: usize> Tally<W> {
    pub fn new(grid: &Board<W>) -> Self {
        Tally(vec![Cells::NONE; grid.graph().values().len()])
    }

    pub fn lacks(&self, candidate: Candidate) -> bool {
        !self.0[candidate.value().index()].contains(candidate.cell())
    }

    /// Reports these eliminations, if any is new.
    pub fn eliminate(
        &mut self,
        lost: impl Iterator<Item = Candidate>,
        out: &mut Findings,
        why: impl FnOnce() -> Reason,
    ) -> Flow {
        let lost: SmallVec<[Candidate; 16]> = lost.collect();
        if !lost.iter().any(|&c| self.lacks(c)) {
            return CONTINUE;
        }
        lost.iter().for_each(|c| self.0[c.value().index()] |= Cells::only(c.cell()));
        out.eliminate(lost, why)
    }

    /// Whether anything new would go if this node were true.
    pub fn gains_by_lock(&self, web: &Web<W>, node: u32) -> bool {
        let node = web.node(node);
        !node.sees.within(self.0[node.value.index()])
    }

    /// Whether anything new would go if one of two nodes that clash were true.
    pub fn gains_by_clash(&self, web: &Web<W>, a: u32, b: u32) -> bool {
        let (a, b) = (web.node(a), web.node(b));
        match a.cell {
            Some(cell) if a.value != b.value => {
                let rest =
                    web.grid.candidates(cell) - Values::only(a.value) - Values::only(b.value);
                rest.at(cell).any(|c| self.lacks(c))
            }
            _ => !(a.sees & b.sees).within(self.0[a.value.index()]),
        }
    }

    pub fn gains_by_loop(&self, web: &Web<W>, chain: &[Hop]) -> bool {
        chain.iter().zip(chain.iter().cycle().skip(1)).any(|(hop, next)| {
            let mut nodes = web.ports(web.link(hop.link)).iter().map(|port| port.node);
            self.gains_by_clash(web, hop.exit, next.entry)
                || nodes.any(|n| n != hop.entry && n != hop.exit && self.gains_by_lock(web, n))
        })
    }
}

/// Some candidates of a chain that one cover must hold.
pub struct Joint<const W: usize> {
    cells: Cells<W>,
    values: Values,
    /// The sets that would do.
    pub covers: SmallVec<[Set; 3]>,
}

impl<const W: usize> Joint<W> {
    pub fn of_value(grid: &Board<W>, cells: Cells<W>, value: Value) -> Self {
        let covers = units_holding(grid, cells).map(|unit| Set::Places(unit, value)).collect();
        Joint { cells, values: Values::only(value), covers }
    }

    fn between(web: &Web<W>, hop: Hop, next: Hop) -> Self {
        let (a, b) = (web.node(hop.exit), web.node(next.entry));
        if let Some(cell) = a.cell.filter(|_| a.value != b.value) {
            let values = Values::only(a.value) | Values::only(b.value);
            return Joint {
                cells: a.cells,
                values,
                covers: [Set::Cell(cell)].into_iter().collect(),
            };
        }
        let mut joint = Joint::of_value(&web.grid, a.cells | b.cells, a.value);
        // A cover that holds a whole strong link makes locked candidates, and no chain.
        for link in [hop.link, next.link].map(|link| web.link(link)) {
            joint.covers.retain(|cover| match (*cover, link.base) {
                (Set::Places(unit, _), Base::Places(..)) => {
                    !link.cells.within(web.grid.cells(unit))
                }
                _ => true,
            });
        }
        joint
    }

    /// What one of its covers holds besides.
    fn rest(&self, grid: &Grid, cover: Set) -> impl Iterator<Item = Candidate> {
        let is_own =
            |c: &Candidate| self.cells.contains(c.cell()) && self.values.contains(c.value());
        grid.members(cover).filter(move |c| !is_own(c))
    }
}

/// The bases of a strong link.
pub fn bases<const W: usize>(web: &Web<W>, hop: Hop) -> impl Iterator<Item = Set> {
    let link = web.link(hop.link);
    let (places, cells) = match link.base {
        Base::Places(unit, value) => (Some(Set::Places(unit, value)), Cells::NONE),
        Base::Cells(_) => (None, link.cells),
    };
    places.into_iter().chain(cells.iter().map(Set::Cell))
}

/// The joints within a strong link: the other values of an almost locked set.
pub fn inner_joints<const W: usize>(web: &Web<W>, hop: Hop) -> impl Iterator<Item = Joint<W>> {
    let link = web.link(hop.link);
    let ends: Values = [hop.entry, hop.exit].map(|node| web.node(node).value).into_iter().collect();
    let values = if let Base::Cells(values) = link.base { values - ends } else { Values::NONE };
    values.iter().map(|v| Joint::of_value(&web.grid, link.cells & web.grid.places(v), v))
}

fn joints<const W: usize>(web: &Web<W>, chain: &[Hop], closed: bool) -> Vec<Joint<W>> {
    let mut joints = Vec::with_capacity(2 * chain.len());
    for (rank, &hop) in chain.iter().enumerate() {
        joints.extend(inner_joints(web, hop));
        let next = chain.get(rank + 1).or(chain.first().filter(|_| closed));
        joints.extend(next.map(|&next| Joint::between(web, hop, next)));
    }
    joints
}

/// Whether each weak link lies in one cell or unit. In a variant, groups can see each other without.
pub fn is_provable<const W: usize>(web: &Web<W>, chain: &[Hop], closed: bool) -> bool {
    let nexts = chain[1..].iter().chain(chain.first().filter(|_| closed));
    chain.iter().zip(nexts).all(|(&hop, &next)| !Joint::between(web, hop, next).covers.is_empty())
}

/// Why one end of a provable chain is true.
pub fn open<const W: usize>(web: &Web<W>, chain: &[Hop]) -> Reason {
    let covers = joints(web, chain, false).into_iter().map(|joint| joint.covers[0]);
    Reason::count(chain.iter().flat_map(|&hop| bases(web, hop)), covers)
}

/// Reports what a provable loop removes. A joint that lies in two units clears both, but a count
/// names one: the more fruitful comes first, and the other in a step of its own.
pub fn closed<const W: usize>(
    web: &Web<W>,
    chain: &[Hop],
    tally: &mut Tally<W>,
    out: &mut Findings,
) -> Flow {
    let mut joints = joints(web, chain, true);
    for joint in joints.iter_mut().filter(|joint| joint.covers.len() > 1) {
        let mut covers = joint.covers.clone();
        covers.sort_by_key(|&cover| std::cmp::Reverse(joint.rest(&web.grid, cover).count()));
        joint.covers = covers;
    }
    for rank in 0..joints.iter().map(|joint| joint.covers.len()).max().unwrap_or(0) {
        let cover = |joint: &Joint<W>| *joint.covers.get(rank).unwrap_or(&joint.covers[0]);
        let lost = joints.iter().flat_map(|joint| joint.rest(&web.grid, cover(joint)));
        tally.eliminate(lost, out, || {
            Reason::count(chain.iter().flat_map(|&hop| bases(web, hop)), joints.iter().map(cover))
        })?;
    }
    CONTINUE
}
