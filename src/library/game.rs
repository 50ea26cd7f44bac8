//! A saved game.

use std::time::{SystemTime, UNIX_EPOCH};

use serde_json::Value as Json;

use super::Error;
use crate::Puzzle;
use crate::read::{self, Options, ReadError};

/// The most characters in a name.
const NAME_LIMIT: usize = 200;

/// A position that was put by under a name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Game {
    /// Its name. No two saved games share one.
    pub name: String,
    /// When it was saved, in seconds since 1970.
    pub saved: i64,
    /// The puzzle and the player's progress: see [`Puzzle::to_record`].
    pub position: Json,
    /// Whatever the program that saved it keeps with it, such as a history to undo.
    pub extra: Json,
}

impl Game {
    /// A game that is saved now.
    pub fn new(name: &str, position: &Puzzle, extra: Json) -> Game {
        let now = SystemTime::now().duration_since(UNIX_EPOCH);
        let saved = now.map_or(0, |elapsed| elapsed.as_secs() as i64);
        Game { name: name.trim().to_owned(), saved, position: position.to_record(), extra }
    }

    /// The position, to go on from.
    pub fn puzzle(&self) -> Result<Puzzle, ReadError> {
        read::from_json(&self.position, &Options::default())
            .map_err(|fault| ReadError::new(&format!("@game:{}", self.name), fault))
    }

    /// A name such as `Sunday (2)`, within the limit.
    pub(super) fn name_of_copy(&self, rank: u32) -> String {
        let suffix = format!(" ({rank})");
        self.name.chars().take(NAME_LIMIT - suffix.len()).chain(suffix.chars()).collect()
    }

    /// Refuses a game that could not be named on a command line, or not be read back.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let length = self.name.trim().chars().count();
        if !(1..=NAME_LIMIT).contains(&length) || self.name.contains(crate::parse::is_unprintable) {
            return Err(Error::Invalid(format!(
                "a game's name must have 1 to {NAME_LIMIT} characters, and no control character"
            )));
        }
        // JSON can be built deeper than it can be parsed. An export wraps it in two more levels.
        match serde_json::from_str::<Json>(&format!("[[{},{}]]", self.position, self.extra)) {
            Ok(_) => Ok(()),
            Err(_) => Err(Error::Invalid("the game's JSON is nested too deeply".into())),
        }
    }
}
