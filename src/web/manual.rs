//! The manual phase: the player narrows the candidates of some cells.
//!
//! Any non-empty subset will do, even one that has lost the right value: that is for a hint to
//! point out. Only a cell that is left with one wrong value is refused.

use std::time::{Duration, Instant};

use super::game::{Move, NewMoves, OpenGame, PhaseRun, search};
use super::plan::PageOrder;
use super::view::{Presenter, Remark};
use crate::graph::{Candidate, CellId, Values};
use crate::state::Grid;
use crate::step::{Reason, Step};
use crate::{Degree, Hint, Narrator, Verdict, say};

/// Why a move was not made.
#[derive(Debug)]
pub(super) enum Refusal {
    /// It would change nothing.
    Idle,
    /// It would leave these cells with no candidate.
    Emptied(Vec<CellId>),
    /// No solution has any one of these values.
    Wrong(Vec<Candidate>),
    /// No solution has all of these values.
    Together(Vec<Candidate>),
    /// Time ran out before the search could tell.
    Undecided,
}

impl OpenGame {
    /// Keeps only `values` in each of these cells that is open.
    pub(super) fn narrow(
        &self,
        at: usize,
        plan: &PageOrder,
        cells: &[CellId],
        values: Values,
        time: Duration,
    ) -> Result<NewMoves, Refusal> {
        let grid = self.position(at);
        let (mut placed, mut lost, mut emptied) = (Vec::new(), Vec::new(), Vec::new());
        for &cell in cells.iter().filter(|&&cell| grid.is_open(cell)) {
            match grid.candidates(cell) & values {
                Values::NONE => emptied.push(cell),
                left if left.len() == 1 => placed.extend(left.at(cell)),
                left => lost.extend((grid.candidates(cell) - left).at(cell)),
            }
        }
        if !emptied.is_empty() {
            return Err(Refusal::Emptied(emptied));
        } else if placed.is_empty() && lost.is_empty() {
            return Err(Refusal::Idle);
        } else if !placed.is_empty() {
            self.judge(at, &grid, &placed, time)?;
        }
        let phase = plan.manual_phase().map(str::to_owned);
        let last = self.runs.iter().filter(|run| run.at <= at).max_by_key(|run| run.at);
        let fresh = phase.clone().filter(|phase| last.is_none_or(|run| run.phase != *phase));
        let step = Step::new("by-hand", placed, lost, Reason::Unstated);
        Ok(NewMoves {
            moves: vec![Move { step, by_hand: true, phase, first: true }],
            runs: fresh.map(|phase| PhaseRun { phase, at: 1 }).into_iter().collect(),
            ending: None,
        })
    }

    /// Refuses values that no solution allows.
    fn judge(
        &self,
        at: usize,
        grid: &Grid,
        placed: &[Candidate],
        time: Duration,
    ) -> Result<(), Refusal> {
        let deadline = Instant::now() + time;
        let solvable = |base: &Grid, placed: &[Candidate]| {
            let mut grid = base.clone();
            for &candidate in placed {
                if !grid.candidates(candidate.cell()).contains(candidate.value()) {
                    return Ok(false);
                }
                grid.place(candidate);
            }
            let Ok(puzzle) = self.puzzle.at(&grid) else { return Ok(false) };
            match search(&puzzle, deadline.saturating_duration_since(Instant::now())) {
                Verdict::Unknown => Err(Refusal::Undecided),
                verdict => Ok(verdict != Verdict::None),
            }
        };
        let mut wrong = Vec::new();
        if let Verdict::Unique(solution) = self.verdict(time / 2) {
            wrong.extend(placed.iter().filter(|c| solution[c.cell().index()] != c.value()));
            return if wrong.is_empty() { Ok(()) } else { Err(Refusal::Wrong(wrong)) };
        } else if solvable(grid, placed)? {
            return Ok(());
        }
        let mut base = grid.clone();
        // An earlier erasure may have lost every solution. That must not make a right value wrong.
        if !solvable(&base, &[])? {
            base = self.puzzle.clone().with_progress([], []).map_or(base, |bare| bare.grid());
            let by_hand = self.moves[..at].iter().filter(|made| made.by_hand);
            by_hand.flat_map(|made| made.step.placements()).for_each(|&c| base.place(c));
            if solvable(&base, placed)? {
                return Ok(());
            }
        }
        for &candidate in placed {
            wrong.extend((!solvable(&base, &[candidate])?).then_some(candidate));
        }
        Err(if wrong.is_empty() {
            Refusal::Together(placed.to_vec())
        } else {
            Refusal::Wrong(wrong)
        })
    }
}

/// The most mistakes that are put into words. The rest are only marked.
const NAMED: usize = 4;

impl Presenter<'_> {
    pub(super) fn refusal(&self, game: &OpenGame, at: usize, refusal: Refusal) -> Remark {
        let (lang, grid) = (self.lang, game.position(at));
        let (text, cells) = match refusal {
            Refusal::Idle => {
                return Remark::new(
                    "note",
                    lang.pick("That changes nothing.", "Cela ne change rien."),
                );
            }
            Refusal::Wrong(entries) => {
                return Remark { tone: "refused", ..self.mistakes(game, &grid, &entries, &[]) };
            }
            Refusal::Undecided => (
                say!(
                    lang,
                    "The search ran out of time before it could check that value.",
                    "La recherche a manqué de temps pour vérifier cette valeur."
                ),
                Vec::new(),
            ),
            Refusal::Emptied(cells) => {
                let cell = grid.graph().cell_name(cells[0], lang);
                (
                    say!(
                        lang,
                        "That would leave {cell} with none of its candidates.",
                        "{cell} ne garderait aucun de ses candidats."
                    ),
                    cells,
                )
            }
            Refusal::Together(entries) => (
                say!(
                    lang,
                    "No solution has all of these values together.",
                    "Aucune solution n'a toutes ces valeurs à la fois."
                ),
                entries.iter().map(|entry| entry.cell()).collect(),
            ),
        };
        Remark { tone: "refused", text, figure: self.canvas.flagged(&grid, cells) }
    }

    /// Points out wrong entries and erasures, without correcting them.
    pub(super) fn mistakes(
        &self,
        game: &OpenGame,
        grid: &Grid,
        entries: &[Candidate],
        erased: &[Candidate],
    ) -> Remark {
        let few = |list: &[Candidate]| list.iter().copied().take(NAMED).collect();
        let hint = Hint::Mistakes { entries: few(entries), erased: few(erased) };
        let text = Narrator::new(self.lang).hint(&game.puzzle, &hint, Degree::Where);
        let figure = self.canvas.flagged(grid, entries.iter().chain(erased).map(|c| c.cell()));
        Remark { tone: "mistake", text: text.trim_end().replace('\n', " "), figure }
    }
}
