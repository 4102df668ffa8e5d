//! How the network learns: it plays, and is pulled towards what a search from each position finds.

use std::sync::Arc;

use super::Profile;
use super::features::{self, Features, Scene, WIDTH};
use super::judge::Style;
use super::network::{Network, ROW, UNITS};
use super::search::{Beam, Limit};
use crate::board::{Kind, Shapes, Stack};
use crate::budget::Budget;
use crate::game::{Mode, Random, Rules, Streak};
use crate::moves::{Position, View};

const GAME_PIECES: usize = 200;
const BEAM_WIDTH: usize = 4;
/// The examples that are kept, and how many are studied for each new one.
const MEMORY: usize = 800_000;
const REPEATS: usize = 5;
/// What the rules of thumb give for a row of garbage.
const TAUGHT_ROW: i32 = 100;

/// A stretch of training.
#[derive(Clone, Copy, Debug)]
struct Stage {
    /// It learns from the rules of thumb, and not yet from its own play.
    is_taught: bool,
    games: u32,
    depth: usize,
    /// How far each example pulls the weights.
    rate: f32,
    /// The value of topping out, in rows of garbage.
    defeat: f32,
}

const fn stage(games: u32, depth: usize, rate: f32, defeat: f32) -> Stage {
    Stage { is_taught: false, games, depth, rate, defeat }
}

/// A defeat gets dearer as the play gets better, so that it stays well under the worst that the
/// network expects of staying alive.
const STAGES: [Stage; 5] = [
    Stage { is_taught: true, ..stage(800, 2, 30e-6, -30.0) },
    stage(6000, 3, 20e-6, -30.0),
    stage(2000, 2, 15e-6, -42.0),
    stage(6000, 3, 12e-6, -42.0),
    stage(8000, 3, 6e-6, -60.0),
];

/// Trains a network from nothing, and gives the contents of `network.bin`.
pub fn train() -> Vec<u8> {
    let mut trainer = Trainer::new(1 << 40);
    STAGES.into_iter().for_each(|stage| trainer.train(stage));
    trainer.bytes()
}

struct Example {
    features: Features,
    value: f32,
}

struct Trainer {
    weights: Vec<[f32; UNITS]>,
    /// How often each feature has been studied, and all examples. A rare feature learns faster.
    seen: Vec<u64>,
    studied: u64,
    examples: Vec<Example>,
    added: usize,
    random: Random,
}

impl Trainer {
    fn new(seed: u64) -> Self {
        let mut random = Random::new(seed);
        let mut unit = |_| random.below(1000) as f32 / 10_000.0 - 0.05;
        let weights = (0..features::COUNT).map(|_| std::array::from_fn(&mut unit)).collect();
        let seen = vec![0; features::COUNT];
        Self { weights, seen, studied: 0, examples: Vec::new(), added: 0, random }
    }

    fn bytes(&self) -> Vec<u8> {
        let rounded =
            |weight: &f32| ((weight * ROW as f32 + 0.5_f32.copysign(*weight)) as i16).to_le_bytes();
        self.weights.as_flattened().iter().flat_map(rounded).collect()
    }

    fn train(&mut self, Stage { is_taught, games, depth, rate, defeat }: Stage) {
        for _ in 0..games.div_ceil(10) {
            let (bytes, before) = (self.bytes(), self.added);
            let network = Network(bytes[..].try_into().expect("a whole network"));
            let style = if is_taught { Style::Attack } else { Style::Learned(network) };
            let profile = Profile { style, depth, width: BEAM_WIDTH, ..Profile::SURVIVOR };
            (0..10).for_each(|_| self.play(profile, defeat));
            (0..(self.added - before) * REPEATS).for_each(|_| self.study(rate));
        }
    }

    /// Plays a game alone, or under garbage that comes at random.
    fn play(&mut self, profile: Profile, defeat: f32) {
        let is_versus = self.random.below(5) < 3;
        let attacks_in_100 = if is_versus { 3 + self.random.below(11) } else { 0 };
        let mode = if is_versus { Mode::Versus } else { Mode::Marathon };
        let rules = Arc::new(Rules { mode, ..Rules::default() });
        let shapes = Arc::new(Shapes::new(&rules.pieces, rules.rotation));
        let pieces = self.deal(&rules);
        let (mut position, mut dealt) =
            (Position::new(Stack::new(rules.width), Streak::default(), None), 0);
        while dealt < GAME_PIECES {
            // Deep in a search, few of the previews are left.
            let seen = dealt + self.random.below(7).saturating_sub(1) as usize;
            let known = [&pieces[dealt..seen], &pieces[seen..seen.next_multiple_of(7)]];
            let features = both_ways(&position, known, &rules);
            self.send_garbage(&mut position, attacks_in_100);
            let Some(piece) = shapes.spawn(&position.stack, rules.height, pieces[dealt]) else {
                return self.remember(features, defeat);
            };
            let end = dealt + 6;
            let view = View {
                queue: pieces[dealt..end].to_vec(),
                bag: pieces[end..end.next_multiple_of(7)].to_vec(),
                ..View::new(rules.clone(), shapes.clone(), position, piece)
            };
            let mut beam =
                Beam::new(&view, profile, Limit::Work(Budget::unlimited()), Random::new(0));
            let best = beam.best();
            let Some(first) = best.first.filter(|_| best.pieces == beam.depth()) else {
                return self.remember(features, defeat);
            };
            self.remember(features, (best.value as f32 / row(profile) as f32).max(defeat));
            // The network must also know the ends of lines, and the moves that it would not make.
            position = match self.random.below(16) {
                0 | 1 => best.position,
                2 => self.stray(&view, profile),
                _ => view.after(&view.position, first),
            };
            dealt += std::mem::take(&mut position.used);
        }
    }

