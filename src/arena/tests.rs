use proptest::prelude::*;

use super::*;
use crate::game::{Action, Outcome};
use crate::replay::read_input;
use crate::testing::{any_rules, any_script, seeded, settings};

const DROP: Input = Input::Tap(Action::HardDrop);

fn seats(count: usize, flags: &str) -> Match {
    Match::new(vec![settings(flags).rules; count], 1)
}

fn incoming(games: &Match) -> Vec<u32> {
    games.games().map(Game::incoming).collect()
}

#[test]
fn attacks_go_to_each_seat_that_is_playing_in_turn() {
    let mut games = seats(4, "mode=versus width=4 queue=IIII");
    games.input(SeatId(2), Input::Forfeit);
    let after_each = [(); 3].map(|()| {
        games.input(SeatId(1), DROP);
        incoming(&games)
    });
    assert_eq!(after_each, [[0, 0, 0, 10], [10, 0, 0, 10], [10, 0, 0, 20]]);
    assert!(games.take_events().iter().all(|event| event.seat == SeatId(1)));
}

#[test]
fn the_last_seat_wins_and_the_others_place_by_how_long_they_lasted() {
    let mut games = seats(3, "mode=versus");
    games.input(SeatId(0), Input::Forfeit);
    games.advance(Ticks(5));
    games.input(SeatId(2), Input::Forfeit);
    assert_eq!(games.game(SeatId(1)).outcome(), Outcome::Won);
    assert_eq!(places(&games), [3, 1, 2]);
}

fn places(games: &Match) -> Vec<usize> {
    games.ids().map(|seat| games.place(seat)).collect()
}

fn top_out(games: &mut Match, seat: usize) {
    games.advance(games.now() + Ticks(5));
    while !games.game(SeatId(seat)).is_over() {
        games.input(SeatId(seat), DROP);
    }
}

/// Each digit is the team of a seat.
fn teams(numbers: &str, flags: &str) -> Match {
    let teams = numbers.bytes().map(|digit| Team::numbered(digit - b'0'));
    seats(numbers.len(), flags).in_teams(teams.collect())
}

#[test]
fn whoever_forfeits_is_behind_those_who_lost_sooner_or_had_done_less() {
    let mut battle = seats(3, "mode=versus");
    top_out(&mut battle, 0);
    battle.advance(Ticks(500));
    battle.input(SeatId(1), Input::Forfeit);
    assert_eq!(places(&battle), [2, 3, 1]);
    let mut race = seats(2, "mode=ultra");
    race.input(SeatId(0), DROP);
    race.input(SeatId(0), Input::Forfeit);
    assert_eq!(places(&race), [2, 1]);
}

#[test]
fn allies_are_never_attacked() {
    let mut games = teams("1122", "mode=versus width=4 queue=IIII");
    (0..3).for_each(|_| games.input(SeatId(0), DROP));
    assert_eq!(incoming(&games), [0, 0, 20, 10]);
}

#[test]
fn a_team_lasts_as_long_as_its_last_player_and_shares_its_place() {
    let mut games = teams("112233", "mode=versus");
    for seat in [0, 2, 4, 5] {
        top_out(&mut games, seat);
    }
    assert_eq!((games.is_over(), games.winner()), (false, None));
    top_out(&mut games, 3);
    assert_eq!(games.game(SeatId(1)).outcome(), Outcome::Won);
    assert_eq!(places(&games), [1, 1, 2, 2, 3, 3]);
    assert_eq!(places(&games.at(games.now())), places(&games));
}

#[test]
fn whoever_forfeits_has_no_share_in_their_team_s_win() {
    let mut games = teams("1122", "mode=versus");
    games.input(SeatId(0), Input::Forfeit);
    top_out(&mut games, 2);
    top_out(&mut games, 3);
    assert_eq!((places(&games), games.winner()), (vec![2, 1, 2, 2], Some(SeatId(0))));
}

#[test]
fn a_race_goes_to_the_quickest_and_then_to_the_furthest() {
    let mut games = seats(4, "mode=sprint lines=2 width=4 queue=II");
    for seat in [3, 3, 0, 0, 2] {
        games.advance(games.now() + Ticks(10));
        games.input(SeatId(seat), DROP);
    }
    assert_eq!(places(&games), [2, 4, 3, 1]);
    assert_eq!(incoming(&games), [0; 4]);
}

#[test]
fn going_back_in_a_long_game_gives_what_playing_that_far_would() {
    let flags = "mode=zen gravity=instant lock-delay=10 width=64";
    let [mut long, mut short] = [(); 2].map(|()| seats(1, flags));
    long.advance(Ticks::seconds(100));
    short.advance(Ticks(77_777));
    let stats = |games: &Match| games.game(SeatId::FIRST).stats().clone();
    assert_eq!(stats(&long.at(Ticks(77_777))), stats(&short));
    assert_eq!(stats(&long.after_pieces(SeatId::FIRST, stats(&short).pieces)), stats(&short));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_seat_of_a_battle_plays_back_alone(rules in any_rules(), script in any_script()) {
        let flags = format!("{rules} mode=versus");
        let mut live = seats(3, &flags);
        for (turn, word) in script.iter().enumerate() {
            match word.parse() {
                Ok(wait) => live.advance(live.now() + Ticks(wait)),
                Err(_) => live.input(SeatId(turn % 3), read_input(word).unwrap()),
            }
        }
        for seat in live.seats() {
            let mut alone = seats(1, &flags)[SeatId::FIRST].clone();
            alone.follow(seat.log(), seat.game().now());
            prop_assert_eq!(alone.game().stats(), seat.game().stats());
            prop_assert_eq!(alone.game().board().stack(), seat.game().board().stack());
            prop_assert_eq!(alone.game().outcome(), seat.game().outcome());
        }
    }
}
