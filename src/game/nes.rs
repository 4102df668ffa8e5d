//! How the keys move a piece on the NES: one counter for both directions, and no buffering.

use strum::{EnumString, IntoStaticStr, VariantArray};

use super::shift::Slide;
use super::{Action, Game, Side, Ticks};

/// The piece shifts when the counter is full, and the counter then goes back to `AFTER_A_SHIFT`.
const FULL: Ticks = Ticks::nes_frames(16);
const AFTER_A_SHIFT: Ticks = Ticks::nes_frames(10);
/// The first piece starts to fall at this time, unless soft drop is pressed sooner.
const FIRST_FALL: Ticks = Ticks::nes_frames(96);

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Handling {
    /// It follows the player's `das`, `arr` and `soft-drop`.
    Modern,
    Nes,
}

#[derive(Clone, Debug, Default)]
pub struct Controller {
    counter: Ticks,
    /// The key may be down without dropping, since a drop needs a fresh press.
    pub is_soft_drop_down: bool,
    has_pressed_soft_drop: bool,
}

impl Game {
    pub(super) fn is_nes(&self) -> bool {
        self.rules.handling == Handling::Nes
    }

    /// When the first piece will start to fall, if it still hangs.
    pub(super) fn hangs_until(&self) -> Option<Ticks> {
        let is_waiting = self.stats.pieces == 0 && !self.nes.has_pressed_soft_drop;
        let hangs = self.is_nes() && is_waiting && self.now < FIRST_FALL;
        hangs.then_some(FIRST_FALL)
    }

    /// Takes a press, which `stays_down` unless it is a tap.
    pub(super) fn press_as_nes(&mut self, action: Action, stays_down: bool) {
        let has_piece = self.piece().is_some();
        match action {
            Action::Shift(side) => {
                if stays_down {
                    self.shift.press(side, self.now);
                }
                self.set_soft_drop(false);
                if has_piece && !self.nes.is_soft_drop_down {
                    self.nes.counter = if self.can_shift(side) { Ticks::ZERO } else { FULL };
                    self.act(action);
                }
            }
            Action::SoftDrop => {
                self.nes.is_soft_drop_down |= stays_down;
                self.nes.has_pressed_soft_drop = true;
                if has_piece && self.shift.winner().is_none() {
                    self.set_soft_drop(stays_down);
                    self.act(action);
                }
            }
            _ => {
                if has_piece {
                    self.act(action);
                }
            }
        }
    }

    /// The direction that the counter is counting for. It stands still between pieces.
    fn counted_side(&self) -> Option<Side> {
        if self.piece().is_none() || self.nes.is_soft_drop_down {
            return None;
        }
        Some(self.shift.winner()?.side)
    }

    /// A counter whose shift is blocked stays full, so the piece moves as soon as there is room.
    pub(super) fn count_as_nes(&mut self, time: Ticks) {
        if self.counted_side().is_some() {
            self.nes.counter = (self.nes.counter + time).min(FULL);
        }
    }

    pub(super) fn next_nes_shift(&self) -> Option<Slide> {
        Some(Slide { side: self.counted_side()?, due: self.now + (FULL - self.nes.counter) })
    }

    pub(super) fn note_nes_shift(&mut self) {
        self.nes.counter = AFTER_A_SHIFT;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Turn;
    use crate::game::Input::{self, Press, Release, Tap};
    use crate::testing::settings;

    const LEFT: Action = Action::Shift(Side::Left);
    const RIGHT: Action = Action::Shift(Side::Right);
    const DOWN: Action = Action::SoftDrop;
    /// An O that is dropped like this locks at once, and the next comes after 166 ticks.
    const LOCK: [Input; 2] = [Tap(Action::SonicDrop), Tap(DOWN)];

    /// A classic game of O pieces, in which each input comes at its tick.
    fn played(flags: &str, inputs: &[(u64, &[Input])], end: u64) -> Game {
        let mut game = Game::new(settings(&format!("rules=classic queue=OOO {flags}")).rules, 1);
        for &(tick, inputs) in inputs {
            game.advance(Ticks(tick));
            inputs.iter().for_each(|&input| game.input(input));
        }
        game.advance(Ticks(end));
        game
    }

    fn column(inputs: &[(u64, &[Input])], end: u64) -> i32 {
        played("", inputs, end).piece().unwrap().x
    }

    #[test]
    fn a_held_direction_shifts_at_once_then_after_sixteen_frames_and_then_every_six() {
        let at = |end| column(&[(0, &[Press(LEFT)])], end);
        assert_eq!([0, 265, 266, 365, 366].map(at), [3, 3, 2, 2, 1]);
    }

    #[test]
    fn a_press_against_the_wall_charges_the_next_piece_and_any_other_press_does_not() {
        let after = |taps| {
            let inputs = [vec![Tap(LEFT); taps], vec![Press(LEFT)], LOCK[..1].to_vec()].concat();
            let game = played("level=29", &[(0, &inputs), (0, &[Tap(DOWN)])], 200);
            (game.stats().pieces, game.piece().unwrap().x)
        };
        assert_eq!([after(4), after(3)], [(1, 3), (1, 4)]);
    }

    #[test]
    fn a_charge_is_turned_round_in_the_entry_delay() {
        let turn_round: [(u64, &[Input]); 4] =
            [(0, &[Press(LEFT)]), (900, &[Release(LEFT)]), (900, &LOCK), (950, &[Press(RIGHT)])];
        assert_eq!([1066, 1067, 1167].map(|end| column(&turn_round, end)), [4, 5, 6]);
    }

    #[test]
    fn a_turn_in_the_entry_delay_is_ignored() {
        let facing = |flags| {
            let inputs: [(u64, &[Input]); 2] =
                [(0, &LOCK), (50, &[Tap(Action::Turn(Turn::Clockwise))])];
            played(&format!("queue=OT {flags}"), &inputs, 200).piece().unwrap().facing.index()
        };
        assert_eq!([facing(""), facing("handling=modern")], [0, 1]);
    }

    #[test]
    fn nothing_shifts_while_down_is_held_and_a_drop_needs_down_alone() {
        assert_eq!(column(&[(0, &[Press(DOWN), Press(LEFT)])], 500), 4);
        let fallen = |inputs| 18 - played("", &[(0, inputs)], 100).piece().unwrap().y;
        assert_eq!([fallen(&[Press(DOWN)]), fallen(&[Press(LEFT), Press(DOWN)])], [4, 0]);
    }

    #[test]
    fn a_soft_drop_ends_with_its_piece() {
        let game = played("", &[(0, &[Press(DOWN)])], 1400);
        assert_eq!((game.stats().pieces, game.piece().unwrap().y), (1, 18));
    }

    #[test]
    fn the_first_piece_hangs_until_its_time_or_a_press_of_down() {
        let row = |inputs, end| played("level=29", &[(0, inputs)], end).piece().unwrap().y;
        assert_eq!([row(&[], 1597), row(&[], 1631), row(&[Tap(DOWN)], 34)], [18, 16, 15]);
    }
}
