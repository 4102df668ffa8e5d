//! Fitting each subcommand's help to it: only the flags that it uses, in words that suit it.
//!
//! The other flags are hidden and still accepted, so that one alias can serve every subcommand.

use std::ffi::OsString;

use clap::{Arg, ArgMatches, Command, CommandFactory};

use super::command::Cli;
use crate::settings::{Group, Setting};

/// These subcommands read no config.
const WITHOUT_CONFIG: [&str; 9] =
    ["scores", "stats", "fumen", "completions", "man", "serve", "club", "add-key", "remove-key"];

/// Where a setting's usual words would not fit.
const WORDS: [(&str, Setting, &str); 14] = [
    ("replay", Setting::Engine, "An outside bot to review with"),
    ("replay", Setting::Think, "The engine's time for each piece"),
    ("review", Setting::Engine, "An outside bot to review with"),
    ("review", Setting::Think, "The engine's time for each piece"),
    ("bot", Setting::Engine, "An outside bot to play in place of ours"),
    ("bot", Setting::Queue, "The first pieces"),
    ("bot", Setting::Held, "The piece that starts in hold"),
    ("bot", Setting::Board, "The blocks to start with"),
    ("solve", Setting::Held, "The piece that starts in hold"),
    ("solve", Setting::Board, "The blocks to clear"),
    ("solve", Setting::Hold, "Let a solution use hold"),
    ("edit", Setting::Queue, "The first pieces"),
    ("edit", Setting::Held, "The piece that starts in hold"),
    ("host", Setting::Opponent, "The level of the room's bots, by name or from 1 to 6"),
];

fn uses(subcommand: &str, setting: Setting) -> bool {
    use Setting::*;
    let is_for_the_picture = matches!(setting, Theme | Effects | Color | Charset);
    let is_for_steering = setting.group() == Group::Handling || matches!(setting, Ghost | Bell);
    match subcommand {
        "replay" | "review" => is_for_the_picture || matches!(setting, Engine | Think),
        "learn" => is_for_the_picture || is_for_steering || setting == Seed,
        "edit" => !matches!(setting, Board | Countdown),
        "bot" => {
            let is_for_people =
                matches!(setting, Countdown | Coach | Redo | Name | Rooms | Players);
            setting == Ghost || !(is_for_steering || is_for_people)
        }
        "host" | "join" => !matches!(setting, Countdown | Coach | Redo | Start),
        _ => true,
    }
}

/// Parses a command line. Fitting the help is slow and takes a megabyte, so `helpful` makes that
/// command only when there is help or a mistake to show.
pub fn parse(
    words: &[impl Into<OsString> + Clone],
    helpful: impl FnOnce() -> Command,
) -> Result<ArgMatches, clap::Error> {
    let first_try = Cli::command().try_get_matches_from(words.to_vec());
    first_try.or_else(|_| helpful().try_get_matches_from(words.to_vec()))
}

pub fn fitted(mut tetris: Command) -> Command {
    tetris.build();
    tetris.mut_subcommands(|subcommand| {
        let name = subcommand.get_name().to_owned();
        subcommand.mut_args(|flag| fit_flag(&name, flag))
    })
}

fn fit_flag(subcommand: &str, flag: Arg) -> Arg {
    let id = flag.get_id().as_str();
    if matches!(id, "config" | "no_config") {
        return flag.hide(WITHOUT_CONFIG.contains(&subcommand));
    }
    let Some(setting) = Setting::named(id.strip_prefix("no-").unwrap_or(id)) else { return flag };
    if !uses(subcommand, setting) {
        return flag.hide(true);
    }
    let own = WORDS.iter().find(|&&(name, worded, _)| name == subcommand && worded == setting);
    let Some((.., words)) = own else { return flag };
    let help = flag.get_help().map(ToString::to_string).unwrap_or_default();
    flag.help(help.replace(setting.help(), words))
}

// Some of these subcommands exist only on Unix.
#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::cli::command::command;
    use crate::store::Paths;

    fn parsed(line: &str) -> Result<(), String> {
        let words = ["tetris"].into_iter().chain(line.split(' '));
        let matches = fitted(command(&Paths::default())).try_get_matches_from(words);
        matches.map(drop).map_err(|error| error.to_string())
    }

    #[test]
    fn a_flag_that_is_not_used_is_not_listed_and_is_still_accepted() {
        for (subcommand, flag) in [
            ("replay last", "--countdown 0"),
            ("review last", "--name ann"),
            ("learn", "--opponent-engine x"),
            ("bot", "--das 100"),
            ("join", "--coach"),
            ("scores", "--no-config"),
        ] {
            let help = parsed(&format!("{subcommand} --help")).unwrap_err();
            assert!(!help.contains(flag.split(' ').next().unwrap()), "{help}");
            assert_eq!(parsed(&format!("{subcommand} {flag}")), Ok(()));
        }
    }

    #[test]
    fn each_subcommands_own_words_are_shown() {
        for (subcommand, _, words) in WORDS {
            let help = parsed(&format!("{subcommand} --help")).unwrap_err();
            let help = Vec::from_iter(help.split_whitespace()).join(" ");
            assert!(help.contains(words), "{help}");
        }
    }
}
