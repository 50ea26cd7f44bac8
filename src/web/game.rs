//! A game: a puzzle, and the moves that rules and the player have made on it.
//!
//! The page holds a cursor into the moves. Acting at the cursor replaces the moves after it.

use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use serde::Deserialize;

use super::forecast::Forecast;
use super::plan::PageOrder;
use super::record::SavedAs;
use super::runs::{self, PhaseRun};
use crate::graph::Candidate;
use crate::state::Grid;
use crate::step::{Reason, Step};
use crate::trace::Skipped;
use crate::{Order, Outcome, Puzzle, Solver, Trace, Verdict};

#[derive(Clone, Debug)]
pub(super) struct OpenGame {
    pub puzzle: Puzzle,
    pub moves: Vec<Arc<Move>>,
    pub runs: Vec<PhaseRun>,
    /// What is known of the position after the last move.
    pub ending: Option<GameEnd>,
    pub saved_as: Option<SavedAs>,
    /// These two are worked out once for all the states of a game.
    pub forecast: Arc<Mutex<Option<Arc<Forecast>>>>,
    verdict: Arc<OnceLock<Verdict>>,
}

#[derive(Clone, Debug)]
pub(super) struct Move {
    /// A move by hand is a step with no reason, under a name that is no rule's.
    pub step: Step,
    pub by_hand: bool,
    /// Whether it takes its step's conclusions back, where other moves make theirs.
    pub mends: bool,
    pub phase: Option<String>,
    /// Whether it is the first that one action made. Undo goes back to before such a move.
    pub first: bool,
}

#[derive(Clone, Debug)]
pub(super) struct GameEnd {
    pub outcome: Outcome,
    pub conflict: Option<Reason>,
    pub cut_short: Vec<String>,
    pub skipped: Vec<Skipped>,
}

/// How much to run.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Extent {
    Step,
    /// The phase of this name, until it finds nothing more.
    Phase(String),
    /// This rule, with any parameters, until it finds nothing more.
    Rule(String),
    All,
}

/// What one action adds at the cursor.
#[derive(Clone, Debug, Default)]
pub(super) struct NewMoves {
    pub moves: Vec<Move>,
    /// They count from the cursor.
    pub runs: Vec<PhaseRun>,
    /// Whether they take the place of the fruitless runs that were counted at the cursor.
    pub recounts: bool,
    pub ending: Option<GameEnd>,
}

impl Move {
    pub fn deduced(step: Step, phase: Option<&str>) -> Move {
        Move { step, by_hand: false, mends: false, phase: phase.map(str::to_owned), first: false }
    }

    pub fn manual(placed: Vec<Candidate>, lost: Vec<Candidate>, plan: &PageOrder) -> Move {
        let step = Step::new("by-hand", placed, lost, Reason::Unstated);
        Move { by_hand: true, ..Move::deduced(step, plan.manual_phase()) }
    }
}

/// Moves are the same whichever action made them.
impl PartialEq for Move {
    fn eq(&self, other: &Move) -> bool {
        (&self.step, self.mends, &self.phase) == (&other.step, other.mends, &other.phase)
    }
}

impl GameEnd {
    /// How a position ends, if that shows without any rule.
    pub fn evident(grid: &Grid) -> Option<GameEnd> {
        let conflict = grid.conflict().or_else(|| Some(Reason::unit(grid.broken_unit()?, [])));
        let outcome = if conflict.is_some() { Outcome::Contradiction } else { Outcome::Solved };
        (conflict.is_some() || grid.is_full()).then_some(GameEnd {
            outcome,
            conflict,
            cut_short: Vec::new(),
            skipped: Vec::new(),
        })
    }
}

impl NewMoves {
    pub fn of(trace: &Trace) -> NewMoves {
        let (mut runs, mut phases) = (Vec::new(), Vec::new());
        for run in &trace.runs {
            let phase = &trace.method.phases[run.phase].name;
            runs.push(PhaseRun { phase: phase.clone(), at: phases.len() + run.steps.min(1) });
            phases.resize(phases.len() + run.steps, &**phase);
        }
        let steps = trace.steps().iter().enumerate();
        let moves =
            steps.map(|(rank, step)| Move::deduced(step.clone(), phases.get(rank).copied()));
        let (outcome, conflict) = (trace.outcome(), trace.conflict().cloned());
        let stuck =
            (outcome == Outcome::Stuck).then(|| (trace.cut_short.clone(), trace.skipped.clone()));
        let (cut_short, skipped) = stuck.unwrap_or_default();
        NewMoves {
            moves: moves.collect(),
            recounts: !runs.is_empty(),
            runs,
            ending: Some(GameEnd { outcome, conflict, cut_short, skipped }),
        }
    }

    /// Puts each move that has no phase in the one that its rule belongs to.
    pub fn in_phases(mut self, plan: &PageOrder) -> NewMoves {
        for made in self.moves.iter_mut().filter(|made| made.phase.is_none()) {
            made.phase = plan.phase_of(made.step.rule()).map(str::to_owned);
        }
        self
    }

