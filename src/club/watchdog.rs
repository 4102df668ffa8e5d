//! A thread beside each visit. It passes on the guest's news, and ends the visit if the guest is
//! banned, is idle for too long, or takes too much CPU or memory.

use std::sync::atomic::Ordering;
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use rustix::process::{Signal, getpid, kill_process};
use rustix::time::{ClockId, clock_gettime};

use crate::store::{Activity, Club, Guest, Limit, ListStamp, Visit, Visitor, Warnings};
use crate::terminal;

pub const BANNED: &str = "you are banned from this club";

const LOOK_EVERY: Duration = Duration::from_secs(1);
/// A visit may take one part in so many of a core for as long as it lasts.
const SHARE: u32 = 4;
const TO_SAVE: Duration = Duration::from_secs(15);
/// An idle guest is warned with so many seconds left, or halfway through a shorter limit.
const WARN_WITH: [usize; 2] = [60, 10];

/// How to reach a guest who has no game on the screen.
#[derive(Clone)]
pub struct Messenger {
    pub notify: fn(&str),
    /// This is called with the verdict, just before the process is ended.
    pub cut_off: Arc<dyn Fn(&str) + Send + Sync>,
}

pub struct Watchdog {
    /// Why the visit was ended.
    pub verdict: OnceLock<String>,
    /// A game shows notices through its warnings. It is asked to end, and prints the verdict
    /// itself once the terminal is back.
    pub game: OnceLock<Warnings>,
    messenger: Messenger,
}

/// What the thread knows of its visit.
struct Watch {
    club: Club,
    visitor: Visitor,
    visit: Visit,
    guest: Option<Guest>,
    /// The list of guests as it stood when `guest` was read from it.
    stamp: Option<ListStamp>,
    was_missing: bool,
    idle_seconds: usize,
    cpu_used: Duration,
    cpu_excess: Duration,
}

impl Watchdog {
    pub fn start(club: Club, visitor: Visitor, visit: Visit, messenger: Messenger) -> Arc<Self> {
        let watchdog =
            Arc::new(Self { verdict: OnceLock::new(), game: OnceLock::new(), messenger });
        let mut watch = Watch {
            guest: club.guest(&visitor).unwrap_or_default(),
            club,
            visitor,
            visit,
            stamp: None,
            was_missing: false,
            idle_seconds: 0,
            cpu_used: Duration::ZERO,
            cpu_excess: Duration::ZERO,
        };
        let shared = watchdog.clone();
        thread::spawn(move || {
            let verdict = loop {
                thread::sleep(LOOK_EVERY);
                if let Err(verdict) = watch.look(&shared) {
                    break verdict;
                }
            };
            shared.end_visit(verdict, &watch.visit);
        });
        watchdog
    }

    fn end_visit(&self, verdict: String, visit: &Visit) {
        let _ = self.verdict.set(verdict.clone());
        if self.game.get().is_some() {
            let _ = kill_process(getpid(), Signal::TERM);
            thread::sleep(TO_SAVE);
        }
        // A write would wait for ever on a client that does not read.
        let cut_off = self.messenger.cut_off.clone();
        thread::spawn(move || cut_off(&verdict));
        thread::sleep(LOOK_EVERY);
        visit.end();
        std::process::exit(1);
    }

    /// `show` puts the notice among a game's warnings.
    fn notify(&self, notice: String, show: fn(&Warnings, String)) {
        if let Some(warnings) = self.game.get() {
            show(warnings, notice);
            // A game at rest sleeps until a key or a signal comes. This one only has it draw again.
            let _ = kill_process(getpid(), Signal::WINCH);
        } else {
            let notify = self.messenger.notify;
            thread::spawn(move || notify(&notice));
        }
    }
}

/// Each check fails with the verdict that ends the visit.
impl Watch {
    fn look(&mut self, watchdog: &Watchdog) -> Result<(), String> {
        if !self.club.is_measured() {
            self.club.measure();
        }
        self.check_standing()?;
        if let Some(guest) = &self.guest {
            for news in self.club.take_news(guest, &self.visitor) {
                watchdog.notify(news, |warnings, news| warnings.add(news));
            }
        }
        self.check_idling(watchdog)?;
        self.check_cpu()?;
        self.check_memory()
    }

    /// Follows changes to the guest's line, by the organiser's commands or by hand.
    fn check_standing(&mut self) -> Result<(), String> {
        let stamp = Some(self.club.list_stamp());
        if stamp == self.stamp && !self.was_missing {
            return Ok(());
        }
        self.stamp = stamp;
        // A slip in editing the list sends nobody away.
        let Ok(found) = self.club.guest(&self.visitor) else { return Ok(()) };
        let Some(guest) = found else {
            // An editor may empty the file for a moment as it saves, so this takes a second look.
            if self.was_missing {
                return Err("this key is no longer on the club's list".into());
            }
            self.was_missing = self.guest.is_some();
            return Ok(());
        };
        self.was_missing = false;
        if guest.banned {
            return Err(BANNED.into());
        }
        if self.visit.name().is_some_and(|shown| shown != guest.name) {
            self.visit.show(&guest);
        }
        self.guest = Some(guest);
        Ok(())
    }

    fn check_idling(&mut self, watchdog: &Watchdog) -> Result<(), String> {
        let has_input = terminal::HAS_INPUT.swap(false, Ordering::Relaxed);
        if has_input || matches!(self.visit.activity(), Activity::WatchingRound(_)) {
            self.idle_seconds = 0;
            return Ok(());
        }
        self.idle_seconds += 1;
        let limit = self.club.limits[Limit::Idle];
        let left = limit.saturating_sub(self.idle_seconds);
        if left == 0 {
            return Err(format!("no key came for {limit} seconds, which is the club's limit"));
        }
        if WARN_WITH.iter().any(|&warn_with| left == warn_with.min(limit / 2)) {
            let warning =
                format!("Press a key within {left} seconds, or the club ends this visit.");
            watchdog.notify(warning, Warnings::flash);
        }
        Ok(())
    }

    fn check_cpu(&mut self) -> Result<(), String> {
        let used: Duration = clock_gettime(ClockId::ProcessCPUTime).try_into().unwrap_or_default();
        let since_last_look = used.saturating_sub(self.cpu_used);
        self.cpu_used = used;
        self.cpu_excess = (self.cpu_excess + since_last_look).saturating_sub(LOOK_EVERY / SHARE);
        let limit = self.club.limits[Limit::Cpu];
        if self.cpu_excess > Duration::from_secs(limit as u64) {
            return Err(format!("this took more than the club's limit of {limit} seconds of CPU"));
        }
        Ok(())
    }

    fn check_memory(&self) -> Result<(), String> {
        let limit = self.club.limits[Limit::Memory];
        if megabytes_in_use().is_some_and(|used| used >= limit) {
            return Err(format!("this took more than the club's limit of {limit} MB of memory"));
        }
        Ok(())
    }
}

/// The memory that this process alone has in use. Only Linux tells.
fn megabytes_in_use() -> Option<usize> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let (_, rest) = status.split_once("RssAnon:")?;
    let kibibytes: usize = rest.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024 / 1_000_000)
}
