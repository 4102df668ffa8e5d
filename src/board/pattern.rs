//! A queue in which some pieces are drawn at random, and the queues that it stands for.

use super::Kind;

/// `count` different pieces out of `from`, in any order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draw {
    pub from: Vec<Kind>,
    pub count: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    pub draws: Vec<Draw>,
}

impl Pattern {
    /// Just this queue.
    pub fn of(kinds: &[Kind]) -> Self {
        Self { draws: kinds.iter().map(|&kind| Draw { from: vec![kind], count: 1 }).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.draws.is_empty()
    }

    /// Keeps only the first so many pieces of each queue.
    pub fn truncate(&mut self, mut pieces: usize) {
        for draw in &mut self.draws {
            draw.count = draw.count.min(pieces);
            pieces -= draw.count;
        }
        self.draws.retain(|draw| draw.count > 0);
    }

    /// How many queues there are, or `u64::MAX` if there are more.
    pub fn count(&self) -> u64 {
        let choices =
            self.draws.iter().flat_map(|draw| (1..=draw.from.len()).rev().take(draw.count));
        choices.fold(1, |count, choices| count.saturating_mul(choices as u64))
    }

    /// The queues in order, the last piece changing fastest. The index is under [`Self::count`].
    pub fn nth(&self, index: u64) -> Vec<Kind> {
        let mut later = self.count();
        self.queue(|choices| {
            later /= choices as u64;
            (index / later % choices as u64) as usize
        })
    }

    /// One queue. Where a piece could be any of several, `choose` picks a number under their count.
    pub fn queue(&self, mut choose: impl FnMut(usize) -> usize) -> Vec<Kind> {
        let mut queue = Vec::new();
        for draw in &self.draws {
            let mut left = draw.from.clone();
            for _ in 0..draw.count {
                queue.push(left.remove(if left.len() > 1 { choose(left.len()) } else { 0 }));
            }
        }
        queue
    }
}
