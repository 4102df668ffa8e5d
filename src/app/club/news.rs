//! A club's name and announcement, who is on and which rooms are open, for the title screen.

use crate::app::Context;
use crate::app::jobs::Task;
use crate::game::Ticks;
use crate::host::{self, Location};
use crate::store::{Sign, Store};

/// Each look is work for every room, and a club may have many guests on their title screens.
const LOOK_EVERY: Ticks = Ticks::seconds(3);

#[derive(Default)]
pub struct ClubNews {
    pub name: Option<String>,
    pub announcement: Option<String>,
    pub guests: Vec<String>,
    pub rooms: Vec<String>,
}

impl ClubNews {
    fn read(store: &mut Store) -> Option<Self> {
        let club = store.club.as_ref()?;
        let rooms = host::list(&Location::Folder(club.rooms())).unwrap_or_default();
        let rooms = rooms.into_iter().map(|summary| summary.room).collect();
        Some(Self {
            name: club.sign(Sign::Name),
            announcement: club.sign(Sign::Announcement),
            guests: club.names_on(),
            rooms,
        })
    }
}

#[derive(Default)]
pub struct ClubWatch {
    /// Outside a club the first look finds no news, and is the last.
    news: Task<Option<ClubNews>>,
}

impl ClubWatch {
    pub fn news(&self) -> Option<&ClubNews> {
        self.news.get()?.as_ref()
    }

    /// The news needs no timer of its own, since the title wakes to look for saves.
    pub(in crate::app) fn advance(&mut self, cx: &mut Context) {
        self.news.poll();
        let is_outside_a_club = matches!(self.news.get(), Some(None));
        if self.news.is_due(LOOK_EVERY, cx.now()) && !is_outside_a_club {
            self.news.renew(cx.jobs.connect(ClubNews::read));
        }
    }
}
