//! The search that all these fish share.
//!
//! It starts from the place to remove. If that target held the value, the fins and one cover would
//! be gone, and `n` bases would be left to fit in `n - 1` covers. So the search grows bases and
//! covers together over the places that do not see the target, and adds the last cover at the end.
//!
//! A fish must need all its bases: a smaller fish with a spare base and cover is not a larger one.
//! None is sought for a place that a single or an intersection removes.

use hence::prelude::*;

use super::super::super::strays;
use super::super::layouts::{self, Layouts};
use super::units::{Region, Units};
use super::{Build, Fins, Species};

/// How many bases and covers one scan may try before it gives up.
const BUDGET: usize = 20_000;

/// Part of a fish, and the units that may still join it.
#[derive(Clone, Copy)]
struct Growth<const W: usize> {
    bases: Units,
    covers: Units,
    spare_bases: Units,
    spare_covers: Units,
    /// The places of the bases, and those of the covers, that do not see the target.
    body: Cells<W>,
    covered: Cells<W>,
}

#[derive(Clone, Copy, PartialEq)]
struct Fish<const W: usize> {
    bases: Units,
    covers: Units,
    fins: Cells<W>,
    removed: Cells<W>,
}

struct FishSearch<'g, const W: usize> {
    grid: Board<'g, W>,
    value: Value,
    region: &'g Region,
    species: Species,
    budget: usize,
    reported: Vec<Fish<W>>,
    /// Sashimi fish that a finned fish's rule reports only if they are the Siamese twin of one.
    maybe_twins: Vec<Fish<W>>,
    /// The units through the target that can be the last cover.
    last_covers: Units,
    /// By unit, the places that do not see the target.
    rest: Vec<Cells<W>>,
}

pub(super) fn find<const W: usize>(
    species: Species,
    grid: &Board<W>,
    value: Value,
    out: &mut Findings,
) -> Flow {
    if !strays::values(grid, out).contains(value) {
        return CONTINUE;
    }
    if Region::holds_all(grid.graph()) {
        let targets = layouts::suspects(grid, value, species.waits());
        if targets.is_empty() {
            return CONTINUE;
        }
        return find_in(species, grid, (value, &Region::all(grid.graph())), targets, out);
    }
    let regions = out.recall(value.index()).unwrap_or_else(|| {
        let with_suspects = |region: Region| {
            let suspects = Layouts::among(grid, value, region.units.iter().copied()).suspects();
            (!suspects.1.is_empty()).then_some((region, suspects))
        };
        let regions =
            Region::around(grid, value).into_iter().filter(|region| region.units.len() >= 4);
        Box::new(Vec::from_iter(regions.filter_map(with_suspects)))
    });
    for (region, (plain, targets)) in regions.iter() {
        if !region.is_whole {
            out.cut_short();
        }
        if plain.is_empty() || !species.waits() {
            find_in(species, grid, (value, region), *targets, out)?;
        }
    }
    out.keep(value.index(), regions);
    CONTINUE
}

fn find_in<const W: usize>(
    species: Species,
    grid: &Board<W>,
    (value, region): (Value, &Region),
    targets: Cells<W>,
    out: &mut Findings,
) -> Flow {
    let (graph, places) = (grid.graph(), grid.places(value));
    if species.is_giant() {
        let layouts = Layouts::among(grid, value, region.units.iter().copied());
        if targets.iter().any(|target| layouts.falls_in_two(places, target)) {
            return CONTINUE;
        }
    }
    let needy = region.those(|unit| grid.needs(unit).contains(value));
    let sides = species.build.sides(graph, region);
    let mut search = FishSearch {
        grid: *grid,
        value,
        region,
        species,
        budget: BUDGET,
        reported: Vec::new(),
        maybe_twins: Vec::new(),
        last_covers: Units::NONE,
        rest: Vec::new(),
    };
    for target in targets.iter() {
        let through = search.through(target);
        let unseen = places - grid.peers(target) - Cells::only(target);
        search.rest.clear();
        search.rest.extend(region.units.iter().map(|&unit| grid.cells(unit) & unseen));
        // A cover is of use only if it serves two bases, and so has two places.
        let roomy = (0..region.units.len()).filter(|&unit| search.rest[unit].len() >= 2).collect();
        for &(bases, covers) in &sides {
            search.last_covers = covers & through;
            let start = Growth {
                bases: Units::NONE,
                covers: Units::NONE,
                spare_bases: (bases & needy) - through,
                spare_covers: covers & roomy,
                body: Cells::NONE,
                covered: Cells::NONE,
            };
            search.add_base(start, unseen, out)?;
        }
    }
    let mut twins = std::mem::take(&mut search.maybe_twins);
    twins.retain(|twin| {
        let mut whole = search.reported.iter();
        whole.any(|fish| fish.bases == twin.bases && (fish.covers - twin.covers).len() == 1)
    });
    twins.into_iter().try_for_each(|twin| search.report(twin, out))
}

