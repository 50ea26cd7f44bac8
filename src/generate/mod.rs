//! New puzzles, from a seed.
//!
//! ```
//! use hence::generate::{Generator, Symmetry};
//!
//! let generator = Generator::new("sudoku").size(6, 6).symmetry(Symmetry::Rotational);
//! for puzzle in generator.rated(1.0..=2.3).puzzles(7)?.take(3) {
//!     assert_eq!(puzzle?.graph().width(), 6);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The generator makes one numbered [`Attempt`] after another, each from the seed and its number
//! alone, and keeps those that meet its aims. So threads change nothing but the speed. In an attempt
//! the family gives a [`Draft`]. The rest serves any graph: fill the grid, dig out givens while one
//! solution remains, rate, and look for a rule in the trace.

mod aim;
mod dig;
mod stream;

use std::ops::RangeInclusive;
use std::time::Duration;

pub use stream::Generated;

use crate::Order;
use crate::draft::Demands;
pub use crate::draft::{Attempt, Draft, Symmetry};
use crate::read::{Fault, Options};
use crate::rule::RegistryError;
use crate::schedule::OrderError;

/// Why no further puzzle comes.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No puzzle can be as asked.
    #[error("{0}")]
    Impossible(String),
    /// This many attempts in a row gave nothing new that met the aims.
    #[error("the budget ran out: {} gave no such puzzle", attempts(*.0))]
    Budget(u64),
    /// The next puzzle did not come in time.
    #[error("the time budget ran out: no such puzzle came in {0:?}")]
    Timeout(Duration),
}

fn attempts(count: u64) -> String {
    if count == 1 { "1 attempt".to_owned() } else { format!("{count} attempts in a row") }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Error {
        Error::Impossible(fault.cause)
    }
}

impl From<OrderError> for Error {
    fn from(error: OrderError) -> Error {
        Error::Impossible(error.to_string())
    }
}

impl From<RegistryError> for Error {
    fn from(error: RegistryError) -> Error {
        Error::Impossible(error.to_string())
    }
}

/// What puzzles to make. Each has exactly one solution.
#[derive(Clone, Debug)]
pub struct Generator {
    demands: Demands,
    ratings: Option<RangeInclusive<f64>>,
    needs: Option<String>,
    position: bool,
    order: Option<Order>,
    budget: u64,
    timeout: Option<Duration>,
    jobs: usize,
}

impl Generator {
    /// How many attempts each puzzle gets, unless [`Generator::budget`] says otherwise.
    pub const BUDGET: u64 = 20_000;

    /// Puzzles of this family, in its usual size, made on one thread.
    pub fn new(kind: &str) -> Generator {
        Generator {
            demands: Demands { options: Options::default().with_kind(kind), ..Demands::default() },
            ratings: None,
            needs: None,
            position: false,
            order: None,
            budget: Generator::BUDGET,
            timeout: None,
            jobs: 1,
        }
    }

    /// Sets the size of the grid. A kakuro's includes its top row and left column of clues.
    pub fn size(mut self, width: usize, height: usize) -> Generator {
        self.demands.size = Some((width, height));
        self
    }

    /// Adds a variant, such as `diagonals`.
    pub fn variant(mut self, variant: &str) -> Generator {
        self.demands.options = self.demands.options.with_variant(variant);
        self
    }

    /// Sets how many colours a picture has, besides its background.
    pub fn colours(mut self, colours: usize) -> Generator {
        self.demands.colours = Some(colours);
        self
    }

    /// Sets the symmetry of the givens, or of what the family has in their place.
    pub fn symmetry(mut self, symmetry: Symmetry) -> Generator {
        self.demands.symmetry = Some(symmetry);
        self
    }

    /// Aims at these ratings, on the family's main scale. A puzzle that is too hard gets givens back.
    pub fn rated(self, ratings: RangeInclusive<f64>) -> Generator {
        Generator { ratings: Some(ratings), ..self }
    }

    /// Keeps only puzzles whose trace uses this rule before any that comes later in the order.
    pub fn needs(self, rule: &str) -> Generator {
        Generator { needs: Some(rule.to_owned()), position: false, ..self }
    }

    /// Like [`Generator::needs`], but gives the position just before the rule first fires.
    pub fn just_before(self, rule: &str) -> Generator {
        Generator { position: true, ..self.needs(rule) }
    }

    /// Sets the order of that trace, in place of `default`.
    pub fn order(self, order: Order) -> Generator {
        Generator { order: Some(order), ..self }
    }

    /// Gives each puzzle at most this many attempts.
    pub fn budget(self, attempts: u64) -> Generator {
        Generator { budget: attempts, ..self }
    }

    /// Gives each puzzle at most this long. That can end the puzzles early, but never changes them.
    pub fn timeout(self, timeout: impl Into<Option<Duration>>) -> Generator {
        Generator { timeout: timeout.into(), ..self }
    }

    /// Makes attempts on this many threads.
    pub fn jobs(self, jobs: usize) -> Generator {
        Generator { jobs: jobs.max(1), ..self }
    }

    /// The puzzles of a seed, all different. They end with an error, and only then.
    pub fn puzzles(&self, seed: u64) -> Result<Generated, Error> {
        Generated::start(self, seed)
    }
}
