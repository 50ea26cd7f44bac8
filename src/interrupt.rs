//! Stops work from another thread.

use std::cell::RefCell;
use std::error::Error;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

type Cause = Box<dyn Error + Send + Sync>;

thread_local! {
    static CURRENT: RefCell<Option<Interrupt>> = const { RefCell::new(None) };
}

/// Stops a solve, a batch or an experiment wherever a timeout could, on all the threads that Hence
/// has started for it.
///
/// The work unwinds, so nothing half done is taken for a result or written to a journal. That
/// needs `panic = "unwind"`, which is the default. A [`Solver`](crate::Solver) that was stopped
/// should be dropped.
///
/// ```
/// use hence::{Interrupt, Order, Puzzle, Solver};
///
/// let (puzzle, order): (Puzzle, _) = ("1..4.4..2..3..2.".parse()?, Order::all()?);
/// let (interrupt, explain) = (Interrupt::default(), || Solver::new(order.clone()).explain(&puzzle));
/// assert!(interrupt.run(explain).is_ok());
/// interrupt.raise("enough");
/// assert_eq!(interrupt.run(explain).unwrap_err().to_string(), "enough");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Interrupt(Arc<(AtomicBool, Mutex<Option<Cause>>)>);

impl Interrupt {
    /// Runs `work` on this thread. If it is raised before that ends, it gives the first cause.
    pub fn run<T>(&self, work: impl FnOnce() -> T) -> Result<T, Box<dyn Error + Send + Sync>> {
        let outer = CURRENT.replace(Some(self.clone()));
        let result = panic::catch_unwind(AssertUnwindSafe(work));
        CURRENT.set(outer);
        if self.is_raised() {
            return Err(self.cause().take().unwrap_or_else(|| "interrupted".into()));
        }
        Ok(result.unwrap_or_else(|panic| panic::resume_unwind(panic)))
    }

    /// Asks its work to stop. It stays raised.
    pub fn raise(&self, cause: impl Into<Box<dyn Error + Send + Sync>>) {
        self.cause().get_or_insert(cause.into());
        self.0.0.store(true, Ordering::Release);
    }

    /// Whether its work has been asked to stop.
    pub fn is_raised(&self) -> bool {
        self.0.0.load(Ordering::Acquire)
    }

    /// The one that this thread works under. A rule that cannot go on may raise it.
    pub fn current() -> Option<Interrupt> {
        CURRENT.with_borrow(Clone::clone)
    }

    /// Unwinds to [`Interrupt::run`], if this thread's interrupt has been raised.
    pub fn check() {
        if CURRENT.with_borrow(|current| current.as_ref().is_some_and(Interrupt::is_raised)) {
            panic::resume_unwind(Box::new("interrupted"));
        }
    }

    /// The work of a new thread, under the interrupt of this one.
    pub(crate) fn inherited(work: impl FnOnce()) -> impl FnOnce() {
        let current = Interrupt::current();
        move || {
            CURRENT.set(current);
            work();
        }
    }

    fn cause(&self) -> MutexGuard<'_, Option<Cause>> {
        self.0.1.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
