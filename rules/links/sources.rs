//! Suppositions that a breadth-first search follows side by side, in one vector.

/// How many sources travel together.
pub const LANES: usize = 256;

/// Some of those, a bit to each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct Sources(pub [u64; LANES / 64]);

impl Sources {
    #[inline(always)]
    pub fn zip(self, other: Self, op: impl Fn(u64, u64) -> u64) -> Self {
        let ([a, b, c, d], [w, x, y, z]) = (self.0, other.0);
        Self([op(a, w), op(b, x), op(c, y), op(d, z)])
    }

    #[inline(always)]
    pub fn add(&mut self, other: Self) {
        *self = self.zip(other, |a, b| a | b);
    }

    #[inline]
    pub fn insert(&mut self, source: usize) {
        self.0[source % LANES / 64] |= 1 << (source % 64);
    }

    #[inline]
    pub fn contains(&self, source: usize) -> bool {
        self.0[source % LANES / 64] >> (source % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }
}
