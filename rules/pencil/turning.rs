//! Techniques that assume one solution: a few cells must not be free to turn over.

use hence::prelude::*;

use super::connected::{Piece, has_loop};
use super::{distinct, mark, open};

hence::rule! {
    /// A square whose twins are all shaded, or that has none, is unshaded. If it were shaded, to
    /// unshade it would give a second solution.
    name: "lone-number",
    difficulty: 4.5,
    watches: Grid,
    find: lone_number,
    suits: |graph| graph.is_binary() && graph.has_role("twins"),
    assumes_unique: true,
    shape: Shape::swap().cells(1..=1),
    french_title: "Nombre isolé",
    example: r#"{"kind": "hitori", "clues": ["4211", "4121", "2142", "2432"]}"#,
    wording: lone_wording,
}

hence::rule! {
    /// A bulb cannot stand where it could slide along its run, still light all that only it lights, and
    /// leave every number as it was. That would give a second solution.
    name: "twin-squares",
    difficulty: 4.5,
    watches: Grid,
    find: twin_squares,
    suits: |graph| graph.is_binary() && graph.has_role("run"),
    assumes_unique: true,
    shape: Shape::swap().cells(2..=2),
    french_title: "Cases jumelles",
    example: r#"{"kind": "akari", "clues": ["....", ".#.#", "1.1.", "...."]}"#,
    wording: twin_wording,
}

hence::rule! {
    /// The loop cannot pass a square by one route, if the other route round it has the same ends, is
    /// free, and would suit every clue. That would give a second solution.
    name: "highlander",
    difficulty: 5.0,
    watches: Grid,
    find: highlander,
    on: UnitKind::Connected,
    suits: has_loop,
    assumes_unique: true,
    shape: Shape::swap().cells(4..=4),
    example: r#"{"kind": "slitherlink", "clues": ["..2.", "1212", "..2.", "2..3"]}"#,
    wording: highlander_wording,
}

/// Whether a relation that is met with this way is sure to be met when the way is turned over.
fn bears(grid: &Grid, unit: UnitId, way: &[Candidate]) -> bool {
    let own = Vec::from_iter(
        way.iter().filter_map(|&it| Some((grid.graph().rank_in(unit, it.cell())?, it))),
    );
    if let Some((count, (need, room))) = grid.unit(unit).count().zip(grid.quota(unit)) {
        let counted = |turn: fn(Candidate) -> Candidate| {
            own.iter().filter(|it| count.values[it.0].contains(turn(it.1).value())).count() as i32
        };
        let (before, after, others) =
            (counted(|it| it), counted(|it| !it), (open(grid, unit).count() - own.len()) as i32);
        return need <= (need - before).max(0) + after
            && (room - before).min(others) + after <= room;
    }
    let hence::graph::Constraint::Table(rows) = grid.unit(unit).constraint() else { return false };
    let mut left = grid.along(unit);
    own.iter().for_each(|&(rank, it)| left[rank] = Values::only(it.value()));
    rows.iter().filter(|row| row.iter().zip(&left).all(|(&value, left)| left.contains(value))).all(
        |row| {
            let mut turned = row.clone();
            own.iter().for_each(|&(rank, it)| turned[rank] = (!it).value());
            rows.contains(&turned)
        },
    )
}

fn allows(grid: &Grid, unit: UnitId, way: &[Candidate]) -> bool {
    let left = |&cell: &CellId| {
        way.iter()
            .find(|it| it.cell() == cell)
            .map_or(grid.candidates(cell), |it| Values::only(it.value()))
    };
    grid.fillings_from(unit, &grid.unit(unit).cells().iter().map(left).collect::<ByCell>())
        .is_some()
}

/// Reports what the ways to fill some open cells agree on, but for those that could be turned over.
/// `is_out` has the say for the connected unit: that a way is impossible, or that it bears the turn.
fn report(
    grid: &Grid,
    cells: &[CellId],
    is_out: impl Fn(&[Candidate]) -> [bool; 2],
    out: &mut Findings,
) -> Flow {
    let units = distinct(cells.iter().flat_map(|&cell| grid.graph().units_of(cell)));
    let relations = || units.iter().copied().filter(|&unit| grid.unit(unit).connected().is_none());
    let (mut left, mut is_needed) = (vec![Values::NONE; cells.len()], false);
    for bits in 0..1 << cells.len() {
        let way = Vec::from_iter(
            (0..)
                .zip(cells)
                .map(|(rank, &cell)| Candidate::new(cell, Value::new(bits >> rank & 1))),
        );
        let [is_impossible, bears_turn] = is_out(&way);
        if is_impossible || !relations().all(|unit| allows(grid, unit, &way)) {
            continue;
        } else if bears_turn && relations().all(|unit| bears(grid, unit, &way)) {
            is_needed = true;
        } else {
            left.iter_mut().zip(&way).for_each(|(left, it)| *left |= Values::only(it.value()));
        }
    }
    let agreed = cells
        .iter()
        .zip(left)
        .filter(|_| is_needed)
        .filter_map(|(&cell, left)| Some(Candidate::new(cell, left.single()?)));
    out.conclude(agreed, [], || {
        Reason::swap(cells.iter().map(|&cell| (cell, grid.graph().values())), [], [])
    })
}

