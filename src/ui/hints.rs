//! The names of keys, and the hints that say what they do.

use std::borrow::Cow;

use ratatui::prelude::*;

use super::canvas::{Canvas, take_bottom, take_left};
use crate::board::Turn;
use crate::game::{Action, Side};
use crate::settings::{Bindings, Code, Command, Key, Setup};

pub const BACK: Hint = hint("esc", "back");
pub const CHOOSE: Hint = hint("↑ ↓", "choose");
/// The columns for the keys in a list of hints.
const KEYS_WIDTH: u16 = 8;
pub const SIDES: [Side; 2] = [Side::Left, Side::Right];

/// Some keys, and what they do. A hint with no keys is not shown.
#[derive(Clone)]
pub struct Hint {
    pub keys: Cow<'static, str>,
    pub action: &'static str,
}

pub const fn hint(keys: &'static str, action: &'static str) -> Hint {
    Hint { keys: Cow::Borrowed(keys), action }
}

impl Hint {
    pub fn when(self, is_shown: bool) -> Self {
        if is_shown { self } else { hint("", "") }
    }
}

impl Canvas<'_> {
    /// A box with a title, and hints in its lower edge. Returns the inside.
    pub fn page(&mut self, area: Rect, title: &str, hints: &[Hint]) -> Rect {
        let inside = self.frame(area, title.bold());
        let edge = take_bottom(&mut area.inner(Margin::new(1, 0)), 1);
        self.label(edge, line(self, hints, edge.width.saturating_sub(2)));
        inside.inner(Margin::new(2 * self.spacing(), self.spacing()))
    }

    pub fn bound(&self, commands: &[Command], action: &'static str) -> Hint {
        Hint { keys: self.plainest_keys(&self.cx.preferences().bindings, commands).into(), action }
    }

    /// A key for each command, which needs no Shift if there is such a one.
    fn plainest_keys(&self, bindings: &Bindings, commands: &[Command]) -> String {
        let plainest = |&command| bindings.keys(command).min_by_key(|key| key.shift);
        self.key_names(commands.iter().filter_map(plainest))
    }

    /// A hint with the keys of each player at this keyboard.
    pub fn played(&self, game: &Setup, actions: &[Action], action: &'static str) -> Hint {
        let commands = Vec::from_iter(actions.iter().copied().map(Command::Play));
        if game.players == 1 {
            return self.bound(&commands, action);
        }
        let both = self.cx.preferences().two_players.keys.each_ref();
        let both = both.map(|bindings| self.plainest_keys(bindings, &commands));
        Hint { keys: both.join(" | ").into(), action }.when(both != ["", ""])
    }

    pub fn quit_hint(&self) -> Hint {
        let bound = self.bound(&[Command::Quit], "quit");
        if bound.keys.is_empty() { hint("ctrl+c", "quit") } else { bound }
    }

    /// The hints for playing a piece.
    pub fn steering_hints(&self, game: &Setup) -> Vec<Hint> {
        vec![
            self.played(game, &SIDES.map(Action::Shift), "move"),
            self.played(game, &[Turn::Clockwise, Turn::Anticlockwise].map(Action::Turn), "turn"),
            self.played(game, &[Action::HardDrop], "drop").when(game.rules.hard_drop),
            self.played(game, &[Action::Hold], "hold").when(game.rules.hold),
            self.played(game, &[Action::SoftDrop], "lower"),
        ]
    }

    pub fn all_keys(&self, command: Command) -> String {
        let keys = self.key_names(self.cx.preferences().bindings.keys(command));
        if keys.is_empty() { "none".into() } else { keys }
    }

    pub fn first_key(&self, action: Action) -> String {
        self.key_names(self.cx.preferences().bindings.keys(Command::Play(action)).take(1))
    }

    pub fn key_names(&self, keys: impl IntoIterator<Item = Key>) -> String {
        self.spelled(&Vec::from_iter(keys.into_iter().map(name)).join(" "))
    }

    /// In ASCII, arrows are written so that they cannot be taken for other keys.
    pub fn spelled(&self, keys: &str) -> String {
        if self.palette.is_unicode() {
            return keys.into();
        }
        let arrows = [("←", "<-"), ("→", "->"), ("↑", "up"), ("↓", "dn")];
        arrows.iter().fold(keys.into(), |keys, (arrow, word)| keys.replace(arrow, word))
    }
}

fn name(key: Key) -> String {
    let arrow = match key.code {
        Code::Left => "←",
        Code::Right => "→",
        Code::Up => "↑",
        Code::Down => "↓",
        _ => return key.to_string(),
    };
    format!("{}{arrow}", if key.shift { "shift+" } else { "" })
}

fn shown(hints: &[Hint]) -> Vec<&Hint> {
    hints.iter().filter(|hint| !hint.keys.is_empty()).collect()
}

/// As many hints as fit on a line. The last, which is the way out, always stays.
pub fn line(canvas: &Canvas, hints: &[Hint], width: u16) -> Line<'static> {
    let spans = |Hint { keys, action }: &Hint| {
        ["  ".into(), canvas.spelled(keys).into(), canvas.faint(format!(" {action}"))]
    };
    let mut hints = Vec::from_iter(shown(hints).into_iter().map(spans));
    while hints.iter().flatten().skip(1).map(Span::width).sum::<usize>() > width.into() {
        hints.remove(hints.len().saturating_sub(2));
    }
    Line::from_iter(hints.into_iter().flatten().skip(1)).centered()
}

/// Lists hints in the lower half of a column. The first are left out if there are too many.
pub fn list(canvas: &mut Canvas, column: &mut Rect, hints: &[Hint]) {
    let hints = shown(hints);
    let list = take_bottom(column, (hints.len() as u16).min(column.height / 2));
    rows(canvas, list, &hints[hints.len() - usize::from(list.height)..]);
}

/// Lists hints from the top of a column.
pub fn list_all(canvas: &mut Canvas, column: Rect, hints: &[Hint]) {
    rows(canvas, column, &shown(hints));
}

fn rows(canvas: &mut Canvas, area: Rect, hints: &[&Hint]) {
    for (mut row, Hint { keys, action }) in area.rows().zip(hints) {
        canvas.line(&mut take_left(&mut row, KEYS_WIDTH), canvas.spelled(keys));
        canvas.line(&mut row, canvas.faint(*action));
    }
}
