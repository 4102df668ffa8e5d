//! Challenges at a club. They go on behind whatever screen is in view, and lead to a duel.

use anyhow::{Context as _, Result};

use crate::app::jobs::Task;
use crate::app::{App, Context, Opening, Screen};
use crate::game::{Ticks, Uptime};
use crate::host::{DeskEvent, DeskRequest, RoomRequest};
use crate::input::Shortcut;
use crate::store::{ChallengeView, Reply, Sent};

/// A player who is called from their game may still be playing it. For this long their keys do
/// nothing, or they would change the duel's rules.
const KEYS_REST_FOR: Ticks = Ticks(800);

#[derive(Default)]
pub(super) struct ChallengeWatch {
    pub events: Task<DeskEvent>,
    entering: Task<Result<Opening>>,
    keys_from: Uptime,
}

impl App {
    /// Takes in the desk's news, and goes to a duel once its room has been entered.
    pub(in crate::app) fn follow_challenges(&mut self) {
        if self.screens.is_empty() {
            return;
        }
        let cx = &mut self.cx;
        while let Some(event) = cx.club.watch.events.take() {
            match event {
                DeskEvent::Challenges(view) => follow(view, cx),
                DeskEvent::Notice(text) => cx.tell_also(&text),
                DeskEvent::Closed(why) => {
                    cx.close_desk();
                    cx.tell(why);
                }
            }
        }
        // Nobody can be called out of a round.
        if cx.is_in_a_round() && cx.club.challenges.waiting().is_some() {
            withdraw(cx);
        }
        match cx.club.watch.entering.take() {
            Some(Ok(room)) => self.go_to_duel(room),
            Some(Err(problem)) => cx.tell(format!("{problem:#}")),
            None => {}
        }
    }

    /// Starting the duel's screen saves any game.
    fn go_to_duel(&mut self, room: Opening) {
        if self.is_moving() {
            self.cx.club.watch.keys_from = self.cx.now() + KEYS_REST_FOR;
        }
        if let Some(Screen::Room(left)) = self.screens.first_mut() {
            left.give_up_place();
        }
        self.typed_ahead.clear();
        self.cx.dismiss_notice();
        self.cx.ring();
        let duel = room.open(&mut self.cx);
        self.go(duel);
    }

    pub(in crate::app) fn rests_keys(&self) -> bool {
        self.cx.now() < self.cx.club.watch.keys_from
    }

    /// With no challenge to decline, that key withdraws the player's own.
    pub(in crate::app) fn answer_challenge(&mut self, shortcut: Shortcut) {
        let cx = &mut self.cx;
        let from = cx.club.challenges.received.clone().map(|received| received.from);
        match (shortcut, from) {
            (Shortcut::Accept, Some(_)) if cx.is_in_a_round() => {}
            (Shortcut::Accept, Some(from)) => cx.tell_desk(DeskRequest::Accept(from)),
            (Shortcut::Decline, Some(from)) => cx.tell_desk(DeskRequest::Decline(from)),
            (Shortcut::Decline, None) => withdraw(cx),
            _ => {}
        }
    }
}

fn follow(new: ChallengeView, cx: &mut Context) {
    let old = std::mem::replace(&mut cx.club.challenges, new.clone());
    if new.received.is_some() && new.received != old.received {
        cx.ring();
    }
    if new.sent != old.sent
        && let Some(ending) = new.sent.as_ref().and_then(ending)
    {
        cx.tell(ending);
    }
    if let Some(duel) = new.duel.filter(|duel| Some(duel) != old.duel.as_ref()) {
        if cx.is_in_a_round() {
            cx.tell(format!("Your challenge was accepted. The duel is in room {}.", duel.room));
        } else {
            cx.club.watch.entering = enter(RoomRequest::Duel(duel.room), false, cx);
        }
    }
}

/// What came of a challenge that will not be played.
fn ending(sent: &Sent) -> Option<String> {
    match (sent.reply, &sent.to) {
        (Reply::Awaited, _) => None,
        (Reply::Declined, Some(name)) => Some(format!("{name} has declined your challenge.")),
        (Reply::Lapsed, Some(name)) => Some(format!("{name} did not answer your challenge.")),
        (_, None) => Some("Nobody took up your challenge.".into()),
    }
}

/// Enters one of the club's rooms.
pub(super) fn enter(
    request: RoomRequest,
    watches: bool,
    cx: &mut Context,
) -> Task<Result<Opening>> {
    let Some(desk) = cx.club.desk.clone() else { return Task::default() };
    let hello = cx.hello(watches);
    cx.jobs.connect(move |store| {
        Ok(Opening::Room(desk.enter(store, request, hello).context("Not possible")?.into()))
    })
}

/// Challenges anyone, or withdraws such a challenge if it is waiting.
pub(super) fn toggle_open(cx: &mut Context) {
    if cx.club.challenges.is_open() {
        withdraw(cx);
    } else {
        cx.tell_desk(DeskRequest::Challenge(None));
    }
}

fn withdraw(cx: &mut Context) {
    // The line goes at once, so that this is asked for only once.
    cx.club.challenges.sent.take_if(|sent| sent.reply == Reply::Awaited);
    cx.tell_desk(DeskRequest::Withdraw);
}
