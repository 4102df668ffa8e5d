//! The result of a round: getting ready for the next, and watching or reviewing this one.

use super::{Page, Room, letter};
use crate::app::{Context, Keystroke, Opening, Transition};
use crate::input::Nav;
use crate::replay::Playback;

impl Room {
    pub(super) fn key_in_result(&mut self, typed: Keystroke, cx: &mut Context) -> Transition {
        match (typed.nav, letter(typed)) {
            (Some(Nav::Select), _) => self.say_ready(cx),
            (Some(Nav::Back | Nav::Tab(_)), _) => self.page = Page::Lobby,
            (Some(Nav::Quit), _) => return Transition::Quit,
            (_, Some('n')) => self.say_not_ready(),
            (_, Some('t')) => self.start_typing(),
            (_, Some('f')) => self.start_early(cx),
            (_, Some('v')) => return self.look_back(Opening::Replay, cx),
            (_, Some('g')) => return self.look_back(Opening::Review, cx),
            _ => {}
        }
        Transition::Stay
    }

    /// Opens the round in the viewer. The room goes on beneath, and waits for the player.
    fn look_back(&mut self, opening: fn(Box<Playback>) -> Opening, cx: &mut Context) -> Transition {
        self.say_not_ready();
        let Some(round) = &self.client.round else { return Transition::Stay };
        opening(Playback::of(round.recording()).into()).open(cx)
    }
}
