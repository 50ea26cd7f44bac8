//! Empty rectangles: a box whose places for a value lie on one row and one column.

use hence::graph::Crossing;
use hence::prelude::*;

use super::dual;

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
    shape: Shape::count().bases(2..=2).covers(2..=2).cells(0..=0).values(1..=1),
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
    shape: dual::SHAPE,
    french_title: "Double rectangle vide",
    example: ".....9..3143728956..9.....2.9.37156.3..296.71716485329567...29.92...7135.319526.7",
    wording: |t| dual::wording(t, wording),
}

/// A box, the two arms of its cross, and a link that meets the first arm.
#[derive(Clone, Copy)]
struct Pattern {
    area: UnitId,
    arms: [UnitId; 2],
    link: UnitId,
    target: Candidate,
}

impl Pattern {
    fn reason(self) -> Reason {
        let set = |unit| Set::Places(unit, self.target.value());
        Reason::count([self.area, self.link].map(set), self.arms.map(set))
    }
}

fn plain<const W: usize>(grid: &Board<W>, value: Value, out: &mut Findings) -> Flow {
    each(grid, value, |pattern| out.eliminate([pattern.target], || pattern.reason()))
}

fn double<const W: usize>(grid: &Board<W>, value: Value, out: &mut Findings) -> Flow {
    let mut earlier: Vec<(Pattern, Step)> = Vec::new();
    each(grid, value, |pattern| {
        let step = Step::new("empty-rectangle", [], [pattern.target], pattern.reason());
        let is_twin =
            |other: &Pattern| other.area == pattern.area && other.arms[0] != pattern.arms[0];
        for (_, twin) in earlier.iter().filter(|other| is_twin(&other.0)) {
            dual::report([twin, &step], out)?;
        }
        earlier.push((pattern, step));
        CONTINUE
    })
}

fn each<const W: usize>(
    grid: &Board<W>,
    value: Value,
    mut found: impl FnMut(Pattern) -> Flow,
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
                follow(grid, value, area, [row.other, column.other], &mut found)?;
                follow(grid, value, area, [column.other, row.other], &mut found)?;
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
    found: &mut impl FnMut(Pattern) -> Flow,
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
            found(Pattern { area, arms, link, target })?;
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
