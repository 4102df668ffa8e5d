//! A club's tables and names, with no server.

mod ladder;

use proptest::prelude::*;

use std::fs;

use super::*;
use crate::replay::Date;
use crate::store::{PlayerId, Score};

const KEY: &str = "mode=marathon";

fn club_in(folder: &Path) -> Club {
    Club { folder: folder.into(), limits: Limits::new(|_| Some(1000)) }
}

fn visitor(key: &str) -> Visitor {
    Visitor::new("here".into(), key)
}

fn enrol(club: &Club, key: &str, name: &str) -> Result<Guest> {
    club.enrol(&visitor(key), name, Date::default(), 7)
}

fn game(score: u64) -> Score {
    let game = serde_json::json!({
        "key": KEY, "table": "marathon", "ranked_by": "score", "score": score, "lines": 0,
        "level": 1, "pieces": 9, "time_ms": 1000, "date": "", "replay": "game.toml",
    });
    serde_json::from_value(game).unwrap()
}

fn standings(games: &[Score]) -> Vec<String> {
    games.iter().map(|game| format!("{} {}", game.name, game.score)).collect()
}

#[test]
fn the_top_is_each_guests_best_and_the_rest_is_the_players_own() {
    let folder = tempfile::tempdir().unwrap();
    let club = club_in(folder.path());
    let [ann, bob] =
        ["ann", "bob"].map(|name| club.store(enrol(&club, name, name).ok().as_ref(), Access::Full));
    let post = |store: &Store, score| {
        let rank = store.post(game(score)).unwrap();
        (rank.rank, rank.of, rank.previous_best.map(|best| best.score))
    };
    assert_eq!(post(&ann, 50), (1, 1, None));
    assert_eq!(post(&ann, 90), (1, 1, Some(50)));
    assert_eq!(post(&bob, 70), (2, 2, None));
    assert_eq!(post(&bob, 10), (3, 3, Some(70)));
    let table = bob.leaderboard(KEY);
    assert_eq!(standings(&table.top), ["ann 90", "bob 70"]);
    assert_eq!(standings(&table.recent), ["bob 70", "bob 10"]);
    assert_eq!((table.games, table.best().unwrap().score), (2, 70));
    assert_eq!(Path::new(&table.top[0].replay), ann.paths.data().unwrap().join("game.toml"));
}

proptest! {
    #![proptest_config(crate::testing::seeded(4))]

    #[test]
    fn a_full_top_is_the_start_of_the_whole_ranking(
        players in prop::collection::vec(0..130_u32, 600),
        scores in Just(Vec::from_iter(0..600)).prop_shuffle(),
    ) {
        let folder = tempfile::tempdir().unwrap();
        let club = club_in(folder.path());
        let guest = |id| format!(
            r#"{{"id":{id},"name":"g{id}","banned":false,"joined":"","address":"","key":"{id}"}}"#
        );
        club.write("guests.jsonl", &Vec::from_iter((0..130).map(guest)).join("\n")).unwrap();
        let store = club.store(club.guest(&visitor("0")).unwrap().as_ref(), Access::Full);
        store.post(game(600)).unwrap();
        let table = disk::files_in(&club.file("scores"), "jsonl").remove(0);
        let line = |(&id, score)| crate::store::score::line_of(&game(score), Some(PlayerId(id)));
        fs::write(table, Vec::from_iter(players.iter().zip(scores).flat_map(line))).unwrap();
        prop_assert_eq!(standings(&store.leaderboard(KEY).top), standings(&store.ranking(KEY)[..100]));
    }
}

#[test]
fn one_of_many_who_ask_for_a_name_at_once_gets_it() {
    let folder = tempfile::tempdir().unwrap();
    let club = &club_in(folder.path());
    let winners = std::thread::scope(|scope| {
        let ask = |key: u32| scope.spawn(move || enrol(club, &key.to_string(), "ann"));
        Vec::from_iter((0..8).map(ask)).into_iter().flat_map(|asked| asked.join().unwrap()).count()
    });
    assert_eq!(winners, 1);
}

