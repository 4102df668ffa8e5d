//! What a club's organiser can limit, and the default figures.

use std::ops::Index;

use serde::{Deserialize, Serialize};
use strum::{EnumCount, EnumMessage, IntoStaticStr, VariantArray};

/// The comment on each is the help for its flag.
#[derive(Clone, Copy, Debug, EnumCount, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", prefix = "max-")]
pub enum Limit {
    /// Guests on at once
    Guests,
    /// Connections at once from one address
    Connections,
    /// New names in a day from one address
    Names,
    /// Seconds that a guest may go without a key, unless they watch a round
    Idle,
    /// Seconds of CPU that a visit may take, beyond a quarter of a core
    Cpu,
    /// Megabytes of memory that a visit may take
    Memory,
    /// Megabytes of files for each guest
    Disk,
    /// Megabytes of files in all
    ClubDisk,
    /// Tables of scores for custom rules that one guest may start
    Tables,
    /// Tables of scores for custom rules in all
    ClubTables,
    /// Rooms open at once
    Rooms,
}

impl Limit {
    pub fn flag(self) -> &'static str {
        self.into()
    }

    pub fn default_figure(self) -> u32 {
        match self {
            Self::Guests => 200,
            Self::Memory => 80,
            Self::Connections | Self::Names | Self::Rooms => 20,
            Self::Idle => 1800,
            Self::Cpu => 30,
            Self::Disk | Self::Tables => 50,
            Self::ClubDisk => 5000,
            Self::ClubTables => 1000,
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits([usize; Limit::COUNT]);

impl Limits {
    /// A limit that is not `chosen` has its default figure.
    pub fn new(chosen: impl Fn(Limit) -> Option<u32>) -> Self {
        let figure = |limit: Limit| chosen(limit).unwrap_or(limit.default_figure()) as usize;
        Self(std::array::from_fn(|index| figure(Limit::VARIANTS[index])))
    }
}

impl Index<Limit> for Limits {
    type Output = usize;

    fn index(&self, limit: Limit) -> &usize {
        &self.0[limit as usize]
    }
}
