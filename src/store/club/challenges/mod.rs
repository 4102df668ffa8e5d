//! The club's recent challenges: who may make one, whom it reaches, and when it lapses. They share
//! one small file, which is changed under a lock.

use std::fs;

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::Club;
use crate::replay::Date;
use crate::store::{Names, PlayerId, disk};

const FILE: &str = "challenges.json";
/// A guest who has this file in their folder takes no challenges.
const TURNED_OFF: &str = "no-challenges";

/// For so many seconds a challenge is a line on other screens. One to a named guest then lapses.
const SHOWN_FOR: i64 = 60;
/// An open challenge waits for so many seconds.
const OPEN_FOR: i64 = 600;
/// Within so many seconds, nobody is asked again by someone whom they have not answered.
const QUIET_FOR: i64 = 300;
const MOST_IN_THAT_TIME: usize = 10;

/// One of a guest's visits, as challenges know it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DeskId {
    pub guest: PlayerId,
    pub number: u32,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Challenges {
    /// The oldest comes first.
    all: Vec<Challenge>,
    /// The time, in seconds since 1970.
    #[serde(skip)]
    now: i64,
    /// Whose screens have changed since the file was read.
    #[serde(skip)]
    pub concerned: Audience,
}

#[derive(Default)]
pub struct Audience {
    is_everyone: bool,
    guests: Vec<PlayerId>,
}

impl Audience {
    pub fn includes(&self, guest: PlayerId) -> bool {
        self.is_everyone || self.guests.contains(&guest)
    }

    fn add(&mut self, challenge: &Challenge) {
        self.is_everyone |= challenge.to.is_none();
        self.guests.push(challenge.from.guest);
        self.guests.extend(challenge.to);
    }
}

#[derive(Serialize, Deserialize)]
struct Challenge {
    from: DeskId,
    /// An open challenge is to nobody in particular.
    to: Option<PlayerId>,
    made: i64,
    /// An open challenge that soon follows another puts no line on any screen.
    is_quiet: bool,
    declined_by: Vec<PlayerId>,
    state: State,
}

#[derive(PartialEq, Serialize, Deserialize)]
enum State {
    Waiting,
    Withdrawn,
    Accepted { by: DeskId, duel: Duel },
}

/// Where two guests are to meet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Duel {
    /// No other recent duel has this name.
    pub room: String,
    /// The time tells this duel from an old one in a room of the same name.
    agreed: i64,
}

/// The challenges as one visit sees them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChallengeView {
    /// The challenge to show as a line.
    pub received: Option<Received>,
    /// The visit's latest challenge, unless it was accepted or withdrawn.
    pub sent: Option<Sent>,
    /// The visit's latest duel.
    pub duel: Option<Duel>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Received {
    pub from: String,
    pub is_open: bool,
}

