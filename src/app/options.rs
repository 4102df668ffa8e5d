//! The options screen: the settings table and the key bindings, edited in place.

use super::{Context, Keystroke, Transition, step_round};
use crate::game::Side;
use crate::input::{Nav, Stroke};
use crate::settings::{
    Assignment, Bindings, Code, Command, Edit, Group, Key, Kind, Origin, Refusal, Scope, Setting,
    Value,
};

/// No value that can be typed is longer.
const LONGEST_VALUE: usize = 24;

#[derive(Clone, Copy)]
pub enum Row {
    Setting(Setting),
    Binding(Command),
}

impl Row {
    /// What is for one game, such as a seed or a second player, would be a trap in the config. A
    /// folder or an engine's command belongs in an editor.
    pub fn all() -> Vec<Self> {
        let is_shown = |setting: &Setting| match setting.group() {
            Group::Practice => setting.scope() == Scope::Personal,
            Group::Together => *setting == Setting::Name,
            group => group != Group::Engines,
        };
        let settings = Setting::public().filter(is_shown).map(Self::Setting);
        settings.chain(Command::all().map(Self::Binding)).collect()
    }

    /// Whether its value can be typed. That of a setting which may name a file cannot, since the
    /// options read no files.
    pub fn takes_text(self) -> bool {
        let Self::Setting(setting) = self else { return false };
        !setting.may_name_a_file() && !matches!(setting.kind(), Kind::Switch | Kind::Name)
    }

    pub fn page(self) -> &'static str {
        match self {
            Self::Setting(setting) => setting.group().name(),
            Self::Binding(_) => "Keys",
        }
    }
}

/// The options are waiting for the key to bind.
#[derive(Clone, Copy)]
pub struct Capture {
    /// Whether the command keeps the keys that it has.
    pub adds: bool,
    /// A key that was pressed, but that another command has.
    pub contested: Option<Contest>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Contest {
    pub key: Key,
    pub owner: Command,
}

#[derive(Default)]
pub struct Options {
    pub selected: usize,
    pub capture: Option<Capture>,
    /// The value that is being typed.
    pub field: Option<String>,
    /// What has been changed since it opened.
    pub(super) edits: Vec<Edit>,
}

impl Options {
    pub(super) fn key(&mut self, typed: Keystroke, cx: &mut Context) -> Transition {
        let rows = Row::all();
        match (rows[self.selected], typed.nav) {
            (Row::Binding(command), _) if self.capture.is_some() => self.bind(command, typed, cx),
            (Row::Setting(setting), _) if self.field.is_some() => self.in_field(setting, typed, cx),
            (_, None) => {}
            (_, Some(Nav::Tab(side))) => self.turn_page(&rows, side),
            (row, Some(Nav::Select)) if row.takes_text() => self.field = Some(String::new()),
            (Row::Setting(setting), Some(Nav::Select)) => self.step(setting, Side::Right, cx),
            (Row::Setting(setting), Some(Nav::Side(side))) => self.step(setting, side, cx),
            (Row::Setting(setting), Some(Nav::Remove)) => {
                self.edit(Edit::reset(setting, cx.setup().rules.mode), cx);
            }
            (Row::Binding(command), Some(Nav::Remove)) => self.restore(command, cx),
            (Row::Binding(_), Some(nav @ (Nav::Select | Nav::Side(Side::Right)))) => {
                self.capture = Some(Capture { adds: nav != Nav::Select, contested: None });
            }
            (_, Some(nav)) => {
                nav.scroll(&mut self.selected, rows.len());
                return Transition::by_default(nav);
            }
        }
        Transition::Stay
    }

    /// Takes a character for the value that is being typed. A digit starts one.
    pub(super) fn type_text(&mut self, typed: char) -> bool {
        if typed.is_ascii_digit() && Row::all()[self.selected].takes_text() {
            self.field.get_or_insert_default();
        }
        let Some(field) = &mut self.field else { return false };
        if field.chars().count() < LONGEST_VALUE {
            field.push(typed);
        }
        true
    }

