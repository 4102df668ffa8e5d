//! `tetris bot`: the bot on screen, in many games unseen, or as an engine.

use std::io::{stdin, stdout};

use anyhow::{Result, ensure};
use clap::{Args, value_parser};

use super::bot_games;
use super::flags::SettingFlags;
use super::launch::{Request, check_engine, open, read_layers, today};
use crate::app::Opening;
use crate::bot::Demo;
use crate::engine;
use crate::game::{Skill, Ticks};
use crate::notation::{ambiguity, word};
use crate::settings::{Layer, Setting};
use crate::store::{Store, random};

#[derive(Args)]
#[command(allow_negative_numbers = true, settings = |_| true)]
pub struct Bot {
    /// Play this many games with no terminal, on seeds that count up from --seed
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    games: Option<u32>,
    /// Stop a game after this many pieces
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    #[arg(default_value_t = Demo::MAX_PIECES)]
    max_pieces: u32,
    /// Pieces a second, from 0.1 to 1000
    #[arg(long, value_name = "N", value_parser = read_pace)]
    speed: Option<Ticks>,
    /// Play at a level of --opponent, and not at its best
    #[arg(long, value_name = "N", value_parser = read_skill, conflicts_with = "engine")]
    skill: Option<Skill>,
    /// Play with no terminal, and print each game's result as JSON
    #[arg(long)]
    json: bool,
    /// Be an engine: speak the Tetris Bot Protocol on standard input and output
    #[arg(long, conflicts_with_all = ["games", "max_pieces", "speed", "skill", "json", "engine"])]
    tbp: bool,
}

/// Reads pieces a second, as the time for each piece.
fn read_pace(text: &str) -> Result<Ticks, String> {
    if let Some(ambiguity) = ambiguity(text) {
        return Err(ambiguity);
    }
    match text.replace(',', ".").parse() {
        Ok(speed @ 0.1..=1000.0) => Ok(Ticks(f64::round(1000.0 / speed) as u64)),
        _ => Err("use 0.1 to 1000 pieces a second".into()),
    }
}

fn read_skill(name: &str) -> Result<Skill, &'static str> {
    word(name).parse().or(Err("use a level as for --opponent"))
}

impl Bot {
    pub(super) fn request(&self, flags: Layer, store: &Store) -> Result<Request> {
        ensure!(
            !(self.tbp && flags.chooses_a_game()),
            "--tbp takes no game flags, as the protocol has only the standard game"
        );
        let layers = read_layers(flags, store)?;
        let settings = &layers.settings;
        if self.tbp {
            engine::serve(stdin().lock(), stdout().lock(), settings.preferences.think)?;
            return Ok(Request::Print(String::new()));
        }
        if self.skill.is_none() {
            check_engine(Setting::Engine, settings)?;
        }
        if settings.setup.rules.mode.is_battle() {
            check_engine(Setting::OpponentEngine, settings)?;
        }
        let demo = Demo { skill: self.skill, pace: self.speed, max_pieces: self.max_pieces };
        let Some(count) = self.games.or(self.json.then_some(1)) else {
            return open(Opening::Bot(demo), layers, store);
        };
        engine::end_all_on_a_signal();
        let seed = settings.setup.dealt(today().daily_seed(), random() >> 32).seed;
        let games = bot_games::play(settings, demo, seed.unwrap_or(0), count);
        bot_games::summary(&games, self.json).map(Request::Print)
    }
}
