//! A small neural network that values a position in the standard game.
//!
//! Each feature that the position has adds its own weights to a layer of units. A unit below zero
//! counts as zero, and the value is the first half of the units less the second half.

use super::features::{self, Features};
use crate::game::AttackTable;

pub const UNITS: usize = 64;

/// The value of sending one row of garbage.
pub const ROW: i32 = 1024;

/// What garbage is worth for each piece that it has to be waited for.
pub const DISCOUNT: f32 = 0.98;

/// For each feature, a little-endian `i16` for each unit.
#[derive(Clone, Copy)]
pub struct Network<'a>(pub &'a [u8; Network::BYTES]);

impl Network<'_> {
    pub const BYTES: usize = 2 * UNITS * features::COUNT;

    /// The built-in network for an attack table. `cargo bench --bench train` makes the file.
    pub fn trained(table: AttackTable) -> Network<'static> {
        static FILE: [u8; 2 * Network::BYTES] = *include_bytes!("network.bin");
        let (networks, _) = FILE.as_chunks();
        match table {
            AttackTable::Guideline => Network(&networks[0]),
            AttackTable::Tetrio | AttackTable::TetrioSeason1 => Network(&networks[1]),
        }
    }

    /// It is inlined, so that it is compiled for the vectors that its caller chose.
    #[inline(always)]
    pub fn value(self, features: &Features) -> i32 {
        let (rows, _) = self.0.as_chunks::<{ 2 * UNITS }>();
        let mut units = [0_i16; UNITS];
        for &feature in features.all() {
            let (weights, _) = rows[usize::from(feature)].as_chunks();
            for (unit, &weight) in units.iter_mut().zip(weights) {
                *unit = unit.saturating_add(i16::from_le_bytes(weight));
            }
        }
        let (good, bad) = units.split_at(UNITS / 2);
        good.iter().zip(bad).map(|(&good, &bad)| i32::from(good.max(0) - bad.max(0))).sum()
    }
}

impl std::fmt::Debug for Network<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Network")
    }
}