    /// A value that is refused stays in the field, to be mended.
    fn in_field(&mut self, setting: Setting, typed: Keystroke, cx: &mut Context) {
        let Some(field) = &mut self.field else { return };
        match typed.key.code {
            _ if typed.stroke == Stroke::Release => {}
            Code::Backspace => _ = field.pop(),
            Code::Esc => self.field = None,
            Code::Enter if typed.stroke.is_fresh() => {
                let text = field.trim().to_owned();
                let is_done = text.is_empty() || self.set_typed(setting, &text, cx);
                if is_done {
                    self.field = None;
                }
            }
            _ => {}
        }
    }

    fn turn_page(&mut self, rows: &[Row], side: Side) {
        let is_first = |&row: &usize| row == 0 || rows[row].page() != rows[row - 1].page();
        let firsts = Vec::from_iter((0..rows.len()).filter(is_first));
        let page = firsts.partition_point(|&first| first <= self.selected) - 1;
        self.selected = firsts[step_round(page, side, firsts.len())];
    }

    /// Binds the key that was waited for. One that another command has must be pressed twice.
    fn bind(
        &mut self,
        command: Command,
        Keystroke { key, stroke, .. }: Keystroke,
        cx: &mut Context,
    ) {
        let capture = self.capture.take_if(|_| stroke.is_fresh());
        let Some(capture) = capture.filter(|_| key.code != Code::Esc) else { return };
        let bindings = cx.preferences().bindings.clone();
        let others_of = |command| bindings.keys(command).filter(|&other| other != key);
        if let Some(owner) = bindings.owner(key).filter(|&owner| owner != command) {
            let contested = Some(Contest { key, owner });
            if capture.contested != contested {
                self.capture = Some(Capture { contested, ..capture });
                return;
            }
            // A key of the layout needs no edit to give way, and so goes back once it is free.
            if cx.layers().config.owner(key, false).is_some() {
                self.edit(Edit::Bind(owner, Some(others_of(owner).collect())), cx);
            }
        }
        let keys = others_of(command).filter(|_| capture.adds).chain([key]).collect();
        self.edit(Edit::Bind(command, Some(keys)), cx);
    }

    /// Gives a command the layout's keys, and says so if the player has put one to other use.
    fn restore(&mut self, command: Command, cx: &mut Context) {
        self.edit(Edit::Bind(command, None), cx);
        let taker = Bindings::of(cx.preferences().key_preset)
            .keys(command)
            .find_map(|key| cx.preferences().bindings.owner(key).filter(|&owner| owner != command));
        if let Some(taker) = taker {
            cx.tell(format!("Its default key is in use: {}.", taker.meaning()));
        }
    }

    /// Takes the next value that works with the other settings, and says why any was passed over.
    fn step(&mut self, setting: Setting, side: Side, cx: &mut Context) {
        for value in cx.layers().steps(setting, cx.setup(), side) {
            let is_set = self.set(value, cx);
            if is_set {
                return;
            }
        }
    }

    fn set_typed(&mut self, setting: Setting, text: &str, cx: &mut Context) -> bool {
        match Assignment::read(setting, text, Origin::Options) {
            Ok(assigned) => self.set(assigned.value, cx),
            Err(refusal) => {
                tell_why(&refusal, cx);
                false
            }
        }
    }

    fn set(&mut self, value: Value, cx: &mut Context) -> bool {
        self.edit(Edit::set(value, cx.setup().rules.mode), cx)
    }

    /// Makes a change, or says why it cannot be made.
    fn edit(&mut self, edit: Edit, cx: &mut Context) -> bool {
        let made = cx.edit(edit.clone());
        match &made {
            Ok(()) => self.edits.push(edit),
            Err(refusal) => tell_why(refusal, cx),
        }
        made.is_ok()
    }
}

fn tell_why(refusal: &Refusal, cx: &mut Context) {
    cx.tell(format!("Not possible: {}.", refusal.problem));
}
