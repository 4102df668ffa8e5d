//! Who is in a room, its rules and its tally.

use super::protocol::{self, Hello, MAX_HANDICAP, MAX_WINS, MemberId, Order, Role, Summary};
use super::round::{Entrant, Round, Violation};
use super::rules;
use crate::arena::{MAX_SEATS, SeatId};
use crate::game::{Skill, Uptime};
use crate::notation::{is_a_name, printable};
use crate::replay::{Header, Player};
use crate::settings::{PlayerHandling, Setup};

pub const MAX_MEMBERS: usize = 72;

/// What only the room knows of a member.
#[derive(Default)]
pub struct Private {
    hello: Hello,
    pub handling: PlayerHandling,
    /// Since when they have had no connection.
    pub gone_since: Option<Uptime>,
    /// The last round that they were there for.
    pub last_round: u32,
}

pub struct Member {
    pub public: protocol::Member,
    pub private: Private,
}

impl Member {
    fn skill(&self) -> Option<Skill> {
        let Role::Bot(skill) = &self.public.role else { return None };
        skill.parse().ok()
    }

    fn is_a_person(&self) -> bool {
        !matches!(self.public.role, Role::Bot(_))
    }

    fn plays(&self) -> bool {
        self.public.role != Role::Watcher
    }
}

pub struct Lobby {
    name: String,
    pub rules: Setup,
    pub rules_text: String,
    wins: u32,
    champion: Option<String>,
    /// The members are in order of arrival, and the first person who is there is the host.
    pub members: Vec<Member>,
    next_id: u32,
}

impl Lobby {
    pub fn new(name: String, setup: protocol::Setup) -> anyhow::Result<Self> {
        let rules = rules::read(&setup.rules)?;
        let mut lobby = Self {
            name,
            rules_text: rules::write(&rules)?,
            rules,
            wins: setup.wins.clamp(1, MAX_WINS),
            champion: None,
            members: Vec::new(),
            next_id: 0,
        };
        for _ in 0..setup.bots.min(MAX_SEATS as u32 - 1) {
            lobby.add_bot();
        }
        Ok(lobby)
    }

    pub fn member(&mut self, id: MemberId) -> Option<&mut Member> {
        self.members.iter_mut().find(|member| member.public.id == id)
    }

    pub fn host(&self) -> Option<MemberId> {
        let is_there =
            |member: &&Member| member.is_a_person() && member.private.gone_since.is_none();
        self.members.iter().find(is_there).map(|host| host.public.id)
    }

    pub fn has_a_free_seat(&self) -> bool {
        self.members.iter().filter(|member| member.plays()).count() < MAX_SEATS
    }

    /// The member who is coming back, if the token and the name say that one is. A player whom a club
    /// vouches for has one place, whatever their token.
    pub fn returning(&self, hello: &Hello) -> Option<MemberId> {
        let mut people = self.members.iter().filter(|member| member.is_a_person());
        if hello.player.is_some() {
            let same_player = people.find(|member| member.private.hello.player == hello.player);
            return same_player.map(|member| member.public.id);
        }
        let same_token = people.filter(|member| member.private.hello.token == hello.token);
        let away = same_token
            .clone()
            .filter(|member| member.public.away && member.plays() != hello.watches);
        let by_id = same_token.clone().find(|member| Some(member.public.id) == hello.member);
        let by_name = away.clone().find(|member| member.private.hello.name == hello.name);
        let by_token = if hello.is_name_chosen { None } else { away.clone().next() };
        let member = by_id.or(by_name).or(by_token);
        member.map(|member| member.public.id)
    }

    pub fn admit(&mut self, hello: Hello) -> MemberId {
        let role =
            if hello.watches || !self.has_a_free_seat() { Role::Watcher } else { Role::Player };
        self.add(&hello.name.clone(), role, Private { hello, ..Private::default() })
    }

    fn add_bot(&mut self) {
        if self.has_a_free_seat() {
            self.add("Bot", Role::Bot(self.rules.opponent.name().into()), Private::default());
        }
    }

    fn add(&mut self, name: &str, role: Role, private: Private) -> MemberId {
        let id = MemberId(self.next_id);
        let name =
            free_name(name, |name| self.members.iter().any(|other| other.public.name == name));
        let ready = matches!(role, Role::Bot(_));
        let public = protocol::Member {
            id,
            name,
            role,
            ready,
            away: false,
            wins: 0,
            handicap: 0,
            round_trip_ms: None,
        };
        self.members.push(Member { public, private });
        self.next_id += 1;
        id
    }

