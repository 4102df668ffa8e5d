//! A room between rounds: who is there, the rules, the tally and the chat.

use ratatui::prelude::*;

use super::{chat, status};
use crate::app::{LobbyRow, Room};
use crate::board::Color;
use crate::room::protocol::{Member, Role};
use crate::room::{Client, rules};
use crate::ui::canvas::{Canvas, page_area, skip_row_if, take_left, take_top};
use crate::ui::hints::{self, Hint, hint};
use crate::ui::lists::{self, Column};
use crate::ui::words;

/// The heading, and a full room.
const PLAYER_ROWS: u16 = 9;
const LEAST_CHAT_ROWS: u16 = 2;
/// A page of this height has blank rows, and a row for the hints about the selection.
const TALL_PAGE: u16 = 20;
/// The rules take this share of the page's width, in tenths, and never less than the least.
const RULES_TENTHS: u16 = 3;
const LEAST_RULES: u16 = 20;
/// Names are cut to leave this much for the other columns, but never to less than the least.
const BESIDE_NAMES: u16 = 34;
const LEAST_NAME: u16 = 13;

pub fn draw(canvas: &mut Canvas, area: Rect, room: &Room) {
    let page = page_area(area);
    let is_tall = page.height >= TALL_PAGE;
    let title = format!("Room: {}", room.client.lobby.room);
    let area = &mut canvas.page(page, &title, &hints(room, is_tall));
    skip_row_if(area, is_tall);
    canvas.centred_line(area, status::headline(canvas, room));
    if let Some(stakes) = status::stakes(canvas, &room.client.lobby.stakes) {
        canvas.centred_line(area, stakes);
    }
    skip_row_if(area, is_tall);
    let height = (PLAYER_ROWS * canvas.pitch()).min(area.height.saturating_sub(LEAST_CHAT_ROWS));
    let top = &mut take_top(area, height);
    rule_list(canvas, take_left(top, (top.width * RULES_TENTHS / 10).max(LEAST_RULES)), room);
    take_left(top, is_tall.into());
    member_table(canvas, *top, room);
    if is_tall {
        take_top(area, 1);
        canvas.line(area, hints::line(canvas, &changes(room), area.width));
    }
    chat::draw(canvas, *area, room);
}

fn hints(room: &Room, has_a_row_for_changes: bool) -> Vec<Hint> {
    let client = &room.client;
    if room.typing.is_some() {
        return chat::TYPING_HINTS.into();
    }
    let mut hints = vec![status::ready_hint(client), hint("t", "talk")];
    if !has_a_row_for_changes {
        hints.extend(changes(room));
    }
    let round = if client.round_in_play().is_some() { "round" } else { "result" };
    hints.extend([
        hint("tab", round).when(client.round.is_some()),
        hint("o", "options"),
        hint("v", if client.me().is_none_or(Member::plays) { "watch" } else { "play" }),
        hint("esc", "leave"),
    ]);
    hints
}

/// The hints for changing the rules and the members.
fn changes(room: &Room) -> Vec<Hint> {
    if room.typing.is_some() {
        return Vec::new();
    }
    let is_host = room.client.is_host();
    let selected = room.selected_member();
    let change = match selected {
        Some(member) if member.is_a_bot() => "level",
        Some(_) => "handicap",
        None => "change",
    };
    let moves_me = room.movable() == room.client.me();
    vec![
        hint("← →", change).when(is_host),
        hint("m", if moves_me { "change team" } else { "move" }).when(room.movable().is_some()),
        hint("del", "remove").when(selected.is_some() && selected != room.client.me()),
        hint("b", "bot").when(is_host),
    ]
}

fn rule_list(canvas: &mut Canvas, mut area: Rect, room: &Room) {
    let rows = room.rule_rows();
    canvas.line(&mut take_top(&mut area, canvas.pitch()), canvas.faint("  Rules"));
    let list = take_top(&mut area, rows.len() as u16 * canvas.pitch());
    let selected = rows.iter().position(|&row| Some(row) == room.selection());
    lists::list(canvas, list, rows.len(), selected, |canvas, line, index| {
        let (name, value) = rule(&room.client, rows[index]);
        canvas.ends(line, words::capitalised(name), value.fg(canvas.palette.accent()));
    });
    let setting = |row| if let LobbyRow::Rule(setting) = row { Some(setting) } else { None };
    let listed = Vec::from_iter(rows.into_iter().filter_map(setting));
    let others = rules::category(&room.client.rules).omitting(&listed).details();
    canvas.paragraph(&mut area.inner(Margin::new(2, 0)), canvas.faint(others));
}

/// The name and the value of one of the rules.
fn rule(client: &Client, row: LobbyRow) -> (&'static str, String) {
    match (row, client.lobby.teams) {
        (LobbyRow::Rule(setting), _) => {
            let value = client.rules.value(setting).map(|value| value.to_string());
            (setting.key(), value.unwrap_or_default())
        }
        (LobbyRow::Teams, 0) => ("teams", "none".into()),
        (LobbyRow::Teams, count) => ("teams", count.to_string()),
        _ => ("first to", client.lobby.tally.first_to.to_string()),
    }
}

fn member_table(canvas: &mut Canvas, area: Rect, room: &Room) {
    let lobby = &room.client.lobby;
    let members = room.members();
    let heading = match members.iter().filter(|member| !member.plays()).count() {
        0 => "Players".into(),
        watchers => format!("{watchers} watching"),
    };
    let column = |heading, cell: &dyn Fn(&Member) -> Option<String>| {
        Column::of(heading, &members, |member| cell(member).unwrap_or_default())
    };
    let names = Column::of(&heading, &members, |member| name(canvas, &room.client, member));
    let mut columns = vec![names.words(area.width.saturating_sub(BESIDE_NAMES).max(LEAST_NAME))];
    if lobby.teams > 0 {
        columns.push(column("Team", &|member| Some(member.team?.number().to_string())));
    }
    // The headings are as wide as any usual value, so that the columns stay where they are.
    columns.extend([
        Column::of("        ", &members, |member| state(canvas, member)),
        column("Wins", &|member| member.plays().then(|| lobby.wins_of(member).to_string())),
        column("   Ping", &|member| Some(format!("{} ms", member.round_trip_ms?.min(9999)))),
    ]);
    let selected = members.iter().position(|&member| Some(member) == room.selected_member());
    lists::table(canvas, area, &columns, selected);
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
