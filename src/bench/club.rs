//! The workloads that have a club.

use std::path::Path;

use super::steady_game;
use crate::game::Random;
use crate::replay::Date;
use crate::settings::Access;
use crate::store::{Club, Guest, Limits, LoggedRound, Paths, Placing, Score, Store, line_of};

/// Fills one table with so many games, which in a club are shared among so many `guests`. The
/// result posts one more, opens the table, and counts the player's games in it.
pub fn post_and_open(folder: &Path, count: u64, guests: u32) -> impl FnMut() -> usize + use<> {
    let score = Score::of(&steady_game(10), Date::default()).expect("a ranked game");
    let (club, guests) = club_of(folder, guests);
    let store = match guests.first() {
        Some(guest) => club.store(Some(guest), Access::Full),
        None => Store::new(Paths::within(folder)),
    };
    store.post(score.clone()).expect("a folder to write in");
    let table = std::fs::read_dir(folder.join("scores")).into_iter().flatten().flatten().next();
    let line = |number: u64| {
        let guest = guests.get(number as usize % guests.len().max(1)).map(|guest| guest.id);
        line_of(&Score { score: number * 7919 % 100_000, ..score.clone() }, guest)
    };
    let lines: Vec<_> = (0..count).flat_map(line).collect();
    std::fs::write(table.expect("a table").path(), lines).expect("a folder to write in");
    move || store.post(score.clone()).map_or(0, |_| store.leaderboard(&score.key).games)
}

/// Logs so many duels among so many guests, over 100 days. The result opens the ladder, and counts
/// the rounds on it.
pub fn ladder(folder: &Path, rounds: u32, guests: u32) -> impl Fn() -> u32 + use<> {
    const DAYS: u32 = 100;
    let (club, guests) = club_of(folder, guests);
    let mut random = Random::new(1);
    std::fs::create_dir(folder.join("rounds")).expect("a folder to write in");
    for day in 0..DAYS {
        let date = Date::of(
            jiff::Timestamp::UNIX_EPOCH + jiff::SignedDuration::from_hours(24 * i64::from(day)),
        );
        let mut log = String::new();
        for _ in 0..rounds / DAYS {
            let count = guests.len() as u64;
            let winner = random.below(count);
            let loser = (winner + 1 + random.below(count - 1)) % count;
            let seat = |(place, index): (usize, u64)| Placing {
                guest: guests[index as usize].id,
                place,
                team: None,
            };
            let round = LoggedRound::new((1..).zip([winner, loser]).map(seat).collect(), date);
            log += &(serde_json::to_string(&round).expect("a line") + "\n");
        }
        std::fs::write(club.log_of_day(date), log).expect("a folder to write in");
    }
    move || club.ladder().expect("a ladder").rungs.iter().map(|rung| rung.wins).sum()
}

fn club_of(folder: &Path, guests: u32) -> (Club, Vec<Guest>) {
    let club = Club { folder: folder.into(), limits: Limits::new(|_| Some(u32::MAX)) };
    // Enrolling each would compare every name with every other.
    let line = |number: u32| {
        let guest = serde_json::json!({
            "id": u32::MAX - number, "name": format!("guest{number}"), "banned": false,
            "joined": "1970-01-01", "address": "192.0.2.1", "key": format!("{number:080}"),
        });
        format!("{guest}\n")
    };
    club.write("guests.jsonl", &String::from_iter((0..guests).map(line)))
        .expect("a folder to write in");
    let guests = club.guest_list().expect("a list").guests().cloned().collect();
    (club, guests)
}
