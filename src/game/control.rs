//! Moving the piece: by the player's inputs, by auto-shift and by gravity.

use super::shift::Slide;
use super::{
    Action, Falling, Game, Input, Lock, Master, Outcome, Phase, Side, SoftDrop, Speed, Ticks,
};
use crate::board::{Piece, Turn};

/// No hand presses more during one delay.
const MAX_EARLY: usize = 1000;

impl Game {
    /// Applies an input at the present tick.
    pub fn input(&mut self, input: Input) {
        if self.is_over() {
            return;
        }
        self.effort += self.cost_of_a_step();
        let has_piece = self.piece().is_some();
        if let Some(master) = &mut self.master {
            master.note_turn(input, has_piece);
        }
        if input.is_key() {
            self.set_imported(false);
        }
        match input {
            Input::Imported(imported) => self.follow(imported),
            Input::Garbage(rows) => self.garbage.receive(rows, self.now + self.rules.garbage_delay),
            Input::Win => self.end(Outcome::Won),
            Input::Forfeit | Input::TimeUp => self.end(Outcome::Failed),
            Input::Release(Action::Shift(side)) => {
                self.shift.release(side);
                self.end_slide();
            }
            Input::Release(Action::SoftDrop) => {
                self.nes.is_soft_drop_down = false;
                self.set_soft_drop(false);
            }
            Input::Release(_) => {}
            Input::Press(action) | Input::Tap(action) if self.is_nes() => {
                self.count_press(input);
                self.press_as_nes(action, input == Input::Press(action));
            }
            Input::Press(action) => {
                self.count_press(input);
                self.keep_pressed(action);
                self.act(action);
            }
            Input::Tap(action) => {
                self.count_press(input);
                self.act(action);
            }
        }
    }

    /// The actions that have been pressed and not released.
    pub fn keys_down(&self) -> Vec<Action> {
        let is_down = self.soft_dropping || self.nes.is_soft_drop_down;
        let soft_drop = is_down.then_some(Action::SoftDrop);
        let turn = self.master().and_then(Master::held_turn).map(Action::Turn);
        self.shift.pressed().map(Action::Shift).chain(soft_drop).chain(turn).collect()
    }

    pub(super) fn count_press(&mut self, input: Input) {
        self.stats.keys += 1;
        let Phase::Falling(Falling { presses, .. }) = &mut self.phase else { return };
        match input {
            Input::Tap(Action::Shift(side)) => {
                let before = presses.count;
                presses.tap(side, self.now);
                self.stats.keys = self.stats.keys + presses.count - before - 1;
            }
            Input::Tap(action) | Input::Press(action) if Action::STEERING.contains(&action) => {
                presses.press(action);
            }
            _ => {}
        }
    }

    fn keep_pressed(&mut self, action: Action) {
        match action {
            Action::Shift(side) => {
                let charged = self.now == Ticks::ZERO && self.rules.mode.row().has_countdown;
                let wait = if charged { self.rules.arr } else { self.rules.das };
                self.shift.press(side, self.now + wait);
            }
            Action::SoftDrop => self.set_soft_drop(true),
            _ => {}
        }
    }

    pub(super) fn set_soft_drop(&mut self, down: bool) {
        if down != self.soft_dropping {
            self.soft_dropping = down;
            // Progress is measured in the old speed's units.
            if let Phase::Falling(falling) = &mut self.phase {
                falling.progress = 0;
            }
        }
    }

    pub(super) fn act(&mut self, action: Action) {
        let Some(piece) = self.piece() else {
            if matches!(action, Action::Turn(_) | Action::Hold) && self.early.len() < MAX_EARLY {
                self.early.push(action);
            }
            return;
        };
        let to_floor = self.soft_dropping && self.soft_drop() == SoftDrop::Instant;
        match action {
            Action::Shift(side) | Action::ToWall(side) => {
                self.end_slide();
                self.slide(side, action == Action::ToWall(side));
            }
            Action::Turn(turn) => self.turn(turn),
            Action::Hold => self.hold(),
            Action::SoftDrop => {
                let rows = self.lower(if to_floor { u64::MAX } else { 1 });
                self.score_soft_drop(rows);
                let locks = self.rules.lock == Lock::Fall || self.soft_drop() == SoftDrop::Master;
                if rows == 0 && locks {
                    self.lock(false);
                }
            }
            Action::SonicDrop => {
                let rows = self.lower(u64::MAX);
                self.score_soft_drop(rows);
            }
            Action::HardDrop if self.rules.hard_drop => {
                let rows = self.lower(piece.y as u64);
                self.stats.score += self.rules.scoring.hard_drop(rows);
                self.lock(false);
            }
            Action::HardDrop => {}
        }
        self.settle();
    }

