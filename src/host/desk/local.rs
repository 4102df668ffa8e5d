//! A desk on the club's own machine. It carries out a guest's requests, and watches the challenges.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, to_value};

use super::bell::{self, Bell};
use crate::host::{AtClub, Clock, DeskEvent, DeskRequest, Location, Present, Who, folder, list};
use crate::replay::Date;
use crate::room::free_name;
use crate::store::{
    Activity, ChallengeView, Challenges, Club, DeskId, LadderStamp, PlayerId, Rung, random,
};

pub struct LocalDesk {
    pub at_club: AtClub,
    id: DeskId,
    bell: Bell,
    clock: Clock,
    /// Who is on is asked for again and again, so the ladder is kept until it may have changed.
    ladder: Mutex<Option<(LadderStamp, Vec<Rung>)>>,
}

impl LocalDesk {
    pub fn open(at_club: AtClub, clock: Clock) -> Result<Self> {
        let guest = at_club.player.context("this needs a name; visit the club to choose one")?;
        let id = DeskId { guest, number: random() as u32 };
        let bell = Bell::hang(&at_club.club, id).context("cannot open a desk")?;
        Ok(Self { at_club, id, bell, clock, ladder: Mutex::default() })
    }

    fn club(&self) -> &Club {
        &self.at_club.club
    }

    pub fn answer(&self, request: DeskRequest) -> Result<Value> {
        let club = self.club();
        let guest = self.id.guest;
        match request {
            DeskRequest::Who => {
                return Ok(to_value(who(club, Some(guest), &self.ladder()?, (self.clock)())?)?);
            }
            DeskRequest::Ladder => return Ok(to_value(self.ladder()?)?),
            DeskRequest::Record(name) => return Ok(to_value(club.record(self.find(&name)?.0)?)?),
            DeskRequest::Replay(id) => return Ok(club.replay_of_round(&id)?.into()),
            DeskRequest::Challenge(Some(name)) => self.challenge(&name)?,
            DeskRequest::Challenge(None) => self.change(|all| self.meet_or_make(all, None))?,
            DeskRequest::Accept(name) => {
                let (from, _) = self.find(&name)?;
                self.change(|all| self.accept(all, from))?;
            }
            DeskRequest::Decline(name) => {
                let (from, _) = self.find(&name)?;
                self.change(|all| {
                    all.decline(from, guest);
                    Ok(())
                })?;
            }
            DeskRequest::Withdraw => self.withdraw()?,
            DeskRequest::TakeChallenges(takes) => {
                club.set_takes_challenges(guest, takes)?;
                bell::ring(club, |owner| owner == guest);
            }
            DeskRequest::Doing(activity) => self.show(activity),
        }
        Ok(Value::Null)
    }

    fn ladder(&self) -> Result<Vec<Rung>> {
        let stamp = self.club().ladder_stamp();
        let mut kept = self.ladder.lock().unwrap_or_else(PoisonError::into_inner);
        let rungs = match kept.take() {
            Some((old, rungs)) if old == stamp => rungs,
            _ => self.club().ladder()?.rungs,
        };
        *kept = Some((stamp, rungs.clone()));
        Ok(rungs)
    }

    /// The id of the guest who is meant, and their name as the club keeps it.
    fn find(&self, name: &str) -> Result<(PlayerId, String)> {
        let list = self.club().guest_list()?;
        let guest = list.named(name)?;
        Ok((guest.id, guest.name.clone()))
    }

    fn challenge(&self, name: &str) -> Result<()> {
        let club = self.club();
        let (rival, name) = self.find(name)?;
        ensure!(rival != self.id.guest, "you cannot challenge yourself");
        self.change(|all| {
            let is_waiting = all.waiting_for(self.id.guest).any(|from| from == rival);
            ensure!(is_waiting || club.takes_challenges(rival), "{name} takes no challenges");
            if !bell::has_a_desk(club, rival) {
                club.note_request_for_a_game(self.id.guest, rival)?;
                bail!("{name} is not on, and will be told that you asked");
            }
            self.meet_or_make(all, Some(rival))
        })
    }

