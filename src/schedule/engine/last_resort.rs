//! The rules that an order tries when all its others fail. They share one budget for a puzzle.

use super::{Basis, Engine, Uniqueness};
use crate::rule::{Findings, Mode};

/// The ticks that may go to proving the puzzle unique, and then to the scans.
const PROOF_TICKS: u64 = 2_000_000;
const LAST_RESORT_TICKS: u64 = 4_000_000;

impl Engine {
    /// No depth finishes a puzzle with several solutions, so one that a short search does not prove
    /// unique is spared the cost. No step rests on that search.
    #[inline(never)]
    pub(super) fn scan_last_resort(
        &mut self,
        slot: usize,
        first: usize,
        keys: u64,
        mode: Mode,
        uniqueness: Uniqueness<'_>,
    ) -> u64 {
        let (clock, unique) = (&mut self.results.clock, self.unique);
        let ticks = self.last_resort.get_or_insert_with(|| {
            let unique = unique == Some(true)
                || clock.uncounted_within(PROOF_TICKS, |clock| uniqueness(Basis::Start, clock));
            if unique { LAST_RESORT_TICKS } else { 0 }
        });
        // A survey lists what a person could see, and would pay for every last resort at once.
        if *ticks == 0 || mode == Mode::All {
            return if clock.expired() { keys } else { 0 };
        }
        clock.limit(*ticks);
        let ((setting, scan), found) = (&self.slots[slot], self.results.steps.len());
        let out = &mut Findings::new(&self.grid, setting, mode, &mut self.results);
        let left = scan(&self.grid, first, keys, out);
        *ticks = self.results.clock.lift();
        if *ticks == 0 && !self.results.clock.expired() {
            Findings::new(&self.grid, setting, mode, &mut self.results).cut_short();
            return if self.results.steps.len() > found && mode == Mode::First { left } else { 0 };
        }
        left
    }
}
