//! The terminal on Unix: its modes, reads and writes that never block, signals and job control.
//!
//! One `poll` waits for the terminal, for signals and for other threads, so a key wakes only the
//! thread that acts on it.

use std::io::{self, Write, stdout};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use ratatui::layout::Size;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::{Mode, OFlags, fcntl_getfl, fcntl_setfl};
use rustix::io::Errno;
use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
use rustix::termios::{
    OptionalActions, QueueSelector, Termios, tcflush, tcgetattr, tcgetpgrp, tcgetwinsize,
    tcsetattr, ttyname,
};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ};
use signal_hook::iterator::backend::SignalDelivery;
use signal_hook::iterator::exfiltrator::SignalOnly;

use super::tty::Tty;
use super::{Message, earliest};
use crate::game::Uptime;
use crate::input::Decoder;

/// Asks for focus reports, marked pastes, the mouse's buttons and drags, and
/// the kitty keyboard flags. It ends by asking which of those flags the terminal has taken.
pub const REPORTS_ON: &str =
    "\x1b[?1004h\x1b[?2004h\x1b[?1000h\x1b[?1002h\x1b[?1006h\x1b[>31u\x1b[?u";
/// Ends all of those, and win32-input-mode, which may have been turned on since.
pub const REPORTS_OFF: &str =
    "\x1b[<1u\x1b[?9001l\x1b[?1006l\x1b[?1002l\x1b[?1000l\x1b[?2004l\x1b[?1004l";

/// No screen needs more than this, and each cell takes memory. A larger window is drawn in part.
const LARGEST: Size = Size::new(500, 250);
/// How often a terminal that cannot be polled is read. On macOS, `/dev/tty` is one.
const UNPOLLED_READ_GAP: Duration = Duration::from_millis(4);

/// A suspended game is saved and has restored the terminal, so a signal may simply end it.
static IS_SUSPENDED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// The modes that the terminal had before it was made raw.
static SHELL_MODES: Mutex<Option<Termios>> = Mutex::new(None);

pub struct Device {
    file: OwnedFd,
    /// Whether the shell has the same open file, whose flags must then be left as they are.
    is_shared: bool,
}

/// Opens the terminal afresh where that is allowed, which it is not after `su`.
pub fn open() -> io::Result<Device> {
    let flags = OFlags::RDWR | OFlags::NONBLOCK | OFlags::NOCTTY | OFlags::CLOEXEC;
    let name = ttyname(stdout(), Vec::new());
    Ok(match name.and_then(|name| rustix::fs::open(name, flags, Mode::empty())) {
        Ok(file) => Device { file, is_shared: false },
        Err(_) => Device { file: stdout().as_fd().try_clone_to_owned()?, is_shared: true },
    })
}

impl Device {
    fn without_blocking(
        &self,
        transfer: impl FnOnce(&OwnedFd) -> Result<usize, Errno>,
    ) -> Result<usize, Errno> {
        if !self.is_shared {
            return transfer(&self.file);
        }
        let flags = fcntl_getfl(&self.file)?;
        fcntl_setfl(&self.file, flags | OFlags::NONBLOCK)?;
        let count = transfer(&self.file);
        fcntl_setfl(&self.file, flags).and(count)
    }
}

impl Write for Device {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(self.without_blocking(|file| rustix::io::write(file, bytes))?)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Wakes the loop with a message, from any thread.
#[derive(Clone)]
pub struct Sender {
    messages: mpsc::Sender<Message>,
    wake: Arc<UnixStream>,
}

impl Sender {
    pub fn send(&self, message: Message) {
        let _ = self.messages.send(message);
        // If the socket is full, the loop has a wake-up coming already.
        let _ = (&*self.wake).write(&[0]);
    }
}

/// All that can wake the loop.
pub struct Inbox {
    pub sender: Sender,
    messages: mpsc::Receiver<Message>,
    signals: SignalDelivery<UnixStream, SignalOnly>,
    decoder: Decoder,
}

impl Inbox {
    /// Catches signals from now on.
    pub fn open() -> io::Result<Self> {
        for signal in [SIGHUP, SIGINT, SIGTERM] {
            signal_hook::flag::register_conditional_default(signal, IS_SUSPENDED.clone())?;
        }
        let (sender, messages) = mpsc::channel();
        let (woken, wake) = UnixStream::pair()?;
        wake.set_nonblocking(true)?;
        let caught = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT, SIGWINCH, SIGXFSZ];
        let signals = SignalDelivery::with_pipe(woken, wake.try_clone()?, SignalOnly, caught)?;
        let sender = Sender { messages: sender, wake: Arc::new(wake) };
        Ok(Self { sender, messages, signals, decoder: Decoder::default() })
    }

