//! An asciicast (version 2) of a replay: the viewer's frames, drawn on a clock that does not wait.

use anyhow::{Result, ensure};
use ratatui::layout::Size;
use serde_json::json;

use super::FRAME;
use super::frames::FrameWriter;
use crate::app::{App, Window};
use crate::game::{Ticks, Uptime};
use crate::settings::{Charset, Depth};
use crate::ui::{self, Abilities};

const LONGEST_GAME_MINUTES: u64 = 60;
const MOST_MIB: usize = 16;
const LEAST_SIZE: Size = Size::new(80, 24);
/// The last picture stays this long, so that a GIF does not start again at once.
const LAST_LOOK: Ticks = Ticks::seconds(2);
const ABILITIES: Abilities = Abilities { depth: Depth::True, charset: Charset::Unicode };
const HIDE_CURSOR: &str = "\x1b[?25l";

/// Records an app that is showing a replay of this length, until nothing more moves.
pub fn cast(app: &mut App, length: Ticks) -> Result<String> {
    ensure!(
        length <= Ticks::seconds(60 * LONGEST_GAME_MINUTES),
        "the limit is a game of {LONGEST_GAME_MINUTES} minutes"
    );
    let size = ui::size_needed(app, ABILITIES, LEAST_SIZE);
    app.cx.window = Window { columns: size.width, rows: size.height };
    let mut cast =
        format!("{}\n", json!({"version": 2, "width": size.width, "height": size.height}));
    let mut now = Uptime::default();
    let mut frames = FrameWriter::default();
    cast += &event(now, HIDE_CURSOR);
    loop {
        app.advance(now);
        let frame = frames.frame(size, |buffer| ui::draw(app, ABILITIES, buffer));
        if !frame.is_empty() {
            cast += &event(now, &frame);
        }
        ensure!(cast.len() <= MOST_MIB << 20, "the limit is a cast of {MOST_MIB} MiB");
        match app.next_due() {
            Some(due) => now = due.max(now + FRAME),
            None => break,
        }
    }
    let give_back = format!("\x1b[m\x1b[{}H\x1b[?25h", size.height);
    Ok(cast + &event(now + LAST_LOOK, &give_back))
}

fn event(at: Uptime, output: &str) -> String {
    let seconds = at.0 as f64 / 1000.0;
    format!("{}\n", json!([seconds, "o", output]))
}
