//! What the host changes in a lobby: the rules, the bots, the handicaps and the teams.

use super::Lobby;
use crate::arena::{MAX_TEAMS, Team};
use crate::game::Skill;
use crate::room::protocol::{MAX_HANDICAP, MAX_WINS, Malformed, MemberId, Order, Role};
use crate::room::rules;

impl Lobby {
    /// Carries out an order, unless it is one of those that the referee sees to.
    pub fn carry_out(&mut self, order: Order) -> Result<(), Malformed> {
        match order {
            Order::Rules(text) => self.change_rules(&text).or(Err(Malformed))?,
            Order::Wins(wins) => self.tally.first_to = wins.clamp(1, MAX_WINS),
            Order::Teams(count) => self.deal_teams(count),
            Order::AddBot => self.add_bot(),
            Order::Skill(id, skill) => {
                let skill: Skill = skill.parse().or(Err(Malformed))?;
                if let Some(member) = self.member(id)
                    && member.public.is_a_bot()
                {
                    member.public.role = Role::Bot(skill.name().into());
                }
            }
            Order::Handicap(id, rows) => {
                if let Some(member) = self.member(id) {
                    member.public.handicap = rows.min(MAX_HANDICAP);
                }
            }
            Order::Start | Order::Remove(_) => {}
        }
        Ok(())
    }

    fn change_rules(&mut self, text: &str) -> anyhow::Result<()> {
        self.rules = rules::read(text)?;
        self.rules_text = rules::write(&self.rules)?;
        if let Some(rater) = &mut self.rater {
            rater.follow_rules(&self.rules);
        }
        self.unready_all();
        Ok(())
    }

    /// Deals the players to a new number of teams, which starts a new match.
    pub(super) fn deal_teams(&mut self, count: u8) {
        let count = if count < 2 { 0 } else { count.min(MAX_TEAMS) };
        if count == self.teams {
            return;
        }
        self.teams = count;
        let teams = Vec::from_iter(Team::first(count));
        let mut turns = teams.into_iter().cycle();
        for player in self.members.iter_mut().filter(|member| member.public.plays()) {
            player.public.team = turns.next();
        }
        self.start_match();
        self.unready_all();
    }

    /// Everyone is asked again whether they are ready, since their allies have changed.
    pub fn move_to_team(&mut self, id: MemberId, team: Team) {
        if team.number() <= self.teams_in_play()
            && let Some(member) = self.member(id)
            && member.public.plays()
        {
            member.public.team = Some(team);
            self.unready_all();
        }
    }
}
