//! Figures that long work leaves for a display of its progress. Nothing else reads them.

use std::sync::atomic::{AtomicU64, Ordering};

/// How many cells the latest solve has left open.
pub(crate) static OPEN_CELLS: Gauge = Gauge::new();

/// How many attempts a generator has made.
pub(crate) static ATTEMPTS: Gauge = Gauge::new();

const ASKED: u64 = u64::MAX;
const UNKNOWN: u64 = u64::MAX - 1;

/// A figure that is written only when it has been asked for, so that threads do not fight over it.
#[derive(Debug)]
pub(crate) struct Gauge(AtomicU64);

impl Gauge {
    const fn new() -> Gauge {
        Gauge(AtomicU64::new(UNKNOWN))
    }

    #[inline]
    pub fn offer(&self, figure: u64) {
        if self.0.load(Ordering::Relaxed) == ASKED {
            self.0.store(figure, Ordering::Relaxed);
        }
    }

    /// The figure that was offered since the last call, if any was.
    #[cfg(any(feature = "cli", test))]
    pub fn take(&self) -> Option<u64> {
        Some(self.0.swap(ASKED, Ordering::Relaxed)).filter(|&figure| figure < UNKNOWN)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_first_offer_after_a_request_counts() {
        let gauge = super::Gauge::new();
        gauge.offer(1);
        assert_eq!(gauge.take(), None);
        [2, 3].into_iter().for_each(|figure| gauge.offer(figure));
        assert_eq!([gauge.take(), gauge.take()], [Some(2), None]);
    }
}
