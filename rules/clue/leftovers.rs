//! Two sets of as many houses hold the same digits. So do the cells that each has outside the other.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use hence::prelude::*;

use super::{has_odd_areas, houses, is_variant};

const SHAPE: Shape = Shape::count().values(1..=1);

/// The most cells that some lines may have outside their regions.
const WIDEST: i32 = 8;

hence::rule! {
    /// Some rows or columns, and as many regions that nearly cover them, hold the same digits. So the
    /// cells of the lines outside the regions match those of the regions outside the lines.
    name: "law-of-leftovers",
    difficulty: 3.2,
    watches: Grid,
    find: leftovers,
    on: UnitKind::AllDifferent,
    suits: |graph| graph.is_square() && has_odd_areas(graph),
    shape: SHAPE,
    french_title: "Loi des restes",
    example: r#"{"regions": ["aaab", "cabb", "ccdb", "cddd"], "givens": "...1............"}"#,
    wording: wording,
}

hence::rule! {
    /// Phistomefel's ring: the 16 cells around the central box hold the same digits as the four 2×2
    /// corners, since each is what some columns, and as many rows and boxes, have outside the others.
    /// The same holds for any two rows and two columns that lie in different bands and stacks.
    name: "set-equivalence",
    difficulty: 5.3,
    watches: Grid,
    find: rings,
    on: UnitKind::AllDifferent,
    suits: |graph| graph.is_square() && is_variant(graph) && !has_odd_areas(graph) && graph.values().len() <= 12,
    shape: SHAPE,
    french_title: "Anneau de Phistomefel",
    example: r#"{"size": 9, "givens": "12.....3434.....56.............................................56.....1278.....43", "clues": ["odd r5c5"]}"#,
    wording: wording,
}

/// The cells that do not cancel, each with how many more of the covers hold it than of the bases.
fn weights(graph: &Graph, bases: &[UnitId], covers: &[UnitId]) -> Vec<(CellId, i32)> {
    let mut weights = vec![0; graph.cells().len()];
    for (units, sign) in [(bases, -1), (covers, 1)] {
        units
            .iter()
            .flat_map(|&unit| graph.unit(unit).cells())
            .for_each(|cell| weights[cell.index()] += sign);
    }
    graph.cells().zip(weights).filter(|cell| cell.1 != 0).collect()
}

/// If the covers' own cells hold a digit as often as the bases' can, those must, and the covers' no more.
fn compare(grid: &Grid, sides: [&[UnitId]; 2], widest: i32, out: &mut Findings) -> Flow {
    let mut cells = weights(grid.graph(), sides[0], sides[1]);
    if cells.iter().map(|cell| cell.1.max(0)).sum::<i32>() > widest {
        return CONTINUE;
    }
    for [bases, covers] in [sides, [sides[1], sides[0]]] {
        let mut slack = [0; Value::LIMIT];
        for &(cell, weight) in cells.iter().filter(|cell| cell.1 < 0 || !grid.is_open(cell.0)) {
            grid.candidates(cell).iter().for_each(|value| slack[value.index()] -= weight);
        }
        for value in grid.graph().values().iter().filter(|value| slack[value.index()] == 0) {
            let side = |sign: i32| {
                cells
                    .iter()
                    .filter(move |cell| cell.1 * sign > 0)
                    .map(move |c| Candidate::new(c.0, value))
            };
            out.conclude(side(-1).filter(|&c| grid.has(c)), side(1), || {
                let placed =
                    cells.iter().filter(|cell| cell.1 > 0 && grid.value(cell.0) == Some(value));
                let placed =
                    placed.flat_map(|&(cell, weight)| (0..weight).map(move |_| Set::Cell(cell)));
                let places = |&unit: &UnitId| Set::Places(unit, value);
                Reason::count(bases.iter().map(places).chain(placed), covers.iter().map(places))
            })?;
        }
        cells.iter_mut().for_each(|cell| cell.1 = -cell.1);
    }
    CONTINUE
}

