//! A visit's desk at a club: where its game makes and answers challenges, and asks who is on and
//! how the ladder stands. It is the same whether the game runs at the club or on the guest's machine.

mod bell;
mod local;
mod messages;
mod remote;

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use serde::de::DeserializeOwned;

pub use local::{LocalDesk, who};
pub use messages::{DeskEvent, DeskRequest, Present, Who};
pub use remote::{forward_as_chat, serve};

use super::connection::Connection;
use super::ssh::Prompts;
use super::{Clock, Location, RoomRequest, Session};
use crate::room::protocol::Hello;
use crate::store::Store;
use remote::RemoteDesk;

/// Copies share one desk.
#[derive(Clone)]
pub enum Desk {
    Local(Arc<LocalDesk>),
    Remote(Arc<RemoteDesk>),
}

impl Desk {
    pub fn open(place: Location, clock: Clock) -> Result<Self> {
        Ok(match place {
            Location::Club(at_club) => Self::Local(LocalDesk::open(at_club, clock)?.into()),
            Location::Remote { via, name, .. } => Self::Remote(RemoteDesk::open(via, name)?.into()),
            Location::Folder(_) => bail!(super::NO_CLUB),
        })
    }

    /// Waits for the answer, whose type each [`DeskRequest`] gives.
    pub fn ask<T: DeserializeOwned>(&self, request: DeskRequest) -> Result<T> {
        let answer = match self {
            Self::Local(desk) => desk.answer(request)?,
            Self::Remote(desk) => desk.answer(&request)?,
        };
        serde_json::from_value(answer).context("the club's answer makes no sense")
    }

    /// Reports each event, until `report` returns false. Between events it sleeps.
    pub fn listen(&self, report: &dyn Fn(DeskEvent) -> bool) {
        match self {
            Self::Local(desk) => desk.listen(report),
            Self::Remote(desk) => desk.listen(report),
        }
    }

    /// Enters one of the club's rooms. The game has the terminal by now, so ssh can ask nothing.
    pub fn enter(&self, store: &Store, request: RoomRequest, hello: Hello) -> Result<Session> {
        let place = match self {
            Self::Local(desk) => Location::Club(desk.at_club.clone()),
            Self::Remote(desk) => {
                Location::Remote { via: desk.via.clone(), folder: None, name: desk.name.clone() }
            }
        };
        Ok(Session::over(Connection::open_with(place, request, Prompts::Forbidden)?, store, hello))
    }

    pub fn close(&self) {
        match self {
            Self::Local(desk) => desk.close(),
            Self::Remote(desk) => desk.close(),
        }
    }
}
