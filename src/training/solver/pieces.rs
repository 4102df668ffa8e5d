//! The pieces that are left, packed into numbers that are quick to compare and to hash.

use crate::board::Kind;

const BITS: usize = 5;
const ONE: u128 = (1 << BITS) - 1;

/// Pieces in order, by their place in the set. With hold, either of the first two is played next.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sequence(u128);

impl Sequence {
    pub fn of(kinds: &[Kind]) -> Self {
        Self(
            kinds
                .iter()
                .rev()
                .fold(0, |sequence, kind| sequence << BITS | (kind.index() as u128 + 1)),
        )
    }

    /// The first piece, and the sequence without it.
    pub fn split(self) -> Option<(usize, Self)> {
        let first = (self.0 & ONE) as usize;
        Some((first.checked_sub(1)?, Self(self.0 >> BITS)))
    }

    /// The first two pieces change places, if there are two and they differ.
    pub fn swapped(self) -> Option<Self> {
        let first = self.0 & ONE;
        let second = self.0 >> BITS & ONE;
        let rest = self.0 >> (2 * BITS) << (2 * BITS);
        (second != 0 && second != first).then_some(Self(rest | first << BITS | second))
    }

    pub fn kinds(self) -> impl Iterator<Item = usize> {
        std::iter::successors(self.split(), |(_, rest)| rest.split()).map(|(kind, _)| kind)
    }

    pub fn counts(self) -> Counts {
        Counts(self.kinds().map(|kind| 1 << (kind * BITS)).sum())
    }
}

/// How many pieces there are of each kind, in no order.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Counts(u128);

impl Counts {
    pub fn without(self, kind: usize) -> Option<Self> {
        (self.0 >> (kind * BITS) & ONE != 0).then(|| Self(self.0 - (1 << (kind * BITS))))
    }
}
