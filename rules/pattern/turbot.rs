//! Turbot fish: two units with two places each for a value, joined by one end.

use hence::prelude::*;
use hence::smallvec::SmallVec;

use super::super::strays;
use super::dual;

const SHAPE: Shape =
    Shape::count().bases(2..=2).covers(1..=1).cells(0..=0).values(1..=1).width(0..=2);

const KITE: Shape = SHAPE.areas(1..=1).base_areas(0..=0).askew(1..=1);

hence::rule! {
    /// Two rows have two places each for a value, and one place of each lies in the same column.
    /// At most one of those takes the value, so one of the other two does, and no cell that sees
    /// both can. Rows and columns can trade roles.
    name: "skyscraper",
    difficulty: 4.0,
    watches: Value,
    find: skyscraper,
    on: UnitKind::AllDifferent,
    shape: SHAPE.areas(0..=0).askew(0..=0),
    french_title: "Gratte-ciel",
    example: "2....9861896251437417836..2.823.5.4674..68.2.56..24.8.67...321..2.6.7.....8.12674",
    wording: wording,
}

hence::rule! {
    /// A row and a column have two places each for a value, and one place of each lies in the same
    /// box. At most one of those takes the value, so one of the other two does, and no cell that
    /// sees both can.
    name: "two-string-kite",
    difficulty: 4.1,
    watches: Value,
    find: kite,
    on: UnitKind::AllDifferent,
    shape: KITE,
    title: "Two-String Kite",
    french_title: "Cerf-volant à deux cordes",
    example: ".....9.53...7...499.1534.82..8273964.2.698571..9415238......895.9..5.4262.59.6317",
    wording: wording,
}

hence::rule! {
    /// Two kites that are joined by the same two cells of a box, and remove different candidates.
    /// Most often each cell has one string along its row and another along its column, but the two
    /// kites can also be on different values.
    name: "dual-two-string-kite",
    difficulty: 4.1,
    watches: Grid,
    find: dual_kite,
    on: UnitKind::AllDifferent,
    shape: KITE.by(Argument::Halves),
    title: "Dual Two-String Kite",
    french_title: "Double cerf-volant",
    example: "365174.8.814259763729863415.76398.2.2385416979.17263.86.791.83..9348...6.8263....",
    wording: |t| dual::wording(t, wording),
}

hence::rule! {
    /// Two units of any kind have two places each for a value, and a place of one sees a place of
    /// the other. At most one of those takes the value, so one of the other two does, and no cell
    /// that sees both can. Skyscrapers and kites are its two best known forms.
    name: "turbot-fish",
    difficulty: 4.2,
    watches: Value,
    find: turbot,
    on: UnitKind::AllDifferent,
    shape: SHAPE,
    title: "Turbot Fish",
    example: ".....9.53...7...499.1534.82..8273964.2.698571..9415238......895.9..5.4262.59.6317",
    wording: wording,
}

/// A unit with two places for the value, seen from one of them.
#[derive(Clone, Copy)]
struct Pair {
    unit: UnitId,
    near: CellId,
    far: CellId,
}

type Pairs = SmallVec<[Pair; 32]>;

/// The links in these units, each from both its ends in turn.
fn links(grid: &Grid, value: Value, units: impl Iterator<Item = UnitId>) -> Pairs {
    let mut links = Pairs::new();
    let is_pair =
        |&unit: &UnitId| grid.needs(unit).contains(value) & (grid.spots(unit, value).len() == 2);
    for unit in units.filter(is_pair) {
        let mut places = grid.unit(unit).cells_at(grid.spots(unit, value));
        if let (Some(a), Some(b)) = (places.next(), places.next()) {
            links.push(Pair { unit, near: a, far: b });
            links.push(Pair { unit, near: b, far: a });
        }
    }
    links
}

fn links_on(grid: &Grid, value: Value, course: Course) -> Pairs {
    links(grid, value, grid.graph().units_on(course).iter().copied())
}

/// Calls `found` with each link of `firsts` and later link of `seconds` that remove something, and
/// with the cells that lose the value.
fn each_joined<const W: usize>(
    grid: &Board<W>,
    value: Value,
    [firsts, seconds]: [&[Pair]; 2],
    mut found: impl FnMut(Pair, Pair, Cells<W>) -> Flow,
) -> Flow {
    let places = grid.places(value);
    let skipped = |rank: usize| if std::ptr::eq(firsts, seconds) { rank + 1 } else { 0 };
    for (rank, &a) in firsts.iter().enumerate() {
        let neighbours = grid.peers(a.near) - Cells::only(a.far);
        let seen = (grid.peers(a.far) & places) - Cells::only(a.near);
        for &b in seconds[skipped(rank)..].iter().filter(|b| neighbours.contains(b.near)) {
            let targets = (seen & grid.peers(b.far)) - Cells::only(b.near);
            if !targets.is_empty() && b.far != a.near && b.far != a.far {
                found(a, b, targets)?;
            }
        }
    }
    CONTINUE
}

