//! Keys, the commands that they can be bound to, and the layouts.

use std::fmt;

use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::board::Turn;
use crate::game::{Action, Side};
use crate::notation::word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Play(Action),
    Hint,
    Undo,
    Pause,
    Restart,
    Help,
    Quit,
}

/// A command's name in a config or a replay, and what it does.
struct Row {
    name: &'static str,
    command: Command,
    meaning: &'static str,
}

const fn row(name: &'static str, command: Command, meaning: &'static str) -> Row {
    Row { name, command, meaning }
}

const COMMANDS: [Row; 17] = [
    row("left", Command::Play(Action::Shift(Side::Left)), "Move left"),
    row("right", Command::Play(Action::Shift(Side::Right)), "Move right"),
    row("soft-drop", Command::Play(Action::SoftDrop), "Soft drop"),
    row("hard-drop", Command::Play(Action::HardDrop), "Hard drop"),
    row("cw", Command::Play(Action::Turn(Turn::Clockwise)), "Turn clockwise"),
    row("ccw", Command::Play(Action::Turn(Turn::Anticlockwise)), "Turn anticlockwise"),
    row("flip", Command::Play(Action::Turn(Turn::Flip)), "Flip"),
    row("hold", Command::Play(Action::Hold), "Hold"),
    row("wall-left", Command::Play(Action::ToWall(Side::Left)), "To the left wall"),
    row("wall-right", Command::Play(Action::ToWall(Side::Right)), "To the right wall"),
    row("sonic-drop", Command::Play(Action::SonicDrop), "To the floor"),
    row("hint", Command::Hint, "Hint (unranked)"),
    row("undo", Command::Undo, "Undo (practice)"),
    row("pause", Command::Pause, "Pause"),
    row("restart", Command::Restart, "Restart"),
    row("help", Command::Help, "Help"),
    row("quit", Command::Quit, "Save and quit"),
];

impl Command {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        COMMANDS.iter().map(|row| row.command)
    }

    pub fn action(self) -> Option<Action> {
        if let Self::Play(action) = self { Some(action) } else { None }
    }

    pub fn name(self) -> &'static str {
        COMMANDS.iter().find(|row| row.command == self).map_or("", |row| row.name)
    }

    pub fn meaning(self) -> &'static str {
        COMMANDS.iter().find(|row| row.command == self).map_or("", |row| row.meaning)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    /// The character is in lower case, so that Caps Lock changes nothing.
    Char(char),
    Function(u8),
    /// A key of the number pad, by what it types with Num Lock on.
    Pad(char),
    /// A modifier with no side stands for both.
    Shift(Option<Side>),
    Ctrl(Option<Side>),
    Alt(Option<Side>),
    Left,
    Right,
    Up,
    Down,
    Enter,
    Esc,
    Tab,
    Backspace,
    Delete,
    Insert,
    Home,
    End,
    PageUp,
    PageDown,
}

const NAMES: [(&str, Code); 32] = [
    ("space", Code::Char(' ')),
    ("left", Code::Left),
    ("right", Code::Right),
    ("up", Code::Up),
    ("down", Code::Down),
    ("enter", Code::Enter),
    ("esc", Code::Esc),
    ("tab", Code::Tab),
    ("backspace", Code::Backspace),
    ("delete", Code::Delete),
    ("insert", Code::Insert),
    ("home", Code::Home),
    ("end", Code::End),
    ("page-up", Code::PageUp),
    ("page-down", Code::PageDown),
    ("shift", Code::Shift(None)),
    ("left-shift", Code::Shift(Some(Side::Left))),
    ("right-shift", Code::Shift(Some(Side::Right))),
    ("ctrl", Code::Ctrl(None)),
    ("left-ctrl", Code::Ctrl(Some(Side::Left))),
    ("right-ctrl", Code::Ctrl(Some(Side::Right))),
    ("alt", Code::Alt(None)),
    ("left-alt", Code::Alt(Some(Side::Left))),
    ("right-alt", Code::Alt(Some(Side::Right))),
    ("num-enter", Code::Pad('\r')),
    ("num-plus", Code::Pad('+')),
    ("num-minus", Code::Pad('-')),
    ("num-times", Code::Pad('*')),
    ("num-divide", Code::Pad('/')),
    ("num-dot", Code::Pad('.')),
    ("num-comma", Code::Pad(',')),
    ("num-equals", Code::Pad('=')),
];

