//! Cells that hold the same digit, whichever it is.

use hence::prelude::*;

use super::{is_variant, twin};

hence::rule! {
    /// Colour a cell, and whatever a palindrome or a clone makes equal to it. If the coloured cells see
    /// all of a house but one cell, or that alone shares a candidate with them, it has their colour too.
    /// Cells of one colour share their candidates.
    name: "equal-cells",
    difficulty: 3.7,
    watches: Grid,
    find: find,
    on: UnitKind::AllDifferent,
    suits: is_variant,
    shape: Shape::suppose().depth(1..=1).splits(1..=1).places(0..=0).inner_bases(0..=1),
    french_title: "Cases égales",
    example: r#"{"regions": ["aaab", "cabb", "ccdb", "cddd"], "givens": ".............1.."}"#,
    wording: wording,
}

/// A cell of the colour, the unit that makes it so, and the earlier cells which that rests on, by rank.
struct Member {
    cell: CellId,
    by: Option<UnitId>,
    rests_on: Vec<usize>,
}

/// The cells that must hold the digit of the first, in the order that they are found.
fn colour(grid: &Grid, first: CellId) -> Vec<Member> {
    let (graph, digits) = (grid.graph(), grid.candidates(first));
    let mut members = vec![Member { cell: first, by: None, rests_on: Vec::new() }];
    let (mut seen_by, mut next) = (vec![None; graph.cells().len()], 0);
    while let Some(cell) = members.get(next).map(|member| member.cell) {
        graph.peers(cell).for_each(|peer| _ = seen_by[peer.index()].get_or_insert(next));
        let twins = graph
            .units_of(cell)
            .filter_map(|unit| Some((twin(graph, unit, cell)?, unit, vec![next])));
        let last_places =
            graph.units().filter(|&unit| graph.unit(unit).is_house()).filter_map(|house| {
                let able = graph
                    .unit(house)
                    .cells()
                    .iter()
                    .filter(|&&c| !(grid.candidates(c) & digits).is_empty());
                let mut unseen = able.clone().filter(|c| seen_by[c.index()].is_none());
                let only = *unseen.next().filter(|_| unseen.next().is_none())?;
                let is_new = members.iter().all(|member| member.cell != only);
                is_new.then(|| (only, house, able.filter_map(|c| seen_by[c.index()]).collect()))
            });
        for (cell, unit, rests_on) in twins.chain(last_places).collect::<Vec<_>>() {
            if members.iter().all(|member| member.cell != cell) {
                members.push(Member { cell, by: Some(unit), rests_on });
            }
        }
        next += 1;
    }
    members
}

/// The rank of the first member whose candidates are not those of the first cell.
fn unlike(grid: &Grid, members: &[Member]) -> Option<usize> {
    members
        .iter()
        .position(|member| grid.candidates(member.cell) != grid.candidates(members[0].cell))
}

/// The members that the one of this rank rests on, then itself. The first is left out.
fn path(members: &[Member], rank: usize) -> Vec<&Member> {
    let mut needed = vec![false; rank + 1];
    needed[rank] = true;
    for at in (1..=rank).rev() {
        let is_needed = needed[at];
        members[at].rests_on.iter().for_each(|&earlier| needed[earlier] |= is_needed);
    }
    (1..=rank).filter(|&at| needed[at]).map(|at| &members[at]).collect()
}

/// For each digit of the first cell: it goes to each cell of the path, until one cannot take it.
fn proof(grid: &Grid, first: CellId, path: &[&Member]) -> Reason {
    let case = |supposed: Candidate| {
        let (mut grid, mut steps, value) = (grid.clone(), Vec::new(), supposed.value());
        grid.place(supposed);
        for (cell, unit) in path.iter().filter_map(|member| Some((member.cell, member.by?))) {
            let (placed, is_house) =
                (Candidate::new(cell, value), grid.graph().unit(unit).is_house());
            let why = if is_house {
                Reason::count([Set::Places(unit, value)], [])
            } else {
                Reason::unit(unit, [])
            };
            if grid.has(placed) {
                steps.push(Step::new("equal-cells", [placed], [], why));
                grid.place(placed);
            } else if grid.value(cell) != Some(value) {
                return Case::new(supposed, true, steps, Some(why));
            }
        }
        Case::new(supposed, true, steps, None)
    };
    Reason::suppose(Some(Set::Cell(first)), grid.candidates(first).at(first).map(case))
}

fn find(grid: &Grid, out: &mut Findings) -> Flow {
    let mut found = Vec::new();
    for first in grid.graph().cells().filter(|&cell| grid.candidates(cell).len() > 1) {
        out.tick()?;
        let members = colour(grid, first);
        if let Some(rank) = unlike(grid, &members) {
            found.push((path(&members, rank).len(), rank, members));
        }
    }
    found.sort_by_key(|found| found.0);
    for (length, rank, members) in found {
        let cells = [members[0].cell, members[rank].cell];
        let shared = grid.candidates(cells[0]) & grid.candidates(cells[1]);
        let narrowed = cells
            .into_iter()
            .filter(|&cell| grid.candidates(cell) != shared)
            .map(|cell| (cell, shared));
        out.graded(3.6 + 0.1 * length as f64)
            .narrow(narrowed, || proof(grid, cells[0], &path(&members, rank)))?;
    }
    CONTINUE
}

fn wording(t: &Telling) -> String {
    let Some(first) = t.reason().cases().first().map(|case| case.candidate.cell()) else {
        return t.plain();
    };
    let members = colour(t.grid, first);
    let Some(rank) = unlike(t.grid, &members) else { return t.plain() };
    let hops = path(&members, rank).into_iter().filter_map(|member| {
        let (cell, unit) = (t.cell(member.cell), t.unit(member.by?));
        Some(match t.grid.graph().unit(member.by?).is_house() {
            true => say!(
                t.lang,
                "{cell} (its only place in {unit})",
                "{cell} (sa seule place dans {unit})"
            ),
            false => format!("{cell} ({unit})"),
        })
    });
    let hops = hops.collect::<Vec<_>>().join(t.lang.pick(", then ", ", puis en "));
    let (first, last) = (t.cell(first), t.cell(members[rank].cell));
    say!(
        t.lang,
        "whatever {first} holds is also in {hops}, so {first} and {last} share their candidates",
        "le chiffre de {first} se retrouve en {hops}, donc {first} et {last} ont les mêmes candidats"
    )
}
