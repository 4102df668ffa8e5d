//! From one piece to the next: locking, clearing, garbage, goals, spawning and hold.

use super::attack::Multiplier;
use super::{
    Action, Event, Falling, Game, Goal, LineClear, Lock, Locked, Master, Outcome, Phase, Ticks,
};
use crate::board::{Board, Kind, Spin};

impl Game {
    pub(super) fn lock(&mut self, by_itself: bool) {
        let Phase::Falling(Falling { turned, .. }) = self.phase else { return };
        let spin = turned.and_then(|turned| self.shapes.spin(self.board.stack(), turned));
        self.lock_with(spin, by_itself);
    }

    pub(super) fn lock_with(&mut self, spin: Option<Spin>, by_itself: bool) {
        let between = Phase::Entering { until: self.now };
        let Phase::Falling(falling) = std::mem::replace(&mut self.phase, between) else {
            unreachable!("only a falling piece locks")
        };
        let piece = falling.piece;
        if spin.is_none() {
            self.judge_finesse(&falling);
        }
        self.board.place(&self.shapes, piece);
        self.stats.count_lock(piece.kind, &self.rules.pieces, self.now);
        self.effort += 8 * self.cost_of_a_step();
        self.announce(Event::Locked(Locked { piece, spin, after_hold: self.hold_used, by_itself }));
        // Otherwise a soft drop that is still held would lock piece after piece.
        if self.rules.lock == Lock::Fall || self.rules.fresh_soft_drop || self.is_nes() {
            self.soft_dropping = false;
        }

        let entry = self.rules.entry_delay.after_lock_at(self.shapes.pivot_row(piece));
        if self.rules.tops_out(piece, self.shapes.of(piece)) {
            self.top_out();
            return self.enter(entry);
        }
        let spun_by = spin.and(self.rules.spin_name(&self.shapes, piece.kind));
        let filled = LineClear { spun_by, ..self.full_rows(spin) };
        let line_clear = self.streak.add(filled, self.rules.attack);
        if line_clear.rows > 0 {
            return self.clear(line_clear, entry);
        }
        if spin.is_some() {
            self.award(line_clear);
        }
        if self.rules.goal() == Goal::Combo && self.stats.lines > 0 {
            return self.end(Outcome::Failed);
        }
        if falling.is_imported {
            self.garbage.rise_as_given(&mut self.board);
        } else {
            self.garbage.rise(&mut self.board, self.now, self.rules.garbage_cap);
        }
        self.enter(entry);
    }

    /// What clearing the rows that are now full would achieve.
    fn full_rows(&self, spin: Option<Spin>) -> LineClear {
        let stack = self.board.stack();
        let rows = stack.full_rows().count();
        LineClear {
            perfect: rows == stack.rows().iter().filter(|&&row| row != 0).count(),
            has_garbage: stack.full_rows().any(|y| self.board.has_garbage(y)),
            ..LineClear::of(rows as u32, spin)
        }
    }

    fn judge_finesse(&mut self, Falling { piece, presses, .. }: &Falling) {
        let is_tucked = self.board.stack().covers(self.shapes.of(*piece), piece.x, piece.y);
        if is_tucked {
            return;
        }
        let shortest = self.finesse.shortest(&self.rules, &self.shapes, *piece, presses.flipped);
        let Some(shortest) = shortest else { return };
        self.stats.judged += 1;
        if presses.count as usize > shortest.len() {
            self.stats.faults += 1;
            self.announce(Event::Fault { shortest: shortest.to_vec() });
        }
    }

    /// Plays one step of a chain.
    fn clear(&mut self, line_clear: LineClear, entry: Ticks) {
        let garbage_rows = self.board.stack().full_rows().filter(|&y| self.board.has_garbage(y));
        self.stats.dug += garbage_rows.count() as u32;
        self.effort += 4 * self.board.stack().top() as u64;
        if let Some(cleared) = self.board.clear(self.rules.clear) {
            self.announce(Event::Cleared(cleared));
        }
        self.award(line_clear);
        self.attack(line_clear);
        let delay = self.rules.step_delay();
        let chain = line_clear.chain;
        if self.rules.goal().is_reached(self) {
            self.end(Outcome::Won);
        } else if delay == Ticks::ZERO {
            self.continue_chain(chain, entry);
        } else {
            self.phase = Phase::Clearing { until: self.now + delay, chain, entry };
        }
    }

