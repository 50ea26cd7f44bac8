//! The lab: experiments on orders, for any family and any linked rules.
//!
//! An [`Experiment`] says what to try: a [`Corpus`], some orders, and budgets. A [`Lab`] says how
//! to run it: on how many threads, and where its [`Journal`] goes. `docs/lab.md` describes the
//! measures and the method.
//!
//! ```
//! use hence::lab::{Corpus, Experiment, Lab};
//!
//! let corpus = Corpus::default().text("two", "1..4.4..2..3..2.\n1234341221434...\n");
//! let mut experiment = Experiment::new(corpus);
//! experiment.orders = vec!["basic".parse()?, "basic@fifo".parse()?];
//! experiment.shuffles = 3;
//!
//! let summary = Lab::default().compare(&experiment)?;
//! assert_eq!(summary.orders[1].solved, 2);
//! let comparison = summary.orders[1].comparison.as_ref().expect("it is not the first");
//! assert_eq!(comparison.differences["steps"].mean, 0.0);
//! println!("{summary}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ablate;
mod audit;
mod climb;
mod code;
mod columns;
mod confluence;
mod corpus;
mod cost;
mod experiment;
mod journal;
mod log;
mod metered;
mod page;
mod paired;
mod place;
mod plan;
mod plot;
mod record;
mod run;
mod search;
mod shuffle;
mod summarise;
mod summary;
mod table;
mod tidy;
mod words;
mod worker;

pub use ablate::{Subsumption, minimal_rules};
pub use audit::UnsoundRule;
pub use confluence::{Culprit, Divergence};
pub use corpus::Corpus;
pub use cost::{Costs, calibrate};
pub(crate) use experiment::parse_work;
pub use experiment::{Experiment, Objective, SearchSettings};
pub use journal::Journal;
pub use paired::Difference;
pub use place::Place;
pub use plan::{Provenance, Shard};
pub use record::Ending;
pub use run::{Lab, Progress};
pub use search::Found;
pub use summary::{Band, Comparison, Mark, OrderSummary, Outlier, RuleSummary, Summary, Totals};
pub use tidy::Tidy;

use std::fmt::Display;
use std::path::Path;

use crate::chance::{below, permute};
use crate::parse::printable;
use crate::pool;

/// Why an experiment cannot be read, run or merged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct LabError {
    cause: String,
    is_unsound: bool,
}

impl LabError {
    fn new(cause: impl Display) -> LabError {
        LabError { cause: printable(&cause.to_string()), is_unsound: false }
    }

    /// Whether a rule was found to be unsound, by a method that has no [`Summary`] to say so in.
    pub fn is_unsound(&self) -> bool {
        self.is_unsound
    }

    fn unsound(blame: &audit::Blame, order: &crate::Order, puzzle: &crate::Puzzle) -> LabError {
        let (audit::Blame { rule, cause }, input) = (blame, puzzle.to_input());
        let place = format!("The puzzle is {input}, and the order {}", order.spec());
        LabError {
            is_unsound: true,
            ..LabError::new(format!("{rule} is unsound: {cause}. {place}"))
        }
    }

    fn at(path: &Path, cause: impl Display) -> LabError {
        LabError::new(format_args!("{}: {cause}", path.display()))
    }
}

impl From<crate::schedule::OrderError> for LabError {
    fn from(error: crate::schedule::OrderError) -> LabError {
        LabError::new(error)
    }
}

/// Random numbers that depend on a seed and on what they are for, and on nothing else.
fn rng(seed: u64, purpose: &str, number: u64) -> fastrand::Rng {
    let label = format!("{purpose} {number}");
    fastrand::Rng::with_seed(xxhash_rust::xxh3::xxh3_64_with_seed(label.as_bytes(), seed))
}
