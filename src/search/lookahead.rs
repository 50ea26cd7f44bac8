//! The descent for crossing lines: before each guess, probe both sides of every open cell.
//!
//! A side that fails settles its cell, and what both sides remove is gone. The guess is then made
//! where both sides achieve the most, and where [`Odds`] favour one of them.

use super::odds::Odds;
use super::turns::{self, Descent, Solutions, Turn};
use crate::clock::Clock;
use crate::graph::{Candidate, CellId, Graph, Values, ones};
use crate::state::lattice::{self, Lattice};
use crate::state::{Start, Wide};

/// How many lines are solved for one unit of a budget.
const LINES_PER_UNIT: u64 = 32;

/// How often the odds are swept before the first guess. After it they move little, and once will do.
const FIRST_SWEEPS: u64 = 40;

/// With more open cells than this, to probe them all takes long, so plain backtracking goes first.
const CROWD: usize = 4000;

/// The conflicts after which that gives up.
const PLAIN_CONFLICTS: usize = 50;

/// Searches a graph that [`lattice::suits`] until the puzzle is decided, and says whether that was in time.
pub(super) fn run(
    graph: &Graph,
    start: Start<'_>,
    found: &mut Solutions,
    clock: &mut Clock,
) -> bool {
    match (lattice::words(graph), graph.value_count()) {
        (1, 2) => Lookahead::<1, true>::new(graph, start).decide(graph, found, clock),
        (2, 2) => Lookahead::<2, true>::new(graph, start).decide(graph, found, clock),
        (1, _) => Lookahead::<1, false>::new(graph, start).decide(graph, found, clock),
        (..=4, _) => Lookahead::<4, false>::new(graph, start).decide(graph, found, clock),
        _ => Lookahead::<16, false>::new(graph, start).decide(graph, found, clock),
    }
}

/// The last probe of a cell. It stands until one of the lines that it touched changes.
#[derive(Clone, Copy, Debug, Default)]
struct LastProbe {
    touched: u128,
    /// When it was made. Zero is never.
    time: u64,
    score: f32,
    /// Whether to take the cell's first candidate as true first.
    holds: bool,
}

/// What probing makes of a position.
enum Outlook {
    Conflict,
    Solved,
    Guess(Candidate, bool),
    Interrupted(Turn),
}

#[derive(Debug)]
struct Lookahead<'g, const N: usize, const PAIR: bool> {
    lattice: Lattice<'g, N, PAIR>,
    probes: Vec<LastProbe>,
    /// When each line last changed, by its number modulo 128.
    changed: [u64; 128],
    time: u64,
    /// Each guess, with the moment before it. Its refutation belongs to the level above.
    guesses: Vec<(usize, Candidate, bool)>,
    /// The candidates just before the first guess, once there has been one.
    root: Vec<Values>,
    /// The open cells at the position that is being probed.
    open: Vec<CellId>,
    /// What the first side of a probe leaves in the sets that it changes.
    first_side: Vec<(usize, Wide<N>)>,
    /// For short lines of two values.
    odds: Option<Odds<'g>>,
}

impl<'g, const N: usize, const PAIR: bool> Lookahead<'g, N, PAIR> {
    fn new(graph: &'g Graph, start: Start<'_>) -> Self {
        Lookahead {
            lattice: Lattice::new(graph, start),
            probes: Vec::new(),
            changed: [0; 128],
            time: 1,
            guesses: Vec::new(),
            root: Vec::new(),
            open: Vec::new(),
            first_side: Vec::new(),
            odds: (N == 1 && PAIR).then(|| Odds::new(graph)),
        }
    }

    fn decide(&mut self, graph: &Graph, found: &mut Solutions, clock: &mut Clock) -> bool {
        match self.backtrack(found, clock) {
            Turn::Paused => turns::take(graph, self, found, clock),
            turn => turn == Turn::Decided,
        }
    }

    /// Notes that the lines which differ from an earlier moment have changed.
    fn outdate(&mut self, mark: usize) {
        self.time += 1;
        each_line(self.lattice.changed_lines(mark)).for_each(|line| self.changed[line] = self.time);
    }