fn leftovers(grid: &Grid, out: &mut Findings) -> Flow {
    let graph = grid.graph();
    let areas: Vec<UnitId> = houses(graph, Course::Area).collect();
    let lines = [Course::Across, Course::Down].map(|course| Vec::from_iter(houses(graph, course)));
    for run in (1..graph.values().len().min(areas.len()))
        .flat_map(|len| lines.iter().flat_map(move |it| it.windows(len)))
    {
        let shared = |area: UnitId| {
            graph
                .unit(area)
                .cells()
                .iter()
                .filter(|&&cell| graph.units_of(cell).any(|unit| run.contains(&unit)))
                .count()
        };
        let mut nearest = areas.clone();
        nearest.sort_by_cached_key(|&area| Reverse(shared(area)));
        nearest.truncate(run.len());
        nearest.sort_unstable();
        compare(grid, [run, &nearest], WIDEST, out)?;
    }
    CONTINUE
}

fn rings(grid: &Grid, out: &mut Findings) -> Flow {
    let graph = grid.graph();
    // The lines of each band or stack, under the boxes that they cross.
    let chutes = |course| {
        let mut chutes = BTreeMap::<Vec<UnitId>, Vec<UnitId>>::new();
        for line in houses(graph, course) {
            let crossed =
                |area: &UnitId| graph.unit(line).crossings().iter().any(|it| it.other == *area);
            chutes
                .entry(houses(graph, Course::Area).filter(crossed).collect())
                .or_default()
                .push(line);
        }
        let chutes = Vec::from_iter(chutes);
        let twos = (0..chutes.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        twos.map(|(a, b)| [chutes[a].clone(), chutes[b].clone()]).collect::<Vec<_>>()
    };
    let choices = |[a, b]: &[(Vec<UnitId>, Vec<UnitId>); 2]| {
        a.1.iter()
            .flat_map(|&first| b.1.iter().map(move |&second| [first, second]))
            .collect::<Vec<_>>()
    };
    let all_bands = chutes(Course::Across);
    for (stacks, bands) in
        chutes(Course::Down).iter().flat_map(|it| all_bands.iter().map(move |bands| (it, bands)))
    {
        let boxes = stacks.iter().flat_map(|stack| &stack.0).copied();
        let boxes: Vec<UnitId> =
            boxes.filter(|area| bands.iter().all(|band| !band.0.contains(area))).collect();
        for (columns, rows) in choices(stacks)
            .into_iter()
            .flat_map(|it| choices(bands).into_iter().map(move |rows| (it, rows)))
        {
            let others = stacks.iter().flat_map(|stack| &stack.1).copied();
            let (others, ring) = (
                Vec::from_iter(others.filter(|it| !columns.contains(it))),
                [&rows, &boxes[..]].concat(),
            );
            out.tick()?;
            if others.len() == ring.len() {
                compare(grid, [&others, &ring], i32::MAX, out)?;
            }
        }
    }
    CONTINUE
}

fn wording(t: &Telling) -> String {
    let units = |sets: &[Set]| Vec::from_iter(sets.iter().filter_map(|set| set.unit()));
    let (bases, covers) = (units(t.reason().bases()), units(t.reason().covers()));
    let cells = weights(t.grid.graph(), &bases, &covers);
    let [own, other] =
        [-1, 1].map(|sign| t.cells(cells.iter().filter(|c| c.1 * sign > 0).map(|c| c.0)));
    let [bases, covers] =
        [bases, covers].map(|units| t.list(units.into_iter().map(|unit| t.unit(unit))));
    let (value, count) = (t.counted(), t.reason().bases().len() - t.reason().covers().len());
    let fact = match count {
        0 => say!(
            t.lang,
            "the first have no place for {value}",
            "les premières n'ont aucune place pour le {value}"
        ),
        _ => say!(
            t.lang,
            "the second already hold as many {value}s as the first have places for",
            "les secondes ont déjà autant de {value} que les premières ont de places pour lui"
        ),
    };
    say!(
        t.lang,
        "the digits of {bases} are those of {covers}, so {own} must match {other}; and {fact}",
        "on trouve les mêmes chiffres dans {bases} que dans {covers}, donc en {own} qu'en {other} ; or {fact}"
    )
}
