//! A round in a room: the player's keys, and what is shown of its events.

use super::{Ending, Page, Room, letter};
use crate::app::{Context, Keystroke, Transition, controls, step_round};
use crate::arena::SeatId;
use crate::game::{Side, Ticks};
use crate::input::Nav;
use crate::settings::{Code, Command};

/// How long the boards stay in view once a round is over.
const LAST_LOOK: Ticks = Ticks(2500);

impl Room {
    pub(super) fn follow_round(&mut self, cx: &mut Context) {
        let Some(round) = &mut self.client.round else { return };
        if self.round != round.number {
            self.round = round.number;
            self.page = Page::Boards;
            self.ending = Ending::Awaited;
            self.followed = None;
            cx.dismiss_notice();
        }
        if round.is_watching() {
            self.is_asked_to_forfeit = false;
        }
        // Someone who is not playing sees all seats alike, except in a duel of their own.
        let shows_own = !round.is_watching() || round.states.len() == 2;
        let own_seat = if shows_own { round.seat } else { None };
        round.stage.show(self.followed.or(own_seat));
        controls::advance(&mut round.stage, cx);
        match self.ending {
            Ending::Awaited if round.is_over() => {
                self.ending = Ending::LastLook(cx.now() + LAST_LOOK);
            }
            Ending::LastLook(until) if until <= cx.now() => self.show_result(),
            _ => {}
        }
    }

    pub(super) fn show_result(&mut self) {
        self.ending = Ending::Shown;
        self.page = Page::Result;
    }

    /// The game goes on while the player is asked about forfeiting, and any other key says no.
    pub(super) fn key_while_playing(&mut self, typed: Keystroke, cx: &mut Context) -> Transition {
        let Some(round) = &mut self.client.round else { return Transition::Stay };
        let was_asked = self.is_asked_to_forfeit;
        if typed.stroke.is_fresh() {
            self.is_asked_to_forfeit = false;
        }
        let is_yes = matches!(typed.key.code, Code::Char('y') | Code::Enter);
        let is_counting_down = round.stage.countdown_number(cx.now()).is_some();
        if let Some(Command::Play(_)) = typed.command {
            controls::steer(&mut round.stage, typed, cx);
        } else if !typed.stroke.is_fresh() {
            return Transition::Stay;
        } else if typed.nav == Some(Nav::Quit) {
            self.is_asked_to_forfeit = true;
            cx.dismiss_notice();
        } else if was_asked && is_yes {
            self.client.forfeit();
        } else if is_counting_down && letter(typed) == Some('t') {
            // The key was meant for the lobby, and so are the words that follow it.
            self.start_typing();
        } else if !was_asked && typed.command.is_some() {
            cx.tell("A round has no pause, hint, undo or restart.");
        }
        Transition::Stay
    }

    pub(super) fn key_while_watching(&mut self, typed: Keystroke, cx: &Context) -> Transition {
        let Some(round) = &self.client.round else { return Transition::Stay };
        match (typed.nav, letter(typed)) {
            // A player who has just lost may still be reaching for the keys beside this one.
            (Some(Nav::Quit), _) if round.seat.is_none() => return Transition::Quit,
            (Some(Nav::Quit | Nav::Back), _) if round.is_over() => self.show_result(),
            (Some(Nav::Quit | Nav::Back), _) => self.page = Page::Lobby,
            (Some(Nav::Tab(side)), _) => self.follow_next(side),
            (Some(Nav::Select), _) => self.say_ready(cx),
            (_, Some('n')) => self.say_not_ready(),
            (_, Some('t')) => self.start_typing(),
            _ => {}
        }
        Transition::Stay
    }

    /// Goes through the seats, and then back to all of them at once.
    fn follow_next(&mut self, side: Side) {
        let seats = self.client.round.as_ref().map_or(0, |round| round.states.len());
        let next = step_round(self.followed.map_or(seats, |seat| seat.0), side, seats + 1);
        self.followed = (next < seats).then_some(SeatId(next));
    }

    pub(in crate::app) fn release_keys(&mut self) {
        if let Some(round) = &mut self.client.round {
            round.stage.release_keys();
        }
    }
}
