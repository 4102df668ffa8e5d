//! The log of rounds, the ladder that follows from it, and what a guest has missed.

use std::fs;
use std::thread;

use tempfile::TempDir;

use super::{club_in, enrol, game};
use crate::replay::{Date, Replay};
use crate::settings::Access;
use crate::store::{Club, Guest, LoggedRound, Placing, Score};

struct Rivals {
    club: Club,
    guests: [Guest; 3],
    _folder: TempDir,
}

fn day(day: u32) -> Date {
    format!("2024-12-{day:02}T12:00:00Z").parse().unwrap()
}

impl Rivals {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let club = club_in(folder.path());
        let guests = ["ann", "bob", "eve"].map(|name| enrol(&club, name, name).unwrap());
        Self { club, guests, _folder: folder }
    }

    /// Logs a round in which these guests placed in this order.
    fn play(&self, order: &[usize], date: Date) {
        let seat = |(place, &guest): (usize, &usize)| Placing {
            guest: self.guests[guest].id,
            place,
            team: None,
        };
        let round = LoggedRound::new((1..).zip(order).map(seat).collect(), date);
        self.club
            .log_round(&round, &Replay::read("a test", "version = 2\nend = 1").unwrap())
            .unwrap();
    }

    fn ladder(&self) -> Vec<String> {
        let rungs = self.club.ladder().unwrap().rungs.into_iter();
        rungs
            .map(|rung| {
                format!("{} {}{}-{}", rung.name, rung.marked_rating(), rung.wins, rung.losses)
            })
            .collect()
    }
}

#[test]
fn a_ban_or_a_removal_takes_a_guests_rounds_out_of_everyones_rating() {
    let rivals = Rivals::new();
    let eve = &rivals.guests[2];
    rivals.play(&[0, 1], day(1));
    let without_eve = ["ann 1566?1-0", "bob 1434?0-1"];
    assert_eq!(rivals.ladder(), without_eve);
    rivals.play(&[1, 2], day(1));
    rivals.play(&[2, 1, 0], day(2));
    let with_eve = rivals.ladder();
    assert_eq!(with_eve.len(), 3);
    rivals.club.set_banned(eve, true).unwrap();
    assert_eq!(rivals.ladder(), without_eve);
    // The ban ended this round, so it stays void.
    rivals.play(&[0, 2], day(2));
    rivals.club.set_banned(eve, false).unwrap();
    assert_eq!(rivals.ladder(), with_eve);
    rivals.club.strike_off(eve).unwrap();
    enrol(&rivals.club, "another key", "eve").unwrap();
    assert_eq!(rivals.ladder(), without_eve);
}

#[test]
fn only_a_pairs_first_ten_rounds_in_a_day_count() {
    let rivals = Rivals::new();
    let ids = rivals.guests.each_ref().map(|guest| guest.id);
    for round in 0..12 {
        assert_eq!(rivals.club.spent_pairs(day(1)).is_empty(), round < 10);
        rivals.play(&[round % 2, 1 - round % 2], day(1));
    }
    rivals.play(&[2, 0, 1], day(1));
    let rounds = || {
        Vec::from_iter(
            rivals
                .club
                .ladder()
                .unwrap()
                .rungs
                .iter()
                .map(|rung| (rung.wins + rung.losses, rung.newcomer)),
        )
    };
    assert_eq!(rounds(), [(10, false); 2]);
    assert_eq!(rivals.club.spent_pairs(day(1)), [[ids[0], ids[1]]]);
    rivals.play(&[0, 1], day(2));
    assert_eq!(rounds(), [(11, false); 2]);
}

#[test]
fn a_round_that_ends_while_the_club_closes_is_void() {
    let rivals = Rivals::new();
    let _closing = rivals.club.start_closing().unwrap();
    rivals.play(&[0, 1], day(1));
    assert!(rivals.ladder().is_empty());
}

