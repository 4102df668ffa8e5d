//! The games on offer on the title, and the memory of what was last chosen there.

use strum::VariantArray;

use crate::game::Mode;
use crate::settings::{
    Layers, Origin, Preset, Refusal, Scope, Setting, Settings, Setup, Value, resolve,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Card {
    Mode(Mode),
    /// These two are the default mode, with other rules or another deal.
    Classic,
    Daily,
}

impl Card {
    pub fn all() -> Vec<Self> {
        let modes = Mode::VARIANTS.iter().copied().map(Self::Mode);
        modes.chain([Self::Classic, Self::Daily]).collect()
    }

    /// A mode for training lives under Train, and has a card only when a flag or the options chose it.
    pub fn on_the_title(chosen: Self) -> Vec<Self> {
        let is_training = |card| matches!(card, Self::Mode(mode) if mode.row().is_training);
        let mut cards = Self::all();
        cards.retain(|&card| !is_training(card));
        if is_training(chosen) {
            cards.push(chosen);
        }
        cards
    }

    pub fn of(setup: &Setup) -> Self {
        match setup.rules.mode {
            mode if mode == Mode::default() && setup.preset == Preset::Classic => Self::Classic,
            mode if mode == Mode::default() && setup.daily => Self::Daily,
            mode => Self::Mode(mode),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Mode(mode) => mode.name(),
            Self::Classic => "classic",
            Self::Daily => "daily",
        }
    }

    /// The layers with this card chosen in place of the present one. Rules and a daily deal that
    /// were asked for in some other way stay, except where they would make another card.
    pub fn chosen_in(self, layers: &Layers) -> Result<Layers, Refusal> {
        let before = Self::of(&layers.settings.setup);
        if self == before {
            return Ok(layers.clone());
        }
        let mode = if let Self::Mode(mode) = self { mode } else { Mode::default() };
        let mut flags = layers.flags.clone();
        flags.set(Value::Mode(mode), Origin::Options);
        // The levels of classic are not those of the other games.
        if self == Self::Classic || before == Self::Classic {
            flags.remove(Setting::Level);
        }
        let marathons = [
            (Self::Classic, Value::Rules(Preset::Classic), Value::Rules(Preset::Modern)),
            (Self::Daily, Value::Daily(true), Value::Daily(false)),
        ];
        for (card, on, off) in marathons {
            let is_on = |settings: &Settings| settings.value(on.setting()) == on;
            if self == card {
                flags.set(on, Origin::Options);
            } else if (before == card || mode == Mode::default()) && is_on(&layers.settings) {
                flags.remove(on.setting());
                if resolve(&[&layers.config]).is_ok_and(|configured| is_on(&configured)) {
                    flags.set(off, Origin::Options);
                }
            }
        }
        layers.with_flags(flags)
    }
}

/// What has been chosen on the title, with a line for each setting. A line has the config's value
/// too, so that a later change to the config wins.
pub fn memory(layers: &Layers) -> String {
    let mut memory = String::new();
    for chosen in &layers.flags.assignments {
        let setting = chosen.setting();
        if chosen.origin == Origin::Options && is_remembered(setting) {
            let configured = layers.config.value(setting).map(Value::to_string).unwrap_or_default();
            memory += &format!("{}\t{}\t{configured}\n", setting.key(), chosen.value);
        }
    }
    memory
}

/// The layers with the choices of an earlier run, if there are any and they still work.
pub fn recalled(layers: &Layers, memory: &str) -> Option<Layers> {
    let mut choices = Vec::new();
    for line in memory.lines() {
        if let [key, chosen, configured] = Vec::from_iter(line.split('\t'))[..]
            && let Some(setting) = Setting::named(key).filter(|&setting| is_remembered(setting))
            && setting.read(configured).as_ref() == layers.config.value(setting)
        {
            choices.push(setting.read(chosen)?);
        }
    }
    if choices.is_empty() { None } else { layers.with(choices).ok() }
}

fn is_remembered(setting: Setting) -> bool {
    let is_a_rule = matches!(setting.scope(), Scope::Ranked | Scope::Shorthand);
    is_a_rule && !setting.may_name_a_file() && !setting.is_per_mode()
}
