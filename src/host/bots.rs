//! The thread on which a room's bots think, so that no search delays a player's move.

use std::io::{self, Read, Write};
use std::os::unix::net::UnixStream;
use std::sync::mpsc;
use std::thread;

use crate::bot::{Search, Suggestion};
use crate::engine::{lower_priority, stopwatch};
use crate::room::BotTurn;

/// Restricted bots rest this many times as long as they think.
const REST_RATIO: u32 = 3;

pub struct Bots {
    searches: mpsc::Sender<BotTurn<Search>>,
    suggestions: mpsc::Receiver<BotTurn<Suggestion>>,
    /// This socket becomes readable when a suggestion is ready.
    pub ready: UnixStream,
}

impl Bots {
    /// Restricted bots have the lowest priority, and think for a quarter of the time at most.
    pub fn start(is_restricted: bool) -> io::Result<Self> {
        let (searches, search_queue) = mpsc::channel();
        let (suggestion_queue, suggestions) = mpsc::channel();
        let (ready, mut wake) = UnixStream::pair()?;
        ready.set_nonblocking(true)?;
        thread::spawn(move || {
            if is_restricted {
                lower_priority();
            }
            for BotTurn::<Search> { round, seat, work } in search_queue {
                let elapsed = stopwatch();
                let _ = suggestion_queue.send(BotTurn { round, seat, work: work.think() });
                let _ = wake.write(&[0]);
                if is_restricted {
                    thread::sleep(REST_RATIO * elapsed());
                }
            }
        });
        Ok(Self { searches, suggestions, ready })
    }

    pub fn search(&self, turn: BotTurn<Search>) {
        let _ = self.searches.send(turn);
    }

    pub fn take_suggestions(&mut self) -> impl Iterator<Item = BotTurn<Suggestion>> {
        let _ = self.ready.read(&mut [0; 64]);
        self.suggestions.try_iter()
    }
}
