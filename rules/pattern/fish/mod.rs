//! Fish with fins, and fish whose bases or covers are not all parallel lines.
//!
//! `n` bases must each hold a value, and `n` covers hold all their places but the fins. Either a
//! fin takes the value, or the bases use it up in the covers. A place that two bases share counts
//! as a fin too, an endo-fin, since it would serve both.

/// Declares the rule for one [`Species`], given as its build, its fins and its size.
macro_rules! fish {
    (
        $(#[doc = $manual:expr])*
        name: $name:expr, difficulty: $difficulty:expr,
        species: ($build:ident, $fins:ident, $size:literal)
        $(, $key:ident: $value:expr)* $(,)?
    ) => {
        const _: () = {
            use hence::prelude::*;

            use super::{Build, Fins, Species, search, wording};

            const SPECIES: Species =
                Species { build: Build::$build, fins: Fins::$fins, size: $size };

            fn find<const W: usize>(grid: &Board<W>, value: Value, out: &mut Findings) -> Flow {
                search::find(SPECIES, grid, value, out)
            }

            hence::rule! {
                $(#[doc = $manual])*
                name: $name,
                difficulty: $difficulty,
                watches: Value,
                find: find,
                on: UnitKind::AllDifferent,
                limits: SPECIES.limits(),
                parameters: SPECIES.parameters(),
                shape: SPECIES.shape(),
                wording: wording,
                $($key: $value),*
            }
        };
    };
}

mod finned;
mod franken;
mod mutant;
mod search;
mod units;

use hence::prelude::*;
use hence::smallvec::{SmallVec, smallvec};

use units::{Region, Units};

/// What one name means.
#[derive(Clone, Copy)]
struct Species {
    build: Build,
    fins: Fins,
    size: usize,
}

/// Which units a fish is made of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Build {
    /// Rows against columns.
    Basic,
    /// The same, with at least one box on either side.
    Franken,
    /// Any other mix.
    Mutant,
}

#[derive(Clone, Copy)]
enum Fins {
    None,
    /// Without its fins, each base still has two places; or it is the Siamese twin of such a fish.
    Whole,
    /// Without its fins, some base has only one.
    Sashimi,
    /// Either of those, and endo-fins too.
    Any,
}

static LIMITS: [Parameter; 2] = [
    Parameter::new("fins", 5, 1..=20, "the most fins outside the covers"),
    Parameter::new("endo-fins", 2, 0..=10, "the most places that two bases may share"),
];

impl Species {
    const fn shape(self) -> Shape {
        let size = self.size as u32;
        let fish = Shape::count().bases(size..=size).covers(size..=size).cells(0..=0).values(1..=1);
        let fish = match self.build {
            Build::Basic => fish.areas(0..=0).askew(0..=0),
            Build::Franken => fish.areas(1..=2 * size).askew(0..=0),
            Build::Mutant => fish.askew(1..=2 * size),
        };
        if matches!(self.fins, Fins::None) { fish.fins(0..=0) } else { fish }
    }

    const fn parameters(self) -> &'static [Parameter] {
        match self.fins {
            Fins::None => &[],
            Fins::Whole | Fins::Sashimi => LIMITS.split_at(1).0,
            Fins::Any => &LIMITS,
        }
    }

    const fn limits(self) -> &'static [Limit] {
        match self.build {
            Build::Basic => &[],
            Build::Franken => &[Limit::Values(16)],
            Build::Mutant => &[Limit::Values(9)],
        }
    }

    /// Whether it leaves a value alone while a single or an intersection can still remove one of
    /// its places. Such a position swarms with complex fish that say nothing more.
    fn waits(self) -> bool {
        self.build != Build::Basic && (self.size > 2 || !matches!(self.fins, Fins::None))
    }

    /// Whether it waits for fish of two bases as well.
    fn is_giant(self) -> bool {
        self.build == Build::Mutant && self.size >= 4
    }
}

impl Build {
    /// The units that can be bases and those that can be covers, for each way that a fish can lie.
    fn sides(self, graph: &Graph, region: &Region) -> SmallVec<[(Units, Units); 2]> {
        let on = |course| region.those(|unit| graph.unit(unit).course() == course);
        let boxes = match self {
            Build::Basic => Units::NONE,
            Build::Franken => on(Course::Area),
            Build::Mutant => return smallvec![(region.those(|_| true), region.those(|_| true))],
        };
        let (rows, columns) = (on(Course::Across) | boxes, on(Course::Down) | boxes);
        smallvec![(rows, columns), (columns, rows)]
    }

    /// The plainest build that allows these units.
    fn of(graph: &Graph, region: &Region, bases: Units, covers: Units) -> Build {
        let allows = |build: &Build| {
            let sides = build.sides(graph, region);
            sides.iter().any(|&(b, c)| (bases - b) | (covers - c) == Units::NONE)
        };
        [Build::Basic, Build::Franken].into_iter().find(allows).unwrap_or(Build::Mutant)
    }
}

fn wording(t: &Telling) -> String {
    let Some(Pattern::Fish { fins, .. }) = t.step.pattern() else { return t.plain() };
    let names = t.cells(fins.iter().map(|fin| fin.cell()));
    let (bases, covers, value) = (t.bases(), t.covers(), t.counted());
    let fish = match fins.len() {
        0 => say!(
            t.lang,
            "in {bases}, {value} fits only {covers}, so it can go nowhere else in those",
            "dans {bases}, le {value} ne va que dans {covers}, qui le perdent donc ailleurs"
        ),
        1 => say!(
            t.lang,
            "unless the fin {names} is {value}, {bases} use up the {value}s of {covers}, so no \
             other cell of those that sees the fin can be {value}",
            "à moins que la nageoire {names} ne vaille {value}, {bases} épuisent les {value} \
             dans {covers}, dont les autres cases le perdent donc si elles voient la nageoire"
        ),
        _ => say!(
            t.lang,
            "unless one of the fins {names} is {value}, {bases} use up the {value}s of {covers}, \
             so no other cell of those that sees every fin can be {value}",
            "à moins que l'une des nageoires {names} ne vaille {value}, {bases} épuisent les \
             {value} dans {covers}, dont les autres cases le perdent donc si elles voient toutes \
             les nageoires"
        ),
    };
    let removed = t.step.eliminations().iter().map(|removed| removed.cell());
    let body = t.pattern();
    match t.cells(removed.filter(|cell| body.contains(cell))) {
        none if none.is_empty() => fish,
        own => say!(
            t.lang,
            "{fish}; that goes for {own} too, where it would use up two of them at once",
            "{fish} ; cela vaut aussi pour {own}, où il en épuiserait deux à la fois"
        ),
    }
}
