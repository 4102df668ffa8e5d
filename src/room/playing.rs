//! A round as a player or a watcher has it. The player's seat runs here, and never waits.

use super::cursor::{self, TIME_STEP};
use super::protocol::{Cursor, Malformed, SeatState, Step, ToRoom, encode};
use crate::arena::{Seat, SeatId};
use crate::game::{Input, Ticks, Uptime};
use crate::replay::{Header, Recording};
use crate::stage::{Driver, Stage};

/// The room is told the time at least this often.
const HEARTBEAT: Ticks = Ticks::seconds(1);

pub struct LiveRound {
    pub number: u32,
    pub stage: Stage,
    /// The player's seat. A watcher has none.
    pub seat: Option<SeatId>,
    pub states: Vec<SeatState>,
    pub is_rated: bool,
    /// This is set while the seat is played in this process.
    upload: Option<Upload>,
    /// The seat as it was played up to a lost connection, which may be further than the room knows.
    unsent: Option<Seat>,
}

/// How much of the player's seat the room has been sent.
struct Upload {
    sent: Cursor,
    /// The game's effort by then. While that stays the same, nothing has moved.
    sent_effort: u64,
}

/// What the player's game is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Countdown,
    Running,
    Frozen,
    /// The player has no seat, or their game is over.
    Watching,
}

impl LiveRound {
    pub(super) fn new(
        number: u32,
        header: &str,
        seat: Option<usize>,
        last: Option<&Self>,
    ) -> Result<Self, Malformed> {
        let header = Header::read("the round", header).or(Err(Malformed))?;
        let seats = header.seats.len();
        if seat.is_some_and(|seat| seat >= seats) {
            return Err(Malformed);
        }
        let seat = seat.map(SeatId);
        let mut recording = Recording::new(Header { own: seat.unwrap_or_default(), ..header });
        recording.games = recording.games.refereed();
        let rejoined = last.filter(|last| last.number == number);
        Ok(Self {
            number,
            stage: Stage::new(recording, |_| Driver::Room),
            seat,
            states: vec![SeatState::default(); seats],
            is_rated: false,
            upload: None,
            unsent: rejoined.and_then(|last| last.unsent.clone()),
        })
    }

    pub fn recording(&self) -> &Recording {
        &self.stage.recording
    }

    pub fn is_over(&self) -> bool {
        self.recording().games.seats().iter().all(Seat::has_stopped)
    }

    pub fn is_watching(&self) -> bool {
        self.seat.is_none_or(|seat| self.recording().games[seat].has_stopped())
    }

    pub fn motion(&self, now: Uptime) -> Motion {
        if self.is_watching() {
            Motion::Watching
        } else if self.stage.countdown_number(now).is_some() {
            Motion::Countdown
        } else if self.stage.clock().is_running() {
            Motion::Running
        } else {
            Motion::Frozen
        }
    }

    /// The player's seat, while it is played in this process.
    fn played_seat(&mut self) -> Option<&mut Seat> {
        self.upload.as_ref()?;
        Some(&mut self.stage.recording.games[self.seat?])
    }

    pub(super) fn follow(&mut self, seat: usize, step: Step) -> Result<(), Malformed> {
        let is_played_here = self.upload.is_some() && self.seat == Some(SeatId(seat));
        if seat >= self.states.len() || is_played_here {
            return Err(Malformed);
        }
        let seat = &mut self.stage.recording.games[SeatId(seat)];
        let (to, input) = step.read(seat)?;
        cursor::play(seat, to, input);
        Ok(())
    }

    /// Stops playing the seat until the room, on a new connection, has said how much of it it has.
    pub(super) fn set_aside(&mut self) {
        if let Some(seat) = self.played_seat() {
            self.unsent = Some(seat.clone());
        }
        self.leave_seat_to_the_room();
    }

    fn leave_seat_to_the_room(&mut self) {
        if let Some(seat) = self.seat {
            self.stage.set_driver(seat, Driver::Room);
        }
        self.stage.stop();
        self.upload = None;
    }

    /// Whether there is nothing more to hear about the player's seat.
    pub(super) fn has_caught_up(&self) -> bool {
        self.upload.is_some() || self.is_watching()
    }

    pub(super) fn take_over(&mut self) -> Result<(), Malformed> {
        let id = self.seat.ok_or(Malformed)?;
        let seat = &mut self.stage.recording.games[id];
        let sent = Cursor::at_end_of(seat);
        let goes_on_from_it = |unsent: &Seat| {
            let next = unsent.log().get(sent.inputs).map_or(unsent.game().now(), |next| next.at);
            unsent.log().common_start(seat.log()) == sent.inputs && next >= seat.game().now()
        };
        if let Some(unsent) = self.unsent.take().filter(goes_on_from_it) {
            *seat = unsent;
        }
        self.upload = Some(Upload { sent, sent_effort: 0 });
        self.stage.set_driver(id, Driver::keys());
        self.stage.stop();
        Ok(())
    }

    /// Drops what was played after the room ended the game.
    pub(super) fn give_back(&mut self, ended_at: Cursor) {
        if let Some(seat) = self.played_seat() {
            let mut log = seat.log().clone();
            log.truncate(ended_at.inputs);
            *seat = seat.after_pieces(0);
            seat.follow(&log, Ticks(ended_at.tick));
        }
        self.leave_seat_to_the_room();
    }

    pub(super) fn take_garbage(&mut self, number: usize, rows: u32) {
        let Some(seat) = self.played_seat() else { return };
        let taken =
            seat.log().iter().filter(|logged| matches!(logged.input, Input::Garbage(_))).count();
        if number >= taken {
            seat.input(Input::Garbage(rows.clamp(1, 1000)));
        }
    }

    pub(super) fn forfeit(&mut self) {
        if let Some(seat) = self.played_seat() {
            seat.input(Input::Forfeit);
        }
    }

    pub(super) fn count_down(&mut self, now: Uptime, length: Ticks) {
        if self.upload.is_some() {
            self.stage.stop();
            self.stage.count_down(now, length);
        }
    }

    /// Writes the steps that the room lacks.
    pub(super) fn upload(&mut self, out: &mut Vec<u8>) {
        let Some(upload) = &mut self.upload else { return };
        let Some(seat) = self.seat else { return };
        let seat = &self.stage.recording.games[seat];
        let least_time = if !self.stage.clock().is_running() {
            Ticks::ONE
        } else if upload.sent_effort == seat.game().effort() {
            HEARTBEAT
        } else {
            TIME_STEP
        };
        while let Some(step) = upload.sent.next(seat, least_time) {
            encode(&ToRoom::Step(step), out);
        }
        if upload.sent == Cursor::at_end_of(seat) {
            upload.sent_effort = seat.game().effort();
        }
    }
}
