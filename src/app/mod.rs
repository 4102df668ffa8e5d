//! The state machine: ready, playing, paused, over, and the menus around them.
//!
//! It is given the time and the keys, and asks for anything slow to be done as a [`Job`].

mod cards;
#[cfg(unix)]
mod club;
mod context;
mod controls;
mod editor;
mod jobs;
mod lists;
mod menu;
mod options;
mod play;
mod pointer;
#[cfg(test)]
pub mod rig;
#[cfg(unix)]
mod room;
mod screen;
mod share;
mod start;
#[cfg(test)]
mod tests;
mod text_field;
mod train;
mod tryout;
mod viewer;

pub use cards::Card;
#[cfg(unix)]
pub use club::{ClubItem, ClubNews, ClubScreen, LadderList, RecordPage, WhoList, WhoRow};
pub use context::{Context, LinkStatus, Window};
pub use editor::{Cell, Editor, Prompt, Sketch};
pub use jobs::{Job, Worker};
pub use lists::{ReplayList, ScoreList, ScorePage};
pub use menu::{Arrangement, Item, Menu, MenuTarget, cards_in_a_row};
pub use options::{Contest, Options, Row};
pub use play::{Choice, Ending, Pause, Play, Reason, Standing, Status};
pub use pointer::Target;
#[cfg(all(test, unix))]
pub use room::rig::RoomRig;
#[cfg(unix)]
pub use room::{LobbyRow, Room, RoomList, RoomRow, RoomView};
pub use screen::{Opening, Screen};
pub use share::Copied;
pub use text_field::TextField;
pub use train::{Attempt, Choices, Chooser, Drill, Outlines, Subject, Topic};
pub use viewer::{BetterLine, Purpose, ReviewPage, Rounds, Viewer};

use std::collections::VecDeque;

use anyhow::Result;

use crate::game::Uptime;
use crate::input::{Mouse, Nav, Shortcut, Stroke};
use crate::replay::Date;
use crate::settings::{Key, Layers};
use crate::store::{SaveSummary, Store, Taken};
use jobs::Task;
use screen::{Keystroke, Transition, step_round};

/// A claim takes a moment, so more keys than this behind one are not a player's.
const MOST_TYPED_AHEAD: usize = 64;

/// What the command line has asked for.
pub struct Launch {
    pub opening: Opening,
    pub layers: Layers,
    /// The player's name, unless a setting gives another.
    pub login: String,
    #[cfg(unix)]
    pub desk: Option<crate::host::Desk>,
}

impl Launch {
    pub fn new(opening: Opening, layers: Layers, login: String) -> Self {
        Self {
            opening,
            layers,
            login,
            #[cfg(unix)]
            desk: None,
        }
    }
}

/// How much of the picture a key may have changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Changed {
    /// The player's piece may have moved, and nothing has come of that yet.
    Well,
    Anything,
}

pub struct App {
    pub cx: Context,
    /// The last screen is in view, and only the first can be a game or a room. With none, the app
    /// has quit.
    screens: Vec<Screen>,
    /// What the screen in view has asked to open. Another screen that comes first cancels it.
    awaited: Task<Result<Opening>>,
    /// The keys that came while a save was being claimed. They are for the game that follows.
    typed_ahead: VecDeque<Keystroke>,
    /// Whether the unfinished game that was last left has reached the disk.
    has_saved: Task<bool>,
}

impl App {
    /// Reads the saved game, since the first frame offers it. All else is read later.
    pub fn new(launch: Launch, store: &Store, date: Date, seed: u64) -> Self {
        let mut cx = Context::new(launch.layers, launch.login, store.warnings.clone(), date, seed);
        #[cfg(unix)]
        cx.open_desk(launch.desk);
        let first = match launch.opening {
            Opening::Menu => Transition::Open(Screen::Menu(Menu::at_launch(store, &mut cx))),
            opening => opening.open(&mut cx),
        };
        let mut app = Self {
            cx,
            screens: Vec::new(),
            awaited: Task::default(),
            typed_ahead: VecDeque::new(),
            has_saved: Task::default(),
        };
        app.go(first);
        app
    }

