//! Plays one player's keys by TETR.IO's timing, frame by frame.
//!
//! It decides only where each piece goes and when garbage rises, and tells that to an ordinary
//! seat. The board, the queue and the attacks are the seat's, so what is checked is what is shown.

use anyhow::{Context, Result, bail, ensure};

use super::falling::Falling;
use super::file::{Event, EventData, EventKind, Key, Record};
use super::garbage::{Attack, Garbage};
use super::options::{Initial, Options};
use super::shift::AutoShift;
use crate::arena::{Match, SeatId};
use crate::board::{Piece, Turn};
use crate::game::{self, Action, Game, Imported, Input, Side, Ticks};

const FRAMES_A_SECOND: f64 = 60.0;
const MAX_MINUTES: u64 = 30;
const MAX_FRAMES: u64 = MAX_MINUTES * 60 * FRAMES_A_SECOND as u64;
/// Keys fall on tenths of a frame, and what happens at a frame's end is logged at its last tenth.
const LAST_SUBFRAME: f64 = 0.9;
/// For so many steps after a piece locks by itself, `safelock` ignores a hard drop.
const SAFE_STEPS: u32 = 7;
/// In rows a frame: an instant soft drop, and the gravity beyond which a piece is always down.
const INSTANT_SOFT_DROP: f64 = 400.0;
const INSTANT_GRAVITY: f64 = 20.0;
/// On each step, a soft drop falls at least this many rows for each unit of its factor.
const LEAST_SOFT_DROP: f64 = 0.05;

pub struct Engine<'a> {
    games: &'a mut Match,
    seat: SeatId,
    options: &'a Options,
    garbage: Garbage,
    shift: AutoShift,
    falling: Falling,
    keys_down: Vec<Action>,
    frame: u64,
    /// How much of the frame has passed, from 0 to 1.
    subframe: f64,
    gravity: f64,
    safe_steps: u32,
}

impl<'a> Engine<'a> {
    /// `games` has to be refereed, so that its seats do not attack each other.
    pub fn new(games: &'a mut Match, seat: SeatId, options: &'a Options, garbage: Garbage) -> Self {
        let falling = Falling::new(games.game(seat), options.lock_resets);
        Self {
            falling: falling.expect("the first piece comes on an empty board"),
            games,
            seat,
            options,
            garbage,
            shift: AutoShift::new(options.handling),
            keys_down: Vec::new(),
            frame: 0,
            subframe: 0.0,
            gravity: options.gravity.start,
            safe_steps: 0,
        }
    }

    pub fn play(mut self, Record { frames, events, .. }: &Record) -> Result<()> {
        let end = events.iter().find(|event| event.kind == EventKind::End);
        let last_frame = end.context("it is cut short")?.frame;
        ensure!(events.is_sorted_by_key(|event| event.frame), "its events are out of order");
        ensure!(last_frame <= MAX_FRAMES, "it is too long; the limit is {MAX_MINUTES} minutes");
        self.log_place(self.shown());
        // The end is logged as it happens, and so before the key or the lock that brought it about.
        for Event { frame, kind, data } in events.iter().filter(|event| event.frame <= last_frame) {
            self.run_to_frame(*frame);
            if self.game().is_over() {
                break;
            }
            match kind {
                EventKind::KeyDown | EventKind::KeyUp => self.key(data, *kind)?,
                EventKind::Ige => self.message(data)?,
                EventKind::End | EventKind::Other => {}
            }
        }
        self.run_to_frame((last_frame + 1).min(*frames));
        self.catch_up();
        Ok(())
    }

    fn game(&self) -> &Game {
        self.games.game(self.seat)
    }

    fn catch_up(&mut self) {
        let frames = self.frame as f64 + self.subframe.min(LAST_SUBFRAME);
        let now = Ticks((frames * 1000.0 / FRAMES_A_SECOND).ceil() as u64);
        self.games[self.seat].advance(now);
    }

    fn input(&mut self, input: Input) {
        self.catch_up();
        self.games[self.seat].input(input);
    }

    fn log(&mut self, imported: Imported) {
        self.input(Input::Imported(imported));
    }

    fn log_place(&mut self, Piece { facing, x, y, .. }: Piece) {
        self.log(Imported::Move { facing, x: x as u8, y: y as u8 });
    }

