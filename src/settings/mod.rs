//! The typed settings, the one table that describes them, and the files that players write.
//!
//! Text is parsed once, by [`Setting::read`], into a [`Value`]. Each source of values is a
//! [`Layer`], and [`resolve()`] stacks layers into [`Settings`].

mod access;
mod category;
mod command_line;
pub mod config;
mod config_edit;
mod format;
#[cfg(unix)]
mod handling;
mod keys;
mod layer;
mod old_titles;
mod position;
mod preferences;
mod preset;
mod resolve;
mod setting;
mod setup;
mod start;
mod steps;
mod table;
#[cfg(test)]
mod tests;
mod two_players;

pub use access::Access;
pub use category::Category;
pub use command_line::command_words;
pub use config_edit::edited_config;
pub use format::Kind;
#[cfg(unix)]
pub use handling::PlayerHandling;
pub use keys::{Bindings, Code, Command, Key, KeyPreset};
pub use layer::{Assignment, Edit, Layer, Origin, Refusal};
pub use old_titles::key_of_old_title;
pub use preferences::{Charset, Depth, Look, Preferences, Theme};
pub use preset::Preset;
pub use resolve::{Layers, resolve};
pub use setting::{Group, Scope};
pub use setup::{Deal, Setup, Start};
pub use start::{BoardText, PageChoice, PieceChoice};
pub use table::{Setting, Value};
pub use two_players::TwoPlayers;

/// All that a player can set. Only the set-up ever leaves their process.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub setup: Setup,
    pub preferences: Preferences,
}

impl Settings {
    pub fn value(&self, setting: Setting) -> Value {
        (setting.row().get)(self)
    }
}
