//! Counting across lines: what a band of rows must hold, against what the columns can give it.

use std::collections::BTreeMap;
use std::ops::Range;

use hence::prelude::*;

use super::shares::{Extent, Patterns};

hence::rule! {
    /// The clues of some neighbouring rows say how many filled cells that band holds. Each column
    /// gives it only as few, or as many, as one of its patterns does. If the columns at their least
    /// already make the total, none can give more; if they make it only at their most, none can give
    /// less. With a cell or two to spare, the same holds for patterns that would take more than that.
    ///
    /// Rows and columns can change places, and each colour is counted apart. The narrowest band
    /// comes first, and rows that are finished do not add to its width.
    name: "band-count",
    difficulty: 5.0,
    watches: Grid,
    find: find,
    on: UnitKind::Line,
    parameters: &[Parameter::new("widest", 6, 2..=1000, "the most unfinished lines of a band")],
    shape: Shape::sum().houses(0..=0).sums(0..=0).lines(3..=u32::MAX),
    french_title: "Comptage par bande",
    example: r#"{"rows": [[2], [2], [1], [2], [3], [3]], "columns": [[1], [2], [3], [3], [1, 2], [1]]}"#,
    // Any two rows need two cells, and each of three columns can give one or none.
    counter_examples: &[r#"{"rows": [[1], [1], [1]], "columns": [[1], [1], [1]]}"#],
    wording: wording,
}

/// The work that one scan may take, in places of a line's cells within its blocks and gaps.
const BUDGET: usize = 2_000_000;

/// Some neighbouring lines, and a value of which they hold nearly the least or the most that they can.
struct Band<'a> {
    lines: &'a [UnitId],
    ranks: Range<usize>,
    width: usize,
    value: Value,
    /// How far its total is above the least, and below the most.
    spare: Extent,
    crossing: &'a [Patterns],
}

fn find(grid: &Grid, out: &mut Findings) -> Flow {
    let [rows, columns] = [Course::Across, Course::Down].map(|c| grid.graph().units_on(c));
    let is_open = |&line: &UnitId| grid.unit(line).cells().iter().any(|&cell| grid.is_open(cell));
    if !crosses(grid.graph(), rows, columns) || !crosses(grid.graph(), columns, rows) {
        return CONTINUE;
    }
    let (mut work, mut patterns) = (0, [Vec::new(), Vec::new()]);
    for (patterns, lines) in patterns.iter_mut().zip([columns, rows]) {
        for line in lines.iter().copied().filter(is_open) {
            out.tick()?;
            let Some(own) = Patterns::of(grid, line) else { return CONTINUE };
            work += grid.unit(line).cells().len().pow(2) / 4;
            if work > BUDGET {
                out.cut_short();
                return CONTINUE;
            }
            patterns.push(own);
        }
    }
    let (widest, mut bands) = (out.parameter("widest"), Vec::new());
    'scan: for (lines, crossing) in [rows, columns].into_iter().zip(&patterns) {
        let open = Vec::from_iter((0..lines.len()).filter(|&rank| is_open(&lines[rank])));
        for value in (grid.graph().values() - Values::only(Value::BACKGROUND)).iter() {
            let counted = Vec::from_iter(crossing.iter().filter(|it| it.can_take(value)));
            let wanted = Vec::from_iter(lines.iter().map(|&line| wanted(grid, line, value)));
            for (start, &first) in open.iter().enumerate().filter(|&(_, &rank)| wanted[rank] > 0) {
                out.tick()?;
                let ends = &open[start..open.len().min(start + widest)];
                let ranks = first..ends[ends.len() - 1] + 1;
                // For each end: what the lines give in all, and the most by which one of them varies.
                let mut given = vec![(Extent::default(), 0); ranks.len()];
                for line in &counted {
                    work += line.size() * ranks.len() / lines.len();
                    for (all, own) in given.iter_mut().zip(line.shares(value, ranks.clone())) {
                        *all = (all.0 + own, all.1.max(own.most - own.least));
                    }
                }
                if work > BUDGET {
                    out.cut_short();
                    break 'scan;
                }
                for (width, &last) in (1..).zip(ends).skip(1).filter(|&(_, &last)| wanted[last] > 0)
                {
                    let (ranks, (given, varies)) = (first..last + 1, given[last - first]);
                    let total: i32 = wanted[ranks.clone()].iter().sum();
                    let spare = Extent { least: total - given.least, most: given.most - total };
                    if spare.least.min(spare.most) < varies {
                        bands.push(Band { lines, ranks, width, value, spare, crossing });
                    }
                }
            }
        }
    }
    bands.sort_by_key(|band| (band.width, band.spare.least.min(band.spare.most)));
    for band in bands {
        work += band.crossing.iter().map(Patterns::size).sum::<usize>() / 4;
        if work > 2 * BUDGET {
            out.cut_short();
            break;
        }
        out.tick()?;
        report(grid, &band, out)?;
    }
    CONTINUE
}

/// Whether these are all lines of blocks, and each meets those of `across` one by one, in order.
fn crosses(graph: &Graph, lines: &[UnitId], across: &[UnitId]) -> bool {
    lines.iter().enumerate().all(|(rank, &line)| {
        let met = across.iter().map(|&other| graph.unit(other).cells().get(rank));
        graph.unit(line).is(UnitKind::Line) && met.eq(graph.unit(line).cells().iter().map(Some))
    })
}

