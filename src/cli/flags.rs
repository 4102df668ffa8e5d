//! A flag for each row of the settings table, and `--size` for two of them at once.

use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint};
use strum::VariantArray;

use crate::settings::{Assignment, Group, Layer, Origin, Refusal, Scope, Setting, Settings};

/// This lets a command choose its settings, with `#[command(settings = ...)]`.
pub trait SettingFlags {
    fn settings(self, is_wanted: fn(Setting) -> bool) -> Self;
}

impl SettingFlags for Command {
    fn settings(mut self, is_wanted: fn(Setting) -> bool) -> Self {
        let defaults = Settings::default();
        for &group in Group::VARIANTS {
            self = self.next_help_heading(group.name());
            for setting in
                Setting::public().filter(|&setting| setting.group() == group && is_wanted(setting))
            {
                self = self.args(flags(setting, &defaults.value(setting).to_string()));
                if setting == Setting::Height {
                    self = self.arg(size());
                }
            }
        }
        self
    }
}

pub fn is_personal(setting: Setting) -> bool {
    setting.scope() == Scope::Personal
}

/// Every flag yields text for the setting itself to read, so a flag and a config key agree.
fn flags(setting: Setting, default: &str) -> Vec<Arg> {
    let key = setting.key();
    let help = setting.help();
    let flag = Arg::new(key).long(key);
    let Some(placeholder) = setting.kind().placeholder() else {
        let off = format!("no-{key}");
        let default = if default == "true" { "on" } else { "off" };
        let giving =
            |flag: Arg, value| flag.action(ArgAction::Set).num_args(0).default_missing_value(value);
        return vec![
            giving(flag, "true").overrides_with(&off).help(format!("{help} [default: {default}]")),
            giving(Arg::new(&off).long(off), "false").help("Turn that off"),
        ];
    };
    let default = if default.is_empty() { String::new() } else { format!(" [default: {default}]") };
    let hint = if setting.may_name_a_file() { ValueHint::FilePath } else { ValueHint::Other };
    let flag = flag.value_name(placeholder).allow_negative_numbers(true).value_hint(hint);
    let flag = flag.help(format!("{help} [{}]{default}", setting.allowed()));
    vec![if setting == Setting::Seed { flag.conflicts_with(Setting::Daily.key()) } else { flag }]
}

fn size() -> Arg {
    let flag = Arg::new("size").long("size").value_name("WxH").value_parser(Layer::of_size);
    flag.conflicts_with_all([Setting::Width.key(), Setting::Height.key()])
        .help("Columns and rows at once, as in 12x18")
}

/// Adds the settings that were typed to the layer.
pub fn read(matches: &ArgMatches, layer: &mut Layer) -> Result<(), Refusal> {
    let typed = |id: &str| matches.try_get_one::<String>(id).ok().flatten();
    for setting in Setting::public() {
        let key = setting.key();
        if let Some(text) = typed(key).or_else(|| typed(&format!("no-{key}"))) {
            layer.assign(Assignment::read(setting, text, Origin::Flag)?);
        }
    }
    if let Ok(Some(size)) = matches.try_get_one::<Layer>("size") {
        for assigned in &size.assignments {
            layer.assign(assigned.clone());
        }
    }
    Ok(())
}