    pub(super) fn continue_chain(&mut self, chain: u32, entry: Ticks) {
        let step = LineClear { chain: chain + 1, ..self.full_rows(None) };
        if step.rows == 0 { self.enter(entry) } else { self.clear(step, entry) }
    }

    fn award(&mut self, line_clear: LineClear) {
        let level = self.level();
        let milestone = self.milestone();
        self.stats.count_clear(line_clear, self.now);
        let points = match &mut self.master {
            Some(master) => master.clear(line_clear, self.stats.score, self.now),
            None => self.rules.scoring.points(line_clear, level, self.level()),
        };
        self.stats.score += points;
        self.announce(Event::Scored { line_clear, points });
        if self.milestone() > milestone {
            self.announce(Event::LevelUp(self.milestone()));
        }
    }

    /// The last level that was worth announcing. In master, that is the end of a section.
    fn milestone(&self) -> u32 {
        let Some(master) = &self.master else { return self.level() };
        master.sections().len().checked_sub(1).map_or(0, Master::section_end)
    }

    /// Spends a clear's attacks on the waiting garbage, and in a battle sends what is left.
    fn attack(&mut self, line_clear: LineClear) {
        let table = self.rules.attack;
        let is_battle = self.rules.mode.is_battle();
        let multiplier =
            if is_battle { Multiplier::in_a_battle_at(self.now) } else { Multiplier::ONE };
        for rows in table.attacks(line_clear, multiplier) {
            self.stats.attack += rows;
            let is_behind = self.garbage.waiting() >= self.stats.sent;
            let left = self.garbage.cancel(rows);
            if is_behind && table.is_opener(self.stats.pieces) {
                self.garbage.cancel(rows);
            }
            if left > 0 && is_battle {
                self.stats.sent += left;
                self.announce(Event::Attacked(left));
            }
        }
    }

    fn top_out(&mut self) {
        if self.rules.mode.row().tops_out {
            self.end(Outcome::ToppedOut);
        } else {
            self.board = Board::new(self.rules.width);
        }
    }

    /// A solid row cannot be cleared, so it is the same as a well that is one row shorter.
    pub(super) fn raise_solid_row(&mut self) {
        self.solid_rows += 1;
        std::sync::Arc::make_mut(&mut self.rules).height -= 1;
        if self.rules.height <= 1 {
            self.end(Outcome::ToppedOut);
        }
    }

    fn enter(&mut self, delay: Ticks) {
        if self.is_over() {
            return;
        }
        if delay == Ticks::ZERO {
            self.next_piece();
        } else {
            self.phase = Phase::Entering { until: self.now + delay };
        }
    }

    pub(super) fn next_piece(&mut self) {
        if let Goal::Garbage(goal) = self.rules.goal() {
            let rows = (goal - self.stats.dug).min(self.rules.height as u32 / 2);
            self.garbage.refill(&mut self.board, rows);
        }
        self.hold_used = false;
        // When a finite queue runs out, the piece in hold is played last.
        let Some(kind) = self.dealer.deal(&self.rules).or_else(|| self.in_hold.take()) else {
            return self.end(Outcome::Failed);
        };
        let mut early = std::mem::take(&mut self.early);
        if let Some(master) = &mut self.master
            && self.stats.pieces > 0
        {
            let turn = master.next_piece(self.streak.clearing_pieces > 0);
            early = Vec::from_iter(turn.map(Action::Turn));
        }
        self.spawn(kind);
        if early.contains(&Action::Hold) {
            self.hold();
        }
        for action in early {
            if let Action::Turn(turn) = action {
                self.turn(turn);
            }
        }
        self.fall_if_instant();
        self.lock_if_pushed_down();
    }

    pub(super) fn hold(&mut self) {
        let Some(piece) = self.piece() else { return };
        if !self.can_hold() {
            return;
        }
        let Some(kind) = self.in_hold.or_else(|| self.dealer.deal(&self.rules)) else { return };
        self.in_hold = Some(piece.kind);
        self.hold_used = true;
        self.spawn(kind);
    }

    fn spawn(&mut self, kind: Kind) {
        let spawn =
            |game: &Self| game.rules.spawn(&game.shapes, game.board.stack(), kind, game.streak);
        if spawn(self).is_none() {
            self.top_out();
        }
        // In a mode with no top-out, the board is now empty.
        if let Some(piece) = spawn(self) {
            self.phase = Phase::Falling(Falling::new(piece));
            self.move_to(piece);
            self.cut_das();
        }
    }
}
