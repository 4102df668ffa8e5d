//! What the subcommands share: reading the player's settings, and asking for the app to open.

use std::path::Path;

use anyhow::{Result, bail};

use crate::app::{Launch, Opening};
use crate::engine;
use crate::notation::is_a_name;
use crate::settings::{Layer, Layers, Setting, Settings};
use crate::store::Store;
pub use crate::terminal::today;

/// What is left to do once the command line has been checked.
pub enum Request {
    Print(String),
    /// This needs a terminal.
    Open(Box<Launch>),
}

/// The config with these flags over it. A flag that the mode would ignore is refused.
pub fn read_layers(flags: Layer, store: &Store) -> Result<Layers> {
    let layers = with_config(flags, store)?;
    layers.flags.check_used(&layers.settings.setup)?;
    Ok(layers)
}

pub fn with_config(mut flags: Layer, store: &Store) -> Result<Layers> {
    store.read_named_files(&mut flags, Path::new(""))?;
    Ok(Layers::new(store.read_config()?, flags, store.access)?)
}

pub fn open(opening: Opening, layers: Layers, store: &Store) -> Result<Request> {
    Ok(Request::Open(launch(opening, layers, store)?.into()))
}

pub fn launch(opening: Opening, layers: Layers, store: &Store) -> Result<Launch> {
    for engine in [Setting::Engine, Setting::OpponentEngine] {
        if layers.flags.has(engine) {
            check_engine(engine, &layers.settings)?;
        }
    }
    Ok(Launch::new(opening, layers, login(store)))
}

/// Refuses rules that the protocol cannot express, if this setting names an engine.
pub fn check_engine(engine: Setting, settings: &Settings) -> Result<()> {
    if !settings.value(engine).is_blank()
        && let Some(rule) = engine::unsupported(&settings.setup.rules)
    {
        let value = settings.value(rule);
        bail!(
            "--{}: the Tetris Bot Protocol cannot express {} = {value}",
            engine.key(),
            rule.key()
        );
    }
    Ok(())
}

/// The name of a player who has set none.
pub fn login(store: &Store) -> String {
    let logins = ["USER", "LOGNAME", "USERNAME"].into_iter().flat_map(std::env::var);
    let mut names = store.player_name().into_iter().chain(logins.filter(|name| is_a_name(name)));
    names.next().unwrap_or_else(|| "player".into())
}
