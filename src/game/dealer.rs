//! The seeded random generator, and the randomizers that deal pieces with it.

use std::collections::VecDeque;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use strum::{EnumString, IntoStaticStr, VariantArray};

use super::Rules;
use crate::board::Kind;

/// Replays depend on every roll, so only the raw stream of a portable generator is used.
#[derive(Clone, Debug)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A number under `limit`. The bias, at most `limit` in 2^64, is too small to matter.
    pub fn below(&mut self, limit: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(limit)) >> 64) as u64
    }

    pub fn shuffled<T: Copy>(&mut self, items: &[T]) -> Vec<T> {
        let mut left = items.to_vec();
        items.iter().map(|_| left.remove(self.below(left.len() as u64) as usize)).collect()
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u64) as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Randomizer {
    Bag,
    Uniform,
    Weighted,
    Nes,
    History,
}

const HISTORY: usize = 4;

#[derive(Clone, Debug)]
pub struct Dealer {
    random: Random,
    kinds: Vec<Kind>,
    bag: Vec<Kind>,
    /// The latest draws, newest first.
    history: VecDeque<Kind>,
    queue: VecDeque<Kind>,
}

impl Dealer {
    pub fn new(rules: &Rules, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let queue = rules.queue.queue(|choices| random.below(choices as u64) as usize).into();
        Self {
            random,
            kinds: rules.pieces.kinds().collect(),
            bag: Vec::new(),
            history: VecDeque::new(),
            queue,
        }
    }

    /// The pieces that follow: after a deal, at least as many as the rules show.
    pub fn upcoming(&self) -> impl Iterator<Item = Kind> {
        self.queue.iter().copied()
    }

    pub fn bag(&self) -> &[Kind] {
        &self.bag
    }

    /// The next piece, unless a finite queue has run out.
    pub fn deal(&mut self, rules: &Rules) -> Option<Kind> {
        if rules.finite_queue {
            return self.queue.pop_front();
        }
        let dealt = self.queue.pop_front().unwrap_or_else(|| self.draw(rules));
        while self.queue.len() < rules.next as usize {
            let kind = self.draw(rules);
            self.queue.push_back(kind);
        }
        Some(dealt)
    }

    fn draw(&mut self, rules: &Rules) -> Kind {
        let kind = match rules.randomizer {
            Randomizer::Bag => self.draw_from_bag(),
            Randomizer::Uniform => self.random.pick(&self.kinds),
            Randomizer::Weighted => self.draw_by_weight(rules),
            Randomizer::Nes => {
                let roll = self.random.below(self.kinds.len() as u64 + 1) as usize;
                match self.kinds.get(roll) {
                    Some(kind) if self.history.front() != Some(kind) => *kind,
                    _ => self.random.pick(&self.kinds),
                }
            }
            Randomizer::History => self.draw_avoiding_history(rules),
        };
        self.history.push_front(kind);
        self.history.truncate(HISTORY);
        kind
    }

    fn draw_from_bag(&mut self) -> Kind {
        if self.bag.is_empty() {
            self.bag.clone_from(&self.kinds);
        }
        self.bag.remove(self.random.below(self.bag.len() as u64) as usize)
    }

    fn draw_by_weight(&mut self, rules: &Rules) -> Kind {
        let weight = |&kind: &Kind| rules.pieces[kind].weight.unwrap_or(1_000_000);
        let mut roll = self.random.below(self.kinds.iter().map(weight).sum());
        let mut index = 0;
        while let Some(rest) = roll.checked_sub(weight(&self.kinds[index])) {
            roll = rest;
            index += 1;
        }
        self.kinds[index]
    }

