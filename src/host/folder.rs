//! A folder of rooms. Each is a socket with a random name, so no room's name forms a path.

use std::fs::{self, DirEntry, File, Permissions};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{FileTypeExt, PermissionsExt};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::process::{self, RoomConfig};
use super::{AtClub, NO_CLUB, RoomRequest};
use crate::notation::is_a_name;
use crate::room::free_name;
use crate::room::protocol::{FromRoom, MAX_FROM_ROOM, Setup, Summary, ToRoom, VERSION, encode};
use crate::store::{PlayerId, make_folder, random};

const EXTENSION: &str = "room";
/// A room that takes longer than this to say who is in it is left out of the list.
const SUMMARY_TIMEOUT: Duration = Duration::from_secs(4);
/// A socket's address holds about this many bytes.
const LONGEST_ADDRESS: usize = 100;
/// On Linux only a socket with no listener refuses a connection. Other systems also refuse one
/// when a live room's backlog is full.
const REFUSAL_MEANS_CLOSED: bool = cfg!(target_os = "linux");

pub struct OpenRoom {
    path: PathBuf,
    pub summary: Summary,
}

/// A stream to a room, and that room's name.
pub struct Entered {
    pub room: String,
    pub stream: UnixStream,
}

/// The rooms that answer, in order of name. A socket that is known to be dead is removed.
pub fn rooms(folder: &Path) -> Result<Vec<OpenRoom>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => {
            entries.with_context(|| format!("cannot look for rooms in {}", folder.display()))?
        }
    };
    let mut rooms = Vec::new();
    for entry in entries.flatten().filter(is_room_socket) {
        let path = entry.path();
        match connect(&path).and_then(ask_for_summary) {
            Ok(summary) => rooms.push(OpenRoom { path, summary }),
            Err(error) if error.kind() == ErrorKind::ConnectionRefused && REFUSAL_MEANS_CLOSED => {
                let _ = fs::remove_file(path);
            }
            Err(_) => {}
        }
    }
    rooms.sort_by_key(|open| open.summary.room.to_lowercase());
    Ok(rooms)
}

fn is_room_socket(entry: &DirEntry) -> bool {
    let is_socket = entry.file_type().is_ok_and(|kind| kind.is_socket());
    is_socket && entry.path().extension().is_some_and(|extension| extension == EXTENSION)
}

fn ask_for_summary(mut room: UnixStream) -> io::Result<Summary> {
    let mut question = Vec::new();
    encode(&ToRoom::Tetris(VERSION), &mut question);
    encode(&ToRoom::Summary, &mut question);
    room.set_read_timeout(Some(SUMMARY_TIMEOUT))?;
    room.write_all(&question)?;
    let lines = BufReader::new(room.take(MAX_FROM_ROOM as u64)).lines();
    let mut after_version = lines.skip(1);
    let line = after_version.next().ok_or(ErrorKind::UnexpectedEof)??;
    match serde_json::from_str(&line)? {
        FromRoom::Summary(summary) => Ok(summary),
        _ => Err(ErrorKind::InvalidData.into()),
    }
}

/// Connects to a room, which is opened first if the request is to open one.
pub fn enter(folder: &Path, request: RoomRequest) -> Result<Entered> {
    let rooms = rooms(folder)?;
    match request {
        RoomRequest::Join(name) => choose(&rooms, name.as_deref())?.join(),
        RoomRequest::Open { room, host, setup } => {
            open(folder, name_for(&rooms, room, &host)?, setup, None)
        }
        RoomRequest::Duel(_) => bail!(NO_CLUB),
    }
}

impl OpenRoom {
    pub fn join(&self) -> Result<Entered> {
        let stream = connect(&self.path).context("the room has just closed")?;
        Ok(Entered { room: self.summary.room.clone(), stream })
    }

    /// Who opened a club's room. The name of its socket ends with their id.
    pub fn opener(&self) -> Option<PlayerId> {
        let (_, id) = self.path.file_stem()?.to_str()?.split_once('-')?;
        id.parse().ok().map(PlayerId)
    }
}

/// Letter case is ignored.
pub fn named<'a>(rooms: &'a [OpenRoom], name: &str) -> Option<&'a OpenRoom> {
    rooms.iter().find(|open| open.summary.room.to_lowercase() == name.to_lowercase())
}

/// The name of a new room: the one that is wanted, or else its host's.
pub fn name_for(rooms: &[OpenRoom], wanted: Option<String>, host: &str) -> Result<String> {
    let is_taken = |name: &str| named(rooms, name).is_some();
    let name = wanted.unwrap_or_else(|| free_name(host, is_taken));
    ensure!(is_a_name(&name), "a room's name is up to 20 characters, with no control codes");
    ensure!(
        !is_taken(&name),
        "a room called {name} is open already; join it, or choose another name"
    );
    Ok(name)
}

pub fn choose<'a>(rooms: &'a [OpenRoom], name: Option<&str>) -> Result<&'a OpenRoom> {
    let names = Vec::from_iter(rooms.iter().map(|open| open.summary.room.as_str())).join(", ");
    match (name, rooms) {
        (_, []) => bail!("no room is open; open one with tetris host"),
        (None, [only]) => Ok(only),
        (None, _) => bail!("several rooms are open; name one of: {names}"),
        (Some(name), _) => named(rooms, name)
            .with_context(|| format!("no room is called {name:.40}; name one of: {names}")),
    }
}

pub fn open(
    folder: &Path,
    name: String,
    setup: Setup,
    at_club: Option<&AtClub>,
) -> Result<Entered> {
    let opener = at_club.and_then(|at_club| at_club.player);
    let club = at_club.map(|at_club| at_club.club.clone());
    let cannot = || format!("cannot open a room in {}", folder.display());
    let (path, listener) = bind(folder, opener).with_context(cannot)?;
    // Connecting before the room runs makes its opener the first to arrive, and so its host.
    let stream = connect(&path).with_context(cannot)?;
    process::start(listener, RoomConfig { name: name.clone(), path, setup, club })?;
    Ok(Entered { room: name, stream })
}

fn bind(folder: &Path, opener: Option<PlayerId>) -> io::Result<(PathBuf, UnixListener)> {
    make_folder(folder)?;
    let opener = opener.map(|id| format!("-{}", id.0)).unwrap_or_default();
    let name = format!("{:08x}{opener}.{EXTENSION}", random() as u32);
    let path = std::path::absolute(folder)?.join(name);
    let listener = with_address(&path, |address| UnixListener::bind(address))?;
    // The folder's permissions say who may join, so the socket's allow everyone.
    fs::set_permissions(&path, Permissions::from_mode(0o666))?;
    Ok((path, listener))
}

fn connect(path: &Path) -> io::Result<UnixStream> {
    with_address(path, |address| UnixStream::connect(address))
}

/// Gives `open` an address for the path. On Linux a long path is shortened through `/proc`.
pub fn with_address<T>(path: &Path, open: impl Fn(&Path) -> io::Result<T>) -> io::Result<T> {
    if cfg!(target_os = "linux")
        && path.as_os_str().len() > LONGEST_ADDRESS
        && let Some(folder) = path.parent()
        && let Some(name) = path.file_name()
    {
        let folder = File::open(folder)?;
        let short_folder = PathBuf::from(format!("/proc/self/fd/{}", folder.as_raw_fd()));
        return open(&short_folder.join(name));
    }
    open(path)
}
