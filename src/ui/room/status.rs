//! The words for how a room stands: what it waits for, what is at stake, and the tally.

use std::cmp::Reverse;

use ratatui::prelude::*;

use crate::app::Room;
use crate::board::Color;
use crate::replay::Recording;
use crate::room::protocol::{Lobby, Member, Stakes, Unrated};
use crate::room::{Client, rules};
use crate::ui::canvas::Canvas;
use crate::ui::hints::{Hint, hint};

pub const OUT_OF_TOUCH: &str = "The room cannot be heard. Trying again.";

/// A watcher is waited for only when all the players are bots.
pub fn ready_hint(client: &Client) -> Hint {
    if client.is_ready() {
        return hint("n", "not ready");
    }
    let plays = client.me().is_none_or(Member::plays);
    hint("enter", "ready").when(plays || client.lobby.next_players().all(Member::is_a_bot))
}

/// What the room is waiting for.
pub fn headline(canvas: &Canvas, room: &Room) -> Span<'static> {
    let Some(me) = room.client.me() else { return canvas.loud("Joining", Color::Cyan) };
    if !room.client.is_in_touch() {
        return canvas.loud(OUT_OF_TOUCH, Color::Red);
    }
    canvas.loud(awaited(room, me), Color::Cyan)
}

fn awaited(room: &Room, me: &Member) -> String {
    let lobby = &room.client.lobby;
    let players = Vec::from_iter(lobby.next_players());
    let unready = Vec::from_iter(players.iter().filter(|one| !one.ready).map(|one| &*one.name));
    let needs_me = !me.ready && (me.plays() || unready.is_empty());
    let is_one_team = lobby.teams > 0 && players.iter().all(|one| one.team == players[0].team);
    if room.client.round_in_play().is_some() {
        "A round is being played.".into()
    } else if players.len() < 2 {
        "Waiting for another player: they run tetris join.".into()
    } else if is_one_team {
        "Everyone is in one team. Someone has to move.".into()
    } else if needs_me && lobby.tally.champion.is_some() {
        "Press enter for a rematch.".into()
    } else if needs_me {
        "Press enter when you are ready.".into()
    } else if room.can_start_early() {
        format!("Waiting for {}. Press f to start without them.", unready.join(", "))
    } else {
        format!("Waiting for {}.", unready.join(", "))
    }
}

/// The rules of the next round and, at a club, whether it is rated. That matters more if only one
/// of the two fits.
pub fn next_round(canvas: &Canvas, client: &Client, width: u16) -> Line<'static> {
    let game = canvas.faint(format!("Next: {}", rules::category(&client.rules).title()));
    let Some(stakes) = stakes(canvas, &client.lobby.stakes) else { return game.into() };
    let both = game + canvas.faint(" · ") + stakes.clone();
    if both.width() <= width.into() { both } else { stakes.into() }
}

pub fn stakes(canvas: &Canvas, stakes: &Stakes) -> Option<Span<'static>> {
    let why = match stakes {
        Stakes::Friendly => return None,
        Stakes::Rated => return Some(canvas.loud("Rated: leaving a round loses it", Color::Green)),
        Stakes::Unrated(why) => why,
    };
    let why = match why {
        Unrated::Race => "only battles are".into(),
        Unrated::Rules => "the rules are not plain modern or tetrio".into(),
        Unrated::Seed => "the host has chosen the seed".into(),
        Unrated::Bot => "a bot is playing".into(),
        Unrated::Handicap => "there is a handicap".into(),
        Unrated::UnequalTeams => "the teams are not of one size".into(),
        Unrated::SpentPair([one, other]) => format!("{one} and {other} have had today's rounds"),
    };
    Some(format!("Not rated: {why}").fg(canvas.palette.warning()))
}

/// Who has won a round that is over.
pub fn verdict(canvas: &Canvas, recording: &Recording) -> Span<'static> {
    match recording.games.winner() {
        Some(seat) => {
            let name = recording.header().seats[seat.0].side_name();
            canvas.loud(format!("{name} wins!"), Color::Green)
        }
        None => canvas.loud("A draw", Color::Orange),
    }
}

/// A team, or a player who has none, with the rounds that it has won.
pub struct Standing {
    pub name: String,
    pub wins: u32,
}

/// The sides in the match, with the leader first.
pub fn standings(lobby: &Lobby) -> Vec<Standing> {
    let standing = |player: &Member| Standing {
        name: lobby.team_of(player).map_or_else(|| player.name.clone(), |team| team.to_string()),
        wins: lobby.wins_of(player),
    };
    let mut players = Vec::from_iter(lobby.members.iter().filter(|member| member.plays()));
    players.sort_by_key(|player| (Reverse(lobby.wins_of(player)), lobby.team_of(player)));
    let mut sides = Vec::from_iter(players.into_iter().map(standing));
    sides.dedup_by(|one, other| one.name == other.name);
    sides
}

/// `ann leads 2-1` or, for more sides, those that have won a round: `ann: 2, bob: 1`. A match of
/// one round has no tally.
pub fn tally(lobby: &Lobby) -> Option<String> {
    if lobby.tally.first_to < 2 {
        return None;
    }
    let sides = standings(lobby);
    if let [leader, other] = &sides[..] {
        let is_tied = leader.wins == other.wins;
        let state = if is_tied { "Tied".into() } else { format!("{} leads", leader.name) };
        return Some(format!("{state} {}-{}", leader.wins, other.wins));
    }
    let winners = sides.iter().filter(|side| side.wins > 0);
    let winners = Vec::from_iter(winners.map(|side| format!("{}: {}", side.name, side.wins)));
    (!winners.is_empty()).then(|| winners.join(", "))
}
