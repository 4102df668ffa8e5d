//! A room's process: one loop that passes bytes between its sockets and the referee.

use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::{UnixListener, UnixStream};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rustix::event::{PollFd, PollFlags, poll};
use serde::{Deserialize, Serialize};

use super::bots::Bots;
use super::rating::Scorekeeper;
use super::{Clock, ROOM_COMMAND};
use crate::game::Uptime;
use crate::room::protocol::Setup;
use crate::room::{PeerId, Referee};
use crate::store::{Club, random};

/// This variable holds the [`RoomConfig`]. Unlike an argument, it is hidden from other accounts.
const CONFIG_VARIABLE: &str = "TETRIS_ROOM";
/// At most this many connections are accepted in one turn, so that a rush cannot delay a round.
const ACCEPTS_PER_TURN: usize = 16;

/// What a room's process is started with. Its standard input is its listening socket.
#[derive(Serialize, Deserialize)]
pub struct RoomConfig {
    pub name: String,
    pub path: PathBuf,
    pub setup: Setup,
    pub club: Option<Club>,
}

pub fn start(listener: UnixListener, config: RoomConfig) -> Result<()> {
    let mut room = this_program()?
        .arg(ROOM_COMMAND)
        .env(CONFIG_VARIABLE, serde_json::to_string(&config)?)
        .current_dir("/")
        .stdin(OwnedFd::from(listener))
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .context("cannot start the room")?;
    // A room that ends before this process does would otherwise linger as a zombie.
    thread::spawn(move || room.wait());
    Ok(())
}

/// On Linux this is the very program that is running, even if an upgrade has since replaced its file.
fn this_program() -> io::Result<Command> {
    let path = std::env::current_exe()?;
    if !cfg!(target_os = "linux") {
        return Ok(Command::new(path));
    }
    let mut command = Command::new("/proc/self/exe");
    command.arg0(path);
    Ok(command)
}

pub fn run_room(clock: Clock) -> Result<()> {
    let config = std::env::var(CONFIG_VARIABLE).context("a room is opened with tetris host")?;
    let RoomConfig { name, path, setup, club } = serde_json::from_str(&config)?;
    // A new session lets the room outlive its opener's terminal.
    let _ = rustix::process::setsid();
    let scorekeeper = club.map(|club| Scorekeeper::new(club, clock));
    let result = Server::new(name, setup, scorekeeper).and_then(Server::run);
    let _ = std::fs::remove_file(path);
    result
}

struct Server {
    referee: Referee,
    listener: UnixListener,
    sockets: Vec<Socket>,
    accepted: u64,
    bots: Bots,
    scorekeeper: Option<Scorekeeper>,
    launched: Instant,
}

impl Server {
    fn new(name: String, setup: Setup, scorekeeper: Option<Scorekeeper>) -> Result<Self> {
        let listener = UnixListener::from(io::stdin().as_fd().try_clone_to_owned()?);
        listener.set_nonblocking(true)?;
        let bots = Bots::start(setup.is_restricted)?;
        let referee = Referee::new(name, setup, random())?;
        let launched = Instant::now();
        Ok(Self {
            referee,
            listener,
            sockets: Vec::new(),
            accepted: 0,
            bots,
            scorekeeper,
            launched,
        })
    }

    fn run(mut self) -> Result<()> {
        while !self.referee.has_ended() {
            self.wait();
            let now = self.now();
            for socket in self.sockets.iter_mut().filter(|socket| socket.is_readable) {
                socket.read(&mut self.referee, now);
            }
            self.accept(now)?;
            for turn in self.bots.take_suggestions() {
                self.referee.suggest(turn);
            }
            self.advance(now);
            for turn in self.referee.take_searches() {
                self.bots.search(turn);
            }
            for socket in &mut self.sockets {
                socket.write(&mut self.referee, now);
            }
            self.sockets.retain(|socket| !socket.is_closed);
        }
        Ok(())
    }

    fn advance(&mut self, now: Uptime) {
        if let Some(scorekeeper) = &mut self.scorekeeper {
            scorekeeper.brief(&mut self.referee);
        }
        self.referee.advance(now);
        if let Some(round) = self.referee.take_rated()
            && let Some(scorekeeper) = &self.scorekeeper
        {
            scorekeeper.log(round);
        }
    }

    fn now(&self) -> Uptime {
        Uptime(self.launched.elapsed().as_millis() as u64)
    }

    /// Sleeps until anything can be done, and marks the sockets that can be read.
    fn wait(&mut self) {
        let mut watched = Vec::from_iter(self.sockets.iter().map(Socket::poll_fd));
        watched.push(PollFd::new(&self.bots.ready, PollFlags::IN));
        if !self.referee.is_crowded() {
            watched.push(PollFd::new(&self.listener, PollFlags::IN));
        }
        let timeout = Duration::from_millis((self.referee.next_due() - self.now()).0);
        let _ = poll(&mut watched, timeout.try_into().ok().as_ref());
        let events = Vec::from_iter(watched.iter().map(PollFd::revents));
        for (socket, events) in self.sockets.iter_mut().zip(events) {
            // A hang-up or an error is found by reading too.
            socket.is_readable = !(events - PollFlags::OUT).is_empty();
        }
    }

    fn accept(&mut self, now: Uptime) -> io::Result<()> {
        for _ in 0..ACCEPTS_PER_TURN {
            if self.referee.is_crowded() {
                break;
            }
            let Ok((stream, _)) = self.listener.accept() else { break };
            stream.set_nonblocking(true)?;
            self.accepted += 1;
            let id = PeerId(self.accepted);
            self.referee.connect(id, now);
            let unsent = Vec::new();
            self.sockets.push(Socket { id, stream, unsent, is_readable: false, is_closed: false });
        }
        Ok(())
    }
}

struct Socket {
    id: PeerId,
    stream: UnixStream,
    unsent: Vec<u8>,
    is_readable: bool,
    is_closed: bool,
}

impl Socket {
    fn poll_fd(&self) -> PollFd<'_> {
        let mut flags = PollFlags::IN;
        flags.set(PollFlags::OUT, !self.unsent.is_empty());
        PollFd::new(&self.stream, flags)
    }

    /// Reads only once, so that a flood cannot keep the others waiting.
    fn read(&mut self, referee: &mut Referee, now: Uptime) {
        let mut bytes = [0; 4096];
        match self.stream.read(&mut bytes) {
            Ok(count @ 1..) => referee.receive(self.id, &bytes[..count], now),
            Err(error) if is_temporary(&error) => {}
            _ => self.close(referee, now),
        }
    }

    /// Writes what the socket takes without waiting.
    fn write(&mut self, referee: &mut Referee, now: Uptime) {
        if self.unsent.is_empty() {
            self.unsent = referee.output(self.id);
        }
        if !self.unsent.is_empty() {
            match self.stream.write(&self.unsent) {
                Ok(count) => drop(self.unsent.drain(..count)),
                Err(error) if is_temporary(&error) => {}
                // The socket stays open, since the peer's last messages may not have been read.
                Err(_) => self.unsent.clear(),
            }
        }
        if referee.has_dropped(self.id) {
            self.close(referee, now);
        }
    }

    fn close(&mut self, referee: &mut Referee, now: Uptime) {
        referee.disconnect(self.id, now);
        self.is_closed = true;
    }
}

fn is_temporary(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
