//! How the sources of settings stack up into [`Settings`] that can be played.

use std::sync::Arc;

use super::{Access, Assignment, Bindings, Edit, Layer, Origin, Refusal, Setting, Settings, Value};
use crate::game::{Curve, Lock, Rules, Speed};

/// The two sources of a player's settings, and the settings that they give.
#[derive(Clone)]
pub struct Layers {
    pub config: Layer,
    /// What is chosen on the title is here too, so that it stays out of the config.
    pub flags: Layer,
    pub settings: Arc<Settings>,
    /// The files that the config named at launch, which the options can come back to.
    pub(super) files: Vec<Value>,
    pub access: Access,
}

impl Layers {
    pub fn new(config: Layer, mut flags: Layer, access: Access) -> Result<Self, Refusal> {
        access.check_all(&config)?;
        access.check_all(&flags)?;
        let settings = Arc::new(resolve(&[&config, &flags])?);
        flags.tie_to(settings.setup.rules.mode);
        let values = config.assignments.iter().map(|assigned| &assigned.value);
        let files = values.filter(|value| value.is_from_a_file()).cloned().collect();
        Ok(Self { config, flags, settings, files, access })
    }

    pub fn with_flags(&self, flags: Layer) -> Result<Self, Refusal> {
        self.access.check_all(&flags)?;
        let settings = resolve(&[&self.config, &flags])?.into();
        Ok(Self { flags, settings, ..self.clone() })
    }

    /// These layers with other values, as flags would set them.
    pub fn with(&self, changes: impl IntoIterator<Item = Value>) -> Result<Self, Refusal> {
        let mut flags = self.flags.clone();
        for value in changes {
            flags.set(value, Origin::Options);
        }
        self.with_flags(flags)
    }

    /// These layers with a change to the config. The change applies now, whatever the flags say,
    /// and it leaves a config that works without them.
    pub fn edited(&self, edit: &Edit) -> Result<Self, Refusal> {
        let mut edited = self.clone();
        edited.config.edit(edit);
        self.access.check_all(&edited.config)?;
        resolve(&[&edited.config])?;
        let mut flags = self.flags.clone();
        if let Some(setting) = edit.setting()
            && let Edit::Set { mode, .. } | Edit::Reset { mode, .. } = *edit
        {
            // A preset among the flags would hide the config's new value.
            if flags.has(Setting::Rules) && setting != Setting::Rules {
                flags.edit(edit);
            } else {
                flags.unset(setting, mode);
            }
        }
        edited.with_flags(flags)
    }

    pub fn has(&self, setting: Setting) -> bool {
        self.config.has(setting) || self.flags.has(setting)
    }
}

/// The assignments that count, from the weakest to the strongest.
pub struct Assigned<'a>(Vec<&'a Assignment>);

impl Assigned<'_> {
    pub fn winner(&self, setting: Setting) -> Option<&Assignment> {
        self.0.iter().rfind(|assigned| assigned.setting() == setting).copied()
    }

    pub fn has(&self, setting: Setting) -> bool {
        self.winner(setting).is_some()
    }
}

/// Stacks layers on the defaults, later over earlier, and checks that the result can be played.
pub fn resolve(layers: &[&Layer]) -> Result<Settings, Refusal> {
    let mut settings = Settings::default();
    let assigned = stack(layers, &mut settings)?;
    settings.setup.rules.fit_to_mode();
    for setting in Setting::all() {
        if let Some(winner) = assigned.winner(setting) {
            (setting.row().finish)(winner, &assigned, &mut settings)?;
        }
    }
    check_conflicts(&settings.setup.rules, &assigned)?;
    let preferences = &mut settings.preferences;
    preferences.bindings = Bindings::of(preferences.key_preset);
    for chosen in layers.iter().flat_map(|layer| &layer.bindings) {
        match chosen.player {
            Some(player) => preferences.two_players.bind(player, chosen.command, &chosen.keys),
            None => preferences.bindings.bind(chosen.command, &chosen.keys),
        }
    }
    Ok(settings)
}

fn stack<'a>(layers: &[&'a Layer], settings: &mut Settings) -> Result<Assigned<'a>, Refusal> {
    // The mode comes first, since it decides which of the other values apply.
    if let Some(mode) = layers.iter().rev().find_map(|layer| layer.value(Setting::Mode)) {
        mode.apply(settings);
    }
    let mode = settings.setup.rules.mode;
    let last_preset = layers.iter().rposition(|layer| layer.has(Setting::Rules));
    let mut assigned = Vec::new();
    for (index, layer) in layers.iter().enumerate() {
        if Some(index) == last_preset
            && !mode.has_fixed_rules()
            && let Some(Value::Rules(preset)) = layer.value(Setting::Rules)
        {
            preset.apply(&mut settings.setup);
        }
        for assignment in &layer.assignments {
            let is_for_this_mode = assignment.mode.is_none_or(|only| only == mode);
            if is_for_this_mode && !assignment.setting().is_fixed_in(mode) {
                assignment.value.apply(settings);
                assigned.push(assignment);
            }
        }
        // Asking for today's pieces overrides a seed from an earlier layer.
        if settings.setup.daily && layer.has(Setting::Daily) && !layer.has(Setting::Seed) {
            settings.setup.seed = None;
        }
        settings.preferences.look.colors.extend(&layer.colors);
    }
    Ok(Assigned(assigned))
}

/// Refuses a combination that cannot work, and blames the first of its settings that has been set.
fn check_conflicts(rules: &Rules, assigned: &Assigned) -> Result<(), Refusal> {
    let refuse = |suspects: &[Setting], problem: &str| match suspects
        .iter()
        .find_map(|&setting| assigned.winner(setting))
    {
        Some(blamed) => Err(blamed.error(problem)),
        None => Err(Refusal::new(problem)),
    };
    if rules.level == 0 && rules.curve != Curve::Nes {
        let problem = "only the nes curve has a level 0; start at 1, or use the classic rules";
        refuse(&[Setting::Level, Setting::Curve], problem)
    } else if rules.lock == Lock::Fall && rules.speed_at(rules.level) == Speed::Instant {
        let problem = "with lock fall and instant gravity, a piece locks before it can move";
        refuse(&[Setting::Lock, Setting::Gravity], problem)
    } else if rules.mode.makes_its_board() && rules.board.is_some() {
        let problem = format!("{} makes its own board; choose another mode", rules.mode.name());
        refuse(&[Setting::Board], &problem)
    } else if rules.finite_queue && rules.queue.is_empty() {
        refuse(&[Setting::FiniteQueue], "there are no pieces to deal; give a queue")
    } else {
        Ok(())
    }
}
