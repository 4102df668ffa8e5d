//! A small well in the options, for feeling the handling while it is tuned.

use super::Context;
use crate::game::Mode;
use crate::replay::{Header, Recording};
use crate::settings::{Group, Layer, Setting, Setup, Value};
use crate::stage::{Driver, Stage};

const HEIGHT: i32 = 12;

/// A game that never ends, with the player's handling as it stands.
pub fn start(cx: &Context) -> Option<Box<Stage>> {
    let handling = Setting::public().filter(|setting| setting.group() == Group::Handling);
    let handling = handling.filter_map(|setting| cx.setup().value(setting));
    let changes = Layer::of(handling.chain([Value::Mode(Mode::Zen), Value::Height(HEIGHT)]));
    let setup = Setup::default().changed(&changes).ok()?.for_keyboard(cx.releases);
    let mut stage = Stage::new(Recording::new(Header::local(setup)), |_| Driver::keys());
    stage.resume(cx.now());
    Some(stage.into())
}
