//! A block along the border, and the line next to it.

use hence::prelude::*;
use hence::schedule::Prober;

hence::rule! {
    /// Every filled cell of a border line starts a block in the line that crosses it, and so says
    /// something about the next line in. If a block's place in the border line leaves that next line
    /// no valid pattern, the block does not lie there. The border is that of the part still unsolved.
    name: "edge-logic",
    difficulty: 4.0,
    watches: Grid,
    find: find,
    on: UnitKind::Line,
    probes: true,
    shape: Shape::suppose().by(Argument::Border).cases(1..=1).splits(0..=0),
    french_title: "Logique des bords",
    example: r#"{"rows": [[3], [1], [2], [2], [1]], "columns": [[2], [2], [1], [1], [2], [1]]}"#,
    wording: wording,
}

/// The work that one border may take.
const BUDGET: usize = 20_000;

fn find(grid: &Grid, out: &mut Findings) -> Flow {
    let mut prober = Prober::within(grid, out);
    for course in [Course::Across, Course::Down] {
        let lines = grid.graph().units_on(course);
        let open = |&unit: &UnitId| grid.unit(unit).cells().iter().any(|&cell| grid.is_open(cell));
        let Some((first, last)) = lines.iter().position(open).zip(lines.iter().rposition(open))
        else {
            continue;
        };
        for (border, next) in [(first, first + 1), (last, last.saturating_sub(1))] {
            if first < last && grid.unit(lines[border]).is(UnitKind::Line) {
                along(grid, &mut prober, [lines[border], lines[next]], out)?;
            }
        }
    }
    CONTINUE
}

fn along(
    grid: &Grid,
    prober: &mut Prober,
    [border, next]: [UnitId; 2],
    out: &mut Findings,
) -> Flow {
    let (cells, budget) = (grid.unit(border).cells(), prober.work() + BUDGET);
    let crossing =
        cells.iter().flat_map(|&cell| grid.graph().units_of(cell)).filter(|&u| u != border);
    let route: Vec<UnitId> = [border].into_iter().chain(crossing).chain([next]).collect();
    for &cell in cells.iter().filter(|&&cell| grid.is_open(cell)) {
        out.tick()?;
        if prober.work() > budget {
            break;
        }
        for filled in (grid.candidates(cell) - Values::only(Value::BACKGROUND)).at(cell) {
            let Some(probe) = prober.refute_along(filled, true, &route) else { continue };
            if probe.conflict() == Some(&Reason::unit(next, [])) {
                let left = grid.candidates(cell) - Values::only(filled.value());
                out.narrow([(cell, left)], || Reason::suppose(None, [prober.prove(&probe, [])]))?;
            }
        }
    }
    CONTINUE
}

fn wording(t: &Telling) -> String {
    let [case @ Case { conflict: Some(Reason::Unit { unit: next, .. }), .. }] = t.reason().cases()
    else {
        return t.plain();
    };
    let (cell, course) = (case.candidate.cell(), t.grid.unit(*next).course());
    let border = t.grid.graph().units_of(cell).find(|&unit| t.grid.unit(unit).course() == course);
    let Some(border) = border.map(|border| t.unit(border)) else { return t.plain() };
    let in_next = |c: &&Candidate| t.grid.unit(*next).cells().contains(&c.cell());
    let forced = case.steps.iter().flat_map(|step| {
        let placed = step.placements().iter().filter(in_next).map(|&c| t.literal(c, true));
        placed.chain(step.eliminations().iter().filter(in_next).map(|&c| t.literal(c, false)))
    });
    let (supposed, forced, next) = (t.literal(case.candidate, true), t.list(forced), t.unit(*next));
    say!(
        t.lang,
        "if {supposed}, that block of {border} leads to {forced}, which {next} cannot hold",
        "si {supposed}, le bloc ainsi placé dans {border} entraîne {forced}, ce que {next} ne permet pas"
    )
}
