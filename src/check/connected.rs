//! What must be so of a connected unit that can still be met. A grid may pass and yet have no solution.

use petgraph::unionfind::UnionFind;

use crate::graph::{Connected, Values};

/// The links of a piece or a loop, each with its two points.
pub(super) fn links(piece: &Connected) -> impl Iterator<Item = (usize, [usize; 2])> {
    (0..piece.points()).flat_map(|point| {
        piece.around(point).filter(move |it| point < it.0).map(move |it| (it.1, [point, it.0]))
    })
}

/// The parts that are left when only some cells can be passed.
pub(super) fn parts(piece: &Connected, passes: impl Fn(usize) -> bool) -> UnionFind<usize> {
    let mut parts = UnionFind::new(piece.points());
    for (link, [a, b]) in links(piece) {
        if if piece.is_loop() { passes(link) } else { passes(a) && passes(b) } {
            parts.union(a, b);
        }
    }
    parts
}

/// A point of the cell of this rank.
pub(super) fn point(piece: &Connected, rank: usize) -> usize {
    if piece.is_loop() { piece.ends(rank)[0] } else { rank }
}

/// Whether its chosen cells can be joined. A loop must also not branch, close before it has them
/// all, or leave an odd number of ends among points that open edges join.
pub(super) fn seems_met(piece: &Connected, left: &[Values]) -> bool {
    let known = |rank: usize| piece.known(left[rank]);
    let chosen = || (0..left.len()).filter(|&rank| known(rank) == Some(true));
    let are_joined = |parts: UnionFind<usize>| {
        let mut homes = chosen().map(|rank| parts.find(point(piece, rank)));
        homes.next().is_none_or(|first| homes.all(|home| home == first))
    };
    if left.contains(&Values::NONE)
        || (0..left.len()).all(|rank| known(rank) == Some(false))
        || !are_joined(parts(piece, |rank| known(rank) != Some(false)))
    {
        return false;
    } else if !piece.is_loop() {
        return true;
    }
    let (mut paths, mut is_closed) = (UnionFind::new(piece.points()), false);
    let mut degrees = vec![0; piece.points()];
    for ends @ [a, b] in chosen().map(|rank| piece.ends(rank)) {
        is_closed |= !paths.union(a, b);
        ends.into_iter().for_each(|end| degrees[end] += 1);
    }
    let is_free =
        |rank| known(rank).is_none() && piece.ends(rank).iter().all(|&end| degrees[end] < 2);
    let (areas, mut is_odd) = (parts(piece, is_free), vec![false; piece.points()]);
    (0..degrees.len()).for_each(|point| is_odd[areas.find(point)] ^= degrees[point] % 2 == 1);
    degrees.iter().all(|&degree| degree <= 2)
        && !is_odd.contains(&true)
        && (!is_closed || are_joined(paths))
}
