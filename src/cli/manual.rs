//! `tetris completions` and `tetris man`, which describe the command line to other programs.

use anyhow::Result;
use clap_complete::Shell;

use super::command::command;
use crate::settings::{Kind, Setting, Value};
use crate::store::Paths;

pub fn completions(shell: Shell, paths: &Paths) -> Result<String> {
    let mut command = command(paths);
    // Only here does clap learn the words. In play the settings read them, in any spelling.
    for setting in Setting::public().filter(|setting| setting.kind() == Kind::Name) {
        let words: Vec<_> = setting.steps().iter().map(Value::to_string).collect();
        command = command.mut_arg(setting.key(), |flag| flag.value_parser(words));
    }
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "tetris", &mut script);
    Ok(String::from_utf8(script)?)
}

pub fn page() -> Result<String> {
    // The page may be installed for everyone, so it names nobody's folders.
    let paths = &Paths {
        config: Some("$XDG_CONFIG_HOME/tetris/config.toml".into()),
        data: Some("$XDG_DATA_HOME/tetris".into()),
    };
    let mut page = Vec::new();
    clap_mangen::Man::new(command(paths)).section("6").render(&mut page)?;
    Ok(String::from_utf8(page)?)
}
