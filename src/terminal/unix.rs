//! What only Unix has: signals, hang-ups, job control and writes that do not block.

use std::fs::File;
use std::io::{self, stdout};
use std::os::fd::AsFd;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use ratatui::layout::Size;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::{Mode, OFlags, open};
use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
use rustix::termios::{
    LocalModes, QueueSelector, tcflush, tcgetattr, tcgetpgrp, tcgetwinsize, ttyname,
};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ};
use signal_hook::iterator::Signals;

use super::Message;

/// Beyond this a size is a mistake, and would only take memory.
const LARGEST: u16 = 1000;

/// All is saved and restored by then, so a signal may simply end the process.
static IS_SUSPENDED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub type Output = File;

/// The terminal, opened afresh: on standard output itself, not blocking would affect the shell.
pub fn output() -> io::Result<File> {
    let flags = OFlags::WRONLY | OFlags::NONBLOCK | OFlags::NOCTTY | OFlags::CLOEXEC;
    let own = ttyname(stdout(), Vec::new()).and_then(|name| open(name, flags, Mode::empty()));
    own.or_else(|_| stdout().as_fd().try_clone_to_owned()).map(File::from)
}

pub fn size() -> Size {
    let window = tcgetwinsize(stdout()).map_or((0, 0), |window| (window.ws_col, window.ws_row));
    let or_else = |found: u16, variable, usual| {
        let given = || std::env::var(variable).ok()?.parse().ok().filter(|&given| given > 0);
        if found > 0 { found } else { given().unwrap_or(usual) }.min(LARGEST)
    };
    Size::new(or_else(window.0, "COLUMNS", 80), or_else(window.1, "LINES", 24))
}

pub fn is_raw() -> bool {
    tcgetattr(stdout())
        .is_ok_and(|modes| !modes.local_modes.intersects(LocalModes::ICANON | LocalModes::ISIG))
}

pub fn drop_unread_input() {
    let _ = tcflush(stdout(), QueueSelector::IFlush);
}

/// The way to stop until `fg`. There is none without a shell to type that in, as under
/// `ssh -t host tetris`.
pub fn job_control() -> Option<fn()> {
    let is_a_job = getsid(None).is_ok_and(|session| session != getpgrp());
    is_a_job.then_some(|| {
        IS_SUSPENDED.store(true, Ordering::SeqCst);
        let stop = || _ = kill_current_process_group(Signal::STOP);
        let in_background = || tcgetpgrp(stdout()).is_ok_and(|group| group != getpgrp());
        stop();
        // Woken by `kill` or `bg`. Another thread may be acting on a signal, so it gets a moment.
        while in_background() {
            thread::sleep(Duration::from_millis(500));
            if in_background() {
                stop();
            }
        }
        IS_SUSPENDED.store(false, Ordering::SeqCst);
    })
}

/// Catches signals from now on, and returns what starts to pass them to the loop.
pub fn catch_signals() -> io::Result<impl FnOnce(Sender<Message>)> {
    for signal in [SIGHUP, SIGINT, SIGTERM] {
        signal_hook::flag::register_conditional_default(signal, IS_SUSPENDED.clone())?;
    }
    let mut signals =
        Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT, SIGWINCH, SIGXFSZ])?;
    Ok(move |sender: Sender<Message>| {
        watch_for_hang_up(sender.clone());
        let message = |signal| match signal {
            SIGTSTP => Some(Message::Suspend),
            SIGCONT | SIGWINCH => Some(Message::Disturbed),
            // Caught only so that a write past a limit on file size fails like any other.
            SIGXFSZ => None,
            _ => Some(Message::Leave),
        };
        thread::spawn(move || {
            signals.forever().filter_map(message).try_for_each(|message| sender.send(message).ok())
        });
    })
}

/// SIGHUP goes only to a session's leader, which may not pass it on.
fn watch_for_hang_up(sender: Sender<Message>) {
    thread::spawn(move || {
        let terminal = stdout();
        // A hang-up is reported unasked, and asking for nothing else spares a wake-up for each key.
        let mut watched = [PollFd::new(&terminal, PollFlags::HUP)];
        while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
        if watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
            let _ = sender.send(Message::Leave);
        }
    });
}
