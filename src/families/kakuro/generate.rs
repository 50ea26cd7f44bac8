//! Makes a kakuro: lay out the black squares, fill in digits, then change one digit at a time for as
//! long as that leaves the totals less doubt, until they have one solution. To make it harder, go on
//! changing digits the other way, for as long as one solution remains.

use std::collections::VecDeque;

use super::Kakuro;
use crate::draft::{Attempt, Draft, Symmetry, around, is_connected};
use crate::graph::{Value, Values, add_within, combinations};
use crate::read::Fault;
use crate::{Puzzle, Verdict};

const SIDES: std::ops::RangeInclusive<usize> = 3..=50;

/// How many changes are tried for each square before the pattern is given up.
const CHANGES_PER_SQUARE: usize = 100;

/// After each so many tries at a square, a change there may add one more candidate and still be kept.
const PATIENCE: usize = 12;

/// A change is judged on the squares within so many rows and columns of it.
const REACH: usize = 3;

/// The most changes that are tried to make a puzzle harder.
const HARDENING: usize = 400;

pub(super) fn draft(attempt: &mut Attempt<'_>) -> Result<Draft, Fault> {
    attempt.options().refuse_variants("kakuro")?;
    let (width, height) = attempt.size().unwrap_or((10, 10));
    if !SIDES.contains(&width) || !SIDES.contains(&height) {
        let (least, most) = (SIDES.start(), SIDES.end());
        return Err(Fault::new(format!("each side of a new kakuro must be {least} to {most}")));
    } else if width.min(height) < 5 && width.max(height) > 10 {
        // Across three squares or fewer, every run holds the second, so those make one long run.
        return Err(Fault::new(
            "a new kakuro with a side over 10 needs the other to be 5 or more, to break its runs",
        ));
    }
    // All of this works on the grid without its top row and left column, which hold only clues.
    let (width, height) = (width - 1, height - 1);
    let orbits = attempt.symmetry().unwrap_or(Symmetry::Rotational).orbits(width, height)?;
    let Some(white) = pattern(width, height, orbits, attempt) else { return Ok(Draft::Failed) };
    let mut board = FullGrid::filled(width, &white, attempt);
    let Some(mut puzzle) = board.make_unique(attempt)? else { return Ok(Draft::Failed) };
    let (squares, mut most) = (Vec::from_iter((0..white.len()).filter(|&at| white[at])), 0);
    // Half of all puzzles stay as they are.
    for _ in HARDENING..attempt.below(2 * HARDENING) {
        let Some(at) = attempt.pick(&squares).filter(|_| !attempt.is_abandoned()) else { break };
        let (before, doubt) = (board.change(at, attempt), doubt(&board.candidates()));
        if doubt >= most
            && let harder = board.puzzle()?
            && (doubt == 0 || matches!(attempt.solve(&harder), Verdict::Unique(_)))
        {
            (puzzle, most) = (harder, doubt);
        } else {
            board.digits[at] = before;
        }
    }
    Ok(Draft::Finished(puzzle))
}

/// How many false candidates there are.
fn doubt(candidates: &[Values]) -> usize {
    candidates.iter().map(|digits| digits.len().saturating_sub(1)).sum()
}

/// The runs of white squares: those across, then those down.
fn runs(width: usize, white: &[bool]) -> Vec<Vec<usize>> {
    let rows = (0..white.len()).step_by(width).map(|first| (first..first + width).step_by(1));
    let columns = (0..width).map(|first| (first..white.len()).step_by(width));
    let mut runs = Vec::new();
    for line in rows.chain(columns).map(Vec::from_iter) {
        runs.extend(line.split(|&at| !white[at]).filter(|run| !run.is_empty()).map(Vec::from));
    }
    runs
}

/// The lengths of the across run and the down run through a white square.
fn lengths(width: usize, white: &[bool], at: usize) -> [usize; 2] {
    let (x, y, height) = (at % width, at / width, white.len() / width);
    [(1, x, width - 1 - x), (width, y, height - 1 - y)].map(|(step, before, after)| {
        let back = (1..=before).take_while(|far| white[at - far * step]).count();
        back + 1 + (1..=after).take_while(|far| white[at + far * step]).count()
    })
}

