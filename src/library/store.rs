//! The user's own puzzles and saved games.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, OptionalExtension, params};
use serde_json::Value as Json;

use super::collection::{self, missing};
use super::database::{self, Abort};
use super::{Entry, Error, FIRST_OWN, Game, Selection};

const FILE: &str = "library.sqlite";

/// The user's own puzzles and saved games, in one SQLite file.
///
/// It holds only a path, so threads can share it. Each call is one transaction, which waits for
/// those of other threads and processes. The file is made at the first write.
///
/// ```
/// use hence::library::{Game, Store};
///
/// # let folder = tempfile::tempdir()?;
/// let store = Store::in_folder(&folder);
/// let puzzle = "1..4.4..2..3..2.".parse()?;
/// store.save(&Game::new("Sunday", &puzzle, hence::serde_json::json!({"hints": 2})))?;
/// assert_eq!(store.game("Sunday")?.extra["hints"], 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Store {
    path: Option<PathBuf>,
}

/// What became of a puzzle that was added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Added {
    /// Its number.
    pub number: u32,
    /// False if the store had it already, under any title.
    pub is_new: bool,
}

impl Store {
    /// The store in `HENCE_DATA_DIR`, or else in `hence` in the platform's data folder.
    pub fn locate() -> Store {
        let chosen = std::env::var_os("HENCE_DATA_DIR").filter(|folder| !folder.is_empty());
        let folder = chosen.map(PathBuf::from).or_else(|| Some(dirs::data_dir()?.join("hence")));
        folder.map_or(Store { path: None }, Store::in_folder)
    }

    /// The store in this folder.
    pub fn in_folder(folder: impl AsRef<Path>) -> Store {
        Store { path: Some(folder.as_ref().join(FILE)) }
    }

    /// Its file, which may not exist yet.
    pub fn path(&self) -> Result<&Path, Error> {
        let unknown = || Error::Unavailable("there is no data folder: set HENCE_DATA_DIR".into());
        self.path.as_deref().ok_or_else(unknown)
    }

    /// The user's own puzzles, by number.
    pub fn entries(&self) -> Result<Vec<Entry>, Error> {
        self.own(&(FIRST_OWN..=u32::MAX))
    }

    /// The puzzles with these numbers, of the collection or the user's own. A range must stay within
    /// the collection, or else hold some own puzzle: it passes over those that were removed.
    pub fn select(&self, numbers: &RangeInclusive<u32>) -> Result<Vec<Entry>, Error> {
        if *numbers.start() < FIRST_OWN {
            return collection::select(numbers);
        }
        let own = Some(self.own(numbers)?).filter(|own| !own.is_empty());
        own.ok_or_else(|| missing(*numbers.start(), *numbers.end()))
    }

    fn own(&self, numbers: &RangeInclusive<u32>) -> Result<Vec<Entry>, Error> {
        database::read(self.path()?, |file| {
            let mut query = file.prepare(
                "SELECT number, record, rating FROM puzzles \
                 WHERE number BETWEEN ? AND ? ORDER BY number",
            )?;
            let rows = query.query_and_then([numbers.start(), numbers.end()], |row| {
                let (record, rating): (String, String) = (row.get(1)?, row.get(2)?);
                Ok(Entry::parse(row.get(0)?, &record, &rating)?)
            })?;
            rows.collect()
        })
    }

    /// Adds puzzles and games, all or none. A puzzle is its [record](crate::Puzzle::to_record) and its
    /// [rating](crate::rating::Rating::to_json). A game never replaces another: if its name is taken
    /// it gets a free one, such as `Sunday (2)`. Returns the puzzles' numbers and the games' names.
    pub fn add(
        &self,
        puzzles: &[(Json, Json)],
        games: &[Game],
    ) -> Result<(Vec<Added>, Vec<String>), Error> {
        games.iter().try_for_each(Game::check)?;
        database::write(self.path()?, |file| {
            let added = puzzles.iter().map(|(record, rating)| add_puzzle(file, record, rating));
            let added = added.collect::<Result<_, _>>()?;
            Ok((added, games.iter().map(|game| add_game(file, game)).collect::<Result<_, _>>()?))
        })
    }

