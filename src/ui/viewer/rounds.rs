//! The rounds of a match, to choose one and a player from.

use ratatui::prelude::*;

use crate::app::{Purpose, Rounds};
use crate::board::Color;
use crate::game::{Game, Outcome};
use crate::replay::Playback;
use crate::ui::canvas::{Canvas, ROOMY_PAGE, page_area, skip_row_if};
use crate::ui::hints::{BACK, hint};
use crate::ui::lists::{self, Column};
use crate::ui::words;

const RESULT_WIDTH: u16 = 7;

pub fn draw(canvas: &mut Canvas, area: Rect, rounds: &Rounds) {
    let selected = &rounds.all[rounds.selected];
    let opens = if rounds.purpose == Purpose::Review { "review" } else { "watch" };
    let opens = hint("enter", opens).when(selected.is_ok());
    let hints = [opens, hint("← →", "player"), hint("↑ ↓", "round"), BACK];
    let area = &mut canvas.page(page_area(area), "A match from TETR.IO", &hints);
    skip_row_if(area, area.height >= ROOMY_PAGE);
    canvas.centred_line(area, players(canvas, rounds));
    skip_row_if(area, area.height >= ROOMY_PAGE);
    if rounds.all.iter().any(Result::is_err) {
        let refusal = selected.as_ref().err().map(|refusal| format!("Refused: {refusal:#}."));
        canvas.footnote(area, refusal.unwrap_or_default().fg(canvas.palette.warning()));
    }
    lists::table(canvas, *area, &columns(canvas, rounds), Some(rounds.selected));
}

/// Each player with the rounds that they won, and the chosen one marked.
fn players(canvas: &Canvas, rounds: &Rounds) -> Line<'static> {
    let player = |(index, name): (usize, &str)| {
        let games = rounds.all.iter().flatten().filter_map(|round| game_of(round, index));
        let wins = games.filter(|game| game.outcome() == Outcome::Won).count();
        if index == rounds.seat.0 {
            canvas.loud(format!(" ‹ {name}, won {wins} › "), Color::Cyan)
        } else {
            canvas.faint(format!("   {name}, won {wins}   "))
        }
    };
    rounds.names().into_iter().enumerate().map(player).collect()
}

fn game_of(round: &Playback, seat: usize) -> Option<&Game> {
    round.whole.games.games().nth(seat)
}

/// The figures are those of the chosen player.
fn columns(canvas: &Canvas, rounds: &Rounds) -> Vec<Column> {
    let games = rounds.all.iter().map(|round| game_of(round.as_ref().ok()?, rounds.seat.0));
    let games = Vec::from_iter(games);
    let figure = |heading, cell: fn(&Game) -> String| {
        Column::of(heading, &games, |game| game.map(cell).unwrap_or_default())
    };
    let result = |game: &Option<&Game>| match game.map(Game::outcome) {
        Some(won @ Outcome::Won) => canvas.loud(words::capitalised(won.name()), Color::Green),
        Some(_) => "Lost".into(),
        None => canvas.faint("Refused"),
    };
    vec![
        Column::of("Round", &Vec::from_iter(1..=games.len()), usize::to_string),
        Column::of("Result", &games, result).words(RESULT_WIDTH),
        figure("Time", |game| game.now().clock()),
        figure("Pieces", |game| game.stats().pieces.to_string()),
        figure("Lines", |game| game.stats().lines.to_string()),
        figure("Attack", |game| game.stats().attack.to_string()),
    ]
}
