//! The screens for playing together.

mod chat;
pub mod list;
mod lobby;
mod result;
mod round;
mod status;
#[cfg(test)]
mod tests;

use ratatui::layout::Rect;

use super::canvas::Canvas;
use crate::app::{Room, RoomView};

pub fn draw(canvas: &mut Canvas, area: Rect, room: &Room) {
    match room.view() {
        RoomView::Boards(round) => round::draw(canvas, room, round),
        RoomView::Result(round) => result::draw(canvas, area, room, round),
        RoomView::Lobby => lobby::draw(canvas, area, room),
    }
}
