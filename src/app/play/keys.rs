//! What a key does in each status of a game.

use super::{Choice, LAST_LOOK, LastKey, Play, Reason, Status};
use crate::app::{
    Context, Copied, Editor, Keystroke, Opening, Options, Screen, Sketch, Transition, controls,
};
use crate::game::{Action, Side, Ticks};
use crate::input::{Nav, Stroke};
use crate::replay::{Playback, Recording};
use crate::settings::{Code, Command, Key};

/// The times for a piece that a demo steps through, slowest first.
const PACES: [u64; 9] = [2000, 1000, 500, 333, 200, 100, 50, 20, 1];

impl Play {
    pub(in crate::app) fn key(&mut self, typed: Keystroke, cx: &mut Context) -> Transition {
        let is_tab = typed.key.code == Code::Tab && typed.command.is_none();
        if is_tab && let Some(editor) = self.editor.take() {
            return self.go_back_to(editor, cx);
        }
        match self.status {
            Status::Playing => self.key_in_play(typed, cx),
            Status::Paused(_) => self.key_in_pause(typed, cx),
            Status::Over(_) => self.key_in_result(typed, cx),
        }
    }

    /// The pieces and the score, if this key only steers the player's own piece. While those two
    /// stay the same, such a key changes nothing outside the well.
    pub(in crate::app) fn tally_while_steering(
        &self,
        key: Key,
        stroke: Stroke,
        cx: &Context,
    ) -> Option<(u32, u64)> {
        let (seat, action) = controls::action(&self.stage, key, cx)?;
        let is_live = matches!(self.status, Status::Playing)
            && self.stage.countdown_number(cx.now()).is_none();
        // A hold changes the panels, and a piece that is taken back to be redone leaves a word there.
        let only_steers =
            (action != Action::Hold || stroke == Stroke::Release) && !self.redoes_faults();
        let stats = self.stage.game().stats();
        (is_live && only_steers && seat == self.recording().own())
            .then_some((stats.pieces, stats.score))
    }

    fn key_in_play(&mut self, typed: Keystroke, cx: &mut Context) -> Transition {
        let is_going_down = typed.stroke != Stroke::Release;
        if controls::action(&self.stage, typed.key, cx).is_some() {
            let was_played = controls::steer(&mut self.stage, typed, cx);
            if is_going_down || was_played {
                self.last_key = LastKey::at(self.stage.position());
            }
            return Transition::Stay;
        }
        if is_going_down && let Some(Command::Play(action)) = typed.command {
            self.change_pace(action);
        }
        self.command(typed, cx)
    }

    fn key_in_pause(&mut self, typed: Keystroke, cx: &mut Context) -> Transition {
        let choices = self.choices();
        let Status::Paused(pause) = &mut self.status else { return Transition::Stay };
        let selected = choices[pause.selected];
        match (typed.nav, typed.command) {
            (Some(Nav::Back), _) => self.choose(Choice::Resume, cx),
            (Some(Nav::Select), _) => self.choose(selected, cx),
            (Some(nav), None | Some(Command::Play(_))) => {
                nav.scroll(&mut pause.selected, choices.len());
                Transition::Stay
            }
            _ => self.command(typed, cx),
        }
    }

    /// Chooses a line of the pause menu.
    pub(in crate::app) fn click(&mut self, row: usize, cx: &mut Context) -> Transition {
        self.choose(self.choices()[row], cx)
    }

    fn key_in_result(&mut self, typed: Keystroke, cx: &mut Context) -> Transition {
        let Status::Over(ending) = &mut self.status else { return Transition::Stay };
        // No one hits these two by accident while steering.
        let is_deliberate = matches!(typed.command, Some(Command::Quit | Command::Restart));
        if is_deliberate || !typed.stroke.is_fresh() {
            return self.command(typed, cx);
        }
        if cx.now() < ending.ignores_keys_until {
            if controls::action(&self.stage, typed.key, cx).is_some() {
                ending.ignores_keys_until = cx.now() + LAST_LOOK;
            }
            return Transition::Stay;
        }
        match typed.key.code {
            Code::Enter => self.choose(Choice::Restart, cx),
            Code::Esc => Transition::Menu,
            Code::Char('g') => Opening::Review(Playback::of(self.recording()).into()).open(cx),
            Code::Char('v') => Opening::Replay(Playback::of(self.recording()).into()).open(cx),
            Code::Char('y') => Copied::game(self.recording()).open(cx),
            _ => self.command(typed, cx),
        }
    }

