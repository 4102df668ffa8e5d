//! The screens, the ways from one to another, and the sharing out of time and keys among them.

use std::sync::Arc;

use anyhow::Result;

use super::jobs::Task;
use super::{
    Choices, Chooser, Context, Copied, Drill, Editor, Menu, Options, Play, ReplayList, Rounds,
    ScoreList, Subject, Target, Viewer, start,
};
use crate::bot::Demo;
use crate::game::{Side, Uptime};
use crate::input::{Button, Gesture, Mouse, Nav, Stroke};
use crate::replay::Playback;
use crate::settings::{Command, Edit, Key, Setup};
#[cfg(unix)]
use crate::store::Activity;
use crate::store::Saved;
use crate::training::lesson::Lesson;
use crate::training::puzzle::Puzzle;

pub enum Screen {
    Menu(Box<Menu>),
    Play(Box<Play>),
    Options(Options),
    Scores(Box<ScoreList>),
    /// The tables of scores, shown as trends.
    Progress(Box<ScoreList>),
    Replays(ReplayList),
    #[cfg(unix)]
    Rooms(Box<super::RoomList>),
    #[cfg(unix)]
    Club(Box<super::ClubScreen>),
    #[cfg(unix)]
    Room(Box<super::Room>),
    Viewer(Box<Viewer>),
    Rounds(Box<Rounds>),
    Train(Box<Chooser>),
    Drill(Box<Drill>),
    Editor(Box<Editor>),
    Copied(Copied),
    /// How many times the page has been turned, in a window too small for all of it.
    Help(usize),
}

/// What the command line or a job has found to open.
pub enum Opening {
    Menu,
    Save(Box<Saved>),
    Replay(Box<Playback>),
    Review(Box<Playback>),
    Rounds(Box<Rounds>),
    Bot(Demo),
    Openers,
    Lesson(Arc<Lesson>),
    Puzzles(Vec<Puzzle>),
    /// The editor, on the position that the set-up starts from.
    Editor(Box<Setup>),
    #[cfg(unix)]
    Room(Box<crate::host::Session>),
}

/// Where a key, or the result of a job, leads.
pub(super) enum Transition {
    Stay,
    /// Opens a screen on top of this one.
    Open(Screen),
    /// Opens what a job finds, or tells the job's error.
    Await(Task<Result<Opening>>),
    Back,
    /// Starts a game or a drill, or enters a room, and closes everything else.
    Start(Screen),
    /// Starts a game, which keeps the editor that is in view to go back to.
    StartFromEditor(Box<Play>),
    Menu,
    /// Goes to the title without saving, since the game has gone on elsewhere.
    Abandon,
    Quit,
}

/// A key going down or up, with what it means in a game and in a menu.
#[derive(Clone, Copy)]
pub(super) struct Keystroke {
    pub key: Key,
    pub stroke: Stroke,
    pub command: Option<Command>,
    pub nav: Option<Nav>,
}

/// The place that is one to the side of this one, among `count` that go round.
pub(super) fn step_round(place: usize, side: Side, count: usize) -> usize {
    (place as i32 + side.dx()).rem_euclid(count as i32) as usize
}

impl Transition {
    /// What Esc, help and quit do on every screen.
    pub fn by_default(nav: Nav) -> Self {
        match nav {
            Nav::Back => Self::Back,
            Nav::Help => Self::Open(Screen::Help(0)),
            Nav::Quit => Self::Quit,
            _ => Self::Stay,
        }
    }

    /// Claims a saved game, and goes on with it.
    pub fn continue_game(id: String, cx: &mut Context) -> Self {
        Self::Await(cx.jobs.read(move |store| Ok(Opening::Save(store.continue_game(&id)?.into()))))
    }
}

impl Opening {
    pub(super) fn open(self, cx: &mut Context) -> Transition {
        Transition::Open(match self {
            Self::Menu => return Transition::Menu,
            Self::Save(saved) => {
                return Transition::Start(Screen::Play(Play::from_save(*saved, cx)));
            }
            Self::Bot(demo) => return start::new_game(Some(demo), cx),
            #[cfg(unix)]
            Self::Room(session) => {
                return Transition::Start(Screen::Room(super::Room::new(*session, cx)));
            }
            Self::Replay(playback) => Screen::Viewer(Viewer::new(*playback, cx)),
            Self::Review(playback) => Screen::Viewer(Viewer::reviewing(*playback, cx)),
            Self::Editor(setup) => Screen::Editor(Editor::of_start(&setup, cx)),
            Self::Rounds(rounds) => Screen::Rounds(rounds),
            Self::Openers => Chooser::screen(Choices::Openers(Lesson::openers())),
            Self::Lesson(lesson) => Drill::screen(Subject::Lesson { lesson, part: 0 }, None, cx),
            // A single puzzle needs no list.
            Self::Puzzles(one) if one.len() == 1 => {
                Drill::screen(Subject::Puzzles { all: one.into(), index: 0 }, None, cx)
            }
            Self::Puzzles(all) => Chooser::screen(Choices::Puzzles(all.into())),
        })
    }
}