/// Other spellings of parts of names, and the standard one of each.
const SPELLINGS: [(&str, &str); 6] = [
    ("escape", "esc"),
    ("return", "enter"),
    ("control", "ctrl"),
    ("numpad", "num"),
    ("keypad", "num"),
    ("kp", "num"),
];

impl Code {
    pub fn char(typed: char) -> Self {
        Self::Char(typed.to_lowercase().next().unwrap_or(typed))
    }

    pub fn is_modifier(self) -> bool {
        matches!(self, Self::Shift(_) | Self::Ctrl(_) | Self::Alt(_))
    }

    /// Whether Shift with it can be bound apart from the key alone.
    pub fn takes_shift(self) -> bool {
        !matches!(self, Self::Char(_) | Self::Pad(_)) && !self.is_modifier()
    }

    /// The name has no hyphens.
    fn named(name: &str) -> Option<Self> {
        let numbered = |prefix| name.strip_prefix(prefix)?.parse::<u8>().ok();
        if let Some(number @ 1..=24) = numbered("f") {
            return Some(Self::Function(number));
        }
        if let Some(digit @ 0..=9) = numbered("num") {
            return Some(Self::Pad((b'0' + digit).into()));
        }
        let (_, code) = NAMES.into_iter().find(|(known, _)| known.replace('-', "") == name)?;
        Some(code)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub code: Code,
    /// Shift is set only for a code that takes Shift.
    pub shift: bool,
}

impl Key {
    pub(super) const ALLOWED: &str = "one character, space, shift, ctrl, alt, left-shift and the \
        like, num0 to num9, num-enter and the like, or one of these with or without shift+: f1 to \
        f24, left, right, up, down, enter, esc, tab, backspace, delete, insert, home, end, page-up \
        or page-down";

    pub const fn plain(code: Code) -> Self {
        Self { code, shift: false }
    }