    /// One step, in the phase that its rule belongs to.
    pub fn step(step: Step, plan: &PageOrder) -> NewMoves {
        NewMoves { moves: vec![Move::deduced(step, None)], ..NewMoves::default() }.in_phases(plan)
    }
}

impl OpenGame {
    pub fn new(puzzle: Puzzle) -> OpenGame {
        let ending = GameEnd::evident(&puzzle.grid());
        let (moves, runs, forecast, verdict) = Default::default();
        OpenGame { puzzle, moves, runs, ending, saved_as: None, forecast, verdict }
    }

    pub fn of(trace: &Trace) -> OpenGame {
        OpenGame::new(trace.puzzle().clone()).with(0, NewMoves::of(trace)).0
    }

    /// The position after this many moves.
    pub fn position(&self, at: usize) -> Grid {
        self.standing(at).grid()
    }

    /// The same, as a puzzle to solve.
    pub fn puzzle_at(&self, at: usize) -> Result<Puzzle, String> {
        self.puzzle.at(&self.position(at)).map_err(|clash| clash.cause)
    }

    /// The verdict on the puzzle's premises. It is kept, unless time ran out.
    pub fn verdict(&self, time: Duration) -> Verdict {
        if let Some(verdict) = self.verdict.get() {
            return verdict.clone();
        }
        match search(&self.puzzle.without_progress(), time) {
            Verdict::Unknown => Verdict::Unknown,
            verdict => self.verdict.get_or_init(|| verdict).clone(),
        }
    }

    /// What the rules make of the position at the cursor.
    pub fn run(
        &self,
        at: usize,
        plan: &PageOrder,
        scope: &Extent,
        time: Duration,
    ) -> Result<NewMoves, String> {
        let puzzle = self.puzzle_at(at)?;
        let solver = |order| Solver::new(order).with_timeout(time);
        let part = |order| {
            let mut added = NewMoves::of(&solver(order).explain(&puzzle));
            // That some of the rules are stuck says nothing of the others.
            added.ending.take_if(|ending| ending.outcome == Outcome::Stuck);
            added
        };
        Ok(match scope {
            Extent::Step | Extent::All if !plan.order()?.is_by_priority() => {
                self.follow(at, plan, matches!(scope, Extent::All), time)?
            }
            Extent::All => NewMoves::of(&solver(plan.order()?).explain(&puzzle)).in_phases(plan),
            Extent::Step => {
                let mut solver = solver(plan.order()?);
                let survey = solver.first(&puzzle, solver.clock());
                match survey.steps.into_iter().next() {
                    Some(step) => NewMoves::step(step, plan),
                    None => {
                        let outcome = match survey.conflict {
                            Some(_) => Outcome::Contradiction,
                            None if survey.timed_out => Outcome::Timeout,
                            None => Outcome::Stuck,
                        };
                        let cut_short = survey.cut_short.iter().map(|&rule| rule.into()).collect();
                        let ending = Some(GameEnd {
                            outcome,
                            conflict: survey.conflict,
                            cut_short,
                            skipped: survey.skipped,
                        });
                        NewMoves { ending, ..NewMoves::default() }
                    }
                }
            }
            Extent::Rule(rule) => part(PageOrder::order_of([rule])?).in_phases(plan),
            Extent::Phase(name) if plan.manual_phase() == Some(name) => {
                NewMoves { runs: self.handover(at, plan, 0), ..NewMoves::default() }
            }
            Extent::Phase(name) => {
                let mut added = part(PageOrder::order_of(plan.rules_in(name)?)?);
                added.moves.iter_mut().for_each(|made| made.phase = Some(name.clone()));
                added.runs = self.run_of(at, plan, name, !added.moves.is_empty());
                added
            }
        })
    }

    /// The game with some moves added at the cursor, and how many of its moves are as they were.
    ///
    /// The later moves stay if none is added, or just the step that came next anyway.
    pub fn with(
        &self,
        at: usize,
        NewMoves { mut moves, runs, recounts, ending }: NewMoves,
    ) -> (OpenGame, usize) {
        let mut game = self.clone();
        let stays = match (&moves[..], self.moves.get(at)) {
            ([], Some(_)) => true,
            ([only], Some(next)) => only == &**next,
            _ => false,
        };
        if stays {
            return (game, self.moves.len());
        }
        game.moves.truncate(at);
        game.runs.retain(|run| run.at <= at);
        if recounts {
            let idle = runs::idle_at(&game.runs, &game.moves, at).count();
            game.runs.truncate(game.runs.len() - idle);
        }
        game.runs.extend(runs.into_iter().map(|run| PhaseRun { at: at + run.at, ..run }));
        let known = game.ending.take().filter(|_| moves.is_empty());
        moves.iter_mut().take(1).for_each(|made| made.first = true);
        game.moves.extend(moves.into_iter().map(Arc::new));
        game.ending = GameEnd::evident(&game.position(game.moves.len())).or(ending).or(known);
        (game, at)
    }
}

pub(super) fn search(puzzle: &Puzzle, time: Duration) -> Verdict {
    Solver::new(Order::propagation()).with_timeout(time).solve(puzzle)
}
