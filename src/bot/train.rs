//! How the networks learn. A network plays by beam search, and each position that the search
//! expands is pulled towards the best value that was found beyond it.
//!
//! Training uses one thread, counts games and never reads a clock, so every run gives the same
//! weights.

use std::sync::Arc;

use super::Profile;
use super::features::{Features, Scene, WIDTH};
use super::judge::Style;
use super::learner::{Example, Learner};
use super::network::{DISCOUNT, Network, ROW};
use super::search::{Beam, Candidate, Limit, Plan};
use crate::board::{Kind, Shapes, Stack};
use crate::budget::Budget;
use crate::game::{Mode, Random, Rules, Streak};
use crate::moves::{Position, View};

/// Figures are measured on seeds far below this one.
const FIRST_SEED: u64 = 1 << 40;
/// A game is so many searches, each of which is played to its end.
const SEARCHES: usize = 16;
/// The pieces that a search places. Under garbage it places fewer, as surprises come between searches.
const DEPTH: usize = 12;
const DEPTH_UNDER_GARBAGE: usize = 6;
const BAG: usize = 7;
/// The games that are played between two changes of the network.
const BATCH: u32 = 8;
/// A plan hands back this share of what was found beyond it, and the network's own value for the
/// rest. That keeps the luck of far pieces out of the lessons.
const TRUST: f32 = 0.8;
/// What the rules of thumb give for a row of garbage.
const TAUGHT_ROW: i32 = 100;
/// Topping out is worse by this many rows than never attacking again.
const COST_OF_DEFEAT: f32 = 5.0;
/// The sizes of the attacks that come, about as often as a strong opponent sends each.
const ATTACKS: [i32; 15] = [1, 1, 1, 2, 2, 3, 4, 4, 5, 5, 5, 5, 5, 7, 10];
const ROWS_WITH_ONE_HOLE: i32 = 5;

/// How one network is trained.
#[derive(Clone, Copy)]
struct Course<'a> {
    stages: &'a [Stage],
    /// Each game is in one of these, at random.
    modes: &'a [Mode],
    /// The plans that a search keeps after each piece.
    beam_width: usize,
    /// Half of the games start with towers beside a wide well. A long combo repays building those,
    /// but too late for a search to find that out from an empty board.
    has_towers: bool,
}

/// A stretch of training.
#[derive(Clone, Copy, Debug)]
struct Stage {
    /// It learns from the rules of thumb, and not yet from its own play.
    is_taught: bool,
    games: u32,
    /// How far each example pulls the weights.
    rate: f32,
    /// A value is the garbage to come beyond this much a piece. Par rises as the play improves. If
    /// values sank far under zero, positions that are new to the network would look best.
    par: f32,
}

const fn stage(games: u32, rate: f32, par: f32) -> Stage {
    Stage { is_taught: false, games, rate, par }
}

const GUIDELINE: Course = Course {
    stages: &[
        Stage { is_taught: true, ..stage(800, 40e-6, 0.6) },
        stage(800, 40e-6, 0.4),
        stage(1200, 40e-6, 0.6),
        stage(2000, 30e-6, 0.75),
        stage(3000, 25e-6, 0.85),
        stage(3000, 18e-6, 0.9),
        stage(4000, 12e-6, 0.9),
        stage(2400, 7e-6, 0.92),
    ],
    modes: &[Mode::Marathon, Mode::Versus],
    beam_width: 3,
    has_towers: true,
};

/// It goes on from the guideline's network.
const LEAGUE: Course = Course {
    stages: &[
        stage(3000, 25e-6, 0.95),
        stage(6000, 18e-6, 1.05),
        stage(8000, 12e-6, 1.05),
        stage(4000, 6e-6, 1.05),
    ],
    modes: &[Mode::Marathon, Mode::Marathon, Mode::Marathon, Mode::Versus],
    beam_width: 6,
    has_towers: false,
};

/// Trains a network for the guideline's attack table and then one for TETR.IO's league, and
/// returns them as `network.bin` holds them.
pub fn train(league: &Rules) -> Vec<u8> {
    train_in_turn([(&Rules::default(), GUIDELINE), (league, LEAGUE)])
}

fn train_in_turn(courses: [(&Rules, Course); 2]) -> Vec<u8> {
    let mut learner = Learner::new(FIRST_SEED);
    let mut seed = FIRST_SEED;
    let mut file = Vec::new();
    for (rules, course) in courses {
        for stage in course.stages {
            stage.run(course, &mut learner, rules, seed);
            seed += 1;
        }
        file.extend(learner.bytes());
    }
    file
}

impl Stage {
    /// The value of topping out, in rows of garbage.
    fn defeat(self) -> f32 {
        -self.par / (1.0 - DISCOUNT) - COST_OF_DEFEAT
    }

