//! Pointing beyond boxes and lines: a candidate that would leave something else no room.

use hence::prelude::*;

use super::{has_clues, is_variant, seeing_two};

const POINTS: Shape = Shape::count().bases(1..=1).covers(0..=0).placements(0..=0);

/// The most cells of a clue that is tried against the cells around it.
const LONGEST: usize = 16;

hence::rule! {
    /// A digit that a house or a cage needs leaves any cell that sees all its places there, by whatever
    /// means: a knight's move, a diagonal, a cage or a bent region.
    name: "generalised-pointing",
    difficulty: 2.9,
    watches: Unit,
    find: by_sight,
    on: UnitKind::AllDifferent,
    suits: is_variant,
    shape: POINTS.cells(0..=0).values(1..=1),
    french_title: "Pointage généralisé",
    example: r#"{"size": 6, "variants": ["anti-knight"], "givens": "..1234.............................."}"#,
    wording: sight_wording,
}

hence::rule! {
    /// If every way to fill a clue puts a digit in one of some cells, that digit leaves any cell that
    /// sees them all. A renban of five cells needs a 5, and a black dot on 2, 4 and 8 a 4.
    name: "clue-pointing",
    difficulty: 3.0,
    watches: Unit,
    find: by_clue,
    suits: has_clues,
    shape: Shape::unit().by(Argument::Seen).lines(0..=0).placements(0..=0),
    french_title: "Indice pointant",
    example: r#"{"size": 4, "clues": ["black-dot r1c1 r1c2"]}"#,
    wording: clue_wording,
}

hence::rule! {
    /// A digit's places in a house, or a cell's candidates, hold a true one. A candidate that is at odds
    /// with each of them, through some clue, is false: where neighbours are never consecutive, a 5 that
    /// lies in one of two neighbours bars 4 and 6 from both.
    name: "common-conflict",
    difficulty: 3.3,
    watches: Grid,
    find: by_links,
    suits: has_clues,
    shape: POINTS,
    french_title: "Conflit commun",
    example: r#"{"size": 4, "givens": "......1.........", "clues": ["white-dot r1c1 r1c2"]}"#,
    wording: links_wording,
}

fn by_sight(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    let graph = grid.graph();
    for (value, spots) in grid.needed_spots(unit).filter(|(_, spots)| !spots.is_empty()) {
        let places = graph.unit(unit).cells_at(spots);
        let near = places.clone().take(1).flat_map(|first| graph.peers(first));
        let near = near.map(|cell| Candidate::new(cell, value)).filter(|&c| grid.has(c));
        let seeing = near.filter(|c| places.clone().all(|place| graph.sees(place, c.cell())));
        out.eliminate(seeing, || Reason::count([Set::Places(unit, value)], []))?;
    }
    CONTINUE
}

fn sight_wording(t: &Telling) -> String {
    let (unit, value, places) = (t.bases(), t.counted(), t.cells(t.pattern()));
    let seeing = t.cells(t.step.eliminations().iter().map(|lost| lost.cell()));
    let verb = if t.step.eliminations().len() == 1 { ("sees", "voit") } else { ("see", "voient") };
    let verb = t.lang.pick(verb.0, verb.1);
    say!(
        t.lang,
        "in {unit}, {value} can go only in {places}, and {seeing} {verb} each of those",
        "dans {unit}, le {value} ne peut aller qu'en {places}, et {seeing} {verb} chacune de ces cases"
    )
}

/// The cells of a unit that would lose a candidate's value, by their ranks.
fn seen(grid: &Grid, unit: UnitId, outside: Candidate) -> Spots {
    let loses = |cell| {
        grid.has(Candidate::new(cell, outside.value())) && grid.graph().sees(cell, outside.cell())
    };
    let cells = grid.unit(unit).cells().iter().enumerate().take(LONGEST);
    cells.filter(|&(_, &cell)| loses(cell)).map(|(rank, _)| rank).collect()
}

