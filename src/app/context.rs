//! What every screen shares.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Chore, Play};
use crate::game::{Dice, Ticks};
use crate::replay::Recording;
use crate::settings::{Layers, Settings, printable};
use crate::store::{Date, Scores};

const NOTICE_TIME: Ticks = Ticks::seconds(6);

pub struct Context {
    /// The time since launch.
    pub now: Ticks,
    pub settings: Arc<Settings>,
    pub scores: Scores,
    /// Games to continue; the last is offered first.
    pub saved: Vec<Play>,
    /// Whether the terminal reports the release of a key.
    pub releases: bool,
    /// A line for the player, and when it was given.
    pub notice: Option<(String, Ticks)>,
    /// Each warning so far, to be printed on leaving.
    pub warnings: Vec<String>,
    /// Whether the latest save reached the disk.
    pub has_saved: bool,
    pub bell: bool,
    pub(super) layers: Layers,
    /// How many times the options have changed what a new game is.
    pub(super) rule_changes: u32,
    launched: Date,
    dice: Dice,
    chores: Vec<Chore>,
}

impl Context {
    pub fn new(layers: Layers, settings: Settings, launched: Date, chance: u64) -> Self {
        Self {
            now: Ticks::ZERO,
            settings: Arc::new(settings),
            scores: Scores::default(),
            saved: Vec::new(),
            releases: false,
            notice: None,
            warnings: Vec::new(),
            has_saved: false,
            bell: false,
            layers,
            rule_changes: 0,
            launched,
            dice: Dice::new(chance),
            chores: Vec::new(),
        }
    }

    pub fn offer_to_continue(&mut self, save: PathBuf, recording: Recording) {
        let play = Play::continued(recording, Some(save), self);
        self.saved.push(*play);
    }

    pub fn take_chores(&mut self) -> Vec<Chore> {
        std::mem::take(&mut self.chores)
    }

    /// Tells of a fault, once however often it comes.
    pub fn warn(&mut self, warning: String) {
        if !self.warnings.contains(&warning) {
            let earlier = self.notice.take().map(|notice| notice.0 + "\n").unwrap_or_default();
            self.notice = Some((earlier + &printable(&warning), self.now));
            self.warnings.push(warning);
        }
    }

    pub(super) fn tell(&mut self, notice: impl AsRef<str>) {
        self.notice = Some((printable(notice.as_ref()), self.now));
    }

    pub(super) fn ask(&mut self, chore: Chore) {
        self.chores.push(chore);
    }

    pub(super) fn advance(&mut self, now: Ticks) {
        self.now = now;
        if self.notice_ends().is_some_and(|ends| ends <= now) {
            self.notice = None;
        }
    }

    pub(super) fn notice_ends(&self) -> Option<Ticks> {
        self.notice.as_ref().map(|notice| notice.1 + NOTICE_TIME)
    }

    pub(super) fn date(&self) -> Date {
        self.launched.after(self.now)
    }

    pub(super) fn chance(&mut self) -> u32 {
        self.dice.below(1 << 32) as u32
    }
}
