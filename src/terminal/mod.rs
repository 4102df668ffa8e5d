//! The loop and its clock.
//!
//! The loop sleeps until a message comes or something is due, catches the game up, applies the
//! keys in order, and draws once if the link has room.

mod abilities;
mod cast;
mod frames;
mod link;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "windows.rs")]
mod system;
mod tty;
mod workers;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result};
use base64::prelude::*;

pub use cast::cast;
pub use frames::FrameWriter;
pub use tty::require;

use crate::app::{App, Changed, LinkStatus, Reason, Window};
use crate::game::{Ticks, Uptime};
use crate::input::{InputEvent, Keyboard, MAX_PASTE_KIB, Report, Stroke};
use crate::replay::Date;
use crate::store::Store;
use crate::ui::{self, Abilities};
use link::{Link, QUERY};
use system::{Inbox, Sender};
use tty::Tty;
use workers::Workers;

/// Timers alone draw no more often than this. A key draws at once.
const FRAME: Ticks = Ticks(16);
/// How long the key that quit is given to come up.
const RELEASE_WAIT: Ticks = Ticks(400);

/// Each key sets this, and whoever watches for an idle player clears it.
pub static HAS_INPUT: AtomicBool = AtomicBool::new(false);

enum Message {
    Report(Report),
    /// Another thread has something for the app, which finds it when it next advances.
    JobDone,
    /// A signal asks the game to end.
    #[cfg(unix)]
    Terminate,
    HungUp,
    #[cfg(unix)]
    Suspend,
    /// The window was resized, or something else has had the terminal.
    Repaint,
}

struct Loop<'a> {
    app: &'a mut App,
    launched: Instant,
    /// The time that the app has been brought up to.
    now: Uptime,
    inbox: Inbox,
    keyboard: Keyboard,
    abilities: Abilities,
    frames: FrameWriter,
    /// When the picture next needs drawing.
    draw_at: Option<Uptime>,
    /// A key has changed only the well, which needs drawing at once.
    has_steered: bool,
    last_drawn: Uptime,
    link: Link,
    tty: Tty,
    has_hung_up: bool,
}

/// Runs the app until it quits. By then any game is saved and the terminal is as it was.
/// False if the terminal is no longer there to be told anything.
pub fn run(app: &mut App, store: Store) -> Result<bool> {
    let mut state = Loop {
        app,
        launched: Instant::now(),
        now: Uptime::default(),
        inbox: Inbox::open().context("cannot catch signals")?,
        keyboard: Keyboard::default(),
        abilities: abilities::detect(|name| std::env::var(name).ok()),
        frames: FrameWriter::default(),
        draw_at: None,
        has_steered: false,
        last_drawn: Uptime::default(),
        link: Link::default(),
        tty: Tty::open()?,
        has_hung_up: false,
    };
    // The first frame does not wait for a thread to start.
    state.draw();
    let mut workers = Workers::start(store, state.inbox.sender.clone());
    while state.app.screen().is_some() {
        workers.give(state.app.take_jobs());
        state.turn(&mut workers);
    }
    let is_there = state.give_back_terminal(&mut workers);
    state.app.advance(state.now);
    Ok(is_there)
}

/// The date and the time of day, by the system's clock.
pub fn today() -> Date {
    Date::of(SystemTime::now())
}

fn since(launched: Instant) -> Uptime {
    Uptime(launched.elapsed().as_millis() as u64)
}

fn earliest<const N: usize>(times: [Option<Uptime>; N]) -> Option<Uptime> {
    times.into_iter().flatten().min()
}

