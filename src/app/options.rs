//! The options screen: the settings table and the key bindings, edited in place.

use super::text_field::Entry;
use super::{Context, Keystroke, TextField, Transition, controls, step_round, tryout};
use crate::game::Side;
use crate::input::{Nav, Stroke};
use crate::settings::{
    Assignment, Bindings, Code, Command, Edit, Group, Key, Kind, Origin, Refusal, Scope, Setting,
    Value,
};
use crate::stage::Stage;

/// No value that can be typed is longer.
const LONGEST_VALUE: usize = 24;

#[derive(Clone, Copy)]
pub enum Row {
    Setting(Setting),
    Binding(Command),
}

impl Row {
    /// Every row, page by page.
    pub fn all() -> Vec<Self> {
        let settings = Setting::public().filter(|&setting| page_of(setting).is_some());
        let mut settings = Vec::from_iter(settings);
        settings.sort_by_key(|&setting| page_of(setting).map(|page| page as usize));
        let bindings = Command::all().map(Self::Binding);
        settings.into_iter().map(Self::Setting).chain(bindings).collect()
    }

    /// The rows of the page that this one is on, by their places among all.
    pub fn page_rows(self) -> Vec<usize> {
        let all = Self::all();
        (0..all.len()).filter(|&row| all[row].page() == self.page()).collect()
    }

    pub fn is_handling(self) -> bool {
        matches!(self, Self::Setting(setting) if setting.group() == Group::Handling)
    }

    /// Whether the row's value can be typed. That of a setting which may name a file cannot, since the
    /// options read no files.
    pub fn takes_text(self) -> bool {
        let Self::Setting(setting) = self else { return false };
        !setting.may_name_a_file() && !matches!(setting.kind(), Kind::Switch | Kind::Name)
    }

    pub fn page(self) -> &'static str {
        match self {
            Self::Setting(setting) => page_of(setting).map_or("", Group::name),
            Self::Binding(_) => "Keys",
        }
    }
}

/// The page that a setting is on, if the options have it. What is for one game, such as a seed or a
/// second player, would be a trap in the config. A folder or an engine's command belongs in an editor.
fn page_of(setting: Setting) -> Option<Group> {
    match setting.group() {
        Group::Practice if setting.scope() == Scope::Personal => Some(Group::Look),
        Group::Together if setting == Setting::Name => Some(Group::Game),
        Group::Practice | Group::Together | Group::Engines => None,
        group => Some(group),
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
    pub field: Option<TextField>,
    /// The well that has the keys while the handling is tried out.
    pub tryout: Option<Box<Stage>>,
    /// What has been changed since the options opened.
    pub(super) edits: Vec<Edit>,
}

impl Options {
    pub(super) fn advance(&mut self, cx: &mut Context) {
        if let Some(stage) = &mut self.tryout {
            controls::advance(stage, cx);
        }
    }

    pub(super) fn select_on_page(&mut self, row: usize) {
        let is_busy = self.capture.is_some() || self.field.is_some();
        if !is_busy && let Some(&selected) = Row::all()[self.selected].page_rows().get(row) {
            self.selected = selected;
        }
    }

    /// The keys play, and those that no layout plays with go on tuning.
    fn key_in_tryout(&mut self, typed: Keystroke, cx: &mut Context) {
        let row = Row::all()[self.selected];
        let (Some(stage), Row::Setting(setting)) = (&mut self.tryout, row) else { return };
        if controls::action(stage, typed.key, cx).is_some() {
            controls::steer(stage, typed, cx);
            return;
        }
        let side = match (typed.key.code, typed.nav) {
            (_, Some(Nav::Back)) => {
                self.tryout = None;
                return;
            }
            (_, Some(Nav::Tab(side))) => {
                let page = row.page_rows();
                return self.select_on_page(step_round(self.selected - page[0], side, page.len()));
            }
            (Code::Char('-'), _) => Side::Left,
            (Code::Char('+' | '='), _) => Side::Right,
            _ => return,
        };
        if typed.stroke != Stroke::Release {
            self.step(setting, side, cx);
            self.tryout = tryout::start(cx);
        }
    }

    pub(super) fn key(&mut self, typed: Keystroke, cx: &mut Context) -> Transition {
        if self.tryout.is_some() {
            self.key_in_tryout(typed, cx);
            return Transition::Stay;
        }
        let rows = Row::all();
        let asks_to_try = typed.key.code == Code::Char('t') && typed.stroke.is_fresh();
        match (rows[self.selected], typed.nav) {
            (Row::Binding(command), _) if self.capture.is_some() => self.bind(command, typed, cx),
            (Row::Setting(setting), _) if self.field.is_some() => self.in_field(setting, typed, cx),
            (row, _) if asks_to_try && row.is_handling() => self.tryout = tryout::start(cx),
            (_, None) => {}
            (_, Some(Nav::Tab(side))) => self.turn_page(&rows, side),
            (row, Some(Nav::Select)) if row.takes_text() => self.start_typing(),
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

    /// Opens a field for the chosen value, if it can be typed.
    pub(super) fn start_typing(&mut self) {
        if self.tryout.is_none() && Row::all()[self.selected].takes_text() {
            self.field.get_or_insert_with(|| TextField::new("", LONGEST_VALUE));
        }
    }

    /// A value that is refused stays in the field, to be mended.
    fn in_field(&mut self, setting: Setting, typed: Keystroke, cx: &mut Context) {
        let Some(field) = &mut self.field else { return };
        let is_done = match field.key(typed) {
            Some(Entry::Entered(text)) => text.is_empty() || self.set_typed(setting, &text, cx),
            Some(Entry::Cancelled) => true,
            None => false,
        };
        if is_done {
            self.field = None;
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
        if !stroke.is_fresh() {
            return;
        }
        let Some(capture) = self.capture.take() else { return };
        if key.code == Code::Esc {
            return;
        }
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
        let keys = if capture.adds { others_of(command).chain([key]).collect() } else { vec![key] };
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