    fn stray(&mut self, view: &View, profile: Profile) -> Position {
        let careless = Profile { depth: 1, noise: 4 * row(profile) as u64, ..profile };
        let random = Random::new(self.random.below(u64::MAX));
        Beam::new(view, careless, Limit::Work(Budget::unlimited()), random).best().position
    }

    fn deal(&mut self, rules: &Rules) -> Vec<Kind> {
        let mut pieces = Vec::new();
        while pieces.len() < GAME_PIECES + 14 {
            let mut bag: Vec<_> = rules.pieces.kinds().collect();
            while !bag.is_empty() {
                pieces.push(bag.swap_remove(self.random.below(bag.len() as u64) as usize));
            }
        }
        pieces
    }

    fn send_garbage(&mut self, position: &mut Position, attacks_in_100: u64) {
        let mut hole = 0;
        for row in 0..std::mem::take(&mut position.risen) {
            if row % 5 == 0 {
                hole = self.random.below(WIDTH as u64) as i32;
            }
            position.stack.raise(hole);
        }
        if self.random.below(100) < attacks_in_100 {
            position.waiting += self.random.pick(&[1, 1, 1, 2, 2, 3, 4, 4, 5, 5, 5, 5, 5, 7, 10]);
        }
    }

    fn remember(&mut self, features: [Features; 2], value: f32) {
        for example in features.map(|features| Example { features, value }) {
            match self.examples.get_mut(self.added % MEMORY) {
                Some(oldest) => *oldest = example,
                None => self.examples.push(example),
            }
            self.added += 1;
        }
    }

    /// One step of gradient descent on an example picked at random.
    fn study(&mut self, rate: f32) {
        let example = &self.examples[self.random.below(self.examples.len() as u64) as usize];
        let features = || example.features.all().iter().map(|&feature| usize::from(feature));
        let mut units = [0.0; UNITS];
        for feature in features() {
            units.iter_mut().zip(&self.weights[feature]).for_each(|(unit, weight)| *unit += weight);
        }
        let sign = |unit| if unit < UNITS / 2 { 1.0 } else { -1.0 };
        let value: f32 = (0..UNITS).map(|unit| sign(unit) * units[unit].max(0.0)).sum();
        let step = rate * (example.value - value);
        let steps: [f32; UNITS] =
            std::array::from_fn(|unit| if units[unit] > 0.0 { sign(unit) * step } else { 0.0 });
        self.studied += 1;
        for feature in features() {
            self.seen[feature] += 1;
            let boost = (self.seen[feature] as f32 / self.studied as f32 + 0.004).sqrt().recip();
            let weights = self.weights[feature].iter_mut();
            weights.zip(steps).for_each(|(weight, step)| *weight += boost * step);
        }
    }
}

fn row(profile: Profile) -> i32 {
    if matches!(profile.style, Style::Learned(_)) { ROW } else { TAUGHT_ROW }
}

/// The features of a position, and of its mirror image, which is worth the same.
fn both_ways(position: &Position, [queue, bag]: [&[Kind]; 2], rules: &Rules) -> [Features; 2] {
    let scene = Scene {
        rows: position.stack.rows(),
        streak: position.streak,
        in_hold: position.in_hold,
        queue,
        bag,
        risen: position.risen as usize,
        waiting: position.waiting as usize,
        is_versus: rules.mode == Mode::Versus,
    };
    let kinds: Vec<_> = rules.pieces.kinds().collect();
    let mirror = |kind: &Kind| kinds[[0, 1, 2, 4, 3, 6, 5][kind.index()]];
    let rows: Vec<_> = scene.rows.iter().map(|row| row.reverse_bits() >> (64 - WIDTH)).collect();
    let queue: Vec<_> = queue.iter().map(mirror).collect();
    let in_hold = scene.in_hold.as_ref().map(mirror);
    [scene.features(), Scene { rows: &rows, queue: &queue, in_hold, ..scene }.features()]
}
