//! A player's connection to a room, local or remote. A remote one is made again when it fails.

use std::io::{ErrorKind, Read};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use rustix::event::{PollFd, PollFlags, poll};

use super::folder::{self, Entered};
use super::relay::RelayResponse;
use super::ssh::{self, Prompts, Relayed, Ssh};
use super::{ConnectionEvent, Location, Request, RoomRequest, club};
use crate::notation::printable;
use crate::room::protocol::Summary;

/// A room pings twice a second, so a link that is silent for this long may never come back.
const RECONNECT_AFTER: Duration = Duration::from_secs(4);
const RETRY_EVERY: Duration = Duration::from_secs(1);
/// The room has given the player's seat up by this time.
const GIVE_UP_AFTER: Duration = Duration::from_secs(70);
const CLOSED: &str = "The room has closed.";
const UNREACHABLE: &str = "The room could not be reached again.";

pub fn list(location: &Location) -> Result<Vec<Summary>> {
    match location {
        Location::Folder(path) => {
            let rooms = folder::rooms(path)?;
            Ok(rooms
                .into_iter()
                .map(|room| Summary { player_ids: Vec::new(), ..room.summary })
                .collect())
        }
        Location::Club(at_club) => list(&Location::Folder(at_club.club.rooms())),
        Location::Remote { via, folder, name } => {
            let request = Request::new(folder, name, None);
            match ssh::ask(via, &request, Prompts::Allowed)?.response {
                RelayResponse::Rooms(rooms) => Ok(rooms),
                other => bail!(Refused::new(via, other)),
            }
        }
    }
}

/// The remote side was reached, and said no. Asking again would not help.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Refused(String);

impl Refused {
    pub fn new(via: &str, response: RelayResponse) -> Self {
        let reason = match response {
            RelayResponse::Refused(reason) => printable(&format!("{reason:.400}")),
            _ => "its answer makes no sense".into(),
        };
        Self(format!("on {via}: {reason}"))
    }
}

/// The sending half of a connection. Sending never blocks, but dropping it waits for `ssh` to end.
pub struct Writer {
    stream: UnixStream,
    unsent: Vec<u8>,
    _ssh: Option<Ssh>,
}

impl Writer {
    /// What the socket cannot take yet goes with the next call. The reading half finds any error.
    pub fn send(&mut self, bytes: &[u8]) {
        self.unsent.extend(bytes);
        if !self.unsent.is_empty() {
            let written = rustix::io::write(&self.stream, &self.unsent).unwrap_or(0);
            self.unsent.drain(..written);
        }
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        let _ = self.stream.shutdown(Shutdown::Write);
    }
}

pub struct Connection {
    location: Location,
    room: String,
    reader: UnixStream,
    writer: Writer,
}

impl Connection {
    pub fn open(location: Location, request: RoomRequest) -> Result<Self> {
        Self::open_with(location, request, Prompts::Allowed)
    }

    pub(super) fn open_with(
        location: Location,
        request: RoomRequest,
        prompts: Prompts,
    ) -> Result<Self> {
        let (Entered { room, stream }, ssh) = match &location {
            Location::Folder(path) => (folder::enter(path, request)?, None),
            Location::Club(at_club) => (club::enter(at_club, request)?, None),
            Location::Remote { via, folder, name } => {
                let request = Request::new(folder, name, Some(request));
                let Relayed { response, stream, ssh } = ssh::ask(via, &request, prompts)?;
                match response {
                    RelayResponse::Entered(room) => (Entered { room, stream }, Some(ssh)),
                    other => bail!(Refused::new(via, other)),
                }
            }
        };
        stream.set_nonblocking(true)?;
        let reader = stream.try_clone()?;
        let writer = Writer { stream, unsent: Vec::new(), _ssh: ssh };
        Ok(Self { location, room, reader, writer })
    }

    pub(super) fn location(&self) -> &Location {
        &self.location
    }

    pub fn room(&self) -> &str {
        &self.room
    }

    /// Reports each event, until the room has gone or `report` returns false.
    pub fn listen(self, report: &dyn Fn(ConnectionEvent) -> bool) {
        let Self { location, room, reader, writer } = self;
        let mut listener =
            Listener { location, room, reader: Some(reader), last_received: Instant::now() };
        let mut event = ConnectionEvent::Connected(writer);
        loop {
            let is_last = matches!(event, ConnectionEvent::Ended(_));
            let is_wanted = report(event);
            if is_last || !is_wanted {
                return;
            }
            event = listener.next_event();
        }
    }
}

/// The reading half of a connection.
struct Listener {
    location: Location,
    room: String,
    /// `None` from when a remote connection is lost until another is made.
    reader: Option<UnixStream>,
    last_received: Instant,
}

impl Listener {
    fn next_event(&mut self) -> ConnectionEvent {
        let is_remote = matches!(self.location, Location::Remote { .. });
        if let Some(reader) = &mut self.reader {
            match read(reader) {
                Ok(bytes) if bytes.is_empty() => {}
                Ok(bytes) => {
                    self.last_received = Instant::now();
                    return ConnectionEvent::Bytes(bytes);
                }
                Err(_) if is_remote => {
                    self.reader = None;
                    return ConnectionEvent::Lost;
                }
                Err(_) => return ConnectionEvent::Ended(CLOSED.into()),
            }
        }
        let silence = self.last_received.elapsed();
        if silence > GIVE_UP_AFTER {
            ConnectionEvent::Ended(UNREACHABLE.into())
        } else if is_remote && (self.reader.is_none() || silence >= RECONNECT_AFTER) {
            self.reconnect()
        } else {
            ConnectionEvent::Nothing
        }
    }

    /// A silent connection is kept until there is another, since it may yet come back.
    fn reconnect(&mut self) -> ConnectionEvent {
        let request = RoomRequest::Join(Some(self.room.clone()));
        match Connection::open_with(self.location.clone(), request, Prompts::Forbidden) {
            Ok(connection) => {
                self.reader = Some(connection.reader);
                self.last_received = Instant::now();
                ConnectionEvent::Connected(connection.writer)
            }
            Err(error) if error.is::<Refused>() => ConnectionEvent::Ended(CLOSED.into()),
            Err(_) => {
                thread::sleep(RETRY_EVERY);
                ConnectionEvent::Nothing
            }
        }
    }
}

/// Waits a while for bytes, and returns none if none came. The end of the stream is an error.
fn read(stream: &mut UnixStream) -> Result<Vec<u8>, ErrorKind> {
    let timeout = RETRY_EVERY.try_into().ok();
    let _ = poll(&mut [PollFd::new(stream, PollFlags::IN)], timeout.as_ref());
    let mut bytes = [0; 8192];
    match stream.read(&mut bytes).map_err(|error| error.kind()) {
        Ok(0) => Err(ErrorKind::UnexpectedEof),
        Ok(count) => Ok(bytes[..count].to_vec()),
        Err(ErrorKind::WouldBlock | ErrorKind::Interrupted) => Ok(Vec::new()),
        Err(error) => Err(error),
    }
}
