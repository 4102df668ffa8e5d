//! Pausing a game, and going on with it once it is known to be still this terminal's.

use strum::VariantArray;

use super::{Play, Status};
use crate::app::jobs::Task;
use crate::app::{Context, Transition};
use crate::game::{Ticks, Uptime};
use crate::store::Taken;

/// The most that the board of a race is shown off the clock, which is the default countdown.
const LONGEST_LOOK: Ticks = Ticks(1500);

pub struct Pause {
    pub reason: Reason,
    /// The place of the chosen [`Choice`].
    pub selected: usize,
    claim: Option<Claim>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Asked,
    Unfocused,
    TooSmall,
    /// The terminal stopped replying, or taking what is sent to it.
    Stalled,
    Overslept,
    /// Pieces went on locking with no key.
    NoKeys,
}

/// An item of the pause menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Choice {
    Resume,
    Restart,
    Options,
    Help,
    Edit,
    End,
    Menu,
    Quit,
}

/// A choice that would show the board, and so waits until the save has been claimed.
struct Claim {
    result: Task<Result<(), Taken>>,
    choice: Choice,
}

impl Play {
    /// The pause menu. A ranked game cannot be taken into the editor.
    pub fn choices(&self) -> Vec<Choice> {
        let is_offered = |&choice: &Choice| choice != Choice::Edit || !self.is_ranked();
        Choice::VARIANTS.iter().copied().filter(is_offered).collect()
    }

    pub(in crate::app) fn pause(&mut self, reason: Reason, cx: &mut Context) {
        let is_playing = matches!(self.status, Status::Playing);
        if !is_playing && !self.is_claiming() {
            return;
        }
        if self.recording().games.is_over() {
            return self.end(Ticks::ZERO, cx);
        }
        self.stage.stop();
        if self.is_kept() {
            self.saving.save_paused(&self.stage.recording, cx);
        }
        self.status = Status::Paused(Pause { reason, selected: 0, claim: None });
    }

    pub(in crate::app) fn is_claiming(&self) -> bool {
        matches!(self.status, Status::Paused(Pause { claim: Some(_), .. }))
    }

    /// Another terminal may have continued the paused game, so Resume and End claim it first.
    pub(super) fn claim_for(&mut self, choice: Choice, cx: &mut Context) {
        if let Status::Paused(pause) = &mut self.status {
            pause.claim = Some(Claim { result: self.saving.claim(cx), choice });
        }
    }

    pub(super) fn follow_claim(&mut self, cx: &mut Context) -> Transition {
        let Status::Paused(Pause { reason, claim: Some(claim), .. }) = &mut self.status else {
            return Transition::Stay;
        };
        let was_cut_off = matches!(reason, Reason::Stalled | Reason::NoKeys);
        match claim.result.take() {
            None => {}
            Some(Err(taken)) => {
                cx.tell(taken.to_string());
                return Transition::Abandon;
            }
            Some(Ok(())) if claim.choice == Choice::End => self.end(Ticks::ZERO, cx),
            // A player who was cut off gets a countdown to find their place.
            Some(Ok(())) if was_cut_off => self.count_down(cx),
            Some(Ok(())) => self.resume(cx),
        }
        Transition::Stay
    }

    pub(super) fn resume(&mut self, cx: &Context) {
        self.stage.resume(cx.now());
        self.last_key.resume(self.stage.position());
        self.hidden_until = Uptime::default();
        self.status = Status::Playing;
    }

    pub(super) fn count_down(&mut self, cx: &Context) {
        let length = cx.preferences().look.countdown;
        self.resume(cx);
        self.stage.count_down(cx.now(), length);
        // A race that is under way may not be studied off the clock. Only a rewind earns a look,
        // and a ranked game has few of those.
        let is_timed = self.stage.game().rules().mode.row().has_countdown;
        let look = if self.is_owed_a_look { LONGEST_LOOK } else { Ticks::ZERO };
        if is_timed && self.recording().was_played() {
            self.hidden_until = cx.now() + (length - look);
        }
        self.is_owed_a_look = false;
    }

    /// Whether the stack and the previews are out of sight, so that no one plans off the clock.
    pub fn is_hidden(&self, now: Uptime) -> bool {
        self.is_ranked() && (matches!(self.status, Status::Paused(_)) || now < self.hidden_until)
    }
}
