//! Running a command line: its subcommand makes a request, which is then printed or played.

use std::process::ExitCode;

use anyhow::{Context, Result};

use super::command::{Cli, Subcommand};
use super::launch::{Request, open, read_layers, today};
use super::output::{BAD_INPUT, print, report};
use super::policy::Permitted;
use super::{fumen, learn, manual, scores, stats};
use crate::app::{App, Launch, Opening};
use crate::engine;
use crate::store::{Paths, Store, random};
use crate::terminal;

/// Checks all that was typed and every file that it names. Any error is the player's to fix.
pub fn request(command: &Permitted, store: &mut Store) -> Result<Request> {
    let cli = command.cli();
    store.access = command.access();
    choose_config(cli, &mut store.paths)?;
    let flags = cli.flags.clone();
    let Some(subcommand) = &cli.subcommand else {
        let opening = match &cli.puzzle {
            Some(path) => Opening::Puzzles(learn::read_puzzles(path)?),
            None => Opening::Menu,
        };
        return open(opening, read_layers(flags, store)?, store);
    };
    let text = match subcommand {
        Subcommand::Replay(replay) => return replay.request(flags, store),
        Subcommand::Review(review) => return review.request(flags, store),
        Subcommand::Bot(bot) => return bot.request(flags, store),
        Subcommand::Learn(learn) => return learn.request(flags, store),
        Subcommand::Edit(edit) => return edit.request(flags, store),
        Subcommand::Scores { json } => scores::run(store, *json)?,
        Subcommand::Stats { json } => stats::run(store, *json)?,
        Subcommand::Solve(solve) => solve.run(flags, store)?,
        Subcommand::Fumen { text, json } => fumen::run(&text.concat(), *json)?,
        Subcommand::Completions { shell } => manual::completions(*shell, &store.paths)?,
        Subcommand::Man => manual::page()?,
        #[cfg(unix)]
        Subcommand::Together(together) => return together.request(flags, store),
    };
    Ok(Request::Print(text))
}

fn choose_config(cli: &Cli, paths: &mut Paths) -> Result<()> {
    use Subcommand::{Completions, Man, Scores};
    let is_read = !matches!(cli.subcommand, Some(Scores { .. } | Completions { .. } | Man));
    if cli.no_config {
        paths.config = None;
    } else if is_read && let Some(path) = &cli.config {
        path.metadata().with_context(|| format!("--config: cannot read {}", path.display()))?;
        paths.config = Some(path.clone());
    }
    Ok(())
}

/// Prints or plays, reports any warnings and the error, and gives the exit code.
pub fn carry_out(request: Result<Request>, store: Store) -> ExitCode {
    let warnings = store.warnings.clone();
    let failure = if request.is_ok() { ExitCode::FAILURE } else { BAD_INPUT.into() };
    let done = request.and_then(|request| match request {
        Request::Print(text) => print(&text),
        Request::Open(launch) => play(*launch, store),
    });
    drop(engine::end_all());
    for warning in warnings.lasting() {
        report(&warning);
    }
    let Err(error) = done else { return ExitCode::SUCCESS };
    report(&warnings.reworded(&format!("{error:#}")));
    failure
}

fn play(launch: Launch, store: Store) -> Result<()> {
    terminal::require()?;
    #[cfg(unix)]
    let launch = super::rivals::with_a_desk(launch, &store);
    let mut app = App::new(launch, &store, today(), random());
    let way_back = if store.club.is_some() { "Come back" } else { "Run tetris" };
    let has_a_terminal = terminal::run(&mut app, store)?;
    #[cfg(unix)]
    app.cx.close_desk();
    if has_a_terminal && app.has_saved() {
        let _ = print(&format!("Game saved. {way_back} to continue it.\n"));
    }
    Ok(())
}
