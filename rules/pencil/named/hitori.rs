//! The opening patterns of a hitori.

use hence::graph::Position;
use hence::prelude::*;

use super::super::ways::Patch;
use super::super::{distinct, mark, printed, subject};
use super::{has, square};

fn suits(graph: &Graph) -> bool {
    has(graph, "twins") && graph.has_role("neighbours")
}

hence::rule! {
    /// One of two equal numbers is shaded, so the square between them is not.
    name: "hitori-sandwich",
    difficulty: 1.5,
    watches: Grid,
    find: |grid: &Grid, out: &mut Findings| out.near_changes(2, |twins, out| sandwich(grid, twins, out)),
    suits: suits,
    shape: Shape::filling().cells(3..=3).units(3..=3),
    title: "Sandwich",
    example: r#"{"kind": "hitori", "clues": ["1121", "2143", "4241", "4414"]}"#,
    wording: |t| {
        let ((_, number), ends) = (printed(t, subject(t)), first_two(t));
        say!(t.lang, "One of the {number}s at {ends} is shaded, and the square between them touches both", "L'un des {number} en {ends} est noirci, et la case qui les sépare touche les deux")
    },
}

hence::rule! {
    /// Two equal numbers side by side cannot both be shaded. One stays, so all their other twins in that
    /// line are shaded.
    name: "hitori-pair",
    difficulty: 1.7,
    watches: Unit,
    find: pair,
    on: UnitKind::Count,
    suits: suits,
    shape: Shape::filling().units(2..=2),
    title: "Pair",
    french_title: "Paire",
    example: r#"{"kind": "hitori", "clues": ["1121", "2143", "4241", "4414"]}"#,
    wording: |t| {
        let ((_, number), ends) = (printed(t, subject(t)), first_two(t));
        say!(t.lang, "The {number}s at {ends} touch, so one of them stays, and their line can show no other", "Les {number} en {ends} se touchent : l'un des deux reste visible, et leur rangée n'en peut montrer d'autre")
    },
}

hence::rule! {
    /// The two neighbours of a corner are never both shaded, or it would be cut off. With equal numbers
    /// among the four squares there, that settles some of them.
    name: "hitori-corner",
    difficulty: 2.6,
    watches: Grid,
    find: corner,
    on: UnitKind::Connected,
    suits: suits,
    shape: Shape::filling(),
    title: "Corner",
    french_title: "Coin",
    example: r#"{"kind": "hitori", "clues": ["1121", "2143", "4241", "4414"]}"#,
    wording: |t| {
        let twins = t.units(t.reason().units().filter(|&unit| t.grid.unit(unit).role() == "twins"));
        say!(t.lang, "The two neighbours of the corner cannot both be shaded, which leaves no other way for {twins}", "Les deux voisines du coin ne peuvent être noircies ensemble, ce qui ne laisse pas le choix pour {twins}")
    },
}

fn first_two(t: &Telling) -> String {
    let Reason::Filling(filling) = t.reason() else { return String::new() };
    t.cells(filling.cells.iter().copied().take(2))
}

/// The unit by which two cells cannot both be shaded.
fn touching(grid: &Grid, a: CellId, b: CellId) -> Option<UnitId> {
    let is_it = |&unit: &UnitId| {
        grid.unit(unit).role() == "neighbours" && grid.unit(unit).cells().contains(&b)
    };
    grid.graph().units_of(a).find(is_it)
}

/// The cells of a unit, if they are twins.
fn twins_of(grid: &Grid, unit: UnitId) -> &[CellId] {
    square(grid, unit, "twins").map_or(&[], |_| grid.unit(unit).cells())
}

fn sandwich(grid: &Grid, twins: UnitId, out: &mut Findings) -> Flow {
    let (graph, cells) = (grid.graph(), twins_of(grid, twins));
    // Two twins may also have a third between them.
    let skipping = cells.array_windows().map(|&[a, _, b]| [a, b]);
    for [a, b] in cells.array_windows::<2>().copied().chain(skipping) {
        let (from, to) = (graph.position(a), graph.position(b));
        let between = graph.cell_at(Position {
            row: from.row.midpoint(to.row),
            column: from.column.midpoint(to.column),
        });
        if let Some(cell) = between.filter(|&cell| cell != a && cell != b)
            && let (Some(first), Some(second)) = (touching(grid, cell, a), touching(grid, cell, b))
        {
            out.conclude([!mark(cell)], [], || {
                Reason::filling([a, b, cell], [twins, first, second])
            })?;
        }
    }
    CONTINUE
}

fn pair(grid: &Grid, twins: UnitId, out: &mut Findings) -> Flow {
    let cells = twins_of(grid, twins);
    for &[a, b] in cells.array_windows() {
        let Some(touching) = touching(grid, a, b) else { continue };
        let others = cells
            .iter()
            .copied()
            .filter(|&cell| cell != a && cell != b && grid.is_open(cell))
            .take(16);
        out.conclude(others.clone().map(mark), [], || {
            Reason::filling([a, b].into_iter().chain(others), [twins, touching])
        })?;
    }
    CONTINUE
}

fn corner(grid: &Grid, out: &mut Findings) -> Flow {
    let graph = grid.graph();
    let inward = |len: usize| [(0, 1), (len as u16 - 1, (len as u16).saturating_sub(2))];
    for ((top, row), (left, column)) in
        inward(graph.height()).into_iter().flat_map(|y| inward(graph.width()).map(|x| (y, x)))
    {
        let block = [(top, left), (top, column), (row, left), (row, column)]
            .map(|(row, column)| graph.cell_at(Position { row, column }));
        let [Some(own), Some(a), Some(b), Some(far)] = block else { continue };
        let Some(piece) = graph.units_of(own).find(|&unit| graph.unit(unit).connected().is_some())
        else {
            continue;
        };
        let twins = distinct(
            [own, a, b]
                .into_iter()
                .flat_map(|cell| graph.units_of(cell))
                .filter(|&it| graph.unit(it).role() == "twins"),
        );
        let is_within = |&unit: &UnitId| {
            block.iter().flatten().filter(|&&it| graph.rank_in(unit, it).is_some()).count() > 1
        };
        if [own, a, b, far].iter().all(|&cell| grid.is_open(cell))
            && twins.iter().any(is_within)
            && let Some(patch) = Patch::new(grid, [own, a, b, far], &[])
        {
            let both = [a, b].map(|cell| {
                patch.cells().iter().position(|&it| it == cell).map_or(0, |bit| 1 << bit)
            });
            let test = |shaded: u32| both.iter().any(|bit| shaded & bit == 0);
            if patch.agreed(&test) != patch.agreed(&|_| true) {
                patch.report(usize::MAX, Some((piece, &test)), out)?;
            }
        }
    }
    CONTINUE
}
