//! One round, as the referee plays it: it believes only inputs, and checks them against the time.

use super::cursor;
use super::protocol::{Cursor, Malformed, MemberId, SeatState, Step};
use super::stakes::{RatedRound, RatedSeat};
use crate::arena::{Attack, Clock, Match, SeatId};
use crate::bot::{Bot, Search, Suggestion};
use crate::game::{Input, Outcome, Ticks, Uptime};
use crate::replay::{Header, Recording};
use crate::store::PlayerId;

const COUNTDOWN: Ticks = Ticks::seconds(3);
const RESUME_COUNTDOWN: Ticks = Ticks(1500);
/// How far a log may be from real time. The margins are for the delays of an honest link.
const MOST_AHEAD: Ticks = Ticks(1500);
const MOST_BEHIND: Ticks = Ticks::seconds(6);
const MOST_GARBAGE_DELAY: Ticks = Ticks::seconds(3);
/// How often a player may be away in one round, and for how long in all.
const MAX_ABSENCES: u32 = 2;
pub const MAX_TIME_AWAY: Ticks = Ticks::seconds(60);
/// In a race, how long the others have once someone has finished.
const TIME_TO_FINISH: Ticks = Ticks::seconds(180);

/// Why a client loses its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Violation {
    Malformed,
    Flood,
    Ahead,
    Behind,
    Garbage,
}

impl From<Malformed> for Violation {
    fn from(_: Malformed) -> Self {
        Self::Malformed
    }
}

/// A bot's search, and whose it is.
pub struct BotTurn<T> {
    pub round: u32,
    pub seat: SeatId,
    pub work: T,
}

/// An attack on a player, who has to put it into their log.
pub struct OwedAttack {
    pub rows: u32,
    /// The seat's log must have it by this tick.
    due: Ticks,
}

pub struct Entrant {
    pub member: MemberId,
    pub clock: Clock,
    /// Every attack on this seat, of which its log has the first `taken`.
    pub attacks: Vec<OwedAttack>,
    pub taken: usize,
    /// Where the referee ended this game, if it did.
    pub ended_at: Option<Cursor>,
    bot: Option<Bot>,
    away_since: Option<Uptime>,
    absences: u32,
    time_away: Ticks,
}

impl Entrant {
    pub fn new(member: MemberId, bot: Option<Bot>, now: Uptime) -> Self {
        Self {
            member,
            clock: Clock::running(Ticks::ZERO, now + COUNTDOWN),
            attacks: Vec::new(),
            taken: 0,
            ended_at: None,
            bot,
            away_since: None,
            absences: 0,
            time_away: Ticks::ZERO,
        }
    }
}

pub struct Round {
    pub number: u32,
    pub header: Header,
    pub games: Match,
    pub entrants: Vec<Entrant>,
    pub searches: Vec<BotTurn<Search>>,
    /// The club's id for the player in each seat, if the round is rated.
    pub rated_players: Option<Vec<PlayerId>>,
    ends_by: Option<Uptime>,
}

impl Round {
    pub fn new(number: u32, header: Header, mut entrants: Vec<Entrant>) -> Self {
        // Bots of one level get the same pieces, and would otherwise mirror each other.
        for (seat, entrant) in entrants.iter_mut().enumerate() {
            entrant.bot = entrant.bot.take().map(|bot| bot.in_seat(SeatId(seat)));
        }
        Self {
            number,
            games: header.new_match().refereed(),
            header,
            entrants,
            searches: Vec::new(),
            rated_players: None,
            ends_by: None,
        }
    }

    pub fn seat_of(&self, member: MemberId) -> Option<SeatId> {
        self.entrants.iter().position(|entrant| entrant.member == member).map(SeatId)
    }

    pub fn is_over(&self) -> bool {
        self.games.ids().all(|seat| !self.is_playing(seat))
    }

    pub fn is_rated(&self) -> bool {
        self.rated_players.is_some()
    }

    /// What the club's ladder needs of a round that is over, if it was rated.
    pub fn rated(&self) -> Option<RatedRound> {
        let seat = |(seat, &player)| RatedSeat {
            player,
            team: self.games.team(seat),
            place: self.games.place(seat),
        };
        let seats = self.games.ids().zip(self.rated_players.as_ref()?).map(seat).collect();
        let mut recording = Recording::new(self.header.clone());
        recording.games = self.games.clone();
        Some(RatedRound { seats, replay: recording.replay() })
    }

    pub fn is_playing(&self, seat: SeatId) -> bool {
        !self.games[seat].has_stopped()
    }

    pub fn is_away(&self, seat: SeatId) -> bool {
        self.is_playing(seat) && self.entrants[seat.0].away_since.is_some()
    }

    fn away(&self) -> Vec<SeatId> {
        self.games.ids().filter(|&seat| self.is_away(seat)).collect()
    }

    pub fn state(&self, seat: SeatId) -> SeatState {
        let can_attack = self.is_playing(seat) && self.games.game(seat).rules().mode.is_battle();
        let target = if can_attack { self.games.target(seat, &self.away()) } else { None };
        SeatState { away: self.is_away(seat), target: target.map(|target| target.0) }
    }

