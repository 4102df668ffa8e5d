//! A room between rounds: getting ready, chat, and what its host can change.

use strum::VariantArray;

use super::{Page, Room, letter};
use crate::app::{Context, Keystroke, Options, Screen, Transition};
use crate::arena::Team;
use crate::game::{Side, Skill};
use crate::input::Nav;
use crate::room::protocol::{Member, MemberId, Order, Role, ToRoom};
use crate::room::rules;
use crate::settings::{Edit, Layer, Scope, Setting, resolve};

/// The rules that can be changed in the lobby itself. The options have the rest.
const RULES: [Setting; 4] = [Setting::Mode, Setting::Width, Setting::Height, Setting::Gravity];

/// What the host can choose and change.
#[derive(Clone, Copy, PartialEq)]
pub enum LobbyRow {
    Rule(Setting),
    Wins,
    Teams,
    Member(MemberId),
}

impl LobbyRow {
    pub(super) const FIRST: Self = Self::Rule(RULES[0]);
}

impl Room {
    pub fn rule_rows(&self) -> Vec<LobbyRow> {
        let teams = self.client.rules.rules.mode.is_battle().then_some(LobbyRow::Teams);
        RULES.into_iter().map(LobbyRow::Rule).chain([LobbyRow::Wins]).chain(teams).collect()
    }

    /// The players by team, with people before bots, and then the watchers.
    pub fn members(&self) -> Vec<&Member> {
        let lobby = &self.client.lobby;
        let mut members = Vec::from_iter(&lobby.members);
        members.sort_by_key(|member| (!member.plays(), lobby.team_of(member), member.is_a_bot()));
        members
    }

    fn rows(&self) -> Vec<LobbyRow> {
        let members = self.members().into_iter().map(|member| LobbyRow::Member(member.id));
        self.rule_rows().into_iter().chain(members).collect()
    }

    /// The row that is chosen, if the player is the host. The last stands in for one that has gone.
    pub fn selection(&self) -> Option<LobbyRow> {
        if !self.client.is_host() {
            return None;
        }
        let rows = self.rows();
        if rows.contains(&self.selected) { Some(self.selected) } else { rows.last().copied() }
    }

    pub fn selected_member(&self) -> Option<&Member> {
        let LobbyRow::Member(id) = self.selection()? else { return None };
        self.client.lobby.member(id)
    }

    /// Who would be moved to the next team: the host's choice, or else the player themselves.
    pub fn movable(&self) -> Option<&Member> {
        let member = self.selected_member().or(self.client.me())?;
        self.client.lobby.team_of(member).is_some().then_some(member)
    }

    /// Whether the player is a host who has someone to play with, and someone to leave out.
    pub fn can_start_early(&self) -> bool {
        let others = || self.client.lobby.next_players().filter(|&it| Some(it) != self.client.me());
        let is_between_rounds = self.client.round_in_play().is_none();
        let is_mixed = others().any(|other| other.ready) && others().any(|other| !other.ready);
        self.client.is_host() && is_between_rounds && is_mixed
    }

    pub(super) fn key_in_lobby(&mut self, typed: Keystroke, cx: &mut Context) -> Transition {
        match typed.nav {
            Some(Nav::Select) => self.say_ready(cx),
            Some(Nav::Back) => {
                self.give_up_place();
                return Transition::Menu;
            }
            Some(Nav::Quit) => return Transition::Quit,
            Some(Nav::Tab(_)) if self.client.round_in_play().is_some() => self.page = Page::Boards,
            Some(Nav::Tab(_)) if self.client.round.is_some() => self.show_result(),
            Some(Nav::Side(side)) => self.change(side, cx),
            Some(Nav::Remove) => self.remove_selected(cx),
            Some(nav) => self.scroll(nav),
            None => return self.letter_in_lobby(typed, cx),
        }
        Transition::Stay
    }

    fn letter_in_lobby(&mut self, typed: Keystroke, cx: &Context) -> Transition {
        match letter(typed) {
            Some('t') => self.start_typing(),
            Some('n') => self.say_not_ready(),
            Some('v') => {
                let plays = self.client.me().is_some_and(Member::plays);
                self.client.send(&ToRoom::Watch(plays));
            }
            Some('b') => self.order(Order::AddBot),
            Some('m') => self.move_to_next_team(),
            Some('f') => self.start_early(cx),
            Some('o') => {
                self.say_not_ready();
                return Transition::Open(Screen::Options(Options::default()));
            }
            _ => {}
        }
        Transition::Stay
    }

