//! Naked subsets: `n` cells of a unit that hold only `n` values between them.

use hence::prelude::*;

use super::locked_set;

const fn shape(least: u32, most: u32) -> Shape {
    let cells = Shape::count().bases(least..=most).places(0..=0).surplus(0..=0).fins(0..=0);
    cells.values(least..=most).units(1..=1)
}

hence::rule! {
    /// Two cells of a unit that hold only the same two values take one each, so no other cell of
    /// the unit can take either.
    name: "naked-pair",
    difficulty: 3.0,
    watches: Unit,
    find: sized::<2>,
    on: UnitKind::AllDifferent,
    shape: shape(2, 2),
    french_title: "Paire nue",
    example: "6437258911593..274..8.4.365.1.5.46.8.64..375...5...41.43..5.98..8.4..5..596832147",
    wording: wording,
}

hence::rule! {
    /// Three cells of a unit that hold only three values between them take one each, so no other
    /// cell of the unit can take any. A cell need not have all three.
    name: "naked-triple",
    difficulty: 3.6,
    watches: Unit,
    find: triple,
    on: UnitKind::AllDifferent,
    parameters: &[Parameter::new("widest", 3, 2..=3, "the most candidates that a cell may have")],
    shape: shape(3, 3),
    french_title: "Triplet nu",
    example: "....62...259873164....19.2.721396458.361.829789.2.7631.42.35....7892154.....84..2",
    wording: wording,
}

hence::rule! {
    /// Four cells of a unit that hold only four values between them take one each, so no other
    /// cell of the unit can take any.
    name: "naked-quad",
    difficulty: 5.0,
    watches: Unit,
    find: sized::<4>,
    on: UnitKind::AllDifferent,
    shape: shape(4, 4),
    french_title: "Quadruplet nu",
    example: "581369.4.623478195.7.15263814.2...56.6..1....23...6.1..567.1.2..1289546..9.62.5.1",
    wording: wording,
}

hence::rule! {
    /// A naked subset of any size. Beyond four cells it adds nothing in a 9×9, where the rest of
    /// the unit is a smaller hidden subset, but larger grids have use for it.
    name: "naked-subset",
    difficulty: 5.5,
    watches: Unit,
    find: any_size,
    on: UnitKind::AllDifferent,
    parameters: &[Parameter::new("size", 5, 2..=locked_set::LARGEST, "how many cells")],
    shape: shape(2, locked_set::LARGEST as u32),
    french_title: "Groupe nu",
    example: ".2.479.187..651..2...8236.7....98..6...51.4.9..73642.1.4.18...5875936124..1.458.3",
    wording: wording,
}

#[inline]
fn sized<const SIZE: usize>(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    if !locked_set::may_be_naked::<SIZE>(grid, unit) {
        return CONTINUE;
    }
    find(grid, unit, SIZE, SIZE, out)
}

#[inline]
fn triple(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    if !locked_set::may_be_naked::<3>(grid, unit) {
        return CONTINUE;
    }
    find(grid, unit, 3, out.parameter("widest"), out)
}

fn any_size(grid: &Grid, unit: UnitId, out: &mut Findings) -> Flow {
    let size = out.parameter("size");
    find(grid, unit, size, size, out)
}

fn find(grid: &Grid, unit: UnitId, size: usize, widest: usize, out: &mut Findings) -> Flow {
    if grid.open_spots(unit).len() <= size {
        return CONTINUE;
    }
    let cells = grid.unit(unit).cells();
    let held = |spot: usize| Some(grid.candidates(cells[spot])).filter(|held| held.len() <= widest);
    let open = grid.open_spots(unit).iter().map(|spot| (spot, held(spot).unwrap_or_default()));
    locked_set::each(open, size, out, |spots, values, out| {
        let reach = values.iter().fold(Spots::NONE, |reach, value| reach | grid.spots(unit, value));
        let others = reach - spots.iter().copied().collect();
        if others.is_empty() {
            return CONTINUE;
        }
        let others = grid.unit(unit).cells_at(others);
        out.eliminate(others.flat_map(|cell| (grid.candidates(cell) & values).at(cell)), || {
            let covers = values.iter().map(|value| Set::Places(unit, value));
            Reason::count(spots.iter().map(|&spot| Set::Cell(cells[spot])), covers)
        })
    })
}

fn wording(t: &Telling) -> String {
    let (cells, values, unit) = (t.bases(), t.counted(), t.covers());
    say!(
        t.lang,
        "{cells} hold only {values}, so no other cell of {unit} can",
        "{cells} se partagent {values}, qui ne vont donc nulle part ailleurs dans {unit}"
    )
}
