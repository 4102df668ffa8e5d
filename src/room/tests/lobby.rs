//! A room between rounds: who comes in, who is host, and when a round starts.

use super::*;

#[test]
fn a_round_starts_once_all_are_ready_and_a_change_of_rules_asks_them_again() {
    let mut table = Table::new("mode=versus", &["a", "b"]);
    table.players[1].client.send(&ToRoom::Ready(settings("das=80").handling().to_pairs()));
    table.wait(50);
    table.players[0]
        .client
        .send(&ToRoom::Order(Order::Rules(rules::write(&settings("mode=dig")).unwrap())));
    table.players[0].client.send(&ToRoom::Ready(Vec::new()));
    table.wait(50);
    assert!(table.players[0].client.round.is_none());
    table.players[1].client.send(&ToRoom::Ready(settings("das=80").handling().to_pairs()));
    table.wait(3100);
    assert_eq!(table.motions(), [Motion::Running; 2]);
    let seats = &table.round(0).recording().header().seats;
    assert_eq!(
        [&seats[0], &seats[1]].map(|seat| format!(
            "{}{}ms",
            seat.setup.rules.mode.name(),
            seat.setup.rules.das.0
        )),
        ["dig167ms", "dig80ms"]
    );
}

#[test]
fn the_first_to_the_wins_is_champion_and_the_next_round_starts_a_new_tally() {
    let mut table = Table::new("mode=versus height=4", &["a", "b"]);
    let tallies = [(); 3].map(|()| {
        table.start();
        (0..8).for_each(|_| table.drop_piece(1));
        let lobby = &table.players[1].client.lobby;
        (lobby.members[0].wins, lobby.tally.champion.clone())
    });
    assert_eq!(tallies, [(1, None), (2, Some("a".into())), (1, None)]);
    assert_eq!(table.players[1].client.take_played().len(), 3);
}

#[test]
fn in_a_crowd_a_newcomer_has_a_second_to_speak_and_then_the_silent_make_room() {
    let mut table = Table::new("mode=versus", &["a"]);
    table.join("b", "b", false);
    table.players[1].stalled_until = table.now + Ticks(900);
    while !table.room.is_crowded() {
        table.connections += 1;
        table.room.connect(PeerId(table.connections), table.now);
    }
    table.wait(1000);
    assert_eq!((table.names(), table.room.is_crowded()), (vec!["a", "b"], true));
    table.wait(10);
    assert_eq!((table.names(), table.room.is_crowded()), (vec!["a", "b"], false));
}

