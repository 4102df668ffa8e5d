//! What the terminal's replies show of the link: its delay, its rate and whether it has stalled.
//!
//! sshd takes all output at once, so a write proves nothing. Each frame ends with a query, and the
//! reply shows that the frame has arrived. This module is given the time, and never reads it.

#[cfg(all(test, unix))]
mod tests;

use std::collections::VecDeque;

use crate::game::{Ticks, Uptime};

/// Asks whether the terminal is well. Its reply holds no key that would do harm if it leaked.
pub const QUERY: &str = "\x1b[5n";

/// A silence this long is a stall, after the time that the link's delay and rate account for.
const STALL: Ticks = Ticks::seconds(1);
/// A reply this late holds back the frames, whatever the rate seems to be.
const LATE: Ticks = Ticks(200);
/// A delay no longer than this says nothing of the rate.
const JITTER: Ticks = Ticks(10);
/// The rate is judged by this many of the latest frames, of at least so many bytes each.
const SAMPLES: usize = 6;
const SMALLEST_SAMPLE: u64 = 64;
/// A link that carries fewer bytes than this in a second is thin.
const THIN: u64 = 10_000;
/// A terminal that has never replied is asked only this often.
const TRIES: usize = 8;
/// The Windows console is never at the far end of a link.
const IS_ASKED: bool = cfg!(unix);

/// A query that has not been answered, and the size of the frame before it.
struct Query {
    sent: Uptime,
    /// When the picture that its reply confirms was drawn.
    drawn: Uptime,
    bytes: u64,
    /// Whether the query went alone on an idle link, to measure the round trip.
    is_probe: bool,
}

/// How long some bytes took to pass, apart from the round trip.
#[derive(Clone, Copy)]
struct Sample {
    bytes: u64,
    took: Ticks,
}

impl Sample {
    fn time_for(self, bytes: u64) -> Ticks {
        if self.took <= JITTER { Ticks::ZERO } else { Ticks(bytes * self.took.0 / self.bytes) }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Flowing,
    Stalled,
    /// Replies have come again, but not yet the one for the latest frame.
    Recovering,
}

#[derive(Default)]
pub struct Link {
    state: State,
    owed: VecDeque<Query>,
    last_reply: Option<Uptime>,
    /// The round trip with nothing queued.
    round_trip: Ticks,
    wants_probe: bool,
    samples: VecDeque<Sample>,
    /// When the latest frame was drawn, and the latest that is known to have arrived.
    drawn: Uptime,
    confirmed: Uptime,
    /// When the terminal last took part of a frame whose rest is still waiting.
    blocked_since: Option<Uptime>,
}

impl Link {
    pub fn round_trip(&self) -> Ticks {
        self.round_trip
    }

    pub fn is_thin(&self) -> bool {
        self.time_for(THIN) > Ticks::seconds(1)
    }

    /// Whether the player is typing blind: from a stall until its pause is on their screen.
    pub fn is_stalled(&self) -> bool {
        self.state != State::Flowing
    }

    /// The latest time whose picture has arrived. Without replies, being written has to do.
    pub fn seen(&self) -> Uptime {
        let is_behind = self.awaits_reply() || self.blocked_since.is_some();
        if is_behind { self.confirmed } else { self.drawn }
    }

    /// Until when a reply is worth waiting for before leaving, if one is owed.
    pub fn owed_until(&self, leaving: Uptime) -> Option<Uptime> {
        let oldest = self.owed.front()?;
        // A terminal that has never replied may never do so, and gets only the rest of its time.
        let from = if self.last_reply.is_some() { leaving } else { oldest.sent };
        Some(from + STALL)
    }

    /// When the next frame may go: once those before it have left the narrowest part of the link.
    /// `None` if it has to wait for a reply or for the terminal to take more.
    pub fn free_at(&self, now: Uptime) -> Option<Uptime> {
        if self.blocked_since.is_some() || self.wants_probe {
            return None;
        }
        let Some(oldest) = self.owed.front() else { return Some(now) };
        let Some(last_reply) = self.last_reply else { return Some(now) };
        let oldest_due = self.starts_to_pass(oldest, last_reply) + self.time_for(oldest.bytes);
        if now > oldest_due + LATE {
            return None;
        }
        let mut last_due = last_reply;
        for query in &self.owed {
            // A probe gets a head start, so that it shares no packet with the next frame.
            let time = if query.is_probe { JITTER } else { self.time_for(query.bytes) };
            last_due = now.max(self.starts_to_pass(query, last_due) + time);
        }
        let queued = last_due - (now + self.round_trip);
        Some(now + queued)
    }

    /// When a query's reply would come if its frame were empty, given when the one before it comes.
    fn starts_to_pass(&self, query: &Query, previous_reply: Uptime) -> Uptime {
        previous_reply.max(query.sent + self.round_trip)
    }

    /// Notes a frame, which is empty if nothing has changed, and says whether to add a query.
    /// While things move the terminal is asked each second, so that a stall is always seen.
    pub fn frame(&mut self, bytes: usize, is_moving: bool, now: Uptime) -> bool {
        self.confirmed = self.seen();
        self.drawn = now;
        let asks = IS_ASKED && self.is_worth_asking(bytes, is_moving, now);
        if asks {
            let bytes = bytes as u64;
            self.owed.push_back(Query { sent: now, drawn: now, bytes, is_probe: false });
        }
        asks
    }

