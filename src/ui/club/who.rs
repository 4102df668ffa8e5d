//! Who is on at a club, and the open rooms.

use ratatui::prelude::*;

use crate::app::{ClubItem, WhoList, WhoRow};
use crate::board::Color;
use crate::host::Present;
use crate::ui::canvas::Canvas;
use crate::ui::hints::{BACK, CHOOSE, hint};
use crate::ui::lists::{self, Choice};
use crate::ui::room;

const ABOUT_TAKING: &str =
    "With challenges off, nobody can ask you for a game. You can still ask them.";

pub fn draw(canvas: &mut Canvas, area: Rect, list: &WhoList) {
    let Some(who) = &list.who else { return };
    let rows = list.rows();
    let is_open = canvas.cx.club.challenges.is_open();
    let choices = Vec::from_iter(rows.iter().map(|&row| match row {
        WhoRow::Guest(present) => guest(canvas, present),
        WhoRow::Room(summary) => room::list::summary(canvas, summary).prefixed("Room: "),
        WhoRow::OpenChallenge => {
            let state = canvas.faint(if is_open { "waiting" } else { "" });
            Choice::new("Challenge anyone", state, super::name_and_help(ClubItem::Challenge).1)
        }
        WhoRow::TakeChallenges => {
            let state = if who.takes_challenges { "on" } else { "off" };
            Choice::new("Challenges to you", state.fg(canvas.palette.accent()), ABOUT_TAKING)
        }
    }));
    let chosen = rows[list.selected];
    let enter = match chosen {
        WhoRow::Guest(guest) if guest.wants_a_game => hint("enter", "accept"),
        WhoRow::Guest(guest) => hint("enter", "challenge").when(!guest.is_asker),
        WhoRow::Room(_) => hint("enter", "join"),
        WhoRow::OpenChallenge => hint("enter", super::action(ClubItem::Challenge, canvas.cx)),
        WhoRow::TakeChallenges => hint("enter", "change"),
    };
    let hints = [enter, hint("→", "watch").when(chosen.room().is_some()), CHOOSE, BACK];
    lists::choices(canvas, area, "Who is on", &hints, &choices, list.selected);
}

fn guest(canvas: &Canvas, guest: &Present) -> Choice {
    let rating = guest.rung.as_ref().map(|rung| rung.marked_rating()).unwrap_or_default();
    let state = format!("{}  {rating:>5}", guest.doing());
    let state =
        if guest.wants_a_game { canvas.loud(state, Color::Green) } else { canvas.faint(state) };
    let about = match &guest.rung {
        Some(rung) => format!("Rated {}.", super::standing(rung)),
        None => "No rated round yet.".into(),
    };
    let you = if guest.is_asker { " (you)" } else { "" };
    Choice::new(&format!("{}{you}", guest.name), state, &about)
}