    fn run(self, course: Course, learner: &mut Learner, rules: &Rules, seed: u64) {
        learner.start_afresh(!seed);
        let mut random = Random::new(seed);
        let shapes: Arc<Shapes> = rules.shapes().into();
        for _ in 0..self.games.div_ceil(BATCH) {
            let bytes = learner.bytes();
            let network = Network(bytes[..].try_into().expect("a whole network"));
            let style = if self.is_taught { Style::Attack } else { Style::Learned(network) };
            let profile =
                Profile { style, depth: DEPTH, width: course.beam_width, ..Profile::SURVIVOR };
            for _ in 0..BATCH {
                let mode = random.pick(course.modes);
                let rules = Arc::new(Rules { mode, ..rules.clone() });
                let pieces = deal(&rules, &mut random);
                SelfPlay {
                    stage: self,
                    learner,
                    random: &mut random,
                    rules,
                    profile,
                    pieces,
                    dealt: 0,
                }
                .play(&shapes, course.has_towers);
            }
            learner.study(self.rate);
        }
    }
}

/// Whole bags, with some to spare for holding and previews.
fn deal(rules: &Rules, random: &mut Random) -> Vec<Kind> {
    let bag = Vec::from_iter(rules.pieces.kinds());
    (0..SEARCHES * DEPTH / BAG + 4).flat_map(|_| random.shuffled(&bag)).collect()
}

/// One game of training.
struct SelfPlay<'a> {
    stage: Stage,
    learner: &'a mut Learner,
    random: &'a mut Random,
    rules: Arc<Rules>,
    profile: Profile<'a>,
    pieces: Vec<Kind>,
    /// The pieces that were gone when the present search began.
    dealt: usize,
}

/// The plans that a search kept after some piece, and every way to go on from them.
type Layer = (Vec<Plan>, Vec<Candidate>);

