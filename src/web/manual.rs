//! The manual phase: the player narrows the candidates of some cells.
//!
//! Any non-empty subset will do, even one that has lost the right value: that is for a hint to
//! point out. Only a cell that is left with one wrong value is refused.

use std::time::{Duration, Instant};

use super::game::{Move, NewMoves, OpenGame, search};
use super::plan::PageOrder;
use super::view::{Presenter, Remark};
use crate::graph::{Candidate, CellId, Look, Value, Values};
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

/// The move that leaves each open cell blank, if that finishes a picture or a grid of marks.
pub(super) fn blanks(grid: &Grid, plan: &PageOrder) -> Option<Move> {
    let graph = grid.graph();
    let holds = |unit| {
        let cells = graph.unit(unit).cells().iter();
        let values = cells.map(|&cell| grid.value(cell).unwrap_or(Value::BACKGROUND));
        graph.unit(unit).constraint().accepts(&Vec::from_iter(values))
    };
    let open = graph.cells().filter(|&cell| grid.is_open(cell));
    let blanks = open.map(|cell| Candidate::new(cell, Value::BACKGROUND));
    let is_painted = |value| graph.symbol(value).colour.is_some();
    let is_picture = !is_painted(Value::BACKGROUND) && graph.values().iter().any(is_painted);
    let is_noted = graph.look(Value::BACKGROUND).is_some_and(Look::is_note);
    let finished = (is_picture || is_noted) && graph.units().all(holds);
    let blanks = finished.then(|| Vec::from_iter(blanks))?;
    (!blanks.is_empty() && blanks.iter().all(|&blank| grid.has(blank)))
        .then(|| Move::manual(blanks, Vec::new(), plan))
}

impl OpenGame {
    /// Keeps only `values` in these cells. One value for one cell also replaces whatever the
    /// player entered there, or erased of it.
    pub(super) fn play(
        &self,
        at: usize,
        plan: &PageOrder,
        cells: &[CellId],
        values: Values,
        time: Duration,
    ) -> Result<NewMoves, Refusal> {
        let in_the_way = |c: Candidate, entered: bool| {
            cells == [c.cell()] && values.single().is_some_and(|v| (v == c.value()) != entered)
        };
        let Some(mut mend) = self.mend(at, plan, in_the_way) else {
            return self.narrow(at, plan, cells, values, time);
        };
        let mended = self.with(at, mend.clone()).0;
        mend.moves.extend(mended.narrow(at + 1, plan, cells, values, time)?.moves);
        Ok(mend)
    }

    /// Keeps only `values` in each of these cells that is open.
    fn narrow(
        &self,
        at: usize,
        plan: &PageOrder,
        cells: &[CellId],
        values: Values,
        time: Duration,
    ) -> Result<NewMoves, Refusal> {
        let mut grid = self.position(at);
        let (mut placed, mut lost, mut emptied) = (Vec::new(), Vec::new(), Vec::new());
        for &cell in cells.iter().filter(|&&cell| grid.is_open(cell)) {
            match grid.candidates(cell) & values {
                Values::NONE => emptied.push(cell),
                // To remove what is not there is not to place what is.
                left if left == grid.candidates(cell) && values.len() > 1 => {}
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
        let mut moves = vec![Move::manual(placed, lost, plan)];
        grid.apply(&moves[0].step);
        moves.extend(blanks(&grid, plan));
        Ok(NewMoves { moves, runs: self.handover(at, plan, 1), ..NewMoves::default() })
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
            base = self.puzzle.without_progress().grid();
            let by_hand = self.standing(at).moves;
            let by_hand = by_hand.iter().filter(|made| made.by_hand);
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
        let few = |list: &[Candidate]| Vec::from_iter(list.iter().copied().take(NAMED));
        // The command knows a colour only by its letter.
        let (coloured, others): (Vec<_>, Vec<_>) =
            few(entries).into_iter().partition(|c| grid.graph().symbol(c.value()).colour.is_some());
        let (mut text, step) = (String::new(), Step::new("", [], [], Reason::Unstated));
        let telling = self.canvas.telling(self.lang, grid, &step);
        for entry in coloured {
            let cell = grid.graph().cell_name(entry.cell(), self.lang);
            let colour = telling.said(entry.value()).unwrap_or_default();
            text += &say!(
                self.lang,
                "{cell} should not be {colour}. ",
                "La case {cell} ne doit pas être {colour}. "
            );
        }
        let hint = Hint::Mistakes { entries: others, erased: few(erased) };
        text += &Narrator::new(self.lang).hint(&game.puzzle, &hint, Degree::Where);
        let figure = self.canvas.flagged(grid, entries.iter().chain(erased).map(|c| c.cell()));
        Remark { tone: "mistake", text: text.trim_end().replace('\n', " "), figure }
    }
}
