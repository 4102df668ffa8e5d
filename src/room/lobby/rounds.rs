//! A lobby's part in its rounds: the stakes, the start, and the tally afterwards.

use super::Lobby;
use crate::arena::{SeatId, Team};
use crate::game::{Skill, Uptime};
use crate::replay::{Header, Player};
use crate::room::member::Member;
use crate::room::protocol::{Role, Stakes, Tally};
use crate::room::round::{Entrant, Round};
use crate::room::rules;

/// The tally names the winners of so many rounds.
const WINNERS_KEPT: usize = 9;

impl Lobby {
    /// Who would have a seat if a round started now, with allies side by side.
    fn next_players(&self) -> Vec<&Member> {
        let mut players =
            Vec::from_iter(self.members.iter().filter(|member| member.public.is_in_next_round()));
        players.sort_by_key(|player| self.team_of(player));
        players
    }

    fn team_of(&self, member: &Member) -> Option<Team> {
        if self.teams_in_play() == 0 { None } else { member.public.team }
    }

    /// Whether these players make two sides at least.
    fn has_rivals(&self, players: &[&Member]) -> bool {
        players.windows(2).any(|pair| {
            let team = self.team_of(pair[0]);
            team.is_none() || team != self.team_of(pair[1])
        })
    }

    /// Nobody stays ready through a change between rated and unrated, so all know what they play for.
    pub fn update_stakes(&mut self) {
        let Some(rater) = &self.rater else { return };
        let was_rated = self.stakes == Stakes::Rated;
        let was_known = self.stakes != Stakes::Friendly;
        self.stakes = rater.stakes(&self.next_players(), self.teams_in_play() > 0);
        let is_rated = self.stakes == Stakes::Rated;
        if was_known && was_rated != is_rated {
            self.unready_all();
        }
    }

    /// Makes watchers of the players who are not ready, if the rest can play a round. Returns the
    /// names of those who now watch.
    pub fn leave_out_idle_players(&mut self) -> Vec<String> {
        let (ready, idle): (Vec<_>, Vec<_>) =
            self.next_players().into_iter().partition(|player| player.public.ready);
        if !self.has_rivals(&ready) {
            return Vec::new();
        }
        let names = idle.iter().map(|player| player.public.name.clone()).collect();
        for id in Vec::from_iter(idle.into_iter().map(Member::id)) {
            self.set_role(id, Role::Watcher);
        }
        names
    }

    /// Starts a round if there are two sides to play it, and all who are there are ready.
    pub fn start_round(&mut self, number: u32, seed: u64, now: Uptime) -> Option<Round> {
        let players = self.next_players();
        let is_wanted =
            self.members.iter().any(|member| member.is_a_person() && member.public.ready);
        let are_all_ready = players.iter().all(|player| player.public.ready);
        if !self.has_rivals(&players) || !is_wanted || !are_all_ready {
            return None;
        }
        let seated = |member: &&Member| Player {
            name: member.public.name.clone(),
            setup: rules::for_seat(&self.rules, &member.handling, seed),
            team: self.team_of(member),
        };
        let entrant =
            |player: &&Member| Entrant::new(player.id(), player.skill().map(Skill::bot), now);
        let header = Header { seats: players.iter().map(seated).collect(), own: SeatId::FIRST };
        let mut round = Round::new(number, header, players.iter().map(entrant).collect());
        if self.stakes == Stakes::Rated {
            round.rated_players = players.iter().map(|player| player.club_id()).collect();
        }
        for (seat, player) in round.games.ids().zip(&players) {
            (0..player.public.handicap).for_each(|_| round.attack(seat, 1, now));
        }
        if self.tally.champion.is_some() {
            self.start_match();
        }
        self.unready_all();
        Some(round)
    }

    pub(super) fn start_match(&mut self) {
        self.tally = Tally { first_to: self.tally.first_to, ..Tally::default() };
        for member in &mut self.members {
            member.public.wins = 0;
        }
    }

    /// Adds a round that is over to the tally. A draw counts for nobody.
    pub fn count_round(&mut self, round: &Round) {
        let Some(seat) = round.games.winner() else { return };
        let winner = &round.header.seats[seat.0];
        let wins = if let Some(team) = winner.team {
            &mut self.tally.team_wins[team.index()]
        } else if let Some(member) = self.member(round.entrants[seat.0].member) {
            &mut member.public.wins
        } else {
            return;
        };
        *wins += 1;
        let wins = *wins;
        if wins >= self.tally.first_to {
            self.tally.champion = Some(winner.side_name());
        }
        if self.tally.winners.len() == WINNERS_KEPT {
            self.tally.winners.remove(0);
        }
        self.tally.winners.push(winner.side_name());
    }
}
