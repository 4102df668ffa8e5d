//! A round in a room: the player's keys, and what is shown of its events.

use super::{LAST_LOOK, Room};
use crate::app::{Context, Keystroke, Transition, controls, step_round};
use crate::arena::SeatId;
use crate::game::Side;
use crate::input::Nav;
use crate::room::Motion;
use crate::settings::Command;

impl Room {
    pub(super) fn follow_round(&mut self, cx: &mut Context) {
        let Some(round) = &mut self.client.round else { return };
        if self.round != round.number {
            self.round = round.number;
            self.followed = None;
            self.typing = None;
            cx.dismiss_notice();
        }
        // Someone who is not playing sees all seats alike, except in a duel of their own.
        let shows_own = round.motion(cx.now()) != Motion::Watching || round.states.len() == 2;
        let own_seat = if shows_own { round.seat } else { None };
        round.stage.show(self.followed.or(own_seat));
        controls::advance(&mut round.stage, cx);
        if round.is_over() {
            self.lobby_from.get_or_insert(cx.now() + LAST_LOOK);
        } else {
            self.lobby_from = None;
        }
    }

    pub(super) fn key_in_round(&mut self, typed: Keystroke, cx: &mut Context) -> Transition {
        let Some(round) = &mut self.client.round else { return Transition::Stay };
        if round.motion(cx.now()) == Motion::Watching {
            return self.key_while_watching(typed.nav, cx);
        }
        match (typed.command, typed.nav) {
            (Some(Command::Play(_)), _) => _ = controls::steer(&mut round.stage, typed, cx),
            (_, Some(Nav::Quit)) => return Transition::Quit,
            (Some(_), _) if typed.stroke.is_fresh() => {
                cx.tell("A round has no pause, hint, undo or restart. Quitting forfeits it.");
            }
            _ => {}
        }
        Transition::Stay
    }

    fn key_while_watching(&mut self, nav: Option<Nav>, cx: &Context) -> Transition {
        match nav {
            Some(Nav::Quit) => return Transition::Quit,
            Some(Nav::Tab(side)) => self.follow_next(side),
            Some(Nav::Select) => self.say_ready(cx),
            Some(Nav::Back) if self.lobby_from.is_some() => self.lobby_from = Some(cx.now()),
            Some(Nav::Back) => return self.leave(),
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