/// How many open cells of a line must take a value.
fn wanted(grid: &Grid, line: UnitId, value: Value) -> i32 {
    let blocks = grid.unit(line).blocks().iter().filter(|block| block.value == value);
    let placed = grid.unit(line).cells().iter().filter(|&&cell| grid.value(cell) == Some(value));
    blocks.map(|block| block.len as i32).sum::<i32>() - placed.count() as i32
}

fn report(grid: &Grid, band: &Band, out: &mut Findings) -> Flow {
    let Band { value, spare, .. } = *band;
    let reason = || {
        let meets = |line: &&Patterns| {
            let cells = &grid.unit(line.unit).cells()[band.ranks.clone()];
            cells.iter().any(|&cell| grid.has(Candidate::new(cell, value)))
        };
        let crossing = band.crossing.iter().filter(meets).map(|line| line.unit);
        Reason::band(band.lines[band.ranks.clone()].iter().copied(), value, crossing)
    };
    if spare.least.min(spare.most) < 0 {
        return out.conflict(reason());
    }
    let lines = band.crossing.iter().filter(|line| line.can_take(value));
    out.narrow(lines.flat_map(|line| line.narrowed(grid, value, band.ranks.clone(), spare)), reason)
}

fn wording(t: &Telling) -> String {
    let (graph, Reason::Sum(sum)) = (t.grid.graph(), t.reason()) else { return t.plain() };
    let (Some(value), &[first, .., last], []) = (sum.value, &sum.plus[..], &sum.minus[..]) else {
        return t.plain();
    };
    let share = |&line: &UnitId| {
        let cells = graph.unit(line).cells();
        let rank =
            |own| cells.iter().position(|&cell| graph.units_of(cell).any(|unit| unit == own));
        let ranks = rank(first)?..rank(last)? + 1;
        Some((line, *Patterns::of(t.grid, line)?.shares(value, ranks).last()?))
    };
    let Some(shares) = sum.parts.iter().map(share).collect::<Option<Vec<_>>>() else {
        return t.plain();
    };
    let total: i32 = sum.plus.iter().map(|&line| wanted(t.grid, line, value)).sum();
    let given = shares.iter().fold(Extent::default(), |all, own| all + own.1);
    let concluded = || t.step.placements().iter().chain(t.step.eliminations());
    let is_settled = |line| concluded().any(|c| graph.units_of(c.cell()).any(|own| own == line));
    let sides = [(true, total - given.least), (false, given.most - total)];
    let sides = sides.into_iter().filter_map(|(is_least, spare)| {
        let end = |own: Extent| if is_least { own.least } else { own.most };
        let held =
            shares.iter().filter(|own| own.1.most - own.1.least > spare && is_settled(own.0));
        let room = if is_least { spare } else { -spare };
        let held = by_number(t, held.map(|own| (own.0, end(own.1) + room)))?;
        let each = shares.iter().map(|own| (own.0, end(own.1))).filter(|own| own.1 > 0);
        let each = by_number(t, each).map_or(String::new(), |each| format!(" ({each})"));
        let given = end(given);
        Some(match (is_least, spare) {
            (true, 0) => say!(
                t.lang,
                "at least {given}{each}, so none can give more",
                "au moins {given}{each}, donc aucune ne peut en donner plus"
            ),
            (false, 0) => say!(
                t.lang,
                "at most {given}{each}, so none can give fewer",
                "au plus {given}{each}, donc aucune ne peut en donner moins"
            ),
            (true, _) => say!(
                t.lang,
                "at least {given}{each}, so they have room for at most {held}",
                "au moins {given}{each}, ce qui en laisse au plus {held}"
            ),
            (false, _) => say!(
                t.lang,
                "at most {given}{each}, so they need at least {held}",
                "au plus {given}{each}, ce qui en impose au moins {held}"
            ),
        })
    });
    let sides = Vec::from_iter(sides).join(t.lang.pick(", and ", ", et "));
    if sides.is_empty() {
        return t.plain();
    }
    let (band, s) = (t.units(sum.plus.iter().copied()), if total == 1 { "" } else { "s" });
    let cells = match (graph.values().len(), t.value(value)) {
        (2, _) => say!(t.lang, "filled cell{s}", "case{s} remplie{s}"),
        (_, colour) => say!(t.lang, "cell{s} of colour {colour}", "case{s} de couleur {colour}"),
    };
    let (en, fr) = if graph.unit(first).course() == Course::Across {
        ("columns", "colonnes")
    } else {
        ("rows", "lignes")
    };
    say!(
        t.lang,
        "{band} need {total} more {cells}, and the {en} give them {sides}",
        "{band} demandent encore {total} {cells}, et les {fr} leur en donnent {sides}"
    )
}

/// `2 from column 1; 1 each from columns 3 and 4`, unless there are no lines.
fn by_number(t: &Telling, shares: impl Iterator<Item = (UnitId, i32)>) -> Option<String> {
    let mut alike: BTreeMap<i32, Vec<UnitId>> = BTreeMap::new();
    shares.for_each(|(line, number)| alike.entry(number).or_default().push(line));
    let clauses = alike.into_iter().rev().map(|(number, lines)| {
        let [en, fr] = if lines.len() > 1 { [" each", " chacune"] } else { ["", ""] };
        let lines = t.units(lines);
        say!(t.lang, "{number}{en} from {lines}", "{number}{fr} pour {lines}")
    });
    clauses.reduce(|all, next| all + t.lang.pick("; ", " ; ") + &next)
}