    fn is_worth_asking(&self, bytes: usize, is_moving: bool, now: Uptime) -> bool {
        let Some(last_reply) = self.last_reply else {
            return bytes > 0 && self.owed.len() < TRIES;
        };
        let has_been_quiet = self.owed.is_empty() && now - last_reply >= Ticks(STALL.0 / 2);
        bytes > 0 || (is_moving && has_been_quiet)
    }

    /// Says whether to send a query alone now.
    pub fn probe(&mut self, now: Uptime) -> bool {
        let asks = self.wants_probe && (self.owed.is_empty() || self.is_stalled());
        if asks {
            self.wants_probe = false;
            self.confirmed = self.seen();
            self.owed.push_back(Query { sent: now, drawn: self.drawn, bytes: 0, is_probe: true });
        }
        asks
    }

    /// Notes that the terminal took some bytes, or was offered new ones, and whether any are left.
    pub fn wrote(&mut self, is_all: bool, now: Uptime) {
        self.blocked_since = (!is_all).then_some(now);
        if is_all && !self.awaits_reply() {
            self.state = State::Flowing;
        }
    }

    /// A key in a stall may mean that only the replies were lost, so the terminal is asked again.
    pub fn key(&mut self, now: Uptime) {
        let is_time = self.owed.back().is_some_and(|owed| now - owed.sent >= STALL);
        if self.state == State::Stalled && is_time {
            self.wants_probe = true;
        }
    }

    pub fn reply(&mut self, now: Uptime) {
        let Some(query) = self.owed.pop_front() else { return };
        let previous_reply = self.last_reply.replace(now);
        self.confirmed = query.drawn;
        if self.is_stalled() {
            self.state = if self.owed.is_empty() { State::Flowing } else { State::Recovering };
        } else if query.is_probe {
            self.measure_round_trip(now - query.sent);
        } else {
            self.measure_rate(&query, previous_reply, now);
        }
    }

    fn measure_round_trip(&mut self, delay: Ticks) {
        // Time that was put down to the rate may turn out to be the link's length.
        let longer = delay - self.round_trip;
        for sample in &mut self.samples {
            sample.took = sample.took - longer;
        }
        self.round_trip = delay;
    }

    fn measure_rate(&mut self, query: &Query, previous_reply: Option<Uptime>, now: Uptime) {
        let delay = now - query.sent;
        self.round_trip = self.round_trip.min(delay);
        let start = self.starts_to_pass(query, previous_reply.unwrap_or_default());
        let sample = Sample { bytes: query.bytes, took: now - start };
        self.add_sample(sample, previous_reply == Some(now));
        // A delay may be the link's length or its rate, and a probe tells which.
        let is_time = previous_reply.is_none() || self.owed.is_empty();
        if is_time && delay > self.round_trip + JITTER {
            self.wants_probe = true;
        }
    }

    /// When a silence becomes a stall, or the replies that a stall lost are given up.
    pub fn next_due(&self) -> Option<Uptime> {
        if self.state == State::Stalled {
            return None;
        }
        let mut silent_since = self.blocked_since;
        let mut passing = Ticks::ZERO;
        if let Some(oldest) = self.owed.front()
            && let Some(last_reply) = self.last_reply
        {
            silent_since = silent_since.max(Some(oldest.sent.max(last_reply)));
            // The average rate is used, since one quick frame must not make a slow one a stall.
            passing = self.average_time_for(oldest.bytes);
        }
        Some(silent_since? + STALL + self.round_trip + passing)
    }

    /// Says whether a stall has just begun. Replies that have come must be read first.
    pub fn advance(&mut self, now: Uptime) -> bool {
        if self.next_due().is_none_or(|due| now < due) {
            return false;
        }
        if self.state == State::Recovering && self.blocked_since.is_none() {
            self.owed.clear();
            self.state = State::Flowing;
        } else {
            self.state = State::Stalled;
        }
        self.is_stalled()
    }

    fn awaits_reply(&self) -> bool {
        self.last_reply.is_some() && !self.owed.is_empty()
    }

    /// Frames that shared a packet are one sample.
    fn add_sample(&mut self, sample: Sample, came_with_last: bool) {
        match self.samples.back_mut() {
            Some(last) if came_with_last => last.bytes += sample.bytes,
            _ => {
                if sample.bytes >= SMALLEST_SAMPLE {
                    self.samples.push_back(sample);
                }
            }
        }
        self.samples.drain(..self.samples.len().saturating_sub(SAMPLES));
    }

    fn average_time_for(&self, bytes: u64) -> Ticks {
        let total_time: u64 = self.samples.iter().map(|sample| sample.took.0).sum();
        let total_bytes: u64 = self.samples.iter().map(|sample| sample.bytes).sum();
        Ticks(bytes * total_time / total_bytes.max(1))
    }

    /// The time at the best rate lately, since jitter only ever makes a frame slower.
    fn time_for(&self, bytes: u64) -> Ticks {
        self.samples.iter().map(|sample| sample.time_for(bytes)).min().unwrap_or_default()
    }
}
