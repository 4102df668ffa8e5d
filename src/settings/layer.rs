//! One source of settings, such as the flags or the config file.

use std::fmt::{self, Display};

use strum::VariantArray;

use super::preset::TETRIO_GARBAGE_DELAY;
use super::{Command, Key, Kind, Scope, Setting, Setup, Value};
use crate::board::Color;
use crate::game::Mode;
use crate::notation::{ambiguity, quoted};

/// Advice names the modes that use a flag only if there are no more than this.
const MODES_NAMED: usize = 4;

/// Where a value was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Flag,
    Options,
    File { name: String, line: usize },
}

/// A value that cannot be used, and where it came from.
#[derive(Debug)]
pub struct Refusal {
    origin: String,
    pub problem: String,
}

impl Refusal {
    /// A refusal for a problem that names its own origin, or has none.
    pub(super) fn new(problem: impl Display) -> Self {
        Self { origin: String::new(), problem: problem.to_string() }
    }

    fn of(setting: Setting, origin: &Origin, problem: impl Display) -> Self {
        let key = setting.key();
        let origin = match origin {
            Origin::Flag => format!("--{key}: "),
            Origin::Options => format!("{key}: "),
            Origin::File { name, line } => format!("{name}: line {line}: {key}: "),
        };
        Self { origin, problem: problem.to_string() }
    }

    fn not_allowed(setting: Setting, origin: &Origin, text: &str) -> Self {
        let unit =
            if setting.kind() == Kind::Time { " (a bare number is milliseconds)" } else { "" };
        let advice = format!("{} is not allowed; use {}{unit}", quoted(text), setting.allowed());
        Self::of(setting, origin, ambiguity(text).unwrap_or(advice))
    }
}

impl Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", self.origin, self.problem)
    }
}

impl std::error::Error for Refusal {}

/// A value, and where it came from.
#[derive(Clone)]
pub struct Assignment {
    pub value: Value,
    pub origin: Origin,
    /// The only mode that the value is for.
    pub mode: Option<Mode>,
}

impl Assignment {
    pub fn new(value: Value, origin: Origin) -> Self {
        Self { value, origin, mode: None }
    }

    /// Parses text from a flag, a file or the options.
    pub fn read(setting: Setting, text: &str, origin: Origin) -> Result<Self, Refusal> {
        match setting.read(text) {
            Some(value) => Ok(Self::new(value, origin)),
            None => Err(Refusal::not_allowed(setting, &origin, text)),
        }
    }

    pub fn setting(&self) -> Setting {
        self.value.setting()
    }

    pub fn error(&self, problem: impl Display) -> Refusal {
        Refusal::of(self.setting(), &self.origin, problem)
    }

    pub(super) fn not_allowed(&self) -> Refusal {
        Refusal::not_allowed(self.setting(), &self.origin, &self.value.to_string())
    }
}

/// The keys that someone has chosen for a command, in place of the layout's.
#[derive(Clone)]
pub(super) struct ChosenKeys {
    /// Which of two players at one keyboard the keys are for, if they are for either.
    pub player: Option<usize>,
    pub command: Command,
    pub keys: Vec<Key>,
}

/// A change made in the options.
#[derive(Clone)]
pub enum Edit {
    Set {
        value: Value,
        mode: Option<Mode>,
    },
    /// Goes back to the default.
    Reset {
        setting: Setting,
        mode: Option<Mode>,
    },
    /// With `None`, the command goes back to the layout's keys.
    Bind(Command, Option<Vec<Key>>),
}

impl Edit {
    /// A change to a setting, made while `mode` is the one chosen.
    pub fn set(value: Value, mode: Mode) -> Self {
        let mode = value.setting().is_per_mode().then_some(mode);
        Self::Set { value, mode }
    }

    pub fn reset(setting: Setting, mode: Mode) -> Self {
        Self::Reset { setting, mode: setting.is_per_mode().then_some(mode) }
    }

    /// The setting that it changes, unless it changes keys.
    pub fn setting(&self) -> Option<Setting> {
        match self {
            Self::Set { value, .. } => Some(value.setting()),
            Self::Reset { setting, .. } => Some(*setting),
            Self::Bind(..) => None,
        }
    }
}

