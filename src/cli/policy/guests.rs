//! All that a club's guest may do. To audit a club, read this file.
//!
//! Only a [`Permitted`] command line can be run, and only this file can make a guest's. It is
//! checked against the lists here before anything looks at a file, and brings with it the check
//! that their options and stored config are held to. A command, a flag or a setting of free text
//! that is added later stays closed to guests until it is listed.
//!
//! Rooms need no check. Their rules are a `Setup`, which cannot name a program, and no value in a
//! room's rules or a replay is ever taken for a path.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command, Id};

use super::Permitted;
use crate::cli::command::{Cli, command};
use crate::cli::help;
use crate::notation::word;
use crate::settings::{Access, Kind, Setting, Value, command_words};
use crate::store::Paths;

const COMMANDS: &str = "
    scores stats replay review bot solve fumen learn edit completions man help
    host join rooms relay add-key remove-key challenge who ladder";

/// The commands' own flags and arguments, by their ids. None may name a program. One that takes a
/// path has to be a `PathBuf`, and is then refused any value but `last`. The
/// editor's `position` is read as the setting `board`, and so is held to [`check_value`].
const FLAGS: &str = "
    help version no-config json shell game size
    file round seat fumen pages print cast position
    games max-pieces speed skill rows flip text lesson
    room wins bots teams watch
    code number rival";

/// A switch, a number or a choice among names is harmless. Of the settings that take free text,
/// these are the ones that a guest may use.
const TEXT_SETTINGS: [Setting; 5] =
    [Setting::Pieces, Setting::Queue, Setting::Held, Setting::Board, Setting::Page];

const COMMAND_KIB: usize = 32;
const REFUSED: &str = "guests may not use this";
/// The words are the same whether or not there is such a file.
const NO_FILES: &str = "guests may not name a file";

impl Permitted {
    /// What a guest typed after `ssh`. No shell reads it. A request for help, or a mistake in
    /// typing, is a [`clap::Error`].
    pub fn for_a_guest() -> Result<Self> {
        let typed = std::env::var_os("SSH_ORIGINAL_COMMAND").unwrap_or_default();
        ensure!(typed.len() <= COMMAND_KIB << 10, "the limit for a command is {COMMAND_KIB} KiB");
        let mut words = command_words(&typed.to_string_lossy()).context("a quote is left open")?;
        if words.first().is_none_or(|first| first != "tetris") {
            words.insert(0, "tetris".into());
        }
        let matches = help::parse(&words, guests_command)?;
        check_command(&matches)?;
        let mut cli = Cli::read(&matches)?;
        let wanted_name = cli.flags.value(Setting::Name).map(Value::to_string);
        cli.flags.remove(Setting::Name);
        let access = Access::Restricted(check_value);
        access.check_all(&cli.flags)?;
        Ok(Self { cli, access, wanted_name })
    }

    pub fn wanted_name(&self) -> Option<&str> {
        self.wanted_name.as_deref()
    }
}

fn is_listed(name: &str, list: &str) -> bool {
    list.split_whitespace().any(|listed| listed == name)
}

fn allows_setting(setting: Setting) -> bool {
    !matches!(setting.kind(), Kind::Text(_)) || TEXT_SETTINGS.contains(&setting)
}

fn allows_flag(id: &str) -> bool {
    let name = word(id);
    match Setting::named(name.strip_prefix("no-").unwrap_or(&name)) {
        Some(setting) => setting == Setting::Name || allows_setting(setting),
        None => is_listed(&name, FLAGS),
    }
}

fn check_value(value: &Value) -> Result<(), &'static str> {
    if value.setting() == Setting::Name {
        Err("only the club's organiser can change your name")
    } else if !allows_setting(value.setting()) {
        Err(REFUSED)
    } else if value.must_be_a_file() {
        Err(NO_FILES)
    } else {
        Ok(())
    }
}

fn check_command(matches: &ArgMatches) -> Result<()> {
    for id in matches.ids().map(Id::as_str) {
        // Each struct of flags has an id too, whose values are the ids of its flags.
        let is_a_group = matches.try_get_one::<Id>(id).is_ok();
        if !is_a_group && matches.value_source(id) == Some(ValueSource::CommandLine) {
            ensure!(allows_flag(id), "--{}: {REFUSED}", word(id));
            let mut paths = matches.try_get_many::<PathBuf>(id).into_iter().flatten().flatten();
            ensure!(paths.all(|path| path == Path::new("last")), "{NO_FILES}; use last");
        }
    }
    let Some((name, subcommand)) = matches.subcommand() else { return Ok(()) };
    ensure!(is_listed(name, COMMANDS), "{name}: {REFUSED}");
    check_command(subcommand)
}

/// The command line, with no help for what is refused, and no path of the server's.
fn guests_command() -> Command {
    let there = || Some("kept for you by the club".into());
    hide_refused(help::fitted(command(&Paths { config: there(), data: there() })))
}

fn hide_refused(command: Command) -> Command {
    let hide_flag = |flag: Arg| {
        let is_hidden = flag.is_hide_set() || !allows_flag(flag.get_id().as_str());
        flag.hide(is_hidden)
    };
    let hide_subcommand = |subcommand: Command| {
        let is_hidden = !is_listed(subcommand.get_name(), COMMANDS);
        hide_refused(subcommand).hide(is_hidden)
    };
    command.mut_args(hide_flag).mut_subcommands(hide_subcommand)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// Whoever adds a command or a flag has to list it above or here.
    #[test]
    fn only_these_commands_and_flags_are_closed_to_guests() {
        let tetris = guests_command();
        let mut closed = BTreeSet::new();
        for command in tetris.get_subcommands().chain([&tetris]) {
            if command.is_hide_set() {
                closed.insert(command.get_name().to_owned());
                continue;
            }
            let ids = command.get_arguments().map(|flag| flag.get_id().as_str());
            closed.extend(ids.filter(|id| !allows_flag(id)).map(|id| format!("--{id}")));
        }
        let expected = "club guest room-process serve \
            --config --engine --opponent-engine --puzzle --rooms --tbp --via";
        assert_eq!(closed, expected.split_whitespace().map(String::from).collect());
    }

    #[test]
    fn a_subcommands_help_shows_only_what_a_guest_may_use() {
        let help = guests_command().try_get_matches_from(["tetris", "host", "--help"]).unwrap_err();
        let help = help.to_string();
        assert!(help.contains("--wins") && help.contains("--width"), "{help}");
        assert!(!help.contains("--via") && !help.contains("--rooms") && !help.contains("--config"));
    }

    #[test]
    fn a_guest_can_set_no_program_and_no_path() {
        let check = |setting: Setting, text| check_value(&setting.read(text).unwrap());
        for setting in [Setting::Engine, Setting::OpponentEngine, Setting::Rooms] {
            assert_eq!(check(setting, "/bin/sh"), Err(REFUSED));
        }
        for setting in [Setting::Pieces, Setting::Board] {
            assert_eq!(check(setting, "/bin/sh"), Err(NO_FILES));
        }
        assert_eq!(check(Setting::Pieces, "pentomino"), Ok(()));
    }
}