impl Screen {
    /// What the player is doing here. The options and the help interrupt nothing, and give `None`.
    #[cfg(unix)]
    fn activity(&self) -> Option<Activity> {
        Some(match self {
            Self::Options(_) | Self::Help(_) | Self::Copied(_) => return None,
            Self::Play(play) if play.is_demo() => Activity::Watching,
            Self::Play(play) => {
                Activity::Playing(play.recording().setup().rules.mode.name().into())
            }
            Self::Viewer(_) => Activity::Watching,
            Self::Train(_) | Self::Drill(_) | Self::Editor(_) => Activity::Training,
            Self::Room(room) => room.activity(),
            _ => Activity::Menus,
        })
    }

    /// Whether it has its own way to the title, and so needs none beneath it.
    pub(super) fn stands_alone(&self) -> bool {
        match self {
            Self::Play(_) => true,
            #[cfg(unix)]
            Self::Room(_) => true,
            _ => false,
        }
    }

    pub(super) fn advance(&mut self, cx: &mut Context) -> Transition {
        #[cfg(unix)]
        if let Some(activity) = self.activity() {
            cx.show_activity(activity);
        }
        match self {
            Self::Play(play) => return play.advance(cx),
            #[cfg(unix)]
            Self::Room(room) => return room.advance(cx),
            Self::Train(chooser) => return chooser.advance(cx),
            Self::Drill(drill) => return drill.advance(cx),
            Self::Menu(menu) => menu.advance(cx),
            Self::Scores(list) | Self::Progress(list) => list.page.poll(),
            Self::Replays(list) => list.listings.poll(),
            #[cfg(unix)]
            Self::Rooms(list) => list.advance(cx),
            #[cfg(unix)]
            Self::Club(screen) => screen.advance(cx),
            Self::Viewer(viewer) => viewer.advance(cx),
            Self::Options(options) => options.advance(cx),
            Self::Editor(editor) => editor.advance(cx),
            Self::Rounds(_) | Self::Help(_) | Self::Copied(_) => {}
        }
        Transition::Stay
    }

    /// When the picture next changes by itself.
    pub(super) fn next_move(&self, now: Uptime) -> Option<Uptime> {
        match self {
            Self::Play(play) => play.next_due(now),
            Self::Viewer(viewer) => viewer.stage.next_due(now),
            Self::Drill(drill) => drill.next_due(now),
            #[cfg(unix)]
            Self::Room(room) => room.next_due(now),
            Self::Options(options) => options.tryout.as_ref()?.next_due(now),
            _ => None,
        }
    }

    pub(super) fn key(&mut self, typed: Keystroke, cx: &mut Context) -> Transition {
        match (self, typed.nav) {
            (Self::Play(play), _) => play.key(typed, cx),
            (Self::Drill(drill), _) => drill.key(typed, cx),
            (Self::Viewer(viewer), _) => viewer.key(typed, cx),
            (Self::Options(options), _) => options.key(typed, cx),
            #[cfg(unix)]
            (Self::Room(room), _) => room.key(typed, cx),
            (Self::Editor(editor), _) => editor.key(typed, cx),
            (_, None) | (Self::Progress(_), Some(Nav::Select)) => Transition::Stay,
            (Self::Menu(menu), Some(nav)) => menu.key(nav, cx),
            (Self::Scores(list) | Self::Progress(list), Some(nav)) => list.key(nav, cx),
            (Self::Replays(list), Some(nav)) => list.key(nav, cx),
            #[cfg(unix)]
            (Self::Rooms(list), Some(nav)) => list.key(nav, cx),
            #[cfg(unix)]
            (Self::Club(screen), Some(nav)) => screen.key(nav, cx),
            (Self::Rounds(rounds), Some(nav)) => rounds.key(nav, cx),
            (Self::Train(chooser), Some(nav)) => chooser.key(nav, cx),
            (Self::Copied(_), Some(Nav::Select)) => Transition::Back,
            (Self::Copied(_), Some(nav)) => Transition::by_default(nav),
            (Self::Help(_), Some(Nav::Help | Nav::Select)) => Transition::Back,
            (Self::Help(turns), Some(nav)) => {
                *turns += 1;
                Transition::by_default(nav)
            }
        }
    }

    pub(super) fn mouse(
        &mut self,
        mouse: Mouse,
        target: Option<Target>,
        cx: &mut Context,
    ) -> Transition {
        if let Self::Editor(editor) = self {
            editor.mouse(mouse, target, cx);
        }
        if mouse.button != Button::Left || mouse.gesture != Gesture::Press {
            return Transition::Stay;
        }
        match (self, target) {
            (Self::Menu(menu), Some(Target::Menu(target))) => menu.click(target, cx),
            (Self::Train(chooser), Some(Target::Row(row))) => {
                chooser.selected = row;
                chooser.key(Nav::Select, cx)
            }
            (Self::Rounds(rounds), Some(Target::Row(row))) => {
                rounds.selected = row;
                rounds.key(Nav::Select, cx)
            }
            (Self::Options(options), Some(Target::Row(row))) => {
                options.select_on_page(row);
                Transition::Stay
            }
            (Self::Play(play), Some(Target::Row(row))) => play.click(row, cx),
            _ => Transition::Stay,
        }
    }

    /// Takes in what was changed while the options were open on top of it.
    pub(super) fn follow_edits(&mut self, edits: &[Edit], cx: &mut Context) {
        match self {
            Self::Play(play) => play.follow_edits(edits, cx),
            #[cfg(unix)]
            Self::Room(room) => room.follow_edits(edits, cx),
            _ => {}
        }
    }
}
