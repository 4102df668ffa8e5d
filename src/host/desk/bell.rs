//! Each desk's bell: a socket that any visit can ring to have it look at the challenges again. A
//! desk sleeps on its bell, so it hears at once and never polls.

use std::fs;
use std::io::{self, ErrorKind};
use std::os::unix::net::UnixDatagram;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::host::folder::with_address;
use crate::store::{Club, DeskId, PlayerId, make_folder};

const FOLDER: &str = "desks";

pub struct Bell {
    socket: UnixDatagram,
    path: PathBuf,
}

impl Bell {
    pub fn hang(club: &Club, desk: DeskId) -> io::Result<Self> {
        make_folder(&club.file(FOLDER))?;
        let path = path_of(club, desk);
        Ok(Self { socket: with_address(&path, |address| UnixDatagram::bind(address))?, path })
    }

    /// Returns when the bell has rung, or the time is up.
    pub fn wait(&self, longest: Option<Duration>) {
        let _ = self.socket.set_read_timeout(longest);
        let _ = self.socket.recv(&mut [0]);
    }

    pub fn take_down(&self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// Rings at every desk of the guests who are chosen.
pub fn ring(club: &Club, is_chosen: impl Fn(PlayerId) -> bool) {
    for bell in bells(club, is_chosen) {
        // A bell that is too full to take this has been rung already.
        let _ = bell.send(&[0]);
    }
}

pub fn has_a_desk(club: &Club, guest: PlayerId) -> bool {
    bells(club, |owner| owner == guest).next().is_some()
}

pub fn is_open(club: &Club, desk: DeskId) -> bool {
    connect(&path_of(club, desk)).is_some()
}

fn path_of(club: &Club, desk: DeskId) -> PathBuf {
    club.file(FOLDER).join(format!("{}.{:x}", desk.guest.0, desk.number))
}

fn bells(club: &Club, is_chosen: impl Fn(PlayerId) -> bool) -> impl Iterator<Item = UnixDatagram> {
    let owner = |path: &Path| path.file_stem()?.to_str()?.parse().ok().map(PlayerId);
    let paths =
        fs::read_dir(club.file(FOLDER)).into_iter().flatten().flatten().map(|bell| bell.path());
    paths.filter(move |path| owner(path).is_some_and(&is_chosen)).filter_map(|path| connect(&path))
}

/// The bell of a visit that was killed is removed.
fn connect(path: &Path) -> Option<UnixDatagram> {
    let socket = UnixDatagram::unbound().ok()?;
    socket.set_nonblocking(true).ok()?;
    let connected = with_address(path, |address| socket.connect(address));
    if connected.as_ref().is_err_and(|error| error.kind() == ErrorKind::ConnectionRefused) {
        let _ = fs::remove_file(path);
    }
    connected.ok().map(|()| socket)
}
