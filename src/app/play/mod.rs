//! One game on screen, from its countdown to its result.

mod ending;
mod keys;
mod pause;
mod rewind;
mod saving;
mod thinkers;

pub use ending::{Ending, Standing};
pub use pause::{Choice, Pause, Reason};
pub use saving::LeftGame;

use super::jobs::Task;
use super::{Context, Editor, Screen, Transition, controls, start};
use crate::arena::SeatEvent;
use crate::board::Piece;
use crate::bot::Demo;
use crate::game::{Action, Event, Ticks, Uptime};
use crate::replay::{Header, Recording};
use crate::settings::{Edit, Layer, Setting, Setup, resolve};
use crate::stage::{Effects, Stage};
use crate::store::{SaveFile, Saved, Score};
use ending::{LAST_LOOK, Tally};
use rewind::LastKey;
use saving::Saving;
use thinkers::Thinkers;

/// The clock wakes the loop each second, so a longer gap means that the machine stood still.
const OVERSLEPT: Ticks = Ticks::seconds(3);
/// A game that has had no key for this long is not saved again until one comes.
const ABANDONED: Ticks = Ticks::seconds(30);

pub enum Status {
    /// The game is running, or counting down.
    Playing,
    Paused(Pause),
    Over(Box<Ending>),
}

pub struct Play {
    pub stage: Stage,
    pub status: Status,
    /// This is set if the bot is the one playing.
    pub demo: Option<Demo>,
    /// The ghost starts as the game's setting, and follows the options at once.
    pub ghost: bool,
    best: Task<Option<Score>>,
    /// The matches before this one, in a run of rematches.
    tally: Tally,
    thinkers: Thinkers,
    pub(super) saving: Saving,
    /// The settings of the game that a restart gives, if they are not just the player's own.
    pub(super) next_game: Option<Layer>,
    /// The editor that the game was started from.
    pub editor: Option<Box<Editor>>,
    last_key: LastKey,
    hidden_until: Uptime,
    is_owed_a_look: bool,
}

impl Play {
    pub(super) fn new_game(setup: &Setup, demo: Option<Demo>, cx: &mut Context) -> Box<Self> {
        let setup = cx.deal(setup).for_keyboard(cx.releases || demo.is_some());
        let counts_down = setup.rules.mode.row().has_countdown && demo.is_none();
        let file = cx.new_file();
        let header = Header::local(setup).called(cx.name());
        let mut play = Self::new(Recording::new(header), demo, file, cx);
        if counts_down {
            play.count_down(cx);
        } else {
            play.resume(cx);
        }
        if play.stage.keyboard_seats().count() > 1 && !cx.releases {
            cx.tell("This terminal reports no key releases, so held keys will cut each other off.");
        }
        play
    }

    /// Continues a game that has been claimed.
    pub(super) fn from_save(Saved { mut recording, file }: Saved, cx: &mut Context) -> Box<Self> {
        recording.release_keys();
        let next_game = Layer::like(&recording.setup().undealt());
        let mut play = Self::new(recording, None, file, cx);
        play.next_game = Some(next_game);
        play.count_down(cx);
        play
    }

    /// Plays on from a point in a replay, as practice.
    pub(super) fn from_replay(mut recording: Recording, cx: &mut Context) -> Box<Self> {
        recording.assisted = true;
        Self::from_save(Saved { recording, file: cx.new_file() }, cx)
    }

    fn new(
        recording: Recording,
        demo: Option<Demo>,
        file: SaveFile,
        cx: &mut Context,
    ) -> Box<Self> {
        let key = recording.setup().category().key;
        let ghost = recording.setup().ghost;
        let (thinkers, stage) = Thinkers::with_stage(recording, demo, cx);
        Box::new(Self {
            stage,
            status: Status::Playing,
            demo,
            ghost,
            best: cx.jobs.read(move |store| store.leaderboard(&key).best().cloned()),
            tally: Tally::default(),
            thinkers,
            saving: Saving::new(file),
            next_game: None,
            editor: None,
            last_key: LastKey::default(),
            hidden_until: Uptime::default(),
            is_owed_a_look: false,
        })
    }

    /// Takes in what was changed in the options while the game was paused.
    pub(super) fn follow_edits(&mut self, edits: &[Edit], cx: &Context) {
        for edit in edits {
            let Some(setting) = edit.setting() else { continue };
            if setting == Setting::Ghost {
                self.ghost = cx.setup().ghost;
            }
            // Another mode or preset is another game, and not a change to this one.
            if matches!(setting, Setting::Mode | Setting::Rules | Setting::Daily) {
                self.next_game = None;
            }
            if let Some(next_game) = &mut self.next_game {
                next_game.edit(edit);
            }
        }
    }

