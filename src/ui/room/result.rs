//! The result of a round, with everyone side by side. That of a match's last round closes the match.

use std::cmp::Reverse;

use ratatui::prelude::*;

use super::{chat, status};
use crate::app::Room;
use crate::arena::{Achievement, Match, SeatId};
use crate::board::Color;
use crate::game::{Game, grouped};
use crate::room::LiveRound;
use crate::room::protocol::Lobby;
use crate::ui::canvas::{Canvas, ROOMY_PAGE, page_area, skip_row_if, take_top, wrapped};
use crate::ui::hints::{Hint, hint};
use crate::ui::lists::{self, Column};
use crate::ui::tiles::Scale;
use crate::ui::{big, figures, words};

/// From this width on, the headings are spelt out.
const WIDE_TABLE: u16 = 72;
const WIDEST_NAME: u16 = 20;
const WIDEST_NAME_IF_NARROW: u16 = 14;
/// The final score is written large only if this many rows are left besides the table's.
const ROWS_FOR_A_LARGE_SCORE: u16 = 12;
/// The final score has the wins of so many sides.
const SIDES_IN_A_SCORE: usize = 4;

pub fn draw(canvas: &mut Canvas, area: Rect, room: &Room, round: &LiveRound) {
    let lobby = &room.client.lobby;
    let subject = if lobby.tally.champion.is_some() { "Match over" } else { "Result" };
    let title = format!("Room: {} · {subject}", lobby.room);
    let area = &mut canvas.page(page_area(area), &title, &hints(room));
    let table_rows = (1 + round.states.len() as u16) * canvas.pitch();
    let is_roomy = area.height >= ROOMY_PAGE;
    let spare_rows = area.height.saturating_sub(table_rows);
    if spare_rows >= ROWS_FOR_A_LARGE_SCORE {
        final_score(canvas, area, lobby);
    }
    skip_row_if(area, is_roomy);
    outcome(canvas, area, lobby, round);
    skip_row_if(area, is_roomy);
    table(canvas, take_top(area, table_rows), lobby, round);
    skip_row_if(area, is_roomy);
    canvas.centred_line(area, status::headline(canvas, room));
    canvas.centred_line(area, status::next_round(canvas, &room.client, area.width));
    chat::draw(canvas, *area, room);
}

fn hints(room: &Room) -> Vec<Hint> {
    if room.typing.is_some() {
        return chat::TYPING_HINTS.into();
    }
    let ready = status::ready_hint(&room.client);
    vec![ready, hint("v", "replay"), hint("g", "review"), hint("t", "talk"), hint("esc", "lobby")]
}

/// A match has a score to show while its winner and someone else are still in the room.
fn final_score(canvas: &mut Canvas, area: &mut Rect, lobby: &Lobby) {
    let sides = status::standings(lobby);
    if sides.len() < 2 || lobby.tally.champion.as_ref() != Some(&sides[0].name) {
        return;
    }
    take_top(area, 1);
    let sides = sides.into_iter().take(SIDES_IN_A_SCORE);
    let score = Vec::from_iter(sides.map(|side| side.wins.to_string())).join("-");
    let score = Line::from(score).fg(canvas.palette.text(Color::Orange)).centered();
    big::write(canvas, area, score, canvas.sized(Scale::Half, Scale::NORMAL));
}

/// Who has won the match and each of its rounds, or else who has won this round and the tally.
fn outcome(canvas: &mut Canvas, area: &mut Rect, lobby: &Lobby, round: &LiveRound) {
    let tally = &lobby.tally;
    let detail = if let Some(champion) = &tally.champion {
        canvas
            .centred_line(area, canvas.loud(format!("{champion} wins the match!"), Color::Orange));
        (tally.winners.len() > 1).then(|| format!("Rounds: {}", tally.winners.join(", ")))
    } else {
        canvas.centred_line(area, status::verdict(canvas, round.recording()));
        status::tally(lobby).map(|score| format!("{score} · first to {}", tally.first_to))
    };
    if let Some(detail) = detail {
        canvas.centred_line(area, canvas.faint(detail));
    }
}

fn table(canvas: &mut Canvas, area: Rect, lobby: &Lobby, round: &LiveRound) {
    let games = &round.recording().games;
    let mut seats = Vec::from_iter(games.ids());
    seats.sort_by_key(|&seat| (games.place(seat), games[seat].has_forfeited()));
    let is_wide = area.width >= WIDE_TABLE;
    let heading = |long, short| if is_wide { long } else { short };
    let figure = |heading, cell: fn(&Game) -> String| {
        Column::of(heading, &seats, |&seat| cell(games.game(seat)))
    };
    let name_width = if is_wide { WIDEST_NAME } else { WIDEST_NAME_IF_NARROW };
    let mut columns = vec![
        Column::of("", &seats, |&seat| words::ordinal(games.place(seat))),
        Column::of("", &seats, |&seat| name(canvas, round, seat, name_width)).words(name_width),
        Column::of(decider(round.recording().game()), &seats, |&seat| achievement(games, seat)),
        figure(heading("Pieces/s", "PPS"), figures::pace),
        figure(heading("Attack/min", "APM"), figures::attack),
    ];
    if round.recording().game().rules().mode.is_battle() {
        columns.push(figure("Attack", |game| game.stats().attack.to_string()));
    }
    let wins = |seat: &SeatId| {
        let name = &round.recording().header().seats[seat.0].name;
        let member = lobby.members.iter().find(|member| member.name == *name);
        member.map_or("left".into(), |member| lobby.wins_of(member).to_string())
    };
    columns.push(Column::of("Wins", &seats, wins));
    lists::table(canvas, area, &columns, None);
}

/// A long name is cut to leave room for its team.
fn name(canvas: &Canvas, round: &LiveRound, seat: SeatId, width: u16) -> Line<'static> {
    let player = &round.recording().header().seats[seat.0];
    let team = player.team.map(|team| format!(" team {}", team.number())).unwrap_or_default();
    let name = wrapped(&player.name, width - team.len() as u16).into_iter().next();
    let mut name = Span::raw(name.unwrap_or_default());
    if round.seat == Some(seat) {
        name = name.fg(canvas.palette.accent()).bold();
    }
    name + canvas.faint(team)
}

/// The heading for what places the games of this one's mode.
fn decider(game: &Game) -> &'static str {
    match Achievement::of(game) {
        Achievement::Survived | Achievement::Lasted(_) => "Lasted",
        Achievement::Finished(_) | Achievement::Lines(_) | Achievement::Rows(_) => "Time",
        Achievement::Combo(_) => "Combo",
        Achievement::Score(_) => "Score",
        Achievement::Grade(..) => "Grade",
    }
}

fn achievement(games: &Match, seat: SeatId) -> String {
    if games[seat].has_forfeited() {
        return "forfeit".into();
    }
    match Achievement::of(games.game(seat)) {
        // A survivor's own clock may be a moment behind that of the last to lose.
        Achievement::Survived => games.now().stopwatch(),
        Achievement::Lasted(time) | Achievement::Finished(Reverse(time)) => time.stopwatch(),
        Achievement::Lines(lines) => words::counted(lines, "line"),
        Achievement::Rows(rows) => words::counted(rows, "row"),
        Achievement::Combo(combo) => combo.to_string(),
        Achievement::Score(score) => grouped(score),
        Achievement::Grade(grade, level, _) => format!("{} at {level}", grade.name()),
    }
}
