//! The games in play, on disk: a row for each action, which holds what it changed of the row before.
//!
//! Two tabs that act on one row make two branches, so neither overwrites the other. A row that has a
//! `place` is where somebody left a game. The file is apart from the library, whose every write is
//! synced and checked, since a step cannot wait for that.

use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, OptionalExtension, TransactionBehavior, params};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::game::OpenGame;
use super::plan::PageOrder;
use super::record::{SavedAs, StoredMove};
use super::runs::PhaseRun;
use crate::Lang;

pub(super) const FILE: &str = "playing.sqlite";

/// `Hncp`, which marks the file as ours.
const APPLICATION: i64 = 0x486e_6370;
const VERSION: i64 = 1;

const SCHEMA: &str = "
    CREATE TABLE actions (id INTEGER PRIMARY KEY, parent INTEGER, change TEXT NOT NULL) STRICT;
    CREATE TABLE places (
        id INTEGER PRIMARY KEY,
        touched INTEGER NOT NULL,
        by_hand INTEGER NOT NULL,
        place TEXT NOT NULL,
        about TEXT NOT NULL
    ) STRICT;";

/// How many games with no move by hand are kept. The others stay until they are deleted.
const WATCHED: i64 = 100;

/// How long to wait for another process's write.
const PATIENCE: Duration = Duration::from_secs(5);

pub(super) type Failure = Box<dyn std::error::Error + Send + Sync>;

/// The cursor of a game, and the order in use.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Place {
    pub at: usize,
    pub plan: Option<PageOrder>,
}

/// What an action made of a game. The first row of a game has its puzzle too.
#[derive(Serialize, Deserialize)]
struct Change<'a> {
    start: Option<Json>,
    keep: usize,
    #[serde(borrow)]
    moves: Vec<StoredMove<'a>>,
    runs: Vec<PhaseRun>,
    saved_as: Option<SavedAs>,
}

/// Where a game was left, and when, in microseconds since 1970.
#[derive(Debug)]
pub(super) struct Left {
    pub id: i64,
    pub touched: i64,
    pub place: Place,
    /// Its `title`, its `kind` in each language, and how many `moves` it has.
    pub about: Json,
}

#[derive(Debug)]
pub(super) struct Autosave(Connection);

impl Autosave {
    /// Opens a file, or makes it. One that is not ours, or is newer, is left as it is.
    pub fn open(path: &Path) -> Result<Autosave, Failure> {
        let path = std::path::absolute(path)?;
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        let autosave = Autosave::over(Connection::open(path)?)?;
        autosave.0.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")?;
        Ok(autosave)
    }

    /// One that ends with the process.
    pub fn in_memory() -> Result<Autosave, Failure> {
        Autosave::over(Connection::open_in_memory()?)
    }

