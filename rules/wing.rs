//! Wings: a pivot cell that forces one value into one of a few cells.

use hence::prelude::*;

const SHAPE: Shape = Shape::count()
    .bases(3..=3)
    .covers(2..=2)
    .values(2..=2)
    .places(0..=0)
    .symbols(0..=3)
    .unseen(0..=0);

hence::rule! {
    /// A pivot holds only x and y. It sees one wing that holds only x and z, and another that holds
    /// only y and z. Whichever value the pivot takes, one wing is z, so no cell that sees both
    /// wings can be z.
    name: "xy-wing",
    difficulty: 4.2,
    watches: Grid,
    find: find::<2, _>,
    on: UnitKind::AllDifferent,
    shape: SHAPE.width(0..=2),
    title: "XY-Wing",
    example: "623..9478897624351145837...71.98.5.3589.4.61.23...1.8..782.51...61..8..5.52...89.",
    wording: wording,
}

hence::rule! {
    /// An XY-Wing whose pivot can be z as well. One of the three cells is then z, so no cell that
    /// sees all three can be.
    name: "xyz-wing",
    difficulty: 4.4,
    watches: Grid,
    find: find::<3, _>,
    on: UnitKind::AllDifferent,
    shape: SHAPE,
    title: "XYZ-Wing",
    example: "95613247882347.1.9417.9....38..4.9.7.94.....1.6..8..4.235.6.714148...396679314..2",
    wording: wording,
}

fn find<const PIVOT: usize, const W: usize>(grid: &Board<W>, out: &mut Findings) -> Flow {
    let bivalue = grid.bivalue();
    for pivot in grid.with_candidates(PIVOT).iter() {
        let held = grid.candidates(pivot);
        let near = bivalue & grid.peers(pivot);
        // A wing shares one value with an XY-Wing's pivot, and both with an XYZ-Wing's.
        let (mut one, mut both) = (Cells::NONE, Cells::NONE);
        for places in held.iter().map(|value| near & grid.places(value)) {
            both |= one & places;
            one |= places;
        }
        let mut wings = if PIVOT == 2 { one - both } else { both }.iter();
        while let Some(first) = wings.next() {
            for second in wings.clone() {
                let (a, b) = (grid.candidates(first), grid.candidates(second));
                if let (Some(x), Some(y), Some(z)) =
                    ((a - b).single(), (b - a).single(), (a & b).single())
                    && held - Values::only(z) == (a | b) - Values::only(z)
                {
                    let cells = [pivot, first, second];
                    let with_z = cells.into_iter().filter(|&c| grid.candidates(c).contains(z));
                    out.show([], (grid.seeing(with_z) & grid.places(z)).with(z), || {
                        let links = [grid.link(pivot, first, x), grid.link(pivot, second, y)];
                        let reason =
                            Reason::count(cells.map(Set::Cell), links.into_iter().flatten());
                        (reason, Pattern::wing(pivot, [[first], [second]]))
                    })?;
                }
            }
        }
    }
    CONTINUE
}

fn wording(t: &Telling) -> String {
    let [Set::Cell(pivot), Set::Cell(first), Set::Cell(second)] = *t.reason().bases() else {
        return t.plain();
    };
    let (held, z) =
        (t.grid.candidates(pivot), t.grid.candidates(first) & t.grid.candidates(second));
    let forced = if z.within(held) { vec![pivot, first, second] } else { vec![first, second] };
    let (pivot, held, z, cells) = (t.cell(pivot), t.either(held), t.values(z), t.cells(forced));
    say!(
        t.lang,
        "whether {pivot} is {held}, one of {cells} is {z}, so no cell that sees each of them can be",
        "que {pivot} vaille {held}, l'une des cases {cells} vaut {z}, ce qui l'exclut de toute case qui les voit"
    )
}
