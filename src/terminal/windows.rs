//! The same services where there are no signals and no job control.

use std::io::{self, Stdout};
use std::sync::mpsc::Sender;

use ratatui::layout::Size;

use super::Message;

pub type Output = Stdout;

pub fn output() -> io::Result<Stdout> {
    // Asking turns escape sequences on.
    crossterm::ansi_support::supports_ansi()
        .then(io::stdout)
        .ok_or(io::ErrorKind::Unsupported.into())
}

pub fn size() -> Size {
    crossterm::terminal::size().unwrap_or((80, 24)).into()
}

pub fn is_raw() -> bool {
    crossterm::terminal::is_raw_mode_enabled().unwrap_or(false)
}

/// A shell here ignores the releases that are left.
pub fn drop_unread_input() {}

pub fn job_control() -> Option<fn()> {
    None
}

pub fn catch_signals() -> io::Result<impl FnOnce(Sender<Message>)> {
    Ok(drop)
}