#[derive(Clone, Default)]
pub struct Layer {
    /// Assignments for one mode come last, so that they win.
    pub assignments: Vec<Assignment>,
    pub(super) bindings: Vec<ChosenKeys>,
    pub(super) colors: Vec<(char, Color)>,
}

impl Layer {
    /// A layer of values that were chosen in the game itself.
    pub fn of(values: impl IntoIterator<Item = Value>) -> Self {
        let mut layer = Self::default();
        for value in values {
            layer.set(value, Origin::Options);
        }
        layer
    }

    /// The layer for a new game like this one, by today's rules even if it is an older release's.
    pub fn like(setup: &Setup) -> Self {
        let is_kept = |value: &Value| match value {
            // A preset has set this, and a replay does not say which preset it had.
            Value::GarbageDelay(delay) => *delay == TETRIO_GARBAGE_DELAY,
            value => value.setting().scope() != Scope::Internal,
        };
        Self::of(setup.recorded_values().filter(is_kept))
    }

    pub fn set(&mut self, value: Value, origin: Origin) {
        self.assign(Assignment::new(value, origin));
    }

    pub fn assign(&mut self, new: Assignment) {
        self.assignments.retain(|old| old.setting() != new.setting() || old.mode != new.mode);
        self.assignments.push(new);
        self.assignments.sort_by_key(|assigned| assigned.mode.is_some());
    }

    pub fn remove(&mut self, setting: Setting) {
        self.assignments.retain(|assigned| assigned.setting() != setting);
    }

    /// Removes the values that apply in this mode, and leaves those of other modes.
    pub(super) fn unset(&mut self, setting: Setting, mode: Option<Mode>) {
        let applies = |old: &Assignment| old.mode.is_none() || old.mode == mode;
        self.assignments.retain(|old| old.setting() != setting || !applies(old));
    }

    pub fn value(&self, setting: Setting) -> Option<&Value> {
        let assigned = self.assignments.iter().rfind(|assigned| assigned.setting() == setting)?;
        Some(&assigned.value)
    }

    pub fn has(&self, setting: Setting) -> bool {
        self.value(setting).is_some()
    }

    /// Gives this mode each value that could belong to one mode and does not yet.
    pub fn tie_to(&mut self, mode: Mode) {
        for assigned in &mut self.assignments {
            if assigned.setting().is_per_mode() {
                assigned.mode.get_or_insert(mode);
            }
        }
    }

    /// Whether the layer says anything about which game to play.
    pub fn chooses_a_game(&self) -> bool {
        self.assignments.iter().any(|assigned| assigned.setting().scope() != Scope::Personal)
    }

    /// The command that this layer itself gives the key to, in a game for one or for two.
    pub fn owner(&self, key: Key, is_for_two: bool) -> Option<Command> {
        let mut alike = self.bindings.iter().filter(|chosen| chosen.player.is_some() == is_for_two);
        alike.find(|chosen| chosen.keys.contains(&key)).map(|chosen| chosen.command)
    }

    /// Refuses what the mode would ignore, which in a flag can only be a mistake.
    pub fn check_used(&self, setup: &Setup) -> Result<(), Refusal> {
        let Some(unused) = self.assignments.iter().find(|one| !setup.uses(one.setting())) else {
            return Ok(());
        };
        let users = Mode::VARIANTS.iter().filter(|&&mode| unused.setting().is_used_in(mode));
        let names: Vec<_> = users.map(|mode| mode.name()).collect();
        let advice = if names.len() <= MODES_NAMED {
            format!("use --mode {}", names.join(" or "))
        } else {
            "choose another mode".into()
        };
        Err(unused.error(format!("{} has no use for it; {advice}", setup.rules.mode.name())))
    }

    pub fn edit(&mut self, edit: &Edit) {
        match edit.clone() {
            Edit::Set { value, mode } => {
                self.assign(Assignment { value, origin: Origin::Options, mode });
            }
            Edit::Reset { setting, mode } => self.unset(setting, mode),
            Edit::Bind(command, keys) => {
                self.bindings.retain(|chosen| chosen.player.is_some() || chosen.command != command);
                self.bindings.extend(keys.map(|keys| ChosenKeys { player: None, command, keys }));
            }
        }
    }
}
