//! A round, with links that fail and players who cheat.

use super::*;

#[test]
fn attacks_go_round_the_table_and_pass_over_whoever_is_away() {
    let mut table = Table::playing(DEADLY, &["a", "b", "c", "d"]);
    table.cut(2);
    table.drop_piece(0);
    assert_eq!((table.incoming(), table.round(1).states[0].target), (vec![0, 10, 0, 0], Some(3)));
    table.drop_piece(0);
    assert_eq!(table.incoming(), [0, 10, 0, 10]);
    assert_eq!(
        table.motions(),
        [Motion::Running, Motion::Running, Motion::Frozen, Motion::Running]
    );
}

#[test]
fn a_duel_waits_and_only_the_token_brings_the_seat_and_its_garbage_back() {
    let mut table = Table::playing(DEADLY, &["a", "b"]);
    table.drop_piece(0);
    table.cut(1);
    table.wait(20_000);
    let frozen_at = table.round(0).recording().game().now();
    table.join("b", "a guess", false);
    table.join("b", "b", false);
    table.wait(1000);
    assert_eq!((table.round(2).seat, table.round(3).seat), (None, Some(SeatId(1))));
    assert_eq!(
        (table.round(0).recording().game().now(), table.round(3).recording().game().incoming()),
        (frozen_at, 10)
    );
    table.wait(600);
    assert_eq!([table.motions()[0], table.motions()[3]], [Motion::Running; 2]);
}

#[test]
fn moves_that_a_dropped_link_lost_are_sent_again_and_never_undone() {
    let mut table = Table::playing("mode=versus", &["a", "b"]);
    table.players[1].stalled_until = table.now + Ticks::seconds(5);
    table.drop_piece(1);
    table.wait(5000 - 100);
    table.connect(1);
    table.wait(200);
    assert_eq!(table.round(0).recording().games.game(SeatId(1)).stats().pieces, 1);
}

#[test]
fn a_third_absence_or_a_minute_away_forfeits_the_round() {
    for (absences, seconds, outcome) in
        [(2, 29, Outcome::Unfinished), (3, 1, Outcome::Won), (2, 31, Outcome::Won)]
    {
        let mut table = Table::playing(DEADLY, &["a", "b"]);
        for _ in 0..absences {
            table.players[1].client.set_blind(true);
            table.wait(seconds * 1000);
            table.players[1].client.set_blind(false);
            table.wait(2000);
        }
        assert_eq!(
            table.round(0).recording().game().outcome(),
            outcome,
            "{absences} of {seconds} s"
        );
    }
}

#[test]
fn a_log_that_cheats_costs_its_sender_the_place_and_nobody_else_anything() {
    let flood = line(0, Some(Input::Release(Action::Hold))).repeat(3000);
    for (bytes, why) in [
        (line(5000, None), "ahead"),
        (line(0, Some(Input::Garbage(1))), "garbage"),
        (line(0, Some(Input::Win)), "sense"),
        (b"[0,5,7]\n".into(), "sense"),
        (b"{\"ready\":[[\"width\",\"20\"]]}\n".into(), "sense"),
        (b"\xff\x00\n".into(), "sense"),
        (vec![b' '; 40_000], "sense"),
        (flood, "more than"),
    ] {
        let mut table = Table::playing(DEADLY, &["a", "b", "c"]);
        assert!(table.forge(1, &bytes).is_some_and(|goodbye| goodbye.contains(why)), "{why}");
        assert_eq!((table.names(), table.motions()[2]), (vec!["a", "c"], Motion::Running));
    }
}

#[test]
fn a_log_that_leaves_out_garbage_or_lags_is_refused() {
    for (is_attacked, step, why) in [(true, 500, "garbage"), (false, 50, "behind")] {
        let mut table = Table::playing(DEADLY, &["a", "b"]);
        table.players[1].is_mute = true;
        if is_attacked {
            table.drop_piece(0);
        }
        let refusal = (0..20).find_map(|_| {
            table.wait(450);
            table.forge(1, &line(step, None))
        });
        assert!(refusal.unwrap().contains(why));
        assert_eq!(table.round(0).recording().game().outcome(), Outcome::Won);
    }
}

#[test]
fn a_ninth_player_watches_and_a_full_room_costs_each_under_a_kilobyte_a_second() {
    let mut table = Table::playing("mode=sprint", &["p"; 9]);
    assert_eq!(table.players[8].client.me().unwrap().role, Role::Watcher);
    for player in &mut table.players {
        let mut bot = Skill::Casual.bot();
        bot.pace = Ticks(500);
        player.received = 0;
        player.bot = Some(bot);
    }
    table.wait(10_000);
    assert!(table.round(8).recording().games.games().all(|game| game.stats().pieces >= 18));
    assert!(table.players[0].received < 10_000, "{}", table.players[0].received);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn through_delays_drops_and_rejoins_everyone_ends_with_the_same_match(seed: u64, seats in 2..5_usize, is_race: bool) {
        let flags = if is_race { "mode=sprint lines=12 width=6" } else { "mode=versus width=6 height=10" };
        let mut table = Table::new(flags, &["a", "b", "c", "d"][..seats]);
        table.play_through_faults(seed);
        table.assert_all_agree();
    }
}

#[test]
fn whoever_forfeits_places_last_and_stays_to_watch() {
    let mut table = Table::playing(LOW, &["a", "b", "c"]);
    table.top_out(0);
    table.players[1].client.forfeit();
    table.wait(100);
    assert_eq!((table.places(), table.names()), (vec![2, 3, 1], vec!["a", "b", "c"]));
    assert_eq!(table.players[1].client.take_played().len(), 1);
}

#[test]
fn whoever_runs_out_of_time_in_a_race_is_ahead_of_one_who_forfeits() {
    let race = "mode=sprint lines=3 width=4 gravity=off queue=IIII";
    let mut table = Table::playing(race, &["a", "b", "c"]);
    for who in [0, 0, 0, 1, 1, 2] {
        table.drop_piece(who);
    }
    table.players[1].client.forfeit();
    table.wait(181_000);
    assert!(table.is_over_for_all());
    assert_eq!(table.places(), [1, 3, 2]);
    table.assert_all_agree();
}
