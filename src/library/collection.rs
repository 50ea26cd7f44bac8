//! The built-in puzzles. A puzzle's number is its line, so finding one parses no other.

use std::ops::RangeInclusive;

use super::{Entry, Error, FIRST_OWN};

const PUZZLES: &str = include_str!("../../puzzles/library/puzzles.jsonl");

/// What `hence rate --format json` says of each, line for line.
const RATINGS: &str = include_str!("../../puzzles/library/ratings.jsonl");

/// How many puzzles the collection has. Their numbers run from 1 to this, and never change.
pub fn count() -> u32 {
    PUZZLES.lines().count() as u32
}

/// The collection's puzzle with this number.
pub fn entry(number: u32) -> Option<Entry> {
    let index = number.checked_sub(1)? as usize;
    Some(parse(number, PUZZLES.lines().nth(index)?, RATINGS.lines().nth(index)))
}

/// The whole collection, by number.
pub fn entries() -> impl Iterator<Item = Entry> {
    let mut ratings = RATINGS.lines();
    (1..).zip(PUZZLES.lines()).map(move |(number, record)| parse(number, record, ratings.next()))
}

/// The collection's puzzles with these numbers, which it must all have.
pub(super) fn select(numbers: &RangeInclusive<u32>) -> Result<Vec<Entry>, Error> {
    let entries: Option<_> = numbers.clone().map(entry).collect();
    entries.ok_or_else(|| missing(*numbers.start(), *numbers.end()))
}

pub(super) fn missing(first: u32, last: u32) -> Error {
    let count = count();
    Error::Missing(match first {
        FIRST_OWN.. if first == last => format!("you have no puzzle @{first}"),
        FIRST_OWN.. => format!("you have no puzzle from @{first} to @{last}"),
        _ => format!(
            "there is no puzzle @{}: the collection is @1-{count}, and your own start at @{FIRST_OWN}",
            if (1..=count).contains(&first) { last } else { first }
        ),
    })
}

/// A puzzle that was just appended has no rating yet.
fn parse(number: u32, record: &str, rating: Option<&str>) -> Entry {
    Entry::parse(number, record, rating.unwrap_or("{}")).expect("the collection is JSON")
}