impl std::fmt::Display for Received {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let verb = if self.is_open { "challenges anyone" } else { "challenges you" };
        write!(out, "{} {verb}", self.from)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sent {
    pub to: Option<String>,
    pub reply: Reply,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reply {
    Awaited,
    Declined,
    Lapsed,
}

impl ChallengeView {
    /// The visit's own challenge, if it still waits for an answer.
    pub fn waiting(&self) -> Option<&Sent> {
        self.sent.as_ref().filter(|sent| sent.reply == Reply::Awaited)
    }

    /// Whether the visit is waiting for anyone at all.
    pub fn is_open(&self) -> bool {
        self.waiting().is_some_and(|sent| sent.to.is_none())
    }
}

impl Challenge {
    fn lapses(&self) -> i64 {
        self.made + if self.to.is_some() { SHOWN_FOR } else { OPEN_FOR }
    }

    /// `None` means that it was accepted or withdrawn.
    fn reply(&self, now: i64) -> Option<Reply> {
        if self.state != State::Waiting {
            None
        } else if self.to.is_some_and(|to| self.declined_by.contains(&to)) {
            Some(Reply::Declined)
        } else if now >= self.lapses() {
            Some(Reply::Lapsed)
        } else {
            Some(Reply::Awaited)
        }
    }

    fn is_waiting(&self, now: i64) -> bool {
        self.reply(now) == Some(Reply::Awaited)
    }

    fn waits_for(&self, guest: PlayerId, now: i64) -> bool {
        self.is_waiting(now) && self.from.guest != guest && self.to.is_none_or(|to| to == guest)
    }

    fn is_shown_to(&self, guest: PlayerId, now: i64) -> bool {
        let is_new = !self.is_quiet && now < self.made + SHOWN_FOR;
        is_new && self.waits_for(guest, now) && !self.declined_by.contains(&guest)
    }

    fn duel_for(&self, desk: DeskId) -> Option<&Duel> {
        let State::Accepted { by, duel } = &self.state else { return None };
        [self.from, *by].contains(&desk).then_some(duel)
    }
}

impl Challenges {
    /// Those whose challenges the guest could accept, with the longest wait first.
    pub fn waiting_for(&self, guest: PlayerId) -> impl Iterator<Item = PlayerId> {
        let waiting = self.all.iter().filter(move |one| one.waits_for(guest, self.now));
        waiting.map(|challenge| challenge.from.guest)
    }

    /// Makes a challenge in place of any that the guest has waiting.
    pub fn make(&mut self, from: DeskId, to: Option<PlayerId>) -> Result<()> {
        let now = self.now;
        let own = self.all.iter().filter(|old| old.from.guest == from.guest);
        if own.clone().any(|old| old.from == from && old.to == to && old.is_waiting(now)) {
            return Ok(());
        }
        let recent = own.filter(|old| now < old.made + QUIET_FOR);
        ensure!(
            recent.clone().count() < MOST_IN_THAT_TIME,
            "the limit is {MOST_IN_THAT_TIME} challenges in {} minutes",
            QUIET_FOR / 60
        );
        let last_alike = recent.into_iter().rfind(|old| old.to == to);
        let unanswered = last_alike.filter(|old| !matches!(old.state, State::Accepted { .. }));
        if let Some(old) = unanswered
            && to.is_some()
        {
            bail!("you have just asked them; try again in {} seconds", old.made + QUIET_FOR - now);
        }
        let is_quiet = unanswered.is_some();
        self.withdraw(|desk| desk.guest == from.guest);
        let challenge = Challenge {
            from,
            to,
            made: now,
            is_quiet,
            declined_by: Vec::new(),
            state: State::Waiting,
        };
        self.concerned.add(&challenge);
        self.all.push(challenge);
        Ok(())
    }

    /// Takes up the challenge that `from` has waiting, which ends any of the guest's own.
    pub fn accept(&mut self, from: PlayerId, by: DeskId, room: String) -> Result<()> {
        let is_it = |one: &Challenge| one.from.guest == from && one.waits_for(by.guest, self.now);
        let Some(index) = self.all.iter().position(is_it) else {
            bail!("that challenge is no longer open")
        };
        // The latest duel has to be the last in the list, and the last to be forgotten.
        let mut challenge = self.all.remove(index);
        challenge.made = self.now;
        challenge.state = State::Accepted { by, duel: Duel { room, agreed: self.now } };
        self.concerned.add(&challenge);
        self.all.push(challenge);
        self.withdraw(|desk| desk.guest == by.guest);
        Ok(())
    }

    /// An open challenge stays open for everyone else.
    pub fn decline(&mut self, from: PlayerId, guest: PlayerId) {
        for challenge in self.all.iter_mut().filter(|challenge| challenge.from.guest == from) {
            if challenge.is_shown_to(guest, self.now) {
                challenge.declined_by.push(guest);
                self.concerned.guests.extend([from, guest]);
            }
        }
    }

    /// Withdraws whatever these desks have waiting.
    pub fn withdraw(&mut self, is_withdrawing: impl Fn(DeskId) -> bool) {
        for challenge in &mut self.all {
            if challenge.is_waiting(self.now) && is_withdrawing(challenge.from) {
                challenge.state = State::Withdrawn;
                self.concerned.add(challenge);
            }
        }
    }

    /// The two guests whom a room of this name has been promised to.
    pub fn duellists(&self, room: &str) -> Option<[PlayerId; 2]> {
        self.all.iter().find_map(|challenge| match &challenge.state {
            State::Accepted { by, duel } if duel.room == room => {
                Some([challenge.from.guest, by.guest])
            }
            _ => None,
        })
    }

    pub fn view(&self, desk: DeskId, names: &Names) -> ChallengeView {
        let name = |guest| names.get(&guest).cloned().unwrap_or_default();
        let shown = self.all.iter().filter(|one| one.is_shown_to(desk.guest, self.now));
        // A challenge to this very guest goes before an open one.
        let first = shown.min_by_key(|challenge| challenge.to.is_none());
        let latest = self.all.iter().rfind(|challenge| challenge.from == desk);
        ChallengeView {
            received: first
                .map(|one| Received { from: name(one.from.guest), is_open: one.to.is_none() }),
            sent: latest
                .and_then(|own| Some(Sent { to: own.to.map(name), reply: own.reply(self.now)? })),
            duel: self.all.iter().rev().find_map(|one| one.duel_for(desk)).cloned(),
        }
    }

    /// In how many seconds a desk's view changes by itself, if it ever does.
    pub fn next_change(&self, desk: DeskId) -> Option<u64> {
        let change = |challenge: &Challenge| {
            if challenge.is_shown_to(desk.guest, self.now) {
                return Some(challenge.made + SHOWN_FOR);
            }
            (challenge.from == desk && challenge.is_waiting(self.now)).then(|| challenge.lapses())
        };
        self.all.iter().filter_map(change).min().map(|at| at.abs_diff(self.now))
    }

    /// Forgets what no longer matters. A clock that was put back leaves challenges from the future.
    fn at(mut self, now: i64) -> Self {
        self.now = now;
        let kept = now - OPEN_FOR - SHOWN_FOR..=now + SHOWN_FOR;
        self.all.retain(|challenge| kept.contains(&challenge.made));
        self
    }
}

impl Club {
    pub fn challenges(&self, now: Date) -> Challenges {
        self.read_challenges().at(now.seconds())
    }

    /// See [`Challenges::duellists`].
    pub fn duellists(&self, room: &str) -> Option<[PlayerId; 2]> {
        self.read_challenges().duellists(room)
    }

    /// No challenge lasts long, so a file that cannot be read counts as empty.
    fn read_challenges(&self) -> Challenges {
        serde_json::from_slice(&fs::read(self.file(FILE)).unwrap_or_default()).unwrap_or_default()
    }

    /// Changes the challenges while no other process can, and returns whom the change concerns.
    pub fn change_challenges(
        &self,
        now: Date,
        change: impl FnOnce(&mut Challenges) -> Result<()>,
    ) -> Result<Audience> {
        let _lock = self.lock("challenges")?;
        let mut challenges = self.challenges(now);
        change(&mut challenges)?;
        if !challenges.concerned.guests.is_empty() {
            disk::write_unsynced(&self.file(FILE), &serde_json::to_vec(&challenges)?)?;
        }
        Ok(challenges.concerned)
    }

    pub fn takes_challenges(&self, guest: PlayerId) -> bool {
        !self.file(&guest.folder()).join(TURNED_OFF).exists()
    }

    pub fn set_takes_challenges(&self, guest: PlayerId, takes: bool) -> Result<()> {
        let path = self.file(&guest.folder()).join(TURNED_OFF);
        if !takes {
            disk::write(&path, b"")?;
        } else if path.exists() {
            fs::remove_file(path)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
