//! A game's set-up: its rules, its seed and how that was dealt. Replays and rooms hold this.

use strum::{EnumString, IntoStaticStr, VariantArray};

use super::start::{BoardText, PageChoice, PieceChoice};
use super::{Layer, Preset, Refusal, Setting, Value, resolve};
use crate::board::PieceSet;
use crate::game::{Handling, Rules, Skill};
use crate::notation::piece_file;

#[derive(Clone, Debug)]
pub struct Setup {
    /// The rules include the player's handling, since a game needs both.
    pub rules: Rules,
    pub preset: Preset,
    pub opponent: Skill,
    pub seed: Option<u64>,
    pub daily: bool,
    pub deal: Deal,
    pub players: usize,
    pub ghost: bool,
    pub start: Start,
    pub redo: bool,
    pub(super) opponent_is_an_engine: bool,
    pub(super) pieces_as_drawn: bool,
    // What these five mean depends on other settings, so `start` reads them into `rules` last.
    pub(super) pieces: PieceChoice,
    pub(super) queue: String,
    pub(super) held: Option<char>,
    pub(super) page: Option<PageChoice>,
    pub(super) board: BoardText,
}

/// What the deals of the perfect-clear mode start from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Start {
    /// The usual first set-up.
    First,
    Empty,
}

/// Where a game's seed came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Deal {
    Random,
    Seed,
    Daily,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            rules: Rules::default(),
            preset: Preset::Modern,
            opponent: Skill::Casual,
            seed: None,
            daily: false,
            deal: Deal::Random,
            players: 1,
            ghost: true,
            start: Start::First,
            redo: false,
            opponent_is_an_engine: false,
            pieces_as_drawn: false,
            pieces: PieceChoice::default(),
            queue: String::new(),
            held: None,
            page: None,
            board: BoardText::default(),
        }
    }
}

impl Setup {
    /// This set-up with a seed: the one that was asked for, today's, or else `random`.
    pub fn dealt(&self, todays: u64, random: u64) -> Self {
        let (seed, deal) = match self.seed {
            Some(seed) => (seed, Deal::Seed),
            None if self.daily => (todays, Deal::Daily),
            None => (random, Deal::Random),
        };
        Self { seed: Some(seed), deal, ..self.clone() }
    }

    /// The set-up that [`Self::dealt`] made this one from.
    pub fn undealt(&self) -> Self {
        let seed = if self.deal == Deal::Seed { self.seed } else { None };
        Self { seed, daily: self.deal == Deal::Daily, ..self.clone() }
    }

    pub fn seeded(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// NES handling needs key releases, so without them a game falls back on modern handling.
    pub fn for_keyboard(mut self, has_releases: bool) -> Self {
        if !has_releases {
            self.rules.handling = Handling::Modern;
        }
        self
    }

    /// A new game like this one, but for these changes. It has today's rules, even if this one
    /// was played by an older release's.
    pub fn changed(&self, changes: &Layer) -> Result<Self, Refusal> {
        Ok(resolve(&[&Layer::like(self), changes])?.setup)
    }

    pub fn opponent_name(&self) -> &'static str {
        if self.opponent_is_an_engine { "outside" } else { self.opponent.name() }
    }

    /// The value of a setting, or `None` if the setting is a preference.
    pub fn value(&self, setting: Setting) -> Option<Value> {
        (setting.row().get_in_setup)(self)
    }

    /// The values that a replay keeps, without those that are blank or that the mode decides.
    pub fn recorded_values(&self) -> impl Iterator<Item = Value> {
        Setting::all()
            .filter(|setting| {
                setting.scope().is_recorded() && !setting.is_fixed_in(self.rules.mode)
            })
            .filter_map(|setting| self.value(setting))
            .filter(|value| !value.is_blank())
    }

    /// The piece file that a replay has to carry, unless the pieces are the default ones.
    pub fn piece_file(&self) -> Option<String> {
        let set = &self.rules.pieces;
        (*set != PieceSet::tetrominoes()).then(|| piece_file::write(set))
    }

    /// Whether the setting has any effect in this mode.
    pub fn uses(&self, setting: Setting) -> bool {
        setting.is_used_in(self.rules.mode)
    }
}