    fn score_soft_drop(&mut self, rows: i32) {
        self.stats.score += self.rules.scoring.soft_drop(rows);
        if let Some(master) = &mut self.master {
            master.note_soft_drop(rows);
        }
    }

    /// The held direction, if the piece is free to go that way.
    pub(super) fn next_shift(&self) -> Option<Slide> {
        let slide = if self.is_nes() { self.next_nes_shift() } else { self.shift.winner() };
        slide.filter(|slide| self.can_shift(slide.side))
    }

    pub(super) fn can_shift(&self, side: Side) -> bool {
        let shifted = |piece| self.shapes.shifted(self.board.stack(), piece, side.dx(), 0);
        self.piece().and_then(shifted).is_some()
    }

    pub(super) fn auto_shift(&mut self) {
        let Some(slide) = self.next_shift() else { return };
        if slide.due <= self.now {
            self.shift.repeat_at(self.now + self.rules.arr);
            self.note_nes_shift();
            self.slide(slide.side, self.rules.arr == Ticks::ZERO && !self.is_nes());
            self.settle();
        }
    }

    pub(super) fn fall(&mut self) {
        let speed = self.speed();
        let Phase::Falling(falling) = &mut self.phase else { return };
        let due = falling.take_rows(speed);
        let blocked = falling.resting && due > 0 && self.rules.lock == Lock::Fall;
        if blocked || falling.has_rested(&self.rules) {
            return self.lock(true);
        }
        let rows = self.lower(due);
        if self.soft_dropping {
            self.score_soft_drop(rows);
        }
        self.settle();
    }

    fn slide(&mut self, side: Side, to_wall: bool) {
        while let Phase::Falling(falling) = &mut self.phase
            && let Some(piece) =
                self.shapes.shifted(self.board.stack(), falling.piece, side.dx(), 0)
        {
            falling.steer(self.rules.lock, !falling.sliding);
            falling.sliding = true;
            self.effort += self.cost_of_a_step();
            self.move_to(piece);
            self.fall_if_instant();
            if !to_wall {
                break;
            }
        }
    }

    fn end_slide(&mut self) {
        if let Phase::Falling(falling) = &mut self.phase {
            falling.sliding = false;
        }
    }

    pub(super) fn turn(&mut self, turn: Turn) {
        let Phase::Falling(falling) = &mut self.phase else { return };
        if let Some(turned) = self.shapes.turned(self.board.stack(), falling.piece, turn) {
            let resting = !self.shapes.fits(self.board.stack(), turned.piece.moved(0, -1));
            falling.steer(self.rules.lock, true);
            falling.move_to(turned.piece, resting);
            falling.turned = Some(turned);
            self.cut_das();
        }
    }

    pub(super) fn cut_das(&mut self) {
        self.shift.pause_until(self.now + self.rules.das_cut);
    }

    /// Drops the piece by at most `rows`, and returns how far it went.
    fn lower(&mut self, rows: u64) -> i32 {
        let (Some(piece), Some(ghost)) = (self.piece(), self.ghost()) else { return 0 };
        let rows = rows.min((piece.y - ghost.y) as u64) as i32;
        self.move_to(piece.moved(0, -rows));
        rows
    }

    pub(super) fn move_to(&mut self, piece: Piece) {
        if let Phase::Falling(falling) = &mut self.phase {
            falling.move_to(piece, !self.shapes.fits(self.board.stack(), piece.moved(0, -1)));
        }
    }

    pub(super) fn fall_if_instant(&mut self) {
        if self.gravity() == Speed::Instant {
            self.lower(u64::MAX);
        }
    }

    /// What follows any move: instant gravity acts, and a piece with no moves left locks.
    fn settle(&mut self) {
        self.fall_if_instant();
        if matches!(&self.phase, Phase::Falling(falling) if falling.is_out_of_moves()) {
            self.lock(true);
        }
        self.lock_if_pushed_down();
    }

    /// In master, a held soft drop locks a piece as soon as it rests.
    pub(super) fn lock_if_pushed_down(&mut self) {
        let is_pushed = self.soft_dropping && self.soft_drop() == SoftDrop::Master;
        if is_pushed && matches!(&self.phase, Phase::Falling(falling) if falling.resting) {
            self.lock(false);
        }
    }
}