    fn command(&mut self, typed: Keystroke, cx: &mut Context) -> Transition {
        if !typed.stroke.is_fresh() {
            return Transition::Stay;
        }
        let is_paused = matches!(self.status, Status::Paused(_));
        let takes_help =
            !is_paused && !self.is_demo() && self.stage.countdown_number(cx.now()).is_none();
        match typed.command {
            Some(Command::Pause) if is_paused => return self.choose(Choice::Resume, cx),
            Some(Command::Pause) => self.pause(Reason::Asked, cx),
            Some(Command::Restart) => return self.choose(Choice::Restart, cx),
            Some(Command::Help) => return self.choose(Choice::Help, cx),
            Some(Command::Quit) => return Transition::Quit,
            Some(Command::Hint) if takes_help => self.ask_for_hint(cx),
            Some(Command::Undo) if takes_help => self.undo(cx),
            _ => {}
        }
        Transition::Stay
    }

    fn choose(&mut self, choice: Choice, cx: &mut Context) -> Transition {
        match choice {
            Choice::Resume | Choice::End => self.claim_for(choice, cx),
            Choice::Restart => {
                self.give_up(cx);
                return Transition::Start(self.again(cx));
            }
            Choice::Options => return Transition::Open(Screen::Options(Options::default())),
            Choice::Help => {
                self.pause(Reason::Asked, cx);
                return Transition::Open(Screen::Help(0));
            }
            Choice::Edit => return self.edit(cx),
            Choice::Menu => return Transition::Menu,
            Choice::Quit => return Transition::Quit,
        }
        Transition::Stay
    }

    /// In the editor that the game came from, an undo leads back to where it began.
    fn edit(&mut self, cx: &mut Context) -> Transition {
        let game = self.stage.game();
        let Some(mut editor) = self.editor.take() else {
            return Editor::of_game(game, self.recording().setup(), cx).into();
        };
        editor.change(cx, |sketch| *sketch = Sketch::of_game(game));
        self.go_back_to(editor, cx)
    }

    fn go_back_to(&mut self, editor: Box<Editor>, cx: &mut Context) -> Transition {
        self.give_up(cx);
        Transition::Start(Screen::Editor(editor))
    }

    fn ask_for_hint(&mut self, cx: &mut Context) {
        if matches!(self.status, Status::Playing) && self.stage.game().piece().is_some() {
            self.stage.recording.assisted = true;
            self.thinkers.ask_for_hint(self.stage.game(), cx);
        }
    }

    fn undo(&mut self, cx: &mut Context) {
        if !self.recording().is_practice() {
            cx.tell("Undo is for zen and practice; this game is ranked.");
        } else if self.stage.game().stats().pieces > 0 {
            self.go_back(cx, Recording::undo);
            self.resume(cx);
        }
    }

    /// In a demo, the keys that would steer set the bot's speed.
    fn change_pace(&mut self, action: Action) {
        let Some(demo) = &mut self.demo else { return };
        let mut paces = PACES.map(Ticks).into_iter();
        let next = match action {
            Action::Shift(Side::Right) | Action::Turn(_) => paces.find(|&pace| pace < demo.pace()),
            Action::Shift(Side::Left) | Action::SoftDrop => paces.rfind(|&pace| pace > demo.pace()),
            _ => None,
        };
        demo.pace = next.or(demo.pace);
        if let Some(bot) = self.stage.bot(self.stage.recording.own()) {
            bot.pace = demo.pace();
        }
    }
}