impl<const W: usize> FishSearch<'_, W> {
    /// The units of the region that hold a cell. In most graphs, a unit's rank is its own number.
    fn through(&self, cell: CellId) -> Units {
        let (units, of_cell) = (&self.region.units, self.grid.graph().units_of(cell));
        let rank = |unit: UnitId| match units.get(unit.index()) == Some(&unit) {
            true => Some(unit.index()),
            false => units.binary_search(&unit).ok(),
        };
        of_cell.filter_map(rank).collect()
    }

    /// Tries each base that meets `wanted`. Once tried, a base is barred, so no fish comes twice.
    fn add_base(&mut self, mut fish: Growth<W>, wanted: Cells<W>, out: &mut Findings) -> Flow {
        out.tick()?;
        for base in fish.spare_bases.iter() {
            let rest = self.rest[base];
            // Two bases may share only places that see the target: the endo-fins.
            if !(rest & wanted).is_empty() && (rest & fish.body).is_empty() {
                let only = Units::only(base);
                fish.spare_bases = fish.spare_bases - only;
                let (bases, spare_covers) = (fish.bases | only, fish.spare_covers - only);
                self.cover(Growth { bases, spare_covers, body: fish.body | rest, ..fish }, out)?;
            }
        }
        CONTINUE
    }

    /// Covers the body in every way, and goes on from each.
    fn cover(&mut self, mut fish: Growth<W>, out: &mut Findings) -> Flow {
        let Some(budget) = self.budget.checked_sub(1) else {
            out.cut_short();
            return CONTINUE;
        };
        self.budget = budget;
        let Some(bare) = (fish.body - fish.covered).first() else { return self.grow(fish, out) };
        if fish.covers.len() + 1 == self.species.size {
            return CONTINUE;
        }
        let through = self.through(bare);
        for cover in (through & fish.spare_covers).iter() {
            let only = Units::only(cover);
            fish.spare_covers = fish.spare_covers - only;
            let (covers, spare_bases) = (fish.covers | only, fish.spare_bases - only);
            let covered = fish.covered | self.rest[cover];
            self.cover(Growth { covers, spare_bases, covered, ..fish }, out)?;
        }
        CONTINUE
    }

    fn grow(&mut self, fish: Growth<W>, out: &mut Findings) -> Flow {
        if fish.bases.len() == self.species.size {
            return if self.needs_every_base(fish) { self.finish(fish, out) } else { CONTINUE };
        }
        if fish.covers.len() < fish.bases.len() {
            return CONTINUE;
        }
        // A cover that serves one base so far must come to serve another.
        let mut covers = fish.covers.iter().map(|cover| self.rest[cover]);
        let serves_one = |&cover: &Cells<W>| {
            fish.bases.iter().any(|base| (cover & fish.body).within(self.rest[base]))
        };
        let wanted = covers.find(serves_one).unwrap_or(fish.covered);
        self.add_base(fish, wanted - fish.body, out)
    }

    /// Whether no smaller choice of its covers holds more bases than it has covers.
    fn needs_every_base(&self, fish: Growth<W>) -> bool {
        let rest = |unit: usize| self.rest[unit];
        fish.covers.subsets().filter(|&some| some != fish.covers).all(|some| {
            let covered = some.iter().fold(Cells::NONE, |cells, cover| cells | rest(cover));
            fish.bases.iter().filter(|&base| rest(base).within(covered)).count() <= some.len()
        })
    }

    /// Adds the last cover, and reports the fish if it is of the species sought.
    fn finish(&mut self, Growth { bases, covers, .. }: Growth<W>, out: &mut Findings) -> Flow {
        let (grid, value, species) = (self.grid, self.value, self.species);
        let (places, region) = (grid.places(value), self.region);
        let cells = |unit: usize| grid.cells(region.units[unit]);
        // The places in one of these units, and those in two.
        let held = |units: Units| {
            let each = units.iter().map(|unit| cells(unit) & places);
            each.fold((Cells::NONE, Cells::NONE), |(one, two), c| (one | c, two | (one & c)))
        };
        let (body, endo_fins) = held(bases);
        for last in self.last_covers.iter().filter(|&last| !(cells(last) & body).is_empty()) {
            let covers = covers | Units::only(last);
            let (covered, covered_twice) = held(covers);
            let outer_fins = body - covered - endo_fins;
            let fins = outer_fins | endo_fins;
            let sashimi = || bases.iter().any(|b| ((cells(b) & places) - fins).len() < 2);
            let fits = match species.fins {
                Fins::None => fins.is_empty(),
                _ if fins.is_empty() || outer_fins.len() > out.parameter("fins") => false,
                Fins::Whole => true,
                Fins::Sashimi => sashimi(),
                Fins::Any => endo_fins.len() <= out.parameter("endo-fins"),
            };
            if fits && Build::of(grid.graph(), region, bases, covers) == species.build {
                let removed = ((covered - body) | covered_twice) & grid.seeing(fins.iter());
                let fish = Fish { bases, covers, fins, removed };
                match species.fins {
                    Fins::Whole if sashimi() => self.maybe_twins.push(fish),
                    _ => self.report(fish, out)?,
                }
            }
        }
        CONTINUE
    }

    /// Each target of a fish leads to it, but it is reported once.
    fn report(&mut self, fish: Fish<W>, out: &mut Findings) -> Flow {
        if self.reported.contains(&fish) {
            return CONTINUE;
        }
        self.reported.push(fish);
        let region = self.region;
        out.show([], fish.removed.with(self.value), || {
            let set = |unit| Set::Places(unit, self.value);
            let [bases, covers] =
                [fish.bases, fish.covers].map(|units| move || region.named(units));
            let pattern = Pattern::fish(bases(), covers(), fish.fins.with(self.value));
            (Reason::count(bases().map(set), covers().map(set)), pattern)
        })
    }
}
