//! Avoidable rectangles: some corners are already solved, but none is a given.

use hence::prelude::*;

use super::{Rectangle, each_around, one_extra_wording, shape};

hence::rule! {
    /// Three corners of a rectangle are solved, and none is a given. Two opposite ones are x, and
    /// the third is y. If the fourth were y too, the four could swap x and y and give a second
    /// solution. So it loses y.
    name: "avoidable-rectangle-1",
    difficulty: 4.7,
    watches: Grid,
    find: type_1,
    on: UnitKind::AllDifferent,
    assumes_unique: true,
    shape: shape(0, 0).solved(3..=3),
    french_title: "Rectangle évitable 1",
    example: r#"{"givens":"..841...95.3...4.7.......5.........6.6.2.....1.4.5.....5.62.9...3..4.....2.5..38.",
        "cells":".78415.395139..4.7.4....158.9......6.6.29.8..184.56.9.851623974.3..4....426579381"}"#,
    wording: wording,
}

hence::rule! {
    /// Two corners of a rectangle are solved, and neither is a given. Each of the other two holds
    /// only z and the value that would complete a rectangle of two values, which could be swapped to
    /// give a second solution. So one of them is z, and no cell that sees both can be.
    name: "avoidable-rectangle-2",
    difficulty: 4.7,
    watches: Grid,
    find: type_2,
    on: UnitKind::AllDifferent,
    assumes_unique: true,
    shape: shape(0, 0).extras(0..=1).solved(2..=3),
    french_title: "Rectangle évitable 2",
    example: r#"{"givens":"......6.........4..749...12...8.67...6.5.2...5.2..1.....1.4.9.......9..44.57..23.",
        "cells":".....4697.....7.43.749...1214.8.6725.6.5.2481582471369.21.4.9.8.3...91.4495718236"}"#,
    wording: one_extra_wording,
}

/// The cells that hold a value which is not a given.
fn solved<const W: usize>(grid: &Board<W>) -> Cells<W> {
    grid.graph().cells().collect::<Cells<W>>() - grid.open() - grid.givens()
}

fn type_1<const W: usize>(grid: &Board<W>, out: &mut Findings) -> Flow {
    let solved = solved(grid);
    for last in grid.open().iter() {
        each_around(grid, last, solved, |corners| {
            let [_, beside, opposite, below] = corners.map(|corner| grid.candidates(corner));
            if beside != below {
                return CONTINUE;
            }
            let rectangle = Rectangle { corners, pair: beside | opposite };
            rectangle.eliminate(grid, opposite.at(last), [], [], out)
        })?;
    }
    CONTINUE
}

fn type_2<const W: usize>(grid: &Board<W>, out: &mut Findings) -> Flow {
    let (solved, mut later) = (solved(grid), grid.bivalue());
    while let Some(first) = later.first() {
        later = later - Cells::only(first);
        let alike = grid.candidates(first).iter().fold(Cells::NONE, |all, z| all | grid.places(z));
        each_around(grid, first, solved | later & alike, |corners| {
            let mut open = corners[1..].iter().copied().filter(|&corner| later.contains(corner));
            let (Some(second), None) = (open.next(), open.next()) else { return CONTINUE };
            for z in (grid.candidates(first) & grid.candidates(second)).iter() {
                let [a, b, c, d] = corners.map(|corner| grid.candidates(corner) - Values::only(z));
                if a == c && b == d && (a | b).len() == 2 {
                    let targets = grid.seeing([first, second]) & grid.places(z);
                    let rectangle = Rectangle { corners, pair: a | b };
                    rectangle.eliminate(grid, targets.with(z), [], [], out)?;
                }
            }
            CONTINUE
        })?;
    }
    CONTINUE
}

fn wording(t: &Telling) -> String {
    let [removed] = *t.step.eliminations() else { return t.plain() };
    let corners = t.reason().pairs().iter().map(|corner| corner.0);
    let solved = t.cells(corners.filter(|&corner| corner != removed.cell()));
    let (last, value) = (t.cell(removed.cell()), t.value(removed.value()));
    say!(
        t.lang,
        "{solved} are not givens, so if {last} were {value}, the four could swap their two values \
         and give a second solution",
        "{solved} ne sont pas des chiffres donnés ; si {last} valait {value}, échanger les deux \
         valeurs de ces quatre cases donnerait une seconde solution"
    )
}
