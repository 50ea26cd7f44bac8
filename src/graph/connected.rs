//! The primitive that holds the cells with one value together: as one piece, or as one loop.

use super::{ByCell, Value, Values};
use crate::language::{Phrase, phrase};

/// The cells with one value, which are *chosen*, form one piece. At least one is chosen.
///
/// It is a small graph of its own, of *points* and *links*. In a piece, the cell of each rank is the
/// point of that number. In a loop it is the link, and each point has two chosen links or none.
///
/// ```
/// use hence::graph::{Connected, Value};
///
/// let triangle = Connected::one_loop(Value::new(1), [[0, 1], [1, 2], [2, 0]]);
/// assert!(triangle.accepts(&[1, 1, 1].map(Value::new)) && !triangle.accepts(&[1, 1, 0].map(Value::new)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Connected {
    value: Value,
    is_loop: bool,
    links: Vec<[u32; 2]>,
    /// Point by point: each neighbour, with the link to it.
    around: Vec<(u32, u32)>,
    starts: Vec<u32>,
}

/// What is known of the cell of each rank: that it is chosen, that it is not, or neither.
pub type Known<'a> = &'a [Option<bool>];

impl Connected {
    /// One piece of `len` cells, of which those of these ranks are neighbours.
    pub fn one_piece(
        value: Value,
        len: usize,
        neighbours: impl IntoIterator<Item = [usize; 2]>,
    ) -> Connected {
        Connected::new(value, false, len, neighbours.into_iter().collect())
    }

    /// One loop that never meets itself. Each cell is an edge between two points, numbered from 0.
    pub fn one_loop(value: Value, ends: impl IntoIterator<Item = [usize; 2]>) -> Connected {
        Connected::new(value, true, 0, ends.into_iter().collect())
    }

    fn new(value: Value, is_loop: bool, points: usize, links: Vec<[usize; 2]>) -> Connected {
        let points = links.as_flattened().iter().fold(points, |most, &end| most.max(end + 1));
        let mut starts = vec![0; points + 1];
        links.as_flattened().iter().for_each(|&end| starts[end] += 1);
        (1..=points).for_each(|point| starts[point] += starts[point - 1]);
        let mut around = vec![(0, 0); 2 * links.len()];
        for (link, &[a, b]) in links.iter().enumerate().rev() {
            for (from, to) in [(a, b), (b, a)] {
                starts[from] -= 1;
                around[starts[from] as usize] = (to as u32, link as u32);
            }
        }
        let links = links.iter().map(|ends| ends.map(|end| end as u32)).collect();
        Connected { value, is_loop, links, around, starts }
    }

    /// The value of its chosen cells.
    #[inline]
    pub fn value(&self) -> Value {
        self.value
    }

    /// Whether its cells are the edges of a loop.
    #[inline]
    pub fn is_loop(&self) -> bool {
        self.is_loop
    }

    /// How many points it has.
    #[inline]
    pub fn points(&self) -> usize {
        self.starts.len() - 1
    }

    /// The two points of a link.
    #[inline]
    pub fn ends(&self, link: usize) -> [usize; 2] {
        self.links[link].map(|end| end as usize)
    }

    /// Each neighbour of a point, with the link to it.
    #[inline]
    pub fn around(&self, point: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
        let around = &self.around[self.starts[point] as usize..self.starts[point + 1] as usize];
        around.iter().map(|&(next, link)| (next as usize, link as usize))
    }

    /// What these candidates say of a cell.
    #[inline]
    pub fn known(&self, candidates: Values) -> Option<bool> {
        let may_be = candidates.contains(self.value);
        (!may_be || candidates == Values::only(self.value)).then_some(may_be)
    }

    /// Whether cells with these values meet it.
    pub fn accepts(&self, values: &[Value]) -> bool {
        let is_chosen = |rank: usize| values[rank] == self.value;
        let degree = |point| self.around(point).filter(|&(_, link)| is_chosen(link)).count();
        let is_on = |point| if self.is_loop { degree(point) > 0 } else { is_chosen(point) };
        let Some(first) = (0..self.points()).find(|&point| is_on(point)) else { return false };
        let reached =
            self.flood(first, |next, link| is_chosen(if self.is_loop { link } else { next }));
        (0..self.points()).all(|point| {
            reached[point] == is_on(point) && (!self.is_loop || matches!(degree(point), 0 | 2))
        })
    }

    /// Whether each point is reached from one, by the steps that `passes` allows to a point over a link.
    pub fn flood(&self, from: usize, mut passes: impl FnMut(usize, usize) -> bool) -> Vec<bool> {
        let (mut reached, mut waiting) = (vec![false; self.points()], vec![from]);
        reached[from] = true;
        while let Some(point) = waiting.pop() {
            for (next, link) in self.around(point) {
                if !reached[next] && passes(next, link) {
                    reached[next] = true;
                    waiting.push(next);
                }
            }
        }
        reached
    }

