//! TETR.IO's generator, which deals its pieces and chooses its holes.

const MODULUS: i64 = 2_147_483_647;
const MULTIPLIER: i64 = 16_807;
const BAG: [char; 7] = ['Z', 'L', 'O', 'S', 'I', 'J', 'T'];

pub struct Random(i64);

impl Random {
    pub fn new(seed: i64) -> Self {
        let state = seed % MODULUS;
        Self(if state > 0 { state } else { state + MODULUS - 1 })
    }

    /// From 0 up to 1.
    pub fn fraction(&mut self) -> f64 {
        self.0 = self.0 * MULTIPLIER % MODULUS;
        (self.0 - 1) as f64 / (MODULUS - 1) as f64
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.fraction() * limit as f64) as usize
    }

    /// The names of at least so many pieces, in whole bags.
    pub fn deal(mut self, pieces: usize) -> String {
        let mut queue = String::new();
        while queue.len() < pieces {
            let mut bag = BAG;
            for last in (1..bag.len()).rev() {
                bag.swap(last, self.below(last + 1));
            }
            queue.extend(bag);
        }
        queue
    }
}
