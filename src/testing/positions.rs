//! Seeded positions to try rules on, each with solutions that no step may lose.

use std::cmp::Reverse;
use std::time::Duration;

use fastrand::Rng;

use crate::chance::{below, permute};
use crate::clock::Clock;
use crate::draft;
use crate::graph::{Candidate, CellId};
use crate::rule::Rule;
use crate::search::{Search, Solution, Verdict};
use crate::state::Grid;
use crate::{Order, Outcome, Puzzle, Solver, Trace};

/// Up to this many cells, a puzzle is dug until it is minimal. Beyond, that takes too much search.
const MINIMAL_UP_TO: usize = 100;

/// The most positions that are taken from one trace.
const ALONG: usize = 100;

#[derive(Clone, Debug)]
pub(super) struct KnownPosition {
    pub puzzle: Puzzle,
    /// Some solutions that are still possible here. If the premises are unique, that is the one.
    pub solutions: Vec<Solution>,
    /// Whether the premises have just one solution.
    pub unique: bool,
}

pub(super) fn candidate(solution: &Solution, cell: CellId) -> Candidate {
    Candidate::new(cell, solution[cell.index()])
}

pub(super) fn pick<T: Copy>(items: &[T], rng: &mut Rng) -> Option<T> {
    (!items.is_empty()).then(|| items[below(rng, items.len())])
}

impl KnownPosition {
    /// A puzzle as it stands, if it has a solution.
    pub fn of(puzzle: Puzzle) -> Option<KnownPosition> {
        KnownPosition::within(puzzle, None)
    }

    /// The same, unless the search takes longer than this.
    pub fn within(puzzle: Puzzle, timeout: Option<Duration>) -> Option<KnownPosition> {
        let (mut search, mut clock) = (Search::new(puzzle.graph()), Clock::start(timeout));
        let mut verdict = |start| search.verdict(start, &mut clock);
        let unique = match verdict(puzzle.premises()) {
            Verdict::Unknown => return None,
            verdict => matches!(verdict, Verdict::Unique(_)),
        };
        let solutions = match verdict(puzzle.start()) {
            Verdict::Unique(solution) => vec![solution],
            Verdict::Multiple(first, second) => vec![first, second],
            Verdict::None | Verdict::Unknown => return None,
        };
        Some(KnownPosition { puzzle, solutions, unique })
    }

    /// Whether one of its solutions has this candidate.
    pub fn needs(&self, c: Candidate) -> bool {
        self.solutions.iter().any(|solution| solution[c.cell().index()] == c.value())
    }

    /// The same premises at a later position, unless that has lost a solution.
    pub fn at(&self, grid: &Grid) -> Option<KnownPosition> {
        let keeps =
            |s: &Solution| grid.graph().cells().all(|c| grid.candidates(c).contains(s[c.index()]));
        let puzzle = self.solutions.iter().all(keeps).then(|| self.puzzle.at(grid).ok())??;
        Some(KnownPosition { puzzle, solutions: self.solutions.clone(), unique: self.unique })
    }

    /// The positions of a trace from here: its end, those where this rule fired, then those where
    /// the hardest others did.
    pub fn along(&self, trace: &Trace, rule: &str) -> Vec<KnownPosition> {
        let (steps, mut ranks) = (trace.steps(), Vec::from_iter(0..=trace.steps().len()));
        ranks.sort_by_key(|&rank| {
            let step = steps.get(rank)?;
            Some((step.rule() != rule, Reverse(Rule::of(step).map(Rule::grade))))
        });
        ranks.iter().take(ALONG).filter_map(|&rank| self.at(&trace.position(rank))).collect()
    }

    /// The same position as a puzzle of bare pencil marks.
    fn bare(&self) -> Option<KnownPosition> {
        let (layout, start) = (self.puzzle.layout().clone(), self.puzzle.start());
        let puzzle = Puzzle::new(layout, start.placed.to_vec(), start.removed.to_vec()).ok()?;
        // It is unique if it was, and two solutions show that it is not. With one, it takes a search.
        if !self.unique && self.solutions.len() == 1 {
            return KnownPosition::of(puzzle);
        }
        Some(KnownPosition { puzzle, ..self.clone() })
    }
}