    /// In a piece: the open cells that its chosen ones cannot do without (`true`) or cannot reach
    /// (`false`). It gives `None` if they are parted already, and nothing for a loop.
    pub fn bottlenecks(&self, known: Known<'_>) -> Option<Vec<(usize, bool)>> {
        let root = known.iter().position(|&known| known == Some(true));
        let (Some(root), false) = (root, self.is_loop) else { return Some(Vec::new()) };
        /// A point on the path of a depth-first walk.
        struct Visit {
            point: u32,
            /// Its next neighbour, among `around`.
            next: u32,
            /// The earliest point that it or those below it touch, and whether one of them is chosen.
            low: u32,
            has_chosen: bool,
        }
        let (mut times, mut time, mut found) = (vec![0; known.len()], 1, Vec::new());
        let mut visit =
            Visit { point: root as u32, next: self.starts[root], low: 1, has_chosen: true };
        let mut path = Vec::with_capacity(known.len());
        times[root] = time;
        loop {
            if visit.next < self.starts[visit.point as usize + 1] {
                let point = self.around[visit.next as usize].0;
                visit.next += 1;
                let (seen, own) = (times[point as usize], known[point as usize]);
                if seen > 0 {
                    visit.low = visit.low.min(seen);
                } else if own != Some(false) {
                    time += 1;
                    times[point as usize] = time;
                    let (next, has_chosen) = (self.starts[point as usize], own.is_some());
                    let below = Visit { point, next, low: time, has_chosen };
                    path.push(std::mem::replace(&mut visit, below));
                }
                continue;
            }
            let Some(above) = path.pop() else { break };
            let (below, point) = (std::mem::replace(&mut visit, above), visit.point as usize);
            if below.has_chosen && below.low >= times[point] && known[point].is_none() {
                found.push((point, true));
            }
            visit.low = visit.low.min(below.low);
            visit.has_chosen |= below.has_chosen;
        }
        for (rank, &own) in known.iter().enumerate().filter(|it| times[it.0] == 0) {
            match own {
                Some(true) => return None,
                Some(false) => {}
                None => found.push((rank, false)),
            }
        }
        found.sort_unstable();
        found.dedup();
        Some(found)
    }

    /// If its chosen cells are parted: two of them, and a wall of unchosen cells between them, of which
    /// none can be spared. The first of the two lies on the smaller side.
    pub fn wall(&self, known: Known<'_>) -> Option<([usize; 2], Vec<usize>)> {
        let chosen = || (0..known.len()).filter(|&rank| known[rank] == Some(true));
        let point = |rank: usize| if self.is_loop { self.ends(rank)[0] } else { rank };
        let rank = |next: usize, link: usize| if self.is_loop { link } else { next };
        let first = chosen().next()?;
        let own = self.flood(point(first), |next, link| known[rank(next, link)] != Some(false));
        let second = chosen().find(|&rank| !own[point(rank)])?;
        let touches = |rank: usize, side: &[bool]| match self.is_loop {
            true => self.ends(rank).iter().any(|&end| side[end]),
            false => self.around(rank).any(|(next, _)| side[next]),
        };
        let other = self.flood(point(second), |next, link| !touches(rank(next, link), &own));
        let is_wall = |&rank: &usize| {
            known[rank] == Some(false) && touches(rank, &own) && touches(rank, &other)
        };
        let size = |side: &[bool]| side.iter().filter(|&&inside| inside).count();
        let ends = if size(&own) <= size(&other) { [first, second] } else { [second, first] };
        Some((ends, (0..known.len()).filter(is_wall).collect()))
    }

    /// What is left to each cell, unless it plainly cannot be met. It is exact on a full grid.
    pub(crate) fn narrow(&self, left: &[Values]) -> Option<ByCell> {
        if let Some(values) = left.iter().map(|left| left.single()).collect::<Option<Vec<_>>>() {
            return self.accepts(&values).then(|| left.into());
        }
        let known = Vec::from_iter(left.iter().map(|&left| self.known(left)));
        let mut found = self.bottlenecks(&known)?;
        for point in (0..self.points()).filter(|_| self.is_loop) {
            let links = |state| {
                self.around(point).map(|it| it.1).filter({
                    let known = &known;
                    move |&link| known[link] == state
                })
            };
            match (links(Some(true)).count(), links(None).count()) {
                (1, 0) | (3.., _) => return None,
                (1, 1) => found.extend(links(None).map(|link| (link, true))),
                (0, 1) | (2, _) => found.extend(links(None).map(|link| (link, false))),
                _ => {}
            }
        }
        let (mut left, own) = (ByCell::from(left), Values::only(self.value));
        for (rank, is_chosen) in found {
            left[rank] = if is_chosen { left[rank] & own } else { left[rank] - own };
        }
        (!left.contains(&Values::NONE)).then_some(left)
    }

    /// Why it does not suit a unit of `len` cells, in a graph of so many values.
    pub(super) fn check(&self, len: usize, values: usize) -> Result<(), Phrase> {
        let own = if self.is_loop { self.links.len() } else { self.points() };
        if own != len || self.value.index() >= values {
            Err(phrase!(
                "has {len} cells, and connects {own} or a value that this graph lacks",
                "a {len} cases, et en relie {own} ou une valeur absente de ce graphe"
            ))
        } else if self.links.iter().any(|[a, b]| a == b) {
            Err(phrase!("links a point to itself", "relie un point à lui-même"))
        } else {
            Ok(())
        }
    }
}
