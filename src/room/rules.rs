//! A room's rules as text, and each seat's set-up under them.

use anyhow::{Result, ensure};

use super::protocol::MAX_TO_ROOM;
use crate::game::{Mode, Ticks};
use crate::replay::Header;
use crate::settings::{Category, Layer, PlayerHandling, Setting, Setup};

/// Solid rows start to rise in a battle that has lasted this long.
const SOLID_AFTER: Ticks = Ticks::seconds(180);

/// A round has to end, and to have a winner.
pub fn suits_a_room(mode: Mode) -> bool {
    mode.row().tops_out && mode.row().ranked_by.is_some()
}

pub fn write(setup: &Setup) -> Result<String> {
    let mode = setup.rules.mode;
    ensure!(suits_a_room(mode), "{} cannot be played in a room", mode.name());
    let mut alone = setup.clone();
    alone.players = 1;
    let text = Header::of_one_seat(alone).to_string();
    ensure!(
        text.len() < MAX_TO_ROOM / 2,
        "these rules are too long for a room; the limit is 16 KiB"
    );
    Ok(text)
}

/// Reads rules from another process, and checks that they suit a room.
pub fn read(text: &str) -> Result<Setup> {
    let header = Header::read("the room's rules", text)?;
    let setup = header.setup().changed(&Layer::default())?;
    write(&setup)?;
    Ok(setup)
}

pub fn for_seat(rules: &Setup, handling: &PlayerHandling, seed: u64) -> Setup {
    let mut setup = rules.dealt(seed, seed).with_handling(handling);
    let could_drag_on = setup.rules.mode.is_battle() && !setup.rules.has_rising_gravity();
    setup.rules.solid_after = could_drag_on.then_some(SOLID_AFTER);
    setup
}

/// The rules in a few words, with the seed if the host has chosen it. Each bot has its own level,
/// so the opponent is left out.
pub fn category(rules: &Setup) -> Category {
    rules.dealt(0, 0).category().omitting(&[Setting::Opponent])
}
