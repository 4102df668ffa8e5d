//! The manual is checked against the command line that it describes.

use std::fmt::Write;
use std::fs;

use super::command::{Cli, command};
use super::dispatch::request;
use super::flags;
use super::launch::Request;
use super::policy::Permitted;
use crate::settings::{Command, Group, Layer, Setting, Settings, Value, resolve};
use crate::store::{self, Store};

#[cfg(unix)]
fn manual() -> Vec<(std::path::PathBuf, String)> {
    let pages =
        fs::read_dir("docs").unwrap().map(|page| page.unwrap().path()).chain(["README.md".into()]);
    let pages = pages.filter(|page| page.extension().is_some_and(|ending| ending == "md"));
    pages.map(|page| (page.clone(), fs::read_to_string(page).unwrap().replace('\r', ""))).collect()
}

#[test]
#[cfg(unix)]
fn every_tetris_command_in_the_manual_and_the_help_parses() {
    let (store, mut checked) = (store::Paths::default(), 0);
    let help = command(&store).render_help().to_string();
    let examples = help.split_once("Examples:").unwrap().1.to_owned();
    for (page, text) in manual().into_iter().chain([("--help".into(), examples)]) {
        let is_in_a_diagram = |line: &str| line.contains('►');
        let commands = text
            .lines()
            .filter(|line| !is_in_a_diagram(line))
            .flat_map(|line| line.split('`'))
            .filter_map(|part| part.trim().strip_prefix("tetris "));
        for typed in commands.map(|typed| typed.split(['#', '|', '>']).next().unwrap()) {
            let words = crate::settings::command_words(&format!("tetris {typed}")).expect(typed);
            let matches = match command(&store).try_get_matches_from(words) {
                Err(error) if !error.use_stderr() => continue,
                matches => {
                    matches.unwrap_or_else(|error| panic!("{}: {typed}: {error}", page.display()))
                }
            };
            let mut flags = Cli::read(&matches).unwrap().flags;
            for named in flags.assignments.iter_mut().filter(|named| named.value.must_be_a_file()) {
                let is_pieces = named.setting() == Setting::Pieces;
                let text = if is_pieces { "[[piece]]\nname = 'a'\nshape = 'x'" } else { "" };
                named.value.load("file".into(), text.into()).unwrap();
            }
            let settings =
                resolve(&[&flags]).and_then(|settings| flags.check_used(&settings.setup));
            settings.unwrap_or_else(|error| panic!("{}: {typed}: {error}", page.display()));
            checked += 1;
        }
    }
    assert!(checked > 30, "only {checked} commands were found");
}

#[test]
fn the_settings_reference_is_in_step_with_the_table() {
    let page = fs::read_to_string("docs/settings.md").unwrap().replace('\r', "");
    let mut expected = String::new();
    for group in <Group as strum::VariantArray>::VARIANTS.iter().copied() {
        write!(
            expected,
            "\n### {}\n\n| Setting | Default | Values | Meaning |\n|---|---|---|---|\n",
            group.name()
        )
        .unwrap();
        for setting in Setting::public().filter(|setting| setting.group() == group) {
            let default = Settings::default().value(setting);
            let allowed = setting.allowed();
            writeln!(
                expected,
                "| `{}` | {default} | {allowed} | {} |",
                setting.key(),
                setting.help()
            )
            .unwrap();
        }
    }
    assert!(page.contains(&expected), "docs/settings.md should hold:\n{expected}");
}

#[test]
fn the_table_of_keys_is_in_step_with_the_layouts() {
    let page = fs::read_to_string("docs/keys.md").unwrap().replace('\r', "");
    let layouts = ["arrows", "vim", "wasd"]
        .map(|name| resolve(&[&Layer::of(Setting::Keys.read(name))]).unwrap().preferences.bindings);
    let mut expected = String::new();
    for command in Command::all() {
        let (name, meaning) = (command.name(), command.meaning());
        let keys = layouts.each_ref().map(|layout| {
            layout.keys(command).map(|key| format!("`{key}`")).collect::<Vec<_>>().join(" ")
        });
        writeln!(expected, "| {meaning} | `{name}` | {} |", keys.join(" | ")).unwrap();
    }
    assert!(page.contains(&expected), "docs/keys.md should hold:\n{expected}");
}

#[test]
fn the_last_of_two_opposite_flags_wins() {
    let hold = |words: [&str; 3]| {
        let mut flags = Layer::default();
        flags::read(&command(&store::Paths::default()).get_matches_from(words), &mut flags)
            .unwrap();
        flags.value(Setting::Hold).unwrap().clone()
    };
    assert_eq!(
        [hold(["tetris", "--hold", "--no-hold"]), hold(["tetris", "--no-hold", "--hold"])],
        [Value::Hold(false), Value::Hold(true)]
    );
}

#[test]
fn shorthands_stand_for_flags_and_a_wrong_one_says_what_to_type() {
    let opened = |line: &str| {
        let (mut store, words) = (Store::default(), ["tetris"].into_iter().chain(line.split(' ')));
        let matches = command(&store.paths).try_get_matches_from(words)?;
        let Request::Open(launch) =
            request(&Permitted::for_a_test(Cli::read(&matches)?), &mut store)?
        else {
            panic!("{line} prints")
        };
        anyhow::Ok(launch.layers.settings.setup.category().title())
    };
    for (line, title) in [
        ("sprint --size 12x18", "sprint, width 12, height 18"),
        ("--rules nes", "marathon, classic"),
        ("classic --das 50", "marathon, classic, handling modern"),
        ("sprint --theme flat bot", "sprint"),
        ("bot --size 6x9", "marathon, width 6, height 9"),
    ] {
        assert_eq!(opened(line).unwrap(), title);
    }
    for (line, advice) in [
        ("--speed 3", "--gravity"),
        ("--size 12", "12x18"),
        ("--size 3x18", "4 to 64"),
        ("scroes", "scores"),
        ("sprnit", "sprint"),
        ("sprint --mode ultra", "--mode"),
        #[cfg(unix)]
        ("--width 5 join", "--width: tetris join does not take this flag"),
        ("--lines 2 solve", "--lines: tetris solve does not take this flag"),
        ("--players 2 perfect", "--players: perfect has no use for it"),
        #[cfg(unix)]
        ("host --mode sprint --time 1m", "use --mode ultra"),
    ] {
        let error = opened(line).unwrap_err().to_string();
        assert!(error.contains(advice), "{error}");
    }
}
