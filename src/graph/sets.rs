//! Sets that fit in one machine word: values, and spots within a unit.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use super::{Candidate, CellId, Value};

/// The numbers of a word's set bits, lowest first.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

/// How many bits each small number has. A portable build has no instruction that counts them.
static SIZES: [u8; 1 << 12] = {
    let (mut sizes, mut set) = ([0; 1 << 12], 0);
    while set < sizes.len() {
        sizes[set] = set.count_ones() as u8;
        set += 1;
    }
    sizes
};

macro_rules! word_set {
    ($(#[$doc:meta])* $set:ident of $item:ty, $wrap:expr, $unwrap:expr) => {
        $(#[$doc])*
        ///
        /// `|` is union, `&` intersection and `-` difference.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $set(pub(crate) u32);

        impl $set {
            /// The empty set.
            pub const NONE: Self = Self(0);

            /// The set of this one member.
            #[inline]
            pub fn only(member: $item) -> Self {
                Self(1 << $unwrap(member))
            }

            /// One bit for each member, with the first possible one lowest.
            #[inline]
            pub fn bits(self) -> u32 {
                self.0
            }

            /// How many members it has.
            #[inline]
            pub fn len(self) -> usize {
                SIZES.get(self.0 as usize).map_or_else(|| self.0.count_ones() as usize, |&n| n.into())
            }

            /// Whether it has no member.
            #[inline]
            pub fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// Whether it has this member.
            #[inline]
            pub fn contains(self, member: $item) -> bool {
                self.0 >> $unwrap(member) & 1 == 1
            }

            /// Whether all its members are in `other`.
            #[inline]
            pub fn within(self, other: Self) -> bool {
                self.0 & !other.0 == 0
            }

            /// Its lowest member.
            #[inline]
            pub fn first(self) -> Option<$item> {
                self.iter().next()
            }

            /// Its highest member.
            #[inline]
            pub fn last(self) -> Option<$item> {
                self.0.checked_ilog2().map(|bit| $wrap(bit as usize))
            }

            /// Its member, if it has exactly one.
            #[inline]
            pub fn single(self) -> Option<$item> {
                self.first().filter(|_| self.0 & self.0.wrapping_sub(1) == 0)
            }

            /// Its members, lowest first.
            #[inline]
            pub fn iter(self) -> impl Iterator<Item = $item> + Clone {
                ones(self.0.into()).map($wrap)
            }
        }

        impl FromIterator<$item> for $set {
            #[inline]
            fn from_iter<I: IntoIterator<Item = $item>>(members: I) -> Self {
                members.into_iter().fold(Self::NONE, |set, member| set | Self::only(member))
            }
        }

        impl BitOr for $set {
            type Output = Self;
            #[inline]
            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl BitOrAssign for $set {
            #[inline]
            fn bitor_assign(&mut self, other: Self) {
                self.0 |= other.0;
            }
        }

        impl BitAnd for $set {
            type Output = Self;
            #[inline]
            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }

        impl Sub for $set {
            type Output = Self;
            #[inline]
            fn sub(self, other: Self) -> Self {
                Self(self.0 & !other.0)
            }
        }
    };
}

word_set! {
    /// A set of values, such as the candidates of a cell.
    Values of Value, Value::new, Value::index
}

word_set! {
    /// Some cells of one all-different unit, each named by its rank in that unit.
    Spots of usize, usize::from, usize::from
}

impl Values {
    /// These values as candidates of `cell`.
    #[inline]
    pub fn at(self, cell: CellId) -> impl Iterator<Item = Candidate> + Clone {
        self.iter().map(move |value| Candidate::new(cell, value))
    }
}
