//! Starting a new game: a drill opens its own screen, and any other mode a [`Play`].

use super::{Chooser, Context, Drill, Play, Screen, Subject, Transition};
use crate::bot::Demo;
use crate::game::{DrillKind, Mode};
use crate::settings::{Layer, Refusal, Setup, Value};
use crate::training::puzzle;

/// A game by the player's own settings. With a demo, the bot plays it.
pub fn new_game(demo: Option<Demo>, cx: &mut Context) -> Transition {
    Transition::Start(screen(&cx.setup().clone(), demo, cx))
}

/// A game whose restarts keep to these settings, and not to the player's own.
pub fn game_like(setup: &Setup, cx: &mut Context) -> Transition {
    let mut screen = screen(setup, None, cx);
    if let Screen::Play(play) = &mut screen {
        play.next_game = Some(Layer::like(setup));
    }
    Transition::Start(screen)
}

/// The player's own size and rules, as a battle for so many at this keyboard.
pub fn battle(players: usize, cx: &Context) -> Result<Setup, Refusal> {
    let changes = [Value::Mode(Mode::Versus), Value::Lines(None), Value::Players(players)];
    Ok(cx.layers().with(changes)?.settings.setup.clone())
}

pub fn two_players(cx: &mut Context) -> Transition {
    match battle(2, cx) {
        Ok(setup) => game_like(&setup, cx),
        Err(refusal) => {
            cx.tell(format!("Not possible: {refusal}"));
            Transition::Stay
        }
    }
}

pub fn screen(setup: &Setup, demo: Option<Demo>, cx: &mut Context) -> Screen {
    let subject = match setup.rules.mode.drill() {
        Some(DrillKind::PerfectClear) => Subject::Perfect(setup.clone().into()),
        Some(DrillKind::Puzzle) if demo.is_none() => return Chooser::next_puzzle(),
        Some(DrillKind::Puzzle) => Subject::Puzzles { all: puzzle::built_in().into(), index: 0 },
        None => return Screen::Play(Play::new_game(setup, demo, cx)),
    };
    Drill::screen(subject, demo, cx)
}