#[test]
fn a_name_that_could_pass_for_another_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let club = club_in(folder.path());
    enrol(&club, "first", "Olive").unwrap();
    for name in ["Zoë", "ANN", "Nick", "David", "kim"] {
        enrol(&club, name, name).unwrap();
    }
    for name in [
        "OLIVE",
        "0live",
        "O1ive",
        "\u{41e}liv\u{435}",
        "Olive_",
        "Olive\u{200b}",
        "Olive 2",
        "Ｏlive",
        "Zoe\u{308}",
        "\u{391}\u{39d}\u{39d}",
        "\u{39d}ick",
        "\u{39d}ICK",
        "Davi\u{501}",
        "\u{43a}im",
        "Bot",
        "",
        "../a",
    ] {
        assert!(enrol(&club, "second", name).is_err(), "{name}");
    }
    for name in ["Oliver", "Zoë O'Neil", "小明", "Оля", "Rene\u{301}e", "लक्ष्मी"]
    {
        enrol(&club, name, name).unwrap();
    }
}

#[test]
fn a_bad_line_is_kept_with_its_reason_and_shuts_out_only_its_own_name_and_key() {
    let folder = tempfile::tempdir().unwrap();
    let club = club_in(folder.path());
    enrol(&club, "ann's", "ann").unwrap();
    let bad = fs::read_to_string(club.file("guests.jsonl")).unwrap().replace("false", "True");
    club.write("guests.jsonl", &bad).unwrap();
    let fault = club.guest_list().unwrap().faults().collect::<String>();
    assert!(fault.starts_with("guests.jsonl: line 1: expected value at column"), "{fault}");
    assert!(fault.contains("true and false in small letters"));
    assert!(club.guest(&visitor("ann's")).is_err());
    assert!(enrol(&club, "eve's", "Ann").unwrap_err().is::<BadName>());
    enrol(&club, "bob's", "bob").unwrap();
    assert!(fs::read_to_string(club.file("guests.jsonl")).unwrap().starts_with(&bad));
}

#[test]
fn the_list_is_the_same_however_it_is_saved_and_a_change_keeps_the_organisers_notes() {
    let clean = include_str!("../../../../tests/formats/club-1/guests.jsonl");
    let clean = clean.replacen("false", "false, \"desk\": 4", 1);
    let with_a_mark = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let in_utf_16 = with_a_mark.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [with_a_mark.into_bytes(), in_utf_16] {
        let folder = tempfile::tempdir().unwrap();
        let club = club_in(folder.path());
        fs::write(club.file("guests.jsonl"), bytes).unwrap();
        club.rename(club.guest_list().unwrap().named("ANN").unwrap(), "Anna").unwrap();
        enrol(&club, "dan's", "Dan").unwrap();
        let list = club.guest_list().unwrap();
        assert_eq!(
            Vec::from_iter(list.guests().map(|guest| &guest.name)),
            ["Anna", "Bob", "Eve", "Dan"]
        );
        assert!(fs::read_to_string(club.file("guests.jsonl")).unwrap().contains("\"desk\":4"));
    }
}

fn at_minute(minute: u32) -> Date {
    format!("2026-12-25T10:{minute:02}:00Z").parse().unwrap()
}

#[test]
fn a_code_works_once_for_ten_minutes_and_only_for_a_key_with_no_name() {
    let folder = tempfile::tempdir().unwrap();
    let club = club_in(folder.path());
    let [ann, _] = ["ann", "bob"].map(|name| enrol(&club, name, name).unwrap());
    let join = |key, code: &str, minute| club.use_code(&visitor(key), code, at_minute(minute));
    let code = club.issue_code(&ann, at_minute(0), 1).unwrap();
    assert!(join("laptop", &code, 10).is_err());
    let code = club.issue_code(&ann, at_minute(20), u64::MAX).unwrap();
    assert!(join("bob", &code, 21).unwrap_err().to_string().contains("bob's already"));
    assert_eq!(join("laptop", &code.to_lowercase(), 29).unwrap().name, "ann");
    assert!(join("phone", &code, 29).is_err());

    let ann = club.guest(&visitor("laptop")).unwrap().unwrap();
    assert!(club.take_news(&ann, &visitor("laptop")).is_empty());
    assert!(club.take_news(&ann, &visitor("ann"))[0].starts_with("A new key was added"));
    assert!(club.take_news(&ann, &visitor("ann")).is_empty());
}

