//! Where there are no Unix sockets, there are no rooms.

use anyhow::{Result, bail};

use super::{ConnectionEvent, Place, Request, RoomRequest};
use crate::room::protocol::Summary;

const UNSUPPORTED: &str = "rooms need Linux, macOS or another Unix";

pub enum Connection {}
pub enum Writer {}

impl Connection {
    pub fn open(_: Place, _: RoomRequest) -> Result<Self> {
        bail!(UNSUPPORTED)
    }

    pub fn room(&self) -> &str {
        match *self {}
    }

    pub fn listen(self, _: &dyn Fn(ConnectionEvent) -> bool) {}
}

impl Writer {
    pub fn send(&mut self, _: &[u8]) {}
}

pub fn list(_: &Place) -> Result<Vec<Summary>> {
    bail!(UNSUPPORTED)
}

pub fn relay(
    _: impl FnOnce(&Request) -> Result<Place>,
    _: fn(),
    _: &crate::store::Warnings,
) -> Result<()> {
    bail!(UNSUPPORTED)
}

pub fn run_room() -> Result<()> {
    bail!(UNSUPPORTED)
}
