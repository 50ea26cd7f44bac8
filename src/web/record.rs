//! A game in the store. Its position is there for every command to read, and its history beside it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::game::{GameEnd, Move, OpenGame};
use super::plan::PageOrder;
use super::runs::PhaseRun;
use crate::library::{self, Store};
use crate::parse::json_cause;
use crate::read::{self, Options};
use crate::rule::Rule;
use crate::trace::WireStep;

/// Version 1 has no mends, and its order has only the rules that suit its puzzle.
const VERSION: u64 = 2;

/// The key of the history among a saved game's extras.
const KEY: &str = "workbench";

/// A game, with its cursor and the order in use, if one was chosen.
pub(super) type Resumed = (OpenGame, usize, Option<PageOrder>);

#[derive(Serialize, Deserialize)]
struct History<'a> {
    version: u64,
    /// The puzzle before the first move.
    start: Json,
    plan: PageOrder,
    #[serde(borrow)]
    moves: Vec<StoredMove<'a>>,
    runs: Vec<PhaseRun>,
    at: usize,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredMove<'a> {
    #[serde(borrow)]
    step: WireStep<'a>,
    by_hand: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    mends: bool,
    phase: Option<String>,
    first: bool,
}

/// The saved game that a game goes on from, as it was then.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct SavedAs {
    pub name: String,
    fingerprint: u64,
}

impl SavedAs {
    fn of(saved: &library::Game) -> SavedAs {
        let text = format!("{}{}", saved.position, saved.extra);
        SavedAs {
            name: saved.name.clone(),
            fingerprint: xxhash_rust::xxh3::xxh3_64(text.as_bytes()),
        }
    }
}

fn damaged(cause: String) -> String {
    format!("the history of this game is damaged: {cause}")
}

impl OpenGame {
    /// A game with no moves yet, from its puzzle's record.
    pub(super) fn from_record(start: &Json) -> Result<OpenGame, String> {
        let start = read::from_json(start, &Options::default());
        Ok(OpenGame::new(start.map_err(|fault| damaged(fault.cause))?))
    }

    /// Its moves from some rank on.
    pub(super) fn stored_moves(&self, from: usize) -> Vec<StoredMove<'_>> {
        let moves = self.moves[from..].iter().map(|made| StoredMove {
            step: WireStep::new(self.puzzle.graph(), &made.step),
            by_hand: made.by_hand,
            mends: made.mends,
            phase: made.phase.clone(),
            first: made.first,
        });
        moves.collect()
    }

    /// Adds moves that were stored.
    pub(super) fn replay(&mut self, moves: Vec<StoredMove<'_>>) -> Result<(), String> {
        for StoredMove { step, by_hand, mends, phase, first } in moves {
            let step = step.resolve(self.puzzle.graph(), &|name| Rule::stored_name(name, None));
            let step = step.map_err(damaged)?;
            self.moves.push(Arc::new(Move { step, by_hand, mends, phase, first }));
        }
        Ok(())
    }

    /// Takes the runs that were stored, once all the moves are there.
    pub(super) fn settle(&mut self, runs: Vec<PhaseRun>) {
        self.runs = runs;
        self.runs.sort_by_key(|run| run.at);
        self.ending = GameEnd::evident(&self.position(self.moves.len()));
    }
}

/// Saves a game. Unless it is to `replace` one, it goes beside any whose moves would be lost.
pub(super) fn save(
    store: &Store,
    name: &str,
    replace: bool,
    (game, at, plan): (&OpenGame, usize, PageOrder),
) -> Result<SavedAs, String> {
    let (start, moves, runs) = (game.puzzle.to_record(), game.stored_moves(0), game.runs.clone());
    let history = History { version: VERSION, start, plan, moves, runs, at };
    let mut saved =
        library::Game::new(name, &game.puzzle_at(at)?, serde_json::json!({KEY: history}));
    let is_earlier = |other: &library::Game| {
        let [ours, theirs] = [&saved, other].map(|it| &it.extra[KEY]);
        let moves = ours["moves"].as_array().zip(theirs["moves"].as_array());
        ours["start"] == theirs["start"] && moves.is_some_and(|(a, b)| a.starts_with(b))
    };
    let yields = |other: &library::Game| {
        replace || game.saved_as == Some(SavedAs::of(other)) || is_earlier(other)
    };
    saved.name = store.save_over(&saved, yields).map_err(|error| error.to_string())?;
    Ok(SavedAs::of(&saved))
}

/// A saved game, its cursor and its plan. One that another program saved starts from its position.
pub(super) fn resume(saved: &library::Game) -> Result<Resumed, String> {
    let (stored, version) = (&saved.extra[KEY], &saved.extra[KEY]["version"]);
    let (mut game, at, plan) = if stored.is_null() {
        (OpenGame::new(saved.puzzle().map_err(|error| error.to_string())?), 0, None)
    } else if version.as_u64().is_some_and(|version| (1..=VERSION).contains(&version)) {
        let history = History::deserialize(stored).map_err(|error| damaged(json_cause(&error)))?;
        let mut game = OpenGame::from_record(&history.start)?;
        game.replay(history.moves)?;
        game.settle(history.runs);
        let (at, plan) = (history.at.min(game.moves.len()), history.plan);
        let plan = if version == 1 { plan.completed(game.puzzle.graph()) } else { plan };
        (game, at, Some(plan))
    } else {
        return Err(format!(
            "this game is in format {version}, and this Hence reads formats up to {VERSION}"
        ));
    };
    game.saved_as = Some(SavedAs::of(saved));
    Ok((game, at, plan))
}
