//! What a club adds to the app: challenges, three screens, and items and news on the title.

mod challenges;
mod desk;
mod ladder;
mod news;
mod who;

pub use desk::ClubState;
pub use ladder::{LadderList, RecordPage};
pub use news::{ClubNews, ClubWatch};
pub use who::{WhoList, WhoRow};

use super::{Context, Screen, Transition};
use crate::game::Uptime;
use crate::input::Nav;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum ClubItem {
    Challenge,
    Who,
    Ladder,
}

impl ClubItem {
    pub(super) fn open(self, cx: &mut Context) -> Transition {
        match self {
            Self::Challenge => {
                challenges::toggle_open(cx);
                Transition::Stay
            }
            Self::Who => ClubScreen::Who(WhoList::default()).open(),
            Self::Ladder => ClubScreen::Ladder(LadderList::new(cx)).open(),
        }
    }
}

pub enum ClubScreen {
    Who(WhoList),
    Ladder(LadderList),
    Record(RecordPage),
}

impl ClubScreen {
    fn open(self) -> Transition {
        Transition::Open(Screen::Club(self.into()))
    }

    pub(super) fn advance(&mut self, cx: &mut Context) {
        match self {
            Self::Who(list) => list.advance(cx),
            Self::Ladder(list) => list.advance(cx),
            Self::Record(page) => page.record.poll(),
        }
    }

    pub(super) fn next_look(&self) -> Option<Uptime> {
        match self {
            Self::Who(list) => list.next_look(),
            Self::Ladder(_) | Self::Record(_) => None,
        }
    }

    pub(super) fn key(&mut self, nav: Nav, cx: &mut Context) -> Transition {
        match self {
            Self::Who(list) => list.key(nav, cx),
            Self::Ladder(list) => list.key(nav, cx),
            Self::Record(page) => page.key(nav, cx),
        }
    }
}