    /// Removes own puzzles and saved games, all or none, and says how many. Their numbers are never
    /// given again.
    pub fn remove(&self, selections: &[Selection]) -> Result<usize, Error> {
        let remove = |file: &Connection, selection: &Selection| match selection {
            Selection::Numbers(numbers) => {
                let (first, last) = (*numbers.start(), *numbers.end());
                if first < FIRST_OWN {
                    return Err(Abort::from(Error::Invalid(format!(
                        "@{first} is not your own: only puzzles from @{FIRST_OWN} can be removed"
                    ))));
                }
                let sql = "DELETE FROM puzzles WHERE number BETWEEN ? AND ?";
                let count = file.execute(sql, [first, last])?;
                if count > 0 { Ok(count) } else { Err(missing(first, last).into()) }
            }
            Selection::Game(name) => {
                match file.execute("DELETE FROM games WHERE name = ?", [name])? {
                    0 => Err(no_game(name).into()),
                    count => Ok(count),
                }
            }
        };
        database::write(self.path()?, |file| selections.iter().map(|s| remove(file, s)).sum())
    }

    /// Saves a game, in place of any that has its name.
    pub fn save(&self, game: &Game) -> Result<(), Error> {
        self.save_over(game, |_| true).map(drop)
    }

    /// The same if that one `yields` its place, and otherwise under a free name. Returns the name.
    pub(crate) fn save_over(
        &self,
        game: &Game,
        yields: impl FnOnce(&Game) -> bool,
    ) -> Result<String, Error> {
        game.check()?;
        database::write(self.path()?, |file| match games(file, Some(&game.name))?.pop() {
            Some(other) if !yields(&other) => add_game(file, game),
            _ => put_game(file, game).map(|()| game.name.clone()),
        })
    }

    /// The saved games, the latest first.
    pub fn games(&self) -> Result<Vec<Game>, Error> {
        database::read(self.path()?, |file| games(file, None))
    }

    /// The saved game with this name.
    pub fn game(&self, name: &str) -> Result<Game, Error> {
        let mut found = database::read(self.path()?, |file| games(file, Some(name)))?;
        found.pop().ok_or_else(|| no_game(name))
    }
}

fn no_game(name: &str) -> Error {
    Error::Missing(format!("no saved game is named `{}`", name.escape_debug()))
}

fn add_puzzle(file: &Connection, record: &Json, rating: &Json) -> Result<Added, Abort> {
    let (text, rating) = (record.to_string(), rating.to_string());
    // What is written must be read back, or the file would look damaged.
    let readable = Entry::parse(FIRST_OWN, &text, &rating).ok().and_then(|e| e.puzzle().ok());
    let puzzle = readable.ok_or(Error::Invalid("that is not a puzzle and its rating".into()))?;
    let identity = puzzle.identity();
    let sql = "SELECT number FROM puzzles WHERE identity = ?";
    if let Some(number) = file.query_row(sql, [&identity], |row| row.get(0)).optional()? {
        return Ok(Added { number, is_new: false });
    }
    let sql = "INSERT INTO puzzles (identity, record, rating) VALUES (?, ?, ?) RETURNING number";
    let number = file.query_row(sql, [identity, text, rating], |row| row.get(0))?;
    Ok(Added { number, is_new: true })
}

fn add_game(file: &Connection, game: &Game) -> Result<String, Abort> {
    let mut copy = game.clone();
    for rank in 2.. {
        match games(file, Some(&copy.name))?.pop() {
            None => put_game(file, &copy)?,
            Some(known) if known == copy => {}
            Some(_) => {
                copy.name = game.name_of_copy(rank);
                continue;
            }
        }
        break;
    }
    Ok(copy.name)
}

fn put_game(file: &Connection, game: &Game) -> Result<(), Abort> {
    let values = params![game.name, game.saved, game.position.to_string(), game.extra.to_string()];
    file.execute("INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?)", values)?;
    Ok(())
}

/// The game with this name, or all of them.
fn games(file: &Connection, name: Option<&str>) -> Result<Vec<Game>, Abort> {
    let mut query = file.prepare(
        "SELECT name, saved, position, extra FROM games \
         WHERE name = coalesce(?, name) ORDER BY saved DESC, rowid DESC",
    )?;
    let rows = query.query_and_then([name], |row| {
        let (position, extra): (String, String) = (row.get(2)?, row.get(3)?);
        let (position, extra) = (serde_json::from_str(&position)?, serde_json::from_str(&extra)?);
        Ok(Game { name: row.get(0)?, saved: row.get(1)?, position, extra })
    })?;
    rows.collect()
}
