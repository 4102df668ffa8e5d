//! A network while it learns: its weights as floats, and the examples that it studies.

use fearless_simd::{Level, dispatch};

use super::features::{self, Features};
use super::network::{ROW, UNITS};
use crate::game::Random;

/// The lessons that are kept, and how many are studied for each new one.
const MEMORY: usize = 150_000;
const REPEATS: usize = 3;
/// The positions of a lesson met the same pieces, so the error that they share is mostly luck, and
/// only their differences decide a move. So only this share of the common error counts.
const COMMON_SHARE: f32 = 0.25;
/// No feature counts as rarer than this, which bounds how fast it learns.
const RAREST: f32 = 0.004;

pub struct Example {
    pub features: Features,
    /// In rows of garbage.
    pub value: f32,
}

/// Positions that one search had to choose between.
pub type Lesson = Vec<Example>;

pub struct Learner {
    weights: Vec<[f32; UNITS]>,
    /// How often each feature has been studied. A rare feature learns faster.
    seen: Vec<u64>,
    /// The examples that have been studied.
    studied: u64,
    lessons: Vec<Lesson>,
    added: usize,
    /// The lessons that have been added since the last study.
    fresh: usize,
    random: Random,
}

impl Learner {
    pub fn new(seed: u64) -> Self {
        let mut random = Random::new(seed);
        let mut unit = |_| random.below(1000) as f32 / 10_000.0 - 0.05;
        let weights = (0..features::COUNT).map(|_| std::array::from_fn(&mut unit)).collect();
        let seen = vec![0; features::COUNT];
        Self { weights, seen, studied: 0, lessons: Vec::new(), added: 0, fresh: 0, random }
    }

    /// The weights as a `Network` reads them.
    pub fn bytes(&self) -> Vec<u8> {
        let rounded =
            |weight: &f32| ((weight * ROW as f32 + 0.5_f32.copysign(*weight)) as i16).to_le_bytes();
        self.weights.as_flattened().iter().flat_map(rounded).collect()
    }

    /// Starts on new lessons, with only the weights kept.
    pub fn start_afresh(&mut self, seed: u64) {
        self.lessons.clear();
        self.added = 0;
        self.random = Random::new(seed);
    }

    /// Keeps a lesson, in place of the oldest.
    pub fn remember(&mut self, lesson: Lesson) {
        match self.lessons.get_mut(self.added % MEMORY) {
            Some(oldest) => *oldest = lesson,
            None => self.lessons.push(lesson),
        }
        self.added += 1;
        self.fresh += 1;
    }

    /// Studies lessons at random, in proportion to those that are new, by gradient descent.
    pub fn study(&mut self, rate: f32) {
        dispatch!(Level::new(), _ => self.descend(rate));
    }

    /// Wider vectors change only its speed, since they add in the same order.
    #[inline(always)]
    fn descend(&mut self, rate: f32) {
        let frequency = |seen: u64| seen as f32 / self.studied.max(1) as f32 + RAREST;
        let rates = Vec::from_iter(self.seen.iter().map(|&seen| rate / frequency(seen).sqrt()));
        let mut errors = Vec::new();
        for _ in 0..std::mem::take(&mut self.fresh) * REPEATS {
            let lesson = &self.lessons[self.random.below(self.lessons.len() as u64) as usize];
            errors.clear();
            for example in lesson {
                errors.push(error(&self.weights, example));
            }
            let common = errors.iter().map(|(error, _)| error).sum::<f32>() / errors.len() as f32;
            for (example, (error, slopes)) in lesson.iter().zip(&errors) {
                let error = error - (1.0 - COMMON_SHARE) * common;
                self.studied += 1;
                for feature in example.features.all().iter().copied().map(usize::from) {
                    self.seen[feature] += 1;
                    let step = rates[feature] * error;
                    for (weight, slope) in self.weights[feature].iter_mut().zip(slopes) {
                        *weight += step * slope;
                    }
                }
            }
        }
    }
}

/// How far the network's value is under the example's, and how that value changes with each unit.
#[inline(always)]
fn error(weights: &[[f32; UNITS]], example: &Example) -> (f32, [f32; UNITS]) {
    let mut units = [0.0; UNITS];
    for &feature in example.features.all() {
        for (unit, weight) in units.iter_mut().zip(&weights[usize::from(feature)]) {
            *unit += weight;
        }
    }
    let sign = |unit| if unit < UNITS / 2 { 1.0 } else { -1.0 };
    let slopes = std::array::from_fn(|unit| if units[unit] > 0.0 { sign(unit) } else { 0.0 });
    let value: f32 = units.iter().zip(slopes).map(|(unit, slope)| unit * slope).sum();
    (example.value - value, slopes)
}
