//! The ways to play together, with the rooms that are open.

use ratatui::prelude::*;

use crate::app::{RoomList, RoomRow};
use crate::arena::MAX_SEATS;
use crate::board::Color;
use crate::room::protocol::Summary;
use crate::ui::canvas::Canvas;
use crate::ui::hints::{BACK, CHOOSE, hint};
use crate::ui::lists::{self, Choice};
use crate::ui::words;

const ABOUT_ROOMS: &str = "Up to eight play, and more can watch. Friends on this machine run \
    tetris join, and those far away tetris join --via user@host.";
const ABOUT_TWO: &str = "A battle, with the letters for one player and the arrows for the other.";

pub fn draw(canvas: &mut Canvas, area: Rect, list: &RoomList) {
    let rows = list.rows();
    let choices = Vec::from_iter(rows.iter().map(|row| match (row, &list.problem) {
        (RoomRow::Room(room), _) => summary(canvas, room),
        (RoomRow::Open, Some(problem)) => {
            Choice::new("Open a room", canvas.loud("Not possible", Color::Red), problem)
        }
        (RoomRow::Open, None) => {
            let state = if rows.len() == 2 { "No room is open yet" } else { "" };
            Choice::new("Open a room", canvas.faint(state), ABOUT_ROOMS)
        }
        (RoomRow::OneKeyboard, _) => Choice::new("Two players, one keyboard", "".into(), ABOUT_TWO),
    }));
    let enter = match rows[list.selected] {
        RoomRow::Room(_) => "join",
        RoomRow::Open => "open",
        RoomRow::OneKeyboard => "play",
    };
    let watch = hint("→", "watch").when(matches!(rows[list.selected], RoomRow::Room(_)));
    let hints = [hint("enter", enter), watch, CHOOSE, BACK];
    lists::choices(canvas, area, "Multiplayer", &hints, &choices, list.selected);
}

pub fn summary(canvas: &Canvas, room: &Summary) -> Choice {
    let doing = if room.playing { "playing" } else { "in the lobby" };
    let state =
        format!("{} of {MAX_SEATS} {doing} · {} watching", room.players.len(), room.watchers.len());
    let about = format!("{}\n{}", room.game, room.players.join(", "));
    Choice::new(&room.room, canvas.faint(state), &words::capitalised(&about))
}
