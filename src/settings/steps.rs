//! The values that the left and right keys go through, on the title and in the options.

use super::{Kind, Layers, Setting, Setup, Value};
use crate::game::{Rules, Side};

impl Layers {
    /// The values to one side of the present one, nearest first. Names go round, and numbers stop
    /// at their ends. The set-up may be a room's, in place of the player's.
    pub fn steps(&self, setting: Setting, setup: &Setup, side: Side) -> Vec<Value> {
        // A mode with a value of its own would hide the change, and pass it on to the others.
        if setting.is_fixed_in(setup.rules.mode) {
            return Vec::new();
        }
        let present = setup.value(setting).unwrap_or_else(|| self.settings.value(setting));
        let mut steps = setting.steps();
        if !steps.contains(&present) {
            insert_by_size(&mut steps, &present);
        }
        if setting == Setting::Gravity {
            sort_speeds(&mut steps, &setup.rules);
        }
        steps.extend(self.files.iter().filter(|file| file.setting() == setting).cloned());
        if side == Side::Left {
            steps.reverse();
        }
        let Some(place) = steps.iter().position(|step| *step == present) else { return steps };
        let mut onward = steps.split_off(place + 1);
        if matches!(setting.kind(), Kind::Switch | Kind::Name | Kind::Text(_)) {
            onward.extend(steps.drain(..place));
        }
        onward
    }
}

/// Puts a number or a time that was typed in its place among the steps.
fn insert_by_size(steps: &mut Vec<Value>, typed: &Value) {
    if typed.size().is_none() {
        return;
    }
    let first_above = steps.iter().position(|step| step.size() > typed.size());
    let after_the_last = steps.iter().rposition(|step| step.size().is_some()).map(|last| last + 1);
    steps.insert(first_above.or(after_the_last).unwrap_or(0), typed.clone());
}

/// Auto stands just after the speed that it starts at, so that to the right is always faster.
fn sort_speeds(steps: &mut [Value], rules: &Rules) {
    let auto = rules.curve.speed(rules.level).per_second().next_up().min(f64::MAX);
    let speed = |step: &Value| step.size().unwrap_or(auto);
    steps.sort_by(|one, other| speed(one).total_cmp(&speed(other)));
}