    /// Where the piece is drawn. One that is still above the well is brought down into view.
    fn shown(&self) -> Piece {
        let game = self.game();
        let mut piece = self.falling.piece;
        while piece.y >= game.rules().height
            && let Some(lower) = game.shapes().shifted(game.board().stack(), piece, 0, -1)
        {
            piece = lower;
        }
        piece
    }

    fn log_any_move(&mut self) {
        let shown = self.shown();
        if self.game().piece() != Some(shown) {
            self.log_place(shown);
        }
    }

    fn run_to_frame(&mut self, frame: u64) {
        while self.frame < frame && !self.game().is_over() {
            self.run_to(1.0);
            self.frame += 1;
            self.subframe = 0.0;
            if self.frame > self.options.gravity.gains_after {
                self.gravity += self.options.gravity.gain_a_second / FRAMES_A_SECOND;
            }
        }
    }

    /// Takes one step, to a point in this frame: auto-shift first, and then gravity.
    fn run_to(&mut self, subframe: f64) {
        let time = subframe - self.subframe;
        self.subframe = subframe;
        let steps = self.shift.wait(time);
        for _ in 0..steps.min(self.game().rules().width as u32) {
            self.shift_once();
        }
        self.fall(time);
        self.log_any_move();
    }

    fn message(&mut self, data: &EventData) -> Result<()> {
        let Some(attack) = Attack::read(&data.details)? else { return Ok(()) };
        if data.message == "interaction_confirm" {
            self.garbage.confirm(attack, self.frame);
        } else if data.message == "interaction" {
            let rows = self.garbage.receive(attack)?;
            if rows > 0 {
                self.input(Input::Garbage(rows));
            }
        }
        Ok(())
    }

    fn key(&mut self, data: &EventData, kind: EventKind) -> Result<()> {
        if !(0.0..=1.0).contains(&data.subframe) {
            bail!("a key in frame {} is at subframe {}", self.frame, data.subframe);
        }
        if data.subframe > self.subframe {
            self.run_to(data.subframe);
        }
        let Some(action) = action_of(data.key) else { return Ok(()) };
        self.keys_down.retain(|&down| down != action);
        if kind == EventKind::KeyDown {
            self.keys_down.push(action);
            self.press(action, data.hoisted);
        } else if let Action::Shift(side) = action {
            self.shift.release(side);
        }
        Ok(())
    }

    fn press(&mut self, action: Action, is_charged: bool) {
        self.log(Imported::Key(action));
        match action {
            Action::Shift(side) => {
                self.shift.press(side, is_charged);
                self.shift_once();
            }
            Action::Turn(Turn::Flip) if !self.options.can_flip => {}
            Action::Turn(turn) => self.turn(turn),
            Action::Hold => self.hold(),
            Action::HardDrop if self.safe_steps == 0 => {
                self.falling.drop_to_floor(self.games.game(self.seat));
                self.lock(Some(self.frame));
            }
            _ => {}
        }
        self.log_any_move();
    }

    fn is_down(&self, action: Action) -> bool {
        self.keys_down.contains(&action)
    }

    fn shift_once(&mut self) {
        self.falling.shift(self.games.game(self.seat), self.shift.side());
        if !self.falling.is_at_a_wall {
            self.drop_if_instant();
            self.falling.restart_lock_timer();
        }
    }

    fn turn(&mut self, turn: Turn) {
        let has_turned = self.falling.turn(self.games.game(self.seat), turn);
        if has_turned {
            self.cut_das();
            self.falling.restart_lock_timer();
        }
    }

    fn cut_das(&mut self) {
        if self.falling.is_at_a_wall {
            self.shift.cut();
        }
    }

    fn drop_if_instant(&mut self) {
        let handling = &self.options.handling;
        let is_fast =
            handling.has_instant_soft_drop() || self.gravity * handling.sdf > INSTANT_GRAVITY;
        let is_soft_dropped = self.is_down(Action::SoftDrop) && is_fast && handling.may20g;
        if is_soft_dropped || self.gravity > INSTANT_GRAVITY {
            self.falling.drop_to_floor(self.games.game(self.seat));
        }
    }