    pub fn screen(&self) -> Option<&Screen> {
        self.screens.last()
    }

    /// The screen that the one in view was opened from.
    pub fn beneath(&self) -> Option<&Screen> {
        self.screens.iter().nth_back(1)
    }

    /// The loop calls this after a frame, so that telling a room of a key never delays its picture.
    pub fn take_jobs(&mut self) -> Vec<Job> {
        #[cfg(unix)]
        if let Some(Screen::Room(room)) = self.screens.first_mut() {
            room.flush();
        }
        self.cx.jobs.take()
    }

    /// Whether an unfinished game was left, and has reached the disk.
    pub fn has_saved(&self) -> bool {
        self.has_saved.get() == Some(&true)
    }

    /// Catches up with the time, and with the results of jobs.
    pub fn advance(&mut self, now: Uptime) {
        // A notice fades only while things are moving; at rest it waits for a key.
        if self.is_moving() && self.cx.notice_ends().is_some_and(|ends| ends <= now) {
            self.cx.dismiss_notice();
        }
        self.cx.advance(now);
        self.has_saved.poll();
        self.quit_if_taken_over();
        #[cfg(unix)]
        self.follow_challenges();
        let next = match self.awaited.take() {
            Some(Ok(opening)) => opening.open(&mut self.cx),
            Some(Err(problem)) => {
                self.cx.tell(format!("{problem:#}"));
                self.typed_ahead.clear();
                Transition::Stay
            }
            None => self.advance_screen(),
        };
        if !matches!(next, Transition::Stay) {
            self.go(next);
        }
        if !self.is_claiming()
            && let Some(typed) = self.typed_ahead.pop_front()
        {
            self.deliver(typed);
        }
    }

    fn advance_screen(&mut self) -> Transition {
        match &mut self.screens[..] {
            // A room goes on under the options and the viewer.
            #[cfg(unix)]
            [Screen::Room(room), .., top] => {
                top.advance(&mut self.cx);
                room.advance_beneath(&mut self.cx)
            }
            [.., screen] => screen.advance(&mut self.cx),
            [] => Transition::Stay,
        }
    }

    /// Ends a process whose terminal has gone quiet, once its game has gone on in another.
    fn quit_if_taken_over(&mut self) {
        let Some(Screen::Play(play)) = self.screens.first_mut() else { return };
        if !self.cx.link.is_stalled {
            return;
        }
        let is_taken = play.saving.is_taken(&mut self.cx);
        if is_taken {
            self.cx.warn(Taken.to_string());
            self.screens.clear();
        }
    }

    /// Whether a game is about to go on, as soon as its save has been claimed.
    fn is_claiming(&self) -> bool {
        match self.screen() {
            Some(Screen::Menu(_)) => self.awaited.is_pending(),
            Some(Screen::Play(play)) => play.is_claiming(),
            _ => false,
        }
    }

    /// When the app next has something to do by itself. At rest, that is only to look at the disk
    /// for what another `tetris` has done.
    pub fn next_due(&self) -> Option<Uptime> {
        self.next_move().or_else(|| match &self.screens[..] {
            [Screen::Menu(menu)] => menu.next_look(),
            [Screen::Play(play), ..] if self.cx.link.is_stalled => play.saving.next_look(),
            #[cfg(unix)]
            [.., Screen::Rooms(list)] => list.next_look(),
            #[cfg(unix)]
            [.., Screen::Club(screen)] => screen.next_look(),
            _ => None,
        })
    }

    pub fn is_moving(&self) -> bool {
        self.next_move().is_some()
    }

    fn next_move(&self) -> Option<Uptime> {
        let due = self.screen()?.next_move(self.cx.now())?;
        Some(self.cx.notice_ends().map_or(due, |ends| ends.min(due)))
    }

