//! Empty rectangles: a box whose places for a value lie on one row and one column.

use hence::graph::Crossing;
use hence::prelude::*;

use super::super::strays;
use super::dual;

const SHAPE: Shape = Shape::count()
    .bases(2..=2)
    .covers(2..=2)
    .cells(0..=0)
    .values(1..=1)
    .areas(1..=1)
    .base_areas(1..=1)
    .askew(1..=1)
    .fins(0..=1);

hence::rule! {
    /// A box has all its places for a value on one row and one column. Another column has two
    /// places, one of them on that row. Either that one takes the value, and the box must use its
    /// column, or the other one does. So the cell of the box's column that is level with the other
    /// one loses the value. Rows and columns can trade roles.
    name: "empty-rectangle",
    difficulty: 4.3,
    watches: Value,
    find: plain,
    on: UnitKind::AllDifferent,
    shape: SHAPE,
    french_title: "Rectangle vide",
    example: "..51.....1.32.5..4..7........6.3..4...1...68...46.19...3.58...7.1.46.235...31....",
    wording: wording,
}

hence::rule! {
    /// Two empty rectangles on the same box and value, whose links meet different lines of the box.
    /// Most often the cell that one of them clears is an end of the other's link.
    name: "dual-empty-rectangle",
    difficulty: 4.3,
    watches: Value,
    find: double,
    on: UnitKind::AllDifferent,
    shape: SHAPE.by(Argument::Halves),
    french_title: "Double rectangle vide",
    example: ".....9..3143728956..9.....2.9.37156.3..296.71716485329567...29.92...7135.319526.7",
    wording: |t| dual::wording(t, wording),
}

/// A box, the two arms of its cross, and a link that meets the first arm.
#[derive(Clone, Copy)]
struct Rectangle {
    area: UnitId,
    arms: [UnitId; 2],
    link: UnitId,
    target: Candidate,
}

impl Rectangle {
    /// As a chain, it runs from the far end of the link, along the first arm, and through the box.
    fn written(self, grid: &Grid) -> (Reason, Pattern) {
        let set = |unit| Set::Places(unit, self.target.value());
        let on_arm = |place: &Candidate| grid.unit(self.arms[0]).cells().contains(&place.cell());
        let [(near, far), (entry, exit)]: [(Vec<_>, Vec<_>); 2] =
            [self.link, self.area].map(|unit| grid.members(set(unit)).partition(on_arm));
        let pattern = Pattern::chain([Link::new(far, near, []), Link::new(entry, exit, [])], false);
        (Reason::count([self.area, self.link].map(set), self.arms.map(set)), pattern)
    }
}

fn plain<const W: usize>(grid: &Board<W>, value: Value, out: &mut Findings) -> Flow {
    if !strays::values(grid, out).contains(value) {
        return CONTINUE;
    }
    each(grid, value, |found| out.show([], [found.target], || found.written(grid)))
}

fn double<const W: usize>(grid: &Board<W>, value: Value, out: &mut Findings) -> Flow {
    if !strays::values(grid, out).contains(value) {
        return CONTINUE;
    }
    let mut earlier: Vec<(Rectangle, Step)> = Vec::new();
    each(grid, value, |found| {
        let (reason, pattern) = found.written(grid);
        let step = Step::new("empty-rectangle", [], [found.target], reason).with_pattern(pattern);
        let is_twin =
            |other: &Rectangle| other.area == found.area && other.arms[0] != found.arms[0];
        for (_, twin) in earlier.iter().filter(|other| is_twin(&other.0)) {
            dual::report([twin, &step], out)?;
        }
        earlier.push((found, step));
        CONTINUE
    })
}

fn each<const W: usize>(
    grid: &Board<W>,
    value: Value,
    mut visit: impl FnMut(Rectangle) -> Flow,
) -> Flow {
    let areas = grid.graph().units_on(Course::Area).iter();
    for &area in areas.filter(|&&area| grid.needs(area).contains(value)) {
        let (spots, crossings) = (grid.spots(area, value), grid.unit(area).crossings());
        let is_arm = |arm: &Crossing, course| {
            !spots.within(arm.here) && grid.unit(arm.other).course() == course
        };
        for row in crossings.iter().filter(|row| is_arm(row, Course::Across)) {
            let rest = spots - row.here;
            for column in
                crossings.iter().filter(|c| rest.within(c.here) && is_arm(c, Course::Down))
            {
                follow(grid, value, area, [row.other, column.other], &mut visit)?;
                follow(grid, value, area, [column.other, row.other], &mut visit)?;
            }
        }
    }
    CONTINUE
}

/// Follows one arm of the box's cross out to a link, and comes back to the other arm.
fn follow<const W: usize>(
    grid: &Board<W>,
    value: Value,
    area: UnitId,
    arms: [UnitId; 2],
    visit: &mut impl FnMut(Rectangle) -> Flow,
) -> Flow {
    let (graph, places) = (grid.graph(), grid.places(value));
    let [starts, ends] = arms.map(|arm| (grid.cells(arm) & places) - grid.cells(area));
    let [along, across] = arms.map(|arm| grid.unit(arm).course());
    let is_link = |unit| grid.needs(unit).contains(value) && grid.spots(unit, value).len() == 2;
    for near in starts.iter().filter(|_| !ends.is_empty()) {
        if let Some(link) = graph.unit_through(near, across).filter(|&unit| is_link(unit))
            && let Some(far) = ((grid.cells(link) & places) - Cells::only(near)).first()
            && let Some(back) = graph.unit_through(far, along)
            && let Some(target) = (grid.cells(back) & ends).with(value).next()
        {
            visit(Rectangle { area, arms, link, target })?;
        }
    }
    CONTINUE
}

fn wording(t: &Telling) -> String {
    let (&[Set::Places(area, _), link], &[arm, Set::Places(other_arm, _)]) =
        (t.reason().bases(), t.reason().covers())
    else {
        return t.plain();
    };
    let on_arm = |place: &Candidate| t.grid.members(arm).any(|member| member == *place);
    let (near, far): (Vec<Candidate>, _) = t.grid.members(link).partition(on_arm);
    let [near, far] = [near, far].map(|end| t.cells(end.iter().map(|place| place.cell())));
    let (area, arms, other_arm, value) = (t.unit(area), t.covers(), t.unit(other_arm), t.counted());
    say!(
        t.lang,
        "in {area}, {value} fits only {arms}; either {far} is {value}, or {near} is and {area} \
         has its {value} in {other_arm}",
        "dans {area}, le {value} ne va que dans {arms} ; soit {far} vaut {value}, soit c'est \
         {near}, et {area} a son {value} dans {other_arm}"
    )
}