    fn order(&mut self, order: Order) {
        self.client.send(&ToRoom::Order(order));
    }

    fn scroll(&mut self, nav: Nav) {
        let rows = self.rows();
        let selection = self.selection();
        let Some(mut place) = rows.iter().position(|&row| Some(row) == selection) else { return };
        nav.scroll(&mut place, rows.len());
        self.selected = rows[place];
    }

    pub(super) fn start_early(&mut self, cx: &Context) {
        if self.can_start_early() {
            self.say_ready(cx);
            self.order(Order::Start);
        }
    }

    fn remove_selected(&mut self, cx: &mut Context) {
        let Some(member) = self.selected_member() else { return };
        let rated = self.client.round_in_play().filter(|round| round.is_rated);
        let seats = rated.map_or(&[][..], |round| &round.recording().header().seats);
        if seats.iter().any(|seat| seat.name == member.name) {
            cx.tell("Nobody is removed from a rated round. Wait until it is over.");
        } else if Some(member) != self.client.me() {
            self.order(Order::Remove(member.id));
        }
    }

    fn move_to_next_team(&mut self) {
        let Some(&Member { id, team: Some(team), .. }) = self.movable() else { return };
        let next = Team::numbered(team.number() % self.client.lobby.teams + 1);
        if let Some(next) = next {
            self.client.send(&ToRoom::Move(id, next));
        }
    }

    fn change(&mut self, side: Side, cx: &Context) {
        let lobby = &self.client.lobby;
        let order = match self.selection() {
            Some(LobbyRow::Member(id)) => lobby.member(id).and_then(|it| step_member(it, side)),
            Some(LobbyRow::Wins) => Some(Order::Wins(stepped(lobby.tally.first_to, side))),
            // One team is the same as none, so the step from none is to two.
            Some(LobbyRow::Teams) => {
                Some(Order::Teams(stepped(lobby.teams.max(1).into(), side) as u8))
            }
            Some(LobbyRow::Rule(setting)) => {
                let steps = cx.layers().steps(setting, &self.client.rules, side);
                steps.into_iter().find_map(|value| self.with_rules(&Layer::of([value])).ok())
            }
            None => None,
        };
        if let Some(order) = order {
            self.order(order);
        }
    }

    /// Notes the room's rules as the host's choice, but for those that its mode has fixed.
    fn remember_rules(&mut self) {
        let mode = self.client.rules.rules.mode;
        self.chosen.assignments.retain(|chosen| chosen.setting().is_fixed_in(mode));
        for assignment in Layer::like(&self.client.rules).assignments {
            self.chosen.assign(assignment);
        }
        // Another mode has its own goal.
        self.chosen.tie_to(mode);
    }

    /// The order for the room's rules with these changes.
    fn with_rules(&mut self, changes: &Layer) -> anyhow::Result<Order> {
        self.remember_rules();
        Ok(Order::Rules(rules::write(&resolve(&[&self.chosen, changes])?.setup)?))
    }

    /// Makes the rules that the host has changed in the options the room's.
    pub(in crate::app) fn follow_edits(&mut self, edits: &[Edit], cx: &mut Context) {
        let edited = edits.iter().filter_map(Edit::setting);
        let shared =
            edited.filter(|setting| setting.scope() != Scope::Personal && !setting.is_handling());
        let mut changes = Layer::of(shared.map(|setting| cx.settings().value(setting)));
        if self.client.is_host() && changes.chooses_a_game() {
            changes.tie_to(self.client.rules.rules.mode);
            match self.with_rules(&changes) {
                Ok(order) => self.order(order),
                Err(problem) => cx.tell(format!("The room's rules stay as they were: {problem}.")),
            }
        }
    }
}

fn stepped(number: u32, side: Side) -> u32 {
    number.saturating_add_signed(side.dx())
}

/// The order for a bot's next level, or for a person's next handicap.
fn step_member(member: &Member, side: Side) -> Option<Order> {
    let Role::Bot(skill) = &member.role else {
        return Some(Order::Handicap(member.id, stepped(member.handicap, side)));
    };
    let present = Skill::VARIANTS.iter().position(|known| known.name() == skill)?;
    let next = Skill::VARIANTS.get(stepped(present as u32, side) as usize)?;
    Some(Order::Skill(member.id, next.name().into()))
}
