//! The keys that work on the screen that help was asked from, as they are bound now.

use ratatui::prelude::*;

use super::canvas::{Canvas, centred, take_top, wrapped};
use super::hints::{BACK, Hint, SIDES, hint};
use crate::app::Screen;
use crate::board::Turn;
use crate::game::Action;
use crate::settings::{Command, Setup};

const COLUMN_WIDTH: usize = 35;
const NAME_WIDTH: usize = 21;

const IN_A_REPLAY: [Hint; 7] = [
    hint("space", "Pause"),
    hint("← →", "Seek"),
    hint("home end", "To either end"),
    hint("↑ ↓", "Speed"),
    hint(", .", "Step by a piece"),
    hint("enter", "Play on, unranked"),
    hint("esc", "Back"),
];
const ANYWHERE: [Hint; 3] =
    [hint("ctrl+c", "Quit"), hint("ctrl+z", "Suspend"), hint("ctrl+l", "Repaint")];

pub fn draw(canvas: &mut Canvas, area: Rect, about: Option<&Screen>, turns: usize) {
    let border = 4 + 4 * canvas.spacing();
    let width = area.width.min(2 * COLUMN_WIDTH as u16 + border);
    let lines = lines(canvas, about, width.saturating_sub(border));
    let area = centred(area, width, lines.len() as u16 + 4);
    let pages: Vec<_> = lines.chunks(area.height.saturating_sub(2).max(1).into()).collect();
    let area = &mut canvas.page(area, "Help", &[hint("↓", "more").when(pages.len() > 1), BACK]);
    take_top(area, (usize::from(area.height) > lines.len()).into());
    pages[turns % pages.len()].iter().for_each(|line| canvas.line(area, line.clone()));
}

fn lines(canvas: &Canvas, about: Option<&Screen>, width: u16) -> Vec<Line<'static>> {
    let bound = |command| Hint { keys: canvas.all_keys(command).into(), action: command.meaning() };
    let playing = |game: &Setup| {
        let commands = Command::all().filter(|&command| works(command, game));
        let hints = commands.map(|command| match command {
            Command::Play(action) if game.players > 1 => {
                canvas.played(game, &[action], command.meaning())
            }
            _ => bound(command),
        });
        (hints.filter(|hint| !hint.keys.is_empty()).collect(), notes(canvas))
    };
    let (mut hints, notes): (Vec<_>, _) = match about {
        Some(Screen::Viewer(_)) => (IN_A_REPLAY.into(), String::new()),
        Some(Screen::Play(play)) if play.is_demo() => {
            let speed =
                canvas.bound(&SIDES.map(Action::Shift).map(Command::Play), "Slower, faster");
            (vec![speed, bound(Command::Pause), bound(Command::Restart)], String::new())
        }
        Some(Screen::Play(play)) => playing(play.recording().setup()),
        _ => playing(canvas.cx.setup()),
    };
    hints.extend(ANYWHERE);
    let cell = |Hint { keys, action }: &Hint| {
        let keys = format!("{:1$} ", canvas.spelled(keys), COLUMN_WIDTH - NAME_WIDTH - 1);
        [canvas.faint(format!("{action:NAME_WIDTH$}")), keys.into()]
    };
    let rows = hints.len().div_ceil((usize::from(width) / COLUMN_WIDTH).max(1));
    let row = |first| Line::from_iter(hints.iter().skip(first).step_by(rows).flat_map(cell));
    (0..rows).map(row).chain(wrapped(&notes, width).into_iter().map(Line::from)).collect()
}

fn works(command: Command, Setup { rules, players, .. }: &Setup) -> bool {
    match command {
        Command::Play(Action::HardDrop) => rules.hard_drop,
        Command::Play(Action::Hold) => rules.hold,
        Command::Play(Action::Turn(Turn::Flip)) => rules.rotation.has_flip(),
        Command::Play(action) => rules.allows(action),
        Command::Hint | Command::Undo => *players == 1,
        _ => true,
    }
}

fn notes(canvas: &Canvas) -> String {
    let held = if canvas.cx.releases {
        "Hold a direction to slide; das and arr in the options say how fast."
    } else {
        "This terminal reports no key releases, so das and arr have no effect: a held key repeats \
         at your keyboard's rate. The keys to the wall and to the floor are quicker."
    };
    format!(
        "\nFill a row to clear it. Finesse is the share of pieces placed with no more keys than they need.\n\n{held}"
    )
}
