//! Setting the terminal up, writing to it without blocking, and putting it back as it was.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};

use super::system;

/// The alternate screen, no cursor, focus reports and marked pastes; then key releases, which
/// are kept for each screen. Nothing is asked first, as the answer may be slow or wrong.
const SET_UP: &str = "\x1b[?1049h\x1b[?25l\x1b[?1004h\x1b[?2004h\x1b[>15u\x1b[m\x1b[2J";
const RESTORE: &str = "\x1b[m\x1b[<1u\x1b[?2004l\x1b[?1004l\x1b[?25h\x1b[?1049l";
const NEEDED: &str = "a terminal is needed to play; over SSH, use ssh -t";

static IS_SET_UP: AtomicBool = AtomicBool::new(false);

pub struct Tty {
    output: system::Output,
    /// What the terminal has not yet taken.
    waiting: Vec<u8>,
}

pub fn require() -> Result<()> {
    ensure!(io::stdout().is_terminal(), NEEDED);
    Ok(())
}

impl Tty {
    pub fn open() -> Result<Self> {
        let mut tty = Self { output: system::output().context(NEEDED)?, waiting: Vec::new() };
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
            // A panic on any thread ends the game, which could not go on without it.
            std::process::exit(101);
        }));
        tty.set_up().ok().context(NEEDED)?;
        Ok(tty)
    }

    /// Safe to repeat. Raw mode is set afresh, since a shell may have changed it meanwhile.
    pub fn set_up(&mut self) -> io::Result<()> {
        if !system::is_raw() {
            disable_raw_mode().and_then(|()| enable_raw_mode())?;
        }
        if !IS_SET_UP.swap(true, Ordering::SeqCst) {
            self.waiting = SET_UP.into();
        }
        Ok(())
    }

    /// Writes as much as the terminal takes, and says whether that was everything.
    pub fn send(&mut self, bytes: &[u8]) -> io::Result<bool> {
        self.waiting.extend(bytes);
        while !self.waiting.is_empty() {
            match self.output.write(&self.waiting) {
                Ok(written) => drop(self.waiting.drain(..written)),
                Err(error)
                    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) =>
                {
                    return Ok(false);
                }
                Err(error) => return Err(error),
            }
        }
        self.output.flush().map(|()| true)
    }
}

/// Safe to call twice, and on a terminal that is dead or stuck. It never prints an error, and
/// says whether the terminal took it, and so would take a last word too.
pub fn restore() -> bool {
    if !IS_SET_UP.swap(false, Ordering::SeqCst) {
        return false;
    }
    let sent = system::output().and_then(|output| {
        let mut tty = Tty { output, waiting: RESTORE.into() };
        for _ in 0..30 {
            if tty.send(&[])? {
                return Ok(());
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        Err(ErrorKind::TimedOut.into())
    });
    system::drop_unread_input();
    let _ = disable_raw_mode();
    sent.is_ok()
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
        let (mut child, mut output) = (again.spawn(pts).unwrap(), Vec::new());
        // Linux reports the end of a pty as an error.
        let _ = pty.read_to_end(&mut output);
        let output = String::from_utf8_lossy(&output);
        assert_eq!(child.wait().unwrap().code(), Some(101));
        assert!(output.split_once(RESTORE).unwrap().1.contains("on purpose\r\n"), "{output:?}");
    }
}