    /// Follows up what was struck since `mark`, for good, and says whether the position survives.
    fn settle(&mut self, mark: usize) -> bool {
        let alive = self.lattice.propagate();
        self.outdate(mark);
        alive
    }

    /// In a [`CROWD`], paints the first open cell again and again, with no probe. That decides a large
    /// grid whose clues leave much free. Otherwise it pauses, with no guess standing.
    fn backtrack(&mut self, found: &mut Solutions, clock: &mut Clock) -> Turn {
        let (lattice, mut guesses, mut conflicts) = (&mut self.lattice, Vec::new(), 0);
        if lattice.cells() <= CROWD {
            return Turn::Paused;
        } else if !lattice.propagate() {
            return Turn::Decided;
        } else if lattice.all_candidates().filter(|left| left.len() > 1).count() <= CROWD {
            return Turn::Paused;
        }
        let (start, work) = (lattice.mark(), lattice.work);
        while conflicts < PLAIN_CONFLICTS {
            if clock.tick() {
                return Turn::Timeout;
            } else if lattice.propagate() {
                let from = guesses.last().map_or(0, |it: &(usize, Candidate)| it.1.cell().index());
                let mut cells = (from..lattice.cells()).map(CellId::new);
                let paint = |cell| lattice.candidates(cell).at(cell).nth(1);
                if let Some(guess) = cells.find_map(paint) {
                    guesses.push((lattice.mark(), guess));
                    lattice.suppose(guess, true);
                    continue;
                }
                if found.add(lattice.all_candidates().filter_map(Values::first).collect()) {
                    return Turn::Decided;
                }
            }
            let Some((before, guess)) = guesses.pop() else { return Turn::Decided };
            conflicts += 1;
            lattice.undo(before);
            lattice.suppose(guess, false);
        }
        lattice.rest();
        lattice.undo(start);
        lattice.work = work;
        Turn::Paused
    }

    /// Probes until nothing more comes of it.
    fn look(&mut self, limit: u64, clock: &mut Clock) -> Outlook {
        let lattice = &self.lattice;
        self.open.clear();
        let cells = (0..lattice.cells()).map(CellId::new);
        self.open.extend(cells.filter(|&cell| lattice.candidates(cell).single().is_none()));
        if !self.open.is_empty() {
            self.lattice.remember();
            self.probes.resize(self.lattice.cells(), LastProbe::default());
        }
        let mut quiet = 0;
        for rank in (0..self.open.len()).cycle() {
            if quiet == self.open.len() {
                break;
            }
            quiet += 1;
            let (cell, candidates) = (self.open[rank], self.lattice.candidates(self.open[rank]));
            let (Some(value), None) = (candidates.first(), candidates.single()) else { continue };
            let (candidate, last) = (Candidate::new(cell, value), self.probes[cell.index()]);
            if last.time == 0 || each_line(last.touched).any(|line| self.changed[line] > last.time)
            {
                if clock.tick() {
                    return Outlook::Interrupted(Turn::Timeout);
                }
                // What is learnt before the first guess helps the SAT solver too.
                if self.lattice.work > limit && !self.root.is_empty() {
                    // Each turn counts its own work.
                    self.lattice.work = 0;
                    return Outlook::Interrupted(Turn::Paused);
                }
                let mark = self.lattice.mark();
                self.probe(candidate);
                if self.lattice.mark() > mark {
                    if !self.settle(mark) {
                        return Outlook::Conflict;
                    }
                    quiet = 0;
                }
            }
        }
        self.choose()
    }

