//! The unique rectangle of type 1, in which one corner alone has other candidates.

use hence::prelude::*;

hence::rule! {
    /// Three corners of a rectangle hold only the same two values. If the fourth took one of them,
    /// the four could swap the two values and the puzzle would have a second solution. So the fourth
    /// corner takes neither.
    ///
    /// Every unit that meets the rectangle must hold two of its corners. In a classic sudoku that
    /// means two rows, two columns and exactly two boxes.
    name: "unique-rectangle-1",
    difficulty: 4.45,
    watches: Grid,
    find: find,
    on: UnitKind::AllDifferent,
    assumes_unique: true,
    shape: super::shape(0, 0).escapes(0..=1),
    french_title: "Rectangle unique 1",
    example: "251986.......1.596963574281.2.15.....4....1581.54.8.2....629.1.716845932.9273186.",
    wording: super::deadly,
}

fn find<const W: usize>(grid: &Board<W>, out: &mut Findings) -> Flow {
    let bivalue = grid.bivalue();
    for elbow in bivalue.iter() {
        let pair = grid.candidates(elbow);
        let [a, b] = [pair.first(), pair.iter().last()]
            .map(|value| value.map_or(Cells::NONE, |v| grid.places(v)));
        let twins = a & b & bivalue;
        let mut others = (twins & grid.peers(elbow)).iter();
        while let Some(first) = others.next() {
            for second in others.clone() {
                for last in (grid.seeing([first, second]) & ((a | b) - twins)).iter() {
                    let mut corners = [elbow, first, second, last].map(|cell| (cell, pair));
                    corners.sort_unstable();
                    if grid.permits_swap(&corners) {
                        out.eliminate(pair.at(last), || Reason::swap(corners, [], []))?;
                    }
                }
            }
        }
    }
    CONTINUE
}