fn by_clue(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    let (graph, cells) = (grid.graph(), grid.unit(unit).cells());
    let is_clue = graph.unit(unit).is(UnitKind::Relation) || graph.unit(unit).is(UnitKind::Sum);
    if !is_clue
        || cells.len() > LONGEST
        || cells.iter().filter(|&&cell| grid.is_open(cell)).count() < 2
    {
        return CONTINUE;
    }
    let along = grid.along(unit);
    for value in graph.values().iter() {
        let fails = |spots: Spots| {
            let mut left = along.clone();
            spots.iter().for_each(|rank| left[rank] = left[rank] - Values::only(value));
            grid.fillings_from(unit, &left).is_none()
        };
        let places: Spots =
            (0..cells.len()).filter(|&at| grid.has(Candidate::new(cells[at], value))).collect();
        if places.len() < 2 || !fails(places) {
            continue;
        }
        let around = seeing_two(graph, places.iter().map(|at| cells[at])).into_iter();
        let outside = around.filter(|cell| !cells.contains(cell));
        let outside = outside.map(|cell| Candidate::new(cell, value)).filter(|&c| grid.has(c));
        let mut outside: Vec<(Spots, Candidate)> =
            outside.map(|c| (seen(grid, unit, c), c)).collect();
        outside.sort_unstable();
        for alike in outside.chunk_by(|a, b| a.0 == b.0).filter(|alike| fails(alike[0].0)) {
            out.eliminate(alike.iter().map(|it| it.1), || Reason::unit(unit, []))?;
        }
    }
    CONTINUE
}

fn clue_wording(t: &Telling) -> String {
    let (unit, &[lost, ..]) = (super::subject(t), t.step.eliminations()) else { return t.plain() };
    let places = t.cells(t.grid.unit(unit).cells_at(seen(t.grid, unit, lost)));
    let (clue, value) = (t.unit(unit), t.value(lost.value()));
    say!(
        t.lang,
        "however {clue} is filled, one of {places} is {value}",
        "quoi que porte {clue}, l'une des cases {places} vaut {value}"
    )
}

fn by_links(_: &Grid, out: &mut Findings) -> Flow {
    let links = out.links();
    for set in links.sets().filter(|&set| links.set(set).is_base) {
        let members @ [first, rest @ ..] = links.members(set) else { continue };
        let is_clued =
            |node: Node| links.weak_by_units(node).iter().any(|link| members.contains(&link.0));
        let common = links
            .weak(*first)
            .iter()
            .filter(|&node| rest.iter().all(|&it| links.weak(it).contains(node)));
        let lost = common.filter(|&&node| is_clued(node)).map(|&node| links.candidate(node));
        out.eliminate(lost, || Reason::count([links.set(set).set], []))?;
    }
    CONTINUE
}

fn links_wording(t: &Telling) -> String {
    let (graph, Some(&base)) = (t.grid.graph(), t.reason().bases().first()) else {
        return t.plain();
    };
    let mut clues = Vec::new();
    for (lost, member) in
        t.step.eliminations().iter().flat_map(|c| t.grid.members(base).map(move |m| (c, m)))
    {
        let is_plain = lost.cell() == member.cell()
            || lost.value() == member.value() && graph.sees(lost.cell(), member.cell());
        let forbids = |&unit: &UnitId| {
            graph.rank_in(unit, lost.cell()).is_some_and(|at| {
                t.grid
                    .fillings(unit, Some(member))
                    .is_none_or(|ways| !ways[at].contains(lost.value()))
            })
        };
        let clue = graph.units_of(member.cell()).filter(|_| !is_plain).find(forbids);
        clues.extend(clue.filter(|clue| !clues.contains(clue)));
    }
    let (home, clues) = (t.bases(), t.list(clues.into_iter().map(|clue| t.unit(clue))));
    match base {
        Set::Places(_, value) => {
            let (value, places) = (t.value(value), t.cells(t.pattern()));
            say!(
                t.lang,
                "{home} has its {value} in one of {places}, and wherever it lies, the same candidates fall, through {clues}",
                "dans {home}, le {value} est dans l'une des cases {places}, et où qu'il soit, on perd par {clues} les mêmes candidats"
            )
        }
        _ => {
            let values = t.either(t.grid.members(base).map(Candidate::value).collect());
            say!(
                t.lang,
                "{home} is {values}, and whichever it is, the same candidates fall, through {clues}",
                "{home} vaut {values}, et dans chaque cas, on perd par {clues} les mêmes candidats"
            )
        }
    }
}