    /// Two guests who ask for each other, or for anyone, meet at once.
    fn meet_or_make(&self, all: &mut Challenges, to: Option<PlayerId>) -> Result<()> {
        let waiting = all.waiting_for(self.id.guest).find(|&from| to.is_none_or(|to| to == from));
        match waiting {
            Some(from) => self.accept(all, from),
            None => all.make(self.id, to),
        }
    }

    fn accept(&self, all: &mut Challenges, from: PlayerId) -> Result<()> {
        let names = self.club().names();
        let name = |guest| names.get(&guest).map_or("", String::as_str);
        let wanted = format!("{:.8} v {:.8}", name(from), name(self.id.guest));
        let rooms = folder::rooms(&self.club().rooms())?;
        let is_taken =
            |name: &str| folder::named(&rooms, name).is_some() || all.duellists(name).is_some();
        all.accept(from, self.id, free_name(&wanted, is_taken))
    }

    fn withdraw(&self) -> Result<()> {
        self.change(|all| {
            all.withdraw(|desk| desk == self.id);
            Ok(())
        })
    }

    /// Changes the challenges, and rings at each desk that has to know.
    fn change(&self, change: impl FnOnce(&mut Challenges) -> Result<()>) -> Result<()> {
        let club = self.club();
        let concerned = club.change_challenges((self.clock)(), |all| {
            all.withdraw(|desk| !bell::is_open(club, desk));
            change(all)
        })?;
        bell::ring(club, |guest| concerned.includes(guest));
        Ok(())
    }

    fn show(&self, mut activity: Activity) {
        // The words may come from a guest's own machine, so they are held to the length of a name.
        if let Some(words) = activity.words_mut() {
            *words = format!("{words:.20}");
        }
        if let Some(visit) = &self.at_club.visit {
            visit.set_activity(activity);
        }
    }

    /// Reports what the guest has missed, and then each change, until `report` returns false.
    pub fn listen(&self, report: &dyn Fn(DeskEvent) -> bool) {
        let club = self.club();
        if let Some(missed) = club.take_missed(self.id.guest, (self.clock)()) {
            report(DeskEvent::Notice(missed));
        }
        let mut reported = ChallengeView::default();
        loop {
            let challenges = club.challenges((self.clock)());
            let mut view = challenges.view(self.id, &club.names());
            if !club.takes_challenges(self.id.guest) {
                view.received = None;
            }
            if view != reported {
                reported = view.clone();
                let is_wanted = report(DeskEvent::Challenges(view));
                if !is_wanted {
                    return;
                }
            }
            self.bell.wait(challenges.next_change(self.id).map(Duration::from_secs));
        }
    }

    /// Takes the visit's challenge off every screen.
    pub fn close(&self) {
        let _ = self.withdraw();
        self.bell.take_down();
    }
}

/// Who is on, and the open rooms, as a guest sees them. With no `asker`, no challenge is marked.
pub fn who(club: &Club, asker: Option<PlayerId>, ladder: &[Rung], now: Date) -> Result<Who> {
    let challenges = club.challenges(now);
    let waiting = Vec::from_iter(asker.into_iter().flat_map(|asker| challenges.waiting_for(asker)));
    let mut guests = Vec::new();
    for guest in club.who_is_on() {
        guests.push(Present {
            rung: ladder.iter().find(|rung| rung.name == guest.name).cloned(),
            wants_a_game: guest.id.is_some_and(|id| waiting.contains(&id)),
            is_asker: asker.is_some() && guest.id == asker,
            name: guest.name,
            activity: guest.activity,
        });
    }
    let rooms = list(&Location::Folder(club.rooms()))?;
    Ok(Who { guests, rooms, takes_challenges: asker.is_some_and(|id| club.takes_challenges(id)) })
}
