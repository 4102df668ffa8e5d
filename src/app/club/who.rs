//! The screen of who is on at a club, from which one key challenges, joins or watches.

use anyhow::Result;

use super::challenges;
use crate::app::jobs::Task;
use crate::app::{Context, Transition};
use crate::game::{Side, Ticks, Uptime};
use crate::host::{DeskRequest, Present, RoomRequest, Who};
use crate::input::Nav;
use crate::room::protocol::Summary;

/// Each look is work for every room.
const LOOK_EVERY: Ticks = Ticks::seconds(1);

#[derive(Clone, Copy)]
pub enum WhoRow<'a> {
    Guest(&'a Present),
    Room(&'a Summary),
    OpenChallenge,
    TakeChallenges,
}

impl<'a> WhoRow<'a> {
    /// The room that can be watched from this row.
    pub fn room(self) -> Option<&'a str> {
        match self {
            Self::Guest(guest) => guest.activity.room(),
            Self::Room(room) => Some(&room.room),
            Self::OpenChallenge | Self::TakeChallenges => None,
        }
    }

    fn is_same_as(self, other: WhoRow) -> bool {
        match (self, other) {
            (Self::Guest(one), WhoRow::Guest(other)) => one.name == other.name,
            (Self::Room(one), WhoRow::Room(other)) => one.room == other.room,
            (Self::OpenChallenge, WhoRow::OpenChallenge) => true,
            (Self::TakeChallenges, WhoRow::TakeChallenges) => true,
            _ => false,
        }
    }
}

#[derive(Default)]
pub struct WhoList {
    /// It is `None` until the club first answers.
    pub who: Option<Who>,
    pub selected: usize,
    answer: Task<Result<Who>>,
}

/// Those who want a game come first, and the player comes last of the guests.
fn rows_of(who: &Who) -> Vec<WhoRow<'_>> {
    let mut guests = Vec::from_iter(&who.guests);
    guests.sort_by_key(|guest| (guest.is_asker, !guest.wants_a_game));
    let guests = guests.into_iter().map(WhoRow::Guest);
    let rooms = who.rooms.iter().map(WhoRow::Room);
    guests.chain(rooms).chain([WhoRow::OpenChallenge, WhoRow::TakeChallenges]).collect()
}

impl WhoList {
    pub fn rows(&self) -> Vec<WhoRow<'_>> {
        self.who.as_ref().map(rows_of).unwrap_or_default()
    }

    pub(super) fn advance(&mut self, cx: &mut Context) {
        match self.answer.take() {
            Some(Ok(who)) => self.show(who),
            Some(Err(problem)) => cx.tell(format!("Not possible: {problem:#}.")),
            None => {}
        }
        if self.answer.is_due(LOOK_EVERY, cx.now()) {
            self.answer = cx.ask_desk(DeskRequest::Who);
        }
    }

    pub(super) fn next_look(&self) -> Option<Uptime> {
        self.answer.next_due(LOOK_EVERY)
    }

    /// The selection stays with its row as guests come and go, so that Enter never challenges the
    /// wrong one. If its row has gone, it moves to the player's own, where Enter does nothing.
    fn show(&mut self, who: Who) {
        if let Some(&chosen) = self.rows().get(self.selected) {
            let rows = rows_of(&who);
            let own = || {
                rows.iter().position(|row| matches!(row, WhoRow::Guest(guest) if guest.is_asker))
            };
            self.selected =
                rows.iter().position(|row| row.is_same_as(chosen)).or_else(own).unwrap_or(0);
        }
        self.who = Some(who);
    }

    pub(super) fn key(&mut self, nav: Nav, cx: &mut Context) -> Transition {
        let count = self.rows().len();
        nav.scroll(&mut self.selected, count);
        let Some(&row) = self.rows().get(self.selected) else { return Transition::by_default(nav) };
        match (nav, row.room()) {
            (Nav::Side(Side::Right), Some(room)) => return join(room, true, cx),
            (Nav::Select, _) => {}
            _ => return Transition::by_default(nav),
        }
        match row {
            WhoRow::Room(room) => return join(&room.room, false, cx),
            WhoRow::Guest(guest) if guest.is_asker => {}
            WhoRow::Guest(guest) if guest.wants_a_game => {
                cx.tell_desk(DeskRequest::Accept(guest.name.clone()));
            }
            WhoRow::Guest(guest) => cx.tell_desk(DeskRequest::Challenge(Some(guest.name.clone()))),
            WhoRow::OpenChallenge => challenges::toggle_open(cx),
            WhoRow::TakeChallenges => {
                let takes = self.who.as_ref().is_some_and(|who| who.takes_challenges);
                cx.tell_desk(DeskRequest::TakeChallenges(!takes));
            }
        }
        self.answer = cx.ask_desk(DeskRequest::Who);
        Transition::Stay
    }
}

fn join(room: &str, watches: bool, cx: &mut Context) -> Transition {
    Transition::Await(challenges::enter(RoomRequest::Join(Some(room.into())), watches, cx))
}
