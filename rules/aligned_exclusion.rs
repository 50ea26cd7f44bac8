//! Aligned exclusion: the ways to fill two or three cells, less those that empty a cell they all see.

use std::hint::select_unpredictable;

use hence::prelude::*;
use hence::smallvec::SmallVec;

/// The most open cells among which triples are tried.
const OPEN_LIMIT: usize = 160;

hence::rule! {
    /// List the ways to fill two cells. Strike out each that repeats a value in a unit, or that
    /// takes both candidates of a cell that sees the two. A candidate that is in none of the rest
    /// is false. It waits until no single is left.
    name: "aligned-pair-exclusion",
    difficulty: 6.2,
    watches: Grid,
    find: pairs,
    on: UnitKind::AllDifferent,
    shape: Shape::suppose().cases(1..=1).placements(0..=0).units(0..=0).width(0..=2).open(1..=2)
        .depth(1..=2).inferences(0..=0).inner_bases(0..=1),
    french_title: "Exclusion par paire alignée",
    example: ".....2..92..74..1....8.....614...257753......928..7..4367......541.3.67.892.765..",
    wording: wording,
}

hence::rule! {
    /// List the ways to fill three cells, one of which has at most three candidates and sees
    /// another. Strike out each that repeats a value in a unit, or that takes every candidate of a
    /// cell that sees the three. A candidate that is in none of the rest is false.
    ///
    /// It waits until no single is left, and stands aside while more than 160 cells are open.
    name: "aligned-triple-exclusion",
    difficulty: 7.5,
    watches: Grid,
    find: triples,
    on: UnitKind::AllDifferent,
    shape: Shape::suppose().cases(1..=1).placements(0..=0).units(0..=0).width(0..=3).open(1..=3)
        .depth(1..=3).inferences(0..=0).inner_bases(0..=1),
    french_title: "Exclusion par triplet aligné",
    example: "..9.2.6..7.....3.48..7.6.....26....31.......8.38.....52.4.6..39.8.25941....4738..",
    wording: wording,
}

fn has_single<const W: usize>(grid: &Board<W>) -> bool {
    let hidden = |unit| grid.last_spots(unit).next().is_some();
    grid.graph().units().any(hidden)
        || grid.open().iter().any(|cell| grid.candidates(cell).len() < 2)
}

/// The values that these cells hold.
#[inline]
fn holding<const W: usize>(grid: &Board<W>, cells: Cells<W>) -> Values {
    cells.iter().fold(Values::NONE, |held, cell| held | grid.candidates(cell))
}

fn pairs<const W: usize>(grid: &Board<W>, out: &mut Findings) -> Flow {
    if has_single(grid) {
        return CONTINUE;
    }
    let (bivalue, places, mut held) = (grid.bivalue(), Places::of(grid), Vec::with_capacity(16));
    for target in grid.open().iter() {
        out.tick()?;
        let near = bivalue & grid.peers(target);
        let among = list(grid, near, &mut held) & grid.open();
        // The other cell has two candidates or more, so the value must be in two excluders.
        let (mut once, mut twice) = (Values::NONE, Values::NONE);
        for &held in &held {
            twice |= once & held;
            once |= held;
        }
        for value in (grid.candidates(target) & twice).iter() {
            let supposed = Candidate::new(target, value);
            for other in places.stuck(Values::only(value), &held, among).iter() {
                let excluders = near & grid.peers(other);
                if other != target && left(grid, other, &[supposed], excluders).is_empty() {
                    out.show([], [supposed], || written(grid, supposed, &[other], excluders))?;
                }
            }
        }
    }
    CONTINUE
}

/// The cells that see at least one of these.
fn seeing<const W: usize>(grid: &Board<W>, cells: Cells<W>) -> Cells<W> {
    cells.iter().fold(Cells::NONE, |seeing, cell| seeing | grid.peers(cell))
}

/// The values that `cell` can take beside `chosen` without emptying one of the `excluders`.
#[inline]
fn left<const W: usize>(
    grid: &Board<W>,
    cell: CellId,
    chosen: &[Candidate],
    excluders: Cells<W>,
) -> Values {
    let taken: Values = chosen.iter().map(|c| c.value()).collect();
    let mut values = unrepeated(grid, cell, chosen);
    for rest in excluders.iter().map(|excluder| grid.candidates(excluder) - taken) {
        if rest.is_empty() {
            return Values::NONE;
        }
        values = values - rest.single().map_or(Values::NONE, Values::only);
    }
    values
}

#[inline]
fn unrepeated<const W: usize>(grid: &Board<W>, cell: CellId, chosen: &[Candidate]) -> Values {
    let seen = chosen.iter().filter(|c| grid.peers(cell).contains(c.cell()));
    grid.candidates(cell) - seen.map(|c| c.value()).collect()
}

