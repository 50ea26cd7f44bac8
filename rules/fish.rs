//! Basic fish: `n` rows whose places for a value lie in only `n` columns, or the other way round.

use hence::prelude::*;

use super::locked_set;

const fn shape(size: u32) -> Shape {
    Shape::count().bases(size..=size).covers(size..=size).cells(0..=0).values(1..=1)
}

hence::rule! {
    /// If two rows have their places for a value in the same two columns, they use up the value in
    /// both columns, and it can go nowhere else in them. Rows and columns can trade roles.
    name: "x-wing",
    difficulty: 3.2,
    watches: Value,
    find: find::<2, _>,
    on: UnitKind::AllDifferent,
    shape: shape(2),
    title: "X-Wing",
    example: "3..26..4.4.2...6..7...8.52.6453729818..1463521238..46751473829623....8.59...2..34",
    wording: wording,
}

hence::rule! {
    /// If three rows have all their places for a value in three columns, the value can go nowhere
    /// else in those columns. Rows and columns can trade roles.
    name: "swordfish",
    difficulty: 3.8,
    watches: Value,
    find: find::<3, _>,
    on: UnitKind::AllDifferent,
    shape: shape(3),
    example: ".8.29.5.3..2.538...5387...6.7852.93429.437.58534.89....293.5.8.8.79.23.53157684..",
    wording: wording,
}

hence::rule! {
    /// If four rows have all their places for a value in four columns, the value can go nowhere
    /// else in those columns. Rows and columns can trade roles.
    name: "jellyfish",
    difficulty: 5.2,
    watches: Value,
    find: find::<4, _>,
    on: UnitKind::AllDifferent,
    shape: shape(4),
    example: "7.82.154..125468.7.5.7.8.1.5864271...2..156781.768.425.4587..61..1.5478.873162954",
    wording: wording,
}

fn find<const SIZE: usize, const W: usize>(
    grid: &Board<W>,
    value: Value,
    out: &mut Findings,
) -> Flow {
    let (graph, places) = (grid.graph(), grid.places(value));
    // The pattern takes two places in each base, and needs one more to remove.
    if places.len() <= 2 * SIZE {
        return CONTINUE;
    }
    for (along, across) in [(Course::Across, Course::Down), (Course::Down, Course::Across)] {
        // A cover stands in a set as its first cell, which no other cover on its course has.
        let cover_of = |cell: CellId| graph.unit_through(cell, across);
        let head = |cell: CellId| Some(grid.unit(cover_of(cell)?).cells()[0]);
        let fits = |&&base: &&UnitId| {
            (2..=SIZE).contains(&grid.spots(base, value).len()) && grid.needs(base).contains(value)
        };
        let bases = graph.units_on(along).iter().filter(fits);
        if bases.clone().count() < SIZE {
            continue;
        }
        let heads = |base: UnitId| {
            grid.unit(base)
                .cells_at(grid.spots(base, value))
                .map(head)
                .collect::<Option<Cells<W>>>()
        };
        let bases = bases.filter_map(|&base| Some((base, heads(base)?)));
        locked_set::each(bases, SIZE, out, |bases, heads, out| {
            let covers = heads.iter().filter_map(cover_of);
            let mut outside = covers.clone().fold(Cells::NONE, |cells, u| cells | grid.cells(u));
            bases.iter().for_each(|&base| outside = outside - grid.cells(base));
            out.eliminate((places & outside).with(value), || {
                let set = |unit: UnitId| Set::Places(unit, value);
                Reason::count(bases.iter().copied().map(set), covers.map(set))
            })
        })?;
    }
    CONTINUE
}

fn wording(t: &Telling) -> String {
    let (bases, covers, value) = (t.bases(), t.covers(), t.counted());
    say!(
        t.lang,
        "in {bases}, {value} fits only {covers}, so it can go nowhere else in those",
        "dans {bases}, le {value} ne va que dans {covers}, qui le perdent donc ailleurs"
    )
}
