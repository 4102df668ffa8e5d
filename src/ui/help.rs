//! The keys that work on the screen that help was asked from, and the words of the game.

use ratatui::prelude::*;

use super::canvas::{Canvas, centred, page_area, wrapped};
use super::editor;
use super::hints::{BACK, Hint, SIDES, hint};
use crate::app::Screen;
use crate::board::{Color, Turn};
use crate::game::{Action, LineClear, Rules, Scoring, grouped};
use crate::settings::{Command, Setup};

const COLUMN_WIDTH: usize = 35;
const NAME_WIDTH: usize = 21;
const TERM_WIDTH: usize = 14;

const IN_A_REPLAY: [Hint; 14] = [
    hint("space", "Pause"),
    hint("← →", "Seek"),
    hint("home end", "To either end"),
    hint("↑ ↓", "Speed"),
    hint(", .", "Step by a piece"),
    hint("enter", "Play on, unranked"),
    hint("e", "Edit the position"),
    hint("y", "Copy the position"),
    hint("tab", "Next player"),
    hint("g", "Review's summary"),
    hint("n b", "Next, last mistake"),
    hint("f", "Next finesse fault"),
    hint("v", "The better line"),
    hint("esc", "Back"),
];
const ANYWHERE: [Hint; 3] =
    [hint("ctrl+c", "Quit"), hint("ctrl+z", "Suspend"), hint("ctrl+l", "Repaint")];

/// The keys and the words share a page if both fit, and otherwise each starts a new one.
pub fn draw(canvas: &mut Canvas, window: Rect, about: Option<&Screen>, turns: usize) {
    let largest = page_area(window);
    let border = canvas.sized(Size::new(4, 2), Size::new(8, 4));
    let width = largest.width.saturating_sub(border.width);
    let room = usize::from(largest.height.saturating_sub(border.height).max(1));
    let mut parts = vec![key_lines(canvas, keys(canvas, about), width)];
    if let Some(setup) = game_in_view(canvas, about) {
        parts[0].extend(paragraph(held_keys(canvas), width));
        parts.push(term_lines(canvas, &setup.rules, width));
    }
    let all = parts.join(&Line::default());
    let pages: Vec<_> = if all.len() <= room {
        vec![&all[..]]
    } else {
        parts.iter().flat_map(|part| part.chunks(room)).collect()
    };
    let rows = pages.iter().map(|page| page.len()).max().unwrap_or(0) as u16;
    let page = turns % pages.len();
    let more = hint("↓", if page == 0 && parts.len() > 1 { "how to play" } else { "more" });
    let area = centred(largest, largest.width, rows + border.height);
    let area = &mut canvas.page(area, "Help", &[more.when(pages.len() > 1), BACK]);
    pages[page].iter().for_each(|line| canvas.line(area, line.clone()));
}

/// The game that the help is about, unless the player is only watching.
fn game_in_view<'a>(canvas: &Canvas<'a>, about: Option<&'a Screen>) -> Option<&'a Setup> {
    match about {
        Some(Screen::Viewer(_) | Screen::Editor(_)) => None,
        Some(Screen::Play(play)) if play.is_demo() => None,
        Some(Screen::Play(play)) => Some(play.recording().setup()),
        _ => Some(canvas.cx.setup()),
    }
}

fn keys(canvas: &Canvas, about: Option<&Screen>) -> Vec<Hint> {
    let bound = |command| Hint { keys: canvas.all_keys(command).into(), action: command.meaning() };
    let mut hints = match (game_in_view(canvas, about), about) {
        (Some(game), _) => {
            let commands = Command::all().filter(|&command| works(command, game));
            let hints = commands.map(|command| match command {
                Command::Play(action) if game.players > 1 => {
                    canvas.played(game, &[action], command.meaning())
                }
                _ => bound(command),
            });
            hints.collect()
        }
        (None, Some(Screen::Viewer(_))) => IN_A_REPLAY.to_vec(),
        (None, Some(Screen::Editor(editor))) => editor::keys(canvas, editor),
        (None, _) => {
            let speed =
                canvas.bound(&SIDES.map(Action::Shift).map(Command::Play), "Slower, faster");
            vec![speed, bound(Command::Pause), bound(Command::Restart)]
        }
    };
    hints.extend(ANYWHERE);
    hints.retain(|hint| !hint.keys.is_empty());
    hints
}