    /// A new game like this one, with whatever has been changed in the options since.
    fn again(&mut self, cx: &mut Context) -> Screen {
        let setup = match self.next_game.as_ref().map(|layer| resolve(&[layer])) {
            Some(Ok(mut settings)) => {
                settings.setup.daily = self.recording().setup().undealt().daily;
                settings.setup
            }
            _ => cx.setup().clone(),
        };
        let mut screen = start::screen(&setup, self.demo, cx);
        if let Screen::Play(play) = &mut screen {
            play.next_game.clone_from(&self.next_game);
            play.tally = self.tally();
            play.editor = self.editor.take();
        }
        screen
    }

    pub fn recording(&self) -> &Recording {
        &self.stage.recording
    }

    pub fn is_demo(&self) -> bool {
        self.demo.is_some()
    }

    pub fn is_ranked(&self) -> bool {
        !self.is_demo() && !self.recording().is_practice()
    }

    pub fn can_undo(&self) -> bool {
        let is_alone = self.recording().setup().players == 1;
        is_alone && !self.is_demo() && self.recording().is_practice()
    }

    /// The personal best from before this game.
    pub fn best(&self) -> Option<&Score> {
        self.best.get()?.as_ref()
    }

    pub fn hint(&self) -> Option<Piece> {
        self.thinkers.hint(self.stage.game())
    }

    /// Saves the game, if there is anything to continue.
    pub(super) fn leave(mut self: Box<Self>, cx: &mut Context) -> Option<LeftGame> {
        if matches!(self.status, Status::Playing) && self.recording().games.is_over() {
            self.end(Ticks::ZERO, cx);
        }
        if !self.is_kept() || matches!(self.status, Status::Over(_)) {
            return None;
        }
        self.stage.stop();
        Some(self.saving.put_away(self.stage.recording, cx))
    }

    /// The bot's games, and those in which no key was played and no help was used, leave no trace.
    fn is_kept(&self) -> bool {
        !self.is_demo() && (self.recording().was_played() || self.recording().assisted)
    }

    pub(super) fn advance(&mut self, cx: &mut Context) -> Transition {
        self.best.poll();
        match &mut self.status {
            Status::Playing => self.play_on(cx),
            Status::Paused(_) => return self.follow_claim(cx),
            Status::Over(ending) => ending.poll(),
        }
        Transition::Stay
    }

    fn play_on(&mut self, cx: &mut Context) {
        if self.has_stopped() {
            return self.settle_once_seen(cx);
        }
        let to = self.stage.clock().time(cx.now());
        if to - self.stage.position() > OVERSLEPT {
            return self.pause(Reason::Overslept, cx);
        }
        if self.thinkers.has_unknown_level() && self.recording().was_played() {
            self.stage.recording.assisted = true;
        }
        self.thinkers.deliver_answers(&mut self.stage, cx);
        let events = controls::advance(&mut self.stage, cx);
        self.thinkers.start_searches(&mut self.stage, cx);
        for SeatEvent { at, event, .. } in events {
            match event {
                Event::Locked(locked) if locked.by_itself => self.last_key.note_lock(at),
                Event::Fault { shortest } if self.redoes_faults() => self.redo(shortest, cx),
                _ => {}
            }
        }
        let pieces = self.stage.game().stats().pieces;
        let has_shown_enough = self.demo.is_some_and(|demo| pieces >= demo.max_pieces);
        if self.has_stopped() {
            self.settle_once_seen(cx);
        } else if self.recording().games.is_full() || has_shown_enough {
            self.end(LAST_LOOK, cx);
        } else if self.is_kept() && to <= self.last_key.at + ABANDONED {
            self.saving.autosave(&self.stage.recording, cx);
        }
    }

    fn redoes_faults(&self) -> bool {
        let is_alone = !self.is_demo() && self.recording().games.seats().len() == 1;
        is_alone && self.recording().setup().redo
    }

    /// The shortest keys stay on show while the piece is played again.
    fn redo(&mut self, shortest: Vec<Action>, cx: &Context) {
        self.go_back(cx, Recording::undo);
        self.stage.effects = Effects::for_a_redo(shortest);
    }

    pub(super) fn next_due(&self, now: Uptime) -> Option<Uptime> {
        match &self.status {
            Status::Playing if self.has_stopped() => Some(now),
            Status::Playing => {
                let unhiding = (now < self.hidden_until).then_some(self.hidden_until);
                self.stage.next_due(now).into_iter().chain(unhiding).min()
            }
            Status::Over(ending) => (now < ending.shown_from).then_some(ending.shown_from),
            Status::Paused(_) => None,
        }
    }
}
