//! A set of cells from anywhere in the grid: a bitboard.

use std::array;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use bitvec::array::BitArray;

use super::{Candidate, CellId, Value, ones};

/// The word counts that [`Cells`] comes in. A graph uses the first that holds all its cells.
#[doc(hidden)]
pub const WIDTHS: [usize; 3] = [2, 10, 128];

/// A set of cells in `W` machine words. The engine chooses `W` for each puzzle.
///
/// `|` is union, `&` intersection and `-` difference.
// bitvec's own operators cost over ten times raw words, so those of this type work on the words.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cells<const W: usize>(BitArray<[u64; W]>);

impl<const W: usize> Cells<W> {
    /// The empty set.
    pub const NONE: Self = Self(BitArray::ZERO);

    /// The set that the first `W` of these words spell.
    #[inline]
    pub(crate) fn load(words: &[u64]) -> Self {
        let words = &words[..W];
        Self(BitArray::new(array::from_fn(|i| words[i])))
    }

    #[inline]
    fn zip(self, other: Self, op: impl Fn(u64, u64) -> u64) -> Self {
        Self(BitArray::new(array::from_fn(|i| op(self.0.data[i], other.0.data[i]))))
    }

    /// The set of this one cell.
    #[inline]
    pub fn only(cell: CellId) -> Self {
        let word = |i| u64::from(i == cell.index() / 64) << (cell.index() % 64);
        Self(BitArray::new(array::from_fn(word)))
    }

    /// How many cells it has.
    #[inline]
    pub fn len(self) -> usize {
        self.0.data.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether it has no cell.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.data.iter().fold(0, |any, word| any | word) == 0
    }

    /// Whether it has this cell.
    #[inline]
    pub fn contains(self, cell: CellId) -> bool {
        self.0.data[cell.index() / 64] >> (cell.index() % 64) & 1 == 1
    }

    /// Whether all its cells are in `other`.
    #[inline]
    pub fn within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// Its first cell.
    #[inline]
    pub fn first(self) -> Option<CellId> {
        self.iter().next()
    }

    /// Its cells, in order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = CellId> + Clone {
        let (words, mut at, mut rest) = (self.0.data, 0, ones(self.0.data[0]));
        // Two words go as one number, which spares a branch that no predictor could guess.
        let mut both = u128::from(words[W - 1]) << 64 | u128::from(words[0]);
        std::iter::from_fn(move || {
            if W == 2 {
                let cell = (both != 0).then(|| CellId::new(both.trailing_zeros() as usize))?;
                both &= both - 1;
                return Some(cell);
            }
            loop {
                if let Some(bit) = rest.next() {
                    return Some(CellId::new(at * 64 + bit));
                }
                at += 1;
                rest = ones(*words.get(at)?);
            }
        })
    }

    /// The candidates for `value` in these cells.
    #[inline]
    pub fn with(self, value: Value) -> impl Iterator<Item = Candidate> + Clone {
        self.iter().map(move |cell| Candidate::new(cell, value))
    }
}

impl<const W: usize> PartialEq for Cells<W> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0.data == other.0.data
    }
}

impl<const W: usize> Eq for Cells<W> {}

impl<const W: usize> FromIterator<CellId> for Cells<W> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = CellId>>(cells: I) -> Self {
        let mut set = Self::NONE;
        if W == 2 {
            return cells.into_iter().fold(set, |set, cell| set | Self::only(cell));
        }
        for cell in cells {
            set.0.data[cell.index() / 64] |= 1 << (cell.index() % 64);
        }
        set
    }
}

impl<const W: usize> BitOr for Cells<W> {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl<const W: usize> BitOrAssign for Cells<W> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const W: usize> BitAnd for Cells<W> {
    type Output = Self;
    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl<const W: usize> Sub for Cells<W> {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}
