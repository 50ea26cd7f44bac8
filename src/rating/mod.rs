//! Ratings: how hard a puzzle is, on each scale that claims it.
//!
//! A [`Scale`] is a plugin. It names a preset, and draws its [`Figure`]s from the trace that the
//! preset gives. `docs/rating.md` describes the built-in ones.
//!
//! ```
//! let mut rater = hence::rating::Rater::new()?;
//! let rating = rater.rate(&"1..4.4..2..3..2.".parse()?);
//! assert!(rating.value().is_some_and(|value| value < 2.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod rater;
mod scale;

pub use rater::{Rater, Rating, Reading};
pub use scale::{Figure, Measure, Scale};
