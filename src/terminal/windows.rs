//! The terminal on Windows, where there are no signals and no job control, and it is asked nothing.
//!
//! The console gives records and not bytes. Each is written as the sequence that a terminal would
//! send for it, so that one decoder serves every system.

use std::io::{self, Stdout};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Duration;

use crossterm_winapi::{
    Console, ConsoleMode, EventFlags, Handle, InputRecord, KeyEventRecord, MouseEvent,
};
use ratatui::layout::Size;

use super::tty::Tty;
use super::{Message, earliest};
use crate::game::Uptime;
use crate::input::Decoder;

/// The console reports releases unasked. A terminal that was asked for the kitty protocol would
/// send its sequences through as text.
pub const REPORTS_ON: &str = "";
pub const REPORTS_OFF: &str = "";

/// Resizes and the mouse are reported, and nothing is echoed, edited or selected.
const RAW_MODE: u32 = 0x08 | 0x10 | 0x80;

pub type Device = Stdout;

pub fn open() -> io::Result<Stdout> {
    // Asking turns escape sequences on.
    if !crossterm::ansi_support::supports_ansi() {
        return Err(io::ErrorKind::Unsupported.into());
    }
    Ok(io::stdout())
}

enum Arrival {
    Sequence(String),
    Message(Message),
}

/// Wakes the loop with a message, from any thread.
#[derive(Clone)]
pub struct Sender(mpsc::Sender<Arrival>);

impl Sender {
    pub fn send(&self, message: Message) {
        let _ = self.0.send(Arrival::Message(message));
    }
}

/// All that can wake the loop.
pub struct Inbox {
    pub sender: Sender,
    arrivals: mpsc::Receiver<Arrival>,
    decoder: Decoder,
}

impl Inbox {
    pub fn open() -> io::Result<Self> {
        let (sender, arrivals) = mpsc::channel();
        let from_console = Sender(sender.clone());
        std::thread::spawn(move || {
            let _ = read_console(&from_console.0);
            from_console.send(Message::HungUp);
        });
        Ok(Self { sender: Sender(sender), arrivals, decoder: Decoder::default() })
    }

    pub fn wait(
        &mut self,
        _: &Tty,
        until: Option<Uptime>,
        clock: impl Fn() -> Uptime,
    ) -> Vec<Message> {
        let until = earliest([until, self.decoder.next_due()]);
        let left = until.map_or(Duration::MAX, |until| Duration::from_millis((until - clock()).0));
        let first = self.arrivals.recv_timeout(left);
        let mut messages = Vec::new();
        for arrival in first.into_iter().chain(self.arrivals.try_iter()) {
            match arrival {
                Arrival::Message(message) => messages.push(message),
                Arrival::Sequence(sequence) => {
                    let reports = self.decoder.read(sequence.as_bytes(), clock());
                    messages.extend(reports.into_iter().map(Message::Report));
                }
            }
        }
        messages.extend(self.decoder.advance(clock()).into_iter().map(Message::Report));
        messages
    }
}

/// Returns only when the console has gone.
fn read_console(arrivals: &mpsc::Sender<Arrival>) -> io::Result<()> {
    let console = Console::from(Handle::current_in_handle()?);
    let mut held_button = None;
    loop {
        let arrival = match console.read_single_input_event()? {
            InputRecord::KeyEvent(key) => Arrival::Sequence(key_sequence(&key)),
            InputRecord::MouseEvent(mouse) => match mouse_sequence(mouse, &mut held_button) {
                Some(sequence) => Arrival::Sequence(sequence),
                None => continue,
            },
            InputRecord::FocusEvent(focus) if !focus.set_focus => {
                Arrival::Sequence("\x1b[O".into())
            }
            InputRecord::WindowBufferSizeEvent(_) => Arrival::Message(Message::Repaint),
            _ => continue,
        };
        let _ = arrivals.send(arrival);
    }
}

/// The key as win32-input-mode would send it.
fn key_sequence(key: &KeyEventRecord) -> String {
    let KeyEventRecord { virtual_key_code, virtual_scan_code, u_char, .. } = key;
    let is_down = u8::from(key.key_down);
    // The record gives its state only a bit at a time.
    let bits = (0..u32::BITS).map(|bit| 1 << bit);
    let state: u32 = bits.filter(|&bit| key.control_key_state.has_state(bit)).sum();
    format!("\x1b[{virtual_key_code};{virtual_scan_code};{u_char};{is_down};{state}_")
}

/// The mouse's record as an SGR report. A record says only which buttons are down, so the code of
/// the last one is kept for its release.
fn mouse_sequence(mouse: MouseEvent, held_button: &mut Option<u8>) -> Option<String> {
    let button = if mouse.button_state.left_button() {
        Some(0)
    } else if mouse.button_state.right_button() {
        Some(2)
    } else {
        None
    };
    let before = std::mem::replace(held_button, button);
    let (code, last) = match (mouse.event_flags, button) {
        (EventFlags::MouseMoved, Some(button)) => (button + 32, 'M'),
        (EventFlags::PressOrRelease | EventFlags::DoubleClick, Some(button)) => (button, 'M'),
        (EventFlags::PressOrRelease, None) => (before?, 'm'),
        _ => return None,
    };
    let at = mouse.mouse_position;
    Some(format!("\x1b[<{code};{};{}{last}", at.x + 1, at.y + 1))
}

pub fn size() -> Size {
    crossterm::terminal::size().unwrap_or((80, 24)).into()
}

/// The mode that the console had before it was made raw.
fn shell_mode() -> MutexGuard<'static, Option<u32>> {
    static MODE: Mutex<Option<u32>> = Mutex::new(None);
    MODE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn input_mode() -> io::Result<ConsoleMode> {
    Handle::current_in_handle().map(ConsoleMode::from)
}

pub fn make_raw() -> io::Result<()> {
    let console = input_mode()?;
    shell_mode().get_or_insert(console.mode()?);
    console.set_mode(RAW_MODE)
}

pub fn restore_modes() {
    let saved = shell_mode().take();
    if let Some(mode) = saved {
        let _ = input_mode().and_then(|console| console.set_mode(mode));
    }
}

pub fn job_control() -> Option<fn()> {
    None
}
