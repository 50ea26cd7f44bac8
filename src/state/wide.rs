//! A set of positions along a line, as one integer of `N` words.

use std::ops::{BitAnd, BitOr, Shl, Shr, Sub};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Wide<const N: usize>(pub [u64; N]);

impl<const N: usize> PartialEq for Wide<N> {
    /// Arrays are compared by a call, which takes the words out of their registers.
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (0..N).fold(0, |differ, i| differ | self.0[i] ^ other.0[i]) == 0
    }
}

impl<const N: usize> Wide<N> {
    pub const NONE: Self = Self([0; N]);

    #[inline(always)]
    pub fn only(position: usize) -> Self {
        Self::NONE.each(|i, _| u64::from(i == position / 64) << (position % 64))
    }

    #[inline(always)]
    pub fn contains(self, position: usize) -> bool {
        self.0[position / 64 % N] >> (position % 64) & 1 == 1
    }

    /// The lowest and the highest position.
    #[inline(always)]
    pub fn ends(self) -> Option<(usize, usize)> {
        let low = self.0.iter().position(|&word| word != 0)?;
        let high = self.0.iter().rposition(|&word| word != 0)?;
        let first = low * 64 + self.0[low].trailing_zeros() as usize;
        Some((first, high * 64 + self.0[high].ilog2() as usize))
    }

    /// These positions, and all that lie further on across cells of `free`. The carry of one
    /// addition sweeps each run of free cells.
    #[inline(always)]
    pub fn sweep_up(self, free: Self) -> Self {
        let mut carry = false;
        self.each(|i, _| {
            let sum;
            (sum, carry) = (self.0[i] & free.0[i]).carrying_add(free.0[i], carry);
            (sum ^ free.0[i]) | self.0[i]
        })
    }

    /// These positions, and all that lead to them across cells of `free`. Carries do not run this
    /// way, so the stride doubles until no run of free cells is that long.
    #[inline(always)]
    pub fn sweep_down(mut self, mut free: Self) -> Self {
        let mut stride = 1;
        // On one word, rounds that do nothing cost less than a branch that is hard to guess.
        while N == 1 && stride < 16 || free != Self::NONE {
            self = self | (free & (self >> stride));
            free = free & (free >> stride);
            stride *= 2;
        }
        self
    }

    /// The starts of runs of `len` positions.
    #[inline(always)]
    pub fn run_starts(self, len: usize) -> Self {
        self.doubling(len, |set, stride| set & (set >> stride))
    }

    /// What runs of `len` positions cover from these starts.
    #[inline(always)]
    pub fn run_cover(self, len: usize) -> Self {
        self.doubling(len, |set, stride| set | (set << stride))
    }

    #[inline(always)]
    fn doubling(mut self, len: usize, extend: impl Fn(Self, usize) -> Self) -> Self {
        let mut done = 1;
        for _ in 0..if N == 1 { 2 } else { 0 } {
            let stride = done.min(len.saturating_sub(done));
            self = extend(self, stride);
            done += stride;
        }
        while done < len {
            let stride = done.min(len - done);
            self = extend(self, stride);
            done += stride;
        }
        self
    }

    /// Each word anew. Unlike `array::from_fn`, a loop is sure to be inlined.
    #[inline(always)]
    fn each(mut self, mut new: impl FnMut(usize, u64) -> u64) -> Self {
        for i in 0..N {
            self.0[i] = new(i, self.0[i]);
        }
        self
    }

    /// The word at `index`, which may lie outside on either side.
    #[inline(always)]
    fn word(&self, index: usize) -> u128 {
        self.0.get(index).map_or(0, |&word| word.into())
    }
}

impl<const N: usize> Shl<usize> for Wide<N> {
    type Output = Self;
    #[inline(always)]
    fn shl(self, by: usize) -> Self {
        if N == 1 {
            return Self([self.0[0].unbounded_shl(by as u32); N]);
        } else if by < 64 {
            let below = |i: usize| if i == 0 { 0 } else { self.0[i - 1] >> 1 >> (63 - by) };
            return self.each(|i, word| word << by | below(i));
        }
        self.each(|i, _| {
            let from = i.wrapping_sub(by / 64);
            ((self.word(from) << 64 | self.word(from.wrapping_sub(1))) << (by % 64) >> 64) as u64
        })
    }
}

impl<const N: usize> Shr<usize> for Wide<N> {
    type Output = Self;
    #[inline(always)]
    fn shr(self, by: usize) -> Self {
        if N == 1 {
            return Self([self.0[0].unbounded_shr(by as u32); N]);
        } else if by < 64 {
            let above = |i: usize| if i + 1 == N { 0 } else { self.0[i + 1] << 1 << (63 - by) };
            return self.each(|i, word| word >> by | above(i));
        }
        self.each(|i, _| {
            let from = i + by / 64;
            ((self.word(from + 1) << 64 | self.word(from)) >> (by % 64)) as u64
        })
    }
}

impl<const N: usize> BitAnd for Wide<N> {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.each(|i, word| word & other.0[i])
    }
}

impl<const N: usize> BitOr for Wide<N> {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.each(|i, word| word | other.0[i])
    }
}

impl<const N: usize> Sub for Wide<N> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.each(|i, word| word & !other.0[i])
    }
}
