//! Which edges of a loop make a cut between them, and how many of those are lines.
//!
//! Take a spanning forest of some edges. Each other edge closes a ring with it, and gets a label. The
//! label of an edge of the forest is the exclusive or of those of the rings through it. A ring crosses
//! a cut an even number of times, so the labels of a cut cancel out. Those of other sets do so only by
//! a chance of one in 2¹²⁸.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::Piece;

/// By rank: the label of an edge. With it comes whether the edge is a line when no edge outside the
/// forest is, so that over any cut these have the parity of its lines.
#[derive(Debug)]
pub struct Parities(pub Vec<(u128, bool)>);

fn label(link: usize) -> u128 {
    let half = |salt: u8| {
        let mut hasher = DefaultHasher::new();
        (link, salt).hash(&mut hasher);
        u128::from(hasher.finish())
    };
    half(0) << 64 | half(1)
}

impl Parities {
    /// Those of the edges that pass a test.
    pub fn of(piece: &Piece, passes: impl Fn(usize) -> bool) -> Parities {
        let (shape, mut edges) = (piece.shape, vec![(0, false); piece.cells.len()]);
        // By point: the labels and the lines that it has beyond the forest.
        let mut points = Vec::from_iter(
            (0..shape.points()).map(|point| (0, piece.lines_at(point).count() % 2 == 1)),
        );
        let (mut reached, mut order) =
            (vec![false; points.len()], Vec::with_capacity(points.len()));
        for root in 0..points.len() {
            let mut next = order.len();
            order.extend((!std::mem::replace(&mut reached[root], true)).then_some((root, None)));
            while let Some(&(point, from)) = order.get(next) {
                for (other, link) in
                    shape.around(point).filter(|it| passes(it.1) && Some(it.1) != from)
                {
                    if !std::mem::replace(&mut reached[other], true) {
                        order.push((other, Some(link)));
                    } else if edges[link].0 == 0 {
                        edges[link].0 = label(link);
                        [point, other].into_iter().for_each(|end| points[end].0 ^= edges[link].0);
                    }
                }
                next += 1;
            }
        }
        for (point, link) in
            order.into_iter().rev().filter_map(|(point, from)| Some((point, from?)))
        {
            let ([a, b], own) = (shape.ends(link), points[point]);
            let above = &mut points[a ^ b ^ point];
            (edges[link], *above) = (own, (above.0 ^ own.0, above.1 ^ own.1));
        }
        Parities(edges)
    }

    /// The cuts among some edges, as bits, from which all their others follow. Each comes with
    /// whether it has an odd number of lines.
    pub fn cuts(&self, ranks: impl Iterator<Item = usize>) -> Vec<(u32, bool)> {
        let (mut basis, mut cuts) = (Vec::<(u128, u32, bool)>::new(), Vec::new());
        for (bit, rank) in ranks.enumerate() {
            let own =
                basis.iter().fold((self.0[rank].0, 1 << bit, self.0[rank].1), |own, known| {
                    if own.0 ^ known.0 < own.0 {
                        (own.0 ^ known.0, own.1 ^ known.1, own.2 ^ known.2)
                    } else {
                        own
                    }
                });
            if own.0 == 0 { cuts.push((own.1, own.2)) } else { basis.push(own) }
        }
        cuts
    }
}