    pub fn named(name: &str) -> Option<Self> {
        if let Ok(typed) = name.parse::<char>() {
            return (!typed.is_control()).then(|| Self::plain(Code::char(typed)));
        }
        let mut name = word(name).replace('-', "");
        for (other, standard) in SPELLINGS {
            name = name.replace(other, standard);
        }
        match name.strip_prefix("shift").filter(|rest| !rest.is_empty()) {
            Some(rest) => Code::named(rest.trim_start_matches('+'))
                .filter(|code| code.takes_shift())
                .map(|code| Self { code, shift: true }),
            None => Code::named(&name).map(Self::plain),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(if self.shift { "shift+" } else { "" })?;
        let name = NAMES.into_iter().find_map(|(name, code)| (code == self.code).then_some(name));
        match (name, self.code) {
            (None, Code::Char(typed)) => write!(out, "{typed}"),
            (None, Code::Function(number)) => write!(out, "f{number}"),
            (None, Code::Pad(digit)) => write!(out, "num{digit}"),
            _ => out.write_str(name.unwrap_or_default()),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum KeyPreset {
    #[default]
    Arrows,
    Vim,
    Wasd,
}

impl KeyPreset {
    /// The first of a command's keys is the one that hints show.
    fn keys(self, command: Command) -> Vec<Key> {
        use crate::board::Turn::{Anticlockwise, Clockwise, Flip};
        use {Action::*, Command::Play, KeyPreset::*};
        let key = |typed| Key::plain(Code::Char(typed));
        let arrows = [Code::Left, Code::Right, Code::Down, Code::Up];
        let [left, right, down, up] = arrows.map(Key::plain);
        let shifted = |key| Key { shift: true, ..key };
        match (command, self) {
            (Play(Shift(Side::Left)), Arrows) => vec![left],
            (Play(Shift(Side::Left)), Vim) => vec![key('h'), left],
            (Play(Shift(Side::Left)), Wasd) => vec![key('a'), left],
            (Play(Shift(Side::Right)), Arrows) => vec![right],
            (Play(Shift(Side::Right)), Vim) => vec![key('l'), right],
            (Play(Shift(Side::Right)), Wasd) => vec![key('d'), right],
            (Play(SoftDrop), Arrows) => vec![down],
            (Play(SoftDrop), Vim) => vec![key('j'), down],
            (Play(SoftDrop), Wasd) => vec![key('s'), down],
            (Play(HardDrop), _) => vec![key(' ')],
            (Play(Turn(Clockwise)), Arrows) => vec![up, key('x')],
            (Play(Turn(Clockwise)), Vim) => vec![key('k'), up, key('x')],
            (Play(Turn(Clockwise)), Wasd) => vec![key('w'), up, key('k')],
            (Play(Turn(Anticlockwise)), Arrows | Vim) => vec![key('z')],
            (Play(Turn(Anticlockwise)), Wasd) => vec![key('j'), key('z')],
            (Play(Turn(Flip)), Arrows | Vim) => vec![key('a')],
            (Play(Turn(Flip)), Wasd) => vec![key('l')],
            (Play(Hold), _) => vec![key('c')],
            (Play(ToWall(Side::Left)), Arrows) => vec![shifted(left), key(',')],
            (Play(ToWall(Side::Left)), Vim) => vec![key('b'), shifted(left)],
            (Play(ToWall(Side::Left)), Wasd) => vec![key(','), shifted(left)],
            (Play(ToWall(Side::Right)), Arrows) => vec![shifted(right), key('.')],
            (Play(ToWall(Side::Right)), Vim) => vec![key('e'), shifted(right)],
            (Play(ToWall(Side::Right)), Wasd) => vec![key('.'), shifted(right)],
            (Play(SonicDrop), Arrows) => vec![shifted(down), key('s')],
            (Play(SonicDrop), Vim) => vec![key('g'), shifted(down)],
            (Play(SonicDrop), Wasd) => vec![key('x'), shifted(down)],
            (Command::Hint, Arrows | Wasd) => vec![key('h')],
            (Command::Hint, Vim) => vec![key('t')],
            (Command::Undo, _) => vec![key('u')],
            (Command::Pause, _) => vec![key('p'), Key::plain(Code::Esc)],
            (Command::Restart, _) => vec![key('r')],
            (Command::Help, _) => vec![key('?')],
            (Command::Quit, _) => vec![key('q')],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Binding {
    key: Key,
    command: Command,
}

/// No key has two commands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bindings(Vec<Binding>);

impl Bindings {
    pub fn of(preset: KeyPreset) -> Self {
        let mut bindings = Self::default();
        for command in Command::all() {
            bindings.bind(command, &preset.keys(command));
        }
        bindings
    }

    /// Gives a command exactly these keys, taking them from any other.
    pub(super) fn bind(&mut self, command: Command, keys: &[Key]) {
        self.free(keys);
        self.0.retain(|bound| bound.command != command);
        self.0.extend(keys.iter().map(|&key| Binding { key, command }));
    }

    pub(super) fn free(&mut self, keys: &[Key]) {
        self.0.retain(|bound| !keys.contains(&bound.key));
    }

    /// The command of exactly this key.
    pub fn owner(&self, key: Key) -> Option<Command> {
        self.0.iter().find(|bound| bound.key == key).map(|bound| bound.command)
    }

    /// What the key does. Shift is ignored where it has no meaning of its own.
    pub fn command(&self, key: Key) -> Option<Command> {
        self.owner(key).or_else(|| self.owner(Key::plain(key.code)))
    }

    pub fn keys(&self, command: Command) -> impl Iterator<Item = Key> {
        self.0.iter().filter(move |bound| bound.command == command).map(|bound| bound.key)
    }
}
