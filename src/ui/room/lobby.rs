//! A room between rounds: who is there, the rules, the tally and the chat.

use ratatui::prelude::*;

use crate::app::{LobbyRow, Room};
use crate::arena::SeatId;
use crate::board::Color;
use crate::room::protocol::{Member, Role};
use crate::room::{ChatLine, Client, rules};
use crate::ui::canvas::{Canvas, page_area, take_bottom, take_left, take_top, wrapped};
use crate::ui::hints::{Hint, hint};
use crate::ui::lists::{self, Column};
use crate::ui::{text_field, words};

/// The heading, and a full room.
const PLAYER_ROWS: u16 = 9;
/// Names are cut to leave this much for the other columns, but never to less than the least.
const BESIDE_NAMES: u16 = 34;
const LEAST_NAME: u16 = 13;

pub fn draw(canvas: &mut Canvas, area: Rect, room: &Room) {
    let title = format!("Room: {}", room.client.lobby.room);
    let area = &mut canvas.page(page_area(area), &title, &hints(room));
    let gap = u16::from(area.height > 16);
    take_top(area, gap);
    canvas.centred_line(&mut take_top(area, 1 + gap), headline(canvas, &room.client));
    let rows = room.rows();
    let first_player = rows.partition_point(|row| !matches!(row, LobbyRow::Player(_)));
    let (rules, members) = rows.split_at(first_player);
    let height = (PLAYER_ROWS * (1 + canvas.spacing())).min(area.height.saturating_sub(2));
    let top = &mut take_top(area, height);
    rule_list(canvas, take_left(top, (top.width * 3 / 10).max(20)), room, rules);
    take_left(top, gap);
    member_table(canvas, *top, room, members);
    take_top(area, gap);
    chat(canvas, area.inner(Margin::new(2, 0)), room);
}

fn hints(room: &Room) -> Vec<Hint> {
    if room.typing.is_some() {
        return vec![hint("enter", "send"), hint("esc", "cancel")];
    }
    let (me, is_host) = (room.client.me(), room.client.is_host());
    let change = match room.selection() {
        Some(LobbyRow::Player(Member { role: Role::Bot(_), .. })) => "level",
        Some(LobbyRow::Player(_)) => "handicap",
        _ => "change",
    };
    let is_other = matches!(room.selection(), Some(LobbyRow::Player(other)) if Some(other) != me);
    vec![
        if me.is_some_and(|me| me.ready) { hint("n", "not ready") } else { hint("enter", "ready") },
        hint("t", "talk"),
        hint("← →", change).when(is_host),
        hint("del", "remove").when(is_other),
        hint("b", "bot").when(is_host),
        hint("o", "options"),
        hint("v", if me.is_some_and(|me| me.role == Role::Watcher) { "play" } else { "watch" }),
        hint("esc", "leave"),
    ]
}

/// What the room is waiting for, or who has just won it.
fn headline(canvas: &Canvas, client: &Client) -> Span<'static> {
    let players =
        || client.lobby.members.iter().filter(|one| one.role != Role::Watcher && !one.away);
    let waiting: Vec<_> = players().filter(|one| !one.ready).map(|one| one.name.as_str()).collect();
    let needs_me =
        client.me().is_some_and(|me| !me.ready && (me.role == Role::Player || waiting.is_empty()));
    let plain = |text: &str| canvas.loud(text, Color::Cyan);
    match &client.lobby.tally.champion {
        _ if client.me().is_none() => plain("Joining"),
        _ if !client.is_in_touch() => canvas.loud(super::OUT_OF_TOUCH, Color::Red),
        Some(champion) if needs_me => canvas
            .loud(format!("{champion} wins the match! Press enter for a rematch."), Color::Orange),
        _ if players().count() < 2 => plain("Waiting for another player: they run tetris join."),
        _ if needs_me => plain("Press enter when you are ready."),
        _ => plain(&format!("Waiting for {}.", waiting.join(", "))),
    }
}

/// The place of the host's selection among these rows.
fn chosen(room: &Room, rows: &[LobbyRow]) -> Option<usize> {
    rows.iter().position(|&row| Some(row) == room.selection())
}

