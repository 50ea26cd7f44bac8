//! The games that are open, each state under an id of its own.
//!
//! A state never changes: an action makes a new one. So no lock is held while rules run, and an
//! answer that the page gave up waiting for leaves its game as it was.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{SystemTime, UNIX_EPOCH};

use super::game::OpenGame;
use crate::step::Step;

/// How many states are kept. The one that was used longest ago goes first.
const CAPACITY: usize = 256;

#[derive(Debug)]
pub(super) struct State {
    pub id: u64,
    /// The state that an action made this one from.
    parent: Option<u64>,
    pub game: OpenGame,
    /// The steps that a hint or a survey found, and the cursor at which it found them.
    pub offer: (usize, Vec<Step>),
}

#[derive(Debug)]
pub(super) struct States {
    /// The last id given, and the states from the least recently used on.
    states: Mutex<(u64, VecDeque<Arc<State>>)>,
}

impl States {
    /// Ids start from the clock, so that a page which outlives one server finds nothing in the next.
    pub fn new() -> States {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        States { states: Mutex::new((now.as_micros() as u64, VecDeque::new())) }
    }

    fn lock(&self) -> MutexGuard<'_, (u64, VecDeque<Arc<State>>)> {
        self.states.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, id: u64) -> Option<Arc<State>> {
        let states = &mut self.lock().1;
        let state = states.remove(states.iter().position(|state| state.id == id)?)?;
        states.push_back(Arc::clone(&state));
        Some(state)
    }

    /// Keeps a state. To act on `parent`, the page must have left the state before that one.
    pub fn put(&self, parent: Option<&State>, game: OpenGame, offer: (usize, Vec<Step>)) -> u64 {
        let (last, states) = &mut *self.lock();
        states.retain(|state| parent.is_none_or(|parent| parent.parent != Some(state.id)));
        if states.len() == CAPACITY {
            states.pop_front();
        }
        *last += 1;
        let parent = parent.map(|parent| parent.id);
        states.push_back(Arc::new(State { id: *last, parent, game, offer }));
        *last
    }
}