    fn draw_avoiding_history(&mut self, rules: &Rules) -> Kind {
        if self.history.is_empty() && rules.pieces.is_tetrominoes() {
            let openers: Vec<_> =
                "IJLT".chars().filter_map(|name| rules.pieces.named(name)).collect();
            return self.random.pick(&openers);
        }
        let mut kind = self.random.pick(&self.kinds);
        for _ in 1..rules.history_draws {
            if self.history.contains(&kind) {
                kind = self.random.pick(&self.kinds);
            }
        }
        kind
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::PieceSet;

    fn dealt(rules: &Rules, seed: u64, count: usize) -> String {
        let mut dealer = Dealer::new(rules, seed);
        (0..count).map(|_| rules.pieces[dealer.deal(rules).unwrap()].name).collect()
    }

    fn deal(randomizer: Randomizer, seed: u64, count: usize) -> String {
        dealt(&Rules { randomizer, ..Rules::default() }, seed, count)
    }

    fn share(pieces: &str, name: char) -> f64 {
        pieces.matches(name).count() as f64 / pieces.len() as f64
    }

    /// How often a piece is among the `memory` before it.
    fn repeats(pieces: &str, memory: usize) -> f64 {
        let runs = pieces.as_bytes().windows(memory + 1);
        runs.filter(|run| run[..memory].contains(&run[memory])).count() as f64 / pieces.len() as f64
    }

    #[test]
    fn stored_replays_depend_on_these_exact_pieces() {
        use Randomizer::*;
        let deals =
            [Bag, Uniform, Weighted, Nes, History].map(|randomizer| deal(randomizer, 1, 14));
        assert_eq!(
            deals,
            [
                "JZISOLTSIOLZTJ",
                "JJIJOZLSIILTIT",
                "JJIJOZLSIILTIT",
                "LJIJOZSIOTISIO",
                "TJIOZLSITOLZJT"
            ]
        );
    }

    #[test]
    fn each_bag_holds_the_whole_set_in_any_order() {
        let pieces = deal(Randomizer::Bag, 2, 70_000);
        for bag in pieces.as_bytes().chunks(7) {
            assert!(b"IOTSZJL".iter().all(|name| bag.contains(name)));
        }
        let firsts: String = pieces.chars().step_by(7).collect();
        assert!("IOTSZJL".chars().all(|name| (share(&firsts, name) - 1.0 / 7.0).abs() < 0.015));
    }

    #[test]
    fn the_other_randomizers_are_fair_and_repeat_as_often_as_they_should() {
        let expected = [
            (Randomizer::Uniform, 1, 1.0 / 7.0),
            (Randomizer::Nes, 1, 2.0 / 8.0 / 7.0),
            // A little under (4/7)^6, as a history with a repeat in it bars fewer pieces.
            (Randomizer::History, 4, 0.033),
        ];
        for (randomizer, memory, rate) in expected {
            let pieces = deal(randomizer, 3, 70_000);
            assert!((repeats(&pieces, memory) - rate).abs() < 0.004, "{randomizer:?}");
            assert!("IOTSZJL".chars().all(|name| (share(&pieces, name) - 1.0 / 7.0).abs() < 0.005));
        }
    }

    #[test]
    fn history_never_opens_with_s_z_or_o() {
        assert!((0..200).all(|seed| "IJLT".contains(&deal(Randomizer::History, seed, 1))));
    }

    #[test]
    fn weighted_deals_in_proportion() {
        let mut definitions = PieceSet::tetrominoes().definitions()[..3].to_vec();
        definitions[0].weight = Some(3_000_000);
        definitions[1].weight = Some(0);
        let pieces = PieceSet::new(definitions);
        let rules = Rules { pieces, randomizer: Randomizer::Weighted, ..Rules::default() };
        let pieces = dealt(&rules, 4, 40_000);
        assert!((share(&pieces, 'I') - 0.75).abs() < 0.01);
        assert!(!pieces.contains('O'));
    }

    #[test]
    fn the_number_of_previews_does_not_change_the_pieces() {
        assert_eq!(
            dealt(&Rules { next: 0, ..Rules::default() }, 5, 30),
            deal(Randomizer::Bag, 5, 30)
        );
    }
}
