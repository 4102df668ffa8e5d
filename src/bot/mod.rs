//! One bot for every set of rules. It asks the game for every rule, and sees only what a player sees.
//!
//! A [`View`] gives the placements, `judge` values them, `search` looks ahead, and a
//! [`Bot`] presses the keys.

mod combo;
mod features;
mod judge;
#[cfg(feature = "bench")]
mod learner;
mod network;
mod player;
mod question;
mod search;
#[cfg(test)]
mod tests;
#[cfg(feature = "bench")]
mod train;
mod trial;
mod values;

pub use player::Bot;
pub use question::{Decision, Search, Suggestion};
#[cfg(feature = "bench")]
pub use train::train;
pub use trial::play_out;
pub use values::Appraisal;

use crate::board::Clear;
use crate::game::{AttackTable, Mode, Skill, Tactic, Ticks};
use crate::moves::View;
use judge::Style;
use network::Network;

impl Skill {
    pub fn bot(self) -> Bot {
        Bot::new(self.profile(), self.pace())
    }

    fn profile(self) -> Profile<'static> {
        let careless =
            |noise| Profile { depth: 1, width: 1, uses_hold: false, noise, ..Profile::SURVIVOR };
        let attacker =
            |depth, width| Profile { style: Style::Attack, depth, width, ..Profile::SURVIVOR };
        match self {
            Self::Beginner => careless(24_000),
            Self::Casual => careless(12_000),
            Self::Steady => attacker(2, 4),
            Self::Strong => attacker(4, 16),
            Self::Master => attacker(6, 60),
            Self::Grandmaster => {
                let network = Network::trained(AttackTable::Guideline);
                Profile { style: Style::Learned(network), ..attacker(6, 120) }
            }
        }
    }

    /// The time that it spends on a piece.
    pub fn pace(self) -> Ticks {
        Ticks([1800, 1100, 900, 550, 333, 300][self as usize])
    }
}

/// How the bot plays in the player's seat.
#[derive(Clone, Copy, Debug)]
pub struct Demo {
    /// `None` is the bot at its best.
    pub skill: Option<Skill>,
    /// The time for each piece, if not that of its skill.
    pub pace: Option<Ticks>,
    pub max_pieces: u32,
}

impl Demo {
    pub const MAX_PIECES: u32 = 1_000_000;
    pub const DEFAULT: Self = Self { skill: None, pace: None, max_pieces: Self::MAX_PIECES };

    pub fn pace(self) -> Ticks {
        self.pace.unwrap_or_else(|| self.skill.unwrap_or(Skill::Master).pace())
    }

    pub fn bot(self, mode: Mode) -> Bot {
        Bot::new(self.skill.map_or(Profile::best(mode), Skill::profile), self.pace())
    }
}

/// How the bot thinks.
#[derive(Clone, Copy, Debug)]
pub struct Profile<'a> {
    style: Style<'a>,
    /// The most pieces that it looks at.
    depth: usize,
    /// The plans that it keeps after each piece.
    width: usize,
    uses_hold: bool,
    /// The most by which it misjudges the end of a plan.
    noise: u64,
    /// It is not told of waiting garbage, so it keeps its stack lower.
    is_blind: bool,
}

impl Profile<'_> {
    const SURVIVOR: Self = Self {
        style: Style::Survive,
        depth: 3,
        width: 3,
        uses_hold: true,
        noise: 0,
        is_blind: false,
    };

    /// However long it may think, it keeps no more plans than this, which bounds its memory.
    const MAX_WIDTH: usize = 20_000;

    /// The bot at its best, for the goal of the mode.
    pub fn best(mode: Mode) -> Self {
        match mode.row().tactic {
            Tactic::Attack => Self::attacker(),
            Tactic::Survive | Tactic::Either => Self::SURVIVOR,
        }
    }

    fn attacker() -> Self {
        Skill::Grandmaster.profile()
    }

    /// Takes the network for the attack table. The networks know only the standard board and
    /// pieces, so under other rules the rules of thumb stand in.
    fn suited_to(self, View { rules, t_spins, .. }: &View) -> Self {
        let is_standard = rules.width == features::WIDTH as i32
            && (20..=24).contains(&rules.height)
            && rules.clear == Clear::Naive
            && rules.hold
            && *t_spins
            && rules.pieces.is_tetrominoes();
        match self.style {
            Style::Learned(_) if is_standard => {
                Self { style: Style::Learned(Network::trained(rules.attack)), ..self }
            }
            Style::Learned(_) => Self { style: Style::Attack, ..self },
            Style::Survive | Style::Attack => self,
        }
    }
}
