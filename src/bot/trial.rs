//! Bots playing with no one watching, as fast as they can think.

use super::{Bot, Search, Suggestion};
use crate::arena::{Match, SeatId};
use crate::game::{Input, Ticks};

/// Plays, with a bot in each seat, until the match ends or the first seat has locked `max_pieces`.
/// A seat forfeits if `think` has no answer for it.
pub fn play_out(
    games: &mut Match,
    bots: &mut [Bot],
    max_pieces: u32,
    mut think: impl FnMut(SeatId, Search) -> Option<Suggestion>,
) {
    let has_shown_enough = |games: &Match| games.game(SeatId::FIRST).stats().pieces >= max_pieces;
    while !games.is_over() && !games.is_full() && !has_shown_enough(games) {
        let mut has_thought = false;
        for (seat, bot) in games.ids().zip(bots.iter_mut()) {
            let Some(search) = bot.play(games, seat) else { continue };
            // The other seats still get their keys of this tick.
            if has_shown_enough(games) {
                continue;
            }
            match think(seat, search) {
                Some(suggestion) => bot.answer(suggestion),
                None => games.input(seat, Input::Forfeit),
            }
            has_thought = true;
        }
        if !has_thought && !has_shown_enough(games) {
            let soon = games.now() + Ticks::ONE;
            let keys = bots.iter().filter_map(Bot::next_due);
            games.advance(keys.chain(games.next_due()).min().unwrap_or(soon).max(soon));
        }
        games.take_events();
    }
}