    /// The best guess, once every open cell's probe stands.
    fn choose(&mut self) -> Outlook {
        let candidates: Vec<Values> = self.lattice.all_candidates().collect();
        self.open.retain(|cell| candidates[cell.index()].len() > 1);
        if let Some(odds) = self.odds.as_mut().filter(|_| !self.open.is_empty()) {
            let sweeps = if self.guesses.is_empty() { FIRST_SWEEPS } else { 1 };
            (0..sweeps).for_each(|_| odds.sweep(&candidates));
            // A sweep takes about as long as solving a line for each cell.
            self.lattice.work += sweeps * candidates.len() as u64;
        }
        let mut best = None::<(f32, Candidate, bool)>;
        for &cell in &self.open {
            let LastProbe { mut score, mut holds, .. } = self.probes[cell.index()];
            if let Some(chance) = self.odds.as_ref().map(|odds| odds.chance(cell) as f32) {
                // The first candidate is the background.
                let likely = chance.max(1.0 - chance);
                (score, holds) = (score * likely * likely.sqrt(), chance < 0.5);
            }
            if let Some(value) = candidates[cell.index()].first()
                && best.is_none_or(|best| score > best.0)
            {
                best = Some((score, Candidate::new(cell, value), holds));
            }
        }
        best.map_or(Outlook::Solved, |(_, candidate, holds)| Outlook::Guess(candidate, holds))
    }

    /// Tries a candidate both ways, and strikes what that refutes.
    fn probe(&mut self, candidate: Candidate) {
        let (lattice, mut gains) = (&mut self.lattice, [0.0; 2]);
        let mark = lattice.mark();
        lattice.touched = 0;
        for holds in [false, true] {
            let before = lattice.removed;
            lattice.suppose(candidate, holds);
            if !lattice.propagate() {
                lattice.undo(mark);
                return lattice.suppose(candidate, !holds);
            }
            gains[usize::from(holds)] = (lattice.removed - before) as f32;
            if holds {
                self.first_side.iter_mut().for_each(|(at, left)| *left = *left | lattice.set(*at));
            } else {
                self.first_side.clear();
                self.first_side.extend(lattice.changed(mark));
            }
            lattice.undo(mark);
        }
        let score = gains[0].min(gains[1]) + 1.85 * log(1.0 + (gains[0] - gains[1]).abs());
        // The side that settles less is the more likely to hold a solution.
        let holds = gains[1] < gains[0];
        self.probes[candidate.cell().index()] =
            LastProbe { touched: lattice.touched, time: self.time, score, holds };
        for &(index, left) in &self.first_side {
            lattice.strike(index, lattice.set(index) - left);
        }
    }
}

fn each_line(lines: u128) -> impl Iterator<Item = usize> {
    ones(lines as u64).chain(ones((lines >> 64) as u64).map(|line| line + 64))
}

/// Nearly the natural logarithm, from a float's bits. The library's varies between platforms.
fn log(x: f32) -> f32 {
    (x.to_bits() - 1f32.to_bits()) as f32 * (std::f32::consts::LN_2 / (1 << 23) as f32)
}

impl<const N: usize, const PAIR: bool> Descent for Lookahead<'_, N, PAIR> {
    fn run(&mut self, budget: u64, found: &mut Solutions, clock: &mut Clock) -> Turn {
        let (limit, mut mark) = (budget.saturating_mul(LINES_PER_UNIT), self.lattice.mark());
        loop {
            if clock.tick() {
                return Turn::Timeout;
            }
            match if self.settle(mark) { self.look(limit, clock) } else { Outlook::Conflict } {
                Outlook::Interrupted(turn) => return turn,
                Outlook::Guess(candidate, holds) => {
                    if self.guesses.is_empty() {
                        self.root = self.lattice.all_candidates().collect();
                    }
                    mark = self.lattice.mark();
                    self.guesses.push((mark, candidate, holds));
                    self.lattice.suppose(candidate, holds);
                    continue;
                }
                Outlook::Solved => {
                    if found.add(self.lattice.all_candidates().filter_map(Values::first).collect())
                    {
                        return Turn::Decided;
                    }
                }
                Outlook::Conflict => {}
            }
            let Some((before, candidate, holds)) = self.guesses.pop() else { return Turn::Decided };
            mark = before;
            self.outdate(mark);
            self.lattice.undo(mark);
            self.lattice.suppose(candidate, !holds);
        }
    }

    fn candidates(&mut self) -> Vec<Values> {
        self.root.clone()
    }
}