    fn over(mut file: Connection) -> Result<Autosave, Failure> {
        file.busy_timeout(PATIENCE)?;
        let write = file.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let number = |sql: &str| write.query_row(sql, [], |row| row.get::<_, i64>(0));
        let tables = number("SELECT count(*) FROM sqlite_schema")?;
        match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
            (APPLICATION, VERSION) => {}
            (0, 0) if tables == 0 => {
                write.execute_batch(SCHEMA)?;
                write.pragma_update(None, "application_id", APPLICATION)?;
                write.pragma_update(None, "user_version", VERSION)?;
            }
            (APPLICATION, _) => return Err("it needs a newer Hence".into()),
            _ => return Err("it is some other database".into()),
        }
        write.commit()?;
        Ok(Autosave(file))
    }

    /// Records a game under an id that is also the time. It has so many moves of its `parent`.
    pub fn add(
        &mut self,
        id: i64,
        parent: Option<(i64, usize)>,
        game: &OpenGame,
        place: &Place,
    ) -> Result<(), Failure> {
        let write = self.0.transaction_with_behavior(TransactionBehavior::Immediate)?;
        // The parent may have been deleted, or never written. The whole game is written then.
        let known =
            write.prepare("SELECT 1 FROM actions WHERE id = ?")?.exists([parent.unzip().0])?;
        let (parent, keep) = parent.filter(|_| known).unzip();
        let change = Change {
            start: parent.is_none().then(|| game.puzzle.to_record()),
            keep: keep.unwrap_or(0),
            moves: game.stored_moves(keep.unwrap_or(0)),
            runs: game.runs.clone(),
            saved_as: game.saved_as.clone(),
        };
        let change = serde_json::to_string(&change)?;
        write.execute("INSERT INTO actions VALUES (?, ?, ?)", params![id, parent, change])?;
        write.execute("DELETE FROM places WHERE id = ?", [parent])?;
        leave(&write, id, id, game, place)?;
        if parent.is_none() {
            let sql = "DELETE FROM places WHERE id IN \
                (SELECT id FROM places WHERE NOT by_hand ORDER BY touched DESC LIMIT -1 OFFSET ?)";
            if write.execute(sql, [WATCHED])? > 0 {
                sweep(&write)?;
            }
        }
        Ok(write.commit()?)
    }

    /// Records where a game stands now.
    pub fn mark(&self, id: i64, now: i64, game: &OpenGame, place: &Place) -> Result<(), Failure> {
        leave(&self.0, id, now, game, place)
    }

    /// Deletes a game.
    pub fn forget(&self, id: i64) -> Result<(), Failure> {
        self.0.execute("DELETE FROM places WHERE id = ?", [id])?;
        sweep(&self.0)
    }

    /// The games that were left somewhere, the latest first.
    pub fn games(&self) -> Result<Vec<Left>, Failure> {
        let mut query =
            self.0.prepare("SELECT id, touched, place, about FROM places ORDER BY touched DESC")?;
        let rows = query.query_and_then([], |row| {
            let (place, about): (String, String) = (row.get(2)?, row.get(3)?);
            let (place, about) = (serde_json::from_str(&place)?, serde_json::from_str(&about)?);
            Ok(Left { id: row.get(0)?, touched: row.get(1)?, place, about })
        });
        rows?.collect()
    }

    /// The game with this id, if there is one.
    pub fn game(&self, id: i64) -> Result<Option<OpenGame>, Failure> {
        let mut query = self.0.prepare("SELECT parent, change FROM actions WHERE id = ?")?;
        let (mut changes, mut next) = (Vec::<String>::new(), Some(id));
        while let Some(id) = next {
            let row = query.query_row([id], |row| Ok((row.get(0)?, row.get(1)?))).optional()?;
            let Some((parent, change)): Option<(Option<i64>, _)> = row else { return Ok(None) };
            changes.push(change);
            next = parent.filter(|&parent| parent < id);
        }
        let (mut game, mut runs) = (None, Vec::new());
        for change in changes.iter().rev() {
            let change: Change<'_> = serde_json::from_str(change)?;
            game = change.start.as_ref().map(OpenGame::from_record).transpose()?.or(game);
            let game = game.as_mut().ok_or("a game has lost its puzzle")?;
            game.moves.truncate(change.keep);
            game.replay(change.moves)?;
            (runs, game.saved_as) = (change.runs, change.saved_as);
        }
        game.iter_mut().for_each(|game| game.settle(std::mem::take(&mut runs)));
        Ok(game)
    }
}

fn leave(
    file: &Connection,
    id: i64,
    now: i64,
    game: &OpenGame,
    place: &Place,
) -> Result<(), Failure> {
    let title = game.saved_as.as_ref().map(|saved| &*saved.name).or(game.puzzle.title());
    let kind = [Lang::En, Lang::Fr].map(|lang| game.puzzle.layout().describe(lang));
    let about = json!({"title": title, "kind": kind, "moves": game.moves.len()}).to_string();
    let (by_hand, place) =
        (game.moves.iter().any(|made| made.by_hand), serde_json::to_string(place)?);
    let sql = "INSERT OR REPLACE INTO places SELECT id, ?, ?, ?, ? FROM actions WHERE id = ?";
    file.execute(sql, params![now, by_hand, place, about, id])?;
    Ok(())
}

/// Deletes the actions that lead to no place.
fn sweep(file: &Connection) -> Result<(), Failure> {
    Ok(file.execute_batch(
        "WITH RECURSIVE needed(id) AS (
             SELECT id FROM places
             UNION SELECT parent FROM actions JOIN needed USING (id) WHERE parent IS NOT NULL
         ) DELETE FROM actions WHERE id NOT IN needed",
    )?)
}
