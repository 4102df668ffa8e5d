//! A review in a few figures.

use std::cmp::Reverse;

use super::{Grade, Graded, Reason, Review};

const MOMENTS: usize = 3;
/// A placement that loses this much scores nothing for accuracy.
const WORTHLESS: i32 = 100;

impl Review {
    /// In percent. There is none for a game with no pieces.
    pub fn accuracy(&self) -> Option<f64> {
        let score = |graded: &Graded| i64::from(WORTHLESS - graded.loss.min(WORTHLESS));
        let scored: i64 = self.graded.iter().map(score).sum();
        let most = i64::from(WORTHLESS) * self.graded.len() as i64;
        let tenths = (1000 * scored).checked_div(most)?;
        Some(tenths as f64 / 10.0)
    }

    pub fn count(&self, grade: Grade) -> usize {
        self.graded.iter().filter(|graded| graded.grade == grade).count()
    }

    pub fn finesse_faults(&self) -> usize {
        self.graded.iter().filter(|graded| graded.fault.is_some()).count()
    }

    /// The inaccuracies or worse that cost most, each with its index, the dearest first.
    pub fn costliest(&self) -> Vec<(usize, Reason)> {
        let all = self.graded.iter().enumerate();
        let mut moments = Vec::from_iter(all.filter_map(|(index, one)| Some((index, one.reason?))));
        moments.sort_by_key(|&(index, _)| Reverse(self.graded[index].loss));
        moments.truncate(MOMENTS);
        moments
    }

    /// The kind of fault that was made most often, and how often.
    pub fn commonest_fault(&self) -> Option<(&'static str, usize)> {
        let mut faults =
            Vec::from_iter(self.graded.iter().filter_map(|one| Some(one.reason?.fault())));
        faults.sort_unstable();
        faults
            .chunk_by(|a, b| a == b)
            .map(|same| (same[0], same.len()))
            .max_by_key(|&(_, count)| count)
    }
}
