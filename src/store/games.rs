//! The folders of saved games and replays. A file's name has its game's id and its generation, so
//! the order of play is known without opening it, and owes nothing to any clock.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{Store, disk};
use crate::game::Ticks;
use crate::replay::{Date, Replay, TetrioMatch, Totals};
use crate::settings::Category;

const KEPT_SAVES: usize = 10;
const KEPT_RECENT: usize = 20;
const LISTED: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Folder {
    Saved,
    Ranked,
    Recent,
}

impl Folder {
    const ALL: [Self; 3] = [Self::Saved, Self::Ranked, Self::Recent];

    pub fn name(self) -> &'static str {
        match self {
            Self::Saved => "saves",
            Self::Ranked => "replays/ranked",
            Self::Recent => "replays/recent",
        }
    }
}

/// A file in one of the folders: `ID-GENERATION.toml`. One from the first release has no generation.
#[derive(Clone, Debug)]
pub(super) struct GameFile {
    pub path: PathBuf,
    pub folder: Folder,
    pub id: String,
    pub generation: u64,
}

/// When the game began, and a number that tells it from others of that second.
pub(super) fn game_id(date: Date, random: u32) -> String {
    format!("{}-{random:08x}", date.for_a_name())
}

/// Only such an id may become part of a file's name.
pub(super) fn is_game_id(id: &str) -> bool {
    let is_plain = id.bytes().all(|byte| byte == b'-' || byte.is_ascii_hexdigit());
    is_plain && id.len() == game_id(Date::default(), 0).len()
}

impl GameFile {
    pub fn at(path: PathBuf, folder: Folder) -> Self {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let numbered = stem.rsplit_once('-').filter(|(id, _)| is_game_id(id));
        let parsed = numbered.and_then(|(id, number)| Some((id, number.parse::<u32>().ok()?)));
        let (id, generation) = parsed.unwrap_or((&stem, 0));
        Self { id: id.into(), generation: generation.into(), folder, path }
    }

    pub fn name(&self) -> &OsStr {
        self.path.file_name().unwrap_or_default()
    }
}

/// A line in the list of replays.
pub struct Listing {
    pub id: String,
    pub path: PathBuf,
    pub folder: Folder,
    pub date: Option<Date>,
    pub category: Category,
    pub totals: Totals,
    pub time: Ticks,
    /// Who played, in a match that is in no table of scores.
    pub players: Option<Players>,
}

/// The names in a match. It has no winners if it was drawn, or left before it was decided.
pub struct Players {
    pub winners: Vec<String>,
    pub others: Vec<String>,
}

impl Players {
    fn of(replay: &Replay) -> Option<Self> {
        let games = replay.play().ok()?.games;
        let is_decided = games.is_over() || !games.survivors().is_empty();
        let has_a_winner = is_decided && games.winner().is_some();
        let mut players = Self { winners: Vec::new(), others: Vec::new() };
        for (seat, player) in games.ids().zip(&replay.header.seats) {
            let has_won = has_a_winner && games.place(seat) == 1;
            let names = if has_won { &mut players.winners } else { &mut players.others };
            names.push(player.name.clone());
        }
        Some(players)
    }
}

fn is_a_save(path: &Path) -> bool {
    path.parent().is_some_and(|folder| folder.ends_with(Folder::Saved.name()))
}

/// What a file that a player names may hold.
pub enum ReplayFile {
    Ours(Replay),
    Tetrio(TetrioMatch),
}

pub fn read_replay_file(path: &Path) -> Result<ReplayFile> {
    let text = disk::read_text(path)?;
    if TetrioMatch::recognises(&text) {
        Ok(ReplayFile::Tetrio(TetrioMatch::read(&text).context(path.display().to_string())?))
    } else {
        parse_replay(path, &text).map(ReplayFile::Ours)
    }
}

pub fn read_replay(path: &Path) -> Result<Replay> {
    parse_replay(path, &disk::read_text(path)?)
}

