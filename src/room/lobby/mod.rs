//! Who is in a room, and by what rules they play next.

mod orders;
mod rounds;

use super::member::{Member, free_name};
use super::protocol::{self, Hello, MAX_WINS, MemberId, Role, Stakes, Summary, Tally};
use super::rules;
use super::stakes::Rater;
use crate::arena::{MAX_SEATS, Team};
use crate::settings::Setup;
use crate::store::PlayerId;

pub const MAX_MEMBERS: usize = 72;

pub struct Lobby {
    name: String,
    rules: Setup,
    pub rules_text: String,
    /// The members are in order of arrival.
    pub members: Vec<Member>,
    next_id: u32,
    /// If anyone is named here, only they may take a seat.
    reserved: Vec<PlayerId>,
    /// The members keep their teams through a race, in which those do not count.
    teams: u8,
    tally: Tally,
    /// Only a club's room has a rater.
    pub rater: Option<Rater>,
    stakes: Stakes,
}

impl Lobby {
    pub fn new(name: String, setup: protocol::Setup) -> anyhow::Result<Self> {
        let rules = rules::read(&setup.rules)?;
        let mut lobby = Self {
            name,
            rules_text: rules::write(&rules)?,
            rater: setup.is_restricted.then(|| Rater::new(&rules)),
            rules,
            members: Vec::new(),
            next_id: 0,
            reserved: setup.reserved,
            teams: 0,
            tally: Tally { first_to: setup.wins.clamp(1, MAX_WINS), ..Tally::default() },
            stakes: Stakes::Friendly,
        };
        lobby.deal_teams(setup.teams);
        for _ in 0..setup.bots.min(MAX_SEATS as u32 - 1) {
            lobby.add_bot();
        }
        Ok(lobby)
    }

    pub fn member(&mut self, id: MemberId) -> Option<&mut Member> {
        self.members.iter_mut().find(|member| member.id() == id)
    }

    /// The player who has been there longest or, with no player there, the watcher who has.
    pub fn host(&self) -> Option<MemberId> {
        let is_there = |member: &&Member| member.is_a_person() && member.gone_since.is_none();
        let present = self.members.iter().filter(is_there);
        present.min_by_key(|member| !member.public.plays()).map(Member::id)
    }

    pub fn has_a_free_seat(&self) -> bool {
        self.members.iter().filter(|member| member.public.plays()).count() < MAX_SEATS
    }

    fn has_a_seat_for(&self, player: Option<PlayerId>) -> bool {
        let is_invited = player.is_some_and(|player| self.reserved.contains(&player));
        self.has_a_free_seat() && (self.reserved.is_empty() || is_invited)
    }

    /// The member who is coming back, if the token and the name say that one is. A player whom a club
    /// vouches for has one place, whatever their token.
    pub fn returning(&self, hello: &Hello) -> Option<MemberId> {
        let mut people = self.members.iter().filter(|member| member.is_a_person());
        if hello.player.is_some() {
            return people.find(|member| member.club_id() == hello.player).map(Member::id);
        }
        let same_token = people.filter(|member| member.hello.token == hello.token);
        let away = same_token
            .clone()
            .filter(|member| member.public.away && member.public.plays() != hello.watches);
        let by_id = same_token.clone().find(|member| Some(member.id()) == hello.member);
        let by_name = away.clone().find(|member| member.hello.name == hello.name);
        let by_token = if hello.is_name_chosen { None } else { away.clone().next() };
        by_id.or(by_name).or(by_token).map(Member::id)
    }

    pub fn admit(&mut self, hello: Hello) -> MemberId {
        let watches = hello.watches;
        let id = self.add_watcher(&hello.name.clone(), hello);
        self.set_watching(id, watches);
        id
    }

    fn add_bot(&mut self) {
        if self.has_a_seat_for(None) {
            let id = self.add_watcher("Bot", Hello::default());
            self.set_role(id, Role::Bot(self.rules.opponent.name().into()));
        }
    }

    fn add_watcher(&mut self, name: &str, hello: Hello) -> MemberId {
        let id = MemberId(self.next_id);
        let is_taken = |name: &str| self.members.iter().any(|other| other.public.name == name);
        let name = free_name(name, is_taken);
        self.members.push(Member::new(id, name, hello));
        self.next_id += 1;
        id
    }

    pub fn set_watching(&mut self, id: MemberId, watches: bool) {
        let Some(member) = self.member(id) else { return };
        let is_watching = !member.public.plays();
        let player = member.club_id();
        if watches {
            self.set_role(id, Role::Watcher);
        } else if is_watching && self.has_a_seat_for(player) {
            self.set_role(id, Role::Player);
        }
    }

    /// Whoever takes a seat is dealt to a team, if there are any.
    fn set_role(&mut self, id: MemberId, role: Role) {
        let team = self.smallest_team();
        let Some(Member { public, .. }) = self.member(id) else { return };
        public.role = role;
        public.team = if public.plays() { team } else { None };
        public.ready = public.is_a_bot();
    }

    /// The first of the smallest teams, so that each takes its turn and a gap is filled first.
    fn smallest_team(&self) -> Option<Team> {
        let size = |team| self.members.iter().filter(|one| one.public.team == Some(team)).count();
        Team::first(self.teams).min_by_key(|&team| size(team))
    }

    /// How many teams the next round has.
    fn teams_in_play(&self) -> u8 {
        if self.rules.rules.mode.is_battle() { self.teams } else { 0 }
    }

    fn unready_all(&mut self) {
        for member in &mut self.members {
            member.public.ready = member.public.is_a_bot();
        }
    }

    pub fn view(&self) -> protocol::Lobby {
        protocol::Lobby {
            room: self.name.clone(),
            host: self.host(),
            teams: self.teams_in_play(),
            stakes: self.stakes.clone(),
            tally: self.tally.clone(),
            members: self.members.iter().map(|member| member.public.clone()).collect(),
        }
    }

    /// Whether [`Self::view`] would return this, found without making a copy.
    pub fn looks_like(&self, view: &protocol::Lobby) -> bool {
        let members = self.members.iter().map(|member| &member.public);
        self.host() == view.host
            && self.teams_in_play() == view.teams
            && self.stakes == view.stakes
            && self.tally == view.tally
            && members.eq(&view.members)
    }

    pub fn summary(&self, playing: bool) -> Summary {
        let mut players = Vec::new();
        let mut watchers = Vec::new();
        for Member { public, .. } in &self.members {
            // A player who is away still has a seat in a round.
            if public.plays() && (!public.away || playing) {
                players.push(public.name.clone());
            } else if !public.away {
                watchers.push(public.name.clone());
            }
        }
        Summary {
            room: self.name.clone(),
            players,
            watchers,
            game: rules::category(&self.rules).title(),
            playing,
            player_ids: self.members.iter().filter_map(Member::club_id).collect(),
        }
    }
}
