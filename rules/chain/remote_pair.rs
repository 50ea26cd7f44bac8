//! Remote pairs: a chain of cells that all hold the same two values.

use hence::prelude::*;
use hence::step::{Link, Pattern};

use super::eureka;

const LENGTH: Parameter = Parameter::new("length", 20, 4..=100, "the most cells of a chain");

hence::rule! {
    /// Four or more cells hold only the same two values, and each sees the next, so the values take
    /// turns along the chain. If it has an even number of cells, its ends hold one value each, and
    /// no cell that sees both ends can hold either.
    name: "remote-pair",
    difficulty: 4.5,
    watches: Grid,
    find: find,
    on: UnitKind::AllDifferent,
    shape: Shape::suppose().by(Argument::Singles).cases(2..=2).splits(1..=1).units(0..=0)
        .width(0..=2).symbols(2..=2).conflicts(0..=0),
    french_title: "Paire distante",
    parameters: &[LENGTH],
    example: "971245863..361974246237815924.7.3691.39126.7.6179.423.19..37.263245619877.6.9231.",
    wording: wording,
}

fn find<const W: usize>(grid: &Board<W>, out: &mut Findings) -> Flow {
    let (mut left, mut chains) = (grid.bivalue(), Vec::new());
    while let Some(first) = left.first() {
        let pair = grid.candidates(first);
        let alike = pair.iter().fold(left, |alike, value| alike & grid.places(value));
        left = left - alike;
        if alike.len() >= 4 {
            for start in alike.iter() {
                chains_from(grid, start, alike, out.parameter("length"), &mut chains);
            }
        }
    }
    chains.sort_by_key(Vec::len);
    let mut done = Vec::new();
    for chain in &chains {
        let lost = || lost(grid, chain[0], chain[chain.len() - 1]);
        if !lost().all(|candidate| done.contains(&candidate)) {
            done.extend(lost());
            out.show([], lost(), || written(grid, chain))?;
        }
    }
    CONTINUE
}

fn lost<const W: usize>(grid: &Board<W>, a: CellId, b: CellId) -> impl Iterator<Item = Candidate> {
    let seeing = grid.seeing([a, b]);
    grid.candidates(a).iter().flat_map(move |value| (seeing & grid.places(value)).with(value))
}

/// Adds the shortest chain from `start` to each earlier cell with which it removes something.
fn chains_from<const W: usize>(
    grid: &Board<W>,
    start: CellId,
    alike: Cells<W>,
    length: usize,
    chains: &mut Vec<Vec<CellId>>,
) {
    let (mut layers, mut left) = (Vec::with_capacity(8), alike - Cells::only(start));
    layers.push(Cells::only(start));
    while layers.len() < length {
        let last = layers[layers.len() - 1];
        let next = left & last.iter().fold(Cells::NONE, |seen, cell| seen | grid.peers(cell));
        if next.is_empty() {
            break;
        }
        if layers.len() >= 3 && layers.len() % 2 == 1 {
            for end in
                next.iter().filter(|&end| end < start && lost(grid, start, end).next().is_some())
            {
                let back = layers.iter().rev().scan(end, |cell, &layer| {
                    *cell = (layer & grid.peers(*cell)).first()?;
                    Some(*cell)
                });
                chains.push([end].into_iter().chain(back).collect());
            }
        }
        left = left - next;
        layers.push(next);
    }
}

/// No one count removes both values, so the reason follows each value of the first cell.
fn written(grid: &Grid, chain: &[CellId]) -> (Reason, Pattern) {
    let pair = grid.candidates(chain[0]);
    let cases = pair.iter().map(|first| {
        let turns = (pair - Values::only(first)).iter().chain([first]).cycle();
        let steps = chain[1..].iter().zip(turns).map(|(&cell, value)| {
            let why = Reason::count([Set::Cell(cell)], []);
            Step::new("naked-single", [Candidate::new(cell, value)], [], why)
        });
        Case::new(Candidate::new(chain[0], first), true, steps, None)
    });
    let turns = [pair.iter().last(), pair.first()].into_iter().flatten().cycle();
    let links = chain.iter().zip(turns).map(|(&cell, off)| {
        Link::new([Candidate::new(cell, off)], (pair - Values::only(off)).at(cell), [cell])
    });
    (Reason::suppose(Some(Set::Cell(chain[0])), cases), Pattern::chain(links, false))
}

fn wording(t: &Telling) -> String {
    let Some((links, _)) = eureka::links(t) else { return t.plain() };
    let (x, y) = (t.value(links[0].on[0].value()), t.value(links[0].off[0].value()));
    let cells = t.cells(links.iter().map(|link| link.on[0].cell()));
    let eureka = eureka::notation(t, links, false);
    say!(
        t.lang,
        "{x} and {y} take turns along {cells}, so the ends hold one each, and no cell that sees both can hold either [{eureka}]",
        "{x} et {y} alternent le long de {cells} : les deux bouts en ont un chacun, ce qui les exclut de toute case qui les voit [{eureka}]"
    )
}