    /// Whether the key has a use under this very name. One that is about to be bound has, unless
    /// it is a modifier, which may only be on its way to another key.
    pub fn is_bound(&self, key: Key) -> bool {
        match self.screen() {
            Some(Screen::Options(options)) if options.capture.is_some() => !key.code.is_modifier(),
            Some(Screen::Play(play)) if controls::action(&play.stage, key, &self.cx).is_some() => {
                true
            }
            _ => self.cx.preferences().bindings.command(key).is_some(),
        }
    }

    /// The field that is being typed in.
    fn text_field(&mut self) -> Option<&mut TextField> {
        match self.screens.last_mut()? {
            #[cfg(unix)]
            Screen::Room(room) => room.typing.as_mut(),
            Screen::Options(options) => options.field.as_mut(),
            Screen::Editor(editor) => editor.typing.as_mut().map(|(_, field)| field),
            _ => None,
        }
    }

    /// Offers a character to a text field, and says whether one took it.
    pub fn type_text(&mut self, typed: char) -> bool {
        if let Some(Screen::Options(options)) = self.screens.last_mut()
            && typed.is_ascii_digit()
        {
            options.start_typing();
        }
        let Some(field) = self.text_field() else { return false };
        field.insert(typed);
        true
    }

    pub fn shortcut(&mut self, shortcut: Shortcut) {
        #[cfg(unix)]
        self.answer_challenge(shortcut);
        if let Some(field) = self.text_field() {
            field.shortcut(shortcut);
        }
    }

    /// A paste goes into a text field or the editor, and plays nothing.
    pub fn paste(&mut self, text: &str) {
        if let Some(Screen::Editor(editor)) = self.screens.last_mut()
            && editor.typing.is_none()
        {
            return editor.paste(text, &mut self.cx);
        }
        for typed in text.chars().filter(|&typed| typed != '\n') {
            self.type_text(typed);
        }
    }

    /// `target` is what the mouse is over.
    pub fn mouse(&mut self, mouse: Mouse, target: Option<Target>) {
        if let Some(screen) = self.screens.last_mut() {
            let next = screen.mouse(mouse, target, &mut self.cx);
            self.go(next);
        }
    }

    pub fn key(&mut self, key: Key, stroke: Stroke) -> Changed {
        let before = self.tally_while_steering(key, stroke);
        self.take_key(key, stroke);
        let has_only_steered = before.is_some() && before == self.tally_while_steering(key, stroke);
        if has_only_steered { Changed::Well } else { Changed::Anything }
    }

    fn tally_while_steering(&self, key: Key, stroke: Stroke) -> Option<impl Eq + use<>> {
        let Some(Screen::Play(play)) = self.screen() else { return None };
        play.tally_while_steering(key, stroke, &self.cx)
    }

    fn take_key(&mut self, key: Key, stroke: Stroke) {
        self.cx.keys_down.retain(|down| down.code != key.code);
        if matches!(stroke, Stroke::Press | Stroke::Repeat) {
            self.cx.keys_down.push(key);
        }
        #[cfg(unix)]
        if self.rests_keys() {
            return;
        }
        if stroke.is_fresh() && !self.is_moving() {
            self.cx.dismiss_notice();
        }
        let bindings = &self.cx.preferences().bindings;
        let command = bindings.command(key);
        let nav = Nav::of(key, stroke, bindings);
        let typed = Keystroke { key, stroke, command, nav };
        if !self.is_claiming() {
            self.deliver(typed);
        } else if self.typed_ahead.len() < MOST_TYPED_AHEAD || stroke == Stroke::Release {
            self.typed_ahead.push_back(typed);
        }
    }

    fn deliver(&mut self, typed: Keystroke) {
        if let Some(screen) = self.screens.last_mut() {
            let next = screen.key(typed, &mut self.cx);
            self.go(next);
        }
    }

