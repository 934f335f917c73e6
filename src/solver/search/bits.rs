//! Sets of small numbers, one word wide for ordinary games and wider for games of several packs.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Not};

/// A set of numbers below `64 * N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bits<const N: usize>(pub(crate) [u64; N]);

impl<const N: usize> Bits<N> {
    pub(crate) const EMPTY: Self = Self([0; N]);
    pub(crate) const CAPACITY: usize = 64 * N;

    #[inline]
    pub(crate) fn single(number: usize) -> Self {
        Self(from_fn(|word| u64::from(N == 1 || word == number / 64) << (number % 64)))
    }

    /// The numbers below `end`, which is below the capacity.
    #[inline]
    pub(crate) fn below(end: usize) -> Self {
        let partial = (1 << (end % 64)) - 1;
        Self(from_fn(|word| match if N == 1 { word } else { end / 64 } {
            last if word == last => partial,
            last if word < last => u64::MAX,
            _ => 0,
        }))
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    #[inline]
    pub(crate) fn contains(self, number: usize) -> bool {
        self.0[number / 64 % N] >> (number % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub(crate) fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub(crate) fn lowest(self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    #[inline]
    pub(crate) fn highest(self) -> Option<usize> {
        let word = self.0.iter().rposition(|&word| word != 0)?;
        Some(64 * word + self.0[word].ilog2() as usize)
    }

    /// Every number raised by `step`, from 1 to 63.
    #[inline]
    pub(crate) fn raised(self, step: usize) -> Self {
        let carry = |word: usize| if word == 0 { 0 } else { self.0[word - 1] >> (64 - step) };
        Self(from_fn(|word| self.0[word] << step | carry(word)))
    }

    /// Every number lowered by `step`, from 1 to 63.
    #[inline]
    pub(crate) fn lowered(self, step: usize) -> Self {
        let carry = |word: usize| if word + 1 == N { 0 } else { self.0[word + 1] << (64 - step) };
        Self(from_fn(|word| self.0[word] >> step | carry(word)))
    }

    /// The numbers, lowest first.
    #[inline]
    pub(crate) fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let number = self.lowest()?;
            let word = &mut self.0[number / 64 % N];
            *word &= *word - 1;
            Some(number)
        })
    }
}

impl<const N: usize> FromIterator<usize> for Bits<N> {
    fn from_iter<I: IntoIterator<Item = usize>>(numbers: I) -> Self {
        numbers.into_iter().fold(Self::EMPTY, |set, number| set | Self::single(number))
    }
}

impl<const N: usize> Not for Bits<N> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(u64::not))
    }
}

impl<const N: usize> BitOrAssign for Bits<N> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

macro_rules! word_by_word {
    ($($operator:ident $method:ident),*) => {$(
        impl<const N: usize> $operator for Bits<N> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    )*};
}

word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_work_across_words() {
        let set: Bits<3> = [0, 63, 64, 130].into_iter().collect();
        let numbers = |set: Bits<3>| set.iter().collect::<Vec<_>>();
        assert_eq!(numbers(set.raised(3)), [3, 66, 67, 133]);
        assert_eq!(numbers(set.lowered(3)), [60, 61, 127]);
        assert_eq!(numbers(set & Bits::below(64)), [0, 63]);
        assert_eq!(
            (set.len(), set.highest(), set.contains(64), set.contains(65)),
            (4, Some(130), true, false)
        );
    }
}
