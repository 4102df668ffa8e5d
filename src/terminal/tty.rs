//! Setting the terminal up, writing to it without blocking, and putting it back as it was.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::system::{self, REPORTS_OFF, REPORTS_ON};
use crate::input::Report;

/// The alternate screen, with no cursor. It goes first, since each screen has its keyboard flags.
const SCREEN_ON: &str = "\x1b[?1049h\x1b[?25l";
/// The screen is cleared first, for terminals that have no alternate one.
const SCREEN_OFF: &str = "\x1b[H\x1b[J\x1b[?25h\x1b[?1049l";
const PLAIN_STYLE: &str = "\x1b[m";
const WIN32_INPUT_ON: &str = "\x1b[?9001h";
const NEEDED: &str = "a terminal is needed to play; over SSH, use ssh -t";
/// After a panic nothing knows which replies are owed, so they all get this long to arrive.
const PANIC_WAIT: Duration = Duration::from_millis(400);
/// A stuck terminal is offered the restoring codes this many times, with this pause between.
const RESTORE_TRIES: u32 = 30;
const RESTORE_PAUSE: Duration = Duration::from_millis(10);

static IS_SET_UP: AtomicBool = AtomicBool::new(false);

pub struct Tty {
    pub device: system::Device,
    /// What the terminal has not yet taken.
    waiting: Vec<u8>,
    /// Whether the terminal has yet to show if it has the kitty keyboard protocol.
    is_choosing_protocol: bool,
}

pub fn require() -> Result<()> {
    ensure!(io::stdout().is_terminal(), NEEDED);
    Ok(())
}

impl Tty {
    fn new(device: system::Device) -> Self {
        Self { device, waiting: Vec::new(), is_choosing_protocol: false }
    }

    pub fn open() -> Result<Self> {
        let mut tty = Self::new(system::open().context(NEEDED)?);
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore(PANIC_WAIT);
            report(panic);
            // A panic on any thread ends the game, which could not go on without it.
            std::process::exit(101);
        }));
        tty.set_up().ok().context(NEEDED)?;
        Ok(tty)
    }

    /// Safe to repeat. Raw mode is set afresh, since a shell may have changed it meanwhile.
    pub fn set_up(&mut self) -> io::Result<()> {
        system::make_raw()?;
        let was_set_up = IS_SET_UP.swap(true, Ordering::SeqCst);
        if !was_set_up {
            self.waiting = [SCREEN_ON, REPORTS_ON].concat().into();
            self.is_choosing_protocol = true;
        }
        Ok(())
    }

    /// Asks for win32-input-mode if the terminal answers a later query before the one about the
    /// kitty protocol. It is not asked for at once, since some terminals prefer it to the better one.
    pub fn choose_protocol(&mut self, report: Report) {
        match report {
            Report::KittyFlags(_) => self.is_choosing_protocol = false,
            Report::Reply if self.is_choosing_protocol => {
                self.is_choosing_protocol = false;
                self.queue(WIN32_INPUT_ON.as_bytes());
            }
            _ => {}
        }
    }

    pub fn is_behind(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Writes as much as the terminal takes, and says whether it took anything.
    pub fn send(&mut self, bytes: &[u8]) -> io::Result<bool> {
        self.queue(bytes);
        self.flush()
    }

    fn queue(&mut self, bytes: &[u8]) {
        // Another thread's panic may have restored the terminal.
        if IS_SET_UP.load(Ordering::SeqCst) {
            self.waiting.extend(bytes);
        }
    }

    fn flush(&mut self) -> io::Result<bool> {
        let before = self.waiting.len();
        while self.is_behind() {
            match self.device.write(&self.waiting) {
                Ok(0) => break,
                Ok(written) => drop(self.waiting.drain(..written)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        self.device.flush()?;
        Ok(self.waiting.len() < before)
    }
}

/// Puts the terminal back, and drops any input that comes within `wait`. It is safe to call twice,
/// and on a terminal that is dead or stuck. It says whether the terminal still takes output.
pub fn restore(wait: Duration) -> bool {
    let was_set_up = IS_SET_UP.swap(false, Ordering::SeqCst);
    if !was_set_up {
        return false;
    }
    let sent = send_restoring_codes();
    std::thread::sleep(wait);
    system::restore_modes();
    sent.is_ok()
}

fn send_restoring_codes() -> io::Result<()> {
    let mut tty = Tty::new(system::open()?);
    tty.waiting = [PLAIN_STYLE, REPORTS_OFF, SCREEN_OFF].concat().into();
    for _ in 0..RESTORE_TRIES {
        tty.flush()?;
        if !tty.is_behind() {
            return Ok(());
        }
        std::thread::sleep(RESTORE_PAUSE);
    }
    Err(ErrorKind::TimedOut.into())
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use super::*;

    /// Runs itself again on a pty, to be the program that panics.
    #[test]
    fn a_panic_restores_the_terminal_before_its_message() {
        if std::env::var_os("TETRIS_TEST_PANIC").is_some() {
            Tty::open().unwrap().send(b"").unwrap();
            panic!("on purpose");
        }
        let (mut pty, pts) = pty_process::blocking::open().unwrap();
        let again = pty_process::blocking::Command::new(std::env::current_exe().unwrap());
        let again = again.args(["a_panic_restores", "--nocapture"]).env("TETRIS_TEST_PANIC", "");
        let mut child = again.spawn(pts).unwrap();
        let mut output = Vec::new();
        // Linux reports the end of a pty as an error.
        let _ = pty.read_to_end(&mut output);
        let output = String::from_utf8_lossy(&output);
        assert_eq!(child.wait().unwrap().code(), Some(101));
        let (_, after) = output.split_once(&[REPORTS_OFF, SCREEN_OFF].concat()).unwrap();
        assert!(after.contains("on purpose\r\n"), "{output:?}");
    }
}
