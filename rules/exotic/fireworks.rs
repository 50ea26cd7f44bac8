//! Fireworks: values that leave a box along a row and a column, by one cell of each.

use hence::prelude::*;

use super::super::scale::is_sudoku;
use super::locked::left_over;

hence::rule! {
    /// Take a row and a column that cross in a box. If a value has only one place outside the box in
    /// each of them, it lies at the crossing or in one of those two wings: otherwise both lines would
    /// need it in the box, in different cells.
    ///
    /// Three values with the same crossing and wings fill those three cells. So do four values fill
    /// the corners of a rectangle, if two have their crossing at one corner and two at the opposite
    /// one. The cells lose their other candidates, and the box loses the values off the two lines.
    name: "fireworks",
    difficulty: 6.1,
    watches: Grid,
    find: find,
    on: UnitKind::AllDifferent,
    suits: is_sudoku,
    shape: Shape::count().by(Argument::Crossings).bases(6..=8).surplus(0..=0).repeats(0..=0)
        .values(3..=4).units(3..=6).fins(0..=0),
    french_title: "Feu d'artifice",
    example: "95...7.86.1...5..4.3.16...9.876.2....4..39...2....1.6...9.......2.5....35.....84.",
    // Without the 8 of r9c7, row 7 has more places for 8 outside the box.
    counter_examples: &[
        "95...7.86.1...5..4.3.16...9.876.2....4..39...2....1.6...9.......2.5....35......4.",
    ],
    wording: wording,
}

/// Some values that each lie at the crossing or in a wing.
#[derive(Clone, Copy)]
struct Firework {
    values: Values,
    crossing: CellId,
    /// The one in the row, then the one in the column.
    wings: [CellId; 2],
    lines: [UnitId; 2],
    area: UnitId,
}

fn find(grid: &Grid, out: &mut Findings) -> Flow {
    let mut doubles: Vec<Firework> = Vec::new();
    for &area in grid.graph().units_on(Course::Area) {
        out.tick()?;
        let unit = grid.unit(area);
        // The lines through the box, each with the values that have one place at most outside it.
        let [rows, columns] = [Course::Across, Course::Down].map(|course| {
            let lines = unit.crossings().iter().filter(|c| grid.unit(c.other).course() == course);
            let lines = lines.map(|line| {
                let few =
                    grid.needed_spots(line.other).filter(|(_, at)| (*at - line.there).len() <= 1);
                (line, few.map(|(value, _)| value).collect::<Values>())
            });
            Vec::from_iter(lines.filter(|line| line.1.len() >= 2))
        });
        for (row, column) in rows.iter().flat_map(|row| columns.iter().map(move |c| (row, c))) {
            let Some(crossing) = unit.cells_at(row.0.here & column.0.here).next() else { continue };
            let values = row.1 & column.1 & grid.candidates(crossing);
            if values.len() < 2 {
                continue;
            }
            // Each place outside the box, with the values that have no other.
            let [across, down] = [row.0, column.0].map(|line| {
                let outside = move |value| grid.spots(line.other, value) - line.there;
                let spots = values.iter().fold(Spots::NONE, |all, value| all | outside(value));
                spots.iter().map(move |spot| {
                    let kept = values.iter().filter(|&v| outside(v).within(Spots::only(spot)));
                    (grid.unit(line.other).cells()[spot], kept.collect::<Values>())
                })
            });
            for (a, b) in across.flat_map(|a| down.clone().map(move |b| (a, b))) {
                let (wings, lines) = ([a.0, b.0], [row.0.other, column.0.other]);
                let firework = Firework { values: a.1 & b.1, crossing, wings, lines, area };
                match firework.values.len() {
                    2 => doubles.push(firework),
                    3 => report(grid, &[firework], out)?,
                    _ => {}
                }
            }
        }
    }
    for (rank, &one) in doubles.iter().enumerate() {
        let [a, b] = one.wings;
        for &other in &doubles[rank + 1..] {
            if other.wings == [b, a] && (one.values & other.values).is_empty() {
                report(grid, &[one, other], out)?;
            }
        }
    }
    CONTINUE
}

fn report(grid: &Grid, fireworks: &[Firework], out: &mut Findings) -> Flow {
    let each = || fireworks.iter().flat_map(|it| it.values.iter().map(move |value| (it, value)));
    let crossings = Vec::from_iter(fireworks.iter().map(|it| it.crossing));
    let wings = fireworks[0].wings.to_vec();
    let bases =
        Vec::from_iter(each().flat_map(|(it, v)| it.lines.map(|line| Set::Places(line, v))));
    let mut covers = Vec::from_iter(each().map(|(it, value)| Set::Places(it.area, value)));
    covers.extend(crossings.iter().chain(&wings).copied().map(Set::Cell));
    out.show([], left_over(grid, &bases, &covers), || {
        (Reason::count(bases, covers), Pattern::parts([("crossings", crossings), ("wings", wings)]))
    })
}

fn wording(t: &Telling) -> String {
    let (crossings, &[a, b]) = (t.part("crossings"), t.part("wings")) else { return t.plain() };
    let clauses = crossings.iter().filter_map(|&cell| {
        // Where grids overlap, a cell has more than one row.
        let holds = |line| t.grid.unit(line).cells().contains(&cell);
        let (row, column) = t.reason().bases().chunks(2).find_map(|lines| match *lines {
            [Set::Places(row, _), Set::Places(column, _)] if holds(row) && holds(column) => {
                Some((row, column))
            }
            _ => None,
        })?;
        let counted = |&v: &Value| t.reason().bases().contains(&Set::Places(row, v));
        let values: Values = t.grid.graph().values().iter().filter(counted).collect();
        let area = t.reason().covers().iter().find_map(|&cover| match cover {
            Set::Places(area, value) if values.contains(value) => Some(t.unit(area)),
            _ => None,
        })?;
        let (row, column, values) = (t.unit(row), t.unit(column), t.values(values));
        Some(say!(
            t.lang,
            "{row} and {column} have places for {values} only in {area}",
            "{row} et {column} n'ont de place pour {values} que dans {area}"
        ))
    });
    let clauses = Vec::from_iter(clauses).join(t.lang.pick(", and ", ", et "));
    let (wings, values) = (t.cells([a, b]), t.counted());
    let cells = t.cells(crossings.iter().copied().chain([a, b]));
    say!(
        t.lang,
        "apart from the wings {wings}, {clauses}. Each value goes there just once, so {values} fill \
         {cells}, and keep to those lines there",
        "à part les ailes {wings}, {clauses}. Chaque chiffre n'y va qu'une fois, donc {values} \
         remplissent {cells}, et s'y limitent à ces lignes"
    )
}