fn key_lines(canvas: &Canvas, hints: Vec<Hint>, width: u16) -> Vec<Line<'static>> {
    let columns = (usize::from(width) / COLUMN_WIDTH).clamp(1, 2);
    let keys_width = (usize::from(width) / columns).saturating_sub(NAME_WIDTH + 1);
    let cell = |Hint { keys, action }: &Hint| {
        let keys = format!("{:keys_width$} ", canvas.spelled(keys));
        [canvas.faint(format!("{action:NAME_WIDTH$}")), keys.into()]
    };
    let rows = hints.len().div_ceil(columns);
    let row = |first| Line::from_iter(hints.iter().skip(first).step_by(rows).flat_map(cell));
    (0..rows).map(row).collect()
}

fn paragraph(text: &str, width: u16) -> Vec<Line<'static>> {
    [Line::default()].into_iter().chain(wrapped(text, width).into_iter().map(Line::from)).collect()
}

fn term_lines(canvas: &Canvas, rules: &Rules, width: u16) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for (term, meaning) in terms(rules) {
        let meaning = wrapped(&meaning, width.saturating_sub(TERM_WIDTH as u16));
        for (index, words) in meaning.into_iter().enumerate() {
            let term = if index == 0 { term } else { "" };
            lines.push(canvas.loud(format!("{term:TERM_WIDTH$}"), Color::Cyan) + Span::from(words));
        }
        if canvas.is_large() {
            lines.push(Line::default());
        }
    }
    lines
}

/// The words that a new player meets under these rules, and what they mean.
fn terms(rules: &Rules) -> Vec<(&'static str, String)> {
    let mut terms = vec![
        ("The aim", "Fill a row from wall to wall, and it clears. The game is lost when the stack reaches the top.".into()),
        ("Score", scores(rules)),
    ];
    if rules.hold {
        terms.push(("Hold", "Puts the falling piece aside for later, or swaps it for the one that you put there. Once for each piece.".into()));
    }
    if rules.scoring == Scoring::Guideline {
        terms.extend([
            ("T-spin", "Turning a T, as its last move, into a nook with three of its corners blocked. Two rows cleared that way beat a tetris.".into()),
            ("Combo", "Clearing rows with one piece after another. Each adds more points.".into()),
            ("Back-to-back", "A tetris or a T-spin clear that follows another, with no plainer clear between. It scores half as much again.".into()),
        ]);
    }
    terms.push(("Finesse", "The share of pieces that took no more keys than they needed.".into()));
    terms
}

fn scores(rules: &Rules) -> String {
    if rules.is_master() {
        return "Earns the grade, and grows with the level and the rows cleared at once. Each piece and row adds a level, but only a clear passes a hundred.".into();
    }
    let [one, two, three, four] = [1, 2, 3, 4].map(|rows| {
        let clear = LineClear { rows, chain: 1, ..LineClear::default() };
        grouped(rules.scoring.points(clear, rules.level, rules.level))
    });
    format!(
        "On level {}, a row scores {one}, two at once {two}, three {three}, and four, a tetris, {four}.",
        rules.level
    )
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

/// What this terminal can do.
fn held_keys(canvas: &Canvas) -> &'static str {
    if canvas.cx.releases {
        "This terminal reports key releases: hold a direction to slide, as fast as Handling in \
         the options says. Shift, Ctrl, Alt and the number pad can be bound too."
    } else {
        "This terminal reports no key releases, so a held key repeats at your keyboard's rate, \
         whatever the options say. The keys to the wall and to the floor are quicker."
    }
}
