//! What a key does in each phase of a game.

use super::{LAST_LOOK, Phase, Play};
use crate::app::pilots::Pilots;
use crate::app::{Choice, Context, Effects, Options, Reason, Screen, Step, Viewer};
use crate::game::{Action, Input, Side, Ticks};
use crate::input::{Nav, Stroke};
use crate::settings::{Code, Command, Key};
use crate::versus::Seat;

/// The times for a piece that a demo steps through, slowest first.
const PACES: [u64; 9] = [2000, 1000, 500, 333, 200, 100, 50, 20, 1];

impl Play {
    pub(in crate::app) fn key(
        &mut self,
        key: Key,
        stroke: Stroke,
        nav: Option<Nav>,
        cx: &mut Context,
    ) -> Step {
        let command = cx.settings.bindings.command(key);
        let fresh = matches!(stroke, Stroke::Tap | Stroke::Press);
        match (&mut self.phase, command) {
            (Phase::Countdown { .. } | Phase::Playing { .. }, _) if stroke == Stroke::Release => {
                self.release(key, cx);
            }
            (Phase::Countdown { .. } | Phase::Playing { .. }, Some(Command::Play(action))) => {
                self.steer(action, stroke, cx);
            }
            (_, Some(Command::Quit)) if fresh => return Step::Quit,
            (Phase::Over(ending), _) if cx.now < ending.deaf_until => {
                if fresh && matches!(command, Some(Command::Play(_))) {
                    ending.deaf_until = cx.now + LAST_LOOK;
                }
                // No one reaches for the restart key by accident of steering.
                if fresh && command == Some(Command::Restart) {
                    return self.choose(Choice::Restart, cx);
                }
            }
            (Phase::Over(_), _)
                if fresh && matches!(key.code, Code::Enter | Code::Esc | Code::Char('v')) =>
            {
                return match key.code {
                    Code::Enter => self.choose(Choice::Restart, cx),
                    Code::Esc => Step::Menu,
                    _ => Step::Open(Screen::Viewer(Viewer::new(self.recording.replay(), cx))),
                };
            }
            (Phase::Paused(_), _) if fresh && key.code == Code::Esc => self.resume(cx),
            (Phase::Paused(pause), _) if nav == Some(Nav::Select) => {
                let choice = pause.choice();
                return self.choose(choice, cx);
            }
            (Phase::Paused(pause), None | Some(Command::Play(_))) => {
                nav.into_iter().for_each(|nav| pause.scroll(nav))
            }
            (_, Some(command)) if fresh => return self.command(command, cx),
            _ => {}
        }
        Step::Stay
    }

    fn command(&mut self, command: Command, cx: &mut Context) -> Step {
        match (command, &self.phase) {
            (Command::Pause, Phase::Paused(_)) => self.resume(cx),
            (Command::Pause, _) => self.pause(Reason::Asked, cx),
            (Command::Restart, _) => return self.choose(Choice::Restart, cx),
            (Command::Help, _) => return self.choose(Choice::Help, cx),
            _ if self.is_demo() => {}
            (Command::Hint, Phase::Playing { .. }) => {
                self.recording.assisted |= self.recording.game().piece().is_some();
                self.pilots.ask_for_hint(self.recording.game(), cx);
            }
            (Command::Undo, Phase::Playing { .. } | Phase::Over(_)) => self.undo(cx),
            _ => {}
        }
        Step::Stay
    }

    fn choose(&mut self, choice: Choice, cx: &mut Context) -> Step {
        match choice {
            Choice::Resume => self.resume(cx),
            Choice::Restart => {
                self.discard(cx);
                return Step::Start(self.again(cx));
            }
            Choice::Options => return Step::Open(Screen::Options(Options::in_game())),
            Choice::Help => {
                self.pause(Reason::Asked, cx);
                return Step::Open(Screen::Help(0));
            }
            Choice::End => self.end(Ticks::ZERO, cx),
            Choice::Menu => return Step::Menu,
            Choice::Quit => return Step::Quit,
        }
        Step::Stay
    }

    fn steer(&mut self, action: Action, stroke: Stroke, cx: &mut Context) {
        if self.is_demo() {
            return self.change_pace(action);
        }
        let game = self.recording.game();
        self.last_key = game.now();
        let input = match (&mut self.phase, stroke) {
            (Phase::Countdown { held, .. }, Stroke::Press | Stroke::Repeat) => {
                return held.extend(
                    (action.repeats() && cx.releases && !held.contains(&action)).then_some(action),
                );
            }
            (Phase::Countdown { .. }, _) => return,
            _ if action == Action::HardDrop && game.now() < self.no_drop_until => return,
            (_, Stroke::Repeat) if !action.repeats() || game.held_keys().contains(&action) => {
                return;
            }
            (_, Stroke::Press) if action.repeats() => Input::Press(action),
            _ => Input::Tap(action),
        };
        let tuned = ["das", "arr"]
            .iter()
            .any(|key| cx.layers.config.entry(key).or(cx.layers.flags.entry(key)).is_some());
        if tuned && !cx.releases && matches!(input, Input::Tap(Action::Shift(_))) {
            cx.warn("This terminal reports no key releases, so das and arr have no effect.".into());
        }
        self.recording.input(Seat::Player, input);
    }

    /// Shift may have been let go first, so both of the key's meanings are released.
    fn release(&mut self, key: Key, cx: &Context) {
        for shift in [false, true] {
            let Some(Command::Play(action)) = cx.settings.bindings.owner(Key { shift, ..key })
            else {
                continue;
            };
            if let Phase::Countdown { held, .. } = &mut self.phase {
                held.retain(|&held| held != action);
            } else if self.recording.game().held_keys().contains(&action) {
                self.recording.input(Seat::Player, Input::Release(action));
            }
        }
    }

    fn undo(&mut self, cx: &mut Context) {
        if !self.recording.is_practice() {
            return cx.tell("Undo is for zen and practice; this game is ranked.");
        }
        if self.recording.undo() {
            self.pilots = Pilots::new(&self.recording, None, cx);
            (self.effects, self.next_save, self.no_drop_until) =
                (Effects::default(), Ticks::ZERO, Ticks::ZERO);
            self.resume(cx);
        }
    }

    fn change_pace(&mut self, action: Action) {
        let (Some(demo), Some(pilot)) = (&mut self.demo, self.pilots.own()) else { return };
        let mut paces = PACES.map(Ticks).into_iter();
        let next = match action {
            Action::Shift(Side::Right) | Action::Turn(_) => paces.find(|&pace| pace < pilot.pace),
            Action::Shift(Side::Left) | Action::SoftDrop => paces.rfind(|&pace| pace > pilot.pace),
            _ => None,
        };
        pilot.pace = next.unwrap_or(pilot.pace);
        demo.pace = Some(pilot.pace);
    }
}
