//! The junior exocet: two base cells whose values must come back in two target cells.

use hence::prelude::*;

use super::square::{SMALL, Square, beside, chute, suits_boxes};

hence::rule! {
    /// Two base cells lie in one row of a box, and have three or four values between them. The other
    /// two boxes of the band each have a target cell, off that row. Three columns are the
    /// cross-lines: those of the targets, and the one of the base's box that misses the base. The
    /// third cell of a target's column in the band, its companion, has no base value.
    ///
    /// If outside the band each base value fits in just two rows of the cross-lines, the band must
    /// give it to the third. A value that is in the base can then only be in a target. So the targets
    /// hold the same two values as the base, and the four cells lose whatever does not allow that.
    /// Rows and columns can change places.
    name: "junior-exocet",
    difficulty: 8.2,
    watches: Grid,
    find: find,
    on: UnitKind::AllDifferent,
    suits: suits_boxes,
    limits: SMALL,
    shape: Shape::filling().cells(4..=4).counts(3..=4).inner_bases(1..=3).areas(0..=0),
    title: "Junior Exocet",
    french_title: "Exocet junior",
    example: ".1.5.....4.83..6...6..97...182.53.46...6..2.................4.38.6.34.21.4.2...68",
    // Without the 2 of r8c8, that companion has base values.
    counter_examples: &[
        ".1.5.....4.83..6...6..97...182.53.46...6..2.................4.38.6.34..1.4.2...68",
    ],
    wording: wording,
}

/// A row and a column.
type Place = (usize, usize);

/// For one base value: some cross-lines that need it, and the fewer rows that have its places in them
/// outside the band.
struct Fish {
    value: Value,
    columns: Spots,
    rows: Spots,
}

fn find(grid: &Grid, out: &mut Findings) -> Flow {
    let upright = Square::of(grid.graph());
    for square in [upright, upright.turned()] {
        let table = square.candidates(grid);
        // The base is the rest of this cell's row in its box.
        for (row, column) in (0..81).map(|rank| (rank / 9, rank % 9)) {
            let [a, b] = beside(column).map(|column| table[row][column]);
            let values = a | b;
            if a.is_empty() || b.is_empty() || !(3..=4).contains(&values.len()) {
                continue;
            }
            out.tick()?;
            let [up, down] = beside(row);
            let [left, right] = beside(column / 3).map(|stack| {
                let pairs =
                    chute(stack).into_iter().flat_map(move |c| [(up, down, c), (down, up, c)]);
                let pairs = pairs.filter(|&(target, companion, column)| {
                    !(table[target][column] & values).is_empty()
                        && (grid.candidates(square.cell(companion, column)) & values).is_empty()
                });
                pairs.map(|(target, _, column)| (target, column))
            });
            for targets in left.flat_map(|left| right.clone().map(move |right| [left, right])) {
                let lines = Spots::from_iter([column, targets[0].1, targets[1].1]);
                let fish = values.iter().map(|value| fish(grid, square, row / 3, lines, value));
                if let Some(fish) = fish.collect::<Option<Vec<Fish>>>() {
                    report(grid, square, (row, column), targets, &fish, out)?;
                }
            }
        }
    }
    CONTINUE
}

/// The cross-lines that are the most rows short, if any are short.
fn fish(grid: &Grid, square: Square, band: usize, lines: Spots, value: Value) -> Option<Fish> {
    let places = |column: usize| grid.spots(square.columns[column], value);
    let lines: Spots = lines.iter().filter(|&column| !places(column).is_empty()).collect();
    let singly = lines.iter().map(Spots::only);
    let parts = singly.clone().chain(singly.map(|line| lines - line)).chain([lines]);
    let all = parts.map(|columns| {
        let rows = columns.iter().fold(Spots::NONE, |rows, column| rows | places(column));
        Fish { value, columns, rows: rows - Spots::from_iter(chute(band)) }
    });
    let short = all.filter(|fish| fish.rows.len() < fish.columns.len());
    short.min_by_key(|fish| 3 + fish.rows.len() - fish.columns.len())
}

