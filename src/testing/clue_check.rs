//! Holds what a kind of clue compiles to against what it says that it means.
//!
//! Random grids would nearly all break a clue, and say little. So most grids lie at its edge: they
//! keep all its units, or all but one, whose cells differ a little from a solution's.

use std::fmt;
use std::sync::Arc;

use fastrand::Rng;

use crate::chance::below;
use crate::clock::Clock;
use crate::clue::{Board, ClueKind, Digits};
use crate::families::lay_clue;
use crate::graph::{Candidate, CellId, Graph, GraphBuilder, UnitId, Value, Values};
use crate::search::{Search, Solution};
use crate::state::Start;

/// The sides that each example is tried at, if it fits.
const SIDES: [usize; 3] = [4, 6, 9];

/// The work of one search.
const WORK: u64 = 3000;

/// What [`check_clue`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClueReport {
    /// The kind's name.
    pub kind: &'static str,
    /// How many grids kept a clue, and how many broke one.
    pub grids: [usize; 2],
    /// What is wrong, if anything is.
    pub failure: Option<String>,
}

impl fmt::Display for ClueReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ClueReport { kind, grids: [kept, broken], failure } = self;
        match failure {
            None => write!(f, "{kind}: passed ({kept} grids keep it, and {broken} break it)"),
            Some(failure) => write!(f, "{kind}: FAILED\n  {failure}"),
        }
    }
}

/// Tries a kind's examples at several sizes, also with other numbers, for so many rounds each.
pub fn check_clue(kind: &'static ClueKind, seed: u64, rounds: usize) -> ClueReport {
    let (mut rng, mut grids) = (Rng::with_seed(seed), [0; 2]);
    let mut run = || {
        for example in kind.examples() {
            lay_clue(9, &example).map_err(|fault| format!("the example `{example}`: {fault}"))?;
            for (side, varied) in SIDES.into_iter().flat_map(|side| [(side, false), (side, true)]) {
                let vary = |word: &str| match word.parse::<u32>() {
                    Ok(number) if varied => {
                        rng.u32(number / 2..=number + number / 2 + 1).to_string()
                    }
                    _ => word.to_owned(),
                };
                let text = example.split(' ').map(vary).collect::<Vec<_>>().join(" ");
                if let Ok((board, graph)) = lay_clue(side, &text) {
                    let trial = Trial { kind, board, graph };
                    let judged = trial.run(rounds, &mut rng, &mut grids);
                    judged.map_err(|wrong| format!("`{text}` in a {side}×{side}: {wrong}"))?;
                }
            }
        }
        match grids {
            [0, _] => Err("no grid was found that keeps any of its examples".to_owned()),
            [_, 0] => Err("no grid was found that breaks any of its examples".to_owned()),
            _ => Ok(()),
        }
    };
    let caught = super::trial::catching(&mut run);
    let failure = caught.unwrap_or_else(|message| Err(format!("it panics: {message}"))).err();
    ClueReport { kind: kind.name(), grids, failure }
}

/// A sudoku whose last clue is the one on trial.
struct Trial {
    kind: &'static ClueKind,
    board: Board,
    graph: Arc<Graph>,
}

impl Trial {
    fn run(&self, rounds: usize, rng: &mut Rng, grids: &mut [usize; 2]) -> Result<(), String> {
        let graph = &self.graph;
        let own: Vec<UnitId> =
            graph.units().filter(|&unit| graph.unit(unit).clue().is_some()).collect();
        let (mut whole, mut bare) = (Search::new(graph), Search::new(&self.without(&own)));
        let solve = |search: &mut Search, removed: &[Candidate], rng: &mut Rng| {
            let mut clock = Clock::default();
            clock.allow(1, WORK);
            search.random_solution(Start { placed: &[], removed }, rng.u64(..), &mut clock)
        };
        let mut kept: Option<Solution> = None;
        for round in 0..rounds {
            let free = solve(&mut bare, &[], rng);
            // What has no solution in reach is not searched again.
            let keeping =
                (round == 0 || kept.is_some()).then(|| solve(&mut whole, &[], rng)).flatten();
            kept = keeping.clone().or(kept);
            let near = kept.as_ref().filter(|_| !own.is_empty()).and_then(|kept| {
                let unit = own[below(rng, own.len())];
                let (cells, mut changed) = (graph.unit(unit).cells(), kept.clone());
                let [a, b] = [0; 2].map(|_| cells[below(rng, cells.len())].index());
                match rng.bool() && a != b {
                    true => changed.swap(a, b),
                    false => changed[a] = Value::new(below(rng, graph.value_count())),
                }
                let others = |&cell: &CellId| {
                    (graph.values() - Values::only(changed[cell.index()])).at(cell)
                };
                let removed: Vec<Candidate> = cells.iter().flat_map(others).collect();
                solve(&mut Search::new(&self.without(&[unit])), &removed, rng)
            });
            for grid in [free, keeping, near].into_iter().flatten() {
                grids[usize::from(!self.judge(&grid, &own)?)] += 1;
            }
        }
        Ok(())
    }

    /// Whether a grid keeps the clue, if its meaning and its units agree on that.
    fn judge(&self, grid: &[Value], units: &[UnitId]) -> Result<bool, String> {
        let clue = self.board.clues.last().ok_or("it is no clue")?;
        let placed = self.board.place(clue).map_err(|fault| fault.cause)?;
        (self.kind.marks)(&placed);
        let broken = units.iter().map(|&unit| self.graph.unit(unit)).find(|unit| {
            !unit
                .constraint()
                .accepts(&Vec::from_iter(unit.cells().iter().map(|c| grid[c.index()])))
        });
        let spelled: String = grid.iter().map(|&value| self.graph.glyph(value)).collect();
        match ((self.kind.holds)(&placed, &Digits::new(grid)), broken) {
            (true, Some(unit)) => {
                Err(format!("it holds in {spelled}, but {unit} rejects that grid"))
            }
            (false, None) => {
                Err(format!("it does not hold in {spelled}, but its units accept that grid"))
            }
            (holds, _) => Ok(holds),
        }
    }

    fn without(&self, dropped: &[UnitId]) -> Arc<Graph> {
        let graph = &self.graph;
        let mut builder = GraphBuilder::new(graph.values().iter().map(|v| graph.symbol(v).clone()));
        graph.cells().for_each(|cell| _ = builder.cell(graph.position(cell)));
        for unit in
            graph.units().filter(|id| dropped.binary_search(id).is_err()).map(|id| graph.unit(id))
        {
            builder.unit(unit.role, unit.cells().iter().copied(), unit.constraint().clone());
        }
        Arc::new(builder.build().expect("the whole has passed the same checks"))
    }
}
