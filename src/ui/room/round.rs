//! A round in a room: every board, what each seat is doing, and one row of words under them.

use ratatui::prelude::*;

use super::{chat, status};
use crate::app::{Room, TextField};
use crate::arena::SeatId;
use crate::board::Color;
use crate::game::{Goal, Ticks};
use crate::room::{LiveRound, Motion};
use crate::ui::canvas::{Canvas, centred, take_bottom, take_left, wrapped};
use crate::ui::hints::{self, Hint, hint};
use crate::ui::scene::Scene;
use crate::ui::{play, words};

/// Those who watch see each line of chat for this long.
const CHAT_TIME: Ticks = Ticks::seconds(6);
const WIDEST_PROMPT: u16 = 100;
/// The room that a pop-up's frame leaves around its words.
const POP_UP_MARGIN: Margin = Margin::new(4, 2);
/// In a window with no more rows than this, a pop-up has no blank ones.
const SHORT_WINDOW: u16 = 20;

pub fn draw(canvas: &mut Canvas, room: &Room, round: &LiveRound) {
    let in_view = round.stage.in_view();
    let mut scene = Scene::new(round.recording(), in_view);
    for (seat, view) in round.recording().games.ids().zip(&mut scene.seats) {
        if let Some(caption) = caption(round, seat) {
            view.caption = caption;
        }
        if Some(seat) == in_view {
            view.well.marks.effects = Some(&round.stage.effects);
            view.well.marks.ghost = canvas.cx.setup().ghost;
            view.is_coached = Some(seat) == round.seat;
        }
    }
    let Some(plan) = scene.draw(canvas, canvas.buffer.area) else { return };
    play::round_trip(canvas);
    if let Some(count) = round.stage.countdown_number(canvas.cx.now()) {
        play::countdown(canvas, &plan.seats[0], count, &goal(round));
    } else if let Some(news) = news(canvas, room, round) {
        pop_up(canvas, news);
    }
    foot(canvas, plan.footer, room, round);
}

fn goal(round: &LiveRound) -> String {
    let recording = round.recording();
    match (recording.game().rules().goal(), recording.header().player().team) {
        (Goal::Outlast, None) => "Outlast the rest".into(),
        (Goal::Outlast, Some(team)) => format!("Outlast the rest with team {}", team.number()),
        _ => words::goal(recording.setup()),
    }
}

/// A race has standings all along, and a battle a place for each side that is out.
fn caption(round: &LiveRound, seat: SeatId) -> Option<String> {
    let games = &round.recording().games;
    let game = games.game(seat);
    let target = round.stage.in_view().and_then(|own| round.states[own.0].target);
    let is_only_rival = games.sides().count() == 2 && games.allies(seat).count() == 1;
    if round.states[seat.0].away {
        Some("away".into())
    } else if !games.is_side_playing(seat) || !game.rules().mode.is_battle() {
        Some(words::ordinal(games.place(seat)))
    } else if game.is_over() {
        Some("out".into())
    } else {
        (target == Some(seat.0) && !is_only_rival).then(|| "target".into())
    }
}

/// Who has won, or why the games stand still.
fn news(canvas: &Canvas, room: &Room, round: &LiveRound) -> Option<Span<'static>> {
    let recording = round.recording();
    if round.is_over() {
        return Some(status::verdict(canvas, recording));
    }
    let text = if !room.client.is_in_touch() {
        status::OUT_OF_TOUCH.into()
    } else if let Some(seat) = awaited(round) {
        format!("Waiting for {}", recording.header().seats[seat.0].name)
    } else if round.motion(canvas.cx.now()) == Motion::Frozen {
        "Your game is frozen, and your seat is kept.".into()
    } else {
        return None;
    };
    Some(canvas.loud(text, Color::Orange))
}

/// Someone else who is away, and for whom a duel is waiting.
fn awaited(round: &LiveRound) -> Option<SeatId> {
    let games = &round.recording().games;
    let playing = Vec::from_iter(games.ids().filter(|&seat| !games.game(seat).is_over()));
    if playing.len() != 2 {
        return None;
    }
    playing.into_iter().find(|&seat| round.states[seat.0].away && Some(seat) != round.seat)
}

