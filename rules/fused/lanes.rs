//! The vector operations that the kernel is written in, and their portable form.
//!
//! Code that is generic over [`Lanes`] must be `#[inline(always)]`, and keep vector operations out
//! of closures. It can use AVX2 only once it is part of the one function that enables AVX2.

use std::array::from_fn;

use super::grid::{Grid, LANES};

/// A 16-bit number for each box. Operations work lane by lane unless they say otherwise.
pub(super) trait Lanes: Copy {
    fn new(lanes: [u16; LANES]) -> Self;
    fn to_array(self) -> [u16; LANES];
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    /// The bits of `self` that `other` lacks.
    fn without(self, other: Self) -> Self;
    /// The sum, which wraps.
    fn plus(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    /// All ones in the lanes that are zero, and zero in the rest.
    fn where_empty(self) -> Self;
    /// Whether any lane has a bit set.
    fn any(self) -> bool;
    /// Gives each box the lane of the box to its right, wrapping round the band.
    fn next_in_band(self) -> Self;
    /// Gives each box the lane of the box below it, wrapping round the stack.
    fn next_in_stack(self) -> Self;

    #[inline(always)]
    fn splat(bits: u16) -> Self {
        Self::new([bits; LANES])
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self.and(self.plus(Self::splat(u16::MAX)))
    }

    /// One vector for each spot of `grid`.
    #[inline(always)]
    fn load(grid: &Grid) -> [Self; 9] {
        let mut cells = [Self::splat(0); 9];
        for (cell, lanes) in cells.iter_mut().zip(&grid.0) {
            *cell = Self::new(*lanes);
        }
        cells
    }
}

/// Lanes as a plain array, for any processor.
#[derive(Clone, Copy)]
pub(super) struct Portable([u16; LANES]);

impl Portable {
    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(u16, u16) -> u16) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }
}

/// The next band or stack. The spare fourth one stays where it is.
const NEXT: [usize; 4] = [1, 2, 0, 3];

impl Lanes for Portable {
    #[inline(always)]
    fn new(lanes: [u16; LANES]) -> Self {
        Self(lanes)
    }
    #[inline(always)]
    fn to_array(self) -> [u16; LANES] {
        self.0
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.zip(other, u16::wrapping_add)
    }
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.zip(other, u16::min)
    }
    #[inline(always)]
    fn where_empty(self) -> Self {
        self.zip(self, |a, _| if a == 0 { u16::MAX } else { 0 })
    }
    #[inline(always)]
    fn any(self) -> bool {
        self.0.iter().fold(0, |all, lane| all | lane) != 0
    }
    #[inline(always)]
    fn next_in_band(self) -> Self {
        Self(from_fn(|lane| self.0[lane / 4 * 4 + NEXT[lane % 4]]))
    }
    #[inline(always)]
    fn next_in_stack(self) -> Self {
        Self(from_fn(|lane| self.0[NEXT[lane / 4] * 4 + lane % 4]))
    }
}
