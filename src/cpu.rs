//! Vector code, chosen at run time.
//!
//! The default build assumes only what every processor of its kind has. On x86-64 that leaves out
//! AVX2 and the instructions that count and shift bits, so hot loops are compiled twice.
#![allow(unsafe_code)]

use std::sync::LazyLock;

use wide::i16x32;

/// Whether the processor has all that `with_avx2` enables, and `HENCE_PORTABLE` is not set.
static AVX2: LazyLock<bool> = LazyLock::new(|| {
    cfg_select! {
        target_arch = "x86_64" => {
            is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("popcnt")
                && std::env::var_os("HENCE_PORTABLE").is_none()
        }
        _ => false,
    }
});

/// Whether code may use AVX2, BMI1, BMI2, LZCNT and POPCNT: the processor has them all, and the
/// variable `HENCE_PORTABLE` is not set. It is for a plugin that has intrinsics of its own.
#[inline]
pub fn has_avx2() -> bool {
    *AVX2
}

/// Runs `work`, compiled for the best instructions that this processor has.
///
/// Only what is inlined into it gains, so mark the closure `#[inline(always)]`. It pays for loops
/// over arrays of words. Setting the variable `HENCE_PORTABLE` turns it off.
///
/// ```
/// let words = [0b101u64; 64];
/// let ones = hence::rule::vectorised(
///     #[inline(always)]
///     || words.iter().map(|word| word.count_ones()).sum::<u32>(),
/// );
/// assert_eq!(ones, 128);
/// ```
#[inline(always)]
pub fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    Vectors::best().run(
        #[inline(always)]
        |_| work(),
    )
}

/// The vector instructions to use. Only [`Vectors::best`] makes one that says AVX2.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Vectors {
    avx2: bool,
}

/// What became of 32 sets that lost some members, a bit to each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Erased {
    pub untouched: u32,
    pub at_most_one: u32,
    pub empty: u32,
}

impl Vectors {
    #[inline]
    pub fn best() -> Vectors {
        Vectors { avx2: *AVX2 }
    }

    /// Runs `work`, compiled for these instructions. The value that it is given is a constant there.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce(Vectors) -> R) -> R {
        #[inline(never)]
        fn portably<R>(work: impl FnOnce(Vectors) -> R) -> R {
            work(Vectors { avx2: false })
        }

        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            fn with_avx2<R>(work: impl FnOnce(Vectors) -> R) -> R {
                work(Vectors { avx2: true })
            }
            // SAFETY: `avx2` is set only once each of those features has been detected.
            return unsafe { with_avx2(work) };
        }
        portably(work)
    }

    /// Takes the bits of `gone` out of each lane of `sets`.
    #[inline(always)]
    pub fn erase(self, sets: &mut i16x32, gone: &i16x32) -> Erased {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            use std::arch::x86_64::*;
            use std::mem::transmute;

            // SAFETY: `avx2` is set only once AVX2 has been detected. An `i16x32` and two `__m256i`
            // are both 64 bytes, and any bits are valid in either.
            return unsafe {
                macro_rules! zeros {
                    ($low:expr, $high:expr) => {{
                        let bytes = _mm256_packs_epi16($low, $high);
                        let zeros = _mm256_cmpeq_epi8(bytes, _mm256_setzero_si256());
                        _mm256_movemask_epi8(_mm256_permute4x64_epi64::<0b11_01_10_00>(zeros))
                            as u32
                    }};
                }
                let [a, b] = transmute::<i16x32, [__m256i; 2]>(*sets);
                let [x, y] = transmute::<i16x32, [__m256i; 2]>(*gone);
                let (low, high) = (_mm256_andnot_si256(x, a), _mm256_andnot_si256(y, b));
                *sets = transmute::<[__m256i; 2], i16x32>([low, high]);
                let minus_one = _mm256_set1_epi16(-1);
                Erased {
                    untouched: zeros!(_mm256_and_si256(x, a), _mm256_and_si256(y, b)),
                    at_most_one: zeros!(
                        _mm256_and_si256(low, _mm256_add_epi16(low, minus_one)),
                        _mm256_and_si256(high, _mm256_add_epi16(high, minus_one))
                    ),
                    empty: zeros!(low, high),
                }
            };
        }
        let zeros = |lanes: i16x32| lanes.simd_eq(i16x32::splat(0)).to_bitmask();
        let (untouched, left) = (zeros(*sets & *gone), *sets & !*gone);
        *sets = left;
        Erased {
            untouched,
            at_most_one: zeros(left & (left - i16x32::splat(1))),
            empty: zeros(left),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_vectors_erase_as_the_portable_ones_do() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let mut sparse = || rng.i16(..) & rng.i16(..) & rng.i16(..);
            let [sets, gone] = [(); 2].map(|()| i16x32::from_array([(); 32].map(|()| sparse())));
            let [portable, best] = [Vectors::default(), Vectors::best()].map(|vectors| {
                let mut left = sets;
                (vectors.run(|vectors| vectors.erase(&mut left, &gone)), left.to_array())
            });
            assert_eq!(portable, best);
            assert_eq!(portable.1, (sets & !gone).to_array());
        }
    }
}