/// Which squares are white. They are of one piece, reach every row and column, and make runs of 2 to 9.
fn pattern(
    width: usize,
    height: usize,
    mut orbits: Vec<Vec<usize>>,
    attempt: &mut Attempt<'_>,
) -> Option<Vec<bool>> {
    let count = |white: &[bool]| white.iter().filter(|&&white| white).count();
    let mut white = vec![true; width * height];
    // One open area that will not settle loses the whole grid, so a large one has fewer.
    let wanted = white.len() * (66 + attempt.below(12) - (white.len() / 100).min(10)) / 100;
    let is_over = |white: &[bool], at, most| {
        white[at] && lengths(width, white, at).iter().any(|&length| length > most)
    };
    // Runs that are too long are broken first, while there is most room.
    for most in [9, 9, 9, 5, 3] {
        attempt.shuffle(&mut orbits);
        for orbit in &orbits {
            if !is_over(&white, orbit[0], most) || most < 9 && count(&white) <= wanted {
                continue;
            }
            let (mut trial, mut black) = (white.clone(), orbit.clone());
            while let Some(at) = black.pop() {
                trial[at] = false;
                let is_lone = |&at: &usize| trial[at] && lengths(width, &trial, at).contains(&1);
                black.extend(around(at, width, height).filter(is_lone));
            }
            let is_small = count(&white) - count(&trial) <= 3 * orbit.len();
            let spans = trial.chunks(width).all(|row| row.contains(&true))
                && (0..width).all(|x| trial[x..].iter().step_by(width).any(|&white| white));
            if is_small && spans && is_connected(trial.clone(), width) {
                white = trial;
            }
        }
    }
    (0..white.len()).all(|at| !is_over(&white, at, 9)).then_some(white)
}

/// A full grid. It is changed thousands of times, too often to compile a graph for each.
struct FullGrid {
    width: usize,
    /// From 1 to 9, or 0 on a black square.
    digits: Vec<u8>,
    runs: Vec<Vec<usize>>,
    /// The across run and the down run of each white square.
    runs_of: Vec<[usize; 2]>,
}

impl FullGrid {
    fn filled(width: usize, white: &[bool], attempt: &mut Attempt<'_>) -> FullGrid {
        let (runs, mut runs_of) = (runs(width, white), vec![[0; 2]; white.len()]);
        for (rank, run) in runs.iter().enumerate() {
            run.iter().for_each(|&at| runs_of[at][usize::from(run[1] > run[0] + 1)] = rank);
        }
        let mut board = FullGrid { width, digits: vec![0; white.len()], runs, runs_of };
        let mut empty: Vec<usize> = (0..white.len()).filter(|&at| white[at]).collect();
        while let Some(at) = empty.pop() {
            // Where no digit is free, one is taken from the squares that have it.
            let digit = attempt.pick(&board.free_digits(at));
            let digit = digit.unwrap_or_else(|| 1 + attempt.below(9) as u8);
            let holders: Vec<usize> =
                board.peers(at).filter(|&p| board.digits[p] == digit).collect();
            holders.iter().for_each(|&holder| board.digits[holder] = 0);
            empty.extend(holders);
            board.digits[at] = digit;
        }
        board
    }

    fn peers(&self, at: usize) -> impl Iterator<Item = usize> {
        self.runs_of[at].iter().flat_map(|&run| &self.runs[run]).copied()
    }

    fn free_digits(&self, at: usize) -> Vec<u8> {
        (1..=9).filter(|&digit| self.peers(at).all(|peer| self.digits[peer] != digit)).collect()
    }

    /// Gives a square another digit if it can have one, and returns the one that it had.
    fn change(&mut self, at: usize, attempt: &mut Attempt<'_>) -> u8 {
        let digit = attempt.pick(&self.free_digits(at)).unwrap_or(self.digits[at]);
        std::mem::replace(&mut self.digits[at], digit)
    }