    pub fn set_watching(&mut self, id: MemberId, watches: bool) {
        if !watches && !self.has_a_free_seat() {
            return;
        }
        if let Some(member) = self.member(id) {
            member.public.role = if watches { Role::Watcher } else { Role::Player };
            member.public.ready = false;
        }
    }

    /// Carries out an order, other than one to remove someone.
    pub fn carry_out(&mut self, order: Order) -> Result<(), Violation> {
        match order {
            Order::Rules(text) => {
                self.rules = rules::read(&text).or(Err(Violation::Malformed))?;
                self.rules_text = rules::write(&self.rules).or(Err(Violation::Malformed))?;
                self.unready_all();
            }
            Order::Wins(wins) => self.wins = wins.clamp(1, MAX_WINS),
            Order::AddBot => self.add_bot(),
            Order::Skill(id, skill) => {
                let skill: Skill = skill.parse().or(Err(Violation::Malformed))?;
                if let Some(member) = self.member(id)
                    && !member.is_a_person()
                {
                    member.public.role = Role::Bot(skill.name().into());
                }
            }
            Order::Handicap(id, rows) => {
                if let Some(member) = self.member(id) {
                    member.public.handicap = rows.min(MAX_HANDICAP);
                }
            }
            Order::Remove(_) => {}
        }
        Ok(())
    }

    fn unready_all(&mut self) {
        for member in &mut self.members {
            member.public.ready = !member.is_a_person();
        }
    }

    /// Starts a round if there are two to play it, and all who are there are ready.
    pub fn start_round(&mut self, number: u32, seed: u64, now: Uptime) -> Option<Round> {
        let players: Vec<_> =
            self.members.iter().filter(|member| member.plays() && !member.public.away).collect();
        let is_wanted =
            self.members.iter().any(|member| member.is_a_person() && member.public.ready);
        let are_all_ready = players.iter().all(|player| player.public.ready);
        if players.len() < 2 || !is_wanted || !are_all_ready {
            return None;
        }
        let seated = |member: &&Member| Player {
            name: member.public.name.clone(),
            setup: rules::for_seat(&self.rules, &member.private.handling, seed),
        };
        let entrant =
            |player: &&Member| Entrant::new(player.public.id, player.skill().map(Skill::bot), now);
        let header = Header { seats: players.iter().map(seated).collect(), own: SeatId::FIRST };
        let mut round = Round::new(number, &header, players.iter().map(entrant).collect());
        for (seat, player) in round.games.ids().zip(&players) {
            (0..player.public.handicap).for_each(|_| round.attack(seat, 1, now));
        }
        if self.champion.is_some() {
            self.start_match();
        }
        self.unready_all();
        Some(round)
    }

    fn start_match(&mut self) {
        self.champion = None;
        for member in &mut self.members {
            member.public.wins = 0;
        }
    }

    pub fn count_win(&mut self, winner: MemberId) {
        let needed = self.wins;
        let Some(Member { public, .. }) = self.member(winner) else { return };
        public.wins += 1;
        self.champion = (public.wins >= needed).then(|| public.name.clone());
    }

    pub fn view(&self) -> protocol::Lobby {
        protocol::Lobby {
            room: self.name.clone(),
            wins: self.wins,
            host: self.host(),
            champion: self.champion.clone(),
            members: self.members.iter().map(|member| member.public.clone()).collect(),
        }
    }

    /// Whether [`Self::view`] would return this, found without making a copy.
    pub fn looks_like(&self, view: &protocol::Lobby) -> bool {
        let members = self.members.iter().map(|member| &member.public);
        self.wins == view.wins
            && self.host() == view.host
            && self.champion == view.champion
            && members.eq(&view.members)
    }

    pub fn summary(&self, playing: bool) -> Summary {
        let mut players = Vec::new();
        let mut watchers = Vec::new();
        for member in &self.members {
            let is_present = !member.public.away;
            // A player who is away still has a seat in a round.
            if member.plays() && (is_present || playing) {
                players.push(member.public.name.clone());
            } else if is_present {
                watchers.push(member.public.name.clone());
            }
        }
        Summary {
            room: self.name.clone(),
            players,
            watchers,
            game: rules::category(&self.rules).title(),
            playing,
            player_ids: self
                .members
                .iter()
                .filter_map(|member| member.private.hello.player)
                .collect(),
        }
    }
}

/// The name, made safe to show, with a number after it if it is taken.
pub fn free_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let tidy = printable(&format!("{:.20}", wanted.trim()));
    let base = if is_a_name(tidy.trim()) { tidy.trim() } else { "player" };
    let numbered = (2..).map(|number| format!("{} {number}", format!("{base:.16}").trim()));
    let mut candidates = std::iter::once(base.to_owned()).chain(numbered);
    candidates.find(|name| !is_taken(name)).unwrap_or_default()
}
