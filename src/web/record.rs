//! A game in the store. Its position is there for every command to read, and its history beside it.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::game::{Move, OpenGame, PhaseRun};
use super::plan::PageOrder;
use crate::library;
use crate::parse::json_cause;
use crate::read::{self, Options};
use crate::rule::Rule;
use crate::trace::WireStep;

const VERSION: u64 = 1;

/// The key of the history among a saved game's extras.
const KEY: &str = "workbench";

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
struct StoredMove<'a> {
    #[serde(borrow)]
    step: WireStep<'a>,
    by_hand: bool,
    phase: Option<String>,
    first: bool,
}

pub(super) fn store(
    name: &str,
    game: &OpenGame,
    at: usize,
    plan: PageOrder,
) -> Result<library::Game, String> {
    let moves = game.moves.iter().map(|made| StoredMove {
        step: WireStep::new(game.puzzle.graph(), &made.step),
        by_hand: made.by_hand,
        phase: made.phase.clone(),
        first: made.first,
    });
    let (start, moves, runs) = (game.puzzle.to_record(), moves.collect(), game.runs.clone());
    let history = History { version: VERSION, start, plan, moves, runs, at };
    Ok(library::Game::new(name, &game.puzzle_at(at)?, serde_json::json!({KEY: history})))
}

/// A saved game, its cursor and its plan. One that another program saved starts from its position.
pub(super) fn resume(
    saved: &library::Game,
) -> Result<(OpenGame, usize, Option<PageOrder>), String> {
    let stored = &saved.extra[KEY];
    if stored.is_null() {
        return Ok((OpenGame::new(saved.puzzle().map_err(|error| error.to_string())?), 0, None));
    } else if stored["version"] != VERSION {
        let version = &stored["version"];
        return Err(format!(
            "this game is in format {version}, and this Hence reads format {VERSION}"
        ));
    }
    let damaged = |cause: String| format!("the history of this game is damaged: {cause}");
    let history = History::deserialize(stored).map_err(|error| damaged(json_cause(&error)))?;
    let start = read::from_json(&history.start, &Options::default());
    let mut game = OpenGame::new(start.map_err(|fault| damaged(fault.cause))?);
    for StoredMove { step, by_hand, phase, first } in history.moves {
        let step = step
            .resolve(game.puzzle.graph(), &|name| Rule::stored_name(name, None))
            .map_err(damaged)?;
        game.moves.push(Move { step, by_hand, phase, first }.into());
    }
    game.runs = history.runs;
    game.ending = super::game::GameEnd::evident(&game.position(game.moves.len()));
    let at = history.at.min(game.moves.len());
    Ok((game, at, Some(history.plan)))
}