fn lone_number(grid: &Grid, out: &mut Findings) -> Flow {
    let graph = grid.graph();
    for cell in graph.cells().filter(|&cell| grid.is_open(cell)) {
        // A shaded square joins the piece if one of its neighbours there cannot be shaded beside it.
        let joins = |unit: UnitId| {
            let (Some(shape), Some(rank)) =
                (graph.unit(unit).connected(), graph.rank_in(unit, cell))
            else {
                return true;
            };
            let is_kept = |next: CellId| {
                let mut shared = graph
                    .units_of(cell)
                    .filter(|&it| it != unit && graph.rank_in(it, next).is_some());
                grid.value(next) == Some(Value::BACKGROUND)
                    || shared.any(|it| !allows(grid, it, &[mark(cell), mark(next)]))
            };
            !shape.is_loop()
                && shape.value() == Value::BACKGROUND
                && shape.around(rank).any(|it| is_kept(graph.unit(unit).cells()[it.0]))
        };
        let is_lone = graph
            .units_of(cell)
            .all(|unit| graph.unit(unit).connected().is_some() || bears(grid, unit, &[mark(cell)]));
        if is_lone && graph.units_of(cell).all(joins) {
            report(grid, &[cell], |way| [false, way[0] == mark(cell)], out)?;
        }
    }
    CONTINUE
}

fn twin_squares(grid: &Grid, out: &mut Findings) -> Flow {
    let graph = grid.graph();
    out.near_changes(2, |run, out| {
        let places = Vec::from_iter(
            open(grid, run)
                .filter(|_| graph.unit(run).role() == "run" && !graph.has(UnitKind::Connected)),
        );
        for (rank, &first) in places.iter().enumerate() {
            for &second in &places[rank + 1..] {
                let slides = |way: [Candidate; 2]| {
                    way.iter()
                        .flat_map(|it| graph.units_of(it.cell()))
                        .all(|unit| bears(grid, unit, &way))
                };
                if slides([mark(first), !mark(second)]) || slides([!mark(first), mark(second)]) {
                    report(grid, &[first, second], |_| [false, true], out)?;
                }
            }
        }
        CONTINUE
    })
}

fn highlander(grid: &Grid, out: &mut Findings) -> Flow {
    let Some(piece) = Piece::first_loop(grid) else { return CONTINUE };
    let (shape, has_lines) = (piece.shape, piece.those(Some(true)).next().is_some());
    let onward = |point: usize| shape.around(point).filter(|it| piece.known[it.1].is_none());
    let is_spare = |point| onward(point).count() == 2 && piece.lines_at(point).next().is_none();
    let mut rings = Vec::new();
    // The other route passes a dot that nothing else can reach.
    for spare in (0..shape.points()).filter(|&point| is_spare(point)) {
        let [(a, first), (b, last)] = Vec::from_iter(onward(spare))[..] else { continue };
        for (far, second) in onward(a).filter(|it| it.0 != spare) {
            rings.extend(
                onward(far)
                    .filter(|it| it.0 == b)
                    .map(|(_, third)| ([first, second, third, last], [spare, a, far, b])),
            );
        }
    }
    for (edges, points) in rings {
        out.tick()?;
        let is_out = |way: &[Candidate]| {
            let is_line = |rank: usize| way[rank % 4].value() == shape.value();
            let lines = |rank: usize| usize::from(is_line(rank)) + usize::from(is_line(rank + 3));
            let is_route = (0..4).filter(|&rank| lines(rank) == 1).count() == 2;
            [
                has_lines && (0..4).all(is_line),
                is_route && (0..4).all(|rank| lines(rank) > 0 || is_spare(points[rank])),
            ]
        };
        let cells = edges.map(|edge| piece.cells[edge]);
        if cells
            .iter()
            .flat_map(|&cell| grid.graph().units_of(cell))
            .all(|it| it == piece.unit || grid.unit(it).connected().is_none())
        {
            report(grid, &cells, is_out, out)?;
        }
    }
    CONTINUE
}

fn turned(t: &Telling) -> String {
    t.cells(t.reason().pairs().iter().map(|pair| pair.0))
}

fn lone_wording(t: &Telling) -> String {
    let cell = turned(t);
    say!(
        t.lang,
        "{cell} has no twin left to clash with. Assuming that there is one solution, it cannot be free to go either way",
        "{cell} n'a plus de doublon. Si la solution est unique, cette case ne peut être noircie sans raison"
    )
}

fn twin_wording(t: &Telling) -> String {
    let cells = turned(t);
    say!(
        t.lang,
        "A bulb could slide between {cells} and change nothing else. Assuming that there is one solution, none stands where it could",
        "Une ampoule pourrait glisser entre {cells} sans rien changer d'autre. Si la solution est unique, c'est exclu"
    )
}

fn highlander_wording(t: &Telling) -> String {
    let cells = turned(t);
    say!(
        t.lang,
        "Along {cells}, no clue can tell one route from the other. Assuming that there is one solution, the loop takes no route that has such a twin",
        "Sur {cells}, aucun indice ne distingue un trajet de l'autre. Si la solution est unique, la boucle ne prend aucun trajet interchangeable"
    )
}
