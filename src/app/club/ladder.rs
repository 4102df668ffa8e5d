//! The screens of a club's ladder, and of one guest's record with their rounds to watch.

use std::sync::Arc;

use anyhow::{Context as _, Result, ensure};

use super::ClubScreen;
use crate::app::jobs::Task;
use crate::app::{Context, Opening, Transition};
use crate::arena::SeatId;
use crate::host::{Desk, DeskRequest};
use crate::input::Nav;
use crate::replay::{Playback, Replay};
use crate::store::{RecentRound, Record, Rung};

pub struct LadderList {
    pub rungs: Task<Result<Vec<Rung>>>,
    pub selected: usize,
}

impl LadderList {
    pub(super) fn new(cx: &mut Context) -> Self {
        Self { rungs: cx.ask_desk(DeskRequest::Ladder), selected: 0 }
    }

    /// It opens at the player's own rung.
    pub(super) fn advance(&mut self, cx: &Context) {
        if !self.rungs.is_pending() {
            return;
        }
        self.rungs.poll();
        if let Some(Ok(rungs)) = self.rungs.get() {
            self.selected = rungs.iter().position(|rung| rung.name == cx.name()).unwrap_or(0);
        }
    }

    pub(super) fn key(&mut self, nav: Nav, cx: &mut Context) -> Transition {
        let Some(Ok(rungs)) = self.rungs.get() else { return Transition::by_default(nav) };
        nav.scroll(&mut self.selected, rungs.len());
        match (nav, rungs.get(self.selected)) {
            (Nav::Select, Some(rung)) => {
                let record = cx.ask_desk(DeskRequest::Record(rung.name.clone()));
                let page = RecordPage { rung: rung.clone(), record, selected: 0 };
                ClubScreen::Record(page).open()
            }
            _ => Transition::by_default(nav),
        }
    }
}

pub struct RecordPage {
    pub rung: Rung,
    pub record: Task<Result<Record>>,
    /// It counts through the recent rounds, and then through the rivals.
    pub selected: usize,
}

impl RecordPage {
    pub(super) fn key(&mut self, nav: Nav, cx: &mut Context) -> Transition {
        let Some(Ok(record)) = self.record.get() else { return Transition::by_default(nav) };
        let rounds = record.recent.len();
        nav.scroll(&mut self.selected, rounds + record.rivals.len());
        match (nav, record.recent.get(self.selected), cx.club.desk.clone()) {
            (Nav::Side(_) | Nav::Tab(_), Some(_), _) => self.selected = rounds,
            (Nav::Side(_) | Nav::Tab(_), None, _) => self.selected = 0,
            (Nav::Select, Some(round), Some(desk)) => {
                let round = round.clone();
                let watch = move |_: &mut _| watch(&desk, round).context("Not possible");
                return Transition::Await(cx.jobs.connect(watch));
            }
            _ => {}
        }
        Transition::by_default(nav)
    }
}

/// The round, from the seat of the guest whose record it is in.
fn watch(desk: &Desk, round: RecentRound) -> Result<Opening> {
    let text: String = desk.ask(DeskRequest::Replay(round.id))?;
    let mut replay = Replay::read("the round's replay", &text)?;
    ensure!(round.seat < replay.header.seats.len(), "the round's replay lacks that seat");
    Arc::make_mut(&mut replay.header).own = SeatId(round.seat);
    Ok(Opening::Replay(Playback::load(&replay)?.into()))
}
