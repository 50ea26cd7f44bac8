//! The inputs that start with `@`.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{Entry, Error, FIRST_OWN, collection};
use crate::read::Fault;

const GAME: &str = "@game:";

/// Part of the library, as `"@24"`, `"@64-78"` or `"@game:Sunday"` names it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Selection {
    /// The puzzles with these numbers.
    Numbers(RangeInclusive<u32>),
    /// The position of the saved game with this name.
    Game(String),
}

impl FromStr for Selection {
    type Err = Error;

    /// The `@` may be left out before numbers.
    fn from_str(text: &str) -> Result<Selection, Error> {
        if let Some(name) = text.strip_prefix(GAME) {
            return Ok(Selection::Game(name.to_owned()));
        }
        let numbers = text.strip_prefix('@').unwrap_or(text);
        let (first, last) = numbers.split_once('-').unwrap_or((numbers, numbers));
        match (first.parse(), last.parse()) {
            (Ok(first), Ok(last)) if first <= last => Ok(Selection::Numbers(first..=last)),
            (Ok(first), Ok(last)) => {
                Err(Error::Invalid(format!("the range runs backwards: try @{last}-{first}")))
            }
            _ => Err(Error::Invalid(format!(
                "{} is no library number: write @24, @64-78, or {GAME}NAME for a saved game",
                Fault::quote(text).escape_debug()
            ))),
        }
    }
}

impl Selection {
    /// Whether some input is meant as a selection, be it a faulty one. A picture drawn with `@` is not.
    pub fn is_meant(input: &str) -> bool {
        let rest = input.strip_prefix('@');
        rest.is_some_and(|rest| !rest.contains(['@', '/', '.', '\n'])) || input.starts_with(GAME)
    }

    /// It as input for a [`Reader`](crate::read::Reader): a line of JSON for each puzzle. One that has
    /// no title gets its number for one.
    pub fn records(&self) -> Result<String, Error> {
        let entries: Vec<Entry> = match self {
            Selection::Numbers(numbers) if *numbers.start() < FIRST_OWN => {
                collection::select(numbers)?
            }
            #[cfg(feature = "store")]
            Selection::Numbers(numbers) => super::Store::locate().select(numbers)?,
            #[cfg(feature = "store")]
            Selection::Game(name) => {
                return Ok(format!("{}\n", super::Store::locate().game(name)?.position));
            }
            #[cfg(not(feature = "store"))]
            _ => return Err(Error::Unavailable("that needs the feature `store`".into())),
        };
        let line = |entry: Entry| {
            let mut record = entry.record().clone();
            if record["title"].is_null() {
                record["title"] = format!("#{}", entry.number()).into();
            }
            format!("{record}\n")
        };
        Ok(entries.into_iter().map(line).collect())
    }
}
