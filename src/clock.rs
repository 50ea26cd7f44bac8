//! The deadline of one puzzle.

use std::time::{Duration, Instant};

/// Says when time is up. It only ever stops a solve: nothing in a trace depends on it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Clock {
    deadline: Option<Instant>,
    ticks: u32,
    expired: bool,
}

impl Clock {
    /// A clock that runs out after `timeout`, if there is one.
    pub fn start(timeout: Option<Duration>) -> Clock {
        let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Clock { deadline, ticks: 0, expired: false }
    }

    /// Counts a little work, and says whether time is up. It reads the time only now and then.
    #[inline]
    pub fn tick(&mut self) -> bool {
        if let Some(deadline) = self.deadline {
            if self.ticks.is_multiple_of(64) {
                self.expired = Instant::now() >= deadline;
            }
            self.ticks = self.ticks.wrapping_add(1);
        }
        self.expired
    }

    /// Whether a tick has found that time is up.
    #[inline]
    pub fn expired(&self) -> bool {
        self.expired
    }
}
