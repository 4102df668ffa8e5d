//! A room between rounds: getting ready, chat, and what its host can change.

use strum::VariantArray;

use super::Room;
use crate::app::{Context, Keystroke, Options, Screen, Transition};
use crate::game::{Side, Skill};
use crate::input::{Nav, Stroke};
use crate::room::protocol::{Member, Order, Role, ToRoom};
use crate::room::rules;
use crate::settings::{Code, Edit, Layer, Scope, Setting, resolve};

/// The rules that can be changed in the lobby itself. The options have the rest.
const RULES: [Setting; 4] = [Setting::Mode, Setting::Width, Setting::Height, Setting::Gravity];

/// What the host can choose and change.
#[derive(Clone, Copy, PartialEq)]
pub enum LobbyRow<'a> {
    Player(&'a Member),
    Rule(Setting),
    Wins,
}

impl Room {
    /// The rules, then the people who play, the bots and the watchers.
    pub fn rows(&self) -> Vec<LobbyRow<'_>> {
        let mut members: Vec<_> = self.client.lobby.members.iter().collect();
        members.sort_by_key(|member| (member.role == Role::Watcher, member.role != Role::Player));
        let rules = RULES.into_iter().map(LobbyRow::Rule);
        rules.chain([LobbyRow::Wins]).chain(members.into_iter().map(LobbyRow::Player)).collect()
    }

    /// The row that is chosen, if the player is the host.
    pub fn selection(&self) -> Option<LobbyRow<'_>> {
        let rows = self.rows();
        rows.get(self.selected).or(rows.last()).copied().filter(|_| self.client.is_host())
    }

    pub(super) fn say_ready(&mut self, cx: &Context) {
        self.client.send(&ToRoom::Ready(cx.setup().handling().to_pairs()));
    }

    pub(super) fn key_in_lobby(&mut self, typed: Keystroke, cx: &mut Context) -> Transition {
        let is_watcher = self.client.me().is_some_and(|me| me.role == Role::Watcher);
        match (typed.nav, typed.key.code) {
            _ if typed.stroke == Stroke::Release => {}
            (Some(Nav::Select), _) => self.say_ready(cx),
            (Some(Nav::Back), _) => return self.leave(),
            (Some(Nav::Quit), _) => return Transition::Quit,
            (Some(Nav::Side(side)), _) => self.change(side, cx),
            (Some(Nav::Remove), _) => match self.selection() {
                Some(LobbyRow::Player(other)) if Some(other) != self.client.me() => {
                    self.order(Order::Remove(other.id))
                }
                _ => {}
            },
            (Some(nav), _) => {
                let count = self.rows().len();
                nav.scroll(&mut self.selected, count);
            }
            _ if !typed.stroke.is_fresh() => {}
            (_, Code::Char('t')) => self.start_typing(),
            (_, Code::Char('n')) => self.client.send(&ToRoom::NotReady),
            (_, Code::Char('v')) => self.client.send(&ToRoom::Watch(!is_watcher)),
            (_, Code::Char('b')) => self.order(Order::AddBot),
            (_, Code::Char('o')) => {
                self.client.send(&ToRoom::NotReady);
                return Transition::Open(Screen::Options(Options::default()));
            }
            _ => {}
        }
        Transition::Stay
    }

    fn order(&mut self, order: Order) {
        self.client.send(&ToRoom::Order(order));
    }

    fn change(&mut self, side: Side, cx: &Context) {
        let stepped = |number: u32| number.saturating_add_signed(side.dx());
        let order = match self.selection() {
            Some(LobbyRow::Player(Member { id, role: Role::Bot(skill), .. })) => {
                let present =
                    Skill::VARIANTS.iter().position(|known| known.name() == skill).unwrap_or(0);
                let next = Skill::VARIANTS.get(stepped(present as u32) as usize);
                next.map(|skill| Order::Skill(*id, skill.name().into()))
            }
            Some(LobbyRow::Player(player)) => {
                Some(Order::Handicap(player.id, stepped(player.handicap)))
            }
            Some(LobbyRow::Wins) => Some(Order::Wins(stepped(self.client.lobby.tally.first_to))),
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

    /// The order for the room's rules with these changes. Another mode has its own goal.
    fn with_rules(&self, changes: &Layer) -> anyhow::Result<Order> {
        let mut present = Layer::like(&self.client.rules);
        present.tie_to(self.client.rules.rules.mode);
        // The narrow well of combos must not stay behind when the mode changes.
        if !self.client.rules.uses(Setting::Width) {
            present.remove(Setting::Width);
        }
        Ok(Order::Rules(rules::write(&resolve(&[&present, changes])?.setup)?))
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
