//! A line on a terminal that says how far long work has got.

use std::io::{IsTerminal, Write, stderr};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::game::grouped;

const EVERY: Duration = Duration::from_millis(250);

/// How many things are done. Several threads can share the count.
#[derive(Default)]
pub struct Progress(AtomicU64);

impl Progress {
    /// Does the work, and meanwhile shows how many of `total` things it has counted. Quick work
    /// shows nothing.
    pub fn during<T>(total: u64, things: &str, work: impl FnOnce(&Self) -> T) -> T {
        let progress = &Self::default();
        std::thread::scope(|scope| {
            let (_working, ended) = mpsc::channel();
            if stderr().is_terminal() {
                scope.spawn(move || progress.show(total, things, &ended));
            }
            work(progress)
        })
    }

    pub fn count_one(&self) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }

    fn show(&self, total: u64, things: &str, ended: &Receiver<()>) {
        let started = Instant::now();
        let mut is_shown = false;
        while ended.recv_timeout(EVERY) == Err(RecvTimeoutError::Timeout) {
            let done = grouped(self.0.load(Ordering::Relaxed));
            let work = match total {
                1 => "Searching".into(),
                _ => format!("{done} of {} {things}", grouped(total)),
            };
            let _ =
                write!(stderr(), "\r{work}, {} s. Ctrl+C stops it.", started.elapsed().as_secs());
            is_shown = true;
        }
        if is_shown {
            let _ = write!(stderr(), "\r{:60}\r", "");
        }
    }
}