    /// Takes in the latest news of the link, and acts on the start of a stall.
    pub fn follow_link(&mut self, link: LinkStatus) {
        let was_stalled = self.cx.link.is_stalled;
        self.cx.link = link;
        if link.is_stalled && !was_stalled {
            if let Some(Screen::Play(play)) = self.screens.last_mut() {
                play.rewind_to_last_seen(&self.cx);
            }
            self.pause(Reason::Stalled);
        }
    }

    /// Stops whatever is moving.
    pub fn pause(&mut self, reason: Reason) {
        // The releases of these keys may go elsewhere.
        self.cx.keys_down.clear();
        self.typed_ahead.clear();
        match self.screens.last_mut() {
            // The bot plays on for someone who watches from another window.
            Some(Screen::Play(play)) if play.is_demo() && reason == Reason::Unfocused => {}
            Some(Screen::Play(play)) => play.pause(reason, &mut self.cx),
            #[cfg(unix)]
            Some(Screen::Room(room)) => room.release_keys(),
            Some(Screen::Drill(drill)) => drill.release_keys(),
            Some(Screen::Options(options)) => options.tryout = None,
            Some(Screen::Viewer(viewer)) if reason != Reason::Unfocused => viewer.stage.stop(),
            _ => {}
        }
    }

    /// Quits because the player has asked to, which also gives up their place in a room.
    pub fn leave(&mut self) {
        #[cfg(unix)]
        if let Some(Screen::Room(room)) = self.screens.first_mut() {
            room.give_up_place();
        }
        self.quit();
    }

    /// Saves any game, and closes every screen.
    pub fn quit(&mut self) {
        self.typed_ahead.clear();
        self.close_screens();
    }

    /// Returns the game that was left unfinished, if there was one.
    fn close_screens(&mut self) -> Option<SaveSummary> {
        self.awaited = Task::default();
        let first = self.screens.drain(..).next()?;
        match first {
            Screen::Play(play) => {
                let left = play.leave(&mut self.cx)?;
                self.has_saved = left.is_on_disk;
                return Some(left.summary);
            }
            #[cfg(unix)]
            Screen::Room(room) => room.close(&mut self.cx),
            _ => {}
        }
        None
    }

    fn go(&mut self, next: Transition) {
        match next {
            Transition::Stay => {}
            // A second Enter must not open a second room.
            Transition::Await(_) if self.awaited.is_pending() => {}
            Transition::Await(task) => self.awaited = task,
            Transition::Open(screen) => {
                self.awaited = Task::default();
                self.screens.push(screen);
            }
            Transition::Back => self.go_back(),
            Transition::Start(screen) if screen.stands_alone() => {
                self.close_screens();
                self.has_saved = Task::default();
                self.screens.push(screen);
            }
            // A drill has no way to the title but Esc, so the title goes beneath it.
            Transition::Start(screen) => {
                self.show_title();
                self.screens.push(screen);
            }
            Transition::StartFromEditor(mut play) => {
                if let Some(Screen::Editor(editor)) = self.screens.pop() {
                    play.editor = Some(editor);
                }
                return self.go(Transition::Start(Screen::Play(play)));
            }
            Transition::Menu => self.show_title(),
            Transition::Abandon => {
                self.screens.clear();
                self.typed_ahead.clear();
                self.show_title();
            }
            Transition::Quit => self.leave(),
        }
        self.advance(self.cx.now());
    }

    fn go_back(&mut self) {
        self.awaited = Task::default();
        let closed = self.screens.pop();
        if let (Some(Screen::Options(options)), Some(screen)) = (closed, self.screens.last_mut()) {
            screen.follow_edits(&options.edits, &mut self.cx);
        }
    }

    fn show_title(&mut self) {
        let left = self.close_screens();
        self.screens.push(Screen::Menu(Menu::new(left, &self.cx)));
    }
}
