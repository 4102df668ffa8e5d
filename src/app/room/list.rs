//! The screen of ways to play together, with the rooms that are open.

use anyhow::{Context as _, Result};

use crate::app::jobs::Task;
use crate::app::{Context, Opening, Transition, start};
use crate::game::{Side, Ticks, Uptime};
use crate::host::{self, Location, RoomRequest, Session};
use crate::input::Nav;
use crate::room::protocol::{self, Summary};
use crate::room::rules;

const LOOK_EVERY: Ticks = Ticks(500);

#[derive(Clone, Copy)]
pub enum RoomRow<'a> {
    Room(&'a Summary),
    Open,
    OneKeyboard,
}

#[derive(Default)]
pub struct RoomList {
    pub selected: usize,
    /// Why the rooms cannot be listed.
    pub problem: Option<String>,
    rooms: Vec<Summary>,
    listing: Task<Result<Vec<Summary>>>,
}

impl RoomList {
    pub fn rows(&self) -> Vec<RoomRow<'_>> {
        self.rooms.iter().map(RoomRow::Room).chain([RoomRow::Open, RoomRow::OneKeyboard]).collect()
    }

    pub(in crate::app) fn advance(&mut self, cx: &mut Context) {
        match self.listing.take() {
            Some(Ok(rooms)) => self.show(rooms),
            Some(Err(problem)) => self.problem = Some(format!("{problem:#}")),
            None => {}
        }
        if self.listing.is_due(LOOK_EVERY, cx.now()) {
            let folder = cx.preferences().rooms.clone();
            self.listing =
                cx.jobs.connect(move |store| host::list(&Location::here(store, &folder)?));
        }
    }

    pub(in crate::app) fn next_look(&self) -> Option<Uptime> {
        self.listing.next_due(LOOK_EVERY)
    }

    /// A selection that the player has moved stays with its row as rooms come and go.
    fn show(&mut self, rooms: Vec<Summary>) {
        if self.selected > 0 {
            self.selected = match self.rooms.get(self.selected) {
                Some(chosen) => rooms.iter().position(|room| room.room == chosen.room).unwrap_or(0),
                None => self.selected - self.rooms.len() + rooms.len(),
            };
        }
        self.rooms = rooms;
        self.problem = None;
    }

    pub(in crate::app) fn key(&mut self, nav: Nav, cx: &mut Context) -> Transition {
        let count = self.rows().len();
        nav.scroll(&mut self.selected, count);
        let next = match (nav, self.rows()[self.selected]) {
            (Nav::Select | Nav::Side(Side::Right), RoomRow::Room(room)) => {
                Ok(enter(RoomRequest::Join(Some(room.room.clone())), nav != Nav::Select, cx))
            }
            (Nav::Select, RoomRow::Open) => open_room(cx),
            (Nav::Select, RoomRow::OneKeyboard) => Ok(start::two_players(cx)),
            _ => Ok(Transition::by_default(nav)),
        };
        next.unwrap_or_else(|problem| {
            cx.tell(format!("Not possible: {problem:#}"));
            Transition::Stay
        })
    }
}

fn open_room(cx: &mut Context) -> Result<Transition> {
    let setup = protocol::Setup::new(rules::write(&start::battle(1, cx)?)?);
    Ok(enter(RoomRequest::Open { room: None, host: cx.name().into(), setup }, false, cx))
}

fn enter(request: RoomRequest, watches: bool, cx: &mut Context) -> Transition {
    let folder = cx.preferences().rooms.clone();
    let hello = cx.hello(watches);
    Transition::Await(cx.jobs.connect(move |store| {
        let session = Session::begin(store, Location::here(store, &folder)?, request, hello);
        Ok(Opening::Room(session.context("Not possible")?.into()))
    }))
}
