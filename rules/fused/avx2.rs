//! The kernel's lanes as one AVX2 register, for processors that have it.
//!
//! `Avx2` is private to this file, and only `explore` puts it to use. That function may be called
//! only where AVX2 is present, which is all that the intrinsics below require.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::grid::{Grid, LANES};
use super::lanes::Lanes;
use super::search;

/// [`search::explore`], compiled for AVX2.
#[target_feature(enable = "avx2")]
fn explore(grid: &mut Grid, guesses: u32, solutions: &mut [[u8; 81]; 2]) -> Option<usize> {
    search::explore::<Avx2>(grid, guesses, solutions)
}

/// The search in AVX2, if this processor has it and `HENCE_PORTABLE` is not set.
#[inline]
pub(super) fn detect() -> Option<search::Explore> {
    hence::rule::has_avx2().then_some(|grid, guesses, solutions| {
        // SAFETY: this closure is handed out only if AVX2 was detected.
        unsafe { explore(grid, guesses, solutions) }
    })
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

/// The shuffle that picks elements 1, 2, 0 and 3 of four.
const NEXT: i32 = 0b11_00_10_01;

impl Lanes for Avx2 {
    #[inline(always)]
    fn new(lanes: [u16; LANES]) -> Self {
        // SAFETY: both types are 32 bytes, and any bits are valid in either.
        Self(unsafe { transmute::<[u16; LANES], __m256i>(lanes) })
    }
    #[inline(always)]
    fn to_array(self) -> [u16; LANES] {
        // SAFETY: both types are 32 bytes, and any bits are valid in either.
        unsafe { transmute::<__m256i, [u16; LANES]>(self.0) }
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: AVX2 is present wherever an `Avx2` exists.
        Self(unsafe { _mm256_and_si256(self.0, other.0) })
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: AVX2 is present wherever an `Avx2` exists.
        Self(unsafe { _mm256_or_si256(self.0, other.0) })
    }
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: AVX2 is present wherever an `Avx2` exists.
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        // SAFETY: AVX2 is present wherever an `Avx2` exists.
        Self(unsafe { _mm256_add_epi16(self.0, other.0) })
    }
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        // SAFETY: AVX2 is present wherever an `Avx2` exists.
        Self(unsafe { _mm256_min_epu16(self.0, other.0) })
    }
    #[inline(always)]
    fn where_empty(self) -> Self {
        // SAFETY: AVX2 is present wherever an `Avx2` exists.
        Self(unsafe { _mm256_cmpeq_epi16(self.0, _mm256_setzero_si256()) })
    }
    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: AVX2 is present wherever an `Avx2` exists.
        unsafe { _mm256_testz_si256(self.0, self.0) == 0 }
    }
    #[inline(always)]
    fn next_in_band(self) -> Self {
        // SAFETY: AVX2 is present wherever an `Avx2` exists.
        Self(unsafe { _mm256_shufflehi_epi16::<NEXT>(_mm256_shufflelo_epi16::<NEXT>(self.0)) })
    }
    #[inline(always)]
    fn next_in_stack(self) -> Self {
        // SAFETY: AVX2 is present wherever an `Avx2` exists.
        Self(unsafe { _mm256_permute4x64_epi64::<NEXT>(self.0) })
    }
}
