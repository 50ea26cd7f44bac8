//! The deadline of one puzzle, and the count of its work.

use std::cell::Cell;
use std::time::{Duration, Instant};

use crate::interrupt::Interrupt;

thread_local! {
    /// The time that the puzzle in hand took to read and compile.
    static SPENT: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// Does some work whose every timeout has this much of its time spent already.
#[cfg(feature = "cli")]
pub(crate) fn after<T>(spent: Duration, work: impl FnOnce() -> T) -> T {
    let before = SPENT.replace(spent);
    (work(), SPENT.set(before)).0
}

/// Says when time, or an allowance of work, is up. It only ever stops a solve: nothing in a trace
/// depends on it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Clock {
    deadline: Option<Instant>,
    ticks: u64,
    /// How often the usual 64 ticks between two readings of the time are halved.
    haste: u32,
    allowance: Allowance,
    /// The tick after which the task in hand has had its share.
    limit: Option<u64>,
    /// For the clock of an uncounted task: its limit, which binds the uncounted tasks within it too.
    inherited: Option<u64>,
    expired: bool,
}

/// The work that ticks may take from some moment on. Ticks with no price never use it up.
#[derive(Clone, Copy, Debug, Default)]
struct Allowance {
    since: u64,
    price: u64,
    work: u64,
}

impl Clock {
    /// A clock that runs out after `timeout`, if there is one.
    pub fn start(timeout: Option<Duration>) -> Clock {
        let left = timeout.map(|timeout| timeout.saturating_sub(SPENT.get()));
        let deadline = left.and_then(|left| Instant::now().checked_add(left));
        Clock { deadline, ..Clock::default() }
    }

    /// The same, for a graph of so many cells. The more it has, the more work a tick stands for,
    /// and the more often the time is read.
    pub fn for_cells(self, cells: usize) -> Clock {
        Clock { haste: (cells / 5_000).pow(2).max(1).ilog2().min(6), ..self }
    }

    /// Counts a little work, and says whether time is up. It reads the time only now and then.
    #[inline]
    pub fn tick(&mut self) -> bool {
        if self.ticks & (63 >> self.haste) == 0 {
            self.look();
        }
        self.ticks += 1;
        self.expired
    }

    /// Reads the time now.
    #[cold]
    fn look(&mut self) {
        Interrupt::check();
        let Allowance { price, work, .. } = self.allowance;
        self.expired |= self.allowed_ticks().saturating_mul(price) > work
            || self.limit.is_some_and(|limit| self.ticks > limit)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
    }

    /// Whether a tick has found that time is up.
    #[inline]
    pub fn expired(&self) -> bool {
        self.expired
    }

    /// Makes it run out once the ticks from now on, at this price each, pass so much work.
    #[inline]
    pub fn allow(&mut self, price: u64, work: u64) {
        self.allowance = Allowance { since: self.ticks, price, work };
    }

    /// The ticks since [`Clock::allow`].
    #[inline]
    pub fn allowed_ticks(&self) -> u64 {
        self.ticks - self.allowance.since
    }

    /// Makes it run out after so many more ticks, until [`Clock::lift`].
    pub fn limit(&mut self, ticks: u64) {
        self.limit = Some(self.ticks.saturating_add(ticks));
    }

    /// Takes the limit off, and says how many of its ticks were left. If it had run out for that
    /// alone, it runs again.
    pub fn lift(&mut self) -> u64 {
        let limit = self.limit.take().unwrap_or(self.ticks);
        if self.ticks > limit {
            self.expired = false;
            self.look();
        }
        limit.saturating_sub(self.ticks)
    }

    /// Makes it run out now.
    pub fn stop(&mut self) {
        (self.expired, self.limit) = (true, None);
    }

    /// Does something under the same deadline, without counting its ticks.
    pub fn uncounted<T>(&mut self, work: impl FnOnce(&mut Clock) -> T) -> T {
        self.uncounted_within(self.inherited.unwrap_or(u64::MAX), work)
    }

    /// The same, for at most so many ticks.
    pub fn uncounted_within<T>(&mut self, ticks: u64, work: impl FnOnce(&mut Clock) -> T) -> T {
        let (deadline, inherited) = (self.deadline, Some(ticks));
        let mut own = Clock { deadline, inherited, limit: inherited, ..Clock::default() };
        let result = work(&mut own);
        own.lift();
        self.expired |= own.expired;
        result
    }
}

#[cfg(feature = "cli")]
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_spent_on_reading_counts_towards_a_timeout() {
        let hour = Duration::from_secs(3600);
        assert!(after(hour, || Clock::start(Some(hour)).tick()));
        assert!(!Clock::start(Some(hour)).tick());
    }
}
