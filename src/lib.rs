//! Tetris for the terminal. The library is the `tetris` command; its interface is the flags, the
//! files and the JSON that the manual describes.
//!
//! Each module imports only from those listed before it. `docs/architecture.md` is the map.

// Rooms, clubs and the link need Unix. Their pure parts are built and tested everywhere.
#![cfg_attr(not(unix), allow(dead_code, unused_imports, clippy::drop_non_drop))]

#[allow(dead_code)]
mod budget;

mod board;

mod game;

mod moves;

mod arena;

mod bot;

mod notation;

mod settings;

mod engine;

mod replay;

mod training;

mod store;

mod input;

mod stage;

mod room;

mod host;

mod app;

mod ui;

mod terminal;

#[cfg(unix)]
mod club;

mod cli;

#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;
#[cfg(test)]
mod testing;

pub use cli::run;
