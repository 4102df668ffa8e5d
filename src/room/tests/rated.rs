//! Which rounds a club's room rates, and what cannot happen in one.

use super::*;
use crate::room::protocol::{Stakes, Unrated};

fn club(flags: &str, names: &[&str]) -> Table {
    Table::with(Setup { is_restricted: true, ..setup(flags) }, names)
}

fn rated_round(names: &[&str]) -> Table {
    let mut table = club("mode=versus", names);
    table.start();
    table
}

/// The club's id and the place of each seat, in each round that was handed over.
fn logged(table: &Table) -> Vec<Vec<(PlayerId, usize)>> {
    let seats = |round: &RatedRound| round.seats.iter().map(|it| (it.player, it.place)).collect();
    table.logged.iter().flatten().map(seats).collect()
}

#[test]
fn only_a_battle_by_plain_rules_with_a_drawn_seed_is_rated() {
    for (flags, objection) in [
        ("mode=versus", None),
        ("mode=versus rules=tetrio", None),
        ("mode=versus das=50 ghost=false opponent=strong", None),
        ("mode=sprint", Some(Unrated::Race)),
        ("mode=versus seed=5", Some(Unrated::Seed)),
        ("mode=versus rules=classic", Some(Unrated::Rules)),
        ("mode=versus rules=tetrio hold=false", Some(Unrated::Rules)),
        ("mode=versus width=12", Some(Unrated::Rules)),
        ("mode=versus pieces=tromino", Some(Unrated::Rules)),
        ("mode=versus queue=IIII", Some(Unrated::Rules)),
        ("mode=versus held=I", Some(Unrated::Rules)),
    ] {
        let stakes = objection.map_or(Stakes::Rated, Stakes::Unrated);
        assert_eq!(club(flags, &["a", "b"]).lobby().stakes, stakes, "{flags}");
    }
    assert_eq!(Table::new("mode=versus", &["a", "b"]).lobby().stakes, Stakes::Friendly);
}

#[test]
fn a_bot_a_handicap_or_unequal_teams_unrate_a_round_and_everyone_is_asked_again() {
    for (order, why) in [
        (Order::AddBot, Unrated::Bot),
        (Order::Handicap(MemberId(1), 1), Unrated::Handicap),
        (Order::Teams(2), Unrated::UnequalTeams),
    ] {
        let mut table = club("mode=versus", &["a", "b", "c"]);
        table.ready(1);
        table.order(order);
        assert_eq!(table.lobby().stakes, Stakes::Unrated(why));
        assert!(!table.lobby().members[1].ready);
        table.start();
        assert!(!table.round(1).is_rated);
    }
}

#[test]
fn a_spent_pair_unrates_a_round_only_as_opponents() {
    let mut table = club("mode=versus", &["a", "b", "c", "d"]);
    table.room.set_spent_pairs(vec![[PlayerId(0), PlayerId(9)], [PlayerId(0), PlayerId(2)]]);
    table.wait(50);
    let pair = Unrated::SpentPair(["a".into(), "c".into()]);
    assert_eq!(table.lobby().stakes, Stakes::Unrated(pair));
    table.order(Order::Teams(2));
    assert_eq!(table.lobby().stakes, Stakes::Rated);
}

#[test]
fn nobody_sees_the_result_until_the_club_has_taken_it_and_it_is_given_once() {
    let mut table = rated_round(&["a", "b"]);
    table.logged = None;
    table.players[1].client.forfeit();
    table.wait(500);
    assert!(!table.round(0).is_over() && !table.round(1).is_over());
    assert_eq!(table.lobby().members[0].wins, 0);
    table.logged = Some(Vec::new());
    table.wait(5000);
    assert!(table.is_over_for_all());
    assert_eq!(logged(&table), [[(PlayerId(0), 1), (PlayerId(1), 2)]]);
    let replay = &table.logged.as_ref().unwrap()[0].replay;
    assert_eq!(replay.to_string(), table.round(0).recording().replay().to_string());
}

#[test]
fn leaving_is_a_loss_and_the_leaver_keeps_no_replay_with_the_live_seed() {
    let mut table = rated_round(&["a", "b", "c"]);
    table.top_out(0);
    table.players[1].client.leave();
    table.players[1].client.keep_round_so_far();
    assert!(table.players[1].client.take_played().is_empty());
    table.wait(100);
    assert_eq!(logged(&table), [[(PlayerId(0), 2), (PlayerId(1), 3), (PlayerId(2), 1)]]);
}

#[test]
fn the_host_can_remove_a_player_only_once_a_rated_round_is_over() {
    let mut table = rated_round(&["a", "b"]);
    table.order(Order::Remove(table.id(1)));
    assert_eq!(table.motions(), [Motion::Running; 2]);
    table.top_out(0);
    table.order(Order::Remove(table.id(1)));
    table.greet(Hello { player: Some(PlayerId(1)), ..hello("b", "another token") });
    table.wait(50);
    assert_eq!(table.names(), ["a"]);
}
