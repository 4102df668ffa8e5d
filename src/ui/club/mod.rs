//! What a club adds to the screens.

pub mod challenge;
mod ladder;
pub mod news;
mod who;

use ratatui::layout::Rect;

use super::canvas::Canvas;
use crate::app::{ClubItem, ClubScreen, Context};
use crate::store::Rung;

pub fn draw(canvas: &mut Canvas, area: Rect, screen: &ClubScreen) {
    match screen {
        ClubScreen::Who(list) => who::draw(canvas, area, list),
        ClubScreen::Ladder(list) => ladder::draw(canvas, area, list),
        ClubScreen::Record(page) => ladder::record(canvas, area, page),
    }
}

pub fn name_and_help(item: ClubItem) -> (&'static str, &'static str) {
    match item {
        ClubItem::Challenge => {
            ("Challenge", "Ask everyone for a rated duel, and play alone while you wait")
        }
        ClubItem::Who => ("Who is on", "Challenge a guest, or join or watch a room"),
        ClubItem::Ladder => ("Ladder", "Everyone's rating, record and recent rounds"),
    }
}

/// What Enter does on an item.
pub fn action(item: ClubItem, cx: &Context) -> &'static str {
    match item {
        ClubItem::Challenge if cx.club.challenges.is_open() => "withdraw",
        ClubItem::Challenge => "ask",
        ClubItem::Who | ClubItem::Ladder => "open",
    }
}

/// Such as `1566?, 1 won, 0 lost`.
fn standing(rung: &Rung) -> String {
    format!("{}, {} won, {} lost", rung.marked_rating().trim_end(), rung.wins, rung.losses)
}
