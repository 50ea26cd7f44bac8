//! Sue de Coq: cells of a box and a line that have exactly as many values as they can take.

use std::cell::LazyCell;
use std::hint::select_unpredictable;

use hence::prelude::*;

/// The most cells that the line, or the box, adds to those of the crossing.
const WIDEST_WING: usize = 4;

hence::rule! {
    /// Some cells where a box and a line cross have at least two more values than cells. Other
    /// cells of the line take some of those values, and other cells of the box take different ones,
    /// until there are as many cells as values. Each value is then used: those of the line's cells
    /// go nowhere else in the line, those of the box's nowhere else in the box, and the rest in
    /// neither.
    ///
    /// The added cells may bring values of their own, at one more cell for each. The line and the
    /// box add up to four cells each. It runs on grids up to 16×16.
    name: "sue-de-coq",
    difficulty: 5.0,
    watches: Grid,
    find: find,
    on: UnitKind::AllDifferent,
    limits: &[Limit::Values(16)],
    shape: Shape::count().bases(4..=32).places(0..=0).surplus(0..=0).values(4..=16).units(2..=2)
        .areas(1..=1).fins(0..=0),
    title: "Sue de Coq",
    example: "4761.....9.14.573653.76..4.249576318163..4...857.1.624.9...14..6.5.47.8...4......",
    wording: wording,
}

/// Some cells of a unit, and their values.
#[derive(Clone, Copy, Default)]
struct Group {
    spots: Spots,
    values: Values,
    size: usize,
}

impl Group {
    fn and(self, other: Group) -> Group {
        let (spots, values) = (self.spots | other.spots, self.values | other.values);
        Group { spots, values, size: self.size + other.size }
    }

    /// How many values of the core these cells must take, since they have too few of their own.
    fn takes(self, core: Group) -> usize {
        self.size.saturating_sub((self.values - core.values).len())
    }
}

/// The candidates at each spot of a unit. A cell that is placed, or has one left, has none here: it
/// joins no group.
type Held = [Values; 16];

fn held(grid: &Grid, unit: UnitId) -> Held {
    let mut held = [Values::NONE; 16];
    for (held, &cell) in held.iter_mut().zip(grid.unit(unit).cells()) {
        *held = Some(grid.candidates(cell)).filter(|it| it.len() > 1).unwrap_or_default();
    }
    held
}

/// Lists the groups of at most `widest` of these spots, all of whose parts pass `fits`.
#[inline(always)]
fn list(
    groups: &mut Vec<Group>,
    held: &Held,
    spots: Spots,
    widest: usize,
    fits: impl Fn(Values) -> bool,
) {
    groups.clear();
    for spot in spots.iter().filter(|spot| !held[spot % 16].is_empty()) {
        let cell = Group { spots: Spots::only(spot), values: held[spot % 16], size: 1 };
        for index in 0..groups.len() {
            let group = groups[index].and(cell);
            if (group.size <= widest) & fits(group.values) {
                groups.push(group);
            }
        }
        groups.push(cell);
    }
}

/// Whether cells with these values leave the core two, and have few enough of their own.
#[inline]
fn fits_wing(values: Values, core: Group, widest: usize) -> bool {
    ((core.values - values).len() >= 2) & ((values - core.values).len() < widest)
}

/// The cells beside a core, in one of its units, that a wing could have.
struct Beside {
    spots: Spots,
    /// The values of the core that they have.
    values: Values,
    widest: usize,
}

impl Beside {
    #[inline(always)]
    fn of(held: &Held, open: Spots, core: Group) -> Beside {
        let (mut spots, mut values, widest) =
            (Spots::NONE, Values::NONE, WIDEST_WING.min(open.len()));
        for spot in open.iter() {
            let fits = fits_wing(held[spot % 16], core, widest);
            spots |= select_unpredictable(fits, Spots::only(spot), Spots::NONE);
            values |= select_unpredictable(fits, held[spot % 16], Values::NONE);
        }
        Beside { spots, values: values & core.values, widest }
    }

    /// Lists the groups that take some values of the core, and leave it two. A naked subset is none,
    /// since it needs no core.
    #[inline(always)]
    fn wings(&self, groups: &mut Vec<Group>, held: &Held, core: Group) {
        list(groups, held, self.spots, self.widest, |values| fits_wing(values, core, self.widest));
        groups.retain(|wing| (wing.takes(core) > 0) & (wing.values.len() > wing.size));
    }
}

