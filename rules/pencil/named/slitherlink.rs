//! The opening patterns of a slitherlink.

use hence::graph::{Position, Side};
use hence::prelude::*;

use super::super::ways::LoopTest;
use super::super::ways::clues::report;
use super::super::{open, printed, subject};
use super::{clue_at, is_open_at, square};

fn suits(graph: &Graph) -> bool {
    super::has(graph, "dot") && graph.has_role("number")
}

hence::rule! {
    /// In a corner of the grid, or where crosses make one, the loop takes both outer sides of a square
    /// or neither. So a 1 there has neither, and a 3 has both.
    name: "corner",
    difficulty: 2.0,
    watches: Grid,
    find: |grid: &Grid, out: &mut Findings| out.near_changes(2, |number, out| corner(grid, number, out)),
    suits: suits,
    shape: Shape::filling().cells(1..=2).units(2..=2),
    french_title: "Coin",
    example: r#"{"kind": "slitherlink", "clues": ["2.3", "3.2", "2.."]}"#,
    wording: corner_wording,
}

hence::rule! {
    /// Two 3s side by side have their three parallel sides, and the middle one goes no further. That
    /// side is sure only once some other line shows that the loop does not ring just these two.
    name: "adjacent-threes",
    difficulty: 2.2,
    watches: Grid,
    find: adjacent,
    suits: suits,
    shape: Shape::filling().clues(2..=32),
    title: "Adjacent 3s",
    french_title: "Deux 3 voisins",
    example: r#"{"kind": "slitherlink", "clues": ["33.", "...", "3.3"]}"#,
    wording: |t| {
        let threes = t.list(t.reason().units().take(2).map(|unit| printed(t, unit).0));
        say!(
            t.lang,
            "The loop can give three lines each to the 3s at {threes} only by winding between them",
            "La boucle ne peut donner trois traits à chacun des 3 en {threes} qu'en serpentant entre eux"
        )
    },
}

hence::rule! {
    /// Two 3s that touch at a corner can each have only one line there, so each has its two far sides.
    /// That also holds with a diagonal of 2s between them.
    name: "diagonal-threes",
    difficulty: 2.4,
    watches: Grid,
    find: diagonal,
    suits: suits,
    shape: Shape::filling().clues(2..=32),
    title: "Diagonal 3s",
    french_title: "Deux 3 en diagonale",
    example: r#"{"kind": "slitherlink", "clues": ["...", "23.", "3.2"]}"#,
    wording: |t| {
        let threes = t.reason().units().filter(|&unit| square(t.grid, unit, "number").is_some_and(|it| it.1 == 3));
        let threes = t.list(threes.take(2).map(|unit| printed(t, unit).0));
        say!(
            t.lang,
            "The 3s at {threes} face each other on a diagonal, and can each have only one line at their near corner",
            "Les 3 en {threes} se font face en diagonale, et n'ont chacun qu'un trait à leur coin intérieur"
        )
    },
}

fn corner(grid: &Grid, number: UnitId, out: &mut Findings) -> Flow {
    let (graph, Some((need, _))) =
        (grid.graph(), square(grid, number, "number").and_then(|_| grid.quota(number)))
    else {
        return CONTINUE;
    };
    let dots = super::super::distinct(open(grid, number).flat_map(|side| graph.units_of(side)));
    for dot in dots.into_iter().filter(|&unit| graph.unit(unit).role() == "dot") {
        let sides = Vec::from_iter(open(grid, dot));
        let is_bare = super::super::holding(grid, dot, Value::MARK).next().is_none();
        if is_bare
            && sides.len() == 2
            && sides.iter().all(|&side| graph.rank_in(number, side).is_some())
        {
            let spare = open(grid, number).count() as i32 - need;
            let value = [(need < 2, Value::BACKGROUND), (spare < 2, Value::MARK)]
                .into_iter()
                .find(|it| it.0);
            let found = value
                .into_iter()
                .flat_map(|it| sides.iter().map(move |&side| Candidate::new(side, it.1)));
            out.conclude(found, [], || Reason::filling(sides.iter().copied(), [number, dot]))?;
        }
    }
    CONTINUE
}

fn corner_wording(t: &Telling) -> String {
    let (number, dot) =
        (t.unit(subject(t)), t.reason().units().nth(1).map_or("", |dot| t.unit(dot)));
    match t.step.placements().iter().any(|placed| placed.value() == Value::MARK) {
        true => say!(
            t.lang,
            "Both sides at {dot} are lines or neither is, and {number} cannot spare both",
            "Les deux côtés qui touchent {dot} sont tracés ensemble ou pas du tout, et {number} ne peut se passer des deux"
        ),
        false => say!(
            t.lang,
            "Both sides at {dot} are lines or neither is, and {number} cannot take both",
            "Les deux côtés qui touchent {dot} sont tracés ensemble ou pas du tout, et {number} ne peut prendre les deux"
        ),
    }
}

/// Each 3 that has an open side, with its square.
fn threes(grid: &Grid) -> impl Iterator<Item = (UnitId, Position)> {
    let threes = grid
        .graph()
        .units()
        .filter_map(|unit| Some((unit, square(grid, unit, "number").filter(|it| it.1 == 3)?.0)));
    threes.filter(|it| open(grid, it.0).next().is_some())
}

fn adjacent(grid: &Grid, out: &mut Findings) -> Flow {
    let mut test = None;
    for ((first, at), (side, back)) in threes(grid)
        .flat_map(|it| [(it, (Side::Right, Side::Left)), (it, (Side::Bottom, Side::Top))])
    {
        let Some(((second, 3), next)) =
            at.beyond(side).and_then(|next| Some((clue_at(grid, next, "number")?, next)))
        else {
            continue;
        };
        let parallel = [(at, back), (at, side), (next, side)];
        if parallel.iter().any(|&(at, side)| is_open_at(grid, at, side)) {
            report(
                grid,
                &[first, second],
                test.get_or_insert_with(|| LoopTest::new(grid, false)).as_ref(),
                out,
            )?;
        }
    }
    CONTINUE
}

fn diagonal(grid: &Grid, out: &mut Findings) -> Flow {
    for ((first, at), (side, back)) in threes(grid)
        .flat_map(|it| [(it, (Side::Right, Side::Left)), (it, (Side::Left, Side::Right))])
    {
        let squares = std::iter::successors(Some(at), |at| at.beyond(Side::Bottom)?.beyond(side))
            .skip(1)
            .take(4);
        let mut clues = vec![first];
        for (next, (unit, number)) in
            squares.map_while(|next| Some((next, clue_at(grid, next, "number")?)))
        {
            clues.push(unit);
            let far = [(at, Side::Top), (at, back), (next, Side::Bottom), (next, side)];
            if number == 3 && far.iter().any(|&(at, side)| is_open_at(grid, at, side)) {
                report(grid, &clues, None, out)?;
            }
            if number != 2 {
                break;
            }
        }
    }
    CONTINUE
}
