//! The squares of a rectangle, numbered row by row, and how they touch.

/// The squares that share a side with one.
pub(crate) fn around(
    at: usize,
    width: usize,
    height: usize,
) -> impl Iterator<Item = usize> + Clone {
    let (x, y) = (at % width, at / width);
    let before = [(y > 0).then(|| at - width), (x > 0).then(|| at - 1)];
    let after = [(x + 1 < width).then_some(at + 1), (y + 1 < height).then_some(at + width)];
    before.into_iter().chain(after).flatten()
}

/// Whether the squares that are `inside` are all of one piece.
pub(crate) fn is_connected(mut inside: Vec<bool>, width: usize) -> bool {
    let mut reached = Vec::from_iter(inside.iter().position(|&inside| inside));
    while let Some(at) = reached.pop() {
        if std::mem::take(&mut inside[at]) {
            reached.extend(around(at, width, inside.len() / width));
        }
    }
    !inside.contains(&true)
}
