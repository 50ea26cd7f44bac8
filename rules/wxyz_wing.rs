//! WXYZ-Wing: a pivot and three wings with four values, only one of which can repeat among them.

use hence::prelude::*;
use hence::smallvec::SmallVec;

hence::rule! {
    /// A pivot and three cells that it sees hold four values between them. Each of w, x and y has
    /// all its places among them in one unit, so those three fill at most three of the cells. The
    /// fourth is z, and no cell that sees every z of the pattern can be.
    name: "wxyz-wing",
    difficulty: 5.5,
    watches: Grid,
    find: find,
    on: UnitKind::AllDifferent,
    shape: Shape::count().bases(4..=4).places(0..=0).covers(3..=3).values(3..=3).width(0..=4)
        .symbols(0..=4).unseen(0..=0),
    title: "WXYZ-Wing",
    example: ".8..36..5..3.8..64..671.3.8725163489431859672968.7.5136..328951312597846859641237",
    wording: wording,
}

fn find<const W: usize>(grid: &Board<W>, out: &mut Findings) -> Flow {
    let is_small = |&cell: &CellId| (2..=4).contains(&grid.candidates(cell).len());
    let small: Cells<W> = grid.open().iter().filter(is_small).collect();
    for pivot in small.iter() {
        out.tick()?;
        let held = grid.candidates(pivot);
        let wings = (small & grid.peers(pivot)).iter().map(|wing| (wing, grid.candidates(wing)));
        let wings: SmallVec<[(CellId, Values); 20]> = wings
            .filter(|&(_, values)| !(values & held).is_empty() && (values | held).len() <= 4)
            .collect();
        for (i, &(a, first)) in wings.iter().enumerate() {
            for (j, &(b, second)) in wings[..i].iter().enumerate() {
                let values = held | first | second;
                if values.len() > 4 {
                    continue;
                }
                for &(c, third) in wings[..j].iter().filter(|wing| (values | wing.1).len() == 4) {
                    try_wing(grid, [pivot, c, b, a], values | third, out)?;
                }
            }
        }
    }
    CONTINUE
}

fn try_wing<const W: usize>(
    grid: &Board<W>,
    cells: [CellId; 4],
    values: Values,
    out: &mut Findings,
) -> Flow {
    let (pattern, mut covers) = (Cells::from_iter(cells), SmallVec::<[Set; 4]>::new());
    let mut free = None;
    for value in values.iter() {
        let places = pattern & grid.places(value);
        match grid.graph().units_holding(places.iter()).next() {
            // With a value in one cell only, the other three make a smaller pattern.
            Some(_) if places.len() == 1 => return CONTINUE,
            Some(unit) => covers.push(Set::Places(unit, value)),
            None if free.is_some() => return CONTINUE,
            None => free = Some((value, places)),
        }
    }
    // If two cells could be the pivot, the first stands for both.
    let is_pivot = |cell: CellId| {
        let meets = |other: CellId| !(grid.candidates(cell) & grid.candidates(other)).is_empty();
        (pattern - Cells::only(cell)).within(grid.peers(cell)) && cells.into_iter().all(meets)
    };
    match free {
        Some((z, places)) if pattern.iter().find(|&cell| is_pivot(cell)) == Some(cells[0]) => {
            let lost = grid.seeing(places.iter()) & grid.places(z);
            let pattern = || Pattern::wing(cells[0], cells[1..].iter().map(|&wing| [wing]));
            out.show([], lost.with(z), || (Reason::count(cells.map(Set::Cell), covers), pattern()))
        }
        _ => CONTINUE,
    }
}

fn wording(t: &Telling) -> String {
    let Some(z) = t.step.eliminations().first().map(|lost| lost.value()) else { return t.plain() };
    let with_z = t.pattern().into_iter().filter(|&cell| t.grid.candidates(cell).contains(z));
    let (cells, others, with_z, z) = (t.bases(), t.counted(), t.cells(with_z), t.value(z));
    say!(
        t.lang,
        "{others} can fill only three of {cells}, so one of {with_z} is {z}, and no cell that sees each of them can be",
        "{others} ne peuvent remplir que trois des cases {cells}, donc l'une des cases {with_z} vaut {z}, ce qui l'exclut de toute case qui les voit"
    )
}
