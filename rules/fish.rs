//! Basic fish: `n` rows whose places for a value lie in only `n` columns, or the other way round.

use hence::prelude::*;
use hence::smallvec::SmallVec;

use super::{locked_set, strays};

type Units = SmallVec<[UnitId; 16]>;

/// The most covers that are looked at together. A large grid is taken a piece at a time.
const WIDEST: usize = 32;

const fn shape(size: u32) -> Shape {
    let fish = Shape::count().bases(size..=size).covers(size..=size).cells(0..=0).values(1..=1);
    fish.areas(0..=0).askew(0..=0).fins(0..=0)
}

hence::rule! {
    /// If two rows have their places for a value in the same two columns, they use up the value in
    /// both columns, and it can go nowhere else in them. Rows and columns can trade roles.
    name: "x-wing",
    difficulty: 3.2,
    watches: Value,
    find: find::<2>,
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
    find: find::<3>,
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
    find: find::<4>,
    on: UnitKind::AllDifferent,
    shape: shape(4),
    example: "7.82.154..125468.7.5.7.8.1.5864271...2..156781.768.425.4587..61..1.5478.873162954",
    wording: wording,
}

fn find<const SIZE: usize>(grid: &Grid, value: Value, out: &mut Findings) -> Flow {
    if !strays::values(grid, out).contains(value) {
        return CONTINUE;
    }
    let graph = grid.graph();
    for (along, across) in [(Course::Across, Course::Down), (Course::Down, Course::Across)] {
        let places = |base: UnitId| match grid.needs(base).contains(value) {
            true => grid.spots(base, value),
            false => Spots::NONE,
        };
        let bases = graph.units_on(along).iter().copied();
        if graph.is_square() {
            // A base's spots are then the ranks of its covers.
            let bases = bases.map(|base| (base, places(base)));
            fish::<SIZE>(grid, value, bases, graph.units_on(across), out)?;
            continue;
        }
        let mut bases: Units = bases.filter(|&b| (2..=SIZE).contains(&places(b).len())).collect();
        let few = graph.units_on(across).len() <= WIDEST;
        while bases.len() >= SIZE {
            let (piece, covers) = match few {
                true => (std::mem::take(&mut bases), Units::from_slice(graph.units_on(across))),
                false => connected(grid, value, &mut bases, (along, across)),
            };
            let rank = |cell| covers.binary_search(&graph.unit_through(cell, across)?).ok();
            let ranks =
                |base| grid.unit(base).cells_at(places(base)).map(rank).collect::<Option<_>>();
            let piece = piece.iter().filter_map(|&base| Some((base, ranks(base)?)));
            fish::<SIZE>(grid, value, piece, &covers, out)?;
        }
    }
    CONTINUE
}

/// Takes from `bases` its last, and those that covers join to it. Gives them and the covers.
fn connected(
    grid: &Grid,
    value: Value,
    bases: &mut Units,
    (along, across): (Course, Course),
) -> (Units, Units) {
    let crossing = |unit: UnitId, course: Course| {
        let places = grid.unit(unit).cells_at(grid.spots(unit, value));
        places.filter_map(move |cell| grid.graph().unit_through(cell, course))
    };
    let (mut piece, mut covers, mut next) = (Units::from_iter(bases.pop()), Units::new(), 0);
    while let Some(&base) = piece.get(next) {
        next += 1;
        for cover in crossing(base, across) {
            if covers.len() < WIDEST && !covers.contains(&cover) {
                covers.push(cover);
                for other in crossing(cover, along) {
                    piece.extend(bases.binary_search(&other).ok().map(|rank| bases.remove(rank)));
                }
            }
        }
    }
    piece.sort_unstable();
    covers.sort_unstable();
    (piece, covers)
}

/// Looks among these bases, each with the ranks in `covers` of those that hold its places.
fn fish<const SIZE: usize>(
    grid: &Grid,
    value: Value,
    bases: impl Iterator<Item = (UnitId, Spots)>,
    covers: &[UnitId],
    out: &mut Findings,
) -> Flow {
    let places = |unit: UnitId| grid.unit(unit).cells_at(grid.spots(unit, value));
    let count = |unit: UnitId| grid.spots(unit, value).len();
    locked_set::each(bases, SIZE, out, |bases, ranks, out| {
        let covers = ranks.iter().map(|rank| covers[rank]);
        if covers.clone().map(count).sum::<usize>() <= bases.iter().copied().map(count).sum() {
            return CONTINUE;
        }
        let homes = |cell| bases.iter().filter(|&&b| grid.unit(b).cells().contains(&cell)).count();
        // Where grids overlap, so do their rows, and one cell would then serve two bases.
        let apart = || bases.iter().flat_map(|&base| places(base)).all(|cell| homes(cell) == 1);
        let outside = covers.clone().flat_map(places).filter(|&cell| homes(cell) == 0 && apart());
        out.show([], outside.map(|cell| Candidate::new(cell, value)), || {
            let set = |unit: UnitId| Set::Places(unit, value);
            let bases = bases.iter().copied();
            let reason = Reason::count(bases.clone().map(set), covers.clone().map(set));
            (reason, Pattern::fish(bases, covers, []))
        })
    })
}

fn wording(t: &Telling) -> String {
    let (bases, covers, value) = (t.bases(), t.covers(), t.counted());
    say!(
        t.lang,
        "in {bases}, {value} fits only {covers}, so it can go nowhere else in those",
        "dans {bases}, le {value} ne va que dans {covers}, qui le perdent donc ailleurs"
    )
}
