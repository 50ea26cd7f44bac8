//! The sets of different values that add up to a total.

use std::ops::Deref;
use std::sync::{Arc, LazyLock};

use super::{Graph, Value, Values};
use crate::language::{Phrase, phrase};

const DIGITS: usize = 9;

/// Those of the digits 1 to 9, by size and then by total. Nearly every sum is one of these.
static OF_DIGITS: LazyLock<Vec<Vec<Vec<Values>>>> = LazyLock::new(|| {
    let of_size = |len| (0..=45).map(move |total| list(DIGITS, len, total).unwrap_or_default());
    (0..=DIGITS).map(|len| of_size(len).collect()).collect()
});

/// The sets of one sum, which all like sums can share. Those with the lowest values come first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Combinations {
    OfDigits(&'static [Values]),
    Listed(Arc<[Values]>),
}

impl Default for Combinations {
    fn default() -> Self {
        Combinations::OfDigits(&[])
    }
}

impl Deref for Combinations {
    type Target = [Values];

    #[inline]
    fn deref(&self) -> &[Values] {
        match self {
            Combinations::OfDigits(sets) => sets,
            Combinations::Listed(sets) => sets,
        }
    }
}

/// Shows every set to `visit`, until that has seen enough. Neighbours in a list are much alike, so of a
/// long one, some that lie far apart are shown first, and again later.
#[inline]
pub(crate) fn visit_spread(sets: &[Values], mut visit: impl FnMut(Values) -> bool) {
    let mut sample = |count: usize| {
        let mut ranks = (1..=count).map(|rank| rank * 7919 % sets.len());
        sets.len() > 8 * count && ranks.any(|rank| visit(sets[rank]))
    };
    let _ = sets.len() > 100 && (sample(12) || sample(400)) || sets.iter().any(|&set| visit(set));
}

/// Every set of `len` of the first `values` values that adds up to `total`, unless there are more
/// than [`Graph::COMBINATION_LIMIT`].
pub(crate) fn combinations(values: usize, len: usize, total: u32) -> Option<Combinations> {
    if values != DIGITS {
        return list(values, len, total).map(|sets| Combinations::Listed(sets.into()));
    }
    let known = OF_DIGITS.get(len).and_then(|by_total| by_total.get(total as usize));
    Some(Combinations::OfDigits(known.map_or(&[], Vec::as_slice)))
}

/// Why `len` different cells of so many values cannot make a total.
pub(crate) fn check_sum(len: usize, values: usize, total: u32) -> Result<(), Phrase> {
    if len > values {
        return Err(phrase!(
            "it has {len} cells, and there are only {values} values",
            "il y a {len} cases, et seulement {values} valeurs"
        ));
    }
    match (len * (len + 1) / 2, len * (2 * values + 1 - len) / 2) {
        (least, most) if (least..=most).contains(&(total as usize)) => Ok(()),
        (_, most) if len == 1 => Err(phrase!(
            "its sum is {total}, and 1 cell allows 1 to {most}",
            "sa somme est {total}, et 1 case permet de 1 à {most}"
        )),
        (least, most) => Err(phrase!(
            "its sum is {total}, and {len} cells allow {least} to {most}",
            "sa somme est {total}, et {len} cases permettent de {least} à {most}"
        )),
    }
}

fn list(values: usize, len: usize, total: u32) -> Option<Vec<Values>> {
    let mut found = Vec::new();
    extend(Values::NONE, 1..values as u32 + 1, len as u32, total, &mut found);
    (found.len() <= Graph::COMBINATION_LIMIT).then_some(found)
}

/// Adds each way to take `len` more of `numbers`. The bounds are exact, so no branch is wasted.
fn extend(
    taken: Values,
    numbers: std::ops::Range<u32>,
    len: u32,
    total: u32,
    found: &mut Vec<Values>,
) {
    let Some(spare) = (numbers.len() as u32).checked_sub(len) else { return };
    let least = len * numbers.start + len * len.saturating_sub(1) / 2;
    if !(least..=least + len * spare).contains(&total) || found.len() > Graph::COMBINATION_LIMIT {
        return;
    }
    if len == 0 {
        return found.push(taken);
    }
    for next in numbers.clone().filter(|&next| next <= total) {
        let taken = taken | Values::only(Value::new(next as usize - 1));
        extend(taken, next + 1..numbers.end, len - 1, total - next, found);
    }
}

/// Adds to `taken` what singles leave of `left` within `set`, all of which the cells must hold,
/// and says whether they seem able to. This is nearly, but not quite, what they can really take.
#[inline]
pub(crate) fn add_within(set: u32, left: &[Values], taken: &mut [Values]) -> bool {
    let is_single = |values: u32| values & values.wrapping_sub(1) == 0;
    let (mut once, mut twice, mut singles) = (0, 0, 0);
    for left in left.iter().map(|left| left.0 & set) {
        let single = if is_single(left) { left } else { 0 };
        if left == 0 || singles & single != 0 {
            return false;
        }
        (singles, twice, once) = (singles | single, twice | once & left, once | left);
    }
    if once != set {
        return false;
    }
    let hidden = once & !twice;
    for (taken, left) in taken.iter_mut().zip(left.iter().map(|left| left.0 & set)) {
        let rest = if left & hidden != 0 { left & hidden } else { left & !singles };
        taken.0 |= if is_single(left) { left } else { rest };
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn combinations_are_the_subsets_with_that_total() {
        for values in [4, 9, 11] {
            let total = |set: Values| set.iter().map(Value::number).sum::<u32>();
            for (len, wanted) in (1..=values).flat_map(|len| (0..70).map(move |t| (len, t))) {
                let all = (0..1 << values).map(Values);
                let all: Vec<_> = all.filter(|&s| s.len() == len && total(s) == wanted).collect();
                let mut listed = combinations(values, len, wanted).unwrap().to_vec();
                listed.sort();
                assert_eq!(listed, all);
            }
        }
        assert!(combinations(32, 16, 264).is_none());
    }
}