fn parse_replay(path: &Path, text: &str) -> Result<Replay> {
    let name = path.display().to_string();
    // A save that is in play, or that a crash interrupted, may end in half a part.
    if is_a_save(path) {
        let mut replay = Replay::read_save(&name, text)?.replay;
        replay.label.is_saved = true;
        Ok(replay)
    } else {
        Replay::read(&name, text)
    }
}

impl Store {
    /// Whether a game that could still be ranked is kept from its player's view. They could play on
    /// from its replay, see the pieces to come, and then go back to the real game.
    pub(super) fn hides_games_in_play(&self) -> bool {
        self.club.is_some()
    }

    pub fn check_watchable(&self, path: &Path) -> Result<()> {
        if self.hides_games_in_play() && is_a_save(path) {
            let is_practice = read_replay(path)?.play()?.is_practice();
            ensure!(is_practice, "a ranked game can be watched here only once it has ended");
        }
        Ok(())
    }

    /// Moves the oldest saves to the recent replays, and deletes the oldest of those. A file that
    /// is in play, or that this release cannot read, stays.
    pub(super) fn prune(&self) {
        let all = self.newest_first();
        let oldest = |folder, kept| {
            let files = all.iter().filter(move |file| file.folder == folder).skip(kept);
            files.filter(|old| !disk::is_locked(&old.path) && read_replay(&old.path).is_ok())
        };
        for old in oldest(Folder::Saved, KEPT_SAVES) {
            self.warnings.unless_ok("An old save is left", self.move_to_recent(old));
        }
        for old in oldest(Folder::Recent, KEPT_RECENT) {
            let _ = fs::remove_file(&old.path);
        }
    }

    pub(super) fn move_to_recent(&self, save: &GameFile) -> Result<()> {
        let folder = self.folder(Folder::Recent)?;
        disk::make_folder(&folder)
            .and_then(|()| fs::rename(&save.path, folder.join(save.name())))
            .with_context(|| format!("cannot move {}", save.path.display()))
    }

    /// The file of the latest game in which a key was played.
    pub fn last(&self) -> Result<PathBuf> {
        let latest = self.newest_first().into_iter().next();
        let path = latest.context("there is no last game yet; play one first")?.path;
        self.check_watchable(&path).map(|()| path)
    }

    pub fn listings(&self) -> Vec<Listing> {
        let list = |GameFile { path, folder, id, .. }| {
            let replay = read_replay(&path).ok()?;
            let played = || Some(Totals::of(replay.play().ok()?.game()));
            // Finding the winner means playing the match, and only so few are recent.
            let is_a_round = folder == Folder::Recent && replay.tracks.len() > 1;
            Some(Listing {
                players: if is_a_round { Players::of(&replay) } else { None },
                date: replay.label.date.or(Date::at_start_of(&id)),
                category: replay.header.setup().category(),
                totals: replay.own_track().claimed.or_else(played)?,
                time: replay.own_track().end,
                id,
                path,
                folder,
            })
        };
        self.newest_first().into_iter().filter_map(list).take(LISTED).collect()
    }

    pub(super) fn newest_first(&self) -> Vec<GameFile> {
        let mut all: Vec<_> =
            Folder::ALL.into_iter().flat_map(|folder| self.files_in(folder)).collect();
        all.sort_by(|a, b| (b.generation, &b.id).cmp(&(a.generation, &a.id)));
        all
    }

    pub(super) fn files_in(&self, folder: Folder) -> impl Iterator<Item = GameFile> {
        let paths = self.folder(folder).map(|path| disk::files_in(&path, "toml"));
        paths.unwrap_or_default().into_iter().map(move |path| GameFile::at(path, folder))
    }

    pub(super) fn folder(&self, folder: Folder) -> Result<PathBuf> {
        Ok(self.paths.data()?.join(folder.name()))
    }
}