fn find(grid: &Grid, out: &mut Findings) -> Flow {
    let [mut cores, mut line_wings, mut box_wings] = [(); 3].map(|()| Vec::with_capacity(32));
    for &area in grid.graph().units_on(Course::Area) {
        let (open, box_held) = (grid.open_spots(area), held(grid, area));
        for crossing in grid.unit(area).crossings().iter().filter(|c| (c.here & open).len() >= 2) {
            let line = crossing.other;
            if grid.unit(line).course() == Course::Area {
                continue;
            }
            let line_held = LazyCell::new(|| held(grid, line));
            list(&mut cores, &box_held, crossing.here & open, usize::MAX, |_| true);
            for &core in cores.iter().filter(|c| (c.size >= 2) & (c.values.len() >= c.size + 2)) {
                out.tick()?;
                // A wing has more of the core's values than it takes, and the two share none.
                let in_box = Beside::of(&box_held, open - core.spots, core);
                if in_box.values.len() < 2 {
                    continue;
                }
                let cells = grid.unit(area).cells_at(core.spots);
                let taken = cells.filter_map(|cell| grid.graph().rank_in(line, cell)).collect();
                let in_line = Beside::of(&line_held, grid.open_spots(line) - taken, core);
                let between = (in_box.values | in_line.values).len();
                if (in_line.values.len() < 2) | (between + core.size < core.values.len() + 2) {
                    continue;
                }
                in_box.wings(&mut box_wings, &box_held, core);
                if box_wings.is_empty() {
                    continue;
                }
                in_line.wings(&mut line_wings, &line_held, core);
                for &in_line in &line_wings {
                    let completes = |in_box: &&Group| {
                        (in_box.values & in_line.values & core.values).is_empty()
                            && core.size + in_line.takes(core) + in_box.takes(core)
                                == core.values.len()
                    };
                    for &in_box in box_wings.iter().filter(completes) {
                        report(grid, core, [(line, in_line), (area, in_box)], out)?;
                    }
                }
            }
        }
    }
    CONTINUE
}

fn report(grid: &Grid, core: Group, wings: [(UnitId, Group); 2], out: &mut Findings) -> Flow {
    let [(line, in_line), (area, in_box)] = wings;
    let line_cells = grid.unit(line).cells_at(in_line.spots);
    let box_cells = grid.unit(area).cells_at(in_box.spots | core.spots);
    if line_cells.clone().any(|cell| box_cells.clone().any(|other| other == cell)) {
        return CONTINUE;
    }
    let core_cells = grid.unit(area).cells_at(core.spots);
    let either = core.values - in_line.values - in_box.values;
    let removed = wings.into_iter().flat_map(|(unit, wing)| {
        let core_cells = core_cells.clone();
        let others = grid.unit(unit).cells_at(grid.open_spots(unit) - wing.spots);
        let others = others.filter(move |&cell| core_cells.clone().all(|other| other != cell));
        others.flat_map(move |cell| (grid.candidates(cell) & (wing.values | either)).at(cell))
    });
    out.show([], removed, || {
        // The values that only the core has are counted once in the line, then again in the box.
        let turns = [[either, Values::NONE], [Values::NONE, either]];
        let turns = &turns[..if either.is_empty() { 1 } else { 2 }];
        let bases = turns.iter().flat_map(|_| line_cells.clone().chain(box_cells.clone()));
        let covers = turns.iter().flat_map(|&turn| wings.into_iter().zip(turn));
        let covers = covers.flat_map(|((unit, wing), more)| {
            (wing.values | more).iter().map(move |value| Set::Places(unit, value))
        });
        let parts = [("core", area, core), ("line", line, in_line), ("box", area, in_box)];
        let parts = parts
            .map(|(name, unit, group)| (name, grid.unit(unit).cells_at(group.spots).collect()));
        (Reason::count(bases.map(Set::Cell), covers), Pattern::parts(parts))
    })
}

fn wording(t: &Telling) -> String {
    let [Set::Places(line, _), .., Set::Places(area, _)] = *t.reason().covers() else {
        return t.plain();
    };
    let [in_line, in_box] = [line, area].map(|unit| {
        let covered = |&value: &Value| t.reason().covers().contains(&Set::Places(unit, value));
        t.values(t.grid.graph().values().iter().filter(covered).collect())
    });
    let (cells, line, area) = (t.cells(t.pattern()), t.unit(line), t.unit(area));
    say!(
        t.lang,
        "{cells} can be filled only by using up {in_line} in {line}, and {in_box} in {area}, so no \
         other cell there can take them",
        "remplir {cells} épuise {in_line} dans {line}, ainsi que {in_box} dans {area}, dont les \
         autres cases les perdent donc"
    )
}
