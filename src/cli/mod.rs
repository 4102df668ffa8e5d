//! The flags and subcommands. It calls the rest, and nothing calls it.
//!
//! `command` describes the command line, `policy` says what may be run, and `dispatch` hands that
//! to the file of its subcommand.

mod bot;
mod bot_games;
mod choice;
mod command;
mod dispatch;
mod edit;
mod flags;
mod fumen;
#[cfg(unix)]
mod guest;
mod help;
#[cfg(unix)]
mod keys;
mod launch;
mod learn;
mod manual;
#[cfg(unix)]
mod organiser;
mod output;
mod policy;
mod progress;
mod replay;
mod review;
#[cfg(unix)]
mod rivals;
#[cfg(unix)]
mod rooms;
mod scores;
#[cfg(unix)]
mod serve;
mod solve;
mod stats;
#[cfg(test)]
mod tests;
#[cfg(unix)]
mod together;

use std::process::ExitCode;

use policy::Permitted;

use crate::store::{Paths, Store};

/// Does what the command line asks.
pub fn run() -> ExitCode {
    let mut store = Store::new(Paths::in_home());
    let command = match Permitted::for_the_owner(&store.paths) {
        Ok(command) => command,
        Err(mistake) => return dispatch::carry_out(Err(mistake), store),
    };
    #[cfg(unix)]
    if let Some(together::Together::Guest(club)) = command.cli().together() {
        let visit = club.open(&store.paths).and_then(guest::run);
        return visit.unwrap_or_else(|refusal| dispatch::carry_out(Err(refusal), store));
    }
    dispatch::carry_out(dispatch::request(&command, &mut store), store)
}
