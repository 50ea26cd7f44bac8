//! Counts what each rule does in a solve, and holds the solve to a budget of work.

use std::time::Instant;

use serde::{Deserialize, Serialize};

use crate::clock::Clock;

/// The work that each thing a rule does counts for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Price {
    /// Looking at one key.
    pub scan: u32,
    /// One call of `Findings::tick`.
    pub tick: u32,
    /// Building one step.
    pub find: u32,
}

/// What one slot has done.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Usage {
    pub price: Price,
    /// Whether its scans are timed. Reading the clock would swamp the smallest rules.
    pub timed: bool,
    pub scans: u64,
    pub ticks: u64,
    pub finds: u64,
    pub work: u64,
    pub nanos: u64,
}

impl Usage {
    pub fn new(price: Price, timed: bool) -> Usage {
        Usage { price, timed, scans: 0, ticks: 0, finds: 0, work: 0, nanos: 0 }
    }
}

/// The usage of each slot of an engine.
#[derive(Debug, Default)]
pub(crate) struct Meter {
    pub usages: Vec<Usage>,
    budget: u64,
    pub work: u64,
    /// The slot whose scan is under way, which is the one to blame for a panic.
    pub scanning: Option<usize>,
    /// The slot that scanned last, which is the one to blame for a false contradiction.
    pub last: usize,
}

impl Meter {
    pub fn reset(&mut self, usages: impl Iterator<Item = Usage>, budget: u64) {
        self.usages.clear();
        self.usages.extend(usages);
        (self.budget, self.work, self.scanning) = (budget, 0, None);
    }

    pub fn is_spent(&self) -> bool {
        self.work > self.budget
    }

    #[inline]
    pub(super) fn begin(&mut self, slot: usize, clock: &mut Clock) -> Option<Instant> {
        let usage = &self.usages[slot];
        (self.scanning, self.last) = (Some(slot), slot);
        clock.allow(usage.price.tick.into(), self.budget.saturating_sub(self.work));
        usage.timed.then(Instant::now)
    }

    #[inline]
    pub(super) fn end(
        &mut self,
        slot: usize,
        began: Option<Instant>,
        [scans, finds]: [u64; 2],
        clock: &mut Clock,
    ) {
        let (usage, ticks) = (&mut self.usages[slot], clock.allowed_ticks());
        if let Some(began) = began {
            usage.nanos += began.elapsed().as_nanos() as u64;
        }
        let Price { scan, tick, find } = usage.price;
        let work = scans * u64::from(scan) + ticks * u64::from(tick) + finds * u64::from(find);
        usage.scans += scans;
        usage.ticks += ticks;
        usage.finds += finds;
        usage.work += work;
        (self.work, self.scanning) = (self.work + work, None);
        if self.is_spent() {
            clock.stop();
        }
    }
}