fn pop_up(canvas: &mut Canvas, text: Span) {
    let window = canvas.buffer.area;
    let upper = Rect { height: window.height / 3 * 2, ..window };
    let rows = wrapped(&text.content, upper.width.saturating_sub(POP_UP_MARGIN.horizontal)).len();
    let margin_rows = if window.height > SHORT_WINDOW { POP_UP_MARGIN.vertical } else { 1 };
    let width = text.width() as u16 + 2 * POP_UP_MARGIN.horizontal;
    let area = centred(upper, width, rows as u16 + 2 * margin_rows);
    canvas.clear(area);
    let inside = canvas.frame(area, "");
    canvas.message(inside, text);
}

/// A question or a prompt takes the window's last row if the boards leave no footer.
fn foot(canvas: &mut Canvas, mut footer: Rect, room: &Room, round: &LiveRound) {
    let needs_a_row = room.is_asked_to_forfeit || room.typing.is_some();
    if needs_a_row && footer.is_empty() {
        footer = take_bottom(&mut canvas.buffer.area.clone(), 1);
        canvas.clear(footer);
    }
    let said = room.client.chat.back().filter(|said| canvas.cx.now() - said.received < CHAT_TIME);
    if let Some(field) = &room.typing {
        prompt(canvas, footer, field, round);
    } else if room.is_asked_to_forfeit {
        let question = canvas.loud(" Forfeit this round? ", Color::Orange).reversed();
        let answers = [hint("y", "yes"), hint("any other key", "no")];
        with_hints(canvas, footer, question, &answers);
    } else if let Some(said) = said.filter(|_| round.is_watching()) {
        let first_line = chat::lines(canvas, said, footer.width).swap_remove(0);
        canvas.centred_line(&mut footer, first_line);
    } else {
        let tally = tally(room, round, footer.width / 2).fg(canvas.palette.accent());
        with_hints(canvas, footer, tally, &hints(canvas, room, round));
    }
}

/// Someone who has a game to play is told how to get to it.
fn prompt(canvas: &mut Canvas, footer: Rect, field: &TextField, round: &LiveRound) {
    let mut row = centred(footer, WIDEST_PROMPT, 1).inner(Margin::new(1, 0));
    if !round.is_watching() {
        let warning = canvas.loud("Enter or esc to play ", Color::Orange);
        canvas.line(&mut take_left(&mut row, warning.width() as u16), warning);
    }
    let prompt = chat::prompt(canvas, field, row.width);
    canvas.line(&mut row, prompt);
}

/// Words in the middle of a row, and after them as many hints as fit.
fn with_hints(canvas: &mut Canvas, mut row: Rect, words: Span<'static>, hints: &[Hint]) {
    let gap = Span::raw(if words.content.is_empty() { "" } else { "   " });
    let width = row.width.saturating_sub((words.width() + gap.width()) as u16);
    let mut line = hints::line(canvas, hints, width);
    line.spans.splice(..0, [words, gap]);
    canvas.line(&mut row, line);
}

/// How the match stands, and whether the round is rated.
fn tally(room: &Room, round: &LiveRound, width: u16) -> String {
    let rated = round.is_rated.then(|| "Rated".to_owned());
    let parts = Vec::from_iter(rated.into_iter().chain(status::tally(&room.client.lobby)));
    wrapped(&parts.join(" · "), width).into_iter().next().unwrap_or_default()
}

fn hints(canvas: &Canvas, room: &Room, round: &LiveRound) -> Vec<Hint> {
    if !round.is_watching() {
        let mut hints = canvas.steering_hints(round.recording().setup());
        hints.push(Hint { action: "forfeit", ..canvas.quit_hint() });
        return hints;
    }
    let leave = hint("esc", if round.is_over() { "result" } else { "lobby" });
    vec![hint("t", "talk"), hint("tab", "follow"), status::ready_hint(&room.client), leave]
}
