//! Makes the grid of a sudoku, with random regions for a jigsaw and random cages for a killer, and random clues.
//!
//! Squares are numbered row by row over the whole board, the gaps of a samurai included.

use super::shape::{Variants, box_size, labelled_groups};
use super::{Design, scatter};
use crate::draft::{Attempt, Draft, around, is_connected};
use crate::graph::{Candidate, Graph, Position, Value};
use crate::puzzle::{Decor, Puzzle};
use crate::read::Fault;
use crate::verdict::Solution;
use crate::{Lang, Verdict};

/// The variants that no reader needs to be told, since a file shows their regions or cages.
const DRAWN: [&str; 2] = ["jigsaw", "killer"];

/// Up to this many cells, a search can fill most regions that are drawn with no solution in mind,
/// and can decide most cages that have no givens.
const SMALL: usize = 81;

/// How often the cages around a doubt are redrawn.
const REDRAWS: usize = 40;

/// The group that each square belongs to, if it is a cell.
type Owners = Vec<Option<usize>>;

pub(super) fn draft(attempt: &mut Attempt<'_>) -> Result<Draft, Fault> {
    let (drawn, mut variants): (Vec<&str>, Vec<&str>) = attempt
        .options()
        .variants()
        .iter()
        .map(String::as_str)
        .partition(|v| DRAWN.contains(v) || scatter::kinds(v).is_some());
    let kinds: Vec<_> = drawn.iter().filter_map(|name| scatter::kinds(name)).flatten().collect();
    Variants::parse(&variants).map_err(|fault| {
        Fault::new(format!(
            "{}; it can also be a {}, or have kropki, xv, or a kind of line such as thermo",
            fault.cause,
            DRAWN.join(" or a ")
        ))
    })?;
    let (side, height) = attempt.size().unwrap_or((9, 9));
    if side != height {
        return Err(Fault::new("a sudoku is square"));
    }
    let (mut design, jigsaw) = (Design::new(side, &variants)?, drawn.contains(&"jigsaw"));
    if jigsaw && variants.contains(&"latin") {
        return Err(Fault::new("the variants `jigsaw` and `latin` exclude each other"));
    }
    if box_size(side).is_none() && !variants.contains(&"latin") {
        if !jigsaw {
            return Err(Fault::new(format!(
                "a side of {side} has no boxes: it needs the variant `jigsaw` or `latin`"
            )));
        }
        variants.push("latin");
    }
    let plain = with_givens(&Design::new(side, &variants)?, &[])?;
    // Other regions might leave a solution, and on a larger grid the proof takes too long.
    if !jigsaw && side <= 6 && !variants.is_empty() && attempt.solve(&plain) == Verdict::None {
        let shape = plain.layout().describe(Lang::En);
        return Err(Fault::new(format!("no grid meets all these constraints: {shape}")));
    }
    if drawn.is_empty() {
        return Ok(Draft::Open(plain));
    }
    let solution = match jigsaw {
        true => bend_regions(&mut design, &plain, attempt)?,
        false => attempt.fill(&plain),
    };
    if let Some(full) = solution.as_ref().filter(|_| !kinds.is_empty()) {
        let board = design.lay()?;
        let clues = scatter::clues(&kinds, &board, full, &mut |bound| attempt.below(bound));
        if kinds.iter().any(|kind| clues.iter().all(|clue| clue.kind().name() != kind.name())) {
            return Ok(Draft::Failed);
        }
        design.clues = clues;
    }
    match solution {
        None => Ok(Draft::Failed),
        Some(full) if drawn.contains(&"killer") => cage(&design, plain.graph(), &full, attempt),
        Some(full) => Ok(Draft::Open(with_givens(&design, &full)?)),
    }
}

/// The puzzle whose first cells have these values.
fn with_givens(design: &Design, values: &[Value]) -> Result<Puzzle, Fault> {
    let layout = design.clone().layout()?;
    let givens = layout.graph().cells().zip(values).map(|(cell, &v)| Candidate::new(cell, v));
    Puzzle::new(layout, givens.collect(), Vec::new()).map_err(Fault::from)
}

/// For each square, what `of` says of the rank of its cell.
fn by_square<T>(graph: &Graph, of: impl Fn(usize) -> T) -> Vec<Option<T>> {
    let cell = |square| graph.cell_at(Position::of_square(square, graph.width()));
    (0..graph.width() * graph.height()).map(|at| cell(at).map(|cell| of(cell.index()))).collect()
}

/// Gives the design regions that are bent out of the boxes of `plain`, or out of its rows if it has
/// none. Returns a solution for them.
fn bend_regions(
    design: &mut Design,
    plain: &Puzzle,
    attempt: &mut Attempt<'_>,
) -> Result<Option<Solution>, Fault> {
    let (graph, side) = (plain.graph(), design.shape.side);
    let decor = plain.layout().decor();
    let holds = |mark: &Decor, rank| matches!(mark, Decor::Wall(cells) if cells.iter().any(|cell| cell.index() == rank));
    let first = by_square(graph, |rank| {
        decor.iter().position(|mark| holds(mark, rank)).unwrap_or(rank / side)
    });
    let regions = |owners: &Owners| {
        let region = |group: Vec<usize>| {
            group.iter().map(|&at| Position::of_square(at, graph.width())).collect()
        };
        labelled_groups(owners).into_iter().map(region).collect()
    };
    let (cells, has_boxes) = (graph.cells().len(), box_size(side).is_some());
    if cells <= SMALL || !has_boxes {
        let trades = if has_boxes { cells / 2 } else { 10 * cells };
        let owners = trade(first.clone(), graph.width(), trades, attempt, |_, _| true);
        *design = design.clone().with_regions(regions(&owners));
        if let Some(solution) = attempt.fill(&with_givens(design, &[])?) {
            return Ok(Some(solution));
        }
    }
    // Regions that trade only equal values keep the solution that they had.
    let Some(solution) = attempt.fill(plain) else { return Ok(None) };
    let values = by_square(graph, |rank| solution[rank]);
    let owners = trade(first.clone(), graph.width(), cells, attempt, |a, b| values[a] == values[b]);
    let moved = owners.iter().zip(&first).filter(|(now, before)| now != before).count();
    *design = design.clone().with_regions(regions(&owners));
    Ok((moved >= side).then_some(solution))
}

