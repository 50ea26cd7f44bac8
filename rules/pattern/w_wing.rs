//! W-Wing: two cells with the same two values, joined by a unit with two places for one of them.

use hence::prelude::*;

hence::rule! {
    /// Two cells hold only x and y. Some unit has two places for x, one that sees the first cell
    /// and one that sees the second. So the cells are not both x: one is y, and no cell that sees
    /// both can be.
    name: "w-wing",
    difficulty: 4.4,
    watches: Grid,
    find: find,
    on: UnitKind::AllDifferent,
    shape: Shape::count().bases(3..=3).cells(2..=2).covers(2..=2).values(1..=1).width(0..=2)
        .symbols(0..=2),
    title: "W-Wing",
    example: "2....9861896251437417836..2.823.5.4674..68.2.56..24.8.67...321..2.6.7.....8.12674",
    wording: wording,
}

fn find<const W: usize>(grid: &Board<W>, out: &mut Findings) -> Flow {
    let mut later = grid.bivalue();
    while let Some(first) = later.first() {
        later = later - Cells::only(first);
        let pair = grid.candidates(first);
        let twins = pair.iter().fold(later, |twins, value| twins & grid.places(value));
        for second in (twins - grid.peers(first)).iter() {
            for y in pair.iter() {
                let targets = grid.seeing([first, second]) & grid.places(y);
                if !targets.is_empty()
                    && let Some(x) = (pair - Values::only(y)).single()
                    && let Some((unit, [a, b])) = bridge(grid, [first, second], x)
                {
                    out.show([], targets.with(y), || {
                        let bases = [Set::Cell(first), Set::Cell(second), Set::Places(unit, x)];
                        let links = [grid.link(first, a, x), grid.link(second, b, x)];
                        let chain = [
                            [(first, y), (first, x)],
                            [(a, x), (b, x)],
                            [(second, x), (second, y)],
                        ];
                        let chain =
                            chain.map(|ends| ends.map(|(cell, value)| Candidate::new(cell, value)));
                        let pattern =
                            Pattern::chain(chain.map(|[off, on]| Link::between(off, on)), false);
                        (Reason::count(bases, links.into_iter().flatten()), pattern)
                    })?;
                }
            }
        }
    }
    CONTINUE
}

/// A unit with two places for `x`, and those places in the order of the wings that they see.
fn bridge<const W: usize>(
    grid: &Board<W>,
    wings: [CellId; 2],
    x: Value,
) -> Option<(UnitId, [CellId; 2])> {
    let places = grid.places(x);
    let [left, right] = wings.map(|wing| grid.peers(wing));
    // Such a unit is one of those on a place that sees the first wing.
    let units = (places & left).iter().flat_map(|near| grid.graph().units_of(near));
    let bridges = units.filter_map(|unit| {
        let ends = grid.cells(unit) & places;
        if !ends.within(left | right) || !grid.needs(unit).contains(x) || ends.len() != 2 {
            return None;
        }
        let (a, b) = (ends.first()?, ends.iter().last()?);
        let ends =
            [[a, b], [b, a]].into_iter().find(|&[a, b]| left.contains(a) && right.contains(b));
        Some((unit, ends?))
    });
    bridges.min_by_key(|bridge| bridge.0)
}

fn wording(t: &Telling) -> String {
    let [Set::Cell(first), Set::Cell(second), Set::Places(unit, x)] = *t.reason().bases() else {
        return t.plain();
    };
    let pair = t.grid.candidates(first);
    let (wings, unit, y) =
        (t.cells([first, second]), t.unit(unit), t.values(pair - Values::only(x)));
    let (pair, x) = (t.values(pair), t.value(x));
    say!(
        t.lang,
        "{wings} hold only {pair}, and if both were {x}, {unit} would have no place for it; so one \
         is {y}, and no cell that sees both can be",
        "{wings} ne contiennent que {pair}, et si toutes deux valaient {x}, {unit} n'aurait plus \
         de place pour lui ; l'une vaut donc {y}, ce qui l'exclut de toute case qui voit les deux"
    )
}
