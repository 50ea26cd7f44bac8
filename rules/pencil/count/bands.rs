//! Counting over a band of rows or columns, and the regions that meet it.

use hence::prelude::*;

use super::super::{distinct, open, so_many};
use super::tiles::{Tiles, outcome};
use super::tiling::{tile, tiled};
use super::{is_exact, need, needed, reason, units};

/// How much harder a step is when it takes only a part of some region, and must tile that.
const PARTLY: f64 = 1.6;
const WHOLLY: f64 = 2.8;

hence::rule! {
    /// Some regions that lie within as many rows take all the stars of those rows, so the rest of the
    /// rows is empty. A region that sticks out counts for the stars that its outer part has no room for.
    /// The same holds for columns.
    name: "undercounting",
    difficulty: WHOLLY as f32,
    watches: Grid,
    find: |grid: &Grid, out: &mut Findings| each_band(grid, out, under),
    on: UnitKind::Count,
    suits: suits,
    shape: Shape::count().bases(1..=128).covers(1..=1024).base_areas(1..=128),
    french_title: "Régions incluses",
    example: r#"{"kind": "star-battle", "variants": ["2-stars"],
        "clues": ["aabbbbbbb", "caaaddddb", "caaaddeeb", "ccccddeee", "fffcddgeg", "ffhhhgggg", "ffhhhhgig", "ffhhhhgig", "hhhhhiiig"]}"#,
    wording: wording,
}

hence::rule! {
    /// Some rows that lie within as many regions take all the stars of those regions, so the rest of the
    /// regions is empty. A region that only dips into the rows counts for what that part has room for.
    /// The same holds for columns.
    name: "overcounting",
    difficulty: WHOLLY as f32,
    watches: Grid,
    find: |grid: &Grid, out: &mut Findings| each_band(grid, out, over),
    on: UnitKind::Count,
    suits: suits,
    shape: Shape::count().bases(1..=128).covers(1..=1024).base_areas(0..=0),
    french_title: "Lignes incluses",
    example: r#"{"kind": "star-battle", "variants": ["1-star"],
        "clues": ["aabbbc", "aabccc", "dadcec", "dddeec", "dddeee", "dddfee"]}"#,
    wording: wording,
}

hence::rule! {
    /// Two rows or columns side by side need twice the stars of one. If just so many 2×2 blocks or other
    /// counts cover their places, each of those is full.
    name: "squeeze",
    difficulty: 3.4,
    watches: Grid,
    find: squeeze,
    on: UnitKind::Count,
    suits: suits,
    shape: Shape::count().bases(2..=2).covers(1..=128).base_areas(0..=0),
    french_title: "Étau",
    example: r#"{"kind": "star-battle", "variants": ["2-stars"],
        "clues": ["aaaabbbbb", "aaaaacccb", "ddaaaccee", "dfaggceee", "dfffgceee", "ffffgggee", "fhhfgiiee", "ffhhgiiee", "hhhiiiiie"]}"#,
    wording: tiled,
}

/// The exact counts on a course.
fn exact(graph: &Graph, course: Course) -> impl Iterator<Item = UnitId> {
    graph.units_on(course).iter().copied().filter(|&unit| is_exact(graph, unit))
}

/// Whether rows, columns and regions each count every cell once.
fn suits(graph: &Graph) -> bool {
    let parts = |course| {
        let cells = || exact(graph, course).flat_map(|unit| graph.unit(unit).cells());
        cells().count() == graph.cells().len() && distinct(cells()).len() == graph.cells().len()
    };
    super::suits(graph) && [Course::Across, Course::Down, Course::Area].into_iter().all(parts)
}

/// A region that needs stars: its places, and which of those lie in each line of one course.
struct Region {
    unit: UnitId,
    need: usize,
    tiles: Tiles,
    by_line: Vec<u128>,
}

/// Some lines, their need, and each region with its places inside and outside them.
struct Band<'b> {
    lines: Vec<UnitId>,
    need: usize,
    regions: Vec<(&'b Region, u128, u128)>,
}

/// Bases and covers that leave no room to spare, if a band has such, with tiles or without.
type Count = fn(&Band, bool) -> Option<[Vec<UnitId>; 2]>;