    /// Changes digits until the totals have one solution, and gives that puzzle.
    fn make_unique(&mut self, attempt: &mut Attempt<'_>) -> Result<Option<Puzzle>, Fault> {
        let (area, mut changes) = (self.digits.len(), 0);
        let mut tries = vec![0; area];
        while changes < CHANGES_PER_SQUARE * area && !attempt.is_abandoned() {
            let mut left = self.candidates();
            if doubt(&left) == 0 {
                return self.puzzle().map(Some);
            }
            for _ in 0..1 + area / 8 {
                let open = Vec::from_iter((0..area).filter(|&at| left[at].len() > 1));
                let Some(mut at) = attempt.pick(&open) else { break };
                let allowed = attempt.below(1 + tries[at] % (12 * PATIENCE) / PATIENCE);
                (tries[at], changes) = (tries[at] + 1, changes + 1);
                if attempt.below(2) == 0 {
                    let run = &self.runs[self.runs_of[at][attempt.below(2)]];
                    at = run[attempt.below(run.len())];
                }
                let (before, after) = (self.change(at, attempt), self.around(at, left.clone()));
                if doubt(&after) <= doubt(&left) + allowed {
                    left = after;
                } else {
                    self.digits[at] = before;
                }
            }
        }
        Ok(None)
    }

    /// What the totals alone leave in each square.
    fn candidates(&self) -> Vec<Values> {
        self.narrowed(vec![Values::NONE; self.digits.len()], 0..self.digits.len())
    }

    /// The same after a change, if what was `left` further away still holds.
    fn around(&self, at: usize, left: Vec<Values>) -> Vec<Values> {
        let near = |at: usize, len: usize| at.saturating_sub(REACH)..len.min(at + REACH + 1);
        let rows = near(at / self.width, self.digits.len() / self.width);
        let near =
            rows.flat_map(|y| near(at % self.width, self.width).map(move |x| y * self.width + x));
        self.narrowed(left, near.chain(self.peers(at)))
    }

    /// Gives some squares every digit again, and narrows by the totals from there.
    fn narrowed(&self, mut left: Vec<Values>, squares: impl Iterator<Item = usize>) -> Vec<Values> {
        let (mut queue, mut queued) = (VecDeque::new(), vec![false; self.runs.len()]);
        let mut changed = Vec::from_iter(squares.filter(|&at| self.digits[at] > 0));
        changed.iter().for_each(|&at| left[at] = Values((1 << 9) - 1));
        loop {
            let runs = changed.drain(..).flat_map(|at| self.runs_of[at]);
            queue.extend(runs.filter(|&run| !std::mem::replace(&mut queued[run], true)));
            let Some(rank) = queue.pop_front() else { return left };
            let (run, [mut had, mut possible]) = (&self.runs[rank], [[Values::NONE; 9]; 2]);
            had.iter_mut().zip(run).for_each(|(had, &at)| *had = left[at]);
            let total = run.iter().map(|&at| u32::from(self.digits[at])).sum();
            for set in combinations(9, run.len(), total).unwrap_or_default().iter() {
                add_within(set.0, &had[..run.len()], &mut possible);
            }
            queued[rank] = false;
            for (&at, digits) in run.iter().zip(possible) {
                if std::mem::replace(&mut left[at], digits) != digits {
                    changed.push(at);
                }
            }
        }
    }

    fn puzzle(&self) -> Result<Puzzle, Fault> {
        let mut squares = vec![None; self.width + 1];
        for row in self.digits.chunks(self.width) {
            squares.push(None);
            squares.extend(row.iter().map(|&d| usize::from(d).checked_sub(1).map(Value::new)));
        }
        let layout = Kakuro::of_solution(self.width + 1, &squares)?;
        Puzzle::new(layout, Vec::new(), Vec::new()).map_err(Fault::from)
    }
}