#[test]
fn a_client_of_another_version_can_list_the_room_and_is_told_why_it_cannot_join() {
    let hello = r#"{"hello":{"name":"a","is_name_chosen":true,"token":"","watches":false}}"#;
    for (message, answer) in [(r#""summary""#, r#""room":"den""#), (hello, "another version")] {
        let Table { mut room, now, .. } = Table::new("mode=versus", &[]);
        room.connect(PeerId(1), now);
        room.receive(PeerId(1), format!("{{\"tetris\":1}}\n{message}\n").as_bytes(), now);
        let output = String::from_utf8(room.output(PeerId(1))).unwrap();
        assert!(output.lines().nth(1).unwrap().contains(answer), "{output}");
    }
}

#[test]
fn names_and_chat_stay_text_and_rules_name_no_file_or_program() {
    let mut table = Table::new("mode=versus", &["a", "\x1b[2J\u{202e}../x", "a", " "]);
    assert_eq!(table.names(), ["a", "?[2J?../x", "a 2", "player"]);
    table.players[1].client.send(&ToRoom::Say("hi\x07\n".into()));
    table.wait(50);
    assert_eq!(table.players[0].client.chat[0].text, "hi??");
    assert!(rules::read("[settings]\npieces = 'Cargo.toml'").is_err());
    assert!(rules::read("[settings]\nboard = 'Cargo.toml'").is_err());
    assert!(
        rules::read("[settings]\nrooms = '/etc'")
            .is_ok_and(|rules| !rules::write(&rules).unwrap().contains("/etc"))
    );
}

#[test]
fn only_the_host_gives_orders_and_the_room_outlives_them() {
    let mut table = Table::new("mode=versus", &["a", "b", "c"]);
    let ids: Vec<_> = table.players.iter().map(|player| player.client.me().unwrap().id).collect();
    table.players[2].client.send(&ToRoom::Order(Order::Remove(ids[0])));
    table.players[0].client.send(&ToRoom::Order(Order::Handicap(ids[1], 3)));
    table.players[0].client.send(&ToRoom::Leave);
    table.wait(50);
    table.players[1].client.send(&ToRoom::Order(Order::Remove(ids[2])));
    table.players[1].client.send(&ToRoom::Order(Order::AddBot));
    table.players.swap(0, 1);
    table.start();
    assert_eq!((table.names(), table.incoming()), (vec!["b", "Bot"], vec![3, 0]));
    table.wait(6000);
    assert!(
        table.round(0).recording().games.game(SeatId(1)).stats().pieces > 2
            && !table.room.has_ended()
    );
    table.players[0].client.send(&ToRoom::Leave);
    table.wait(6000);
    assert!(table.room.has_ended());
}

#[test]
fn a_player_whom_a_club_vouches_for_has_one_place_whatever_their_token() {
    let mut table = Table::new("mode=versus", &["ann"]);
    for token in ["one", "two", "three"] {
        let player = Some(PlayerId(7));
        table.greet(Hello { name: "eve".into(), token: token.into(), player, ..Hello::default() });
        table.wait(100);
    }
    assert_eq!(table.players[0].client.lobby.members.len(), 2);
}

#[test]
fn absent_members_keep_no_newcomer_from_a_seat_and_soon_leave_the_lobby() {
    let mut table = Table::new("mode=versus", &["ann"]);
    for number in 1..=80 {
        table.join("eve", &number.to_string(), false);
        table.wait(20);
        table.cut(number);
    }
    table.join("bob", "bob", false);
    table.wait(100);
    assert_eq!(table.players[81].client.me().unwrap().role, Role::Player);
    table.wait(11_000);
    assert_eq!(table.players[0].client.lobby.members.len(), 2);
}

#[test]
fn the_host_starts_without_an_idle_player_who_then_watches() {
    let mut table = Table::new(LOW, &["a", "b", "c"]);
    table.ready(0);
    table.order(Order::Start);
    assert!(table.lobby().members.iter().all(|member| member.plays()), "one cannot play alone");
    table.ready(1);
    table.send(1, ToRoom::Order(Order::Start));
    assert!(table.players[0].client.round.is_none(), "b is not the host");
    table.order(Order::Start);
    table.wait(3100);
    assert_eq!(table.motions(), [Motion::Running, Motion::Running, Motion::Watching]);
    assert_eq!(table.lobby().members[2].role, Role::Watcher);
    assert!(table.players[2].client.chat[0].text.starts_with("c was not ready"));
}

#[test]
fn a_player_is_host_before_any_watcher_is() {
    let mut table = Table::new(LOW, &["a"]);
    table.join("watcher", "w", true);
    table.join("b", "b", false);
    table.wait(50);
    table.send(0, ToRoom::Watch(true));
    assert_eq!(table.lobby().host, Some(table.id(2)));
    table.send(2, ToRoom::Leave);
    assert_eq!(table.lobby().host, Some(table.id(0)));
}

#[test]
fn a_removed_player_stays_out_for_five_minutes_under_any_name() {
    let mut table = Table::new(LOW, &["a", "b"]);
    table.order(Order::Remove(table.id(1)));
    table.wait(299_000);
    table.join("not b", "b", true);
    table.wait(1000);
    assert!(table.players[2].client.goodbye.as_ref().unwrap().contains("5 minutes"));
    table.join("b", "b", false);
    table.wait(50);
    assert_eq!(table.names(), ["a", "b"]);
}

#[test]
fn removing_someone_keeps_out_nobody_else_who_shares_their_account() {
    let mut table = Table::new(LOW, &["a"]);
    table.join("b", "a", false);
    table.wait(50);
    table.order(Order::Remove(table.id(1)));
    table.join("b", "a", false);
    table.join("c", "a", false);
    table.wait(50);
    assert_eq!(table.names(), ["a", "c"]);
}

#[test]
fn only_those_for_whom_a_room_is_reserved_take_a_seat() {
    let reserved = vec![PlayerId(0), PlayerId(2)];
    let mut table =
        Table::with(Setup { reserved, is_restricted: true, ..setup(LOW) }, &["a", "b", "c"]);
    table.send(1, ToRoom::Watch(false));
    table.order(Order::AddBot);
    let plays = table.lobby().members.iter().map(|member| member.plays());
    assert_eq!(Vec::from_iter(plays), [true, false, true]);
}

#[test]
fn a_room_plays_by_the_whole_of_a_preset() {
    let table = Table::playing("mode=versus rules=tetrio", &["a", "b"]);
    assert_eq!(table.round(0).recording().game().rules().garbage_delay, Ticks::frames(20));
}
