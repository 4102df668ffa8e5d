//! `tetris edit`: the board editor, on a fumen, a board file or the last position.

use std::path::Path;

use anyhow::{Result, ensure};
use clap::Args;

use super::flags::SettingFlags;
use super::launch::{Request, open};
use crate::app::Opening;
use crate::game::Mode;
use crate::settings::{Assignment, Group, Layer, Layers, Origin, Setting, Value};
use crate::store::Store;

#[derive(Args)]
#[command(allow_negative_numbers = true, settings = is_for_the_editor)]
pub struct Edit {
    /// A fumen or its link, or a board file [default: the last position]
    #[arg(value_name = "FUMEN|FILE")]
    position: Option<String>,
}

fn is_for_the_editor(setting: Setting) -> bool {
    use Setting::{Board, Gravity, Height, Held, Page, Queue, Width};
    matches!(setting, Width | Height | Gravity | Board | Page | Queue | Held)
        || matches!(setting.group(), Group::Rules | Group::Handling | Group::Look)
}

impl Edit {
    pub(super) fn request(&self, mut flags: Layer, store: &Store) -> Result<Request> {
        if let Some(position) = &self.position {
            ensure!(!flags.has(Setting::Board), "--board: give the position only once");
            let board = Assignment::read(Setting::Board, position, Origin::Flag)?;
            store.access.check(&board)?;
            flags.assign(board);
        }
        store.read_named_files(&mut flags, Path::new(""))?;
        flags.fit_to_board();
        flags.set(Value::Mode(Mode::Zen), Origin::Options);
        let layers = Layers::new(store.read_config()?, flags.clone(), store.access)?;
        let mut setup = layers.settings.setup.clone();
        if !flags.chooses_a_position() {
            setup = store.with_last_position(&setup);
        }
        // The title is for ordinary games, so it gets none of the position.
        flags.remove_position();
        flags.remove(Setting::Mode);
        open(Opening::Editor(setup.into()), layers.with_flags(flags)?, store)
    }
}
