//! Where the arrows and Tab go on the title. Moving among the cards chooses the game.

use super::{Item, Menu, cards_in_a_row, choose_card, step_setting};
use crate::app::{Card, Context, step_round};
use crate::game::Side;

impl Menu {
    fn chosen_card(&self, cx: &Context) -> usize {
        let chosen = Card::of(cx.setup());
        self.cards.iter().position(|&card| card == chosen).unwrap_or(0)
    }

    pub(super) fn go_sideways(&mut self, side: Side, cx: &mut Context) {
        match self.selected {
            Item::Continue | Item::NewGame => self.choose_next_card(side, cx),
            Item::Setting(setting) => step_setting(setting, side, cx),
            screen => {
                let arrangement = self.arrangement(cx);
                let Some((column, row)) = arrangement.place_of(screen) else { return };
                let beside = column.saturating_add_signed(side.dx() as isize);
                self.select(arrangement.nearest(beside.min(arrangement.columns.len() - 1), row));
            }
        }
    }

    /// Takes the next card that works with the other settings.
    fn choose_next_card(&mut self, side: Side, cx: &mut Context) {
        self.select(Item::NewGame);
        let mut place = self.chosen_card(cx);
        for _ in &self.cards {
            place = step_round(place, side, self.cards.len());
            if let Ok(layers) = self.cards[place].chosen_in(cx.layers()) {
                return cx.choose(layers);
            }
        }
    }

    pub(super) fn go_down(&mut self, cx: &mut Context) {
        let arrangement = self.arrangement(cx);
        let card = self.chosen_card(cx);
        let in_a_row = cards_in_a_row(self.cards.len());
        if let Some((column, row)) = arrangement.place_of(self.selected) {
            let items = &arrangement.columns[column];
            let top = if arrangement.has_cards { self.first_item() } else { items[0] };
            self.select(items.get(row + 1).copied().unwrap_or(top));
        } else if self.selected == Item::Continue {
            self.select(Item::NewGame);
        } else if card < in_a_row {
            self.select(Item::NewGame);
            choose_card(self.cards[(card + in_a_row).min(self.cards.len() - 1)], cx);
        } else {
            self.select(arrangement.nearest(arrangement.column_under(card, self.cards.len()), 0));
        }
    }

    pub(super) fn go_up(&mut self, cx: &mut Context) {
        let arrangement = self.arrangement(cx);
        let card = self.chosen_card(cx);
        let in_a_row = cards_in_a_row(self.cards.len());
        let foot_of = |column| arrangement.nearest(column, usize::MAX);
        match arrangement.place_of(self.selected) {
            Some((_, 0)) if arrangement.has_cards => self.select(Item::NewGame),
            Some((column, 0)) => self.select(foot_of(column)),
            Some((column, row)) => self.select(arrangement.nearest(column, row - 1)),
            None if self.selected == Item::NewGame && card >= in_a_row => {
                choose_card(self.cards[card - in_a_row], cx)
            }
            None if self.selected != self.first_item() => self.select(Item::Continue),
            None => self.select(foot_of(arrangement.column_under(card, self.cards.len()))),
        }
    }

    /// Goes to the top of the next column, or back to the cards, and leaves the game as it is.
    pub(super) fn go_to_next_part(&mut self, side: Side, cx: &Context) {
        let arrangement = self.arrangement(cx);
        let mut tops = Vec::from_iter(arrangement.columns.iter().map(|column| column[0]));
        if arrangement.has_cards {
            tops.push(Item::NewGame);
        }
        let present =
            arrangement.place_of(self.selected).map_or(tops.len() - 1, |(column, _)| column);
        self.select(tops[step_round(present, side, tops.len())]);
    }
}
