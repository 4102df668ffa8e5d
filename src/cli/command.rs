//! The command line as clap sees it. The comments on flags and subcommands are their help.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser};
use clap_complete::Shell;

use super::flags::{self, SettingFlags};
use super::output::{BAD_INPUT, print_aside};
use super::{bot, edit, learn, replay, review, solve};
use crate::app::Card;
use crate::game::Mode;
use crate::notation::{printable, suggestion, word};
use crate::settings::{Assignment, Layer, Origin, Preset, Scope, Setting, Value};
use crate::store::Paths;

const EXAMPLES: &str = "\
Examples:
  tetris --size 12x18 --gravity 3
  tetris sprint
  tetris classic --level 9
  tetris --clear cascade --pieces pentomino
  tetris versus --opponent steady
  tetris replay last";

#[derive(Default, Parser)]
#[command(version, about, max_term_width = 100, args_override_self = true, settings = |_| true)]
pub struct Cli {
    #[arg(value_name = "MODE", value_parser = read_card, help = mode_help())]
    game: Option<Card>,
    /// Use this config file
    #[arg(long, global = true, display_order = 900, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Read and write no config file
    #[arg(long, global = true, display_order = 900, conflicts_with = "config")]
    pub no_config: bool,
    /// Play the puzzles in this file
    #[arg(long, value_name = "FILE")]
    pub puzzle: Option<PathBuf>,
    #[arg(long, hide = true)]
    speed: Option<Option<String>>,
    #[command(subcommand)]
    pub subcommand: Option<Subcommand>,
    /// The settings that were typed, before or after the subcommand.
    #[arg(skip)]
    pub flags: Layer,
}

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Subcommand {
    /// Watch a recorded game, or print how it stands
    Replay(replay::Watch),
    /// Print the high scores
    Scores {
        /// Print them as JSON
        #[arg(long)]
        json: bool,
    },
    /// Watch the bot play, or have it play many games unseen
    Bot(bot::Bot),
    /// Learn an opener, or the moves of any fumen
    Learn(learn::Learn),
    /// Draw a position, and play it, solve it or share it
    Edit(edit::Edit),
    /// Go through a recorded game, with each placement graded
    Review(review::Grade),
    /// Print your progress in each mode
    Stats {
        /// Print it as JSON
        #[arg(long)]
        json: bool,
    },
    /// Find how a queue clears the board, or count a pattern's queues that can
    Solve(solve::Solve),
    /// Print the pages of a fumen
    Fumen {
        /// A fumen that starts with v115@, or a link to one; spaces in it do no harm
        #[arg(value_name = "FUMEN", required = true)]
        text: Vec<String>,
        /// Print them as JSON
        #[arg(long)]
        json: bool,
    },
    /// Print a completion script for a shell
    Completions { shell: Shell },
    /// Print the manual page
    Man,
    #[cfg(unix)]
    #[command(flatten)]
    Together(super::together::Together),
}

pub fn command(paths: &Paths) -> clap::Command {
    let shown = |path: Option<&Path>| match path {
        Some(path) => printable(&path.display().to_string()),
        None => "none, as there is no home folder".into(),
    };
    let config = shown(paths.config.as_deref());
    let data = shown(paths.data.as_deref());
    let files = format!("Files:\n  Config: {config}\n  Saves, scores and replays: {data}");
    Cli::command().after_help(format!("{EXAMPLES}\n\n{files}"))
}

/// Prints the help that was asked for, or the mistake that was made, and exits.
pub fn exit_with(error: &clap::Error) -> ! {
    if !error.use_stderr() {
        error.exit();
    }
    // A mistake quotes what was typed, which may be the name of someone else's file.
    print_aside(&error.to_string());
    std::process::exit(BAD_INPUT.into())
}

impl Cli {
    #[cfg(unix)]
    pub fn together(&self) -> Option<&super::together::Together> {
        match &self.subcommand {
            Some(Subcommand::Together(together)) => Some(together),
            _ => None,
        }
    }

    pub fn read(matches: &ArgMatches) -> Result<Self> {
        let mut cli = Self::from_arg_matches(matches)?;
        ensure!(cli.speed.is_none(), "--speed: use --gravity, in rows a second, or --level");
        let flags = &mut cli.flags;
        flags::read(matches, flags)?;
        if let Some(card) = cli.game {
            choose(card, flags)?;
        }
        if let Some((name, its_matches)) = matches.subcommand() {
            ensure!(cli.puzzle.is_none(), "--puzzle: it cannot go before {name}");
            check_taken(flags, name)?;
            flags::read(its_matches, flags)?;
        }
        // A room is for a battle, whatever the config has for solo games, and so is an opponent.
        let is_hosting = matches.subcommand_name() == Some("host");
        if !flags.has(Setting::Mode) && (is_hosting || flags.has(Setting::OpponentEngine)) {
            flags.set(Value::Mode(Mode::Versus), Origin::Flag);
        }
        Ok(cli)
    }
}

/// Refuses a game flag that stands before a subcommand which would ignore it.
fn check_taken(flags: &Layer, subcommand: &str) -> Result<()> {
    if !flags.chooses_a_game() {
        return Ok(());
    }
    let mut tetris = Cli::command();
    tetris.build();
    let described = tetris.find_subcommand(subcommand).unwrap_or(&tetris);
    for setting in flags.assignments.iter().map(Assignment::setting) {
        let key = setting.key();
        let is_taken = setting.scope() == Scope::Personal
            || described.get_arguments().any(|flag| flag.get_id() == key);
        ensure!(is_taken, "--{key}: tetris {subcommand} does not take this flag");
    }
    Ok(())
}

fn mode_help() -> String {
    let names = Vec::from_iter(Card::all().into_iter().map(Card::name));
    format!("The game to open on [{}]", names.join(", "))
}

fn read_card(typed: &str) -> Result<Card, String> {
    Card::all().into_iter().find(|card| card.name() == word(typed)).ok_or_else(|| {
        let tetris = Cli::command();
        let visible = tetris.get_subcommands().filter(|command| !command.is_hide_set());
        let modes = Card::all().into_iter().map(|card| card.name());
        let known = visible.map(clap::Command::get_name).chain(modes);
        format!("it is neither a mode nor a command{}", suggestion(typed, known))
    })
}

/// Sets the flag that a game's name stands for.
fn choose(card: Card, flags: &mut Layer) -> Result<()> {
    let (value, rival) = match card {
        Card::Mode(mode) => (Value::Mode(mode), Setting::Mode),
        Card::Classic => (Value::Rules(Preset::Classic), Setting::Rules),
        Card::Daily => (Value::Daily(true), Setting::Seed),
    };
    ensure!(!flags.has(rival), "--{}: it cannot go with {}", rival.key(), card.name());
    flags.set(value, Origin::Flag);
    Ok(())
}