fn report(
    grid: &Grid,
    square: Square,
    (row, column): Place,
    targets: [Place; 2],
    fish: &[Fish],
    out: &mut Findings,
) -> Flow {
    let [a, b] = beside(column).map(|column| square.cell(row, column));
    let [c, d] = targets.map(|(row, column)| square.cell(row, column));
    // Whether a base value can have just this target.
    let suits = |fish: &Fish, target: usize| {
        fish.columns.len() == fish.rows.len() + 1
            && fish.columns.contains(targets[target].1)
            && grid.has(Candidate::new([c, d][target], fish.value))
    };
    let mut kept = [Values::NONE; 4];
    for first in fish.iter().filter(|fish| suits(fish, 0)) {
        for second in fish.iter().filter(|fish| fish.value != first.value && suits(fish, 1)) {
            let (x, y) = (first.value, second.value);
            for way in [[x, y, x, y], [y, x, x, y]] {
                if grid.has(Candidate::new(a, way[0])) && grid.has(Candidate::new(b, way[1])) {
                    kept.iter_mut().zip(way).for_each(|(kept, value)| *kept |= Values::only(value));
                }
            }
        }
    }
    let reason = || {
        let counts = fish.iter().map(|fish| {
            let columns = fish.columns.iter().map(|c| Set::Places(square.columns[c], fish.value));
            Reason::count(
                columns,
                fish.rows.iter().map(|r| Set::Places(square.rows[r], fish.value)),
            )
        });
        Reason::filling_with_counts([a, b, c, d], [square.rows[row]], counts)
    };
    if kept[0].is_empty() {
        return out.conflict(reason());
    }
    let cells = [a, b, c, d].into_iter().zip(kept);
    out.show([], cells.flat_map(|(cell, kept)| (grid.candidates(cell) - kept).at(cell)), || {
        (reason(), Pattern::parts([("base", vec![a, b]), ("targets", vec![c, d])]))
    })
}

fn wording(t: &Telling) -> String {
    let (&[a, b], &[c, d]) = (t.part("base"), t.part("targets")) else { return t.plain() };
    let units = |sets: &[Set]| t.units(sets.iter().filter_map(|set| set.unit()));
    let fish = t.reason().counts().iter().filter_map(|count| {
        let &Set::Places(_, value) = count.bases().first()? else { return None };
        let (value, lines, covers) = (t.value(value), units(count.bases()), units(count.covers()));
        let places = match count.covers() {
            [] => say!(
                t.lang,
                "{value} has no place in {lines}",
                "le {value} n'a aucune place dans {lines}"
            ),
            _ => say!(
                t.lang,
                "{value} in {lines} keeps to {covers}",
                "le {value} dans {lines} n'a que {covers}"
            ),
        };
        let both = t.lang.pick(", so it would need both targets", ", et exigerait les deux cibles");
        Some(places + if count.bases().len() > count.covers().len() + 1 { both } else { "" })
    });
    let (base, targets) = (t.cells([a, b]), t.cells([c, d]));
    let fish = Vec::from_iter(fish).join(t.lang.pick("; ", " ; "));
    let (en, fr) = match t.grid.graph().position(a).row == t.grid.graph().position(b).row {
        true => ("band", "bande"),
        false => ("stack", "pile"),
    };
    say!(
        t.lang,
        "each value of the base {base} is short of places outside its {en} ({fish}). Once it is in \
         the base, only a target can make that up, so the targets {targets} take the same two \
         values as the base",
        "chaque chiffre de la base {base} manque de places hors de sa {fr} ({fish}). S'il est dans \
         la base, seule une cible peut y suppléer, donc les cibles {targets} prennent les deux \
         mêmes chiffres que la base"
    )
}