/// Lets neighbouring regions exchange a cell up to `trades` times. Each stays in one piece.
fn trade(
    mut owners: Owners,
    width: usize,
    mut trades: usize,
    attempt: &mut Attempt<'_>,
    allows: impl Fn(usize, usize) -> bool,
) -> Owners {
    let (count, height) = (owners.len(), owners.len() / width);
    for _ in 0..20 * trades {
        let given = attempt.below(count);
        let near: Vec<_> = around(given, width, height).map(|at| owners[at]).collect();
        let (ours, theirs) = (owners[given], attempt.pick(&near).flatten());
        if ours.is_none() || theirs.is_none() || ours == theirs {
            continue;
        }
        let borders = |&at: &usize| around(at, width, height).any(|next| owners[next] == ours);
        let offered = (0..count).filter(|&at| owners[at] == theirs && allows(given, at));
        let Some(taken) = attempt.pick(&Vec::from_iter(offered.filter(borders))) else { continue };
        owners.swap(given, taken);
        let is_whole = |region| is_connected(owners.iter().map(|&o| o == region).collect(), width);
        if !(is_whole(ours) && is_whole(theirs)) {
            owners.swap(given, taken);
        } else if trades == 1 {
            break;
        } else {
            trades -= 1;
        }
    }
    owners
}

/// Covers a solution with cages, and redraws them until they need no given. A large grid may keep some.
fn cage(
    design: &Design,
    graph: &Graph,
    solution: &[Value],
    attempt: &mut Attempt<'_>,
) -> Result<Draft, Fault> {
    let (width, height) = (graph.width(), graph.height());
    let values = by_square(graph, |rank| solution[rank]);
    let symmetry = attempt.symmetry().unwrap_or_default().fitting(width, height)?;
    let images = |square| symmetry.images(square, width, height);
    let sides = (0..values.len()).flat_map(|a| around(a, width, height).map(move |b| (a, b)));
    let mut sides: Vec<_> =
        sides.filter(|&(a, b)| a < b && values[a].and(values[b]).is_some()).collect();
    let mut owners: Owners = (0..values.len()).map(|at| values[at].map(|_| at)).collect();
    let (largest, mut caged) = (3 + attempt.below(3), design.clone());
    for round in 0..REDRAWS {
        attempt.shuffle(&mut sides);
        for &(a, b) in &sides {
            let is_alone = |at: usize| around(at, width, height).all(|o| owners[o] != owners[at]);
            if is_alone(a) || is_alone(b) || round == 0 && attempt.below(8) == 0 {
                join(&mut owners, images(a).zip(images(b)), &values, largest);
            }
        }
        caged = labelled_groups(&owners).iter().fold(design.clone(), |design, cage| {
            let total = cage.iter().filter_map(|&at| values[at]).map(Value::number).sum();
            design.with_cage(cage.iter().map(|&at| Position::of_square(at, width)), Some(total))
        });
        let puzzle = with_givens(&caged, &[])?;
        let doubts = match attempt.solve(&puzzle) {
            Verdict::Unique(_) => return Ok(Draft::Finished(puzzle)),
            verdict => verdict.differences(),
        };
        let Some(doubt) = attempt.pick(&doubts).map(|cell| graph.position(cell)) else { break };
        let doubt = usize::from(doubt.row) * width + usize::from(doubt.column);
        let near = around(doubt, width, height).chain([doubt]).flat_map(images);
        let undone: Vec<usize> = near.filter_map(|at| owners[at]).collect();
        for (at, owner) in owners.iter_mut().enumerate() {
            *owner = owner.map(|owner| if undone.contains(&owner) { at } else { owner });
        }
    }
    let is_small = solution.len() <= SMALL;
    Ok(if is_small { Draft::Failed } else { Draft::Open(with_givens(&caged, solution)?) })
}

/// Joins the cages of each pair of squares, unless one would then be too large or repeat a value.
/// A cage is named after one of its squares.
fn join(
    owners: &mut Owners,
    pairs: impl Iterator<Item = (usize, usize)>,
    values: &[Option<Value>],
    largest: usize,
) {
    let mut joined = owners.clone();
    for (a, b) in pairs {
        let (kept, lost) = (joined[a], joined[b]);
        joined.iter_mut().filter(|owner| **owner == lost).for_each(|owner| *owner = kept);
        let cage: Vec<_> =
            joined.iter().zip(values).filter(|c| *c.0 == kept).map(|c| c.1).collect();
        if cage.len() > largest || (1..cage.len()).any(|rank| cage[..rank].contains(&cage[rank])) {
            return;
        }
    }
    *owners = joined;
}
