//! Reaching `tetris relay` on another machine, through the player's `ssh`.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::{Child, ChildStderr, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result, anyhow, bail, ensure};

use super::Request;
use super::relay::RelayResponse;
use crate::notation::printable;
use crate::room::protocol::{VERSION, to_line};
use crate::store::Warnings;

/// How long an attempt to reconnect may take.
const RECONNECT_TIMEOUT: Duration = Duration::from_secs(8);
/// How long `ssh` has to end by itself, which lets the last message out.
const EXIT_TIMEOUT: Duration = Duration::from_secs(1);
/// How long the errors of an `ssh` that has ended are waited for. A connection that it shared with
/// other processes may keep their pipe open for ever.
const ERRORS_TIMEOUT: Duration = Duration::from_millis(200);
/// The most that is read before the room's stream begins, with whatever a remote shell prints.
const MAX_PREAMBLE: u64 = 1 << 20;

/// Whether the player can answer ssh's questions. They cannot while the game has the terminal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Prompts {
    Allowed,
    Forbidden,
}

/// A relay's response, and the stream that goes on after it.
pub struct Relayed {
    pub response: RelayResponse,
    pub stream: UnixStream,
    pub ssh: Ssh,
}

pub fn ask(via: &str, request: &Request, prompts: Prompts) -> Result<Relayed> {
    let command = tetris_on(via, prompts)?;
    let (mut stream, ssh_end) = UnixStream::pair()?;
    let ssh = Ssh::start(command, ssh_end, prompts).context("--via: cannot run ssh")?;
    if prompts == Prompts::Forbidden {
        stream.set_read_timeout(Some(RECONNECT_TIMEOUT))?;
    }
    let _ = stream.write_all(&to_line(request));
    let Some(response) = read_response(via, &stream)? else { return Err(ssh.failure(via)) };
    ssh.shows_errors.store(false, Ordering::Relaxed);
    Ok(Relayed { response, stream, ssh })
}

/// The command that runs `tetris` on another machine.
fn tetris_on(via: &str, prompts: Prompts) -> Result<Command> {
    ensure!(
        !via.is_empty() && !via.starts_with('-'),
        "--via: give a host, user@host or ssh://user@host:port"
    );
    let mut ssh = Command::new("ssh");
    if prompts == Prompts::Forbidden {
        ssh.args(["-o", "BatchMode=yes"]);
    }
    // ssh refuses to run a command if the player's config has one of its own for that machine.
    ssh.args(["-o", "RemoteCommand=none", "-T", via, "tetris"]);
    Ok(ssh)
}

/// Runs a subcommand of `tetris` that only prints, on another machine, and returns what it printed.
/// A shell there may read the words, so they can have only letters, digits and hyphens.
pub fn run_remote(via: &str, words: &[&str], warnings: &Warnings) -> Result<String> {
    let is_plain = |word: &&str| word.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    ensure!(words.iter().all(is_plain), "--via: use only letters, digits and hyphens");
    let mut ssh = tetris_on(via, Prompts::Allowed)?;
    let output = ssh.args(words).stdin(Stdio::null()).output().context("--via: cannot run ssh")?;
    let complaints = String::from_utf8_lossy(&output.stderr);
    let mut said = complaints.lines().filter_map(|line| line.strip_prefix("tetris: "));
    if !output.status.success() {
        let why = said.next_back().or(complaints.lines().next_back()).unwrap_or("ssh failed");
        bail!("on {via}: {why}");
    }
    for warning in said {
        warnings.add(warning);
    }
    Ok(String::from_utf8_lossy(&output.stdout).into())
}

/// Skips what the remote shell prints. Returns `None` if no relay answered.
fn read_response(via: &str, stream: &UnixStream) -> Result<Option<RelayResponse>> {
    // Reading a byte at a time leaves the room's stream where it is.
    let reader = BufReader::with_capacity(1, stream.take(MAX_PREAMBLE));
    let lines = reader.split(b'\n').map_while(Result::ok);
    let mut responses = lines.filter_map(|line| serde_json::from_slice(&line).ok());
    match responses.next() {
        Some(RelayResponse::Tetris(VERSION)) => Ok(responses.next()),
        Some(RelayResponse::Tetris(theirs)) => bail!(
            "--via: the tetris on {via} has version {theirs} of rooms, and this one has version \
             {VERSION}; update the older"
        ),
        _ => Ok(None),
    }
}

/// The `ssh` process, which is ended when this is dropped.
pub struct Ssh {
    child: Child,
    shows_errors: Arc<AtomicBool>,
    error_printer: Option<JoinHandle<()>>,
}

impl Ssh {
    fn start(mut command: Command, stream: UnixStream, prompts: Prompts) -> io::Result<Self> {
        let mut child = command
            .arg("relay")
            .stdin(OwnedFd::from(stream.try_clone()?))
            .stdout(OwnedFd::from(stream))
            .stderr(Stdio::piped())
            .spawn()?;
        let shows_errors = Arc::new(AtomicBool::new(prompts == Prompts::Allowed));
        let errors = child.stderr.take();
        let error_printer = errors.map(|errors| print_errors(errors, shows_errors.clone()));
        Ok(Self { child, shows_errors, error_printer })
    }

    /// Returns the exit status, or `None` if the process had to be killed.
    fn end(&mut self) -> Option<ExitStatus> {
        let status = wait_for(EXIT_TIMEOUT, || self.child.try_wait().ok()?);
        if status.is_none() {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
        status
    }

    fn failure(mut self, via: &str) -> Error {
        let code = self.end().and_then(|status| status.code());
        // What ssh said is the cause, so it is printed before this error.
        if let Some(printer) = &self.error_printer {
            wait_for(ERRORS_TIMEOUT, || printer.is_finished().then_some(()));
        }
        match code {
            Some(255) | None => {
                anyhow!("--via: ssh could not connect to {via}, or lost the connection")
            }
            Some(126 | 127) => {
                anyhow!("--via: tetris is not installed on {via}, or is not on its PATH")
            }
            Some(2) => anyhow!("--via: the version of tetris on {via} is too old to have rooms"),
            Some(_) => anyhow!("--via: tetris relay on {via} ended without an answer"),
        }
    }
}

impl Drop for Ssh {
    fn drop(&mut self) {
        self.end();
    }
}

/// Calls `check` again and again, until it returns something or the time is up.
fn wait_for<T>(timeout: Duration, mut check: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + timeout;
    loop {
        let found = check();
        if found.is_some() || Instant::now() >= deadline {
            return found;
        }
        thread::sleep(Duration::from_millis(10));
    }
}

/// Prints the errors of ssh and of the remote side as plain text, for as long as they are wanted.
fn print_errors(errors: ChildStderr, is_wanted: Arc<AtomicBool>) -> JoinHandle<()> {
    thread::spawn(move || {
        let reader = BufReader::new(errors.take(MAX_PREAMBLE));
        for line in reader.split(b'\n').map_while(Result::ok) {
            if is_wanted.load(Ordering::Relaxed) {
                let text = printable(String::from_utf8_lossy(&line).trim_end());
                let _ = writeln!(io::stderr(), "{text}");
            }
        }
    })
}
