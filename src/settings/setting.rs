//! What the table says of each setting, and the macro that turns its rows into code.

use strum::{IntoStaticStr, VariantArray};

use super::format::{Description, Format, Kind, Switch};
use super::resolve::Assigned;
use super::{Assignment, Refusal, Setting, Settings, Setup, Value};
use crate::game::Mode;
use crate::notation::word;

/// The heading that a setting stands under, in the help and the options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum Group {
    Game,
    Rules,
    Handling,
    Look,
    Practice,
    Together,
    Engines,
}

impl Group {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The setting is part of a replay, and games that differ in it are ranked apart.
    Ranked,
    /// The setting is part of a replay.
    Recorded,
    /// The setting is part of a replay, but the game sets it. It has no flag, config key or option.
    Internal,
    /// The setting chooses others for a new game, and is not kept itself.
    Shorthand,
    /// The setting is one of the player's preferences.
    Personal,
}

impl Scope {
    pub fn is_recorded(self) -> bool {
        matches!(self, Self::Ranked | Self::Recorded | Self::Internal)
    }
}

/// One row of the table. The macro fills in the fields up to `get_in_setup`, and the few rows that
/// need any of the rest give them by name.
pub(super) struct Row {
    pub group: Group,
    pub scope: Scope,
    pub help: &'static str,
    pub describe: fn() -> Description,
    pub read: fn(&str) -> Option<Value>,
    pub get: fn(&Settings) -> Value,
    pub get_in_setup: fn(&Setup) -> Option<Value>,
    pub used_in: fn(Mode) -> bool,
    /// Each mode has a value of its own.
    pub is_per_mode: bool,
    /// Works out what depends on other settings, once they are all set.
    pub finish: fn(&Assignment, &Assigned, &mut Settings) -> Result<(), Refusal>,
    /// Gives one spelling to all the values that play alike.
    pub canonical: Option<fn(&Setup) -> String>,
    /// A table of scores names the setting even at its default.
    pub is_always_named: bool,
}

pub(super) const PLAIN: Row = Row {
    group: Group::Game,
    scope: Scope::Personal,
    help: "",
    describe: || Switch.describe(),
    read: |_| None,
    get: |_| Value::Bell(false),
    get_in_setup: |_| None,
    used_in: |_| true,
    is_per_mode: false,
    finish: |_, _, _| Ok(()),
    canonical: None,
    is_always_named: false,
};

impl Setting {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Self::VARIANTS.iter().copied()
    }

    /// The settings that a player can set.
    pub fn public() -> impl Iterator<Item = Self> + Clone {
        Self::all().filter(|setting| setting.scope() != Scope::Internal)
    }

    /// The setting that someone means by this word, if there is one.
    pub fn named(key: &str) -> Option<Self> {
        let key = word(key);
        Self::all().find(|setting| setting.key() == key)
    }

    /// The name of its flag, and its key in a config or a replay.
    pub fn key(self) -> &'static str {
        self.into()
    }

    pub fn group(self) -> Group {
        self.row().group
    }

    pub fn scope(self) -> Scope {
        self.row().scope
    }

    /// Whether each player has their own value of it, even in a room.
    pub fn is_handling(self) -> bool {
        self.group() == Group::Handling && self.scope() == Scope::Recorded
    }

    pub fn help(self) -> &'static str {
        self.row().help
    }

    pub fn kind(self) -> Kind {
        (self.row().describe)().kind
    }

    /// What it accepts, in words.
    pub fn allowed(self) -> String {
        (self.row().describe)().allowed
    }

    /// The values that the options offer, in order.
    pub fn steps(self) -> Vec<Value> {
        (self.row().describe)().steps.iter().filter_map(|step| self.read(step)).collect()
    }

    pub fn is_per_mode(self) -> bool {
        self.row().is_per_mode
    }

    pub fn is_used_in(self, mode: Mode) -> bool {
        (self.row().used_in)(mode) && !self.is_fixed_in(mode)
    }

    /// Whether the mode has a value of its own for it, which hides the player's.
    pub fn is_fixed_in(self, mode: Mode) -> bool {
        match self {
            Self::Mode | Self::Lines | Self::Time | Self::Opponent => false,
            Self::Width => mode.has_fixed_rules() || mode.row().width.is_some(),
            Self::Rules | Self::GarbageDelay => mode.has_fixed_rules(),
            _ => mode.has_fixed_rules() && self.scope() == Scope::Ranked,
        }
    }

    /// Parses a value as a player writes it. [`Assignment::read`] also says what is wrong with one.
    pub fn read(self, text: &str) -> Option<Value> {
        (self.row().read)(text)
    }
}

impl Value {
    pub fn is_blank(&self) -> bool {
        matches!(self.setting().kind(), Kind::Text(_)) && self.to_string().is_empty()
    }
}

/// A row is a name with the type of its value, a group, a scope, a field of [`Settings`], a format,
/// the help, and then any other fields of [`Row`] by name. The key is the name in kebab case.
macro_rules! settings {
    ($($name:ident($type:ty), $group:ident, $scope:ident, $part:ident.$($field:ident).+,
        $format:expr, $help:literal $(, $extra:ident: $value:expr)*;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
        #[strum(serialize_all = "kebab-case")]
        pub enum Setting {
            $($name),*
        }

        /// A setting, with a value for it.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Value {
            $($name($type)),*
        }

        static ROWS: &[Row] = &[$(Row {
            group: Group::$group,
            scope: Scope::$scope,
            help: $help,
            describe: || Format::<$type>::describe(&$format),
            read: |text| $format.read(text).map(Value::$name),
            get: |settings| Value::$name(Clone::clone(&settings.$part.$($field).+)),
            get_in_setup: settings!(@in $part, $name, $($field).+),
            $($extra: $value,)*
            ..PLAIN
        }),*];

        impl Value {
            pub fn setting(&self) -> Setting {
                match self {
                    $(Self::$name(_) => Setting::$name),*
                }
            }

            pub(super) fn apply(&self, settings: &mut Settings) {
                match self {
                    $(Self::$name(value) => settings.$part.$($field).+ = Clone::clone(value)),*
                }
            }

            /// How large a number, a time or a speed is. A word has no size.
            pub(super) fn size(&self) -> Option<f64> {
                match self {
                    $(Self::$name(value) => $format.size(value)),*
                }
            }
        }

        /// The value alone, as a player would write it.
        impl std::fmt::Display for Value {
            fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                match self {
                    $(Self::$name(value) => out.pad(&$format.show(value))),*
                }
            }
        }
    };
    (@in setup, $name:ident, $($field:ident).+) => {
        |setup| Some(Value::$name(Clone::clone(&setup.$($field).+)))
    };
    (@in preferences, $name:ident, $($field:ident).+) => {
        |_| None
    };
}

pub(super) use settings;