fn each_band(grid: &Grid, out: &mut Findings, count: Count) -> Flow {
    let graph = grid.graph();
    let courses = [Course::Across, Course::Down].map(|course| {
        let lines =
            Vec::from_iter(exact(graph, course).filter_map(|line| Some((line, need(grid, line)?))));
        let regions = exact(graph, Course::Area)
            .filter_map(|unit| Some((unit, need(grid, unit)?)))
            .map(|(unit, need)| {
                let tiles = Tiles::new(grid, open(grid, unit), |tile| tile != unit)?;
                let by_line = lines
                    .iter()
                    .map(|line| tiles.bits(|cell| graph.rank_in(line.0, cell).is_some()))
                    .collect();
                Some(Region { unit, need, tiles, by_line })
            });
        (regions.collect::<Option<Vec<_>>>(), lines)
    });
    for (is_partly, len) in [false, true]
        .into_iter()
        .flat_map(|it| (1..graph.width().max(graph.height())).map(move |len| (it, len)))
    {
        let difficulty = WHOLLY + if is_partly { PARTLY } else { 0.0 };
        for (regions, lines) in courses
            .iter()
            .filter_map(|it| Some((it.0.as_ref()?, &it.1)))
            .filter(|it| len < it.1.len())
        {
            for (first, own) in lines.windows(len).enumerate() {
                out.tick()?;
                let all = |lines: &[u128]| lines.iter().fold(0, |all, line| all | line);
                let regions = regions
                    .iter()
                    .map(|it| (it, all(&it.by_line[first..first + len]), all(&it.by_line)));
                let regions = regions
                    .filter(|it| it.1 != 0)
                    .map(|(it, inside, all)| (it, inside, all & !inside))
                    .collect();
                let band = Band {
                    lines: own.iter().map(|it| it.0).collect(),
                    need: own.iter().map(|it| it.1).sum(),
                    regions,
                };
                if out.wants(difficulty)
                    && let Some([bases, covers]) = count(&band, is_partly)
                {
                    out.graded(difficulty)
                        .conclude(outcome(grid, &bases, &covers), [], || reason(bases, covers))?;
                }
            }
        }
    }
    CONTINUE
}

/// Each region gives the band at least what its outer part cannot hold.
fn under(band: &Band, is_partly: bool) -> Option<[Vec<UnitId>; 2]> {
    let (mut bases, mut covers, mut given) = (Vec::new(), band.lines.clone(), 0);
    for &(region, _, outside) in band.regions.iter().filter(|it| is_partly || it.2 == 0) {
        if let Some(cover) = region.tiles.tightest(outside, region.need - 1) {
            given += region.need - cover.capacity;
            bases.push(region.unit);
            covers.extend(cover.units);
        }
    }
    (given == band.need).then_some([bases, covers])
}

/// Each region gives it at most what its inner part can hold.
fn over(band: &Band, is_partly: bool) -> Option<[Vec<UnitId>; 2]> {
    let (mut covers, mut given) = (Vec::new(), 0);
    for &(region, inside, outside) in &band.regions {
        let cover = (is_partly && outside != 0)
            .then(|| region.tiles.tightest(inside, region.need - 1))
            .flatten();
        given += cover.as_ref().map_or(region.need, |cover| cover.capacity);
        covers.extend(cover.map_or(vec![region.unit], |cover| cover.units));
    }
    (given == band.need && !covers.is_empty()).then(|| [band.lines.clone(), covers])
}

fn squeeze(grid: &Grid, out: &mut Findings) -> Flow {
    for course in [Course::Across, Course::Down] {
        for pair in Vec::from_iter(exact(grid.graph(), course)).array_windows::<2>() {
            out.tick()?;
            if let Some((a, b)) = need(grid, pair[0]).zip(need(grid, pair[1])) {
                tile(grid, pair, a + b, out)?;
            }
        }
    }
    CONTINUE
}

fn wording(t: &Telling) -> String {
    let (bases, covers) = (t.reason().bases(), t.reason().covers());
    let is_area = |unit: UnitId| t.grid.unit(unit).course() == Course::Area;
    let is_own = |unit| {
        is_area(unit) != units(bases).all(is_area)
            && exact(t.grid.graph(), t.grid.unit(unit).course()).any(|it| it == unit)
    };
    if !units(covers).all(is_own) || t.step.placements().iter().any(|it| it.value() == Value::MARK)
    {
        return tiled(t);
    }
    let (inner, outer, stars) =
        (t.units(units(bases)), t.units(units(covers)), so_many(t, needed(t), Value::MARK));
    say!(
        t.lang,
        "All places of {inner} lie within {outer}, and each side needs {stars} more",
        "Toutes les places pour {inner} sont dans {outer}, et il faut encore {stars} de part et d'autre"
    )
}
