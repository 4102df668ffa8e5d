//! What is a player's own in every game: their name, keys, look and outside bots.

use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{Bindings, KeyPreset, TwoPlayers};
use crate::board::Color;
use crate::game::Ticks;

/// No replay or room holds these, so neither can name a program or a folder.
#[derive(Clone, Debug, Default)]
pub struct Preferences {
    pub name: String,
    pub rooms: String,
    /// The commands of outside bots. An empty one means the game's own bot.
    pub engine: String,
    pub opponent_engine: String,
    pub think: Option<Ticks>,
    pub look: Look,
    pub key_preset: KeyPreset,
    /// The bindings are empty until [`super::resolve()`] has laid them out.
    pub bindings: Bindings,
    pub two_players: TwoPlayers,
}

/// What only changes how a game is shown. `None` means "as the terminal says".
#[derive(Clone, Debug)]
pub struct Look {
    pub theme: Theme,
    pub depth: Option<Depth>,
    pub charset: Option<Charset>,
    pub effects: bool,
    pub countdown: Ticks,
    pub bell: bool,
    pub coach: bool,
    /// The colours that the player has chosen, by the name of the piece.
    pub colors: Vec<(char, Color)>,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            theme: Theme::Vivid,
            depth: None,
            charset: None,
            effects: true,
            countdown: Ticks(1500),
            bell: false,
            coach: false,
            colors: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Theme {
    Vivid,
    Flat,
    Pastel,
    Retro,
    Patterns,
    Terminal,
}

/// How many colours a terminal shows.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumString, IntoStaticStr, VariantArray,
)]
pub enum Depth {
    #[strum(to_string = "never")]
    None,
    #[strum(to_string = "16")]
    Ansi16,
    #[strum(to_string = "256")]
    Ansi256,
    #[strum(to_string = "truecolor")]
    True,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Charset {
    Unicode,
    Ascii,
}