    /// How far the piece falls in a step that takes so long.
    fn rows_to_fall(&self, time: f64) -> f64 {
        let handling = &self.options.handling;
        let rows = if !self.is_down(Action::SoftDrop) {
            self.gravity * time
        } else if handling.has_instant_soft_drop() {
            INSTANT_SOFT_DROP * time
        } else {
            (self.gravity * time * handling.sdf).max(LEAST_SOFT_DROP * handling.sdf)
        };
        rows + time * self.falling.stalling_penalty()
    }

    fn fall(&mut self, time: f64) {
        self.safe_steps = self.safe_steps.saturating_sub(1);
        let mut rows = self.rows_to_fall(time);
        let game = self.games.game(self.seat);
        while rows > 0.0 && !self.falling.is_resting(game) {
            self.falling.fall(game, rows.min(1.0));
            rows -= rows.min(1.0);
            if rows == 0.0 {
                return;
            }
        }
        // The timer runs only while something presses the piece against the stack.
        let rested = if rows > 0.0 { self.falling.rest(time) } else { 0.0 };
        let is_forced = self.falling.is_out_of_resets() && self.falling.is_resting(game);
        if rested > self.options.lock_time || is_forced {
            self.safe_steps = if self.options.handling.safelock { SAFE_STEPS } else { 0 };
            // Garbage that is ready only in this frame waits for the frame's end.
            let is_at_frames_end = self.subframe == 1.0;
            self.lock(if is_at_frames_end { Some(self.frame) } else { self.frame.checked_sub(1) });
        }
    }

    /// Garbage rises if it was ready by the frame that is given.
    fn lock(&mut self, garbage_frame: Option<u64>) {
        let piece = self.falling.piece;
        self.log_place(piece);
        let mut stack = self.game().board().stack().clone();
        stack.place(self.game().shapes().of(piece), piece.x, piece.y);
        let clears = stack.full_rows().next().is_some();
        if !clears && let Some(frame) = garbage_frame {
            for hole in self.garbage.rise(frame) {
                self.log(Imported::Hole(hole));
            }
        }
        let waiting = self.game().incoming();
        self.log(Imported::Lock(self.falling.spin));
        if clears {
            self.garbage.cancel(waiting - self.game().incoming());
        }
        for told in self.games.take_events() {
            if let game::Event::Attacked(rows) = told.event {
                self.garbage.send(rows);
            }
        }
        self.take_new_piece();
    }

    fn hold(&mut self) {
        if self.game().can_hold() && !self.game().is_over() {
            self.log(Imported::Hold);
            self.take_new_piece();
        }
    }

    /// Takes the piece that the seat has dealt, and acts on the keys that are still down.
    fn take_new_piece(&mut self) {
        self.cut_das();
        let Some(falling) = Falling::new(self.game(), self.options.lock_resets) else { return };
        self.falling = falling;
        let handling = self.options.handling;
        if handling.ihs == Initial::Hold && self.is_down(Action::Hold) && self.game().can_hold() {
            return self.hold();
        }
        if handling.irs == Initial::Hold
            && let Some(turn) = self.turn_of_keys_down()
        {
            self.turn(turn);
        }
        self.drop_if_instant();
    }

    /// What the turns whose keys are down add up to.
    fn turn_of_keys_down(&self) -> Option<Turn> {
        let start = self.falling.piece.facing;
        let turns = Turn::ALL.into_iter().filter(|&turn| self.is_down(Action::Turn(turn)));
        let end = turns.fold(start, |facing, turn| facing.after(turn));
        Turn::ALL.into_iter().find(|&turn| start.after(turn) == end)
    }
}

fn action_of(key: Key) -> Option<Action> {
    Some(match key {
        Key::MoveLeft => Action::Shift(Side::Left),
        Key::MoveRight => Action::Shift(Side::Right),
        Key::SoftDrop => Action::SoftDrop,
        Key::HardDrop => Action::HardDrop,
        Key::RotateCW => Action::Turn(Turn::Clockwise),
        Key::RotateCCW => Action::Turn(Turn::Anticlockwise),
        Key::Rotate180 => Action::Turn(Turn::Flip),
        Key::Hold => Action::Hold,
        Key::Other => return None,
    })
}