#[test]
fn a_record_has_each_rival_and_the_latest_rounds_with_their_replays() {
    let rivals = Rivals::new();
    rivals.play(&[0, 2], day(1));
    rivals.play(&[1, 2], day(2));
    rivals.play(&[2, 0, 1], day(3));
    let record = rivals.club.record(rivals.guests[0].id).unwrap();
    let against = record.rivals.iter().map(|rival| (rival.name.as_str(), rival.wins, rival.losses));
    assert_eq!(Vec::from_iter(against), [("eve", 1, 1), ("bob", 1, 0)]);
    let recent =
        record.recent.iter().map(|round| (round.seat, round.place, round.opponents.join(" ")));
    assert_eq!(Vec::from_iter(recent), [(1, 2, "eve bob".into()), (0, 1, "eve".into())]);
    let id = &record.recent[0].id;
    assert!(Replay::read("", &rivals.club.replay_of_round(id).unwrap()).is_ok());
    assert!(rivals.club.replay_of_round(&format!("{id}/../{id}")).is_err());
}

/// A room that is killed as it writes leaves any start of its line.
#[test]
fn rounds_from_twenty_rooms_count_once_each_wherever_another_was_cut_short() {
    let rivals = Rivals::new();
    rivals.play(&[0, 1], day(1));
    let line = fs::read(rivals.club.log_of_day(day(1))).unwrap();
    let rooms = Vec::from_iter((0..20).map(|room| {
        [0, 1].map(|seat| {
            enrol(&rivals.club, &format!("{room} {seat}"), &format!("r{room}s{seat}")).unwrap().id
        })
    }));
    let replay = Replay::read("a test", "version = 2\nend = 1").unwrap();
    let cuts = [1, line.len() / 2, line.len() - 2];
    for (cut, date) in cuts.into_iter().zip((2..).map(day)) {
        fs::write(rivals.club.log_of_day(date), &line[..cut]).unwrap();
        thread::scope(|scope| {
            for guests in &rooms {
                let seats =
                    (1..).zip(guests).map(|(place, &guest)| Placing { guest, place, team: None });
                let round = LoggedRound::new(seats.collect(), date);
                let club = &rivals.club;
                let replay = &replay;
                scope.spawn(move || club.log_round(&round, replay).unwrap());
            }
        });
    }
    let ladder = rivals.club.ladder().unwrap();
    assert_eq!(ladder.rungs.len(), 42);
    for rung in ladder.rungs {
        assert_eq!(rung.wins + rung.losses, if rung.name.starts_with('r') { 3 } else { 1 });
    }
    assert!(ladder.damage.unwrap().ends_with("2024-12-02.jsonl: line 1"));
}

#[test]
fn the_first_format_of_the_log_is_read() {
    let club = club_in("tests/formats/rounds-1".as_ref());
    let ladder = club.ladder().unwrap();
    let rungs =
        ladder.rungs.iter().map(|rung| (rung.name.as_str(), rung.rating, rung.wins, rung.losses));
    assert_eq!(
        Vec::from_iter(rungs),
        [("ann", 1606, 2, 0), ("cat", 1542, 1, 0), ("dan", 1458, 0, 1), ("bob", 1394, 0, 2)]
    );
    assert_eq!(ladder.damage, None);
}

#[test]
fn a_guest_is_told_once_who_passed_their_best_and_who_asked_for_a_game() {
    let Rivals { club, guests: [ann, bob, eve], _folder } = Rivals::new();
    let post = |guest: &Guest, score, date: Date| {
        let game = Score { date: date.to_string(), ..game(score) };
        club.store(Some(guest), Access::Full).post(game).unwrap();
    };
    let missed = |date| club.take_missed(ann.id, date).unwrap_or_default();
    post(&eve, 90, day(1));
    post(&ann, 50, day(1));
    post(&eve, 95, day(1));
    post(&bob, 50, day(1));
    assert_eq!(missed(day(2)), "", "eve was ahead already, and a tie passes nobody");
    post(&bob, 60, day(3));
    club.note_request_for_a_game(eve.id, ann.id).unwrap();
    club.note_request_for_a_game(eve.id, ann.id).unwrap();
    assert_eq!(
        missed(day(4)),
        "Since last time: bob passed your best in marathon; eve asked for a game."
    );
    assert_eq!(missed(day(4)), "");
    post(&ann, 70, day(5));
    post(&bob, 80, day(5));
    post(&ann, 85, day(5));
    assert_eq!(missed(day(6)), "", "ann has passed bob again");
}
