//! Tetris for the terminal. The library is the `tetris` command; its interface is the flags, the
//! files and the JSON that the manual describes.
//!
//! Each module imports only from those listed before it. `docs/architecture.md` is the map. Rooms
//! and clubs need Unix's sockets, so other systems build none of their code.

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

#[cfg(unix)]
mod room;

#[cfg(unix)]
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