#[test]
fn wrong_codes_stop_their_address_for_a_while_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let club = club_in(folder.path());
    let ann = enrol(&club, "ann", "ann").unwrap();
    let join = |address: &str, code: &str, minute| {
        club.use_code(
            &Visitor::new(address.into(), &format!("key{minute}")),
            code,
            at_minute(minute),
        )
    };
    for _ in 0..5 {
        assert!(join("there", "WRONG", 0).unwrap_err().to_string().contains("that code is wrong"));
    }
    let code = club.issue_code(&ann, at_minute(1), 1).unwrap();
    assert!(join("there", &code, 1).unwrap_err().to_string().contains("5 wrong codes"));
    join("here", &code, 2).unwrap();
    join("there", &club.issue_code(&ann, at_minute(10), 2).unwrap(), 10).unwrap();
}

#[test]
fn removing_a_key_cancels_the_guests_code_and_never_takes_their_last() {
    let folder = tempfile::tempdir().unwrap();
    let club = club_in(folder.path());
    let now = at_minute(0);
    let code = club.issue_code(&enrol(&club, "old", "ann").unwrap(), now, 1).unwrap();
    let ann = club.use_code(&visitor("new"), &code, now).unwrap();
    let code = club.issue_code(&ann, now, 2).unwrap();
    assert!(club.remove_key(&ann, 3).is_err());
    club.remove_key(&ann, 1).unwrap();
    assert!(club.use_code(&visitor("old"), &code, now).is_err());
    let ann = club.guest(&visitor("new")).unwrap().unwrap();
    assert!(club.remove_key(&ann, 1).unwrap_err().to_string().contains("only key"));
}

#[test]
fn a_fault_with_a_path_or_an_error_number_is_put_in_plain_words() {
    let club = club_in(Path::new("/srv/a, b: club"));
    let plain = |fault: String| club.plain_words(&fault).unwrap_or_default();
    let file = club.file("guests/1/game.toml");
    let missing = format!("{:#}", disk::read_text(&file).unwrap_err());
    assert_eq!(plain(missing), "that file is no longer at the club; tell the organiser");
    let full = disk::write_error(&std::io::ErrorKind::StorageFull.into(), &file);
    assert_eq!(
        plain(format!("Not saved: {full}")),
        "Not saved: the club's disk is full; tell the organiser"
    );
    assert!(
        plain(format!("A score is skipped, and kept in {}", file.display()))
            .starts_with("A score is skipped: one of")
    );
    assert_eq!(plain("the club is full".into()), "");
    #[cfg(unix)]
    assert!(
        plain(std::io::Error::from_raw_os_error(28).to_string())
            .starts_with("the club's disk is full")
    );
}

#[test]
fn new_names_are_counted_for_each_address_and_each_day() {
    let folder = tempfile::tempdir().unwrap();
    let club = Club { folder: folder.path().into(), limits: Limits::new(|_| Some(2)) };
    let is_enrolled = |name: &str, address: &str, day: u32| {
        let date = format!("2026-12-{day}T23:59:59Z").parse().unwrap();
        club.enrol(&Visitor { address: address.into(), key: name.into() }, name, date, 7).is_ok()
    };
    assert!(is_enrolled("ann", "here", 25) && is_enrolled("bob", "here", 25));
    assert!(!is_enrolled("dan", "here", 25));
    assert!(is_enrolled("eve", "there", 25) && is_enrolled("dan", "here", 26));
}

#[test]
fn the_first_format_of_a_club_opens_whole() {
    let club = club_in(Path::new("tests/formats/club-1"));
    assert_eq!(club.guest_list().unwrap().faults().count(), 0);
    let guest = |key: &str| club.guest(&visitor(key)).unwrap();
    // The key of the second has its comment after it, as when an organiser pastes one in.
    let [ann, bob, eve] =
        ["AAAAann", "AAAAbob", "AAAAeve"].map(|key| guest(&format!("ssh-ed25519 {key}")).unwrap());
    assert_eq!([ann.banned, bob.banned, eve.banned], [false, false, true]);
    let ranking = club.store(Some(&bob), Access::Full).ranking(KEY);
    assert_eq!(standings(&ranking), ["Ann 12400", "Bob 900"]);
    assert!(Path::new(&ranking[0].replay).starts_with("guests/11/replays/ranked"));
}
