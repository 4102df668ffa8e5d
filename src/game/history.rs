//! A list that grows for as long as a game lasts, and yet is cheap to copy.

use std::sync::Arc;

const CHUNK: usize = 512;

/// Copies share their items, in chunks, so a save or a checkpoint costs little in a long game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History<T> {
    /// All but the last are full, and none is empty.
    chunks: Vec<Arc<Vec<T>>>,
}

impl<T> Default for History<T> {
    fn default() -> Self {
        Self { chunks: Vec::new() }
    }
}

impl<T: Copy + PartialEq> History<T> {
    pub fn len(&self) -> usize {
        self.chunks.last().map_or(0, |last| (self.chunks.len() - 1) * CHUNK + last.len())
    }

    pub fn get(&self, index: usize) -> Option<T> {
        self.chunks.get(index / CHUNK)?.get(index % CHUNK).copied()
    }

    pub fn last(&self) -> Option<T> {
        self.chunks.last()?.last().copied()
    }

    pub fn iter(&self) -> impl Iterator<Item = T> {
        self.iter_from(0)
    }

    pub fn iter_from(&self, first: usize) -> impl Iterator<Item = T> {
        let chunks = self.chunks.iter().skip(first / CHUNK);
        chunks.flat_map(|chunk| chunk.iter().copied()).skip(first % CHUNK)
    }

    pub fn push(&mut self, item: T) {
        match self.chunks.last_mut() {
            Some(last) if last.len() < CHUNK => Arc::make_mut(last).push(item),
            _ => self.chunks.push(Arc::new(vec![item])),
        }
    }

    pub fn truncate(&mut self, length: usize) {
        self.chunks.truncate(length.div_ceil(CHUNK));
        if let Some(last) = self.chunks.get_mut(length / CHUNK) {
            Arc::make_mut(last).truncate(length % CHUNK);
        }
    }

    /// How many items pass a test that holds for a first stretch only.
    pub fn partition_point(&self, passes: impl Fn(&T) -> bool) -> usize {
        let whole = self.chunks.partition_point(|chunk| chunk.last().is_some_and(&passes));
        match self.chunks.get(whole) {
            Some(chunk) => whole * CHUNK + chunk.partition_point(passes),
            None => self.len(),
        }
    }

    /// How many of the first items are the same in both.
    pub fn common_start(&self, other: &Self) -> usize {
        let pairs = self.chunks.iter().zip(&other.chunks);
        let shared = pairs.take_while(|(left, right)| Arc::ptr_eq(left, right)).count();
        let shared = (shared * CHUNK).min(self.len());
        let rest = self.iter_from(shared).zip(other.iter_from(shared));
        shared + rest.take_while(|(left, right)| left == right).count()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(100))]

        #[test]
        fn a_copy_that_is_cut_and_extended_leaves_the_first_alone(
            length in prop_oneof![0..1600_usize, Just(CHUNK)],
            cut in prop_oneof![0..1600_usize, Just(CHUNK)],
            added in 0..600_usize,
        ) {
            let mut first = History::default();
            (0..length).for_each(|item| first.push(item));
            let mut copy = first.clone();
            let kept = cut.min(length);
            copy.truncate(cut);
            (0..added).for_each(|item| copy.push(5000 + item));
            prop_assert!(first.iter().eq(0..length));
            prop_assert!(copy.iter().eq((0..kept).chain(5000..5000 + added)));
            prop_assert_eq!((copy.len(), copy.common_start(&first)), (kept + added, kept));
            prop_assert_eq!(copy.partition_point(|&item| item < 5000), kept);
        }
    }
}
