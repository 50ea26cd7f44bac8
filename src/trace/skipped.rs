//! A rule that stood aside for its cost.

use serde::{Deserialize, Serialize, Serializer};

use crate::Lang;
use crate::step::Limit;

/// A rule that did not run on a puzzle, or on some of its positions, for what that would cost.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct Skipped {
    /// Its name.
    pub rule: String,
    /// The limit that was passed.
    pub limit: Limit,
}

impl Serialize for Skipped {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Skipped { rule, limit } = self;
        serde_json::json!({"rule": rule, "why": limit.passed(Lang::En), "limit": limit})
            .serialize(serializer)
    }
}
