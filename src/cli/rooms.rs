//! `tetris host`, `join`, `rooms` and `relay`.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};

use super::flags::{SettingFlags, is_personal};
use super::launch::{Request, login, open, read_layers, today, with_config};
use super::output;
use crate::app::Opening;
use crate::arena::{MAX_SEATS, MAX_TEAMS};
use crate::host::{self, Location, RoomRequest, Session};
use crate::room::protocol::{DEFAULT_WINS, Hello, MAX_WINS, Setup, Summary};
use crate::room::rules;
use crate::settings::{Group, Layer, Layers, Setting};
use crate::store::Store;
use crate::terminal;

const MAX_BOTS: i64 = MAX_SEATS as i64 - 1;
const MODE_HELP: &str = "A battle, or a race such as sprint, dig or ultra [default: versus]";

#[derive(Args)]
#[command(allow_negative_numbers = true, settings = is_for_rooms)]
#[command(mut_arg("mode", |mode| mode.help(MODE_HELP)))]
pub struct Host {
    /// The room's name, if it is not to have yours
    room: Option<String>,
    /// Rounds to win the match
    #[arg(long, value_name = "N", default_value_t = DEFAULT_WINS)]
    #[arg(value_parser = value_parser!(u32).range(1..=MAX_WINS as i64))]
    wins: u32,
    /// Seat this many bots, at the level of --opponent
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(0..=MAX_BOTS))]
    bots: Option<u32>,
    /// Deal the players of a battle to this many teams
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(2..=MAX_TEAMS as i64))]
    teams: Option<u8>,
    #[command(flatten)]
    via: Via,
}

#[derive(Args)]
#[command(settings = is_for_joining)]
pub struct Join {
    /// The room's name, if more than one is open
    room: Option<String>,
    /// Watch, and take no seat
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    via: Via,
}

#[derive(Args)]
#[command(settings = |setting| setting == Setting::Rooms)]
pub struct Rooms {
    #[command(flatten)]
    via: Via,
    /// Print them as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
#[command(settings = |setting| setting == Setting::Rooms)]
pub struct Relay {}

#[derive(Args)]
pub struct Via {
    /// Do this on another machine, through ssh: user@host or ssh://user@host:port
    #[arg(long, value_name = "DEST")]
    via: Option<String>,
}

fn is_for_rooms(setting: Setting) -> bool {
    setting != Setting::Players && setting.group() != Group::Engines
}

/// Whoever joins a room brings their own look, keys and handling, and no rules.
pub fn is_for_joining(setting: Setting) -> bool {
    is_for_rooms(setting) && (is_personal(setting) || setting.is_handling())
}

fn name(layers: &Layers, store: &Store) -> String {
    let chosen = &layers.settings.preferences.name;
    if chosen.is_empty() { login(store) } else { chosen.clone() }
}

impl Via {
    /// The way to the club that a command needs.
    pub fn club(&self, command: &str) -> Result<&str> {
        self.via.as_deref().with_context(|| {
            format!("{command} needs a club; give it to ssh as its command, or add --via")
        })
    }

    /// Runs a command that only a club can, and returns what it prints.
    pub fn ask_club(&self, command: &str, arguments: &[&str], store: &Store) -> Result<String> {
        host::run_remote(self.club(command)?, &[&[command], arguments].concat(), &store.warnings)
    }

    pub fn place(&self, layers: &Layers, store: &Store) -> Result<Location> {
        let Some(via) = self.via.clone() else {
            return Location::here(store, &layers.settings.preferences.rooms);
        };
        // The config's folder is on this machine, so only a flag can name a remote one.
        let folder = layers.flags.value(Setting::Rooms).map(|flag| PathBuf::from(flag.to_string()));
        Ok(Location::Remote { via, folder, name: name(layers, store) })
    }

    /// Connects before the game takes the terminal, so that ssh can ask questions.
    fn enter(
        &self,
        request: RoomRequest,
        watches: bool,
        layers: Layers,
        store: &Store,
    ) -> Result<Request> {
        terminal::require()?;
        let name = name(&layers, store);
        let is_name_chosen = !layers.settings.preferences.name.is_empty();
        let hello = Hello { name, is_name_chosen, watches, ..Hello::default() };
        let session = Session::begin(store, self.place(&layers, store)?, request, hello)?;
        open(Opening::Room(session.into()), layers, store)
    }
}

impl Host {
    pub(super) fn request(&self, flags: Layer, store: &Store) -> Result<Request> {
        let layers = with_config(flags, store)?;
        // A room's bots have a level in every mode, so that flag never goes unused.
        let mut others = layers.flags.clone();
        others.remove(Setting::Opponent);
        others.check_used(&layers.settings.setup)?;
        let mut game = layers.settings.setup.clone();
        if game.daily {
            game.seed.get_or_insert(today().daily_seed());
        }
        ensure!(
            self.teams.is_none() || game.rules.mode.is_battle(),
            "--teams: only a battle has teams; use --mode versus"
        );
        let setup = Setup {
            wins: self.wins,
            bots: self.bots.unwrap_or(0),
            teams: self.teams.unwrap_or(0),
            ..Setup::new(rules::write(&game)?)
        };
        let request =
            RoomRequest::Open { room: self.room.clone(), host: name(&layers, store), setup };
        self.via.enter(request, false, layers, store)
    }
}

impl Join {
    pub(super) fn request(&self, flags: Layer, store: &Store) -> Result<Request> {
        let layers = read_layers(flags, store)?;
        self.via.enter(RoomRequest::Join(self.room.clone()), self.watch, layers, store)
    }
}

impl Rooms {
    pub fn list(&self, flags: Layer, store: &Store) -> Result<String> {
        let rooms = host::list(&self.via.place(&read_layers(flags, store)?, store)?)?;
        if self.json {
            return output::json(&rooms);
        }
        if rooms.is_empty() {
            return Ok("No room is open. Open one with tetris host.\n".into());
        }
        described(rooms)
    }
}

/// A line for each room.
pub fn described(rooms: Vec<Summary>) -> Result<String> {
    let mut text = String::new();
    for Summary { room, game, playing, players, watchers, .. } in rooms {
        let state = if playing { "playing" } else { "in the lobby" };
        let mut line = format!("{room} ({game}; {state}): {}", players.join(", "));
        if !watchers.is_empty() {
            write!(line, "; {} watching", watchers.len())?;
        }
        writeln!(text, "{line}")?;
    }
    Ok(text)
}

impl Relay {
    pub fn run(&self, flags: Layer, store: &Store) -> Result<()> {
        let settings = read_layers(flags, store)?.settings;
        let place = |asked: &host::Request| match &asked.folder {
            Some(folder) => Location::here(store, &folder.to_string_lossy()),
            None => Location::here(store, &settings.preferences.rooms),
        };
        host::relay(place, || {}, &store.warnings, today)
    }
}
