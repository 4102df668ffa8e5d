//! What every screen knows of the club, and how it asks at the club's desk.

use anyhow::{Context as _, Result};
use serde::de::DeserializeOwned;
use strum::VariantArray;

use super::ClubItem;
use super::challenges::ChallengeWatch;
use crate::app::jobs::Task;
use crate::app::{Context, Item};
use crate::host::{Desk, DeskRequest};
use crate::room::protocol::Hello;
use crate::store::{Activity, ChallengeView};

#[derive(Default)]
pub struct ClubState {
    /// Only a club's guest has a desk.
    pub(super) desk: Option<Desk>,
    pub challenges: ChallengeView,
    pub(super) watch: ChallengeWatch,
    /// What others were last told that the player is doing.
    activity: Activity,
}

impl Context {
    pub(in crate::app) fn open_desk(&mut self, desk: Option<Desk>) {
        self.club.desk.clone_from(&desk);
        if let Some(desk) = desk {
            self.club.watch.events = self.jobs.listen(move |report| desk.listen(report));
        }
    }

    pub fn close_desk(&mut self) {
        if let Some(desk) = self.club.desk.take() {
            desk.close();
        }
        self.club.challenges = ChallengeView::default();
    }

    /// How the player greets a room.
    pub(in crate::app) fn hello(&self, watches: bool) -> Hello {
        let is_name_chosen = !self.preferences().name.is_empty();
        Hello { name: self.name().into(), is_name_chosen, watches, ..Hello::default() }
    }

    pub fn is_at_a_club(&self) -> bool {
        self.club.desk.is_some()
    }

    /// What the club adds to the title.
    pub(in crate::app) fn club_items(&self) -> Vec<Item> {
        let items = if self.is_at_a_club() { ClubItem::VARIANTS } else { &[] };
        items.iter().copied().map(Item::Club).collect()
    }

    /// Whether the player has a game going in a room.
    pub fn is_in_a_round(&self) -> bool {
        matches!(self.club.activity, Activity::PlayingRound(_))
    }

    pub(in crate::app) fn ask_desk<T>(&mut self, request: DeskRequest) -> Task<Result<T>>
    where
        T: DeserializeOwned + Send + 'static,
    {
        let desk = self.club.desk.clone();
        self.jobs.connect(move |store| {
            let answer = desk.context("the club can no longer be reached")?.ask(request);
            answer.map_err(|fault| anyhow::anyhow!(store.warnings.reworded(&format!("{fault:#}"))))
        })
    }

    /// Sends a request that has no answer, and shows any refusal.
    pub(in crate::app) fn tell_desk(&mut self, request: DeskRequest) {
        let Some(desk) = self.club.desk.clone() else { return };
        self.jobs.send(move |store| {
            if let Err(refusal) = desk.ask::<()>(request) {
                store
                    .warnings
                    .flash(store.warnings.reworded(&format!("Not possible: {refusal:#}.")));
            }
        });
    }

    /// Lets the others at a club see what the player is doing.
    pub(in crate::app) fn show_activity(&mut self, activity: Activity) {
        if activity == self.club.activity {
            return;
        }
        self.club.activity = activity.clone();
        self.tell_desk(DeskRequest::Doing(activity));
    }
}
