//! A round in a room: every board, and what each seat is doing.

use ratatui::prelude::*;

use crate::app::Room;
use crate::arena::SeatId;
use crate::board::Color;
use crate::game::Goal;
use crate::room::{LiveRound, Motion};
use crate::ui::canvas::{Canvas, centred, wrapped};
use crate::ui::hints::{Hint, hint};
use crate::ui::scene::Scene;
use crate::ui::{play, words};

pub fn draw(canvas: &mut Canvas, room: &Room, round: &LiveRound) {
    let (motion, in_view) = (round.motion(canvas.cx.now()), round.stage.in_view());
    let mut scene = Scene::new(round.recording(), in_view);
    scene.hints = hints(canvas, room, round, motion);
    for (seat, view) in round.recording().games.ids().zip(&mut scene.seats) {
        view.caption = caption(round, seat, in_view);
        if Some(seat) == in_view {
            view.well.marks.effects = Some(&round.stage.effects);
            view.well.marks.ghost = canvas.cx.setup().ghost;
            view.is_coached = Some(seat) == round.seat;
        }
    }
    let Some(plan) = scene.draw(canvas, canvas.buffer.area) else { return };
    play::round_trip(canvas);
    if let Some(count) = round.stage.count(canvas.cx.now()) {
        let goal = match round.recording().game().rules().goal() {
            Goal::Outlast => "Outlast the rest".into(),
            _ => words::goal(round.recording().setup()),
        };
        play::countdown(canvas, &plan.seats[0], count, &goal);
    } else if let Some((text, color)) = news(room, round, motion) {
        pop_up(canvas, canvas.loud(text, color));
    }
}

/// A race has standings all along, and a battle a place for each seat that is out.
fn caption(round: &LiveRound, seat: SeatId, in_view: Option<SeatId>) -> String {
    let games = &round.recording().games;
    let is_target = in_view.is_some_and(|own| round.states[own.0].target == Some(seat.0));
    match games.game(seat) {
        _ if round.states[seat.0].away => "away".into(),
        game if game.is_over() || !game.rules().mode.is_battle() => {
            words::ordinal(games.place(seat))
        }
        _ if is_target && round.states.len() > 2 => "target".into(),
        _ => String::new(),
    }
}

/// Who has won, or why the games stand still.
fn news(room: &Room, round: &LiveRound, motion: Motion) -> Option<(String, Color)> {
    let (games, seats) = (&round.recording().games, &round.recording().header().seats);
    if round.is_over() {
        let first: Vec<_> = games.ids().filter(|&seat| games.place(seat) == 1).collect();
        return Some(match first[..] {
            [winner] => (format!("{} wins!", seats[winner.0].name), Color::Green),
            _ => ("A draw".into(), Color::Orange),
        });
    }
    let playing: Vec<_> = games.ids().filter(|&seat| !games.game(seat).is_over()).collect();
    let awaited = playing.iter().find(|seat| round.states[seat.0].away && playing.len() == 2);
    let text = match awaited.filter(|&&seat| Some(seat) != round.seat) {
        _ if !room.client.is_in_touch() => super::OUT_OF_TOUCH.into(),
        Some(seat) => format!("Waiting for {}", seats[seat.0].name),
        None if motion == Motion::Frozen => "Your game is frozen, and your seat is kept.".into(),
        None => return None,
    };
    Some((text, Color::Orange))
}

fn pop_up(canvas: &mut Canvas, text: Span) {
    let upper = Rect { height: canvas.buffer.area.height / 3 * 2, ..canvas.buffer.area };
    let rows = wrapped(&text.content, upper.width.saturating_sub(4)).len() as u16;
    let (width, height) = (text.width() as u16 + 8, rows + if upper.height > 12 { 4 } else { 2 });
    let area = centred(upper, width, height);
    canvas.clear(area);
    let inside = canvas.frame(area, "");
    canvas.message(inside, text);
}

fn hints(canvas: &Canvas, room: &Room, round: &LiveRound, motion: Motion) -> Vec<Hint> {
    if motion != Motion::Watching {
        let mut hints = canvas.steering_hints(round.recording().setup());
        hints.push(Hint { action: "forfeit", ..canvas.quit_hint() });
        return hints;
    }
    let ready = match room.client.me().is_some_and(|me| me.ready) {
        true => hint("Ready", "for the next round"),
        false => hint("enter", "ready for the next round"),
    };
    let leave = hint("esc", if round.is_over() { "lobby" } else { "leave" });
    vec![hint("tab", "follow a player"), ready, leave]
}