    /// Sleeps until something comes, a terminal that is behind can take more, or it is time.
    pub fn wait(
        &mut self,
        tty: &Tty,
        until: Option<Uptime>,
        clock: impl Fn() -> Uptime,
    ) -> Vec<Message> {
        let until = earliest([until, self.decoder.next_due()]);
        let left = until.map(|until| Duration::from_millis((until - clock()).0));
        let timeout = left.and_then(|left| left.try_into().ok());
        let mut wanted = PollFlags::IN;
        wanted.set(PollFlags::OUT, tty.is_behind());
        let mut watched = [
            PollFd::new(&tty.device.file, wanted),
            PollFd::new(self.signals.get_read(), PollFlags::IN),
        ];
        // A signal interrupts the wait, and is then found at the next.
        let _ = poll(&mut watched, timeout.as_ref());
        let [terminal, others] = watched.map(|watched| watched.revents() - PollFlags::OUT);
        if terminal.contains(PollFlags::NVAL) {
            thread::sleep(UNPOLLED_READ_GAP);
        }
        let mut messages = Vec::new();
        if !terminal.is_empty() {
            let has_failed = terminal.intersects(PollFlags::HUP | PollFlags::ERR);
            messages = self.read(&tty.device, has_failed, clock());
        }
        messages.extend(self.decoder.advance(clock()).into_iter().map(Message::Report));
        if !others.is_empty() {
            messages.extend(self.signals.pending().filter_map(message_for));
            messages.extend(self.messages.try_iter());
        }
        messages
    }

    /// A hang-up is found here, since SIGHUP goes only to a session's leader.
    fn read(&mut self, device: &Device, has_failed: bool, now: Uptime) -> Vec<Message> {
        let mut bytes = [0; 4096];
        match device.without_blocking(|file| rustix::io::read(file, &mut bytes)) {
            Ok(count @ 1..) => {
                let reports = self.decoder.read(&bytes[..count], now);
                reports.into_iter().map(Message::Report).collect()
            }
            Err(Errno::AGAIN | Errno::INTR) if !has_failed => Vec::new(),
            _ => vec![Message::HungUp],
        }
    }
}

fn message_for(signal: i32) -> Option<Message> {
    match signal {
        SIGTSTP => Some(Message::Suspend),
        SIGCONT | SIGWINCH => Some(Message::Repaint),
        // This is caught only so that a write past a limit on file size fails like any other.
        SIGXFSZ => None,
        _ => Some(Message::Terminate),
    }
}

pub fn size() -> Size {
    let (columns, rows) = tcgetwinsize(stdout()).map_or((0, 0), |size| (size.ws_col, size.ws_row));
    let width = length(columns, "COLUMNS", 80).min(LARGEST.width);
    let height = length(rows, "LINES", 24).min(LARGEST.height);
    Size::new(width, height)
}

/// A terminal that does not know its size reports 0, and then a variable may give it.
fn length(reported: u16, variable: &str, default: u16) -> u16 {
    if reported > 0 {
        return reported;
    }
    match std::env::var(variable).map(|text| text.parse::<u16>()) {
        Ok(Ok(given @ 1..)) => given,
        _ => default,
    }
}

pub fn make_raw() -> io::Result<()> {
    let mut modes = tcgetattr(stdout())?;
    SHELL_MODES.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(modes.clone());
    modes.make_raw();
    Ok(tcsetattr(stdout(), OptionalActions::Now, &modes)?)
}

/// Input that has not been read is dropped, since it was not meant for the shell.
pub fn restore_modes() {
    let _ = tcflush(stdout(), QueueSelector::IFlush);
    let saved = SHELL_MODES.lock().unwrap_or_else(PoisonError::into_inner).take();
    if let Some(modes) = saved {
        let _ = tcsetattr(stdout(), OptionalActions::Now, &modes);
    }
}

/// The way to stop until `fg`. There is none without a shell to type that in, as under
/// `ssh -t host tetris`.
pub fn job_control() -> Option<fn()> {
    let is_a_job = getsid(None).is_ok_and(|session| session != getpgrp());
    is_a_job.then_some(stop_until_in_foreground)
}

fn stop_until_in_foreground() {
    let stop = || _ = kill_current_process_group(Signal::STOP);
    let is_in_background = || tcgetpgrp(stdout()).is_ok_and(|group| group != getpgrp());
    IS_SUSPENDED.store(true, Ordering::SeqCst);
    stop();
    // After `kill` or `bg`, another thread may be acting on a signal, so it gets a moment.
    while is_in_background() {
        thread::sleep(Duration::from_millis(500));
        if is_in_background() {
            stop();
        }
    }
    IS_SUSPENDED.store(false, Ordering::SeqCst);
}
