//! The games that are open, each state under an id of its own.
//!
//! A state never changes: an action makes a new one. So no lock is held while rules run, and an
//! answer that the page gave up waiting for leaves its game as it was. Each goes to the autosave, and
//! memory holds only those that were used last.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{SystemTime, UNIX_EPOCH};

use super::autosave::{self, Autosave, Failure, Place};
use super::game::{NewMoves, OpenGame};
use crate::library::Store;
use crate::pool::lock;

/// How many states memory holds, and how many lists of offers.
const CAPACITY: usize = 64;

/// What a hint or a survey offered, in some state and at some cursor.
#[derive(Debug)]
pub(super) struct Offers {
    pub game: i64,
    pub at: usize,
    pub choices: Vec<NewMoves>,
}

/// Things under their ids, from the least recently used on.
#[derive(Debug)]
struct Recent<T>(Mutex<VecDeque<(i64, Arc<T>)>>);

impl<T> Recent<T> {
    fn get(&self, id: i64) -> Option<Arc<T>> {
        let mut all = lock(&self.0);
        let rank = all.iter().position(|known| known.0 == id)?;
        all.make_contiguous()[rank..].rotate_left(1);
        all.back().map(|found| Arc::clone(&found.1))
    }

    fn put(&self, id: i64, thing: T) -> Arc<T> {
        let (mut all, thing) = (lock(&self.0), Arc::new(thing));
        if all.len() == CAPACITY {
            all.pop_front();
        }
        all.push_back((id, Arc::clone(&thing)));
        thing
    }
}

#[derive(Debug)]
pub(super) struct States {
    path: Result<PathBuf, String>,
    /// It is opened at its first use. If its file cannot be, this says why, and memory stands in.
    autosave: OnceLock<(Mutex<Autosave>, Option<String>)>,
    games: Recent<OpenGame>,
    offers: Recent<Offers>,
    /// When the server started, and the last id that it gave.
    pub began: i64,
    last: AtomicI64,
}

fn now() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros() as i64
}

impl States {
    /// Their autosave lies beside the store.
    pub fn new(store: &Store) -> States {
        let path = store.path().map(|path| path.with_file_name(autosave::FILE));
        States {
            path: path.map_err(|error| error.to_string()),
            autosave: OnceLock::new(),
            games: Recent(Mutex::default()),
            offers: Recent(Mutex::default()),
            began: now(),
            last: AtomicI64::default(),
        }
    }

    /// Ids come from the clock, so that no other server gives the same. They only ever rise.
    fn fresh_id(&self, after: i64) -> i64 {
        self.last.fetch_max(now().max(after), Ordering::Relaxed);
        self.last.fetch_add(1, Ordering::Relaxed) + 1
    }

    fn fault(&self, cause: Failure) -> String {
        self.path.as_ref().map_or_else(Clone::clone, |path| format!("cannot use {path:?}: {cause}"))
    }

    fn opened(&self) -> &(Mutex<Autosave>, Option<String>) {
        self.autosave.get_or_init(|| {
            match self.path.as_ref().map_err(|_| "".into()).and_then(|path| Autosave::open(path)) {
                Ok(autosave) => (autosave.into(), None),
                Err(cause) => {
                    let autosave = Autosave::in_memory().expect("memory holds an empty database");
                    (autosave.into(), Some(self.fault(cause)))
                }
            }
        })
    }

    pub fn autosave<T>(
        &self,
        work: impl FnOnce(&mut Autosave) -> Result<T, Failure>,
    ) -> Result<T, String> {
        work(&mut lock(&self.opened().0)).map_err(|cause| self.fault(cause))
    }

    /// The id of some offers stands for their game too.
    pub fn get(&self, id: i64) -> Result<Option<Arc<OpenGame>>, String> {
        let id = self.offers(id).map_or(id, |offers| offers.game);
        if let Some(game) = self.games.get(id) {
            return Ok(Some(game));
        }
        Ok(self.autosave(|autosave| autosave.game(id))?.map(|game| self.games.put(id, game)))
    }

    /// Keeps a state that has so many moves of its `parent`. Returns its id, and why it will not
    /// outlast the server, if it will not.
    pub fn put(
        &self,
        parent: Option<(i64, usize)>,
        game: &OpenGame,
        place: &Place,
    ) -> (i64, Option<String>) {
        let id = self.fresh_id(parent.map_or(0, |parent| parent.0));
        self.games.put(id, game.clone());
        let written = self.autosave(|autosave| autosave.add(id, parent, game, place));
        (id, written.err().or_else(|| self.unkept()))
    }

    /// Why no game will outlast the server, if none will.
    pub fn unkept(&self) -> Option<String> {
        self.opened().1.clone()
    }

    pub fn mark(&self, id: i64, game: &OpenGame, place: &Place) -> Result<(), String> {
        self.autosave(|autosave| autosave.mark(id, self.fresh_id(id), game, place))
    }

    pub fn offer(&self, offers: Offers) -> i64 {
        let id = self.fresh_id(0);
        self.offers.put(id, offers);
        id
    }

    pub fn offers(&self, id: i64) -> Option<Arc<Offers>> {
        self.offers.get(id)
    }
}