/// Makes puzzles and positions on one graph.
pub(super) struct Maker {
    rng: Rng,
    /// Runs the rules that the search trusts.
    solver: Solver,
}

impl Maker {
    pub fn new(seed: u64) -> Maker {
        Maker { rng: Rng::with_seed(seed), solver: Solver::new(Order::propagation()) }
    }

    /// Positions of one new puzzle with one solution, and of one with several, in a sample's shape.
    pub fn positions(&mut self, sample: &Puzzle, count: usize) -> Vec<KnownPosition> {
        let Some(solution) = draft::solution(sample, self.rng.u64(..)) else {
            return Vec::new();
        };
        let mut givens: Vec<_> =
            sample.graph().cells().map(|cell| candidate(&solution, cell)).collect();
        permute(&mut self.rng, &mut givens);
        let with = |givens: &[Candidate]| {
            let puzzle = Puzzle::new(sample.layout().clone(), givens.to_vec(), Vec::new());
            puzzle.expect("a solution has no clash")
        };
        self.dig(&mut givens, with);

        let proper =
            KnownPosition { puzzle: with(&givens), solutions: vec![solution], unique: true };
        let mut positions = self.around(&proper, count - count / 4);
        let dropped = 1 + self.rng.u32(..3) as usize + givens.len() / 12;
        let loose = KnownPosition::of(with(&givens[..givens.len().saturating_sub(dropped)]));
        positions.extend(loose.map(|loose| self.around(&loose, count / 4)).unwrap_or_default());
        positions
    }

    /// Takes givens away, keeping one solution.
    fn dig(&mut self, givens: &mut Vec<Candidate>, with: impl Fn(&[Candidate]) -> Puzzle) {
        let counts: Vec<usize> = (0..givens.len()).collect();
        let stuck = |&count: &usize| {
            self.solver.explain(&with(&givens[..count])).outcome() != Outcome::Solved
        };
        givens.truncate(counts.partition_point(stuck));
        for index in (0..givens.len()).rev().filter(|_| counts.len() <= MINIMAL_UP_TO) {
            let given = givens.remove(index);
            if !matches!(self.solver.solve(&with(givens)), Verdict::Unique(_)) {
                givens.insert(index, given);
            }
        }
    }

    /// Positions on the way from `start`: mid-solve, and with false candidates removed at random.
    pub fn around(&mut self, start: &KnownPosition, count: usize) -> Vec<KnownPosition> {
        let trace = self.solver.explain(&start.puzzle);
        let mut positions = Vec::new();
        for number in 0..count {
            let steps = trace.steps().len() as u32;
            // The first is where the simple rules stop, which is where harder ones are needed.
            let taken = if number == 0 && trace.outcome() == Outcome::Stuck {
                steps
            } else {
                self.rng.u32(..=steps)
            };
            let early = if number % 2 == 0 { taken } else { taken / 4 };
            let mut grid = trace.position(early as usize);
            if number % 3 != 0 {
                self.thin(&mut grid, start);
            }
            let position = start.at(&grid);
            positions.extend(if number % 5 == 4 {
                position.and_then(|p| p.bare())
            } else {
                position
            });
        }
        positions
    }

    /// Removes false candidates, either evenly or mostly those of a few values.
    fn thin(&mut self, grid: &mut Grid, start: &KnownPosition) {
        let (graph, rng) = (start.puzzle.graph(), &mut self.rng);
        let (even, rate) = (rng.bool(), rng.u8(5..60));
        let rates: Vec<u8> =
            graph.values().iter().map(|_| if even { rate } else { rng.u8(..80) }).collect();
        // Most positions keep two candidates to a cell, since singles leave no room for patterns.
        let floor = if rng.u8(..4) == 0 { 1 } else { 2 };
        let mut candidates: Vec<Candidate> =
            graph.cells().flat_map(|c| grid.candidates(c).at(c)).collect();
        permute(rng, &mut candidates);
        for c in candidates.into_iter().filter(|&c| !start.needs(c)) {
            if rng.u8(..100) < rates[c.value().index()] && grid.candidates(c.cell()).len() > floor {
                grid.eliminate(c);
            }
        }
    }
}
