//! The named sets of rules.

use strum::{EnumString, IntoStaticStr, VariantArray};

use super::resolve::Assigned;
use super::{Assignment, Origin, Refusal, Setting, Settings, Setup};
use crate::board::{Rotation, Spins};
use crate::game::{
    AttackTable, Curve, EntryDelay, Handling, Lock, Randomizer, Rules, Scoring, SoftDrop, Speed,
    Ticks, TopOut,
};

pub(super) const TETRIO_GARBAGE_DELAY: Ticks = Ticks::frames(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Preset {
    Modern,
    #[strum(to_string = "classic", serialize = "nes")]
    Classic,
    Arcade,
    #[strum(to_string = "tetrio", serialize = "tetr.io")]
    Tetrio,
}

impl Preset {
    /// A player's own handling and ghost are kept, unless this preset has its own.
    pub(super) fn apply(self, setup: &mut Setup) {
        let modern = without_presets(setup.rules.clone());
        if self == Self::Classic {
            setup.ghost = false;
        }
        setup.rules = match self {
            Self::Modern => modern,
            Self::Classic => Rules {
                rotation: Rotation::Nes,
                randomizer: Randomizer::Nes,
                scoring: Scoring::Nes,
                curve: Curve::Nes,
                level: 0,
                lock: Lock::Fall,
                next: 1,
                hold: false,
                hard_drop: false,
                handling: Handling::Nes,
                das: Ticks::nes_frames(16),
                arr: Ticks::nes_frames(6),
                soft_drop: SoftDrop::Nes,
                entry_delay: EntryDelay::Nes,
                clear_delay: Some(Ticks::nes_frames(18)),
                ..modern
            },
            Self::Arcade => Rules {
                rotation: Rotation::Ars,
                randomizer: Randomizer::History,
                lock: Lock::Step,
                next: 1,
                hold: false,
                entry_delay: EntryDelay::Fixed(Ticks(500)),
                gravity: Some(Speed::Instant),
                ..modern
            },
            Self::Tetrio => Rules {
                rotation: Rotation::SrsPlus,
                spins: Spins::All,
                attack: AttackTable::Tetrio,
                curve: Curve::Tetrio,
                top_out: TopOut::Blocked,
                garbage_delay: TETRIO_GARBAGE_DELAY,
                ..modern
            },
        };
    }
}

/// Puts back each ranked rule that some preset changes.
fn without_presets(rules: Rules) -> Rules {
    let default = Rules::default();
    Rules {
        gravity: default.gravity,
        rotation: default.rotation,
        spins: default.spins,
        attack: default.attack,
        randomizer: default.randomizer,
        scoring: default.scoring,
        curve: default.curve,
        level: default.level,
        lock: default.lock,
        next: default.next,
        hold: default.hold,
        hard_drop: default.hard_drop,
        handling: default.handling,
        entry_delay: default.entry_delay,
        clear_delay: default.clear_delay,
        garbage_delay: default.garbage_delay,
        // A strict top-out is the player's choice, since no preset sets it.
        top_out: if rules.top_out == TopOut::Strict { TopOut::Strict } else { default.top_out },
        ..rules
    }
}

/// A player's own speeds outlast a preset, wherever it was named. NES handling has no use for them,
/// so a flag that gives one asks for modern handling too.
pub(super) fn keep_chosen_speed(
    speed: &Assignment,
    assigned: &Assigned,
    settings: &mut Settings,
) -> Result<(), Refusal> {
    if speed.origin == Origin::Flag && !assigned.has(Setting::Handling) {
        settings.setup.rules.handling = Handling::Modern;
    }
    speed.value.apply(settings);
    Ok(())
}