fn rule_list(canvas: &mut Canvas, mut area: Rect, room: &Room, rows: &[LobbyRow]) {
    let (client, pitch) = (&room.client, 1 + canvas.spacing());
    canvas.line(&mut take_top(&mut area, pitch), canvas.faint("  Rules"));
    let list = take_top(&mut area, rows.len() as u16 * pitch);
    lists::list(canvas, list, rows.len(), chosen(room, rows), |canvas, line, index| {
        let (name, value) = match rows[index] {
            LobbyRow::Rule(setting) => {
                let value = client.rules.value(setting).map(|value| value.to_string());
                (setting.key(), value.unwrap_or_default())
            }
            _ => ("first to", client.lobby.tally.first_to.to_string()),
        };
        canvas.ends(line, words::capitalised(name), value.fg(canvas.palette.accent()));
    });
    let setting = |row: &LobbyRow| if let LobbyRow::Rule(rule) = *row { Some(rule) } else { None };
    let listed: Vec<_> = rows.iter().filter_map(setting).collect();
    let others = rules::category(&client.rules).omitting(&listed).details();
    take_left(&mut area, 2);
    canvas.paragraph(&mut area, canvas.faint(others));
}

fn member_table<'a>(canvas: &mut Canvas, area: Rect, room: &Room, rows: &[LobbyRow<'a>]) {
    let client = &room.client;
    let member =
        |row: &LobbyRow<'a>| if let LobbyRow::Player(one) = *row { Some(one) } else { None };
    let members: Vec<_> = rows.iter().filter_map(member).collect();
    let heading = match members.iter().filter(|one| one.role == Role::Watcher).count() {
        0 => "Players".into(),
        watchers => format!("{watchers} watching"),
    };
    let wins = |one: &Member| (one.role != Role::Watcher).then(|| one.wins.to_string());
    let last = |one: &Member| {
        let recording = client.round.as_ref()?.recording();
        let seat = recording.header().seats.iter().position(|seat| seat.name == one.name)?;
        Some(words::ordinal(recording.games.place(SeatId(seat))))
    };
    let ping = |one: &Member| one.round_trip_ms.map(|time| format!("{} ms", time.min(9999)));
    let names = area.width.saturating_sub(BESIDE_NAMES).max(LEAST_NAME);
    // The headings are as wide as any usual value, so that the columns stay where they are.
    let columns = [
        Column::of(&heading, &members, |one| name(canvas, client, one)).words(names),
        Column::of("        ", &members, |one| state(canvas, one)),
        Column::of("Wins", &members, |one| wins(one).unwrap_or_default()),
        Column::of("Last", &members, |one| last(one).unwrap_or_default()),
        Column::of("   Ping", &members, |one| ping(one).unwrap_or_default()),
    ];
    lists::table(canvas, area, &columns, chosen(room, rows));
}

fn name(canvas: &Canvas, client: &Client, member: &Member) -> Line<'static> {
    let notes = [
        (client.lobby.host == Some(member.id)).then(|| "host".into()),
        if let Role::Bot(skill) = &member.role { Some(skill.clone()) } else { None },
        (member.handicap > 0).then(|| format!("+{} rows", member.handicap)),
    ];
    let style = if client.me() == Some(member) { Style::new().bold() } else { Style::new() };
    let notes = notes.into_iter().flatten().map(|note| canvas.faint(format!(" {note}")));
    Line::from_iter([Span::styled(member.name.clone(), style)].into_iter().chain(notes))
}

fn state(canvas: &Canvas, member: &Member) -> Span<'static> {
    match member {
        Member { away: true, .. } => "away".fg(canvas.palette.warning()),
        Member { role: Role::Watcher, .. } => canvas.faint("watching"),
        Member { ready: true, .. } => canvas.loud("ready", Color::Green),
        _ => canvas.faint("waiting"),
    }
}

fn chat(canvas: &mut Canvas, mut area: Rect, room: &Room) {
    let prompt = match &room.typing {
        Some(field) => {
            let mut line = text_field::line(field, area.width.saturating_sub(2));
            line.spans.insert(0, "› ".fg(canvas.palette.accent()));
            line
        }
        None => canvas.faint("› press t to talk").into(),
    };
    canvas.line(&mut take_bottom(&mut area, 1), prompt);
    let lines_of = |ChatLine { name, text }: &ChatLine| {
        let mut lines = wrapped(&format!("{name}: {text}"), area.width).into_iter();
        let first = lines.next().unwrap_or_default();
        let (said, rest) = first.split_at(if first.starts_with(name) { name.len() } else { 0 });
        let first = said.to_owned().fg(canvas.palette.accent()) + Span::raw(rest.to_owned());
        [first].into_iter().chain(lines.map(Line::from))
    };
    let lines: Vec<_> = room.client.chat.iter().flat_map(lines_of).collect();
    let shown = &mut take_bottom(&mut area, lines.len() as u16);
    let hidden = lines.len() - usize::from(shown.height);
    lines.into_iter().skip(hidden).for_each(|line| canvas.line(shown, line));
}
