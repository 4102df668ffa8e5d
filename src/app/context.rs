//! What every screen can see and ask for: the time, the settings, jobs, and the line of notices.

use std::sync::Arc;

use super::cards;
use super::jobs::Jobs;
use crate::game::{Random, Ticks, Uptime};
use crate::notation::printable;
use crate::replay::Date;
use crate::settings::{Edit, Key, Layers, Preferences, Refusal, Settings, Setup};
use crate::store::{SaveFile, Warnings};

const NOTICE_TIME: Ticks = Ticks::seconds(6);
/// A shorter round trip is not worth showing.
const NOTICEABLE: Ticks = Ticks(50);

/// What the app knows of the link to its player.
#[derive(Clone, Copy, Debug, Default)]
pub struct LinkStatus {
    pub round_trip: Ticks,
    /// The link has no room for effects.
    pub is_thin: bool,
    /// This is set from a stall until the player can see the screen again.
    pub is_stalled: bool,
    /// The latest time whose picture has reached the player. With `None`, every picture has.
    pub seen: Option<Uptime>,
}

impl LinkStatus {
    pub fn noticeable_round_trip(self) -> Option<Ticks> {
        (self.round_trip > NOTICEABLE).then_some(self.round_trip)
    }
}

/// The size of the terminal.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub columns: u16,
    pub rows: u16,
}

struct Notice {
    text: String,
    until: Uptime,
}

pub struct Context {
    /// The terminal keeps the date, `releases`, `link` and `window` up to date, and rings the bell.
    pub date: Date,
    /// Whether the terminal reports the release of a key.
    pub releases: bool,
    pub link: LinkStatus,
    pub window: Window,
    pub bell: bool,
    /// Text for the terminal to put on the clipboard.
    pub clipboard: Option<String>,
    /// The keys that are known to be down, whichever screen they were pressed on.
    pub(super) keys_down: Vec<Key>,
    pub(super) jobs: Jobs,
    now: Uptime,
    layers: Layers,
    login: String,
    notice: Option<Notice>,
    warnings: Warnings,
    warnings_shown: usize,
    random: Random,
    #[cfg(unix)]
    pub club: super::club::ClubState,
}

impl Context {
    pub fn new(layers: Layers, login: String, warnings: Warnings, date: Date, seed: u64) -> Self {
        Self {
            date,
            releases: false,
            link: LinkStatus::default(),
            window: Window { columns: 80, rows: 24 },
            bell: false,
            clipboard: None,
            keys_down: Vec::new(),
            jobs: Jobs::default(),
            now: Uptime::default(),
            layers,
            login,
            notice: None,
            warnings,
            warnings_shown: 0,
            random: Random::new(seed),
            #[cfg(unix)]
            club: Default::default(),
        }
    }

    pub fn now(&self) -> Uptime {
        self.now
    }

    /// Moves on to this time, and shows each new warning above any other notice.
    pub(super) fn advance(&mut self, now: Uptime) {
        self.now = now;
        self.jobs.now = now;
        for warning in self.warnings.after(self.warnings_shown) {
            self.tell_also(&warning);
            self.warnings_shown += 1;
        }
    }

    /// The player's settings as they stand, which a game in progress may differ from.
    pub fn settings(&self) -> &Arc<Settings> {
        &self.layers.settings
    }

    /// The set-up of the player's next game.
    pub fn setup(&self) -> &Setup {
        &self.layers.settings.setup
    }

    pub fn preferences(&self) -> &Preferences {
        &self.layers.settings.preferences
    }

    pub(super) fn layers(&self) -> &Layers {
        &self.layers
    }

    pub fn may_name_files(&self) -> bool {
        self.layers.access.reads_files()
    }

    pub fn shows_effects(&self) -> bool {
        self.preferences().look.effects && !self.link.is_thin
    }

    pub fn name(&self) -> &str {
        if self.preferences().name.is_empty() { &self.login } else { &self.preferences().name }
    }

    /// Changes the settings and the config file.
    pub(super) fn edit(&mut self, edit: Edit) -> Result<(), Refusal> {
        self.choose(self.layers.edited(&edit)?);
        self.jobs.write(move |store| store.edit_config(&edit));
        Ok(())
    }

    /// Changes the settings, and keeps for the next run what was chosen on the title.
    pub(super) fn choose(&mut self, layers: Layers) {
        let memory = cards::memory(&layers);
        if memory != cards::memory(&self.layers) {
            self.jobs.write(move |store| store.remember_choice(&memory));
        }
        self.layers = layers;
    }

    /// This set-up with the seed for a new game.
    pub(super) fn deal(&mut self, setup: &Setup) -> Setup {
        setup.dealt(self.date.daily_seed(), self.random.below(1 << 32))
    }

    pub(super) fn new_file(&mut self) -> SaveFile {
        SaveFile::new(self.date, self.random.below(1 << 32) as u32)
    }

    /// Rings the bell, if the player wants it rung.
    pub(super) fn ring(&mut self) {
        self.bell |= self.preferences().look.bell;
    }

    pub fn notice(&self) -> Option<&str> {
        Some(&self.notice.as_ref()?.text)
    }

    pub(super) fn notice_ends(&self) -> Option<Uptime> {
        Some(self.notice.as_ref()?.until)
    }

    pub(super) fn dismiss_notice(&mut self) {
        self.notice = None;
    }

    pub(super) fn tell(&mut self, text: impl AsRef<str>) {
        let text = printable(&self.warnings.reworded(text.as_ref()));
        self.notice = Some(Notice { text, until: self.now + NOTICE_TIME });
    }

    /// Puts a line above any other notice.
    pub(super) fn tell_also(&mut self, line: &str) {
        let text = format!("{}\n{}", printable(line), self.notice().unwrap_or_default());
        self.notice = Some(Notice { text, until: self.now + NOTICE_TIME });
    }

    /// Tells of a fault once, and again on leaving.
    pub fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.add(warning);
        self.advance(self.now);
    }
}