fn triples<const W: usize>(grid: &Board<W>, out: &mut Findings) -> Flow {
    if has_single(grid) {
        return CONTINUE;
    } else if grid.open().len() > OPEN_LIMIT {
        out.skip(Limit::OpenCells(OPEN_LIMIT));
        return CONTINUE;
    }
    let (small, cells) = (grid.bivalue() | grid.with_candidates(3), grid.open());
    let (places, mut held) = (Places::of(grid), Vec::with_capacity(16));
    for target in cells.iter() {
        out.tick()?;
        let (near, mut standing) = (small & grid.peers(target), grid.candidates(target));
        let mut later = list(grid, near, &mut held) & (cells - Cells::only(target));
        for second in later.iter() {
            later = later - Cells::only(second);
            let near = near & grid.peers(second);
            let (among, mut thirds) = (list(grid, near, &mut held) & later, Cells::NONE);
            // A value that no excluder holds plays no part in emptying one.
            let values = held.iter().fold(Values::NONE, |all, &held| all | held) & standing;
            for value in values.iter().filter(|_| !among.is_empty()).map(Values::only) {
                let mut left = among;
                for way in (grid.candidates(second) - value).iter().map(Values::only) {
                    left = places.stuck(value | way, &held, left);
                    if left.is_empty() {
                        break;
                    }
                }
                thirds |= left;
            }
            for third in thirds.iter() {
                let excluders = near & grid.peers(third);
                for value in (holding(grid, excluders) & standing).iter() {
                    let supposed = Candidate::new(target, value);
                    let mut ways = unrepeated(grid, second, &[supposed]).at(second);
                    if ways.all(|way| left(grid, third, &[supposed, way], excluders).is_empty())
                        && is_aligned(grid, [target, second, third], small)
                    {
                        standing = standing - Values::only(value);
                        out.show([], [supposed], || {
                            written(grid, supposed, &[second, third], excluders)
                        })?;
                    }
                }
            }
        }
    }
    CONTINUE
}

/// The places of each value, at hand.
struct Places<const W: usize>(SmallVec<[Cells<W>; 9]>);

impl<const W: usize> Places<W> {
    fn of(grid: &Board<W>) -> Self {
        Places(grid.graph().values().iter().map(|value| grid.places(value)).collect())
    }

    /// At least those cells `among` these that can take nothing beside `taken`, without emptying an
    /// excluder. `excluders` are the candidates of each.
    #[inline(always)]
    fn stuck(&self, taken: Values, excluders: &[Values], among: Cells<W>) -> Cells<W> {
        let (mut barred, mut free) = (taken, Cells::NONE);
        for &held in excluders {
            if held.within(taken) {
                return among;
            }
            barred |= select_unpredictable((held - taken).len() == 1, held, Values::NONE);
        }
        for (value, &places) in self.0.iter().enumerate() {
            free |= select_unpredictable(barred.contains(Value::new(value)), Cells::NONE, places);
        }
        among - free
    }
}

/// Lists the candidates of each of these cells, and gives the cells that see at least two of them.
#[inline(always)]
fn list<const W: usize>(grid: &Board<W>, cells: Cells<W>, held: &mut Vec<Values>) -> Cells<W> {
    let (mut once, mut twice) = (Cells::NONE, Cells::NONE);
    held.clear();
    for cell in cells.iter() {
        held.push(grid.candidates(cell));
        twice |= once & grid.peers(cell);
        once |= grid.peers(cell);
    }
    twice
}

fn is_aligned<const W: usize>(grid: &Board<W>, cells: [CellId; 3], small: Cells<W>) -> bool {
    let all: Cells<W> = cells.into_iter().collect();
    !(seeing(grid, all & small) & all).is_empty()
}

fn written<const W: usize>(
    grid: &Board<W>,
    supposed: Candidate,
    cells: &[CellId],
    excluders: Cells<W>,
) -> (Reason, Pattern) {
    let mut named = [Cells::only(supposed.cell()), Cells::NONE];
    let reason = Reason::suppose(None, [case(grid, &[supposed], cells, excluders, &mut named)]);
    let [aligned, excluders] = named.map(|cells| cells.iter().collect());
    (reason, Pattern::parts([("aligned", aligned), ("excluders", excluders)]))
}

/// Refutes the last of the `chosen`: by an empty excluder, or else by each way to fill the next
/// cell. It adds the cells that it fills, and those that it empties, to `named`.
fn case<const W: usize>(
    grid: &Board<W>,
    chosen: &[Candidate],
    cells: &[CellId],
    excluders: Cells<W>,
    named: &mut [Cells<W>; 2],
) -> Case {
    let taken: Values = chosen.iter().map(|c| c.value()).collect();
    let emptied = excluders.iter().find(|&excluder| grid.candidates(excluder).within(taken));
    named[1] |= emptied.into_iter().collect();
    let conflict = emptied.map(|excluder| Reason::count([Set::Cell(excluder)], [])).or_else(|| {
        let (&next, rest) = cells.split_first()?;
        named[0] |= Cells::only(next);
        let cases = unrepeated(grid, next, chosen).at(next).map(|way| {
            let chosen: SmallVec<[Candidate; 3]> = chosen.iter().copied().chain([way]).collect();
            case(grid, &chosen, rest, excluders, named)
        });
        Some(Reason::suppose(Some(Set::Cell(next)), cases))
    });
    Case::new(chosen[chosen.len() - 1], true, [], conflict)
}

fn wording(t: &Telling) -> String {
    let ([case], Some(Pattern::Parts { parts, .. })) = (t.reason().cases(), t.step.pattern())
    else {
        return t.plain();
    };
    let [(_, aligned), (_, excluders)] = &parts[..] else { return t.plain() };
    let filled = t.cells(aligned.iter().copied().filter(|&cell| cell != case.candidate.cell()));
    let supposed = t.literal(case.candidate, true);
    let emptied: Vec<&str> = excluders.iter().map(|&cell| t.cell(cell)).collect();
    match emptied.join(t.lang.pick(" or ", " ou ")) {
        none if none.is_empty() => say!(
            t.lang,
            "with {supposed}, there is no way to fill {filled}",
            "avec {supposed}, on ne peut plus remplir {filled}"
        ),
        emptied => say!(
            t.lang,
            "with {supposed}, every way to fill {filled} leaves no candidate for {emptied}",
            "avec {supposed}, toute façon de remplir {filled} laisse {emptied} sans candidat"
        ),
    }
}
