//! A set of places for each of a piece's four facings. Each set is one long number, so a shift
//! moves all its places at once, and the four lie side by side in the processor's vectors.
//!
//! Every method is inlined, since only then is it compiled for the vectors that its caller chose.

use std::ops::{BitAnd, BitOr, Not};

use fearless_simd::prelude::*;
use fearless_simd::{i64x4, u64x4};

use crate::board::{Facing, Turn, columns};

/// One word of each facing's number.
pub type Lanes = [u64; 4];

/// Sets the bits of a row in a long number, from this bit up.
#[inline(always)]
pub fn add_row(words: &mut [u64], bit: i32, row: u64) {
    let index = (bit >> 6) as usize;
    words[index] |= row << (bit & 63);
    if let Some(next) = words.get_mut(index + 1) {
        *next |= row >> 1 >> (!bit & 63);
    }
}

/// A move of every bit, by its own amount for each facing.
#[derive(Clone, Copy)]
pub struct Shift {
    /// Up by so many bits, less than a word.
    bits: Lanes,
    /// Then up by so many words, or down if this is negative.
    words: [i64; 4],
}

impl Shift {
    /// A positive amount is upward.
    pub fn each_by(amounts: [i32; 4]) -> Self {
        Self {
            bits: amounts.map(|amount| (amount & 63) as u64),
            words: amounts.map(|amount| (amount >> 6).into()),
        }
    }

    #[inline(always)]
    pub fn by(amount: i32) -> Self {
        Self { bits: [(amount & 63) as u64; 4], words: [(amount >> 6).into(); 4] }
    }
}

/// `N` words for each facing, the lowest first.
#[derive(Clone, Copy)]
pub struct Bits<S: Simd, const N: usize>([u64x4<S>; N]);

impl<S: Simd, const N: usize> Bits<S, N> {
    /// So few words are used only where no shift is by more than a word.
    const IS_SHORT: bool = N <= 6;

    #[inline(always)]
    pub fn none(simd: S) -> Self {
        Self([u64x4::splat(simd, 0); N])
    }

    /// The first `N` of these words.
    #[inline(always)]
    pub fn of(simd: S, words: &[Lanes]) -> Self {
        let mut bits = Self::none(simd);
        for (word, &lanes) in bits.0.iter_mut().zip(&words[..N]) {
            *word = lanes.simd_into(simd);
        }
        bits
    }

    /// The same number for every facing.
    #[inline(always)]
    pub fn all(simd: S, words: &[u64; N]) -> Self {
        let mut bits = Self::none(simd);
        for (word, &each) in bits.0.iter_mut().zip(words) {
            *word = u64x4::splat(simd, each);
        }
        bits
    }

    /// All the bits under bit `end`.
    #[inline(always)]
    pub fn under(simd: S, end: i32) -> Self {
        let word = |index| !u64::MAX.unbounded_shl((end - 64 * index as i32).max(0) as u32);
        Self::all(simd, &std::array::from_fn(word))
    }

    #[inline(always)]
    pub fn has(&self, facing: Facing, bit: i32) -> bool {
        let word = self.0.get((bit >> 6) as usize);
        word.is_some_and(|word| word[facing.index()] >> (bit & 63) & 1 == 1)
    }

    #[inline(always)]
    pub fn set(&mut self, facing: Facing, bit: i32) {
        self.0[(bit >> 6) as usize][facing.index()] |= 1 << (bit & 63);
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        let mut all = self.0[0];
        for word in self.0 {
            all |= word;
        }
        !all.simd_eq(0).all_true()
    }

    /// Visits one facing's bits, from the lowest.
    #[inline(always)]
    pub fn for_each(&self, facing: Facing, mut visit: impl FnMut(i32)) {
        for (index, word) in (0..).zip(&self.0) {
            for bit in columns(word[facing.index()]) {
                visit(64 * index + bit);
            }
        }
    }

    #[cfg(feature = "bench")]
    #[inline(always)]
    pub fn count(self) -> u64 {
        let mut count = 0;
        for word in self.0 {
            count += word.count_ones().reduce_sum();
        }
        count
    }

    /// Empties the facings whose lane is zero, and keeps those whose lane is all ones.
    #[inline(always)]
    pub fn only(mut self, facings: Lanes) -> Self {
        for word in &mut self.0 {
            *word &= u64x4::simd_from(word.simd, facings);
        }
        self
    }

    /// Gives each facing's number to the facing that this turn leads to.
    #[inline(always)]
    pub fn turned(mut self, turn: Turn) -> Self {
        for word in &mut self.0 {
            *word = match turn {
                Turn::Clockwise => word.slide::<3>(*word),
                Turn::Anticlockwise => word.slide::<1>(*word),
                Turn::Flip => word.slide::<2>(*word),
            };
        }
        self
    }

    #[inline(always)]
    pub fn moved(self, shift: &Shift) -> Self {
        if !Self::IS_SHORT {
            return self.moved_far(shift);
        }
        let simd = self.0[0].simd;
        let is_down = i64x4::simd_from(simd, shift.words).simd_lt(0);
        let bits = shift.bits.simd_into(simd);
        let mut moved = self;
        for (index, word) in (0..).zip(&mut moved.0) {
            *word =
                is_down.select(self.raised_word(index + 1, bits), self.raised_word(index, bits));
        }
        moved
    }

    /// Inlined, this would be most of the flood's code. So it chooses the vectors again.
    #[inline(never)]
    fn moved_far(&self, shift: &Shift) -> Self {
        let simd = self.0[0].simd;
        simd.vectorize(
            #[inline(always)]
            || {
                let words = i64x4::simd_from(simd, shift.words);
                let bits = shift.bits.simd_into(simd);
                let mut moved = *self;
                for by in words.reduce_min()..words.reduce_max() + 1 {
                    let is_moved = words.simd_eq(by);
                    for (index, word) in (0..).zip(&mut moved.0) {
                        *word = is_moved.select(self.raised_word(index - by, bits), *word);
                    }
                }
                moved
            },
        )
    }

    /// One word of the numbers, once they are moved up by less than a word.
    #[inline(always)]
    fn raised_word(&self, index: i64, bits: u64x4<S>) -> u64x4<S> {
        let mut word = u64x4::splat(bits.simd, 0);
        if let Some(&own) = self.0.get(index as usize) {
            word = own << bits;
        }
        if let Some(&under) = self.0.get((index - 1) as usize) {
            // A shift by a whole word is not defined, so this takes two.
            word |= (under >> 1) >> (bits ^ 63);
        }
        word
    }
}

impl<S: Simd, const N: usize> BitAnd for Bits<S, N> {
    type Output = Self;

    #[inline(always)]
    fn bitand(mut self, other: Self) -> Self {
        for index in 0..N {
            self.0[index] &= other.0[index];
        }
        self
    }
}

impl<S: Simd, const N: usize> BitOr for Bits<S, N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(mut self, other: Self) -> Self {
        for index in 0..N {
            self.0[index] |= other.0[index];
        }
        self
    }
}

impl<S: Simd, const N: usize> Not for Bits<S, N> {
    type Output = Self;

    #[inline(always)]
    fn not(mut self) -> Self {
        for word in &mut self.0 {
            *word = !*word;
        }
        self
    }
}
