//! An engine's process. Nothing that it does can block the game, and it never outlives it.

use std::io::{self, BufReader, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::protocol::{Line, lines};

/// The lines that may be on their way, in each direction.
const BACKLOG: usize = 32;
/// The milliseconds that a process has to end by itself.
const GRACE: u32 = 50;

/// The ids of the engines that are running.
fn running() -> MutexGuard<'static, Vec<u32>> {
    static RUNNING: Mutex<Vec<u32>> = Mutex::new(Vec::new());
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends every engine, for when the game exits while other threads still use some. No other can
/// start while the result is kept.
pub fn end_all() -> impl Sized {
    let running = running();
    running.iter().for_each(|&id| signal(id, Signal::Kill));
    running
}

/// Has a signal that ends the game end the engines too. A game on screen needs none of this, as
/// it handles its signals and leaves normally.
pub fn end_all_on_a_signal() {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
        if let Ok(mut signals) =
            signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])
        {
            thread::spawn(move || {
                for signal in &mut signals {
                    let _ended = end_all();
                    let _ = signal_hook::low_level::emulate_default_handler(signal);
                }
            });
        }
    }
}

pub struct Process {
    child: Child,
    input: SyncSender<String>,
    pub output: Receiver<Line>,
}

impl Process {
    pub fn start(words: &[String]) -> io::Result<Self> {
        let (program, arguments) = words.split_first().ok_or(io::ErrorKind::NotFound)?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        // In a separate group, whatever it starts is paused and ended with it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut running = running();
        let mut child = command.spawn()?;
        running.push(child.id());

        let (input, to_write) = sync_channel::<String>(BACKLOG);
        let (read, output) = sync_channel(BACKLOG);
        if let (Some(mut stdin), Some(stdout)) = (child.stdin.take(), child.stdout.take()) {
            thread::spawn(move || {
                to_write.iter().try_for_each(|line| stdin.write_all(line.as_bytes()))
            });
            thread::spawn(move || {
                lines(BufReader::new(stdout)).try_for_each(|line| read.send(line))
            });
        }
        Ok(Self { child, input, output })
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// The line is lost if the process has stopped reading, which shows when it fails to answer.
    pub fn send(&self, line: String) {
        let _ = self.input.try_send(line);
    }

    pub fn pause(&self) {
        signal(self.id(), Signal::Pause);
    }

    pub fn resume(&self) {
        signal(self.id(), Signal::Resume);
    }

    /// How it ended, if it does so in a moment.
    pub fn wait_briefly(&mut self) -> Option<ExitStatus> {
        (0..GRACE).find_map(|_| {
            thread::sleep(Duration::from_millis(1));
            self.child.try_wait().ok()?
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.resume();
        self.wait_briefly();
        signal(self.id(), Signal::Kill);
        running().retain(|&id| id != self.id());
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

enum Signal {
    Pause,
    Resume,
    Kill,
}

#[cfg(unix)]
fn signal(group: u32, signal: Signal) {
    use rustix::process::{self, Pid};
    let signal = match signal {
        Signal::Pause => process::Signal::STOP,
        Signal::Resume => process::Signal::CONT,
        Signal::Kill => process::Signal::KILL,
    };
    if let Some(group) = Pid::from_raw(group as i32) {
        let _ = process::kill_process_group(group, signal);
    }
}

/// Windows cannot pause a process, but has a program that ends one with all that it has started.
#[cfg(windows)]
fn signal(id: u32, signal: Signal) {
    let Signal::Kill = signal else { return };
    // Wine's taskkill knows no /T, so the process itself is named a second time without it.
    for flags in [&["/F", "/T"][..], &["/F"]] {
        let ended = Command::new("taskkill").args(flags).args(["/PID", &id.to_string()]).output();
        if ended.is_ok_and(|ended| ended.status.success()) {
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_process_can_be_ended_by_its_id_alone() {
        let waits_for_input = if cfg!(windows) { "cmd" } else { "cat" };
        let mut process = Process::start(&[waits_for_input.into()]).unwrap();
        assert!(process.child.try_wait().unwrap().is_none());
        signal(process.id(), Signal::Kill);
        // Its input is still open, so only the signal can end this wait.
        let status = process.child.wait().unwrap();
        // On Windows the exit code is taskkill's to choose, and Wine's chooses 0.
        assert!(cfg!(windows) || !status.success());
    }
}