    pub fn play(&mut self, seat: SeatId, step: Step, now: Uptime) -> Result<(), Violation> {
        // The player may not have heard yet that their game is over.
        if !self.is_playing(seat) {
            return Ok(());
        }
        let (to, input) = step.read(&self.games[seat])?;
        let entrant = &mut self.entrants[seat.0];
        if to > entrant.clock.time(now) + MOST_AHEAD {
            return Err(Violation::Ahead);
        }
        let owed = entrant.attacks.get(entrant.taken);
        if owed.is_some_and(|owed| to > owed.due) {
            return Err(Violation::Garbage);
        }
        match input {
            Some(Input::Garbage(rows)) if owed.is_some_and(|owed| owed.rows == rows) => {
                entrant.taken += 1
            }
            Some(Input::Garbage(_)) => return Err(Violation::Garbage),
            Some(Input::Win | Input::TimeUp) => return Err(Violation::Malformed),
            _ => {}
        }
        cursor::play(&mut self.games[seat], to, input);
        self.settle(now);
        Ok(())
    }

    pub fn attack(&mut self, target: SeatId, rows: u32, now: Uptime) {
        let entrant = &mut self.entrants[target.0];
        match entrant.bot {
            Some(_) => self.games[target].input(Input::Garbage(rows)),
            None => entrant
                .attacks
                .push(OwedAttack { rows, due: entrant.clock.time(now) + MOST_GARBAGE_DELAY }),
        }
    }

    /// Freezes the seat of a player who cannot see it, or forfeits it after too many absences.
    pub fn go_away(&mut self, seat: SeatId, now: Uptime) {
        if self.is_playing(seat) && !self.is_away(seat) {
            let entrant = &mut self.entrants[seat.0];
            entrant.away_since = Some(now);
            entrant.absences += 1;
            if entrant.absences > MAX_ABSENCES {
                self.end(seat, Input::Forfeit);
            }
            self.settle(now);
        }
    }

    pub fn come_back(&mut self, seat: SeatId, now: Uptime) {
        let entrant = &mut self.entrants[seat.0];
        if let Some(since) = entrant.away_since.take() {
            entrant.time_away += now - since;
            self.settle(now);
        }
    }

    pub fn forfeit(&mut self, seat: SeatId, now: Uptime) {
        self.end(seat, Input::Forfeit);
        self.settle(now);
    }

    fn end(&mut self, seat: SeatId, verdict: Input) {
        if self.is_playing(seat) {
            self.entrants[seat.0].ended_at = Some(Cursor::at_end_of(&self.games[seat]));
            self.games[seat].input(verdict);
        }
    }

    /// Plays the bots and enforces the limits of time. Returns a member whose log lags too far.
    pub fn advance(&mut self, now: Uptime) -> Option<MemberId> {
        for seat in self.games.ids() {
            self.play_bot(seat, now);
            let Entrant { away_since, time_away, .. } = self.entrants[seat.0];
            let is_gone = away_since.is_some_and(|since| time_away + (now - since) > MAX_TIME_AWAY);
            if is_gone {
                self.end(seat, Input::Forfeit);
            } else if self.ends_by.is_some_and(|end| end < now) {
                self.end(seat, Input::TimeUp);
            }
            self.settle(now);
        }
        let lags = |seat: &SeatId| {
            let clock = self.entrants[seat.0].clock;
            let is_timed = self.is_playing(*seat) && clock.is_running();
            is_timed && self.games.game(*seat).now() + MOST_BEHIND < clock.time(now)
        };
        self.games.ids().find(lags).map(|seat| self.entrants[seat.0].member)
    }

    fn play_bot(&mut self, seat: SeatId, now: Uptime) {
        let Entrant { clock, bot: Some(bot), .. } = &mut self.entrants[seat.0] else { return };
        let to = clock.time(now);
        loop {
            let search = bot.play(&mut self.games, seat);
            self.searches.extend(search.map(|work| BotTurn { round: self.number, seat, work }));
            let time = self.games.game(seat).now();
            if time >= to || self.games[seat].has_stopped() {
                return;
            }
            let next_key = bot.next_due().filter(|&due| time < due && due < to);
            self.games[seat].advance(next_key.unwrap_or(to));
        }
    }

    pub fn suggest(&mut self, BotTurn { round, seat, work }: BotTurn<Suggestion>) {
        if round == self.number
            && let Some(bot) = &mut self.entrants[seat.0].bot
        {
            bot.answer(work);
        }
    }

    /// When a bot next presses a key.
    pub fn next_due(&self) -> Option<Uptime> {
        let playing = self.games.ids().filter(|&seat| self.is_playing(seat));
        let entrants = playing.map(|seat| &self.entrants[seat.0]);
        entrants
            .filter_map(|entrant| entrant.clock.reaches(entrant.bot.as_ref()?.next_due()?))
            .min()
    }

    /// Works out what follows from the games as they stand: attacks, a winner, and whose clock runs.
    fn settle(&mut self, now: Uptime) {
        for Attack { target, rows } in self.games.route_attacks(&self.away()) {
            self.attack(target, rows, now);
        }
        // The referee shows nothing, so it keeps no events.
        self.games.take_events();
        for survivor in self.games.survivors() {
            self.end(survivor, Input::Win);
        }
        if self.games.games().any(|game| game.outcome() == Outcome::Won) {
            self.ends_by.get_or_insert(now + TIME_TO_FINISH);
        }
        let playing: Vec<_> = self.games.ids().filter(|&seat| self.is_playing(seat)).collect();
        let last_two_wait = playing.len() == 2 && playing.iter().any(|&seat| self.is_away(seat));
        for seat in playing {
            let should_run = !last_two_wait && !self.is_away(seat);
            let clock = &mut self.entrants[seat.0].clock;
            if !should_run {
                *clock = Clock::stopped(clock.time(now));
            } else if !clock.is_running() {
                *clock = Clock::running(self.games.game(seat).now(), now + RESUME_COUNTDOWN);
            }
        }
    }
}