impl Loop<'_> {
    fn turn(&mut self, workers: &mut Workers) {
        let wake_at = self.schedule();
        let messages = self.wait(wake_at);
        // The date is read afresh, since the loop's clock stands still while the machine sleeps.
        self.app.cx.date = today();
        self.app.advance(self.now);
        for message in messages {
            self.receive(message, workers);
        }
        let events = self.keyboard.advance(self.now);
        self.act_on_all(events, workers);
        if self.tty.is_behind() {
            self.send("");
        }
        self.follow_link();
        if self.next_frame().is_some_and(|due| due <= self.now) {
            self.draw_what_is_due();
        }
    }

    /// Plans the next frame, and returns when the loop must wake if nothing comes.
    fn schedule(&mut self) -> Option<Uptime> {
        let app_due = self.app.next_due();
        let next_picture = app_due.map(|due| due.max(self.last_drawn + FRAME));
        self.draw_at = earliest([self.draw_at, next_picture]);
        // The game goes on while a frame is held back.
        let next_tick = app_due.map(|due| due.max(self.now + FRAME));
        earliest([next_tick, self.next_frame(), self.link.next_due(), self.keyboard.next_due()])
    }

    fn wait(&mut self, until: Option<Uptime>) -> Vec<Message> {
        let messages = self.inbox.wait(&self.tty, until, || since(self.launched));
        self.now = since(self.launched);
        messages
    }

    fn next_frame(&self) -> Option<Uptime> {
        let wanted = earliest([self.draw_at, self.has_steered.then_some(self.now)])?;
        let allowed = self.link.free_at(self.now)?;
        Some(wanted.max(allowed))
    }

    fn follow_link(&mut self) {
        let has_just_stalled = self.link.advance(self.now);
        self.app.follow_link(LinkStatus {
            round_trip: self.link.round_trip(),
            is_thin: self.link.is_thin(),
            is_stalled: self.link.is_stalled(),
            seen: Some(self.link.seen()),
        });
        if has_just_stalled {
            // The pause is queued now, to be the first thing that the player sees.
            self.draw();
        }
        let sends_probe = self.link.probe(self.now);
        if sends_probe {
            self.send(QUERY);
        }
    }

    fn receive(&mut self, message: Message, workers: &mut Workers) {
        match message {
            Message::Report(report) => return self.receive_report(report, workers),
            Message::JobDone => {}
            #[cfg(unix)]
            Message::Terminate => {
                self.keyboard.let_go();
                self.app.quit();
            }
            Message::HungUp => self.hang_up(),
            #[cfg(unix)]
            Message::Suspend => self.suspend(workers),
            Message::Repaint => self.repaint(),
        }
        self.draw_at = Some(self.now);
    }

    fn receive_report(&mut self, report: Report, workers: &mut Workers) {
        self.tty.choose_protocol(report);
        if report == Report::Reply {
            self.link.reply(self.now);
        }
        let events = self.keyboard.read(report, self.now, |key| self.app.is_bound(key));
        self.act_on_all(events, workers);
    }

    /// With no events nothing is drawn, or each frame's reply would bring about the next frame.
    fn act_on_all(&mut self, events: Vec<InputEvent>, workers: &mut Workers) {
        if self.app.cx.releases != self.keyboard.reports_releases() {
            self.app.cx.releases = self.keyboard.reports_releases();
            self.app.advance(self.now);
            self.draw_at = Some(self.now);
        }
        for event in events {
            HAS_INPUT.store(true, Ordering::Relaxed);
            match self.act(event, workers) {
                Changed::Well => self.has_steered = true,
                Changed::Anything => self.draw_at = Some(self.now),
            }
        }
    }

    fn act(&mut self, event: InputEvent, workers: &mut Workers) -> Changed {
        // Keys that are typed blind play nothing, but they can still come up, or quit.
        let works_blind = matches!(
            event,
            InputEvent::Interrupt | InputEvent::Key { stroke: Stroke::Release, .. }
        );
        if self.link.is_stalled() && !works_blind {
            self.link.key(self.now);
            return Changed::Anything;
        }
        match event {
            InputEvent::Key { key, stroke, text } => {
                let was_typed = text.is_some_and(|text| self.app.type_text(text));
                if !was_typed {
                    return self.app.key(key, stroke);
                }
            }
            InputEvent::Mouse(mouse) => {
                let target =
                    ui::target_at(self.app, self.abilities, (mouse.column, mouse.row).into());
                self.app.mouse(mouse, target);
            }
            InputEvent::Text(text) => _ = self.app.type_text(text),
            InputEvent::Shortcut(shortcut) => self.app.shortcut(shortcut),
            InputEvent::Paste(text) => self.app.paste(&text),
            InputEvent::PasteTooLong => {
                self.app.cx.warn(format!("The limit for a paste is {MAX_PASTE_KIB} KiB."))
            }
            InputEvent::Interrupt => self.app.leave(),
            InputEvent::FocusLost => self.app.pause(Reason::Unfocused),
            InputEvent::Repaint => self.repaint(),
            InputEvent::Suspend => self.suspend(workers),
        }
        Changed::Anything
    }

    fn suspend(&mut self, workers: &mut Workers) {
        self.app.pause(Reason::Asked);
        let Some(stop) = system::job_control() else { return };
        self.keyboard.let_go();
        self.give_back_terminal(workers);
        if self.app.screen().is_some() {
            stop();
            self.now = since(self.launched);
            self.link = Link::default();
            self.repaint();
        }
    }

    fn repaint(&mut self) {
        let set_up = self.tty.set_up();
        if set_up.is_err() {
            self.hang_up();
        }
        self.frames.forget();
    }

    fn hang_up(&mut self) {
        self.has_hung_up = true;
        self.app.quit();
    }

    /// Most keys only steer, and the well is a quarter of the window and less of the work.
    fn draw_what_is_due(&mut self) {
        let is_all_due = self.draw_at.is_some_and(|due| due <= self.now);
        let well = |buffer: &mut _| ui::draw_well(self.app, self.abilities, buffer);
        let frame = if is_all_due { None } else { self.frames.part(well) };
        match frame {
            Some(frame) => self.send_frame(frame),
            None => self.draw(),
        }
    }

    fn draw(&mut self) {
        self.draw_at = None;
        let size = system::size();
        self.app.cx.window = Window { columns: size.width, rows: size.height };
        if !ui::fits(self.app, self.abilities, size) {
            self.app.pause(Reason::TooSmall);
        }
        if self.app.screen().is_none() {
            return;
        }
        let frame = self.frames.frame(size, |buffer| ui::draw(self.app, self.abilities, buffer));
        self.send_frame(frame);
    }

    /// Sends what has changed, in one write.
    fn send_frame(&mut self, mut frame: String) {
        self.has_steered = false;
        self.last_drawn = self.now;
        if self.app.cx.bell {
            self.app.cx.bell = false;
            frame.push('\x07');
        }
        if let Some(text) = self.app.cx.clipboard.take() {
            frame += &format!("\x1b]52;c;{}\x07", BASE64_STANDARD.encode(text));
        }
        let adds_query = self.link.frame(frame.len(), self.app.is_moving(), self.now);
        if adds_query {
            frame.push_str(QUERY);
        }
        self.send(&frame);
    }

    fn send(&mut self, bytes: &str) {
        let was_behind = self.tty.is_behind();
        let Ok(took_some) = self.tty.send(bytes.as_bytes()) else { return self.hang_up() };
        let has_fallen_behind = self.tty.is_behind() && !was_behind;
        if took_some || has_fallen_behind {
            self.link.wrote(!self.tty.is_behind(), self.now);
        }
    }

    /// Saves, and restores the terminal. The replies that are owed, and the release of the key
    /// that quit, are waited for first, since they would reach the shell as junk.
    fn give_back_terminal(&mut self, workers: &mut Workers) -> bool {
        workers.give(self.app.take_jobs());
        let leaving = self.now;
        while let Some(until) = self.expects_input_until(leaving) {
            for message in self.wait(earliest([Some(until), self.keyboard.next_due()])) {
                match message {
                    Message::Report(Report::Reply) => self.link.reply(self.now),
                    Message::Report(report) => _ = self.keyboard.read(report, self.now, |_| false),
                    #[cfg(unix)]
                    Message::Terminate => self.app.quit(),
                    Message::HungUp => self.hang_up(),
                    _ => {}
                }
            }
            self.keyboard.advance(self.now);
            self.send("");
        }
        workers.catch_up();
        tty::restore(Duration::ZERO)
    }

    /// How long a game that began to leave at this time still waits for the terminal, if at all.
    fn expects_input_until(&self, leaving: Uptime) -> Option<Uptime> {
        let for_release = self.keyboard.awaits_a_release().then_some(leaving + RELEASE_WAIT);
        let until = self.link.owed_until(leaving).max(for_release)?;
        (self.now < until && !self.has_hung_up).then_some(until)
    }
}