/// The unit on this course that holds both cells.
fn shared(grid: &Grid, a: CellId, b: CellId, course: Course) -> Option<UnitId> {
    let mut units = grid.graph().units_of(a).map(|id| (id, grid.unit(id)));
    let holds = units.find(|(_, unit)| {
        unit.course() == course && unit.is(UnitKind::AllDifferent) && unit.cells().contains(&b)
    });
    holds.map(|(id, _)| id)
}

fn report<const W: usize>(
    value: Value,
    links: [Pair; 2],
    common: Option<UnitId>,
    targets: Cells<W>,
    out: &mut Findings,
) -> Flow {
    let Some(common) = common else { return CONTINUE };
    out.show([], targets.with(value), || written(value, links, common))
}

fn written(value: Value, [a, b]: [Pair; 2], common: UnitId) -> (Reason, Pattern) {
    let link = |off, on| Link::between(Candidate::new(off, value), Candidate::new(on, value));
    let reason = Reason::count(
        [a, b].map(|link| Set::Places(link.unit, value)),
        [Set::Places(common, value)],
    );
    // Two kites with the same common unit then run through it the same way.
    let [a, b] = if a.near < b.near { [a, b] } else { [b, a] };
    (reason, Pattern::chain([link(a.far, a.near), link(b.near, b.far)], false))
}

fn skyscraper<const W: usize>(grid: &Board<W>, value: Value, out: &mut Findings) -> Flow {
    if !strays::values(grid, out).contains(value) {
        return CONTINUE;
    }
    for (along, across) in [(Course::Across, Course::Down), (Course::Down, Course::Across)] {
        let links = links_on(grid, value, along);
        each_joined(grid, value, [&links, &links], |a, b, targets| {
            // With its tops level too, it would be an X-Wing.
            let floor = shared(grid, a.near, b.near, across)
                .filter(|_| shared(grid, a.far, b.far, across).is_none());
            report(value, [a, b], floor, targets, out)
        })?;
    }
    CONTINUE
}

fn kite<const W: usize>(grid: &Board<W>, value: Value, out: &mut Findings) -> Flow {
    if !strays::values(grid, out).contains(value) {
        return CONTINUE;
    }
    let [rows, columns] = [Course::Across, Course::Down].map(|c| links_on(grid, value, c));
    each_joined(grid, value, [&rows, &columns], |a, b, targets| {
        report(value, [a, b], shared(grid, a.near, b.near, Course::Area), targets, out)
    })
}

fn turbot<const W: usize>(grid: &Board<W>, value: Value, out: &mut Findings) -> Flow {
    if !strays::values(grid, out).contains(value) {
        return CONTINUE;
    }
    let links = links(grid, value, grid.graph().units());
    each_joined(grid, value, [&links, &links], |a, b, targets| {
        report(value, [a, b], grid.graph().unit_joining(a.near, b.near), targets, out)
    })
}

fn dual_kite<const W: usize>(grid: &Board<W>, out: &mut Findings) -> Flow {
    let mut kites: Vec<([CellId; 2], Step)> = Vec::new();
    for value in strays::values(grid, out).iter() {
        let [rows, columns] = [Course::Across, Course::Down].map(|c| links_on(grid, value, c));
        each_joined(grid, value, [&rows, &columns], |a, b, targets| {
            let Some(area) = shared(grid, a.near, b.near, Course::Area) else { return CONTINUE };
            let (reason, pattern) = written(value, [a, b], area);
            let kite =
                Step::new("two-string-kite", [], targets.with(value), reason).with_pattern(pattern);
            let knot = [a.near.min(b.near), a.near.max(b.near)];
            for (_, twin) in kites.iter().filter(|twin| twin.0 == knot) {
                dual::report([twin, &kite], out)?;
            }
            kites.push((knot, kite));
            CONTINUE
        })?;
    }
    CONTINUE
}

fn wording(t: &Telling) -> String {
    let [common] = *t.reason().covers() else { return t.plain() };
    let in_common = |cell: &CellId| t.grid.members(common).any(|place| place.cell() == *cell);
    let (near, far): (Vec<CellId>, _) = t.pattern().into_iter().partition(in_common);
    if far.len() != 2 {
        return t.plain();
    }
    let (units, common, value) = (t.bases(), t.covers(), t.counted());
    let (near, far) = (t.cells(near), t.cells(far));
    say!(
        t.lang,
        "{units} have two places each for {value}, and {near} share {common}, so one of {far} is \
         {value}, and no cell that sees both can be",
        "{units} n'ont que deux places pour le {value}, et {near} se voient dans {common} ; l'une \
         des cases {far} vaut donc {value}, ce qui l'exclut de toute case qui voit les deux"
    )
}
