//! Tetris for the terminal. The library is the `tetris` command; its interface is the flags, the
//! files and the JSON that the manual describes.
//!
//! Each module imports only from those listed before it. `docs/architecture.md` is the map.

mod board;

mod game;

mod versus;

mod bot;

mod settings;

mod replay;

mod store;

mod cli;

mod input;

mod app;

mod ui;

mod terminal;

#[doc(hidden)]
pub mod bench;
#[cfg(test)]
mod testing;

use std::io::{ErrorKind, Write, stderr, stdout};
use std::process::ExitCode;
use std::time::SystemTime;

use anyhow::Result;

use app::{App, Context};
use cli::{Opening, Request};
use settings::{Layers, Settings, printable};
use store::Store;

const BAD_INPUT: u8 = 2;

/// Does what the command line asks.
pub fn run() -> ExitCode {
    let mut store = Store::in_home();
    let matches = cli::command(&store).get_matches();
    let outcome = match cli::request(&matches, &mut store) {
        Ok(Request::Print(text)) => {
            store.warnings.iter().for_each(|warning| complain(warning));
            print(&text)
        }
        Ok(Request::Open(request)) => open(*request, store),
        Err(error) => {
            store.warnings.iter().for_each(|warning| complain(warning));
            complain(&format!("{error:#}"));
            return ExitCode::from(BAD_INPUT);
        }
    };
    outcome.map_or_else(
        |error| {
            complain(&format!("{error:#}"));
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn open((opening, layers, settings): (Opening, Layers, Settings), mut store: Store) -> Result<()> {
    terminal::require()
        .inspect_err(|_| store.warnings.iter().for_each(|warning| complain(warning)))?;
    let mut cx = Context::new(
        layers,
        settings,
        SystemTime::now().into(),
        cli::chance() << 32 | cli::chance(),
    );
    if matches!(opening, Opening::Menu)
        && let Some((save, recording)) = store.saved_game()
    {
        cx.offer_to_continue(save, recording);
    }
    store.warnings.drain(..).for_each(|warning| cx.warn(warning));
    let mut app = App::new(opening, cx);
    if terminal::run(&mut app, store)? {
        app.cx.warnings.iter().for_each(|warning| complain(warning));
        if app.cx.has_saved && !app.cx.saved.is_empty() {
            let _ = print(b"Game saved. Run tetris to continue it.\n");
        }
    }
    Ok(())
}

/// A reader that has seen enough, such as `head`, is no error.
fn print(text: &[u8]) -> Result<()> {
    match stdout().write_all(text).and_then(|()| stdout().flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(anyhow::anyhow!("cannot print: {error}"))
        }
        _ => Ok(()),
    }
}

fn complain(problem: &str) {
    let _ = writeln!(stderr(), "tetris: {}", printable(problem));
}