impl SelfPlay<'_> {
    /// Plays alone, or under garbage that comes at random.
    fn play(&mut self, shapes: &Arc<Shapes>, has_towers: bool) {
        let is_versus = self.rules.mode.is_battle();
        let attacks_in_100 = if is_versus { 30 + self.random.below(60) } else { 0 };
        let depth = if is_versus { DEPTH_UNDER_GARBAGE } else { DEPTH };
        let mut position = Position::new(self.first_stack(has_towers), Streak::default(), None);
        let mut finder = None;
        for _ in 0..SEARCHES {
            // The position is valued as it was before the garbage, which it could not foresee.
            let before = position.clone();
            if self.random.below(100) < attacks_in_100 {
                self.attack(&mut position);
            }
            self.raise_garbage(&mut position);
            let kind = self.pieces[self.dealt];
            let Some(piece) = self.rules.spawn(shapes, &position.stack, kind, position.streak)
            else {
                return self.teach(&[(&before, self.stage.defeat())]);
            };
            let end = self.dealt + depth;
            let mut view = View {
                queue: self.pieces[self.dealt..end].to_vec(),
                bag: self.pieces[end..end.next_multiple_of(BAG)].to_vec(),
                ..View::new(self.rules.clone(), shapes.clone(), position, piece)
            };
            view.finder = finder.get_or_insert(view.finder).clone();
            let (layers, best) = self.search(&view);
            let value = self.learn_from(layers);
            self.teach(&[(&before, value)]);
            let Some(best) = best else { return };
            self.dealt += best.position.used;
            position = Position { used: 0, ..best.position };
        }
    }

    /// Every layer of a search, and its best plan unless all of them end the game.
    fn search(&self, view: &View) -> (Vec<Layer>, Option<Plan>) {
        let limit = Limit::Work(Budget::unlimited());
        let mut beam = Beam::new(view, self.profile, limit, Random::new(0));
        let root = beam.root();
        let mut candidates = Vec::new();
        beam.expand(&root, 0, &mut candidates);
        let mut layers = vec![(vec![root], candidates)];
        while let Some((plans, candidates)) = layers.last()
            && layers.len() < beam.depth()
            && !candidates.is_empty()
        {
            layers.push(beam.deepen(plans, candidates, 1.0));
        }
        let best = layers.last().and_then(|(plans, candidates)| {
            let best = candidates.iter().max_by_key(|candidate| candidate.value)?;
            Some(beam.follow(&plans[best.parent], best))
        });
        (layers, best)
    }

    /// From the last layer back, a plan is worth as much as its best candidate. Returns the value
    /// of the root, in rows of garbage.
    fn learn_from(&mut self, mut layers: Vec<Layer>) -> f32 {
        let style = self.profile.style;
        let row = if self.stage.is_taught { TAUGHT_ROW } else { ROW };
        loop {
            let (plans, candidates) = layers.pop().expect("the root is left");
            let scale = row as f32 * style.discount_after(plans[0].pieces);
            let defeat = (self.stage.defeat() * scale) as i32;
            let par = if self.stage.is_taught { 0 } else { (self.stage.par * scale) as i32 };
            let mut values = Vec::from_iter(plans.iter().map(|plan| plan.reward + defeat));
            for candidate in candidates {
                values[candidate.parent] = values[candidate.parent].max(candidate.value - par);
            }
            let Some((_, earlier)) = layers.last_mut() else {
                return values[0] as f32 / scale;
            };
            let mut lesson = Vec::new();
            for (plan, value) in plans.iter().zip(values) {
                earlier[plan.candidate].value += (TRUST * (value - plan.value) as f32) as i32;
                lesson.push((&plan.position, (value - plan.reward) as f32 / scale));
            }
            self.teach(&lesson);
        }
    }

    fn first_stack(&mut self, has_towers: bool) -> Stack {
        let mut stack = Stack::new(WIDTH as i32);
        if !has_towers {
            return stack;
        }
        if self.random.below(2) == 0 {
            let width = self.random.pick(&[3, 4, 4]);
            let left = 2 + self.random.below(WIDTH as u64 - width - 3);
            let well = ((1 << width) - 1) << left;
            let towers = stack.full_row() & !well;
            let floor = towers | (well & well << 1);
            let height = 3 + self.random.below(12) as usize;
            stack.set_rows([floor].into_iter().chain(std::iter::repeat_n(towers, height)));
        }
        stack
    }

    /// As an engine, the bot hears of garbage only once it has risen. So half of the attacks come
    /// unannounced, unless a combo holds them off.
    fn attack(&mut self, position: &mut Position) {
        let rows = self.random.pick(&ATTACKS);
        let is_unannounced = self.random.below(2) == 0;
        if is_unannounced && position.streak.clearing_pieces == 0 {
            position.risen += rows;
        } else {
            position.waiting += rows;
        }
    }

    /// A search only counts the rows that rise. Here they get their holes.
    fn raise_garbage(&mut self, position: &mut Position) {
        let mut hole = 0;
        for row in 0..std::mem::take(&mut position.risen) {
            if row % ROWS_WITH_ONE_HOLE == 0 {
                hole = self.random.below(WIDTH as u64) as i32;
            }
            position.stack.raise(hole);
        }
    }

    /// Gives the learner these positions with their values, and their mirror images.
    fn teach(&mut self, valued: &[(&Position, f32)]) {
        // Deep in a search, few of the previews are left.
        let previews = self.random.below(7).saturating_sub(1) as usize;
        let mut lesson = Vec::new();
        let mut mirrored = Vec::new();
        for &(position, value) in valued {
            let next = self.dealt + position.used;
            let unseen = next + previews;
            let bag = &self.pieces[unseen..unseen.next_multiple_of(BAG)];
            let scene = Scene::new(&self.rules, position, &self.pieces[next..unseen], bag);
            lesson.push(Example { features: scene.features(), value });
            mirrored.push(Example { features: mirrored_features(scene, &self.rules), value });
        }
        self.learner.remember(lesson);
        self.learner.remember(mirrored);
    }
}

/// The bag is left as it is, since only its I and T count.
fn mirrored_features(scene: Scene, rules: &Rules) -> Features {
    /// For each piece of IOTSZJL, the place of its mirror image.
    const TWINS: [usize; BAG] = [0, 1, 2, 4, 3, 6, 5];
    let kinds = Vec::from_iter(rules.pieces.kinds());
    let mirror = |kind: &Kind| kinds[TWINS[kind.index()]];
    let rows = Vec::from_iter(scene.rows.iter().map(|row| row.reverse_bits() >> (64 - WIDTH)));
    let queue = Vec::from_iter(scene.queue.iter().map(mirror));
    let in_hold = scene.in_hold.as_ref().map(mirror);
    Scene { rows: &rows, queue: &queue, in_hold, ..scene }.features()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::settings;

    /// If this fails, the committed command no longer makes the committed `network.bin`.
    #[test]
    fn a_few_games_of_training_give_the_same_weights_as_ever() {
        let taught = Stage { games: BATCH, ..GUIDELINE.stages[0] };
        let own = Stage { games: BATCH, ..LEAGUE.stages[0] };
        let league = settings("rules=tetrio").rules;
        let file = train_in_turn([
            (&Rules::default(), Course { stages: &[taught], ..GUIDELINE }),
            (&league, Course { stages: &[own], ..LEAGUE }),
        ]);
        let checksum = |bytes: &[u8]| {
            bytes.iter().fold(0_u32, |sum, &byte| sum.wrapping_mul(31).wrapping_add(byte.into()))
        };
        assert_eq!(
            Vec::from_iter(file.chunks(Network::BYTES).map(checksum)),
            [1_965_858_456, 2_311_146_627]
        );
    }
}
